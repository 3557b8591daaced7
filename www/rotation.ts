// Turns about the world's axes, and a scene's `rotation`: degrees about x, then y, then z.

import { clamp, type Vec3 } from "./vector";

export type Axis = 0 | 1 | 2;

export const AXES = [0, 1, 2] as const;
export const DEGREE = Math.PI / 180;

export const along = (axis: Axis, size = 1): Vec3 => AXES.map((it) => (it === axis ? size : 0)) as Vec3;

/** The other two, in the order that a positive turn takes one to the other. */
export const across = (axis: Axis): [Axis, Axis] => [((axis + 1) % 3) as Axis, ((axis + 2) % 3) as Axis];

/** Turns a vector about an axis, by radians. */
export function turned(vector: Vec3, axis: Axis, angle: number): Vec3 {
  const [[a, b], cos, sin] = [across(axis), Math.cos(angle), Math.sin(angle)];
  const result: Vec3 = [...vector];
  result[a] = cos * vector[a] - sin * vector[b];
  result[b] = sin * vector[a] + cos * vector[b];
  return result;
}

export function rotated(vector: Vec3, rotation: Vec3): Vec3 {
  return AXES.reduce((it, axis) => turned(it, axis, rotation[axis] * DEGREE), vector);
}

/** The rotation that a linear map is. Of the two ways to write it, the one with the smaller angles. */
export function rotationOf(turn: (vector: Vec3) => Vec3): Vec3 {
  const [a, b, c] = [turn(along(0)), turn(along(1)), turn(along(2))];
  const y = Math.asin(clamp(-a[2], -1, 1)) / DEGREE;
  // At a right angle about y, the turns about x and z are about the same line.
  if (Math.hypot(a[0], a[1]) < 1e-7) return [0, y, Math.atan2(-b[0], b[1]) / DEGREE];
  const first: Vec3 = [Math.atan2(b[2], c[2]) / DEGREE, y, Math.atan2(a[1], a[0]) / DEGREE];
  const second = [first[0] + 180, 180 - y, first[2] + 180].map((it) => (it > 180 ? it - 360 : it)) as Vec3;
  const size = (angles: Vec3) => angles.reduce((sum, it) => sum + Math.abs(it), 0);
  return size(second) < size(first) ? second : first;
}
