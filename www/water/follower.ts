// Carries the camera along with the solid that the water follows, or else with the first canoe.
// The user's camera is kept as it would stand at time 0, which is also what a link needs.

import type { Report } from "pliant";

import { turned } from "../rotation";
import { type Camera, type Scene, solidReport, waterOf } from "../scene/format";
import { add, scale, subtract, type Vec3 } from "../vector";
import { outwards } from "./hull";

/** Seconds by which the camera trails the place, and the heading, which swings with every stroke. */
const LAG_S = { place: 0.35, heading: 1.6 };
/** After a longer step in time, or one backwards, the camera jumps. */
const JUMP_S = 1;

/** On the level, and in radians about y. */
interface Stance {
  place: Vec3;
  heading: number;
}

export class Follower {
  readonly #read: (report: Report) => Stance;
  readonly #start: Stance;
  #now: Stance;
  #time = 0;
  #carried: { from: Camera; stance: Stance; camera: Camera } | undefined;

  /** Takes the report of time 0. */
  constructor(scene: Scene, first: Report) {
    const name = waterOf(scene)?.follow ?? scene.objects.find((it) => it.type === "canoe")?.name;
    this.#read = (report) => stanceOf(report, name);
    this.#now = this.#start = this.#read(first);
  }

  /** Where a camera of time 0 is at the time of a report. The same object while nothing has moved. */
  carry(from: Camera, { report }: { report: Report }): Camera {
    this.#catchUp(report);
    const stance = this.#now;
    if (this.#carried?.from !== from || this.#carried.stance !== stance) {
      this.#carried = { from, stance, camera: moved(from, this.#start, stance) };
    }
    return this.#carried.camera;
  }

  /** The camera of time 0 that is carried to this one. */
  carryBack(camera: Camera): Camera {
    return moved(camera, this.#now, this.#start);
  }

  #catchUp(report: Report): void {
    const elapsed = report.time - this.#time;
    if (elapsed === 0) return;
    this.#time = report.time;
    const [{ place, heading }, goal] = [this.#now, this.#read(report)];
    const share = (lag: number) => (elapsed < 0 || elapsed > JUMP_S ? 1 : 1 - Math.exp(-elapsed / lag));
    const turn = Math.atan2(Math.sin(goal.heading - heading), Math.cos(goal.heading - heading));
    this.#now = {
      place: add(place, scale(subtract(goal.place, place), share(LAG_S.place))),
      heading: heading + turn * share(LAG_S.heading),
    };
  }
}

/** Only a canoe has a heading: a ball that rolls would spin the view. */
function stanceOf(report: Report, name: string | undefined): Stance {
  const solid = name === undefined ? undefined : solidReport(report, name);
  const [x, , z] = solid?.position ?? [0, 0, 0];
  const bow: Vec3 = solid?.type === "canoe" ? outwards(solid, [1, 0, 0]) : [1, 0, 0];
  return { place: [x, 0, z], heading: Math.atan2(-bow[2], bow[0]) };
}

function moved(camera: Camera, from: Stance, to: Stance): Camera {
  const move = (point: Vec3) => add(to.place, turned(subtract(point, from.place), 1, to.heading - from.heading));
  return { ...camera, position: move(camera.position), target: move(camera.target) };
}
