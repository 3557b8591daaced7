// The package as its users get it: packed, installed outside the checkout, and used in each way it supports.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "@playwright/test";
import { build, createServer, preview } from "vite";
import { BASE_FLAGS, findBrowser } from "../../scripts/browser.mjs";
import { tool } from "../../scripts/packages.mjs";
import { cargoHome } from "../../scripts/rust.mjs";
import { output, root } from "../../scripts/shell.mjs";
import { fallingSheet, installPackage, pliant, scratch, viteIn, write } from "./support.mjs";

const inScratch = { cwd: scratch, encoding: "utf8" };
const installed = (name) => readFileSync(join(scratch, "node_modules", "pliant", name), "latin1");

installPackage();

const example = `
  import init, { Simulation } from "pliant";
  await init();
  const sim = new Simulation(${JSON.stringify(fallingSheet)});
  for (let frame = 0; frame < 30; frame++) sim.step();
  console.log(sim.positions("sheet").length + " " + sim.hash());
`;
write("example.js", example);
const expected = `${3 * 9 * 7} ${pliant("run", write("sheet.json", fallingSheet), "--seconds", "0.5").hash}`;

const vite = viteIn(scratch);

/** The first line that a server's page logs in Chromium. Closes the server. */
async function firstLog(server) {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BASE_FLAGS });
  try {
    const page = await browser.newPage();
    const failed = new Promise((_, reject) => page.on("pageerror", reject));
    const logged = page.waitForEvent("console", (message) => message.type() === "log");
    const [message] = await Promise.race([Promise.all([logged, page.goto(server.resolvedUrls.local[0])]), failed]);
    return message.text();
  } finally {
    await browser.close();
    await server.close();
  }
}

test("it runs in Node", () => {
  assert.equal(execFileSync(process.execPath, ["example.js"], inScratch).trim(), expected);
});

test("it runs in a page without a build step", async () => {
  const map = JSON.stringify({ imports: { pliant: "./node_modules/pliant/pliant.js" } });
  write("index.html", `<script type="importmap">${map}</script><script type="module" src="example.js"></script>`);
  assert.equal(await firstLog(await preview({ ...vite, build: { outDir: "." } })), expected);
});

test("it runs in a page that Vite bundled", async () => {
  write("index.html", '<script type="module" src="example.js"></script>');
  await build(vite);
  assert.equal(await firstLog(await preview(vite)), expected);
});

test("it runs in a page that Vite serves for development", async () => {
  write("index.html", '<script type="module" src="example.js"></script>');
  assert.equal(await firstLog(await (await createServer(vite)).listen()), expected);
});

test("its types accept correct use and refuse wrong use", () => {
  write(
    "typed.ts",
    `${example}
    const positions: Float32Array = sim.positions("sheet");
    const converged: boolean = sim.report().converged;
    sim.apply({ do: "pin", object: "sheet", point: [0, 1, 0] });
    // @ts-expect-error: a scene is text
    new Simulation({});
    // @ts-expect-error: no such command
    sim.apply({ do: "iron" });
    // @ts-expect-error: no such measure
    sim.report().weight;`,
  );
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  const { status, stdout } = spawnSync(...tool("typescript", "tsc", ...options, "typed.ts"), inScratch);
  assert.equal(status, 0, stdout);
});

test("it has the crate's version and licence", () => {
  const [crate] = JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version=1"])).packages;
  const { version, license } = JSON.parse(installed("package.json"));
  assert.deepEqual([version, license], [crate.version, crate.license]);
  assert.match(installed("LICENSE"), /^MIT License/);
});

test("its wasm holds no path of the machine that built it", () => {
  const wasm = installed("core_bg.wasm");
  for (const path of [join(root, "src"), cargoHome, output("rustc", ["--print", "sysroot"])]) {
    assert.ok(!wasm.includes(path), `it holds ${path}`);
  }
});
