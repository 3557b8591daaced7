// Share: copies a link to the scene as it is set or to a replay, or shows the link where the clipboard is refused.
// What is too large for a link is offered as a file.

import type { App } from "../app";
import { pageUrl } from "../scene/address";
import { linkAtOnce, linkInWorker } from "../scene/links";
import { causeOf } from "../text";
import { byId } from "./dom";

/** Mail and chat programs may cut a link of more characters. */
const LONG_LINK = 8000;

/** There is a choice only once the user has done something. */
export function bindShare(app: App): void {
  const [button, choices] = [byId("share", HTMLButtonElement), byId("sharing")];
  // The browser toggles the choices after the click's listeners have run, if they are the button's target then.
  button.addEventListener("click", () => {
    const acted = app.run.simulation.timeline().actions.length > 0;
    button.popoverTargetElement = acted ? choices : null;
    if (!acted) void share(app, "scene");
  });
  for (const what of ["scene", "replay"] as const) {
    byId(`share-${what}`).addEventListener("click", () => {
      choices.hidePopover();
      void share(app, what);
    });
  }
}

async function share({ run, messages }: App, what: "scene" | "replay"): Promise<void> {
  const [name, text] = [run.title, what === "replay" ? run.replayText() : run.text()];
  const save = () =>
    void import("../export/scene")
      .then((it) => it.saveScene(name, text))
      .catch((error: unknown) => messages.show("share", "error", `No file was saved: ${causeOf(error)}`));
  let link: string;
  try {
    const fragment = linkAtOnce(text);
    if (fragment === undefined) messages.show("share", "warning", "Making the link…");
    link = pageUrl(fragment ?? (await linkInWorker(text)));
    messages.remove("share");
  } catch (error) {
    const cause = causeOf(error);
    const isLarge = cause.startsWith("link: ");
    messages.show(
      "share",
      "error",
      isLarge ? `The scene is too large for a link: ${cause.slice(6)}.` : `No link was made: ${cause}`,
    );
    if (isLarge) messages.offer("share", "Save it as a file", save);
    return;
  }

  const yours = what === "replay" ? "what you did" : "your settings and pins";
  const left = what === "scene" && run.wasCut ? ", but not your cuts" : "";
  const holds = `It holds the scene, ${run.image ? "its image, " : ""}${yours}, and the camera${left}.`;
  try {
    await navigator.clipboard.writeText(link);
    const long =
      link.length > LONG_LINK ? ` It has ${link.length} characters, and some programs cut so long a link.` : "";
    messages.show("share", "done", `Link copied. ${holds}${long}`);
    if (long) messages.offer("share", "Save it as a file", save);
  } catch {
    const box = byId("link", HTMLInputElement);
    box.value = link;
    byId("link-note").textContent = `The browser did not let the page copy it. ${holds}`;
    byId("link-dialog", HTMLDialogElement).showModal();
    box.select();
  }
}
