// The parts of the scene format that the page reads. `Simulation.scene()` writes every one of these keys.

import type { ClothReport, Fabric, Report, SolidReport, Vec3 } from "pliant";

export interface Scene {
  title: string;
  description: string;
  quality: "live" | "accurate";
  gravity: Vec3;
  wind: { velocity: Vec3; gusts: number };
  camera?: Camera;
  view: View;
  objects: (Cloth | Solid)[];
  events: { hand?: number }[];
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
  plot: "none" | "energy" | "torque";
  tree_level: number;
  capsules: boolean;
  tool: Tool;
}

export type Tool = "grab" | "pin" | "knife" | "scissors";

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

export type Integrator = "tuned" | "verlet" | "euler";

export interface Cloth {
  type: "cloth";
  name: string;
  size: [number, number];
  resolution: [number, number];
  model: "woven" | "springs";
  fabric: string | Fabric;
  springs: Springs;
  integrator?: Integrator;
  substeps?: number;
  damping: number;
  air_drag: number;
  pins: unknown[];
}

/** Any solid but a plane. */
export interface Shaped {
  type: "sphere" | "box" | "capsule" | "compound" | "mesh";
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

export type Solid = Shaped | { type: "plane"; name: string; friction: number; point: Vec3; normal: Vec3 };

export function cloths(scene: Scene): Cloth[] {
  return scene.objects.filter((object) => object.type === "cloth");
}

export function solids(scene: Scene): Solid[] {
  return scene.objects.filter((object) => object.type !== "cloth");
}

export function clothReport(report: Report, name: string): ClothReport | undefined {
  const object = report.objects[name];
  return object?.type === "cloth" ? object : undefined;
}

export function solidReport(report: Report, name: string): SolidReport | undefined {
  const object = report.objects[name];
  return object && "spin" in object ? object : undefined;
}

/** The shaders that read the image. */
export const IMAGE_SHADERS: Shader[] = ["texture", "bump", "displacement"];
