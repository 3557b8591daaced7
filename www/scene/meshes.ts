// Turns a mesh file into a scene. The readers are a wasm module of their own, fetched when first needed.

import { checkSize } from "./files";

const MESH = /\.(obj|gltf|glb)$/i;

export function isMesh(file: File): boolean {
  return MESH.test(file.name);
}

/** The scene's text. A .gltf file finds its buffers among `others`, by their names, and nowhere else. */
export async function readMesh(file: File, others: File[]): Promise<string> {
  const importer = await import("importer");
  await importer.default();
  const limit = importer.meshFileBytes();
  checkSize(file, limit, "a mesh file");
  const beside = new Map<string, Uint8Array>();
  let total = 0;
  for (const other of /\.gltf$/i.test(file.name) ? others : []) {
    if (other.type.startsWith("image/")) continue;
    checkSize({ size: (total += other.size) }, limit, "a mesh's buffers");
    beside.set(other.name.normalize(), await bytesOf(other));
  }
  const find = (path: string) => beside.get(path.split(/[/\\]/).at(-1)?.normalize() ?? "");
  return importer.meshScene(file.name, await bytesOf(file), find);
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}
