// What the package's tests share: a user's project with the tarball installed, and the desktop's results.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

function setting(name) {
  assert.ok(process.env[name], `${name} is not set; run this through scripts/web test`);
  return process.env[name];
}

/** A new folder, outside the repository, in which `npm install` has been given the tarball. */
export function createProject() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "sillage project ")));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "package.json"), '{"private": true, "type": "module"}');
  execFileSync("npm", ["install", "--offline", "--silent", "--no-audit", setting("SILLAGE_TARBALL")], { cwd: folder });
  return folder;
}

/** The first sample of JavaScript under a heading of the manual. */
export function manualSample(heading) {
  const [, section] = readFileSync(join(root, "docs/web.md"), "utf8").split(`\n## ${heading}\n`);
  return /```js\n(.*?)```/s.exec(section)[1];
}

export function nativeChecksums() {
  const lines = execFileSync(setting("SILLAGE_CHECKSUMS"), { encoding: "utf8" }).trim().split("\n");
  const names = lines.map((line) => line.split(" ")[0]);
  assert.ok(names.includes("campfire") && names.includes("world"));
  return { lines, names };
}

export function nativePicture(...args) {
  return PNG.sync.read(execFileSync(setting("SILLAGE"), ["render", ...args, "-o", "-"]));
}

/** A PNG file whose pixel at (x, y) is `colorAt(x, y)`. */
export function paint(width, height, colorAt) {
  const png = new PNG({ width, height });
  for (let i = 0; i < width * height; i++) png.data.set(colorAt(i % width, Math.floor(i / width)), 4 * i);
  return PNG.sync.write(png);
}
