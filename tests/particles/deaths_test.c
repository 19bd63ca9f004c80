#include "support/particles.h"

typedef struct deaths {
    sil_vec2 at[20000];
    int count;
} deaths;

static void collect_deaths(const sil_deaths *reported, void *user) {
    deaths *seen = user;
    assert_true(reported->count > 0 &&
                seen->count + reported->count <= (int)SIL_COUNT_OF(seen->at));
    for (int i = 0; i < reported->count; i++) {
        seen->at[seen->count++] = reported->positions[i];
    }
}

// The emitter moves along x at `speed`.
static const deaths *run(const sil_desc *desc, int rate, int seconds, float speed) {
    static deaths seen;
    seen.count = 0;
    sil_system *system = start_system(desc, 0, ORIGIN);
    for (int step = 1; step <= rate * seconds; step++) {
        const double now = (double)step / rate;
        sil_update_with_deaths(system, now, (sil_vec2){(float)(now * speed), 0}, collect_deaths,
                               &seen);
    }
    sil_destroy_system(system);
    return &seen;
}

static void each_particle_dies_once_at_any_update_rate(NO_STATE) {
    test_random random = {5};
    const int rates[] = {1, 10, 60, 1000};
    for (int round = 0; round < 60; round++) {
        const sil_desc desc = random_desc(&random);
        const int slots = (int)sil_get_particle_count(&desc);
        const int births = desc.emission.mode == SIL_EMISSION_BURST
                               ? slots
                               : (int)(3 * desc.emission.rate) + 1 + (desc.prewarm ? slots : 0);
        const int dead_at_start = desc.prewarm ? slots + 1 - particles_at(&desc, 0).count : 0;
        const int expected = births - dead_at_start - particles_at(&desc, 3).count;
        assert_int_equal(run(&desc, rates[round % 4], 3, 1)->count, expected);
    }
}

static void deaths_are_placed_by_the_closed_form(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.speed = sil_range_float(100, 100);
    // Lives shorter than a step reuse each slot many times within it.
    const float lifetimes[] = {0.5F, 0.002F};
    for (int test = 0; test < 4; test++) {
        const float lifetime = lifetimes[test / 2];
        desc.simulation_space = test % 2 ? SIL_SPACE_WORLD : SIL_SPACE_LOCAL;
        desc.emission = sil_continuous(1000);
        desc.lifetime = sil_range_float(lifetime, lifetime);
        const deaths *seen = run(&desc, 10, 2, 50);
        assert_int_equal(seen->count, test / 2 ? 1999 : 1501);
        for (int j = 0; j < seen->count; j++) {
            assert_near(seen->at[j].x, 50 * (j / 1000.0 + (test % 2 ? 0 : lifetime)), 1e-4);
            assert_near(seen->at[j].y, 100 * lifetime, 1e-5);
        }
    }
}

// Ten slots come round after 1 s, a hair before this lifetime ends.
static void losing_the_slot_is_the_one_death(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.lifetime = sil_range_float(1.0000001F, 1.0000001F);
    assert_int_equal(sil_get_particle_count(&desc), 10);
    assert_int_equal(run(&desc, 60, 2, 0)->count, 11);
}

TEST_MAIN(TEST(each_particle_dies_once_at_any_update_rate),
          TEST(deaths_are_placed_by_the_closed_form), TEST(losing_the_slot_is_the_one_death))
