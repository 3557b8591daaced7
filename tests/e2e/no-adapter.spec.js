// A browser that gives no WebGPU adapter.

import { soon } from "./support/app.js";
import { browserWith, expect, test } from "./support/fixtures.js";
import { hanging } from "./support/scenes.js";

test.use(browserWith(["--disable-features=WebGPUService", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"]));

test("WebGL2 draws when there is no adapter, and outlives the loss of its context", async ({ app, page }) => {
  await app.open(hanging());
  await expect(page.locator("#backend")).toHaveText("WebGL2");
  await app.seesRedCloth();

  const canvas = await page.locator("#viewport canvas").elementHandle();
  await canvas.evaluate((element) => element.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await soon(() => canvas.evaluate((element) => element.isConnected)).toBe(false);
  await app.seesRedCloth();
});

test("with neither WebGPU nor WebGL2, a message says what to do", async ({ page, site }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(site);
  await expect(page.getByText("Turn on graphics acceleration")).toBeVisible();
  await expect(page.locator("#cover-detail")).toHaveText(/WebGPU: .*WebGL2: /s);
});
