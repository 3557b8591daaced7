// Camera moves, and the way between the window and the world. y is up.

import type { Camera } from "../scene/format";
import { add, clamp, cross, dot, length, normalize, scale, subtract, type Vec3 } from "../vector";

/** CSS pixels right of and below the viewport's centre, over half its shorter side. */
export interface Spot {
  x: number;
  y: number;
}

/** Radians; short of the pole, where "up" has no meaning. */
const STEEPEST = 1.55;
/** Metres from the target. */
const NEAREST = 0.01;
const FARTHEST = 500;

export function orbit(camera: Camera, right: number, up: number): Camera {
  const offset = subtract(camera.position, camera.target);
  const azimuth = Math.atan2(offset[0], offset[2]) + right;
  const elevation = clamp(Math.atan2(offset[1], Math.hypot(offset[0], offset[2])) + up, -STEEPEST, STEEPEST);
  const level = Math.cos(elevation);
  const direction: Vec3 = [level * Math.sin(azimuth), Math.sin(elevation), level * Math.cos(azimuth)];
  return { ...camera, position: add(camera.target, scale(direction, length(offset))) };
}

/** Slides the camera so that what is at the target's depth moves from one spot to another. */
export function pan(camera: Camera, from: Spot, to: Spot): Camera {
  const shift = subtract(pointAt(camera, from, camera.target), pointAt(camera, to, camera.target));
  return { ...camera, position: add(camera.position, shift), target: add(camera.target, shift) };
}

/** Multiplies the distance to the target. */
export function zoom(camera: Camera, factor: number): Camera {
  const offset = subtract(camera.position, camera.target);
  const distance = length(offset);
  const next = clamp(distance * factor, Math.min(NEAREST, distance), Math.max(FARTHEST, distance));
  return { ...camera, position: add(camera.target, scale(offset, next / distance)) };
}

/** The unit direction from the eye through a spot. */
export function rayThrough(camera: Camera, spot: Spot): Vec3 {
  const { forward, right, up, spread } = lens(camera);
  return normalize(add(forward, add(scale(right, spot.x * spread), scale(up, -spot.y * spread))));
}

/** The point under a spot that is as deep in the view as another. */
export function pointAt(camera: Camera, spot: Spot, other: Vec3): Vec3 {
  const { forward } = lens(camera);
  const ray = rayThrough(camera, spot);
  return add(camera.position, scale(ray, dot(subtract(other, camera.position), forward) / dot(ray, forward)));
}

/** The point under a spot that lies at some height, unless the spot is beyond that level's horizon. */
export function pointOnLevel(camera: Camera, spot: Spot, height: number): Vec3 | undefined {
  const ray = rayThrough(camera, spot);
  const distance = (height - camera.position[1]) / ray[1];
  return distance > 0 && distance < Infinity ? add(camera.position, scale(ray, distance)) : undefined;
}

/** Where a point appears, unless it is behind the eye. */
export function spotOf(camera: Camera, point: Vec3): Spot | undefined {
  const { forward, right, up, spread } = lens(camera);
  const offset = subtract(point, camera.position);
  const half = dot(offset, forward) * spread;
  return half > 0 ? { x: dot(offset, right) / half, y: -dot(offset, up) / half } : undefined;
}

/** The radians that a short length on the screen spans, in a spot's units. */
export function angleOf(camera: Camera, span: number): number {
  return span * lens(camera).spread;
}

/** The metres that it spans at a point. */
export function metresAt(camera: Camera, span: number, point: Vec3): number {
  return angleOf(camera, span) * length(subtract(point, camera.position));
}

function lens(camera: Camera): { forward: Vec3; right: Vec3; up: Vec3; spread: number } {
  const forward = normalize(subtract(camera.target, camera.position));
  const level = cross(forward, [0, 1, 0]);
  const right: Vec3 = length(level) > 1e-6 ? normalize(level) : [1, 0, 0];
  return { forward, right, up: cross(right, forward), spread: Math.tan((camera.fov * Math.PI) / 360) };
}
