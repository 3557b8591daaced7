// The package's API, in Node and so without a canvas.

import assert from "node:assert/strict";
import { test } from "node:test";
import init, {
  Building,
  Simulation,
  builtinScene,
  sceneFromLink,
  sceneToLink,
  compactScene,
} from "../../pkg/pliant.js";
import { fallingSheet, runTo } from "./support.mjs";

const [{ memory }, second] = await Promise.all([init(), init()]);

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

test("overlapping and repeated calls of init share one module", async () => {
  const simulation = new Simulation(fallingSheet);
  assert.equal(second.memory, memory);
  assert.equal((await init()).memory, memory);
  assert.equal(runTo(simulation, 1).frame, 1);
});

test("positions are x, y, z of each vertex, running along the warp first", () => {
  const positions = new Simulation(fallingSheet).positions("sheet");
  assert.ok(positions instanceof Float32Array);
  assert.equal(positions.length, 3 * 9 * 7);
  for (let index = 0; index < 9 * 7; index++) {
    const expected = [Math.floor(index / 9) / 6, 1, (index % 9) / 8];
    expected.forEach((value, axis) => near(positions[3 * index + axis], value, 1e-6));
  }
});

test("a cloth has its own colour, or one that sets it apart from the next", () => {
  const cloths = [{ name: "own", color: [0.1, 0.2, 0.3] }, { name: "a" }, { name: "b" }];
  const simulation = new Simulation(JSON.stringify({ objects: cloths.map((cloth) => ({ type: "cloth", ...cloth })) }));
  assert.deepEqual(simulation.color("own"), [0.1, 0.2, 0.3]);
  assert.notDeepEqual(simulation.color("a"), simulation.color("b"));
  assert.throws(() => simulation.color("c"), /no cloth is named "c"/);
});

test("an argument of the wrong type is named, and the simulation goes on", () => {
  const simulation = new Simulation(fallingSheet);
  for (const method of ["positions", "triangles", "color"]) {
    for (const name of [0, undefined]) assert.throws(() => simulation[method](name), /name: expected a string/);
  }
  assert.throws(() => simulation.apply(), /command: expected an object/);
  assert.throws(() => simulation.pick([0, 0], [0, 0, 1], 0), /origin: expected three numbers/);
  assert.equal(runTo(simulation, 1).frame, 1);
});

test("each cell has two triangles, which together use every vertex", () => {
  const triangles = new Simulation(fallingSheet).triangles("sheet");
  assert.ok(triangles instanceof Uint32Array);
  assert.equal(triangles.length, 3 * 2 * 8 * 6);
  assert.deepEqual(new Set(triangles), new Set(Array(9 * 7).keys()));
});

test("sixty steps are a second, in which free cloth falls g / 2", () => {
  const simulation = runTo(new Simulation(fallingSheet), 60);
  near(simulation.time, 1, 1e-12);
  near(1 - simulation.positions("sheet")[1], 9.81 / 2, 0.05);
  near(simulation.report().objects.sheet.mass, 0.15, 1e-6);
});

test("positions are a copy that later steps leave alone", () => {
  const simulation = new Simulation(fallingSheet);
  const before = simulation.positions("sheet");
  assert.ok(runTo(simulation, 5).positions("sheet")[1] < 1);
  assert.equal(before[1], 1);
});

test("a changed setting acts at once and survives in scene()", () => {
  const simulation = new Simulation(fallingSheet);
  simulation.apply({ do: "set", key: "gravity", value: [0, 2, 0] });
  for (const each of [simulation, new Simulation(simulation.scene())]) {
    near(runTo(each, 60).positions("sheet")[1], 1 + 2 / 2, 0.01);
  }
});

test("a scene that went through a link runs the same", () => {
  const text = sceneFromLink(`https://example.org/pliant/${sceneToLink(fallingSheet)}`);
  assert.equal(runTo(new Simulation(text), 10).hash(), runTo(new Simulation(fallingSheet), 10).hash());
});

/** A panic would arrive as a `WebAssembly.RuntimeError`, and a string is no `Error` at all. */
const refuses = (call, message) =>
  assert.throws(call, (error) => {
    assert.equal(error.constructor, Error);
    assert.match(error.message, message);
    return true;
  });

test("bad scenes and links throw an Error that names the cause", () => {
  const cloth = (keys) => () => new Simulation(JSON.stringify({ objects: [{ type: "cloth", ...keys }] }));
  refuses(() => new Simulation("{"), /line 1/);
  refuses(() => new Simulation('{"version": 99}'), /version/);
  refuses(cloth({ dampng: 1 }), /dampng/);
  refuses(cloth({ size: [0, 1] }), /size/);
  refuses(cloth({ resolution: [1e6, 1e6] }), /resolution/);
  refuses(() => builtinScene("tent"), /tent/);
  refuses(() => sceneFromLink(sceneToLink(fallingSheet).slice(0, -20)), /link/);
});

test("bad calls throw an Error and leave the simulation as it was", () => {
  const simulation = new Simulation(fallingSheet);
  refuses(() => simulation.positions("towel"), /towel/);
  refuses(() => simulation.apply({ do: "iron" }), /iron/);
  refuses(() => simulation.apply({ do: "pin", object: "towel", point: [0, 0, 0] }), /towel/);
  refuses(() => simulation.apply({ do: "pin", object: "sheet", point: [0, NaN, 0] }), /point/);
  refuses(() => simulation.apply({ do: "release", hnad: 1 }), /hnad/);
  refuses(() => simulation.apply({ do: "set", object: "sheet", key: "damping", value: -1 }), /damping/);
  assert.equal(runTo(simulation, 10).hash(), runTo(new Simulation(fallingSheet), 10).hash());
});

test("a ray names the nearest object, a fixed one too, and any object has a colour", () => {
  const objects = [
    { type: "sphere", name: "ball", position: [0, 2, 0], color: [0, 1, 0] },
    { type: "cloth", name: "sheet" },
    { type: "plane", name: "floor" },
  ];
  const simulation = new Simulation(JSON.stringify({ objects }));
  const below = (x) => simulation.objectAt([x, 5, 0], [0, -1, 0], 0);
  assert.deepEqual([0, 0.4, 3].map(below), ["ball", "sheet", "floor"]);
  assert.equal(simulation.objectAt([0, 5, 0], [0, 1, 0], 0), undefined);
  assert.deepEqual(simulation.color("ball"), [0, 1, 0]);
});

test("a compact scene is strict JSON without defaults", () => {
  const text = compactScene(
    "{ quality: 'live', objects: [{ type: 'sphere', name: 'a', radius: 0.3, friction: 0.5 }], }",
  );
  assert.deepEqual(JSON.parse(text), { objects: [{ type: "sphere", name: "a", radius: 0.3 }] });
  assert.throws(() => compactScene("{ gravty: 1 }"), /line 1, column 3/);
});

test("a body that is built in pieces is the one that is built at once", () => {
  const text = JSON.stringify({ objects: [{ type: "body", part: "arm", tetrahedra: 500, task: "curl" }] });
  const building = new Building(text);
  let [pieces, dressing] = [0, undefined];
  for (; !dressing; pieces++) dressing = building.advance();
  const both = [dressing.finish(), new Simulation(text)];
  for (const simulation of both) simulation.step();
  assert.ok(pieces > 1);
  assert.equal(both[0].hash(), both[1].hash());
});
