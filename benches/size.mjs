// The gzipped size of all that Chromium requests from dist/ until the page draws its first frame with WebGPU.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { BASE_FLAGS, WEBGPU_FLAGS, findBrowser } from "../scripts/browser.mjs";
import { root } from "../scripts/shell.mjs";
import { printTable } from "./measure.mjs";

const server = await preview({ preview: { port: 0 } });
const browser = await chromium.launch({ executablePath: findBrowser(), args: [...BASE_FLAGS, ...WEBGPU_FLAGS] });
const files = new Set();
try {
  const page = await browser.newPage();
  const [site] = server.resolvedUrls.local;
  page.on("request", (request) => {
    if (request.url().startsWith(site)) files.add(new URL(request.url()).pathname.slice(1) || "index.html");
  });
  await page.addInitScript(() => {
    const { getCurrentTexture } = GPUCanvasContext.prototype;
    GPUCanvasContext.prototype.getCurrentTexture = function () {
      window.drawn = true;
      return getCurrentTexture.call(this);
    };
  });
  await page.goto(site);
  await page.waitForFunction(() => window.drawn, null, { timeout: 120_000 });
} finally {
  await browser.close();
  await server.close();
}

const sizes = [...files].map((file) => [file, gzipSync(readFileSync(join(root, "dist", file))).length]);
sizes.push(["Total", sizes.reduce((sum, [, bytes]) => sum + bytes, 0)]);
printTable(sizes.map(([file, bytes]) => ({ File: file, "Gzipped bytes": bytes })));
