// Writes a scene's link, without holding the page up.

import { sceneToLink } from "starter";

/** A text of up to so many characters takes a few milliseconds. */
const SHORT = 100_000;

/** Nothing, if the scene is too large to do so at once. Throws if it has no link. */
export function linkAtOnce(text: string): string | undefined {
  return text.length <= SHORT ? sceneToLink(text) : undefined;
}

/** Rejects if the scene has no link, and on `signal`. */
export function linkInWorker(text: string, signal?: AbortSignal): Promise<string> {
  const worker = new Worker(new URL("./linker.ts", import.meta.url), { type: "module" });
  return new Promise<string>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<{ link: string } | { error: Error }>) =>
      "link" in data ? resolve(data.link) : reject(data.error);
    worker.onerror = () => reject(new Error("the code for it did not load; check the connection"));
    signal?.addEventListener("abort", () => reject(signal.reason as Error));
    worker.postMessage(text);
  }).finally(() => worker.terminate());
}
