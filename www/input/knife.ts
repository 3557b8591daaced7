// A stroke of the knife: a fan of blades from the eye, through the pointer's places, to beyond all cloth.

import type { Run } from "../scene/run";
import { add, length, scale, subtract, type Vec3 } from "../vector";
import { angleOf, rayThrough, type Spot } from "./camera";
import { coarse, Stroke, WORLD } from "./stroke";
import { Trail } from "./trail";

/** The blades reach this many times as far as the scene did when the stroke began, since cloth moves. */
const MARGIN = 1.5;
/** The longest blade, in a spot's units. The far side of a much wider one would fall short of the cloth. */
const WIDEST = 0.25;

export class KnifeStroke extends Stroke {
  readonly #run: Run;
  readonly #reach: number;
  readonly #trail: Trail;
  #last: Spot;

  constructor(run: Run, spot: Spot, pixel: number, trails: SVGElement) {
    super(spot, pixel);
    this.#run = run;
    this.#last = spot;
    this.#trail = new Trail(trails, "knife", spot);
    const { min, max } = run.simulation.bounds();
    const [low, high] = [subtract(min, run.camera.position), subtract(max, run.camera.position)];
    this.#reach = MARGIN * length(([0, 1, 2] as const).map((axis) => Math.max(-low[axis], high[axis])) as Vec3);
  }

  end(): void {
    this.#trail.fade();
  }

  protected advance(to: Spot): void {
    const from = this.#last;
    const pieces = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / WIDEST);
    for (let piece = 1; piece <= pieces; piece++) {
      const spot = { x: from.x + ((to.x - from.x) * piece) / pieces, y: from.y + ((to.y - from.y) * piece) / pieces };
      const [[eye, start], [, end]] = [this.#sight(this.#last), this.#sight(spot)];
      this.#run.apply({ do: "cut", blade: [eye, start, end] });
      this.#last = spot;
    }
    this.#trail.add(to);
  }

  protected click(): void {
    // A knife that does not move cuts nothing.
  }

  /** The ends of the line of sight through a spot, within the space that commands may use. */
  #sight(spot: Spot): [Vec3, Vec3] {
    const { camera } = this.#run;
    const ray = rayThrough(camera, spot);
    let [near, far] = [0, this.#reach];
    for (const axis of [0, 1, 2] as const) {
      if (ray[axis] === 0) continue;
      const walls = [-WORLD, WORLD].map((wall) => (wall - camera.position[axis]) / ray[axis]);
      [near, far] = [Math.max(near, Math.min(...walls)), Math.min(far, Math.max(...walls))];
    }
    const at = (distance: number) => add(camera.position, scale(ray, distance));
    return [coarse(at(near), 0), coarse(at(far), (this.#reach * angleOf(camera, this.pixel)) / 2)];
  }
}
