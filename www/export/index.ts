// Takes results away: a picture, a video, the meshes, an animation, the plot or the scene. Fetched when first asked for.

import type { App } from "../app";
import { byId } from "../panels/dom";
import { download } from "../panels/download";
import { Animation } from "./animation";
import { meshesOf, objText } from "./meshes";
import { saveScene } from "./scene";
import { csvText } from "./table";

/** An animation has every so many frames. */
const STRIDE = 2;
const LONGEST_VIDEO_MS = 300_000;

const canvas = () => byId("viewport").querySelector("canvas") as HTMLCanvasElement;

/** Ends the recording that is under way, and saves it. */
let finish: (() => void) | undefined;

function beginRecording(app: App, text: string, save: () => void): void {
  finish?.();
  app.messages.show("export", "warning", text);
  app.messages.offer("export", "Stop and save", () => finish?.());
  // The way to stop goes with the message, as when a scene opens or starts again.
  const watch = setInterval(() => app.messages.isShown("export") || finish?.(), 200);
  finish = () => {
    finish = undefined;
    clearInterval(watch);
    app.messages.remove("export");
    save();
  };
  if (!app.playing) app.togglePlay();
}

/** A canvas can be read only in the task that drew it. */
function picture(app: App): void {
  const save = () => canvas().toBlob((blob) => blob && download(app.run.title, "png", blob));
  app.addEventListener("drawn", save, { once: true });
  app.run.setView({});
}

function video(app: App): void {
  const name = app.run.title;
  const recorder = new MediaRecorder(canvas().captureStream(), { videoBitsPerSecond: 8e6 });
  recorder.ondataavailable = ({ data }) => {
    for (const track of recorder.stream.getTracks()) track.stop();
    if (data.size > 0) download(name, data.type.includes("mp4") ? "mp4" : "webm", data);
  };
  const limit = setTimeout(() => finish?.(), LONGEST_VIDEO_MS);
  beginRecording(app, "Recording a video, for at most 5 minutes.", () => {
    clearTimeout(limit);
    recorder.stop();
  });
  recorder.start();
}

function animation(app: App): void {
  const [{ run }, name, recording, listening] = [app, app.run.title, new Animation(), new AbortController()];
  const { simulation } = run;
  const [first, meshes] = [simulation.frame, meshesOf(run)];
  if (meshes.length === 0) throw new Error("the scene has no mesh");
  let last = first;
  const record = () => {
    // A jump in time ends it.
    if (app.run !== run || run.simulation !== simulation || simulation.frame !== ++last) return finish?.();
    if ((last - first) % STRIDE === 0) recording.add((last - first) / 60, meshesOf(run));
    if (recording.isFull) finish?.();
  };
  recording.add(0, meshes);
  beginRecording(app, "Recording an animation, for at most 10 s of the scene.", () => {
    listening.abort();
    void recording.write().then((bytes) => download(name, "glb", bytes as Uint8Array<ArrayBuffer>));
  });
  app.addEventListener("frame", record, { signal: listening.signal });
}

function plot(app: App): void {
  if (app.plotted.length < 2) throw new Error("no plot is shown; choose one in the settings");
  download(`${app.run.title} ${app.run.view.plot}`, "csv", csvText(app.plotted));
}

/** Each throws if there is nothing to export. */
export const EXPORTS: Record<string, (app: App) => void> = {
  picture,
  video,
  mesh: (app) => download(app.run.title, "obj", objText(meshesOf(app.run))),
  animation,
  plot,
  scene: (app) => saveScene(app.run.title, app.run.text()),
};
