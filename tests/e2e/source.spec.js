// The JSON editor beside the view.

import { soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { CAMERA, hanging } from "./support/scenes.js";

async function openSource(app, scene) {
  await app.build(scene);
  await app.radio("JSON").click();
  return app.page.getByRole("textbox", { name: "The scene as JSON" });
}

/** Starts a line under the one with this text. */
async function newLineAfter(page, text) {
  await page.locator(".cm-line", { hasText: text }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
}

async function accept(page, option) {
  // A list that is being brought up to date takes no clicks.
  await page
    .locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")
    .getByRole("option", { name: option, exact: true })
    .click();
}

test("it completes the keys of the object's type and their values, and they take effect", async ({ app, page }) => {
  await openSource(app, hanging());
  await newLineAfter(page, '"type": "cloth"');
  await page.keyboard.press("Control+Space");
  const options = page.getByRole("listbox", { name: "Completions" });
  await expect(options).toContainText("air_drag");
  await expect(options).not.toContainText("radius");
  await page.keyboard.press("Escape");
  await page.keyboard.type('"fab');
  await accept(page, "fabric");
  await accept(page, "jersey");
  await soon(async () => (await app.scene()).objects[0].fabric).toBe("jersey");
  await app.button("Undo the edit").click();
  await expect(page.locator(".cm-content")).not.toContainText("jersey");
});

test("a fault is marked in its place, the scene stays, and the text survives a reload", async ({ app, page }) => {
  const source = await openSource(app, hanging());
  await newLineAfter(page, '"type": "cloth"');
  await page.keyboard.insertText('/* 🧵 */ "air_dreg": 2,');
  for (const step of ["typed", "reloaded"]) {
    if (step === "reloaded") await page.reload();
    await expect(page.locator(".cm-lintRange-error")).toHaveText('"air_dreg"');
    await expect(page.locator("#source .refusal")).toContainText('did you mean "air_drag"');
    expect((await app.scene()).objects[0].air_drag).toBe(1);
  }
  await app.button("Settings").click();
  await app.type("Gravity", 2);
  await expect(source).toContainText("air_dreg");
  await source.fill('{ objects: [{ type: "sphere", radius: 0.3 }] } // as people type it');
  await soon(async () => (await app.scene()).objects).toMatchObject([{ radius: 0.3 }]);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await app.viewport.press("+");
  await expect(source).toContainText("as people type it");

  await source.fill("{ unfinished");
  await app.button("Show the running scene instead").click();
  await expect(source).toContainText('"radius": 0.3');
  await source.fill("{ unfinished");
  await expect(page.locator("#source .refusal")).toBeVisible();
  await app.open(hanging({ title: "Another" }));
  await expect(source).toContainText("Another");
});

test("a mesh stands in the text as a label, and stays whole through an edit", async ({ app, page }) => {
  const vertices = Array.from({ length: 300 }, (_, at) => [at / 300, at % 2, 0.125]);
  const triangles = vertices.slice(2).map((_, at) => [at, at + 1, at + 2]);
  const source = await openSource(app, { camera: CAMERA, objects: [{ type: "mesh", vertices, triangles }] });
  await expect(source).toContainText("300 vertices");
  await newLineAfter(page, '"type": "mesh"');
  await page.keyboard.insertText('"scale": 2,');
  await soon(async () => (await app.scene()).objects[0]).toMatchObject({ scale: 2, vertices, triangles });
});
