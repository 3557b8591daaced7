// The ways that a scene gets onto the page: the address, the gallery, files and the editor.
// Whatever fails to open gets a message, and the running scene stays.

import { App } from "./app";
import type { Display } from "./display/display";
import { first } from "./gallery/topics.json";
import { onChoose, onDrop } from "./input/drop";
import { showWaiting } from "./panels/cover";
import { byId } from "./panels/dom";
import { Address, addressedScene } from "./scene/address";
import { linkedScene } from "./scene/library";
import { Run } from "./scene/run";
import { simulate, type Waiting } from "./scene/simulator";
import { causeOf } from "./text";

const LINK = "The shared scene";
const SHARED = "Shared scene";

export class Opening {
  readonly app: App;
  readonly #address = new Address(() => void this.#navigated());
  /** Scenes are numbered as they are asked for. One that is ready after a later one has opened is dropped. */
  #asked = 0;
  #running = 0;

  /** Starts the page on the scene in the address, or else on the gallery's first. */
  static async start(display: Display): Promise<Opening> {
    const { href } = location;
    let run: Run;
    let error: unknown;
    try {
      run = await runOf(await addressed(), SHARED, showWaiting);
    } catch (cause) {
      [run, error] = [await runOf(await linkedScene(first), ""), cause];
    }
    if (location.href === href) return new Opening(display, run, error);
    run.free();
    return Opening.start(display);
  }

  private constructor(display: Display, run: Run, error: unknown) {
    this.app = new App(display, run);
    this.#address.adopt(run);
    this.#opened(run);
    if (error) this.refuse(LINK, error);

    const refuse = (error: unknown) => this.refuse("The file", error);
    const openFiles = (files: File[]) => void import("./dropped").then((it) => it.openFiles(this, files), refuse);
    const openImage = (file: File) => void import("./dropped").then((it) => it.openImage(this, file), refuse);
    onChoose(byId("scene-file", HTMLInputElement), (...files) => openFiles(files));
    onChoose(byId("image-file", HTMLInputElement), openImage);
    onDrop(byId("drop"), openFiles);
  }

  /** Nothing if a later scene has opened meanwhile. Otherwise it throws if this one cannot. */
  async #prepare(source: string, read: () => string | Promise<string>): Promise<Run | undefined> {
    const number = ++this.#asked;
    const { messages } = this.app;
    try {
      const fetching = (what: string) => {
        if (number < this.#running) throw new Error("a later scene has opened");
        messages.keep("fetching", what);
      };
      const run = await runOf(await read(), source, fetching);
      if (number < this.#running) return void run.free();
      this.#running = number;
      return run;
    } catch (error) {
      if (number < this.#running) return undefined;
      messages.remove("fetching");
      throw error;
    }
  }

  async #navigated(): Promise<void> {
    try {
      const run = await this.#prepare(SHARED, addressed);
      if (!run) return;
      this.app.open(run);
      this.#address.adopt(run);
      this.#opened(run);
    } catch (error) {
      this.#address.restore();
      this.refuse(LINK, error);
    }
  }

  /** Returns the run if it has opened. */
  async open(source: string, read: () => string | Promise<string>, builtinName?: string): Promise<Run | undefined> {
    try {
      const run = await this.#prepare(source, read);
      if (!run) return undefined;
      this.app.pointers.releaseAll();
      this.#address.push(run, builtinName);
      this.app.open(run);
      this.#opened(run);
      return run;
    } catch (error) {
      this.refuse(source, error);
      return undefined;
    }
  }

  /** Puts an edited scene in the running one's place, and in its history entry. Throws if it cannot open. */
  async revise(text: string): Promise<void> {
    const run = await this.#prepare(this.app.run.source, () => text);
    if (!run) return;
    this.app.revise(run);
    this.#address.edited(run);
    this.#opened(run);
  }

  #opened(run: Run): void {
    run.addEventListener("edit", () => this.#address.edited(run));
    run.addEventListener("reopen", (event) => {
      const [name, text, { editor }] = [run.title, (event as CustomEvent<string>).detail, this.app];
      const edit = editor?.isOpen && editor.replace(text).catch((error: unknown) => this.refuse(name, error));
      void (edit || this.open(name, () => text)).then(
        () => this.app.run === run && run.dispatchEvent(new Event("kept")),
      );
    });
    const { warnings } = run.simulation;
    if (warnings.length > 0) this.app.messages.show("open", "warning", `${run.source}: ${warnings.join("\n")}`);
  }

  refuse(source: string, error: unknown): void {
    this.app.messages.show("refused", "error", `${source} did not open.\n${causeOf(error)}`);
  }
}

async function addressed(): Promise<string> {
  return (await addressedScene()) ?? linkedScene(first);
}

async function runOf(text: string, source: string, waiting?: Waiting): Promise<Run> {
  return new Run(...(await simulate(text, () => import("./whole"), waiting)), source);
}
