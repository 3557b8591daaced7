// The timeline, Undo, and sharing a replay.

import { soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { hanging, swinging } from "./support/scenes.js";

const timeline = (app) => app.page.getByRole("slider", { name: "Timeline" });

/** Pauses, lets the running frame end, and gives the frame and its hash. */
async function pause(app) {
  await app.button("Pause").click();
  await app.ticks(3);
  return [await app.frame(), await app.hash()];
}

test("a drag is scrubbed through and shared, and gives the same hash each time", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open(hanging());
  await app.pull(await app.screen(0.4, 0.1), await app.screen(0.7, 0.45));
  await app.run(5);
  await page.mouse.up();
  await app.run(2);
  const [frame, hash] = await pause(app);
  await expect(page.locator("#marks i")).toHaveCount(1);

  const box = await timeline(app).boundingBox();
  await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  await soon(async () => Math.abs((await app.frame()) - frame / 2)).toBeLessThanOrEqual(1 + frame / 50);
  await timeline(app).press("Home");
  await timeline(app).press("ArrowRight");
  await soon(app.frame).toBe(1);
  await timeline(app).press("End");
  await soon(app.hash).toBe(hash);

  await app.share("Copy a replay");
  await expect(page.locator(".message")).toContainText("what you did");
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(app.button("Undo")).toBeDisabled();
  await app.run(frame);
  await timeline(app).fill(String(frame));
  await soon(app.hash).toBe(hash);
  await expect(app.button("Play")).toBeVisible();
});

test("Undo takes back one action at a time, and the settings follow", async ({ app, page }) => {
  await app.open(swinging({ solver_version: 999 }));
  await expect(app.warning).toContainText("the outcome may differ");
  const [frame, hash] = await pause(app);
  const weight = await app.box("Weight").inputValue();
  await app.type("Weight", 420);
  await app.button("Step").click();
  await soon(app.frame).toBe(frame + 1);
  await app.type("Damping", 3);
  await expect(page.locator("#marks i")).toHaveCount(2);

  await app.button("Undo").click();
  await expect(app.box("Damping")).toHaveValue("0");
  await expect(app.box("Weight")).toHaveValue("420");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.box("Weight")).toHaveValue(weight);
  await expect(app.button("Undo")).toBeDisabled();
  expect(await app.hash()).toBe(hash);
});
