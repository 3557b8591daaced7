// What a pointer needs for paddles and bodies. Fetched with the simulator that has them.

import { Handling } from "../body/handling";
import type { Run } from "../scene/run";
import { heldPaddle } from "../water/hull";
import { Paddling } from "../water/paddling";

export interface Touch {
  paddling?: Paddling;
  handling?: Handling;
}

/** The element plays only when its page says so. */
const used = () => undefined;

export function touchFor(run: Run): Touch {
  const paddle = heldPaddle(run.scene);
  return {
    paddling: paddle && new Paddling(run, paddle.name, used),
    handling: run.simulator.pose && new Handling(run, used),
  };
}
