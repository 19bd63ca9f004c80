// The game_ figures: rollbacks of a pool, and what a style, a camera and a lower quality cost.
#include "bench/bench.h"
#include "bench/fountain.h"
#include "core/error.h"
#include "sillage/pool.h"
#include "sillage/presets.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS_A_SECOND = 60, TRAILS = 500, DETONATIONS = 64, MANY = 100000 };

typedef struct battle {
    sil_pool *pool;
    size_t shots;
    int64_t tick;
    uint8_t *bytes;
    size_t capacity;
} battle;

// A missile's smoke and sparks: 60 and 30 particles in WORLD space.
static void make_trail(sil_effect *effect) {
    effect->count = 2;
    for (int i = 0; i < effect->count; i++) {
        sil_desc *const desc = &effect->emitters[i];
        *desc = sil_default_desc();
        desc->simulation_space = SIL_SPACE_WORLD;
        desc->emission = sil_continuous(60);
        desc->lifetime = i == 0 ? sil_range_float(0.6F, 1) : sil_range_float(0.3F, 0.5F);
        desc->speed = sil_range_float(0.2F, 1);
        desc->direction_spread_degrees = 360;
        desc->blend = i == 0 ? SIL_BLEND_ALPHA : SIL_BLEND_ADDITIVE;
    }
}

static void move_shots(const battle *game) {
    for (size_t i = 0; i < game->shots; i++) {
        sil_pool_move(game->pool, i + 1, (sil_vec2){(float)(game->tick % 512) / 8, (float)i});
    }
}

// The moves are left out, which makes the update that rollbacks are measured against cheaper.
static double update(void *context) {
    battle *const game = context;
    sil_pool_update(game->pool, (double)++game->tick / TICKS_A_SECOND);
    return (double)sil_pool_get_count(game->pool);
}

static double roll_back_state(void *context) {
    const battle *const game = context;
    const size_t size = sil_save_pool_state(game->pool, game->bytes, game->capacity);
    return sil_restore_pool_state(game->pool, game->bytes, size, NULL);
}

static double roll_back_whole(void *context) {
    const battle *const game = context;
    const size_t size = sil_save_pool(game->pool, game->bytes, game->capacity);
    return sil_restore_pool(game->pool, game->bytes, size, NULL);
}

static bool start_battle(bench_run *run, const sil_effect *effect, int ticks, battle *game) {
    game->pool =
        sil_create_pool(&(sil_pool_def){.host = run->single_host, .capacity = game->shots});
    if (game->pool == NULL) {
        return SIL_FAIL_MEMORY(&run->error, "out of memory for a pool");
    }
    const sil_effect_id id = sil_pool_add_effect(game->pool, effect, &run->error);
    sil_shot shot = sil_default_shot();
    shot.emit_seconds = SIL_UNTIL_STOPPED;
    for (; id != 0 && shot.seed < game->shots; shot.seed++) {
        sil_pool_play(game->pool, id, 0, &shot);
    }
    while (game->tick < ticks) {
        move_shots(game);
        update(game);
    }
    game->capacity = 2 * sil_save_pool(game->pool, NULL, 0);
    game->bytes = malloc(game->capacity);
    return (game->bytes != NULL && sil_pool_get_count(game->pool) == game->shots) ||
           SIL_FAIL_MEMORY(&run->error, "out of memory for a pool's shots");
}

static bool time_rollback(bench_run *run, const char *key, bench_work *work, battle *game) {
    if (!bench_wants(run, key)) {
        return true;
    }
    const uint64_t before = sil_pool_get_checksum(game->pool);
    bench_print(run, key, bench_time(work, game, 0.3) * 1e6);
    return (work(game) == 1 && sil_pool_get_checksum(game->pool) == before) ||
           SIL_FAIL(&run->error, "the pool of %s did not come back as it was", key);
}

static bool bench_trails(bench_run *run, sil_effect *effect) {
    make_trail(effect);
    battle game = {.shots = TRAILS};
    const bool is_right = start_battle(run, effect, 2 * TICKS_A_SECOND, &game) &&
                          time_rollback(run, "game_trails_state_us", roll_back_state, &game) &&
                          time_rollback(run, "game_trails_whole_us", roll_back_whole, &game);
    if (is_right && bench_wants(run, "game_trails_update_us")) {
        bench_print(run, "game_trails_update_us", bench_time(update, &game, 0.3) * 1e6);
    }
    free(game.bytes);
    sil_destroy_pool(game.pool);
    return is_right;
}

static bool bench_detonations(bench_run *run, sil_effect *effect) {
    sil_find_effect("detonation", effect);
    battle game = {.shots = DETONATIONS};
    const bool is_right = start_battle(run, effect, TICKS_A_SECOND / 4, &game) &&
                          time_rollback(run, "game_detonations_state_us", roll_back_state, &game) &&
                          time_rollback(run, "game_detonations_whole_us", roll_back_whole, &game);
    free(game.bytes);
    sil_destroy_pool(game.pool);
    return is_right;
}

static double build_quads(void *context) {
    return fountain_build_quads(context);
}

// For each particle that is alive, whether or not it is drawn.
static bool bench_drawing(bench_run *run, const char *key, float quality, bool is_styled) {
    if (!bench_wants(run, key)) {
        return true;
    }
    const sil_desc desc = fountain_desc(MANY, 8);
    fountain flow;
    if (!fountain_start(&flow, &run->single_host, &desc, &run->error)) {
        return false;
    }
    sil_set_quality(flow.system, quality);
    if (is_styled) {
        sil_style style = sil_default_style();
        style.tint = (sil_color){1, 0.8F, 0.6F, 1};
        style.opacity = 0.9F;
        sil_set_style(flow.system, &style);
        flow.view = sil_camera_view((sil_vec2){640, 360}, 30, 1,
                                    (sil_bounds){{0, 0}, {FOUNTAIN_WIDTH, FOUNTAIN_HEIGHT}});
    }
    const double seconds = bench_time(build_quads, &flow, 0.4);
    const bool is_right = fountain_check(&flow, key, &run->error);
    if (is_right) {
        bench_print(run, key, seconds * 1e9 / sil_get_living_count(flow.system));
    }
    sil_destroy_system(flow.system);
    return is_right;
}

// Whether any key that starts with `stem` is wanted.
static bool wants_some(const bench_run *run, const char *stem) {
    return bench_wants(run, stem) || strncmp(run->prefix, stem, strlen(stem)) == 0;
}

bool bench_game(bench_run *run) {
    sil_effect effect;
    return (!wants_some(run, "game_trails_") || bench_trails(run, &effect)) &&
           (!wants_some(run, "game_detonations_") || bench_detonations(run, &effect)) &&
           bench_drawing(run, "game_plain_ns_100k", 1, false) &&
           bench_drawing(run, "game_styled_ns_100k", 1, true) &&
           bench_drawing(run, "game_tenth_ns_100k", 0.1F, false);
}
