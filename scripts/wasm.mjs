// Builds the crate's three wasm modules: `node scripts/wasm.mjs [--fast] [simulation|webgpu|webgl ...]`.
// --fast uses Cargo's dev profile and leaves out wasm-opt, for a short edit-and-reload cycle.

import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ensurePackages, tool } from "./packages.mjs";
import { TARGET, cargoHome, ensureBindgen, ensureRust, targetFolder } from "./rust.mjs";
import { choose, main, output, root, run, say } from "./shell.mjs";
import { unlessDone } from "./stamp.mjs";

/** Each is named after its Cargo feature. The simulation is optimised for speed, the viewers for size. */
export const MODULES = {
  simulation: { file: "core", level: "3" },
  webgpu: { file: "viewer", level: "s" },
  webgl: { file: "viewer", level: "s" },
};

/** A user's flags for native code would replace those of .cargo/config.toml, and SIMD with them. */
export const WASM_ENV = { RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined };

/** What rustc emits for wasm32 by default, and SIMD. Stripping the module drops its own list of them. */
const WASM_FEATURES = [
  "simd",
  "bulk-memory",
  "multivalue",
  "mutable-globals",
  "nontrapping-float-to-int",
  "reference-types",
  "sign-ext",
];

/**
 * Cargo's arguments for a module that is to be shipped. All three use the release profile, so that they share
 * compiled dependencies, which are optimised for size. Only this crate's own level differs between them.
 * @param {string} level
 */
function releaseArguments(level) {
  // Panic messages hold source paths, which should not tell where the module was built.
  const remap = [`${cargoHome}=cargo`, `${output("rustc", ["--print", "sysroot"])}=rust`];
  const settings = [
    `target.${TARGET}.rustflags=${JSON.stringify(remap.map((pair) => `--remap-path-prefix=${pair}`))}`,
    `profile.release.opt-level="s"`,
    `profile.release.package.libm.opt-level=3`,
    `profile.release.package.pliant.opt-level=${level === "s" ? '"s"' : level}`,
  ];
  return ["--release", ...settings.flatMap((setting) => ["--config", setting])];
}

/** Lays the npm package's entry, manifest and licence beside the simulation's module, in pkg/. */
function assemblePackage() {
  const pkg = join(root, "pkg");
  cpSync(join(root, "js"), pkg, { recursive: true });
  copyFileSync(join(root, "LICENSE"), join(pkg, "LICENSE"));
  copyFileSync(join(root, "docs", "javascript.md"), join(pkg, "README.md"));
  for (const file of ["core.js", "core.d.ts", "core_bg.wasm"]) {
    copyFileSync(join(root, "build", "simulation", file), join(pkg, file));
  }
}

/**
 * Builds modules into build/NAME/, installing the tools that this needs.
 * @param {string[]} names All modules when empty.
 * @param {{ fast?: boolean, shrink?: boolean }} [options] `shrink` runs wasm-opt.
 */
export async function buildModules(names = [], { fast = false, shrink = !fast } = {}) {
  const modules = choose(MODULES, names);
  await ensurePackages();
  await ensureRust();
  const bindgen = await ensureBindgen();
  const compiled = join(targetFolder(), TARGET, fast ? "debug" : "release", "pliant.wasm");

  for (const [name, { file, level }] of modules) {
    say(`Compiling the ${name} module`);
    // Cargo leaves out link-time optimisation unless the cdylib is the only thing that it is asked for.
    const select = ["--lib", "--crate-type=cdylib", "--target", TARGET, "--no-default-features", "--features", name];
    await run("cargo", ["rustc", ...select, ...(fast ? [] : releaseArguments(level))], { env: WASM_ENV });

    const folder = join(root, "build", name);
    const wasm = join(folder, `${file}_bg.wasm`);
    const bind = ["--target=web", "--out-name", file, ...(fast ? [] : ["--remove-name-section"])];
    const optimise = shrink ? [`-O${level}`, ...WASM_FEATURES.map((feature) => `--enable-${feature}`)] : [];
    await unlessDone(join(folder, ".built"), [readFileSync(compiled), bindgen, ...bind, ...optimise], async () => {
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(folder, { recursive: true });
      await run("wasm-bindgen", [...bind, "--out-dir", folder, compiled]);
      if (!shrink) return;
      say(`Optimising the ${name} module`);
      await run(...tool("binaryen", "wasm-opt", ...optimise, wasm, "-o", wasm));
    });
    if (name === "simulation") assemblePackage();
  }
}

await main(import.meta.url, (args) => {
  const names = args.filter((arg) => arg !== "--fast");
  return buildModules(names, { fast: args.includes("--fast") });
});
