// The scene's objects as meshes at one moment, and as an OBJ file.

import type { Run } from "../scene/run";
import type { Vec3 } from "../vector";

export interface Mesh {
  name: string;
  /** In sRGB. */
  color: Vec3;
  /** In metres. */
  positions: Float32Array<ArrayBuffer>;
  triangles: Uint32Array<ArrayBuffer>;
  /** Of ropes and bare yarns: pairs of vertices. */
  lines: Uint32Array<ArrayBuffer>;
}

/** Planes have no end, and are left out. */
export function meshesOf(run: Run): Mesh[] {
  return run.scene.objects
    .map(({ name }) => {
      const [positions, triangles, lines] = run.simulation.mesh(name);
      return { name, color: run.simulation.color(name), positions, triangles, lines };
    })
    .filter((mesh) => mesh.triangles.length + mesh.lines.length > 0);
}

export function objText(meshes: Mesh[]): string {
  const rows = ["# Pliant: in metres, with y up"];
  const add = (letter: string, values: ArrayLike<number>, each: number, write: (value: number) => number) => {
    for (let at = 0; at < values.length; at += each) {
      rows.push([letter, ...Array.from({ length: each }, (_, part) => write(values[at + part] ?? 0))].join(" "));
    }
  };
  let first = 1;
  for (const { name, positions, triangles, lines } of meshes) {
    // A line break or a backslash in a name would start or swallow a statement.
    rows.push(`o ${name.replace(/[^\p{L}\p{N}-]+/gu, "_")}`);
    add("v", positions, 3, (it) => Number(it.toPrecision(8)));
    add("f", triangles, 3, (it) => first + it);
    add("l", lines, 2, (it) => first + it);
    first += positions.length / 3;
  }
  return `${rows.join("\n")}\n`;
}
