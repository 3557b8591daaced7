// Scene files, chosen or dropped, good and bad.

import { truncateSync, writeFileSync } from "node:fs";
import { soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { hanging, sceneFile } from "./support/scenes.js";

const CS184 = {
  cloth: {
    width: 1,
    height: 1,
    num_width_points: 8,
    num_height_points: 9,
    orientation: 0,
    thickness: 0.0095,
    density: 150,
    ks: 4321,
    damping: 0.2,
    enable_structural: true,
    enable_shearing: true,
    enable_bending: true,
    pinned: [[0, 0]],
    sparkle: 3,
  },
};

test("a scene opens by picker and by drop, and a fork's keys are named", async ({ app, page }, info) => {
  await app.open(hanging());
  await app.button("Hanging").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Open a scene file…").click()]);
  await chooser.setFiles(sceneFile("mine.json", hanging({ title: "Mine" }, { resolution: [5, 7] })));
  await expect(page).toHaveTitle("Mine · Pliant");
  expect((await app.report()).vertices).toBe(35);

  writeFileSync(info.outputPath("homework.json"), JSON.stringify(CS184));
  await app.drop(info.outputPath("homework.json"));
  await expect(app.warning).toContainText(/homework\.json.*sparkle/);
  await expect(app.box("Stiffness ks")).toHaveValue("4321");
  await expect(page.locator("#drop")).toBeHidden();

  await page.reload();
  await expect(app.box("Stiffness ks")).toHaveValue("4321");
});

test("a bad file's message names the file, the place and the cause, and the scene runs on", async ({
  app,
  page,
}, info) => {
  await app.open(hanging());
  await app.run(10);
  const cases = [
    ["cut.json", '{\n"objects": [', /line 2/],
    ["misspelt.json", hanging({}, { dampnig: 1 }), /objects\[0\].*dampnig/],
    ["zero.json", hanging({}, { size: [0, 1] }), /objects\[0\]\.size/],
    ["huge.json", hanging({}, { resolution: [100_000, 100_000] }), /objects\[0\]\.resolution/],
    ["future.json", hanging({ version: 99 }), /version.*99/],
    ["markup.json", hanging({ "<img src=x>": 1 }), /<img src=x>/],
  ];
  for (const [name, scene, cause] of cases) {
    const frame = await app.frame();
    await page.locator("#scene-file").setInputFiles(sceneFile(name, scene));
    await expect(app.error).toContainText(name);
    await expect(app.error).toContainText(cause);
    expect(await app.frame()).toBeGreaterThanOrEqual(frame);
  }

  await test.step("a file of gigabytes is refused unread", async () => {
    await page.evaluate(() => (Blob.prototype.text = () => Promise.reject(new Error("the file was read"))));
    const path = info.outputPath("vast.json");
    writeFileSync(path, "");
    truncateSync(path, 3 * 2 ** 30);
    await app.drop(path);
    await expect(app.error).toContainText(/vast\.json.*at most \d+ MiB/s);
    truncateSync(path, 0);
  });

  await expect(page).toHaveTitle("Hanging · Pliant");
  await app.button("Dismiss").click();
  await soon(() => app.error.count()).toBe(0);
  await app.run(5);
});
