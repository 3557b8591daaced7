// The virtual KES tests against the points of the entered curves.

import { table } from "../measure.mjs";
import { lab, measure, verdict, worst } from "./bench.mjs";

/** @param {number[]} at @param {number[]} branch @param {number} x */
function interpolate(at, branch, x) {
  const next = Math.max(1, at.findIndex((it, index) => it >= x || index === at.length - 1));
  return branch[next - 1] + ((branch[next] - branch[next - 1]) * (x - at[next - 1])) / (at[next] - at[next - 1]);
}

/**
 * The greatest distance from the entered branches, in percent of the peak force.
 * @param {{ x: { si: number }, y: { si: number }, series: { points: number[][] }[] }} plot
 * @param {{ at: number[], loading: number[], unloading?: number[], reversal?: number }} curve
 */
function deviation(plot, { at, loading, unloading = loading, reversal = 0.05 * at.at(-1) }) {
  const points = plot.series[0].points.map(([x, y]) => [x * plot.x.si, y * plot.y.si]);
  let [turn, rising] = [0, true];
  const errors = points.slice(1).flatMap(([x, force], index) => {
    const [before] = points[index];
    if (rising !== x > before) [turn, rising] = [before, !rising];
    if (Math.abs(x - turn) <= 2 * reversal) return [];
    return force - (x > 0 ? 1 : -1) * interpolate(at, rising === x > 0 ? loading : unloading, Math.abs(x));
  });
  return (100 * worst(errors)) / loading.at(-1);
}

export function kawabata() {
  const presets = lab.catalogue().presets.map((name) => [name, lab.preset(name).fabric]);
  const [errors, parameters] = [[], []];
  const rows = presets
    .filter(([, fabric]) => fabric.stretch_curves || fabric.shear_curve || fabric.bend_curves)
    .map(([name, fabric]) => {
      const cell = (test, curve) => {
        if (!curve) return "no curve";
        const { plot, figures } = measure(fabric, test);
        errors.push(deviation(plot, curve));
        parameters.push(...Object.values(figures).flatMap(({ value, entered }) => (entered ? 100 * (value / entered - 1) : [])));
        return errors.at(-1).toFixed(2);
      };
      return {
        Preset: `\`${name}\``,
        "Tensile, warp": cell({ kind: "tensile", direction: "warp", load: null }, fabric.stretch_curves?.[0]),
        "Tensile, weft": cell({ kind: "tensile", direction: "weft", load: null }, fabric.stretch_curves?.[1]),
        Shear: cell({ kind: "shear" }, fabric.shear_curve),
        "Bending, warp": cell({ kind: "bending", direction: "warp" }, fabric.bend_curves?.[0]),
        "Bending, weft": cell({ kind: "bending", direction: "weft" }, fabric.bend_curves?.[1]),
      };
    });
  const text = `## The Kawabata testers

The greatest distance of the simulated specimen's loop from the entered branches, in percent of the peak force. Friction takes
two of its [reversals](../scene-format.md#fabric) to cross from one branch to the other, and points that near a turn are left out.

${table(rows)}

The parameters read off those loops (EMT, LT, WT, RT, G, 2HG, 2HG5, B and 2HB) are within ${worst(parameters).toFixed(1)} % of the entered curves'.`;
  return { text, verdicts: [verdict("KES loops against the entered curves", worst(errors), 3, "%")] };
}
