// The mouse: grabbing, pinning, and moving the camera.

import { distance, soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { isRed } from "./support/picture.js";
import { CAMERA, hanging, vertex } from "./support/scenes.js";

const CORNER = vertex(0.5, 0);
const HOME = [0.5, 0, 0];
/** Within the corner's reach. */
const LIFTED = [0.7, 0.45, 0];

/** Metres from the corner to a point. */
const cornerTo = (app, point) => soon(async () => distance(await app.position(CORNER), point));

async function lift(app) {
  await app.pull(await app.screen(0.49, 0.01), await app.screen(LIFTED[0] - 0.01, LIFTED[1] + 0.01));
  await cornerTo(app, LIFTED).toBeLessThan(0.03);
}

test("the cloth follows the mouse, and falls back when a drag ends in any way", async ({ app, page }) => {
  await app.open(hanging());
  await expect(page.getByText("Drag the cloth").first()).toBeVisible();
  await page.mouse.move(...(await app.screen(-0.8, 0.5)));
  await expect(app.viewport).toHaveCSS("cursor", "auto");
  await page.mouse.move(...(await app.screen(0, 0.5)));
  await expect(app.viewport).toHaveCSS("cursor", "grab");

  await lift(app);
  await expect(app.viewport).toHaveCSS("cursor", "grabbing");
  await expect(page.locator("#hint")).toBeHidden();
  expect(await app.camera()).toEqual(CAMERA);

  await test.step("released over the settings panel", async () => {
    await page.mouse.move(900, 300);
    await page.mouse.up();
    await page.mouse.move(...(await app.screen(0.9, 0.9)));
    await cornerTo(app, HOME).toBeLessThan(0.05);
  });

  await test.step("the window loses the focus", async () => {
    await page.keyboard.press("r");
    await lift(app);
    await page.evaluate(() => window.dispatchEvent(new Event("blur")));
    await cornerTo(app, HOME).toBeLessThan(0.05);
    await page.mouse.up();
  });
});

test("a pointer leaves a hand that the scene's events use to them", async ({ app }) => {
  const aside = [-0.5, 0.4, 0.4];
  const events = [
    { at: 0, do: "grab", object: "sheet", point: [-0.5, 0, 0] },
    { at: 0, do: "drag", point: aside },
  ];
  await app.open(hanging({ events }));
  await app.rewind();
  await app.button("Step").click();
  await soon(app.frame).toBe(1);
  await app.pull(await app.screen(0.49, 0.01), await app.screen(0.49, 0.3));
  await app.page.keyboard.press("Space");
  await app.run(60);
  expect(distance(await app.position(vertex(-0.5, 0)), aside)).toBeLessThan(0.05);
  await cornerTo(app, [0.5, 0.29, 0]).toBeLessThan(0.05);
});

test("a violent drag leaves the cloth whole", async ({ app, page }) => {
  await app.open(hanging());
  await app.pull(await app.screen(0.4, 0.1), [0, 0]);
  for (const far of [
    [4000, 3000],
    [-3000, 100],
    [500, -4000],
    [-2000, 5000],
  ]) {
    await page.mouse.move(...far);
    await app.run(3);
  }
  await page.mouse.up();
  await soon(async () => (await app.report()).mean_strain).toBeLessThan(0.01);
  // Nothing can be farther than its own length from the pinned edge.
  expect(distance((await app.report()).centre, [0, 1, 0])).toBeLessThan(1);
});

test("pins go in and come out by key, by double-click and by the pin tool", async ({ app, page }) => {
  await app.open(hanging());

  await test.step("P pins what is held", async () => {
    await lift(app);
    await page.keyboard.press("p");
    await page.mouse.up();
    await app.run(30);
    expect(distance(await app.position(CORNER), LIFTED)).toBeLessThan(0.03);
  });

  await test.step("a double-click takes the pin out, and puts one in", async () => {
    await page.mouse.dblclick(...(await app.screen(...LIFTED)));
    await cornerTo(app, HOME).toBeLessThan(0.05);
    await page.keyboard.press("r");
    await page.mouse.dblclick(...(await app.screen(0, 0.5)));
    await soon(() => app.pinned(vertex(0, 0.5))).toBe(true);
  });

  await test.step("the pin tool toggles on a click, and pins where a drag ends", async () => {
    await app.radio("Pin").click();
    await page.mouse.click(...(await app.screen(0, 0.5)));
    await soon(() => app.pinned(vertex(0, 0.5))).toBe(false);
    await lift(app);
    await page.mouse.up();
    await app.run(30);
    expect(distance(await app.position(CORNER), LIFTED)).toBeLessThan(0.03);
  });
});

test("the camera orbits, pans, zooms and resets", async ({ app, page }) => {
  await app.open(hanging());
  await app.rewind();
  const range = async () => {
    const { position, target } = await app.camera();
    return distance(position, target);
  };

  await test.step("a drag on the background orbits", async () => {
    await app.pull(await app.screen(-0.9, 0.5), await app.screen(-0.6, 0.4));
    await page.mouse.up();
    const { position, target } = await app.camera();
    expect(position[0]).toBeLessThan(-0.5);
    expect(position[1]).toBeGreaterThan(0.7);
    expect(target).toEqual(CAMERA.target);
    expect(await range()).toBeCloseTo(3);
    await page.keyboard.press("c");
    expect(await app.camera()).toEqual(CAMERA);
  });

  for (const way of ["right", "middle", "Shift"]) {
    await test.step(`a ${way} drag pans by what the pointer moved`, async () => {
      await app.button("Reset camera").click();
      const button = way === "Shift" ? "left" : way;
      if (way === "Shift") await page.keyboard.down("Shift");
      await app.pull(await app.screen(0, 0.5), await app.screen(0.3, 0.6), { button });
      await page.mouse.up({ button });
      await page.keyboard.up("Shift");
      expect(distance((await app.camera()).target, [-0.3, 0.4, 0])).toBeLessThan(0.01);
    });
  }

  await test.step("the picture follows", async () => {
    const [left] = await app.screen(-0.2, 0);
    const { width } = await app.viewport.boundingBox();
    await soon(async () => Math.abs((await app.picture()).box(isRed).left - left / width)).toBeLessThan(0.02);
  });

  await test.step("the wheel zooms alike in pixels and in lines", async () => {
    await page.mouse.wheel(0, 100);
    await soon(range).toBeGreaterThan(3.1);
    await page.keyboard.press("c");
    await app.viewport.dispatchEvent("wheel", { deltaY: 3, deltaMode: 1 });
    expect(await range()).toBeGreaterThan(3.1);
    expect(await range()).toBeLessThan(4);
    await app.viewport.dispatchEvent("wheel", { deltaY: -1, deltaMode: 2 });
    expect(await range()).toBeLessThan(3);
  });

  await test.step("the keyboard orbits too", async () => {
    await page.keyboard.press("c");
    await app.viewport.press("ArrowRight");
    expect((await app.camera()).position[0]).toBeLessThan(-0.1);
  });
});
