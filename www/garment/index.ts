// The page's parts that only a scene with a garment needs.

export { advice } from "./hints";
export { garmentSections } from "./settings";
export { Wardrobe } from "./wardrobe";
