// Meshes, images and other long values would drown a scene's text. In the editor, a short label stands for each.

import { sceneText } from "../export/scene";

/** A value of more characters is put aside, if it is text or a list of numbers or of triples. */
const LONGEST = 1500;
const LABEL = /"‹[^"›]*›"/g;

export class Abridged {
  readonly text: string;
  /** JSON by its label, in quotes. */
  readonly #values = new Map<string, string>();

  /** Takes a scene as strict JSON. */
  constructor(json: string) {
    const abridge = (value: unknown, key: string): unknown => {
      const isList = Array.isArray(value);
      if (isList ? typeof [value[0]].flat()[0] === "number" : typeof value === "string") {
        const whole = JSON.stringify(value);
        if (whole.length <= LONGEST || key === "description") return value;
        const what = isList ? `${value.length} ${key}` : `${key} of ${Math.round(whole.length / 1024)} KiB`;
        const label = `‹${this.#values.size + 1}: ${what}›`;
        this.#values.set(`"${label}"`, whole);
        return label;
      }
      if (isList) return value.map((it) => abridge(it, key));
      if (typeof value !== "object" || value === null) return value;
      return Object.fromEntries(Object.entries(value).map(([name, it]) => [name, abridge(it, name)]));
    };
    this.text = sceneText(abridge(JSON.parse(json), ""));
  }

  /** An edited text, with the values in place of their labels. No line changes its number. */
  whole(text: string): string {
    return text.replace(LABEL, (label) => this.#values.get(label) ?? label);
  }

  /** The column in an edited line that stands for one in the whole line. Both count from 0. */
  columnIn(line: string, column: number): number {
    for (const { 0: label, index } of line.matchAll(LABEL)) {
      if (index >= column) break;
      column = Math.max(index, column - (this.#values.get(label) ?? label).length + label.length);
    }
    return column;
  }
}
