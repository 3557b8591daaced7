// The page as a whole: the open scene, the loop that runs it, and what is shown of it.

import type { Report } from "pliant";

import type { Theatre } from "./body";
import type { Display, DisplayState } from "./display/display";
import type { Editor } from "./editor";
import type { Wardrobe } from "./garment";
import { Pointers } from "./input/pointers";
import { workScissors } from "./input/scissors";
import { Loop } from "./loop/loop";
import { hideCover, showCover } from "./panels/cover";
import { byId, setShown, setText } from "./panels/dom";
import { Hint } from "./panels/hint";
import { showLegend } from "./panels/legend";
import { Messages } from "./panels/messages";
import { Settings } from "./panels/settings";
import { showNotices, Status } from "./panels/status";
import { Tags } from "./panels/tags";
import { TimelineBar } from "./panels/timeline";
import { Plot, type Table } from "./plot/plot";
import { cloths, type Tool } from "./scene/format";
import type { Run } from "./scene/run";
import { causeOf } from "./text";
import type { Deck } from "./water";
import type { Paddling } from "./water/paddling";

/** How often the numbers on the page change. */
const READOUT_MS = 200;
/** A seek starts from an earlier state, which is drawn only if it takes longer than this. */
const SEEK_UNSEEN_MS = 120;
const LOG_FULL =
  "The record of what you did is full. Later actions cannot be undone or replayed until you start again.";

/**
 * Fires "frame" when one has ended, "drawn" after a picture, "tick" with the display and at once after a pause,
 * "open" when another scene has opened, and "change" when the scene or its settings may have changed.
 */
export class App extends EventTarget {
  readonly display: Display;
  readonly messages = new Messages();
  readonly pointers: Pointers;
  readonly settings = new Settings();
  /** Once it has been fetched. */
  editor: Editor | undefined;
  #run: Run;
  readonly #loop: Loop;
  readonly #hint = new Hint();
  readonly #tags = new Tags();
  readonly #timeline = new TimelineBar((frame) => this.seek(frame));
  readonly #plot = new Plot((error) => this.messages.show("plot", "error", `The plot did not load: ${causeOf(error)}`));
  #deck: Deck | undefined;
  #theatre: Theatre | undefined;
  #wardrobe: Wardrobe | undefined;
  #status = new Status();
  #displayState: DisplayState | undefined;
  #report: Report;
  #reportRevision = -1;
  #readoutAt = -Infinity;
  #drawnAt = 0;

  constructor(display: Display, run: Run) {
    super();
    this.display = display;
    this.#run = run;
    this.#report = run.report;
    this.pointers = new Pointers(byId("viewport"), byId("trails").firstElementChild as SVGElement, {
      run: () => this.#run,
      paddling: () => this.paddling,
      handling: () => this.#theatre?.handling,
      arranger: () => this.editor?.arranger,
      used: () => this.#toolUsed(),
    });
    window.addEventListener("blur", () => this.pointers.releaseAll());
    this.#loop = new Loop(run, {
      draw: () => this.#draw(),
      frameEnded: () => {
        this.#plot.sample(this.#run);
        this.paddling?.frameEnded();
        this.#theatre?.handling.frameEnded();
        this.dispatchEvent(new Event("frame"));
      },
      ticked: (now) => this.#ticked(now),
      failed: (error) =>
        showCover("The simulation failed", "Reload the page to start this scene again.", causeOf(error)),
    });
    this.#adopt(run.view.tool);
  }

  get run(): Run {
    return this.#run;
  }

  get plotted(): Table {
    return this.#plot.table;
  }

  get playing(): boolean {
    return this.#loop.playing;
  }

  /** If a canoe holds a paddle. */
  get paddling(): Paddling | undefined {
    return this.#deck?.paddling;
  }

  /** Replaces the running scene, and plays. */
  open(run: Run): void {
    this.pointers.releaseAll();
    this.#run.free();
    this.#run = run;
    this.#loop.playing = true;
    this.#adopt(run.view.tool);
    this.dispatchEvent(new Event("open"));
  }

  /** Replaces it with an edited one, which waits at time 0. A drag in the editor goes on. */
  revise(run: Run): void {
    if (!this.editor?.arranger || this.pointers.tool !== "grab") this.pointers.releaseAll();
    this.#run.free();
    this.#run = run;
    this.#loop.playing = false;
    this.#adopt("grab");
  }

  reset(): void {
    this.pointers.releaseAll();
    this.#run.reset();
    this.#begin();
  }

  togglePlay(): void {
    this.#loop.playing = !this.#loop.playing;
    this.#showReadouts();
  }

  step(): void {
    this.#loop.step();
    this.#showReadouts();
  }

  /** Goes to a frame, and pauses there. */
  seek(frame: number): void {
    this.pointers.releaseAll();
    this.#loop.playing = false;
    this.#run.seek(frame);
    this.#jumped();
  }

  undo(): void {
    this.pointers.releaseAll();
    if (this.#run.undo()) this.#jumped();
  }

  chooseTool(tool: Tool): void {
    if (!this.#offers(tool)) return;
    const { simulation } = this.#run;
    // Back in time, a command would take the place of all that the user did later.
    const isLatest = this.#run.playhead >= simulation.timeline().end;
    this.pointers.releaseAll();
    if (tool !== "scissors" && simulation.scissors() && isLatest) this.#run.apply({ do: "stow" });
    // The picture shows the joints while their tool is chosen.
    if (tool === "pose" || this.#run.view.tool === "pose") this.#run.setView({ tool });
    this.#showTool(tool);
  }

  /** Shuts or opens the scissors. */
  workScissors(): void {
    if (this.pointers.tool !== "scissors") return;
    workScissors(this.#run);
    this.#toolUsed();
  }

  /** Water and bodies without cloth have no use for pins and blades, and garments none for pins. */
  #offers(tool: Tool): boolean {
    if (tool === "paddle") return this.paddling !== undefined;
    if (tool === "pose") return this.#theatre !== undefined;
    if (this.#wardrobe && tool !== "pin") return true;
    return tool === "grab" || !(this.#deck ?? this.#theatre) || cloths(this.#run.scene).length > 0;
  }

  #showTool(tool: Tool): void {
    this.pointers.tool = tool;
    this.pointers.showCursor();
    for (const choice of byId("tools").querySelectorAll("input")) {
      choice.checked = choice.value === tool;
      setShown(choice.parentElement ?? choice, this.#offers(choice.value as Tool));
    }
    this.#hint.offer(this.#run, tool);
  }

  #toolUsed(): void {
    this.#hint.dismiss();
    // Scissors and paddles take time to move.
    if (this.pointers.tool === "scissors" || this.pointers.tool === "paddle") this.#play();
  }

  #play(): void {
    if (!this.#loop.playing) this.togglePlay();
  }

  #adopt(tool: Tool): void {
    const run = this.#run;
    run.addEventListener("settings", () => this.#showSettings());
    this.#deck?.remove();
    this.#theatre?.remove();
    this.#wardrobe?.remove();
    const { water, body, garment } = run.simulator;
    this.#theatre = body && new body.Theatre(run, () => this.#play());
    this.#wardrobe = garment && new garment.Wardrobe(run, () => this.#loop.playing && this.togglePlay());
    this.#deck = water && new water.Deck(run, () => this.#play());
    this.settings.build(run, () => this.#report);
    document.title = `${run.title} · Pliant`;
    setText(byId("title"), run.title);
    setText(byId("description"), run.scene.description);
    this.#showTool(this.#offers(tool) ? tool : "grab");
    this.#begin();
    this.#showSettings();
  }

  #begin(): void {
    this.messages.clear();
    this.#jumped();
  }

  #jumped(): void {
    this.#loop.begin(this.#run);
    this.#status = new Status();
    this.#plot.clear();
    this.#reportRevision = -1;
    this.#showReadouts();
  }

  #draw(): boolean {
    const now = performance.now();
    if (this.#run.seeking && now - this.#drawnAt < SEEK_UNSEEN_MS) return false;
    this.#drawnAt = now;
    const drew = this.display.draw(this.#run);
    if (drew) this.#hint.follow(this.#run);
    if (drew) this.#tags.follow(this.#run, this.#report);
    if (drew) this.#theatre?.follow();
    if (drew) this.dispatchEvent(new Event("drawn"));
    return drew;
  }

  #ticked(now: number): void {
    if (this.display.state !== this.#displayState) this.#showDisplay();
    this.#timeline.moveTo(this.#run.playhead);
    this.dispatchEvent(new Event("tick"));
    if (now - this.#readoutAt < READOUT_MS) return;
    this.#readoutAt = now;
    this.#showReadouts();
  }

  #showDisplay(): void {
    const state = (this.#displayState = this.display.state);
    this.messages.keep("display", state.is === "starting" ? "Starting the graphics device…" : "");
    if (state.is === "drawing") {
      byId("backend").textContent = state.backend;
      this.#showSettings();
      // The first scene waits under the cover, so that its start is seen.
      this.#loop.held = false;
      hideCover();
    } else if (state.is === "failed") {
      this.#loop.held = true;
      showCover(
        "This browser cannot draw the scene",
        "Pliant needs WebGPU or WebGL2. Turn on graphics acceleration in the browser's settings and reload the page, " +
          "or use a current Chrome, Edge, Firefox or Safari.",
        state.causes.join(" · "),
      );
    }
  }

  #showSettings(): void {
    this.settings.refresh();
    this.#theatre?.refresh();
    this.#wardrobe?.refresh();
    const { state } = this.display;
    if (state.is === "drawing") showLegend(this.#run.view, state.renderer.strainColors());
    this.display.showImage(this.#run.image).catch((error: unknown) => {
      this.messages.show("image", "error", `The scene's image is not shown: ${causeOf(error)}`);
    });
    this.dispatchEvent(new Event("change"));
  }

  #showReadouts(): void {
    const run = this.#run;
    if (run.revision !== this.#reportRevision) {
      this.#reportRevision = run.revision;
      this.#report = run.report;
      this.pointers.showCursor();
    }
    if (!this.playing) this.dispatchEvent(new Event("tick"));
    this.#status.show(this.#report, this.#loop.meter.reading, this.#loop.playing);
    showNotices(this.#report, this.messages);
    this.#showTimeline();
    this.settings.refresh();
    this.#deck?.refresh();
    this.#theatre?.refresh();
    this.#wardrobe?.refresh();
    this.#plot.show(run);
  }

  #showTimeline(): void {
    const run = this.#run;
    const timeline = run.simulation.timeline();
    run.follow(timeline);
    this.#timeline.show(timeline);
    this.#timeline.describe(run.playhead, this.#loop.playing);
    this.messages.keep("log", timeline.full ? LOG_FULL : "");
  }
}
