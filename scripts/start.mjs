// `npm start`: builds the wasm modules and serves the page. Its arguments go to Vite, as in `-- --port 8000`.

import { tool } from "./packages.mjs";
import { main, run, say } from "./shell.mjs";
import { buildModules } from "./wasm.mjs";

await main(import.meta.url, async (args) => {
  // wasm-opt mostly saves bytes, which cost nothing on this machine.
  await buildModules([], { shrink: false });
  say("Serving the page. Ctrl+C stops.");
  await run(...tool("vite", "vite", ...args));
});
