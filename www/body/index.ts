// The page's parts that only a scene with a body needs.

export { advice } from "./hints";
export { volume } from "./plots";
export { bodySections } from "./settings";
export { Theatre } from "./theatre";
