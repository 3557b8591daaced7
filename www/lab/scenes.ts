// Opens the main page on a built-in scene, with the lab's fabric in place of its own.

import { topics } from "../gallery/topics.json";
import type { Cloth, Scene } from "../scene/format";
import type { Choice } from "./current";
import { estimates, titleOf } from "./panels/wording";

/** A built-in scene as its file has it, where any key of an object may be left out. */
type Written = Pick<Scene, "title" | "description"> & { objects: Partial<Cloth>[] };

/** Takes the gallery's first scene that has cloth in each of these models. */
export async function openScene({ measured, preset }: Choice, models: Cloth["model"][]): Promise<void> {
  // The simulator writes the link. The main page needs it next in any case, and finds it in the cache.
  const [{ default: init, sceneToLink }, { linkedScene }] = await Promise.all([
    import("starter"),
    import("../scene/library"),
  ]);
  await init();
  const clothsOf = (scene: Written) => scene.objects.filter((object) => object.type === "cloth");
  const texts = await Promise.all(topics.flatMap(({ scenes }) => Object.keys(scenes)).map(linkedScene));
  const scene = texts
    .map((text) => JSON.parse(text) as Written)
    .find((it) => models.every((model) => clothsOf(it).some((cloth) => (cloth.model ?? "woven") === model)));
  if (!scene) throw new Error("No built-in scene has these models.");

  for (const cloth of clothsOf(scene)) cloth.fabric = preset ?? measured.fabric;
  // The main page marks a preset's estimates itself.
  const doubts = preset ? "" : estimates(measured);
  scene.description = `${scene.description} Fabric: ${titleOf({ measured, preset })}. ${doubts}`.trim();
  location.assign(`./${sceneToLink(JSON.stringify(scene))}`);
}
