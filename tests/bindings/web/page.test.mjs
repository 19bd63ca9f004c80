// The demo page's jobs, by real clicks, drags, touches and keys in Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { desktop, phone, startSite } from "./page_driver.mjs";

const site = await startSite();

// The desktop's 650 pixels show 13 units.
const unit = 50;
const [middleX, middleY] = [520, 325];
const isRed = (red, green, blue) => red > 200 && green < 60 && blue < 60;
const isGreen = (red, green, blue) => red < 60 && green > 200 && blue < 60;
const isGlow = (red, green, blue) => blue > 60 && red < 60;

/** One red square that flies to the right at a unit a second. */
function square(keys = {}) {
  return JSON.stringify({
    emission: { burst: 1 }, lifetime: 8, direction: [1, 0], speed: 1, sprite: "square",
    size_over_lifetime: [[0.5, 0.5], [0.5, 0.5]], color_over_lifetime: ["#ff0000", "#ff0000"], ...keys,
  });
}

function image(color) {
  const png = new PNG({ width: 4, height: 4 });
  png.data.fill(Buffer.from(color));
  return PNG.sync.write(png);
}

function assertNear(actual, expected, what) {
  const distance = Math.hypot(actual[0] - expected[0], actual[1] - expected[1]);
  assert.ok(distance <= 2, `${what} is at ${actual}, and belongs at ${expected}`);
}

async function assertSameMoment(visitor, { checksum, picture }) {
  assert.equal(await visitor.text("checksum"), checksum);
  assert.ok((await visitor.picture()).data.equals(picture.data), "the pictures differ");
}

async function momentOf(visitor) {
  return { checksum: await visitor.text("checksum"), picture: await visitor.picture() };
}

/** Shows the square at age 0, standing still at the origin. */
async function openSquare(visitor, keys) {
  await visitor.drag([middleX, middleY], [middleX, middleY]);
  await visitor.drop(site.file("square.json", square(keys)));
}

await test("it plays by itself, and offers every preset and the gallery", async (t) => {
  const visitor = await site.visit(t, { ...desktop, reducedMotion: "no-preference" });
  await visitor.watch(5);
  await visitor.press("Space");
  assert.ok(await visitor.button("Play").isVisible());
  const gallery = readFileSync(new URL("../../../presets/gallery/order.txt", import.meta.url), "utf8").match(/^\w+/gm);
  const names = await visitor.page.locator("#effects button").evaluateAll((all) => all.map((button) => button.value));
  assert.deepEqual(names.slice(13), gallery);
  assert.equal(visitor.requests.filter((address) => address.includes(".png")).length, 1, "art loads when it is needed");

  await visitor.click("fountain");
  assert.equal(await visitor.text("name"), "Fountain");
  await visitor.click("Next effect");
  assert.equal(await visitor.text("name"), "Embers");
  await visitor.press("3", "ArrowRight");
  assert.equal(await visitor.text("name"), "Explosion");
  await visitor.click("campfire");
  assert.ok((await visitor.find((red, green, blue) => red > 230 && green > 120 && blue < 140)).count > 1000, "flames");
  assert.equal(visitor.page.url(), `${site.url}#effect=campfire`);
});

await test("the slider goes both ways, and a drag leaves particles behind in WORLD only", async (t) => {
  const visitor = await site.visit(t, desktop);
  await openSquare(visitor);
  const ticks = [];
  for (const [from, to] of [[0.3, 0.9], [0.9, 0.4]]) {
    await visitor.drag(await visitor.pointOf("time", from), await visitor.pointOf("time", to));
    ticks.push(await visitor.tick());
    assertNear((await visitor.find(isRed)).at, [middleX + (ticks.at(-1) / 60) * unit, middleY], "the square");
  }
  assert.ok(ticks[0] > 400 && ticks[1] < 250, `the slider went to ${ticks}`);

  const flown = (ticks[1] / 60) * unit;
  await visitor.drag([middleX, middleY], [300, 200]);
  assertNear(await visitor.pointOf("emitter"), [300, 200], "the emitter");
  assertNear((await visitor.find(isRed)).at, [middleX + flown, middleY], "the square in WORLD");
  await visitor.click("LOCAL");
  assertNear((await visitor.find(isRed)).at, [300 + flown, 200], "the square in LOCAL");
});

await test("the wind carries the particles and the heatmap", async (t) => {
  const visitor = await site.visit(t, desktop);
  await openSquare(visitor, { spawn_offset: [-6, -4] });
  const start = await visitor.tick();
  // The origin is a corner of the cell, half a unit wide, that takes the deposit.
  assertNear((await visitor.find(isGlow)).at, [middleX + unit / 4, middleY - unit / 4], "the glow");
  await visitor.drag([200, 400], [200, 400 - 2 * unit], "right");
  assert.equal(await visitor.text("speed"), "2.0 u/s");
  await visitor.page.mouse.click(...(await visitor.pointOf("time", 0.45)));
  await visitor.settle();
  const end = await visitor.tick();
  assertNear((await visitor.find(isRed)).at, [middleX + (end / 60 - 6) * unit, middleY - (((end - start) / 60) * 2 - 4) * unit], "the square");
  assert.ok((await visitor.find(isGlow)).at[1] < middleY - unit / 2, "the chemical has blown upwards");
  await visitor.click("Heatmap");
  assert.equal((await visitor.find(isGlow)).count, 0);
  await visitor.page.mouse.click(200, 400, { button: "right" });
  await visitor.settle();
  assert.equal(await visitor.text("speed"), "calm");
});

await test("a link and the slider bring back a dragged trail in a wind, bit for bit", async (t) => {
  const visitor = await site.visit(t, desktop, `${site.url}#effect=starship`);
  await visitor.click("Seed");
  await visitor.press("Space");
  await visitor.drag([300, 200], [700, 400]);
  await visitor.drag(await visitor.pointOf("wind"), await visitor.pointOf("wind", 0.3, 0.4));
  await visitor.watch(20);
  await visitor.press("Space");
  await visitor.drag([700, 400], [600, 300]);
  await visitor.click("Link");
  const moment = await momentOf(visitor);
  const link = await visitor.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, visitor.page.url());

  await visitor.press(",", ",", ",");
  assert.notEqual(await visitor.text("checksum"), moment.checksum);
  await visitor.press(".", ".", ".");
  await assertSameMoment(visitor, moment);

  const friend = await site.visit(t, { ...desktop, reducedMotion: "no-preference" }, link);
  assert.equal(await friend.text("seed"), "1");
  await assertSameMoment(friend, moment);
  await friend.go(link.replace("seed=1", "seed=2"));
  assert.notEqual(await friend.text("checksum"), moment.checksum);
});

await test("an effect file opens with its sprite, which its link asks for", async (t) => {
  const visitor = await site.visit(t, desktop);
  const name = `<img src=x onerror="alert(1)">`;
  const effect = site.file("mine.json", `\uFEFF// Mine.\r\n${square({ name, sprite: "art/my dot.png", color_over_lifetime: ["#ffffff", "#ffffff"] })}`);
  await visitor.drop(effect);
  assert.match(await visitor.text("message"), /^mine\.json: .*art\/my dot\.png" is missing/);
  assert.equal(await visitor.text("name"), "Default");
  await visitor.drop(site.file("my dot.png", image([255, 0, 0, 255])));
  assert.equal(await visitor.text("name"), name);
  assert.equal(await visitor.page.locator("img").count(), 0);
  assert.ok((await visitor.find(isRed)).count > 500);

  const sprite = site.file("my dot.png", image([0, 255, 0, 255]));
  const [chooser] = await Promise.all([visitor.page.waitForEvent("filechooser"), visitor.click("Open")]);
  await chooser.setFiles([sprite, effect]);
  await visitor.settle();
  assert.ok((await visitor.find(isGreen)).count > 500, "the sprite's new version shows");
  await visitor.click("Link");
  assert.match(await visitor.text("message"), /leaves out my dot\.png/);

  const friend = await site.visit(t, desktop, visitor.page.url());
  assert.match(await friend.text("message"), /my dot\.png" is missing/);
  await friend.drop(sprite);
  await assertSameMoment(friend, await momentOf(visitor));

  const atlas = { frames: { dot: { frame: { x: 0, y: 0, w: 4, h: 4 } } }, meta: { image: "sheet.png" } };
  await visitor.drop(
    site.file("sheet.json", JSON.stringify(atlas)),
    site.file("framed.json", square({ sprite: "sheet.json", sprite_frame: "dot" })),
    site.file("sheet.png", image([255, 255, 255, 255])),
  );
  assert.ok((await visitor.find(isRed)).count > 500, "the atlas's frame shows");
});

await test("bad files and links are named, change nothing and fetch nothing", async (t) => {
  const visitor = await site.visit(t, desktop);
  const checksum = await visitor.text("checksum");
  await visitor.click("Link");
  const link = visitor.page.url();
  const requests = visitor.requests.length;
  const assertRefused = async (pattern) => {
    assert.match(await visitor.text("message"), pattern);
    assert.ok(await visitor.page.locator("#notice.error").isVisible());
    assert.equal(await visitor.text("checksum"), checksum);
  };

  for (const [files, pattern] of [
    [{ "cut.json": `{"speed": [1,` }, /^cut\.json: line 1, column 14: the text ends/],
    [{ "typo.json": `{"sped": 1}` }, /^typo\.json.*sped/],
    [{ "huge.json": `{"emission": {"burst": 1000001}}` }, /^huge\.json: it holds 1000001 particles/],
    [{ "a.json": "{}", "b.json": "{}" }, /one effect at a time.*a\.json, b\.json/],
    [{ "d.json": `{"emitters": [{"sprite": "x/d.png"}, {"sprite": "y/d.png"}]}`, "d.png": image([0, 0, 0, 0]) }, /d\.png in two folders/],
    [{ "c.json": square({ sprite: "c.png" }), "c.png": image([0, 0, 0, 0]).subarray(0, 40) }, /c\.png.*cut short/],
  ]) {
    await visitor.drop(...Object.entries(files).map(([name, content]) => site.file(name, content)));
    await assertRefused(pattern);
  }

  const pack = (text) => deflateSync(text).toString("base64url");
  const elsewhere = `${site.url}elsewhere`;
  for (const [address, pattern] of [
    [link.slice(0, -3), /"input" is cut short or changed/],
    [link.replace(/\d&input.*/, ""), /it has no "input"/],
    [link.replace("seed=0", "seed=<b>1</b>"), /"seed" is "<b>1<\/b>"/],
    [link.replace(/tick=\d+/, "tick=18001"), /"tick" is "18001".*up to 18000/],
    [link.replace(/input=.*/, `input=${pack("0,2,100000,0")}`), /number 1 of its "input" is out of range/],
    [`${link}&file=${pack(" ".repeat(2 << 20))}`, /"file" holds over 1 MiB/],
    [`${site.url}#effect=${elsewhere}.json`, /no built-in effect "http/],
    [`${link}&file=${pack(square({ sprite: `${elsewhere}.png` }))}`, /elsewhere\.png" is missing/],
  ]) {
    await visitor.go(address);
    await assertRefused(pattern);
  }
  assert.deepEqual(visitor.requests.slice(requests).filter((request) => !request.startsWith(`${site.url}assets/`)), []);

  await visitor.drop(site.file("bounce.json", square({ simulation_space: "world", collide: {} })));
  await visitor.click("LOCAL");
  assert.match(await visitor.text("message"), /only in WORLD: it has "collide"/);
});

await test("the keyboard reaches everything, and every control has a name", async (t) => {
  const visitor = await site.visit(t, desktop, `${site.url}#effect=campfire`);
  await visitor.press("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowUp", "l");
  assertNear(await visitor.pointOf("emitter"), [middleX + unit, middleY - unit / 2], "the emitter");
  assert.equal(await visitor.button("LOCAL").getAttribute("aria-pressed"), "true");
  await visitor.press("Tab", "Tab", "Space", "Tab", "ArrowRight", "ArrowRight");
  assert.equal(await visitor.button("WORLD").getAttribute("aria-pressed"), "true");
  assert.equal(await visitor.text("speed"), "2.0 u/s");
  const tick = await visitor.tick();
  await visitor.press("Tab", "Tab", "Tab", "Tab", "Tab", "ArrowLeft");
  assert.equal(await visitor.tick(), tick - 1);
  await visitor.press("r");
  assert.equal(await visitor.tick(), 0);

  const { nodes } = await visitor.session.send("Accessibility.getFullAXTree");
  const controls = nodes.filter(({ role, ignored }) => !ignored && /^(button|slider|application|image)$/.test(role.value));
  assert.ok(controls.length > 40);
  assert.deepEqual(controls.filter(({ name }) => !name.value), []);
  await visitor.press("h");
  assert.ok(await visitor.page.getByRole("dialog").isVisible());
});

await test("a wind that is set on the way to a moment is set at that moment", async (t) => {
  const visitor = await site.visit(t, desktop, `${site.url}#effect=campfire`);
  // No frame comes between the scrub and the key.
  await visitor.page.evaluate(() => {
    const [slider, wind] = ["#time", "#wind"].map((id) => document.querySelector(id));
    slider.value = "500";
    slider.dispatchEvent(new Event("input"));
    wind.focus();
    wind.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  });
  await visitor.settle();
  assert.deepEqual([await visitor.tick(), await visitor.text("speed")], [500, "1.0 u/s"]);
});

await test("an effect that ends plays again, and after five minutes the recording starts afresh", async (t) => {
  const visitor = await site.visit(t, desktop);
  await openSquare(visitor, { lifetime: 1 });
  await visitor.click("Link");
  // A run is the 60 ticks of its life and a pause of 24, so this is 18 ticks into one.
  await visitor.go(visitor.page.url().replace(/tick=\d+/, "tick=17994"));
  assertNear((await visitor.find(isRed)).at, [middleX + (18 / 60) * unit, middleY], "the square");
  await visitor.click("Play");
  await visitor.page.waitForFunction(() => document.querySelector("#time").valueAsNumber < 1000);
});

await test("on a phone, fingers do it all", async (t) => {
  const visitor = await site.visit(t, phone);
  for (const control of await visitor.page.locator("header button, #wind, #controls :is(button, input)").all()) {
    const { x, y, width, height } = await control.boundingBox();
    assert.ok(x >= 0 && x + width <= 390 && y + height <= 780 && Math.min(width, height) >= 32, await control.innerHTML());
  }
  await visitor.tap("explosion");
  assert.equal(await visitor.text("name"), "Explosion");
  await visitor.swipe([330, (await visitor.pointOf("effects"))[1]], [60, (await visitor.pointOf("effects"))[1]]);
  assert.ok((await visitor.button("explosion").boundingBox()).x < 0, "the list scrolls");
  await visitor.go(`${site.url}#effect=fairy_wand`);
  await visitor.tap("Play");
  await visitor.swipe([300, 250], [100, 450]);
  await visitor.swipe(await visitor.pointOf("wind"), await visitor.pointOf("wind", 1.5));
  await visitor.watch(10);
  assertNear(await visitor.pointOf("emitter"), [100, 450], "the emitter");
  assert.equal(await visitor.text("speed"), "10.0 u/s");
  await visitor.swipe(await visitor.pointOf("time", 0.5), await visitor.pointOf("time", 0.95));
  const later = await visitor.tick();
  await visitor.swipe(await visitor.pointOf("time", 0.95), await visitor.pointOf("time", 0.7));
  assert.ok((await visitor.tick()) < later - 100);
  await visitor.tap("LOCAL");
  await visitor.tap("Link");

  const friend = await site.visit(t, desktop, visitor.page.url());
  assert.equal(await friend.text("checksum"), await visitor.text("checksum"));
  assert.equal(await friend.button("LOCAL").getAttribute("aria-pressed"), "true");
});

// Node 18 would run an `after` hook only once nothing is open.
await site.close();
