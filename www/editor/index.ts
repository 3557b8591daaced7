// The editor: a panel beside the scene, in which objects are added and changed, by hand or as JSON.
// Fetched when first opened. While it is open and the scene waits at time 0, the pointer arranges the objects.

import "./editor.css";

import type { App } from "../app";
import { onChoose } from "../input/drop";
import type { Arranger } from "../input/pointers";
import type { Opening } from "../opening";
import { byId, make, setShown } from "../panels/dom";
import { button, chips, type Field, group, type Options } from "../panels/fields";
import { isMesh } from "../scene/files";
import { slot } from "../storage";
import { causeOf } from "../text";
import { Arranging } from "./arranging";
import { editFor } from "./keys";
import { objectsPane } from "./pane";
import { Selection } from "./selection";
import type { Source } from "./source";
import { type Report, Work } from "./work";

/** Where the settings can stay open beside it. */
const ROOMY = "(min-width: 1500px)";

/** A change of the settings goes on the shelf after a pause. */
const KEEP_MS = 500;

type Pane = "objects" | "json";
const PANES: Options<Pane> = [
  ["objects", "Objects"],
  ["json", "JSON"],
];
const chosenPane = slot<Pane>("editor.pane");

export class Editor {
  readonly #app: App;
  readonly #toggled: (isOpen: boolean) => void;
  readonly #work: Work;
  readonly #selection: Selection;
  readonly #arranging: Arranging;
  readonly #panel = make("aside", { id: "editor", "aria-label": "Build", hidden: "" });
  readonly #json = make("div", { id: "source" });
  readonly #fields: Field[];
  #pane = chosenPane.read() ?? "objects";
  #source: Promise<Source> | undefined;

  constructor(opening: Opening, toggled: (isOpen: boolean) => void) {
    const app = (this.#app = opening.app);
    const work = (this.#work = new Work(opening));
    const selection = (this.#selection = new Selection(app, work));
    this.#toggled = toggled;
    this.#arranging = new Arranging(app, work, selection, this.#report);

    const file = make("input", { type: "file", multiple: "", accept: ".obj,.gltf,.glb,.bin", hidden: "" });
    let meshType: "mesh" | "cloth" = "mesh";
    const chooseMesh = (type: typeof meshType) => ((meshType = type), file.click());
    onChoose(file, (...files) => void this.addMesh(files, meshType));
    const objects = objectsPane({ app, work, selection, report: this.#report, chooseMesh });
    this.#fields = [this.#bar(), group([objects], () => this.#pane === "objects", "pane")];
    this.#panel.append(...this.#fields.map((it) => it.element), this.#json, file);
    byId("stage").before(this.#panel);
    byId("build").setAttribute("aria-controls", "editor");

    for (const source of [app, work, selection]) source.addEventListener("change", () => this.#refresh());
    let keeping: number | undefined;
    app.addEventListener("change", () => {
      clearTimeout(keeping);
      keeping = window.setTimeout(() => this.isOpen && work.keep(), KEEP_MS);
    });
    work.addEventListener("uncut", (event) => {
      app.messages.show("uncut", "warning", "A scene is built at its start, before your cuts.");
      const replay = () => this.#report(this.replace((event as CustomEvent<string>).detail));
      app.messages.offer("uncut", "Go back, and keep what I did as the scene's events", replay);
    });
    let wasArranging = false;
    app.addEventListener("tick", () => {
      const isArranging = this.arranger !== undefined;
      this.#arranging.draw(isArranging && app.pointers.tool === "grab");
      if (wasArranging !== (wasArranging = isArranging)) this.#refresh();
    });
    // After the keyboard's pointer has had its turn, and before the page's keys.
    document.addEventListener("keydown", (event) => this.#keyDown(event));
  }

  get isOpen(): boolean {
    return !this.#panel.hidden;
  }

  get arranger(): Arranger | undefined {
    return this.isOpen && this.#work.isStill ? this.#arranging : undefined;
  }

  /** The scene goes back to its start as the editor opens, and plays as it closes. */
  show(open: boolean): void {
    const hadFocus = this.#panel.contains(document.activeElement);
    setShown(this.#panel, open);
    byId("build").ariaExpanded = String(open);
    this.#toggled(open);
    if (open) {
      if (!matchMedia(ROOMY).matches) this.#app.settings.show(false);
      this.#app.chooseTool("grab");
      this.rewind();
    } else {
      // Pins that were placed at time 0 become the scene's own.
      const settled = this.#work.isStill && !this.#app.run.wasCut ? this.#work.rewind() : Promise.resolve();
      this.#report(settled.then(() => void (this.isOpen || this.#app.playing || this.#app.togglePlay())));
    }
    this.#refresh();
    if (open) this.#panel.querySelector<HTMLElement>(":checked")?.focus();
    else if (hadFocus) byId("build").focus();
  }

  /** Goes back to time 0, with the settings and the pins that the user has. */
  rewind(): void {
    this.#report(this.#work.rewind());
  }

  /** Makes an edit of a change in the settings that needs a new run. */
  replace(text: string): Promise<void> {
    return this.#work.replace(() => text);
  }

  /** Adds the first mesh among some files. A .gltf finds its buffers among the others. */
  async addMesh(files: File[], type: "mesh" | "cloth" = "mesh"): Promise<void> {
    const { messages } = this.#app;
    const file = files.find(isMesh) ?? files[0];
    if (!file) return;
    try {
      const shape = await (await import("../scene/meshes")).readShape(file, files);
      await this.#selection.addMesh(type, file.name.replace(/\.\w+$/, ""), shape);
      const left = files.filter((it) => it !== file && isMesh(it)).map((it) => it.name);
      const rest = left.length > 0 ? ` One mesh is added at a time. Left out: ${left.join(", ")}` : "";
      messages.show("mesh", rest ? "warning" : "done", `${file.name}\n${shape.note}${rest}`);
    } catch (error) {
      messages.show("refused", "error", `${file.name} was not added.\n${refusalOf(error)}`);
    }
  }

  readonly #report: Report = (edit) => {
    const refuse = (error: unknown) =>
      this.#app.messages.show("refused", "error", `The scene was not changed.\n${refusalOf(error)}`);
    void edit.catch(refuse).finally(() => this.#refresh());
  };

  #bar(): Field {
    const work = this.#work;
    const step = (way: "undo" | "redo", label: string): Field => {
      const element = make("button", { class: way, "aria-label": label, title: label });
      element.append(byId("undo").firstChild?.cloneNode(true) ?? "");
      element.addEventListener("click", () => this.#report(work.step(way)));
      return { element, refresh: () => void (element.disabled = !work.can(way)) };
    };
    const set = (pane: Pane) => {
      chosenPane.write((this.#pane = pane));
      this.#refresh();
    };
    const trial = button(
      () => (work.isStill ? "Try it" : "Arrange"),
      () => (work.isStill ? this.#app.togglePlay() : this.rewind()),
    );
    trial.element.classList.add("primary");
    const panes = chips("Editor", PANES, { get: () => this.#pane, set });
    return group([panes, step("undo", "Undo the edit"), step("redo", "Redo the edit"), trial], undefined, "top");
  }

  #refresh(): void {
    byId("stage").classList.toggle("arranging", this.arranger !== undefined);
    if (!this.isOpen) return;
    this.#panel.dataset.pane = this.#pane;
    for (const field of this.#fields) field.refresh();
    setShown(this.#json, this.#pane === "json");
    if (this.#pane !== "json") return;
    this.#source ??= import("./source").then(({ Source }) => new Source(this.#json, this.#app, this.#work));
    this.#source.then(
      (source) => source.follow(),
      (error: unknown) => (this.#json.textContent = `The JSON editor did not load: ${causeOf(error)}`),
    );
  }

  #keyDown(event: KeyboardEvent): void {
    if (!this.isOpen || document.querySelector("dialog[open]")) return;
    const [work, selection, { camera }] = [this.#work, this.#selection, this.#app.run];
    const isOnScene = work.isStill && (event.target === byId("viewport") || event.target === document.body);
    const isInPanel = event.target instanceof Node && this.#panel.contains(event.target);
    const edit = editFor(event, { work, selection, camera }, isOnScene ? "scene" : isInPanel ? "panel" : "elsewhere");
    if (!edit) return;
    event.preventDefault();
    // A held key would otherwise heap up edits that each take seconds.
    if (!(event.repeat && work.isBusy)) this.#report(edit());
  }
}

/** Without the line and the column, which are those of a text that the user never sees. */
function refusalOf(error: unknown): string {
  return causeOf(error).replace(/ \(line \d+, column \d+\)/, "");
}
