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

test("memory does not grow while a flag flies and is read each frame", () => {
  const simulation = new Simulation(builtinScene("flag"));
  const fly = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      simulation.step();
      simulation.pose();
      simulation.positions("flag");
      simulation.report();
    }
    return size();
  };
  assert.equal(fly(240), fly(480));
  simulation.free();
});

test("cloth that drapes over a ball takes at most 1 KB a vertex", () => {
  const cloth = { type: "cloth", resolution: [128, 128], origin: [-0.5, 0.22, -0.5] };
  runTo(new Simulation(JSON.stringify({ objects: [cloth, { type: "sphere" }] })), 30);
  const bytes = (size() - empty) / 128 ** 2;
  assert.ok(bytes <= 1000, `${bytes} bytes a vertex`);
});
