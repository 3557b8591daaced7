// The lab's entry: loads its module and the renderer side by side, opens a fabric, and binds the controls.

import { bindKeys } from "../input/keys";
import { keepOffline } from "../offline/register";
import { hideCover, showCover } from "../panels/cover";
import { byId } from "../panels/dom";
import { Messages } from "../panels/messages";
import { causeOf } from "../text";
import { addressedChoice, keep, keptChoice, presetChoice } from "./current";
import { Engine } from "./engine/engine";
import { Lab } from "./lab";
import type { Station } from "./stations";
import { Theatre } from "./theatre";

/** It has curves, so that each instrument has a loop to show. */
const FIRST_PRESET = "shirting-with-curves";
const NO_PICTURE = "The 3-D view needs WebGPU or WebGL2, and this browser offers neither. The tests run without it.";

async function main(): Promise<void> {
  const [engine, messages] = [new Engine(), new Messages()];
  const theatre = new Theatre(byId("viewport"), ({ is }) =>
    messages.keep("display", is === "failed" ? NO_PICTURE : ""),
  );
  const addressed = () => {
    messages.remove("link");
    return addressedChoice(engine).catch((error: unknown) => {
      messages.show("link", "error", `The linked fabric did not open.\n${causeOf(error)}`);
      return undefined;
    });
  };

  const catalogue = await engine.call("catalogue");
  const first = (await addressed()) ?? keptChoice() ?? (await presetChoice(engine, FIRST_PRESET));
  const lab = new Lab(engine, theatre, catalogue, first);
  window.addEventListener("hashchange", () => {
    void addressed().then((choice) => (choice ? lab.choose(choice) : keep(lab.choice)));
  });
  bindControls(lab, theatre);
  byId("app").hidden = false;
  hideCover();
  keepOffline();
}

function bindControls(lab: Lab, theatre: Theatre): void {
  const shortcuts = [
    { key: "r", act: () => lab.run() },
    { key: "c", act: () => theatre.resetCamera() },
  ];
  bindKeys(shortcuts, () => theatre, byId("viewport"));
  // This one acts in a box too, where the setting that started the test was typed.
  window.addEventListener("keydown", ({ key }) => key === "Escape" && lab.cancel());
  byId("run").addEventListener("click", () => (lab.outcome.is === "running" ? lab.cancel() : lab.run()));
  byId("reset-camera").addEventListener("click", () => theatre.resetCamera());
  byId("stations").addEventListener("change", ({ target }) => {
    byId("tab-bench", HTMLInputElement).checked = true;
    if (target instanceof HTMLInputElement) lab.turnTo(target.value as Station);
  });
}

main().catch((error: unknown) => {
  showCover(
    "The fabric lab could not start",
    "Check the connection and reload the page. If that does not help, use a current Chrome, Edge, Firefox " +
      "or Safari, with WebAssembly allowed.",
    causeOf(error),
  );
});
