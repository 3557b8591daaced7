// Mesh files on the page, a mesh's tree and capsules, and the panels for solids that move and cloth that tears.

import { writeFileSync } from "node:fs";
import { soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { isGreen } from "./support/picture.js";
import { CAMERA, hanging, sceneFile } from "./support/scenes.js";

const VERTICES = [
  [0, 0, 0],
  [2, 0, 0],
  [0, 3, 0],
  [0, 0, 4],
];
const TRIANGLES = [
  [0, 2, 1],
  [0, 1, 3],
  [0, 3, 2],
  [1, 2, 3],
];

test("a dropped mesh gets a cloth over it, and a bad one leaves the scene running", async ({ app, page }, info) => {
  const gltf = {
    asset: { version: "2.0" },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 12, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 144 }],
    buffers: [{ byteLength: 144, uri: "corner.bin" }],
  };
  const [model, buffer] = [info.outputPath("corner.gltf"), info.outputPath("corner.bin")];
  writeFileSync(model, JSON.stringify(gltf));
  writeFileSync(buffer, new Float32Array(TRIANGLES.flat().flatMap((vertex) => VERTICES[vertex])));
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await app.open(hanging());
  expect(requests.join()).not.toContain("importer");

  await app.drop(model);
  await expect(app.error).toContainText(/corner\.gltf.*corner\.bin.*together/s);
  await page.locator("#scene-file").setInputFiles(sceneFile("bad.obj", "v 0 0 0\nv 1,5 0 0\n"));
  await expect(app.error).toContainText(/bad\.obj.*line 2.*decimal points/s);
  await expect(page).toHaveTitle("Hanging · Pliant");
  await app.run(3);

  await app.drop(buffer, model);
  await expect(page.locator(".message.done")).toContainText("Scaled to fit, by 0.175");
  expect(requests.join()).not.toContain("corner.bin");
  await page.reload();
  await app.ready();
  await expect(page).toHaveTitle("corner.gltf · Pliant");
  expect((await app.scene()).objects[1].triangles).toHaveLength(4);
});

test("a mesh shows its tree of boxes and its capsules", async ({ app }) => {
  const mesh = { type: "mesh", vertices: VERTICES, triangles: TRIANGLES, scale: 0.2, color: [0.1, 0.8, 0.1] };
  await app.open({ camera: CAMERA, objects: [{ ...mesh, rotation: [0, 130, 0], capsules: 2 }] });
  await soon(async () => (await app.picture()).share(isGreen)).toBeGreaterThan(0.01);
  const plain = await app.picture();
  await app.type("Tree level", 1);
  await app.changedFrom(plain, 0.001);
  await app.menu("Cloth touches").selectOption("capsules");
  await soon(async () => (await app.picture()).share(isGreen)).toBeGreaterThan(1.3 * plain.share(isGreen));
});

test("the plot shows a motor's stall torque, which the panel sets", async ({ app, page }) => {
  const rotor = { type: "box", density: 9000, hinge: { axis: [0, 1, 0], speed: 10, max_torque: 0.5 } };
  await app.open({ view: { plot: "torque" }, objects: [rotor] });
  await expect(page.locator("#plot-key")).toContainText(/torque0\.5 N·m.*speed.* rad\/s/);
  await expect(page.locator("#plot-area canvas")).toBeVisible();
  await app.type("Stall torque", 0.25);
  await expect(page.locator("#plot-key")).toContainText("0.25 N·m");
  await app.checkbox("Motor").uncheck();
  await expect(page.locator("#plot-key")).toContainText("torque0 N·m");
});

test("a switch gives a fabric its strengths and takes them away", async ({ app }) => {
  await app.open(hanging());
  const strength = async () => (await app.scene()).objects[0].fabric.strength;
  await app.checkbox("Tears").check();
  await app.type("Weft strength", 900);
  expect(await strength()).toEqual([200, 900]);
  await app.checkbox("Tears").uncheck();
  expect(await strength()).toBeUndefined();
  await expect(app.box("Weft strength")).toBeHidden();
});

test("a rope is drawn as a tube of its diameter, and has settings of its own", async ({ app }) => {
  const rope = { type: "rope", from: [-0.5, 0.5, 0], to: [0.5, 0.5, 0], segments: 8, color: [0.1, 0.8, 0.1] };
  await app.open({ camera: CAMERA, gravity: [0, 0, 0], objects: [{ ...rope, cord: { diameter: 0.1 } }] });
  await soon(async () => (await app.picture()).share(isGreen)).toBeGreaterThan(0.005);
  const picture = await app.picture();
  const { top, bottom } = picture.box(isGreen);
  const [[, high], [, low]] = [await app.screen(0, 0.55), await app.screen(0, 0.45)];
  expect(((bottom - top) * (await app.viewport.boundingBox()).height) / (low - high)).toBeCloseTo(1, 0.5);
  await app.checkbox("Breaks").check();
  await app.type("Strength", 7);
  expect((await app.scene()).objects[0].cord.strength).toBe(7);
});
