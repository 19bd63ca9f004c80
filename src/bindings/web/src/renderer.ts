// Draws quads through WebGL2. All that it holds dies with the context, so a restored one gets a new renderer.
import type { Sillage } from "./engine.js";
import { SillageError } from "./error.js";
import type { Image } from "./image.js";
import type { Bounds } from "./objects.js";
import { type Blend, type Matrix, type Quads, quadIndices } from "./quads.js";
import { TextureCache, type TextureSource, colorInShader, mipmapBias } from "./textures.js";

const vertexShader = `#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
uniform float keepsLight;
out vec2 at;
out vec4 tint;
void main() {
  gl_Position = vec4(position, 0, 1);
  at = uv;
  tint = ${colorInShader};
}`;

const fragmentShader = `#version 300 es
precision highp float;
uniform sampler2D sprite;
in vec2 at;
in vec4 tint;
out vec4 result;
void main() { result = texture(sprite, at, ${mipmapBias}) * tint; }`;

type Vertices = Pick<Quads, "count" | "positions" | "uvs" | "colors">;

/** Positions are in clip space. */
export class Renderer {
  private readonly program: WebGLProgram;
  private readonly keepsLight: WebGLUniformLocation | null;
  /** Positions, uvs, colours and indices. */
  private readonly buffers: WebGLBuffer[];
  private readonly textures: TextureCache<WebGLTexture>;
  private indexedQuads = 0;

  constructor(private readonly gl: WebGL2RenderingContext, sillage: Sillage) {
    this.program = linkProgram(gl);
    gl.useProgram(this.program);
    this.keepsLight = gl.getUniformLocation(this.program, "keepsLight");
    this.buffers = [0, 1, 2, 3].map(() => gl.createBuffer());
    for (const index of [0, 1, 2]) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[index]);
      gl.enableVertexAttribArray(index);
      if (index < 2) gl.vertexAttribPointer(index, 2, gl.FLOAT, false, 0, 0);
      else gl.vertexAttribPointer(index, 4, gl.UNSIGNED_BYTE, true, 0, 0);
    }
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.buffers[3]);
    gl.enable(gl.BLEND);
    this.textures = new TextureCache(sillage, (source) => this.createTexture(source), (texture) => {
      gl.deleteTexture(texture);
    });
  }

  /** Starts a frame. The colour is straight RGBA from 0 to 1. */
  clear([red, green, blue, alpha]: readonly number[]): void {
    const { gl } = this;
    this.textures.endFrame();
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearColor(red * alpha, green * alpha, blue * alpha, alpha);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  drawQuads(quads: Quads): void {
    if (quads.count === 0) return;
    this.upload(quads);
    const textures = this.textures.texturesFor(quads);
    quads.batches.forEach(({ first, count, blend }, index) => {
      this.drawRange(first, count, textures[index], blend);
    });
  }

  /** An opaque image over `bounds`, for an upright view. */
  drawImage(image: Image, [left, bottom, right, top]: Bounds, [a, , , d, e, f]: Matrix): void {
    const corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
    this.upload({
      count: 1,
      positions: new Float32Array(corners.flatMap(([x, y]) => [a * x + e, d * y + f])),
      uvs: new Float32Array([0, 0, 1, 0, 1, 1, 0, 1]),
      colors: new Uint8Array(16).fill(255),
    });
    const texture = this.createTexture({ ...image, filter: "linear", hasMipmaps: false });
    this.drawRange(0, 1, texture, "alpha");
    this.gl.deleteTexture(texture);
  }

  free(): void {
    this.textures.clear();
    for (const buffer of this.buffers) this.gl.deleteBuffer(buffer);
    this.gl.useProgram(null);
    this.gl.deleteProgram(this.program);
  }

  private upload({ count, positions, uvs, colors }: Vertices): void {
    const { gl } = this;
    [positions, uvs, colors].forEach((array, index) => {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[index]);
      gl.bufferData(gl.ARRAY_BUFFER, array, gl.STREAM_DRAW);
    });
    if (count > this.indexedQuads) {
      this.indexedQuads = 2 * count;
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, quadIndices(this.indexedQuads), gl.STATIC_DRAW);
    }
  }

  private drawRange(first: number, count: number, texture: WebGLTexture, blend: Blend): void {
    const { gl } = this;
    if (blend === "additive") {
      gl.blendFuncSeparate(gl.ONE, gl.ONE, gl.ZERO, gl.ONE);
    } else {
      const source = blend === "multiply" ? gl.DST_COLOR : gl.ONE;
      gl.blendFuncSeparate(source, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    }
    gl.uniform1f(this.keepsLight, Number(blend === "premultiplied"));
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.drawElements(gl.TRIANGLES, 6 * count, gl.UNSIGNED_INT, 24 * first);
  }

  private createTexture({ width, height, pixels, filter, hasMipmaps }: TextureSource): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    const mode = filter === "nearest" ? gl.NEAREST : gl.LINEAR;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, mode);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, hasMipmaps ? gl.LINEAR_MIPMAP_LINEAR : mode);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    if (hasMipmaps) gl.generateMipmap(gl.TEXTURE_2D);
    return texture;
  }
}

function linkProgram(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [[gl.VERTEX_SHADER, vertexShader], [gl.FRAGMENT_SHADER, fragmentShader]] as const) {
    const shader = gl.createShader(type);
    if (shader === null) continue;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS) !== true && !gl.isContextLost()) {
    throw new SillageError("system", `WebGL2 refused the shaders: ${gl.getProgramInfoLog(program) ?? ""}`);
  }
  return program;
}
