// Draws the box round the chosen object, its handles, and how far a drag has gone.

import { type Spot, spotOf } from "../input/camera";
import { byId, make, makeShape } from "../panels/dom";
import { AXES } from "../rotation";
import type { Camera } from "../scene/format";
import type { Vec3 } from "../vector";
import type { Handle } from "./handles";

/** CSS pixels of an arrow's head. */
const HEAD = { length: 13, width: 5.5 };

export interface Marks {
  /** As `cornersOf` numbers them. */
  corners: Vec3[];
  handles: Handle[];
  /** The one under the pointer. */
  lit: Handle | undefined;
  label: string;
}

export class Overlay {
  /** Its units are a spot's. */
  readonly #drawing = makeShape("svg", { viewBox: "-1 -1 2 2" });
  readonly #label = make("output");
  #drawn = "";

  constructor() {
    byId("trails").after(make("div", { id: "handles", "aria-hidden": "true" }, this.#drawing, this.#label));
  }

  show(marks: Marks | undefined, camera: Camera, pixel: number): void {
    const key = marks ? JSON.stringify([marks, camera, pixel]) : "";
    if (key === this.#drawn) return;
    this.#drawn = key;
    this.#label.value = marks?.label ?? "";
    if (!marks) return this.#drawing.replaceChildren();
    const spots = marks.corners.map((corner) => spotOf(camera, corner));
    const edges = spots.flatMap((from, at) =>
      AXES.flatMap((axis) => {
        const to = at & (1 << axis) ? undefined : spots[at + (1 << axis)];
        return from && to ? `M${points([from, to])}` : [];
      }),
    );
    const isLit = ({ kind, axis }: Handle) => kind === marks.lit?.kind && axis === marks.lit.axis;
    this.#drawing.replaceChildren(
      makeShape("path", { class: "box", d: edges.join("") }),
      ...marks.handles.map((handle) => shapeOf(handle, isLit(handle), pixel)),
    );
  }
}

const points = (spots: Spot[]) => spots.map(({ x, y }) => `${x},${y}`).join(" ");

function shapeOf({ kind, axis, line }: Handle, isLit: boolean, pixel: number): SVGElement {
  const group = makeShape("g", { class: `${kind} ${"xyz"[axis]}${isLit ? " lit" : ""}` });
  group.append(...["halo", "core"].map((part) => makeShape("polyline", { class: part, points: points(line) })));
  const [from, to] = line;
  if (kind === "shift" && from && to) {
    const scale = pixel / Math.hypot(to.x - from.x, to.y - from.y);
    const [x, y] = [(to.x - from.x) * scale, (to.y - from.y) * scale];
    const at = (ahead: number, aside: number) => ({ x: to.x + ahead * x - aside * y, y: to.y + ahead * y + aside * x });
    const head = [at(HEAD.length / 2, 0), at(-HEAD.length / 2, HEAD.width), at(-HEAD.length / 2, -HEAD.width)];
    group.append(makeShape("polygon", { points: points(head) }));
  }
  return group;
}
