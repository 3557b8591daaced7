// The object that the user has chosen, and what can be done to it.

import type { App } from "../app";
import { spotOf, zoom } from "../input/camera";
import { coarse } from "../input/stroke";
import type { Camera } from "../scene/format";
import { floorHeight } from "../scene/framing";
import type { Shape } from "../scene/meshes";
import type { Vec3 } from "../vector";
import { carrierOf, type Draft, named, type Thing } from "./draft";
import { duplicate, insert, type Kind, KINDS, meshKeys, remove, rename, type Site } from "./objects";
import { cornersOf, freedomOf, type Motion, move, type Stance, stanceOf } from "./placing";
import type { Work } from "./work";

/** Metres. A new object goes over all that is this near to its place. */
const NEAR = 0.5;
/** In a spot's units, how far out a new object may be seen. The camera draws back by a factor, at most so many times. */
const SIGHT = { edge: 0.85, factor: 1.1, steps: 30 };

export type Placed = Stance & { thing: Thing };

/** Fires "change" when another is chosen. Each edit rejects if it is refused. */
export class Selection extends EventTarget {
  readonly #app: App;
  readonly #work: Work;
  #name: string | undefined;
  #found: { scene: Draft; name: string | undefined; placed: Placed | undefined } | undefined;

  constructor(app: App, work: Work) {
    super();
    [this.#app, this.#work] = [app, work];
    app.addEventListener("open", () => this.choose(undefined));
  }

  get name(): string | undefined {
    return this.thing?.name;
  }

  get thing(): Thing | undefined {
    return named(this.#scene, this.#name);
  }

  /** In sRGB. Throws if none is chosen. */
  get color(): Vec3 {
    return this.#app.run.simulation.color(this.name ?? "");
  }

  /** What moves when it is dragged, which for a garment is its body. It is known only at time 0. */
  get placed(): Placed | undefined {
    if (!this.#work.isStill) return undefined;
    const [scene, { thing, name }] = [this.#scene, this];
    if (this.#found?.scene !== scene || this.#found.name !== name) {
      const carrier = thing && carrierOf(scene, thing);
      this.#found = { scene, name, placed: carrier && { ...this.#stance(carrier), thing: carrier } };
    }
    return this.#found.placed;
  }

  choose(name: string | undefined): void {
    this.#name = name;
    this.dispatchEvent(new Event("change"));
  }

  add(kind: Kind): Promise<void> {
    return this.#bring((draft) => insert(draft, KINDS[kind](this.#site(draft), draft)));
  }

  addMesh(type: "mesh" | "cloth", name: string, shape: Shape): Promise<void> {
    return this.#bring((draft) => insert(draft, meshKeys(type, shape, this.#site(draft)), name.slice(0, 100)));
  }

  duplicate(): Promise<void> {
    return this.#bring((draft, thing) => thing && duplicate(draft, thing, this.#stance(thing)));
  }

  rename(name: string): Promise<void> {
    return this.#make((draft, thing) => thing && rename(draft, thing, name));
  }

  remove(): Promise<void> {
    return this.change((thing, draft) => remove(draft, thing));
  }

  /** A turn that it cannot make is left out. */
  move(motion: (stance: Stance) => Motion): Promise<void> {
    return this.change((thing, draft) => {
      const carrier = carrierOf(draft, thing);
      const stance = this.#stance(carrier);
      const { shift, turn } = motion(stance);
      const canTurn = turn && freedomOf(carrier).turns.includes(turn.axis);
      move(draft, carrier, stance, canTurn ? { shift, turn } : { shift });
    });
  }

  change(change: (thing: Thing, draft: Draft, stance: () => Stance) => void): Promise<void> {
    const name = this.#name;
    return this.#work.edit((draft) => {
      const thing = named(draft, name);
      if (thing) change(thing, draft, () => this.#stance(thing));
    });
  }

  get #scene(): Draft {
    return this.#app.run.scene as unknown as Draft;
  }

  #stance(thing: Thing): Stance {
    return stanceOf(this.#app.run, thing);
  }

  /** An edit whose result is then chosen. */
  async #make(make: (draft: Draft, chosen: Thing | undefined) => Thing | undefined): Promise<void> {
    const name = this.#name;
    let made: Thing | undefined;
    await this.#work.edit((draft) => (made = make(draft, named(draft, name))));
    if (made) this.choose(made.name);
  }

  /** The same for a new object. The camera draws back until that is in sight. */
  async #bring(make: (draft: Draft, chosen: Thing | undefined) => Thing | undefined): Promise<void> {
    await this.#make(make);
    const [{ run }, { placed }] = [this.#app, this];
    const corners = placed && placed.thing.type !== "water" ? cornersOf(placed) : [];
    const sees = (camera: Camera) =>
      corners
        .map((it) => spotOf(camera, it))
        .every((spot) => spot && Math.max(Math.abs(spot.x), Math.abs(spot.y)) < SIGHT.edge);
    const camera = Array.from({ length: SIGHT.steps }, (_, step) => zoom(run.camera, SIGHT.factor ** step)).find(sees);
    if (camera && !sees(run.camera)) run.moveCamera(camera);
  }

  #site(draft: Draft): Site {
    const [x, , z] = coarse(this.#app.run.camera.target, 0.1);
    const ground = floorHeight(this.#app.run.scene, Infinity) ?? 0;
    const tops = draft.objects
      .filter((it) => it.type !== "plane")
      .map((it) => this.#stance(it).box)
      .filter(([min, max]) => min[0] < x + NEAR && max[0] > x - NEAR && min[2] < z + NEAR && max[2] > z - NEAR)
      .map(([, max]) => Number(max[1].toFixed(2)));
    return { x, z, ground, top: Math.max(ground, ...tops) };
  }
}
