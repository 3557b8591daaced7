// The scene as JSON. What is typed takes effect after a pause, or else the simulator's own reader marks its fault.
// Fetched when first shown.

import { json } from "@codemirror/lang-json";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { basicSetup, EditorView } from "codemirror";
import { compactScene } from "starter";

import type { App } from "../app";
import { make, setText } from "../panels/dom";
import { slot } from "../storage";
import { causeOf } from "../text";
import { assistance, offsetOf } from "./assistance";
import { Abridged } from "./bulk";
import type { Draft } from "./draft";
import type { Work } from "./work";

const PAUSE_MS = 500;
const ADVICE = "Changes take effect as you type. Ctrl+Space lists the keys.";

/** What was typed and has not taken effect, and the scene that it was typed over. */
const unfinished = slot<{ over: string; text: string }>("editor.text");

export class Source {
  readonly #app: App;
  readonly #work: Work;
  readonly #view: EditorView;
  readonly #verdict = make("p", { role: "status" });
  #abridged = new Abridged("{}");
  /** The running scene that the text stands for, without its camera. */
  #shown = "";
  /** The text's own camera, as JSON. The user's stays until they type another. */
  #camera: string | undefined;
  #timer: number | undefined;
  #seen: unknown[] = [];
  /** A text with a fault is unfinished work, and stays until it is mended or given up. */
  #fault: string | undefined;
  readonly #giveUp = make("button", { class: "plain" }, "Show the running scene instead");

  constructor(parent: HTMLElement, app: App, work: Work) {
    [this.#app, this.#work] = [app, work];
    this.#view = new EditorView({ parent });
    parent.append(this.#verdict, this.#giveUp);
    // The next `follow` writes the text anew. While the pane is hidden, none comes.
    const forget = () => void ([this.#fault, this.#shown, this.#seen] = [undefined, "", []]);
    this.#giveUp.addEventListener("click", () => {
      forget();
      this.follow();
      this.#view.focus();
    });
    app.addEventListener("open", forget);
    const kept = unfinished.read();
    this.#write();
    if (kept?.over !== this.#fingerprint()) return;
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: kept.text } });
  }

  /** Writes the text anew if something else has changed the scene. A move of the camera is no such change. */
  follow(): void {
    const { scene, view, image, simulation } = this.#app.run;
    const now = [scene, view, image, simulation.timeline().actions.length];
    if (this.#work.isBusy || now.every((it, at) => it === this.#seen[at])) return;
    this.#seen = now;
    this.#write();
  }

  #write(): void {
    const [text, withoutCamera] = this.#running();
    if (withoutCamera === this.#shown) return;
    if (this.#fault !== undefined) {
      this.#shown = withoutCamera;
      return this.#judge(this.#fault);
    }
    this.#stand(text, withoutCamera);
    this.#abridged = new Abridged(text);
    clearTimeout(this.#timer);
    const { scrollTop } = this.#view.scrollDOM;
    this.#view.setState(this.#stateOf(this.#abridged.text));
    this.#view.scrollDOM.scrollTop = scrollTop;
    this.#judge(undefined);
  }

  #running(): [text: string, withoutCamera: string] {
    const text = compactScene(this.#work.text());
    return [text, JSON.stringify({ ...(JSON.parse(text) as Draft), camera: undefined })];
  }

  #stand(text: string, withoutCamera: string): void {
    this.#shown = withoutCamera;
    this.#camera = JSON.stringify((JSON.parse(text) as Draft).camera);
  }

  #fingerprint(): string {
    return new Abridged(this.#shown).text;
  }

  #stateOf(doc: string): EditorState {
    const typed = EditorView.updateListener.of(({ docChanged }) => {
      if (!docChanged) return;
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => void this.#apply(), PAUSE_MS);
    });
    const label = EditorView.contentAttributes.of({ "aria-label": "The scene as JSON", tabindex: "0" });
    return EditorState.create({
      doc,
      extensions: [basicSetup, json(), lintGutter(), EditorView.lineWrapping, assistance, typed, label],
    });
  }

  async #apply(): Promise<void> {
    const { doc } = this.#view.state;
    const isLatest = () => this.#view.state.doc === doc;
    let typed = "";
    const read = () => {
      if (!isLatest()) return undefined;
      typed = compactScene(this.#abridged.whole(doc.toString()));
      const draft = JSON.parse(typed) as Draft;
      if (JSON.stringify(draft.camera) === this.#camera) draft.camera = (JSON.parse(this.#work.text()) as Draft).camera;
      return JSON.stringify(draft);
    };
    try {
      await this.#work.replace(read, () => this.#stand(typed, this.#running()[1]));
      if (isLatest()) this.#judge(undefined);
    } catch (error) {
      if (isLatest()) this.#judge(causeOf(error));
    }
  }

  /** Marks the fault, if there is one. */
  #judge(fault: string | undefined): void {
    const { state } = this.#view;
    this.#view.dispatch(setDiagnostics(state, fault === undefined ? [] : [this.#mark(fault)]));
    this.#fault = fault;
    this.#giveUp.hidden = fault === undefined;
    setText(this.#verdict, fault ?? ADVICE);
    this.#verdict.className = fault === undefined ? "note" : "refusal";
    if (fault === undefined) unfinished.write();
    else unfinished.write({ over: this.#fingerprint(), text: state.doc.toString() });
  }

  /** A message starts with a path, a line and a column, or both. */
  #mark(fault: string): Diagnostic {
    const { doc } = this.#view.state;
    const [place = "", ...cause] = fault.split(": ");
    const [, row, column] = /line (\d+), column (\d+)\)?$/.exec(place) ?? [];
    let from = offsetOf(doc, place);
    if (row !== undefined) {
      const line = doc.line(Math.min(Number(row), doc.lines));
      // The reader counts characters, and the editor UTF-16 units.
      const units = [...this.#abridged.whole(line.text)].slice(0, Number(column) - 1).join("").length;
      from = Math.min(line.from + this.#abridged.columnIn(line.text, units), line.to);
    }
    const token = /^("[^"]*"|[\w.+-]+|.)/.exec(doc.sliceString(from, doc.lineAt(from).to))?.[0] ?? "";
    return { from, to: from + token.length, severity: "error", message: cause.join(": ") || fault };
  }
}
