// The handles on the chosen object: an arrow along each axis, and an arc about each. They keep their size on the screen.

import { metresAt, rayThrough, type Spot, spotOf } from "../input/camera";
import { coarse } from "../input/stroke";
import { across, along, type Axis, DEGREE } from "../rotation";
import type { Camera } from "../scene/format";
import { add, clamp, dot, length, normalize, scale, subtract, type Vec3 } from "../vector";
import type { Motion } from "./placing";

/** CSS pixels of an arrow. An arc's radius is a share of that. */
const ARROW = 104;
const ARC = 0.62;
/** A turn goes in steps of so many degrees, and a shift in a power of ten that spans at most so many CSS pixels. */
const NOTCH = { degrees: 5, pixels: 6 };
/** The cosine with the line of sight beyond which an arrow points at the eye, and below which an arc is edge on. */
const [END_ON, EDGE_ON] = [0.98, 0.1];

export interface Handle {
  kind: "shift" | "turn";
  axis: Axis;
  line: Spot[];
}

/** `pixel` is a CSS pixel, in a spot's units. */
export interface Sight {
  camera: Camera;
  pivot: Vec3;
  pixel: number;
}

export function handlesAt(
  { camera, pivot, pixel }: Sight,
  freedom: Record<"shifts" | "turns", readonly Axis[]>,
): Handle[] {
  const [size, toEye] = [metresAt(camera, ARROW * pixel, pivot), normalize(subtract(camera.position, pivot))];
  // One that would lead well away from the eye is turned round, but y always points up.
  const arm = (axis: Axis, share: number) => along(axis, share * size * (axis !== 1 && toEye[axis] < -0.4 ? -1 : 1));
  const line = (offsets: Vec3[]) => offsets.flatMap((offset) => spotOf(camera, add(pivot, offset)) ?? []);
  const arc = (axis: Axis) =>
    Array.from({ length: 13 }, (_, step) => {
      const [[a, b], angle] = [across(axis), (9 + 6 * step) * DEGREE];
      return add(arm(a, ARC * Math.cos(angle)), arm(b, ARC * Math.sin(angle)));
    });
  return [
    ...freedom.turns
      .filter((axis) => Math.abs(toEye[axis]) > EDGE_ON)
      .map((axis): Handle => ({ kind: "turn", axis, line: line(arc(axis)) })),
    ...freedom.shifts
      .filter((axis) => Math.abs(toEye[axis]) < END_ON)
      .map((axis): Handle => ({ kind: "shift", axis, line: line([arm(axis, 0.2), arm(axis, 1)]) })),
  ];
}

/** The nearest within `reach` of a spot. */
export function handleNear(handles: Handle[], spot: Spot, reach: number): Handle | undefined {
  const between = (a: Spot, b: Spot): Vec3 => [b.x - a.x, b.y - a.y, 0];
  const toSegment = (a: Spot, b: Spot) => {
    const [run, offset] = [between(a, b), between(a, spot)];
    return length(subtract(offset, scale(run, clamp(dot(offset, run) / dot(run, run), 0, 1))));
  };
  const distance = ({ line }: Handle) => Math.min(...line.slice(1).map((end, at) => toSegment(line[at] ?? end, end)));
  return handles.filter((it) => distance(it) < reach).toSorted((a, b) => distance(a) - distance(b))[0];
}

/** What a drag of a handle from one spot to another does. Nothing, where the pointer is beyond the horizon. */
export function handleMotion(sight: Sight, { kind, axis }: Handle, spots: [Spot, Spot]): Motion | undefined {
  const toEye = subtract(sight.camera.position, sight.pivot);
  // An arrow is dragged in the plane through it that faces the eye best.
  const ends = onPlane(sight, kind === "turn" ? along(axis) : (toEye.with(axis, 0) as Vec3), spots);
  if (!ends) return undefined;
  const [[from, to], [a, b]] = [ends, across(axis)];
  if (kind === "shift") return notched(sight, along(axis, to[axis] - from[axis]));
  const angle = Math.atan2(from[a] * to[b] - from[b] * to[a], from[a] * to[a] + from[b] * to[b]);
  return { turn: { axis, degrees: NOTCH.degrees * Math.round(angle / DEGREE / NOTCH.degrees) } };
}

/** What a drag of the object itself does: it goes across the view. One that is `grounded` keeps its height. */
export function freeMotion(sight: Sight, grounded: boolean, spots: [Spot, Spot]): Motion | undefined {
  const ends = onPlane(sight, subtract(sight.camera.position, sight.camera.target), spots);
  const shift = ends && subtract(ends[1], ends[0]);
  return shift && notched(sight, grounded ? (shift.with(1, 0) as Vec3) : shift);
}

function notched({ camera, pivot, pixel }: Sight, shift: Vec3): Motion {
  return { shift: coarse(shift, metresAt(camera, NOTCH.pixels * pixel, pivot)) };
}

/** From the pivot to the points under two spots, on a plane through it. */
function onPlane({ camera, pivot }: Sight, normal: Vec3, spots: [Spot, Spot]): [Vec3, Vec3] | undefined {
  const toEye = subtract(camera.position, pivot);
  const [from, to] = spots.map((spot) => {
    const ray = rayThrough(camera, spot);
    const distance = -dot(toEye, normal) / dot(ray, normal);
    return distance > 0 && distance < Infinity ? add(toEye, scale(ray, distance)) : undefined;
  });
  return from && to && [from, to];
}
