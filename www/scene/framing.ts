// A camera for a scene that gives none.

import { add, length, normalize, scale, subtract, type Vec3 } from "../vector";
import { type Camera, cloths, extent, type Scene, solids } from "./format";

const FOV = 35;
/** From the front, the right and a little above. */
const DIRECTION = normalize([0.5, 0.35, 0.8]);
/** A body is seen from nearer its own height, with room to reach and jump. */
const FOR_BODY = { direction: normalize([0.3, 0.14, 0.94]), room: 1.4 };

/** Frames the objects where they start, and the room below into which the cloth will swing or fall. */
export function frameObjects(scene: Scene, { min, max }: { min: Vec3; max: Vec3 }): Camera {
  const reach = Math.max(0, ...cloths(scene).map(extent));
  const floor = floorHeight(scene, max[1]);
  const falls = cloths(scene).some((cloth) => cloth.pins.length === 0);
  const lowest = falls && floor !== undefined ? floor : Math.max(max[1] - reach, floor ?? -Infinity);

  const low: Vec3 = [min[0], Math.min(min[1], lowest), min[2]];
  const target = scale(add(low, max), 0.5);
  const radius = length(subtract(max, low)) / 2 || 1;
  const hasBody = scene.objects.some((it) => it.type === "body");
  const { direction, room } = hasBody ? FOR_BODY : { direction: DIRECTION, room: 1 };
  const distance = (room * radius) / Math.sin((FOV * Math.PI) / 360);
  return { position: add(target, scale(direction, distance)), target, fov: FOV };
}

/** The height of the highest level plane below `top`. */
export function floorHeight(scene: Scene, top: number): number | undefined {
  const heights = solids(scene)
    .flatMap((solid) => (solid.type === "plane" && normalize(solid.normal)[1] > 0.99 ? [solid.point[1]] : []))
    .filter((height) => height <= top);
  return heights.length > 0 ? Math.max(...heights) : undefined;
}
