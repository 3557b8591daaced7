// The ways that a scene, a mesh or an image gets onto the page: the address, the picker, and files.
// Whatever fails to open gets a message, and the running scene stays.

import { builtinScene, builtinScenes } from "pliant";

import { App } from "./app";
import type { Display } from "./display/display";
import { onChoose, onDrop } from "./input/drop";
import { byId } from "./panels/dom";
import { buildPicker } from "./panels/picker";
import { Address } from "./scene/address";
import { readImage, readScene } from "./scene/files";
import { IMAGE_SHADERS } from "./scene/format";
import { isMesh, readMesh } from "./scene/meshes";
import { Run } from "./scene/run";
import { causeOf } from "./text";

const LINK = "The shared scene";

export class Opening {
  readonly app: App;
  readonly #address = new Address(() => this.#navigated());

  /** Starts the page on the scene in the address, or else on the first built-in one. */
  constructor(display: Display) {
    buildPicker((name) => this.#open(new Run(builtinScene(name), name), name));
    const [run, error] = this.#first();
    this.app = new App(display, run);
    this.#address.adopt(run);
    this.#opened(run);
    if (error) this.#refuse(LINK, error);

    onChoose(byId("scene-file", HTMLInputElement), (...files) => void this.#openDropped(files));
    onChoose(byId("image-file", HTMLInputElement), (file) => void this.#openImage(file));
    onDrop(byId("drop"), (files) => void this.#openDropped(files));
  }

  #first(): [Run, unknown?] {
    try {
      return [this.#addressed()];
    } catch (error) {
      return [new Run(defaultScene(), ""), error];
    }
  }

  #addressed(): Run {
    return new Run(this.#address.read() ?? defaultScene(), "Shared scene");
  }

  #navigated(): void {
    let run: Run;
    try {
      run = this.#addressed();
    } catch (error) {
      this.#address.restore();
      return this.#refuse(LINK, error);
    }
    this.app.open(run);
    this.#address.adopt(run);
    this.#opened(run);
  }

  #open(run: Run, builtinName?: string): void {
    this.app.pointers.releaseAll();
    this.#address.push(run, builtinName);
    this.app.open(run);
    this.#opened(run);
  }

  #opened(run: Run): void {
    run.addEventListener("edit", () => this.#address.edited(run));
    const { warnings } = run.simulation;
    if (warnings.length > 0) this.app.messages.show("open", "warning", `${run.source}: ${warnings.join("\n")}`);
  }

  /** One scene and one image may come together, and so may a mesh and the files that it was exported with. */
  async #openDropped(files: File[]): Promise<void> {
    const mesh = files.find(isMesh);
    if (mesh) return this.#openMesh(mesh, files);
    const image = files.find((file) => file.type.startsWith("image/"));
    const scene = files.find((file) => !file.type.startsWith("image/"));
    if (scene) await this.#openScene(scene);
    if (image) await this.#openImage(image);
    const left = files.filter((file) => file !== image && file !== scene).map((file) => file.name);
    if (left.length > 0)
      this.app.messages.show("drop", "warning", `One scene and one image open at a time. Left out: ${left.join(", ")}`);
  }

  async #openScene(file: File): Promise<void> {
    try {
      this.#open(new Run(await readScene(file), file.name));
    } catch (error) {
      this.#refuse(file.name, error);
    }
  }

  async #openMesh(mesh: File, files: File[]): Promise<void> {
    try {
      const others = files.filter((file) => file !== mesh);
      const run = new Run(await readMesh(mesh, others), mesh.name);
      this.#open(run);
      this.app.messages.show("mesh", "done", `${mesh.name}\n${run.scene.description}`);
      const left = others.filter((file) => isMesh(file) || /\.json$/i.test(file.name)).map((file) => file.name);
      if (left.length > 0)
        this.app.messages.show("drop", "warning", `One mesh opens at a time, by itself. Left out: ${left.join(", ")}`);
    } catch (error) {
      this.#refuse(mesh.name, error);
    }
  }

  async #openImage(file: File): Promise<void> {
    try {
      this.app.display.image = await readImage(file);
      this.app.messages.remove("refused");
      if (!IMAGE_SHADERS.includes(this.app.run.view.shader)) this.app.run.setView({ shader: "texture" });
    } catch (error) {
      this.#refuse(file.name, error);
    }
  }

  #refuse(source: string, error: unknown): void {
    this.app.messages.show("refused", "error", `${source} did not open.\n${causeOf(error)}`);
  }
}

function defaultScene(): string {
  return builtinScene(builtinScenes()[0]?.name ?? "");
}
