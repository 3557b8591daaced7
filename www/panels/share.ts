// Share: copies a link to the scene as it is set, or shows the link where the clipboard is refused.

import { sceneToLink } from "pliant";

import { pageUrl } from "../scene/address";
import type { Run } from "../scene/run";
import { causeOf } from "../text";
import { byId } from "./dom";
import type { Messages } from "./messages";

export async function share(run: Run, hasImage: boolean, messages: Messages): Promise<void> {
  let link: string;
  try {
    link = pageUrl(sceneToLink(run.text()));
  } catch (error) {
    messages.show("share", "error", `No link was made: ${causeOf(error)}`);
    return;
  }

  const holds = `It holds the scene, your settings and pins, and the camera${hasImage ? ", but not your image" : ""}.`;
  try {
    await navigator.clipboard.writeText(link);
    messages.show("share", "done", `Link copied. ${holds}`);
  } catch {
    const box = byId("link", HTMLInputElement);
    box.value = link;
    byId("link-note").textContent = `The browser did not let the page copy it. ${holds}`;
    byId("link-dialog", HTMLDialogElement).showModal();
    box.select();
  }
}
