// `npm run build`: writes the static site to dist/ and the npm package to pkg/.

import { createHash } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { buildElement } from "./package.mjs";
import { tool } from "./packages.mjs";
import { filesUnder, main, root, run, say } from "./shell.mjs";
import { buildModules } from "./wasm.mjs";

const DIST = join(root, "dist");

export async function build() {
  await buildModules();
  await bundle();
}

/** Needs the modules. */
export async function bundle() {
  say("Bundling the page into dist/");
  await run(...tool("vite", "vite", "build"));
  cpSync(join(root, "schema"), join(DIST, "schema"), { recursive: true });
  await buildWorker();
  say("Adding the element to pkg/");
  await buildElement();
}

/** The service worker has a list of the site's files, each with its digest, and so is bundled last. */
async function buildWorker() {
  const files = filesUnder(DIST).map((path) => ({
    url: relative(DIST, path).replaceAll(sep, "/"),
    revision: createHash("sha256").update(readFileSync(path)).digest("hex").slice(0, 12),
  }));
  const vite = await import("vite");
  const lib = { entry: join(root, "www", "offline", "worker.ts"), name: "offline", formats: ["iife"] };
  await vite.build({
    configFile: false,
    logLevel: "warn",
    define: { SITE_FILES: JSON.stringify(files), "process.env.NODE_ENV": '"production"' },
    build: { outDir: DIST, emptyOutDir: false, lib: { ...lib, fileName: () => "offline.js" } },
  });
}

await main(import.meta.url, build);
