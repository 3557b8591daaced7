// The editor's keys. They come before the page's own, and give way to typing.

import { TYPED_IN } from "../input/keys";
import { along, type Axis } from "../rotation";
import type { Camera } from "../scene/format";
import { scale, subtract, type Vec3 } from "../vector";
import { TURN } from "./inspector";
import type { Selection } from "./selection";
import type { Work } from "./work";

/** Metres for a press, and for one with Shift. */
const NUDGE = { usual: 0.05, fine: 0.01 };

/** The edit that a key asks for. `focus` is on the scene at time 0, in the editor's panel, or elsewhere. */
export function editFor(
  event: KeyboardEvent,
  { work, selection, camera }: { work: Work; selection: Selection; camera: Camera },
  focus: "scene" | "panel" | "elsewhere",
): (() => Promise<void>) | undefined {
  const isTyping = event.target instanceof Element && event.target.matches(`:is(${TYPED_IN}):not(select[size])`);
  if (event.altKey || isTyping) return undefined;
  const [key, isChosen] = [event.key.toLowerCase(), selection.thing !== undefined];
  if (event.ctrlKey || event.metaKey) {
    if (key === "y" || (key === "z" && event.shiftKey)) return () => work.step("redo");
    if (key === "z") return () => work.step("undo");
    return key === "d" && isChosen ? () => selection.duplicate() : undefined;
  }
  if (!isChosen || focus === "elsewhere") return undefined;
  if (key === "delete" || key === "backspace") return () => selection.remove();
  if (focus !== "scene") return undefined;
  if (key === "escape") return () => Promise.resolve(selection.choose(undefined));
  if (key === "[" || key === "]") {
    return () => selection.move(() => ({ turn: { axis: 1, degrees: key === "[" ? TURN : -TURN } }));
  }
  const direction = directionsFor(camera)[event.key];
  const shift = direction && scale(direction, event.shiftKey ? NUDGE.fine : NUDGE.usual);
  return shift && (() => selection.move(() => ({ shift })));
}

/** Along the world's axes: those that are nearest to the camera's right, and to away from it. */
function directionsFor({ position, target }: Camera): Partial<Record<string, Vec3>> {
  const sight = subtract(target, position);
  const axis: Axis = Math.abs(sight[0]) > Math.abs(sight[2]) ? 0 : 2;
  const away = along(axis, Math.sign(sight[axis]) || -1);
  const right: Vec3 = [-away[2], 0, away[0]];
  return {
    ArrowUp: away,
    ArrowDown: scale(away, -1),
    ArrowRight: right,
    ArrowLeft: scale(right, -1),
    PageUp: along(1),
    PageDown: along(1, -1),
  };
}
