// The built package and the built command line, for the tests beside this file.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { targetFolder } from "../../scripts/rust.mjs";
import { exe } from "../../scripts/shell.mjs";

/** A folder outside the checkout, removed when the test file ends. */
export const scratch = mkdtempSync(join(tmpdir(), "pliant test "));
after(() => rmSync(scratch, { recursive: true, force: true }));

/** Writes a file into the scratch folder and returns its path. */
export function write(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** What the native `pliant` prints. */
export function pliant(...args) {
  const program = join(targetFolder(), "debug", exe("pliant"));
  return JSON.parse(execFileSync(program, args, { encoding: "utf8", stdio: "pipe" }));
}

export function runTo(simulation, frame) {
  while (simulation.frame < frame) simulation.step();
  return simulation;
}

/** A square metre of cloth, 9 by 7 vertices, level at a height of 1 m in a vacuum. */
export const fallingSheet = JSON.stringify({
  objects: [{ type: "cloth", name: "sheet", resolution: [9, 7], origin: [0, 1, 0], air_drag: 0 }],
});
