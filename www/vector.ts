// The little vector arithmetic that the camera needs.

import type { Vec3 } from "pliant";

export type { Vec3 };

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vec3): number => Math.hypot(...a);
export const normalize = (a: Vec3): Vec3 => scale(a, 1 / length(a));

export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** One vertex of a flat array of x, y, z. */
export function vertexAt(positions: Float32Array, index: number): Vec3 {
  const [x = 0, y = 0, z = 0] = positions.subarray(3 * index, 3 * index + 3);
  return [x, y, z];
}

/** The least and the greatest corner of the box round some points. */
export function boxRound(points: Vec3[]): [Vec3, Vec3] {
  const end = (choose: (a: number, b: number) => number) =>
    [0, 1, 2].map((axis) => points.reduce((it, point) => choose(it, point[axis] ?? 0), points[0]?.[axis] ?? 0)) as Vec3;
  return [end(Math.min), end(Math.max)];
}
