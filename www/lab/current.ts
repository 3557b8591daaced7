// The fabric under test. The address bar holds its values, so a link to the lab carries them; the tab's storage
// holds the rest of what was read, so that a reload loses nothing.

import type { Measured } from "lab";

import { type Engine, Refused } from "./engine/engine";
import { slot } from "../storage";

const stored = slot<Choice>("lab.fabric");
/** Several times the longest link of a fabric with all its curves. */
const LINK_CHARACTERS = 200_000;

export interface Choice {
  measured: Measured;
  /** Its name, if it is a preset. */
  preset?: string;
}

export async function presetChoice(engine: Engine, preset: string): Promise<Choice> {
  return { measured: await engine.call("preset", preset), preset };
}

/** What the address asks for, or else what this tab last had, if anything. Rejects a bad link. */
export async function addressedChoice(engine: Engine): Promise<Choice | undefined> {
  if (location.hash.length > LINK_CHARACTERS) throw new Error(`It is longer than ${LINK_CHARACTERS} characters.`);
  const [text, kept] = [linkText(), keptChoice()];
  // The main page links to bare values.
  if (text === "" || (kept && [textOf(kept), JSON.stringify(kept.measured.fabric)].includes(text))) return kept;
  if (!text.startsWith("{")) return presetChoice(engine, text);
  const [row] = await engine.call("read", [{ name: "Linked fabric", text }]);
  if (row && "Err" in row) throw new Refused(row.Err);
  return row && { measured: row.Ok };
}

export function keptChoice(): Choice | undefined {
  return stored.read();
}

export function keep(choice: Choice): void {
  // Long raw curves may not fit.
  stored.write(choice, { ...choice, measured: { ...choice.measured, raw: [] } });
  try {
    history.replaceState(null, "", `#${encodeURIComponent(textOf(choice))}`);
  } catch {
    // Safari limits the rate of history writes.
  }
}

function textOf({ preset, measured: { name, estimated, fabric } }: Choice): string {
  return preset ?? JSON.stringify({ name, estimated, fabric });
}

function linkText(): string {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    throw new Error("It is cut or damaged; copy it again.");
  }
}
