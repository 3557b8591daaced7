// The editor's first pane: what can be added, the scene's objects, and the fields of the chosen one.

import type { App } from "../app";
import { make } from "../panels/dom";
import { button, type Field, group, section } from "../panels/fields";
import { sentenceCase } from "../text";
import { clamp } from "../vector";
import { Inputs } from "./inputs";
import { inspector } from "./inspector";
import { type Kind, KINDS } from "./objects";
import type { Selection } from "./selection";
import type { Report, Work } from "./work";

/** The list shows so many at once. */
const ROWS = { least: 2, most: 6 };

export interface Context {
  app: App;
  work: Work;
  selection: Selection;
  report: Report;
  chooseMesh: (type: "mesh" | "cloth") => void;
}

export function objectsPane(context: Context): Field {
  const { app, work, selection, report, chooseMesh } = context;
  const inputs = new Inputs(report);
  const add = (kind: Kind) => inputs.button(sentenceCase(kind), () => selection.add(kind), `Add ${kind}`);
  const own = (type: "mesh" | "cloth") => {
    const label = `Mesh as ${type === "mesh" ? "a solid" : "cloth"}…`;
    return button(() => label, chooseMesh.bind(undefined, type));
  };
  const words = (key: "title" | "description") => {
    const set = (text: string) => work.edit((draft) => (draft[key] = text));
    return inputs.text(sentenceCase(key), () => app.run.scene[key], set);
  };
  const kinds = group((Object.keys(KINDS) as Kind[]).map(add), undefined, "kinds");
  return group(
    [
      section("Add", [kinds, group([own("cloth"), own("mesh")], undefined, "meshes")]),
      section("Objects", [list(context), chosenFields(context)]),
      section("Scene", [words("title"), words("description")]),
    ],
    undefined,
    "sections",
  );
}

function list({ app, selection }: Context): Field {
  const element = make("select", { "aria-label": "Objects" });
  element.addEventListener("change", () => selection.choose(element.value));
  let listed: unknown;
  const refresh = () => {
    const { objects } = app.run.scene;
    if (objects !== listed) {
      listed = objects;
      element.size = clamp(objects.length, ROWS.least, ROWS.most);
      const label = (name: string, type: string) => (name.startsWith(type) ? name : `${name} (${type})`);
      element.replaceChildren(...objects.map(({ name, type }) => new Option(label(name, type), name)));
    }
    const { name } = selection;
    const index = objects.findIndex((it) => it.name === name);
    if (element.selectedIndex !== index) element.selectedIndex = index;
  };
  return { element, refresh };
}

/** The fields stay while objects of the same sort are chosen, so that they keep the focus through an edit. */
function chosenFields({ selection, report }: Context): Field {
  const element = make("div");
  let [sort, fields]: [string?, Field?] = [];
  const refresh = () => {
    const { thing } = selection;
    const now = thing && [thing.type, !thing.vertices?.length, !thing.hinge, !thing.canoe].join();
    if (now !== sort) {
      const hadFocus = element.contains(document.activeElement);
      [sort, fields] = [now, thing && inspector(selection, thing, report)];
      element.replaceChildren(fields?.element ?? "");
      if (hadFocus) element.parentElement?.querySelector("select")?.focus();
    }
    fields?.refresh();
  };
  return { element, refresh };
}
