// The unit cell's form, and what it homogenises to. Every change weaves it anew.

import type { Cell, Fibre, Homogenised, Yarn } from "lab";

import { download } from "../../panels/download";
import { make } from "../../panels/dom";
import { type Field, group, newId } from "../../panels/fields";
import { sentenceCase } from "../../text";
import { Refused } from "../engine/engine";
import type { Lab } from "../lab";
import { slot } from "../../storage";
import { grid, type Row, submit } from "./grid";
import { action, actions, Complaint, fixed, notes, table, view } from "./parts";
import { verdict } from "./result";
import { handy, typeset } from "./wording";

const SIDES = ["warp", "weft"] as const;
const CUSTOM = "";

/** The texts of the form's boxes, by name. */
const stored = slot<[string, string][]>("lab.cell");

const WEAVES: [Cell["weave"], string][] = [
  ["plain", "Plain"],
  [{ twill: { over: 2, under: 1 } }, "2/1 twill"],
  [{ twill: { over: 2, under: 2 } }, "2/2 twill"],
  [{ twill: { over: 3, under: 1 } }, "3/1 twill"],
  [{ satin: { shafts: 5 } }, "5-shaft satin"],
  [{ satin: { shafts: 8 } }, "8-shaft satin"],
];

/** A key, its label and unit, and the step of its box's arrows. */
type Quantity<Key> = [key: Key, label: string, unit: string, step?: number];
type YarnKey = Exclude<keyof Yarn, "fibre">;

const CONSTRUCTION: Quantity<YarnKey>[] = [
  ["tex", "Count", "tex", 1],
  ["turns_per_m", "Twist", "turns/m", 50],
  ["yarns_per_cm", "Sett", "yarns/cm", 1],
  ["crimp_percent", "Crimp", "%", 1],
];
const FIBRE: Quantity<keyof Fibre>[] = [
  ["density_g_cm3", "Density", "g/cm³"],
  ["dtex", "Fineness", "dtex"],
  ["modulus_n_tex", "Modulus", "N/tex"],
  ["conductivity_along_w_mk", "Heat, along", "W/(m K)"],
  ["conductivity_across_w_mk", "Heat, across", "W/(m K)"],
];
const MEASURED: Quantity<YarnKey>[] = [
  ["diameter_mm", "Diameter", "mm"],
  ["packing", "Packing", ""],
  ["stretch_n", "Stretch EA", "N"],
  ["bend_n_mm2", "Bending EI", "N mm²"],
  ["conductivity_w_mk", "Conductivity", "W/(m K)"],
];

export function cellPanel(lab: Lab): Field {
  const { cell, fibres } = lab.catalogue;
  const form = make("form", { class: "group cell", novalidate: "" });
  const box = (name: string) => form.elements.namedItem(name) as HTMLInputElement;
  const weaves = make("select", { id: newId(), name: "weave" }, ...WEAVES.map(([, it]) => make("option", {}, it)));
  const complaint = new Complaint();
  let woven: Homogenised | undefined;
  /** Whether the form has changed since `woven`, or was refused. */
  let stale = true;
  let edits = 0;

  const yarn = (side: string): Yarn => {
    const numbers = (prefix: string, quantities: Quantity<string>[], isOptional = false) =>
      Object.fromEntries(quantities.map(([key]) => [key, numberIn(box(`${prefix}.${key}`), isOptional)]));
    const fibre = box(`${side}.fibre`).value || numbers(`${side}.fibre`, FIBRE);
    return { fibre, ...numbers(side, CONSTRUCTION), ...numbers(side, MEASURED, true) } as Yarn;
  };
  let latest = Promise.resolve();
  const homogenise = () => {
    const edit = ++edits;
    // Of the edits that come while the worker is busy, only the last is woven.
    const work = async () => {
      if (edit !== edits) return;
      const asked = { weave: WEAVES[weaves.selectedIndex]?.[0] ?? "plain", warp: yarn("warp"), weft: yarn("weft") };
      woven = await lab.engine.call("homogenise", asked);
      stale = edit !== edits;
      lab.showCell(woven.opening);
    };
    stale = true;
    submit(form, complaint, () => (latest = latest.then(work, work)).finally(() => panel.refresh()));
  };
  const showFibre = (side: string) => {
    const values = fibres.find(({ name }) => name === box(`${side}.fibre`).value)?.values;
    if (values) for (const [key] of FIBRE) box(`${side}.fibre.${key}`).valueAsNumber = values[key];
  };

  const options = () => fibres.map(({ name }) => make("option", { value: name }, sentenceCase(name)));
  const choosers = SIDES.map((side) =>
    make("select", { name: `${side}.fibre` }, ...options(), make("option", { value: CUSTOM }, "Custom")),
  );
  form.append(
    make("div", { class: "menu" }, make("label", { for: weaves.id }, "Weave"), weaves),
    grid([{ label: "Fibre", boxes: choosers, unit: "" }, ...rows("", CONSTRUCTION)]),
    make("details", {}, make("summary", {}, "The fibre's properties"), grid(rows("fibre.", FIBRE))),
    make("details", {}, make("summary", {}, "Measured yarn"), grid(rows("", MEASURED, "derived"))),
    complaint.element,
  );
  for (const side of SIDES) {
    for (const [key] of CONSTRUCTION) box(`${side}.${key}`).value = String(cell[side][key]);
    box(`${side}.fibre`).value = cell[side].fibre as string;
    showFibre(side);
  }
  for (const [name, text] of stored.read() ?? []) if (form.elements.namedItem(name)) box(name).value = text;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    const [side = "", part, property] = (target as HTMLInputElement).name.split(".");
    if (property) box(`${side}.fibre`).value = CUSTOM;
    else if (part === "fibre") showFibre(side);
    stored.write([...new FormData(form)] as [string, string][]);
    homogenise();
  });

  const values = view(
    () => woven,
    (shown) => (shown ? report(lab, shown) : []),
  );
  const refresh = () => {
    if (edits === 0) homogenise();
    values.refresh();
    values.element.inert = stale;
  };
  const panel = group([fixed(form), { element: values.element, refresh }]);
  return panel;
}

function rows(prefix: string, quantities: Quantity<string>[], placeholder = ""): Row[] {
  return quantities.map(([key, label, unit, step = "any"]) => {
    const attributes = { type: "number", step: String(step), min: "0", placeholder, autocomplete: "off" };
    return {
      label,
      unit,
      boxes: SIDES.map((side) => make("input", { name: `${side}.${prefix}${key}`, ...attributes })),
    };
  });
}

function numberIn(box: HTMLInputElement, isOptional: boolean): number | undefined {
  if (!Number.isNaN(box.valueAsNumber)) return box.valueAsNumber;
  if (isOptional && !box.validity.badInput) return undefined;
  throw new Refused({ message: "Type a number.", key: box.name });
}

function report(lab: Lab, { measured, properties, mesh, converged, csv, json }: Homogenised): HTMLElement[] {
  const rows = properties.map(({ label, value, ...property }) => {
    const { unit, number } = handy(property.unit);
    return [label, number(value), make("span", { class: "unit" }, unit)];
  });
  const use = action("Use as fabric", () => lab.choose({ measured }, "drape"), "primary");
  return [
    actions(
      use,
      action("Export CSV", () => download(measured.name, "csv", csv)),
      action("Export JSON", () => download(measured.name, "json", json)),
    ),
    table([], rows),
    verdict(converged, `Conduction was solved on ${mesh}.`),
    notes(measured.notes.map(typeset)),
  ];
}
