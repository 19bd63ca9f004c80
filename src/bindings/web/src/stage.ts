// A canvas that plays effects: the frame loop, the canvas's size, and when to rest.
import { type Sillage, loadSillage } from "./engine.js";
import { SillageError } from "./error.js";
import type { Bounds, Drawable, Effect, Scene, System, World } from "./objects.js";
import { type AddOptions, type PlayOptions, Player, type PlayerOptions, frameSeconds } from "./player.js";
import type { Matrix } from "./quads.js";
import { Renderer } from "./renderer.js";

export interface StageOptions extends PlayerOptions {
  /** The part of the world that is always shown, centred. By default 20 by 13 units about the origin. */
  view?: Bounds;
  /** "#rrggbb", "#rrggbbaa" or "transparent". By default the desktop's near black. */
  background?: string;
  /** The most device pixels to draw for a CSS pixel. */
  maxPixelRatio?: number;
}

function parseColor(color: string): number[] {
  if (color === "transparent") return [0, 0, 0, 0];
  if (!/^#([\da-f]{2}){3,4}$/i.test(color)) {
    throw new SillageError("invalid", `the background "${color}" is not "#rrggbb", "#rrggbbaa" or "transparent"`);
  }
  return [1, 3, 5, 7].map((at) => parseInt(`${color}ff`.slice(at, at + 2), 16) / 255);
}

function checkView(view: Bounds): Bounds {
  const [left, bottom, right, top] = Array.isArray(view) ? (view as Bounds) : [];
  if (![left, bottom, right, top].every(Number.isFinite) || view[0] >= view[2] || view[1] >= view[3]) {
    throw new SillageError("invalid", `the view ${JSON.stringify(view)} is not [left, bottom, right, top] with y up`);
  }
  return view;
}

export class Stage {
  private readonly player: Player;
  private readonly callbacks = new Set<(seconds: number) => void>();
  private readonly heatmaps = new WeakSet<Scene>();
  private readonly lifetime = new AbortController();
  private readonly observers: { disconnect(): void }[];
  private readonly background: number[];
  private renderer: Renderer | undefined;
  private bounds: Bounds;
  private isPaused = false;
  private isOnScreen = true;
  private isInFrame = false;
  private request: number | undefined;
  private lastFrameTime: number | undefined;

  /** @internal */
  constructor(
    readonly canvas: HTMLCanvasElement,
    gl: WebGL2RenderingContext,
    readonly sillage: Sillage,
    private readonly options: StageOptions,
  ) {
    this.bounds = checkView(options.view ?? [-10, -6.5, 10, 6.5]);
    this.background = parseColor(options.background ?? "#070b16");
    this.player = new Player(sillage, options);
    this.renderer = gl.isContextLost() ? undefined : new Renderer(gl, sillage);

    const { signal } = this.lifetime;
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this, the browser would not restore it.
      event.preventDefault();
      this.renderer = undefined;
    }, { signal });
    canvas.addEventListener("webglcontextrestored", () => {
      this.renderer = new Renderer(gl, sillage);
      this.wake();
    }, { signal });
    document.addEventListener("visibilitychange", () => {
      this.lastFrameTime = undefined;
      this.wake();
    }, { signal });
    this.player.motionQuery.addEventListener("change", this.wake, { signal });
    sillage.abi.listeners.add(this.wake);
    this.watchPixelRatio();
    const resizes = new ResizeObserver(this.wake);
    const crossings = new IntersectionObserver((entries) => {
      this.isOnScreen = entries[entries.length - 1].isIntersecting;
      this.wake();
    });
    resizes.observe(canvas);
    crossings.observe(canvas);
    this.observers = [resizes, crossings];
    this.wake();
  }

  get view(): Bounds {
    return this.bounds;
  }

  set view(view: Bounds) {
    this.bounds = checkView(view);
    this.wake();
  }

  /** While paused, time stands still, and a frame is drawn only after a change. */
  get paused(): boolean {
    return this.isPaused;
  }

  set paused(paused: boolean) {
    this.isPaused = paused;
    this.wake();
  }

  /** Whether time stands still for `prefers-reduced-motion` or the option. */
  get reducedMotion(): boolean {
    return this.player.reducesMotion;
  }

  /** Starts a built-in effect, the file at a URL, or an `Effect`. */
  async play(effect: string | URL | Effect, options: PlayOptions = {}): Promise<System> {
    this.checkAlive();
    const system = await this.player.play(effect, options);
    if (this.lifetime.signal.aborted) system.free();
    this.checkAlive();
    this.wake();
    return system;
  }

  /** Advances and draws it from now on, over what is there. A freed object leaves by itself. */
  add<T extends Drawable | World>(object: T, options: AddOptions = {}): T {
    this.checkAlive();
    this.wake();
    return this.player.add(object, options);
  }

  /** Takes it off the stage without freeing it. */
  remove(object: Drawable | World): void {
    this.player.remove(object);
    this.wake();
  }

  /** Whether the scene's heatmap is drawn under its particles. */
  showHeatmap(scene: Scene, shows = true): void {
    if (shows) this.heatmaps.add(scene);
    else this.heatmaps.delete(scene);
    this.wake();
  }

  /** Calls back before each frame with its step, which is 0 for a still. Returns what ends that. */
  onFrame(callback: (seconds: number) => void): () => void {
    this.callbacks.add(callback);
    this.wake();
    return () => this.callbacks.delete(callback);
  }

  /** Draws a frame now, `seconds` later than the last. */
  draw(seconds = 0): void {
    this.checkAlive();
    this.isInFrame = true;
    try {
      for (const callback of this.callbacks) callback(seconds);
      this.player.advance(seconds);
      this.render();
    } finally {
      this.isInFrame = false;
    }
  }

  /** The point of the world under a pointer event's `clientX` and `clientY`. */
  toWorld(clientX: number, clientY: number): [x: number, y: number] {
    const { canvas } = this;
    const box = canvas.getBoundingClientRect();
    const [a, , , d, e, f] = this.matrix();
    const { width, height, left, top } = contentBox(canvas);
    const x = (((clientX - box.left) * canvas.offsetWidth) / box.width - left) / width;
    const y = (((clientY - box.top) * canvas.offsetHeight) / box.height - top) / height;
    return [(2 * x - 1 - e) / a, (1 - 2 * y - f) / d];
  }

  /** Stops, and frees its textures, the systems that it played, and the engine unless that was given. */
  free(): void {
    this.lifetime.abort();
    if (this.request !== undefined) cancelAnimationFrame(this.request);
    for (const observer of this.observers) observer.disconnect();
    this.sillage.abi.listeners.delete(this.wake);
    this.renderer?.clear([0, 0, 0, 0]);
    this.renderer?.free();
    this.renderer = undefined;
    this.player.free();
  }

  private checkAlive(): void {
    if (this.lifetime.signal.aborted) throw new SillageError("invalid", "this stage has been freed");
  }

  private get canShow(): boolean {
    return this.renderer !== undefined && this.isOnScreen && !document.hidden;
  }

  private get isMoving(): boolean {
    return !this.isPaused && !this.reducedMotion && (!this.player.isEmpty || this.callbacks.size > 0);
  }

  private readonly wake = (): void => {
    if (this.canShow && !this.isInFrame) this.request ??= requestAnimationFrame(this.frame);
  };

  private readonly frame = (time: number): void => {
    const last = this.lastFrameTime ?? time;
    this.request = this.lastFrameTime = undefined;
    if (!this.canShow) return;
    this.draw(this.isMoving ? frameSeconds(time - last) : 0);
    if (this.isMoving) {
      this.lastFrameTime = time;
      this.wake();
    }
  };

  private watchPixelRatio(): void {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
      this.watchPixelRatio();
      this.wake();
    }, { once: true, signal: this.lifetime.signal });
  }

  /** From the world to clip space. */
  private matrix(): Matrix {
    const [left, bottom, right, top] = this.bounds;
    const box = contentBox(this.canvas);
    const { width, height } = box.width > 0 && box.height > 0 ? box : this.canvas;
    const scale = 2 * Math.min(width / (right - left), height / (top - bottom));
    const [a, d] = [scale / width, scale / height];
    return [a, 0, 0, d, (-a * (left + right)) / 2, (-d * (bottom + top)) / 2];
  }

  private fitCanvas(): void {
    const { canvas } = this;
    const box = contentBox(canvas);
    const ratio = Math.min(devicePixelRatio, this.options.maxPixelRatio ?? Infinity);
    const [width, height] = [Math.round(box.width * ratio), Math.round(box.height * ratio)];
    if (!(width > 0 && height > 0) || (canvas.width === width && canvas.height === height)) return;
    const before = [canvas.width, canvas.height];
    canvas.width = width;
    canvas.height = height;
    // A canvas that CSS does not size takes its size from its pixels, and would grow without end.
    const after = contentBox(canvas);
    if (after.width !== box.width || after.height !== box.height) {
      canvas.style.contain = "size";
      canvas.style.containIntrinsicSize = `${before[0]}px ${before[1]}px`;
      canvas.style.aspectRatio = `${before[0]} / ${before[1]}`;
    }
  }

  private render(): void {
    const { renderer } = this;
    if (renderer === undefined) return;
    this.fitCanvas();
    const matrix = this.matrix();
    renderer.clear(this.background);
    for (const { objects, alpha } of this.player.layers()) {
      const [scene] = objects;
      if (scene.kind === "scene" && this.heatmaps.has(scene)) renderer.drawImage(scene.heatmap(), scene.bounds, matrix);
      renderer.drawQuads(this.sillage.draw(objects, matrix, alpha));
    }
  }
}

/** Inside the border and the padding, in CSS pixels. */
function contentBox(canvas: HTMLCanvasElement): { left: number; top: number; width: number; height: number } {
  const style = getComputedStyle(canvas);
  const [left, top, right, bottom] = [style.paddingLeft, style.paddingTop, style.paddingRight, style.paddingBottom]
    .map((length) => parseFloat(length) || 0);
  return {
    left: canvas.clientLeft + left,
    top: canvas.clientTop + top,
    width: canvas.clientWidth - left - right,
    height: canvas.clientHeight - top - bottom,
  };
}

export async function createStage(canvas: HTMLCanvasElement | null, options: StageOptions = {}): Promise<Stage> {
  if (!(canvas instanceof HTMLCanvasElement)) {
    throw new SillageError("invalid", `createStage needs a <canvas>, and was given ${String(canvas)}`);
  }
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  if (gl === null) throw new SillageError("system", "WebGL2 is not available, or the canvas has another context");
  return new Stage(canvas, gl, options.sillage ?? (await loadSillage()), options);
}
