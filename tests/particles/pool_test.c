#include "support/flight.h"
#include "support/saved.h"

#include <stdlib.h>

static sil_desc puff(float lifetime) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.emission = sil_burst(5);
    desc.speed = sil_range_float(1, 2);
    desc.lifetime = sil_range_float(lifetime, lifetime);
    return desc;
}

static sil_pool *pool_of(size_t capacity, bool replaces_oldest) {
    sil_pool_def def = sil_default_pool_def();
    def.capacity = capacity;
    def.replaces_oldest = replaces_oldest;
    return sil_create_pool(&def);
}

static bool fire(sil_pool *pool, float lifetime, double now, float x) {
    const sil_desc desc = puff(lifetime);
    sil_shot shot = sil_default_shot();
    shot.position.x = x;
    shot.seed = 8;
    return sil_pool_fire(pool, &desc, now, &shot);
}

static float x_of(const sil_pool *pool, size_t index) {
    return sil_get_position(sil_pool_get_system(pool, index), 1).x;
}

static void shots_go_on_when_the_pool_moves_to_another_clock(NO_STATE) {
    sil_pool *pool = pool_of(1, false);
    assert_true(fire(pool, 1, 3600, 0));
    sil_pool_update(pool, 3600.25);
    sil_pool_set_clock(pool, 10);
    sil_pool_update(pool, 10.5);
    assert_near(sil_get_elapsed(sil_pool_get_system(pool, 0)), 0.75, 0);
    sil_pool_update(pool, 10.75);
    assert_int_equal(sil_pool_get_count(pool), 0);
    sil_destroy_pool(pool);
}

static void a_shot_is_the_effect_that_a_system_would_play(NO_STATE) {
    sil_pool *pool = pool_of(1, false);
    assert_true(fire(pool, 1, 10, 3));
    sil_pool_update(pool, 10.5);
    const sil_desc desc = puff(1);
    sil_system *system = start_system(&desc, 8, (sil_vec2){3, 0});
    sil_update(system, 0.5, (sil_vec2){3, 0});
    assert_int_equal(sil_get_living_count(system), 5);
    assert_same_particles(current_particles(sil_pool_get_system(pool, 0)),
                          current_particles(system));
    sil_destroy_system(system);
    sil_destroy_pool(pool);
}

static void finished_shots_free_their_places_and_the_rest_keep_their_order(NO_STATE) {
    sil_pool *pool = pool_of(3, false);
    assert_true(fire(pool, 5, 0, 1) && fire(pool, 1, 0, 2) && fire(pool, 5, 0, 3));
    assert_false(fire(pool, 5, 0, 9));
    sil_pool_update(pool, 1);
    assert_int_equal(sil_pool_get_count(pool), 2);
    assert_null(sil_pool_get_system(pool, 2));
    assert_true(fire(pool, 5, 1, 4));
    assert_true(x_of(pool, 0) == 1 && x_of(pool, 1) == 3 && x_of(pool, 2) == 4);
    sil_pool_clear(pool);
    assert_int_equal(sil_pool_get_count(pool), 0);
    sil_destroy_pool(pool);
}

static void a_full_pool_can_give_up_its_oldest(NO_STATE) {
    sil_pool *pool = pool_of(2, true);
    assert_true(fire(pool, 5, 0, 1) && fire(pool, 5, 0, 2) && fire(pool, 5, 0, 3));
    assert_int_equal(sil_pool_get_count(pool), 2);
    assert_true(x_of(pool, 0) == 2 && x_of(pool, 1) == 3);
    sil_destroy_pool(pool);
}

static void a_shot_in_the_future_waits(NO_STATE) {
    sil_pool *pool = pool_of(1, false);
    assert_true(fire(pool, 1, 2, 0));
    sil_pool_update(pool, 1);
    assert_int_equal(sil_get_living_count(sil_pool_get_system(pool, 0)), 0);
    sil_pool_update(pool, 2.5);
    assert_int_equal(sil_get_living_count(sil_pool_get_system(pool, 0)), 5);
    sil_destroy_pool(pool);
}

static void a_continuous_shot_emits_for_its_time(NO_STATE) {
    sil_pool *pool = pool_of(1, false);
    const sil_desc desc = sil_default_desc();
    sil_shot shot = sil_default_shot();
    shot.emit_seconds = 0.5;
    assert_true(sil_pool_fire(pool, &desc, 0, &shot));
    sil_pool_update(pool, 0.95);
    assert_int_equal(sil_get_living_count(sil_pool_get_system(pool, 0)), 5);
    sil_pool_update(pool, 1.5);
    assert_int_equal(sil_pool_get_count(pool), 0);
    sil_destroy_pool(pool);
}

// What tests/formats/pool-1.snapshot holds.
static sil_pool *sample_pool(void) {
    sil_pool *pool = pool_of(3, false);
    assert_true(fire(pool, 1, 0, 1) && fire(pool, 5, 0.25, 2));
    sil_pool_update(pool, 0.5);
    return pool;
}

static void a_pool_rolls_back_over_shots_that_began_and_ended(NO_STATE) {
    sil_pool *straight = sample_pool();
    sil_pool *pool = sample_pool();
    uint8_t bytes[2048];
    const saved snapshots[] = {{bytes, sil_save_pool(pool, bytes, sizeof bytes)},
                               read_sample("pool-1.snapshot")};
    for (size_t i = 0; i < SIL_COUNT_OF(snapshots); i++) {
        assert_true(fire(pool, 9, 0.5, 7));
        sil_pool_update(pool, 2);
        assert_int_not_equal(sil_pool_get_checksum(pool), sil_pool_get_checksum(straight));
        assert_true(sil_restore_pool(pool, snapshots[i].bytes, snapshots[i].size, NULL));
        assert_int_equal(sil_pool_get_checksum(pool), sil_pool_get_checksum(straight));
        assert_same_systems(sil_pool_get_system(pool, 0), sil_pool_get_system(straight, 0));
    }
    sil_destroy_pool(pool);
    sil_destroy_pool(straight);
    free(snapshots[1].bytes);
}

static void a_snapshot_that_is_cut_or_does_not_fit_changes_nothing(NO_STATE) {
    const saved sample = read_sample("pool-1.snapshot");
    sil_pool *pool = pool_of(1, false);
    assert_true(fire(pool, 1, 0, 6));
    sil_error error;
    assert_false(sil_restore_pool(pool, sample.bytes, sample.size, &error));
    assert_contains(error.message, "has 2 effects; the pool has room for 1");
    assert_false(sil_restore_pool(pool, sample.bytes, sample.size - 1, &error));
    assert_contains(error.message, "truncated");
    assert_true(sil_pool_get_count(pool) == 1 && x_of(pool, 0) == 6);
    sil_destroy_pool(pool);
    free(sample.bytes);
}

static void a_pool_without_memory_leaks_none(NO_STATE) {
    sil_pool *pool = NULL;
    for (test_heap heap = {.fail_from = 1}; pool == NULL; heap.fail_from++) {
        sil_pool_def def = sil_default_pool_def();
        heap.calls = 0;
        def.host.allocator = test_allocator(&heap);
        pool = sil_create_pool(&def);
        assert_true((pool == NULL) == (heap.calls >= heap.fail_from));
        sil_destroy_pool(pool);
        assert_int_equal(heap.live_bytes, 0);
    }
}

static void a_snapshot_with_a_stopped_shot_is_refused(NO_STATE) {
    enum { FIRST_FLAGS = 4 * 8, IS_STOPPED = 2 };
    sil_pool *pool = pool_of(1, false);
    assert_true(fire(pool, 9, 0, 0));
    uint8_t bytes[2048];
    const saved snapshot = {bytes, sil_save_pool(pool, bytes, sizeof bytes)};
    bytes[FIRST_FLAGS] |= IS_STOPPED;
    reseal(snapshot);
    sil_error error;
    assert_false(sil_restore_pool(pool, bytes, snapshot.size, &error));
    assert_contains(error.message, "stopped");
    sil_destroy_pool(pool);
}

static double age_of(const sil_pool *pool, size_t index) {
    return sil_get_elapsed(sil_pool_get_system(pool, index));
}

static void the_pace_of_a_pool_holds_for_later_and_restored_shots_too(NO_STATE) {
    sil_pool *pool = pool_of(2, false);
    assert_true(fire(pool, 9, 0, 0));
    sil_pool_update(pool, 1);
    uint8_t bytes[2048];
    const size_t size = sil_save_pool(pool, bytes, sizeof bytes);
    sil_pool_set_time_scale(pool, 0.5);
    assert_true(fire(pool, 9, 1, 0));
    sil_pool_update(pool, 2);
    assert_true(age_of(pool, 0) == 1.5 && age_of(pool, 1) == 0.5);

    sil_pool_set_paused(pool, true);
    sil_pool_update(pool, 5);
    assert_same_particles(drawn_particles(sil_pool_get_system(pool, 0), 0),
                          drawn_particles(sil_pool_get_system(pool, 0), 1));
    sil_pool_set_paused(pool, false);
    sil_pool_update(pool, 6);
    assert_true(age_of(pool, 0) == 2 && age_of(pool, 1) == 1);

    assert_true(sil_restore_pool(pool, bytes, size, NULL));
    sil_pool_update(pool, 3);
    assert_near(age_of(pool, 0), 2, 0);
    sil_destroy_pool(pool);
}

static void a_shot_of_zeros_and_a_negative_pace_are_mistakes(NO_STATE) {
    test_complaint complaint = {0};
    sil_pool_def def = sil_default_pool_def();
    def.host.assert_handler = test_assert_handler(&complaint);
    sil_pool *pool = sil_create_pool(&def);
    const sil_desc desc = puff(5);
    assert_false(sil_pool_fire(pool, &desc, 0, &(sil_shot){.seed = 1}));
    assert_contains(complaint.message, "sil_default_shot");
    sil_pool_set_time_scale(pool, -1);
    assert_contains(complaint.message, "scale is -1");
    assert_true(fire(pool, 5, 0, 0));
    sil_pool_update(pool, 1);
    assert_true(age_of(pool, 0) == 1 && complaint.count == 2);
    sil_destroy_pool(pool);
}

static void a_pause_puts_off_a_shot_in_the_future_by_its_length(NO_STATE) {
    sil_pool *pool = pool_of(1, false);
    assert_true(fire(pool, 9, 5, 0));
    sil_pool_set_paused(pool, true);
    sil_pool_update(pool, 0);
    sil_pool_update(pool, 1);
    sil_pool_set_paused(pool, false);
    sil_pool_update(pool, 8);
    assert_near(age_of(pool, 0), 2, 0);
    sil_destroy_pool(pool);
}

TEST_MAIN(TEST(a_pause_puts_off_a_shot_in_the_future_by_its_length),
          TEST(the_pace_of_a_pool_holds_for_later_and_restored_shots_too),
          TEST(a_shot_of_zeros_and_a_negative_pace_are_mistakes),
          TEST(a_shot_is_the_effect_that_a_system_would_play),
          TEST(finished_shots_free_their_places_and_the_rest_keep_their_order),
          TEST(a_full_pool_can_give_up_its_oldest), TEST(a_shot_in_the_future_waits),
          TEST(shots_go_on_when_the_pool_moves_to_another_clock),
          TEST(a_continuous_shot_emits_for_its_time),
          TEST(a_pool_rolls_back_over_shots_that_began_and_ended),
          TEST(a_snapshot_that_is_cut_or_does_not_fit_changes_nothing),
          TEST(a_snapshot_with_a_stopped_shot_is_refused), TEST(a_pool_without_memory_leaks_none))
