// Keeps a renderer alive on a canvas: rebuilds it when its device is lost, and moves to the next back end
// when there is no device or it keeps being lost.

import { causeOf } from "../text";
import { BACKENDS, type RendererModule } from "./backends";
import { type Subject, Surface } from "./surface";

/** This many losses within this time, and a back end is given up. */
const LOSSES = 3;
const LOSS_WINDOW_MS = 60_000;

/** A user's image, in sRGB. */
export interface Picture {
  rgba: Uint8Array;
  width: number;
  height: number;
}

export type DisplayState =
  | { is: "starting" }
  | { is: "drawing"; backend: string; renderer: RendererModule }
  | { is: "failed"; causes: string[] };

export class Display {
  /** For the texture, bump and displacement shaders; without one they use the procedural image. */
  #picture: Picture | undefined;
  #image: string | undefined;
  #state: DisplayState = { is: "starting" };
  readonly #viewport: HTMLElement;
  /** In CSS pixels. The canvas is out of the flow, so its own size never feeds back into this. */
  #size = { width: 0, height: 0 };
  #surface: Surface | undefined;
  #backend = 0;
  #losses: number[] = [];
  readonly #causes: string[] = [];
  readonly #observer = new ResizeObserver((entries) => {
    for (const entry of entries) this.#size = entry.contentRect;
  });
  #isFreed = false;

  constructor(viewport: HTMLElement) {
    this.#viewport = viewport;
    this.#observer.observe(viewport);
    void this.#build();
  }

  /** Another object after each change. */
  get state(): DisplayState {
    return this.#state;
  }

  /** Takes a scene's `image`. Rejects if the browser cannot read it. */
  async showImage(image: string | undefined): Promise<void> {
    if (image === this.#image) return;
    [this.#image, this.#picture] = [image, undefined];
    const picture = image ? await (await import("../scene/images")).pictureOf(image) : undefined;
    if (image === this.#image) this.#picture = picture;
  }

  /** Gives up the canvas and its device, for good. */
  free(): void {
    this.#isFreed = true;
    this.#observer.disconnect();
    this.#surface?.free();
    this.#surface = undefined;
  }

  /** Draws, unless nothing has changed or the GPU is behind. Returns whether it drew. */
  draw(subject: Subject): boolean {
    if (!this.#surface) return false;
    const width = Math.round(this.#size.width * devicePixelRatio);
    const height = Math.round(this.#size.height * devicePixelRatio);
    try {
      return this.#surface.draw(subject, this.#picture, width, height);
    } catch (error) {
      this.#rebuild(causeOf(error));
      return false;
    }
  }

  #rebuild(cause: string): void {
    const lost = this.#surface;
    this.#surface = undefined;
    this.#state = { is: "starting" };
    const now = performance.now();
    this.#losses = [...this.#losses.filter((time) => now - time < LOSS_WINDOW_MS), now];
    if (this.#losses.length >= LOSSES) this.#giveUp(`${cause} (${LOSSES} times in a row)`);
    void this.#build();
    lost?.free();
  }

  async #build(): Promise<void> {
    for (let backend; (backend = BACKENDS[this.#backend]);) {
      try {
        const renderer = await backend.load();
        // A canvas keeps the first kind of context that it was asked for, so each attempt has its own.
        const canvas = document.createElement("canvas");
        this.#surface = new Surface(await renderer.Viewer.create(canvas));
        if (this.#isFreed) return this.free();
        this.#viewport.replaceChildren(canvas);
        this.#state = { is: "drawing", backend: backend.name, renderer };
        return;
      } catch (error) {
        this.#giveUp(causeOf(error));
      }
    }
    this.#viewport.replaceChildren();
    this.#state = { is: "failed", causes: this.#causes };
  }

  #giveUp(cause: string): void {
    const name = BACKENDS[this.#backend]?.name ?? "";
    this.#causes.push(cause.startsWith(name) ? cause : `${name}: ${cause}`);
    this.#backend++;
    this.#losses = [];
  }
}
