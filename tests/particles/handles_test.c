// A pool for a whole game: handles, the budget, hot reload and rollbacks.
#include "support/effects.h"

#include <math.h>

static uint8_t bytes[1 << 22];
static sil_effect effect;

static sil_pool *make_pool(size_t capacity, uint64_t budget) {
    sil_pool_def def = sil_default_pool_def();
    def.capacity = capacity;
    def.max_particles = budget;
    return sil_create_pool(&def);
}

static sil_effect_id add(sil_pool *pool, sil_desc desc) {
    effect.count = 1;
    effect.emitters[0] = desc;
    return sil_pool_add_effect(pool, &effect, NULL);
}

static sil_desc smoke(sil_emission emission) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.emission = emission;
    return desc;
}

static sil_shot_handle play(sil_pool *pool, sil_effect_id id, int priority) {
    sil_shot shot = sil_default_shot();
    shot.priority = priority;
    shot.emit_seconds = SIL_UNTIL_STOPPED;
    return sil_pool_play(pool, id, 0, &shot);
}

static void a_shot_moves_and_turns_as_a_system_does(NO_STATE) {
    FOR_EACH_SEED(seed, 40) {
        test_random random = {seed};
        random_effect(&random, &effect);
        sil_pool *const pool = make_pool(2, 0);
        const sil_shot_handle shot = play(pool, sil_pool_add_effect(pool, &effect, NULL), 0);
        const bool steers = seed % 2 == 0;
        if (steers) {
            assert_true(sil_pool_steer(pool, shot, 1, 1, 1));
            sil_make_steerable(&effect);
        }
        sil_system *const system = start_effect(&effect, 0);
        for (int tick = 1; tick < 40 && !sil_is_finished(system); tick++) {
            const sil_vec2 to = random_vec2(&random, 5);
            if (steers) {
                assert_true(sil_pool_steer(pool, shot, (float)tick * 9, 1.5F, 0.7F));
                sil_set_rotation(system, (float)tick * 9);
                sil_set_scale(system, 1.5F);
                sil_set_amount(system, 0.7F);
            }
            if (tick == 10) {
                assert_true(sil_pool_teleport(pool, shot, to));
                sil_teleport(system, to);
            }
            if (tick == 25) {
                assert_true(sil_pool_stop_emitting(pool, shot));
                sil_stop_emitting(system);
            }
            assert_true(sil_pool_move(pool, shot, to));
            sil_pool_update(pool, tick / 10.0);
            sil_update(system, tick / 10.0, to);
            assert_int_equal(hash_of_quads(sil_pool_get_drawn_system(pool, 0), 0.5F),
                             hash_of_quads(system, 0.5F));
            assert_int_equal(sil_pool_find(pool, shot) == NULL, sil_is_finished(system));
        }
        sil_destroy_system(system);
        sil_destroy_pool(pool);
    }
}

static void steering_later_leaves_the_living_alone(NO_STATE) {
    sil_pool *const pool = make_pool(1, 0);
    sil_desc desc = smoke(sil_continuous(10));
    desc.speed = exactly(1);
    const sil_shot_handle shot = play(pool, add(pool, desc), 0);
    sil_pool_move(pool, shot, (sil_vec2){5.5F, 0});
    sil_pool_update(pool, 0.55);
    assert_true(sil_pool_steer(pool, shot, -90, 1, 1));
    sil_pool_update(pool, 0.58);
    sil_pool_update(pool, 0.65);
    const particles list = current_particles(sil_pool_find(pool, shot));
    assert_int_equal(list.count, 7);
    for (int i = 0; i < 7; i++) {
        assert_near(list.at[i].x, i < 6 ? i : 5.55, 1e-5);
        assert_near(list.at[i].vx, i < 6 ? 0 : 1, 1e-5);
    }
    sil_destroy_pool(pool);
}

static void emission_by_distance_lasts_for_emit_seconds(NO_STATE) {
    sil_pool *const pool = make_pool(1, 0);
    sil_shot start = sil_default_shot();
    start.emit_seconds = 0.5;
    const sil_shot_handle shot =
        sil_pool_play(pool, add(pool, smoke(sil_by_distance(2, 100))), 0, &start);
    for (int tick = 1; tick <= 8; tick++) {
        sil_pool_move(pool, shot, (sil_vec2){(float)tick, 0});
        sil_pool_update(pool, tick / 10.0);
    }
    assert_int_equal(sil_get_living_count(sil_pool_find(pool, shot)), 10);
    sil_pool_update(pool, 1.51);
    assert_null(sil_pool_find(pool, shot));
    sil_destroy_pool(pool);
}

static void an_old_handle_names_nothing(NO_STATE) {
    sil_pool *const pool = make_pool(3, 0);
    const sil_desc desc = sil_default_desc();
    const sil_effect_id id = add(pool, desc);
    const sil_shot_handle first = play(pool, id, 0);
    const sil_shot fired = sil_default_shot();
    assert_true(sil_pool_fire(pool, &desc, 0, &fired));
    assert_true(sil_pool_stop(pool, first));
    const sil_shot_handle second = play(pool, id, 0);
    assert_true(second != first && sil_pool_find(pool, second) == sil_pool_get_system(pool, 1));
    const sil_style style = sil_default_style();
    for (sil_shot_handle stale = 0; stale <= first; stale++) {
        assert_false(sil_pool_move(pool, stale, ORIGIN) || sil_pool_teleport(pool, stale, ORIGIN) ||
                     sil_pool_steer(pool, stale, 0, 1, 1) || sil_pool_stop(pool, stale) ||
                     sil_pool_set_style(pool, stale, &style) ||
                     sil_pool_stop_emitting(pool, stale));
    }
    assert_int_equal(sil_pool_get_drawn_count(pool), 2);
    sil_destroy_pool(pool);
}

static void the_lowest_priority_gives_way(NO_STATE) {
    sil_pool *const pool = make_pool(4, 100);
    const sil_effect_id small = add(pool, burst_of(20, 1));
    const sil_effect_id large = add(pool, burst_of(70, 1));
    const sil_shot_handle shots[] = {play(pool, small, 1), play(pool, small, 0),
                                     play(pool, small, 5), play(pool, small, 0)};
    assert_int_equal(play(pool, small, 0), 0);
    // Only 40 would give way, and so none does.
    assert_int_equal(play(pool, large, 1), 0);
    assert_int_equal(sil_pool_get_particle_count(pool), 80);
    const sil_shot_handle fifth = play(pool, small, 1);
    assert_null(sil_pool_find(pool, shots[1]));
    assert_non_null(sil_pool_find(pool, shots[3]));
    assert_non_null(sil_pool_find(pool, play(pool, large, 2)));
    assert_int_equal(sil_pool_get_particle_count(pool), 90);
    assert_non_null(sil_pool_find(pool, shots[2]));
    assert_null(sil_pool_find(pool, fifth));
    assert_int_equal(sil_pool_get_drawn_count(pool), 2);
    sil_destroy_pool(pool);
}

enum { KINDS = 4 };

static sil_pool *make_game(uint64_t seed) {
    test_random random = {seed};
    sil_pool *const pool = make_pool(12, 6000);
    for (int i = 0; i < KINDS; i++) {
        random_effect(&random, &effect);
        assert_int_equal(sil_pool_add_effect(pool, &effect, NULL), i + 1);
    }
    return pool;
}

// Returns a hash of all that was drawn and given out.
static uint64_t play_game(sil_pool *pool, uint64_t seed, int from, int to) {
    uint64_t hash = 0;
    for (int tick = from + 1; tick <= to; tick++) {
        test_random random = {seed * 1000 + (uint64_t)tick};
        sil_style style = sil_default_style();
        style.recolor.a = (float)random_between(&random, 0, 1);
        sil_shot shot = sil_default_shot();
        shot.seed = random_bits(&random);
        shot.priority = random_int(&random, -1, 1);
        shot.style = &style;
        shot.scale = random_int(&random, 0, 2) == 0 ? 2 : 1;
        shot.emit_seconds = random_between(&random, 0.1, 2);
        const sil_desc sparks = sil_preset_sparks();
        const sil_effect_id id = (sil_effect_id)random_int(&random, 0, KINDS);
        const double start = (tick - random_int(&random, 0, 1)) / 10.0;
        hash += id > 0 ? sil_pool_play(pool, id, start, &shot)
                       : sil_pool_fire(pool, &sparks, start, &shot);
        for (int i = 0; i < 6; i++) {
            sil_pool_move(pool, (uint64_t)random_int(&random, 0, tick), random_vec2(&random, 9));
        }
        sil_pool_steer(pool, (uint64_t)random_int(&random, 0, tick), 30, 1, 0.5F);
        sil_pool_stop_emitting(pool, (uint64_t)random_int(&random, 0, 2 * tick));
        sil_pool_stop(pool, (uint64_t)random_int(&random, 0, 2 * tick));
        sil_pool_update(pool, tick / 10.0);
        assert_true(sil_pool_get_particle_count(pool) <= 6000);
        for (size_t i = 0; i < sil_pool_get_drawn_count(pool); i++) {
            hash = hash * 31 + hash_of_quads(sil_pool_get_drawn_system(pool, i), 0.5F);
        }
    }
    return hash + sil_pool_get_checksum(pool);
}

static void both_snapshots_replay_a_game(NO_STATE) {
    FOR_EACH_SEED(seed, 16) {
        const bool is_whole = seed % 2 == 0;
        sil_pool *const pools[] = {make_game(seed), make_game(seed)};
        play_game(pools[0], seed, 0, 25);
        // A move that no update has yet made is state too.
        for (sil_shot_handle shot = 1; shot <= 25; shot++) {
            sil_pool_move(pools[0], shot, (sil_vec2){1, 2});
        }
        const size_t size =
            (is_whole ? sil_save_pool : sil_save_pool_state)(pools[0], bytes, sizeof bytes);
        const uint64_t checksum = sil_pool_get_checksum(pools[0]);
        const uint64_t future = play_game(pools[0], seed, 25, 40);
        for (int i = 0; i < 2; i++) {
            assert_true((is_whole ? sil_restore_pool : sil_restore_pool_state)(pools[i], bytes,
                                                                               size, NULL));
            assert_int_equal(sil_pool_get_checksum(pools[i]), checksum);
            assert_int_equal(play_game(pools[i], seed, 25, 40), future);
            sil_destroy_pool(pools[i]);
        }
    }
}

static void a_reloaded_effect_keeps_trails_through_a_rollback(NO_STATE) {
    sil_pool *const pool = make_pool(2, 0);
    const sil_effect_id id = add(pool, smoke(sil_continuous(10)));
    sil_shot start = sil_default_shot();
    start.emit_seconds = 0.81;
    const sil_shot_handle shot = sil_pool_play(pool, id, 0, &start);
    sil_pool_move(pool, shot, (sil_vec2){5.2F, 0});
    sil_pool_update(pool, 0.52);
    const size_t size = sil_save_pool_state(pool, bytes, sizeof bytes);
    sil_pool_stop(pool, shot);
    effect.emitters[0].emission.rate = 20;
    assert_true(sil_pool_swap_effect(pool, id, &effect, NULL));
    assert_true(sil_restore_pool_state(pool, bytes, size, NULL));
    effect.emitters[0].emission.rate = 40;
    for (int rate = 20; rate <= 40; rate *= 2) {
        const particles list = current_particles(sil_pool_find(pool, shot));
        assert_int_equal(list.count, rate / 2 + 1);
        for (int i = 0; i < list.count; i++) {
            assert_near(list.at[i].x, 10.0 * i / rate, 1e-5);
        }
        assert_true(sil_pool_swap_effect(pool, id, &effect, NULL));
    }
    sil_pool_update(pool, 1.81);
    assert_int_equal(sil_pool_get_count(pool), 0);
    sil_destroy_pool(pool);
}

// `emit_seconds` ends the emitters that are endless now, by their present schedules.
static void a_swapped_shot_emits_as_a_new_one_would(NO_STATE) {
    sil_desc descs[] = {smoke(sil_continuous(1)), smoke(sil_continuous(50)),
                        smoke(sil_continuous(50)), smoke(sil_continuous(50))};
    descs[2].duration_seconds = 3;
    descs[3].delay_seconds = 1.5F;
    for (int i = 0; i < 4; i++) {
        descs[i].lifetime = exactly(2);
    }
    for (int trial = 0; trial < 4 * 4 * 2 * 2; trial++) {
        const int from = trial % 4;
        const int to = trial / 4 % 4;
        const bool rolls_back = trial / 16 % 2;
        const double swapped_at = trial / 32 ? 1.25 : 0.5;
        const sil_shot start = sil_default_shot();
        sil_pool *const pool = make_pool(1, 0);
        sil_pool *const fresh = make_pool(1, 0);
        const sil_shot_handle shot = sil_pool_play(pool, add(pool, descs[from]), 0, &start);
        sil_pool_play(fresh, add(fresh, descs[to]), 0, &start);
        sil_pool_update(pool, swapped_at);
        const size_t size = sil_save_pool_state(pool, bytes, sizeof bytes);
        assert_true(sil_pool_swap_effect(pool, 1, &effect, NULL));
        assert_true(!rolls_back || sil_restore_pool_state(pool, bytes, size, NULL));
        sil_pool_update(pool, 1.9);
        sil_pool_update(fresh, 1.9);
        const sil_system *const system = sil_pool_find(pool, shot);
        const uint32_t living[] = {1, 50, 96, 0};
        assert_int_equal(system != NULL ? sil_get_living_count(system) : 0,
                         from == 3 ? 0 : living[to]);
        if (system != NULL) {
            assert_int_equal(hash_of_quads(system, 1),
                             hash_of_quads(sil_pool_get_system(fresh, 0), 1));
        }
        sil_destroy_pool(pool);
        sil_destroy_pool(fresh);
    }
}

static void emission_by_distance_that_is_swapped_in_gets_the_seconds_that_are_left(NO_STATE) {
    for (int is_late = 0; is_late < 2; is_late++) {
        sil_pool *const pool = make_pool(1, 0);
        const sil_shot start = sil_default_shot();
        const sil_shot_handle shot =
            sil_pool_play(pool, add(pool, smoke(sil_continuous(10))), 0, &start);
        const double now = is_late ? 1.25 : 0.5;
        sil_pool_update(pool, now);
        effect.emitters[0] = smoke(sil_by_distance(2, 100));
        assert_true(sil_pool_swap_effect(pool, 1, &effect, NULL));
        sil_pool_move(pool, shot, (sil_vec2){4, 0});
        sil_pool_update(pool, now + 0.25);
        assert_int_equal(sil_get_living_count(sil_pool_find(pool, shot)), is_late ? 0 : 8);
        sil_destroy_pool(pool);
    }
}

static void a_shot_that_stopped_emitting_does_not_resume_in_a_swap(NO_STATE) {
    sil_pool *const pool = make_pool(1, 0);
    const sil_shot start = sil_default_shot();
    const sil_shot_handle shot =
        sil_pool_play(pool, add(pool, smoke(sil_continuous(10))), 0, &start);
    sil_pool_update(pool, 0.5);
    sil_pool_stop_emitting(pool, shot);
    assert_true(sil_restore_pool(pool, bytes, sil_save_pool(pool, bytes, sizeof bytes), NULL));
    effect.emitters[0].emission = sil_continuous(100);
    assert_true(sil_pool_swap_effect(pool, 1, &effect, NULL));
    sil_pool_update(pool, 0.9);
    assert_int_equal(sil_get_living_count(sil_pool_find(pool, shot)), 51);
    sil_destroy_pool(pool);
}

static void a_state_needs_the_same_effects(NO_STATE) {
    sil_pool *const pool = make_pool(2, 0);
    const sil_shot_handle shot = play(pool, add(pool, sil_preset_smoke()), 0);
    size_t size = sil_save_pool_state(pool, bytes, sizeof bytes);
    sil_pool *const stranger = make_pool(2, 0);
    sil_error error;
    assert_false(sil_restore_pool_state(stranger, bytes, size, &error));
    assert_contains(error.message, "add the same effects in the same order");
    const sil_effect_id id = add(stranger, sil_preset_rain());
    assert_false(sil_restore_pool_state(stranger, bytes, size, &error));
    assert_contains(error.message, "effect 1: the state is of another effect");
    assert_false(sil_pool_swap_effect(stranger, 2, &effect, &error));
    assert_int_equal(error.code, SIL_ERROR_NOT_FOUND);

    // A whole snapshot needs none, and its shot is not taken for the other effect's.
    size = sil_save_pool(pool, bytes, sizeof bytes);
    assert_true(sil_restore_pool(stranger, bytes, size, NULL));
    assert_true(sil_pool_swap_effect(stranger, id, &effect, NULL));
    assert_true(sil_pool_steer(stranger, shot, 90, 1, 1));
    const sil_desc *const desc = sil_get_emitter(sil_pool_find(stranger, shot), 0);
    assert_true(desc->inherit.rotation && desc->emission.rate == sil_preset_smoke().emission.rate);
    sil_destroy_pool(pool);
    sil_destroy_pool(stranger);
}

static void running_out_of_memory_changes_nothing(NO_STATE) {
    test_heap heap = {0};
    sil_pool_def def = sil_default_pool_def();
    def.host.allocator = test_allocator(&heap);
    sil_pool *const pool = sil_create_pool(&def);
    const sil_effect_id id = add(pool, smoke(sil_continuous(10)));
    const sil_shot_handle shot = play(pool, id, 0);
    play(pool, id, 0);
    sil_pool_update(pool, 1);
    sil_find_effect("rocket", &effect);
    for (int job = 0; job < 2; job++) {
        const uint64_t checksum = sil_pool_get_checksum(pool);
        size_t step = 1;
        for (;; step++) {
            heap.fail_only = heap.calls + step;
            if (job == 0 ? sil_pool_steer(pool, shot, 1, 1, 1)
                         : sil_pool_swap_effect(pool, id, &effect, NULL)) {
                break;
            }
            assert_int_equal(sil_pool_get_checksum(pool), checksum);
        }
        assert_true(step > 1 && sil_pool_get_checksum(pool) != checksum);
    }
    sil_destroy_pool(pool);
    assert_int_equal(heap.live_bytes, 0);
}

TEST_MAIN(TEST(a_shot_moves_and_turns_as_a_system_does),
          TEST(steering_later_leaves_the_living_alone),
          TEST(emission_by_distance_lasts_for_emit_seconds), TEST(an_old_handle_names_nothing),
          TEST(the_lowest_priority_gives_way), TEST(both_snapshots_replay_a_game),
          TEST(a_reloaded_effect_keeps_trails_through_a_rollback),
          TEST(a_swapped_shot_emits_as_a_new_one_would),
          TEST(emission_by_distance_that_is_swapped_in_gets_the_seconds_that_are_left),
          TEST(a_shot_that_stopped_emitting_does_not_resume_in_a_swap),
          TEST(a_state_needs_the_same_effects), TEST(running_out_of_memory_changes_nothing))
