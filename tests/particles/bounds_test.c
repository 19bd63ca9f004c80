#include "support/flight.h"
#include "support/voyage.h"

#include <math.h>

static int count_quads_inside(const sil_system *system, float alpha) {
    sil_bounds bounds = {{1, 1}, {-1, -1}};
    sil_get_bounds(system, &bounds);
    int count = 0;
    sil_quads quads;
    for (int index = 0; index < sil_get_block_count(system); index++) {
        count += sil_build_quads(system, index, alpha, sil_default_view(), &quads);
        for (int i = 0; i < 4 * quads.count; i++) {
            const sil_vec2 corner = quads.positions[i];
            if (!(corner.x >= bounds.min.x && corner.x <= bounds.max.x &&
                  corner.y >= bounds.min.y && corner.y <= bounds.max.y)) {
                fail_msg("emitter %d draws at (%g, %g), outside (%g, %g) to (%g, %g)",
                         quads.particles.emitter, corner.x, corner.y, bounds.min.x, bounds.min.y,
                         bounds.max.x, bounds.max.y);
            }
        }
    }
    return count;
}

static sil_style random_style(test_random *random) {
    sil_style style = sil_default_style();
    style.scale = (float)fmax(random_between(random, -0.2, 4), 0);
    style.mirror_x = random_int(random, 0, 1);
    style.mirror_y = random_int(random, 0, 1);
    style.hides_props = random_int(random, 0, 1);
    return style;
}

static sil_vec2 random_pivot(test_random *random) {
    return (sil_vec2){(float)random_between(random, -2, 3), (float)random_between(random, -2, 3)};
}

static void bounds_hold_every_quad_of_a_basic_emitter(NO_STATE) {
    int checked = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        test_random random = {seed};
        sil_desc desc = random_desc(&random);
        desc.pivot = seed % 3 ? desc.pivot : random_pivot(&random);
        const flight way = {.seed = seed, .interval = 0.21};
        sil_system *system = start_flight(&way, &desc);
        const sil_style style = seed % 5 > 1 ? sil_default_style() : random_style(&random);
        sil_set_style(system, &style);
        for (int tick = 0; tick < 12; tick++) {
            // A moving emitter's own range would hide a reach that is too short.
            if (seed % 2) {
                fly(system, &way, tick, tick + 1);
            } else {
                sil_update(system, flight_time(&way, tick + 1), sil_get_position(system, 1));
            }
            checked += count_quads_inside(system, (float)(tick % 3) / 2);
        }
        sil_destroy_system(system);
    }
    assert_true(checked > 100000);
}

// Returns how many quads it checked.
static int check_voyage(voyage *trip, bool stands_still, sil_style style) {
    trip->interval = 0.17;
    // A moving emitter's own range would hide a reach that is too short.
    for (int tick = 1; stands_still && tick <= VOYAGE_TICKS; tick++) {
        trip->states[tick] = trip->states[0];
    }
    sil_system *system = start_voyage(trip);
    sil_set_style(system, &style);
    int checked = 0;
    for (int tick = 0; tick < 18; tick++) {
        sail(system, trip, tick, tick + 1);
        checked += count_quads_inside(system, (float)(tick % 3) / 2);
    }
    sil_destroy_system(system);
    return checked;
}

static void bounds_hold_every_quad_of_any_effect(NO_STATE) {
    int checked = 0;
    FOR_EACH_SEED(seed, 500) {
        checked += check_voyage(random_voyage(seed), seed % 2, sil_default_style());
    }
    assert_true(checked > 100000);
}

static void bounds_hold_every_quad_with_pivots_props_and_a_style(NO_STATE) {
    int checked = 0;
    FOR_EACH_SEED(seed, 500) {
        voyage *trip = random_voyage(seed);
        test_random random = {~seed};
        for (int i = 0; i < trip->effect.count; i++) {
            sil_desc *const desc = &trip->effect.emitters[i];
            desc->pivot = random_int(&random, 0, 1) ? random_pivot(&random) : desc->pivot;
            desc->prop = random_int(&random, 0, 3) == 0;
        }
        checked += check_voyage(trip, seed % 2, random_style(&random));
    }
    assert_true(checked > 100000);
}

// The others are hidden, since their reach would cover for one that is too short.
static void bounds_hold_each_emitter_by_itself(NO_STATE) {
    int checked = 0;
    sil_style style = sil_default_style();
    style.hides_props = true;
    FOR_EACH_SEED(seed, 500) {
        voyage *trip = random_voyage(seed);
        for (int shown = 0; trip->effect.count > 1 && shown < trip->effect.count; shown++) {
            for (int i = 0; i < trip->effect.count; i++) {
                trip->effect.emitters[i].prop = i != shown;
            }
            checked += check_voyage(trip, seed % 4 > 0, style);
        }
    }
    assert_true(checked > 100000);
}

// Births are rare, so that the head gets far from the newest of them.
static void bounds_hold_every_quad_of_a_trail(NO_STATE) {
    int checked = 0;
    FOR_EACH_SEED(seed, 500) {
        voyage *trip = random_voyage(seed);
        test_random random = {~seed};
        trip->effect.count = 1;
        sil_desc *const desc = &trip->effect.emitters[0];
        if (seed % 4 == 0) { // The particles are born away from the head.
            *desc = burst_of(1, 1);
            desc->shape.type = SIL_SHAPE_LINE;
            desc->shape.points = (sil_points){2, {{50, 50}, {51, 50}}};
        }
        desc->trail = true;
        desc->emission = seed % 3 ? sil_continuous(random_between(&random, 1, 8))
                                  : sil_by_distance(random_between(&random, 0.1, 2), 40);
        desc->lifetime.min = desc->lifetime.max;
        desc->particles_per_wave = 1;
        desc->ribbon.seconds = 0;
        desc->flipbook = sil_default_desc().flipbook;
        if (sil_validation_error(desc).message[0] == '\0') {
            checked +=
                check_voyage(trip, false, seed % 2 ? random_style(&random) : sil_default_style());
        }
    }
    assert_true(checked > 3000);
}

static void a_hidden_prop_is_left_out(NO_STATE) {
    sil_effect effect = {.count = 2, .emitters = {burst_of(1, 1), burst_of(1, 9)}};
    for (int i = 0; i < 2; i++) {
        effect.emitters[i].speed = sil_range_float(0, 0);
        effect.emitters[i].size_over_lifetime = sil_over_lifetime_v2(ORIGIN, ORIGIN);
    }
    effect.emitters[1].spawn_offset = (sil_vec2){50, 0};
    effect.emitters[1].prop = true;
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    assert_true(sil_play_effect(system, &effect, 0, ORIGIN));
    sil_bounds bounds;
    assert_true(sil_get_bounds(system, &bounds));
    assert_near(bounds.max.x, 50, 0.1);
    sil_style style = sil_default_style();
    style.hides_props = true;
    sil_set_style(system, &style);
    assert_true(sil_get_bounds(system, &bounds));
    assert_near(bounds.max.x, 0, 0.1);
    sil_update(system, 2, ORIGIN);
    sil_update(system, 3, ORIGIN);
    assert_false(sil_get_bounds(system, &bounds));
    sil_destroy_system(system);
}

static void the_bounds_of_a_throw_are_close_to_its_parabola(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.lifetime = sil_range_float(2, 2);
    desc.direction = (sil_vec2){3, 4};
    desc.speed = sil_range_float(12.5F, 12.5F);
    desc.gravity = (sil_vec2){0, -10};
    desc.size_over_lifetime = sil_over_lifetime_v2(ORIGIN, ORIGIN);
    sil_system *system = start_system(&desc, 0, (sil_vec2){100, 0});
    sil_bounds bounds;
    assert_true(sil_get_bounds(system, &bounds));
    assert_near(bounds.min.x, 100, 0.1);
    assert_near(bounds.max.x, 115, 0.1);
    assert_near(bounds.min.y, 0, 2.5);
    assert_near(bounds.max.y, 5, 1.5);
    sil_stop(system);
    assert_false(sil_get_bounds(system, &bounds));
    sil_destroy_system(system);
}

TEST_MAIN(TEST(bounds_hold_every_quad_of_a_basic_emitter),
          TEST(bounds_hold_every_quad_of_any_effect),
          TEST(bounds_hold_every_quad_with_pivots_props_and_a_style),
          TEST(bounds_hold_each_emitter_by_itself), TEST(bounds_hold_every_quad_of_a_trail),
          TEST(a_hidden_prop_is_left_out), TEST(the_bounds_of_a_throw_are_close_to_its_parabola))
