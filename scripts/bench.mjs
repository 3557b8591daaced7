// `npm run bench [-- PART ...]`: builds what the benchmarks in benches/ need, and runs each in a fresh process.

import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { ensureBrowser } from "./browser.mjs";
import { build } from "./build.mjs";
import { ensurePackages } from "./packages.mjs";
import { main, root, run, runParts } from "./shell.mjs";
import { buildModules } from "./wasm.mjs";

const simulation = () => buildModules(["simulation"]);

/**
 * @param {string} name
 * @param {(() => Promise<unknown>)[]} needs
 */
function part(name, ...needs) {
  return async () => {
    for (const need of needs) await need();
    await run(process.execPath, [join("benches", `${name}.mjs`)]);
  };
}

const parts = {
  hang: part("hang", simulation, () => ensurePackages(join(root, "benches"))),
  drape: part("drape", simulation, () => ensurePackages(join(root, "benches"))),
  cut: part("cut", simulation),
  water: part("water", simulation),
  body: part("body", simulation, () => ensurePackages(join(root, "benches"))),
  garment: part("garment", simulation, () => run("cargo", ["build", "--release", "--bin", "pliant"])),
  haptics: part("haptics", ensureBrowser, build),
  scaling: part("scaling", simulation),
  memory: part("memory", simulation),
  scenes: part("scenes", simulation),
  profile: part("profile", simulation),
  links: part("links", ensureBrowser, build),
  size: part("size", ensureBrowser, build),
};

await main(import.meta.url, (names) => {
  console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
  return runParts("Benchmark", parts, names);
});
