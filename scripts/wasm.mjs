// Builds the crate's wasm modules: `node scripts/wasm.mjs [--fast] [starter|simulation|webgpu|webgl|importer|lab ...]`.
// --fast uses Cargo's dev profile and does not shrink, for a short edit-and-reload cycle.

import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { ensurePackages } from "./packages.mjs";
import { TARGET, cargoHome, ensureBindgen, ensureRust, targetFolder } from "./rust.mjs";
import { choose, filesUnder, main, output, root, run, say, together } from "./shell.mjs";
import { unlessDone } from "./stamp.mjs";

/**
 * Each is named after its Cargo feature. Those that simulate are optimised for speed, the others for size.
 * Those that the page needs for its `first` frame are shrunk further, which is slow.
 */
export const MODULES = {
  starter: { file: "starter", level: "2", first: true, restrained: true },
  webgpu: { file: "viewer", level: "s", first: true },
  simulation: { file: "core", level: "2" },
  webgl: { file: "viewer", level: "s" },
  importer: { file: "importer", level: "s" },
  lab: { file: "lab", level: "2", restrained: true },
};

/**
 * For the modules that are optimised for speed and that a page starts with. Their kernels are inlined and vectorised by
 * hand, and the compiler's doing the same to all other code would add a quarter to the download.
 */
const RESTRAINT = [
  "-Cno-vectorize-loops",
  "-Cno-vectorize-slp",
  ...["unroll-runtime=false", "inline-threshold=20", "inlinehint-threshold=120", "inline-cold-callsite-threshold=10"].map(
    (option) => `-Cllvm-args=-${option}`,
  ),
];

/** Cargo's arguments that select a module. @param {string} name */
export const featureArguments = (name) => ["--target", TARGET, "--no-default-features", "--features", name];

/** All that the modules are compiled from. A folder that `include_str!` reads belongs here. */
const SOURCES = ["Cargo.toml", "Cargo.lock", ".cargo", "src", "shaders", "scenes", "maps", "bodies", "rigs"];

/** A user's flags for native code would replace those of .cargo/config.toml, and SIMD with them. */
export const WASM_ENV = { RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined };

/**
 * Cargo's arguments for a module that is to be shipped. All use the release profile, so that they share
 * compiled dependencies, which are optimised for size. Only this crate's own level differs between them.
 * @param {{ level: string, restrained?: boolean }} module
 */
function releaseArguments({ level, restrained }) {
  // Panic messages hold source paths, which should not tell where the module was built.
  const remap = [`${cargoHome}=cargo`, `${output("rustc", ["--print", "sysroot"])}=rust`];
  const settings = [
    `target.${TARGET}.rustflags=${JSON.stringify(remap.map((pair) => `--remap-path-prefix=${pair}`))}`,
    `profile.release.opt-level="s"`,
    `profile.release.package.libm.opt-level=3`,
    `profile.release.package.pliant.opt-level=${level === "s" ? '"s"' : level}`,
  ];
  return ["--release", ...settings.flatMap((setting) => ["--config", setting]), "--", ...(restrained ? RESTRAINT : [])];
}

/** Lays the npm package's entry, manifest and licence beside the simulation's module, in pkg/. */
function assemblePackage() {
  const pkg = join(root, "pkg");
  cpSync(join(root, "js"), pkg, { recursive: true });
  copyFileSync(join(root, "LICENSE"), join(pkg, "LICENSE"));
  copyFileSync(join(root, "docs", "embedding.md"), join(pkg, "README.md"));
  for (const file of ["core.js", "core.d.ts", "core_bg.wasm"]) {
    copyFileSync(join(root, "build", "simulation", file), join(pkg, file));
  }
}

/** The names and contents of all source files. */
function readSources() {
  const files = SOURCES.map((name) => join(root, name))
    .filter((path) => existsSync(path))
    .flatMap((path) => (statSync(path).isFile() ? [path] : filesUnder(path)));
  return files.flatMap((path) => [path, readFileSync(path)]);
}

/** @param {string} name */
const rawModule = (name) => join(root, "build", "raw", `${name}.wasm`);

/**
 * Compiles a module to build/raw/. Cargo gives all the same file name, and so would compile each anew
 * every time: hence the check of the sources here.
 * @param {string} name
 * @param {{ level: string, restrained?: boolean }} module
 * @param {boolean} fast
 */
async function compile(name, module, fast) {
  // Cargo leaves out link-time optimisation unless the cdylib is the only thing that it is asked for.
  const args = ["rustc", "--lib", "--crate-type=cdylib", ...featureArguments(name)];
  if (!fast) args.push(...releaseArguments(module));
  const inputs = [...readSources(), ...args, String(output("rustc", ["--version"]))];
  await unlessDone(`${rawModule(name)}.done`, inputs, async () => {
    say(`Compiling the ${name} module`);
    await run("cargo", args, { env: WASM_ENV });
    mkdirSync(dirname(rawModule(name)), { recursive: true });
    copyFileSync(join(targetFolder(), TARGET, fast ? "debug" : "release", "pliant.wasm"), rawModule(name));
  });
}

/**
 * Writes a compiled module and its JavaScript bindings to build/NAME/.
 * @param {string} name
 * @param {{ file: string, first?: boolean }} module
 * @param {boolean} shrink
 */
async function bind(name, { file, first }, shrink) {
  const folder = join(root, "build", name);
  const shrinker = shrink && first ? join(root, "scripts", "shrink.mjs") : undefined;
  const args = ["--target=web", "--out-name", file, ...(shrink && !first ? ["--remove-name-section"] : [])];
  const inputs = [readFileSync(rawModule(name)), ...args, shrinker ? readFileSync(shrinker) : ""];
  await unlessDone(join(folder, ".done"), inputs, async () => {
    say(`Binding ${shrinker ? "and shrinking " : ""}the ${name} module`);
    await run("wasm-bindgen", [...args, "--out-dir", folder, rawModule(name)]);
    if (shrinker) await run(process.execPath, [shrinker, join(folder, `${file}_bg.wasm`)]);
  });
  if (name === "simulation") assemblePackage();
}

/**
 * Builds modules, installing the tools that this needs.
 * @param {string[]} names All modules when empty.
 * @param {{ fast?: boolean, shrink?: boolean }} [options] Without `shrink`, function names and all panic messages stay.
 */
export async function buildModules(names = [], { fast = false, shrink = !fast } = {}) {
  const modules = choose(MODULES, names);
  await ensurePackages();
  await ensureRust();
  // Link-time optimisation keeps one core busy. Building wasm-bindgen and binding earlier modules fill the others.
  const bindgen = ensureBindgen();
  let compiled = Promise.resolve();
  const tasks = modules.map(async ([name, module]) => {
    compiled = compiled.then(() => compile(name, module, fast));
    await together([bindgen, compiled]);
    await bind(name, module, shrink);
  });
  await together(tasks);
}

await main(import.meta.url, (args) => {
  const names = args.filter((arg) => arg !== "--fast");
  return buildModules(names, { fast: args.includes("--fast") });
});
