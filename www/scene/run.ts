// One run of a scene: its simulation, and how the user looks at it. Every change to either goes through here.

import type { Command, Report, Simulation, Timeline } from "pliant";

import { rounded } from "../text";
import type { Vec3 } from "../vector";
import type { Camera, Scene, View } from "./format";
import { frameObjects } from "./framing";
import type { Simulator } from "./simulator";

/** What the copies of the state that make scrubbing quick may take. */
const SNAPSHOT_BYTES = 96 * 2 ** 20;

/** Carries the camera along with something that moves. */
export interface Follower {
  carry(from: Camera, run: Run): Camera;
  carryBack(camera: Camera): Camera;
}

/**
 * Fires "edit" when something that a link holds has changed, "settings" when the panels are out of date, and
 * "reopen", with a scene's text as its detail, when a change needs a new run. "kept" follows if that does not open.
 */
export class Run extends EventTarget {
  /** Where the scene came from, such as a file's name. */
  readonly source: string;
  /** The build that runs it. */
  readonly simulator: Simulator;
  /** With bodies, takes the place of the simulation's own. */
  readonly pose: (() => Uint8Array) | undefined;
  #simulation: Simulation;
  #scene: Scene;
  #view: View;
  #image: string | undefined;
  /** As it would stand at time 0, if it follows something. */
  #camera: Camera;
  readonly #follower: Follower | undefined;
  #reported: { revision: number; report: Report } | undefined;
  readonly #home: Camera;
  #midFrame = false;
  /** A change of pins waits for the running frame to end. */
  #pinsWaiting = false;
  #revision = 0;
  #wasCut = false;
  /** The frame that the latest seek or undo heads for. */
  #target = 0;
  /** After a seek, until the user's actions have played again: how far they had when the page last caught up. */
  #followed: string | undefined;
  /** The part of `text()` that the simulation writes, which for a large scene is too slow for each move of the camera. */
  #written: string | undefined;

  /** Takes a simulation at time 0. */
  constructor(simulation: Simulation, simulator: Simulator, source: string) {
    super();
    this.source = source;
    this.simulator = simulator;
    this.#simulation = simulation;
    simulation.keepSnapshots(SNAPSHOT_BYTES);
    this.#scene = JSON.parse(this.#simulation.scene()) as Scene;
    this.#view = this.#scene.view;
    this.#image = this.#scene.image;
    this.#home = this.#scene.camera ?? frameObjects(this.#scene, this.#simulation.bounds());
    this.#camera = this.#home;
    const { follower, pose } = simulator;
    this.#follower = follower?.(this);
    this.pose = pose && (() => pose(this));
  }

  /** Another object after each reset. */
  get simulation(): Simulation {
    return this.#simulation;
  }

  /** With the settings that the user has changed. */
  get scene(): Scene {
    return this.#scene;
  }

  /** The scene's own, or else its source. */
  get title(): string {
    return this.#scene.title || this.source;
  }

  get view(): View {
    return this.#view;
  }

  /** A data URL. */
  get image(): string | undefined {
    return this.#image;
  }

  get camera(): Camera {
    return this.#follower?.carry(this.#camera, this) ?? this.#camera;
  }

  /** As it would stand at time 0, in few digits. */
  get startCamera(): Camera {
    const short = (point: Vec3) => point.map((x) => rounded(x, 7)) as Vec3;
    return { ...this.#camera, position: short(this.#camera.position), target: short(this.#camera.target) };
  }

  /** Made once for each revision. */
  get report(): Report {
    if (this.#reported?.revision !== this.#revision) {
      this.#reported = { revision: this.#revision, report: this.#simulation.report() };
    }
    return this.#reported.report;
  }

  /** Whether a frame has begun and not ended. */
  get midFrame(): boolean {
    return this.#midFrame;
  }

  /** Changes whenever the objects may look different. */
  get revision(): number {
    return this.#revision;
  }

  /** Whether the user has used the knife or the scissors since the start. */
  get wasCut(): boolean {
    return this.#wasCut;
  }

  /** Whether frames have to run to finish a seek or an undo. */
  get seeking(): boolean {
    return this.#simulation.seeking;
  }

  /** The present frame or, while seeking, the one that it heads for. */
  get playhead(): number {
    return this.seeking ? this.#target : this.#simulation.frame;
  }

  /** Does a small piece of a frame. True when that ended it. */
  substep(): boolean {
    this.#midFrame = !this.#simulation.substep();
    if (this.#midFrame) return false;
    this.#revision++;
    if (this.#pinsWaiting) this.#changed("edit");
    this.#pinsWaiting = false;
    return true;
  }

  /** Throws if the simulation refuses the command. */
  apply(command: Command): void {
    this.#simulation.apply(command);
    this.#revision++;
    this.#wasCut ||= ["cut", "snip", "scissors"].includes(command.do);
    if (command.do === "set") {
      this.#scene = JSON.parse(this.#simulation.scene()) as Scene;
      this.#changed("settings", "edit");
    } else if (command.do === "pin" || command.do === "unpin") {
      if (this.#midFrame) this.#pinsWaiting = true;
      else this.#changed("edit");
    }
  }

  seek(frame: number): void {
    // Only a jump abandons the running frame, and a jump always changes the scene's revision.
    const { sceneRevision } = this.#simulation;
    this.#simulation.seek(frame);
    if (this.#simulation.sceneRevision !== sceneRevision) this.#midFrame = false;
    this.#moved(frame);
  }

  /** False if the user has done nothing. */
  undo(): boolean {
    const last = this.#simulation.timeline().actions.at(-1);
    if (!last) return false;
    const frame = Math.min(last.start, this.playhead);
    this.#simulation.undo();
    this.#midFrame = false;
    this.#moved(frame);
    return true;
  }

  /** Call a few times a second: settings and pins change as the user's actions are wound back and play again. */
  follow({ end, actions }: Timeline): void {
    if (this.#followed === undefined || this.seeking) return;
    const { frame, sceneRevision } = this.#simulation;
    const progress = `${sceneRevision} ${actions.filter((action) => action.end <= frame).length}`;
    const changed = progress !== this.#followed;
    this.#followed = frame < end ? progress : undefined;
    if (!changed) return;
    this.#scene = JSON.parse(this.#simulation.scene()) as Scene;
    this.#changed("settings", "edit");
  }

  setView(change: Partial<View>): void {
    this.#view = { ...this.#view, ...change };
    this.#fire("settings", "edit");
  }

  setImage(image: string | undefined): void {
    this.#image = image;
    this.#fire("settings", "edit");
  }

  moveCamera(camera: Camera): void {
    this.#camera = this.#follower?.carryBack(camera) ?? camera;
    this.#fire("edit");
  }

  resetCamera(): void {
    this.#camera = this.#home;
    this.#fire("edit");
  }

  /** Back to time 0 and the scene's own pins. Settings, view and camera stay. Clothes that have changed are put on anew. */
  reset(): void {
    const { Simulation, restarted } = this.simulator;
    const fresh = restarted ? restarted(this.#simulation) : new Simulation(this.#simulation.scene());
    if (!fresh) return this.reopen(() => undefined);
    fresh.keepSnapshots(SNAPSHOT_BYTES);
    this.#simulation.free();
    this.#simulation = fresh;
    this.#wasCut = false;
    this.#scene = JSON.parse(fresh.scene()) as Scene;
    this.#midFrame = false;
    this.#revision++;
    this.#changed("edit");
  }

  /** Asks for the scene to open anew, with a change that cannot be made while it runs. */
  reopen(change: (scene: Scene) => void): void {
    const scene = JSON.parse(this.text()) as Scene;
    change(scene);
    this.dispatchEvent(new CustomEvent("reopen", { detail: JSON.stringify(scene) }));
  }

  /** The scene with the user's settings, pins, view, image and camera. */
  text(): string {
    return this.#asSeen(this.#physics(), this.#linkedCamera());
  }

  textWithoutCamera(): string {
    return this.#asSeen(this.#physics(), undefined);
  }

  /** The scene as it was opened, with what the user did, and their view and camera. */
  replayText(): string {
    return this.#asSeen(physicsOf(this.#simulation.replay()), this.#linkedCamera());
  }

  free(): void {
    this.#simulation.free();
  }

  #physics(): string {
    return (this.#written ??= physicsOf(this.#simulation.sceneWithPins()));
  }

  /** A scene that frames itself goes on doing so, until the user moves the camera. */
  #linkedCamera(): Camera | undefined {
    return this.#camera === this.#home ? this.#scene.camera : this.startCamera;
  }

  #asSeen(physics: string, camera: Camera | undefined): string {
    const seen = { title: this.title, view: this.#view, camera, image: this.#image };
    return `${JSON.stringify(seen).slice(0, -1)},${physics.slice(1)}`;
  }

  #moved(target: number): void {
    this.#target = target;
    this.#followed = "";
    this.#written = undefined;
    this.#revision++;
  }

  /** The simulation's scene or its pins have. */
  #changed(...types: ("edit" | "settings")[]): void {
    this.#written = undefined;
    this.#fire(...types);
  }

  #fire(...types: ("edit" | "settings")[]): void {
    for (const type of types) this.dispatchEvent(new Event(type));
  }
}

/** A scene's JSON, without the keys that a run keeps itself. */
function physicsOf(text: string): string {
  const none = { title: undefined, view: undefined, camera: undefined, image: undefined };
  return JSON.stringify({ ...(JSON.parse(text) as Scene), ...none });
}
