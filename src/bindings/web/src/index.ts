export { Sillage, loadSillage, type ParseOptions, type PoolOptions, type SystemOptions } from "./engine.js";
export { SillageError, type ErrorCode } from "./error.js";
export type { Image } from "./image.js";
export { Effect, Pool, Scene, System, World } from "./objects.js";
export type { Bounds, Drawable, FireOptions, ParticleEvent, PathKey, Snapshot, Value } from "./objects.js";
export type { AddOptions, PlayOptions } from "./player.js";
export { quadIndices, type Batch, type Blend, type Filter, type Matrix, type Quads } from "./quads.js";
export { Stage, createStage, type StageOptions } from "./stage.js";
