// A substep's cost per vertex in the hang scene, at 64 vertices a side and at ten times as many vertices.

import { hangScene, median, printTable, simulate, time, warmUp } from "./measure.mjs";

const FRAMES = 60;
const ROUNDS = 3;

/** @param {number} side */
function measure(side) {
  const simulation = simulate(hangScene(side));
  let [ms, substeps] = [0, 0];
  for (let frame = 0; frame < FRAMES; frame++) {
    ms += time(() => simulation.step());
    substeps += simulation.report().objects.sheet.substeps;
  }
  simulation.free();
  return { ms, substeps };
}

warmUp(simulate(hangScene()));
const sizes = [64, 203].map((side) => ({ side, runs: [] }));
for (let round = 0; round < ROUNDS; round++) {
  for (const { side, runs } of sizes) runs.push(measure(side));
}

const costs = sizes.map(({ side, runs }) => (1e6 * median(runs.map(({ ms }) => ms))) / runs[0].substeps / side ** 2);
printTable(
  sizes.map(({ side, runs }, index) => ({
    Vertices: side ** 2,
    "Substeps a frame": (runs[0].substeps / FRAMES).toFixed(1),
    "ns a vertex and substep": costs[index].toFixed(1),
  })),
);
console.log(`At ten times the vertices, the cost per vertex is ${(costs[1] / costs[0]).toFixed(2)} times as high.\n`);
