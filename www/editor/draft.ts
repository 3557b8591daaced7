// A scene as the editor changes it: `Run.text()` parsed, so with every key that has a value.

import type { Camera, Scene } from "../scene/format";
import type { Vec3 } from "../vector";

export interface Box {
  min: Vec3;
  max: Vec3;
}

/** An object of any type, with the keys that the editor knows. */
export interface Thing {
  type: Scene["objects"][number]["type"];
  name: string;
  color?: Vec3;
  position?: Vec3;
  rotation?: Vec3;
  heading?: number;
  origin?: Vec3;
  warp?: Vec3;
  weft?: Vec3;
  from?: Vec3;
  to?: Vec3;
  point?: Vec3;
  normal?: Vec3;
  level?: number;
  velocity?: Vec3;
  spin?: Vec3;
  hinge?: { point?: Vec3; axis?: Vec3 };
  pins?: Box[];
  size?: number[];
  vertices?: Vec3[];
  density?: number;
  /** The names of other objects: a garment's wearer, a paddle's holder, and what the water stays round. */
  body?: string;
  canoe?: string;
  follow?: string;
  [key: string]: unknown;
}

export interface Draft {
  title?: string;
  description?: string;
  camera?: Camera;
  objects: Thing[];
  events: Cue[];
}

/** One of a scene's events. */
interface Cue {
  do: string;
  object?: string;
  hand?: number;
  point?: Vec3;
  heading?: Vec3;
  up?: Vec3;
  blade?: Vec3[];
  key?: string;
  value?: unknown;
}

export const named = (draft: Draft, name: string | undefined): Thing | undefined =>
  draft.objects.find((it) => it.name === name);

/** Whether it is laid out from a corner, along a warp and a weft. */
export const isRectangle = ({ type, vertices }: Thing): boolean =>
  type === "net" || (type === "cloth" && !vertices?.length);

/** What it goes along with: a garment's body, a held paddle's canoe, or else itself. */
export function carrierOf(draft: Draft, thing: Thing): Thing {
  const first = thing.type === "garment" ? draft.objects.find((it) => it.type === "body") : undefined;
  return named(draft, thing.body ?? thing.canoe) ?? first ?? thing;
}

/** It, and what goes along with it. */
export function groupOf(draft: Draft, thing: Thing): Thing[] {
  return draft.objects.filter((it) => it === thing || carrierOf(draft, it) === thing);
}

const CUTS = ["cut", "scissors", "snip", "stow"];

/** The events that name one of the objects, those of a hand that holds one, and cuts if there is nothing else to cut. */
export function eventsOf(draft: Draft, things: Thing[]): Cue[] {
  const names = new Set<string | undefined>(things.map((it) => it.name));
  const held = new Map<number | undefined, string | undefined>();
  const cuttable = draft.objects.filter((it) => "pins" in it || it.type === "garment");
  const takesCuts = cuttable.length > 0 && cuttable.every((it) => things.includes(it));
  return draft.events.filter((event) => {
    if (CUTS.includes(event.do) && event.object === undefined) return takesCuts;
    if (event.do === "grab" || event.do === "pose") held.set(event.hand, event.object);
    return names.has(event.do === "drag" || event.do === "release" ? held.get(event.hand) : event.object);
  });
}

/** Those that the Pin tool makes. */
export function pinEventsOf(draft: Draft, thing: Thing): Cue[] {
  return draft.events.filter((it) => it.object === thing.name && (it.do === "pin" || it.do === "unpin"));
}

export function dropEvents(draft: Draft, events: Cue[]): void {
  const gone = new Set(events);
  draft.events = draft.events.filter((it) => !gone.has(it));
}
