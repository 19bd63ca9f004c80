// What the library promises, for random effects over every feature.
#include "support/flight.h"
#include "support/voyage.h"

#include <math.h>

static void seeking_equals_running(NO_STATE) {
    int seen = 0;
    FOR_EACH_SEED(seed, 200) {
        voyage *trip = random_voyage(seed);
        const sil_emitter_path path = voyage_path(trip);
        sil_system *run = start_voyage(trip);
        sil_system *sought = start_voyage(trip);
        for (int tick = 0, to = 1 + (int)(seed % 5); to <= VOYAGE_TICKS;
             tick = to, to = 3 * to + 2) {
            sail(run, trip, tick, to);
            assert_true(sil_seek(sought, voyage_time(trip, (int)(seed * 7 % 61)), &path));
            assert_true(sil_seek(sought, voyage_time(trip, to), &path));
            // For an effect that inherits nothing, these two zeros stand for values left out.
            if (trip->states[to].scale == 0 && trip->states[to].amount == 0) {
                steer(sought, &trip->states[to]);
            }
            assert_same_systems(sought, run);
            seen += (int)sil_get_living_count(run);
        }
        sil_destroy_system(run);
        sil_destroy_system(sought);
    }
    assert_true(seen > 10000);
}

static void seeking_equals_running_at_any_pace_after_a_stop_and_from_before_the_start(NO_STATE) {
    FOR_EACH_SEED(seed, 150) {
        voyage *trip = random_voyage(seed);
        const sil_emitter_path path = voyage_path(trip);
        sil_system *systems[2];
        for (int i = 0; i < 2; i++) {
            systems[i] = start_voyage(trip);
            sil_set_time_scale(systems[i], 0.3 + (double)(seed % 3));
            sail(systems[i], trip, 0, 6);
            if (seed % 2) {
                sil_stop_emitting(systems[i]);
            }
        }
        sail(systems[0], trip, 6, 11);
        assert_true(sil_seek(systems[1], voyage_time(trip, -3), &path));
        assert_int_equal(sil_get_living_count(systems[1]), 0);
        if (seed % 4 < 2) {
            assert_true(sil_seek(systems[1], voyage_time(trip, 8), &path));
        } else {
            assert_true(sil_update(systems[1], trip->origin, trip->states[0].position));
            sail(systems[1], trip, 0, 8);
        }
        sail(systems[1], trip, 8, 11);
        assert_same_systems(systems[1], systems[0]);
        sil_destroy_system(systems[0]);
        sil_destroy_system(systems[1]);
    }
}

static void assert_same_moment(const particle *now, const particle *then) {
    // The two ages round apart, and the fastest particles show that.
    const double slack = 2e-3 + 2e-6 * hypotf(then->vx, then->vy) + 1e-5 * hypotf(then->x, then->y);
    assert_near(now->age, then->age, 1e-6);
    assert_near(now->x, then->x, slack);
    assert_near(now->y, then->y, slack);
    assert_near(now->lifetime, then->lifetime, 0);
}

static int compare_with_last_update(particles previous, particles last) {
    int compared = 0;
    for (int i = 0; i < previous.count; i++) {
        const particle *const now = &previous.at[i];
        const particle *const then = find_birth(of_emitter(last, now->emitter), now->birth);
        if (then != NULL) {
            assert_same_moment(now, then);
            compared++;
        } else {
            assert_near(now->age, 0, 1e-6);
        }
    }
    return compared;
}

static void the_previous_sample_is_the_same_life_at_the_last_update_or_at_birth(NO_STATE) {
    int compared = 0;
    FOR_EACH_SEED(seed, 150) {
        voyage *trip = random_voyage(seed);
        trip->interval = 0.11;
        sil_system *system = start_voyage(trip);
        // Prewarmed particles appear at some age when the delay ends.
        sail(system, trip, 0, 10);
        for (int tick = 10; tick < 15; tick++) {
            const particles last = current_particles(system);
            sail(system, trip, tick, tick + 1);
            if (!trip->states[tick + 1].teleported) {
                compared += compare_with_last_update(previous_particles(system), last);
                compare_with_last_update(drawn_particles(system, 0), last);
            }
            assert_same_particles(drawn_particles(system, 1), current_particles(system));
        }
        sil_destroy_system(system);
    }
    assert_true(compared > 10000);
}

static void assert_all_among(particles some, particles all) {
    for (int i = 0; i < some.count; i++) {
        const particle *const twin =
            find_birth(of_emitter(all, some.at[i].emitter), some.at[i].birth);
        assert_non_null(twin);
        assert_memory_equal(&some.at[i], twin, sizeof *twin);
    }
}

static bool emits_by_distance(const sil_effect *effect) {
    bool does = false;
    for (int i = 0; i < effect->count; i++) {
        does |= effect->emitters[i].emission.mode == SIL_EMISSION_DISTANCE;
    }
    return does;
}

static void after_stop_emitting_the_living_finish_undisturbed(NO_STATE) {
    FOR_EACH_SEED(seed, 120) {
        voyage *trip = random_voyage(seed);
        trip->interval = 0.25;
        sil_system *running = start_voyage(trip);
        sil_system *stopped = start_voyage(trip);
        const int stop = (int)(seed % 9);
        sail(running, trip, 0, stop);
        sail(stopped, trip, 0, stop);
        sil_stop_emitting(stopped);
        assert_same_particles(current_particles(stopped), current_particles(running));
        for (int tick = stop; !sil_is_finished(stopped); tick++) {
            assert_true(sil_is_enabled(stopped) && tick < VOYAGE_TICKS);
            sail(running, trip, tick, tick + 1);
            sail(stopped, trip, tick, tick + 1);
            const particles left = current_particles(stopped);
            for (int i = 0; i < left.count; i++) {
                assert_true(has_parent(&trip->effect.emitters[left.at[i].emitter]) ||
                            left.at[i].age >= (tick + 1 - stop) * 0.25 - 1e-6);
            }
            // New births by distance would take the slots of the old.
            if (!emits_by_distance(&trip->effect)) {
                assert_all_among(left, current_particles(running));
            }
        }
        assert_false(sil_is_enabled(stopped));
        assert_int_equal(sil_get_living_count(stopped), 0);
        sil_destroy_system(running);
        sil_destroy_system(stopped);
    }
}

static void a_loop_is_the_same_bytes_a_period_and_a_year_later(NO_STATE) {
    static const double periods[] = {0.3, 1, 1.7, 2.5};
    static sil_effect effect;
    int seen = 0;
    FOR_EACH_SEED(seed, 150) {
        test_random random = {seed};
        const double period = periods[seed % 4];
        random_loop(&random, period, &effect);
        const double time = random_int(&random, 1, 200) / 60.0;
        const double later[] = {0, period, 7 * period, 12e6 * period};
        particles first = {0};
        uint64_t first_quads = 0;
        sil_system *system = start_effect(&effect, seed);
        for (size_t i = 0; i < SIL_COUNT_OF(later); i++) {
            assert_true(sil_update(system, later[i] + (time - 1.0 / 60), ORIGIN));
            assert_true(sil_update(system, later[i] + time, ORIGIN));
            const particles list = current_particles(system);
            for (int k = 0; k < list.count; k++) {
                list.at[k].birth = 0;
            }
            first = i == 0 ? list : first;
            first_quads = i == 0 ? hash_of_quads(system, 0.4F) : first_quads;
            assert_same_particles(list, first);
            assert_int_equal(hash_of_quads(system, 0.4F), first_quads);
        }
        seen += first.count;
        sil_destroy_system(system);
    }
    assert_true(seen > 5000);
}

static sil_system *voyage_on(sil_simd simd, const voyage *trip) {
    sil_host host = sil_default_host();
    host.simd_cap = simd;
    sil_system *system = start_voyage_on(&host, trip);
    sail(system, trip, 0, 13);
    return system;
}

static void every_instruction_set_and_flush_mode_gives_the_same_bits(NO_STATE) {
    FOR_EACH_SEED(seed, 200) {
        const voyage *trip = random_voyage(seed);
        set_flush_to_zero(false);
        sil_system *plain = voyage_on(SIL_SIMD_SCALAR, trip);
        const particles current = current_particles(plain);
        const particles previous = previous_particles(plain);
        const uint64_t quads = hash_of_quads(plain, 0.3F);
        set_flush_to_zero(flush_to_zero_is_asked_for());
        FOR_EACH_SIMD(simd) {
            sil_system *wide = voyage_on(simd, trip);
            assert_same_particles(current_particles(wide), current);
            assert_same_particles(previous_particles(wide), previous);
            assert_int_equal(hash_of_quads(wide, 0.3F), quads);
            assert_int_equal(sil_get_checksum(wide), sil_get_checksum(plain));
            sil_destroy_system(wide);
        }
        sil_destroy_system(plain);
    }
}

static void nothing_allocates_after_play(NO_STATE) {
    static uint8_t bytes[1 << 17];
    FOR_EACH_SEED(seed, 60) {
        voyage *trip = random_voyage(seed);
        const sil_emitter_path path = voyage_path(trip);
        test_heap heap = {0};
        sil_host host = sil_default_host();
        host.allocator = test_allocator(&heap);
        sil_system *system = start_voyage_on(&host, trip);
        const size_t calls = heap.calls;
        sail(system, trip, 0, 20);
        hash_of_quads(system, 0.5F);
        assert_true(sil_seek(system, voyage_time(trip, 50), &path));
        assert_true(
            sil_restore_system(system, bytes, sil_save_system(system, bytes, sizeof bytes), NULL));
        sil_restart(system, 0, ORIGIN);
        assert_true(sil_play_effect(system, &trip->effect, 0, ORIGIN));
        assert_int_equal(heap.calls, calls);
        sil_destroy_system(system);
        assert_int_equal(heap.live_bytes, 0);
    }
}

TEST_MAIN(TEST(seeking_equals_running),
          TEST(seeking_equals_running_at_any_pace_after_a_stop_and_from_before_the_start),
          TEST(the_previous_sample_is_the_same_life_at_the_last_update_or_at_birth),
          TEST(after_stop_emitting_the_living_finish_undisturbed),
          TEST(a_loop_is_the_same_bytes_a_period_and_a_year_later),
          TEST(every_instruction_set_and_flush_mode_gives_the_same_bits),
          TEST(nothing_allocates_after_play))
