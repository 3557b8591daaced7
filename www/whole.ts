// All that only water and bodies need, as one download: the whole simulation, and the page's controls for them.

import type { Simulation } from "pliant";

import * as body from "./body";
import * as garment from "./garment";
import type { Simulator, Waiting } from "./scene/simulator";
import { simulate as simulateWhole } from "./scene/whole";
import * as water from "./water";

export { init } from "./scene/whole";

export function simulate(text: string, waiting?: Waiting): Promise<[Simulation, Simulator]> {
  return simulateWhole(text, waiting, { water, body, garment });
}
