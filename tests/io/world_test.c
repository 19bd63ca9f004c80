// A scene's world through the reader, the writer and a recording's words.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/binary/recording_file.h"
#include "io/binary/scene_words.h"
#include "scratch.h"

static const char sample[] = SOURCE_DIR "/tests/formats/scene-1-world.json";

// In the texts of this file, ' stands for ".
static bool parse(const char *text, sil_scene_file *scene, sil_error *error) {
    char json[1024];
    snprintf(json, sizeof json, "%s", text);
    for (char *at = strchr(json, '\''); at != NULL; at = strchr(at, '\'')) {
        *at = '"';
    }
    return sil_parse_scene(json, strlen(json), "a.json", scene, error);
}

static uint64_t hash_of(const sil_scene_file *scene) {
    sil_writer hasher = {0};
    sil_put_scene_file(&hasher, scene);
    return hasher.hash;
}

static void assert_survives_saving(const sil_scene_file *scene) {
    sil_scene_file again;
    assert_true(sil_write_scene_file("saved.json", scene, NULL));
    assert_true(sil_load_scene("saved.json", &again, NULL));
    assert_int_equal(again.def.thing_count, scene->def.thing_count);
    assert_int_equal(hash_of(&again), hash_of(scene));
    sil_free_scene_file(&again);
}

static bool is_at(sil_vec2 point, float x, float y) {
    return point.x == x && point.y == y;
}

static void each_key_reaches_its_member(NO_STATE) {
    sil_scene_file scene;
    assert_true(sil_load_scene(sample, &scene, NULL));
    const sil_thing *const at = scene.def.things;
    const sil_thing_type types[] = {SIL_THING_RECT,    SIL_THING_DISC,   SIL_THING_LINE,
                                    SIL_THING_POLYGON, SIL_THING_TILES,  SIL_THING_TILES,
                                    SIL_THING_UNIFORM, SIL_THING_RADIAL, SIL_THING_VORTEX,
                                    SIL_THING_WIND,    SIL_THING_TARGET, SIL_THING_TARGET};
    assert_int_equal(scene.def.thing_count, SIL_COUNT_OF(types));
    for (size_t i = 0; i < SIL_COUNT_OF(types); i++) {
        assert_int_equal(at[i].type, types[i]);
    }
    assert_true(is_at(at[0].from, -4, -1.5F) && is_at(at[0].to, 4, -1) && at[0].layers == 3 &&
                at[0].color.b == 0.25F);
    assert_true(is_at(at[1].position, -1, 0) && at[1].radius == 0.5F && at[1].path_count == 3 &&
                at[1].path[1].seconds == 0.5 && is_at(at[1].path[1].offset, 1, 0.25F));
    assert_true(at[2].radius == 0.125F && at[2].one_way && at[2].start_seconds == 0.1);
    assert_true(at[3].point_count == 5 && is_at(at[3].points[2], -2.5F, -0.5F));
    assert_true(at[4].columns == 3 && at[4].rows == 2 && at[4].tile_size == 0.25F);
    assert_memory_equal(at[4].tiles, "\1\0\1\1\0\0", 6);
    assert_true(at[5].columns == 4 && at[5].tile_size == 2 && is_at(at[5].position, -4, -3));
    assert_memory_equal(at[5].tiles, "\0\0\0\0\0\0\0\0\1\0\0\0", 12);
    assert_true(is_at(at[6].acceleration, 0, -4) && is_at(at[6].to, 4, 3) && at[7].strength == -3);
    assert_true(is_at(at[9].velocity, 0.5F, 0) && at[9].path_count == 2 &&
                at[9].repeat_seconds == 3);
    assert_string_equal(at[11].name, "purse");
    assert_string_equal(scene.def.systems[0].anchor, "hand");
    const sil_float_curve home = scene.effects[0].effect.emitters[2].home.keys;
    assert_true(home.count == 3 && home.keys[1].u == 0.25F && home.keys[1].ease == SIL_EASE_IN);
    sil_free_scene_file(&scene);
}

static void a_saved_world_is_the_same_world(NO_STATE) {
    static const char *const texts[] = {
        "{'world': {'wind': [0.1, 1e-9]}}",
        "{'world': {'wind': {'end_seconds': 0.30000000000000004}}}",
        "{'world': {'wind': [{'velocity': [1, 0]}, {'name': 'gust', 'keys': [[0.1, 2, 3]]}]}}",
        "{'world': {'forces': [{'type': 'uniform'}], 'colliders': [{'tiles': [' 0x']}]}}",
        "{'world': {'colliders': [{'mask': [1]}]}, 'field': {'width': 1, 'height': 1}}",
        "{'systems': [{'effect': {'collide': {'enabled': false, 'grip': 1}}}]}",
        "{'systems': [{'effect': {'home': {'target': 'a', 'keys': [[0, 1], [1, 0]]}}}]}",
    };
    enter_scratch();
    sil_scene_file scene;
    assert_true(sil_load_scene(sample, &scene, NULL));
    memcpy(scene.effects[0].directory, ".", sizeof "."); // A recording holds a hash of it.
    assert_survives_saving(&scene);
    sil_free_scene_file(&scene);
    for (size_t i = 0; i < SIL_COUNT_OF(texts); i++) {
        assert_true(parse(texts[i], &scene, NULL));
        assert_survives_saving(&scene);
        sil_free_scene_file(&scene);
    }
}

static void a_force_that_could_not_be_read_back_is_not_saved(NO_STATE) {
    sil_thing things[] = {sil_default_thing(SIL_THING_RECT), sil_default_thing(SIL_THING_UNIFORM)};
    things[1].to.x = 1;
    sil_scene_file scene = {.def = sil_default_scene_def()};
    scene.def.things = things;
    scene.def.thing_count = 2;
    sil_text text;
    sil_error error;
    assert_false(sil_format_scene(&scene, "a.json", &text, &error));
    assert_contains(error.message, "world.forces[0].rect is empty");
}

static void a_recording_holds_the_world_and_no_part_of_it_will_do(NO_STATE) {
    static uint8_t bytes[1 << 16];
    sil_scene_file scene;
    assert_true(sil_load_scene(sample, &scene, NULL));
    sil_writer writer = {.bytes = bytes};
    sil_put_scene_file(&writer, &scene);
    for (size_t size = 0; size <= writer.size; size += sizeof(uint64_t)) {
        sil_reader reader = {bytes, size, false};
        sil_scene_file again;
        const bool is_taken = sil_take_scene_file(&reader, SIL_RECORDING_VERSION, &again, NULL);
        assert_int_equal(is_taken, size == writer.size);
        if (is_taken) {
            sil_text texts[2];
            assert_true(sil_format_scene(&scene, "a.json", &texts[0], NULL));
            assert_true(sil_format_scene(&again, "a.json", &texts[1], NULL));
            assert_string_equal(texts[0].chars, texts[1].chars);
            sil_free_text(&texts[0]);
            sil_free_text(&texts[1]);
        }
        sil_free_scene_file(&again);
    }
    sil_free_scene_file(&scene);
}

static void assert_refused(const char *text, const char *field, const char *message) {
    sil_scene_file scene;
    sil_error error = {.message = "accepted"};
    parse(text, &scene, &error);
    assert_contains(error.message, message);
    assert_string_equal(error.field, field);
    assert_false(parse(text, &scene, NULL));
}

static void a_bad_thing_is_refused_by_its_place(NO_STATE) {
    // The list, the second thing in it, the key at fault and what the message says of it.
    static const char *const cases[][4] = {
        {"colliders", "{}", "", "exactly one of rect, disc"},
        {"colliders", "3", "", "expected an object"},
        {"colliders", "{'rect': [0, 0, 1, 1], 'disc': [0, 0, 1]}", "", "exactly one of"},
        {"colliders", "{'poligon': []}", "", "did you mean \"polygon\""},
        {"colliders", "{'disc': [0, 0, 1], 'strength': 1}", "", "unknown key \"strength\""},
        {"colliders", "{'disc': [0, 0]}", ".disc", "expected [x, y, radius]"},
        {"colliders", "{'disc': [0, 0, -1]}", ".disc", "a radius from 0"},
        {"colliders", "{'rect': [0, 0, 2e6, 1]}", ".rect", "-1e6 to 1e6"},
        {"colliders", "{'disc': [0, 0, 1], 'one_way': false}", ".one_way", "no use for it"},
        {"colliders", "{'rect': [0, 0, 1, 1], 'position': [1, 1]}", ".position", "no use for it"},
        {"colliders", "{'mask': 'a.png', 'tile_size': 1}", ".tile_size", "no use for it"},
        {"colliders", "{'mask': [1, 0]}", ".mask", "has 2 values; expected 1040"},
        {"colliders", "{'polygon': [[0, 0], [1, 1], [1, 0], [0, 1]]}", ".polygon",
         "crosses itself"},
        {"colliders", "{'polygon': [0, 0, 1]}", ".polygon", "expected [x, y]"},
        {"colliders", "{'tiles': []}", ".tiles", "rows as strings"},
        {"colliders", "{'tiles': [[1, 0]]}", ".tiles", "as a string"},
        {"colliders", "{'tiles': ['1,0,0']}", ".tiles", "no ',' between them"},
        {"colliders", "{'tiles': ['1;0;0']}", ".tiles", "no ';' between them"},
        {"colliders", "{'tiles': ['##', '#']}", ".tiles", "expected 2, as in the first row"},
        {"colliders", "{'tiles': ['\xc3\xa9']}", ".tiles", "ASCII"},
        {"colliders", "{'disc': [0, 0, 1], 'color': 'red'}", ".color", "#rrggbb"},
        {"colliders", "{'disc': [0, 0, 1], 'path': [[0, 0]]}", ".path", "expected [t, x, y]"},
        {"colliders", "{'disc': [0, 0, 1], 'path': [[1, 0, 0], [1, 1, 0]]}", ".path", "must rise"},
        {"forces", "{'radius': 1}", "", "expected a \"type\""},
        {"forces", "{'type': 'radal'}", ".type", "did you mean \"radial\""},
        {"forces", "{'type': 'target'}", ".type", "one of uniform, radial, vortex"},
        {"forces", "{'type': 'uniform', 'strength': 1}", ".strength", "no use for it"},
        {"forces", "{'type': 'vortex', 'radius': 1, 'rect': [0, 0, 1, 1]}", ".rect", "no use"},
        {"forces", "{'type': 'uniform', 'rect': [1, 1, 1, 1]}", ".rect", "is empty"},
        {"forces", "{'type': 'uniform', 'rect': [0, 1, 5, 1]}", ".rect", "is empty"},
        {"forces", "{'type': 'radial'}", ".radius", "at least 1e-6"},
        {"targets", "{}", ".name", "a target needs one"},
        {"targets", "{'name': 'a'}", ".name", "another target"},
        {"targets", "{'name': 'b', 'layers': 1}", "", "unknown key \"layers\""},
    };
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        const char *const list = cases[i][0];
        const char *const good = list[0] == 'c'   ? "{'disc': [0, 0, 1]}"
                                 : list[0] == 'f' ? "{'type': 'uniform'}"
                                                  : "{'name': 'a'}";
        char text[256];
        char field[64];
        snprintf(text, sizeof text, "{'world': {'%s': [%s, %s]}}", list, good, cases[i][1]);
        snprintf(field, sizeof field, "world.%s[1]%s", list, cases[i][2]);
        assert_refused(text, field, field);
        assert_refused(text, field, cases[i][3]);
    }
}

static void a_bad_world_is_refused(NO_STATE) {
    assert_refused("{'world': {'colliders': [{'name': 'roof', 'polygon': []}]}}",
                   "world.colliders[0].polygon", "\"roof\": world.colliders[0]");
    assert_refused("{'world': []}", "world", "world is []; expected an object");
    assert_refused("{'wrold': {}}", "", "did you mean \"world\"");
    assert_refused("{'world': {'force': []}}", "world", "did you mean \"forces\"");
    assert_refused("{'world': {}, 'targets': []}", "", "belongs inside \"world\"");
    assert_refused("{'world': {'targets': {}}}", "world.targets", "expected [{\"name\"");
    assert_refused("{'world': {'wind': 2}}", "world.wind", "expected [x, y] or");
    assert_refused("{'world': {'wind': [[0, 1, 0], [2, 3, 0]]}}", "world.wind", "{\"keys\": [[t,");
    assert_refused("{'world': {'wind': {'keys': [[0, 1]]}}}", "world.wind.keys", "[t, x, y]");
    assert_refused("{'home': {'keys': [0, 1]}}", "home.keys", "expected [u, value]");
}

static void an_unknown_target_is_refused_where_there_is_a_world(NO_STATE) {
    assert_refused("{'world': {}, 'systems': [{'effect': {'home': {'target': 'a'}}}]}",
                   "home.target", "systems[0].effect: home.target is \"a\"");
    assert_refused("{'world': {'targets': [{'name': 'a'}]},"
                   " 'systems': [{'effect': {'shape': {'type': 'beam', 'target': 'b'}}}]}",
                   "shape.target", "shape.target is \"b\"");
    assert_refused("{'systems': [{'anchor': 'a'}]}", "anchor", "systems[0].anchor is \"a\"");
}

static void an_override_replaces_one_list_and_keeps_the_others(NO_STATE) {
    sil_load_options options = sil_default_load_options();
    options.overrides = (const char *[]){"world.colliders=[{\"disc\": [1, 2, 3]}]",
                                         "world.forces=[]", "world.wind.repeat_seconds=7"};
    options.override_count = 3;
    sil_scene_file scene;
    assert_true(sil_load_scene_with(sample, &options, &scene, NULL));
    const sil_thing *const at = scene.def.things;
    assert_int_equal(scene.def.thing_count, 4);
    assert_true(at[0].radius == 3 && at[1].repeat_seconds == 7 && at[1].path_count == 2);
    sil_free_scene_file(&scene);

    sil_error error;
    options.overrides = (const char *[]){"world.wind=[{}, {}]", "world.wind.velocity=[1, 0]"};
    options.override_count = 2;
    assert_false(sil_load_scene_with(sample, &options, &scene, &error));
    assert_contains(error.message, "override world.wind.velocity=[1, 0]: the world has 2 winds");
}

TEST_MAIN(TEST(each_key_reaches_its_member), TEST(a_saved_world_is_the_same_world),
          TEST(a_force_that_could_not_be_read_back_is_not_saved),
          TEST(a_recording_holds_the_world_and_no_part_of_it_will_do),
          TEST(a_bad_thing_is_refused_by_its_place), TEST(a_bad_world_is_refused),
          TEST(an_unknown_target_is_refused_where_there_is_a_world),
          TEST(an_override_replaces_one_list_and_keeps_the_others))
