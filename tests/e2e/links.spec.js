// Share, the address bar, Reload, Back and Forward.

import { randomBytes } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { PNG } from "pngjs";
import { App, distance, soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { imageFile, isGreen } from "./support/picture.js";
import { hanging, linkTo, pack, sceneFile, sceneIn, vertex } from "./support/scenes.js";

const SCENES = new URL("../../scenes/", import.meta.url);

test("Share copies a link that holds the scene, its settings, pins, view and camera", async ({
  app,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open(hanging());
  await app.rewind();
  await page.mouse.dblclick(...(await app.screen(0.2, 0.3)));
  await app.type("Weight", 420);
  await app.radio("Normals").click();
  await app.pull(await app.screen(-0.9, 0.5), await app.screen(-0.7, 0.4));
  await page.mouse.up();
  const camera = await app.camera();
  await app.share("Copy the scene");
  await expect(page.locator(".message")).toContainText("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.startsWith(`${app.site}#v1.`)).toBe(true);

  await test.step("where the clipboard is refused the link is shown, and it holds an image", async () => {
    await page.locator("#image-file").setInputFiles(imageFile("print.png", [0, 0, 200]));
    await expect(app.radio("Texture")).toBeChecked();
    await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
    await app.share("Copy the scene");
    await expect(page.getByRole("dialog")).toContainText("its image");
    const { view, image } = sceneIn(await page.getByRole("textbox", { name: "Link" }).inputValue());
    expect([view.shader, image.slice(0, 23)]).toEqual(["texture", "data:image/webp;base64,"]);
  });

  const friend = new App(await context.newPage(), app.site);
  await friend.page.goto(link);
  await friend.ready();
  await expect(friend.radio("Normals")).toBeChecked();
  expect((await friend.report()).mass).toBeCloseTo(0.42);
  expect(await friend.pinned(vertex(0.2, 0.3))).toBe(true);
  expect(await friend.pinned(vertex(0.1, 0.3))).toBe(false);
  expect(distance((await friend.camera()).position, camera.position)).toBeLessThan(1e-4);
});

test("a scene too large for a link survives a reload, and Share offers it as a file", async ({ app, page }) => {
  const png = new PNG({ width: 1024, height: 1024 });
  png.data = randomBytes(png.data.length).map((byte, at) => [byte >> 2, 160 + (byte >> 2), byte >> 2, 255][at % 4]);
  const image = `data:image/png;base64,${PNG.sync.write(png).toString("base64")}`;
  const seesImage = () => soon(async () => (await app.picture()).share(isGreen)).toBeGreaterThan(0.05);
  await app.open(hanging());
  const large = hanging({ title: "Large", view: { shader: "texture" }, image });
  await page.locator("#scene-file").setInputFiles(sceneFile("large.json", large));
  await seesImage();
  await page.reload();
  await app.ready();
  await seesImage();

  await app.button("Share").click();
  await expect(app.error).toContainText("too large for a link");
  const [saved] = await Promise.all([page.waitForEvent("download"), app.button("Save it as a file").click()]);
  expect(saved.suggestedFilename()).toBe("Large.json");
  expect(JSON.parse(readFileSync(await saved.path(), "utf8")).image === image).toBe(true);
});

test("Reload keeps the settings and camera, Back and Forward go between scenes, and sliders add no history", async ({
  app,
  page,
}) => {
  await app.open(hanging());
  await app.rewind();
  const entries = await page.evaluate(() => history.length);

  await test.step("a sweep of a slider", async () => {
    const writes = await app.slider("Gravity").evaluate((slider) => {
      let count = 0;
      navigation.addEventListener("currententrychange", () => count++);
      for (let notch = 0; notch <= 200; notch++) {
        slider.value = notch;
        slider.dispatchEvent(new Event("input"));
      }
      return count;
    });
    expect(writes).toBeLessThan(2);
    await soon(() => sceneIn(page.url()).gravity).toEqual([0, -20, 0]);
  });

  await app.viewport.press("+");
  await soon(() => sceneIn(page.url()).camera.position[2]).toBeLessThan(2.9);
  expect(await page.evaluate(() => history.length)).toBe(entries);
  await page.reload();
  await expect(app.box("Gravity")).toHaveValue("20");
  expect((await app.camera()).position[2]).toBeLessThan(2.9);

  await app.button("Hanging").click();
  await page.getByRole("link", { name: "Euler against Verlet" }).click();
  await expect(page).toHaveURL(`${app.site}#euler-verlet`);
  await expect(page.locator("#plot")).toBeVisible();
  await page.goBack();
  await expect(page).toHaveTitle("Hanging · Pliant");
  await expect(app.box("Gravity")).toHaveValue("20");
  await page.goForward();
  await expect(page).toHaveTitle("Euler against Verlet · Pliant");
});

test("every built-in scene is in the gallery with a picture, opens at its name, and runs", async ({ app, page }) => {
  const files = readdirSync(SCENES);
  await app.open(hanging());
  await app.button("Hanging").click();
  for (const file of files) {
    const { title, description } = JSON.parse(readFileSync(new URL(file, SCENES)));
    const card = page.locator(`#gallery a[href="#${file.replace(".json", "")}"]`);
    await expect(card).toHaveText(title + description);
    await card.scrollIntoViewIfNeeded();
    await soon(() => card.locator("img").evaluate((image) => image.naturalWidth)).toBe(480);
  }
  await expect(page.locator("#gallery li")).toHaveCount(files.length);
  await app.button("Close").click();
  // Dressing takes seconds. garments.spec.js has coarser scenes, and tests/garment runs them all.
  for (const file of files.filter((it) => !readFileSync(new URL(it, SCENES), "utf8").includes('"garment"'))) {
    await app.open(`#${file.replace(".json", "")}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(
      JSON.parse(readFileSync(new URL(file, SCENES))).title,
    );
    await app.run(2);
    await expect(app.error).toBeHidden();
  }
});

test("a bad link names its cause: over the default scene at first, and over the running scene later", async ({
  app,
  page,
}) => {
  const good = linkTo(hanging({ title: "<b>Good</b>", description: "<img src=x>" }));
  await app.open(good.slice(0, -20));
  await expect(app.error).toContainText("truncated");
  await expect(page).toHaveTitle("Banners in the wind · Pliant");

  await app.open(good);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>Good</b>");
  await expect(page.locator("#description")).toHaveText("<img src=x>");
  await expect(app.error).toBeHidden();
  await app.run(10);

  const cases = [
    [good.replace("#v1.", "#v2."), /version 2, newer/],
    ["#no-such-scene", /no-such-scene/],
    [linkTo(hanging({ gravty: [0, 0, 0] })), /gravty/],
    [pack(Buffer.alloc(2 ** 27, " ")), /inflates/],
  ];
  for (const [fragment, cause] of cases) {
    const frame = await app.frame();
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await expect(app.error).toContainText(cause);
    await expect(page).toHaveURL(app.site + good);
    expect(await app.frame()).toBeGreaterThanOrEqual(frame);
  }
});
