// The simulation time of each built-in scene's first five seconds. Real time is 16.7 ms a frame.

import { Simulation, builtinScene, builtinScenes } from "../pkg/pliant.js";
import { mean, printTable, time, warmUp } from "./measure.mjs";

const FRAMES = 300;

printTable(
  builtinScenes().map(({ name }) => {
    warmUp(new Simulation(builtinScene(name)));
    const start = performance.now();
    const simulation = new Simulation(builtinScene(name));
    const building = performance.now() - start;
    const times = Array.from({ length: FRAMES }, () => time(() => simulation.step()));
    const { unconverged_frames } = simulation.report();
    simulation.free();
    return {
      Scene: name,
      "Built in, ms": building.toFixed(0),
      "ms a frame": mean(times).toFixed(2),
      "Slowest frame, ms": Math.max(...times).toFixed(1),
      "Unconverged frames": unconverged_frames,
    };
  }),
);
