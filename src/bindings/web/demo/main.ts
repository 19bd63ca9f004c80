// The demo page: its frame loop, and what each control does.
import { type Stage, createStage } from "sillage";
import { listenToFiles, listenToKeys, listenToPointers } from "./controls.js";
import { Hud, element, notify, slider } from "./hud.js";
import { messageOf } from "./library.js";
import { formatLink, parseLink } from "./link.js";
import { LAST_TICK } from "./playback.js";
import { Player } from "./player.js";

type Action = () => Promise<void> | void;

class Page {
  private readonly player: Player;
  private readonly hud: Hud;
  /** Actions take turns, so that the last click wins however long each effect takes to load. */
  private queue = Promise.resolve();
  private waiting = 0;
  /** Opens the last file or link again, once more sprites have come. */
  private reopen: (() => Promise<void>) | undefined;

  constructor(private readonly stage: Stage) {
    this.player = new Player(stage);
    this.hud = new Hud(stage, this.player);
  }

  async start(): Promise<void> {
    const { stage, player } = this;
    this.listEffects();
    await this.followLink(true).catch(async (error: unknown) => {
      await player.choose({ name: "default" }, true);
      notify(messageOf(error), true);
    });
    stage.onFrame((seconds) => {
      this.beforeFrame(seconds);
    });
    this.listenToButtons();
    listenToPointers(stage, player, this.redraw);
    listenToKeys(player, this.redraw);
    listenToFiles((files) => {
      this.run(() => this.openFiles(files));
    });
    addEventListener("hashchange", () => {
      if (location.hash !== "") this.run(() => this.followLink(false));
    });
    addEventListener("error", (event) => {
      notify(event.message, true);
    });
    setTimeout(() => (element("hint").hidden = true), 10000);
  }

  private readonly redraw = (): void => {
    document.body.setAttribute("aria-busy", "true");
    this.stage.paused = false;
  };

  private beforeFrame(seconds: number): void {
    const { player } = this;
    player.advance(seconds);
    if (!player.paused && player.playback.tick === LAST_TICK && this.waiting === 0) this.run(() => player.restart());
    this.hud.update();
    this.stage.paused = player.paused && !player.isCatchingUp;
    document.body.setAttribute("aria-busy", String(this.waiting > 0 || player.isCatchingUp));
  }

  private run(action: Action): void {
    this.waiting++;
    this.redraw();
    this.queue = this.queue
      .then(action)
      .catch((error: unknown) => {
        notify(messageOf(error), true);
      })
      .finally(() => {
        this.waiting--;
        this.redraw();
      });
  }

  private listEffects(): void {
    for (const name of this.player.library.names) {
      const button = document.createElement("button");
      button.value = name;
      button.textContent = name.replaceAll("_", " ");
      button.addEventListener("click", () => {
        this.run(() => this.chooseBuiltIn(name));
      });
      element("effects").append(button);
    }
  }

  private listenToButtons(): void {
    const { player } = this;
    const help = element("keys") as HTMLDialogElement;
    const inTurn: Record<string, Action> = {
      previous: () => this.cycle(-1),
      next: () => this.cycle(1),
      local: () => player.setSpace("local"),
      world: () => player.setSpace("world"),
      restart: () => player.restart(),
      reseed: () => player.nextSeed(),
    };
    // A browser lets a page open the picker or write the clipboard only during the click itself.
    const atOnce: Record<string, () => void> = {
      pause: () => (player.paused = !player.paused),
      heatmap: () => (player.showsHeatmap = !player.showsHeatmap),
      eight: () => { player.toggleEight(); },
      open: () => { element("files").click(); },
      link: () => { this.copyLink(); },
      help: () => { help.showModal(); },
      dismiss: () => { notify(""); },
    };
    for (const id of Object.keys({ ...inTurn, ...atOnce })) {
      element(id).addEventListener("click", () => {
        if (id in inTurn) this.run(inTurn[id]);
        else atOnce[id]();
        this.redraw();
      });
    }
    for (const type of ["pointerdown", "input"]) {
      slider.addEventListener(type, () => {
        player.seek(slider.valueAsNumber);
        this.redraw();
      });
    }
  }

  private cycle(step: number): Promise<void> {
    const { library: { names }, effect: { source } } = this.player;
    const index = source.text === undefined ? names.indexOf(source.name) + step : Math.min(step, 0);
    return this.chooseBuiltIn(names[(index + names.length) % names.length]);
  }

  private async chooseBuiltIn(name: string): Promise<void> {
    await this.player.choose({ name });
    this.reopen = undefined;
    history.replaceState(null, "", `#effect=${name}`);
    notify("");
  }

  private async openFiles(files: File[]): Promise<void> {
    if (files.length === 0) return;
    const source = await this.player.library.add(files);
    if (source) {
      this.reopen = async () => {
        await this.player.choose(source);
        history.replaceState(null, "", location.pathname + location.search);
        notify("");
      };
    }
    if (this.reopen) await this.reopen();
    else notify("Those are sprites. Now open the effect file that uses them.");
  }

  private async followLink(isFirst: boolean): Promise<void> {
    const { player } = this;
    const link = await parseLink(location.hash || "#effect=default");
    if (!("tick" in link)) {
      await player.choose(link.source, isFirst);
      notify("");
      return;
    }
    const show = async (): Promise<void> => {
      await player.showMoment(link);
      notify("This is the link's moment. Press play to go on.");
    };
    this.reopen = link.source.text === undefined ? undefined : show;
    await show();
  }

  /** It pauses, so that the page shows the moment that the link holds. */
  private copyLink(): void {
    const { player } = this;
    player.paused = true;
    const { sprites } = player.effect;
    const address = formatLink(player.moment).then((fragment) => {
      history.replaceState(null, "", fragment);
      return location.href;
    });
    const copying = copy(address).then(() => true, () => false);
    this.run(async () => {
      await address;
      const where = (await copying) ? "The link to this moment is copied." : "The link to this moment is in the address bar.";
      notify(sprites.length === 0 ? where : `${where} It leaves out ${sprites.join(", ")}: send the effect's sprites along with it.`);
    });
  }
}

/** Safari accepts text that is still on its way, but no write after a wait. */
async function copy(text: Promise<string>): Promise<void> {
  const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

// For `prefers-reduced-motion` the player starts paused, and the play button still works.
createStage(document.querySelector("canvas"), { maxPixelRatio: 2, reducedMotion: false })
  .then((stage) => new Page(stage).start())
  .catch((error: unknown) => {
    notify(`The demo cannot start: ${messageOf(error)}`, true);
    document.body.setAttribute("aria-busy", "false");
  });
