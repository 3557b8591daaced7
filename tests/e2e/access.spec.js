// The page by keyboard alone, with a screen reader's labels, on a phone, and offline.

import AxeBuilder from "@axe-core/playwright";
import { preview } from "vite";
import { App, soon } from "./support/app.js";
import { expect, test } from "./support/fixtures.js";
import { hanging } from "./support/scenes.js";

/** Presses Tab until a control has the focus. */
async function tabTo(locator) {
  await expect(locator).toBeVisible();
  for (let presses = 0; !(await locator.evaluate((it) => it === document.activeElement)); presses++) {
    expect(presses).toBeLessThan(120);
    await locator.page().keyboard.press("Tab");
  }
}

test("the keyboard alone pulls cloth, cuts it, opens a scene and builds", async ({ app, page }) => {
  const press = async (key, times = 1) => {
    for (let time = 0; time < times; time++) await page.keyboard.press(key, { delay: 20 });
  };
  await app.open(hanging());
  await tabTo(app.viewport);
  await press("Enter");
  await expect(page.locator("#cursor [role=status]")).toHaveText("Over sheet");
  await press("Enter");
  await press("ArrowRight", 14);
  await soon(async () => (await app.report()).centre[0]).toBeGreaterThan(0.05);
  await press("Enter");
  await press("Space");
  await press("r");
  await press("k");
  await press("Enter");
  await press("ArrowLeft", 28);
  await press("Enter");
  await soon(async () => (await app.report()).pieces.length).toBe(2);
  await press("Escape");
  await expect(page.locator("#cursor")).toBeHidden();

  await press("l");
  await tabTo(page.getByRole("link", { name: /^Over a sphere/ }));
  await press("Enter");
  await expect(page).toHaveTitle("Over a sphere · Pliant");
  await press("b");
  await tabTo(app.button("Add box"));
  await press("Enter");
  await tabTo(app.box("Position x"));
  await page.keyboard.type("0.7\n");
  await soon(async () => (await app.scene()).objects.at(-1).position?.[0]).toBe(0.7);
  await tabTo(app.button("Delete"));
  await press("Enter");
  await soon(async () => (await app.scene()).objects.length).toBe(4);
});

test("axe finds no fault in the scene, the gallery, the help, the editor or the lab", async ({ app, page }) => {
  const check = async () => {
    const { violations } = await new AxeBuilder({ page })
      .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"])
      .analyze();
    expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes.map((it) => it.html).join(" ")}`)).toEqual([]);
  };
  for (const scene of ["#sleeves", "#canoe", hanging()]) {
    await app.open(scene);
    await soon(() => page.evaluate(() => window.pliant.simulation.frame)).toBeGreaterThan(0);
    await expect(page).toHaveTitle(typeof scene === "string" ? new RegExp(scene.slice(1, -1)) : /Hanging/);
    await app.button("Pause").click();
    await check();
  }
  for (const opener of [page.locator("#picker"), app.button("Help"), app.button("Export")]) {
    await opener.click();
    await expect(page.locator("dialog[open], :popover-open")).toBeVisible();
    await check();
    await page.keyboard.press("Escape");
  }
  await app.button("Build").click();
  await app.choose("sheet");
  await check();
  await app.radio("JSON").click();
  await expect(page.locator(".cm-content")).toBeVisible();
  await check();
  await page.goto(`${app.site}lab.html`);
  await app.ready();
  await check();
});

test.describe(() => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test("on a phone, the gallery and the editor fit, and a tap chooses an object", async ({ app, page }) => {
    await app.open(hanging());
    await page.locator("#picker").tap();
    for (const name of ["New scene", "Connect device", "Close"])
      await expect(app.button(name)).toBeInViewport({ ratio: 1 });
    expect(await page.locator("#gallery").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
    await app.button("Close").tap();
    await app.button("Build").tap();
    await expect(app.button("Try it")).toBeInViewport({ ratio: 1 });
    await page.touchscreen.tap(...(await app.screen(0, 0.5)));
    await app.button("Delete").tap();
    await soon(async () => (await app.scene()).objects).toEqual([]);
  });
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit, what was never opened works with the server gone", async ({ page }) => {
    const server = await preview({ base: "/pliant/", appType: "mpa", preview: { host: "127.0.0.1", port: 0 } });
    const app = new App(page, server.resolvedUrls.local[0]);
    await app.open(hanging());
    await soon(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
    await server.close();
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");

    await page.goto("about:blank");
    await app.open("#ripples");
    await app.run(2);
    await app.button("Build").click();
    await app.radio("JSON").click();
    await expect(page.locator(".cm-content")).toContainText("water");
    await page.locator("#picker").click();
    await soon(() =>
      page
        .locator("#gallery img")
        .first()
        .evaluate((it) => it.naturalWidth),
    ).toBe(480);
    await page.goto(`${app.site}lab.html`);
    await app.ready();
  });
});
