// A scene of one cloth, one ball and a level floor in Rapier, with self-contact.

import RAPIER from "@dimforge/rapier3d-simd-compat";

await RAPIER.init();

/** Its edges' natural frequency in Hz. With its default particle radius, that keeps its cloth from crossing. */
const FREQUENCY = 120;

const vector = ([x, y, z], factor = 1) => ({ x: factor * x, y: factor * y, z: factor * z });

/** Offers `step`, `positions` and `free`, as a `Simulation` does. */
export function rapierSimulation({ objects: [cloth, ball, floor] }) {
  const world = new RAPIER.World(vector([0, -9.81, 0]));
  world.timestep = 1 / 60;
  const { ColliderDesc, SoftBodyDesc } = RAPIER;
  const [x, y, z] = floor.point;
  world.createCollider(ColliderDesc.ball(ball.radius).setTranslation(...ball.position).setFriction(ball.friction));
  world.createCollider(ColliderDesc.cuboid(5, 0.5, 5).setTranslation(x, y - 0.5, z).setFriction(floor.friction));

  const { size, resolution, fabric } = cloth;
  const [warp, weft] = [cloth.warp, cloth.weft].map((along, axis) => vector(along, size[axis] / (resolution[axis] - 1)));
  const description = SoftBodyDesc.cloth(vector(cloth.origin), warp, weft, ...resolution)
    .setSoftness(FREQUENCY, 1)
    .setMass(fabric.areal_density * size[0] * size[1])
    .setSelfContacts(true);
  const body = world.createSoftBody(description);
  return { step: () => world.step(), positions: () => body.particlePositions(), free: () => world.free() };
}
