// A pointer that the keyboard works, so that every tool can be used without a mouse. Fetched when first asked for.

import "./cursor.css";

import { make, setText } from "../panels/dom";
import type { Run } from "../scene/run";
import { clamp } from "../vector";
import { objectAt } from "./hand";
import { ARROWS } from "./keys";
import { halfSide, spotIn } from "./steering";

/** CSS pixels for a press of an arrow key, and for one with Shift. */
const STEP = { usual: 16, fine: 3 };
/** CSS pixels within which it is over cloth. */
const REACH = 8;
/** No real pointer has this number. */
const POINTER_ID = -2;

/** Shows the pointer in the viewport's middle, until Escape is pressed or the focus leaves. */
export function startCursor(viewport: HTMLElement, run: () => Run): void {
  if (viewport.dataset.keys || document.activeElement !== viewport) return;
  const [news, listening] = [make("span", { role: "status" }), new AbortController()];
  const advice = make("small", {}, "Arrows move · Enter presses and lets go · Escape ends");
  const ring = make("div", { id: "cursor" }, make("p", {}, news, advice));
  let [x, y, isDown] = [viewport.clientWidth / 2, viewport.clientHeight / 2, false];

  const send = (type: string) => {
    const { left, top } = viewport.getBoundingClientRect();
    const event = new PointerEvent(type, { pointerId: POINTER_ID, clientX: left + x, clientY: top + y });
    viewport.dispatchEvent(event);
    ring.style.translate = `${x}px ${y}px`;
    ring.classList.toggle("down", isDown);
    const over = isDown ? undefined : objectAt(run(), spotIn(viewport, event), REACH / halfSide(viewport));
    setText(news, isDown ? "Pressed" : `Over ${over ?? "nothing"}`);
  };
  const end = () => {
    for (const type of ["pointercancel", "pointerleave"]) send(type);
    listening.abort();
    ring.remove();
    delete viewport.dataset.keys;
  };
  const keyDown = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    if (arrow) {
      const step = event.shiftKey ? STEP.fine : STEP.usual;
      x = clamp(x + Math.sign(arrow[0]) * step, 0, viewport.clientWidth);
      y = clamp(y + Math.sign(arrow[1]) * step, 0, viewport.clientHeight);
      send("pointermove");
    } else if (event.key === "Escape") end();
    else if (!event.repeat) {
      isDown = !isDown;
      send(isDown ? "pointerdown" : "pointerup");
    }
  };

  viewport.dataset.keys = "pointer";
  viewport.after(ring);
  viewport.addEventListener("keydown", keyDown, { signal: listening.signal });
  viewport.addEventListener("blur", end, { signal: listening.signal });
  send("pointermove");
}
