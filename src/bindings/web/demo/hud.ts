// Everything that the page shows around the picture. Text from files and links only ever goes
// into `textContent` or an attribute.
import type { Bounds, Stage } from "sillage";
import { type Point, STRONGEST_WIND } from "./motion.js";
import type { Player } from "./player.js";

/** The wind pad's reach, in the units of its drawing, which is 64 across. */
export const PAD_REACH = 24;

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (found === null) throw new Error(`The page has no #${id}.`);
  return found;
}

export const slider = element("time") as HTMLInputElement;

// These two write only what has changed, or a screen reader would repeat it in every frame.
function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function setAttribute(target: Element, name: string, value: string | number | boolean): void {
  if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
}

let noticeTimer: number | undefined;

/** An error stays until it is closed or the next effect starts. */
export function notify(text: string, isError = false): void {
  const short = text.length > 600 ? `${text.slice(0, 400)} … ${text.slice(-200)}` : text;
  element("notice").hidden = text === "";
  element("notice").classList.toggle("error", isError);
  element("message").textContent = element("spoken").textContent = short;
  clearTimeout(noticeTimer);
  if (!isError && text !== "") noticeTimer = window.setTimeout(notify, 2000 + 60 * text.length, "");
}

function describeWind({ x, y }: Point): string {
  return x === 0 && y === 0 ? "calm" : `${Math.hypot(x, y).toFixed(1)} u/s`;
}

export class Hud {
  private shownEffect: unknown;
  private shownPlayback: unknown;
  private readingsDue = 0;

  constructor(private readonly stage: Stage, private readonly player: Player) {}

  update(): void {
    const { player } = this;
    const { recording, motion } = player.playback;
    if (this.shownEffect !== player.effect) this.showEffect();
    setAttribute(document.documentElement, "data-space", recording.space);
    setText("meaning", recording.space === "local" ? "The emitter carries its particles along" : "The emitter leaves its particles behind");
    const pressed = { local: recording.space === "local", world: recording.space === "world", eight: motion.eight !== undefined, heatmap: player.showsHeatmap };
    for (const [id, isPressed] of Object.entries(pressed)) setAttribute(element(id), "aria-pressed", isPressed);
    setAttribute(element("pause"), "aria-label", player.paused ? "Play" : "Pause");
    setAttribute(element("pause-icon"), "href", player.paused ? "#i-play" : "#i-pause");
    this.showView();
    this.showTime();
    this.showWind(motion.wind);
    this.showReadings();
  }

  private showEffect(): void {
    const { title, source } = (this.shownEffect = this.player.effect);
    const isBuiltIn = source.text === undefined;
    const name = isBuiltIn ? title.charAt(0).toUpperCase() + title.slice(1).replaceAll("_", " ") : title;
    setText("name", name);
    document.title = `${name} · Sillage`;
    const list = element("effects");
    for (const button of list.querySelectorAll("button")) {
      const isCurrent = isBuiltIn && button.value === source.name;
      setAttribute(button, "aria-current", isCurrent);
      // Tab passes the list in one step, and the arrow keys go through it.
      button.tabIndex = isCurrent || (!isBuiltIn && button === list.firstChild) ? 0 : -1;
      if (!isCurrent) continue;
      if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
      const left = button.offsetLeft + (button.offsetWidth - list.clientWidth) / 2;
      list.scrollLeft = left;
    }
  }

  /** The window's 13 units of height. Upright, the sides give way, but not for the figure of eight. */
  private showView(): void {
    const { stage } = this;
    const { clientWidth: width, clientHeight: height } = stage.canvas;
    const scale = Math.min(height / 13, width / (this.player.effect.fillsView ? 9 : 15));
    if (!(scale > 0)) return;
    const [right, top] = [width / scale / 2, height / scale / 2];
    const view: Bounds = [-right, -top, right, top];
    if (view.join() !== stage.view.join()) stage.view = view;
    const { x, y } = this.player.playback.emitterAt(this.player.alpha);
    element("emitter").hidden = false;
    element("emitter").style.translate = `${width / 2 + x * scale}px ${height / 2 - y * scale}px`;
  }

  private showTime(): void {
    const { playback, paused } = this.player;
    // The span holds still during a scrub, or the thumb would slip from under the finger.
    const isInSpan = playback.goal >= Number(slider.min) && playback.goal <= Number(slider.max);
    if (!paused || !isInSpan || playback !== this.shownPlayback) [slider.min, slider.max] = playback.span.map(String);
    this.shownPlayback = playback;
    slider.value = String(playback.goal);
    const done = (playback.goal - Number(slider.min)) / (Number(slider.max) - Number(slider.min));
    slider.style.setProperty("--done", `calc(7px + ${done} * (100% - 14px))`);
    setText("clock", `${playback.age.toFixed(2)} s`);
    if (paused) setAttribute(slider, "aria-valuetext", `${playback.age.toFixed(2)} seconds`);
    else setAttribute(slider, "aria-valuetext", "playing");
  }

  private showWind(wind: Point): void {
    const [x, y] = [(wind.x * PAD_REACH) / STRONGEST_WIND, (-wind.y * PAD_REACH) / STRONGEST_WIND];
    setText("speed", describeWind(wind));
    setAttribute(element("wind-line"), "x2", x);
    setAttribute(element("wind-line"), "y2", y);
    setAttribute(element("wind-tip"), "cx", x);
    setAttribute(element("wind-tip"), "cy", y);
  }

  /** Four times a second while playing, so that they can be read. */
  private showReadings(): void {
    const { playback, paused } = this.player;
    setText("seed", String(playback.recording.seed));
    element("sum").hidden = !paused;
    if (paused) setText("checksum", playback.scene.checksum);
    if (!paused && performance.now() < this.readingsDue) return;
    this.readingsDue = performance.now() + 250;
    setText("particles", playback.scene.get("living")[0].toLocaleString("en"));
  }
}
