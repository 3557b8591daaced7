// The states that a scene has had under the editor, each as its text without the camera.

/** The most steps that can be undone, and the most characters that they may take. */
const MOST = { steps: 200, characters: 128e6 };

export class History {
  #present: string;
  readonly #past: string[] = [];
  readonly #future: string[] = [];

  constructor(present: string) {
    this.#present = present;
  }

  get present(): string {
    return this.#present;
  }

  /** The state that a step would lead to. */
  next(way: "undo" | "redo"): string | undefined {
    return (way === "undo" ? this.#past : this.#future).at(-1);
  }

  /** Takes that step. `state` is how the scene is then written. */
  take(way: "undo" | "redo", state: string): void {
    const [from, to] = way === "undo" ? [this.#past, this.#future] : [this.#future, this.#past];
    from.pop();
    to.push(this.#present);
    this.#present = state;
  }

  /** A new step, unless the state is the present one. */
  record(state: string): void {
    if (state === this.#present) return;
    const past = this.#past;
    past.push(this.#present);
    const size = () => past.reduce((sum, text) => sum + text.length, 0);
    while (past.length > MOST.steps || size() > MOST.characters) past.shift();
    this.#future.length = 0;
    this.#present = state;
  }
}
