// The status line: time, cost, and whether the simulation keeps up and converges.

import type { Report } from "pliant";

import type { Reading } from "../loop/meter";
import { byId, setShown, setText } from "./dom";

/** Below this speed the page says "slow motion". */
const SLOW = 0.9;

export function showStatus(report: Report, reading: Reading, playing: boolean): void {
  const ms = (value?: number) => (value === undefined ? "–" : `${value.toFixed(1)} ms`);
  const { speed = 1, picturesPerSecond } = reading;
  setText(byId("time"), `${report.time.toFixed(2)} s`);
  setText(byId("simulation-time"), ms(reading.simulationMs));
  setText(byId("drawing-time"), ms(reading.drawingMs));
  setText(byId("draw-rate"), picturesPerSecond === undefined ? "–" : `${picturesPerSecond.toFixed(0)} fps`);
  setText(byId("speed"), speed < 0.01 ? "under 0.01×" : `${speed.toFixed(2)}×`);
  setShown(byId("paused"), !playing);
  setShown(byId("slow"), playing && speed < SLOW);
  setShown(byId("unconverged"), !report.converged);
}

export function showPlaying(playing: boolean): void {
  byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
  document.getElementById("play-icon")?.setAttribute("href", playing ? "#i-pause" : "#i-play");
}
