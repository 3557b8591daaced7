// Moves, turns and stretches an object of any type, with its pins, its hinge and the events that name it.

import { AXES, type Axis, DEGREE, rotated, rotationOf, turned } from "../rotation";
import type { Run } from "../scene/run";
import { add, boxRound, dot, normalize, scale, subtract, type Vec3, vertexAt } from "../vector";
import { type Draft, eventsOf, groupOf, isRectangle, type Thing } from "./draft";
import { carryPins } from "./pins";

/** A turn about an axis through the object's pivot, and then a shift in metres. */
export interface Motion {
  shift?: Vec3;
  turn?: { axis: Axis; degrees: number };
}

/** Where an object is at time 0. */
export interface Stance {
  pivot: Vec3;
  /** Its vertices, and the corners of the box round them. A plane has none. */
  points: Vec3[];
  box: [Vec3, Vec3];
}

type Mapping = (point: Vec3) => Vec3;

/** To a micrometre, which keeps rounding errors out of the scene's text. */
export const tidy = (vector: Vec3): Vec3 => vector.map((x) => Number(x.toFixed(6)) + 0) as Vec3;

export function stanceOf(run: Run, thing: Thing): Stance {
  const [positions] = run.simulation.mesh(thing.name);
  const points = Array.from({ length: positions.length / 3 }, (_, index) => vertexAt(positions, index));
  const own = thing.type === "water" ? ([0, thing.level ?? 0, 0] as Vec3) : (thing.point ?? thing.position);
  const box = boxRound(points);
  return { points, box, pivot: own && !isRectangle(thing) ? own : tidy(scale(add(...box), 0.5)) };
}

/** Of its box. A corner's number has a bit for each axis at whose far end it lies. */
export function cornersOf({ points, box }: Stance): Vec3[] {
  const corner = (_: unknown, at: number) => AXES.map((axis) => box[at & (1 << axis) ? 1 : 0][axis]) as Vec3;
  return points.length > 0 ? Array.from({ length: 8 }, corner) : [];
}

/** The axes along which it can move, and those about which it can turn. */
export function freedomOf({ type, hinge }: Thing): Record<"shifts" | "turns", readonly Axis[]> {
  if (type === "water") return { shifts: [1], turns: [] };
  return { shifts: AXES, turns: type === "body" || type === "garment" ? [1] : type === "sphere" && !hinge ? [] : AXES };
}

export function carried(point: Vec3, pivot: Vec3, { shift = [0, 0, 0], turn }: Motion): Vec3 {
  const offset = subtract(point, pivot);
  return add(add(pivot, shift), turn ? turned(offset, turn.axis, turn.degrees * DEGREE) : offset);
}

export function move(draft: Draft, thing: Thing, { pivot, points }: Stance, motion: Motion): void {
  const { turn } = motion;
  const place = (point: Vec3) => tidy(carried(point, pivot, motion));
  const direct = (vector: Vec3) => carried(vector, [0, 0, 0], { turn });
  if (thing.type === "water") return void (thing.level = place(pivot)[1]);

  carryPoints(draft, thing, place);
  change(thing, isRectangle(thing) ? ["warp", "weft"] : ["normal", "velocity", "spin"], direct);
  change(thing.hinge ?? {}, ["axis"], direct);
  if (!turn) return thing.pins?.forEach((box) => change(box, ["min", "max"], place));
  carryPins(thing, points, place);
  if (!isRectangle(thing)) change(thing, ["rotation"], (it) => rotationOf((vector) => direct(rotated(vector, it))));
  if (thing.heading !== undefined) thing.heading = (thing.heading + turn.degrees) % 360;
}

/** Scales its places along a direction, about its pivot. A rectangle's `size` is left to the caller. */
export function stretch(draft: Draft, thing: Thing, { pivot, points }: Stance, direction: Vec3, factor: number): void {
  const unit = normalize(direction);
  const place = (point: Vec3) => tidy(add(point, scale(unit, (factor - 1) * dot(subtract(point, pivot), unit))));
  carryPoints(draft, thing, place);
  carryPins(thing, points, place);
}

function carryPoints(draft: Draft, thing: Thing, place: Mapping): void {
  change(thing, isRectangle(thing) ? ["origin"] : ["position", "from", "to", "point"], place);
  change(thing.hinge ?? {}, ["point"], place);
  for (const event of eventsOf(draft, groupOf(draft, thing))) {
    change(event, ["point"], place);
    event.blade &&= event.blade.map(place);
  }
}

/** Those of the keys that it has. */
function change<Key extends string>(owner: Partial<Record<NoInfer<Key>, Vec3>>, keys: Key[], how: Mapping): void {
  for (const key of keys) if (owner[key]) owner[key] = tidy(how(owner[key]));
}
