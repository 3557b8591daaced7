// Settings: the cord of a rope or a net.

import type { Cord, Corded } from "../scene/format";
import type { Run } from "../scene/run";
import { optional, setting } from "./bindings";
import { checkbox, type Field, group } from "./fields";
import { slider } from "./slider";

/** In newtons: weak enough for a hand to break. */
const USUAL_STRENGTH = 20;

export function cordFields(run: Run, object: () => Corded): Field[] {
  const { name } = object();
  const bind = (key: Exclude<keyof Cord, "strength">) => setting(run, name, `cord.${key}`, () => object().cord[key]);
  const limit = setting(run, name, "cord.strength", () => object().cord.strength ?? null);
  const [breaks, strength] = optional(limit, USUAL_STRENGTH);
  return [
    slider("Diameter", { unit: "mm", factor: 1000, range: [0.5, 30] }, bind("diameter")),
    slider("Weight", { unit: "g/m", factor: 1000, range: [0.1, 1000] }, bind("linear_density")),
    slider("Stretch", { unit: "N", range: [10, 100_000] }, bind("stretch")),
    slider("Bending", { unit: "N·mm²", factor: 1e6, range: [0.1, 100_000] }, bind("bend")),
    slider("Cord friction", { range: [0, 2], step: 0.01 }, bind("friction")),
    checkbox("Breaks", breaks),
    group([slider("Strength", { unit: "N", range: [0.1, 10_000] }, strength)], breaks.get),
  ];
}
