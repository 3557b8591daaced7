// A number with its unit: a slider for the usual range, and a box that takes any value.

import { quantity, rounded } from "../text";
import { clamp } from "../vector";
import { make } from "./dom";
import { type Binding, type Field, newId, Refusal } from "./fields";

export interface Scale {
  unit?: string;
  /** The shown value over the scene's SI value, such as 1000 for millimetres. */
  factor?: number;
  /** The slider's ends, in the shown unit. */
  range: [number, number];
  /** The slider's step. Without one, the slider is logarithmic. */
  step?: number;
  /** Only whole numbers. */
  whole?: boolean;
  /** Refuses typed values outside the range. Otherwise the simulation is the judge. */
  strict?: boolean;
}

const LOG_STEPS = 100;

export function slider(label: string, scale: Scale, value: Binding<number>): Field {
  const {
    unit = "",
    factor = 1,
    range: [low, high],
    step,
    whole,
    strict,
  } = scale;
  const steps = step ? Math.round((high - low) / step) : LOG_STEPS;
  const valueAt = (notch: number) =>
    step ? rounded(low + notch * step, 10) : rounded(low * (high / low) ** (notch / steps), 3);
  const notchOf = (shown: number) =>
    step ? (shown - low) / step : (steps * Math.log(Math.max(shown, low) / low)) / Math.log(high / low);

  const id = newId();
  const box = make("input", { id, type: "number", step: "any", "aria-describedby": `${id}-unit` });
  const track = make("input", { type: "range", min: "0", max: String(steps), "aria-label": `${label} slider` });
  const refusal = new Refusal();
  let shown: number | undefined;

  const show = (next: number, moveThumb: boolean) => {
    shown = next;
    box.value = String(rounded(next, Number.isInteger(next) ? 12 : 4));
    if (moveThumb) track.valueAsNumber = clamp(Math.round(notchOf(next)), 0, steps);
    track.setAttribute("aria-valuetext", quantity(next, unit));
    track.style.setProperty("--filled", `${(100 * track.valueAsNumber) / steps}%`);
  };
  const current = () => rounded(value.get() * factor, 12);
  const change = (next: number, typed: boolean) => {
    const attempt = () => {
      if (Number.isNaN(next)) throw new Error("Type a number.");
      if (whole && !Number.isInteger(next)) throw new Error("Type a whole number.");
      if (strict && (next < low || next > high))
        throw new Error(`Type a value from ${low} to ${quantity(high, unit)}.`);
      show(next, typed);
      value.set(rounded(next / factor, 12));
    };
    refusal.attempt(attempt, () => show(current(), true));
  };

  box.addEventListener("change", () => change(box.valueAsNumber, true));
  track.addEventListener("input", () => {
    const next = valueAt(track.valueAsNumber);
    change(whole ? Math.round(next) : next, false);
  });

  const unitText = make("span", { class: "unit", id: `${id}-unit` }, unit);
  return {
    element: make("div", { class: "slider" }, make("label", { for: id }, label), box, unitText, track, refusal.element),
    // Only on a change, so that what the user is typing stays.
    refresh: () => void (current() !== shown && show(current(), true)),
  };
}
