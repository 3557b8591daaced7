// Solids under the mouse.

import { distance, soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { CAMERA } from "./support/scenes.js";

test("the mouse pulls a box out from under another, which falls", async ({ app, page }) => {
  const box = (name, y) => ({ type: "box", name, size: [0.3, 0.3, 0.3], position: [0, y, -0.15], density: 500 });
  await app.open({ camera: CAMERA, objects: [box("lower", 0.15), box("upper", 0.45), { type: "plane" }] });
  await page.mouse.move(...(await app.screen(0, 0.2)));
  await expect(app.viewport).toHaveCSS("cursor", "grab");
  await app.pull(await app.screen(0, 0.2), await app.screen(0.8, 0.3));
  await soon(async () => distance((await app.report("lower")).position, [0.8, 0.3, 0])).toBeLessThan(0.2);
  await page.mouse.up();
  await soon(async () => (await app.report("upper")).position[1]).toBeLessThan(0.22);
  await expect(app.error).toBeHidden();
});
