// A solid's own frame. A canoe's has x forward, y up from the keel, and z to the right.

import type { SolidReport } from "pliant";

import { rotated } from "../rotation";
import { type Paddle, type Scene, solidReport } from "../scene/format";
import type { Run } from "../scene/run";
import { add, dot, subtract, type Vec3 } from "../vector";

/** The paddle that the user works: the first that a canoe holds. */
export function heldPaddle(scene: Scene): Paddle | undefined {
  return scene.objects.find((it): it is Paddle => it.type === "paddle" && "canoe" in it);
}

/** That paddle's canoe, as it is now. */
export function paddledHull(run: Run): SolidReport | undefined {
  const name = heldPaddle(run.scene)?.canoe;
  return name === undefined ? undefined : solidReport(run.report, name);
}

/** A direction of the solid's frame, in the world. */
export function outwards({ rotation }: SolidReport, vector: Vec3): Vec3 {
  return rotated(vector, rotation);
}

/** A direction of the world, in the solid's frame. */
export function inwards(solid: SolidReport, vector: Vec3): Vec3 {
  const along = (axis: Vec3) => dot(vector, outwards(solid, axis));
  return [along([1, 0, 0]), along([0, 1, 0]), along([0, 0, 1])];
}

export const toWorld = (solid: SolidReport, point: Vec3): Vec3 => add(solid.position, outwards(solid, point));
export const toSolid = (solid: SolidReport, point: Vec3): Vec3 => inwards(solid, subtract(point, solid.position));
