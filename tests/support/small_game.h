// One small game, for the samples in tests/formats, the fuzzer and the pinned checksums. It uses
// nothing but the public API, and its saved samples depend on every number here.
#ifndef TESTS_SUPPORT_SMALL_GAME_H
#define TESTS_SUPPORT_SMALL_GAME_H

#include "sillage/sillage.h"

// A trail, sparks by distance and smoke at a rate. `rate` is 20 as the samples were saved.
static inline void make_missile(sil_effect *effect, double rate) {
    effect->count = 0;
    sil_desc *desc = sil_add_emitter(effect, "trail", NULL);
    desc->trail = true;
    desc->emission = sil_continuous(rate);
    desc->lifetime = sil_range_float(0.5F, 0.5F);
    desc->blend = SIL_BLEND_PREMULTIPLIED;
    desc->fade_out_seconds = 0.2F;
    desc = sil_add_emitter(effect, "sparks", NULL);
    desc->simulation_space = SIL_SPACE_WORLD;
    desc->emission = sil_by_distance(rate / 8, 9);
    desc->pivot = (sil_vec2){0.2F, 0.9F};
    desc->angular_velocity_degrees = sil_range_float(-90, 90);
    desc = sil_add_emitter(effect, "smoke", NULL);
    desc->simulation_space = SIL_SPACE_WORLD;
    desc->emission = sil_continuous(rate);
    desc->speed = sil_range_float(1, 2);
    desc->color_over_lifetime.keys[0].value = (sil_color){1, 0.6F, 0.1F, 1};
}

static inline sil_pool *make_missile_pool(const sil_host *host, double rate) {
    static sil_effect effect;
    make_missile(&effect, rate);
    sil_pool *const pool = sil_create_pool(&(sil_pool_def){.host = *host, .capacity = 3});
    if (pool != NULL) {
        sil_pool_add_effect(pool, &effect, NULL);
    }
    return pool;
}

// Shot 1 flies right and is blue, shot 2 is steered and stops, and a third was only fired.
static inline void play_missiles(sil_pool *pool) {
    sil_style style = sil_default_style();
    style.recolor = (sil_color){0.1F, 0.4F, 1, 0.9F};
    style.tint.g = 0.9F;
    style.scale = 1.5F;
    style.mirror_x = true;
    sil_shot shot = sil_default_shot();
    shot.style = &style;
    shot.priority = 2;
    shot.emit_seconds = SIL_UNTIL_STOPPED;
    sil_pool_play(pool, 1, 0, &shot);
    shot = sil_default_shot();
    sil_pool_play(pool, 1, 0, &shot);
    const sil_desc plain = sil_default_desc();
    sil_pool_fire(pool, &plain, 0, &shot);
    for (int tick = 1; tick <= 12; tick++) {
        const float way = (float)tick;
        sil_pool_move(pool, 1, (sil_vec2){way, way * way / 16});
        sil_pool_move(pool, 2, (sil_vec2){0, -way / 2});
        if (tick >= 4) {
            sil_pool_steer(pool, 2, way * 20, 1.25F, 0.75F);
        }
        if (tick == 11) {
            sil_pool_stop_emitting(pool, 2);
        }
        sil_pool_update(pool, tick / 16.0);
    }
}

#endif
