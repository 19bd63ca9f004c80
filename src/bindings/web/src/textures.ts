// The textures of batches, for any renderer.
import type { Sillage } from "./engine.js";
import { type Image, premultiply } from "./image.js";
import type { Batch, Filter, Quads } from "./quads.js";

export interface TextureSource extends Image {
  filter: Filter;
  hasMipmaps: boolean;
}

/** A recolour that is animated makes a texture in each frame, so those out of use have to go. */
const keptFrames = 120;

/** A colour's alpha fades its light too, except in the premultiplied blend. */
export const colorInShader = "vec4(color.rgb * mix(color.a, 1.0, keepsLight), color.a)";

/** Leans to the sharper mipmap, which comes closest to the desktop's rasteriser. */
export const mipmapBias = "-0.5";

export class TextureCache<Texture> {
  private readonly entries = new Map<string, { texture: Texture; frame: number }>();
  private frame = 0;

  constructor(
    private readonly sillage: Sillage,
    /** Gets premultiplied pixels. */
    private readonly create: (source: TextureSource) => Texture,
    private readonly destroy: (texture: Texture) => void,
  ) {}

  /** One for each batch. This calls the engine, so the arrays of `quads` are void afterwards. */
  texturesFor({ batches, uvs }: Quads): Texture[] {
    const areWhole = batches.map((batch) => showsWholeImage(batch, uvs));
    return batches.map(({ image, recolor, filter }, index) => {
      const key = [image, filter, areWhole[index], ...recolor].join();
      let entry = this.entries.get(key);
      if (entry === undefined) {
        const pixels = this.sillage.readImage(image, recolor);
        premultiply(pixels);
        // Mipmaps would mix an atlas's frames. The built-in flipbooks have room between theirs.
        const hasMipmaps = filter === "linear" && (areWhole[index] || this.sillage.isBuiltInImage(image));
        entry = { texture: this.create({ ...pixels, filter, hasMipmaps }), frame: 0 };
        this.entries.set(key, entry);
      }
      entry.frame = this.frame;
      return entry.texture;
    });
  }

  endFrame(): void {
    this.dropBefore(++this.frame - keptFrames);
  }

  clear(): void {
    this.dropBefore(Infinity);
  }

  private dropBefore(frame: number): void {
    for (const [key, entry] of this.entries) {
      if (entry.frame >= frame) continue;
      this.destroy(entry.texture);
      this.entries.delete(key);
    }
  }
}

function showsWholeImage({ first }: Batch, uvs: Float32Array): boolean {
  const at = 8 * first;
  return Math.abs((uvs[at + 4] - uvs[at]) * (uvs[at + 5] - uvs[at + 1])) === 1;
}
