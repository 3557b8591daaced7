// The pointer while a scene is being built: it chooses objects, and drags them or their handles.

import type { App } from "../app";
import type { Spot } from "../input/camera";
import { objectAt } from "../input/hand";
import type { Arranger } from "../input/pointers";
import { halfSide } from "../input/steering";
import { Stroke } from "../input/stroke";
import { byId } from "../panels/dom";
import { quantity } from "../text";
import { length } from "../vector";
import { type Draft, named } from "./draft";
import { freeMotion, type Handle, handleMotion, handleNear, handlesAt } from "./handles";
import { Overlay } from "./overlay";
import { carried, cornersOf, freedomOf, type Motion, move } from "./placing";
import type { Placed, Selection } from "./selection";
import type { Report, Work } from "./work";

/** They fill the view, so a drag on them orbits. */
const BACKGROUNDS = ["plane", "water"];
/** They stand on a floor or float, so a drag on them keeps their height. */
const GROUNDED = ["body", "canoe"];

interface Gesture {
  placed: Placed;
  handle: Handle | undefined;
  motion: Motion;
}

export class Arranging implements Arranger {
  readonly #app: App;
  readonly #work: Work;
  readonly #selection: Selection;
  readonly #report: Report;
  readonly #overlay = new Overlay();
  /** From a press until the scene has followed it. */
  #gesture: Gesture | undefined;
  #lit: Handle | undefined;

  constructor(app: App, work: Work, selection: Selection, report: Report) {
    [this.#app, this.#work, this.#selection, this.#report] = [app, work, selection, report];
  }

  press(spot: Spot, pixel: number, reach: number): Stroke | undefined {
    if (this.#gesture || this.#work.isBusy) return undefined;
    const handle = handleNear(this.#handles(), spot, reach);
    const name = handle ? this.#selection.name : this.#movableAt(spot, reach);
    if (name === undefined) return undefined;
    this.#selection.choose(name);
    const { placed } = this.#selection;
    if (!placed) return undefined;

    const [{ thing, pivot }, drag] = [placed, this.#work.drag()];
    const sight = { camera: this.#app.run.camera, pivot, pixel };
    const gesture: Gesture = (this.#gesture = { placed, handle, motion: {} });
    const change = (draft: Draft) => move(draft, named(draft, thing.name) ?? thing, placed, gesture.motion);
    const dragged = (to: Spot) => {
      const isGrounded = GROUNDED.includes(thing.type);
      const motion = handle ? handleMotion(sight, handle, [spot, to]) : freeMotion(sight, isGrounded, [spot, to]);
      gesture.motion = motion ?? gesture.motion;
      // A place on the way that is refused matters only if the drag ends there.
      drag.show(change).catch(() => undefined);
    };
    const ended = () => {
      const isMoved = gesture.motion.shift ?? gesture.motion.turn;
      if (isMoved) this.#report(drag.end(change).finally(() => (this.#gesture = undefined)));
      else this.#gesture = undefined;
    };
    return new Drag(spot, pixel, dragged, ended);
  }

  click(spot: Spot, reach: number): void {
    this.#selection.choose(objectAt(this.#app.run, spot, reach));
  }

  cursor(spot: Spot, reach: number): string {
    if (this.#gesture) return "grabbing";
    this.#lit = handleNear(this.#handles(), spot, reach);
    return this.#lit || this.#movableAt(spot, reach) !== undefined ? "grab" : "";
  }

  /** Call on every tick. */
  draw(isShown: boolean): void {
    const placed = isShown ? (this.#gesture?.placed ?? this.#selection.placed) : undefined;
    const motion = this.#gesture?.motion ?? {};
    const marks = placed && {
      corners: cornersOf(placed).map((corner) => carried(corner, placed.pivot, motion)),
      handles: this.#handles(placed, motion),
      lit: this.#gesture ? this.#gesture.handle : this.#lit,
      label: motion.turn ? `${motion.turn.degrees}°` : motion.shift ? quantity(length(motion.shift), "m") : "",
    };
    this.#overlay.show(marks, this.#app.run.camera, pixelSize());
  }

  #handles(placed = this.#selection.placed, motion: Motion = {}): Handle[] {
    if (!placed) return [];
    const pivot = carried(placed.pivot, placed.pivot, motion);
    return handlesAt({ camera: this.#app.run.camera, pivot, pixel: pixelSize() }, freedomOf(placed.thing));
  }

  #movableAt(spot: Spot, reach: number): string | undefined {
    const name = objectAt(this.#app.run, spot, reach);
    return this.#app.run.scene.objects.find((it) => it.name === name && !BACKGROUNDS.includes(it.type))?.name;
  }
}

const pixelSize = () => 1 / halfSide(byId("viewport"));

class Drag extends Stroke {
  protected readonly advance: (spot: Spot) => void;
  readonly end: () => void;

  constructor(spot: Spot, pixel: number, advance: (spot: Spot) => void, end: () => void) {
    super(spot, pixel);
    [this.advance, this.end] = [advance, end];
  }

  protected click(): void {
    // The press has chosen the object.
  }
}
