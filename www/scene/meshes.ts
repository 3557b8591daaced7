// Turns a mesh file, a motion file or both into a scene. This, and the wasm module of the readers, are fetched when
// first needed.

import { isRigged, meshFileBytes, meshScene, meshText, motionText, rigText } from "importer";

import type { Body } from "../body/format";
import { quantity, rounded } from "../text";
import { add, boxRound, clamp, scale, subtract, type Vec3 } from "../vector";
import { checkSize, isMesh, isMotion } from "./files";
import type { Scene } from "./format";
import { startImporter } from "./importer";
import type { Run } from "./run";

/** Files that came together, and the first mesh and the first motion among them. */
export interface Dropped {
  mesh: File | undefined;
  motion: File | undefined;
  files: File[];
}

export interface Model {
  /** Whether the mesh is taken as a body. */
  isRigged: boolean;
  /** The scene's text. Throws if a file cannot be used. */
  scene(): string;
  /** A sentence about the files that play no part, if there are any. */
  leftOut: string;
}

/** A mesh about its own middle. */
export interface Shape {
  vertices: Vec3[];
  triangles: Vec3[];
  scale: number;
  /** Its height and its longest side in metres, when scaled. */
  height: number;
  side: number;
  /** A sentence about its size. */
  note: string;
}

/** A mesh whose longest side is within these is taken to be in metres. Any other is scaled to one metre. */
const METRES = { least: 0.05, most: 5 };
const FLOOR = { name: "floor", type: "plane" };

/** A motion without a mesh plays on the running scene's body, if that has a whole one. */
export async function readModel(dropped: Dropped, as: "solid" | "cloth" | undefined, run: Run): Promise<Model> {
  const { mesh, motion, files } = dropped;
  await startImporter();
  const [shape, beside] = [mesh && (await read(mesh, "a mesh file")), await buffersOf(mesh, files)];
  const rigged = shape !== undefined && as === undefined && isRigged(...shape);
  const clip = motion && (rigged || !shape) ? await read(motion, "a motion file") : undefined;

  const scene = () => {
    if (shape && as === "cloth") return clothScene(shape[0], fitted(meshText(...shape, beside)));
    if (shape && !rigged) return meshScene(...shape, beside);
    const rig = shape && rigText(...shape, beside);
    const moving = clip && ({ motion: motionText(...clip), task: "clip", pose: [] } satisfies Partial<Body>);
    const present = shape ? undefined : withBody(run, { ...moving });
    const description = clip
      ? `${clip[0]} plays on the body. Poke or pull its flesh, or look under its skin.`
      : "Its flesh was built from its skin and skeleton. Give it a task, or drop a BVH file to play on it.";
    const objects = [{ name: "body", type: "body", task: "walk", rig, ...moving }, FLOOR];
    return JSON.stringify({ ...(present ?? { objects }), title: (shape ?? clip)?.[0], description });
  };
  const isUsed = (file: File) => file === mesh || (file === motion && clip !== undefined);
  const left = files.filter((file) => !isUsed(file) && (isMesh(file) || isMotion(file) || /\.json$/i.test(file.name)));
  const rule = "One mesh opens at a time, and one motion if the mesh is rigged.";
  return {
    isRigged: rigged,
    scene,
    leftOut: left.length > 0 ? `${rule} Left out: ${left.map((file) => file.name).join(", ")}` : "",
  };
}

/** A mesh file as the keys of a solid or of a cloth. Throws if it cannot be used. */
export async function readShape(mesh: File, files: File[]): Promise<Shape> {
  await startImporter();
  return fitted(meshText(...(await read(mesh, "a mesh file")), await buffersOf(mesh, files)));
}

function fitted(text: string): Shape {
  const { vertices, triangles } = JSON.parse(text) as Pick<Shape, "vertices" | "triangles">;
  const [min, max] = boxRound(vertices);
  const [middle, longest] = [scale(add(min, max), 0.5), Math.max(...subtract(max, min))];
  const factor = longest >= METRES.least && longest <= METRES.most ? 1 : rounded(1 / longest, 2);
  const digits = clamp(6 - Math.floor(Math.log10(longest)), 0, 100);
  const size = `its longest side is ${quantity(longest * factor, "m")}`;
  return {
    vertices: vertices.map((vertex) => subtract(vertex, middle).map((x) => Number(x.toFixed(digits))) as Vec3),
    triangles,
    scale: factor,
    height: (max[1] - min[1]) * factor,
    side: longest * factor,
    note: factor === 1 ? `Its units are taken as metres, so ${size}.` : `Scaled by ${factor}, so that ${size}.`,
  };
}

/** The mesh falls on a ball. */
function clothScene(title: string, { height, side, note, ...shape }: Shape): string {
  const radius = rounded(side / 5, 2);
  const cloth = { type: "cloth", ...shape, position: [0, rounded(2.5 * radius + height / 2, 3), 0] };
  const objects = [cloth, { type: "sphere", radius, position: [0, radius, 0] }, FLOOR];
  return JSON.stringify({ title: title.slice(0, 100), description: `The mesh is the cloth. ${note}`, objects });
}

/** The running scene, with a change to its first whole body. */
function withBody(run: Run, change: Partial<Body>): Scene | undefined {
  const isWhole = (object: Scene["objects"][number]) => object.type === "body" && object.part === "whole";
  if (!run.scene.objects.some(isWhole)) return undefined;
  const scene = JSON.parse(run.text()) as Scene;
  Object.assign(scene.objects.find(isWhole) ?? {}, change);
  return scene;
}

/** A .gltf file finds its buffers among the other files, by their names, and nowhere else. */
async function buffersOf(mesh: File | undefined, files: File[]): Promise<(path: string) => Uint8Array | undefined> {
  const beside = new Map<string, Uint8Array>();
  let total = 0;
  for (const other of mesh && /\.gltf$/i.test(mesh.name) ? files : []) {
    if (other === mesh || other.type.startsWith("image/")) continue;
    checkSize({ size: (total += other.size) }, meshFileBytes(), "a mesh's buffers");
    beside.set(other.name.normalize(), new Uint8Array(await other.arrayBuffer()));
  }
  return (path) => beside.get(path.split(/[/\\]/).at(-1)?.normalize() ?? "");
}

async function read(file: File, kind: string): Promise<[name: string, bytes: Uint8Array]> {
  checkSize(file, meshFileBytes(), kind);
  return [file.name, new Uint8Array(await file.arrayBuffer())];
}
