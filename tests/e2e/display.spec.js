// The canvas: its first picture, its size, and the loss of its device.

import { gzipSync } from "node:zlib";
import { soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { isRed } from "./support/picture.js";
import { hanging, swinging } from "./support/scenes.js";

test("the first screen runs by itself on WebGPU, within 600 KB", async ({ app, page }) => {
  const responses = [];
  page.on("response", (response) => responses.push(response));
  await app.open();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Banners in the wind");
  await expect(page.locator("#backend")).toHaveText("WebGPU");
  await app.run(5);

  expect(responses.filter((response) => !response.ok() || !response.url().startsWith(app.site))).toEqual([]);
  const sizes = await Promise.all(responses.map(async (response) => gzipSync(await response.body()).length));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(600_000);
});

test("a lost device is rebuilt and the scene goes on; WebGL2 takes over when that keeps happening", async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    window.devices = [];
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      window.devices.push(await requestDevice.call(this, descriptor));
      return window.devices.at(-1);
    };
  });
  await app.open(hanging());
  await app.run(10);
  await app.button("Pause").click();
  await app.seesRedCloth();
  const [frame, hash] = [await app.frame(), await app.hash()];

  for (const backend of ["WebGPU", "WebGPU", "WebGL2"]) {
    const canvas = await page.locator("#viewport canvas").elementHandle();
    await page.evaluate(() => window.devices.at(-1).destroy());
    await soon(() => canvas.evaluate((element) => element.isConnected)).toBe(false);
    await expect(page.locator("#backend")).toHaveText(backend);
    await app.seesRedCloth();
  }
  expect([await app.frame(), await app.hash()]).toEqual([frame, hash]);
  await app.button("Play").click();
  await app.run(5);
});

test("a scene without a camera is framed, with room for its cloth to fall", async ({ app }) => {
  await app.open(
    swinging({ camera: undefined }, { origin: [40, 1, 0], damping: 4, pins: [{ min: [0, 0, -1], max: [99, 2, 0] }] }),
  );
  await soon(async () => (await app.report()).min[1]).toBeLessThan(0.03);
  await app.button("Pause").click();
  await app.seesRedCloth();
  const { left, right, top, bottom } = (await app.picture()).box(isRed);
  expect(Math.min(left, top, 1 - right, 1 - bottom)).toBeGreaterThan(0.02);
});

test.describe(() => {
  test.use({ viewport: { width: 251, height: 301 }, deviceScaleFactor: 2.62 });

  test("pixel ratio 2.62, zoom and a canvas of no size start no growth loop", async ({ app, page }) => {
    const size = () => page.locator("#viewport canvas").evaluate(({ width, height }) => [width, height]);
    const settlesAt = async (expected) => {
      await soon(size).toEqual(expected);
      await app.ticks(10);
      expect(await size()).toEqual(expected);
    };
    await app.open(hanging());
    await app.rewind();
    await settlesAt([658, 789]);

    // Zooming out by half doubles the CSS pixels and halves the ratio.
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Emulation.setDeviceMetricsOverride", {
      width: 502,
      height: 600,
      deviceScaleFactor: 1.31,
      mobile: false,
    });
    await settlesAt([658, 786]);

    await app.viewport.evaluate((viewport) => (viewport.style.display = "none"));
    await app.button("Play").click();
    await app.run(10);
    await app.button("Pause").click();
    await app.viewport.evaluate((viewport) => (viewport.style.display = ""));
    await settlesAt([658, 786]);
    await app.seesRedCloth();
  });
});

test("a loading page says so, and one whose wasm does not arrive says what to do", async ({ app, page }) => {
  let fail;
  const failing = new Promise((resolve) => (fail = resolve));
  await page.route("**/*.wasm", (route) => failing.then(() => route.abort()));
  await page.goto(app.site);
  await expect(page.getByText("Loading the cloth simulator")).toBeVisible();
  fail();
  await expect(page.getByText("Pliant could not start")).toBeVisible();
  await expect(page.getByText("reload the page")).toBeVisible();
});

test.describe(() => {
  test.use({ javaScriptEnabled: false });

  test("without JavaScript the page asks for it", async ({ page, site }) => {
    await page.goto(site);
    await expect(page.locator("noscript strong")).toHaveText("Pliant needs JavaScript.");
    await expect(page.locator("noscript strong")).toBeVisible();
  });
});
