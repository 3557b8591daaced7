// Wasm memory never shrinks, so its size is the peak of all that came before: the largest case goes last.

import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Simulation, builtinScene } from "../../pkg/pliant.js";
import { fallingSheet, runTo } from "./support.mjs";

const { memory } = await init();
const size = () => memory.buffer.byteLength;
const empty = size();

test("freed simulations give their memory back", () => {
  const cycle = (count) => {
    for (let index = 0; index < count; index++) runTo(new Simulation(fallingSheet), 1).free();
    return size();
  };
  assert.equal(cycle(10), cycle(300));
});

/** Runs a scene as the page does, and returns the memory's size after each span of frames. */
function sizesAfter(scene, spans) {
  const simulation = new Simulation(JSON.stringify(scene));
  const sizes = spans.map((frames) => {
    for (let frame = 0; frame < frames; frame++) {
      simulation.step();
      simulation.pose();
      simulation.positions(scene.objects[0].name);
      simulation.report();
    }
    return size();
  });
  simulation.free();
  return sizes;
}

// Contacts take memory while they last, and any gust may fold the flag further than all before it.
test("memory does not grow while a flag flies without contacts and is read each frame", () => {
  const scene = JSON.parse(builtinScene("flag"));
  scene.objects[0].self_collision = false;
  assert.equal(...sizesAfter(scene, [240, 480]));
});

test("memory does not grow while a pile lies in contact", () => {
  assert.equal(...sizesAfter(JSON.parse(builtinScene("pile")), [240, 360]));
});

test("cloth that drapes over a ball takes at most 1 KB a vertex", () => {
  const cloth = { type: "cloth", resolution: [128, 128], origin: [-0.5, 0.22, -0.5] };
  runTo(new Simulation(JSON.stringify({ objects: [cloth, { type: "sphere" }] })), 30);
  const bytes = (size() - empty) / 128 ** 2;
  assert.ok(bytes <= 1000, `${bytes} bytes a vertex`);
});
