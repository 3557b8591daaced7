// `npm run thumbnails [-- SCENE ...]`: takes the gallery's pictures from the page itself, into www/gallery/thumbnails/.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WEBGPU_FLAGS, ensureBrowser, launchOptions } from "./browser.mjs";
import { build } from "./build.mjs";
import { choose, main, root, say } from "./shell.mjs";

/** In pixels. They are drawn at twice the size, and then cropped and scaled down. */
const SIZE = { width: 480, height: 300 };
const GALLERY = join(root, "www", "gallery");

/**
 * The left, top, width and height of the part that has the picture's colours, with a margin. The studio is grey.
 * @param {Buffer} png
 */
async function subjectOf(png) {
  const { width, height, data } = (await import("pngjs")).PNG.sync.read(png);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let at = 0; at < width * height; at++) {
    const [x, y, pixel] = [at % width, Math.floor(at / width), data.subarray(4 * at, 4 * at + 3)];
    if (Math.max(...pixel) - Math.min(...pixel) < 25 && Math.min(...pixel) > 130) continue;
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  const share = Math.min(1, Math.max(0.5, 1.2 * Math.max((right - left) / width, (bottom - top) / height)));
  /** @type {(low: number, high: number, whole: number) => number} */
  const start = (low, high, whole) => Math.max(0, Math.min((low + high - share * whole) / 2, (1 - share) * whole));
  return [start(left, right, width), start(top, bottom, height), share * width, share * height].map(Math.floor);
}

/**
 * A scene at some second, as WebP.
 * @param {import("@playwright/test").Page} page
 * @param {number} seconds
 */
async function picture(page, seconds) {
  await page.locator("#cover").waitFor({ state: "hidden", timeout: 120_000 });
  await page.keyboard.press("Space");
  await page.keyboard.press("r");
  await page.evaluate(`for (const { simulation } = pliant; simulation.time < ${seconds}; ) simulation.step()`);
  // The page draws the frames that it has run itself. Water takes a few pictures to show its reflections.
  for (let frame = 0; frame < 3; frame++) {
    await page.keyboard.press("n");
    await page.waitForTimeout(1000);
  }
  const png = await page.screenshot({ style: "#stage > :not(#viewport) { display: none !important }" });
  const url = await page.evaluate(`(async () => {
    const blob = await (await fetch("data:image/png;base64,${png.toString("base64")}")).blob();
    const canvas = Object.assign(document.createElement("canvas"), ${JSON.stringify(SIZE)});
    const options = { resizeWidth: canvas.width, resizeHeight: canvas.height, resizeQuality: "high" };
    const bitmap = await createImageBitmap(blob, ...${JSON.stringify(await subjectOf(png))}, options);
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    return canvas.toDataURL("image/webp", 0.82);
  })()`);
  return Buffer.from(await (await fetch(String(url))).arrayBuffer());
}

/** Needs the site in dist/. @param {string[]} names All scenes when empty. */
export async function takeThumbnails(names) {
  const { topics } = JSON.parse(readFileSync(join(GALLERY, "topics.json"), "utf8"));
  const scenes = choose(Object.assign({}, ...topics.map((/** @type {any} */ it) => it.scenes)), names);
  const [{ chromium }, { preview }] = await Promise.all([import("@playwright/test"), import("vite")]);
  const server = await preview({ preview: { port: 0 } });
  const browser = await chromium.launch(launchOptions(WEBGPU_FLAGS));
  try {
    for (const [name, seconds] of scenes) {
      say(`Drawing ${name}`);
      const page = await browser.newPage({ viewport: SIZE, deviceScaleFactor: 2, serviceWorkers: "block" });
      await page.goto(`${server.resolvedUrls?.local[0]}#${name}`);
      writeFileSync(join(GALLERY, "thumbnails", `${name}.webp`), await picture(page, seconds));
      await page.close();
    }
  } finally {
    await browser.close();
    await server.close();
  }
}

await main(import.meta.url, async (names) => {
  await ensureBrowser();
  await build();
  await takeThumbnails(names);
});
