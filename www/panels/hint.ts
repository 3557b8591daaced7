// A label on the cloth that invites the first grab.

import { spotOf } from "../input/camera";
import { cloths } from "../scene/format";
import type { Run } from "../scene/run";
import { vertexAt } from "../vector";
import { byId, setShown } from "./dom";

const SHOWN_FOR_S = 15;

export class Hint {
  readonly #label = byId("hint");
  #wanted = true;

  /** Moves the label to the middle of the last cloth. */
  follow(run: Run): void {
    if (run.simulation.time > SHOWN_FOR_S) this.dismiss();
    if (!this.#wanted) return;
    const cloth = cloths(run.scene).at(-1);
    const middle = cloth && (cloth.resolution[1] >> 1) * cloth.resolution[0] + (cloth.resolution[0] >> 1);
    const spot = cloth && spotOf(run.camera, vertexAt(run.simulation.positions(cloth.name), middle ?? 0));
    setShown(this.#label, spot !== undefined);
    if (spot) this.#label.style.translate = `${50 * spot.x}cqmin ${50 * spot.y}cqmin`;
  }

  dismiss(): void {
    this.#wanted = false;
    this.#label.hidden = true;
  }
}
