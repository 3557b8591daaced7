// Keeps the address bar equal to what is on screen, so that Reload, Back and bookmarks work.
// Each scene opened is one history entry; edits rewrite that entry.

import { linkedScene } from "./library";
import { linkAtOnce, linkInWorker } from "./links";
import type { Run } from "./run";

/** Safari throws on more than 100 history writes in 30 s. */
const WRITE_GAP_MS = 350;

/** A history entry. A large scene travels in the entry's state, until its link is ready or if it has none. */
interface Entry {
  fragment: string;
  state: string | null;
}

export class Address {
  /** The entry that stands for the running scene. */
  #entry: Entry = { fragment: "", state: null };
  /** The running scene as it was opened, and its entry then: undoing every edit restores the short link. */
  #opened = { text: "", entry: this.#entry };
  #timer: number | undefined;
  #pending: Run | undefined;
  /** Whether the current entry is that of a scene which has yet to open. Edits to the running one stay out of it. */
  #leaving = false;
  #linking: AbortController | undefined;

  /** `navigated` is called when Back, Forward or a typed link asks for another scene. */
  constructor(navigated: () => void) {
    window.addEventListener("popstate", () => {
      const { fragment, state } = currentEntry();
      this.#leaving ||= fragment !== this.#entry.fragment || state !== this.#entry.state;
      if (this.#leaving) navigated();
    });
  }

  /** Takes the current entry to stand for a scene just opened. */
  adopt(run: Run): void {
    this.#leaving = false;
    this.#pending = undefined;
    this.#entry = currentEntry();
    this.#opened = { text: run.text(), entry: this.#entry };
    this.#link();
  }

  /** Leaves the running scene's entry for a new one: a built-in scene's, or else one that holds the scene. */
  push(run: Run, name?: string): void {
    this.#flush();
    const entry = name === undefined ? entryFor(run.text()) : { fragment: `#${name}`, state: null };
    if (entry.fragment !== location.hash || entry.state !== null) history.pushState(entry.state, "", urlOf(entry));
    this.adopt(run);
  }

  /** Puts the running scene's link back, after one that did not open. */
  restore(): void {
    this.#leaving = false;
    history.replaceState(this.#entry.state, "", urlOf(this.#entry));
  }

  /** Records an edit: at once if it stands alone, else when the edits pause. */
  edited(run: Run): void {
    this.#pending = run;
    if (this.#timer === undefined) this.#flush();
    window.clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#timer = undefined;
      if (this.#pending) this.edited(this.#pending);
    }, WRITE_GAP_MS);
  }

  #flush(): void {
    const text = this.#pending?.text();
    this.#pending = undefined;
    if (text === undefined || this.#leaving) return;
    const entry = text === this.#opened.text ? this.#opened.entry : entryFor(text);
    if (entry.fragment === this.#entry.fragment && entry.state === this.#entry.state) return;
    this.#entry = entry;
    this.restore();
    this.#link();
  }

  /** Gives the entry its link in place of its state, if there can be one. */
  #link(): void {
    this.#linking?.abort();
    const entry = this.#entry;
    if (entry.state === null) return;
    this.#linking = new AbortController();
    const linked = (fragment: string) => {
      Object.assign(entry, { fragment, state: null });
      if (!this.#leaving) this.restore();
    };
    linkInWorker(entry.state, this.#linking.signal).then(linked, () => undefined);
  }
}

/** The scene's text that the address asks for, if any. Rejects on a bad link. */
export async function addressedScene(): Promise<string | undefined> {
  const { fragment, state } = currentEntry();
  return fragment === "" ? (state ?? undefined) : linkedScene(fragment);
}

/** This page's address, with another fragment. */
export function pageUrl(fragment: string): string {
  const url = new URL(location.href);
  url.hash = fragment;
  return url.href;
}

function urlOf(entry: Entry): string {
  return pageUrl(entry.fragment);
}

function currentEntry(): Entry {
  const state: unknown = history.state;
  return { fragment: location.hash, state: typeof state === "string" ? state : null };
}

function entryFor(text: string): Entry {
  const whole = { fragment: "", state: text };
  try {
    const fragment = linkAtOnce(text);
    return fragment === undefined ? whole : { fragment, state: null };
  } catch {
    return whole;
  }
}
