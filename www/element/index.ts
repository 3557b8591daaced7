// The <pliant-scene> element of the npm package: a scene that runs and can be handled, without the page's panels.
// js/element.d.ts has its interface.

import type { Command, Simulation } from "pliant";
import init from "starter";

import type { PliantScene as Interface } from "../../js/element";
import { Display } from "../display/display";
import { steer } from "../input/keys";
import { once } from "../once";
import { make, makeShape, setShown, setText } from "../panels/dom";
import { linkedScene } from "../scene/library";
import { Run } from "../scene/run";
import { simulate } from "../scene/simulator";
import { causeOf } from "../text";
import css from "./element.css?inline";
import { Player } from "./player";
import type { Touch } from "./touch";

const start = once(init);

// A server that renders a page imports this too, and has no elements.
const Base = globalThis.HTMLElement ?? class {};

export class PliantScene extends Base implements Interface {
  static readonly observedAttributes = ["scene", "src", "paused", "controls"];
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #trails = makeShape("svg", { class: "trails", viewBox: "-1 -1 2 2", "aria-hidden": "true" });
  readonly #news = make("p", { role: "status", part: "message" });
  readonly #play = make("button");
  readonly #controls = make("div", { class: "controls", part: "controls" });
  readonly #sight = new IntersectionObserver((entries) => (this.#isInSight = entries.at(-1)?.isIntersecting ?? true));
  #isInSight = true;
  #viewport: HTMLElement | undefined;
  #display: Display | undefined;
  #player: Player | undefined;
  #fault = "";
  /** Scenes are numbered as they are asked for. */
  #asked = 0;
  #opened = 0;
  #isOwnDue = false;
  /** What `load` was last given, which outlasts a time out of the document. */
  #given: string | undefined;

  constructor() {
    super();
    const [sheet, reset] = [new CSSStyleSheet(), make("button", {}, "Reset")];
    sheet.replaceSync(css);
    this.#root.adoptedStyleSheets = [sheet];
    this.#play.addEventListener("click", () => (this.paused = !this.paused));
    reset.addEventListener("click", () => this.reset());
    this.#controls.append(this.#play, reset);
    this.#root.append(this.#trails, this.#news, this.#controls);
  }

  get simulation(): Simulation | undefined {
    return this.#player?.run.simulation;
  }

  get paused(): boolean {
    return this.hasAttribute("paused");
  }

  set paused(paused: boolean) {
    this.toggleAttribute("paused", paused);
  }

  async load(scene: string | object): Promise<void> {
    if (!this.isConnected) throw new Error("a <pliant-scene> loads only while it is in a document");
    const text = typeof scene === "string" ? scene : JSON.stringify(scene);
    // The attributes' scene was asked for first, and gets its number first.
    await Promise.resolve();
    if (await this.#open(() => text)) this.#given = text;
  }

  apply(command: Command): void {
    if (!this.#player) throw new Error('no scene has opened yet; wait for the "load" event');
    this.#player.run.apply(command);
  }

  reset(): void {
    this.#player?.reset();
  }

  connectedCallback(): void {
    // A value that was set before this module had loaded would hide the property.
    const early = Object.getOwnPropertyDescriptor(this, "paused");
    if (early && Reflect.deleteProperty(this, "paused")) this.paused = Boolean(early.value);
    this.#sight.observe(this);
    this.#showControls();
    if (!this.#player) this.#openOwn();
  }

  disconnectedCallback(): void {
    this.#sight.disconnect();
    // One that is only being moved is back by then.
    queueMicrotask(() => this.isConnected || this.#free());
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (name === "paused" || name === "controls") return this.#showControls();
    if (before === now) return;
    this.#given = undefined;
    if (this.isConnected) this.#openOwn();
  }

  #openOwn(): void {
    const read = async () => {
      const [link, address] = [this.getAttribute("scene"), this.getAttribute("src")];
      if (this.#given !== undefined) return this.#given;
      if (address === null)
        return link === null ? this.querySelector("script")?.text : start().then(() => linkedScene(link));
      const response = await fetch(address);
      if (!response.ok) throw new Error(`${address}: the server answered ${response.status}`);
      return response.text();
    };
    // An element that is being made hears of each attribute and of its document at once.
    if (this.#isOwnDue) return;
    this.#isOwnDue = true;
    queueMicrotask(() => {
      this.#isOwnDue = false;
      const number = this.#asked + 1;
      if (this.isConnected) this.#open(read).catch((error: unknown) => number > this.#opened && this.#fail(error));
    });
  }

  /** Tells whether it opened, which it does unless a later one has. If it throws, the running scene stays. */
  async #open(read: () => string | undefined | Promise<string | undefined>): Promise<boolean> {
    const number = ++this.#asked;
    const isWanted = () => number > this.#opened;
    try {
      const [text] = await Promise.all([read(), start()]);
      if (text === undefined || !isWanted()) return false;
      const waiting = (what: string) => isWanted() && setText(this.#news, what);
      const run = new Run(...(await simulate(text, () => import("../scene/whole"), waiting)), "");
      const touch = run.simulator.follower ? (await import("./touch")).touchFor(run) : {};
      if (!isWanted()) return (run.free(), false);
      this.#opened = number;
      this.#show(run, touch);
      return true;
    } catch (error) {
      setText(this.#news, this.#fault);
      throw error;
    }
  }

  #show(run: Run, touch: Touch): void {
    const viewport = (this.#viewport ??= this.#makeViewport());
    const display = (this.#display ??= new Display(viewport));
    let { state } = display;
    const ticked = () => {
      if (state !== (state = display.state) && state.is === "failed") {
        this.#fail(new Error(`this browser offers neither WebGPU nor WebGL2 (${state.causes.join("; ")})`));
      }
    };
    const frameEnded = () => this.dispatchEvent(new Event("frame"));
    if (this.#player) this.#player.open(run, touch);
    else
      this.#player = new Player(viewport, this.#trails, display, run, touch, {
        isInSight: () => this.#isInSight,
        frameEnded,
        ticked,
        failed: this.#fail,
      });

    const reopen = (event: Event) => void this.#open(() => (event as CustomEvent<string>).detail).catch(this.#fail);
    run.addEventListener("reopen", reopen);
    display.showImage(run.image).catch(this.#fail);
    viewport.ariaLabel = `${run.scene.title || "A simulated scene"}. ${run.scene.description} Arrow keys orbit.`;
    setText(this.#news, (this.#fault = ""));
    this.#showControls();
    this.dispatchEvent(new Event("load"));
  }

  /** Each player has its own, and its listeners go with it. */
  #makeViewport(): HTMLElement {
    const viewport = make("div", { class: "viewport", tabindex: "0", role: "application" });
    // Until it has been clicked, the wheel scrolls the page round it.
    const wheel = (event: Event) => this.#root.activeElement !== viewport && event.stopImmediatePropagation();
    viewport.addEventListener("wheel", wheel, { passive: true });
    viewport.addEventListener("blur", () => this.#player?.letGo());
    viewport.addEventListener("keydown", (event) => {
      const run = event.ctrlKey || event.metaKey || event.altKey ? undefined : this.#player?.run;
      const camera = run && steer(run.camera, event);
      if (!camera) return;
      event.preventDefault();
      run.moveCamera(camera);
    });
    this.#root.prepend(viewport);
    return viewport;
  }

  #showControls(): void {
    setShown(this.#controls, this.hasAttribute("controls"));
    setText(this.#play, this.paused ? "Play" : "Pause");
    if (this.#player && this.#player.loop.playing === this.paused) this.#player.loop.playing = !this.paused;
  }

  readonly #fail = (error: unknown): void => {
    setText(this.#news, (this.#fault = `Pliant: ${causeOf(error)}`));
    this.dispatchEvent(new ErrorEvent("error", { error, message: causeOf(error) }));
  };

  #free(): void {
    this.#opened = ++this.#asked;
    this.#player?.free();
    this.#display?.free();
    this.#viewport?.remove();
    this.#player = this.#display = this.#viewport = undefined;
  }
}

if (globalThis.customElements && !customElements.get("pliant-scene"))
  customElements.define("pliant-scene", PliantScene);
