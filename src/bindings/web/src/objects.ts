// The objects of the ABI, each behind a handle. Their keys are those of docs/abi.md.
import type { Abi } from "./abi.js";
import { SillageError } from "./error.js";
import type { Image } from "./image.js";

/** A rectangle of the world, in which y is up. */
export type Bounds = readonly [left: number, bottom: number, right: number, top: number];

/** Where an emitter was at a time. It goes straight between keys, and stays beyond them. */
export type PathKey = readonly [time: number, x: number, y: number];

export type Value = number | boolean | Handle;

export interface ParticleEvent {
  kind: "hit" | "death";
  id: number;
  time: number;
  system: number;
  emitter: number;
  x: number;
  y: number;
  vx: number;
  vy: number;
  normalX: number;
  normalY: number;
  collider: number;
}

export interface FireOptions {
  x?: number;
  y?: number;
  seed?: number;
  /** How long it emits. By default, as long as the effect does. */
  emitSeconds?: number;
  priority?: number;
}

const eventNumbers = 12;

/** The handle of an object that must be alive, and of this engine. */
export function handleIn(abi: Abi, object: unknown): number {
  if (!(object instanceof Handle)) {
    const hint = object instanceof Promise ? "; await it" : "";
    throw new SillageError("invalid", `${String(object)} is not an object of Sillage${hint}`);
  }
  if (object.abi !== abi) throw new SillageError("invalid", `this ${object.kind} belongs to another engine`);
  return object.handle;
}

export abstract class Handle {
  abstract readonly kind: "effect" | "system" | "pool" | "world" | "scene";
  private whyFreed: string | undefined;

  /** @internal */
  constructor(/** @internal */ readonly abi: Abi, private readonly id: number) {}

  get isFreed(): boolean {
    return this.whyFreed !== undefined || !this.abi.isOpen;
  }

  /** @internal */
  get handle(): number {
    if (this.whyFreed === undefined) return this.id;
    throw new SillageError("invalid", `this ${this.kind} has been freed${this.whyFreed}`);
  }

  /** The numbers of a key, such as "bounds". */
  get(key: string): number[] {
    return [...new Float64Array(this.abi.items("get", 8, this.handle, key))];
  }

  /** Such as `set("tint", 1, 0.5, 0.5, 1)`, `set("paused", true)` or `set("world", world)`. */
  set(key: string, ...values: Value[]): this {
    this.abi.change("set", this.handle, key, this.toNumbers(key, values), values.length);
    return this;
  }

  /** Such as "name", "json" or "checksum". */
  getText(key: string): string {
    return this.abi.text("get_text", this.handle, key);
  }

  /** Sets a key of an effect's file, such as "emitters.smoke.speed", to JSON or a bare word. */
  setText(key: string, value: string): this {
    this.abi.change("set_text", this.handle, key, checkText(key, value));
    return this;
  }

  /** Frees it. What still uses it keeps working, and a second call does nothing. */
  free(): void {
    this.freeBecause("");
  }

  /** @internal */
  freeBecause(why: string): void {
    if (this.isFreed) return;
    this.whyFreed = why;
    this.abi.change("free", this.id);
  }

  protected toNumbers(key: string, values: readonly unknown[]): number[] {
    checkText("a key", key);
    return values.map((value) => {
      if (typeof value === "number" || typeof value === "boolean") return Number(value);
      if (value instanceof Handle) return handleIn(this.abi, value);
      throw new SillageError("invalid", `${key} takes numbers, and was given ${typeof value}`);
    });
  }
}

// A number would otherwise be taken for the address of a text.
function checkText(what: string, text: unknown): string {
  if (typeof text !== "string") throw new SillageError("invalid", `${what} must be a string, not ${typeof text}`);
  return text;
}

/** Up to 16 emitters that play as one. */
export class Effect extends Handle {
  readonly kind = "effect";

  get name(): string {
    return this.getText("name");
  }

  /** In seconds, or Infinity. */
  get duration(): number {
    return this.get("duration")[0];
  }
}

/** What has a clock. */
export abstract class Timed extends Handle {
  /** @internal */
  constructor(abi: Abi, id: number, protected now = 0) {
    super(abi, id);
  }

  /** The last time that it was updated to or sought, in seconds. */
  get time(): number {
    return this.now;
  }

  /** 16 hexadecimal digits, the same on every platform. */
  get checksum(): string {
    return this.getText("checksum");
  }

  update(now: number): void {
    this.abi.change("update", this.handle, now);
    this.now = now;
  }

  advance(seconds: number): void {
    this.update(this.now + seconds);
  }

  /** Jumps to any time. `path` is the way that a system's emitter has come. Not for a scene. */
  seek(now: number, path: readonly PathKey[] = []): void {
    this.abi.change("seek", this.handle, now, path.flatMap(([time, x, y]) => [time, x, y]), path.length);
    this.now = now;
  }

  /** Those of the last update, after `set("events", true)`. */
  events(): ParticleEvent[] {
    const numbers = new Float64Array(this.abi.items("events", 8 * eventNumbers, this.handle));
    return Array.from({ length: numbers.length / eventNumbers }, (_, index) => {
      const [kind, id, time, system, emitter, x, y, vx, vy, normalX, normalY, collider] =
        numbers.subarray(index * eventNumbers);
      return { kind: kind === 0 ? "hit" : "death", id, time, system, emitter, x, y, vx, vy, normalX, normalY, collider };
    });
  }

  /** A snapshot. With `stateOnly`, a system's or a pool's leaves out the effects. */
  save(stateOnly = false): Snapshot {
    return { bytes: new Uint8Array(this.abi.items("save", 1, this.handle, Number(stateOnly))), stateOnly, time: this.now };
  }

  restore({ bytes, stateOnly, time }: Snapshot): void {
    this.abi.change("restore", this.handle, Number(stateOnly), bytes, bytes.length);
    this.now = time;
  }
}

export interface Snapshot {
  /** As the C library saves them. */
  bytes: Uint8Array;
  stateOnly: boolean;
  time: number;
}

/** A playing effect. */
export class System extends Timed {
  readonly kind = "system";

  get living(): number {
    return this.get("living")[0];
  }

  get isFinished(): boolean {
    return this.get("finished")[0] !== 0;
  }

  /** The emitter travels there during the next update. */
  moveTo(x: number, y: number): this {
    return this.set("position", x, y);
  }

  /** The emitter is there at once, and leaves nothing on the way. */
  teleport(x: number, y: number): this {
    return this.set("teleport", x, y);
  }

  restart(): this {
    return this.set("restart", this.now);
  }

  /** Lets the living particles run out. */
  stopEmitting(): this {
    return this.set("stop_emitting");
  }
}

/** What has members: a pool its shots, a world its things, and a scene its systems by index. */
export abstract class Group extends Timed {
  /** As `set`. False for a shot that has ended. */
  setMember(member: number, key: string, ...values: Value[]): boolean {
    return this.abi.change("set_member", this.handle, member, key, this.toNumbers(key, values), values.length) !== 0;
  }
}

/** Many short effects, within a budget. */
export class Pool extends Group {
  readonly kind = "pool";

  get living(): number {
    return this.get("living")[0];
  }

  /** Returns the shot, or 0 if there is no room. */
  fire(effect: Effect, { x = 0, y = 0, seed = 0, emitSeconds = Infinity, priority = 0 }: FireOptions = {}): number {
    return this.abi.change("fire", this.handle, handleIn(this.abi, effect), this.now, x, y, seed, emitSeconds, priority);
  }
}

/** Colliders, forces, winds and targets. */
export class World extends Group {
  readonly kind = "world";

  /** Adds an item to a list of a scene file's "world", such as "colliders". Returns the thing. */
  add(list: string, item: object | string): number {
    const json = typeof item === "string" ? item : JSON.stringify(item);
    return this.abi.change("add_thing", this.handle, checkText("a list's name", list), json);
  }
}

/** A field with its sources, world and systems. It moves in whole ticks of 1/60 s. */
export class Scene extends Group {
  readonly kind = "scene";

  get name(): string {
    return this.getText("name");
  }

  get bounds(): Bounds {
    const [left, bottom, right, top] = this.get("bounds");
    return [left, bottom, right, top];
  }

  /** How far the clock is into the next tick, from 0 to 1: the `alpha` to draw it with. */
  get alpha(): number {
    return Math.min(Math.max(this.now * 60 - this.get("tick")[0], 0), 1);
  }

  /** Adds `amount` to each cell within `radius` of (x, y). */
  paint(x: number, y: number, radius: number, amount: number): void {
    this.abi.change("paint", this.handle, x, y, radius, amount);
  }

  /** A pixel for each cell. */
  heatmap(): Image {
    const [width, height] = this.get("size");
    return { width, height, pixels: new Uint8Array(this.abi.items("heatmap", 1, this.handle)) };
  }
}

export type Drawable = System | Pool | Scene;
