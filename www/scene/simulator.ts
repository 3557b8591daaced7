// Which build simulates a scene. The first to be tried has no water, bodies, statics or meshes as cloth. The whole one
// is fetched when that refuses a scene for that reason.

import type { Simulation } from "pliant";
import { Simulation as Starter } from "starter";

import type * as BodyCode from "../body";
import type * as GarmentCode from "../garment";
import { causeOf } from "../text";
import type * as WaterCode from "../water";
import type { Follower, Run } from "./run";
import type * as Whole from "./whole";

const REFUSAL = /this build has no (water|bodies|statics|meshes)$/;

export interface Simulator {
  Simulation: new (text: string) => Simulation;
  /** Where the camera goes along with a solid or a body. */
  follower?: (run: Run) => Follower;
  /** With bodies, takes the place of the simulation's own. */
  pose?: (run: Run) => Uint8Array;
  /** With garments: starts again without dressing, if it can. */
  restarted?: (simulation: Simulation) => Simulation | undefined;
  /** The page's controls for a scene with water, a canoe or a paddle. */
  water?: typeof WaterCode;
  /** For one with a body. */
  body?: typeof BodyCode;
  /** For one with a garment. */
  garment?: typeof GarmentCode;
}

/** Is told what takes time. It may throw, to stop that. */
export type Waiting = (what: string) => void;

export type FetchWhole = () => Promise<Pick<typeof Whole, "init" | "simulate">>;

/** Throws if the text is not a good scene, or if a download fails. */
export async function simulate(text: string, fetch: FetchWhole, waiting?: Waiting): Promise<[Simulation, Simulator]> {
  let missing: string | undefined;
  try {
    return [new Starter(text), { Simulation: Starter }];
  } catch (error) {
    missing = REFUSAL.exec(causeOf(error))?.[1];
    if (missing === undefined) throw error;
  }
  waiting?.(`Loading the simulator for ${missing}…`);
  const whole = await started(fetch, missing);
  return whole.simulate(text, missing === "bodies" ? waiting : undefined);
}

async function started(fetch: FetchWhole, missing: string): ReturnType<FetchWhole> {
  try {
    const whole = await fetch();
    await whole.init();
    return whole;
  } catch (cause) {
    const advice = "Check the connection, and reload the page.";
    throw new Error(`The simulator for ${missing} did not load. ${advice} (${causeOf(cause)})`, { cause });
  }
}
