// A long visit: 200 changes of scene.

import { soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { CAMERA, hanging, linkTo } from "./support/scenes.js";

const ARM = { type: "body", part: "arm", tetrahedra: 500 };
const WATER = { type: "water", resolution: [32, 32] };
const SCENES = [
  hanging({ view: { plot: "energy" } }),
  { objects: [WATER, { type: "canoe" }, { type: "paddle", canoe: "canoe" }], view: { plot: "force" } },
  { objects: [{ type: "net" }, { type: "box", density: 500 }, { type: "plane" }] },
  { objects: [ARM, { type: "garment", style: "sleeve", spacing: 0.04 }] },
  hanging({ view: { shader: "wireframe" } }, { model: "springs" }),
].map((scene, at) => ({ ...scene, camera: CAMERA, title: `Scene ${at}` }));

test.use({ viewport: { width: 1000, height: 500 }, deviceScaleFactor: 0.1 });

test("switching scenes 200 times leaves memory flat", async ({ app, page }) => {
  test.slow();
  await page.addInitScript(() => {
    window.memories = [];
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (...args) => {
      const made = await instantiateStreaming(...args);
      window.memories.push(Object.values(made.instance.exports).find((it) => it instanceof WebAssembly.Memory));
      return made;
    };
    window.buffers = [];
    for (const method of ["createBuffer", "createTexture"]) {
      const create = GPUDevice.prototype[method];
      GPUDevice.prototype[method] = function (descriptor) {
        const made = create.call(this, descriptor);
        window.buffers.push(new WeakRef(made));
        return made;
      };
    }
  });
  await app.open(hanging());
  const devtools = await page.context().newCDPSession(page);
  const visit = async (count) => {
    for (let at = 0; at < count; at++) {
      const scene = SCENES[at % SCENES.length];
      await page.evaluate((link) => (location.hash = link), linkTo(scene));
      await page.waitForFunction(
        (title) => document.title.startsWith(title) && window.pliant.simulation.frame > 1,
        scene.title,
      );
    }
    await app.button("Pause").click();
    await app.ticks(10);
    for (let pass = 0; pass < 2; pass++) await devtools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    const [wasm, gpu] = await page.evaluate(() => [
      window.memories.map((it) => it.buffer.byteLength),
      (window.buffers = window.buffers.filter((it) => it.deref())).length,
    ]);
    return { wasm, gpu, nodes, jsEventListeners, heap: (await devtools.send("Runtime.getHeapUsage")).usedSize };
  };

  const [early, late] = [await visit(30), await visit(200)];
  console.log(JSON.stringify({ early, late }));
  await soon(() => page.evaluate(() => window.memories.length)).toBe(3);
  // The smallest of these scenes takes over 100 KB of wasm memory, 300 nodes and 50 listeners.
  for (const [at, bytes] of late.wasm.entries()) expect(bytes - early.wasm[at]).toBeLessThan(2 ** 21);
  expect(late.heap - early.heap).toBeLessThan(2 ** 21);
  for (const count of ["gpu", "nodes", "jsEventListeners"]) expect(late[count] - early[count], count).toBeLessThan(40);
});
