// What the visitor does to the emitter and the wind, as data, and the motion that follows from it.

export interface Point {
  x: number;
  y: number;
}

/** A link holds a kind as its index here, so new kinds go at the end. */
export const INPUT_KINDS = ["move", "jump", "wind", "eight"] as const;

/**
 * One action, taken after `tick` ticks. A move takes the next tick, and a jump no time. The figure
 * of eight starts unless `x` is 0. Places and speeds are whole numbers of `GRAIN`.
 */
export interface Input extends Point {
  tick: number;
  kind: (typeof INPUT_KINDS)[number];
}

/** About a pixel, in world units. */
export const GRAIN = 1 / 64;
export const STRONGEST_WIND = 10;
/** No screen lets a drag go further from the middle. */
export const FARTHEST = 10000;

export interface Motion {
  readonly position: Point;
  /** In degrees from +x. */
  readonly rotation: number;
  /** In units a second. */
  readonly wind: Point;
  /** While on the figure of eight: the ticks since joining it, and where that was. */
  readonly eight?: { readonly ticks: number; readonly from: Point } | undefined;
}

export const AT_REST: Motion = { position: { x: 0, y: 0 }, rotation: 0, wind: { x: 0, y: 0 } };

const EIGHT_TICKS = 360;
const EASING_TICKS = 45;

// Browsers may differ in the last bit of Math.sin and Math.atan2. Rounding hides that, so that a
// link plays alike in all of them.
function rounded(value: number): number {
  return Math.round(value * 4096) / 4096;
}

/** Most effects rise, so the figure lies low. One that fills the view only sways. */
function figureAt(ticks: number, fillsView: boolean): Point {
  const angle = (2 * Math.PI * (ticks % EIGHT_TICKS)) / EIGHT_TICKS;
  const [across, up] = [rounded(Math.sin(angle)), rounded(Math.sin(2 * angle))];
  return fillsView ? { x: 3 * across, y: 0.78 * up } : { x: 5.6 * across, y: 1.82 * up - 1.3 };
}

export function applyInput(motion: Motion, input: Input): Motion {
  const point = { x: input.x * GRAIN, y: input.y * GRAIN };
  switch (input.kind) {
    case "move":
    case "jump":
      return { ...motion, position: point, eight: undefined };
    case "wind":
      return { ...motion, wind: point };
    case "eight":
      return { ...motion, eight: input.x === 0 ? undefined : { ticks: 0, from: motion.position } };
  }
}

/** One tick further along the figure of eight, onto which the emitter glides. */
export function followEight(motion: Motion, fillsView: boolean): Motion {
  if (!motion.eight) return motion;
  const { from } = motion.eight;
  const ticks = motion.eight.ticks + 1;
  const left = Math.max(0, 1 - ticks / EASING_TICKS);
  const weight = left * left * (3 - 2 * left);
  const [start, figure] = [figureAt(0, fillsView), figureAt(ticks, fillsView)];
  const position = {
    x: figure.x + (from.x - start.x) * weight,
    y: figure.y + (from.y - start.y) * weight,
  };
  return { ...motion, position, eight: { ticks, from } };
}

/** Turns towards the heading by the distance covered, so that a trembling finger barely turns it. */
export function turnAwayFrom(motion: Motion, from: Point): Motion {
  const [dx, dy] = [motion.position.x - from.x, motion.position.y - from.y];
  const share = Math.min(Math.sqrt(dx * dx + dy * dy) / 0.25, 0.35);
  const turn = rounded((Math.atan2(dy, dx) * 180) / Math.PI) - motion.rotation;
  const shortest = turn - 360 * Math.round(turn / 360);
  return { ...motion, rotation: (motion.rotation + share * shortest) % 360 };
}
