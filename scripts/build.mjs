// `npm run build`: writes the static site to dist/ and the npm package to pkg/.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { tool } from "./packages.mjs";
import { main, root, run, say } from "./shell.mjs";
import { buildModules } from "./wasm.mjs";

export async function build() {
  await buildModules();
  say("Bundling the page into dist/");
  await run(...tool("vite", "vite", "build"));
  cpSync(join(root, "schema"), join(root, "dist", "schema"), { recursive: true });
}

await main(import.meta.url, build);
