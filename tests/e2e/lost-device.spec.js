// A browser whose WebGPU device, on a machine without a GPU, is lost as soon as it draws.

import { LOST_DEVICE_FLAGS } from "../../scripts/browser.mjs";
import { browserWith, test } from "./support/fixtures.js";
import { hanging } from "./support/scenes.js";

test.use(browserWith(LOST_DEVICE_FLAGS));

test("the cloth is drawn though every device is lost at once", async ({ app }) => {
  await app.open(hanging());
  await app.seesRedCloth();
  await app.run(5);
});
