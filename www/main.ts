// The entry: loads the simulator and the renderer side by side, then starts the page or says why it cannot.

import init from "starter";

import { bindControls } from "./controls";
import { Display } from "./display/display";
import { keepOffline } from "./offline/register";
import { Opening } from "./opening";
import { showCover } from "./panels/cover";
import { byId } from "./panels/dom";
import { causeOf } from "./text";

async function main(): Promise<void> {
  const display = new Display(byId("viewport"));
  await init();
  byId("app").hidden = false;
  const opening = await Opening.start(display);
  const { app } = opening;
  bindControls(opening);
  app.addEventListener("drawn", keepOffline, { once: true });
  // `attachRig` is for laboratories. The rest is for the browser's console and the end-to-end tests.
  const attachRig = async (rig: string | object) => (await import("./haptics")).attachRig(app, rig);
  Object.defineProperty(window, "pliant", {
    get: () => ({ attachRig, simulation: app.run.simulation, camera: app.run.camera }),
  });
}

main().catch((error: unknown) => {
  byId("app").hidden = true;
  showCover(
    "Pliant could not start",
    "Check the connection and reload the page. If that does not help, use a current Chrome, Edge, Firefox " +
      "or Safari, with WebAssembly allowed.",
    causeOf(error),
  );
});
