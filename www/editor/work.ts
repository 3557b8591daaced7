// The scene under the editor. The running scene is the only copy: an edit changes its text, and opens that in its place.
// Whatever else has changed it since the last edit, such as settings, pins or an image, is a step of its own.

import type { App } from "../app";
import type { Opening } from "../opening";
import type { Draft } from "./draft";
import { History } from "./history";
import { shelve, withCamera } from "./shelf";

/** A scene that takes longer to build is not built again during a drag. */
const QUICK_MS = 80;

/** Says why, if an edit is refused. */
export type Report = (edit: Promise<void>) => void;

/** Fires "change" after each edit, refused or not. If that undid the user's cuts, "uncut" follows, with their replay as its detail. */
export class Work extends EventTarget {
  readonly #opening: Opening;
  readonly #app: App;
  /** Each scene that is opened otherwise has its own. An edit is for the one that it was asked on. */
  #history: History;
  /** The state that is on the shelf, or that the scene was opened in. */
  #kept: string;
  /** Edits take turns, each on the result of the last. */
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #buildMs = 0;
  #isDragging = false;

  constructor(opening: Opening) {
    super();
    [this.#opening, this.#app] = [opening, opening.app];
    this.#history = new History((this.#kept = this.#state()));
    this.#app.addEventListener("open", () => {
      this.#history = new History((this.#kept = this.#state()));
      [this.#buildMs, this.#isDragging] = [0, false];
    });
  }

  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  /** Whether the scene waits at time 0. */
  get isStill(): boolean {
    const { playing, run } = this.#app;
    return !playing && run.playhead === 0 && !run.midFrame && !run.seeking;
  }

  can(way: "undo" | "redo"): boolean {
    const isAhead = this.#hasActions() || this.#state() !== this.#history.present;
    return isAhead ? way === "undo" : this.#history.next(way) !== undefined;
  }

  /** The scene's text, with the camera that the user has, so that an edit leaves the view as it is. */
  text(): string {
    return withCamera(this.#state(), this.#app.run.startCamera);
  }

  /** Goes back to time 0 and pauses. Settings and pins that the user has changed stay, and become part of the scene. */
  rewind(): Promise<void> {
    return this.#inTurn(() => this.#rewind());
  }

  /** Rejects if `change` throws or the scene is then not valid, and all stays as it was. It runs at time 0. */
  edit(change: (draft: Draft) => void): Promise<void> {
    return this.#inTurn(async () => {
      await this.#rewind();
      await this.#commit(changed(this.text(), change));
    });
  }

  /** The same for a whole text, which `read` gives when its turn has come, unless it no longer wants to. */
  replace(read: () => string | undefined, opened?: () => void): Promise<void> {
    return this.#inTurn(async () => {
      const text = read();
      if (text === undefined) return;
      await this.#commit(text);
      opened?.();
    });
  }

  /** A drag. Each change is to the scene as it is now. `show` takes effect if that is quick, and `end` is one edit. */
  drag(): Record<"show" | "end", (change: (draft: Draft) => void) => Promise<void>> {
    const before = this.text();
    const isQuick = () => !this.isBusy && this.#buildMs < QUICK_MS && !this.#app.run.simulator.body;
    const show = (text: string) => {
      this.#record();
      this.#isDragging = true;
      return this.#open(text);
    };
    const end = async (text: string) => {
      try {
        await this.#commit(text);
      } catch (error) {
        await this.#open(before);
        throw error;
      } finally {
        this.#isDragging = false;
        this.#record();
      }
    };
    return {
      show: async (change) => (isQuick() ? this.#inTurn(() => show(changed(before, change))) : undefined),
      end: (change) => this.#inTurn(() => end(changed(before, change))),
    };
  }

  /** What the user did to the running scene came after the last edit, and so is undone first. */
  step(way: "undo" | "redo"): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#hasActions()) return way === "undo" ? this.#app.undo() : undefined;
      this.#record();
      const state = this.#history.next(way);
      if (state === undefined) return;
      await this.#open(withCamera(state, this.#app.run.startCamera));
      this.#history.take(way, this.#state());
    });
  }

  /** Puts the scene on the shelf, if it has changed. The address has it too, so it is no loss if the browser refuses. */
  keep(): void {
    const [{ run }, text] = [this.#app, this.#state()];
    if (text === this.#kept || this.#isDragging) return;
    shelve({ title: run.title, time: Date.now(), text, camera: run.startCamera }, this.#kept).catch(console.warn);
    this.#kept = text;
  }

  async #rewind(): Promise<void> {
    if (this.#hasActions()) await this.#commit(this.text());
    else if (!this.isStill) this.#app.seek(0);
  }

  async #commit(text: string): Promise<void> {
    this.#record();
    await this.#open(text);
    this.#record();
  }

  /** The places on the way of a drag are no steps. */
  #record(): void {
    if (!this.#isDragging) this.#history.record(this.#state());
  }

  async #open(text: string): Promise<void> {
    const start = performance.now();
    await this.#opening.revise(text);
    this.#buildMs = performance.now() - start;
  }

  #state(): string {
    return this.#app.run.textWithoutCamera();
  }

  #hasActions(): boolean {
    return this.#app.run.simulation.timeline().actions.length > 0;
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const history = this.#history;
    let replay: string | undefined;
    const begin = () => {
      replay = this.#app.run.wasCut && this.#hasActions() ? this.#app.run.replayText() : undefined;
      return task();
    };
    this.#waiting++;
    const done = this.#queue
      .then(() => (history === this.#history ? begin() : undefined))
      .finally(() => {
        this.#waiting--;
        this.keep();
        this.dispatchEvent(new Event("change"));
        if (replay && !this.#app.run.wasCut) this.dispatchEvent(new CustomEvent("uncut", { detail: replay }));
      });
    this.#queue = done.catch(() => undefined);
    return done;
  }
}

function changed(text: string, change: (draft: Draft) => void): string {
  const draft = JSON.parse(text) as Draft;
  change(draft);
  return JSON.stringify(draft);
}
