// Reads the user's files. Sizes are checked first.

import { sceneLimits } from "starter";

import { megabytes } from "../text";

export const isMesh = (file: File): boolean => /\.(obj|gltf|glb)$/i.test(file.name);
export const isMotion = (file: File): boolean => /\.bvh$/i.test(file.name);

/** An SVG is a pattern if a scene names it, and otherwise an image. */
export const isDrawing = (file: File): boolean => /\.svg$/i.test(file.name);

export async function readScene(file: File): Promise<string> {
  checkSize(file, sceneLimits().fileBytes, "a scene file");
  return file.text();
}

export function checkSize(file: { size: number }, limit: number, kind: string): void {
  if (file.size > limit) throw new Error(`it is ${megabytes(file.size)}; ${kind} may be at most ${megabytes(limit)}`);
}
