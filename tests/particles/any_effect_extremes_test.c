// Valid effects with fields at the ends of their ranges.
#include "support/voyage.h"

#include <float.h>
#include <math.h>

static double extreme(test_random *random, const sil_desc_field *field) {
    const double values[] = {field->min, field->max, field->max, 0,  FLT_MIN,
                             1e-17,      1e-9,       1e-4,       1e5};
    return values[random_int(random, 0, SIL_COUNT_OF(values) - 1)];
}

static void push_field(test_random *random, sil_desc *desc) {
    const sil_desc_field *const field =
        sil_desc_field_at((size_t)random_int(random, 0, (int)sil_desc_field_count() - 1));
    void *const member = (char *)desc + field->offset;
    const double value = extreme(random, field);
    const float first = (float)value;
    const float second = (float)extreme(random, field);
    const int item = random_int(random, 0, 2);
    switch (field->type) {
    case SIL_DESC_FLOAT:
        *(float *)member = first;
        break;
    case SIL_DESC_DOUBLE:
        *(double *)member = value;
        break;
    case SIL_DESC_UINT32:
        *(uint32_t *)member = (uint32_t)value;
        break;
    case SIL_DESC_RANGE:
        *(sil_range *)member = (sil_range){fminf(first, second), fmaxf(first, second)};
        break;
    case SIL_DESC_VEC2:
        *(sil_vec2 *)member = (sil_vec2){first, second};
        break;
    case SIL_DESC_COLOR:
        *(sil_color *)member = (sil_color){first, second, first, second};
        break;
    case SIL_DESC_EMISSION:
        desc->emission.rate = desc->emission.mode == SIL_EMISSION_BURST ? 0 : value;
        break;
    case SIL_DESC_POINTS:
        desc->shape.points.points[item] = (sil_vec2){first, second};
        break;
    case SIL_DESC_VEC2_CURVE:
        desc->size_over_lifetime.keys[item].value = (sil_vec2){first, second};
        break;
    case SIL_DESC_FLOAT_CURVE:
        desc->speed_over_lifetime.keys[item] = (sil_float_key){second, first, SIL_EASE_SMOOTH};
        break;
    default:
        break;
    }
}

static voyage *extreme_voyage(uint64_t seed) {
    static const double intervals[] = {1e-5, 0.1, 0.1, 0.4, 1e4, 1e8};
    voyage *trip = random_voyage(seed);
    test_random random = {~seed};
    for (int tries = random_int(&random, 5, 25) * trip->effect.count; tries > 0; tries--) {
        sil_desc *const desc = &trip->effect.emitters[tries % trip->effect.count];
        const sil_desc before = *desc;
        push_field(&random, desc);
        const uint32_t slots = sil_get_effect_particle_count(&trip->effect);
        *desc = slots > 0 && slots <= 3000 ? *desc : before;
    }
    trip->interval = intervals[seed % SIL_COUNT_OF(intervals)];
    for (int tick = 0; seed % 5 == 0 && tick <= VOYAGE_TICKS; tick++) {
        trip->states[tick].scale = tick % 3 ? SIL_MAX_SCALE : 1e-20F;
        trip->states[tick].rotation_degrees *= 1e9F;
        trip->states[tick].position.y *= 1e9F;
    }
    return trip;
}

static void assert_finite(particles list) {
    for (int i = 0; i < list.count; i++) {
        const particle *const p = &list.at[i];
        const float values[] = {p->x, p->y, p->vx, p->vy, p->width, p->height, p->rotation};
        for (size_t k = 0; k < SIL_COUNT_OF(values); k++) {
            if (!isfinite(values[k])) {
                fail_msg("value %d of emitter %d is %g", (int)k, p->emitter, values[k]);
            }
        }
        assert_true(p->age >= 0 && p->age <= p->lifetime && p->width >= 0 && p->height >= 0);
        assert_true(p->r >= 0 && p->r <= 1 && p->a >= 0 && p->a <= 1);
    }
}

static void assert_quads_within_finite_bounds(const sil_system *system) {
    sil_bounds bounds = {{0, 0}, {0, 0}};
    sil_get_bounds(system, &bounds);
    assert_true(isfinite(bounds.max.x - bounds.min.x) && isfinite(bounds.max.y - bounds.min.y));
    sil_quads quads;
    for (int index = 0; index < sil_get_block_count(system); index++) {
        sil_build_quads(system, index, 0.7F, sil_default_view(), &quads);
        for (int i = 0; i < 4 * quads.count; i++) {
            const sil_vec2 at = quads.positions[i];
            if (!(at.x >= bounds.min.x && at.x <= bounds.max.x && at.y >= bounds.min.y &&
                  at.y <= bounds.max.y)) {
                fail_msg("emitter %d draws at (%g, %g), outside (%g, %g) to (%g, %g)",
                         quads.particles.emitter, at.x, at.y, bounds.min.x, bounds.min.y,
                         bounds.max.x, bounds.max.y);
            }
        }
    }
}

static void samples_are_finite(NO_STATE) {
    int seen = 0;
    FOR_EACH_SEED(seed, 300) {
        const voyage *trip = extreme_voyage(seed);
        sil_system *system = start_voyage(trip);
        for (int tick = 0; tick < 9; tick += 3) {
            sail(system, trip, tick, tick + 3);
            assert_finite(current_particles(system));
            assert_finite(previous_particles(system));
            seen += (int)sil_get_living_count(system);
        }
        sil_destroy_system(system);
    }
    assert_true(seen > 5000);
}

static void quads_stay_within_finite_bounds(NO_STATE) {
    FOR_EACH_SEED(seed, 300) {
        const voyage *trip = extreme_voyage(seed);
        sil_system *system = start_voyage(trip);
        for (int tick = 0; tick < 9; tick += 3) {
            sail(system, trip, tick, tick + 3);
            assert_quads_within_finite_bounds(system);
        }
        sil_destroy_system(system);
    }
}

static particles sample_on(sil_simd simd, const voyage *trip) {
    sil_host host = sil_default_host();
    host.simd_cap = simd;
    sil_system *system = start_voyage_on(&host, trip);
    sail(system, trip, 0, 4);
    const particles list = current_particles(system);
    sil_destroy_system(system);
    return list;
}

static void every_instruction_set_and_flush_mode_gives_the_same_bits(NO_STATE) {
    FOR_EACH_SEED(seed, 300) {
        set_flush_to_zero(false);
        const voyage *trip = extreme_voyage(seed);
        const particles plain = sample_on(SIL_SIMD_SCALAR, trip);
        set_flush_to_zero(flush_to_zero_is_asked_for());
        FOR_EACH_SIMD(simd) {
            assert_same_particles(sample_on(simd, trip), plain);
        }
    }
}

static void the_tiniest_bounces_are_the_same_with_flush_to_zero(NO_STATE) {
    sil_desc desc = burst_of(2000, 1);
    desc.speed = sil_range_float(0, 1e-6F);
    desc.gravity = (sil_vec2){1e12F, -1e12F};
    desc.friction = 0.3F;
    desc.ground = (sil_ground){.enabled = true, .restitution = 0.9F, .grip = 0.1F};
    set_flush_to_zero(false);
    const particles plain = particles_at(&desc, 0.5);
    set_flush_to_zero(true);
    const particles flushed = particles_at(&desc, 0.5);
    set_flush_to_zero(flush_to_zero_is_asked_for());
    assert_same_particles(flushed, plain);
}

TEST_MAIN(TEST(the_tiniest_bounces_are_the_same_with_flush_to_zero), TEST(samples_are_finite),
          TEST(quads_stay_within_finite_bounds),
          TEST(every_instruction_set_and_flush_mode_gives_the_same_bits))
