// The end-to-end tests: the built site in dist/, in Chromium with a software GPU.

import { defineConfig } from "@playwright/test";
import { WEBGPU_FLAGS, launchOptions } from "./scripts/browser.mjs";

export default defineConfig({
  testDir: "tests/e2e",
  // A test spends much of its time waiting for frames.
  workers: 2,
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 40_000 },
  use: {
    // A desktop's layout in a quarter of its pixels, since the software renderer pays for each.
    viewport: { width: 1000, height: 600 },
    deviceScaleFactor: 0.5,
    // It would download the whole site in each test, and hide requests from those that watch them.
    serviceWorkers: "block",
    launchOptions: launchOptions(WEBGPU_FLAGS),
  },
});
