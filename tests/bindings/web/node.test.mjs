// The engine in Node, from the installed tarball.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { checksumLines } from "./checksums.mjs";
import { createProject, manualSample, nativeChecksums, paint, root } from "./project.mjs";

const project = createProject();
const dist = join(project, "node_modules/sillage/dist");
const { loadSillage, SillageError } = await import(pathToFileURL(join(dist, "index.js")));
const sillage = await loadSillage();
const dot = { format: 1, emission: { burst: 1 }, lifetime: 9, speed: 0 };
const parse = (keys, options) => sillage.parseEffect(JSON.stringify({ ...dot, ...keys }), options);

function failure(code, message) {
  return (error) => {
    assert.ok(error instanceof SillageError, error);
    assert.match(error.message, message);
    assert.equal(error.code, code);
    return true;
  };
}

function imageOf(effect) {
  const system = sillage.createSystem(effect);
  system.update(1);
  return sillage.readImage(sillage.draw([system]).batches[0].image);
}

test("checksums equal the native ones", async () => {
  const { lines, names } = nativeChecksums();
  assert.deepEqual(await checksumLines(sillage, names), lines);
});

test("the manual's sample runs", () => {
  writeFileSync(join(project, "sample.js"), manualSample("The engine, and Node"));
  assert.match(execFileSync(process.execPath, ["sample.js"], { cwd: project, encoding: "utf8" }), /^[1-9]\d* [\da-f]{16}\n$/);
});

test("the types compile in a strict project", () => {
  writeFileSync(join(project, "sample.ts"), manualSample("Five lines") + 'fire.set("tint", 1, 1, 1, 1).seek(1);');
  const options = ["--strict", "--noEmit", "--target", "es2022", "--module", "nodenext", "sample.ts"];
  assert.equal(execFileSync("tsc", options, { cwd: project, encoding: "utf8" }), "");
});

test("the package has not grown past 290 kB, has the project's version, and carries cJSON's notice", (t) => {
  const files = readdirSync(dist).filter((file) => /\.(js|wasm)$/.test(file));
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(dist, file)), { level: 9 }).length, 0);
  t.diagnostic(`${bytes} bytes gzipped`);
  assert.ok(files.includes("sillage.wasm") && bytes < 290_000, `${bytes} bytes`);
  const { version } = JSON.parse(readFileSync(join(dist, "../package.json")));
  assert.ok(readFileSync(join(root, "src/include/sillage/base.h"), "utf8").includes(`SIL_VERSION "${version}"`));
  assert.match(readFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), "utf8"), /Dave Gamble/);
});

test("100,000 effects that are created and freed leave memory flat", async () => {
  const engine = await loadSillage();
  const cycle = async (count) => {
    for (let i = 0; i < count; i++) {
      const effect = await engine.loadEffect("sparks");
      const system = engine.createSystem(effect, { seed: i });
      effect.free();
      system.update(0.1);
      if (i % 100 === 0) assert.ok(engine.draw([system]).count > 0);
      system.free();
    }
    return engine.usage;
  };
  assert.deepEqual(await cycle(100), await cycle(100_000));
});

test("every built-in sprite and scene loads", async () => {
  for (const sprite of sillage.builtIn("sprite")) {
    const { pixels } = imageOf(await parse({ sprite }));
    const raw = readFileSync(join(root, "assets/generated", `${sprite}.pam`));
    assert.ok(raw.subarray(-pixels.length).equals(pixels), sprite);
  }
  for (const name of sillage.builtIn("scene")) {
    const scene = await sillage.loadScene(name);
    scene.update(2 / 60);
    assert.deepEqual(scene.get("tick"), [2]);
    scene.free();
  }
});

test("each kind of PNG file gives the pixels that Pillow reads", async () => {
  const folder = join(project, "50% of #1?");
  mkdirSync(folder);
  execFileSync("/usr/bin/python3", [join(root, "tests/bindings/web/pngs.py"), folder]);
  const files = readdirSync(folder).filter((file) => file.endsWith(".png"));
  assert.equal(files.length, 11);
  for (const sprite of files) {
    writeFileSync(join(folder, "fx.json"), "\ufeff" + JSON.stringify({ ...dot, sprite }));
    const { pixels } = imageOf(await sillage.loadEffect(pathToFileURL(join(folder, "fx.json"))));
    assert.deepEqual(Buffer.from(pixels), readFileSync(join(folder, sprite.replace(".png", ".rgba"))), sprite);
  }
});

test("a PNG file that is cut or changed anywhere is refused", async () => {
  const whole = paint(4, 4, (x, y) => [60 * x, 60 * y, 0, 255]);
  for (let at = 0; at < whole.length; at++) {
    await assert.rejects(parse({ sprite: "cut.png" }, { read: () => whole.subarray(0, at) }), failure("invalid", /cut\.png: .*PNG/));
    const changed = whole.map((byte, i) => (i === at ? byte ^ 0x55 : byte));
    if (at >= 4 && at < 8) continue; // The signature's line ends, which say nothing of the picture.
    await assert.rejects(parse({ sprite: `changed${at}.png` }, { read: () => changed }), /changed\d+\.png: .*PNG/);
  }
});

test("bad files and arguments are named, and leave nothing behind", async () => {
  const before = sillage.usage.objects;
  await assert.rejects(sillage.parseEffect("{\n  oops", { path: "mine.json" }), failure("invalid", /mine\.json.*2/));
  await assert.rejects(parse({ lifetme: 1 }), failure("invalid", /lifetme/));
  await assert.rejects(parse({ sprite: "gone.png" }), failure("not-found", /gone\.png/));
  await assert.rejects(sillage.loadEffect("campfir"), failure("not-found", /campfir/));
  await assert.rejects(sillage.loadEffect("gone.json"), failure("not-found", /gone\.json/));
  await assert.rejects(sillage.parseEffect(dot), failure("invalid", /string/));
  assert.equal(sillage.usage.objects, before);

  const system = sillage.createSystem(await parse({}));
  assert.throws(() => system.moveTo(NaN, 0), failure("invalid", /position/));
  assert.throws(() => system.moveTo(1), failure("invalid", /position/));
  assert.throws(() => system.set("tnit", 1), /tnit/);
  assert.throws(() => sillage.createSystem(sillage.loadEffect("sparks")), failure("invalid", /await/));
  const other = await loadSillage();
  assert.throws(() => other.draw([system]), failure("invalid", /another engine/));
  system.free();
  system.free();
  assert.throws(() => system.update(1), failure("invalid", /system has been freed/));
  assert.throws(() => sillage.draw([system]), failure("invalid", /system has been freed/));
  const world = other.createWorld();
  other.free();
  assert.throws(() => world.update(1), failure("invalid", /engine has been freed/));
});

test("seeking and restoring give the frame that playing gives", async () => {
  const effect = await sillage.loadEffect("campfire");
  const [played, sought, restored] = [0, 1, 2].map(() => sillage.createSystem(effect, { seed: 3 }));
  for (const now of [0.5, 1, 1.5]) played.update(now);
  sought.seek(1.5, [[0, 0, 0], [9, 0, 0]]);
  restored.restore(played.save());
  const positions = (system) => sillage.draw([system]).positions.slice();
  assert.ok(positions(played).length > 0);
  assert.deepEqual(positions(sought), positions(played));
  assert.deepEqual(positions(restored), positions(played));
  assert.equal(restored.time, 1.5);
});

test("a particle that falls 2 units under a gravity of 4 hits the ground after 1 second", async () => {
  const world = sillage.createWorld();
  world.add("colliders", { rect: [-10, -3, 10, -2] });
  const effect = await parse({ gravity: [0, -4], collide: { enabled: true }, simulation_space: "world" });
  const system = sillage.createSystem(effect, { world, x: 1 }).set("events", true);
  for (const object of [world, system]) object.update(1.25);
  const [{ kind, time, x, y, normalY }] = system.events();
  assert.deepEqual([kind, x, normalY], ["hit", 1, 1]);
  assert.ok(Math.abs(time - 1) < 0.02 && Math.abs(y + 2) < 0.02, `${time}, ${y}`);
});

test("a pool draws its shots, each in its tint, however many quads they are", async () => {
  const pool = sillage.createPool({ capacity: 2, replacesOldest: false });
  const effect = await parse({ emission: { burst: 20_000 }, color_over_lifetime: "#ffffff" });
  const shots = [0, 1, 2].map(() => pool.fire(effect));
  assert.equal(shots[2], 0);
  assert.ok(pool.setMember(shots[1], "tint", 1, 0, 0, 1));
  pool.advance(1);
  const { count, colors } = sillage.draw([pool]);
  assert.equal(count, 40_000);
  assert.deepEqual([...colors.subarray(0, 4), ...colors.subarray(-4)], [255, 255, 255, 255, 255, 0, 0, 255]);
});
