// Where effects come from: the engine's built-in ones, and the files that the visitor has opened.
import type { Scene, Sillage } from "sillage";
import type { Source } from "./link.js";
import { sceneText } from "./playback.js";
import { type Space, type Summary, summarize } from "./summary.js";

export interface LoadedEffect extends Summary {
  /** As a link holds it. */
  source: Source;
  title: string;
  json: string;
  duration: number;
  /** The opened files that it draws with. */
  sprites: string[];
  /** The folder under which the engine knows those. */
  folder: string;
}

const MOST_BYTES = 32 << 20;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name}: it is larger than 32 MiB`);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name}: it cannot be read. Is it a folder, or has it moved?`);
  }
}

function isAtlas(bytes: Uint8Array): boolean {
  try {
    return "frames" in (JSON.parse(new TextDecoder().decode(bytes)) as object);
  } catch {
    return false;
  }
}

export class Library {
  readonly names: string[];
  /** Sprites and atlases, by name: a browser does not tell a file's folder. */
  private readonly sprites = new Map<string, Uint8Array>();
  private loads = 0;

  constructor(private readonly sillage: Sillage) {
    this.names = sillage.builtIn("effect");
  }

  /** Keeps the sprites and atlases among `files`, and returns the effect file if there is one. */
  async add(files: readonly File[]): Promise<Source | undefined> {
    const effects: Source[] = [];
    for (const file of files) {
      const bytes = await bytesOf(file);
      if (file.type.startsWith("image/") || isAtlas(bytes)) this.sprites.set(file.name, bytes);
      else effects.push({ name: file.name, text: bytes });
    }
    if (effects.length > 1) {
      throw new Error(`Open one effect at a time. These are no sprites: ${effects.map(({ name }) => name).join(", ")}.`);
    }
    return effects.at(0);
  }

  async load({ name, text }: Source): Promise<LoadedEffect> {
    // The engine would take any other name for an address.
    if (text === undefined && !this.names.includes(name)) throw new Error(`There is no built-in effect "${name}".`);
    // The engine keeps each image by its path, so a sprite that is opened again needs a new one.
    const folder = `opened-${++this.loads}/`;
    const used = new Map<string, string>();
    const loading = text === undefined
      ? this.sillage.loadEffect(name)
      : this.sillage.parseEffect(text, { path: folder + baseName(name), read: (path) => this.read(path, used) });
    const effect = await loading.catch((error: unknown) => {
      throw withoutFolder(folder, error);
    });
    const json = effect.getText("json");
    const { duration, name: title } = effect;
    effect.free();
    const source = { name, text: text === undefined ? undefined : json };
    return { ...summarize(json), source, title, json, duration, folder, sprites: [...used.keys()] };
  }

  /** In WORLD, an effect that mixes the two spaces keeps its mix. */
  async createScene(loaded: LoadedEffect, space: Space, seed: number): Promise<Scene> {
    const { folder, source } = loaded;
    const options = { path: folder + baseName(source.name), read: (path: string) => this.read(path, new Map()) };
    const effect = await this.sillage.parseEffect(loaded.json, options);
    try {
      if (space !== loaded.space) effect.setText("simulation_space", space);
      return await this.sillage.parseScene(sceneText(effect.getText("json"), seed), options);
    } catch (error) {
      throw withoutFolder(folder, error);
    } finally {
      effect.free();
    }
  }

  /** Whatever the path says, it can only name an opened file, and nothing is fetched. */
  private read(path: string, used: Map<string, string>): Uint8Array {
    const name = baseName(path);
    const other = used.get(name) ?? path;
    if (other !== path) throw new Error(`${other} and ${path} have the same name, and a page cannot tell folders apart`);
    used.set(name, path);
    const bytes = this.sprites.get(name);
    if (bytes === undefined) throw new Error(`the sprite ${path} is missing. Drop or open it too.`);
    return bytes;
  }
}

function baseName(path: string): string {
  return path.replace(/^.*[/\\]/s, "");
}

function withoutFolder(folder: string, error: unknown): Error {
  return new Error(messageOf(error).replaceAll(folder, ""));
}
