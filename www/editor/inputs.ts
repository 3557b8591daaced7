// The editor's fields. Unlike a setting, an edit takes time, and may be refused later.

import { make } from "../panels/dom";
import { button, type Field, group } from "../panels/fields";
import { rounded } from "../text";
import type { Vec3 } from "../vector";
import type { Report } from "./work";

type Setter<T> = (value: T) => Promise<void>;

export class Inputs {
  readonly #report: Report;

  constructor(report: Report) {
    this.#report = report;
  }

  /** `name` is for screen readers, where the label alone would not do. */
  button(label: string, act: () => Promise<void>, name?: string): Field {
    const press = () => this.#report(act());
    const field = button(() => label, press);
    field.element.ariaLabel = name ?? null;
    return field;
  }

  text(label: string, get: () => string, set: Setter<string>): Field {
    return line(label, [this.#input({ "aria-label": label }, get, set)]);
  }

  /** A box for each of the `parts`. */
  numbers(
    label: string,
    unit: string,
    parts: string[],
    get: () => number[],
    set: Setter<[at: number, value: number]>,
  ): Field {
    const box = (part: string, at: number) =>
      this.#input(
        { type: "number", step: "any", "aria-label": `${label} ${part}`.trim(), title: part },
        () => String(rounded(get()[at] ?? 0, 6)),
        (text) => (text === "" ? Promise.reject(new Error("Type a number.")) : set([at, Number(text)])),
      );
    return line(unit ? `${label}, ${unit}` : label, parts.map(box));
  }

  /** In sRGB. */
  color(label: string, get: () => Vec3, set: Setter<Vec3>): Field {
    const digits = (part: number) =>
      Math.round(255 * part)
        .toString(16)
        .padStart(2, "0");
    const read = (text: string) => [1, 3, 5].map((at) => rounded(parseInt(text.slice(at, at + 2), 16) / 255, 3));
    const show = () => `#${get().map(digits).join("")}`;
    return line(label, [this.#input({ type: "color", "aria-label": label }, show, (text) => set(read(text) as Vec3))]);
  }

  /** It keeps what is being typed, and shows the value in force once that has been entered. */
  #input(attributes: Record<string, string>, get: () => string, set: Setter<string>): Field {
    const element = make("input", attributes);
    let shown: string | undefined;
    element.addEventListener("change", () => this.#report(set(element.value).finally(() => (shown = undefined))));
    return { element, refresh: () => void (get() !== shown && (element.value = shown = get())) };
  }
}

/** A label, and some fields beside it. */
export function line(label: string, fields: Field[]): Field {
  const body = group(fields, undefined, "values");
  const attributes = { class: "line", role: "group", "aria-label": label };
  return { element: make("div", attributes, make("span", {}, label), body.element), refresh: () => body.refresh() };
}
