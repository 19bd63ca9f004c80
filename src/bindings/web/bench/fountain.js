// The fountain of docs/speed.md: Sillage's update and vertices against @pixi/particle-emitter's update alone.
import { createRequire } from "node:module";
import { loadSillage } from "../dist/index.js";

const require = createRequire(import.meta.url);
const { Texture } = require("@pixi/core");
const { Container } = require("@pixi/display");
const { Emitter } = require("@pixi/particle-emitter");

const step = 1 / 60;
const size = 8;
const spin = (3 * 180) / Math.PI;
const warmUpSteps = 180;
const rounds = 10;

/** Each of these two returns what takes a step, and gives the living particles. */
async function ours(living) {
  const sillage = await loadSillage();
  const effect = await sillage.parseEffect(JSON.stringify({
    format: 1,
    emission: { rate: living / 1.5 },
    lifetime: [1, 2],
    direction_spread_degrees: 70,
    speed: [450, 750],
    gravity: [0, -500],
    friction: 0.5,
    initial_rotation_degrees: [0, 360],
    angular_velocity_degrees: [-spin, spin],
    size_over_lifetime: [1.25 * size, 0.75 * size],
    color_over_lifetime: [[0.4, 0.7, 1, 0.9], [0.1, 0.2, 1, 0.1]],
  }));
  const system = sillage.createSystem(effect, { x: 640, y: 120 });
  return () => {
    system.advance(step);
    return sillage.draw([system], [1, 0, 0, -1, 0, 720], 0.5).count;
  };
}

// It has no friction, so it does a little less.
function theirs(living) {
  const ramp = (from, to) => ({ list: [{ time: 0, value: from }, { time: 1, value: to }] });
  const emitter = new Emitter(new Container(), {
    lifetime: { min: 1, max: 2 },
    frequency: 1.5 / living,
    maxParticles: 2 * living,
    pos: { x: 640, y: 600 },
    behaviors: [
      { type: "alpha", config: { alpha: ramp(0.9, 0.1) } },
      { type: "color", config: { color: ramp("66b3ff", "1a33ff") } },
      { type: "scale", config: { scale: ramp((1.25 * size) / 32, (0.75 * size) / 32), minMult: 1 } },
      { type: "rotation", config: { minStart: 235, maxStart: 305, minSpeed: -spin, maxSpeed: spin, accel: 0 } },
      { type: "moveAcceleration", config: { minStart: 450, maxStart: 750, accel: { x: 0, y: 500 } } },
      { type: "textureSingle", config: { texture: Texture.EMPTY } },
    ],
  });
  return () => {
    emitter.update(step);
    return emitter.particleCount;
  };
}

function nanosecondsEach(takeStep) {
  let particles = 0;
  const start = performance.now();
  do particles += takeStep();
  while (performance.now() - start < 200);
  return (1e6 * (performance.now() - start)) / particles;
}

console.log(`Node ${process.version}; ns a living particle, the best of ${rounds} rounds`);
for (const [living, wanted] of [[5000, 30], [100000, 100]]) {
  const sides = [await ours(living), theirs(living)];
  for (const takeStep of sides) {
    for (let i = 0; i < warmUpSteps; i++) takeStep();
    if (Math.abs(takeStep() / living - 1) > 0.05) throw new Error(`a fountain does not have ${living} particles`);
  }
  let best = [Infinity, Infinity];
  for (let round = 0; round < rounds; round++) best = sides.map((side, i) => Math.min(best[i], nanosecondsEach(side)));
  const ratio = best[1] / best[0];
  console.log(`${living}: Sillage ${best[0].toFixed(1)}, pixi's emitter ${best[1].toFixed(0)}: ` +
    `${ratio.toFixed(0)} times as fast (wanted: ${wanted})`);
  if (ratio < wanted) process.exitCode = 1;
}
