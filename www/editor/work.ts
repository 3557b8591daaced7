// The scene under the editor, and its history. The running scene is the only copy: an edit changes its text, and
// opens that in its place.

import type { App } from "../app";
import type { Opening } from "../opening";
import type { Draft } from "./draft";
import { keepWork } from "./latest";

/** The most edits that can be undone, and the most characters that their scenes may take. */
const HISTORY = { steps: 200, characters: 128e6 };
/** A scene that takes longer to build is not built again during a drag. */
const QUICK_MS = 80;

/** Says why, if an edit is refused. */
export type Report = (edit: Promise<void>) => void;

/** Fires "change" after each edit, refused or not. */
export class Work extends EventTarget {
  readonly #opening: Opening;
  readonly #app: App;
  #past: string[] = [];
  #future: string[] = [];
  /** Edits take turns, each on the result of the last. */
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #buildMs = 0;
  /** Counts the scenes that were opened otherwise. An edit is for the one that it was asked on. */
  #lineage = 0;

  constructor(opening: Opening) {
    super();
    [this.#opening, this.#app] = [opening, opening.app];
    this.#app.addEventListener("open", () => {
      [this.#past, this.#future, this.#buildMs] = [[], [], 0];
      this.#lineage++;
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

  get canUndo(): boolean {
    return this.#past.length > 0 || this.#hasActions();
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** The scene's text, with the camera that the user has, so that an edit leaves the view as it is. */
  text(): string {
    const { run } = this.#app;
    if (!run.scene.camera) run.moveCamera(run.camera);
    return run.text();
  }

  /** Goes back to time 0 and pauses. Settings and pins that the user has changed stay, and become part of the scene. */
  rewind(): Promise<void> {
    return this.#inTurn(() => this.#rewind());
  }

  /** Rejects if `change` throws or the scene is then not valid, and all stays as it was. It runs at time 0. */
  edit(change: (draft: Draft) => void): Promise<void> {
    return this.#inTurn(async () => {
      await this.#rewind();
      const before = this.text();
      await this.#commit(before, changed(before, change));
    });
  }

  /** The same for a whole text, which `read` gives when its turn has come, unless it no longer wants to. */
  replace(read: () => string | undefined, opened: () => void): Promise<void> {
    return this.#inTurn(async () => {
      const text = read();
      if (text === undefined) return;
      await this.#commit(this.text(), text);
      opened();
    });
  }

  /** A drag. Each change is to the scene as it is now. `show` takes effect if that is quick, and `end` is one edit. */
  drag(): Record<"show" | "end", (change: (draft: Draft) => void) => Promise<void>> {
    const before = this.text();
    const isQuick = () => !this.isBusy && this.#buildMs < QUICK_MS && !this.#app.run.simulator.body;
    return {
      show: async (change) => (isQuick() ? this.#inTurn(() => this.#open(changed(before, change))) : undefined),
      end: (change) =>
        this.#inTurn(() =>
          this.#commit(before, changed(before, change)).catch(async (error: unknown) => {
            await this.#open(before);
            throw error;
          }),
        ),
    };
  }

  /** What the user did to the running scene came after the last edit, and so goes first. */
  undo(): Promise<void> {
    return this.#inTurn(async () => (this.#hasActions() ? this.#app.undo() : this.#travel(this.#past, this.#future)));
  }

  redo(): Promise<void> {
    return this.#inTurn(() => this.#travel(this.#future, this.#past));
  }

  async #rewind(): Promise<void> {
    if (this.isStill) return;
    if (this.#hasActions()) await this.#open(this.text());
    else this.#app.seek(0);
  }

  async #commit(before: string, after: string): Promise<void> {
    await this.#open(after);
    if (this.#app.run.text() === before) return;
    this.#past = [...this.#past, before].slice(-HISTORY.steps);
    const size = () => this.#past.reduce((sum, text) => sum + text.length, 0);
    while (size() > HISTORY.characters) this.#past.shift();
    this.#future = [];
    this.#keep();
  }

  async #travel(from: string[], to: string[]): Promise<void> {
    const [text, now] = [from.at(-1), this.text()];
    if (text === undefined) return;
    const { camera } = JSON.parse(now) as Draft;
    await this.#open(changed(text, (draft) => (draft.camera = camera)));
    from.pop();
    to.push(now);
    this.#keep();
  }

  /** The address has the scene too, so it is no loss if the browser refuses. */
  #keep(): void {
    keepWork(this.#app.run.text()).catch(console.warn);
  }

  async #open(text: string): Promise<void> {
    const start = performance.now();
    await this.#opening.revise(text);
    this.#buildMs = performance.now() - start;
  }

  #hasActions(): boolean {
    return this.#app.run.simulation.timeline().actions.length > 0;
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const lineage = this.#lineage;
    this.#waiting++;
    const done = this.#queue
      .then(() => (lineage === this.#lineage ? task() : undefined))
      .finally(() => {
        this.#waiting--;
        this.dispatchEvent(new Event("change"));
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
