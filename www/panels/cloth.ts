// Settings: one cloth, rope or net at a time, with its material and its integrator.

import type { Report } from "pliant";
import { sceneToLink } from "starter";

import {
  type Cloth,
  clothReport,
  cloths,
  type Corded,
  type Scene,
  type Soft,
  type Springs,
  waterOf,
} from "../scene/format";
import type { Run } from "../scene/run";
import { quantity } from "../text";
import { optional, setting } from "./bindings";
import { cordFields } from "./cord";
import { fabricFields } from "./fabric";
import { checkbox, chosen, type Field, group, menu, note, row, section } from "./fields";
import { effort, integratorOf, INTEGRATORS, MODELS, options } from "./models";
import { slider } from "./slider";

/** In spacings of the mesh, as the scene format has it. */
const USUAL_REPULSION = 0.75;
/** kg/m³ */
const SOAKED_COTTON = 1540;

export function clothSection(run: Run, report: () => Report): Field[] {
  const all = cloths(run.scene);
  const names = all.map((cloth) => cloth.name);
  if (names.length === 0) return [];
  const title = all.every((it) => it.type === "rope") ? "Rope" : all.every((it) => it.type === "net") ? "Net" : "Cloth";
  return [
    section(
      title,
      chosen(title, names, (name) => softFields(run, name, report)),
    ),
  ];
}

function softFields(run: Run, name: string, report: () => Report): Field[] {
  const soft = () => cloths(run.scene).find((each) => each.name === name) as Soft;
  const bind = (key: "damping" | "air_drag") => setting(run, name, key, () => soft()[key]);
  const air = [
    slider("Damping", { unit: "1/s", range: [0, 10], step: 0.05 }, bind("damping")),
    slider("Air drag", { unit: "×", range: [0, 4], step: 0.05 }, bind("air_drag")),
  ];
  const own =
    soft().type === "cloth"
      ? clothFields(run, soft as () => Cloth, air, report)
      : [...cordFields(run, soft as () => Corded), ...air];
  return [...own, note(() => measures(report(), soft()))];
}

function clothFields(run: Run, cloth: () => Cloth, air: Field[], report: () => Report): Field[] {
  const { name, model, size, resolution } = cloth();
  const bind = <T>(key: string, get: () => T) => setting(run, name, key, get);
  const integrator = () => integratorOf(cloth());
  const substeps = () => cloth().substeps ?? (clothReport(report(), name)?.substeps || 1);
  const spacing = Math.max(size[0] / (resolution[0] - 1), size[1] / (resolution[1] - 1));
  const repulsion = bind("repulsion", () => cloth().repulsion ?? USUAL_REPULSION * spacing);
  const isStatic = model === "breen";
  // A model cannot change while it runs, so the scene opens anew.
  const remodel = (next: Cloth["model"]) => {
    const scene = JSON.parse(run.text()) as Scene;
    const own = scene.objects.find((it) => it.name === name) as Cloth;
    own.model = next;
    own.integrator = own.substeps = own.repulsion = undefined;
    // It throws if the model cannot take this cloth, so that the refusal stands by the menu.
    location.hash = sceneToLink(JSON.stringify(scene));
  };

  return [
    // A mesh has only one of each.
    group(
      [
        menu("Model", options(MODELS), { get: () => model, set: remodel }),
        menu("Integrator", options(INTEGRATORS[model]), bind("integrator", integrator)),
      ],
      () => !cloth().vertices,
    ),
    group(
      [
        slider(
          isStatic ? "Search steps" : "Substeps",
          { unit: "/frame", range: [1, 2000], whole: true },
          bind("substeps", substeps),
        ),
      ],
      () => isStatic || integrator() in INTEGRATORS.springs,
    ),
    group(
      [slider("Repulsion", { unit: "mm", factor: 1000, range: [100 * spacing, 2000 * spacing] }, repulsion)],
      () => isStatic,
    ),
    ...(model === "springs" ? springFields(run, cloth) : fabricFields(run, cloth)),
    group([...air, ...(waterOf(run.scene) ? wetFields(run, cloth) : [])], () => !isStatic),
  ];
}

/** Without a wet density, cloth has that of its mass in its thickness, and most floats. */
function wetFields(run: Run, cloth: () => Cloth): Field[] {
  const wet = setting(run, cloth().name, "wet_density", () => cloth().wet_density ?? null);
  const [soaks, density] = optional(wet, SOAKED_COTTON);
  return [
    checkbox("Soaks", soaks),
    group([slider("Wet density", { unit: "kg/m³", range: [100, 3000], step: 10 }, density)], soaks.get),
  ];
}

function springFields(run: Run, cloth: () => Cloth): Field[] {
  const bind = <Key extends Exclude<keyof Springs, "max_force">>(key: Key) =>
    setting(run, cloth().name, `springs.${key}`, () => cloth().springs[key]);
  const limit = setting(run, cloth().name, "springs.max_force", () => cloth().springs.max_force ?? null);
  const [breaks, force] = optional(limit, 100);
  return [
    slider("Stiffness ks", { unit: "N/m", range: [1, 100_000] }, bind("ks")),
    slider("Density", { unit: "kg/m²", range: [0.1, 10_000] }, bind("density")),
    slider("Damping per substep", { unit: "%", range: [0, 1], step: 0.01 }, bind("damping")),
    row([
      checkbox("Structural springs", bind("structural")),
      checkbox("Shear springs", bind("shear")),
      checkbox("Bending springs", bind("bending")),
      checkbox("Provot's 10 % limit", bind("provot")),
    ]),
    checkbox("Springs break", breaks),
    group([slider("Breaking force", { unit: "N", range: [0.01, 10_000] }, force)], breaks.get),
  ];
}

function measures(report: Report, soft: Soft): string {
  const cloth = clothReport(report, soft.name);
  if (!cloth) return "";
  const percent = (strain: number) => `${(100 * strain).toFixed(2)} %`;
  return (
    `${quantity(cloth.mass, "kg")}, ${cloth.vertices} vertices, ${effort(soft, cloth)}\n` +
    `Strain: mean ${percent(cloth.mean_strain)}, peak ${percent(cloth.peak_strain)}`
  );
}
