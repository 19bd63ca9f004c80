// The package in headless Chromium, from the tarball in a new Vite project.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { build, createServer, preview } from "vite";
import { checksumLines } from "./checksums.mjs";
import { createProject, manualSample, nativeChecksums, nativePicture, paint, root } from "./project.mjs";

const project = createProject();
const screenshots = join(root, "build-web/screenshots");
const size = { width: 640, height: 416 };

function write(path, content) {
  mkdirSync(dirname(join(project, path)), { recursive: true });
  writeFileSync(join(project, path), content);
}

const html = (body, script) => `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">${body}
<script type="module">${script}</script>`;
const canvas = '<canvas style="display: block; width: 100vw; height: 100vh"></canvas>';
const pixiApp = `import { Application } from "pixi.js";
const app = new Application();
await app.init({ resizeTo: window, background: "#070b16" });
document.body.append(app.canvas);\n`;

symlinkSync(join(root, "src/bindings/web/node_modules/pixi.js"), join(project, "node_modules/pixi.js"));
write("index.html", html(canvas, `${manualSample("Five lines")}window.ready = true;`));
write("pixi.html", html("", `${pixiApp}${manualSample("In pixi 8")}Object.assign(window, { app, particles, fire, ready: true });`));
write("public/plain.html", html(canvas, 'import * as api from "./lib/index.js"; Object.assign(window, api, { ready: true });'));
cpSync(join(project, "node_modules/sillage/dist"), join(project, "public/lib"), { recursive: true });

// Each blend and filter, on a whole image and on an atlas's frame, over a backdrop.
const texels = (x, y) => [30 * x, 255 - 30 * y, (x + y) % 2 ? 255 : 0, x + y < 3 ? 0 : 90 + 20 * y];
write("public/fx/my art/whole.png", paint(8, 8, texels));
write("public/fx/my art/sheet.png", paint(16, 8, (x, y) => (x < 8 ? [255, 0, 0, 255] : texels(15 - x, y))));
write("public/fx/my art/sheet.json", JSON.stringify({
  frames: { red: { frame: { x: 0, y: 0, w: 8, h: 8 } }, tile: { frame: { x: 8, y: 0, w: 8, h: 8 } } },
  meta: { image: "sheet.png" },
}));
const tile = (x, y, side, keys) => ({ emission: { burst: 1 }, lifetime: 9, speed: 0, spawn_offset: [x, y], size_over_lifetime: side, ...keys });
write("public/fx/blends.json", JSON.stringify({
  format: 1,
  emitters: [
    tile(0, 0, 22, { sprite: "square", color_over_lifetime: "#806040" }),
    ...["alpha", "additive", "multiply", "premultiplied"].flatMap((blend, i) => [
      { sprite: "my art/whole.png" },
      { sprite: "my art/whole.png", filter: "nearest" },
      { sprite: "my art/sheet.json", sprite_frame: "tile", filter: "nearest" },
    ].map((keys, j) => tile(5 * i - 7.5, 4 - 4 * j, 3.5, { blend, color_over_lifetime: "#e0c0ffb0", ...keys }))),
  ],
}));
write("public/fx/missing.json", '{"format": 1, "sprite": "gone.png"}');

const config = { root: project, configFile: false, logLevel: "error" };
const loopback = { host: "127.0.0.1", port: 0 };
await build({ ...config, build: { target: "es2022", minify: false, rollupOptions: { input: join(project, "index.html") } } });
const built = await preview({ ...config, preview: loopback });
const dev = await (await createServer({ ...config, server: loopback })).listen();
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader", "--disable-quic"],
});

/** Runs `use` on a page, which must log no error. */
async function onPage(server, path, use, options = {}) {
  const page = await browser.newPage({ viewport: size, ...options });
  const errors = [];
  const requests = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => /WebGL: INVALID|GL_INVALID|PixiJS/.test(message.text()) && errors.push(message.text()));
  page.on("request", (request) => requests.push(request.url()));
  try {
    await page.goto(server.resolvedUrls.local[0] + path);
    await page.waitForFunction(() => window.ready).catch((error) => assert.fail(errors.join() || error));
    await use(page, requests);
    assert.deepEqual(errors, []);
  } finally {
    await page.close();
  }
}

/** The same on the page without a bundler, with `stage`, a campfire `fire`, and a count of frames `drawn`. */
function onStage(use, options) {
  return onPage(built, "plain.html", async (page) => {
    await page.evaluate(async () => {
      window.stage = await window.createStage(document.querySelector("canvas"));
      window.fire = await window.stage.play("campfire");
      window.drawn = 0;
      window.stage.onFrame(() => window.drawn++);
    });
    await use(page);
  }, options);
}

const passFrames = (page, count) => page.evaluate(async (frames) => {
  for (let i = 0; i < frames; i++) await new Promise(requestAnimationFrame);
}, count);

async function isRunning(page) {
  await passFrames(page, 4);
  const before = await page.evaluate(() => [window.drawn, window.fire.time]);
  await passFrames(page, 4);
  const after = await page.evaluate(() => [window.drawn, window.fire.time]);
  assert.equal(after[0] > before[0], after[1] > before[1]);
  return after[0] > before[0];
}

async function shoot(page, name) {
  await passFrames(page, 2);
  return PNG.sync.read(await page.screenshot({ path: join(screenshots, `${name}.png`) }));
}

/** A fire is many bright, warm pixels, about `x` of the way across. */
function assertFire({ width, data }, x = 0.5) {
  const columns = [];
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] > 230 && data[i + 1] > 120 && data[i + 2] < 160) columns.push((i / 4) % width);
  }
  assert.ok(columns.length > 1000, `${columns.length} pixels of fire`);
  const middle = columns.reduce((a, b) => a + b) / columns.length / width;
  assert.ok(Math.abs(middle - x) < 0.04, `the fire is at ${middle}`);
}

/** The mean difference from the desktop's picture, in levels of 255. */
function differenceFromDesktop(picture, effect) {
  const file = effect.endsWith(".json") ? join(project, "public", effect) : effect;
  const { data } = nativePicture(file, "--at", "1", "--size", "640x416", "--view", "-10,-6.5,10,6.5");
  return data.reduce((sum, level, i) => sum + Math.abs(level - picture.data[i]), 0) / (0.75 * data.length);
}

// With the most that each may differ. Small sprites are filtered otherwise, and a GPU rounds after each particle.
const pictures = Object.entries({ "fx/blends.json": 0.1, campfire: 1, portal: 1, treasure: 1 });

await test("in Chromium", async (t) => {
  for (const [name, server] of Object.entries({ dev, built })) {
    await t.test(`the five lines draw a campfire, and fetch only its art (${name})`, () =>
      onPage(server, "", async (page, requests) => {
        assertFire(await shoot(page, `five-lines-${name}`));
        const art = requests.filter((url) => url.includes(".png"));
        assert.ok(art.some((url) => url.includes("glow")) && art.length < 10, art.join());
        assert.equal(new Set(art).size, art.length);
      }));
  }

  await t.test("the pixi sample draws a campfire, and other effects as the desktop does", (t) =>
    onPage(dev, "pixi.html", async (page) => {
      assertFire(await shoot(page, "five-lines-pixi"));
      for (const [effect, mostDifference] of pictures) {
        await page.evaluate(async (name) => {
          window.fire.free();
          window.app.ticker.speed = 0;
          window.particles.scale = 32 / 40;
          window.fire = await window.particles.play(name);
          window.fire.update(1);
        }, effect);
        const difference = differenceFromDesktop(await shoot(page, `pixi-${effect.replace(/\W/g, "-")}`), effect);
        t.diagnostic(`${effect} differs by ${difference.toFixed(2)}`);
        assert.ok(difference < mostDifference, `${effect} differs by ${difference}`);
      }
      assert.deepEqual(await page.evaluate(() => window.particles.toWorld(320 + 64, 208 - 32).map(Math.round)), [2, 1]);
      await page.evaluate(() => window.app.destroy(true, { children: true }));
      await passFrames(page, 2);
      assert.ok(await page.evaluate(() => window.fire.isFreed));
    }));

  await t.test("checksums equal the native ones", () => onPage(built, "plain.html", async (page) => {
    const { lines, names } = nativeChecksums();
    assert.deepEqual(await page.evaluate(`loadSillage().then((s) => (${checksumLines})(s, ${JSON.stringify(names)}))`), lines);
  }));

  await t.test("the stage draws every blend and filter as the desktop does", (t) => onStage(async (page) => {
    for (const [effect, mostDifference] of pictures) {
      await page.evaluate(async (name) => {
        window.fire.free();
        window.stage.paused = true;
        window.fire = await window.stage.play(name);
        window.fire.update(1);
      }, effect);
      const difference = differenceFromDesktop(await shoot(page, `stage-${effect.replace(/\W/g, "-")}`), effect);
      t.diagnostic(`${effect} differs by ${difference.toFixed(2)}`);
      assert.ok(difference < mostDifference, `${effect} differs by ${difference}`);
    }
  }));

  await t.test("a heatmap lies where the field was painted", () => onStage(async (page) => {
    await page.evaluate(async () => {
      const { stage, fire } = window;
      fire.free();
      const scene = stage.add(await stage.sillage.parseScene('{"format": 1, "field": {}}'), { advances: false });
      scene.paint(5, 3, 1.5, 5);
      stage.showHeatmap(scene);
    });
    const { data, width } = await shoot(page, "heatmap");
    const green = (x, y) => data[4 * ((208 - 32 * y) * width + 320 + 32 * x) + 1];
    assert.ok(green(5, 3) > 200 && green(5, -3) < 20 && green(-5, 3) < 20);
  }));

  await t.test("a missing sprite or a bad argument is named", () => onStage(async (page) => {
    await assert.rejects(page.evaluate(() => window.stage.play("fx/missing.json")), /missing\.json: .*fx\/gone\.png: /);
    await assert.rejects(page.evaluate(() => window.createStage(null)), /needs a <canvas>/);
    await assert.rejects(page.evaluate(() => (window.stage.view = [1, 1, 0, 0])), /left, bottom, right, top/);
    assert.ok(await isRunning(page));
  }));

  await t.test("it follows size and pixel density, with or without CSS", () => onStage(async (page) => {
    const sizes = async () => {
      await passFrames(page, 4);
      return page.evaluate(() => ["width", "height", "clientWidth", "clientHeight"].map((key) => window.stage.canvas[key]));
    };
    assert.deepEqual(await sizes(), [1280, 832, 640, 416]);
    await page.evaluate(() => (window.stage.paused = true));
    await page.setViewportSize({ width: 400, height: 600 });
    assert.deepEqual(await sizes(), [800, 1200, 400, 600]);
    assert.deepEqual(await page.evaluate(() => window.stage.toWorld(300, 200).map((x) => +x.toFixed(6))), [5, 5]);
    await page.evaluate(async () => {
      window.stage.free();
      document.body.innerHTML = '<canvas width="320" height="200"></canvas>';
      window.stage = await window.createStage(document.querySelector("canvas"));
      await window.stage.play("campfire");
    });
    assert.deepEqual(await sizes(), [640, 400, 320, 200]);
  }, { deviceScaleFactor: 2 }));

  await t.test("it rests while off screen or hidden", () => onStage(async (page) => {
    const setHidden = (value) => page.evaluate((hidden) => {
      // A headless page is never hidden by itself.
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
    await page.evaluate(() => (window.stage.canvas.style.marginTop = "300vh"));
    assert.ok(!(await isRunning(page)));
    await page.evaluate(() => window.stage.canvas.scrollIntoView());
    assert.ok(await isRunning(page));
    await setHidden(true);
    assert.ok(!(await isRunning(page)));
    await setHidden(false);
    assert.ok(await isRunning(page));
  }));

  await t.test("it survives a lost context", () => onStage(async (page) => {
    await page.evaluate(() => {
      window.loser = window.stage.canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      window.loser.loseContext();
      return new Promise((resolve) => window.stage.canvas.addEventListener("webglcontextlost", () => resolve()));
    });
    assert.ok(!(await isRunning(page)));
    await page.evaluate(() => {
      window.loser.restoreContext();
      return new Promise((resolve) => window.stage.canvas.addEventListener("webglcontextrestored", () => resolve()));
    });
    assert.ok(await isRunning(page));
    assertFire(await shoot(page, "restored"));
  }));

  await t.test("with reduced motion it shows a still, until the wish changes", () => onStage(async (page) => {
    assert.ok(!(await isRunning(page)));
    assertFire(await shoot(page, "reduced-motion"));
    await page.emulateMedia({ reducedMotion: "no-preference" });
    assert.ok(await isRunning(page));
    await page.evaluate(() => {
      window.fire.teleport(5, 0);
      window.stage.draw(4);
    });
    assertFire(await shoot(page, "moved"), 0.75);
  }, { reducedMotion: "reduce" }));

  await t.test("it frees finished effects, and at last all that it took from WebGL", () => onPage(built, "plain.html", async (page) => {
    const seen = await page.evaluate(async () => {
      const gl = document.querySelector("canvas").getContext("webgl2");
      const held = new Set();
      for (const kind of ["Texture", "Buffer", "Program"]) {
        const [create, destroy] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
        gl[`create${kind}`] = () => [...held.add(create())].at(-1);
        gl[`delete${kind}`] = (object) => held.delete(object) && destroy(object);
      }
      const stage = await window.createStage(gl.canvas);
      const [fire, shot, kept] = [await stage.play("campfire"), await stage.play("explosion"), await stage.play("explosion", { keep: true })];
      for (const seconds of [0.1, 20, 0]) stage.draw(seconds);
      const freed = [fire, shot, kept].map((system) => system.isFreed);
      const heldBefore = held.size;
      stage.free();
      await new Promise(requestAnimationFrame);
      return { freed, hadTextures: heldBefore > 5, held: held.size, isFireFreed: fire.isFreed };
    });
    assert.deepEqual(seen, { freed: [false, true, false], hadTextures: true, held: 0, isFireFreed: true });
  }));

  await Promise.all([browser.close(), dev.close(), built.close()]);
});
