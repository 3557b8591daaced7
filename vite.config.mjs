// The pages: www/ and the wasm modules, bundled into dist/ with relative addresses.

import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here("www"),
  base: "./",
  cacheDir: here("node_modules/.vite"),
  clearScreen: false,
  resolve: {
    alias: {
      starter: here("build/starter/starter.js"),
      pliant: here("pkg/pliant.js"),
      "viewer-webgpu": here("build/webgpu/viewer.js"),
      "viewer-webgl": here("build/webgl/viewer.js"),
      importer: here("build/importer/importer.js"),
      lab: here("build/lab/lab.js"),
    },
  },
  server: { fs: { allow: ["www", "scenes", "schema", "pkg", "build", "node_modules"].map(here) } },
  build: { outDir: here("dist"), emptyOutDir: true, target: "es2022", chunkSizeWarningLimit: 1000 },
  worker: { format: "es" },
  // The lab is bundled by itself. In one bundle, the code that the pages share would be split off the main page's
  // first download, which compresses better whole.
  builder: {},
  environments: {
    client: {},
    lab: { consumer: "client", build: { emptyOutDir: false, rolldownOptions: { input: here("www/lab.html") } } },
  },
});
