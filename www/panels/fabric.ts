// Settings: a woven cloth's fabric, as a preset or as values.

import { type Fabric, fabricPresets } from "starter";

import type { Cloth } from "../scene/format";
import type { Run } from "../scene/run";
import { sentenceCase } from "../text";
import { optional, setting } from "./bindings";
import { checkbox, type Field, group, link, menu, note, type Options } from "./fields";
import { type Scale, slider } from "./slider";

const CUSTOM = "";
const STRETCH: Scale = { unit: "N/m", range: [20, 100_000] };
const BEND: Scale = { unit: "µN·m", factor: 1e6, range: [0.1, 10_000] };
const STRENGTH: Scale = { unit: "N/m", range: [10, 100_000] };
/** In N/m: weak enough for a hand to tear. */
const USUAL_STRENGTH: [number, number] = [200, 200];

export function fabricFields(run: Run, cloth: () => Cloth): Field[] {
  const presets = fabricPresets();
  const preset = () => presets.find(({ name }) => name === cloth().fabric);
  const fabric = (): Fabric => preset()?.values ?? (cloth().fabric as Fabric);
  const value = (label: string, key: string, scale: Scale, read: (fabric: Fabric) => number) =>
    slider(
      label,
      scale,
      setting(run, cloth().name, `fabric.${key}`, () => read(fabric())),
    );
  const curves = () => {
    const names = Object.keys(fabric()).flatMap((key) => /.*(?=_curve)/.exec(key) ?? []);
    return names.length > 0 ? `Has curves for ${names.join(", ")}. Moving a slider replaces its curve.` : "";
  };
  const inLab = () => `./lab.html#${preset()?.name ?? encodeURIComponent(JSON.stringify(fabric()))}`;

  const options: Options<string> = presets.map(({ name }) => [name, sentenceCase(name)]);
  const choice = setting<string | Fabric>(run, cloth().name, "fabric", () => cloth().fabric);
  const provenance = () => {
    const chosen = preset();
    if (!chosen) return "";
    const estimated = chosen.estimated.map((key) => key.replaceAll("_", " ")).join(", ");
    return [chosen.description, `Source: ${chosen.source}`, estimated && `Estimated, not measured: ${estimated}.`].join(
      "\n",
    );
  };

  const strength = setting(run, cloth().name, "fabric.strength", () => fabric().strength ?? null);
  const [tears, pair] = optional(strength, USUAL_STRENGTH);
  const strengths = [
    value("Warp strength", "strength.0", STRENGTH, () => pair.get()[0]),
    value("Weft strength", "strength.1", STRENGTH, () => pair.get()[1]),
  ];

  return [
    menu("Fabric", [[CUSTOM, "Custom"], ...options], {
      get: () => preset()?.name ?? CUSTOM,
      set: (name) => choice.set(name === CUSTOM ? fabric() : name),
    }),
    note(provenance),
    link("Test in the fabric lab", inLab),
    note(curves),
    value("Weight", "areal_density", { unit: "g/m²", factor: 1000, range: [10, 2000] }, (f) => f.areal_density),
    value("Warp stretch", "stretch.0", STRETCH, (f) => f.stretch[0]),
    value("Weft stretch", "stretch.1", STRETCH, (f) => f.stretch[1]),
    value("Shear", "shear", { unit: "N/m/rad", range: [0.1, 1000] }, (f) => f.shear),
    value("Warp bending", "bend.0", BEND, (f) => f.bend[0]),
    value("Weft bending", "bend.1", BEND, (f) => f.bend[1]),
    value("Thickness", "thickness", { unit: "mm", factor: 1000, range: [0.1, 10] }, (f) => f.thickness),
    value("Fabric friction", "friction", { range: [0, 2], step: 0.01 }, (f) => f.friction),
    group([checkbox("Tears", tears), group(strengths, tears.get)], () => !cloth().vertices),
  ];
}
