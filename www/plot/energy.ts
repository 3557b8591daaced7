// The energy plot: each cloth's total energy over the last half minute. The chart is fetched when first shown.

import type { Report, Vec3 } from "pliant";

import { byId, make, setShown, setText, swatch } from "../panels/dom";
import { clothReport, cloths } from "../scene/format";
import type { Run } from "../scene/run";
import { quantity } from "../text";
import { length } from "../vector";
import type { Chart, Line } from "./chart";

/** Frames kept. */
const HISTORY = 30 * 60;

interface Trace extends Line {
  name: string;
  readout: HTMLElement;
}

export class EnergyPlot {
  readonly #failed: (error: unknown) => void;
  #times: number[] = [];
  #traces: Trace[] = [];
  #chart: Chart | undefined;
  #requested = false;
  #stale = false;
  /** In joules: about what the heaviest cloth gives up in falling by its own size. */
  #unit = 1;

  constructor(failed: (error: unknown) => void) {
    this.#failed = failed;
  }

  /** Forgets the history. */
  clear(): void {
    this.#times = [];
    this.#traces = [];
    this.#stale = true;
  }

  /** Call after each frame. */
  sample(run: Run): void {
    if (run.view.plot !== "energy") return;
    const report = run.simulation.report();
    if (this.#times.length === 0) this.#begin(run, report);
    this.#times.push(report.time);
    for (const { name, values } of this.#traces) {
      const cloth = clothReport(report, name);
      values.push(cloth && !cloth.stopped && Number.isFinite(cloth.energy.total) ? cloth.energy.total : null);
    }
    if (this.#times.length > HISTORY)
      for (const list of [this.#times, ...this.#traces.map((trace) => trace.values)]) list.shift();
    this.#stale = true;
  }

  /** Call a few times a second. */
  show(run: Run): void {
    const wanted = run.view.plot === "energy";
    setShown(byId("plot"), wanted);
    if (!wanted) return this.clear();
    if (this.#times.length === 0) this.sample(run);
    if (!this.#requested) this.#load().catch(this.#failed);
    if (!this.#chart || !this.#stale) return;
    this.#stale = false;
    this.#chart.draw(this.#times, this.#traces, this.#unit);
    for (const { readout, values } of this.#traces) {
      const last = values.at(-1);
      setText(readout, typeof last === "number" ? quantity(last, "J") : "stopped");
    }
  }

  async #load(): Promise<void> {
    this.#requested = true;
    const { Chart } = await import("./chart");
    this.#chart = new Chart(byId("plot-area"));
  }

  #begin(run: Run, report: Report): void {
    const all = cloths(run.scene);
    const falls = all.map(
      ({ name, size }) => (clothReport(report, name)?.mass ?? 0) * length(run.scene.gravity) * Math.max(...size),
    );
    this.#unit = 10 ** Math.round(Math.log10(Math.max(0, ...falls) || 1));
    this.#traces = all.map(({ name }) => ({
      name,
      color: cssColor(run.simulation.color(name)),
      values: [],
      readout: make("output", { "aria-live": "off" }),
    }));
    const keys = this.#traces.map(({ name, color, readout }) =>
      make("li", {}, swatch(color), make("span", {}, name), readout),
    );
    byId("plot-key").replaceChildren(...keys);
  }
}

function cssColor(color: Vec3): string {
  return `rgb(${color.map((part) => Math.round(255 * part)).join(" ")})`;
}
