// Playing on a system that has played before, which keeps what it can of its plans.
#include "support/effects.h"

#include <math.h>

static uint8_t bytes[1 << 20];
static sil_effect effect, other;

static void wander(sil_system *system, test_random random, int steps) {
    double now = sil_get_clock_time(system, sil_get_elapsed(system));
    for (int i = 0; i < steps; i++) {
        sil_set_rotation(system, (float)random_between(&random, -200, 200));
        sil_set_scale(system, (float)random_between(&random, 0, 2));
        now += random_between(&random, 0.001, 0.2);
        assert_true(sil_update(system, now, random_vec2(&random, 9)));
    }
    sil_set_rotation(system, 0);
    sil_set_scale(system, 1);
}

// Plays `played`, and compares what follows with the same on a new system.
static void assert_plays_as_new(sil_system *used, const sil_effect *played, uint64_t seed) {
    sil_system *const fresh = start_effect(played, seed);
    assert_true(sil_play_effect(used, played, 0, ORIGIN));
    for (uint64_t round = 0; round < 3; round++) {
        assert_int_equal(sil_get_checksum(used), sil_get_checksum(fresh));
        assert_int_equal(hash_of_quads(used, 0.4F), hash_of_quads(fresh, 0.4F));
        wander(used, (test_random){seed + round}, 5);
        wander(fresh, (test_random){seed + round}, 5);
    }
    sil_destroy_system(fresh);
}

static void the_same_effect_plays_as_on_a_new_system(NO_STATE) {
    FOR_EACH_SEED(seed, 100) {
        test_random random = {seed};
        random_effect(&random, &effect);
        sil_system *const system = start_effect(&effect, seed + 1);
        wander(system, random, 12);
        sil_stop_emitting(system);
        sil_set_seed(system, seed);
        assert_plays_as_new(system, &effect, seed);

        // A snapshot brings its own emitters, and the time at which their births ended.
        sil_stop_emitting(system);
        assert_true(
            sil_restore_system(system, bytes, sil_save_system(system, bytes, sizeof bytes), NULL));
        sil_get_effect(system, &other);
        assert_plays_as_new(system, &other, seed);
        sil_destroy_system(system);
    }
}

static void an_effect_that_was_edited_in_place_is_planned_again(NO_STATE) {
    sil_find_effect("torch", &effect);
    sil_system *const system = start_effect(&effect, 7);
    for (int i = 0; i < effect.count; i++) {
        effect.emitters[i].size_over_lifetime.keys[0].value.x *= 2;
        assert_plays_as_new(system, &effect, 7);
    }
    effect.count--;
    assert_plays_as_new(system, &effect, 7);
    sil_destroy_system(system);
}

static void bad_input_is_refused_as_on_a_new_system(NO_STATE) {
    test_complaint complaint = {0};
    sil_system_def def = sil_default_system_def();
    def.host.assert_handler = test_assert_handler(&complaint);
    sil_system *const system = sil_create_system(&def);
    effect.count = 0;
    assert_false(sil_play_effect(system, &effect, 0, ORIGIN));
    sil_find_effect("torch", &effect);
    assert_true(sil_play_effect(system, &effect, 0, ORIGIN));
    sil_update(system, 1, ORIGIN);
    const uint64_t checksum = sil_get_checksum(system);
    assert_false(sil_play_effect(system, &effect, (double)NAN, ORIGIN));
    assert_false(sil_play_effect(system, &effect, 0, (sil_vec2){INFINITY, 0}));
    effect.emitters[effect.count - 1].friction = -1;
    assert_false(sil_play_effect(system, &effect, 0, ORIGIN));
    assert_int_equal(complaint.count, 4);
    assert_contains(complaint.message, "friction");
    assert_int_equal(sil_get_checksum(system), checksum);
    sil_destroy_system(system);
}

static void playing_forgets_the_effect_before_a_swap(NO_STATE) {
    sil_find_effect("torch", &effect);
    sil_find_effect("rocket", &other);
    sil_system *const system = start_effect(&effect, 0);
    const size_t size = sil_save_system_state(system, bytes, sizeof bytes);
    assert_true(sil_swap_effect(system, &other, NULL));
    assert_true(sil_restore_system_state(system, bytes, size, NULL));
    assert_true(sil_play_effect(system, &other, 0, ORIGIN));
    assert_false(sil_restore_system_state(system, bytes, size, NULL));
    sil_destroy_system(system);
}

TEST_MAIN(TEST(the_same_effect_plays_as_on_a_new_system),
          TEST(an_effect_that_was_edited_in_place_is_planned_again),
          TEST(bad_input_is_refused_as_on_a_new_system),
          TEST(playing_forgets_the_effect_before_a_swap))
