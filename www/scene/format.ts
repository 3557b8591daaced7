// The parts of the scene format that the page reads. `Simulation.scene()` writes every one of these keys.

import type { ClothReport, Fabric, Report, SolidReport, Vec3 } from "pliant";

import type { Body } from "../body/format";
import type { Garment } from "../garment/format";
import { boxRound, length, subtract } from "../vector";

export interface Scene {
  title: string;
  description: string;
  quality: "live" | "accurate";
  gravity: Vec3;
  wind: { velocity: Vec3; gusts: number };
  camera?: Camera;
  view: View;
  /** A data URL. */
  image?: string;
  objects: (Soft | Solid | Water | Body | Garment)[];
  events: { hand?: number; object?: string }[];
}

export interface Camera {
  position: Vec3;
  target: Vec3;
  /** Degrees across the window's shorter side. */
  fov: number;
}

export type Shader =
  | "fabric"
  | "wireframe"
  | "normals"
  | "diffuse"
  | "blinn_phong"
  | "texture"
  | "bump"
  | "displacement"
  | "mirror"
  | "strain";

export interface View {
  shader: Shader;
  ambient: boolean;
  diffuse: boolean;
  specular: boolean;
  wire_structural: boolean;
  wire_shear: boolean;
  wire_bending: boolean;
  bump: number;
  displacement: number;
  sphere_segments: number;
  strain_scale: number;
  plot: "none" | "energy" | "torque" | "force" | "gauges" | "volume";
  tree_level: number;
  capsules: boolean;
  arrows: boolean;
  map: boolean;
  tool: Tool;
  layer: Layer;
  cutaway: number;
  compare: boolean;
  stress: boolean;
  stress_scale: number;
  garment_map: "none" | "pressure" | "strain" | "gap";
}

export type Layer = "skin" | "tetrahedra" | "middle" | "muscles" | "skeleton";

export type Tool = "grab" | "pin" | "knife" | "scissors" | "paddle" | "pose";

export interface Springs {
  ks: number;
  density: number;
  damping: number;
  structural: boolean;
  shear: boolean;
  bending: boolean;
  provot: boolean;
  max_force?: number;
}

export type Integrator = "tuned" | "verlet" | "euler" | "newton" | "stochastic" | "runge_kutta";

export interface Cloth {
  type: "cloth";
  name: string;
  size: [number, number];
  resolution: [number, number];
  /** A mesh takes the place of the rectangle. */
  vertices?: Vec3[];
  scale: number;
  model: "woven" | "springs" | "breen" | "eberhardt";
  fabric: string | Fabric;
  springs: Springs;
  integrator?: Integrator;
  substeps?: number;
  repulsion?: number;
  wet_density?: number;
  damping: number;
  air_drag: number;
  pins: unknown[];
}

/** What ropes and nets are made of. */
export interface Cord {
  diameter: number;
  linear_density: number;
  stretch: number;
  bend: number;
  friction: number;
  strength?: number;
}

export type Corded = Pick<Cloth, "name" | "damping" | "air_drag" | "pins"> & { cord: Cord } & (
    { type: "rope"; from: Vec3; to: Vec3 } | { type: "net"; size: [number, number] }
  );

/** Ropes and nets run as cloth. */
export type Soft = Cloth | Corded;

/** Any solid but a plane or a canoe. */
export interface Shaped {
  type: "sphere" | "box" | "capsule" | "compound" | "mesh" | "paddle";
  name: string;
  friction: number;
  density?: number;
  velocity: Vec3;
  spin: Vec3;
  hinge?: { speed?: number; max_torque?: number };
  /** A mesh has these two. */
  collider?: "triangles" | "capsules";
  triangles?: unknown[];
}

export interface Paddle extends Shaped {
  type: "paddle";
  /** The name of the one that holds it. */
  canoe?: string;
}

export interface Canoe {
  type: "canoe";
  name: string;
  friction: number;
  mass: number;
}

export interface Water {
  type: "water";
  name: string;
  size: [number, number];
  resolution: [number, number];
  level: number;
  depth: number;
  damping: number;
  edges: "reflecting" | "absorbing";
  current: [number, number];
  follow?: string;
  resistance: "map" | "boundary";
  waves: { height: number; frequency?: number }[];
  gauges: { x: number; z: number }[];
}

export type Solid = Shaped | Canoe | { type: "plane"; name: string; friction: number; point: Vec3; normal: Vec3 };

function isSoft(object: Scene["objects"][number]): object is Soft {
  return "air_drag" in object;
}

export function cloths(scene: Scene): Soft[] {
  return scene.objects.filter(isSoft);
}

export function solids(scene: Scene): Solid[] {
  return scene.objects.filter((it): it is Solid => !isSoft(it) && !["water", "body", "garment"].includes(it.type));
}

export function waterOf(scene: Scene): Water | undefined {
  return scene.objects.find((object) => object.type === "water");
}

/** Its longest side, in metres. */
export function extent(cloth: Soft): number {
  if (cloth.type === "rope") return length(subtract(cloth.to, cloth.from));
  if (cloth.type === "net" || !cloth.vertices) return Math.max(...cloth.size);
  const [min, max] = boxRound(cloth.vertices);
  return cloth.scale * Math.max(...subtract(max, min));
}

export function clothReport(report: Report, name: string): ClothReport | undefined {
  const object = report.objects[name];
  return object && "pieces" in object ? object : undefined;
}

export function solidReport(report: Report, name: string): SolidReport | undefined {
  const object = report.objects[name];
  return object && "spin" in object ? object : undefined;
}

/** The shaders that read the image. */
export const IMAGE_SHADERS: Shader[] = ["texture", "bump", "displacement"];
