// The adapter for pixi 8: a container with a mesh for each batch.
import {
  type Application, BufferImageSource, Buffer, BufferUsage, Container, type DestroyOptions, Geometry,
  GlProgram, Mesh, RendererType, Shader, Texture, type TextureSource, type Ticker, UniformGroup,
} from "pixi.js";
import { type Sillage, loadSillage } from "./engine.js";
import { SillageError } from "./error.js";
import type { Drawable, Effect, System, World } from "./objects.js";
import { type AddOptions, type PlayOptions, Player, type PlayerOptions, frameSeconds } from "./player.js";
import { type Batch, type Quads, quadIndices } from "./quads.js";
import { TextureCache, colorInShader, mipmapBias } from "./textures.js";

export interface ParticlesOptions extends PlayerOptions {
  /** The container's pixels in a unit of the world. By default 40. */
  pixelsPerUnit?: number;
}

const vertex = `
in vec2 aPosition;
in vec2 aUV;
in vec4 color;
uniform mat3 uProjectionMatrix, uWorldTransformMatrix, uTransformMatrix;
uniform vec4 uColor, uWorldColorAlpha;
uniform float keepsLight;
out vec2 at;
out vec4 tint;
void main() {
  gl_Position = vec4((uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.0)).xy, 0.0, 1.0);
  at = aUV;
  tint = ${colorInShader} * uColor * uWorldColorAlpha;
}`;

const fragment = `
uniform sampler2D sprite;
in vec2 at;
in vec4 tint;
void main() { gl_FragColor = texture2D(sprite, at, ${mipmapBias}) * tint; }`;

const blendModes = { alpha: "normal", additive: "add", multiply: "multiply", premultiplied: "normal" } as const;

class BatchMesh extends Mesh<Geometry, Shader> {
  private readonly arrays: Buffer[];
  private readonly settings: UniformGroup;
  private indices: Uint32Array = new Uint32Array();

  constructor() {
    const usage = BufferUsage.VERTEX | BufferUsage.COPY_DST;
    const arrays = [0, 1, 2].map(() => new Buffer({ data: new Float32Array(8), usage, shrinkToFit: false }));
    const settings = new UniformGroup({ keepsLight: { value: 0, type: "f32" } });
    super({
      geometry: new Geometry({
        attributes: {
          aPosition: { buffer: arrays[0], format: "float32x2" },
          aUV: { buffer: arrays[1], format: "float32x2" },
          color: { buffer: arrays[2], format: "unorm8x4" },
        },
        indexBuffer: quadIndices(1),
      }),
      shader: new Shader({
        glProgram: GlProgram.from({ vertex, fragment, preferredFragmentPrecision: "highp" }),
        resources: { sprite: Texture.WHITE.source, settings },
      }),
    });
    this.arrays = arrays;
    this.settings = settings;
    this.eventMode = "none";
  }

  /** Copies the vertices, since pixi uploads them later. */
  fill({ positions, uvs, colors }: Quads, { first, count, blend }: Batch): void {
    const end = first + count;
    this.arrays[0].data = positions.slice(8 * first, 8 * end);
    this.arrays[1].data = uvs.slice(8 * first, 8 * end);
    this.arrays[2].data = colors.slice(16 * first, 16 * end);
    if (this.indices.length < 6 * count) this.indices = quadIndices(2 * count);
    const { indexBuffer } = this.geometry;
    if (indexBuffer.data.length !== 6 * count) indexBuffer.data = this.indices.subarray(0, 6 * count);
    this.settings.uniforms.keepsLight = Number(blend === "premultiplied");
    this.blendMode = blendModes[blend];
  }

  setSprite(sprite: TextureSource): void {
    if (this.shader) this.shader.resources.sprite = sprite;
  }

  override destroy(): void {
    const { geometry, shader } = this;
    super.destroy();
    geometry.destroy(true);
    shader?.destroy();
  }
}

/** The world's origin is the container's, and the world's y is up. */
export class Particles extends Container {
  private readonly player: Player;
  private readonly textures: TextureCache<TextureSource>;
  private readonly meshes: BatchMesh[] = [];
  private readonly pixelsPerUnit: number;

  /** @internal */
  constructor(private readonly app: Application, readonly sillage: Sillage, options: ParticlesOptions) {
    super();
    this.pixelsPerUnit = options.pixelsPerUnit ?? 40;
    this.player = new Player(sillage, options);
    this.textures = new TextureCache<TextureSource>(
      sillage,
      ({ width, height, pixels, filter, hasMipmaps }) =>
        new BufferImageSource({
          resource: pixels, width, height, format: "rgba8unorm", alphaMode: "premultiplied-alpha",
          scaleMode: filter, autoGenerateMipmaps: hasMipmaps,
        }),
      (texture) => {
        texture.destroy();
      },
    );
    app.ticker.add(this.tick);
  }

  /** Starts a built-in effect, the file at a URL, or an `Effect`. */
  play(effect: string | URL | Effect, options: PlayOptions = {}): Promise<System> {
    return this.player.play(effect, options);
  }

  add<T extends Drawable | World>(object: T, options: AddOptions = {}): T {
    return this.player.add(object, options);
  }

  remove(object: Drawable | World): void {
    this.player.remove(object);
  }

  /** The point of the world at one of pixi's global points, such as an event's. */
  toWorld(x: number, y: number): [x: number, y: number] {
    const local = this.toLocal({ x, y });
    return [local.x / this.pixelsPerUnit, -local.y / this.pixelsPerUnit];
  }

  /** Moves on and rebuilds the meshes. The application's ticker calls it. */
  advance(seconds: number): void {
    const { meshes, pixelsPerUnit } = this;
    this.player.advance(seconds);
    let used = 0;
    for (const { objects, alpha } of this.player.layers()) {
      const quads = this.sillage.draw(objects, [pixelsPerUnit, 0, 0, -pixelsPerUnit, 0, 0], alpha);
      quads.batches.forEach((batch, index) => {
        (meshes[used + index] ??= this.addChild(new BatchMesh())).fill(quads, batch);
      });
      for (const texture of this.textures.texturesFor(quads)) meshes[used++].setSprite(texture);
    }
    meshes.forEach((mesh, index) => {
      mesh.visible = index < used;
      // A shader is destroyed with its texture, so a spare mesh must let go of it.
      if (index >= used) mesh.setSprite(Texture.WHITE.source);
    });
    this.textures.endFrame();
  }

  /** Also frees its textures, the systems that it played, and the engine unless that was given. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    // An application that is being destroyed has lost its ticker by now.
    (this.app.ticker as Ticker | null)?.remove(this.tick);
    for (const mesh of this.meshes.splice(0)) mesh.destroy();
    this.textures.clear();
    this.player.free();
    super.destroy(options);
  }

  private readonly tick = ({ deltaMS }: Ticker): void => {
    if (this.visible && this.parent) this.advance(this.player.reducesMotion ? 0 : frameSeconds(deltaMS));
  };
}

/** A container in the middle of the application's stage, which runs on its ticker. */
export async function createParticles(app: Application, options: ParticlesOptions = {}): Promise<Particles> {
  if ((app.renderer.type as RendererType) !== RendererType.WEBGL) {
    throw new SillageError("system", 'this needs pixi\'s WebGL renderer: init it with { preference: "webgl" }');
  }
  const particles = new Particles(app, options.sillage ?? (await loadSillage()), options);
  particles.position.set(app.screen.width / 2, app.screen.height / 2);
  return app.stage.addChild(particles);
}
