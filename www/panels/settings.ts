// The settings panel: beside the scene in a wide window, and under it in a narrow one.

import type { Report } from "pliant";

import type { Run } from "../scene/run";
import { clothSection } from "./cloth";
import { byId } from "./dom";
import { type Field, group } from "./fields";
import { shadingSection } from "./shading";
import { solidSection } from "./solids";
import { worldSection } from "./world";

/** The panel starts open where it leaves the scene enough room. */
const ROOMY = "(min-width: 1000px) and (min-height: 500px)";

export class Settings {
  readonly #panel = byId("settings");
  readonly #toggle = byId("show-settings");
  #fields: Field | undefined;

  constructor() {
    this.show(matchMedia(ROOMY).matches);
    this.#toggle.addEventListener("click", () => this.show(this.#panel.hasAttribute("hidden")));
  }

  /** Makes the fields that this scene needs. */
  build(run: Run, report: () => Report): void {
    this.#fields = group(
      [
        ...(run.simulator.garment?.garmentSections(run) ?? []),
        ...(run.simulator.body?.bodySections(run) ?? []),
        ...(run.simulator.water?.waterSections(run) ?? []),
        shadingSection(run),
        ...clothSection(run, report),
        ...solidSection(run, report),
        worldSection(run),
      ],
      undefined,
      "sections",
    );
    // Some fields open the scene anew, and the user is then still at work in the panel.
    const controls = () => [...this.#panel.querySelectorAll<HTMLElement>("input, select, button")];
    const [focused, { scrollTop }] = [controls().indexOf(document.activeElement as HTMLElement), this.#panel];
    this.#panel.replaceChildren(this.#fields.element);
    this.refresh();
    if (focused < 0) return;
    this.#panel.scrollTop = scrollTop;
    controls()[focused]?.focus({ preventScroll: true });
  }

  refresh(): void {
    if (!this.#panel.hidden) this.#fields?.refresh();
  }

  show(open: boolean): void {
    this.#panel.hidden = !open;
    this.#toggle.setAttribute("aria-expanded", String(open));
    this.refresh();
  }
}
