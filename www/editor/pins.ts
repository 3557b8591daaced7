// A cloth's pins are boxes along the world's axes. These functions find boxes that hold just the vertices wanted.

import { AXES } from "../rotation";
import { add, boxRound, dot, normalize, scale, subtract, type Vec3 } from "../vector";
import { type Box, isRectangle, type Thing } from "./draft";

/** Metres round the vertices: far more than a rounding error, and less than any mesh's spacing. */
const MARGIN = 2e-4;
/** More than any scene may have. */
const MOST_VERTICES = 4e6;

/** The vertices that are at the start of a direction, or with `both` at either end. */
type End = [direction: Vec3, both?: boolean];

const holds = ({ min, max }: Box, point: Vec3, margin = 0) =>
  AXES.every((axis) => point[axis] >= min[axis] - margin && point[axis] <= max[axis] + margin);

function boxAbout(points: Vec3[]): Box {
  const [min, max] = boxRound(points);
  const widened = (corner: Vec3, by: number) => add(corner, [by, by, by]).map((x) => Number(x.toFixed(5))) as Vec3;
  return { min: widened(min, -MARGIN), max: widened(max, MARGIN) };
}

/** One box if that holds no other vertex, or else those of each half. */
function boxesFor(wanted: Vec3[], others: Vec3[]): Box[] {
  if (wanted.length === 0) return [];
  const box = boxAbout(wanted);
  const intruders = others.filter((point) => holds(box, point));
  if (intruders.length === 0 || wanted.length === 1) return [box];
  const half = wanted.length >> 1;
  return [...boxesFor(wanted.slice(0, half), intruders), ...boxesFor(wanted.slice(half), intruders)];
}

function pinWhere(thing: Thing, points: Vec3[], isPinned: (point: Vec3) => boolean, place = (it: Vec3) => it): void {
  thing.pins = boxesFor(points.filter(isPinned).map(place), points.filter((it) => !isPinned(it)).map(place));
}

/** Keeps the same vertices pinned as they go to new places. */
export function carryPins(thing: Thing, points: Vec3[], place: (point: Vec3) => Vec3): void {
  const { pins } = thing;
  // The points are in single precision.
  if (pins?.length) pinWhere(thing, points, (point) => pins.some((box) => holds(box, point, 1e-6)), place);
}

/** The usual ways to pin it, by their labels. */
export function pinnings(thing: Thing): Record<string, End[]> {
  const { warp = [0, 0, 1], weft = [1, 0, 0], from = [0, 0, 0], to = [1, 0, 0] } = thing;
  if (thing.type === "rope") return { "One end": [[subtract(to, from)]], "Both ends": [[subtract(to, from), true]] };
  if (!isRectangle(thing)) return { "The top": [[[0, -1, 0]]] };
  // The highest edge, or on level cloth the first.
  const [steep, level] = Math.abs(weft[1]) > Math.abs(warp[1]) ? [weft, warp] : [warp, weft];
  const down = scale(steep, steep[1] > 0 ? -1 : 1);
  const sides: End = [level, true];
  return { "An edge": [[down]], "Two corners": [[down], sides], "Four corners": [[down, true], sides] };
}

/** Pins the vertices that are at all of these ends, and no others. Without any, it pins none. */
export function pinEnds(thing: Thing, points: Vec3[], ends: End[] | undefined): void {
  const tests = ends?.map(([direction, both]) => {
    const unit = normalize(direction);
    const [[low], [high]] = boxRound(points.map((point) => [dot(point, unit), 0, 0]));
    return (point: Vec3) => dot(point, unit) < low + MARGIN || (both === true && dot(point, unit) > high - MARGIN);
  });
  pinWhere(thing, points, (point) => tests?.every((test) => test(point)) ?? false);
}

/** Changes a rectangle's count of vertices or meshes. What was pinned stays so: single vertices, rows and patches. */
export function remesh(thing: Thing, change: () => void): void {
  const before = latticeOf(thing);
  change();
  const [after, pins] = [latticeOf(thing), thing.pins ?? []];
  const [columns = 0, rows = 0] = after.counts;
  // A count that is out of range is for the scene's reader to refuse.
  if (pins.length === 0 || !(Math.min(columns, rows) >= 2 && columns * rows <= MOST_VERTICES)) return;
  const wasPinned = (index: number[]) => pins.some((box) => holds(box, before.place(index), 1e-6));
  const inOther = (index: number[], from: Lattice, to: Lattice) =>
    index.map((it, way) => (it * ((to.counts[way] ?? 0) - 1)) / ((from.counts[way] ?? 0) - 1));
  const nearest = before
    .indices()
    .filter(wasPinned)
    .map((it) => inOther(it, before, after).map(Math.round).join());
  const pinned = new Set(nearest);
  const isPinned = (index: number[]) => {
    const [i = 0, j = 0] = inOther(index, after, before);
    const round = [Math.floor(i), Math.ceil(i)].flatMap((a) => [Math.floor(j), Math.ceil(j)].map((b) => [a, b]));
    return pinned.has(index.join()) || round.every(wasPinned);
  };
  const places = (wanted: boolean) =>
    after
      .indices()
      .filter((it) => isPinned(it) === wanted)
      .map(after.place);
  thing.pins = boxesFor(places(true), places(false));
}

interface Lattice {
  /** Of vertices, along the warp and the weft. */
  counts: number[];
  indices: () => number[][];
  place: (index: number[]) => Vec3;
}

function latticeOf({ origin = [0, 0, 0], warp, weft, size = [], resolution, meshes, segments }: Thing): Lattice {
  const counts =
    (resolution as number[] | undefined) ?? (meshes as number[]).map((it) => it * (segments as number) + 1);
  const steps = [warp, weft].map((it, way) =>
    scale(normalize(it ?? origin), (size[way] ?? 0) / ((counts[way] ?? 0) - 1)),
  );
  const [columns = 0, rows = 0] = counts;
  return {
    counts,
    indices: () => Array.from({ length: columns * rows }, (_, at) => [at % columns, Math.floor(at / columns)]),
    place: (index) => steps.reduce((point, step, way) => add(point, scale(step, index[way] ?? 0)), origin),
  };
}
