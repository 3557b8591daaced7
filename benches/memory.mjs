// Memory per vertex, and its growth over a run. Wasm memory never shrinks, so its size is the peak so far,
// with scratch space and the allocator's waste; and each case needs a module of its own, hence a thread.

import { once } from "node:events";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";
import { builtinScene, builtinScenes } from "../pkg/pliant.js";
import { hangScene, memory, printTable, simulate } from "./measure.mjs";

function measure({ scene, frames }) {
  const empty = memory.buffer.byteLength;
  const simulation = simulate(scene);
  const runTo = (frame) => {
    while (simulation.frame < frame) simulation.step();
    return memory.buffer.byteLength;
  };
  const [half, whole] = [runTo(frames / 2), runTo(frames)];
  const vertices = Object.values(simulation.report().objects).reduce((sum, object) => sum + (object.vertices ?? 0), 0);
  return {
    Vertices: vertices,
    Frames: frames,
    "Bytes a vertex": Math.round((whole - empty) / vertices),
    "Growth in the second half, bytes": whole - half,
  };
}

const withSelfCollision = (scene) => ({ objects: [{ ...scene.objects[0], self_collision: true }] });

if (isMainThread) {
  const cases = [
    { name: "hang", scene: hangScene(), frames: 600 },
    { name: "hang", scene: hangScene(203), frames: 60 },
    { name: "hang, with self-collision", scene: withSelfCollision(hangScene(128)), frames: 120 },
    ...builtinScenes().map(({ name }) => ({ name, scene: JSON.parse(builtinScene(name)), frames: 600 })),
  ];
  const rows = [];
  for (const workerData of cases) {
    const [row] = await once(new Worker(new URL(import.meta.url), { workerData }), "message");
    rows.push({ Scene: workerData.name, ...row });
  }
  printTable(rows);
} else {
  parentPort.postMessage(measure(workerData));
}
