// A pool with handles, swapped effects and snapshots of state alone.
#include "alone.h"

static sil_effect effect;
static uint8_t bytes[1 << 14];

static void use_pool(void) {
    sil_pool_def def = sil_default_pool_def();
    def.max_particles = 15;
    sil_pool *const pool = sil_create_pool(&def);
    sil_error error;
    const sil_effect_id id = sil_pool_add_effect(pool, &effect, &error);
    const sil_style style = sil_default_style();
    sil_shot start = sil_default_shot();
    start.emit_seconds = SIL_UNTIL_STOPPED;
    start.priority = 1;
    start.style = &style;
    const sil_shot_handle shot = sil_pool_play(pool, id, 0, &start);
    CHECK(shot != 0 && sil_pool_play(pool, id, 0, &start) == 0);
    CHECK(sil_pool_get_particle_count(pool) == 10);
    CHECK(sil_pool_teleport(pool, shot, (sil_vec2){1, 0}));
    CHECK(sil_pool_move(pool, shot, (sil_vec2){3, 0}) && sil_pool_steer(pool, shot, 90, 1, 1));
    CHECK(sil_pool_set_style(pool, shot, &style));
    sil_pool_set_quality(pool, 0.5F);
    sil_pool_update(pool, 1);
    const size_t size = sil_save_pool_state(pool, bytes, sizeof bytes);
    CHECK(sil_pool_stop_emitting(pool, shot) && sil_pool_stop(pool, shot));
    CHECK(sil_pool_swap_effect(pool, id, &effect, &error));
    CHECK(sil_restore_pool_state(pool, bytes, size, &error));
    CHECK(sil_get_position(sil_pool_find(pool, shot), 0.5F).x == 2);
    sil_destroy_pool(pool);
}

static void use_system(void) {
    const sil_system_def def = sil_default_system_def();
    sil_system *const system = sil_create_system(&def);
    CHECK(sil_play_effect(system, &effect, 0, (sil_vec2){0, 0}));
    CHECK(sil_update(system, 2, (sil_vec2){0, 0}));
    const size_t size = sil_save_system_state(system, bytes, sizeof bytes);
    effect.emitters[0].emission = sil_continuous(20);
    sil_error error;
    CHECK(sil_swap_effect(system, &effect, &error));
    CHECK(sil_restore_system_state(system, bytes, size, &error));
    CHECK(sil_get_living_count(system) == 20);
    sil_destroy_system(system);
}

int main(void) {
    CHECK(sil_add_emitter(&effect, "smoke", NULL) != NULL);
    use_pool();
    use_system();
    return EXIT_SUCCESS;
}
