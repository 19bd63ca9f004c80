// Image files as straight RGBA. PNG is decoded here: Node has no decoder, and a browser's canvas
// rounds the colours of translucent pixels, which would change an effect that is born from an image.
import { SillageError, messageOf } from "./error.js";

export interface Image {
  width: number;
  height: number;
  /** RGBA, top row first. */
  pixels: Uint8Array;
}

const maxSide = 4096;

/** By PNG's colour type: the samples in a pixel, and the depths that are allowed. */
const colorTypes: Record<number, [number, number[]] | undefined> = {
  0: [1, [1, 2, 4, 8, 16]],
  2: [3, [8, 16]],
  3: [1, [1, 2, 4, 8]],
  4: [2, [8, 16]],
  6: [4, [8, 16]],
};

/** Of each pass: the first column and row, and the steps across and down. */
const adam7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

function checkSize(width: number, height: number): void {
  if (width > maxSide || height > maxSide) {
    throw new SillageError("too-large", `it has ${width} × ${height} pixels, and a side may have ${maxSide}`);
  }
}

const crcTable = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crcOf(bytes: Uint8Array): number {
  return ~bytes.reduce((crc, byte) => (crc >>> 8) ^ crcTable[(crc ^ byte) & 255], -1);
}

function readChunks(bytes: Uint8Array): Map<string, Uint8Array[]> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks = new Map<string, Uint8Array[]>();
  for (let at = 8; !chunks.has("IEND"); ) {
    const end = at + 12 <= bytes.length ? at + 12 + view.getUint32(at) : Infinity;
    if (end > bytes.length) throw new Error("the PNG file is cut short");
    const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    const isUsed = /^[A-Z]|tRNS/.test(name);
    if (isUsed && crcOf(bytes.subarray(at + 4, end - 4)) !== view.getInt32(end - 4)) {
      throw new Error("the PNG file is damaged: a checksum is wrong");
    }
    const parts = chunks.get(name) ?? [];
    parts.push(bytes.subarray(at + 8, end - 4));
    chunks.set(name, parts);
    at = end;
  }
  return chunks;
}

async function inflate(parts: Uint8Array[], size: number): Promise<Uint8Array> {
  const reader = new Blob(parts as BlobPart[]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const bytes = new Uint8Array(size);
  for (let at = 0; ; ) {
    const { value, done } = await reader.read().catch(() => {
      throw new Error("the PNG file's pixels are damaged");
    });
    if (done && at === size) return bytes;
    if (done || at + value.length > size) throw new Error("the PNG file's pixels do not fit its size");
    bytes.set(value, at);
    at += value.length;
  }
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  if (filter > 4) throw new Error(`the PNG file has the unknown filter ${filter}`);
  for (let i = 0; filter !== 0 && i < row.length; i++) {
    const left = i < step ? 0 : row[i - step];
    if (filter === 1) row[i] += left;
    else if (filter === 2) row[i] += above[i];
    else if (filter === 3) row[i] += (left + above[i]) >> 1;
    else row[i] += paeth(left, above[i], i < step ? 0 : above[i - step]);
  }
}

function sampleAt(row: Uint8Array, index: number, depth: number): number {
  if (depth === 16) return (row[2 * index] << 8) | row[2 * index + 1];
  const bit = index * depth;
  return (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

async function decodePng(bytes: Uint8Array): Promise<Image> {
  const chunks = readChunks(bytes);
  const header = chunks.get("IHDR")?.[0];
  if (header?.length !== 13) throw new Error("the PNG file has no header");
  const view = new DataView(header.buffer, header.byteOffset);
  const [width, height] = [view.getUint32(0), view.getUint32(4)];
  const [depth, type, , , isInterlaced] = header.subarray(8);
  const [samples, depths] = colorTypes[type] ?? [0, []];
  if (!depths.includes(depth) || width * height === 0) throw new Error("the PNG file's header is damaged");
  checkSize(width, height);
  const palette = chunks.get("PLTE")?.[0] ?? [];
  const clear = chunks.get("tRNS")?.[0];

  const passes = (isInterlaced ? adam7 : [[0, 0, 1, 1]])
    .filter(([left]) => left < width)
    .map(([left, top, across, down]) => ({
      left, top, across, down,
      rowBytes: Math.ceil((Math.ceil((width - left) / across) * samples * depth) / 8),
    }));
  const size = passes.reduce((sum, pass) => sum + (pass.rowBytes + 1) * Math.ceil((height - pass.top) / pass.down), 0);
  const data = await inflate(chunks.get("IDAT") ?? [], size);

  const pixels = new Uint8Array(4 * width * height).fill(255);
  const toByte = (sample: number) => (depth === 16 ? sample >> 8 : (sample * 255) / ((1 << depth) - 1));
  const putPixel = (row: Uint8Array, first: number, to: number) => {
    if (type === 3) {
      const entry = sampleAt(row, first, depth);
      if (3 * entry >= palette.length) throw new Error("the PNG file's palette is too short");
      for (let k = 0; k < 3; k++) pixels[to + k] = palette[3 * entry + k];
      pixels[to + 3] = clear?.[entry] ?? 255;
      return;
    }
    let isClear = true;
    for (let k = 0; k < 3; k++) {
      const channel = samples < 3 ? 0 : k;
      const sample = sampleAt(row, first + channel, depth);
      isClear &&= clear !== undefined && sample === sampleAt(clear, channel, 16);
      pixels[to + k] = toByte(sample);
    }
    if (samples % 2 === 0) pixels[to + 3] = toByte(sampleAt(row, first + samples - 1, depth));
    else if (isClear) pixels[to + 3] = 0;
  };
  let at = 0;
  for (const { left, top, across, down, rowBytes } of passes) {
    let above: Uint8Array = new Uint8Array(rowBytes);
    for (let y = top; y < height; y += down, at += rowBytes + 1) {
      const row = data.subarray(at + 1, at + 1 + rowBytes);
      unfilter(data[at], row, above, Math.ceil((samples * depth) / 8));
      for (let x = left, i = 0; x < width; x += across, i += samples) putPixel(row, i, 4 * (y * width + x));
      above = row;
    }
  }
  return { width, height, pixels };
}

async function decodeJpeg(bytes: Uint8Array): Promise<Image> {
  if (typeof createImageBitmap === "undefined") throw new Error("a JPEG file needs a browser; use PNG");
  const bitmap = await createImageBitmap(new Blob([bytes as BlobPart]), { colorSpaceConversion: "none" });
  try {
    const { width, height } = bitmap;
    checkSize(width, height);
    const context = new OffscreenCanvas(width, height).getContext("2d");
    if (context === null) throw new Error("the browser has no canvas to decode it on");
    context.drawImage(bitmap, 0, 0);
    return { width, height, pixels: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
  } finally {
    bitmap.close();
  }
}

/** `path` stands in messages. */
export async function decodeImage(path: string, bytes: Uint8Array): Promise<Image> {
  try {
    if (String.fromCharCode(...bytes.subarray(0, 4)) === "\x89PNG") return await decodePng(bytes);
    if (bytes[0] === 0xff && bytes[1] === 0xd8) return await decodeJpeg(bytes);
    throw new Error("it is neither a PNG nor a JPEG file");
  } catch (error) {
    throw new SillageError(error instanceof SillageError ? error.code : "invalid", `${path}: ${messageOf(error)}`);
  }
}

/** Multiplies the colours by their alpha, in place, as filtering needs. */
export function premultiply({ pixels }: Image): void {
  for (let i = 0; i < pixels.length; i += 4) {
    for (let k = i; k < i + 3; k++) pixels[k] = (pixels[k] * pixels[i + 3] + 127) / 255;
  }
}
