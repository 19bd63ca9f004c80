// What the page plays and what can be done to it, apart from its controls.
import type { Stage } from "sillage";
import { Library, type LoadedEffect } from "./library.js";
import type { Moment, Source } from "./link.js";
import { AT_REST, GRAIN, type Input, type Point, STRONGEST_WIND } from "./motion.js";
import { LAST_TICK, Playback, type Recording, TICKS_PER_SECOND } from "./playback.js";
import type { Space } from "./summary.js";

const WARM_UP_TICKS = 450;
const MOST_TICKS_A_FRAME = 6;
/** A long way to a moment is spread over frames, so that the page keeps answering. */
const CATCH_UP_MILLISECONDS = 100;

function inGrains({ x, y }: Point): Point {
  return { x: Math.round(x / GRAIN) + 0, y: Math.round(y / GRAIN) + 0 };
}

export class Player {
  readonly library: Library;
  effect!: LoadedEffect;
  playback!: Playback;
  /** How far the picture is through the last tick. */
  alpha = 1;
  paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  slow = false;
  showsHeatmap = true;
  /** The choice stays as effects change, even past one that cannot be LOCAL. */
  private space: Space = "world";
  /** Whether the figure of eight goes on with the next effect that gains from it. */
  private wantsEight = true;
  private target: Point | undefined;

  constructor(private readonly stage: Stage) {
    this.library = new Library(stage.sillage);
  }

  get isCatchingUp(): boolean {
    return this.playback.tick !== this.playback.goal;
  }

  get moment(): Moment {
    const { recording, goal: tick } = this.playback;
    const inputs = recording.inputs.filter((input) => input.tick <= tick);
    return { ...recording, inputs, tick, source: this.effect.source };
  }

  /** The first effect starts in mid-run, and so does any that is shown as a still. */
  async choose(source: Source, isFirst = false): Promise<void> {
    const effect = await this.library.load(source);
    const { position, wind } = isFirst ? AT_REST : this.playback.settledMotion();
    const isInView = Math.abs(position.x) <= 10 && Math.abs(position.y) <= 6.5;
    const isCentred = effect.fillsView || !isInView || (effect.looksBestStill && this.wantsEight);
    const onEight = effect.emitsByDistance || (this.wantsEight && !effect.looksBestStill);
    const inputs = startingInputs(isCentred ? AT_REST.position : position, wind, onEight);
    const seed = isFirst ? 0 : this.playback.recording.seed;
    const warmUp = Math.min(Math.ceil((effect.duration * TICKS_PER_SECOND) / 4), WARM_UP_TICKS);
    await this.start(effect, { seed, inputs, space: effect.worldKey ? "world" : this.space }, isFirst || this.paused ? warmUp : 0);
  }

  async showMoment({ source, tick, ...recording }: Moment): Promise<void> {
    await this.start(await this.library.load(source), recording, tick);
    this.space = recording.space;
    this.wantsEight = !recording.inputs.some((input) => input.kind === "move");
    this.paused = true;
  }

  restart(): Promise<void> {
    const { position, wind, eight } = this.playback.settledMotion();
    const inputs = startingInputs(position, wind, eight !== undefined);
    return this.start(this.effect, { ...this.playback.recording, inputs }, 0);
  }

  /** The same moment, as if it had been in that space from the start. */
  async setSpace(space: Space): Promise<void> {
    const key = this.effect.worldKey;
    if (key && space === "local") {
      throw new Error(`This effect plays only in WORLD: it has "${key}", and so depends on where its particles are.`);
    }
    await this.start(this.effect, { ...this.playback.recording, space }, this.playback.goal);
    this.space = space;
  }

  nextSeed(): Promise<void> {
    const { recording, goal } = this.playback;
    return this.start(this.effect, { ...recording, seed: (recording.seed + 1) % 2 ** 53 }, goal);
  }

  seek(tick: number): void {
    this.paused = true;
    this.playback.goal = Math.min(Math.max(tick, 0), LAST_TICK);
  }

  moveEmitter(to: Point): void {
    this.wantsEight = false;
    this.target = to;
  }

  nudgeEmitter(by: Point): void {
    const from = this.target ?? this.playback.settledMotion().position;
    this.moveEmitter({ x: from.x + by.x, y: from.y + by.y });
  }

  toggleEight(): void {
    this.wantsEight = this.playback.settledMotion().eight === undefined;
    this.playback.record("eight", { x: Number(this.wantsEight), y: 0 });
  }

  /** In units a second. Next to nothing is calm. */
  setWind({ x, y }: Point): void {
    const speed = Math.hypot(x, y);
    const share = speed < STRONGEST_WIND / 20 ? 0 : Math.min(1, STRONGEST_WIND / speed);
    this.playback.record("wind", inGrains({ x: x * share, y: y * share }));
  }

  /** Brings the scene to what the next frame shows. */
  advance(seconds: number): void {
    const { playback } = this;
    const deadline = performance.now() + CATCH_UP_MILLISECONDS;
    this.stage.showHeatmap(playback.scene, this.showsHeatmap);
    if (!playback.catchUp(deadline)) return;
    if (this.paused) {
      if (this.target) playback.record("jump", inGrains(this.target));
      this.target = undefined;
      this.alpha = 1;
    } else {
      this.alpha += seconds * TICKS_PER_SECOND * (this.slow ? 0.1 : 1);
      this.runTicks(Math.min(Math.floor(this.alpha), MOST_TICKS_A_FRAME, LAST_TICK - playback.tick));
      this.alpha %= 1;
    }
  }

  /** Each tick takes an equal step towards the pointer, so that a slow frame leaves no clump. */
  private runTicks(count: number): void {
    const { playback } = this;
    for (let left = count; left > 0; left--) {
      if (this.target) {
        const [from, to] = [playback.motion.position, this.target];
        playback.record("move", inGrains({ x: from.x + (to.x - from.x) / left, y: from.y + (to.y - from.y) / left }));
        if (left === 1) this.target = undefined;
      }
      playback.goal++;
      playback.catchUp(Infinity);
    }
  }

  /** Nothing changes until the new scene is whole, so after a failure the old one plays on. */
  private async start(effect: LoadedEffect, recording: Recording, tick: number): Promise<void> {
    const scene = await this.library.createScene(effect, recording.space, recording.seed);
    const playback = new Playback(scene, recording, effect.duration, effect.fillsView);
    playback.goal = tick;
    (this.playback as Playback | undefined)?.scene.free();
    [this.effect, this.playback] = [effect, playback];
    this.stage.add(scene, { advances: false, alpha: () => this.alpha });
  }
}

function startingInputs(position: Point, wind: Point, onEight: boolean): Input[] {
  return [
    { tick: 0, kind: "jump", ...inGrains(position) },
    { tick: 0, kind: "wind", ...inGrains(wind) },
    { tick: 0, kind: "eight", x: Number(onEight), y: 0 },
  ];
}
