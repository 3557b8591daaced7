// Replay, seeking and undo in the package, against the command line.

import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Simulation, sceneFromLink, sceneToLink } from "../../pkg/pliant.js";
import { fallingSheet, pliant, runTo } from "./support.mjs";

const { memory } = await init();

function dragged() {
  const simulation = runTo(new Simulation(fallingSheet), 3);
  simulation.apply({ do: "grab", object: "sheet", point: [0, 1, 0] });
  while (simulation.frame < 30) {
    simulation.substep();
    simulation.apply({ do: "drag", point: [Math.sin(simulation.time), 1, simulation.time] });
  }
  return simulation;
}

function arrive(simulation) {
  while (simulation.seeking) simulation.substep();
  return simulation;
}

test("a replay's link gives the live hash, in the package and from the command line", () => {
  const live = dragged();
  const link = sceneToLink(live.replay());
  assert.equal(runTo(new Simulation(sceneFromLink(link)), 30).hash(), live.hash());
  assert.equal(pliant("run", link, "--seconds", "0.5").hash, live.hash());
});

test("a seek comes back to the same hash, and undo to that of a run left alone", () => {
  const live = dragged();
  const hash = live.hash();
  assert.deepEqual(live.timeline(), { end: 30, actions: [{ start: 3, end: 30 }], full: false });
  live.seek(7);
  assert.equal(arrive(live).frame, 7);
  live.seek(30);
  assert.equal(arrive(live).hash(), hash);
  assert.equal(live.undo(), true);
  assert.equal(runTo(live, 30).hash(), runTo(new Simulation(fallingSheet), 30).hash());
  assert.equal(live.undo(), false);
});

test("a frame or a budget that is no whole number in range is refused", () => {
  const simulation = new Simulation(fallingSheet);
  for (const bad of [-1, 0.5, NaN, 1e12, "3", undefined]) {
    assert.throws(() => simulation.seek(bad), /frame: expected a whole number/);
    assert.throws(() => simulation.keepSnapshots(bad), /bytes: expected a whole number/);
  }
});

test("snapshots stay within their budget", () => {
  const budget = 4 * 2 ** 20;
  const cloth = { type: "cloth", resolution: [24, 24], origin: [-0.5, 0.22, -0.5] };
  const simulation = runTo(new Simulation(JSON.stringify({ objects: [cloth, { type: "sphere" }] })), 30);
  const before = memory.buffer.byteLength;
  simulation.keepSnapshots(budget);
  runTo(simulation, 300);
  const grown = memory.buffer.byteLength - before;
  assert.ok(grown > 0 && grown <= budget, `${grown} bytes`);
});
