// What the user takes away: a picture, a video, meshes, an animation and a plot.

import { readFileSync } from "node:fs";
import { WebIO } from "@gltf-transform/core";
import validator from "gltf-validator";
import { expect, test } from "./support/fixtures.js";
import { isRed, Picture } from "./support/picture.js";
import { hanging, SHEET, SIDE, swinging } from "./support/scenes.js";

async function choose(app, name) {
  await app.button("Export").click();
  await app.page.getByRole("button", { name }).click();
}

async function saved(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

test("a paused scene saves as a picture and as meshes, and a stranger's names stay text", async ({ app, page }) => {
  const box = { type: "box", name: "a\nv 9 9 9", position: [2, 0, 0] };
  await app.open(hanging({ title: "../My: scene", objects: [SHEET, box, { type: "plane", point: [0, -1, 0] }] }));
  await app.seesRedCloth();
  await app.button("Pause").click();
  const [name, png] = await saved(page, () => choose(app, "PNG"));
  expect(name).toBe("My-scene.png");
  expect(new Picture(png).share(isRed)).toBeGreaterThan(0.05);

  const rows = (await saved(page, () => choose(app, "OBJ")))[1].toString().split("\n");
  const of = (letter) => rows.filter((row) => row.startsWith(`${letter} `)).map((row) => row.split(" ").slice(1));
  expect(of("o")).toEqual([["sheet"], ["a_v_9_9_9"]]);
  expect([of("v").length, of("f").length]).toEqual([SIDE * SIDE + 8, 2 * (SIDE - 1) ** 2 + 12]);
  expect(Math.max(...of("f").flat())).toBe(SIDE * SIDE + 8);

  await choose(app, "CSV");
  await expect(app.error).toContainText("no plot is shown");
});

test("a plot saves as CSV, and the picture as a video", async ({ app, page }) => {
  await app.open(swinging({ view: { plot: "energy" } }, { name: "=1+1" }));
  await choose(app, "Video");
  await app.run(30);
  const [name, video] = await saved(page, () => app.button("Stop and save").click());
  expect([name.split(".").at(-1), video.subarray(0, 4).toString("hex")]).toEqual(["webm", "1a45dfa3"]);

  const [headings, ...rows] = (await saved(page, () => choose(app, "CSV")))[1].toString().trim().split("\n");
  expect(headings).toMatch(/^"time \(s\)","'=1\+1.*\(J\)"$/);
  const [first, second] = rows.slice(-2).map((row) => row.split(",").map(Number));
  expect(second[0] - first[0]).toBeCloseTo(1 / 60, 9);
});

test("an animation through a cut passes the Khronos validator, and shows the ball's fall", async ({ app, page }) => {
  const ball = { type: "sphere", name: "ball", position: [3, 0, 0], density: 100 };
  const cut = {
    at: 0.2,
    do: "cut",
    object: "sheet",
    blade: [
      [-3, 0.45, -1],
      [3, 0.45, -1],
      [0, 0.45, 3],
    ],
  };
  await app.open(
    hanging({ objects: [SHEET, ball, { type: "rope", from: [-3, 1, 0], to: [-2, 1, 0] }], events: [cut] }),
  );
  await app.rewind();
  await choose(app, "glTF");
  await app.run(32);
  const [, glb] = await saved(page, () => app.button("Stop and save").click());
  const { issues } = await validator.validateBytes(new Uint8Array(glb));
  expect(issues.messages.filter((it) => it.severity < 2)).toEqual([]);

  const nodes = (await new WebIO().readBinary(new Uint8Array(glb))).getRoot().listNodes();
  expect(nodes.map((node) => node.getName())).toEqual(["sheet", "ball", "rope", "sheet"]);
  const [, drop] = nodes[1].getMesh().listPrimitives()[0].listTargets()[14].getAttribute("POSITION").getArray();
  expect(drop).toBeCloseTo(-0.5 * 9.81 * 0.5 ** 2, 1);
});
