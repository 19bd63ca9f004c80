// A bad value anywhere in a scene is refused, and the message says where it stands.
#include <stdio.h>
#include <string.h>

#include "scratch.h"

enum { TEXT_CAPACITY = 8192 };

static void assert_refused(const char *text, const char *message) {
    sil_scene_file scene = {0};
    sil_error error = {.message = "accepted"};
    sil_parse_scene(text, strlen(text), "a/scene.json", &scene, &error);
    assert_contains(error.message, message);
    assert_false(sil_parse_scene(text, strlen(text), "a/scene.json", &scene, NULL));
}

// A scene that holds only `value`, at a path such as field.probes[0].name. Every index is 0.
static void assert_refused_at(const char *path, const char *value, const char *message) {
    char text[TEXT_CAPACITY];
    char closing[16] = {0};
    char *closer = closing + sizeof closing - 1;
    int used = 0;
    for (const char *at = path; *at != '\0'; at += *at == '.') {
        const bool is_index = *at == '[';
        const int length = is_index ? 3 : (int)strcspn(at, ".[");
        used += is_index ? snprintf(text + used, sizeof text - used, "[")
                         : snprintf(text + used, sizeof text - used, "{\"%.*s\": ", length, at);
        *--closer = is_index ? ']' : '}';
        at += length;
    }
    snprintf(text + used, sizeof text - used, "%s%s", value, closer);
    assert_refused(text, path);
    assert_refused(text, message);
}

static void no_key_takes_a_value_of_the_wrong_kind(NO_STATE) {
    static const char *const objects[][2] = {
        {"field", "width height spacing tick_duration humidity diffusion decay wind deposit_amount "
                  "capacity edges flow walls sources probes agents deposits initial"},
        {"field.edges", "left right bottom top"},
        {"field.flow", "type keys keys[0] repeats around_walls"},
        {"field.walls[0]", "rect disc line mask"},
        {"field.sources[0]", "position amount drain hold radius first_tick last_tick"},
        {"field.probes[0]", "name position"},
        {"field.deposits[0]", "tick position"},
        {"field.agents", "count seed position radius speed look_ahead steering wander deposit"},
        {"systems[0]", "effect position seed layer z_offset carrier rotation_degrees scale amount"},
        {"systems[0].effect", "name emitters emitters[0].name emission sprite palette"},
        {"systems[0].effect.size_over_lifetime", "keys keys[0]"},
    };
    for (size_t i = 0; i < SIL_COUNT_OF(objects); i++) {
        assert_refused_at(objects[i][0], "{\"odd\": 1}", "unknown key \"odd\"");
        for (const char *key = objects[i][1]; *key != '\0'; key += *key == ' ') {
            const int length = (int)strcspn(key, " ");
            char path[128];
            snprintf(path, sizeof path, "%s.%.*s", objects[i][0], length, key);
            assert_refused_at(path, "null", " is null; expected");
            key += length;
        }
    }
}

static void a_bad_part_of_a_value_is_named(NO_STATE) {
    static const char *const cases[][3] = {
        {"field.wind", "[\"a\", 0]", "wind[0] is \"a\""},
        {"field.wind", "[0, \"a\"]", "wind[1] is \"a\""},
        {"systems[0].position", "[\"a\", 0]", "position[0] is \"a\""},
        {"systems[0].position", "[0, \"a\"]", "position[1] is \"a\""},
        {"field.edges", "\"xylophone\"", "closed"},
        {"field.walls[0]", "{}", "exactly one of"},
        {"field.walls[0].disc", "[0, 0, \"a\"]", "disc[2] is \"a\""},
        {"field.probes[0].name", "\"\"", "name must have"},
        {"field.flow", "{\"type\": \"vortex\", \"position\": 1}", "flow.position is 1"},
        {"field.flow", "{\"type\": \"vortex\", \"radius\": []}", "flow.radius is []"},
        {"field.flow", "{\"type\": \"shear\", \"strength\": []}", "flow.strength is []"},
        {"field.flow", "{\"type\": \"faces\", \"faces_x\": [1]}", "1066, for 41 by 26 faces"},
        {"field.flow", "{\"type\": \"faces\", \"faces_z\": [1]}", "1080, for 40 by 27 faces"},
        {"field.initial", "[\"40*0\"]", "has 1 rows; expected 26"},
        {"systems[0].effect.emission", "{\"per_unit\": 1}", "expected either"},
        {"systems[0].effect.emission", "{\"slots\": 1}", "expected either"},
        {"systems[0].effect.emission", "{\"per_unit\": 1, \"rate\": 1}", "expected either"},
        {"systems[0].effect.emission", "{\"per_unit\": [], \"slots\": 1}", "per_unit is []"},
        {"systems[0].effect.emission", "{\"per_unit\": 1, \"slots\": 0}", "slots is 0"},
        {"systems[0].effect.color_over_lifetime", "[1, 1, \"a\", 1]", "[2] is \"a\""},
        {"systems[0].effect.color_over_lifetime", "\"0ff0000\"", "#rrggbb"},
        {"systems[0].effect.color_over_lifetime", "\"#ff00zz\"", "#rrggbb"},
        {"systems[0].effect.size_over_lifetime", "[]", "for birth and death"},
        {"systems[0].effect.size_over_lifetime", "true", "for birth and death"},
        {"systems[0].effect.size_over_lifetime", "{}", "expected {\"keys\""},
        {"systems[0].effect.size_over_lifetime", "{\"keys\": [], \"ease\": 1}", ".ease is 1"},
        {"systems[0].effect.size_over_lifetime.keys[0]", "[\"a\", 1]", "[0][0] is \"a\""},
        {"systems[0].effect.size_over_lifetime.keys[0]", "[0, \"a\"]", "[0][1] is \"a\""},
        {"systems[0].effect.size_over_lifetime.keys[0]", "[0, 1, \"a\"]", "[0][2] is \"a\""},
    };
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        assert_refused_at(cases[i][0], cases[i][1], cases[i][2]);
    }
}

static void a_bad_row_of_runs_is_quoted(NO_STATE) {
    static const char *const words[] = {"a", "a*1", "0*1", "1.5*1", "2*", "2*1e999"};
    for (size_t i = 0; i < SIL_COUNT_OF(words); i++) {
        char text[128];
        char message[64];
        snprintf(text, sizeof text, "{\"width\": 2, \"height\": 1, \"initial\": [\"%s\"]}",
                 words[i]);
        snprintf(message, sizeof message, "initial[0] holds \"%s\"", words[i]);
        assert_refused_at("field", text, message);
    }
    assert_refused_at("field", "{\"width\": 1, \"height\": 2, \"initial\": [\"1\", 2]}",
                      "initial[1] is 2; expected a row");
    assert_refused_at("field", "{\"width\": 1, \"height\": 1, \"walls\": [{\"mask\": [-1]}]}",
                      "at least 0");
}

// `count` copies of `part` between `start` and `end`. It lasts until the next call.
static const char *repeated(const char *start, const char *part, int count, const char *end) {
    static char text[TEXT_CAPACITY / 4 * 3];
    int used = snprintf(text, sizeof text, "%s", start);
    for (int i = 0; i < count; i++) {
        used += snprintf(text + used, sizeof text - used, "%s", part);
    }
    snprintf(text + used, sizeof text - used, "%s", end);
    return text;
}

static void what_is_too_long_is_refused_and_never_cut(NO_STATE) {
    assert_refused_at("field.flow.keys", repeated("[", "[0, 0, 0],", SIL_MAX_WIND_KEYS + 1, "]"),
                      "at most");
    assert_refused_at("systems[0].effect.size_over_lifetime.keys",
                      repeated("[", "[0, 1],", SIL_MAX_KEYS + 1, "]"), "at most");
    assert_refused_at("field.probes[0].name", repeated("\"", "a", SIL_PROBE_NAME_CAPACITY, "\""),
                      "bytes");
    assert_refused_at("field.initial", repeated("\"", "a", SIL_PATH_CAPACITY, "\""), "bytes");
    assert_refused_at("systems[0].effect", repeated("\"", "a", SIL_PATH_CAPACITY, "\""), "bytes");
    assert_refused_at("field.initial", repeated("\"", "a", SIL_PATH_CAPACITY - 1, "\""), "long");
    assert_refused_at("systems[0].effect", repeated("\"", "a", SIL_PATH_CAPACITY - 1, "\""),
                      "long");
}

static void the_top_of_a_scene_is_checked_too(NO_STATE) {
    static const char *const cases[][2] = {
        {"{\"field\": {}, \"format\": 2}", "newer"},
        {"{\"field\": {}, \"name\": 1}", "name is 1"},
        {"{\"field\": {}, \"watch\": 1}", "watch is 1"},
        {"{\"field\": {}, \"exact\": 1}", "exact is 1"},
        {"{\"field\": ", "scene.json: line 1, column 11"},
        {"[]", "expected an object"},
    };
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        assert_refused(cases[i][0], cases[i][1]);
    }
}

static void only_one_deposit_in_an_empty_field_has_an_exact_solution(NO_STATE) {
    static const char *const spoilers[] = {
        "\"sources\": [{}]",
        "\"agents\": {\"count\": 1}",
        "\"initial\": [0, 0]",
        "\"walls\": [{\"disc\": [9, 9, 1]}]",
        "\"walls\": [{\"mask\": [1, 0]}]",
        "\"flow\": {\"type\": \"shear\"}",
        "\"flow\": {\"keys\": [[0, 0, 0]]}",
        "\"flow\": {\"around_walls\": true}",
    };
    for (size_t i = 0; i < SIL_COUNT_OF(spoilers); i++) {
        char text[256];
        snprintf(
            text, sizeof text,
            "{\"exact\": true, \"field\": {\"width\": 2, \"height\": 1, \"deposits\": [{}], %s}}",
            spoilers[i]);
        assert_refused(text, "exact is true; it needs");
    }
}

static void a_bad_override_is_blamed(NO_STATE) {
    const char *const cases[][2] = {
        {"speed", "expected KEY=VALUE"},
        {"=1", "expected KEY=VALUE"},
        {repeated("", "a", 200, "=1"), "expected KEY=VALUE"},
        {"friction=", "friction is \"\""},
        {"field=1", "field is 1"},
        {"fields=1", "unknown key \"fields\""},
        {"field.wind=[1", "the text ends"},
        {"field.width=0", "field.width is 0"},
        {"emitters.0.speed=a", "speed is \"a\""},
        {"emitters.1.speed=1", "nor an index from 0 to 0"},
    };
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        sil_load_options options = sil_default_load_options();
        options.overrides = cases[i];
        options.override_count = 1;
        sil_scene_file scene;
        sil_error error = {.message = "accepted"};
        sil_load_scene_with("smoke", &options, &scene, &error);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST_MAIN(TEST(no_key_takes_a_value_of_the_wrong_kind), TEST(a_bad_part_of_a_value_is_named),
          TEST(a_bad_row_of_runs_is_quoted), TEST(what_is_too_long_is_refused_and_never_cut),
          TEST(the_top_of_a_scene_is_checked_too),
          TEST(only_one_deposit_in_an_empty_field_has_an_exact_solution),
          TEST(a_bad_override_is_blamed))
