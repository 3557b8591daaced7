// The built site in Firefox, which Puppeteer drives, since Playwright needs a patched build.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { preview } from "vite";
import init, { Simulation, builtinScene } from "../../pkg/pliant.js";
import { ensureFirefox } from "../../scripts/browser.mjs";
import { Picture, isRed } from "../e2e/support/picture.js";
import { hanging, linkTo, swinging } from "../e2e/support/scenes.js";

await init();
const downloads = mkdtempSync(join(tmpdir(), "pliant downloads "));
const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
const [site] = server.resolvedUrls.local;
const browser = await launch({
  browser: "firefox",
  executablePath: await ensureFirefox(),
  // Headless, it has no WebGL.
  headless: false,
  defaultViewport: { width: 900, height: 560 },
  // A machine without a GPU draws with Mesa's software renderer, which Firefox takes only when told to.
  extraPrefsFirefox: {
    "webgl.force-enabled": true,
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
  },
});
after(async () => {
  await browser.close();
  await server.close();
  rmSync(downloads, { recursive: true });
});

const soon = (read) => expect.poll(read, { timeout: 90_000 });

/** A test in a tab of its own. An uncaught error fails it. */
function inFirefox(name, address, use) {
  test(name, async () => {
    const [page, errors] = [await browser.newPage(), []];
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => errors.push(error.message));
    try {
      await page.goto(site + address);
      await page.waitForSelector("#cover", { hidden: true });
      const scene = () => page.evaluate(() => JSON.parse(window.pliant.simulation.scene()));
      const click = (selector) => page.locator(selector).click();
      await use({ page, scene, click });
      assert.deepEqual(errors, []);
    } finally {
      await page.close();
    }
  });
}

const redShare = async (page) => new Picture(Buffer.from(await page.screenshot())).share(isRed);
const sheet = (page) => page.evaluate(() => window.pliant.simulation.report().objects.sheet);

for (const name of ["banners", "canoe", "walk", "sleeves"]) {
  inFirefox(`${name} runs to the same bits as in Node`, `#${name}`, async ({ page }) => {
    await soon(() => page.evaluate(() => window.pliant.simulation.frame)).toBeGreaterThan(10);
    const [frame, hash] = await page.evaluate(() => {
      const { simulation } = window.pliant;
      simulation.step();
      return [simulation.frame, simulation.hash()];
    });
    const own = new Simulation(builtinScene(name));
    while (own.frame < frame) own.step();
    assert.equal(hash, own.hash());
  });
}

inFirefox("cloth is drawn, pulled and cut", linkTo(hanging()), async ({ page }) => {
  await soon(() => redShare(page)).toBeGreaterThan(0.05);
  await page.mouse.move(450, 380);
  await page.mouse.down();
  await page.mouse.move(700, 330, { steps: 4 });
  await soon(async () => (await sheet(page)).centre[0]).toBeGreaterThan(0.05);
  await page.mouse.up();
  for (const key of "rk") await page.keyboard.press(key);
  await page.mouse.move(200, 290);
  await page.mouse.down();
  await page.mouse.move(700, 290, { steps: 4 });
  await page.mouse.up();
  await soon(async () => (await sheet(page)).pieces.length).toBe(2);
});

inFirefox("a scene is built by hand and as JSON, and survives a reload", "", async ({ page, scene, click }) => {
  await click("#picker");
  await click("#gallery .primary");
  await click("[aria-label='Add box']");
  await soon(async () => (await scene()).objects.length).toBe(2);
  await page.focus("#viewport");
  await page.keyboard.press("PageUp");
  await soon(async () => (await scene()).objects[1].position).toEqual([0, 0.25, 0]);
  await click("#editor [value=json]");
  await click(".cm-line");
  await page.keyboard.press("End");
  await page.keyboard.type("quality: 'accurate',");
  await soon(async () => (await scene()).quality).toBe("accurate");
  await new Promise((resolve) => setTimeout(resolve, 1000));
  await page.reload();
  await page.waitForSelector(".cm-line");
  expect(await scene()).toMatchObject({ quality: "accurate", objects: [{}, { position: [0, 0.25, 0] }] });
});

inFirefox("a picture and a video are saved", linkTo(swinging()), async ({ page, click }) => {
  const saved = (ending) => {
    const name = readdirSync(downloads).find((it) => it.endsWith(ending));
    return name ? readFileSync(join(downloads, name)) : Buffer.alloc(0);
  };
  await soon(() => redShare(page)).toBeGreaterThan(0.05);
  await click("#export");
  await click("#exports [value=picture]");
  await soon(() => saved(".png").length).toBeGreaterThan(0);
  assert.ok(new Picture(saved(".png")).share(isRed) > 0.01);
  await click("#export");
  await click("#exports [value=video]");
  await new Promise((resolve) => setTimeout(resolve, 2000));
  await click(".message .plain");
  await soon(() => saved(".webm").length).toBeGreaterThan(2000);
});

inFirefox("the lab opens, and the site is stored for use offline", "lab.html", async ({ page }) => {
  await soon(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  await server.close();
  await page.goto(`${site}#ripples`);
  await soon(() => page.evaluate(() => window.pliant?.simulation.frame ?? 0)).toBeGreaterThan(2);
});
