// What each button and key does.

import { bindKeys, type Shortcut } from "./input/keys";
import type { Opening } from "./opening";
import { byId } from "./panels/dom";
import { bindShare } from "./panels/share";
import type { Tool } from "./scene/format";
import { slot } from "./storage";
import { causeOf } from "./text";

/** Each key's side of the canoe, and how far its stroke sweeps out. */
const STROKES = [
  ["a", "left", 0],
  ["d", "right", 0],
  ["q", "left", 1],
  ["e", "right", 1],
] as const;

/** CSS pixels between the header's bar and a menu under it. */
const GAP = 9;

/** Whether the editor is open, which a reload keeps. */
const building = slot<boolean>("building");

export function bindControls(opening: Opening): void {
  const { app } = opening;
  const viewport = byId("viewport");
  /** Most of the page's code is fetched when it is first used. */
  const attempt = (failure: string, work: () => Promise<unknown>) => () =>
    void work().catch((error: unknown) => app.messages.show("refused", "error", `${failure}: ${causeOf(error)}`));
  const build = (open?: boolean) =>
    attempt("The editor did not load", async () => {
      const { Editor } = await import("./editor");
      app.editor ??= new Editor(opening, (isOpen) => building.write(isOpen));
      app.editor.show(open ?? !app.editor.isOpen);
    });
  const gallery = attempt("The gallery did not load", async () =>
    (await import("./gallery")).showGallery(opening, build(true)),
  );
  const connect = attempt("The devices' drivers did not load", async () => (await import("./haptics")).connect(app));
  const point = attempt("The pointer did not load", async () =>
    (await import("./input/cursor")).startCursor(viewport, () => app.run),
  );

  const actions: (Shortcut & { button?: string })[] = [
    { button: "play", key: " ", act: () => app.togglePlay() },
    { button: "step", key: "n", repeats: true, act: () => app.step() },
    { button: "reset", key: "r", act: () => (app.editor?.isOpen ? app.editor.rewind() : app.reset()) },
    { button: "reset-camera", key: "c", act: () => app.run.resetCamera() },
    { button: "show-help", key: "?", act: () => byId("help", HTMLDialogElement).showModal() },
    { button: "undo", key: "z", control: true, act: () => app.undo() },
    { button: "connect", key: "f", act: connect },
    { button: "picker", key: "l", act: gallery },
    { button: "build", key: "b", act: build() },
    { key: "p", act: () => app.pointers.togglePin() },
    { key: "g", act: () => app.chooseTool("grab") },
    { key: "k", act: () => app.chooseTool("knife") },
    { key: "s", act: () => app.chooseTool("scissors") },
    { key: "x", act: () => app.workScissors() },
    { key: "j", act: () => app.chooseTool("pose") },
    { key: "o", act: () => app.chooseTool("paddle") },
    ...STROKES.map(([key, side, sweep]): Shortcut => ({
      key,
      act: ({ shiftKey }) => app.paddling?.hold(key, { side, sweep, back: shiftKey }),
      lift: () => app.paddling?.lift(key),
    })),
  ];
  for (const { button, act } of actions) if (button) byId(button).addEventListener("click", act);
  bindKeys(actions, () => app.run, viewport);
  viewport.addEventListener("keydown", ({ key }) => key === "Enter" && !viewport.dataset.keys && point());
  if (building.read()) build(true)();

  bindShare(app);
  for (const button of byId("exports").querySelectorAll("button")) {
    const exportAs = async () => {
      byId("exports").hidePopover();
      (await import("./export")).EXPORTS[button.value]?.(app);
    };
    button.addEventListener("click", attempt("Nothing was exported", exportAs));
  }
  for (const menu of [byId("exports"), byId("sharing")]) {
    menu.addEventListener("beforetoggle", () => {
      const { bottom, right } = (byId("share").parentElement ?? menu).getBoundingClientRect();
      menu.style.inset = `${bottom + GAP}px ${window.innerWidth - right}px auto auto`;
    });
  }

  byId("tools").addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) app.chooseTool(target.value as Tool);
  });
}
