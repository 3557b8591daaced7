// The knife and the scissors, by mouse and by touch.

import { distance, soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { CAMERA, SIDE, hanging } from "./support/scenes.js";

const vertices = (app) => app.page.evaluate(() => window.pliant.simulation.positions("sheet").length / 3);
const scissors = (app) => app.page.evaluate(() => window.pliant.simulation.scissors());
const lowest = async (app) => (await app.report()).min[1];

test("the knife cuts while paused, Undo mends it, and the scissors take a piece off", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open(hanging());
  await app.rewind();
  await page.keyboard.press("k");
  await expect(page.locator("#hint")).toHaveText("Slash across the cloth");
  await app.pull(await app.screen(-0.7, 0.33), await app.screen(0, 0.42));
  await page.mouse.move(...(await app.screen(0.7, 0.33)), { steps: 3 });
  await expect(page.locator("#trails polyline")).toBeVisible();
  await page.mouse.up();
  expect(await vertices(app)).toBeGreaterThan(SIDE * SIDE + SIDE);
  expect(await app.camera()).toEqual(CAMERA);
  await app.share("Copy the scene");
  await expect(page.locator(".message")).toContainText("but not your cuts");
  await app.button("Undo").click();
  expect(await vertices(app)).toBe(SIDE * SIDE);
  await expect(app.button("Undo")).toBeDisabled();

  await app.radio("Scissors").click();
  await app.pull(await app.screen(-0.6, 0.25), await app.screen(0.65, 0.25));
  await page.mouse.up();
  await soon(() => lowest(app)).toBeLessThan(-0.3);
  await expect(page.locator("#marks i")).toHaveCount(1);
  // They open by themselves once the route is done.
  await soon(async () => (await scissors(app)).bite.at(0)).toBeGreaterThan(0.6);
  await soon(async () => (await scissors(app)).opening).toBe(1);
  await page.keyboard.press("x");
  await soon(async () => (await scissors(app)).opening).toBe(0);
  await page.keyboard.press("g");
  await soon(() => scissors(app)).toBeUndefined();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 568 }, deviceScaleFactor: 1, hasTouch: true, isMobile: true });

  test("a tap snips, the handles carry the scissors, and a pinch cuts nothing", async ({ app, page }) => {
    await app.open(hanging({ view: { tool: "scissors" } }));
    await expect(app.radio("Scissors")).toBeChecked();
    for (const control of [app.radio("Grab"), app.button("Reset camera")]) {
      await expect(control).toBeInViewport({ ratio: 1 });
    }
    const devtools = await page.context().newCDPSession(page);
    const swipe = async (...moments) => {
      for (const [index, fingers] of [...moments, []].entries()) {
        const type = index === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
        await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
      }
    };

    const pair = (x) => Promise.all([app.screen(-x, 0.5), app.screen(x, 0.5)]);
    await swipe(await pair(0.2), await pair(0.4));
    await soon(async () => (await app.camera()).position[2]).toBeCloseTo(1.5, 1);
    expect(await scissors(app)).toBeUndefined();
    await app.button("Reset camera").tap();

    await page.touchscreen.tap(...(await app.screen(0.03, 0.43)));
    await soon(() => vertices(app)).toBeGreaterThan(SIDE * SIDE);
    await app.run(30);
    const [cut, { grip, point }] = [await vertices(app), await scissors(app)];
    const onScreen = (x) => app.screen((x * 3) / (3 - grip[2]), 0.5 + ((grip[1] - 0.5) * 3) / (3 - grip[2]));
    await swipe([await onScreen(grip[0])], [await onScreen(grip[0] + 0.3)]);
    await soon(async () => distance((await scissors(app)).point, [point[0] + 0.3, point[1], point[2]])).toBeLessThan(0.02);
    expect(await vertices(app)).toBe(cut);

    await app.radio("Knife").tap();
    await swipe([await app.screen(-0.7, 0.15)], [await app.screen(0, 0.15)], [await app.screen(0.7, 0.15)]);
    await soon(() => lowest(app)).toBeLessThan(-0.3);
  });
});
