// A phone: fingers on the cloth and on the camera, and the layout.

import { distance, soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { CAMERA, hanging, vertex } from "./support/scenes.js";

test.use({ viewport: { width: 360, height: 640 }, deviceScaleFactor: 1, hasTouch: true, isMobile: true });

const CORNER = vertex(0.5, 0);

/** Returns a function that sends a touch event, with the places of all the fingers that are down. */
async function touchScreen(page) {
  const devtools = await page.context().newCDPSession(page);
  return (type, ...fingers) =>
    devtools.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
}

const pageOffset = (page) => page.evaluate(() => [scrollX, scrollY, visualViewport.pageTop, visualViewport.scale]);

test("a finger drags and pins the cloth, scrolls nothing, and lets go cleanly", async ({ app, page }) => {
  await app.open(hanging());
  const touch = await touchScreen(page);
  const cornerTo = (point) => soon(async () => distance(await app.position(CORNER), point));
  const lift = async () => {
    await touch("touchStart", await app.screen(0.5, 0));
    await touch("touchMove", await app.screen(0.55, 0.25));
    await touch("touchMove", await app.screen(0.6, 0.5));
    await cornerTo([0.6, 0.5, 0]).toBeLessThan(0.04);
  };

  await lift();
  expect(await pageOffset(page)).toEqual([0, 0, 0, 1]);
  await touch("touchCancel");
  await cornerTo([0.5, 0, 0]).toBeLessThan(0.05);

  await test.step("a drag that ends on the settings sheet", async () => {
    await app.button("Settings").tap();
    await app.button("Reset").tap();
    await lift();
    await touch("touchMove", [300, 560]);
    await touch("touchEnd");
    await cornerTo([0.5, 0, 0]).toBeLessThan(0.05);
    expect(await page.locator("#settings").evaluate((panel) => panel.scrollTop)).toBe(0);
    expect(await app.camera()).toEqual(CAMERA);
  });

  await test.step("the pin tool", async () => {
    await app.button("Reset").tap();
    await app.radio("Pin").tap();
    for (const pinned of [true, false]) {
      await page.touchscreen.tap(...(await app.screen(0, 0.5)));
      await soon(() => app.pinned(vertex(0, 0.5))).toBe(pinned);
    }
  });
});

test("fingers orbit, pinch and pan, and every control fits the screen", async ({ app, page }) => {
  await app.open(hanging());
  await app.rewind();
  const touch = await touchScreen(page);
  const swipe = async (from, to) => {
    await app.button("Reset camera").tap();
    await touch("touchStart", ...from);
    await touch("touchMove", ...to);
    await touch("touchEnd");
  };

  await swipe([[40, 180]], [[120, 180]]);
  await soon(async () => (await app.camera()).position[0]).toBeLessThan(-1);

  // Both fingers land on the cloth. Three times as far apart is a third of the distance.
  await swipe(
    [
      [150, 320],
      [210, 320],
    ],
    [
      [90, 320],
      [270, 320],
    ],
  );
  await soon(async () => (await app.camera()).position[2]).toBeCloseTo(1);
  expect(await pageOffset(page)).toEqual([0, 0, 0, 1]);

  const [from, to] = [await app.screen(0, 0.5), await app.screen(0, 0.7)];
  const pair = ([x, y]) => [
    [x - 120, y],
    [x + 120, y],
  ];
  await swipe(pair(from), pair(to));
  await soon(async () => distance((await app.camera()).target, [0, 0.3, 0])).toBeLessThan(0.01);

  for (const name of ["Hanging", "Share", "Help", "Settings", "Play", "Step", "Reset", "Reset camera", "Undo"]) {
    await expect(app.button(name)).toBeInViewport({ ratio: 1 });
  }
});
