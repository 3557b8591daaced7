// The page as a user drives it, and what can be read back from it.

import { expect } from "@playwright/test";
import { Picture, isRed } from "./picture.js";
import { CAMERA, linkTo } from "./scenes.js";

/** Reads again often: the default waits grow to a second. */
export const soon = (read) => expect.poll(read, { intervals: [50, 100] });

export class App {
  constructor(page, site) {
    this.page = page;
    this.site = site;
    this.viewport = page.locator("#viewport");
    this.error = page.locator(".message.error");
    this.warning = page.locator(".message.warning");
  }

  /** Takes a fragment or a scene. */
  async open(what = "") {
    await this.page.goto(this.site + (typeof what === "string" ? what : linkTo(what)));
    await this.ready();
  }

  /** Opens it in the editor, where it waits at time 0. */
  async build(scene) {
    await this.open(scene);
    await this.button("Build").click();
    await expect(this.button("Try it")).toBeVisible();
  }

  /** In the editor's list. */
  choose = (name) => this.page.getByRole("listbox", { name: "Objects" }).selectOption(name);

  async ready() {
    await expect(this.page.locator("#cover")).toBeHidden();
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  radio = (name) => this.page.getByRole("radio", { name, exact: true });
  checkbox = (name) => this.page.getByRole("checkbox", { name, exact: true });
  menu = (name) => this.page.getByRole("combobox", { name, exact: true });
  box = (name) => this.page.getByRole("spinbutton", { name, exact: true });
  slider = (name) => this.page.getByRole("slider", { name: `${name} slider`, exact: true });

  frame = () => this.page.evaluate(() => window.pliant.simulation.frame);
  hash = () => this.page.evaluate(() => window.pliant.simulation.hash());
  camera = () => this.page.evaluate(() => window.pliant.camera);
  scene = () => this.page.evaluate(() => JSON.parse(window.pliant.simulation.scene()));
  report = (name = "sheet") => this.page.evaluate((name) => window.pliant.simulation.report().objects[name], name);

  position(index) {
    return this.page.evaluate((at) => [...window.pliant.simulation.positions("sheet").subarray(at, at + 3)], 3 * index);
  }

  /** Whether a vertex is pinned, as a ray along -z through it finds. */
  async pinned(index) {
    const [x, y, z] = await this.position(index);
    return this.page.evaluate((from) => window.pliant.simulation.pick(from, [0, 0, -1], 0.002)?.pinned, [x, y, z + 3]);
  }

  async type(name, value) {
    await this.box(name).fill(String(value));
    await this.box(name).press("Enter");
  }

  /** Once the user has done something, Share offers a choice. */
  async share(choice) {
    await this.button("Share").click();
    await this.page.getByRole("button", { name: choice }).click();
  }

  /** Lets this many more frames run. */
  async run(frames) {
    const end = (await this.frame()) + frames;
    await soon(this.frame).toBeGreaterThanOrEqual(end);
  }

  /** Lets the display tick this many times. */
  ticks(count) {
    return this.page.evaluate(async (count) => {
      for (let tick = 0; tick < count; tick++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Paused at frame 0. */
  async rewind() {
    await this.button("Pause").click();
    await this.button("Reset").click();
  }

  /** Where the point x, y, 0 appears to `CAMERA`, by the pinhole formula. */
  async screen(x, y) {
    const box = await this.viewport.boundingBox();
    const perMetre =
      Math.min(box.width, box.height) / 2 / (CAMERA.position[2] * Math.tan((CAMERA.fov * Math.PI) / 360));
    return [box.x + box.width / 2 + x * perMetre, box.y + box.height / 2 - (y - CAMERA.target[1]) * perMetre];
  }

  /** Presses at one place and moves to another, without letting go. */
  async pull(from, to, options) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down(options);
    await this.page.mouse.move(...to, { steps: 2 });
  }

  /** Drops files, from outside the browser, on the scene. */
  async drop(...paths) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }

  /** The canvas alone, without what floats over it. */
  async picture() {
    const clip = await this.viewport.boundingBox();
    return new Picture(await this.page.screenshot({ clip, style: "#stage > :not(#viewport) { opacity: 0 }" }));
  }

  async seesRedCloth() {
    await soon(async () => (await this.picture()).share(isRed)).toBeGreaterThan(0.05);
  }

  /** Waits for the picture to differ from an earlier one, and returns the new one. */
  async changedFrom(before, least = 0.002) {
    let after;
    await soon(async () => (after = await this.picture()).difference(before)).toBeGreaterThan(least);
    return after;
  }
}

export const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
