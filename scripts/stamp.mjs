// Skips work whose inputs have not changed, by keeping their digest beside the result.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";

/**
 * Does `work` unless the file `stamp` shows that it was last finished for the same inputs.
 * @param {string} stamp
 * @param {(string | Uint8Array)[]} inputs
 * @param {() => Promise<void>} work
 */
export async function unlessDone(stamp, inputs, work) {
  const hash = createHash("sha256");
  for (const input of inputs) hash.update(input);
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(stamp, { force: true });
  await work();
  writeFileSync(stamp, digest);
}
