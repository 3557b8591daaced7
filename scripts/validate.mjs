// `npm run validate [-- PART ...]`: the checks against theory and measurements that are too long for the tests.

import { join } from "node:path";
import { main, run, runParts } from "./shell.mjs";
import { buildModules } from "./wasm.mjs";

/** The fabric lab, in a fresh process. */
async function lab() {
  await buildModules(["simulation", "lab"]);
  await run(process.execPath, [join("benches", "lab", "main.mjs")]);
}

/** A folder of tests with its ignored ones, which print their figures. @param {string} name */
const tests = (name) => () => run("cargo", ["test", "--test", name, "--", "--include-ignored", "--nocapture"]);

/** Only the ignored ones, which repeat the others at length. @param {string} name */
const long = (name) => () => run("cargo", ["test", "--test", name, "--", "--ignored", "--nocapture"]);

const parts = { lab, physics: tests("physics"), garment: tests("garment"), random: long("random"), fuzz: long("fuzz") };

await main(import.meta.url, (names) => runParts("Validation", parts, names));
