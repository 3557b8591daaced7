// Settings: wind, gravity, the solids' friction, and the solver's quality.

import { DEGREE } from "../rotation";
import { type Solid, solids } from "../scene/format";
import type { Run } from "../scene/run";
import { rounded } from "../text";
import { length, normalize, scale, type Vec3 } from "../vector";
import { plotSetting, setting } from "./bindings";
import { type Binding, checkbox, chosen, type Field, menu, section } from "./fields";
import { slider } from "./slider";
import { isHinged } from "./solids";

/** More solids than this share one slider. */
const MOST_FRICTIONS = 6;

export function worldSection(run: Run): Field {
  const bind = <T>(key: string, get: () => T) => setting(run, undefined, key, get);
  const wind = polar(
    bind("wind.velocity", () => run.scene.wind.velocity),
    [1, 0, 0],
  );
  const gravity = polar(
    bind("gravity", () => run.scene.gravity),
    [0, -1, 0],
  );
  const names = solids(run.scene).map((solid) => solid.name);
  const frictionOf = (name: string) => {
    const index = run.scene.objects.findIndex((object) => object.name === name);
    const friction = setting(run, name, "friction", () => (run.scene.objects[index] as Solid).friction);
    return [slider(`Friction of ${name}`, { range: [0, 1], step: 0.01 }, friction)];
  };
  const frictions = names.length > MOST_FRICTIONS ? chosen("Friction", names, frictionOf) : names.flatMap(frictionOf);
  const plotted = (label: string, plot: "energy" | "torque") => checkbox(label, plotSetting(run, plot));

  return section("World", [
    slider("Wind speed", { unit: "m/s", range: [0, 25], step: 0.1 }, wind.size),
    slider("Wind direction", { unit: "°", range: [-180, 180], step: 1 }, wind.heading),
    slider(
      "Gusts",
      { unit: "%", factor: 100, range: [0, 100], step: 1 },
      bind("wind.gusts", () => run.scene.wind.gusts),
    ),
    slider("Gravity", { unit: "m/s²", range: [0, 30], step: 0.1 }, gravity.size),
    ...frictions,
    menu(
      "Quality",
      [
        ["live", "Live"],
        ["accurate", "Accurate"],
      ],
      bind("quality", () => run.scene.quality),
    ),
    plotted("Plot the energy", "energy"),
    ...(solids(run.scene).some(isHinged) || run.view.plot === "torque" ? [plotted("Plot the torque", "torque")] : []),
  ]);
}

/**
 * A vector as its size, and its heading in degrees from +x towards +z. Each leaves the rest of the vector as it is.
 * The direction is remembered while the size is zero.
 */
function polar(vector: Binding<Vec3>, direction: Vec3): { size: Binding<number>; heading: Binding<number> } {
  const size = () => rounded(length(vector.get()), 6);
  const unit = () => (direction = size() > 0 ? normalize(vector.get()) : direction);
  const write = (next: number) => vector.set(scale(direction, next).map((x) => Number(x.toFixed(8))) as Vec3);
  return {
    size: {
      get: size,
      set(next) {
        if (next < 0) throw new Error("Type a value of 0 or more.");
        unit();
        write(next);
      },
    },
    heading: {
      get: () => Number((Math.atan2(unit()[2], unit()[0]) / DEGREE).toFixed(2)),
      set(degrees) {
        const [x, y, z] = unit();
        const level = Math.hypot(x, z);
        direction = [level * Math.cos(degrees * DEGREE), y, level * Math.sin(degrees * DEGREE)];
        write(size());
      },
    },
  };
}
