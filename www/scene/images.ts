// A scene's image: from the user's file to the data URL that the scene holds, and from that to pixels.

import type { Picture } from "../display/display";
import { checkSize } from "./files";

const IMAGE_BYTES = 32 * 2 ** 20;
const IMAGE_PIXELS = 100e6;
/** The renderer's limit; larger images are scaled down. */
const IMAGE_SIDE = 2048;

/** A browser that cannot write WebP writes PNG. */
export async function embedImage(file: File): Promise<string> {
  checkSize(file, IMAGE_BYTES, "an image");
  const address = URL.createObjectURL(file);
  try {
    return (await paint(address)).canvas.toDataURL("image/webp", 0.92);
  } finally {
    URL.revokeObjectURL(address);
  }
}

export async function pictureOf(dataUrl: string): Promise<Picture> {
  const context = await paint(dataUrl);
  const { data, width, height } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  return { rgba: new Uint8Array(data.buffer), width, height };
}

/** An image element knows its size before its pixels are decoded. */
async function paint(address: string): Promise<CanvasRenderingContext2D> {
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error("the browser cannot read it as an image; use PNG, JPEG or WebP"));
    image.src = address;
  });
  const { naturalWidth, naturalHeight } = image;
  const pixels = naturalWidth * naturalHeight;
  if (pixels === 0 || pixels > IMAGE_PIXELS) {
    throw new Error(`it is ${naturalWidth} by ${naturalHeight} pixels; an image may have from 1 to 100 million`);
  }

  const shrink = Math.min(1, IMAGE_SIDE / Math.max(naturalWidth, naturalHeight));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(naturalWidth * shrink));
  canvas.height = Math.max(1, Math.round(naturalHeight * shrink));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser gave no canvas to read it with");
  // Cloth is opaque, so transparent parts become unprinted white.
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return context;
}
