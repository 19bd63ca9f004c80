// Drags, touches and keys.
import type { Stage } from "sillage";
import { PAD_REACH, element, notify } from "./hud.js";
import { type Point, STRONGEST_WIND } from "./motion.js";
import type { Player } from "./player.js";

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

/** Keys that press a button, by its id. */
const BUTTONS: Record<string, string | undefined> = {
  " ": "pause", arrowleft: "previous", arrowright: "next", r: "restart", m: "eight", f: "heatmap",
  n: "reseed", o: "open", k: "link", h: "help", f1: "help", "?": "help", escape: "dismiss",
};

/** Follows one pointer from its press on `target` until it lets go, also outside the page. */
function onDrag(target: HTMLElement, follow: (now: PointerEvent, press: PointerEvent) => void): void {
  let press: PointerEvent | undefined;
  target.addEventListener("pointerdown", (event) => {
    if (press) return;
    target.setPointerCapture(event.pointerId);
    follow(event, (press = event));
  });
  target.addEventListener("pointermove", (event) => {
    if (event.pointerId === press?.pointerId) follow(event, press);
  });
  target.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId === press?.pointerId) press = undefined;
  });
  target.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
}

export function listenToPointers(stage: Stage, player: Player, changed: () => void): void {
  onDrag(stage.canvas, (now, press) => {
    const [x, y] = stage.toWorld(now.clientX, now.clientY);
    if (press.button === 2) {
      const [fromX, fromY] = stage.toWorld(press.clientX, press.clientY);
      player.setWind({ x: x - fromX, y: y - fromY });
    } else if (press.button === 0) {
      element("hint").hidden = true;
      player.moveEmitter({ x, y });
    }
    changed();
  });

  onDrag(element("wind"), ({ clientX, clientY }) => {
    const { left, top, width } = element("wind").getBoundingClientRect();
    const [x, y] = [((clientX - left) * 64) / width - 32, 32 - ((clientY - top) * 64) / width];
    // A finger needs a wide middle to find the calm.
    const scale = Math.hypot(x, y) < 6 ? 0 : STRONGEST_WIND / PAD_REACH;
    player.setWind({ x: x * scale, y: y * scale });
    changed();
  });

  // A button that was clicked would otherwise keep the focus, and take Space from the pause.
  document.addEventListener("mousedown", (event) => {
    if (!(event.target instanceof Element && event.target.closest("button"))) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });

  element("effects").addEventListener("wheel", (event) => {
    element("effects").scrollBy({ left: event.deltaY, behavior: "instant" });
  }, { passive: true });
}

/** As in the window: digits go by their place, and letters too if the layout has no Latin ones. */
function keyOf({ key, code }: KeyboardEvent): string {
  const place = /^(?:Key|Digit)(\w)$/.exec(code)?.[1];
  return (place && (code.startsWith("Digit") || /^\P{ASCII}$/u.test(key)) ? place : key).toLowerCase();
}

/** False for a key that is left to the browser. Tab always is, since it moves the focus. */
function press(event: KeyboardEvent, player: Player): boolean {
  const key = keyOf(event);
  const arrow = ARROWS[event.key];
  const focus = document.activeElement;
  const { recording, goal } = player.playback;
  if (focus === element("wind") && (arrow || key === "enter")) {
    const { wind } = player.playback.settledMotion();
    player.setWind(arrow ? { x: wind.x + arrow.x, y: wind.y + arrow.y } : { x: 0, y: 0 });
  } else if (arrow && event.shiftKey) {
    element("hint").hidden = true;
    player.nudgeEmitter({ x: arrow.x / 2, y: arrow.y / 2 });
  } else if ((arrow && focus === element("time")) || (key === " " && focus instanceof HTMLButtonElement)) {
    return false;
  } else if (key === "." || key === ",") {
    player.seek(goal + (key === "." ? 1 : -1));
  } else if (key === "t") {
    if (!event.repeat) player.slow = !player.slow;
    notify(player.slow ? "Slow motion. T ends it." : "");
  } else if (/^\d$/.test(key)) {
    element("effects").querySelectorAll("button")[(Number(key) + 9) % 10].click();
  } else {
    const id = key === "l" ? (recording.space === "local" ? "world" : "local") : BUTTONS[key];
    if (id === undefined) return false;
    if (arrow || !event.repeat) element(id).click();
  }
  return true;
}

export function listenToKeys(player: Player, changed: () => void): void {
  const help = element("keys") as HTMLDialogElement;
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (help.open) {
      if (keyOf(event) === "h" && !event.repeat) help.close();
    } else if (press(event, player)) {
      event.preventDefault();
      changed();
    }
  });
}

/** `open` gets the files that are dropped anywhere on the page, or picked. */
export function listenToFiles(open: (files: File[]) => void): void {
  const picker = element("files") as HTMLInputElement;
  picker.addEventListener("change", () => {
    open([...(picker.files ?? [])]);
    // Otherwise the same file could not be picked again after an edit.
    picker.value = "";
  });
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", event.dataTransfer?.types.includes("Files") === true);
  });
  document.addEventListener("dragleave", () => {
    document.body.classList.remove("dropping");
  });
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    open([...(event.dataTransfer?.files ?? [])]);
  });
}
