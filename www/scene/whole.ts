// Builds a scene with the whole simulation, which has water, bodies and garments.

import { Building, type Dressing, restarted, Simulation } from "pliant";

import { Follower as BodyFollower, pose } from "../body/comparison";
import { Follower as WaterFollower } from "../water/follower";
import type { Scene } from "./format";
import type { Simulator, Waiting } from "./simulator";

export { default as init } from "pliant";

/** Building and dressing let the page run after this long. */
const SLICE_MS = 100;

/**
 * `waiting` is told as bodies are built and dressed.
 * The simulator gets those of the `controls` that the scene has a use for.
 */
export async function simulate(
  text: string,
  waiting?: Waiting,
  controls: Pick<Simulator, "water" | "body" | "garment"> = {},
): Promise<[Simulation, Simulator]> {
  const simulation = await built(text, waiting);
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

async function built(text: string, waiting?: Waiting): Promise<Simulation> {
  let since = performance.now();
  const breathe = async (what: string) => {
    // A hidden tab's timers wait for a second or more, and nobody watches it.
    if (performance.now() - since < SLICE_MS || document.hidden) return;
    waiting?.(what);
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  };
  const building = new Building(text);
  let dressing: Dressing | undefined;
  try {
    for (dressing = building.advance(); !dressing; dressing = building.advance()) await breathe("Building the body…");
    for (let share = dressing.advance(); share < 1; share = dressing.advance()) {
      await breathe(`Dressing the body… ${Math.round(100 * share)} %`);
    }
  } catch (error) {
    dressing?.free();
    throw error;
  } finally {
    building.free();
  }
  return dressing.finish();
}
