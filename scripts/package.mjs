// Adds the <pliant-scene> element to the npm package in pkg/, with the wasm modules that it loads.

import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

/** By the name that www/ imports it by: its folder in build/, and the name of its files there. */
const MODULES = {
  starter: ["starter", "starter"],
  "viewer-webgpu": ["webgpu", "viewer"],
  "viewer-webgl": ["webgl", "viewer"],
};

/** The modules stay as wasm-bindgen wrote them, since bundlers know how those name their wasm files. */
export async function buildElement() {
  const folder = join(root, "pkg", "element");
  rmSync(folder, { recursive: true, force: true });
  /** @type {Record<string, string>} */
  const paths = { pliant: "../pliant.js" };
  for (const [name, [module, stem]] of Object.entries(MODULES)) {
    paths[name] = `./${module}/${stem}.js`;
    mkdirSync(join(folder, module), { recursive: true });
    for (const file of [`${stem}.js`, `${stem}_bg.wasm`]) {
      copyFileSync(join(root, "build", module, file), join(folder, module, file));
    }
  }
  const vite = await import("vite");
  await vite.build({
    configFile: false,
    logLevel: "warn",
    build: {
      outDir: folder,
      emptyOutDir: false,
      target: "es2022",
      lib: { entry: join(root, "www", "element", "index.ts"), formats: ["es"] },
      rolldownOptions: {
        external: Object.keys(paths),
        output: { paths, entryFileNames: "index.js", chunkFileNames: "[name]-[hash].js" },
      },
    },
  });
}
