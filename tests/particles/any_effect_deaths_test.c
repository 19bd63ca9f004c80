#include "support/voyage.h"

#include <math.h>

typedef struct toll {
    int count[SIL_MAX_EMITTERS];
    double x[SIL_MAX_EMITTERS], y[SIL_MAX_EMITTERS], size;
} toll;

static void add_deaths(const sil_deaths *deaths, void *user) {
    toll *sum = user;
    for (int i = 0; i < deaths->count; i++) {
        sum->count[deaths->emitter]++;
        sum->x[deaths->emitter] += deaths->positions[i].x;
        sum->y[deaths->emitter] += deaths->positions[i].y;
        sum->size += 1 + hypotf(deaths->positions[i].x, deaths->positions[i].y);
    }
}

static sil_vec2 cruise(double time) {
    return (sil_vec2){(float)(2 * time), (float)-time};
}

// Over four seconds. A power of two keeps the emitter's positions exact.
static toll toll_in(const sil_effect *effect, int steps) {
    toll sum = {.size = 0};
    sil_system *system = start_effect(effect, 5);
    for (int step = 1; step <= steps; step++) {
        const double now = 4.0 * step / steps;
        assert_true(sil_update_with_deaths(system, now, cruise(now), add_deaths, &sum));
    }
    sil_destroy_system(system);
    return sum;
}

// One that loses its slot vanishes without a death.
static void give_room(sil_effect *effect) {
    for (int i = 0; i < effect->count; i++) {
        if (effect->emitters[i].emission.mode == SIL_EMISSION_DISTANCE) {
            effect->emitters[i].emission.count = 40;
        }
    }
}

static void the_same_particles_die_at_the_same_places_at_any_update_rate(NO_STATE) {
    static sil_effect effect;
    int seen = 0;
    FOR_EACH_SEED(seed, 150) {
        test_random random = {seed};
        random_effect(&random, &effect);
        for (int i = 0; i < effect.count; i++) {
            sil_emission *const emission = &effect.emitters[i].emission;
            emission->count =
                emission->mode == SIL_EMISSION_DISTANCE ? 1 + (int)(seed % 6) : emission->count;
        }
        const toll once = toll_in(&effect, 1);
        for (int steps = 4; steps <= 64; steps *= 4) {
            const toll often = toll_in(&effect, steps);
            for (int i = 0; i < effect.count; i++) {
                assert_int_equal(often.count[i], once.count[i]);
                assert_near(often.x[i], once.x[i], 1e-5 * once.size);
                assert_near(often.y[i], once.y[i], 1e-5 * once.size);
                seen += often.count[i];
            }
        }
    }
    assert_true(seen > 50000);
}

static int count_missing(particles before, particles after) {
    int missing = 0;
    for (int i = 0; i < before.count; i++) {
        missing += find_birth(after, before.at[i].birth) == NULL;
    }
    return missing;
}

// Steps are shorter than any life, so each particle is seen, unless the ground or a delay hides it.
static void a_death_is_reported_in_the_step_in_which_the_particle_vanishes(NO_STATE) {
    static sil_effect effect;
    int seen = 0;
    FOR_EACH_SEED(seed, 50) {
        test_random random = {seed};
        random_effect(&random, &effect);
        give_room(&effect);
        for (int i = 0; i < effect.count; i++) {
            effect.emitters[i].prewarm &= effect.emitters[i].delay_seconds == 0;
        }
        sil_system *system = start_effect(&effect, seed);
        particles before = current_particles(system);
        for (int step = 1; step <= 80; step++) {
            toll sum = {.size = 0};
            sil_update_with_deaths(system, step * 0.04, cruise(step * 0.04), add_deaths, &sum);
            const particles after = current_particles(system);
            for (int i = 0; i < effect.count; i++) {
                const int missing = count_missing(of_emitter(before, i), of_emitter(after, i));
                assert_in_range(sum.count[i], missing,
                                effect.emitters[i].ground.kills ? INT32_MAX : missing);
                seen += missing;
            }
            before = after;
        }
        sil_destroy_system(system);
    }
    assert_true(seen > 3000);
}

static void particles_that_the_ground_kills_at_birth_are_reported_too(NO_STATE) {
    static sil_effect effect;
    sil_desc *const desc = add_burst(&effect, "", 3, 1);
    desc->repeat = (sil_repeat){1, 2};
    desc->gravity = (sil_vec2){0, -1};
    desc->ground = (sil_ground){.enabled = true, .y = 1, .kills = true};
    for (int delay = 0; delay < 2; delay++) {
        desc->delay_seconds = delay;
        assert_int_equal(toll_in(&effect, 1).count[0], 6);
        assert_int_equal(toll_in(&effect, 16).count[0], 6);
    }
}

// 44 births, 0.089 s apart, of which 42 are 0.2 s old at the end.
static void by_distance_only_those_that_keep_their_slot_for_life_die(NO_STATE) {
    static sil_effect effect;
    sil_desc *const desc = add_burst(&effect, "", 1, 0.2F);
    for (int steps = 1; steps <= 256; steps *= 4) {
        desc->emission = sil_by_distance(5, 3);
        assert_int_equal(toll_in(&effect, steps).count[0], 42);
        desc->emission = sil_by_distance(5, 2);
        assert_int_equal(toll_in(&effect, steps).count[0], 0);
    }
}

static void a_wild_jump_by_distance_is_not_searched_for_deaths(NO_STATE) {
    sil_desc desc = burst_of(1, 1);
    desc.emission = sil_by_distance(1000, 5);
    desc.ground = (sil_ground){.enabled = true, .y = -1, .kills = true};
    sil_system *system = start_system(&desc, 0, ORIGIN);
    toll sum = {.size = 0};
    assert_true(sil_update_with_deaths(system, 0.1, (sil_vec2){1e12F, 0}, add_deaths, &sum));
    assert_int_equal(sum.count[0], 0);
    assert_int_equal(sil_get_living_count(system), 5);
    sil_destroy_system(system);
}

TEST_MAIN(TEST(by_distance_only_those_that_keep_their_slot_for_life_die),
          TEST(a_wild_jump_by_distance_is_not_searched_for_deaths),
          TEST(the_same_particles_die_at_the_same_places_at_any_update_rate),
          TEST(a_death_is_reported_in_the_step_in_which_the_particle_vanishes),
          TEST(particles_that_the_ground_kills_at_birth_are_reported_too))
