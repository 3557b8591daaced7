// The line that a stroke leaves over the scene. It fades once the stroke is over.

import type { Spot } from "./camera";

/** The layer's units are a spot's. */
export class Trail {
  readonly #line = document.createElementNS("http://www.w3.org/2000/svg", "polyline");
  #points: string;

  constructor(layer: SVGElement, tool: "knife" | "scissors", { x, y }: Spot) {
    this.#points = `${x},${y}`;
    this.#line.classList.add(tool);
    layer.append(this.#line);
  }

  add({ x, y }: Spot): void {
    this.#points += ` ${x},${y}`;
    this.#line.setAttribute("points", this.#points);
  }

  fade(): void {
    this.#line.animate({ opacity: 0 }, { duration: 700, easing: "ease-in" }).onfinish = () => this.#line.remove();
  }
}
