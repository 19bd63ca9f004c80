#include "support/flight.h"
#include "support/saved.h"

#include <stdlib.h>
#include <string.h>

static sil_system *inert_system(test_heap *heap) {
    sil_system_def def = sil_default_system_def();
    if (heap != NULL) {
        def.host.allocator = test_allocator(heap);
    }
    return sil_create_system(&def);
}

static void a_restored_system_is_the_saved_one_and_runs_on_like_it(NO_STATE) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        test_random random = {seed};
        const sil_desc desc = random_desc(&random);
        const flight way = random_flight(&random);
        sil_system *system = start_flight(&way, &desc);
        sil_set_layer(system, -3, 0.5F);
        fly(system, &way, way.start_tick, 70);
        sil_set_time_scale(system, (double)(seed % 5) / 2);
        sil_set_paused(system, seed % 7 == 0);
        if (seed % 3 == 0) {
            sil_stop_emitting(system);
        } else if (seed % 11 == 0) {
            sil_stop(system);
        }
        const saved snapshot = save_system(system);
        sil_system *copy = inert_system(NULL);
        assert_true(sil_restore_system(copy, snapshot.bytes, snapshot.size, NULL));
        assert_int_equal(sil_get_layer(copy), -3);
        assert_same_systems(copy, system);
        fly(system, &way, 70, 80);
        fly(copy, &way, 70, 80);
        assert_same_systems(copy, system);
        sil_destroy_system(copy);
        sil_destroy_system(system);
        free(snapshot.bytes);
    }
}

// What tests/formats/system-1.snapshot holds.
static sil_system *sample_system(void) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.emission = sil_continuous(6);
    desc.lifetime = sil_range_float(0.5F, 1.5F);
    desc.speed = sil_range_float(1, 2);
    desc.face_direction = true;
    desc.color_over_lifetime.keys[1].value = (sil_color){1, 0.5F, 0, 0};
    desc.size_over_lifetime.keys[0].value = (sil_vec2){2, 3};
    desc.seed_salt = 77;
    desc.deposit = 0.25;
    sil_set_sprite(&desc, "spark", NULL);
    sil_system *system = start_system(&desc, 42, (sil_vec2){1, 2});
    sil_update(system, 1, (sil_vec2){3, -1});
    sil_set_time_scale(system, 0.5);
    sil_update(system, 3, (sil_vec2){-2, 0});
    sil_stop_emitting(system);
    return system;
}

static void the_sample_of_version_1_opens_whole(NO_STATE) {
    const saved sample = read_sample("system-1.snapshot");
    assert_memory_equal(sample.bytes, "SILSYSTM\1\0\0\0\0\0\0\0", 16);
    sil_system *restored = inert_system(NULL);
    sil_system *made = sample_system();
    assert_true(sil_restore_system(restored, sample.bytes, sample.size, NULL));
    assert_true(sil_get_living_count(restored) > 0);
    assert_same_but_for_the_dying(restored, made);
    sil_destroy_system(restored);
    sil_destroy_system(made);
    free(sample.bytes);
}

static void a_local_state_is_under_256_bytes_at_any_count(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(1e7);
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_stop_emitting(system);
    assert_in_range(sil_save_system(system, NULL, 0), 1, 255);
    assert_in_range(sil_get_state_bytes(system), 1, 255);
    sil_destroy_system(system);
}

static void a_buffer_that_is_too_small_is_left_alone(NO_STATE) {
    sil_system *system = sample_system();
    const uint8_t zeros[64] = {0};
    uint8_t buffer[sizeof zeros] = {0};
    assert_true(sil_save_system(system, buffer, sizeof buffer) > sizeof buffer);
    assert_memory_equal(buffer, zeros, sizeof zeros);
    sil_destroy_system(system);
}

static void assert_refused(sil_system *system, saved snapshot, const char *cause) {
    const uint64_t before = sil_get_checksum(system);
    sil_error error;
    assert_false(sil_restore_system(system, snapshot.bytes, snapshot.size, &error));
    assert_contains(error.message, cause);
    assert_int_equal(sil_get_checksum(system), before);
}

static void every_cut_and_every_flipped_bit_is_refused(NO_STATE) {
    sil_system *system = sample_system();
    const saved whole = save_system(system);
    sil_update(system, 3.5, ORIGIN);
    for (size_t size = 0; size < whole.size; size++) {
        const saved cut = copy_of_start(whole, size);
        assert_refused(system, cut, size < 8 ? "snapshot" : "truncated");
        free(cut.bytes);
    }
    for (size_t bit = 0; bit < 8 * whole.size; bit++) {
        whole.bytes[bit / 8] ^= 1U << bit % 8;
        assert_refused(system, whole, "snapshot");
        whole.bytes[bit / 8] ^= 1U << bit % 8;
    }
    whole.bytes[8] = 200;
    reseal(whole);
    assert_refused(system, whole, "version 200");
    sil_destroy_system(system);
    free(whole.bytes);
}

// A peer can send a wrong state with a right checksum.
static void whatever_passes_the_checksum_is_refused_or_safe_to_run(NO_STATE) {
    sil_system *system = sample_system();
    const saved whole = save_system(system);
    int refused = 0;
    for (size_t bit = 0; bit < 8 * (whole.size - 8); bit++) {
        const saved changed = copy_of_start(whole, whole.size);
        changed.bytes[bit / 8] ^= 1U << bit % 8;
        reseal(changed);
        if (!sil_restore_system(system, changed.bytes, changed.size, NULL)) {
            refused++;
        } else {
            const sil_desc desc = sil_get_desc(system);
            assert_true(sil_try_validate(&desc, NULL));
            assert_true(sil_get_living_count(system) <= sil_get_particle_count(&desc));
        }
        free(changed.bytes);
    }
    assert_in_range(refused, whole.size, 7 * whole.size);
    sil_destroy_system(system);
    free(whole.bytes);
}

static void restoring_without_memory_changes_nothing(NO_STATE) {
    const saved sample = read_sample("system-1.snapshot");
    test_heap heap = {.fail_from = 2};
    sil_system *system = inert_system(&heap);
    assert_refused(system, sample, "out of memory");
    sil_destroy_system(system);
    assert_int_equal(heap.live_bytes, 0);
    free(sample.bytes);
}

static void the_checksum_tells_apart_what_looks_different(NO_STATE) {
    enum { WAYS = 6 };
    uint64_t checksums[WAYS];
    for (int way = 0; way < WAYS; way++) {
        sil_desc desc = sil_default_desc();
        desc.simulation_space = SIL_SPACE_WORLD;
        desc.friction = way == 1 ? 1 : 0;
        sil_system *system = start_system(&desc, way == 2, ORIGIN);
        sil_update(system, 0.3, (sil_vec2){way == 3 ? 1 : 0, 0});
        sil_update(system, 0.4, ORIGIN);
        sil_update(system, way == 4 ? 0.500001 : 0.5, ORIGIN);
        sil_set_paused(system, way == 5);
        checksums[way] = sil_get_checksum(system);
        for (int other = 0; other < way; other++) {
            assert_int_not_equal(checksums[way], checksums[other]);
        }
        sil_destroy_system(system);
    }
}

TEST_MAIN(TEST(a_restored_system_is_the_saved_one_and_runs_on_like_it),
          TEST(the_sample_of_version_1_opens_whole),
          TEST(a_local_state_is_under_256_bytes_at_any_count),
          TEST(a_buffer_that_is_too_small_is_left_alone),
          TEST(every_cut_and_every_flipped_bit_is_refused),
          TEST(whatever_passes_the_checksum_is_refused_or_safe_to_run),
          TEST(restoring_without_memory_changes_nothing),
          TEST(the_checksum_tells_apart_what_looks_different))
