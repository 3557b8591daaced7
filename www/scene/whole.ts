// Builds a scene with the whole simulation, which has water, bodies and garments.

import { Dressing, restarted, Simulation } from "pliant";

import { Follower as BodyFollower, pose } from "../body/comparison";
import { Follower as WaterFollower } from "../water/follower";
import type { Scene } from "./format";
import type { Simulator, Waiting } from "./simulator";

export { default as init } from "pliant";

/** Long enough for a message to reach the screen. A hidden tab has no animation frames to wait for. */
const PAINT_MS = 40;
/** Dressing lets the page run after this long. */
const DRESSING_MS = 100;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * `waiting` is told before a body's layers are built, which holds the page up for a moment, and as it is dressed.
 * The simulator gets those of the `controls` that the scene has a use for.
 */
export async function simulate(
  text: string,
  waiting?: Waiting,
  controls: Pick<Simulator, "water" | "body" | "garment"> = {},
): Promise<[Simulation, Simulator]> {
  if (waiting) {
    waiting("Building the body…");
    await pause(PAINT_MS);
  }
  const simulation = await dressed(new Dressing(text), waiting);
  const { objects } = JSON.parse(simulation.scene()) as Scene;
  const has = (...types: string[]) => objects.some((it) => types.includes(it.type));
  const simulator: Simulator = {
    Simulation,
    ...(has("body") && { body: controls.body, pose, follower: (run) => new BodyFollower(run) }),
    ...(has("garment") && { garment: controls.garment, restarted }),
    ...(has("water", "canoe", "paddle") && {
      water: controls.water,
      follower: (run) => new WaterFollower(run.scene, run.report),
    }),
  };
  return [simulation, simulator];
}

async function dressed(dressing: Dressing, waiting?: Waiting): Promise<Simulation> {
  try {
    for (let share = 0, since = performance.now(); share < 1; share = dressing.advance()) {
      // A hidden tab's timers wait for a second or more, and nobody watches it.
      if (performance.now() - since < DRESSING_MS || document.hidden) continue;
      waiting?.(`Dressing the body… ${Math.round(100 * share)} %`);
      await pause(0);
      since = performance.now();
    }
  } catch (error) {
    dressing.free();
    throw error;
  }
  return dressing.finish();
}
