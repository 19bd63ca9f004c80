// A moment as the fragment of an address, and back. A link holds data only, and never an address.

import { FARTHEST, GRAIN, INPUT_KINDS, STRONGEST_WIND, type Input } from "./motion.js";
import { LAST_TICK, type Recording } from "./playback.js";

/** A built-in effect's name, or the name and the text of a file. */
export interface Source {
  name: string;
  text?: string | Uint8Array;
}

export interface Moment extends Recording {
  source: Source;
  tick: number;
}

const MOST_BYTES = 1 << 20;

function damaged(cause: string): Error {
  return new Error(`The link is damaged: ${cause}.`);
}

async function pack(text: string | Uint8Array): Promise<string> {
  const blob = new Blob([text as BlobPart]);
  if (blob.size > MOST_BYTES) throw new Error("A link holds an effect of 1 MiB at most.");
  const stream = blob.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The zlib format ends in a checksum, which finds a changed or a missing character. */
async function unpack(key: string, packed: string): Promise<string> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([Uint8Array.from(binary, (char) => char.charCodeAt(0))]).stream();
    const inflated = stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return await new Response(inflated).text();
  } catch {
    throw damaged(`"${key}" ${size > MOST_BYTES ? "holds over 1 MiB" : "is cut short or changed"}`);
  }
}

/** Four numbers an input: its tick, its kind, x and y. All but the kind count from the last. */
function formatInputs(inputs: readonly Input[]): string {
  const rows = inputs.map(({ tick, kind, x, y }, index) => {
    const last = inputs[index - 1] ?? { tick: 0, x: 0, y: 0 };
    return [tick - last.tick, INPUT_KINDS.indexOf(kind), x - last.x, y - last.y];
  });
  return rows.flat().join(",");
}

function parseInputs(text: string): Input[] {
  const numbers = text === "" ? [] : text.split(",").map(Number);
  const inputs: Input[] = [];
  let [tick, x, y] = [0, 0, 0];
  for (let at = 0; at < numbers.length; at += 4) {
    const [wait = NaN, code = NaN, dx = NaN, dy = NaN] = numbers.slice(at, at + 4);
    const kind = INPUT_KINDS.find((_, index) => index === code);
    [tick, x, y] = [tick + wait, x + dx, y + dy];
    const isNear = Math.max(Math.abs(x), Math.abs(y)) <= (kind === "wind" ? STRONGEST_WIND : FARTHEST) / GRAIN;
    if (!kind || ![tick, x, y].every(Number.isInteger) || wait < 0 || tick > LAST_TICK || !isNear) {
      throw damaged(`number ${inputs.length + 1} of its "input" is out of range`);
    }
    inputs.push({ tick, kind, x, y });
  }
  return inputs;
}

export async function formatLink({ source, seed, space, tick, inputs }: Moment): Promise<string> {
  const keys = new URLSearchParams({ effect: source.name, seed: String(seed), space });
  keys.set("tick", String(tick));
  if (source.text !== undefined) keys.set("file", await pack(source.text));
  // This comes last and is always needed, so that a link that was cut anywhere is noticed.
  keys.set("input", await pack(formatInputs(inputs)));
  return `#${keys.toString()}`;
}

/** A link with nothing but `effect` names a built-in effect, and no moment of it. */
export async function parseLink(fragment: string): Promise<Moment | { source: Source }> {
  const keys = new URLSearchParams(fragment.replace(/^#/, ""));
  const text = (key: string): string => {
    const value = keys.get(key);
    if (value === null) throw damaged(`it has no "${key}"`);
    return value;
  };
  const whole = (key: string, most: number): number => {
    const value = text(key);
    if (/^\d+$/.test(value) && Number(value) <= most) return Number(value);
    throw damaged(`"${key}" is "${value}", and must be a whole number up to ${most}`);
  };

  const name = text("effect");
  if ([...keys].length === 1) return { source: { name } };
  const seed = whole("seed", Number.MAX_SAFE_INTEGER);
  const space = text("space");
  if (space !== "local" && space !== "world") {
    throw damaged(`"space" is "${space}", and must be local or world`);
  }
  const tick = whole("tick", LAST_TICK);
  const file = keys.has("file") ? await unpack("file", text("file")) : undefined;
  const inputs = parseInputs(await unpack("input", text("input")));
  return { source: { name, text: file }, seed, space, tick, inputs };
}
