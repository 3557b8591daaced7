// Mouse, pen and touch on the viewport. A pointer holds cloth or makes a stroke, as the tool has it, or else
// moves the camera.

import type { Picked } from "pliant";

import type { Tool } from "../scene/format";
import type { Run } from "../scene/run";
import { clamp } from "../vector";
import { orbit, pan, type Spot, zoom } from "./camera";
import { freeHand, Hand, pick, togglePin } from "./hand";
import { KnifeStroke } from "./knife";
import { isOnHandles, scissorsStroke } from "./scissors";
import { Stroke } from "./stroke";

/** CSS pixels: how near counts as on the cloth, and how far a click may wander. */
const REACH = { mouse: 8, touch: 20 };
const CLICK_SLOP = 6;
/** Radians for a drag across half the shorter side. */
const ORBIT_RATE = 1.8;
/** Pixels in a wheel event's unit, by `deltaMode`: pixel, line, page. */
const WHEEL_UNIT = [1, 33, 400];
const CENTRE: Spot = { x: 0, y: 0 };

interface Press {
  start: Spot;
  spot: Spot;
  moved: boolean;
  does: Hand | Stroke | "orbit" | "pan";
}

export interface PointerHooks {
  run(): Run;
  /** The tool is being used. */
  used(): void;
}

export class Pointers {
  tool: Tool = "grab";
  readonly #viewport: HTMLElement;
  readonly #hooks: PointerHooks;
  readonly #presses = new Map<number, Press>();
  #hover: Spot | undefined;

  constructor(viewport: HTMLElement, hooks: PointerHooks) {
    this.#viewport = viewport;
    this.#hooks = hooks;
    viewport.addEventListener("pointerdown", this.#down);
    viewport.addEventListener("pointermove", this.#move);
    viewport.addEventListener("pointerup", this.#end);
    viewport.addEventListener("pointercancel", this.#end);
    viewport.addEventListener("lostpointercapture", this.#end);
    viewport.addEventListener("pointerleave", () => (this.#hover = undefined));
    viewport.addEventListener("dblclick", this.#doubleClick);
    viewport.addEventListener("wheel", this.#wheel, { passive: false });
    viewport.addEventListener("contextmenu", (event) => event.preventDefault());
    // Despite `touch-action: none`, Chromium takes a quick swipe for a fling, and spends the next tap on stopping it.
    viewport.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    window.addEventListener("blur", () => {
      this.releaseAll();
    });
  }

  releaseAll(): void {
    for (const hand of this.#hands()) hand.release();
    for (const { does } of this.#presses.values()) if (does instanceof Stroke) does.end();
    this.#presses.clear();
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
    if (this.#hands().length > 0) cursor = "grabbing";
    else if (this.#steering().length > 0) cursor = "move";
    else if (cuts) cursor = this.#hover && this.#isOnHandles(this.#hover) ? "grab" : "";
    else if (this.#hover && this.#pick(this.#hover)) cursor = this.tool === "pin" ? "crosshair" : "grab";
    this.#viewport.style.cursor = cursor;
    this.#viewport.dataset.cursor = this.tool;
  }

  readonly #down = (event: PointerEvent): void => {
    if (event.button > 2) return;
    // The middle button would start the browser's own scrolling.
    if (event.button === 1) event.preventDefault();
    this.#viewport.setPointerCapture(event.pointerId);
    const spot = this.#spot(event);
    const does = this.#choose(event, spot);
    if (does) this.#presses.set(event.pointerId, { start: spot, spot, moved: false, does });
    this.showCursor();
  };

  #choose(event: PointerEvent, spot: Spot): Press["does"] | undefined {
    const cuts = this.tool === "knife" || this.tool === "scissors";
    // A stroke may begin beside the cloth, so the right button orbits instead.
    if (cuts && event.button === 2 && !event.shiftKey) return "orbit";
    if (event.button !== 0 || event.shiftKey) return "pan";
    // Two fingers that land together pinch, even on cloth. One that is dragging already keeps its hold.
    for (const press of this.#presses.values()) {
      if (press.moved || typeof press.does === "string") continue;
      if (press.does instanceof Hand) press.does.release();
      else press.does.end();
      press.does = "orbit";
    }
    // A finger beside a stroke would move the camera under it, or begin a rival stroke.
    if (cuts && [...this.#presses.values()].some((press) => press.does instanceof Stroke)) return undefined;
    if (this.#steering().length > 0) return "orbit";
    const [run, pixel] = [this.#hooks.run(), 1 / this.#halfSide()];
    if (cuts) return this.tool === "knife" ? new KnifeStroke(run, spot, pixel) : scissorsStroke(run, spot, pixel);
    const hit = this.#pick(spot, event.pointerType === "touch" ? REACH.touch : REACH.mouse);
    const free = freeHand(run, this.#hands());
    if (!hit || free === undefined) return "orbit";
    this.#hooks.used();
    return new Hand(run, free, hit, spot);
  }

  readonly #move = (event: PointerEvent): void => {
    const spot = this.#spot(event);
    if (event.pointerType !== "touch") this.#hover = spot;
    const press = this.#presses.get(event.pointerId);
    if (!press) {
      this.showCursor();
      return;
    }
    const from = press.spot;
    press.spot = spot;
    press.moved ||= distance(spot, press.start) * this.#halfSide() > CLICK_SLOP;
    if (press.does instanceof Hand) press.does.drag(spot);
    else if (typeof press.does === "string") this.#steer(press, from);
    else if (press.moved) {
      this.#hooks.used();
      press.does.drag(spot, event.timeStamp);
    }
  };

  #steer(press: Press, from: Spot): void {
    const run = this.#hooks.run();
    const to = press.spot;
    const other = this.#steering().find((each) => each !== press)?.spot;
    if (other) {
      const [before, after] = [distance(from, other), distance(to, other)];
      // By way of the centre, so that what is between the fingers stays between them.
      const centred = pan(run.camera, middle(from, other), CENTRE);
      const zoomed = before > 0 && after > 0 ? zoom(centred, before / after) : centred;
      run.moveCamera(pan(zoomed, CENTRE, middle(to, other)));
    } else if (press.does === "pan") {
      run.moveCamera(pan(run.camera, from, to));
    } else {
      run.moveCamera(orbit(run.camera, (from.x - to.x) * ORBIT_RATE, (to.y - from.y) * ORBIT_RATE));
    }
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
    }
    this.showCursor();
  };

  readonly #doubleClick = (event: MouseEvent): void => {
    const hit = this.tool === "grab" && this.#pick(this.#spot(event));
    if (hit) togglePin(this.#hooks.run(), hit);
  };

  readonly #wheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (WHEEL_UNIT[event.deltaMode] ?? 1);
    // A pinch on a trackpad arrives as small steps with Ctrl.
    const rate = event.ctrlKey ? 0.008 : 0.0012;
    const run = this.#hooks.run();
    run.moveCamera(zoom(run.camera, Math.exp(clamp(pixels * rate, -0.5, 0.5))));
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

  #pick(spot: Spot, reach = REACH.mouse): Picked | undefined {
    return pick(this.#hooks.run(), spot, reach / this.#halfSide());
  }

  #spot(event: MouseEvent): Spot {
    const { left, top, width, height } = this.#viewport.getBoundingClientRect();
    const half = this.#halfSide();
    return { x: (event.clientX - left - width / 2) / half, y: (event.clientY - top - height / 2) / half };
  }

  #halfSide(): number {
    return Math.max(1, Math.min(this.#viewport.clientWidth, this.#viewport.clientHeight) / 2);
  }
}

function distance(a: Spot, b: Spot): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function middle(a: Spot, b: Spot): Spot {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}
