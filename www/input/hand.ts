// One pointer's hold on a cloth, a solid, a body or the water, as commands.

import type { Picked } from "pliant";

import type { Run } from "../scene/run";
import { add, clamp, length, subtract, type Vec3, vertexAt } from "../vector";
import { angleOf, pointAt, pointOnLevel, rayThrough, type Spot } from "./camera";
import { WORLD } from "./stroke";

const HANDS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** The cloth vertex, the movable solid or the water under a spot, or within `reach` of it. */
export function pick(run: Run, spot: Spot, reach: number): Picked | undefined {
  return run.simulation.pick(run.camera.position, rayThrough(run.camera, spot), angleOf(run.camera, reach));
}

/** The name of any object there, one that cannot be moved too. */
export function objectAt({ simulation, camera }: Run, spot: Spot, reach: number): string | undefined {
  return simulation.objectAt(camera.position, rayThrough(camera, spot), angleOf(camera, reach));
}

/** Only cloth takes a pin. */
export function togglePin(run: Run, hit: Picked): void {
  if (isCloth(hit)) run.apply({ do: hit.pinned ? "unpin" : "pin", object: hit.object, point: hit.point });
}

function isCloth({ solid, water, body, garment }: Picked): boolean {
  return !solid && !water && !body && !garment;
}

/** A hand's number that no pointer has and, if there is a choice, that the scene's own events do not use. */
export function freeHand(run: Run, held: Hand[]): number | undefined {
  const free = HANDS.filter((number) => held.every((hand) => hand.number !== number));
  const scripted = new Set(run.scene.events.map((event) => event.hand));
  return free.find((number) => !scripted.has(number)) ?? free[0];
}

export class Hand {
  readonly number: number;
  readonly #run: Run;
  readonly #hit: Picked;
  readonly #vertex: number;
  /** From the pointer to the vertex, kept so that the cloth does not jump when taken. */
  readonly #offset: Vec3;

  constructor(run: Run, number: number, hit: Picked, spot: Spot, verb: "grab" | "pose" = "grab") {
    this.number = number;
    this.#run = run;
    this.#hit = hit;
    this.#vertex = isCloth(hit) ? nearestVertex(run.simulation.positions(hit.object), hit.point) : 0;
    this.#offset = subtract(hit.point, pointAt(run.camera, spot, hit.point));
    run.apply({ do: verb, object: hit.object, point: hit.point, hand: number });
  }

  /** Whether the vertex was pinned when taken; it is then pinned again on release. */
  get pinned(): boolean {
    return this.#hit.pinned;
  }

  /** Pulls within the plane that faces the camera, or stirs along the water's level. */
  drag(spot: Spot): void {
    const [{ camera }, { point: taken, water }] = [this.#run, this.#hit];
    const under = water ? pointOnLevel(camera, spot, taken[1]) : add(pointAt(camera, spot, taken), this.#offset);
    if (under) this.reach(under);
  }

  protected reach(place: Vec3): void {
    this.#run.apply({ do: "drag", point: place.map((x) => clamp(x, -WORLD, WORLD)) as Vec3, hand: this.number });
  }

  release(pinned = this.pinned): void {
    this.#run.apply({ do: "release", hand: this.number });
    if (pinned === this.pinned || !isCloth(this.#hit)) return;
    const point = vertexAt(this.#run.simulation.positions(this.#hit.object), this.#vertex);
    togglePin(this.#run, { ...this.#hit, point });
  }
}

function nearestVertex(positions: Float32Array, point: Vec3): number {
  let nearest = { index: 0, distance: Infinity };
  for (let index = 0; 3 * index < positions.length; index++) {
    const distance = length(subtract(vertexAt(positions, index), point));
    if (distance < nearest.distance) nearest = { index, distance };
  }
  return nearest.index;
}
