// Lines of energy against time, by uPlot. The energy axis is an inverse hyperbolic sine: linear near zero and
// logarithmic far from it, so that a steady line stays legible beside one that blows up.

import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";

import { quantity } from "../text";

const SHORTEST_SPAN_S = 5;
const MOST_TICKS = 4;
/** CSS pixels between labels on the energy axis, at least. */
const LABEL_GAP = 14;
const AXIS: uPlot.Axis = {
  stroke: "#6b645d",
  font: '11px system-ui, "Liberation Sans", sans-serif',
  grid: { stroke: "#0001", width: 1 },
  ticks: { show: false },
};

export interface Line {
  color: string;
  /** In joules; null leaves a gap. */
  values: (number | null)[];
}

export class Chart {
  readonly #area: HTMLElement;
  #plot: uPlot | undefined;
  #lines: Line[] | undefined;

  constructor(area: HTMLElement) {
    this.#area = area;
    new ResizeObserver(() => this.#plot?.setSize(this.#size())).observe(area);
  }

  /** The axis is linear up to about `unit` joules. */
  draw(times: number[], lines: Line[], unit: number): void {
    if (lines !== this.#lines) {
      this.#plot?.destroy();
      this.#plot = new uPlot({ ...this.#size(), ...options(lines, unit) }, [[], ...lines.map(() => [])], this.#area);
      this.#lines = lines;
    }
    const heights = lines.map(({ values }) =>
      values.map((value) => (value === null ? null : Math.asinh(value / unit))),
    );
    this.#plot?.setData([[...times], ...heights]);
  }

  #size(): { width: number; height: number } {
    return { width: this.#area.clientWidth, height: this.#area.clientHeight };
  }
}

function options(lines: Line[], unit: number): Omit<uPlot.Options, "width" | "height"> {
  return {
    legend: { show: false },
    cursor: { show: false },
    padding: [8, 12, 0, 0],
    scales: {
      x: { time: false, range: (_, first, last) => [first, Math.max(last, first + SHORTEST_SPAN_S)] },
      y: { range: (_, low, high) => [Math.min(1.1 * low, -0.25), Math.max(1.1 * high, 0.25)] },
    },
    series: [{}, ...lines.map(({ color }) => ({ stroke: color, width: 2, points: { show: false } }))],
    axes: [
      { ...AXIS, size: 22, values: (_, ticks) => ticks.map((time) => quantity(time, "s")) },
      {
        ...AXIS,
        size: 54,
        splits: (plot, _, low, high) => energyTicks(low, high, plot.bbox.height / uPlot.pxRatio),
        values: (_, ticks) => ticks.map((height) => quantity(Math.sinh(height) * unit, "J")),
      },
    ],
  };
}

/** Zero, and round values either side of it that lie far enough apart. All are heights on an axis of `pixels`. */
function energyTicks(low: number, high: number, pixels: number): number[] {
  const gap = (high - low) * Math.max(1 / (MOST_TICKS + 2), LABEL_GAP / pixels);
  const outwards = (end: number) => {
    const heights = [0];
    for (let decade = 0.1; Math.asinh(decade) <= end; decade *= 10) {
      for (const height of (end < 4 ? [1, 2, 5] : [1]).map((digit) => Math.asinh(digit * decade))) {
        if (height <= end && height - (heights.at(-1) ?? 0) >= gap) heights.push(height);
      }
    }
    return heights.slice(1);
  };
  return [
    ...outwards(-low)
      .map((height) => -height)
      .reverse(),
    0,
    ...outwards(high),
  ];
}
