// The keys behind the curve and gradient editors. The sampler is the yardstick for their line.
#include <math.h>
#include <string.h>

#include "studio/widgets/keys.h"
#include "support/support.h"

static sil_keys size_keys(sil_vec2_curve curve) {
    return sil_get_keys(sil_find_desc_field("size_over_lifetime"),
                        &(sil_desc){.size_over_lifetime = curve});
}

static sil_keys speed_keys(sil_float_curve curve) {
    return sil_get_keys(sil_find_desc_field("speed_over_lifetime"),
                        &(sil_desc){.speed_over_lifetime = curve});
}

static sil_keys random_keys(test_random *random) {
    const sil_vec2_curve start = sil_over_lifetime_v2((sil_vec2){1, 2}, (sil_vec2){3, 0});
    sil_keys keys = size_keys(start);
    for (int edits = random_int(random, 1, 90); edits > 0; edits--) {
        const int index = random_int(random, 0, keys.count - 1);
        const float u = (float)random_int(random, -2, 12) / 10;
        const int count = keys.count;
        const sil_key key = keys.keys[index];
        switch (random_int(random, 0, 4)) {
        case 0:
            assert_int_equal(sil_remove_key(&keys, index), count > 1);
            break;
        case 1: {
            const sil_key moved = keys.keys[sil_move_key(&keys, index, u)];
            assert_memory_equal(moved.value, key.value, sizeof key.value);
            assert_near(moved.u, fminf(fmaxf(u, 0), 1), 0);
            break;
        }
        case 2:
            keys.keys[index].value[edits % 2] = (float)random_between(random, 0, 4);
            keys.keys[index].ease = random_int(random, SIL_EASE_LINEAR, SIL_EASE_SMOOTH);
            break;
        default:
            assert_int_equal(sil_add_key(&keys, u) >= 0, count < SIL_MAX_KEYS);
        }
    }
    return keys;
}

static void any_edits_leave_a_valid_curve_whose_line_is_what_particles_do(NO_STATE) {
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    for (uint64_t seed = 0; seed < 300; seed++) {
        const sil_keys keys = random_keys(&(test_random){seed});
        sil_desc desc = sil_default_desc();
        desc.emission = sil_burst(1);
        desc.lifetime = sil_range_float(1, 1);
        sil_set_keys(sil_find_desc_field("size_over_lifetime"), &desc, &keys);
        assert_string_equal(sil_validation_error(&desc).message, "");
        assert_true(sil_play(system, &desc, 0, (sil_vec2){0}));
        for (int i = 0; i < 25; i++) {
            const float u = 0.013F + (float)i / 25;
            sil_block block;
            assert_true(sil_seek(system, u, NULL));
            assert_int_equal(sil_sample(system, 0, &block), 1);
            assert_near(sil_keys_at(&keys, u).value[0], block.samples.width[0], 1e-3);
            assert_near(sil_keys_at(&keys, u).value[1], block.samples.height[0], 1e-3);
        }
    }
    sil_destroy_system(system);
}

static void a_new_key_lies_on_the_curve(NO_STATE) {
    const sil_float_curve curve = {2, {{0, 2, SIL_EASE_IN}, {1, 6, SIL_EASE_LINEAR}}};
    sil_keys keys = speed_keys(curve);
    assert_int_equal(sil_add_key(&keys, 0.5F), 1);
    sil_desc desc = sil_default_desc();
    sil_set_keys(sil_find_desc_field("speed_over_lifetime"), &desc, &keys);
    assert_near(desc.speed_over_lifetime.keys[1].value, 3, 0);

    keys = speed_keys((sil_float_curve){0});
    assert_near(sil_keys_at(&keys, 0.3F).value[0], 1, 0);
}

static void a_key_of_no_size_takes_the_shape_of_the_largest(NO_STATE) {
    sil_vec2_curve curve = sil_over_lifetime_v2((sil_vec2){4, 1}, (sil_vec2){0, 0});
    sil_keys keys = size_keys(curve);
    assert_true(sil_keys_keep_aspect(&keys));
    assert_near(sil_key_aspect(&keys, 1, 0), 0.25, 0);
    assert_near(sil_key_aspect(&keys, 1, 1), 4, 0);
    keys.keys[1].value[1] = 1;
    assert_false(sil_keys_keep_aspect(&keys));
}

static void an_axis_holds_the_values_in_a_few_steps(NO_STATE) {
    test_random random = {1};
    for (int i = 0; i < 2000; i++) {
        const double size = i == 0 ? 0 : pow(10, random_between(&random, -5, 9));
        const float a = (float)(size * random_between(&random, -1, 1));
        const float b = (float)(size * random_between(&random, 0.1, 1));
        const sil_float_curve curve = sil_over_lifetime_float(a, b);
        const sil_keys keys = speed_keys(curve);
        const sil_key_axis axis = sil_fit_axis(&keys);
        assert_true(axis.low <= fminf(a, 0) && axis.high > fmaxf(a, b));
        assert_in_range(lroundf((axis.high - axis.low) / axis.step), 2, 5);
    }
}

static void dragged_numbers_are_short(NO_STATE) {
    assert_near(sil_round_short(0.123456F, 0.03F), 0.12F, 0);
    assert_near(sil_round_short(0.126F, 0.01F), 0.13F, 0);
    assert_near(sil_round_short(1234.5F, 10), 1230, 0);
    assert_false(signbit(sil_round_short(-0.001F, 0.1F)));
}

static void every_hex_level_reads_back(NO_STATE) {
    for (int level = 0; level < 256; level++) {
        char text[8];
        char again[8];
        float rgba[4] = {(float)level / 255, 1, 0, 0.5F};
        sil_write_hex_color(rgba, text);
        assert_true(sil_read_hex_color(text, rgba));
        sil_write_hex_color(rgba, again);
        assert_string_equal(again, text);
        assert_near(rgba[3], 0.5, 0);
    }
    float rgba[4];
    assert_true(sil_read_hex_color(" ff3300Cc ", rgba));
    static const char *const wrong[] = {"", "#", "#12345", "1234567", "12345g", "123456 7"};
    for (size_t i = 0; i < SIL_COUNT_OF(wrong); i++) {
        assert_false(sil_read_hex_color(wrong[i], rgba));
    }
    assert_memory_equal(rgba, ((float[]){1, 0.2F, 0, 0.8F}), sizeof rgba);
}

TEST_MAIN(TEST(any_edits_leave_a_valid_curve_whose_line_is_what_particles_do),
          TEST(a_new_key_lies_on_the_curve), TEST(a_key_of_no_size_takes_the_shape_of_the_largest),
          TEST(an_axis_holds_the_values_in_a_few_steps), TEST(dragged_numbers_are_short),
          TEST(every_hex_level_reads_back))
