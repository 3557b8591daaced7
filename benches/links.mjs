// How long the page stops answering while it opens and runs a link at each of the format's limits.
// Drawing in software would take both cores, so the draw calls are left out. Their buffers are still filled.

import { randomBytes } from "node:crypto";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { WEBGPU_FLAGS, launchOptions } from "../scripts/browser.mjs";
import { hanging, linkTo, pack } from "../tests/e2e/support/scenes.js";
import { printTable } from "./measure.mjs";

/** How long each scene runs, while the camera is moved. */
const RUNNING_MS = 8000;

const times = (count, item) => Array.from({ length: count }, (_, at) => item(at));
const title = "At the limit";
const link = (scene) => linkTo({ title, ...scene });

function terrain(side) {
  const vertices = times(side * side, (at) => [(at % side) / 256, ((7 * at) % 5) / 512, Math.floor(at / side) / 256]);
  const cells = times(side * (side - 1), (at) => at).filter((at) => at % side < side - 1);
  const triangles = cells.flatMap((at) => [
    [at, at + side, at + 1],
    [at + 1, at + side, at + side + 1],
  ]);
  return { type: "mesh", vertices, triangles };
}

const LINKS = {
  "300,000 vertices of cloth": () => link(hanging({ title }, { resolution: [547, 547], size: [4, 4] })),
  "1000 free solids": () =>
    link({
      objects: times(1000, (at) => ({
        type: "box",
        density: 500,
        position: [at % 10, Math.floor(at / 100), Math.floor(at / 10) % 10],
      })),
    }),
  "1000 cloths": () =>
    link({ objects: times(1000, (at) => ({ type: "cloth", resolution: [17, 17], origin: [0, at / 50, 0] })) }),
  "100,000 events": () =>
    link(
      hanging({
        title,
        events: times(100_000, (at) => ({ at: at / 1e4, do: "set", key: "gravity.1", value: -(at % 10) })),
      }),
    ),
  "A mesh of 200,000 triangles": () => link({ objects: [terrain(317), { type: "cloth" }] }),
  "Water of 1024 by 1024 cells": () => link({ objects: [{ type: "water", size: [24, 24], resolution: [1024, 1024] }] }),
  "4 bodies of 40,000 tetrahedra": () =>
    link({ objects: times(4, (at) => ({ type: "body", tetrahedra: 40_000, task: "walk", position: [at, 0, 0] })) }),
  "A garment at a spacing of 5 mm": () =>
    link({ objects: [{ type: "body" }, { type: "garment", spacing: 0.005 }] }),
  "2,000,000 characters": () =>
    link(hanging({ title, image: `data:image/png;base64,${randomBytes(1_440_000).toString("base64")}` })),
  "32 MiB when inflated": () => pack(JSON.stringify(hanging({ title })).padEnd(2 ** 25)),
};

/** In the page: the longest gap between the turns of a timer, since the last call. */
function watch() {
  for (const method of ["draw", "drawIndexed"]) GPURenderPassEncoder.prototype[method] = () => {};
  let [last, longest] = [performance.now(), 0];
  const note = () => ([last, longest] = [performance.now(), Math.max(longest, performance.now() - last)]);
  setInterval(note, 10);
  window.longestStall = () => {
    const [, found] = note();
    longest = 0;
    return Math.round(found);
  };
}

const server = await preview({ preview: { port: 0 } });
const browser = await chromium.launch(launchOptions(WEBGPU_FLAGS));
const rows = [];
try {
  for (const [name, make] of Object.entries(LINKS).filter(([name]) => name.includes(process.argv[2] ?? ""))) {
    const page = await browser.newPage({
      viewport: { width: 1000, height: 600 },
      deviceScaleFactor: 0.2,
      serviceWorkers: "block",
    });
    await page.addInitScript(watch);
    await page.goto(server.resolvedUrls.local[0] + linkTo(hanging()));
    await page.locator("#cover").waitFor({ state: "hidden" });
    const [fragment, start] = [make(), performance.now()];
    await page.evaluate((fragment) => (window.longestStall(), (location.hash = fragment)), fragment);
    const isOver = (title) => document.title.startsWith(title) || document.querySelector(".message.error");
    await page.waitForFunction(isOver, title, { timeout: 900_000, polling: 100 });
    const [seconds, opening] = [(performance.now() - start) / 1000, await page.evaluate(() => window.longestStall())];
    const [refusal] = (await page.title()).startsWith(title)
      ? []
      : await page.locator(".message.error").allInnerTexts();
    if (refusal) throw new Error(`${name}: ${refusal}`);
    for (const end = performance.now() + RUNNING_MS; performance.now() < end; await page.waitForTimeout(1000)) {
      await page.keyboard.press("ArrowLeft");
    }
    const running = await page.evaluate(() => window.longestStall());
    rows.push({
      Link: name,
      "Opens in, s": seconds.toFixed(1),
      "Longest stall then, ms": opening,
      "While it runs, ms": running,
    });
    await page.close();
  }
} finally {
  await browser.close();
  await server.close();
  printTable(rows);
}
