// The renderer's two builds, best first. Each is fetched only when it is tried.

import type * as Renderer from "viewer-webgpu";

import { once } from "../once";

export type Viewer = Renderer.Viewer;
export type RendererModule = Pick<typeof Renderer, "Viewer" | "strainColors">;

export interface Backend {
  name: string;
  load(): Promise<RendererModule>;
}

export const BACKENDS: Backend[] = [
  {
    name: "WebGPU",
    load: once(async () => {
      if (!("gpu" in navigator)) throw new Error("this browser does not offer it here");
      const module = await import("viewer-webgpu");
      await module.default();
      return module;
    }),
  },
  {
    name: "WebGL2",
    load: once(async () => {
      const module = await import("viewer-webgl");
      await module.default();
      return module;
    }),
  },
];
