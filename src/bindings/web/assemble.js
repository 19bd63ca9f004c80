// Completes dist/ after tsc: the WebAssembly, the built-in sprites, their addresses and the notices.
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const [root, wasm, ...notices] = process.argv.slice(2);
const names = readdirSync(join(root, "assets")).filter((file) => file.endsWith(".png")).map((file) => file.slice(0, -4));

mkdirSync("dist/sprites", { recursive: true });
for (const name of names) copyFileSync(join(root, "assets", `${name}.png`), `dist/sprites/${name}.png`);
copyFileSync(wasm, "dist/sillage.wasm");

// Without the query, Vite would put the small sprites into the script, wanted or not.
const rows = names.map((name) => `  ["${name}", () => new URL("./sprites/${name}.png?no-inline", import.meta.url)],\n`);
writeFileSync("dist/assets.js", `export const wasmUrl = () => new URL("./sillage.wasm", import.meta.url);
export const spriteUrls = new Map([\n${rows.join("")}]);\n`);

const sections = notices.map((notice) => {
  const [, name, path] = /^([^=]*)=(.*)$/s.exec(notice) ?? [];
  return `sillage.wasm contains ${name}, under this licence:\n\n${readFileSync(path, "utf8")}`;
});
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", sections.join("\n\n"));
copyFileSync(join(root, "docs/web.md"), "README.md");
