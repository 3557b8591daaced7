// The scissors under a pointer. A drag is a line for them to cut along, and a click is one snip.
// By their handles they are carried about without cutting, and a click there shuts or opens them.

import type { ScissorsReport } from "pliant";

import type { Run } from "../scene/run";
import { rounded } from "../text";
import { add, clamp, cross, dot, length, normalize, scale, subtract, type Vec3 } from "../vector";
import { metresAt, pointAt, rayThrough, type Spot, spotOf } from "./camera";
import { pick } from "./hand";
import { coarse, Stroke } from "./stroke";
import { Trail } from "./trail";

/** Their length on the screen, in a spot's units. They keep a size that is within a factor of that. */
const SPAN = 0.5;
const LEEWAY = 1.6;
/** In their lengths: one snip, and the radius of the handles. */
const SNIP = 0.29;
const GRIP = 0.15;
/** CSS pixels: how far a drag goes before it shows its heading, and how near to their bite it carries on a cut. */
const LEAD = 10;
const NEAR = 22;
/** Cloth under the pointer that is further on than this slope explains is another layer, which they leave alone. */
const STEEPEST = 4;

/** Whether a spot is on the scissors' handles. */
export function isOnHandles(run: Run, spot: Spot): boolean {
  const scissors = run.simulation.scissors();
  if (!scissors) return false;
  return length(subtract(pointAt(run.camera, spot, scissors.grip), scissors.grip)) < GRIP * scissors.size;
}

/** Shuts open scissors, which cuts as far as their points, and opens shut ones. */
export function workScissors(run: Run): void {
  const scissors = run.simulation.scissors();
  if (!scissors) return;
  run.apply({ do: "scissors", jump: true });
  run.apply({ do: "scissors", opening: scissors.opening < 0.5 ? 1 : 0 });
}

export function scissorsStroke(run: Run, spot: Spot, pixel: number, trails: SVGElement): Stroke {
  const scissors = run.simulation.scissors();
  if (scissors && isOnHandles(run, spot)) return new Carry(run, scissors, spot, pixel);
  return new Cutting(run, spot, pixel, trails);
}

class Carry extends Stroke {
  readonly #run: Run;
  readonly #grip: Vec3;
  /** From the pointer to their throat. */
  readonly #offset: Vec3;
  #begun = false;

  constructor(run: Run, { point, grip }: ScissorsReport, spot: Spot, pixel: number) {
    super(spot, pixel);
    this.#run = run;
    this.#grip = grip;
    this.#offset = subtract(point, pointAt(run.camera, spot, grip));
  }

  end(): void {
    // They stay where they were left.
  }

  protected advance(spot: Spot): void {
    const point = add(pointAt(this.#run.camera, spot, this.#grip), this.#offset);
    // A jump on the spot ends what they were doing, and begins an action.
    if (!this.#begun) this.#run.apply({ do: "scissors", jump: true });
    this.#begun = true;
    this.#run.apply({ do: "scissors", point: coarse(point, metresAt(this.#run.camera, this.pixel, point)) });
  }

  protected click(): void {
    workScissors(this.#run);
  }
}

class Cutting extends Stroke {
  readonly #run: Run;
  readonly #start: Spot;
  readonly #trail: Trail;
  /** The latest point on cloth under the pointer. Before there is one, the nearest cloth gives the depth. */
  #anchor: Vec3;
  #hasTouched = false;
  readonly #first: Vec3;
  #begun = false;

  constructor(run: Run, spot: Spot, pixel: number, trails: SVGElement) {
    super(spot, pixel);
    this.#run = run;
    this.#start = spot;
    this.#trail = new Trail(trails, "scissors", spot);
    let nearest;
    for (let reach = NEAR * pixel; !nearest && reach < 4; reach *= 2) nearest = pick(run, spot, reach);
    this.#anchor = nearest?.point ?? run.camera.target;
    this.#first = this.#under(spot);
  }

  end(): void {
    this.#trail.fade();
  }

  protected advance(spot: Spot): void {
    this.#trail.add(spot);
    const point = this.#under(spot);
    if (!this.#begun) {
      if (this.pixels(spot, this.#start) < LEAD) return;
      const scissors = this.#run.simulation.scissors();
      const from = scissors && this.#pixelsTo(scissors.bite) < NEAR ? scissors.bite : this.#first;
      this.#place(from, subtract(point, this.#first));
      this.#begun = true;
    }
    this.#snip(point);
  }

  /** Near the scissors it carries their cut on, towards the pointer if that is ahead. Elsewhere it fetches them. */
  protected click(): void {
    const { camera, simulation } = this.#run;
    const scissors = simulation.scissors();
    let from = this.#first;
    const above = pointAt(camera, { x: this.#start.x + 0.03, y: this.#start.y - 0.1 }, from);
    let heading = scissors?.heading ?? subtract(above, from);
    if (scissors && this.#pixelsTo(scissors.bite) * this.pixel < SPAN * 0.7) {
      const towards = subtract(from, scissors.bite);
      if (this.#pixelsTo(scissors.bite) > LEAD && dot(towards, heading) > 0) heading = towards;
      from = scissors.bite;
    }
    const size = this.#place(from, heading);
    this.#snip(add(from, scale(normalize(heading), SNIP * size)));
  }

  /** Puts them at a point, leaning so that the camera sees them from the side. Returns their size. */
  #place(point: Vec3, heading: Vec3): number {
    const { camera, simulation } = this.#run;
    const toEye = normalize(subtract(camera.position, point));
    const side = normalize(cross(toEye, heading));
    const up = add(toEye, scale(side, side[1] < 0 ? -1.2 : 1.2));
    const fitting = clamp(rounded(metresAt(this.#run.camera, SPAN, point), 2), 0.01, 100);
    const present = simulation.scissors()?.size ?? 0;
    const size = present > fitting / LEEWAY && present < fitting * LEEWAY ? present : fitting;
    const pose = { point: coarse(point, size / 200), heading: direction(heading), up: direction(up) };
    this.#run.apply({ do: "scissors", ...pose, opening: 1, size, jump: true });
    return size;
  }

  #snip(point: Vec3): void {
    this.#run.apply({ do: "snip", point: coarse(point, metresAt(this.#run.camera, this.pixel, point)) });
  }

  /** The point of the cloth under a spot, or else the one as deep in the view as the last. */
  #under(spot: Spot): Vec3 {
    const { camera, simulation } = this.#run;
    const level = pointAt(camera, spot, this.#anchor);
    const hit = simulation.hit(camera.position, rayThrough(camera, spot));
    const allowed = STEEPEST * length(subtract(level, this.#anchor)) + metresAt(this.#run.camera, SPAN / 4, level);
    if (!hit || (this.#hasTouched && length(subtract(hit, level)) > allowed)) return level;
    this.#hasTouched = true;
    return (this.#anchor = hit);
  }

  /** From where the stroke began. */
  #pixelsTo(point: Vec3): number {
    const spot = spotOf(this.#run.camera, point);
    return spot ? this.pixels(spot, this.#start) : Infinity;
  }
}

/** Two digits are enough, and short to write. A vector with no direction gives x. */
function direction(vector: Vec3): Vec3 {
  return length(vector) > 0 ? coarse(normalize(vector), 0.01) : [1, 0, 0];
}
