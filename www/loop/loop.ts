// Runs the frames that are due, in slices short enough to keep the page answering, and draws once a tick.

import type { Run } from "../scene/run";
import { Meter } from "./meter";
import { Pace } from "./pace";

/** Work left after a slice goes on in a task of its own, so that input and drawing get their turn. */
const SLICE_MS = 10;

export interface LoopHooks {
  /** Returns whether a picture was drawn. */
  draw(): boolean;
  frameEnded(): void;
  ticked(now: number): void;
  failed(error: unknown): void;
}

export class Loop {
  meter = new Meter();
  /** No frame begins while there is nothing to see it on. */
  held = true;
  #run: Run;
  readonly #hooks: LoopHooks;
  readonly #pace = new Pace();
  readonly #tasks = new MessageChannel();
  #taskPosted = false;
  #playing = true;
  /** Single steps asked for and not begun. */
  #steps = 0;
  /** Spent so far on the running frame. */
  #frameMs = 0;
  #broken = false;
  readonly #running = new AbortController();

  constructor(run: Run, hooks: LoopHooks) {
    this.#run = run;
    this.#hooks = hooks;
    this.#tasks.port1.onmessage = () => {
      this.#taskPosted = false;
      if (!document.hidden) this.#work();
    };
    document.addEventListener("visibilitychange", () => this.#pace.restart(), { signal: this.#running.signal });
    requestAnimationFrame(this.#tick);
  }

  /** For good. */
  stop(): void {
    this.#running.abort();
    this.#tasks.port1.onmessage = null;
  }

  get playing(): boolean {
    return this.#playing;
  }

  /** A pause lets the running frame end. */
  set playing(playing: boolean) {
    this.#playing = playing;
    this.#steps = 0;
    this.#pace.restart();
  }

  /** Pauses, or runs one more frame if paused already. */
  step(): void {
    if (this.#playing) this.playing = false;
    else this.#steps++;
  }

  /** Goes on with a run that is at time 0, or has jumped in time. */
  begin(run: Run): void {
    this.#run = run;
    this.#steps = 0;
    this.#frameMs = 0;
    this.#broken = false;
    this.#pace.restart();
    this.meter = new Meter();
  }

  readonly #tick = (now: number): void => {
    if (this.#running.signal.aborted) return;
    requestAnimationFrame(this.#tick);
    this.meter.pass(this.#pace.tick(now), this.#playing && !this.held);
    if (this.#broken) return;
    this.#work();
    const start = performance.now();
    if (this.#hooks.draw()) this.meter.picture(performance.now() - start);
    this.#hooks.ticked(now);
  };

  #work(): void {
    try {
      if (this.#slice() || this.#taskPosted) return;
      this.#taskPosted = true;
      this.#tasks.port2.postMessage(null);
    } catch (error) {
      this.#broken = true;
      this.#hooks.failed(error);
    }
  }

  /** True when nothing is left to do. */
  #slice(): boolean {
    let now = performance.now();
    const deadline = now + SLICE_MS;
    while (now < deadline) {
      if (!this.#run.midFrame && !this.#takeFrame()) return true;
      const { seeking } = this.#run;
      const ended = this.#run.substep();
      const before = now;
      now = performance.now();
      this.#frameMs += now - before;
      if (ended && seeking) {
        // Frames on the way count neither as played nor as due.
        this.#frameMs = 0;
        this.#pace.restart();
      } else if (ended) {
        this.meter.frame(this.#frameMs);
        this.#frameMs = 0;
        this.#hooks.frameEnded();
        now = performance.now();
      }
    }
    return false;
  }

  #takeFrame(): boolean {
    if (this.held) return false;
    if (this.#run.seeking) return true;
    if (this.#playing) return this.#pace.take();
    if (this.#steps === 0) return false;
    this.#steps--;
    return true;
  }
}
