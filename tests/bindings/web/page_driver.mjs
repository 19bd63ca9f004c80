// Builds the demo page, serves it from a folder of a loopback server, and uses it as a visitor does.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { build } from "vite";

// Without a GPU, most of the time goes into pixels, so the desktop has a quarter of them.
export const desktop = { viewport: { width: 1040, height: 650 }, deviceScaleFactor: 0.5 };
export const phone = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };

const base = "/some/deep%20folder/";
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function startSite() {
  const folder = mkdtempSync(join(tmpdir(), "sillage-page-"));
  const root = fileURLToPath(new URL("../../../src/bindings/web/demo", import.meta.url));
  await build({ root, logLevel: "error", build: { outDir: join(folder, "site") } });
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const file = pathname.startsWith(base) ? pathname.slice(base.length) || "index.html" : "absent";
    try {
      const bytes = readFileSync(join(folder, "site", file));
      response.writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
  const url = `http://127.0.0.1:${server.address().port}${base}`;
  return {
    url,
    /** Writes a file to drop, and returns its path. */
    file(name, content) {
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    },
    /** It starts paused unless `reducedMotion` is given, and closes with `test`. */
    async visit(test, options, address = url) {
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await browser.newContext({ reducedMotion: "reduce", permissions, ...options });
      test.after(() => context.close());
      const page = await context.newPage();
      const visitor = new Visitor(page, await context.newCDPSession(page));
      await visitor.go(address);
      return visitor;
    },
    async close() {
      await browser.close();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

class Visitor {
  requests = [];
  crashes = [];

  constructor(page, session) {
    Object.assign(this, { page, session });
    page.on("request", (request) => this.requests.push(request.url()));
    page.on("pageerror", (error) => this.crashes.push(error));
  }

  async settle() {
    await this.page.waitForFunction(() => document.body.getAttribute("aria-busy") === "false");
    if (this.crashes.length > 0) throw this.crashes[0];
  }

  async go(address) {
    await this.page.goto(address);
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.settle();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async click(name) {
    await this.button(name).click();
    await this.settle();
  }

  async tap(name) {
    await this.button(name).tap();
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  text(id) {
    return this.page.locator(`#${id}`).textContent();
  }

  async tick() {
    return Number(await this.page.locator("#time").inputValue());
  }

  /** Lets at least this many ticks pass on a page that is playing. */
  async watch(ticks) {
    const goal = (await this.tick()) + ticks;
    await this.page.waitForFunction((tick) => document.querySelector("#time").valueAsNumber >= tick, goal);
  }

  /** The client point that lies these shares across and down an element. */
  async pointOf(id, across = 0.5, down = 0.5) {
    const { x, y, width, height } = await this.page.locator(`#${id}`).boundingBox();
    return [x + across * width, y + down * height];
  }

  async drag(from, to, button = "left") {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down({ button });
    await mouse.move(...to, { steps: 4 });
    await mouse.up({ button });
    await this.settle();
  }

  async swipe([x, y], [toX, toY]) {
    const touch = (type, touchPoints) => this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", [{ x, y }]);
    for (const share of [0.25, 0.5, 0.75, 1]) await touch("touchMove", [{ x: x + (toX - x) * share, y: y + (toY - y) * share }]);
    await touch("touchEnd", []);
    await this.settle();
  }

  async drop(...files) {
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await this.session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
    }
    await this.settle();
  }

  /** The canvas alone. */
  async picture() {
    return PNG.sync.read(await this.page.screenshot({ style: "body > :not(main), #emitter { visibility: hidden }" }));
  }

  /** The middle and the area, in CSS pixels, of what has a red, green and blue that pass `accepts`. */
  async find(accepts) {
    const { width, data } = await this.picture();
    let [x, y, count] = [0, 0, 0];
    for (let pixel = 0; pixel < data.length / 4; pixel++) {
      if (!accepts(data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2])) continue;
      [x, y, count] = [x + (pixel % width) + 0.5, y + Math.floor(pixel / width) + 0.5, count + 1];
    }
    const scale = this.page.viewportSize().width / width;
    return { at: [(scale * x) / count, (scale * y) / count], count: count * scale * scale };
  }
}
