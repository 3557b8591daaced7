// Mouse, pen and touch on the viewport. A pointer holds cloth or makes a stroke, as the tool has it, or else
// moves the camera.

import type { Picked } from "pliant";

import type { Handling } from "../body/handling";
import { type Tool, waterOf } from "../scene/format";
import type { Run } from "../scene/run";
import type { Paddling } from "../water/paddling";
import type { Spot } from "./camera";
import { freeHand, Hand, pick, togglePin } from "./hand";
import { KnifeStroke } from "./knife";
import { isOnHandles, scissorsStroke } from "./scissors";
import { claimGestures, distance, dragged, halfSide, spotIn } from "./steering";
import { Stroke } from "./stroke";

/** CSS pixels: how near counts as on the cloth, and how far a click may wander. */
const REACH = { mouse: 8, touch: 20 };
const CLICK_SLOP = 6;

interface Press {
  start: Spot;
  spot: Spot;
  moved: boolean;
  does: Hand | Stroke | "orbit" | "pan";
}

/** While a scene is being built, it takes the place of Grab. */
export interface Arranger {
  /** Nothing, where a drag orbits. */
  press(spot: Spot, pixel: number, reach: number): Stroke | undefined;
  /** A press that orbited has lifted without moving. */
  click(spot: Spot, reach: number): void;
  cursor(spot: Spot, reach: number): string;
}

export interface PointerHooks {
  run(): Run;
  paddling(): Paddling | undefined;
  handling(): Handling | undefined;
  arranger?(): Arranger | undefined;
  /** The tool is being used. */
  used(): void;
}

export class Pointers {
  tool: Tool = "grab";
  readonly #viewport: HTMLElement;
  readonly #trails: SVGElement;
  readonly #hooks: PointerHooks;
  readonly #presses = new Map<number, Press>();
  #hover: Spot | undefined;

  /** `trails` lies over the viewport. Whoever makes this calls `releaseAll` when the window loses the focus. */
  constructor(viewport: HTMLElement, trails: SVGElement, hooks: PointerHooks) {
    this.#viewport = viewport;
    this.#trails = trails;
    this.#hooks = hooks;
    viewport.addEventListener("pointerdown", this.#down);
    viewport.addEventListener("pointermove", this.#move);
    viewport.addEventListener("pointerup", this.#end);
    viewport.addEventListener("pointercancel", this.#end);
    viewport.addEventListener("lostpointercapture", this.#end);
    viewport.addEventListener("pointerleave", () => (this.#hover = undefined));
    viewport.addEventListener("dblclick", this.#doubleClick);
    claimGestures(viewport, () => hooks.run());
  }

  releaseAll(): void {
    for (const hand of this.#hands()) hand.release();
    for (const { does } of this.#presses.values()) if (does instanceof Stroke) does.end();
    this.#presses.clear();
    this.#hooks.paddling()?.letGo();
    this.#hooks.handling()?.letGo();
    this.showCursor();
  }

  /** Pins or unpins what is held, or else what the mouse is over. */
  togglePin(): void {
    const held = [...this.#presses].filter(([, press]) => press.does instanceof Hand);
    for (const hand of this.#hands()) hand.release(!hand.pinned);
    for (const [id] of held) this.#presses.delete(id);
    const hit = held.length === 0 && this.#hover && this.#pick(this.#hover);
    if (hit) togglePin(this.#hooks.run(), hit);
  }

  /** Also call this now and then: cloth moves under a still mouse. */
  showCursor(): void {
    let cursor = "";
    const cuts = this.tool === "knife" || this.tool === "scissors";
    const arranger = this.#arranger();
    if (this.#hands().length > 0) cursor = "grabbing";
    else if (this.#steering().length > 0) cursor = "move";
    else if (arranger) cursor = this.#hover ? arranger.cursor(this.#hover, this.#reach("mouse")) : "";
    else if (cuts) cursor = this.#hover && this.#isOnHandles(this.#hover) ? "grab" : "";
    else if (this.tool === "paddle")
      cursor = this.#hover && this.#hooks.paddling()?.reaches(this.#hover) ? "pointer" : "";
    else if (this.#hover && this.#pick(this.#hover)) cursor = this.tool === "pin" ? "crosshair" : "grab";
    this.#viewport.style.cursor = cursor;
    this.#viewport.dataset.cursor = this.tool;
  }

  readonly #down = (event: PointerEvent): void => {
    if (event.button > 2) return;
    // The middle button would start the browser's own scrolling.
    if (event.button === 1) event.preventDefault();
    // The keyboard's pointer is none that the browser knows.
    if (event.isTrusted) this.#viewport.setPointerCapture(event.pointerId);
    const spot = spotIn(this.#viewport, event);
    const does = this.#choose(event, spot);
    if (does) this.#presses.set(event.pointerId, { start: spot, spot, moved: false, does });
    this.showCursor();
  };

  #choose(event: PointerEvent, spot: Spot): Press["does"] | undefined {
    const [run, pixel] = [this.#hooks.run(), 1 / halfSide(this.#viewport)];
    const strokes = !["grab", "pin", "pose"].includes(this.tool);
    // A stroke may begin beside the cloth, and water may fill the view, so the right button orbits instead.
    if ((strokes || waterOf(run.scene)) && event.button === 2 && !event.shiftKey) return "orbit";
    if (event.button !== 0 || event.shiftKey) return "pan";
    // Two fingers that land together pinch, even on cloth. One that is dragging already keeps its hold.
    for (const press of this.#presses.values()) {
      if (press.moved || typeof press.does === "string") continue;
      if (press.does instanceof Hand) press.does.release();
      else press.does.end();
      press.does = "orbit";
    }
    // A finger beside a stroke would move the camera under it, or begin a rival stroke.
    if (strokes && [...this.#presses.values()].some((press) => press.does instanceof Stroke)) return undefined;
    if (this.#steering().length > 0) return "orbit";
    const [arranger, paddling] = [this.#arranger(), this.#hooks.paddling()];
    if (arranger) return arranger.press(spot, pixel, this.#reach(event.pointerType)) ?? "orbit";
    if (this.tool === "paddle") return paddling?.reaches(spot) ? paddling.press(spot, pixel) : "orbit";
    if (this.tool === "knife") return new KnifeStroke(run, spot, pixel, this.#trails);
    if (this.tool === "scissors") return scissorsStroke(run, spot, pixel, this.#trails);
    const hit = this.#pick(spot, event.pointerType);
    const free = freeHand(run, this.#hands());
    if (!hit || free === undefined) return "orbit";
    this.#hooks.used();
    return this.#hooks.handling()?.take(free, hit, spot, this.tool, pixel) ?? new Hand(run, free, hit, spot);
  }

  readonly #move = (event: PointerEvent): void => {
    const spot = spotIn(this.#viewport, event);
    if (event.pointerType !== "touch") this.#hover = spot;
    const press = this.#presses.get(event.pointerId);
    if (!press) {
      this.showCursor();
      return;
    }
    const from = press.spot;
    press.spot = spot;
    press.moved ||= distance(spot, press.start) * halfSide(this.#viewport) > CLICK_SLOP;
    if (press.does instanceof Hand) press.does.drag(spot);
    else if (typeof press.does === "string") this.#steer(press, from);
    else if (press.moved) {
      this.#hooks.used();
      press.does.drag(spot, event.timeStamp);
    }
  };

  #steer(press: Press, from: Spot): void {
    const run = this.#hooks.run();
    const other = this.#steering().find((each) => each !== press)?.spot;
    run.moveCamera(dragged(run.camera, press.does === "pan", from, press.spot, other));
  }

  readonly #end = (event: PointerEvent): void => {
    const press = this.#presses.get(event.pointerId);
    this.#presses.delete(event.pointerId);
    if (press?.does instanceof Hand) {
      // The pin tool toggles on a click, and pins where a drag ends.
      const pins = this.tool === "pin" && event.type === "pointerup";
      press.does.release(pins ? press.moved || !press.does.pinned : press.does.pinned);
    } else if (press?.does instanceof Stroke) {
      if (event.type === "pointerup") {
        if (this.tool === "scissors") this.#hooks.used();
        press.does.lift(press.spot, press.moved);
      }
      press.does.end();
    } else if (press?.does === "orbit" && !press.moved && event.type === "pointerup" && event.button === 0) {
      this.#arranger()?.click(press.spot, this.#reach(event.pointerType));
    }
    this.showCursor();
  };

  readonly #doubleClick = (event: MouseEvent): void => {
    const hit = this.tool === "grab" && this.#pick(spotIn(this.#viewport, event));
    if (hit) togglePin(this.#hooks.run(), hit);
  };

  #hands(): Hand[] {
    return [...this.#presses.values()].map((press) => press.does).filter((does) => does instanceof Hand);
  }

  #steering(): Press[] {
    return [...this.#presses.values()].filter((press) => typeof press.does === "string");
  }

  #isOnHandles(spot: Spot): boolean {
    return this.tool === "scissors" && isOnHandles(this.#hooks.run(), spot);
  }

  #arranger(): Arranger | undefined {
    return this.tool === "grab" ? this.#hooks.arranger?.() : undefined;
  }

  /** In a spot's units. */
  #reach(pointerType: string): number {
    return (pointerType === "touch" ? REACH.touch : REACH.mouse) / halfSide(this.#viewport);
  }

  #pick(spot: Spot, pointerType = "mouse"): Picked | undefined {
    const hit = pick(this.#hooks.run(), spot, this.#reach(pointerType));
    if (this.tool === "pose") return hit?.body ? hit : undefined;
    return (hit?.water ?? hit?.body) && this.tool !== "grab" ? undefined : hit;
  }
}
