// Parameters that take effect while the scene runs, and the energy plot.

import { distance, soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { Picture, hue, isGreen, isRed } from "./support/picture.js";
import { SHEET, hanging, swinging, vertex } from "./support/scenes.js";

const sheet = async (app) => (await app.scene()).objects[0];

test("fabric values, in the units shown, act on the running cloth", async ({ app, page }) => {
  await app.open(hanging({}, { fabric: { stretch: [5e6, 2000] } }));
  await app.run(10);

  await test.step("a value beyond a slider's end stays as the scene gave it", async () => {
    await expect(app.box("Warp stretch")).toHaveValue("5000000");
    await app.type("Weight", 800);
    await soon(async () => (await app.report()).mass).toBeCloseTo(0.8);
    expect((await sheet(app)).fabric.stretch[0]).toBe(5e6);
  });

  await test.step("the sheet lengthens by density g L² / 2k", async () => {
    const frame = await app.frame();
    await app.type("Weft stretch", 100);
    await app.run(120);
    const [, hem] = await app.position(vertex(0, 0));
    expect(-hem / ((0.8 * 9.81) / (2 * 100))).toBeCloseTo(1, 0.8);
    expect(await app.frame()).toBeGreaterThan(frame + 119);
  });

  await test.step("a bad value is refused with its cause", async () => {
    await app.type("Weight", -5);
    await expect(page.locator(".refusal:visible")).toContainText("areal_density");
    await expect(app.box("Weight")).toHaveValue("800");
  });

  await test.step("a preset gives its values, its source, and what is estimated", async () => {
    await expect(page.locator("#estimates")).toBeHidden();
    await app.menu("Fabric").selectOption("jersey");
    await expect(page.locator("#estimates")).toBeVisible();
    await expect(page.locator("#notices")).toBeEmpty();
    await expect(app.box("Weight")).toHaveValue("162");
    await expect(page.locator("#settings")).toContainText(
      /Source: Narasimhan.*Estimated, not measured: stretch, friction/s,
    );
    await app.slider("Weight").press("ArrowRight");
    await expect(app.menu("Fabric").locator(":checked")).toHaveText("Custom");
  });

  await test.step("reset keeps the settings", async () => {
    const before = await app.scene();
    await app.rewind();
    expect(await app.scene()).toEqual(before);
  });
});

test("wind, gravity, friction and quality act on the running scene", async ({ app }) => {
  await app.open(hanging({ objects: [SHEET, { type: "plane", name: "floor", point: [0, -1, 0] }] }));
  await app.type("Wind direction", 90);
  await app.type("Wind speed", 4);
  await soon(async () => (await app.position(vertex(0, 0)))[2]).toBeGreaterThan(0.3);
  await app.type("Wind direction", -90);
  await soon(async () => (await app.position(vertex(0, 0)))[2]).toBeLessThan(-0.3);

  await app.type("Gusts", 30);
  await app.type("Gravity", 1.62);
  await app.type("Friction of floor", 0.25);
  await app.menu("Quality").selectOption("accurate");
  await soon(app.scene).toMatchObject({
    wind: { velocity: [0, 0, -4], gusts: 0.3 },
    gravity: [0, -1.62, 0],
    quality: "accurate",
    objects: [{}, { friction: 0.25 }],
  });
});

test("no slider at either end explodes the default solver", async ({ app, page }) => {
  await app.open(swinging({}, { resolution: [8, 8] }));
  // With no canvas to draw, the frames come quickly.
  await app.viewport.evaluate((viewport) => (viewport.style.display = "none"));
  const sliders = await page.locator("#settings").getByRole("slider").all();
  expect(sliders.length).toBeGreaterThan(12);
  for (const end of ["End", "Home"]) {
    for (const slider of sliders) {
      await slider.press(end);
      await app.run(3);
    }
    await app.run(30);
    const { min, max } = await app.report();
    for (const coordinate of [...min, ...max]) expect(Math.abs(coordinate)).toBeLessThan(3);
    await expect(page.locator(".refusal:visible")).toHaveCount(0);
  }
});

test("the classroom model's springs, limit and values are live", async ({ app }) => {
  await app.open(hanging({}, { model: "springs" }));
  const hem = async () => (await app.position(vertex(0, 0)))[1];
  await app.type("Density", 15);
  await soon(async () => (await app.report()).mass).toBeCloseTo(15);
  await app.type("Damping per substep", 0.1);

  // Springs this soft would stretch several times over, but for the limit.
  await app.type("Stiffness ks", 10);
  await soon(hem).toBeLessThan(-0.08);
  await app.run(30);
  expect(await hem()).toBeGreaterThan(-0.15);
  await app.checkbox("Provot's 10 % limit").click();
  await soon(hem).toBeLessThan(-0.25);

  for (const kind of ["Structural", "Shear", "Bending"]) await app.checkbox(`${kind} springs`).click();
  await soon(hem).toBeLessThan(-2);
  expect((await sheet(app)).springs).toMatchObject({
    ks: 10,
    damping: 0.1,
    structural: false,
    shear: false,
    bending: false,
  });
});

test("the plot shows Euler blow up beside Verlet, and the stop is explained", async ({ app, page }) => {
  const springs = { model: "springs", resolution: [6, 6], substeps: 60, air_drag: 0, self_collision: false };
  const cloth = (name, color) =>
    swinging({}, { ...springs, name, color, springs: { ks: 10, density: 0.3, damping: 0, provot: false } }).objects[0];
  await app.open(hanging({ objects: [cloth("kept", [0.1, 0.7, 0.1]), cloth("wild", [0.85, 0.1, 0.1])] }));
  await expect(page.locator("#plot")).toBeHidden();
  await app.checkbox("Plot the energy").click();
  await app.menu("Cloth").selectOption("wild");
  await app.menu("Integrator").selectOption("euler");
  await app.type("Substeps", 20);

  await expect(app.warning).toContainText(/wild.*stopped.*substeps/is);
  await expect(page.locator("#plot-key li")).toHaveText([/^kept.* J$/, "wildstopped"]);
  await app.button("Pause").click();
  const plot = new Picture(await page.locator("#plot-area").screenshot());
  const [wild, kept] = [plot.box(isRed), plot.box(isGreen)];
  expect(wild.bottom - wild.top).toBeGreaterThan(0.4);
  expect(kept.bottom - kept.top).toBeLessThan(0.15);
  expect(kept.right).toBeGreaterThan(kept.left);

  await app.button("Reset").click();
  await expect(app.warning).toBeHidden();
});

test("a notice is shown, and cloths that name no colour are plotted in the one that they are drawn in", async ({
  app,
  page,
}) => {
  const empty = { min: [5, 5, 5], max: [6, 6, 6] };
  const strips = [0, 1, 2, 3, 4].map((index) => ({
    ...SHEET,
    name: `strip ${index}`,
    size: [0.2, 1],
    resolution: [3, 3],
    origin: [0.3 * index - 0.7, 0, 0],
    color: undefined,
    pins: [...SHEET.pins, empty],
  }));
  await app.open(hanging({ objects: strips, view: { plot: "energy", shader: "diffuse" } }));
  await expect(page.locator("#notices")).toContainText("pins[1] holds nothing");
  await app.rewind();
  await soon(async () => (await app.picture()).share(isRed)).toBeGreaterThan(0.01);

  const picture = await app.picture();
  const { width, height } = await app.viewport.boundingBox();
  const keys = await page.locator("#plot-key .swatch").evaluateAll((all) => all.map((key) => key.style.background));
  expect(keys).toHaveLength(strips.length);
  for (const [index, key] of keys.entries()) {
    const [x, y] = await app.screen(0.3 * index - 0.6, 0.5);
    expect(distance(hue(picture.at(x / width, y / height)), hue(key.match(/\d+/g).map(Number)))).toBeLessThan(0.06);
  }
});
