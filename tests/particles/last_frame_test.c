// A particle is drawn until its death, also in the step in which it dies.
#include "support/flight.h"
#include "support/saved.h"
#include "support/voyage.h"

#include <math.h>
#include <stdlib.h>

// One slot, whose particle leaves at 10 units a second and lives for a second.
static sil_desc one_at_a_time(bool is_rich) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.emission = sil_continuous(1);
    desc.speed = exactly(10);
    desc.fade_out_seconds = 0.01F;
    desc.inherit.scale = is_rich;
    return desc;
}

static sil_system *across_a_death(sil_simd simd, const sil_desc *desc) {
    sil_system *system = start_system_on(simd, desc, 0, (sil_vec2){3, 0});
    sil_update(system, 0.98, (sil_vec2){40, 0});
    sil_update(system, 1.02, (sil_vec2){60, 0});
    return system;
}

static void the_dying_keeps_its_own_origin_while_its_slot_has_the_next_life(NO_STATE) {
    for (int is_rich = 0; is_rich < 2; is_rich++) {
        FOR_EACH_SIMD(simd) {
            const sil_desc desc = one_at_a_time(is_rich);
            sil_system *system = across_a_death(simd, &desc);
            const particles early = drawn_particles(system, 0.375F);
            assert_int_equal(early.count, 1);
            assert_int_equal(early.at[0].birth, 0);
            assert_near(early.at[0].x, 3, 0);
            assert_near(early.at[0].y, 9.95, 1e-5);
            assert_near(early.at[0].a, 0.5, 1e-4);
            const particles late = drawn_particles(system, 0.75F);
            assert_int_equal(late.count, 1);
            assert_int_equal(late.at[0].birth, 1);
            assert_near(late.at[0].x, 50, 1e-5);
            assert_near(late.at[0].y, 0.1, 1e-5);
            sil_destroy_system(system);
        }
    }
}

static void a_ribbon_is_drawn_until_its_particle_dies(NO_STATE) {
    sil_desc desc = one_at_a_time(false);
    desc.ribbon.seconds = 0.5F;
    desc.ribbon.segments = 4;
    sil_system *system = across_a_death(SIL_SIMD_AVX512, &desc);
    static sil_quads quads;
    assert_int_equal(sil_build_quads(system, 0, 0.25F, sil_default_view(), &quads), 4);
    assert_near(quads.positions[1].y, 9.9, 1e-5);
    assert_near(quads.positions[12].y, 4.9, 1e-5);
    assert_near((quads.positions[1].x + quads.positions[2].x) / 2, 3, 1e-5);
    sil_destroy_system(system);
}

// Birth j is at j / 1000 s and x = j, and lives 2.5 ms.
static void lives_that_begin_and_end_within_a_step_are_drawn_too(NO_STATE) {
    static const double steps[] = {1.0 / 50, 3600};
    for (int variant = 0; variant < 4; variant++) {
        const double step = steps[variant / 2];
        sil_desc desc = sil_default_desc();
        desc.simulation_space = SIL_SPACE_WORLD;
        desc.emission = sil_continuous(1000);
        desc.lifetime = exactly(0.0025F);
        desc.inherit.scale = variant % 2;
        sil_system *system = start_system(&desc, 0, ORIGIN);
        sil_update(system, step, (sil_vec2){(float)(1000 * step), 0});
        const particles drawn = drawn_particles(system, 0.5F);
        assert_int_equal(drawn.count, 3);
        for (int i = 0; i < 3; i++) {
            assert_near(drawn.at[i].x, 500 * step - 2 + i, 1e-5);
            assert_near(drawn.at[i].age, 0.001 * (2 - i), 1e-8);
        }
        sil_destroy_system(system);
    }
}

static void a_burst_that_has_disabled_itself_is_drawn_for_the_rest_of_that_step(NO_STATE) {
    sil_desc desc = burst_of(300, 1);
    desc.auto_disable_when_finished = true;
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 0.99, ORIGIN);
    sil_update(system, 1.01, ORIGIN);
    sil_bounds bounds;
    assert_true(sil_is_finished(system) && !sil_is_enabled(system));
    assert_true(sil_get_bounds(system, &bounds));
    assert_int_equal(drawn_particles(system, 0.4F).count, 300);
    assert_int_equal(drawn_particles(system, 0.6F).count, 0);
    assert_int_equal(sil_get_living_count(system), 0);
    sil_update(system, 1.03, ORIGIN);
    assert_int_equal(sil_get_block_count(system), 0);
    assert_false(sil_get_bounds(system, &bounds));
    sil_destroy_system(system);
}

static void a_snapshot_holds_the_origin_of_the_dying_and_saves_as_it_was_read(NO_STATE) {
    const sil_desc desc = one_at_a_time(false);
    sil_system *system = across_a_death(SIL_SIMD_AVX512, &desc);
    sil_system *restored = start_system(&desc, 1, ORIGIN);
    const saved first = save_system(system);
    assert_true(sil_restore_system(restored, first.bytes, first.size, NULL));
    assert_near(drawn_particles(restored, 0.25F).at[0].x, 3, 0);
    const saved second = save_system(restored);
    assert_int_equal(second.size, first.size);
    assert_memory_equal(second.bytes, first.bytes, first.size);
    free(first.bytes);
    free(second.bytes);
    sil_destroy_system(restored);
    sil_destroy_system(system);
}

static const particle *find_twin(particles list, const particle *of) {
    return find_birth(of_emitter(list, of->emitter), of->birth);
}

// Rounding may put a birth or a death on either side of the instant.
static bool is_at_either_end(const particle *of) {
    return of->age < 1e-5 || of->age > of->lifetime - 1e-5;
}

// Returns how many of them are dead by the step's end.
static int compare_with_update(particles drawn, particles expected, particles survivors) {
    int dying = 0;
    for (int i = 0; i < drawn.count; i++) {
        assert_true(find_twin(expected, &drawn.at[i]) != NULL || is_at_either_end(&drawn.at[i]));
    }
    for (int i = 0; i < expected.count; i++) {
        const particle *const wanted = &expected.at[i];
        const particle *const got = find_twin(drawn, wanted);
        assert_true(got != NULL || is_at_either_end(wanted));
        if (got != NULL && find_twin(survivors, wanted) == NULL) {
            const double slack =
                5e-3 + 1e-5 * hypotf(wanted->vx, wanted->vy) + 1e-4 * hypotf(wanted->x, wanted->y);
            assert_near(got->age, wanted->age, 1e-5);
            assert_near(got->x, wanted->x, slack);
            assert_near(got->y, wanted->y, slack);
            dying++;
        }
    }
    return dying;
}

static void any_effect_draws_those_whom_an_update_to_that_instant_finds(NO_STATE) {
    int dying = 0;
    FOR_EACH_SEED(seed, 300) {
        voyage *trip = random_voyage(seed);
        const int tick = (int)(seed % 13);
        const float alpha = (float)(seed % 4) / 4;
        const sil_vec2 from = trip->states[tick].position;
        const sil_vec2 to = {from.x + 2, from.y - 1};
        sil_system *system = start_voyage(trip);
        sil_system *twin = start_voyage(trip);
        sail(system, trip, 0, tick);
        sail(twin, trip, 0, tick);
        assert_true(sil_update(system, voyage_time(trip, tick + 1), to));
        assert_true(sil_update(twin, voyage_time(trip, tick) + alpha * trip->interval,
                               (sil_vec2){from.x + 2 * alpha, from.y - alpha}));
        dying += compare_with_update(drawn_particles(system, alpha), current_particles(twin),
                                     current_particles(system));
        sil_destroy_system(system);
        sil_destroy_system(twin);
    }
    assert_true(dying > 2000);
}

static void fire_at(sil_pool *pool, float lifetime, double now, float x) {
    const sil_desc desc = burst_of(5, lifetime);
    sil_shot shot = sil_default_shot();
    shot.position.x = x;
    assert_true(sil_pool_fire(pool, &desc, now, &shot));
}

static void assert_drawn_shots(const sil_pool *pool, const float *xs, size_t count) {
    assert_int_equal(sil_pool_get_drawn_count(pool), count);
    for (size_t i = 0; i < count; i++) {
        assert_near(sil_get_position(sil_pool_get_drawn_system(pool, i), 1).x, xs[i], 0);
    }
    assert_null(sil_pool_get_drawn_system(pool, count));
}

static void a_pool_draws_a_finished_shot_in_its_order_until_its_place_is_needed(NO_STATE) {
    sil_pool_def def = sil_default_pool_def();
    def.capacity = 4;
    sil_pool *pool = sil_create_pool(&def);
    fire_at(pool, 9, 0, 1);
    fire_at(pool, 0.75F, 0, 2);
    fire_at(pool, 1.5F, 0, 3);
    sil_pool_update(pool, 1);
    assert_int_equal(sil_pool_get_count(pool), 2);
    assert_drawn_shots(pool, (float[]){1, 2, 3}, 3);
    assert_int_equal(drawn_particles(sil_pool_get_drawn_system(pool, 1), 0.5F).count, 5);
    fire_at(pool, 9, 1, 4);
    assert_drawn_shots(pool, (float[]){1, 2, 3, 4}, 4);
    fire_at(pool, 9, 1, 5);
    assert_drawn_shots(pool, (float[]){1, 3, 4, 5}, 4);
    sil_pool_update(pool, 2);
    assert_drawn_shots(pool, (float[]){1, 3, 4, 5}, 4);
    sil_pool_update(pool, 3);
    assert_drawn_shots(pool, (float[]){1, 4, 5}, 3);
    sil_pool_clear(pool);
    assert_drawn_shots(pool, NULL, 0);
    sil_destroy_pool(pool);
}

TEST_MAIN(TEST(the_dying_keeps_its_own_origin_while_its_slot_has_the_next_life),
          TEST(a_ribbon_is_drawn_until_its_particle_dies),
          TEST(lives_that_begin_and_end_within_a_step_are_drawn_too),
          TEST(a_burst_that_has_disabled_itself_is_drawn_for_the_rest_of_that_step),
          TEST(a_snapshot_holds_the_origin_of_the_dying_and_saves_as_it_was_read),
          TEST(any_effect_draws_those_whom_an_update_to_that_instant_finds),
          TEST(a_pool_draws_a_finished_shot_in_its_order_until_its_place_is_needed))
