// Speed at equal stiffness: the hang scene in Pliant and in JoltPhysics.js, measured the same way in one process.

import { BUILDS, joltSimulation, loadJolt } from "./jolt.mjs";
import { hangScene, mean, meanStretch, median, printTable, simulate, time, warmUp } from "./measure.mjs";

const FRAMES = 120;
const ROUNDS = 3;
/** About the fewest that keep Jolt's worst mean stretch under 0.1 %. */
const JOLT_SUBSTEPS = 160;

const scene = hangScene();
const [cloth] = scene.objects;

/** Only `step` is timed. The height shows that the solvers compute the same swing. */
function measure(simulation) {
  const result = { ms: 0, stretch: 0, height: 0 };
  for (let frame = 1; frame <= FRAMES; frame++) {
    result.ms += time(() => simulation.step()) / FRAMES;
    if (frame % 10 !== 0) continue;
    const positions = simulation.positions(cloth.name);
    result.stretch = Math.max(result.stretch, meanStretch(cloth, positions));
    if (frame === 30) result.height = mean(positions.filter((_, index) => index % 3 === 1));
  }
  simulation.free();
  return result;
}

const solvers = [{ name: "Pliant", create: () => simulate(scene), runs: [] }];
for (const build of Object.keys(BUILDS)) {
  const Jolt = await loadJolt(build);
  const name = `JoltPhysics.js, ${build}, ${JOLT_SUBSTEPS} substeps`;
  solvers.push({ name, create: () => joltSimulation(Jolt, cloth, JOLT_SUBSTEPS), runs: [] });
}

for (const { create } of solvers) warmUp(create());
// The solvers take turns, so that a change in the machine's load falls on all of them.
for (let round = 1; round <= ROUNDS; round++) {
  console.error(`Round ${round} of ${ROUNDS}`);
  for (const { create, runs } of solvers) runs.push(measure(create()));
}

const times = solvers.map(({ runs }) => median(runs.map(({ ms }) => ms)));
printTable(
  solvers.map(({ name, runs: [{ stretch, height }] }, index) => ({
    Solver: name,
    "ms a frame": times[index].toFixed(2),
    "Worst mean stretch": `${(100 * stretch).toFixed(3)} %`,
    "Mean height at 0.5 s": `${height.toFixed(3)} m`,
  })),
);
console.log(`Pliant is ${(Math.min(...times.slice(1)) / times[0]).toFixed(1)} times as fast as the faster Jolt build.\n`);
