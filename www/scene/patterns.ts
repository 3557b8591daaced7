// Turns sewing patterns into a scene: those that a scene's file names, or GarmentCode files by themselves.
// This, and the wasm module of the readers, are fetched when first needed.

import { isGarmentCode, meshFileBytes, sceneWithFiles } from "importer";

import { checkSize, isDrawing, readScene } from "./files";
import type { Scene } from "./format";
import { startImporter } from "./importer";
import type { Run } from "./run";

export interface Dressed {
  scene: string;
  warnings: string;
  /** The files that play a part. */
  used: File[];
}

/** Patterns without a scene dress the running scene's body, if that has a whole one. Throws if a file is refused. */
export async function readPatterns(files: File[], run: Run): Promise<Dressed> {
  await startImporter();
  checkSize({ size: files.reduce((sum, file) => sum + file.size, 0) }, meshFileBytes(), "a scene with its patterns");
  const all = await Promise.all(files.map(async (file) => ({ file, bytes: new Uint8Array(await file.arrayBuffer()) })));
  const codes = all.filter(({ bytes }) => isGarmentCode(bytes)).map(({ file }) => file);
  const own = files.find((file) => !codes.includes(file) && !isDrawing(file));
  const used = own ? [own] : [];
  const beside = (path: string) => {
    const name = path.split(/[/\\]/).at(-1)?.normalize();
    const found = all.find(({ file }) => file.name.normalize() === name);
    if (found) used.push(found.file);
    return found?.bytes;
  };
  const text = own ? await readScene(own) : wearing(codes, run);
  const [scene = "", ...warnings] = sceneWithFiles(text, beside);
  return { scene, warnings: warnings.join("\n"), used };
}

function wearing(patterns: File[], run: Run): string {
  const present = JSON.parse(run.text()) as Scene;
  const body = present.objects.find((it) => it.type === "body" && it.part === "whole");
  const garments = patterns.map(({ name }, index) => ({
    name: index === 0 ? "garment" : `garment ${index + 1}`,
    type: "garment",
    style: "custom",
    pattern: name,
  }));
  return JSON.stringify({
    title: patterns.map((file) => file.name).join(", "),
    description: "The pattern is scaled to this body and sewn round it. Give it a task, or another fabric.",
    objects: [{ type: "body", model: "female", ...body, name: "body" }, ...garments, { name: "floor", type: "plane" }],
  });
}
