// Adds, duplicates, renames and deletes objects, and keeps the names by which they refer to each other true.

import type { Shape } from "../scene/meshes";
import { add, type Vec3 } from "../vector";
import { carrierOf, type Draft, dropEvents, eventsOf, groupOf, pinEventsOf, type Thing } from "./draft";
import { move, type Stance, tidy } from "./placing";

export type Kind = Exclude<Thing["type"], "mesh">;
type Keys = Partial<Thing> & Pick<Thing, "type">;

/** Metres between a new object and what it is put over or beside. */
const GAP = 0.1;
/** In the order that they are put on. */
const STYLES = ["t-shirt", "trousers", "skirt", "coverall"];

/** A place that the camera looks at, the ground's height, and that of the highest thing near the place. */
export interface Site {
  x: number;
  z: number;
  ground: number;
  top: number;
}

/** Each adds what it cannot do without, and gives its own keys. */
export const KINDS: Record<Kind, (site: Site, draft: Draft) => Keys> = {
  cloth: (site) => ({ type: "cloth", origin: over(site, [-0.5, 0.2, -0.5], 0.8) }),
  rope: (site) => ({ type: "rope", from: over(site, [-0.5, 0.2, 0], 0.8), to: over(site, [0.5, 0.2, 0], 0.8) }),
  net: (site) => ({ type: "net", origin: over(site, [-0.5, 0.2, -0.5], 0.8) }),
  sphere: (site) => ({ type: "sphere", position: over(site, [0, 0.2, 0]) }),
  box: (site) => ({ type: "box", position: over(site, [0, 0.2, 0]) }),
  capsule: (site) => ({ type: "capsule", from: over(site, [-0.5, 0.05, 0], 0.5), to: over(site, [0.5, 0.05, 0], 0.5) }),
  compound: (site) => ({ type: "compound", position: over(site, [0, 0, 0]), parts: table() }),
  // A second floor would be hidden in the first, so it is a wall.
  plane: ({ x, z, ground }, draft) =>
    has(draft, "plane") ? { type: "plane", point: [x, ground, z - 1.5], normal: [0, 0, 1] } : { type: "plane" },
  // Its bed is just over a floor, since the two would flicker at one height.
  water: ({ ground }, draft) => ({ type: "water", depth: 0.4, level: has(draft, "plane") ? ground + 0.41 : ground }),
  canoe(site, draft) {
    const water = has(draft, "water") ?? insert(draft, { ...KINDS.water(site, draft), size: [12, 12] });
    return { type: "canoe", position: tidy([site.x, (water.level ?? 0) - 0.07, site.z]) };
  },
  paddle(site, draft) {
    const canoe = draft.objects.some((it) => it.canoe !== undefined) ? undefined : has(draft, "canoe");
    return canoe ? { type: "paddle", canoe: canoe.name } : { type: "paddle", position: over(site, [0, 0.4, 0]) };
  },
  body: ({ x, z, ground }, draft) => ({
    type: "body",
    position: [x + draft.objects.filter((it) => it.type === "body").length, ground, z],
  }),
  garment(site, draft) {
    const body = has(draft, "body") ?? insert(draft, { ...KINDS.body(site, draft), tetrahedra: 1500 });
    const worn = groupOf(draft, body).map((it) => it.style);
    return { type: "garment", body: body.name, style: STYLES.find((style) => !worn.includes(style)) };
  },
};

export function meshKeys(type: "mesh" | "cloth", { vertices, triangles, scale, height }: Shape, site: Site): Keys {
  const rise = type === "cloth" ? 0.4 : 0;
  return { type, vertices, triangles, scale, position: over(site, [0, height / 2, 0], rise) };
}

const has = (draft: Draft, type: Thing["type"]) => draft.objects.find((it) => it.type === type);

/** Clear of what is there, and at least `rise` over the ground. */
function over({ x, z, ground, top }: Site, offset: Vec3, rise = 0): Vec3 {
  return tidy(add([x, Math.max(ground + rise, top > ground ? top + GAP : ground), z], offset));
}

function table(): object[] {
  const legs = [-0.24, 0.24].flatMap((x) =>
    [-0.24, 0.24].map((z) => ({ type: "capsule", from: [x, 0.02, z], to: [x, 0.46, z], radius: 0.02 })),
  );
  return [{ type: "box", position: [0, 0.48, 0], size: [0.6, 0.04, 0.6] }, ...legs];
}

/** Names it after `stem`, with the first number that is free. */
export function insert(draft: Draft, keys: Keys, stem: string = keys.type): Thing {
  const taken = new Set(draft.objects.map((it) => it.name));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem.replace(/ ?\d+$/, "")} ${number}`;
  const thing = { ...keys, name };
  draft.objects.push(thing);
  return thing;
}

/** With its pins and its clothes. The copy stands beside it along x. */
export function duplicate(draft: Draft, thing: Thing, stance: Stance): Thing {
  // A scene has one paddler, so a second paddle is loose, and a second canoe empty.
  const worn = groupOf(draft, thing).filter((it) => it !== thing && it.type === "garment");
  const [min, max] = stance.box;
  const loose = thing.canoe === undefined ? {} : { canoe: undefined, position: tidy(max) };
  const copy = insert(draft, { ...structuredClone(thing), ...loose }, thing.name);
  for (const garment of worn) insert(draft, { ...structuredClone(garment), body: copy.name }, garment.name);
  draft.events.push(...pinEventsOf(draft, thing).map((it) => ({ ...it, object: copy.name })));
  const shift: Vec3 = [Number((max[0] - min[0] + GAP).toFixed(2)), 0, 0];
  if (carrierOf(draft, copy) === copy) move(draft, copy, stance, { shift });
  return copy;
}

/** With what goes along with it, and their events. */
export function remove(draft: Draft, thing: Thing): void {
  const gone = groupOf(draft, thing);
  dropEvents(draft, eventsOf(draft, gone));
  draft.objects = draft.objects.filter((it) => !gone.includes(it));
  for (const other of draft.objects) if (gone.some((it) => it.name === other.follow)) delete other.follow;
}

export function rename(draft: Draft, thing: Thing, name: string): Thing {
  if (name === "") throw new Error("Type a name.");
  for (const other of draft.objects) {
    for (const key of ["body", "canoe", "follow"] as const) if (other[key] === thing.name) other[key] = name;
  }
  for (const event of draft.events) if (event.object === thing.name) event.object = name;
  return Object.assign(thing, { name });
}
