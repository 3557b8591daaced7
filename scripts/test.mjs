// `npm test [-- PART ...]`: sets up and runs the tests, all of them or the parts named.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { driverCapabilities, ensureBrowser, ensureDriver } from "./browser.mjs";
import { build } from "./build.mjs";
import { tool } from "./packages.mjs";
import { ensureBindgen, ensureRust, ensureWasmPack } from "./rust.mjs";
import { filesUnder, main, root, run, runParts } from "./shell.mjs";
import { WASM_ENV } from "./wasm.mjs";

/** The Rust tests, on this machine. */
async function native() {
  await ensureRust();
  await run("cargo", ["test"]);
}

/** Cargo's options for tests/browser.rs. Its scenes are small, and run unoptimised in less time than optimising takes. */
export const UNOPTIMISED = ["profile.dev.opt-level=0", "profile.dev.package.pliant.opt-level=0"].flatMap((setting) => [
  "--config",
  setting,
]);

/** tests/browser.rs, as wasm in Chromium. */
async function wasm() {
  const capabilities = join(root, "build", "webdriver.json");
  mkdirSync(join(root, "build"), { recursive: true });
  writeFileSync(capabilities, JSON.stringify(driverCapabilities(await ensureBrowser())));
  const driver = await ensureDriver();
  await ensureRust();
  await ensureBindgen();
  const options = ["--headless", "--chrome", "--chromedriver", driver, "--mode", "no-install"];
  await run(await ensureWasmPack(), ["test", ...options, "--test", "browser", ...UNOPTIMISED], {
    env: { ...WASM_ENV, WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities, WASM_BINDGEN_TEST_TIMEOUT: "300" },
  });
}

/** The npm package against the command line, and both once installed. */
async function node() {
  await build();
  await run("cargo", ["build", "--bin", "pliant"]);
  await ensureBrowser();
  const files = filesUnder(join(root, "tests", "node")).filter((path) => path.endsWith(".test.mjs"));
  await run(process.execPath, ["--test", "--test-concurrency=2", "--test-reporter=spec", ...files]);
}

/** The built site in Chromium, with real pointer events. */
async function page() {
  await ensureBrowser();
  await build();
  await run(...tool("@playwright/test", "playwright", "test"));
}

await main(import.meta.url, (names) => runParts("Tests", { native, wasm, node, page }, names));
