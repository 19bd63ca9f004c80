#include "support/particles.h"

#include <math.h>
#include <string.h>

#define ASSERT_REFUSED(change, expected)                                                           \
    do {                                                                                           \
        sil_desc desc = sil_default_desc();                                                        \
        change;                                                                                    \
        assert_refused(&desc, expected);                                                           \
    } while (0)

#define ASSERT_BLAMED(change, key, code)                                                           \
    do {                                                                                           \
        sil_desc desc = sil_default_desc();                                                        \
        change;                                                                                    \
        assert_blamed(&desc, key, SIL_ERROR_##code);                                               \
    } while (0)

// Alone, and as the second of two emitters.
static void assert_blamed(const sil_desc *desc, const char *key, sil_error_code code) {
    static sil_effect effect = {.count = 2};
    effect.emitters[0] = sil_default_desc();
    effect.emitters[1] = *desc;
    sil_error errors[2] = {sil_validation_error(desc)};
    assert_false(sil_validate_effect(&effect, &errors[1]));
    assert_non_null(sil_find_desc_field(key));
    for (int i = 0; i < 2; i++) {
        assert_string_equal(errors[i].field, key);
        assert_int_equal(errors[i].emitter, i);
        assert_int_equal(errors[i].system, -1);
        assert_int_equal(errors[i].code, code);
    }
}

static void assert_refused(const sil_desc *desc, const char *expected) {
    sil_error error;
    assert_false(sil_try_validate(desc, &error));
    assert_non_null(sil_find_desc_field(error.field));
    assert_false(sil_try_validate(desc, NULL));
    assert_contains(error.message, expected);
    assert_string_equal(error.message, sil_validation_error(desc).message);
}

static void messages_name_the_field_its_value_and_what_is_allowed(NO_STATE) {
    ASSERT_REFUSED(desc.lifetime.min = 0, "lifetime is [0, 1]; each number must be above 0");
    ASSERT_REFUSED(desc.lifetime.min = 2, "lifetime is [2, 1]; its min must not be above its max");
    ASSERT_REFUSED(desc.emission.rate = 0, "emission is a rate of 0; the rate must be above 0");
    ASSERT_REFUSED(desc.emission.rate = NAN, "emission is a rate of NaN");
    ASSERT_REFUSED(desc.emission = sil_burst(0), "a burst of 0; it must be from 1 to 16777216");
    ASSERT_REFUSED(desc.emission = sil_burst(16777217), "a burst of 16777217");
    ASSERT_REFUSED(desc.emission.rate = 2e7, "needs 20000000 slots; at most 16777216");
    ASSERT_REFUSED(desc.emission.mode = 7, "emission has mode 7");
    ASSERT_REFUSED(desc.speed.min = -1, "speed is [-1, 0]; each number must be from 0");
    ASSERT_REFUSED(desc.friction = -0.1F, "friction is -0.1; it must be from 0");
    ASSERT_REFUSED(desc.spawn_position_radius = -1, "spawn_position_radius is -1");
    ASSERT_REFUSED(desc.spawn_rect_size.y = -1, "spawn_rect_size is [0, -1]");
    ASSERT_REFUSED(desc.fade_in_seconds = -1, "fade_in_seconds is -1");
    ASSERT_REFUSED(desc.fade_out_seconds = -1, "fade_out_seconds is -1");
    ASSERT_REFUSED(desc.size_over_lifetime.keys[1].value.x = -1, "is [[0.2, 0.2], [-1, 0.2]]");
    ASSERT_REFUSED(desc.direction_spread_degrees = 361, "is 361; it must be from 0 to 360");
    ASSERT_REFUSED(desc.color_over_lifetime.keys[1].value.a = 1.5F,
                   "is [[1, 1, 1, 1], [1, 1, 1, 1.5]]; each number must be from 0 to 1");
    ASSERT_REFUSED(desc.gravity.y = -3e38F, "gravity is [0, -3e+38]");
    ASSERT_REFUSED(desc.deposit = -1, "deposit is -1");
    ASSERT_REFUSED(desc.blend = 4, "blend is 4; it must be from 0 (alpha) to 3 (premultiplied)");
    ASSERT_REFUSED(desc.sprite[0] = 0, "sprite is empty");
    ASSERT_REFUSED(memset(desc.sprite, 'a', sizeof desc.sprite), "sprite is too long");
    ASSERT_REFUSED((desc.direction = ORIGIN, desc.speed.max = 1), "direction is [0, 0]");
    ASSERT_REFUSED((desc.emission = sil_burst(1), desc.prewarm = true), "prewarm is true");
}

// Bytes of 0x7F make a huge number, count or choice, or a text that is too long.
static void every_row_of_the_table_is_blamed_by_its_key(NO_STATE) {
    for (size_t f = 0; f < sil_desc_field_count(); f++) {
        const sil_desc_field *field = sil_desc_field_at(f);
        if (field->type == SIL_DESC_BOOL ||
            (field->type == SIL_DESC_UINT32 && field->max == UINT32_MAX)) {
            continue; // Every value is allowed.
        }
        const size_t size = field->type == SIL_DESC_SPRITE   ? SIL_SPRITE_CAPACITY
                            : field->type == SIL_DESC_NAME   ? SIL_EMITTER_NAME_CAPACITY
                            : field->type == SIL_DESC_DOUBLE ? sizeof(double)
                                                             : sizeof(float);
        ASSERT_BLAMED(memset((char *)&desc + field->offset, 0x7F, size), field->name, INVALID);
    }
}

static void fields_that_do_not_go_together_blame_the_first_named(NO_STATE) {
    const sil_emission burst = sil_burst(1000);
    const sil_emission trail = sil_by_distance(1, 10);
    ASSERT_BLAMED((desc.direction = ORIGIN, desc.speed.max = 1), "direction", INVALID);
    ASSERT_BLAMED((desc.emission = trail, desc.delay_seconds = 1), "delay_seconds", INVALID);
    ASSERT_BLAMED((desc.emission = trail, desc.follow[0] = 'a'), "emission", INVALID);
    ASSERT_BLAMED((desc.emission = burst, desc.prewarm = true), "prewarm", INVALID);
    ASSERT_BLAMED((desc.emission = burst, desc.particles_per_wave = 2), "particles_per_wave",
                  INVALID);
    ASSERT_BLAMED((desc.emission = burst, desc.repeat.interval_seconds = 1e-9),
                  "repeat.interval_seconds", INVALID);
    ASSERT_BLAMED(desc.repeat.interval_seconds = 1, "repeat.interval_seconds", INVALID);
    ASSERT_BLAMED(desc.repeat.count = 2, "repeat.count", INVALID);
    ASSERT_BLAMED(desc.loop_seconds = 1e-4, "loop_seconds", INVALID);
    ASSERT_BLAMED(desc.loop_seconds = 0.25, "loop_seconds", INVALID);
    ASSERT_BLAMED((desc.loop_seconds = 1, desc.duration_seconds = 2), "loop_seconds", INVALID);
    ASSERT_BLAMED(desc.loop_seconds = 1e9, "loop_seconds", TOO_LARGE);
    ASSERT_BLAMED(desc.emission.rate = 2e7, "emission", TOO_LARGE);
    ASSERT_BLAMED(desc.shape.evenly_spaced = true, "shape.evenly_spaced", INVALID);
    ASSERT_BLAMED(desc.shape.launch = SIL_LAUNCH_NORMAL, "shape.launch", INVALID);
    ASSERT_BLAMED(desc.shape.type = SIL_SHAPE_LINE, "shape.points", INVALID);
    ASSERT_BLAMED(desc.flipbook.columns = desc.flipbook.rows = 99, "flipbook.columns", TOO_LARGE);
    ASSERT_BLAMED(desc.flipbook.frames = 2, "flipbook.frames", INVALID);
    ASSERT_BLAMED(desc.on_death[0] = desc.follow[0] = 'a', "on_death", INVALID);
    ASSERT_BLAMED(desc.follow[0] = 'a', "follow", INVALID);
    ASSERT_BLAMED(desc.inherit.color = true, "inherit.color", INVALID);
    ASSERT_BLAMED((desc.ground.enabled = true, desc.weave.amplitude = 1), "ground.enabled",
                  INVALID);
    ASSERT_BLAMED((desc.radial_acceleration.max = 1, desc.weave.amplitude = 1),
                  "radial_acceleration", INVALID);
}

static void a_valid_descriptor_has_an_empty_message(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.direction = ORIGIN;
    desc.emission = sil_burst(16777216);
    sil_error error = {.message = "stale", .code = SIL_ERROR_INVALID};
    assert_true(sil_try_validate(&desc, &error));
    assert_string_equal(error.message, "");
    assert_int_equal(error.code, SIL_ERROR_NONE);
    assert_string_equal(sil_validation_error(&desc).message, "");
}

static size_t float_count(sil_desc_type type) {
    return type == SIL_DESC_FLOAT                            ? 1
           : type == SIL_DESC_RANGE || type == SIL_DESC_VEC2 ? 2
           : type == SIL_DESC_VEC2_CURVE                     ? 4
           : type == SIL_DESC_COLOR_CURVE                    ? 8
                                                             : 0;
}

static float *floats_of(sil_desc *desc, const sil_desc_field *field) {
    return (float *)((char *)desc + field->offset);
}

static void no_number_may_be_infinite_or_nan(NO_STATE) {
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (size_t f = 0; f < sil_desc_field_count(); f++) {
        const sil_desc_field *field = sil_desc_field_at(f);
        for (size_t i = 0; i < 3 * float_count(field->type); i++) {
            ASSERT_REFUSED(floats_of(&desc, field)[i / 3] = bad[i % 3], field->name);
        }
    }
    assert_null(sil_desc_field_at(sil_desc_field_count()));
}

static sil_desc extreme_desc(test_random *random) {
    sil_desc desc = random_desc(random);
    for (size_t f = 0; f < sil_desc_field_count(); f++) {
        const sil_desc_field *field = sil_desc_field_at(f);
        const float choices[] = {(float)field->min, (float)field->max, 1e-44F, 1e-30F, 2e-18F, 1};
        for (size_t i = 0; i < float_count(field->type); i++) {
            sil_desc changed = desc;
            floats_of(&changed, field)[i] = choices[random_int(random, 0, 5)];
            if (sil_try_validate(&changed, NULL) && sil_get_particle_count(&changed) < 1000) {
                desc = changed;
            }
        }
    }
    return desc;
}

static void assert_sane(particles list) {
    for (int i = 0; i < list.count; i++) {
        const particle p = list.at[i];
        assert_true(isfinite(p.x + p.y + p.vx + p.vy + p.width + p.height + p.rotation));
        assert_true(p.age >= 0 && p.age < p.lifetime && p.width >= 0 && p.height >= 0);
        assert_true(fminf(fminf(p.r, p.g), fminf(p.b, p.a)) >= 0);
        assert_true(fmaxf(fmaxf(p.r, p.g), fmaxf(p.b, p.a)) <= 1);
    }
}

static void a_valid_descriptor_gives_only_finite_samples(NO_STATE) {
    test_random random = {7};
    const double times[] = {0, 2e-8, 0.01, 0.9, 1e4, 9e8, 1e10};
    for (int round = 0; round < 400; round++) {
        const sil_desc desc = extreme_desc(&random);
        sil_system *system = start_system(&desc, round, ORIGIN);
        for (size_t t = 0; t < SIL_COUNT_OF(times); t++) {
            sil_update(system, times[t], random_vec2(&random, 1e12));
            assert_sane(current_particles(system));
            assert_sane(previous_particles(system));
            assert_sane(drawn_particles(system, (float)random_int(&random, 0, 4) / 4));
        }
        sil_destroy_system(system);
    }
}

static void constructors_fill_what_they_name(NO_STATE) {
    const sil_vec2_curve size = sil_size_from_sprite_height(&(sil_image){64, 16, NULL}, 0.5F, 2);
    assert_true(size.keys[0].value.x == 2 && size.keys[0].value.y == 0.5F &&
                size.keys[1].value.x == 8 && size.keys[1].value.y == 2);

    sil_desc desc = sil_default_desc();
    char name[SIL_SPRITE_CAPACITY + 1] = {0};
    memset(name, 'a', SIL_SPRITE_CAPACITY);
    sil_error error;
    assert_false(sil_set_sprite(&desc, name, &error));
    assert_contains(error.message, "at most 255");
    assert_string_equal(desc.sprite, "soft_disc");
    assert_true(sil_set_sprite(&desc, name + 1, &error));
    assert_string_equal(desc.sprite, name + 1);
}

TEST_MAIN(TEST(messages_name_the_field_its_value_and_what_is_allowed),
          TEST(every_row_of_the_table_is_blamed_by_its_key),
          TEST(fields_that_do_not_go_together_blame_the_first_named),
          TEST(a_valid_descriptor_has_an_empty_message), TEST(no_number_may_be_infinite_or_nan),
          TEST(a_valid_descriptor_gives_only_finite_samples),
          TEST(constructors_fill_what_they_name))
