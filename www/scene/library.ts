// The built-in scenes' files. Each is fetched when it is first opened.

import { sceneFromLink } from "starter";

const FILES = import.meta.glob<string>("../../scenes/*.json", { query: "?raw", import: "default" });

/** The text of the scene that `#NAME`, `#v1.DATA` or a whole address opens. Rejects if that is none. */
export async function linkedScene(link: string): Promise<string> {
  // For a built-in scene, the starter gives its link.
  const text = sceneFromLink(link);
  const fetchFile = text.startsWith("#") ? FILES[`../../scenes/${text.slice(1)}.json`] : undefined;
  return fetchFile?.() ?? text;
}
