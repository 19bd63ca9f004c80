#include "support/flight.h"
#include "support/saved.h"
#include "support/voyage.h"

#include <math.h>
#include <stdlib.h>

static sil_system *inert_system(void) {
    const sil_system_def def = sil_default_system_def();
    return sil_create_system(&def);
}

// One copy takes every snapshot, so nothing of an earlier effect may stay behind.
static void a_restored_system_is_the_saved_one_and_runs_on_like_it(NO_STATE) {
    sil_system *copy = inert_system();
    FOR_EACH_SEED(seed, 200) {
        const voyage *trip = random_voyage(seed);
        sil_system *system = start_voyage(trip);
        const int tick = (int)(seed % 23);
        sail(system, trip, 0, tick);
        sil_set_paused(system, seed % 7 == 0);
        if (seed % 3 == 0) {
            sil_stop_emitting(system);
        } else if (seed % 11 == 0) {
            sil_stop(system);
        }
        const saved snapshot = save_system(system);
        assert_true(sil_restore_system(copy, snapshot.bytes, snapshot.size, NULL));
        assert_same_systems(copy, system);
        sail(system, trip, tick, tick + 4);
        sail(copy, trip, tick, tick + 4);
        assert_same_systems(copy, system);
        sil_destroy_system(system);
        free(snapshot.bytes);
    }
    sil_destroy_system(copy);
}

// What tests/formats/system-1-rich.snapshot holds.
static sil_system *sample_system(void) {
    static sil_effect effect;
    effect.count = 0;
    sil_desc *const wake = add_burst(&effect, "wake", 1, 1);
    wake->simulation_space = SIL_SPACE_WORLD;
    wake->emission = sil_by_distance(1.5, 5);
    wake->inherit =
        (sil_inherit){.rotation = true, .scale = true, .velocity = 0.5F, .amount = true};
    wake->gravity = (sil_vec2){0, -9};
    wake->ground = (sil_ground){.enabled = true, .y = -2, .restitution = 0.75F};
    wake->palette = (sil_palette){2, {{1, 0, 0, 1}, {0, 1, 1, 0.5F}}};
    sil_desc *const spray = add_burst(&effect, "spray", 2, 0.75F);
    sil_set_on_death(spray, "wake", NULL);
    spray->repeat = (sil_repeat){0.125, 2};
    spray->speed = sil_range_float(1, 2);
    spray->speed_over_lifetime = (sil_float_curve){2, {{0.25F, 1, SIL_EASE_SMOOTH}, {1, 0, 0}}};
    spray->shape.type = SIL_SHAPE_LINE;
    spray->shape.points = (sil_points){2, {{-1, 0}, {1, 0.5F}}};
    spray->noise.strength = 0.25F;
    sil_desc *const glow = add_burst(&effect, "glow", 2, 1.5F);
    glow->loop_seconds = 0.5;
    glow->orbit.start_radius = exactly(2);
    glow->flipbook.columns = 4;

    sil_system *system = start_effect(&effect, 42);
    sil_set_rotation(system, 30);
    sil_set_scale(system, 2);
    sil_update(system, 0.5, (sil_vec2){2, 0});
    sil_set_amount(system, 0.75F);
    sil_update(system, 1.5, (sil_vec2){2, 2});
    sil_stop_emitting(system);
    return system;
}

static void the_rich_sample_of_version_1_opens_whole(NO_STATE) {
    sil_system *made = sample_system();
    const saved sample = read_sample("system-1-rich.snapshot");
    assert_memory_equal(sample.bytes, "SILSYSTM\1\0\0\0\0\0\0\0", 16);
    sil_system *restored = inert_system();
    assert_true(sil_restore_system(restored, sample.bytes, sample.size, NULL));
    for (int emitter = 0; emitter < 3; emitter++) {
        assert_true(of_emitter(current_particles(restored), emitter).count > 0);
    }
    assert_same_but_for_the_dying(restored, made);
    sil_destroy_system(restored);
    sil_destroy_system(made);
    free(sample.bytes);
}

static void run_a_little(sil_system *system) {
    static sil_effect effect;
    sil_get_effect(system, &effect);
    const uint32_t slots = sil_get_effect_particle_count(&effect);
    assert_true(slots > 0 || !sil_has_desc(system));
    if (slots > 1000 || sil_get_elapsed(system) > 1e9) {
        return;
    }
    sil_block block;
    sil_set_clock(system, 0);
    for (int step = 1; step <= 2; step++) {
        for (int index = 0; index < sil_get_block_count(system); index++) {
            for (int i = sil_sample(system, index, &block) - 1; i >= 0; i--) {
                assert_true(isfinite(block.samples.x[i]) && isfinite(block.samples.width[i]));
            }
        }
        assert_true(sil_update(system, step * 0.1, (sil_vec2){(float)step, 0}));
    }
}

// A peer can send a wrong state with a right checksum.
static void whatever_passes_the_checksum_is_refused_or_safe_to_run(NO_STATE) {
    sil_system *system = sample_system();
    const saved whole = save_system(system);
    int refused = 0;
    for (size_t bit = 0; bit < 8 * (whole.size - 8); bit++) {
        const saved changed = copy_of_start(whole, whole.size);
        changed.bytes[bit / 8] ^= 1U << bit % 8;
        assert_false(sil_restore_system(system, changed.bytes, changed.size, NULL));
        reseal(changed);
        const uint64_t before = sil_get_checksum(system);
        if (sil_restore_system(system, changed.bytes, changed.size, NULL)) {
            run_a_little(system);
            assert_true(sil_restore_system(system, whole.bytes, whole.size, NULL));
        } else {
            assert_int_equal(sil_get_checksum(system), before);
            refused++;
        }
        free(changed.bytes);
    }
    assert_in_range(refused, whole.size, 7 * whole.size);
    sil_destroy_system(system);
    free(whole.bytes);
}

static void a_local_state_without_records_is_under_256_bytes(NO_STATE) {
    FOR_EACH_SEED(seed, 50) {
        voyage *trip = random_voyage(seed);
        for (int i = 0; i < trip->effect.count; i++) {
            sil_desc *const desc = &trip->effect.emitters[i];
            if (!has_parent(desc)) {
                desc->simulation_space = SIL_SPACE_LOCAL;
                desc->inherit = (sil_inherit){0};
            }
            if (desc->emission.mode == SIL_EMISSION_DISTANCE) {
                desc->emission = sil_continuous(3);
            }
        }
        sil_system *system = start_voyage(trip);
        const size_t size = sil_save_system(system, NULL, 0);
        sail(system, trip, 0, 30);
        assert_int_equal(sil_get_record_count(system), 0);
        assert_in_range(sil_get_state_bytes(system), 1, 255);
        // Only the rotation, scale and amount may have been added.
        assert_in_range(sil_save_system(system, NULL, 0), size, size + 24);
        sil_destroy_system(system);
    }
}

static void playing_or_restoring_without_memory_changes_nothing(NO_STATE) {
    static sil_effect large;
    large.count = 0;
    add_burst(&large, "a", 100000, 1)->inherit.scale = true;
    sil_set_on_death(add_burst(&large, "b", 1, 1), "a", NULL);
    sil_system *source = start_effect(&large, 0);
    const saved snapshot = save_system(source);
    FOR_EACH_SEED(seed, 20) {
        const voyage *trip = random_voyage(seed);
        test_heap heap = {0};
        sil_host host = sil_default_host();
        host.allocator = test_allocator(&heap);
        sil_system *system = start_voyage_on(&host, trip);
        sil_system *twin = start_voyage(trip);
        heap.fail_from = heap.calls + 1;
        sil_error error;
        assert_false(sil_play_effect(system, &large, 0, ORIGIN));
        assert_false(sil_restore_system(system, snapshot.bytes, snapshot.size, &error));
        assert_contains(error.message, "out of memory");
        sail(system, trip, 0, 9);
        sail(twin, trip, 0, 9);
        assert_same_systems(system, twin);
        sil_destroy_system(twin);
        sil_destroy_system(system);
        assert_int_equal(heap.live_bytes, 0);
    }
    sil_destroy_system(source);
    free(snapshot.bytes);
}

TEST_MAIN(TEST(a_restored_system_is_the_saved_one_and_runs_on_like_it),
          TEST(the_rich_sample_of_version_1_opens_whole),
          TEST(whatever_passes_the_checksum_is_refused_or_safe_to_run),
          TEST(a_local_state_without_records_is_under_256_bytes),
          TEST(playing_or_restoring_without_memory_changes_nothing))
