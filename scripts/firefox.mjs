// `npm run firefox`: tests the built site in Firefox. Without a screen, that runs on a virtual one.

import { join } from "node:path";
import { ensureFirefox } from "./browser.mjs";
import { build } from "./build.mjs";
import { main, run } from "./shell.mjs";

await main(import.meta.url, async () => {
  const needsScreen = process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
  await ensureFirefox(needsScreen);
  await build();
  const test = ["--test", "--test-reporter=spec", join("tests", "firefox", "page.test.mjs")];
  await (needsScreen ? run("xvfb-run", ["-a", process.execPath, ...test]) : run(process.execPath, test));
});
