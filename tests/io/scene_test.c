#include <string.h>
#include <sys/stat.h>

#include "scratch.h"

static sil_scene_file parsed(const char *text) {
    sil_scene_file scene = {0};
    sil_error error;
    if (!sil_parse_scene(text, strlen(text), "set/scene.json", &scene, &error)) {
        fail_msg("%s", error.message);
    }
    return scene;
}

static void every_key_reaches_the_definition(NO_STATE) {
    sil_scene_file scene =
        parsed("{\"format\": 1, \"field\": {\"width\": 2, \"height\": 1.0, \"spacing\": 3,"
               "\"tick_duration\": 4, \"humidity\": 5, \"wind\": [0.1, -0.2], \"capacity\": 7,"
               "\"deposit_amount\": 6, \"initial\": [8, 9],"
               "\"deposits\": [{\"tick\": 10, \"position\": [0.1, 12]}]},"
               "\"systems\": [{}, {\"effect\": \"snow\", \"position\": [1, -4], \"layer\": -2,"
               "\"seed\": \"18446744073709551615\", \"z_offset\": 0.5, \"carrier\": true},"
               "{\"seed\": 9007199254740992}]}");
    const sil_field_def field = scene.def.field;
    assert_true(field.width == 2 && field.height == 1 && field.spacing == 3);
    assert_true(field.tick_duration == 4 && field.deposit_amount == 6 && field.capacity == 7);
    assert_true(field.climate.from_humidity && field.climate.humidity == 5);
    assert_true(field.climate.wind_x == 0.1 && field.climate.wind_z == -0.2);
    assert_true(field.initial[0] == 8 && field.initial[1] == 9);
    assert_true(scene.def.deposit_count == 1 && scene.def.deposits[0].tick == 10);
    assert_true(scene.def.deposits[0].x == 0.1 && scene.def.deposits[0].z == 12);
    assert_true(scene.def.system_count == 3 && !scene.is_single_effect);
    assert_true(scene.def.systems[0].seed == 0 && !scene.def.systems[0].carrier);
    const sil_scene_system_def snow = scene.def.systems[1];
    assert_true(snow.position.x == 1 && snow.position.y == -4 && snow.seed == UINT64_MAX);
    assert_true(snow.layer == -2 && snow.z_offset == 0.5F && snow.carrier &&
                snow.effect->emitters[0].prewarm);
    assert_string_equal(scene.effects[1].name, "snow");
    assert_int_equal(scene.def.systems[2].seed, UINT64_C(1) << 53);
    sil_free_scene_file(&scene);
}

static void a_rate_that_is_left_out_is_the_habitats(NO_STATE) {
    sil_scene_file scene = parsed("{\"field\": {\"diffusion\": 0.1}}");
    assert_false(scene.def.field.climate.from_humidity);
    assert_near(scene.def.field.climate.diffusion, 0.1, 0);
    assert_near(scene.def.field.climate.decay, 0.018, 1e-17);
    sil_free_scene_file(&scene);
}

static void an_effect_is_a_carrier_in_the_habitat(NO_STATE) {
    sil_scene_file scene;
    assert_true(sil_load_scene("smoke", &scene, NULL));
    assert_true(scene.is_single_effect && scene.def.system_count == 1);
    assert_true(scene.def.systems[0].carrier && scene.def.field.width == 40);
    assert_string_equal(scene.effects[0].name, "smoke");
    sil_free_scene_file(&scene);
}

static void paths_start_from_the_file_that_holds_them(NO_STATE) {
    enter_scratch();
    assert_int_equal(mkdir("set", 0777) + mkdir("set/f x", 0777), 0);
    put_file("set/grid.csv", "1,2\n");
    put_file("set/f x/\xc3\xa9.json", "{\"sprite\": \"dot.png\", \"friction\": 3}");
    sil_scene_file scene =
        parsed("{\"field\": {\"width\": 2, \"height\": 1, \"initial\": \"grid.csv\"}, \"systems\":"
               "[{\"effect\": \"f x/\xc3\xa9.json\"}, {\"effect\": {\"preset\": \"rain\"}}]}");
    assert_near(scene.def.field.initial[1], 2, 0);
    assert_near(scene.def.systems[0].effect->emitters[0].friction, 3, 0);
    assert_string_equal(scene.effects[0].effect.emitters[0].sprite, "dot.png");
    assert_string_equal(scene.effects[0].directory, "set/f x");
    assert_string_equal(scene.effects[1].directory, "set");
    assert_string_equal(scene.effects[1].name, "rain");
    sil_free_scene_file(&scene);
}

static void errors_give_the_key_path(NO_STATE) {
    static const char *const cases[][2] = {
        {"{\"feild\": {}}", "unknown key \"feild\"; did you mean \"field\"?"},
        {"{\"field\": {\"widht\": 3}}", "field: unknown key \"widht\"; did you mean \"width\"?"},
        {"{\"field\": 3}", "field is 3; expected an object"},
        {"{\"field\": {\"width\": 0}}", "field.width is 0"},
        {"{\"field\": {\"width\": 1, \"height\": 1, \"initial\": [\"1 1 1 x\"]}}",
         "initial[0] has more than 2 values; expected 1"},
        {"{\"field\": {\"width\": 9000, \"height\": 9000, \"initial\": \"a\"}}", "67108864"},
        {"{\"field\": {\"humidity\": 101}}", "field.humidity is 101"},
        {"{\"field\": {\"humidity\": 50, \"decay\": 0}}", "humidity and field.decay are both"},
        {"{\"field\": {\"diffusion\": 1e9}}", "sub-steps"},
        {"{\"field\": {\"initial\": [1, 2]}}", "field.initial has 2 values; expected 1040"},
        {"{\"field\": {\"initial\": [[1]]}}", "expected a flat array"},
        {"{\"field\": {\"width\": 1, \"height\": 1, \"initial\": [-1]}}", "field.initial[0]"},
        {"{\"field\": {\"initial\": \"none.csv\"}}", "field.initial: none.csv: cannot open"},
        {"{\"field\": {\"deposits\": [{}, {\"tick\": 0}]}}", "field.deposits[1].tick is 0"},
        {"{\"systems\": [{\"effect\": \"\"}]}", "effect is \"\"; expected a preset"},
        {"{\"systems\": {}}", "systems is {}"},
        {"{\"systems\": [\"smoke\"]}", "systems[0] is \"smoke\"; expected an object"},
        {"{\"systems\": [{}, {\"effect\": {\"speed\": \"a\"}}]}",
         "systems[1].effect.speed is \"a\""},
        {"{\"systems\": [{}, {\"effect\": {\"speed\": -1}}]}",
         "systems[1].effect.speed is [-1, -1]"},
        {"{\"systems\": [{\"effect\": \"smok\"}]}", "did you mean \"smoke\"?"},
        {"{\"systems\": [{\"effect\": \"scene.json\"}]}", "effect: scene.json: this is a scene"},
        {"{\"systems\": [{\"seed\": 9007199254740993}]}", "in quotes"},
        {"{\"systems\": [{\"seed\": \"18446744073709551616\"}]}", "systems[0].seed"},
        {"{\"systems\": [{\"seed\": \"-1\"}]}", "systems[0].seed"},
        {"{\"systems\": [{\"position\": [1e13, 0]}]}", "systems[0].position"},
        {"{\"systems\": [], \"speed\": 1}", "unknown key \"speed\""},
    };
    enter_scratch();
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        put_file("scene.json", cases[i][0]);
        sil_scene_file scene = {0};
        sil_error error = {.message = "accepted"};
        sil_load_scene("scene.json", &scene, &error);
        assert_contains(error.message, cases[i][1]);
        assert_memory_equal(error.message, "scene.json: ", 12);
        assert_null(scene.effects);
    }
}

static void errors_blame_the_system_and_the_key(NO_STATE) {
    static const struct {
        const char *text;
        int system;
        const char *field;
    } cases[] = {
        {"{\"field\": {\"width\": \"a\"}}", -1, "field.width"},
        {"{\"field\": {\"humidity\": 101}}", -1, "field.humidity"},
        {"{\"field\": {\"humidity\": 1, \"decay\": 0}}", -1, "field.humidity"},
        {"{\"field\": {\"flow\": {\"repeats\": 1}}}", -1, "field.flow.repeats"},
        {"{\"field\": {\"initial\": [1]}}", -1, "field.initial"},
        {"{\"field\": {\"probes\": [{}, {\"name\": 1}]}}", -1, "field.probes[1].name"},
        {"{\"field\": {\"probes\": [{}, {\"name\": \"\"}]}}", -1, "field.probes[1].name"},
        {"{\"systems\": [{}, {\"scale\": \"a\"}]}", 1, "scale"},
        {"{\"systems\": [{}, {\"scale\": -1}]}", 1, "scale"},
        {"{\"systems\": [{\"effect\": {\"speed\": -1}}]}", 0, "speed"},
    };
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        sil_scene_file scene;
        sil_error error;
        assert_false(sil_parse_scene(cases[i].text, strlen(cases[i].text), "a", &scene, &error));
        assert_int_equal(error.code, SIL_ERROR_INVALID);
        assert_int_equal(error.system, cases[i].system);
        assert_string_equal(error.field, cases[i].field);
    }
}

TEST_MAIN(TEST(errors_blame_the_system_and_the_key), TEST(every_key_reaches_the_definition),
          TEST(a_rate_that_is_left_out_is_the_habitats),
          TEST(an_effect_is_a_carrier_in_the_habitat),
          TEST(paths_start_from_the_file_that_holds_them), TEST(errors_give_the_key_path))
