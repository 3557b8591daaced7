// The scene as one file, with its meshes and its image.

import pretty from "json-stringify-pretty-compact";
import { compactScene } from "starter";

import { download } from "../panels/download";

/** A larger scene stays on one line, since indenting could take it past the limit of a file's size. */
const INDENTED_CHARS = 1e6;

export function sceneText(scene: unknown): string {
  return `${pretty(scene, { maxLength: 56 })}\n`;
}

export function saveScene(name: string, text: string): void {
  const compact = compactScene(text);
  download(name, "json", compact.length > INDENTED_CHARS ? compact : sceneText(JSON.parse(compact)));
}
