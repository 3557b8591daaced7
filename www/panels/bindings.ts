// Ties fields to a run: to its view, or to its physics through `set` commands.

import type { View } from "../scene/format";
import type { Run } from "../scene/run";
import type { Binding } from "./fields";

export function viewSetting<Key extends keyof View>(run: Run, key: Key): Binding<View[Key]> {
  return { get: () => run.view[key], set: (value) => run.setView({ [key]: value }) };
}

/** `key` is the setting's path in the scene file; without an object, in the scene itself. */
export function setting<T>(run: Run, object: string | undefined, key: string, get: () => T): Binding<T> {
  return { get, set: (value) => run.apply({ do: "set", object, key, value }) };
}
