// The engine: it loads files, makes objects and builds their quads. It needs no DOM.
import { Abi, toBytes } from "./abi.js";
import { spriteUrls, wasmUrl } from "./assets.js";
import { SillageError, messageOf } from "./error.js";
import { inPackage, pathToUrl, readUrl, toUrl, urlToPath } from "./files.js";
import { type Image, decodeImage } from "./image.js";
import { type Drawable, Effect, Pool, Scene, System, World, handleIn } from "./objects.js";
import { type Matrix, QuadBuilder, type Quads } from "./quads.js";

export interface ParseOptions {
  /** Stands in messages, and the paths of sprites start from its folder. */
  path?: string;
  /** Gives the bytes of a sprite or an atlas that is not built in. By default they come by URL. */
  read?: (path: string) => Uint8Array | Blob | Promise<Uint8Array | Blob>;
}

export interface SystemOptions {
  x?: number;
  y?: number;
  seed?: number;
  /** What it collides with and is blown by. */
  world?: World | Scene;
  /** When it starts. By default 0, or the time of its world. */
  now?: number;
}

export interface PoolOptions {
  /** Shots at once. */
  capacity?: number;
  replacesOldest?: boolean;
  maxParticles?: number;
}

type FileKind = "effect" | "scene";
type Reader = NonNullable<ParseOptions["read"]>;

const readPath: Reader = (path) => readUrl(pathToUrl(path));

export class Sillage {
  private readonly builder: QuadBuilder;
  /** Files that are on their way, so that effects which load together fetch each once. */
  private readonly arriving = new Map<string, Promise<void>>();

  /** @internal */
  constructor(/** @internal */ readonly abi: Abi) {
    this.builder = new QuadBuilder(abi);
  }

  /** How many objects are alive, and the size of the WebAssembly memory in bytes. */
  get usage(): { objects: number; bytes: number } {
    const [objects] = new Float64Array(this.abi.items("get", 8, 0, "objects"));
    return { objects, bytes: this.abi.buffer.byteLength };
  }

  builtIn(kind: "effect" | "sprite" | "scene"): string[] {
    return this.abi.texts("built_in", kind);
  }

  /** A built-in name, or the URL of an effect file. Its sprites and atlases load with it. */
  async loadEffect(nameOrUrl: string | URL): Promise<Effect> {
    return new Effect(this.abi, await this.load("effect", nameOrUrl));
  }

  async parseEffect(text: string | Uint8Array, options: ParseOptions = {}): Promise<Effect> {
    return new Effect(this.abi, await this.parse("effect", text, options));
  }

  async loadScene(nameOrUrl: string | URL): Promise<Scene> {
    return new Scene(this.abi, await this.load("scene", nameOrUrl));
  }

  async parseScene(text: string | Uint8Array, options: ParseOptions = {}): Promise<Scene> {
    return new Scene(this.abi, await this.parse("scene", text, options));
  }

  /** Loads the sprites that an object lacks after `setText` or `restore`. */
  async loadSprites(object: Effect | Drawable): Promise<void> {
    await this.supplyNeeds(handleIn(this.abi, object), readPath);
  }

  /** Gives a sprite or an atlas a new version, for what is loaded from now on. */
  async replaceFile(path: string, file: Uint8Array | Blob): Promise<void> {
    await this.supply(path, () => file);
  }

  createSystem(effect: Effect, { x = 0, y = 0, seed = 0, world, now = world?.time ?? 0 }: SystemOptions = {}): System {
    const { abi } = this;
    if (world !== undefined) handleIn(abi, world);
    const system = new System(abi, abi.call("system", handleIn(abi, effect), seed, now, x, y), now);
    return world === undefined ? system : system.set("world", world);
  }

  createPool({ capacity = 64, replacesOldest = true, maxParticles = Number.MAX_SAFE_INTEGER }: PoolOptions = {}): Pool {
    return new Pool(this.abi, this.abi.call("pool", capacity, Number(replacesOldest), maxParticles));
  }

  /** `historySeconds` is how far back it remembers where its things were. */
  createWorld(historySeconds = 10): World {
    return new World(this.abi, this.abi.call("world", historySeconds));
  }

  /** The quads of these objects, `alpha` of the way through their last steps. */
  draw(objects: readonly Drawable[], view: Matrix = [1, 0, 0, 1, 0, 0], alpha = 1): Quads {
    return this.builder.build(objects.map((object) => handleIn(this.abi, object)), view, alpha);
  }

  /** The straight pixels of a batch's image. */
  readImage(image: number, recolor: readonly number[] = [0, 0, 0, 0]): Image {
    const [width, height] = new Float64Array(this.abi.items("get", 8, image, "size"));
    return { width, height, pixels: new Uint8Array(this.abi.items("read_image", 1, image, recolor)) };
  }

  /** @internal */
  isBuiltInImage(image: number): boolean {
    return spriteUrls.has(this.abi.text("get_text", image, "path"));
  }

  /** Frees the engine with all its objects. */
  free(): void {
    this.abi.close();
  }

  private async load(kind: FileKind, nameOrUrl: string | URL): Promise<number> {
    if (typeof nameOrUrl === "string" && !/[./:]/.test(nameOrUrl)) {
      return this.complete(this.abi.call(kind, nameOrUrl, 0, 0), readPath);
    }
    const url = toUrl(nameOrUrl);
    return this.parse(kind, await readUrl(url), { path: urlToPath(url) });
  }

  private parse(kind: FileKind, text: string | Uint8Array, { path = `${kind}.json`, read }: ParseOptions): Promise<number> {
    if (typeof text !== "string" && !ArrayBuffer.isView(text)) {
      throw new SillageError("invalid", `${path}: give the file as a string or a Uint8Array`);
    }
    const bytes = toBytes(text);
    // A need has the file's folder in front already, unless it starts from the root of the file's server.
    read ??= (need) => (need.startsWith("/") ? readUrl(pathToUrl(need, pathToUrl(path))) : readPath(need));
    return this.complete(this.abi.call(kind, path, bytes, bytes.length), read, path);
  }

  private async complete(handle: number, read: Reader, path?: string): Promise<number> {
    try {
      await this.supplyNeeds(handle, read);
      return handle;
    } catch (error) {
      if (this.abi.isOpen) this.abi.call("free", handle);
      if (path === undefined || messageOf(error).startsWith(path)) throw error;
      throw new SillageError(error instanceof SillageError ? error.code : "not-found", `${path}: ${messageOf(error)}`);
    }
  }

  private async supplyNeeds(handle: number, read: Reader): Promise<void> {
    // An atlas brings a need for its image, so this may take two rounds.
    for (let needs; (needs = this.abi.texts("needs", handle)).length > 0; ) {
      await Promise.all(needs.map((path) => {
        const arrival = this.arriving.get(path) ?? this.supply(path, read).finally(() => this.arriving.delete(path));
        this.arriving.set(path, arrival);
        return arrival;
      }));
    }
  }

  private async supply(path: string, read: Reader): Promise<void> {
    const builtIn = spriteUrls.get(path);
    const file = await (builtIn ? readUrl(inPackage(builtIn())) : read(path));
    const bytes = file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file;
    if (/\.json$/i.test(path)) {
      this.abi.call("supply_atlas", path, bytes, bytes.length);
    } else {
      const { width, height, pixels } = await decodeImage(path, bytes);
      this.abi.call("supply_image", path, width, height, pixels);
    }
  }
}

let compiling: Promise<WebAssembly.Module> | undefined;

async function compile(url: URL): Promise<WebAssembly.Module> {
  const bytes = await readUrl(url);
  try {
    return await WebAssembly.compile(bytes as BufferSource);
  } catch (error) {
    throw new SillageError("system", `${url.href}: this needs WebAssembly with SIMD: ${messageOf(error)}`);
  }
}

/** A new engine with a memory of its own. The module is fetched and compiled once. */
export async function loadSillage(): Promise<Sillage> {
  compiling ??= compile(inPackage(wasmUrl())).catch((error: unknown) => {
    compiling = undefined;
    throw error;
  });
  return new Sillage(await Abi.open(await compiling));
}
