// Time: fixed frames at any display rate, pausing and stepping, and a machine that cannot keep up.

import init, { Simulation } from "../../pkg/pliant.js";
import { soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { hanging, linkTo, swinging } from "./support/scenes.js";

/** The hash after some frames, from Node, with no page and no clock. */
async function hashAfter(scene, frames) {
  await init();
  const simulation = new Simulation(JSON.stringify(scene));
  for (let frame = 0; frame < frames; frame++) simulation.step();
  return simulation.hash();
}

/** Gives the page a display that ticks only through `window.show(gapMs, count)`, and a machine that takes no time. */
function manualDisplay() {
  let now = 0;
  let callbacks = [];
  window.requestAnimationFrame = (callback) => callbacks.push(callback);
  performance.now = () => now;
  window.show = (gapMs, count) => {
    for (let tick = 0; tick < count; tick++) {
      now += gapMs;
      const due = callbacks;
      callbacks = [];
      for (const callback of due) callback(now);
    }
    return window.pliant?.simulation.frame;
  };
}

async function openOnManualDisplay({ page, site }, scene) {
  await page.addInitScript(manualDisplay);
  await page.goto(site + linkTo(scene));
  const show = (gapMs, count = 1) => page.evaluate((args) => window.show(...args), [gapMs, count]);
  await soon(() => show(1000 / 60)).toBeGreaterThan(0);
  return show;
}

test("a second is 60 frames with the same hash at 30, 60 and 144 Hz", async ({ app, page }) => {
  const show = await openOnManualDisplay(app, swinging());
  for (const rate of [30, 60, 144]) {
    await page.keyboard.press("r");
    // The first tick after a reset stands for one frame.
    expect(await show(0)).toBe(1);
    expect(await show(1000 / rate, rate)).toBe(61);
    expect(await app.hash()).toBe(await hashAfter(swinging(), 61));
    await show(1000 / rate, rate);
    await expect(page.getByText("Slow motion")).toBeHidden();
  }
});

test("a tab hidden for minutes resumes without a burst", async ({ app }) => {
  const show = await openOnManualDisplay(app, swinging());
  const before = await show(1000 / 60, 5);
  expect(await show(5 * 60_000)).toBe(before + 1);
  expect(await show(1000 / 60, 10)).toBe(before + 11);
});

test("play, pause, step and reset work by key and by button", async ({ app, page }) => {
  await app.open(swinging());
  await app.run(2);
  await page.keyboard.press("Space");
  await expect(page.getByText("Paused")).toBeVisible();
  await page.keyboard.press("r");
  await app.ticks(5);
  expect(await app.frame()).toBe(0);

  await page.keyboard.press("n");
  await app.button("Step").click();
  await page.keyboard.press("n");
  await expect(page.locator("#time")).toHaveText("0.05 s");
  expect(await app.hash()).toBe(await hashAfter(swinging(), 3));

  await test.step("Space plays, and does not press the button that was clicked last", async () => {
    await page.keyboard.press("Space");
    await app.run(5);
    await expect(app.button("Pause")).toBeVisible();
  });

  await test.step("simulation and drawing time are shown apart", async () => {
    await expect(page.locator("#simulation-time")).toHaveText(/^\d+\.\d ms$/);
    await expect(page.locator("#drawing-time")).toHaveText(/^\d+\.\d ms$/);
  });

  await test.step("keys do not fire with Ctrl, while typing, or under the help", async () => {
    await app.rewind();
    await page.keyboard.press("Control+n");
    await app.box("Gravity").press("n");
    await app.box("Gravity").press("Space");
    await app.box("Gravity").blur();
    await page.keyboard.press("?");
    await expect(page.getByRole("dialog")).toContainText("Double-click");
    await page.keyboard.press("n");
    await page.keyboard.press("Escape");
    await app.ticks(5);
    expect(await app.frame()).toBe(0);
  });

  await test.step("Space presses a button that was reached by Tab", async () => {
    await app.button("Play").focus();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    await soon(app.frame).toBe(1);
    await expect(app.button("Play")).toBeVisible();
  });
});

test("a paused scene is not redrawn, and a GPU that is behind does not hold up the simulation", async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    window.pictures = 0;
    const { getCurrentTexture } = GPUCanvasContext.prototype;
    GPUCanvasContext.prototype.getCurrentTexture = function () {
      window.pictures++;
      return getCurrentTexture.call(this);
    };
  });
  const picturesIn = async (wait) => {
    const before = await page.evaluate(() => window.pictures);
    await wait();
    return (await page.evaluate(() => window.pictures)) - before;
  };
  await app.open(hanging());
  await app.seesRedCloth();
  await app.button("Pause").click();
  await expect(page.locator("#draw-rate")).toHaveText("0 fps");
  expect(await picturesIn(() => app.ticks(20))).toBe(0);

  await page.evaluate(() => (GPUQueue.prototype.onSubmittedWorkDone = () => new Promise(() => {})));
  const pictures = await picturesIn(async () => {
    await app.button("Play").click();
    await app.run(40);
  });
  expect(pictures).toBeGreaterThan(0);
  expect(pictures).toBeLessThan(4);
});

test("a heavy scene runs in slow motion, says so, and leaves the page answering", async ({ app, page }) => {
  // Some 200 million spring updates a frame.
  await app.open(swinging({}, { model: "springs", resolution: [60, 60], substeps: 10_000, self_collision: false }));
  await expect(page.getByText("Slow motion")).toBeVisible();
  const ticksInOneFrame = await page.evaluate(async () => {
    const counts = new Map();
    for (let tick = 0; tick < 12; tick++) {
      await new Promise(requestAnimationFrame);
      const { frame } = window.pliant.simulation;
      counts.set(frame, (counts.get(frame) ?? 0) + 1);
    }
    return Math.max(...counts.values());
  });
  expect(ticksInOneFrame).toBeGreaterThan(2);
});

test("a load beyond live quality's budget is called unconverged", async ({ app, page }) => {
  const corner = { min: [-0.51, 0.99, -1], max: [-0.49, 1.01, 1] };
  await app.open(
    hanging({ gravity: [0, -1000, 0] }, { resolution: [40, 40], pins: [corner], fabric: { stretch: [1e6, 1e6] } }),
  );
  await expect(page.getByText("Unconverged", { exact: true })).toBeVisible();
});
