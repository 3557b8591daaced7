// The built package and the built command line, for the tests beside this file.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { npm } from "../../scripts/packages.mjs";
import { targetFolder } from "../../scripts/rust.mjs";
import { exe, root } from "../../scripts/shell.mjs";

/** A folder outside the checkout, removed when the test file ends. */
export const scratch = mkdtempSync(join(tmpdir(), "pliant test "));
after(() => rmSync(scratch, { recursive: true, force: true }));

/** Writes a file into the scratch folder and returns its path. */
export function write(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** Packs the npm package, and installs it in the scratch folder. */
export function installPackage() {
  const options = { cwd: scratch, encoding: "utf8" };
  write("package.json", JSON.stringify({ private: true, type: "module" }));
  const tarball = execFileSync(...npm("pack", "--silent", join(root, "pkg")), options).trim();
  execFileSync(...npm("install", "--offline", "--no-audit", "--no-fund", `./${tarball}`), options);
}

/** Vite's settings for a project that has none. */
export const viteIn = (root) => ({
  configFile: false,
  root,
  logLevel: "error",
  preview: { port: 0 },
  server: { port: 0 },
});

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
