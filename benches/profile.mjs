// Where the first five seconds of each built-in scene go, by module of the crate. Arguments name some scenes.
// It samples the shipped code, bound anew with its functions' names.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../scripts/shell.mjs";
import { printTable } from "./measure.mjs";

const FRAMES = 300;
const SHOWN = 3;

const folder = join(root, "build", "profile");
const options = ["--target=web", "--out-name=core", "--out-dir", folder];
execFileSync("wasm-bindgen", [...options, join(root, "build", "raw", "simulation.wasm")]);
const { initSync, Simulation, builtinScene, builtinScenes } = await import(pathToFileURL(join(folder, "core.js")).href);
initSync({ module: readFileSync(join(folder, "core_bg.wasm")) });

/** Samples by module, two levels deep. Those in geometry and in libraries count for their caller. */
function tally({ nodes }) {
  const [byId, samples] = [new Map(nodes.map((node) => [node.id, node])), new Map()];
  const visit = ({ callFrame, hitCount, children = [] }, caller) => {
    const module = /^<?pliant::((?!geometry|fabric)\w+(::[a-z_]+(?=::))?)/.exec(callFrame.functionName)?.[1] ?? caller;
    if (module) samples.set(module, (samples.get(module) ?? 0) + hitCount);
    for (const child of children) visit(byId.get(child), module);
  };
  visit(nodes[0]);
  return [...samples].sort((a, b) => b[1] - a[1]);
}

const session = new Session();
session.connect();
await session.post("Profiler.enable");
const rows = [];
for (const name of process.argv.length > 2 ? process.argv.slice(2) : builtinScenes().map((it) => it.name)) {
  const simulation = new Simulation(builtinScene(name));
  await session.post("Profiler.start");
  while (simulation.frame < FRAMES) simulation.step();
  const modules = tally((await session.post("Profiler.stop")).profile);
  simulation.free();
  const all = modules.reduce((sum, [, count]) => sum + count, 0);
  const shares = modules.slice(0, SHOWN).map(([module, count]) => `${module} ${Math.round((100 * count) / all)}`);
  rows.push({ Scene: name, "Most time in, %": shares.join(", ") });
}
printTable(rows);
