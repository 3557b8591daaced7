// A label on the cloth that says what to do with a tool, until that has been done.

import { spotOf } from "../input/camera";
import { cloths, type Tool } from "../scene/format";
import type { Run } from "../scene/run";
import { vertexAt } from "../vector";
import { byId, setShown, setText } from "./dom";

const SHOWN_FOR_S = 15;
const ADVICE: Record<Tool, string> = {
  grab: "Drag the cloth",
  pin: "Press to pin or unpin",
  knife: "Slash across the cloth",
  scissors: "Draw a line to cut along",
};

export class Hint {
  readonly #label = byId("hint");
  readonly #known = new Set<Tool>();
  #tool: Tool = "grab";
  /** In simulated seconds. */
  #until = SHOWN_FOR_S;

  offer(run: Run, tool: Tool): void {
    this.#tool = tool;
    this.#until = run.simulation.time + SHOWN_FOR_S;
    setText(byId("advice"), ADVICE[tool]);
    this.#label.hidden = true;
    this.follow(run);
  }

  /** Moves the label to the middle of the last cloth. */
  follow(run: Run): void {
    if (run.simulation.time > this.#until) this.dismiss();
    if (this.#known.has(this.#tool)) return;
    const cloth = cloths(run.scene).at(-1);
    const positions = cloth && run.simulation.positions(cloth.name);
    const [along, across] = cloth?.type === "cloth" ? cloth.resolution : [(positions?.length ?? 0) / 3, 1];
    const spot = positions && spotOf(run.camera, vertexAt(positions, (across >> 1) * along + (along >> 1)));
    setShown(this.#label, spot !== undefined);
    if (spot) this.#label.style.translate = `${50 * spot.x}cqmin ${50 * spot.y}cqmin`;
  }

  dismiss(): void {
    this.#known.add(this.#tool);
    this.#label.hidden = true;
  }
}
