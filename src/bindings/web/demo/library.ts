// Where effects come from: the engine's built-in ones, and the files that the visitor has opened.
import type { ParseOptions, Scene, Sillage } from "sillage";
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
}

const MOST_BYTES = 32 << 20;
/** Many more would stall the page, and a link could do that to whoever opens it. */
const MOST_SLOTS = 1_000_000;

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
  /** The paths under which the engine has asked for them, and keeps them. */
  private readonly paths = new Set<string>();

  constructor(private readonly sillage: Sillage) {
    this.names = sillage.builtIn("effect");
  }

  /** Keeps the sprites and atlases among `files`, and returns the effect file if there is one. */
  async add(files: readonly File[]): Promise<Source | undefined> {
    const effects: Source[] = [];
    for (const file of files) {
      const bytes = await bytesOf(file);
      if (file.type.startsWith("image/") || isAtlas(bytes)) await this.addSprite(file.name, bytes);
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
    const effect = await (text === undefined ? this.sillage.loadEffect(name) : this.sillage.parseEffect(text, this.optionsFor(name)));
    const json = effect.getText("json");
    const { duration, name: title } = effect;
    const [slots] = effect.get("slots");
    effect.free();
    if (slots > MOST_SLOTS) throw new Error(`${name}: it holds ${slots} particles, and this page plays ${MOST_SLOTS} at most.`);
    const sprites = [...this.paths].filter((path) => json.includes(JSON.stringify(path))).map(baseName);
    const twice = sprites.find((sprite, index) => sprites.indexOf(sprite) !== index);
    if (twice) throw new Error(`${name}: it has a ${twice} in two folders, which a page cannot tell apart.`);
    const source = { name, text: text === undefined ? undefined : json };
    return { ...summarize(json), source, title, json, duration, sprites };
  }

  /** In WORLD, an effect that mixes the two spaces keeps its mix. */
  async createScene(loaded: LoadedEffect, space: Space, seed: number): Promise<Scene> {
    const options = this.optionsFor(loaded.source.name);
    const effect = await this.sillage.parseEffect(loaded.json, options);
    try {
      if (space !== loaded.space) effect.setText("simulation_space", space);
      return await this.sillage.parseScene(sceneText(effect.getText("json"), seed), options);
    } finally {
      effect.free();
    }
  }

  private async addSprite(name: string, bytes: Uint8Array): Promise<void> {
    for (const path of this.paths) {
      if (baseName(path) === name) await this.sillage.replaceFile(path, bytes);
    }
    this.sprites.set(name, bytes);
  }

  /** Whatever a sprite's path says, it can only name an opened file, and nothing is fetched. */
  private optionsFor(name: string): ParseOptions {
    const read = (path: string): Uint8Array => {
      const bytes = this.sprites.get(baseName(path));
      if (bytes === undefined) throw new Error(`the sprite "${path}" is missing. Drop or open it too.`);
      this.paths.add(path);
      return bytes;
    };
    return { path: baseName(name), read };
  }
}

function baseName(path: string): string {
  return path.replace(/^.*[/\\]/s, "");
}
