// Averages what the loop spends, for the status line.

import { FRAME_MS } from "./pace";

const WINDOW_MS = 1000;

export interface Reading {
  /** Processor time for one frame. */
  simulationMs?: number;
  /** Processor time for one picture. */
  drawingMs?: number;
  picturesPerSecond?: number;
  /** Simulated time over real time. */
  speed?: number;
}

export class Meter {
  readonly reading: Reading = {};
  #window = { ms: 0, playingMs: 0, frames: 0, frameMs: 0, pictures: 0, pictureMs: 0 };

  frame(ms: number): void {
    this.#window.frames++;
    this.#window.frameMs += ms;
    this.reading.simulationMs ??= ms;
  }

  picture(ms: number): void {
    this.#window.pictures++;
    this.#window.pictureMs += ms;
    this.reading.drawingMs ??= ms;
  }

  /** Counts real time, and takes a reading when enough has passed. */
  pass(elapsedMs: number, playing: boolean): void {
    this.#window.ms += elapsedMs;
    if (playing) this.#window.playingMs += elapsedMs;
    const { ms, playingMs, frames, frameMs, pictures, pictureMs } = this.#window;
    if (ms < WINDOW_MS) return;
    if (frames > 0) this.reading.simulationMs = frameMs / frames;
    if (pictures > 0) this.reading.drawingMs = pictureMs / pictures;
    this.reading.picturesPerSecond = (1000 * pictures) / ms;
    this.reading.speed = playingMs > ms / 2 ? (frames * FRAME_MS) / playingMs : 1;
    this.#window = { ms: 0, playingMs: 0, frames: 0, frameMs: 0, pictures: 0, pictureMs: 0 };
  }
}
