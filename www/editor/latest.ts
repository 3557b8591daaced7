// The scene that was last edited, which the browser keeps after the tab has closed.

import { createStore, get, set } from "idb-keyval";

const store = createStore("pliant", "scenes");

export const latestWork = async (): Promise<string | undefined> => get<string>("latest", store);
export const keepWork = async (text: string): Promise<void> => set("latest", text, store);
