// A scene with every feature, through the writer and through a recording's words.
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "io/binary/recording_file.h"
#include "io/binary/scene_words.h"
#include "scratch.h"

static const char everything[] =
    "{\"name\": \"All \\\"of\\\" it\", \"watch\": \"Look.\", \"field\": {\"width\": 4, \"height\": "
    "3,"
    "\"spacing\": 1, \"diffusion\": 0.1, \"decay\": 0.003, \"wind\": [0.1, -0.2],"
    "\"edges\": {\"left\": \"wrap\", \"right\": \"wrap\", \"top\": \"open\"},"
    "\"walls\": [{\"rect\": [-2, 1, -1, 2]}, {\"disc\": [1.5, 1, 0.1]}, {\"line\": [9, 8, 7, 6, "
    "0.5]},"
    "  {\"mask\": [\"3*0 1\", \"4*0\", \"4*0\"]}],"
    "\"flow\": {\"type\": \"faces\", \"faces_x\": [\"5*-0.1\", \"5*0\", \"5*0.25\"],"
    "  \"faces_z\": [\"4*0\", \"4*0.5\", \"4*0\", \"4*0\"], \"keys\": [[0, 0, 0], [9, 0.3, 0.1]], "
    "\"repeats\": true},"
    "\"sources\": [{\"position\": [0.5, 0], \"amount\": 0.3, \"first_tick\": 2, \"last_tick\": 9},"
    "  {\"position\": [-0.5, 0], \"drain\": 0.5, \"radius\": 1}, {\"position\": [1.5, 0], "
    "\"hold\": 2}],"
    "\"probes\": [{\"name\": \"a\\\\b\", \"position\": [0.5, 1]}], \"deposits\": [{\"tick\": 3}],"
    "\"agents\": {\"count\": 3, \"seed\": \"18446744073709551615\", \"speed\": 0.3},"
    "\"initial\": [\"0.1 2*0.30000000000000004 0\", \"4*1e-300\", \"0 5e-324 7 0\"]},"
    "\"systems\": [{\"effect\": \"rocket\", \"position\": [0.1, 1], \"seed\": 5, \"layer\": -2, "
    "\"scale\": 2,"
    "  \"carrier\": true}]}";

static sil_scene_file parse(const char *text) {
    sil_scene_file scene;
    sil_error error;
    if (!sil_parse_scene(text, strlen(text), "all.json", &scene, &error)) {
        fail_msg("%s", error.message);
    }
    return scene;
}

static uint64_t checksum_after_a_run(const sil_scene_file *file) {
    sil_scene *scene = sil_create_scene(&file->def, NULL);
    assert_non_null(scene);
    for (int tick = 0; tick < 20; tick++) {
        sil_scene_step(scene);
    }
    const uint64_t checksum = sil_scene_get_checksum(scene);
    sil_destroy_scene(scene);
    return checksum;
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
    assert_int_equal(hash_of(&again), hash_of(scene));
    assert_int_equal(checksum_after_a_run(&again), checksum_after_a_run(scene));
    sil_free_scene_file(&again);
}

static void each_key_reaches_its_member(NO_STATE) {
    sil_scene_file scene = parse(everything);
    const sil_scene_def def = scene.def;
    assert_string_equal(scene.notes.name, "All \"of\" it");
    assert_true(def.field.edges.right == SIL_EDGE_WRAP && def.field.edges.top == SIL_EDGE_OPEN &&
                def.field.edges.bottom == SIL_EDGE_CLOSED);
    assert_true(def.field.wall_count == 3 && def.field.walls[1].radius == 0.1 &&
                def.field.walls[2].z1 == 6);
    assert_true(def.field.solid[3] == 1 && def.field.solid[11] == 0);
    assert_true(def.field.flow.faces_x[4] == -0.1 && def.field.flow.faces_z[4] == 0.5 &&
                def.field.flow.keys[1].z == 0.1);
    assert_true(def.sources[0].last_tick == 9 && def.sources[1].paint == SIL_PAINT_DRAIN &&
                def.sources[2].paint == SIL_PAINT_HOLD && def.sources[2].amount == 2);
    assert_true(def.agents.seed == UINT64_MAX && def.field.initial[2] == 0.1 + 0.2);
    sil_free_scene_file(&scene);
}

static void a_saved_scene_is_the_same_scene(NO_STATE) {
    enter_scratch();
    sil_scene_file scene = parse(everything);
    assert_survives_saving(&scene);
    sil_free_scene_file(&scene);
    for (size_t i = 0; i < sil_scene_count(); i++) {
        assert_true(sil_load_scene(sil_scene_name(i), &scene, NULL));
        assert_survives_saving(&scene);
        sil_free_scene_file(&scene);
    }
}

static void a_large_grid_goes_beside_the_file(NO_STATE) {
    enter_scratch();
    sil_scene_file scene = parse("{\"field\": {\"width\": 200, \"height\": 150}}");
    const size_t count = 30000;
    scene.def.field.initial = scene.initial = calloc(count, sizeof(double));
    for (size_t i = 0; i < count; i++) {
        scene.initial[i] = 1.0 / (double)(i + 1);
    }
    assert_survives_saving(&scene);
    struct stat status;
    assert_int_equal(stat("saved.json", &status), 0);
    assert_in_range(status.st_size, 100, 1000);

    scene.initial[7] = -1;
    assert_false(sil_write_scene_file("saved.json", &scene, NULL));
    sil_free_scene_file(&scene);
    assert_true(sil_load_scene("saved.json", &scene, NULL));
    assert_true(scene.initial[7] == 0.125);
    sil_free_scene_file(&scene);
}

static void a_sprite_is_still_found_from_another_folder(NO_STATE) {
    enter_scratch();
    assert_true(mkdir("art", 0700) == 0 && mkdir("artful", 0700) == 0);
    put_file("art/star.json", "{\"sprite\": \"star.png\"}");
    sil_scene_file scene;
    sil_text text;
    assert_true(sil_load_scene("art/star.json", &scene, NULL));
    assert_true(sil_format_scene(&scene, "artful/scene.json", &text, NULL));
    assert_non_null(strstr(text.chars, "\"sprite\": \"../art/star.png\""));
    sil_free_text(&text);
    sil_free_scene_file(&scene);
}

static void a_scene_that_could_not_be_read_back_is_not_saved(NO_STATE) {
    enum { COUNT = 100000 }; // Of five values each.
    static sil_scheduled_deposit deposits[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        deposits[i] = (sil_scheduled_deposit){.tick = 2, .x = 1, .z = 1};
    }
    enter_scratch();
    put_file("saved.json", "{\"name\": \"old\"}");
    sil_scene_file scene = {.def = sil_default_scene_def()};
    scene.def.deposits = deposits;
    scene.def.deposit_count = COUNT;
    sil_error error;
    assert_false(sil_write_scene_file("saved.json", &scene, &error));
    assert_contains(error.message, "more than 500000 values");
    assert_true(sil_load_scene("saved.json", &scene, NULL));
    assert_string_equal(scene.effects[0].name, "old");
    sil_free_scene_file(&scene);
}

static void a_recording_holds_every_feature(NO_STATE) {
    static uint8_t bytes[1 << 16];
    sil_scene_file scene = parse(everything);
    sil_writer writer = {.bytes = bytes};
    sil_put_scene_file(&writer, &scene);
    sil_reader reader = {bytes, writer.size, false};
    sil_scene_file again;
    assert_true(sil_take_scene_file(&reader, SIL_RECORDING_VERSION, &again, NULL));
    assert_int_equal(reader.size, 0);
    sil_text texts[2];
    assert_true(sil_format_scene(&scene, "a.json", &texts[0], NULL));
    assert_true(sil_format_scene(&again, "a.json", &texts[1], NULL));
    assert_string_equal(texts[0].chars, texts[1].chars);
    sil_free_text(&texts[0]);
    sil_free_text(&texts[1]);
    sil_free_scene_file(&again);
    sil_free_scene_file(&scene);
}

static void every_kind_of_edge_and_flow_survives_saving(NO_STATE) {
    static const char *const fields[] = {
        "{\"field\": {\"edges\": {\"right\": \"open\"}}}",
        "{\"field\": {\"edges\": {\"top\": \"open\"}}}",
        "{\"field\": {\"flow\": {\"type\": \"vortex\", \"position\": [1, 2], \"radius\": 3, "
        "\"strength\": 0.01}}}",
        "{\"field\": {\"width\": 2, \"height\": 1, \"initial\": [0, -0.0], \"flow\": {\"type\": "
        "\"faces\", \"faces_x\": [0, 0.1, 0], \"faces_z\": [0, 0, 0, 0]}}}",
        "{\"field\": {\"width\": 3, \"height\": 1, \"walls\": [{\"mask\": [1, 0, 0]}, {\"mask\": "
        "[0, 0, 1]}]}}",
    };
    enter_scratch();
    for (size_t i = 0; i < SIL_COUNT_OF(fields); i++) {
        sil_scene_file scene = parse(fields[i]);
        assert_survives_saving(&scene);
        sil_free_scene_file(&scene);
    }
}

static void assert_not_saved(const char *path, const sil_scene_file *scene, const char *message) {
    sil_error error;
    assert_false(sil_write_scene_file(path, scene, &error));
    assert_contains(error.message, message);
    struct stat status;
    assert_int_not_equal(stat(path, &status), 0);
}

static void bad_texts_and_lost_sprites_are_not_saved(NO_STATE) {
    enter_scratch();
    sil_scene_file scene = parse("{\"systems\": [{\"effect\": {\"sprite\": \"star.png\"}}]}");
    assert_not_saved("absent/a.json", &scene, "absent/a.json: ");
    char *const texts[] = {scene.notes.name, scene.notes.watch, scene.effects[0].name};
    static const char *const keys[] = {": name", ": watch", "systems[0]: name"};
    for (size_t i = 0; i < SIL_COUNT_OF(texts); i++) {
        memcpy(texts[i], "\n", 2);
        assert_not_saved("a.json", &scene, keys[i]);
        texts[i][0] = '\0';
    }
    memcpy(scene.effects[0].directory, "gone", sizeof "gone");
    assert_not_saved("a.json", &scene, "cannot find the folder gone");

    assert_int_equal(mkdir("gone", 0700), 0);
    memset(scene.effects[0].effect.emitters[0].sprite + 5, 'a', SIL_SPRITE_CAPACITY - 6);
    assert_not_saved("a.json", &scene, "is longer than");
    sil_free_scene_file(&scene);
}

static void a_sprites_path_changes_only_where_it_must(NO_STATE) {
    static const char *const cases[][3] = {
        {"star.png", "a.json", "\"star.png\""},
        {"star.png", "deep/a.json", "\"../star.png\""},
        {"/art/star.png", "deep/a.json", "\"/art/star.png\""},
    };
    enter_scratch();
    assert_int_equal(mkdir("deep", 0700), 0);
    sil_scene_file scene = parse("{\"systems\": [{}]}");
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        sil_text text;
        assert_true(sil_set_sprite(&scene.effects[0].effect.emitters[0], cases[i][0], NULL));
        assert_true(sil_format_scene(&scene, cases[i][1], &text, NULL));
        assert_contains(text.chars, cases[i][2]);
        sil_free_text(&text);
    }
    sil_free_scene_file(&scene);
}

static void a_recorded_scene_that_is_cut_anywhere_is_refused(NO_STATE) {
    static uint8_t bytes[1 << 16];
    sil_scene_file scene = parse(everything);
    sil_writer writer = {.bytes = bytes};
    sil_put_scene_file(&writer, &scene);
    sil_free_scene_file(&scene);
    for (size_t size = 0; size < writer.size; size += sizeof(uint64_t)) {
        sil_reader reader = {bytes, size, false};
        sil_error error = {0};
        assert_false(sil_take_scene_file(&reader, SIL_RECORDING_VERSION, &scene, &error));
        assert_true(error.message[0] != '\0');
        sil_free_scene_file(&scene);
    }
}

TEST_MAIN(TEST(each_key_reaches_its_member), TEST(a_saved_scene_is_the_same_scene),
          TEST(a_large_grid_goes_beside_the_file),
          TEST(a_scene_that_could_not_be_read_back_is_not_saved),
          TEST(a_sprite_is_still_found_from_another_folder), TEST(a_recording_holds_every_feature),
          TEST(every_kind_of_edge_and_flow_survives_saving),
          TEST(bad_texts_and_lost_sprites_are_not_saved),
          TEST(a_sprites_path_changes_only_where_it_must),
          TEST(a_recorded_scene_that_is_cut_anywhere_is_refused))
