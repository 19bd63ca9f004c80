// What the stage and the pixi adapter share: a list of objects that move on together.
import type { Sillage, SystemOptions } from "./engine.js";
import { SillageError } from "./error.js";
import { type Drawable, Effect, Scene, System, World, handleIn } from "./objects.js";

export interface PlayOptions extends SystemOptions {
  /** Keeps the system after it has finished, to restart or seek it. It is otherwise freed then. */
  keep?: boolean;
}

export interface AddOptions {
  /** False leaves its updates to you. */
  advances?: boolean;
  /** How far through its last step to draw it, from 0 to 1. */
  alpha?: () => number;
}

export interface PlayerOptions {
  /** An engine to share. By default a new one is loaded, and freed with its owner. */
  sillage?: Sillage;
  /** Whether effects stand still. By default that follows `prefers-reduced-motion`. */
  reducedMotion?: boolean;
}

/** Objects that are drawn by one call. One that has an alpha of its own, as a scene does, is alone. */
export interface Layer {
  objects: Drawable[];
  alpha?: number;
}

/** A longer frame counts as this, so that a stall makes no jump. */
const longestFrameSeconds = 0.1;

export class Player {
  readonly motionQuery = matchMedia("(prefers-reduced-motion: reduce)");
  private readonly objects = new Map<Drawable | World, AddOptions>();
  private readonly freedAtEnd = new WeakSet<System>();
  private readonly owned = new WeakSet<Drawable | World>();

  constructor(readonly sillage: Sillage, private readonly options: PlayerOptions) {}

  get reducesMotion(): boolean {
    return this.options.reducedMotion ?? this.motionQuery.matches;
  }

  get isEmpty(): boolean {
    return this.objects.size === 0;
  }

  async play(source: string | URL | Effect, options: PlayOptions): Promise<System> {
    const effect = source instanceof Effect ? source : await this.sillage.loadEffect(source);
    try {
      const system = this.sillage.createSystem(effect, options);
      const { duration } = effect;
      // At its start most effects show nothing, so a still is taken from later. A system in a
      // world has to stay at the world's time.
      if (this.reducesMotion && options.world === undefined) system.advance(Math.min(duration / 4, 2));
      if (options.keep !== true) this.freedAtEnd.add(system);
      this.owned.add(system);
      return this.add(system);
    } finally {
      if (effect !== source) effect.free();
    }
  }

  add<T extends Drawable | World>(object: T, options: AddOptions = {}): T {
    handleIn(this.sillage.abi, object);
    if ((object as unknown) instanceof Effect) throw new SillageError("invalid", "an effect is played, not added");
    this.objects.set(object, options);
    return object;
  }

  remove(object: Drawable | World): void {
    this.objects.delete(object);
  }

  /** Worlds and scenes go first, since the systems in them read them. */
  advance(seconds: number): void {
    for (const [object, { advances = true }] of this.objects) {
      if (object instanceof System && !object.isFreed && this.freedAtEnd.has(object) && object.isFinished) {
        object.freeBecause(", since it had finished; play it with { keep: true } to use it after that");
      }
      if (object.isFreed) this.objects.delete(object);
      else if (advances && (object instanceof World || object instanceof Scene)) object.advance(seconds);
    }
    for (const [object, { advances = true }] of this.objects) {
      if (advances && !(object instanceof World || object instanceof Scene)) object.advance(seconds);
    }
  }

  layers(): Layer[] {
    const layers: Layer[] = [];
    for (const [object, options] of this.objects) {
      if (object.isFreed || object instanceof World) continue;
      const last = layers.at(-1);
      const alpha = options.alpha?.() ?? (object instanceof Scene ? object.alpha : undefined);
      if (last && last.alpha === undefined && alpha === undefined) last.objects.push(object);
      else layers.push({ objects: [object], alpha });
    }
    return layers;
  }

  /** Frees the systems that `play` made, and the engine unless it was given. */
  free(): void {
    for (const object of this.objects.keys()) if (this.owned.has(object)) object.free();
    this.objects.clear();
    if (this.options.sillage === undefined) this.sillage.free();
  }
}

export function frameSeconds(milliseconds: number): number {
  return Math.min(Math.max(milliseconds / 1000, 0), longestFrameSeconds);
}
