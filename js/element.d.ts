import type { Command, Simulation } from "pliant";

export interface PliantSceneEventMap extends HTMLElementEventMap {
  /** A scene has opened, and is at time 0. */
  load: Event;
  /** A frame of 1/60 s has ended. */
  frame: Event;
  /** The scene that the attributes name did not open, or cannot be drawn. */
  error: ErrorEvent;
}

/**
 * `<pliant-scene>`: a scene that runs, and that a pointer can handle. Importing this module defines it.
 *
 * Its scene is the file at `src`, or else the built-in name or share link in `scene`, or else the JSON in a
 * `<script type="application/json">` inside it. `paused` stops it, and `controls` shows Pause and Reset.
 */
export class PliantScene extends HTMLElement {
  /** For reading, once a scene has opened. Each scene and each reset has its own, and frees the last. */
  readonly simulation: Simulation | undefined;
  /** Reflects the attribute. */
  paused: boolean;
  /** Opens a scene, given as text or as an object. If it is refused this rejects, and the running scene stays. */
  load(scene: string | object): Promise<void>;
  /** Changes the running scene. Throws on a bad command. */
  apply(command: Command): void;
  /** Starts again at time 0, with the settings that commands have changed. */
  reset(): void;

  addEventListener<Type extends keyof PliantSceneEventMap>(
    type: Type,
    listener: (this: PliantScene, event: PliantSceneEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "pliant-scene": PliantScene;
  }
}
