// Finds or installs the Rust tools: the wasm32 target, wasm-bindgen and wasm-pack.

import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { Failure, addToPath, attempt, cache, exe, isProgram, output, root, run, say, which, windows } from "./shell.mjs";

export const TARGET = "wasm32-unknown-unknown";
export const cargoHome = process.env.CARGO_HOME || join(homedir(), ".cargo");

/** conda-forge has both the compiler and the wasm32 library of this release. They must be a pair. */
const CONDA_RUST = "1.96.0";
const WASM_PACK = "0.14.0";

/** Where Cargo puts what it builds, which a user's configuration may move. @returns {string} */
export function targetFolder() {
  const metadata = output("cargo", ["metadata", "--no-deps", "--format-version=1"]);
  if (!metadata) throw new Failure("Cargo cannot read Cargo.toml; run `cargo check` to see why");
  return JSON.parse(metadata).target_directory;
}

/** @param {string} prefix */
const condaPrograms = (prefix) => (windows ? join(prefix, "Library", "bin") : join(prefix, "bin"));

/**
 * Installs packages from conda-forge, if micromamba is there to do it. Tells whether it worked.
 * @param {string} prefix
 * @param {string[]} packages
 */
async function condaInstall(prefix, packages) {
  if (!which("micromamba")) return false;
  say(`Installing ${packages.join(" and ")} from conda-forge into ${prefix}`);
  return attempt("micromamba", ["create", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
}

/**
 * Builds a program from crates.io. Unoptimised, it builds in a third of the time and still runs in seconds.
 * @param {string} prefix
 * @param {string[]} args
 */
function cargoInstall(prefix, args) {
  // No progress bar, since another Cargo may be drawing its own.
  const env = { CARGO_PROFILE_RELEASE_OPT_LEVEL: "0", CARGO_TERM_PROGRESS_WHEN: "never" };
  return run("cargo", ["install", "--root", prefix, ...args], { env });
}

function hasTarget(rustc = "rustc") {
  const folder = output(rustc, ["--print", "target-libdir", "--target", TARGET]);
  return folder !== undefined && existsSync(folder);
}

/** Leaves a Rust that can build for wasm32 on PATH. */
export async function ensureRust() {
  // A shell that was open while rustup installed does not have it on PATH yet.
  if (!which("cargo")) addToPath(join(cargoHome, "bin"));
  if (!which("cargo")) throw new Failure("Rust is not installed. Get it from https://rustup.rs and try again.");
  if (hasTarget()) return;

  const prefix = join(cache, `rust-${CONDA_RUST}`);
  if (!hasTarget(join(condaPrograms(prefix), exe("rustc")))) {
    say(`Adding Rust's ${TARGET} target`);
    if ((await attempt("rustup", ["target", "add", TARGET])) && hasTarget()) return;
    if (!(await condaInstall(prefix, [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`]))) {
      throw new Failure(
        `Rust's ${TARGET} target is missing. Add it with \`rustup target add ${TARGET}\`, ` +
          "or put micromamba on PATH so that it can come from conda-forge.",
      );
    }
  }
  addToPath(condaPrograms(prefix));
}

/** Adds clippy and rustfmt, which rustup's minimal profile lacks. */
export async function ensureLinters() {
  if (output("cargo", ["clippy", "--version"]) && output("cargo", ["fmt", "--version"])) return;
  say("Adding clippy and rustfmt");
  await run("rustup", ["component", "add", "clippy", "rustfmt"]);
}

/** Leaves wasm-bindgen and its test runner on PATH, at the version of the crate. */
export async function ensureBindgen() {
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock)?.[1];
  if (!version) throw new Failure("Cargo.lock does not list wasm-bindgen");
  const programs = ["wasm-bindgen", "wasm-bindgen-test-runner"];
  if (programs.every((name) => output(name, ["--version"])?.split(" ")[1] === version)) return;

  const prefix = join(cache, `wasm-bindgen-${version}`);
  if (!programs.every((name) => isProgram(join(prefix, "bin", exe(name))))) {
    say(`Building wasm-bindgen ${version} into ${prefix}. This takes a minute or two, once for all checkouts.`);
    // Its one default feature is TLS, which it does not need to reach a driver on this machine.
    const select = ["--no-default-features", ...programs.map((name) => `--bin=${name}`)];
    await cargoInstall(prefix, [`wasm-bindgen-cli@${version}`, ...select]);
  }
  addToPath(join(prefix, "bin"));
}

/** The path of wasm-pack. */
export async function ensureWasmPack() {
  const prefix = join(cache, `wasm-pack-${WASM_PACK}`);
  const places = [condaPrograms(prefix), join(prefix, "bin")].map((folder) => join(folder, exe("wasm-pack")));
  const find = () => which("wasm-pack") ?? places.find(isProgram);
  if (!find() && !(await condaInstall(prefix, [`wasm-pack=${WASM_PACK}`]))) {
    say(`Building wasm-pack ${WASM_PACK} into ${prefix}. This takes a few minutes, once for all checkouts.`);
    await cargoInstall(prefix, [`wasm-pack@${WASM_PACK}`]);
  }
  const path = find();
  if (!path) throw new Failure("wasm-pack is missing. Install it with `cargo install wasm-pack`.");
  return path;
}
