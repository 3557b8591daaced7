// The timeline: a slider over the frames that have run, with a mark for each of the user's actions, and Undo.

import type { Timeline } from "pliant";

import { byId, make } from "./dom";

const FRAME_RATE = 60;
/** Older actions get no mark. */
const MOST_MARKS = 200;

export class TimelineBar {
  readonly #bar = byId("timeline");
  readonly #slider = byId("scrub", HTMLInputElement);
  #end = 0;
  #marked = "";
  #shown = "";

  /** `seek` is called as the user moves the slider. */
  constructor(seek: (frame: number) => void) {
    this.#slider.addEventListener("input", () => seek(this.#slider.valueAsNumber));
  }

  /** Call a few times a second. */
  show({ end, actions }: Timeline): void {
    this.#end = end;
    byId("undo", HTMLButtonElement).disabled = actions.length === 0;
    const marks = actions.slice(-MOST_MARKS).map(({ start, end }) => `--from: ${start}; --to: ${end}`);
    if (marks.join() === this.#marked) return;
    this.#marked = marks.join();
    byId("marks").replaceChildren(...marks.map((style) => make("i", { style })));
  }

  /** Call on every tick, so that the thumb moves smoothly. */
  moveTo(frame: number): void {
    const end = Math.max(1, this.#end, frame);
    const slider = this.#slider;
    if (this.#shown === `${frame}/${end}`) return;
    this.#shown = `${frame}/${end}`;
    slider.max = String(end);
    slider.valueAsNumber = frame;
    this.#bar.style.setProperty("--end", String(end));
    this.#bar.style.setProperty("--now", String(frame));
  }

  /** For screen readers. They announce each change, so a time that runs is left out. */
  describe(frame: number, playing: boolean): void {
    const text = playing ? "Playing" : `${(frame / FRAME_RATE).toFixed(2)} s`;
    if (this.#slider.ariaValueText !== text) this.#slider.ariaValueText = text;
  }
}
