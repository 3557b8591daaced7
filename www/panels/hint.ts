// A label on the cloth, the water or a body that says what to do with a tool, until that has been done.

import { spotOf } from "../input/camera";
import { cloths, type Tool } from "../scene/format";
import type { Run } from "../scene/run";
import { type Vec3, vertexAt } from "../vector";
import { byId, setShown, setText } from "./dom";

const SHOWN_FOR_S = 15;
const ADVICE: Record<Tool, string> = {
  grab: "Drag the cloth",
  pin: "Press to pin or unpin",
  knife: "Slash across the cloth",
  scissors: "Draw a line to cut along",
  paddle: "",
  pose: "",
};

export class Hint {
  readonly #label = byId("hint");
  /** The advice that has been followed, or shown for long enough. */
  readonly #known = new Set<string>();
  #advice = "";
  #place: () => Vec3 | undefined = () => undefined;
  /** In simulated seconds. */
  #until = SHOWN_FOR_S;

  offer(run: Run, tool: Tool): void {
    const { body, garment, water } = run.simulator;
    const special = garment?.advice(run, tool) ?? body?.advice(run, tool) ?? water?.advice(run, tool);
    [this.#advice, this.#place] = special ?? [ADVICE[tool], () => middleOfCloth(run)];
    this.#until = run.simulation.time + SHOWN_FOR_S;
    setText(byId("advice"), this.#advice);
    this.#label.hidden = true;
    this.follow(run);
  }

  follow(run: Run): void {
    if (run.simulation.time > this.#until) this.dismiss();
    if (this.#known.has(this.#advice)) return;
    const place = this.#place();
    const spot = place && spotOf(run.camera, place);
    setShown(this.#label, spot !== undefined);
    if (spot) this.#label.style.translate = `${50 * spot.x}cqmin ${50 * spot.y}cqmin`;
  }

  dismiss(): void {
    this.#known.add(this.#advice);
    this.#label.hidden = true;
  }
}

/** Of the last cloth. */
function middleOfCloth(run: Run): Vec3 | undefined {
  const cloth = cloths(run.scene).at(-1);
  if (!cloth) return undefined;
  const positions = run.simulation.positions(cloth.name);
  const [along, across] = cloth.type === "cloth" && !cloth.vertices ? cloth.resolution : [positions.length / 3, 1];
  return vertexAt(positions, (across >> 1) * along + (along >> 1));
}
