// One effect over its field, as a function of the tick. It changes only by recorded inputs, so the
// slider and a link reach any moment by playing them again, and get the same bits.
import type { Scene, Snapshot } from "sillage";
import { AT_REST, type Input, type Motion, type Point, applyInput, followEight, turnAwayFrom } from "./motion.js";
import type { Space } from "./summary.js";

export const TICKS_PER_SECOND = 60;
/** The effect starts afresh after five minutes, which keeps links short and quick to open. */
export const LAST_TICK = 300 * TICKS_PER_SECOND;

const REPLAY_PAUSE_TICKS = 24;
const SLIDER_TICKS = 12 * TICKS_PER_SECOND;
const SNAPSHOT_TICKS = 3 * TICKS_PER_SECOND;

export interface Recording {
  seed: number;
  space: Space;
  /** In the order of their ticks. */
  inputs: Input[];
}

interface State {
  tick: number;
  motion: Motion;
  /** Where the emitter was a tick ago, and where it is. A move in `motion` is still to come. */
  way: readonly [from: Point, to: Point];
}

/** The window's habitat, but larger and open, so that no edge shows on a screen of any shape. */
export function sceneText(effectJson: string, seed: number): string {
  const field = `{"width": 72, "height": 64, "edges": "open"}`;
  return `{"field": ${field}, "systems": [{"carrier": true, "seed": ${seed}, "effect": ${effectJson}}]}`;
}

export class Playback {
  /** The tick that `catchUp` works towards. */
  goal = 0;
  private state: State = { tick: 0, motion: AT_REST, way: [AT_REST.position, AT_REST.position] };
  private nextInput = 0;
  private blowing: Point | undefined;
  /** Each is from before the inputs of its tick. */
  private snapshots: { state: State; snapshot: Snapshot; blowing: Point | undefined }[] = [];
  /** The ticks after which an effect that ends plays again, or Infinity. */
  private readonly period: number;

  constructor(
    readonly scene: Scene,
    readonly recording: Recording,
    duration: number,
    private readonly fillsView: boolean,
  ) {
    this.period = Math.ceil(duration * TICKS_PER_SECOND) + REPLAY_PAUSE_TICKS;
    this.takeSnapshot();
    this.applyInputs();
  }

  get tick(): number {
    return this.state.tick;
  }

  get motion(): Motion {
    return this.state.motion;
  }

  /** The effect's age in seconds. */
  get age(): number {
    return (this.tick % this.period) / TICKS_PER_SECOND;
  }

  /** The emitter, `alpha` of the way through the last tick. */
  emitterAt(alpha: number): Point {
    const [from, to] = this.state.way;
    return { x: from.x + (to.x - from.x) * alpha, y: from.y + (to.y - from.y) * alpha };
  }

  /** What the slider spans: one run of a short effect, or else the seconds around the goal. */
  get span(): [first: number, last: number] {
    const isShort = this.period <= SLIDER_TICKS;
    const first = isShort ? this.goal - (this.goal % this.period) : Math.max(0, this.goal - 0.75 * SLIDER_TICKS);
    return [first, Math.min(first + (isShort ? this.period - 1 : SLIDER_TICKS), LAST_TICK)];
  }

  /** The motion at the goal, which is the moment that the page shows, however long it takes to get there. */
  settledMotion(): Motion {
    this.catchUp(Infinity);
    return this.motion;
  }

  /** Acts at the goal. What was recorded for later ticks is forgotten. */
  record(kind: Input["kind"], { x, y }: Point): void {
    this.catchUp(Infinity);
    const { inputs } = this.recording;
    const { tick } = this;
    const last = this.nextInput > 0 ? inputs[this.nextInput - 1] : undefined;
    if (last?.tick === tick && last.kind === kind) this.nextInput--;
    inputs.splice(this.nextInput, Infinity, { tick, kind, x, y });
    this.snapshots = this.snapshots.filter(({ state }) => state.tick <= tick);
    this.applyInputs();
  }

  /** Works towards the goal until `deadline` on `performance.now()`, and says whether it is there. */
  catchUp(deadline: number): boolean {
    if (this.goal < this.tick) this.rewind();
    while (this.tick < this.goal) {
      this.step();
      if (performance.now() > deadline) break;
    }
    return this.tick === this.goal;
  }

  private step(): void {
    const { scene } = this;
    const from = this.state.way[1];
    const motion = turnAwayFrom(followEight(this.motion, this.fillsView), from);
    const { position, rotation, wind } = motion;
    if (wind.x !== this.blowing?.x || wind.y !== this.blowing.y) {
      // The field's unit of time is a tick.
      scene.set("wind", wind.x / TICKS_PER_SECOND, wind.y / TICKS_PER_SECOND).set("drift", wind.x, wind.y);
      this.blowing = wind;
    }
    scene.setMember(0, "position", position.x, position.y);
    scene.setMember(0, "rotation", rotation);
    this.state = { tick: this.tick + 1, motion, way: [from, position] };
    scene.update(this.tick / TICKS_PER_SECOND);
    if (this.tick % this.period === 0) scene.setMember(0, "restart");
    if (this.tick % SNAPSHOT_TICKS === 0 && this.tick > this.oldestNeeded) this.takeSnapshot();
    this.applyInputs();
  }

  private applyInputs(): void {
    const { inputs } = this.recording;
    for (; inputs.at(this.nextInput)?.tick === this.tick; this.nextInput++) {
      const input = inputs[this.nextInput];
      this.state = { ...this.state, motion: applyInput(this.motion, input) };
      if (input.kind !== "jump") continue;
      const { position } = this.motion;
      this.state.way = [position, position];
      this.scene.setMember(0, "teleport", position.x, position.y);
      // Otherwise a burst or a prewarmed effect would have been born at the origin.
      if (this.tick === 0) this.scene.setMember(0, "restart");
    }
  }

  private get oldestNeeded(): number {
    return this.goal - SLIDER_TICKS - SNAPSHOT_TICKS;
  }

  private takeSnapshot(): void {
    const { state, blowing } = this;
    const isKept = (tick: number): boolean => tick < state.tick && (tick === 0 || tick > this.oldestNeeded);
    this.snapshots = this.snapshots.filter((kept) => isKept(kept.state.tick));
    this.snapshots.push({ state, blowing, snapshot: this.scene.save() });
  }

  private rewind(): void {
    const { state, snapshot, blowing } = this.snapshots.reduce((best, next) => (next.state.tick <= this.goal ? next : best));
    this.scene.restore(snapshot);
    this.state = state;
    this.blowing = blowing;
    this.nextInput = this.recording.inputs.filter((input) => input.tick < state.tick).length;
    this.applyInputs();
  }
}
