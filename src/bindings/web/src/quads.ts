// The vertices of a frame, in arrays that lie in the module's memory and grow as needed.
import type { Abi } from "./abi.js";

const blends = ["alpha", "additive", "multiply", "premultiplied"] as const;
const filters = ["linear", "nearest"] as const;

export type Blend = (typeof blends)[number];
export type Filter = (typeof filters)[number];

/** From the world: x' = a x + c y + e, and y' = b x + d y + f. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

/** One draw call. */
export interface Batch {
  first: number;
  count: number;
  /** For `Sillage.readImage`, with `recolor`. */
  image: number;
  recolor: readonly number[];
  blend: Blend;
  filter: Filter;
}

/** Four vertices a quad, clockwise from the sprite's top left. Valid until the engine's next call. */
export interface Quads {
  count: number;
  positions: Float32Array;
  uvs: Float32Array;
  /** Straight RGBA. */
  colors: Uint8Array;
  batches: Batch[];
}

const batchNumbers = 9;

/** Two triangles for each quad. */
export function quadIndices(count: number): Uint32Array {
  const corners = [0, 1, 2, 0, 2, 3];
  return new Uint32Array(6 * count).map((_, i) => 4 * Math.floor(i / 6) + corners[i % 6]);
}

/** @internal */
export class QuadBuilder {
  private address = 0;
  private capacity = 0;

  constructor(private readonly abi: Abi) {}

  build(handles: number[], view: Matrix, alpha: number): Quads {
    const { abi } = this;
    if (view.length !== (6 as number)) throw new TypeError("a view is a matrix of six numbers");
    const objects = new Uint8Array(new Int32Array(handles).buffer);
    this.reserve(1024);
    for (;;) {
      const { address: positions, capacity } = this;
      const uvs = positions + 32 * capacity;
      const colors = uvs + 32 * capacity;
      const count = abi.call("draw", objects, handles.length, alpha, view, positions, uvs, colors, capacity);
      if (count <= capacity) {
        const batches = this.readBatches();
        return {
          count,
          batches,
          positions: new Float32Array(abi.buffer, positions, 8 * count),
          uvs: new Float32Array(abi.buffer, uvs, 8 * count),
          colors: new Uint8Array(abi.buffer, colors, 16 * count),
        };
      }
      this.reserve(Math.ceil(1.25 * count));
    }
  }

  private reserve(capacity: number): void {
    if (capacity <= this.capacity) return;
    this.abi.release(this.address);
    this.address = this.capacity = 0;
    this.address = this.abi.allocate(80 * capacity);
    this.capacity = capacity;
  }

  private readBatches(): Batch[] {
    const numbers = new Float64Array(this.abi.items("batches", 8 * batchNumbers));
    const batches: Batch[] = [];
    for (let at = 0; at < numbers.length; at += batchNumbers) {
      const [first, count, image, blend, filter, ...recolor] = numbers.subarray(at, at + batchNumbers);
      batches.push({ first, count, image, recolor, blend: blends[blend], filter: filters[filter] });
    }
    return batches;
  }
}
