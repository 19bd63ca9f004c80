#include "support/flight.h"

static void after_stop_emitting_the_living_finish_unchanged_and_none_is_born(NO_STATE) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        test_random random = {seed};
        const sil_desc desc = random_desc(&random);
        const flight way = {.seed = seed, .interval = 0.05};
        sil_system *ending = start_flight(&way, &desc);
        sil_system *going = start_flight(&way, &desc);
        const int last = random_int(&random, 0, 60);
        fly(ending, &way, 0, last);
        fly(going, &way, 0, last);
        const particles left = current_particles(ending);
        sil_stop_emitting(ending);
        for (int tick = last; !sil_is_finished(ending); tick++) {
            assert_true(sil_is_enabled(ending));
            assert_true((tick - last) * way.interval < desc.lifetime.max + 1e-6);
            fly(ending, &way, tick, tick + 1);
            fly(going, &way, tick, tick + 1);
            particles expected = current_particles(going);
            while (expected.count > 0 && !find_birth(left, expected.at[expected.count - 1].birth)) {
                expected.count--;
            }
            assert_same_particles(current_particles(ending), expected);
        }
        assert_false(sil_is_enabled(ending));
        sil_destroy_system(ending);
        sil_destroy_system(going);
    }
}

static void a_restart_emits_again(NO_STATE) {
    const sil_desc desc = sil_default_desc();
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_stop_emitting(system);
    sil_update(system, 9, ORIGIN);
    assert_true(sil_is_finished(system));
    sil_restart(system, 9, ORIGIN);
    sil_update(system, 14, ORIGIN);
    assert_false(sil_is_finished(system));
    assert_same_particles(current_particles(system), particles_at(&desc, 5));
    sil_destroy_system(system);
}

static void count_deaths(const sil_deaths *reported, void *user) {
    *(int *)user += reported->count;
}

static void every_birth_before_the_end_dies_once(NO_STATE) {
    const sil_desc desc = sil_default_desc();
    sil_system *system = start_system(&desc, 0, ORIGIN);
    int deaths = 0;
    sil_update_with_deaths(system, 2.55, ORIGIN, count_deaths, &deaths);
    sil_stop_emitting(system);
    for (int step = 0; step < 20; step++) {
        sil_update_with_deaths(system, 2.6 + step * 0.13, ORIGIN, count_deaths, &deaths);
    }
    assert_int_equal(deaths, 26);
    sil_destroy_system(system);
}

TEST_MAIN(TEST(after_stop_emitting_the_living_finish_unchanged_and_none_is_born),
          TEST(a_restart_emits_again), TEST(every_birth_before_the_end_dies_once))
