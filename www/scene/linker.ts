// A worker that writes the link of a large scene, which takes seconds.

import init, { sceneToLink } from "starter";

self.onmessage = async ({ data }: MessageEvent<string>) => {
  try {
    await init();
    self.postMessage({ link: sceneToLink(data) });
  } catch (error) {
    self.postMessage({ error });
  }
};
