// The shooter's effects: loading them, and starting them when the rules ask.
#include "shooter.h"

#include <sillage/io.h>

// When a pool is full, a new shot ends those of a lower priority.
enum { DECORATION, FEEDBACK, WEAPON };

static const struct {
    const char *name; // A file of the art folder, or a built-in effect.
    int layer, priority;
    double emit_seconds; // For emitters without an end of their own.
} EFFECT[EFFECTS] = {
    [SCORCH] = {"scorch.json", GROUND, DECORATION, 1},
    [GEMS] = {"gems.json", GROUND, FEEDBACK, 1},
    [SCRAP] = {"scrap.json", AIR, DECORATION, 1},
    [FIRE] = {"fire.json", AIR, DECORATION, 3},
    [BLAST] = {"detonation", AIR, FEEDBACK, 1},
    [FLASH] = {"muzzle_flash", AIR, FEEDBACK, 1},
    [MISSILE] = {"missile.json", AIR, WEAPON, SIL_UNTIL_STOPPED},
    [SWORD] = {"sword.json", AIR, WEAPON, SIL_UNTIL_STOPPED},
};

static const sil_color TEAM_COLOR[] = {[BLUE] = {0.1F, 0.45F, 1, 1}, [RED] = {1, 0.15F, 0.1F, 1}};

bool create_effects(effects *fx, SDL_Renderer *renderer, SDL_Texture *sheet, sil_error *error) {
    sil_pool_def def = sil_default_pool_def();
    def.capacity = 128;
    def.max_particles = 12000;
    def.replaces_oldest = true;
    *fx = (effects){.painter = sil_sdl_create_painter(&def.host, renderer),
                    .pools = {sil_create_pool(&def), sil_create_pool(&def)}};
    if (!fx->painter || !fx->pools[GROUND] || !fx->pools[AIR]) {
        SDL_strlcpy(error->message, "out of memory", sizeof error->message);
        return false;
    }
    // scrap.json cuts its pieces out of the texture that the game draws its drones from.
    return sil_sdl_set_texture(fx->painter, "sprites.png", sheet, NULL, error);
}

void destroy_effects(effects *fx) {
    sil_destroy_pool(fx->pools[AIR]);
    sil_destroy_pool(fx->pools[GROUND]);
    sil_sdl_destroy_painter(fx->painter);
}

// A later call reloads: the shots that are playing change, and keep their trails.
bool load_effects(effects *fx, const char *folder, sil_error *error) {
    static sil_effect_file file;
    for (int i = 0; i < EFFECTS; i++) {
        char path[SIL_PATH_CAPACITY];
        SDL_snprintf(path, sizeof path, "%s/%s", folder, EFFECT[i].name);
        const bool is_file = SDL_strchr(EFFECT[i].name, '.') != NULL;
        if (!sil_load_effect(is_file ? path : EFFECT[i].name, &file, error) ||
            !sil_sdl_load_effect_sprites(fx->painter, &file.effect, file.directory, sil_load_atlas,
                                         error)) {
            return false;
        }
        if (i == FLASH) { // A loop starts as if it had always run, with spent cases lying about.
            file.effect.emitters[0].loop_seconds = 0;
            file.effect.emitters[0].repeat = (sil_repeat){0};
        }
        sil_pool *pool = fx->pools[EFFECT[i].layer];
        if (fx->ids[i] == 0) {
            fx->ids[i] = sil_pool_add_effect(pool, &file.effect, error);
            if (fx->ids[i] == 0) {
                return false;
            }
        } else if (!sil_pool_swap_effect(pool, fx->ids[i], &file.effect, error)) {
            return false;
        }
    }
    return true;
}

static double seconds(int tick) {
    return (double)tick / TICKS_A_SECOND;
}

// Returns 0 if there is no room. The calls that take a handle accept that too.
static sil_shot_handle play(effects *fx, effect which, int tick, sil_vec2 position, float degrees,
                            const sil_style *style) {
    sil_shot shot = sil_default_shot();
    shot.position = position;
    shot.rotation_degrees = degrees;
    shot.style = style;
    // Shots differ, and come out the same after a rewind.
    shot.seed = (uint64_t)tick * EFFECTS + (uint64_t)which;
    shot.priority = EFFECT[which].priority;
    shot.emit_seconds = EFFECT[which].emit_seconds;
    return sil_pool_play(fx->pools[EFFECT[which].layer], fx->ids[which], seconds(tick), &shot);
}

static sil_style team_style(team side) {
    sil_style style = sil_default_style();
    style.recolor = TEAM_COLOR[side];
    return style;
}

sil_shot_handle start_trail(effects *fx, int tick, const body *missile) {
    const sil_style style = team_style(missile->team);
    return play(fx, MISSILE, tick, missile->position, 0, &style);
}

sil_shot_handle start_sword(effects *fx, int tick, const body *tank) {
    const sil_style style = team_style(tank->team);
    return play(fx, SWORD, tick, tank->position, tank->degrees, &style);
}

// The effect fires to the right, from a rifle that this game has no use for.
void show_muzzle_flash(effects *fx, int tick, sil_vec2 muzzle, float degrees, bool is_left) {
    sil_style style = sil_default_style();
    style.hides_props = true;
    style.mirror_x = is_left;
    style.scale = 0.4F;
    play(fx, FLASH, tick, muzzle, is_left ? -degrees : degrees,
         &style); // The turn is mirrored too.
}

void show_blast(effects *fx, int tick, const body *missile) {
    sil_style style = team_style(missile->team);
    style.scale = 0.45F;
    play(fx, BLAST, tick, missile->position, 0, &style);
}

void show_wreck(effects *fx, int tick, sil_vec2 position) {
    play(fx, SCORCH, tick, position, 0, NULL);
    play(fx, GEMS, tick, position, 0, NULL);
    play(fx, SCRAP, tick, position, 0, NULL);
    play(fx, FIRE, tick, position, 0, NULL);
}

void update_effects(effects *fx, int tick) {
    sil_pool_update(fx->pools[GROUND], seconds(tick));
    sil_pool_update(fx->pools[AIR], seconds(tick));
}
