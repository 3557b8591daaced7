// Keyboard shortcuts. They give way to typing, to dialogs and to the browser's own.

import type { Camera } from "../scene/format";
import { orbit, pan, zoom } from "./camera";
import type { Steered } from "./steering";

export const TYPED_IN = "select, textarea, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])";
const PRESSED_BY_SPACE = "button, summary, [type=checkbox], [type=radio]";
export const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-0.1, 0],
  ArrowRight: [0.1, 0],
  ArrowUp: [0, -0.1],
  ArrowDown: [0, 0.1],
};
const ZOOMS: Partial<Record<string, number>> = { "+": 1 / 1.15, "=": 1 / 1.15, "-": 1.15 };

export interface Shortcut {
  /** In lower case. */
  key?: string;
  /** Whether it goes with Ctrl, or with Cmd on a Mac. */
  control?: boolean;
  act: (event: { shiftKey: boolean }) => void;
  /** Called when the key comes up. */
  lift?: () => void;
  /** Whether holding the key down repeats it. */
  repeats?: boolean;
}

export function bindKeys(shortcuts: Shortcut[], steered: () => Steered, viewport: HTMLElement): void {
  // Space presses a control that was reached by Tab, but not one that keeps the focus after a click.
  let tabbing = true;
  window.addEventListener("pointerdown", () => (tabbing = false), { capture: true });

  window.addEventListener("keydown", (event) => {
    if (event.key === "Tab") tabbing = true;
    if (event.defaultPrevented) return;
    const target = event.target instanceof HTMLElement ? event.target : document.body;
    const control = event.ctrlKey || event.metaKey;
    if ((control && event.shiftKey) || event.altKey || target.matches(TYPED_IN)) return;
    if (document.querySelector("dialog[open]")) return;
    if (event.key === " " && target.matches(PRESSED_BY_SPACE)) {
      if (tabbing) return;
      target.blur();
    }

    const shortcut = shortcuts.find((it) => it.key === event.key.toLowerCase() && (it.control ?? false) === control);
    const camera = !control && (target === viewport || target === document.body) && steer(steered().camera, event);
    if (shortcut || camera) event.preventDefault();
    if (camera) steered().moveCamera(camera);
    else if (shortcut && (shortcut.repeats || !event.repeat)) shortcut.act(event);
  });
  window.addEventListener("keyup", ({ key }) => shortcuts.find((it) => it.key === key.toLowerCase())?.lift?.());
}

/** Arrows act as a short drag in their direction. */
export function steer(camera: Camera, event: KeyboardEvent): Camera | undefined {
  const factor = ZOOMS[event.key];
  if (factor) return zoom(camera, factor);
  const arrow = ARROWS[event.key];
  if (!arrow) return undefined;
  const [x, y] = arrow;
  return event.shiftKey ? pan(camera, { x: 0, y: 0 }, { x, y }) : orbit(camera, -x, y);
}
