// What a <pliant-scene> has while it is in a document and holds a scene: a canvas, a loop and pointers.

import type { Display } from "../display/display";
import { Pointers } from "../input/pointers";
import { Loop } from "../loop/loop";
import type { Run } from "../scene/run";
import type { Touch } from "./touch";

export interface PlayerHooks {
  /** No frame runs while it is out of sight. */
  isInSight(): boolean;
  frameEnded(): void;
  /** Is called on every tick. */
  ticked(): void;
  failed(error: unknown): void;
}

export class Player {
  readonly loop: Loop;
  #run: Run;
  #touch: Touch;
  readonly #pointers: Pointers;

  constructor(viewport: HTMLElement, trails: SVGElement, display: Display, run: Run, touch: Touch, hooks: PlayerHooks) {
    [this.#run, this.#touch] = [run, touch];
    this.#pointers = new Pointers(viewport, trails, {
      run: () => this.#run,
      paddling: () => this.#touch.paddling,
      handling: () => this.#touch.handling,
      used: () => undefined,
    });
    this.loop = new Loop(run, {
      draw: () => hooks.isInSight() && display.draw(this.#run),
      frameEnded: () => {
        this.#touch.paddling?.frameEnded();
        this.#touch.handling?.frameEnded();
        hooks.frameEnded();
      },
      ticked: () => {
        this.loop.held = !hooks.isInSight() || display.state.is !== "drawing";
        hooks.ticked();
      },
      failed: (error) => hooks.failed(error),
    });
    this.#begin();
  }

  get run(): Run {
    return this.#run;
  }

  open(run: Run, touch: Touch): void {
    this.letGo();
    this.#run.free();
    [this.#run, this.#touch] = [run, touch];
    this.#begin();
  }

  reset(): void {
    this.letGo();
    this.#run.reset();
    this.#begin();
  }

  letGo(): void {
    this.#pointers.releaseAll();
  }

  free(): void {
    this.letGo();
    this.loop.stop();
    this.#run.free();
  }

  #begin(): void {
    const { tool } = this.#run.view;
    const lacks = (tool === "paddle" && !this.#touch.paddling) || (tool === "pose" && !this.#touch.handling);
    this.#pointers.tool = lacks ? "grab" : tool;
    this.loop.begin(this.#run);
  }
}
