// The wasm module of the readers of meshes, motions and patterns.

import init from "importer";

import { once } from "../once";

export const startImporter = once(init);
