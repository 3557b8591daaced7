// The page's parts that only a scene with water needs.

export { Deck } from "./deck";
export { advice } from "./hints";
export { force, gauges } from "./plots";
export { waterSections } from "./settings";
