// A scene's one cloth as a JoltPhysics.js soft body, with the same masses, stiffness, pins and damping.

/** The package's only SIMD builds are its multithreaded ones. Here they get no worker, as Pliant has none. */
export const BUILDS = { scalar: "jolt-physics/wasm", SIMD: "jolt-physics/wasm-multithread" };

/** @param {keyof typeof BUILDS} build */
export const loadJolt = async (build) => (await import(BUILDS[build])).default();

/** An empty world with one collision layer. Its default gravity is a scene's too. */
function createWorld(Jolt) {
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  const settings = new Jolt.JoltSettings();
  settings.mMaxWorkerThreads = 0;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  return new Jolt.JoltInterface(settings);
}

/** The cloth's mesh and constraints, relative to its origin. Its cells must be square and its yarns alike. */
function createMesh(Jolt, { size, resolution: [columns, rows], origin, warp, weft, fabric, pins }) {
  const spacing = size[0] / (columns - 1);
  const mesh = new Jolt.SoftBodySharedSettings();
  const vertex = new Jolt.SoftBodySharedSettingsVertex();
  const share = (index, count) => (index === 0 || index === count - 1 ? 0.5 : 1);
  for (let j = 0; j < rows; j++) {
    for (let i = 0; i < columns; i++) {
      const offset = warp.map((_, axis) => spacing * (i * warp[axis] + j * weft[axis]));
      const point = offset.map((value, axis) => value + origin[axis]);
      const pinned = pins.some(({ min, max }) => point.every((value, axis) => min[axis] <= value && value <= max[axis]));
      const mass = fabric.areal_density * spacing ** 2 * share(i, columns) * share(j, rows);
      vertex.mPosition = new Jolt.Float3(...offset);
      vertex.mInvMass = pinned ? 0 : 1 / mass;
      mesh.mVertices.push_back(vertex);
      if (i === 0 || j === 0) continue;
      const corner = j * columns + i;
      mesh.AddFace(new Jolt.SoftBodySharedSettingsFace(corner, corner - columns, corner - columns - 1, 0));
      mesh.AddFace(new Jolt.SoftBodySharedSettingsFace(corner, corner - columns - 1, corner - 1, 0));
    }
  }

  // In a square cell, an edge's spring constant is the stretch modulus and each diagonal's is the shear modulus.
  // Distance bending has no exact match for a bending modulus; this one has its unit and order of size.
  const attributes = new Jolt.SoftBodySharedSettingsVertexAttributes();
  attributes.mCompliance = 1 / fabric.stretch[0];
  attributes.mShearCompliance = 1 / fabric.shear;
  attributes.mBendCompliance = spacing ** 2 / fabric.bend[0];
  mesh.CreateConstraints(attributes, 1, Jolt.SoftBodySharedSettings_EBendType_Distance);
  mesh.Optimize();
  return mesh;
}

/** Offers `step`, `positions` and `free`, as a `Simulation` does. */
export function joltSimulation(Jolt, cloth, substeps) {
  const world = createWorld(Jolt);
  const place = [new Jolt.RVec3(...cloth.origin), new Jolt.Quat(0, 0, 0, 1)];
  const settings = new Jolt.SoftBodyCreationSettings(createMesh(Jolt, cloth), ...place, 0);
  settings.mNumIterations = substeps;
  settings.mLinearDamping = cloth.damping;
  settings.mAllowSleeping = false;
  settings.mUpdatePosition = false;
  const bodies = world.GetPhysicsSystem().GetBodyInterface();
  const body = bodies.CreateSoftBody(settings);
  bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
  const vertices = Jolt.castObject(body.GetMotionProperties(), Jolt.SoftBodyMotionProperties).GetVertices();

  return {
    step: () => world.Step(1 / 60, 1),
    positions: () =>
      Array.from({ length: vertices.size() }, (_, index) => {
        const offset = vertices.at(index).mPosition;
        return [offset.GetX(), offset.GetY(), offset.GetZ()].map((value, axis) => value + cloth.origin[axis]);
      }).flat(),
    free: () => Jolt.destroy(world),
  };
}
