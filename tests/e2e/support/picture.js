// A screenshot's pixels, and what the tests ask of them.

import { PNG } from "pngjs";

export const isRed = ([r, g, b]) => r > 70 && r > 1.6 * g && r > 1.6 * b;
export const isGreen = ([r, g, b]) => g > 70 && g > 1.5 * r && g > 1.5 * b;

/** A colour without its brightness. */
export const hue = ([r, g, b]) => [r, g, b].map((value) => value / (r + g + b + 1));

export class Picture {
  constructor(bytes) {
    const { width, height, data } = PNG.sync.read(bytes);
    this.width = width;
    this.height = height;
    this.pixels = Array.from({ length: width * height }, (_, index) => data.subarray(4 * index, 4 * index + 3));
  }

  /** The pixel at parts of the width and height. */
  at(x, y) {
    return this.pixels[Math.floor(y * this.height) * this.width + Math.floor(x * this.width)];
  }

  /** The part of the pixels that pass a test. */
  share(passes) {
    return this.pixels.filter(passes).length / this.pixels.length;
  }

  /** The box round the pixels that pass a test, as parts of the width and height. */
  box(passes) {
    const box = { left: 1, right: 0, top: 1, bottom: 0 };
    this.pixels.forEach((pixel, index) => {
      if (!passes(pixel)) return;
      const [x, y] = [index % this.width, Math.floor(index / this.width)];
      box.left = Math.min(box.left, x / this.width);
      box.right = Math.max(box.right, (x + 1) / this.width);
      box.top = Math.min(box.top, y / this.height);
      box.bottom = Math.max(box.bottom, (y + 1) / this.height);
    });
    return box;
  }

  /** The part of the pixels that differ visibly. */
  difference(other) {
    return this.share((pixel, index) =>
      pixel.some((value, channel) => Math.abs(value - other.pixels[index][channel]) > 3),
    );
  }
}

export function imageFile(name, [r, g, b], width = 8, height = 8) {
  const png = new PNG({ width, height });
  png.data.fill(Buffer.from([r, g, b, 255]));
  return { name, mimeType: "image/png", buffer: PNG.sync.write(png) };
}
