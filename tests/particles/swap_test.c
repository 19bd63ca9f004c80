// Snapshots of state alone, and swapping an effect while it plays.
#include "support/effects.h"

#include <math.h>
#include <string.h>

static uint8_t bytes[1 << 20];
static sil_effect effect, other;

static void wander(sil_system *system, test_random random, double *now, int steps) {
    for (int i = 0; i < steps; i++) {
        sil_set_rotation(system, (float)random_between(&random, -200, 200));
        sil_set_scale(system, (float)random_between(&random, 0, 2));
        sil_set_amount(system, (float)random_between(&random, 0, 1));
        *now += random_between(&random, 0.01, 0.3);
        assert_true(sil_update(system, *now, random_vec2(&random, 9)));
        if (random_int(&random, 0, 30) == 0) {
            sil_stop_emitting(system);
        }
    }
}

static void a_state_rolls_back_bit_for_bit(NO_STATE) {
    FOR_EACH_SEED(seed, 120) {
        test_random random = {seed};
        random_effect(&random, &effect);
        test_heap heap = {0};
        sil_system_def def = sil_default_system_def();
        def.host.allocator = test_allocator(&heap);
        def.seed = seed;
        sil_system *const system = sil_create_system(&def);
        sil_play_effect(system, &effect, 0, ORIGIN);
        sil_style style = sil_default_style();
        style.tint.g = style.recolor.a = 0.5F;
        style.mirror_y = true;
        sil_set_style(system, &style);
        double now = 0;
        wander(system, random, &now, 12);
        // It need not be aligned.
        const size_t size = sil_save_system_state(system, bytes + 1, sizeof bytes - 1);
        const uint64_t checksum = sil_get_checksum(system);
        const uint64_t picture = hash_of_quads(system, 0.4F);
        double later = now;
        wander(system, (test_random){seed + 99}, &later, 12);
        const uint64_t future = sil_get_checksum(system);

        sil_system *const peer = start_effect(&effect, 12345);
        sil_system *const both[] = {system, peer};
        const size_t calls = heap.calls;
        for (int i = 0; i < 2; i++) {
            assert_true(sil_restore_system_state(both[i], bytes + 1, size, NULL));
            assert_int_equal(sil_get_checksum(both[i]), checksum);
            assert_int_equal(hash_of_quads(both[i], 0.4F), picture);
            later = now;
            wander(both[i], (test_random){seed + 99}, &later, 12);
            assert_int_equal(sil_get_checksum(both[i]), future);
        }
        assert_int_equal(heap.calls, calls);
        sil_destroy_system(system);
        sil_destroy_system(peer);
    }
}

static void a_bad_state_is_refused_and_changes_nothing(NO_STATE) {
    sil_find_effect("rocket", &effect);
    sil_system *const system = start_effect(&effect, 0);
    sil_update(system, 1, (sil_vec2){3, 4});
    const size_t size = sil_save_system_state(system, bytes, sizeof bytes);
    assert_int_equal(sil_save_system_state(system, NULL, 0), size);
    sil_update(system, 2, ORIGIN);
    const uint64_t checksum = sil_get_checksum(system);
    sil_error error;
    for (size_t at = 0; at < size; at++) {
        bytes[at] ^= 1 << at % 8;
        assert_false(sil_restore_system_state(system, bytes, size, &error));
        bytes[at] ^= 1 << at % 8;
        assert_false(sil_restore_system_state(system, bytes, at, &error));
    }
    assert_false(sil_restore_system(system, bytes, size, &error));
    assert_int_equal(sil_get_checksum(system), checksum);

    sil_find_effect("campfire", &other);
    sil_play_effect(system, &other, 0, ORIGIN);
    assert_false(sil_restore_system_state(system, bytes, size, &error));
    assert_contains(error.message, "the state is of another effect");
    sil_destroy_system(system);
}

// Looks are not state, so the result is that of the new effect played from the start.
static void new_looks_take_over_exactly(NO_STATE) {
    FOR_EACH_SEED(seed, 80) {
        test_random random = {seed};
        random_effect(&random, &effect);
        other = effect;
        other.emitters[0].color_over_lifetime.keys[0].value.g = 0.123F;
        other.emitters[0].gravity.x = 2;
        sil_system *const swapped = start_effect(&effect, seed);
        sil_system *const fresh = start_effect(&other, seed);
        double now = 0;
        wander(swapped, random, &now, 12);
        now = 0;
        wander(fresh, random, &now, 12);
        assert_true(sil_swap_effect(swapped, &other, NULL));
        assert_int_equal(sil_get_checksum(swapped), sil_get_checksum(fresh));
        assert_int_equal(hash_of_quads(swapped, 0.5F), hash_of_quads(fresh, 0.5F));
        sil_destroy_system(swapped);
        sil_destroy_system(fresh);
    }
}

static void fly_to(sil_system *system, int from, int to) {
    for (int tick = from + 1; tick <= to; tick++) {
        sil_update(system, tick / 60.0, (sil_vec2){(float)tick / 20, 1});
    }
}

// The emitter flies at 3 units a second, and each particle stays where it was born.
static void assert_on_the_path(const sil_system *system, int emitter, int count) {
    const particles list = of_emitter(current_particles(system), emitter);
    assert_in_range(list.count, count - 1, count + 1);
    for (int i = 0; i < list.count; i++) {
        assert_near(list.at[i].x, 3 * (sil_get_elapsed(system) - list.at[i].age), 1e-4);
        assert_near(list.at[i].y, 1, 1e-6);
    }
}

static void a_trail_outlasts_a_new_rate_and_a_rollback(NO_STATE) {
    const sil_emission emissions[] = {sil_continuous(30), sil_by_distance(10, 40)};
    for (int kind = 0; kind < 2; kind++) {
        effect.count = other.count = 0;
        sil_desc *desc = sil_add_emitter(&effect, "smoke", NULL);
        desc->simulation_space = SIL_SPACE_WORLD;
        desc->emission = emissions[kind];
        desc = sil_add_emitter(&other, "sparks", NULL);
        desc->simulation_space = SIL_SPACE_WORLD;
        desc->emission = sil_continuous(50);
        desc->lifetime = exactly(0.5F);
        other.emitters[other.count++] = effect.emitters[0];
        other.emitters[1].emission.rate *= 2;
        other.emitters[1].emission.count *= 2;
        other.emitters[1].lifetime = exactly(0.8F);

        sil_system *const system = start_effect(&effect, 0);
        sil_teleport(system, (sil_vec2){0, 1});
        fly_to(system, 0, 121);
        const size_t size = sil_save_system_state(system, bytes, sizeof bytes);
        fly_to(system, 121, 131);
        assert_true(sil_swap_effect(system, &other, NULL));
        assert_on_the_path(system, 0, 25);
        assert_on_the_path(system, 1, 48);
        assert_true(sil_restore_system_state(system, bytes, size, NULL));
        assert_near(sil_get_elapsed(system), 121 / 60.0, 1e-9);
        assert_on_the_path(system, 1, 48);
        fly_to(system, 121, 141);
        assert_on_the_path(system, 0, 25);
        assert_on_the_path(system, 1, 48);
        sil_destroy_system(system);
    }
}

// The ring has the same size for both, and yet holds other births.
static void a_longer_duration_continues_the_path(NO_STATE) {
    effect.count = 0;
    sil_desc *const desc = sil_add_emitter(&effect, "smoke", NULL);
    desc->simulation_space = SIL_SPACE_WORLD;
    desc->emission = sil_continuous(30);
    desc->duration_seconds = 2;
    sil_system *const system = start_effect(&effect, 0);
    sil_teleport(system, (sil_vec2){0, 1});
    fly_to(system, 0, 151);
    desc->duration_seconds = 5;
    assert_true(sil_swap_effect(system, &effect, NULL));
    assert_on_the_path(system, 0, 30);
    sil_destroy_system(system);
}

static void a_newly_inherited_velocity_comes_from_the_path(NO_STATE) {
    for (int had_velocity = 0; had_velocity < 2; had_velocity++) {
        effect.count = 0;
        sil_desc *const desc = sil_add_emitter(&effect, "smoke", NULL);
        desc->simulation_space = SIL_SPACE_WORLD;
        desc->emission = sil_continuous(4);
        desc->inherit.velocity = (float)had_velocity;
        sil_system *const system = start_effect(&effect, 0);
        sil_teleport(system, (sil_vec2){0, 1});
        fly_to(system, 0, 131);
        desc->emission = sil_continuous(40);
        desc->lifetime = exactly(0.5F);
        desc->inherit.velocity = 1;
        assert_true(sil_swap_effect(system, &effect, NULL));
        const particles list = current_particles(system);
        assert_int_equal(list.count, 20);
        for (int i = 0; i < list.count; i++) {
            assert_near(list.at[i].vx, 3, 1e-3);
        }
        sil_destroy_system(system);
    }
}

// A system learns its start in the world's time when it first gets a world.
static void a_world_may_be_given_after_a_swap(NO_STATE) {
    const sil_world_def def = sil_default_world_def();
    sil_world *const world = sil_create_world(&def);
    sil_world_update(world, 5);
    sil_world_set_clock(world, 0);
    effect.count = 0;
    sil_add_emitter(&effect, "a", NULL)->collide.enabled = true;
    effect.emitters[0].simulation_space = SIL_SPACE_WORLD;
    sil_system *const swapped = start_effect(&effect, 0);
    sil_system *const plain = start_effect(&effect, 0);
    assert_true(sil_swap_effect(swapped, &effect, NULL));
    sil_set_world(swapped, world);
    sil_set_world(plain, world);
    assert_int_equal(sil_get_checksum(swapped), sil_get_checksum(plain));
    sil_destroy_system(swapped);
    sil_destroy_system(plain);
    sil_destroy_world(world);
}

// Whatever comes of it must be a state that the library accepts, and play on as a copy of it does.
static void any_effect_can_replace_any_other(NO_STATE) {
    FOR_EACH_SEED(seed, 200) {
        test_random random = {seed};
        random_effect(&random, &effect);
        random_effect(&random, &other);
        sil_system *const system = start_effect(&effect, seed);
        double now = 0;
        wander(system, random, &now, 15);
        assert_true(sil_swap_effect(system, &other, NULL));
        assert_near(sil_get_elapsed(system), now, 1e-7);
        const particles list = drawn_particles(system, 0.5F);
        for (int i = 0; i < list.count; i++) {
            assert_true(isfinite(list.at[i].x) && list.at[i].age >= 0);
        }
        sil_system *const copy = start_effect(&effect, 0);
        assert_true(
            sil_restore_system(copy, bytes, sil_save_system(system, bytes, sizeof bytes), NULL));
        assert_true(sil_restore_system_state(
            system, bytes, sil_save_system_state(system, bytes, sizeof bytes), NULL));
        double same = now;
        wander(system, random, &now, 3);
        wander(copy, random, &same, 3);
        assert_int_equal(hash_of_quads(system, 0.5F), hash_of_quads(copy, 0.5F));
        sil_destroy_system(system);
        sil_destroy_system(copy);
    }
}

static void a_stopped_emitter_stays_stopped(NO_STATE) {
    effect.count = 0;
    sil_add_emitter(&effect, "a", NULL);
    other = effect;
    other.emitters[0].emission = sil_continuous(100);
    sil_add_emitter(&other, "b", NULL);
    sil_system *const system = start_effect(&effect, 0);
    sil_update(system, 0.5, ORIGIN);
    sil_stop_emitting(system);
    sil_update(system, 0.8, ORIGIN);
    assert_true(sil_swap_effect(system, &other, NULL));
    assert_int_equal(sil_get_living_count(system), 51 + 6);
    sil_update(system, 1.5, ORIGIN);
    assert_true(sil_is_finished(system));
    sil_destroy_system(system);
}

static void a_swap_that_fails_changes_nothing(NO_STATE) {
    test_heap heap = {0};
    sil_system_def def = sil_default_system_def();
    def.host.allocator = test_allocator(&heap);
    sil_system *const system = sil_create_system(&def);
    sil_find_effect("sparks", &effect);
    sil_find_effect("rocket", &other);
    sil_error error;
    assert_false(sil_swap_effect(system, &effect, &error));
    assert_contains(error.message, "no effect to replace");
    sil_play_effect(system, &effect, 0, ORIGIN);
    const uint64_t checksum = sil_get_checksum(system);
    for (size_t step = 1; step <= 2; step++) {
        heap.fail_only = heap.calls + step;
        assert_false(sil_swap_effect(system, &other, &error));
        assert_int_equal(error.code, SIL_ERROR_MEMORY);
    }
    other.emitters[1].friction = -1;
    assert_false(sil_swap_effect(system, &other, &error));
    assert_string_equal(error.field, "friction");
    assert_int_equal(sil_get_checksum(system), checksum);
    sil_destroy_system(system);
    assert_int_equal(heap.live_bytes, 0);
}

TEST_MAIN(TEST(a_state_rolls_back_bit_for_bit), TEST(a_bad_state_is_refused_and_changes_nothing),
          TEST(new_looks_take_over_exactly), TEST(a_trail_outlasts_a_new_rate_and_a_rollback),
          TEST(any_effect_can_replace_any_other), TEST(a_longer_duration_continues_the_path),
          TEST(a_newly_inherited_velocity_comes_from_the_path),
          TEST(a_world_may_be_given_after_a_swap), TEST(a_stopped_emitter_stays_stopped),
          TEST(a_swap_that_fails_changes_nothing))
