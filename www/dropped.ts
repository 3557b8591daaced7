// What becomes of files that are dropped or chosen: a scene, a mesh, a motion, a pattern or an image.
// Fetched with the first of them.

import type { Opening } from "./opening";
import { isDrawing, isMesh, isMotion, readScene } from "./scene/files";
import { IMAGE_SHADERS } from "./scene/format";
import { embedImage } from "./scene/images";
import type { Dropped, Model } from "./scene/meshes";

/** One scene and one image may come together, and so may a mesh, a motion and the mesh's other files. */
export async function openFiles(opening: Opening, files: File[]): Promise<void> {
  const { app } = opening;
  const [mesh, motion] = [files.find(isMesh), files.find(isMotion)];
  const model = mesh ?? motion;
  if (model) {
    const editor = !motion && app.editor?.isOpen ? app.editor : undefined;
    await (editor?.addMesh(files) ?? openModel(opening, model, { mesh, motion, files }));
    const images = files.filter((file) => file.type.startsWith("image/")).map((file) => file.name);
    const advice = "A model's images are not read. Drop one by itself to print it on the cloth.";
    if (images.length > 0) app.messages.show("images", "warning", `${advice} Left out: ${images.join(", ")}`);
    return;
  }
  const texts = files.filter((file) => !file.type.startsWith("image/"));
  const [first] = texts;
  let [used, warnings] = [texts.slice(0, 1), ""];
  const read = async (file: File) => {
    const text = await readScene(file);
    if (!text.includes("pattern")) return text;
    const { readPatterns } = await import("./scene/patterns");
    const found = await readPatterns([...texts, ...files.filter(isDrawing)], app.run);
    ({ used, warnings } = found);
    return found.scene;
  };
  const run = first && (await opening.open(first.name, () => read(first)));
  if (run && warnings) app.messages.show("open", "warning", `${run.source}: ${warnings}`);
  if (!run && first) used = [...used, ...files.filter(isDrawing)];
  const image = files.find((file) => file.type.startsWith("image/") && !used.includes(file));
  if (image) await openImage(opening, image);
  const left = files.filter((file) => file !== image && !used.includes(file)).map((file) => file.name);
  if (left.length > 0)
    app.messages.show("drop", "warning", `One scene and one image open at a time. Left out: ${left.join(", ")}`);
}

/** A rigged mesh becomes a body, unless it is wanted as something else. */
async function openModel(opening: Opening, file: File, dropped: Dropped, as?: "solid" | "cloth"): Promise<void> {
  const { messages } = opening.app;
  let model: Model | undefined;
  const read = async () => {
    const { readModel } = await import("./scene/meshes");
    return (model = await readModel(dropped, as, opening.app.run)).scene();
  };
  const run = await opening.open(file.name, read);
  const news = model?.isRigged ? "It has a skeleton, so it became a body." : run?.scene.description;
  if (run && dropped.mesh) messages.show("mesh", "done", `${file.name}\n${news}`);
  const offer = (label: string, other: typeof as) =>
    messages.offer(run ? "mesh" : "refused", label, () => void openModel(opening, file, dropped, other));
  if (model?.isRigged) offer("Drape cloth over it instead", "solid");
  else if (run && dropped.mesh && as !== "cloth") offer("Use it as cloth instead", "cloth");
  if (run && model?.leftOut) messages.show("drop", "warning", model.leftOut);
}

export async function openImage(opening: Opening, file: File): Promise<void> {
  try {
    const image = await embedImage(file);
    const { run, messages } = opening.app;
    messages.remove("refused");
    run.setImage(image);
    if (!IMAGE_SHADERS.includes(run.view.shader)) run.setView({ shader: "texture" });
  } catch (error) {
    opening.refuse(file.name, error);
  }
}
