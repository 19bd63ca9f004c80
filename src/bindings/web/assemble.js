// Completes dist/ after tsc has written the types: the scripts, the WebAssembly, the sprites and the notices.
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const [root, wasm, ...notices] = process.argv.slice(2);
const names = readdirSync(join(root, "assets")).filter((file) => file.endsWith(".png")).map((file) => file.slice(0, -4));

mkdirSync("dist/sprites", { recursive: true });
for (const name of names) copyFileSync(join(root, "assets", `${name}.png`), `dist/sprites/${name}.png`);
copyFileSync(wasm, "dist/sillage.wasm");

// Without the query, Vite would put the small sprites into the script, wanted or not.
const rows = names.map((name) => `  ["${name}", () => new URL("./sprites/${name}.png?no-inline", import.meta.url)],\n`);
const assets = `export const wasmUrl = () => new URL("./sillage.wasm", import.meta.url);
export const spriteUrls = new Map([\n${rows.join("")}]);\n`;

// Three scripts, for a page without a bundler. Minifying would drop the comments that guide one.
await build({
  entryPoints: ["src/index.ts", "src/pixi.ts"],
  outdir: "dist",
  format: "esm",
  target: "es2022",
  bundle: true,
  splitting: true,
  chunkNames: "shared",
  external: ["pixi.js"],
  plugins: [{
    name: "assets",
    setup(plugin) {
      plugin.onResolve({ filter: /\/assets\.js$/ }, () => ({ path: "assets", namespace: "generated" }));
      plugin.onLoad({ filter: /./, namespace: "generated" }, () => ({ contents: assets }));
    },
  }],
});

const sections = notices.map((notice) => {
  const [, name, path] = /^([^=]*)=(.*)$/s.exec(notice) ?? [];
  return `sillage.wasm contains ${name}, under this licence:\n\n${readFileSync(path, "utf8")}`;
});
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", sections.join("\n\n"));
copyFileSync(join(root, "docs/web.md"), "README.md");
