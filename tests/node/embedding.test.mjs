// The examples and the <pliant-scene> element, with the package installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium, expect as base } from "@playwright/test";
import { build, createServer, preview } from "vite";
import { WEBGPU_FLAGS, launchOptions } from "../../scripts/browser.mjs";
import { tool } from "../../scripts/packages.mjs";
import { root } from "../../scripts/shell.mjs";
import { Picture, isRed } from "../e2e/support/picture.js";
import { hanging, linkTo } from "../e2e/support/scenes.js";
import { fallingSheet, installPackage, pliant, scratch, viteIn, write } from "./support.mjs";

installPackage();
cpSync(join(root, "node_modules", "three"), join(scratch, "node_modules", "three"), { recursive: true });
const browser = await chromium.launch(launchOptions(WEBGPU_FLAGS));
after(() => browser.close());
const expect = base.configure({ timeout: 60_000 });

const example = (name) => cpSync(join(root, "examples", name), scratch, { recursive: true });
const asItIs = () => preview({ ...viteIn(scratch), appType: "mpa", build: { outDir: "." } });
const bundled = async () => (await build(viteIn(scratch)), preview(viteIn(scratch)));
const redShare = async (locator) => new Picture(await locator.screenshot()).share(isRed);
const frameOf = (locator) => locator.evaluate((element) => element.simulation?.frame ?? 0);

/** An uncaught error in the page fails the test. */
async function visit(server, use) {
  const page = await browser.newPage({ viewport: { width: 700, height: 900 }, deviceScaleFactor: 0.4 });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await use(page, page.locator("pliant-scene").first());
    assert.deepEqual(errors, []);
  } finally {
    await page.close();
    await server.close();
  }
}

test("the plain page runs and draws both of its scenes", async () => {
  example("plain");
  await visit(await asItIs(), async (page) => {
    for (const element of await page.locator("pliant-scene").all()) {
      await expect.poll(() => frameOf(element)).toBeGreaterThan(5);
      await expect.poll(() => redShare(element)).toBeGreaterThan(0.01);
    }
  });
});

for (const [how, serve] of [
  ["bundled", bundled],
  ["served for development", async () => (await createServer(viteIn(scratch))).listen()],
]) {
  test(`the Vite example runs and takes commands, ${how}`, async () => {
    example("vite");
    await visit(await serve(), async (page, element) => {
      await expect(page.locator("output")).toHaveText(/\d J/);
      await page.getByRole("slider").fill("3");
      const wind = () => element.evaluate((it) => JSON.parse(it.simulation.scene()).wind.velocity);
      await expect.poll(wind).toEqual([3, 0, 0]);
      await expect.poll(() => redShare(element)).toBeGreaterThan(0.01);
    });
  });
}

test("the Vite example passes the type checker", () => {
  example("vite");
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "main.ts"];
  const { status, stdout } = spawnSync(...tool("typescript", "tsc", ...options), { cwd: scratch, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});

test("the three.js example draws a flag that moves", async () => {
  example("three");
  await visit(await bundled(), async (page) => {
    const canvas = page.locator("canvas");
    await expect.poll(() => redShare(canvas)).toBeGreaterThan(0.02);
    const before = new Picture(await canvas.screenshot());
    await expect.poll(async () => new Picture(await canvas.screenshot()).difference(before)).toBeGreaterThan(0.01);
  });
});

test("a server can import the element's module", () => {
  const program = 'import { PliantScene } from "pliant/element"; console.log(typeof PliantScene)';
  const printed = execFileSync(process.execPath, [write("server.js", program)], { encoding: "utf8" });
  assert.equal(printed.trim(), "function");
});

test("the element opens files, links and objects, keeps its scene on a bad one, and stops when removed", async () => {
  const file = write("sheet.json", fallingSheet);
  const script = '<script type="module" src="node_modules/pliant/element/index.js"></script>';
  const early = '<script>document.querySelector("pliant-scene").paused = true</script>';
  write("index.html", `${script}<pliant-scene src="sheet.json" controls></pliant-scene>${early}`);
  await visit(await asItIs(), async (page, element) => {
    const title = () => element.evaluate((it) => it.simulation && JSON.parse(it.simulation.scene()).title);
    const set = (name, value) => element.evaluate((it, pair) => it.setAttribute(...pair), [name, value]);
    await expect.poll(title).toBe("");
    const hash = await element.evaluate(
      (it) =>
        new Promise((resolve) => {
          it.addEventListener("frame", () => it.simulation.frame === 30 && resolve(it.simulation.hash()));
          it.paused = false;
        }),
    );
    assert.equal(hash, pliant("run", file, "--seconds", "0.5").hash);

    await set("src", "missing.json");
    await expect(page.getByRole("status")).toContainText("missing.json: the server answered 404");
    await set("scene", `https://example.org/${linkTo(hanging())}`);
    await element.evaluate((it) => it.removeAttribute("src"));
    await expect.poll(title).toBe("Hanging");
    const race = (it, good) =>
      Promise.allSettled([it.load(good), it.load("{bad")]).then((all) => all.map((each) => each.status));
    assert.deepEqual(await element.evaluate(race, hanging({ title: "Good" })), ["fulfilled", "rejected"]);
    await assert.rejects(
      element.evaluate((it) => it.load({ gravty: [0, 0, 0] })),
      /gravty.*did you mean "gravity"/,
    );
    assert.equal(await title(), "Good");

    const { x, y, width, height } = await element.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + 0.9 * width, y + height / 2, { steps: 3 });
    const right = () => element.evaluate((it) => it.simulation.report().objects.sheet.max[0]);
    await expect.poll(right).toBeGreaterThan(0.55);
    await page.mouse.up();

    await page.getByRole("button", { name: "Pause" }).click();
    await page.getByRole("button", { name: "Reset" }).click();
    assert.equal(await frameOf(element), 0);
    await set("scene", "canoe");
    await expect.poll(title).toBe("The virtual canoe");

    const states = await element.evaluate(async (it) => {
      it.remove();
      await new Promise(requestAnimationFrame);
      const gone = it.simulation === undefined;
      document.body.append(it);
      await new Promise((resolve) => it.addEventListener("load", resolve));
      return [gone, it.simulation.frame];
    });
    assert.deepEqual(states, [true, 0]);
  });
});
