// Turns the display's ticks, at whatever rate, into frames of 1/60 s that are due.

export const FRAME_MS = 1000 / 60;
/** A longer gap is a hidden tab or a sleeping machine, and is not made up for. */
const INTERRUPTION_MS = 1000;
/** The most that one tick can ask for. */
const LONGEST_TICK_MS = 250;
/** Frames that stay due when the machine falls behind. The rest are dropped, which is slow motion. */
const BACKLOG = 2;
/** Under 1, so that jitter in a 60 Hz or 120 Hz display's clock does not make frames come in pairs. */
const DUE_AT = 0.75;

export class Pace {
  #last: number | undefined;
  #owed = 0;

  /** Takes a tick's timestamp. Returns the milliseconds that it stands for. */
  tick(now: number): number {
    const gap = now - (this.#last ?? -Infinity);
    const elapsed = gap > INTERRUPTION_MS ? FRAME_MS : gap;
    this.#last = now;
    this.#owed = Math.min(this.#owed, BACKLOG) + Math.min(elapsed, LONGEST_TICK_MS) / FRAME_MS;
    return elapsed;
  }

  /** Whether a frame is due; if so it is now taken. */
  take(): boolean {
    if (this.#owed < DUE_AT) return false;
    this.#owed--;
    return true;
  }

  /** Forgets the time that has passed. */
  restart(): void {
    this.#last = undefined;
    this.#owed = 0;
  }
}
