// Small scenes for the tests, and links made and read without the product's own code.

import { deflateSync, inflateSync } from "node:zlib";

export const SIDE = 11;
export const CAMERA = { position: [0, 0.5, 3], target: [0, 0.5, 0], fov: 35 };

/** A red square metre that faces the camera and hangs from its top edge, with a vertex every 0.1 m. */
export const SHEET = {
  name: "sheet",
  type: "cloth",
  resolution: [SIDE, SIDE],
  origin: [-0.5, 0, 0],
  warp: [1, 0, 0],
  weft: [0, 1, 0],
  damping: 4,
  color: [0.85, 0.1, 0.1],
  pins: [{ min: [-1, 0.99, -1], max: [1, 1.01, 1] }],
};

/** The index of the vertex of `SHEET` that starts at x, y. */
export const vertex = (x, y) => Math.round(10 * y) * SIDE + Math.round(10 * (x + 0.5));

export const hanging = (scene = {}, cloth = {}) => ({
  title: "Hanging",
  camera: CAMERA,
  objects: [{ ...SHEET, ...cloth }],
  ...scene,
});

/** Level at first, so that it moves in every frame. */
export const swinging = (scene = {}, cloth = {}) =>
  hanging(scene, {
    origin: [-0.5, 1, 0],
    weft: [0, 0, 1],
    damping: 0,
    pins: [{ min: [-1, 0, -0.01], max: [1, 2, 0.01] }],
    ...cloth,
  });

export const pack = (bytes) => `#v1.${deflateSync(bytes).toString("base64url")}`;
export const linkTo = (scene) => pack(JSON.stringify(scene));
export const sceneIn = (url) => JSON.parse(inflateSync(Buffer.from(url.split("#v1.")[1], "base64url")));

export const sceneFile = (name, scene) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(typeof scene === "string" ? scene : JSON.stringify(scene)),
});
