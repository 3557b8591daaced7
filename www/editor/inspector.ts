// The fields of the chosen object: those that make it anew. What can change while it runs is in the settings.

import { checkbox, type Field, group, menu, note, type Options, row } from "../panels/fields";
import { along, type Axis } from "../rotation";
import { sentenceCase } from "../text";
import { length, subtract, type Vec3 } from "../vector";
import { dropEvents, isRectangle, pinEventsOf, type Thing } from "./draft";
import { Inputs, line } from "./inputs";
import { pinEnds, pinnings, remesh } from "./pins";
import { freedomOf, stretch } from "./placing";
import type { Selection } from "./selection";
import type { Report } from "./work";

/** Degrees for a press of a button or a key. */
export const TURN = 15;
/** kg/m³, as of a light wood. */
const FREE_DENSITY = 500;
const STYLES: Options<string> = ["t-shirt", "trousers", "skirt", "coverall", "sleeve", "custom"].map((it) => [
  it,
  it === "t-shirt" ? "T-shirt" : sentenceCase(it),
]);
const XYZ = ["x", "y", "z"];
const YARNS = ["along the warp", "along the weft"];
const ADVICE = "Drag it or its handles. On the scene, the arrows and Page Up and Down move it, and [ and ] turn it.";

/** The fields serve any chosen object of the same sort as the `first`. */
export function inspector(selection: Selection, first: Thing, report: Report): Field {
  const [inputs, thing] = [new Inputs(report), () => selection.thing ?? first];
  const isFree = {
    get: () => thing().density !== undefined,
    set: (on: boolean) => report(selection.change((it) => (it.density = on ? FREE_DENSITY : undefined))),
  };
  const style = {
    get: () => thing().style as string,
    set: (next: string) => report(selection.change((it) => (it.style = next))),
  };
  const pin = (label: string) =>
    inputs.button(label, () =>
      selection.change((it, draft, stance) => {
        dropEvents(draft, pinEventsOf(draft, it));
        pinEnds(it, stance().points, pinnings(it)[label]);
      }),
    );
  const recolor = (color: Vec3) => selection.change((it) => (it.color = color));
  const rename = (name: string) => selection.rename(name);

  const fields = [
    inputs.text("Name", () => thing().name, rename),
    ...placeFields(selection, first, inputs),
    ...sizeFields(selection, thing, inputs),
    first.type === "garment" && menu("Style", STYLES, style),
    inputs.color("Colour", () => selection.color, recolor),
    "pins" in first && line("Pin", ["None", ...Object.keys(pinnings(first))].map(pin)),
    "spin" in first && !first.hinge && !first.canoe && first.type !== "canoe" && checkbox("Free to move", isFree),
    row([inputs.button("Duplicate", () => selection.duplicate()), inputs.button("Delete", () => selection.remove())]),
    note(() => ADVICE),
  ];
  return group(fields.filter((it) => it !== false));
}

function placeFields(selection: Selection, first: Thing, inputs: Inputs): (Field | false)[] {
  const { shifts, turns } = freedomOf(first);
  // While the scene plays, the place at time 0 stays as it was last seen.
  let pivot: Vec3 = [0, 0, 0];
  const place = () => shifts.map((axis) => (pivot = selection.placed?.pivot ?? pivot)[axis]);
  const shift = (axis: Axis, to: number) => selection.move((now) => ({ shift: along(axis, to - now.pivot[axis]) }));
  const names = shifts.map((axis) => XYZ[axis] ?? "");
  const turn = (axis: Axis) => {
    const act = () => selection.move(() => ({ turn: { axis, degrees: TURN } }));
    return inputs.button(XYZ[axis] ?? "", act, `Turn ${TURN}° about ${XYZ[axis]}`);
  };
  return [
    inputs.numbers("Position", "m", names, place, ([at, to]) => shift(shifts[at] ?? 0, to)),
    turns.length > 0 && line(`Turn ${TURN}°`, turns.map(turn)),
  ];
}

type Entry = [at: number, value: number];
/** `set` writes the number that was typed, and `grow` stretches the object by as much. */
type Edit = (thing: Thing, set: () => void, grow: (direction?: Vec3) => void, at: number) => void;

function sizeFields(selection: Selection, thing: () => Thing, inputs: Inputs): Field[] {
  const assign = (it: Thing, name: string, [at, value]: Entry) =>
    void (it[name] = Array.isArray(it[name]) ? it[name].with(at, value) : value);
  /** A key of one number, or of several. `edit` has what else must change with it. */
  const key = (name: string, label: string, unit: string, parts = [""], edit: Edit = (_, set) => set()) => {
    const get = () => [thing()[name] as number | number[]].flat();
    return inputs.numbers(label, unit, parts, get, (entry) =>
      selection.change((it, draft, stance) => {
        const factor = entry[1] / ([it[name] as number | number[]].flat()[entry[0]] ?? 1);
        edit(
          it,
          () => assign(it, name, entry),
          (direction) => stretch(draft, it, stance(), factor, direction),
          entry[0],
        );
      }),
    );
  };
  const resize: Edit = (it, set, grow, at) => (grow(at === 0 ? it.warp : it.weft), set());
  const rescale: Edit = (it, set, grow) => (it.type === "cloth" && grow(), set());
  const span = ({ from = [0, 0, 0], to = from }: Thing) => subtract(to, from);
  const lengthen = ([, value]: Entry) =>
    selection.change((it, draft, stance) => stretch(draft, it, stance(), value / length(span(it)), span(it)));

  const first = thing();
  if (isRectangle(first)) {
    const [name, label] = first.type === "net" ? ["meshes", "Meshes"] : ["resolution", "Vertices"];
    return [key("size", "Size", "m", YARNS, resize), key(name, label, "", YARNS, remesh)];
  }
  if (first.type === "box") return [key("size", "Size", "m", XYZ)];
  if (first.type === "water") return [key("size", "Size", "m", ["x", "z"]), key("depth", "Depth", "m")];
  if (first.vertices?.length) return [key("scale", "Scale", "", [""], rescale)];
  return [
    ...("from" in first ? [inputs.numbers("Length", "m", [""], () => [length(span(thing()))], lengthen)] : []),
    ...("radius" in first ? [key("radius", "Radius", "m")] : []),
  ];
}
