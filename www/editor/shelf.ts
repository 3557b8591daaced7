// The scenes that the user has built, which the browser keeps after the tab has closed.

import { createStore, get, update } from "idb-keyval";

import type { Camera } from "../scene/format";

/** The most scenes that are kept, and the most characters in those before the latest. */
const MOST = { scenes: 8, characters: 64e6 };

export interface Shelved {
  title: string;
  /** As `Date.now()` gives it. */
  time: number;
  /** Without the camera, so that a scene is known again from any side. */
  text: string;
  camera: Camera;
}

const store = createStore("pliant", "scenes");

/** The latest first. */
export async function shelved(): Promise<Shelved[]> {
  return (await get<Shelved[]>("built", store)) ?? [];
}

/** It takes the place of the one whose text it `was`. */
export async function shelve(scene: Shelved, was: string): Promise<void> {
  const withScene = (all: Shelved[] = []) => {
    let characters = 0;
    const others = all.filter(({ text }) => text !== was && text !== scene.text);
    return [scene, ...others.filter(({ text }) => (characters += text.length) < MOST.characters)].slice(0, MOST.scenes);
  };
  return update("built", withScene, store);
}

export function withCamera(text: string, camera: Camera): string {
  return `{"camera":${JSON.stringify(camera)},${text.slice(1)}`;
}
