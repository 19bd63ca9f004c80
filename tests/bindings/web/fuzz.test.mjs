// Seeded fuzzing of the two parsers that are written in TypeScript. Checksums would stop nearly every
// changed byte at once, so the inputs are made wrong first and packed afterwards.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { build } from "esbuild";
import crc from "pngjs/lib/crc.js";
import { root } from "./project.mjs";

const runs = Number(process.env.FUZZ_RUNS ?? 2000);

async function importSource(path) {
  const entryPoints = [join(root, "src/bindings/web", path)];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

let state = 1;
function below(count) {
  state = (state * 48271) % 2147483647;
  return state % count;
}
const oneOf = (...choices) => choices[below(choices.length)];
const mostly = (usual, ...others) => (below(10) > 0 ? usual : oneOf(...others));
const bytes = (count, levels) => Buffer.from(Array.from({ length: count }, () => below(levels)));

function word(number) {
  const four = Buffer.alloc(4);
  four.writeUInt32BE(number >>> 0);
  return four;
}

function chunk(name, data) {
  const body = Buffer.concat([Buffer.from(name), data]);
  return Buffer.concat([word(data.length), body, word(crc.crc32(body))]);
}

test("any PNG file gives as many pixels as it declares, or a message", async () => {
  const { decodeImage } = await importSource("src/image.ts");
  let accepted = 0;
  for (let run = 0; run < runs; run++) {
    const [width, height] = [1 + below(9), 1 + below(9)];
    const [type, samples] = oneOf([0, 1], [2, 3], [3, 1], [4, 2], [6, 4]);
    const depth = oneOf(1, 2, 4, 8, 8, 8, 16);
    const size = height * (1 + Math.ceil((width * samples * depth) / 8));
    const header = [mostly(depth, 0, 3, 255), mostly(type, 1, 7), 0, 0, mostly(0, 1, 2)];
    const chunks = [
      chunk("IHDR", Buffer.concat([word(mostly(width, 0, 4097, -1)), word(height), Buffer.from(header)])),
      chunk("PLTE", bytes(mostly(768, 0, 1, 7), 256)),
      chunk("tRNS", bytes(below(8), 2)),
      chunk("IDAT", deflateSync(bytes(mostly(size, below(2 * size)), mostly(5, 256)))),
      chunk("IEND", Buffer.alloc(0)),
    ].filter(() => below(30) > 0);
    const file = Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks]);
    const image = await decodeImage("f.png", new Uint8Array(file)).catch((error) => {
      assert.match(error.message, /^f\.png: (the PNG file|it has \d+ × \d+ pixels)/);
    });
    if (image === undefined) continue;
    assert.deepEqual([image.width, image.height, image.pixels.length], [width, height, 4 * width * height]);
    accepted++;
  }
  assert.ok(accepted > runs / 10, `only ${accepted} were accepted`);
});

test("any link gives a moment that makes the same link again, or a message", async () => {
  const { formatLink, parseLink } = await importSource("demo/link.ts");
  const number = (most) => (below(40) > 0 ? below(most) : oneOf(-1, 0.5, 1e99, "", "x", "1e3", 2 ** 53, "%"));
  const packed = (text) => deflateSync(text).toString("base64url").slice(mostly(0, 1));
  let accepted = 0;
  for (let run = 0; run < runs; run++) {
    const inputs = Array.from({ length: mostly(4 * below(4), 1, 7) }, () => number(3));
    const keys = [
      `effect=${oneOf("torch", "<b>", "%ff", "")}`,
      `seed=${number(1000)}`,
      `space=${mostly("world", "local", "WORLD")}`,
      `tick=${number(1000)}`,
      `file=${packed("{}")}`,
      `input=${packed(inputs.join())}`,
    ].filter(() => below(30) > 0);
    const moment = await parseLink(`#${keys.join("&")}`).catch((error) => {
      assert.match(error.message, /^The link is damaged: /);
    });
    if (moment?.inputs === undefined) continue;
    assert.deepEqual(await parseLink(await formatLink(moment)), moment);
    accepted++;
  }
  assert.ok(accepted > runs / 10, `only ${accepted} were accepted`);
});
