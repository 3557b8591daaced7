// Speed with self-contact: the first second of the drape scene in Pliant and in Rapier, in one process.

import { meanStretch, median, printTable, readScene, simulate, time, warmUp } from "./measure.mjs";
import { rapierSimulation } from "./rapier.mjs";

const FRAMES = 60;
const scene = readScene("drape");
const [cloth] = scene.objects;

function measure(simulation) {
  const result = { ms: 0, stretch: 0 };
  for (let frame = 1; frame <= FRAMES; frame++) {
    result.ms += time(() => simulation.step()) / FRAMES;
    result.stretch = Math.max(result.stretch, meanStretch(cloth, simulation.positions(cloth.name)));
  }
  simulation.free();
  return result;
}

// Rapier's one run takes most of a minute, so Pliant runs before and after it.
warmUp(simulate(scene));
const ours = [measure(simulate(scene))];
warmUp(rapierSimulation(scene), 5);
const theirs = measure(rapierSimulation(scene));
ours.push(measure(simulate(scene)), measure(simulate(scene)));

const ms = median(ours.map((run) => run.ms));
const row = (Solver, ms, stretch) => ({
  Solver,
  "ms a frame": ms.toFixed(1),
  "Worst mean stretch": `${(100 * stretch).toFixed(2)} %`,
});
printTable([row("Pliant", ms, ours[0].stretch), row("Rapier, SIMD", theirs.ms, theirs.stretch)]);
console.log(`Pliant is ${(theirs.ms / ms).toFixed(1)} times as fast as Rapier.\n`);
