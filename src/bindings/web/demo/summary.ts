// What the page needs to know of an effect in order to show it well. The rules are the window's,
// from src/player/effect_summary.c, and read the form that the engine writes, without defaults.

export type Space = "local" | "world";

interface Emitter {
  simulation_space?: Space;
  emission?: { per_unit?: number };
  spawn_rect_size?: [number, number];
  on_death?: string;
  on_hit?: string;
  follow?: string;
  trail?: boolean;
  inherit?: { rotation?: boolean };
  collide?: { enabled?: boolean };
  force_share?: number;
}

type EffectFile = Emitter | { emitters: Emitter[] };

export interface Summary {
  space: Space;
  /** The key that rules out LOCAL, if there is one. */
  worldKey: string | undefined;
  emitsByDistance: boolean;
  /** It has several emitters and none gains from moving, as in a campfire. */
  looksBestStill: boolean;
  /** It is weather: born across half of the view or more. */
  fillsView: boolean;
}

function emittersOf(file: EffectFile): Emitter[] {
  return "emitters" in file ? file.emitters : [file];
}

function isRoot(emitter: Emitter): boolean {
  return !emitter.on_death && !emitter.on_hit && !emitter.follow;
}

function spaceOf(emitters: Emitter[]): Space {
  const roots = emitters.filter(isRoot);
  return roots.some((root) => root.simulation_space === "world" || root.trail) ? "world" : "local";
}

function worldKeyOf(emitter: Emitter): string | undefined {
  if (emitter.collide && emitter.collide.enabled !== false) return "collide";
  return emitter.force_share ? "force_share" : undefined;
}

export function summarize(json: string): Summary {
  const emitters = emittersOf(JSON.parse(json) as EffectFile);
  const emitsByDistance = emitters.some((emitter) => emitter.emission?.per_unit !== undefined);
  const turns = emitters.some((emitter) => isRoot(emitter) && emitter.inherit?.rotation);
  return {
    space: spaceOf(emitters),
    worldKey: emitters.map(worldKeyOf).find(Boolean),
    emitsByDistance,
    looksBestStill: emitters.length > 1 && !emitsByDistance && !turns,
    fillsView: emitters.some((emitter) => (emitter.spawn_rect_size?.[0] ?? 0) >= 10),
  };
}
