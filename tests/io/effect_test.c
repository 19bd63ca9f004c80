#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "scratch.h"

static sil_effect_file parsed(const char *text) {
    sil_effect_file effect;
    sil_error error;
    if (!sil_parse_effect(text, strlen(text), "fx/fire.json", &effect, &error)) {
        fail_msg("%s", error.message);
    }
    return effect;
}

static void assert_refused(const char *text, size_t length, const char *message) {
    sil_effect_file effect = {.name = "untouched"};
    sil_error error = {.message = "accepted"};
    sil_parse_effect(text, length, "fire.json", &effect, &error);
    assert_contains(error.message, message);
    assert_memory_equal(error.message, "fire.json: ", 11);
    assert_string_equal(effect.name, "untouched");
    assert_false(sil_parse_effect(text, length, "fire.json", &effect, NULL));
}

static void assert_all_refused(const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_refused(cases[i][0], strlen(cases[i][0]), cases[i][1]);
    }
}

static void an_empty_file_is_the_default_effect_named_after_it(NO_STATE) {
    const sil_effect_file effect = parsed("{}");
    assert_string_equal(effect.name, "fire");
    assert_string_equal(effect.directory, "fx");
    assert_near(effect.effect.emitters[0].emission.rate, 10, 0);
    assert_near(effect.effect.emitters[0].direction.y, 1, 0);
}

static void keys_change_the_preset_wherever_it_stands(NO_STATE) {
    const sil_effect_file effect = parsed("{\"friction\": 7, \"preset\": \"smoke\"}");
    assert_near(effect.effect.emitters[0].friction, 7, 0);
    assert_near(effect.effect.emitters[0].lifetime.max, sil_preset_smoke().lifetime.max, 0);
}

static void one_value_means_both_ends(NO_STATE) {
    const sil_desc desc = parsed("{\"speed\": 3, \"size_over_lifetime\": [2, 5],"
                                 "\"color_over_lifetime\": \"#ff003380\"}")
                              .effect.emitters[0];
    assert_true(desc.speed.min == 3 && desc.speed.max == 3);
    assert_true(desc.size_over_lifetime.keys[0].value.x == 2 &&
                desc.size_over_lifetime.keys[0].value.y == 5);
    assert_true(desc.size_over_lifetime.keys[1].value.x == 2 &&
                desc.size_over_lifetime.keys[1].value.y == 5);
    const sil_color color = {1, 0, 0.2F, 128.0F / 255};
    assert_memory_equal(&desc.color_over_lifetime.keys[0].value, &color, sizeof color);
    assert_memory_equal(&desc.color_over_lifetime.keys[1].value, &color, sizeof color);
}

static void files_as_people_save_them_read_like_the_clean_one(NO_STATE) {
    static const char *const variants[] = {
        "\xef\xbb\xbf{\"emission\": {\"burst\": 4}, \"name\": \"a//b\"}",
        "{\r\n\"emission\": {\"burst\": 4.0},\r\"name\": \"a\\/\\u002fb\"\r\n}\r\n",
        "// one\n{/* \"two\" */\"emission\": {\"burst\": 4,}, \"name\": \"a//b\", // three\n}//",
    };
    for (size_t i = 0; i < SIL_COUNT_OF(variants); i++) {
        const sil_effect_file effect = parsed(variants[i]);
        assert_int_equal(effect.effect.emitters[0].emission.count, 4);
        assert_string_equal(effect.name, "a//b");
    }
}

static void utf16_is_read_in_both_orders_with_or_without_a_mark(NO_STATE) {
    static const uint16_t units[] = u"\ufeff{\"name\": \"\u00e9\U0001F525\"}";
    for (size_t variant = 0; variant < 4; variant++) {
        char bytes[sizeof units];
        size_t length = 0;
        for (size_t i = variant / 2; units[i] != 0; i++, length += 2) {
            bytes[length + variant % 2] = (char)(units[i] & 0xff);
            bytes[length + 1 - variant % 2] = (char)(units[i] >> 8);
        }
        sil_effect_file effect;
        assert_true(sil_parse_effect(bytes, length, "a", &effect, NULL));
        assert_string_equal(effect.name, "\xc3\xa9\xf0\x9f\x94\xa5");
        assert_refused(bytes, length - 1, "damaged");
    }
}

static void syntax_errors_give_the_line_and_column(NO_STATE) {
    static const char *const cases[][2] = {
        {"", "line 1, column 1: the text ends"},
        {"{\n  \"speed\": 1\n  \"friction\": 2}", "line 3, column 3: found '\"friction\"'"},
        {"{\"name\": \"\xc3\xa9\" x}", "line 1, column 14: found 'x'; expected a comma or }"},
        {"{/* \xc3\xa9 */ x}", "line 1, column 10: found 'x'"},
        {"{} junk", "line 1, column 4: found 'junk'"},
        {"{\"speed\": [1 2]}", "column 14: found '2'; expected a comma or ]"},
        {"{\"speed\": [1,,2]}", "column 14: found ','"},
        {"{,}", "column 2: found ','"},
        {"{\"speed\" 1}", "expected a colon"},
        {"{speed: 1}", "double quotes"},
        {"{\"speed\": [0,05]}", "found '05'"},
        {"{\"speed\": 1.}", "found '1.'"},
        {"{\"speed\": -.5}", "found '-.5'"},
        {"{\"speed\": NaN}", "found 'NaN'"},
        {"{\"speed\": [1, 2", "the text ends"},
        {"{\"name\": \"a", "no closing quote"},
        {"{} /* a", "no closing */"},
        {"{\"name\": \"a\tb\"}", "control character"},
        {"{\"name\": \"\xe9\"}", "not UTF-8"},
        {"{\"name\": \"\xc0\xaf\"}", "not UTF-8"},
        {"{\"speed\\u0000x\": 1}", "bad escape"},
        {"{\"speed\\uZZZZ\": 1}", "bad escape"},
        {"{\"name\": \"\\ud800\"}", "bad escape"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "column 33: nested more than 32"},
    };
    assert_all_refused(cases, SIL_COUNT_OF(cases));
    assert_refused("{}\0junk", 7, "NUL");
}

static void other_errors_give_the_key_the_value_and_what_is_allowed(NO_STATE) {
    static const char *const cases[][2] = {
        {"[1]", "is [1]; expected an object"},
        {"{\"sped\": 1}", "unknown key \"sped\"; did you mean \"speed\"?"},
        {"{\"Speed\": 1}", "did you mean \"speed\"?"},
        {"{\"color\": 1}", "did you mean \"color_over_lifetime\"?"},
        {"{\"\\u001b[2J\": 1}", "unknown key \"\\x1b[2J\""},
        {"{\"speed\": 1, \"speed\": 1}", "speed is given twice"},
        {"{\"emission\": {\"rate\": 1, \"rate\": 2}}", "emission.rate is given twice"},
        {"{\"emission\": {\"rate\": 1, \"burst\": 2}}", "expected either"},
        {"{\"emission\": {\"brust\": 2}}", "emission: unknown key \"brust\"; did you mean"},
        {"{\"emission\": {\"burst\": 1.9}}", "emission.burst is 1.9; expected a whole number"},
        {"{\"emission\": {\"burst\": 3e9}}", "from 1 to 16777216"},
        {"{\"seed_salt\": 4294967296}", "from 0 to 4294967295"},
        {"{\"speed\": \"fast\"}", "speed is \"fast\"; expected a number or [min, max]"},
        {"{\"speed\": [1, null]}", "speed[1] is null; expected a number"},
        {"{\"speed\": [5, 2]}", "speed is [5, 2]"},
        {"{\"friction\": 1e999}", "friction is infinity; expected a finite number"},
        {"{\"friction\": 1e39}", "friction is 1e+39"},
        {"{\"friction\": -1e-50}", "friction is -1e-50"},
        {"{\"gravity\": [1, 2, 3]}", "gravity is [1,2,3]; expected [x, y]"},
        {"{\"prewarm\": 1}", "prewarm is 1; expected true or false"},
        {"{\"blend\": \"add\"}", "did you mean \"additive\"?"},
        {"{\"color_over_lifetime\": [\"#fff\", \"#ffffff\"]}",
         "color_over_lifetime[0] is \"#fff\""},
        {"{\"sprite\": \"art\\new.png\"}", "write / for a backslash"},
        {"{\"preset\": \"smok\"}", "preset is \"smok\"; did you mean \"smoke\"?"},
        {"{\"future\": 1, \"format\": 2}",
         "format is 2; expected the number 1: this file needs a newer"},
        {"{\"systems\": []}", "this is a scene"},
    };
    assert_all_refused(cases, SIL_COUNT_OF(cases));
}

static void overrides_apply_in_order_before_validation(NO_STATE) {
    enter_scratch();
    put_file("a.json", "{\"speed\": -1}");
    const char *const overrides[] = {"speed=9", "speed=[2,5]", "simulation_space=world",
                                     "emission.burst=7", "friction=.5"};
    sil_load_options options = sil_default_load_options();
    options.overrides = overrides;
    options.override_count = SIL_COUNT_OF(overrides);
    sil_effect_file effect;
    assert_false(sil_load_effect("a.json", &effect, NULL));
    assert_true(sil_load_effect_with("a.json", &options, &effect, NULL));
    assert_true(effect.effect.emitters[0].speed.min == 2 &&
                effect.effect.emitters[0].speed.max == 5);
    assert_int_equal(effect.effect.emitters[0].simulation_space, SIL_SPACE_WORLD);
    assert_int_equal(effect.effect.emitters[0].emission.count, 7);
    assert_near(effect.effect.emitters[0].friction, 0.5, 0);
}

static float any_float(test_random *random) {
    return ldexpf((float)random_between(random, -1, 1), random_int(random, -140, 39));
}

static void written_numbers_are_short_and_read_back_bit_for_bit(NO_STATE) {
    test_random random = {1};
    sil_effect_file effect = {.effect = {1, {sil_default_desc()}}, .name = "a \"b\" \\ \xc3\xa9"};
    effect.effect.emitters[0].friction = 0.1F;
    for (int i = 0; i < 300; i++) {
        effect.effect.emitters[0].gravity = (sil_vec2){any_float(&random), any_float(&random)};
        effect.effect.emitters[0].emission.rate = random_between(&random, 0.001, 1000);
        effect.effect.emitters[0].seed_salt = (uint32_t)random_bits(&random);
        sil_text text;
        assert_true(sil_format_effect(&effect, SIL_FORM_COMPLETE, &text, NULL));
        assert_contains(text.chars, "\"friction\": 0.1,");
        const sil_effect_file back = parsed(text.chars);
        sil_free_text(&text);
        assert_memory_equal(&back.effect.emitters[0].gravity, &effect.effect.emitters[0].gravity,
                            sizeof(sil_vec2));
        assert_near(back.effect.emitters[0].emission.rate, effect.effect.emitters[0].emission.rate,
                    0);
        assert_int_equal(back.effect.emitters[0].seed_salt, effect.effect.emitters[0].seed_salt);
        assert_string_equal(back.name, effect.name);
    }
}

static void what_would_not_read_back_is_not_written(NO_STATE) {
    sil_effect_file effect = {.effect = {1, {sil_default_desc()}}, .name = "a\nb"};
    sil_text text;
    assert_false(sil_format_effect(&effect, SIL_FORM_COMPLETE, &text, NULL));
    effect.name[0] = '\0';
    effect.effect.emitters[0].friction = INFINITY;
    assert_false(sil_format_effect(&effect, SIL_FORM_COMPLETE, &text, NULL));
}

// The syntax check must refuse everything that cJSON would, which has no message of its own.
static void damaged_text_is_read_or_refused_with_a_cause(NO_STATE) {
    static const char letters[] = "{}[]\",:/*\\u0-e. \n\xff";
    test_random random = {2};
    const sil_effect_file smoke = parsed("{\"preset\": \"smoke\"}");
    sil_text clean;
    assert_true(sil_format_effect(&smoke, SIL_FORM_COMPLETE, &clean, NULL));
    const int length = (int)strlen(clean.chars);
    for (int i = 0; i < 4000; i++) {
        char text[2048];
        snprintf(text, sizeof text, "%s", clean.chars);
        for (int changes = 0; changes <= i % 3; changes++) {
            text[random_int(&random, 0, length - 1)] =
                letters[random_int(&random, 0, sizeof letters - 1)];
        }
        sil_effect_file effect;
        sil_error error;
        if (sil_parse_effect(text, (size_t)length, "a", &effect, &error)) {
            assert_true(sil_validate_effect(&effect.effect, NULL));
        } else {
            assert_null(strstr(error.message, "memory"));
        }
    }
    sil_free_text(&clean);
}

static void text_that_is_no_unicode_or_could_steer_a_terminal_is_refused(NO_STATE) {
    static const char *const cases[][2] = {
        {"{\"name\": \"\x80\"}", "not UTF-8"},
        {"{\"name\": \"\xf0", "not UTF-8"},
        {"{\"name\": \"\xed\xa0\x80\"}", "not UTF-8"},
        {"{\"name\": \"\xf4\x90\x80\x80\"}", "not UTF-8"},
        {"{\"name\": \"\\u007f\"}", "control character"},
        {"{\"name\": \"\\u009b\"}", "control character"},
        {"{\"name\": \"\\udc00\\udc00\"}", "bad escape"},
        {"{\"name\": \"\\", "bad escape"},
    };
    assert_all_refused(cases, SIL_COUNT_OF(cases));
    assert_string_equal(parsed("{\"name\": \"\\u00a9\"}").name, "\xc2\xa9");
    assert_refused("\xff\xfe\x3d\xd8", 4, "damaged");
    assert_refused("\xff\xfe\x3d\xd8}\0", 6, "damaged");
    assert_refused("\xff\xfe\x25\xdd\x25\xdd", 6, "damaged");
}

static void an_open_comment_is_refused_wherever_it_stands(NO_STATE) {
    static const char *const starts[] = {
        "", "{", "{\"speed\"", "{\"speed\":", "{\"speed\": 1", "{\"speed\": 1,"};
    for (size_t i = 0; i < SIL_COUNT_OF(starts); i++) {
        char text[32];
        assert_refused(text, (size_t)snprintf(text, sizeof text, "%s/*", starts[i]),
                       "no closing */");
    }
}

static void a_typed_sprite_starts_from_the_working_folder_and_the_others_follow(NO_STATE) {
    enter_scratch();
    assert_int_equal(mkdir("fx", 0700), 0);
    put_file("fx/a.json",
             "{\"emitters\": [{}, {\"sprite\": \"star.png\"}, {}, {\"sprite\": \"/moon.png\"}]}");
    sil_load_options options = sil_default_load_options();
    options.overrides = (const char *[]){"emitters.0.sprite=sun.png"};
    options.override_count = 1;
    sil_effect_file file;
    assert_true(sil_load_effect_with("fx/a.json", &options, &file, NULL));
    assert_string_equal(file.directory, ".");
    assert_string_equal(file.effect.emitters[0].sprite, "sun.png");
    assert_string_equal(file.effect.emitters[1].sprite, "fx/star.png");
    assert_string_equal(file.effect.emitters[2].sprite, sil_default_desc().sprite);
    assert_string_equal(file.effect.emitters[3].sprite, "/moon.png");
}

static void errors_give_a_code_and_the_emitter_and_field_at_fault(NO_STATE) {
    static const struct {
        const char *text;
        sil_error_code code;
        int emitter;
        const char *field;
    } cases[] = {
        {"{\"speed\" 1}", SIL_ERROR_INVALID, -1, ""},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", SIL_ERROR_TOO_LARGE, -1, ""},
        {"{\"sped\": 1}", SIL_ERROR_INVALID, -1, ""},
        {"{\"name\": 1}", SIL_ERROR_INVALID, -1, "name"},
        {"{\"preset\": \"smok\"}", SIL_ERROR_INVALID, -1, "preset"},
        {"{\"emitters\": []}", SIL_ERROR_INVALID, -1, "emitters"},
        {"{\"speed\": \"fast\"}", SIL_ERROR_INVALID, 0, "speed"},
        {"{\"friction\": -1}", SIL_ERROR_INVALID, 0, "friction"},
        {"{\"emitters\": [{}, {\"ground\": {\"y\": []}}]}", SIL_ERROR_INVALID, 1, "ground.y"},
        {"{\"emitters\": [{}, {\"ground\": 1}]}", SIL_ERROR_INVALID, 1, "ground"},
        {"{\"emitters\": [{}, {\"friction\": -1}]}", SIL_ERROR_INVALID, 1, "friction"},
    };
    sil_effect_file file;
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        sil_error error = {0};
        assert_false(sil_parse_effect(cases[i].text, strlen(cases[i].text), "a", &file, &error));
        assert_int_equal(error.code, cases[i].code);
        assert_int_equal(error.emitter, cases[i].emitter);
        assert_string_equal(error.field, cases[i].field);
    }
}

static void a_missing_effect_and_a_bad_override_have_their_codes(NO_STATE) {
    enter_scratch();
    sil_effect_file file;
    sil_error error;
    assert_false(sil_load_effect("smok", &file, &error));
    assert_int_equal(error.code, SIL_ERROR_NOT_FOUND);
    assert_false(sil_load_effect("smoke.json", &file, &error));
    assert_int_equal(error.code, SIL_ERROR_NOT_FOUND);
    put_file("two.json", "{\"emitters\": [{}, {}]}");
    sil_load_options options = sil_default_load_options();
    options.overrides = (const char *[]){"emitters.1.speed=fast"};
    options.override_count = 1;
    assert_false(sil_load_effect_with("two.json", &options, &file, &error));
    assert_int_equal(error.code, SIL_ERROR_INVALID);
    assert_int_equal(error.emitter, 1);
    assert_string_equal(error.field, "speed");
}

TEST_MAIN(TEST(errors_give_a_code_and_the_emitter_and_field_at_fault),
          TEST(a_missing_effect_and_a_bad_override_have_their_codes),
          TEST(an_empty_file_is_the_default_effect_named_after_it),
          TEST(keys_change_the_preset_wherever_it_stands), TEST(one_value_means_both_ends),
          TEST(files_as_people_save_them_read_like_the_clean_one),
          TEST(utf16_is_read_in_both_orders_with_or_without_a_mark),
          TEST(syntax_errors_give_the_line_and_column),
          TEST(other_errors_give_the_key_the_value_and_what_is_allowed),
          TEST(overrides_apply_in_order_before_validation),
          TEST(written_numbers_are_short_and_read_back_bit_for_bit),
          TEST(what_would_not_read_back_is_not_written),
          TEST(damaged_text_is_read_or_refused_with_a_cause),
          TEST(text_that_is_no_unicode_or_could_steer_a_terminal_is_refused),
          TEST(an_open_comment_is_refused_wherever_it_stands),
          TEST(a_typed_sprite_starts_from_the_working_folder_and_the_others_follow))
