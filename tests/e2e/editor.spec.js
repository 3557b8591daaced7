// Building a scene: objects of every kind, by pointer and by key, with undo.

import { readFileSync } from "node:fs";
import { distance, soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { CAMERA, hanging, sceneFile, sceneIn, SHEET, SIDE, vertex } from "./support/scenes.js";

const BOX = { type: "box", name: "crate", position: [0, 0.5, 0] };
const names = async (app) => (await app.scene()).objects.map((it) => it.name);
const middleOf = (app, name) =>
  app.page.evaluate((name) => {
    const [points] = window.pliant.simulation.mesh(name);
    const along = (axis) => points.filter((_, at) => at % 3 === axis);
    return [0, 1, 2].map((axis) => along(axis).reduce((sum, x) => sum + x, 0) / (points.length / 3));
  }, name);

/** A grid of squares in the plane y = 0, as an OBJ file. */
function gridFile(name, cells, side) {
  const rows = [];
  for (let j = 0; j <= cells; j++)
    for (let i = 0; i <= cells; i++) rows.push(`v ${(side * i) / cells} 0 ${(side * j) / cells}`);
  for (let j = 0; j < cells; j++) {
    for (let i = 1, row = cells + 1; i <= cells; i++)
      rows.push(`f ${[0, 1, row + 1, row].map((it) => it + i + j * row).join(" ")}`);
  }
  return sceneFile(name, rows.join("\n"));
}

test("a drag moves an object, an arrow moves it along its axis, an arc turns it, and each is undone", async ({
  app,
  page,
}) => {
  await app.build({ camera: CAMERA, objects: [BOX] });
  const crate = async () => (await app.scene()).objects[0];
  await app.pull(await app.screen(0, 0.5), await app.screen(0.4, 0.7));
  await soon(async () => (await crate()).position[0]).toBeGreaterThan(0.1);
  await page.mouse.up();
  await soon(async () => distance((await crate()).position, [0.4, 0.7, 0])).toBeLessThan(0.02);
  await expect(app.box("Position y")).toHaveValue("0.7");

  const [x, y] = await app.screen(0.4, 0.7);
  const [left] = await app.screen(-0.1, 0.7);
  await app.pull([x + 90, y], [left + 90, y + 60]);
  await page.mouse.up();
  await soon(async () => distance((await crate()).position, [-0.1, 0.7, 0])).toBeLessThan(0.02);

  const onArc = (degrees) => [
    left + 64 * Math.cos((degrees * Math.PI) / 180),
    y - 64 * Math.sin((degrees * Math.PI) / 180),
  ];
  await app.pull(onArc(40), onArc(70));
  await page.mouse.up();
  await soon(async () => (await crate()).rotation).toEqual([0, 0, 30]);

  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  await soon(crate).toMatchObject({ position: [0, 0.5, 0], rotation: [0, 0, 0] });
  await expect(app.button("Undo the edit")).toBeDisabled();
  await app.button("Redo the edit").click();
  await soon(async () => (await crate()).position[1]).toBe(0.7);

  await test.step("a drag beside it orbits, and a click there chooses nothing", async () => {
    await app.pull(await app.screen(-0.8, 0.2), await app.screen(-0.6, 0.2));
    await page.mouse.up();
    expect(distance((await app.camera()).position, CAMERA.position)).toBeGreaterThan(0.1);
    await expect(app.button("Delete")).toBeVisible();
    await page.mouse.click(...(await app.screen(-0.8, 0.2)));
    await expect(app.button("Delete")).toBeHidden();
  });
});

test("turns about several axes add up as rotations do", async ({ app }) => {
  await app.build({ camera: CAMERA, objects: [{ ...BOX, size: [0.2, 0.4, 0.6] }] });
  await app.choose("crate");
  const corners = () => app.page.evaluate(() => [...window.pliant.simulation.mesh("crate")[0]]);
  const before = await corners();
  for (const axis of "yyyyyyxxxxxx") await app.button(`Turn 15° about ${axis}`).click();
  // A right angle about y and then about x takes x, y, z to z, x, y.
  const expected = before.map((_, at) => {
    const [x, y, z] = before.slice(at - (at % 3));
    return [z, x + 0.5, y - 0.5][at % 3];
  });
  await soon(async () => distance(await corners(), expected)).toBeLessThan(1e-5);
});

test("a cloth keeps its pins through a turn, a new size and a copy", async ({ app, page }) => {
  await app.build(hanging());
  await app.radio("Pin").click();
  await page.mouse.click(...(await app.screen(0.2, 0.3)));
  await app.radio("Grab").click();
  await app.choose("sheet");
  for (const axis of "zz") await app.button(`Turn 15° about ${axis}`).click();
  await app.type("Size along the warp", 1.5);
  await soon(async () => (await app.report()).area).toBeCloseTo(1.5);
  await app.button("Duplicate").click();
  await soon(() => names(app)).toEqual(["sheet", "sheet 2"]);

  const places = (name) => page.evaluate((name) => [...window.pliant.simulation.positions(name)], name);
  const before = [await places("sheet"), await places("sheet 2")];
  await app.button("Try it").click();
  await app.run(10);
  const expected = [vertex(0.2, 0.3), ...Array.from({ length: SIDE }, (_, at) => vertex(-0.5, 1) + at)];
  for (const [at, name] of ["sheet", "sheet 2"].entries()) {
    const now = await places(name);
    const isStill = (index) => distance(now.slice(3 * index, 3 * index + 3), before[at].slice(3 * index)) === 0;
    expect([...Array(SIDE * SIDE).keys()].filter(isStill)).toEqual(expected);
  }
});

test("every kind of object is added, moved, turned, duplicated and deleted", async ({ app, page }) => {
  test.slow();
  await app.build({ camera: { position: [3, 3, 6] }, objects: [] });
  const kinds = ["cloth", "rope", "net", "sphere", "box", "capsule", "compound", "paddle", "body", "canoe"];
  for (const kind of kinds) {
    await app.button(`Add ${kind}`).click();
    await expect(page.getByRole("textbox", { name: "Name" })).toHaveValue(kind);
    const before = await middleOf(app, kind);
    await app.viewport.press("ArrowRight");
    await app.viewport.press("PageUp");
    await soon(async () =>
      distance(await middleOf(app, kind), [before[0] + 0.05, before[1] + 0.05, before[2]]),
    ).toBeLessThan(2e-3);
    if (kind !== "sphere") {
      const unturned = JSON.stringify((await app.scene()).objects.at(-1));
      await app.viewport.press("[");
      await soon(async () => JSON.stringify((await app.scene()).objects.at(-1))).not.toBe(unturned);
    }
    await app.viewport.press("Control+d");
    await soon(() => names(app)).toContain(`${kind} 2`);
    await app.viewport.press("Delete");
    await soon(() => names(app)).not.toContain(`${kind} 2`);
    await app.choose(kind);
    await app.button("Delete").click();
    await soon(() => names(app)).toEqual(kind === "canoe" ? ["water"] : []);
  }

  await app.choose("water");
  await app.type("Position y", 0.25);
  await soon(async () => (await app.scene()).objects[0].level).toBe(0.25);
  await app.button("Duplicate").click();
  await expect(app.error).toContainText(/not changed.*water/s);
  await app.button("Add plane").click();
  await app.button("Turn 15° about z").click();
  await soon(async () => (await app.scene()).objects[1]?.normal[0]).toBeCloseTo(-Math.sin(Math.PI / 12), 5);
});

test("clothes go with their body, and names that refer to an object follow it", async ({ app, page }) => {
  const arm = { type: "body", part: "arm", tetrahedra: 500 };
  const events = [
    { at: 1, do: "set", object: "garment", key: "friction", value: 0.2 },
    { at: 1, do: "set", key: "gravity.1", value: -5 },
  ];
  await app.build({ objects: [arm, { type: "garment", style: "sleeve", body: "body", spacing: 0.03 }], events });
  await app.choose("garment");
  await app.type("Position x", 1);
  await soon(async () => (await app.scene()).objects[0].position).toEqual([1, 0, 0]);
  await app.choose("body");
  await page.getByRole("textbox", { name: "Name" }).fill("Ada");
  await page.keyboard.press("Enter");
  await soon(async () => (await app.scene()).objects[1].body).toBe("Ada");
  await app.button("Delete").click();
  await soon(() => names(app)).toEqual([]);
  expect((await app.scene()).events).toMatchObject([{ key: "gravity.1" }]);
});

test("a refused edit changes nothing, and settings that were changed in play stay", async ({ app }) => {
  await app.build(hanging());
  await app.choose("sheet");
  await app.type("Vertices along the warp", 1);
  await expect(app.error).toContainText(/not changed.*resolution/s);
  await expect(app.box("Vertices along the warp")).toHaveValue(String(SIDE));
  await app.button("Settings").click();
  await app.button("Try it").click();
  await app.run(3);
  await app.type("Weight", 300);
  await app.button("Arrange").click();
  await soon(app.frame).toBe(0);
  expect((await app.report()).mass).toBeCloseTo(0.3);
});

test("one's own mesh is cloth or a solid, and the scene saves as one file that opens again", async ({ app, page }) => {
  await app.build({ camera: CAMERA, objects: [] });
  for (const [label, file] of [
    ["Mesh as a solid…", gridFile("plate.obj", 1, 0.4)],
    ["Mesh as cloth…", gridFile("napkin.obj", 12, 500)],
  ]) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button(label).click()]);
    await chooser.setFiles(file);
    await expect(page.locator(".message.done")).toContainText(file.name);
  }
  await expect(page.locator(".message.done")).toContainText("Scaled by 0.002");
  expect(await app.report("napkin")).toMatchObject({
    type: "cloth",
    area: expect.closeTo(1),
    mass: expect.closeTo(0.15),
  });
  await app.button("Try it").click();
  await app.run(60);
  // It lies on the plate, which is level with the ground, and hangs over its edges.
  const { min, max } = await app.report("napkin");
  expect(max[1]).toBeCloseTo(0, 1);
  expect(min[1]).toBeLessThan(-0.1);

  await app.button("Export").click();
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Scene file" }).first().click(),
  ]);
  const { objects } = await app.scene();
  await app.open(hanging());
  await page.locator("#scene-file").setInputFiles(sceneFile("mine.json", readFileSync(await saved.path(), "utf8")));
  await soon(async () => (await app.scene()).objects).toEqual(objects);
});

test("a dropped mesh can be cloth instead", async ({ app, page }) => {
  await app.open(hanging());
  await page.locator("#scene-file").setInputFiles(gridFile("napkin.obj", 8, 0.5));
  await app.button("Use it as cloth instead").click();
  await soon(async () => (await app.report("cloth"))?.area).toBeCloseTo(0.25);
  await app.run(5);
});

test("work survives a reload with the editor open, and a closed tab through the gallery", async ({ app, page }) => {
  await app.build({ title: "Mine", camera: CAMERA, objects: [SHEET] });
  await app.button("Add box").click();
  await app.type("Size y", 0.1);
  await soon(async () => (await app.scene()).objects[1]?.size).toEqual([0.4, 0.1, 0.4]);
  const scene = await app.scene();
  await soon(() => sceneIn(page.url()).objects[1]?.size).toEqual([0.4, 0.1, 0.4]);
  await page.reload();
  await expect(app.button("Try it")).toBeVisible();
  expect([await app.scene(), await app.frame()]).toEqual([scene, 0]);

  await app.open("#flag");
  await page.locator("#picker").click();
  await app.button("The last one you built").click();
  await soon(app.scene).toEqual(scene);
});
