// Compiles the native tests without running them. CI does this beside the wasm modules, whose link-time
// optimisation leaves all cores but one idle.

import { ensureRust } from "./rust.mjs";
import { main, run } from "./shell.mjs";

await main(import.meta.url, async () => {
  await ensureRust();
  await run("cargo", ["test", "--no-run", "--quiet"]);
});
