// The editor's document with a world: what it saves, what it keeps, and what the preview shows.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/text_file.h"
#include "studio/editor/preview.h"
#include "studio/editor/thing_shape.h"
#include "studio/editor/things.h"
#include "support/effects.h"

#define EVERY_KEY SOURCE_DIR "/tests/formats/scene-1-world.json"

static sil_document document;
static sil_draft draft;
static sil_draft_world world;
static char folder[32];

static void follow(void) {
    memcpy(&draft, document.content.data, sizeof draft);
    assert_true(sil_unpack_draft_world(sil_bytes_of(document.content), &world, NULL));
}

static void start(const char *source) {
    snprintf(folder, sizeof folder, "/tmp/sillage-XXXXXX");
    assert_true(mkdtemp(folder) != NULL && chdir(folder) == 0);
    sil_buffer content = {0};
    document = sil_empty_document(&sil_draft_kind);
    assert_true(sil_draft_kind.read(source, &content, NULL));
    assert_true(sil_start_document(&document, sil_bytes_of(content), NULL));
    sil_free_buffer(&content);
    follow();
}

static void finish(void) {
    sil_close_document(&document);
    sil_free_draft_world(&world);
    remove("a.json");
    assert_true(chdir("/") == 0 && rmdir(folder) == 0);
}

static void commit(void) {
    sil_buffer content = {0};
    assert_true(sil_pack_draft(&draft, &world, &content, NULL));
    assert_true(sil_edit_document(&document, sil_bytes_of(content), NULL));
    assert_true(sil_commit_document(&document, NULL));
    sil_free_buffer(&content);
}

static size_t add(sil_thing thing) {
    size_t index = 0;
    assert_true(sil_draft_add_thing(&draft, &world, &thing, &index, NULL));
    return index;
}

static sil_thing floor_at(float y) {
    sil_thing floor = sil_default_thing(SIL_THING_RECT);
    floor.from = (sil_vec2){-50, y - 1};
    floor.to = (sil_vec2){50, y};
    return floor;
}

static sil_thing square(void) {
    static const sil_vec2 corners[] = {{10, 0}, {12, 0}, {12, 2}, {10, 2}};
    sil_thing polygon = sil_default_thing(SIL_THING_POLYGON);
    polygon.points = corners;
    polygon.point_count = 4;
    return polygon;
}

static size_t index_of(const char *name) {
    size_t index = 0;
    while (index < world.count && strcmp(world.things[index].name, name) != 0) {
        index++;
    }
    assert_true(index < world.count);
    return index;
}

static void save_and_load(sil_scene_file *saved) {
    commit();
    assert_true(sil_save_document(&document, "a.json", NULL));
    assert_true(sil_load_scene("a.json", saved, NULL));
}

static sil_preview *show(void) {
    const sil_host host = sil_default_host();
    sil_preview *const preview = sil_create_preview(&host, NULL);
    assert_true(sil_show_effect(preview, &draft.file, &world, NULL));
    return preview;
}

static void things_make_a_scene_and_without_them_it_is_the_same_effect_file(NO_STATE) {
    start("sparks");
    sil_effect_file sparks;
    sil_text expected;
    assert_true(sil_load_effect("sparks", &sparks, NULL));
    sparks.name[0] = '\0';
    assert_true(sil_format_effect(&sparks, SIL_FORM_SHORT, &expected, NULL));

    add(sil_new_thing(SIL_THING_TARGET, (sil_vec2){1, 2}, 0));
    assert_int_equal(add(floor_at(-3)), 0);
    sil_scene_file saved;
    save_and_load(&saved);
    assert_true(!saved.is_single_effect && saved.def.system_count == 1);
    assert_true(saved.def.thing_count == 2 && saved.def.things[0].to.y == -3);
    assert_string_equal(saved.def.things[1].name, "target");
    assert_near(saved.effects[0].effect.emitters[0].emission.rate, 520, 0);
    sil_free_scene_file(&saved);

    assert_true(sil_open_document(&document, "a.json", NULL));
    follow();
    sil_draft_delete_thing(&draft, &world, 1);
    sil_draft_delete_thing(&draft, &world, 0);
    commit();
    sil_text written;
    assert_true(sil_has_unsaved_changes(&document) && sil_save_document(&document, "a.json", NULL));
    assert_true(sil_read_file("a.json", 1 << 20, &written, NULL));
    assert_string_equal(written.chars, expected.chars);
    sil_free_text(&written);
    sil_free_text(&expected);
    finish();
}

static sil_text text_without_names(sil_scene_file *scene) {
    sil_text text;
    scene->notes.name[0] = '\0';
    for (size_t i = 0; i < scene->def.system_count; i++) {
        scene->effects[i].name[0] = '\0';
    }
    assert_true(sil_format_scene(scene, "a.json", &text, NULL));
    sil_free_scene_file(scene);
    return text;
}

static void for_each_scene_with_systems(void (*check)(const char *source, sil_scene_file *scene)) {
    for (size_t i = 0; i <= sil_scene_count(); i++) {
        const char *const source = i < sil_scene_count() ? sil_scene_name(i) : EVERY_KEY;
        sil_scene_file scene;
        assert_true(sil_load_scene(source, &scene, NULL));
        if (scene.def.system_count > 0) {
            start(source);
            check(source, &scene);
            finish();
        } else {
            sil_buffer content = {0};
            assert_false(sil_draft_kind.read(source, &content, NULL));
        }
        sil_free_scene_file(&scene);
    }
}

static void check_saving(const char *source, sil_scene_file *scene) {
    sil_scene_file saved;
    sil_draft_reseed(&draft);
    for (int i = 0; i < scene->effects[0].effect.count; i++) {
        scene->effects[0].effect.emitters[i].seed_salt++;
    }
    save_and_load(&saved);
    assert_string_equal(saved.notes.name, strcmp(source, EVERY_KEY) == 0 ? scene->notes.name : "a");
    sil_text before = text_without_names(scene);
    sil_text after = text_without_names(&saved);
    assert_string_equal(after.chars, before.chars);
    sil_free_text(&before);
    sil_free_text(&after);
}

static void an_edit_changes_nothing_else_in_a_scene(NO_STATE) {
    for_each_scene_with_systems(check_saving);
}

static void check_scrubbing(const char *source, sil_scene_file *scene) {
    enum { TICKS = 100 };
    (void)source;
    if (scene->def.thing_count == 0) {
        return;
    }
    sil_scene *const run = sil_create_scene(&scene->def, NULL);
    for (int tick = 0; tick < TICKS; tick++) {
        sil_scene_step(run);
    }
    sil_preview *const preview = show();
    sil_seek_preview(preview, 4);
    sil_seek_preview(preview, (double)TICKS / SIL_TICKS_PER_SECOND);
    for (size_t i = 0; i < scene->def.system_count; i++) {
        assert_int_equal(hash_of_quads(preview->surroundings->systems[i], 1),
                         hash_of_quads(sil_scene_get_system(run, i), 1));
        assert_int_equal(preview->surroundings->draw_order[i], sil_scene_get_draw_order(run)[i]);
    }
    sil_destroy_preview(preview);
    sil_destroy_scene(run);
}

static void scrubbing_back_shows_what_the_scene_plays(NO_STATE) {
    for_each_scene_with_systems(check_scrubbing);
}

static float height_of_particle(const sil_preview *preview) {
    sil_block block;
    assert_int_equal(sil_sample(preview->system, 0, &block), 1);
    return block.samples.y[0];
}

static void a_frozen_moment_follows_the_floor_and_outlasts_a_crossed_polygon(NO_STATE) {
    start("default");
    sil_desc *const desc = &draft.file.effect.emitters[0];
    *desc = burst_of(1, 3);
    desc->gravity = (sil_vec2){0, -8};
    desc->ground = (sil_ground){.enabled = true, .y = -9, .restitution = 0.75F};
    desc->collide.enabled = true;
    const sil_adaptation done = sil_draft_adapt_to_world(&draft, 0);
    assert_true(done.changed_space && done.replaced_ground);
    add(floor_at(-4));
    sil_preview *const preview = show();
    // It lands after 1 s at 8 units a second, and leaves at 6.
    sil_seek_preview(preview, 1.25);
    assert_near(height_of_particle(preview), -4 + 6 * 0.25 - 4 * 0.25 * 0.25, 0.01);
    // And now after 0.5 s at 4, to leave at 3 and land again at this moment.
    sil_shift_thing(&world.things[0], (sil_vec2){0, 3});
    const size_t polygon = add(square());
    assert_true(sil_show_effect(preview, &draft.file, &world, NULL));
    assert_near(height_of_particle(preview), -1, 0.01);

    sil_error error;
    sil_corners_of(&world.things[polygon])[0] = (sil_vec2){14, 1};
    sil_shift_thing(&world.things[0], (sil_vec2){0, -3});
    assert_false(sil_show_effect(preview, &draft.file, &world, &error));
    assert_string_equal(error.field, "world.colliders[1].polygon");
    sil_seek_preview(preview, 0.75);
    assert_near(height_of_particle(preview), -1 + 3 * 0.25 - 4 * 0.25 * 0.25, 0.01);
    commit();
    assert_false(sil_save_document(&document, "a.json", NULL));
    assert_int_not_equal(access("a.json", F_OK), 0);
    sil_destroy_preview(preview);
    finish();
}

static void a_child_that_collides_takes_its_root_into_world_space(NO_STATE) {
    start("sparks");
    const sil_desc *const emitters = draft.file.effect.emitters;
    assert_true(sil_draft_add(&draft, NULL));
    sil_draft_set_parent(&draft, 1, sil_find_desc_field("on_death"), 0);
    draft.file.effect.emitters[1].emission = sil_burst(2);
    draft.file.effect.emitters[1].force_share = 1;
    assert_true(sil_draft_adapt_to_world(&draft, 1).changed_space);
    assert_true(sil_validate_effect(&draft.file.effect, NULL));
    sil_draft_set_parent(&draft, 1, sil_find_desc_field("on_hit"), 0);
    assert_true(sil_draft_rename(&draft, 0, "rain", NULL));
    assert_string_equal(emitters[1].on_hit, "rain");
    assert_string_equal(emitters[1].on_death, "");
    assert_true(sil_draft_delete(&draft, 0, NULL));
    assert_string_equal(emitters[0].on_hit, "");
    finish();
}

static void emitters_and_anchors_follow_their_target(NO_STATE) {
    start(EVERY_KEY);
    const sil_desc *const emitters = draft.file.effect.emitters;
    assert_false(sil_draft_rename_thing(&draft, &world, index_of("purse"), "hand", NULL));
    assert_false(sil_draft_rename_thing(&draft, &world, index_of("purse"), "", NULL));
    assert_true(sil_draft_rename_thing(&draft, &world, index_of("purse"), "bag", NULL));
    assert_true(sil_draft_rename_thing(&draft, &world, index_of("hand"), "purse", NULL));
    assert_string_equal(emitters[2].home.target, "bag");
    assert_string_equal(emitters[3].shape.target, "bag");
    assert_string_equal(world.system.anchor, "purse");
    sil_erase_thing(&world, index_of("bag"));
    const size_t added = add(sil_new_thing(SIL_THING_TARGET, (sil_vec2){0, 0}, 0));
    assert_string_equal(world.things[added].name, "bag");
    assert_true(sil_draft_delete_thing(&draft, &world, added));
    assert_true(sil_draft_delete_thing(&draft, &world, index_of("purse")));
    sil_scene_file saved;
    save_and_load(&saved);
    assert_int_equal(saved.effects[0].effect.emitters[3].shape.type, SIL_SHAPE_NONE);
    sil_free_scene_file(&saved);

    const char two[] = "{\"world\": {\"targets\": [{\"name\": \"a\", \"position\": [0, 0]}]}, "
                       "\"systems\": [{}, {\"anchor\": \"a\"}]}";
    assert_true(sil_write_file("a.json", (const uint8_t *)two, strlen(two), NULL));
    assert_true(sil_open_document(&document, "a.json", NULL));
    follow();
    assert_true(sil_draft_rename_thing(&draft, &world, 0, "b", NULL));
    save_and_load(&saved);
    assert_string_equal(saved.def.systems[1].anchor, "b");
    sil_free_scene_file(&saved);
    finish();
}

static void keys_at_the_playhead_make_the_path_that_the_world_follows(NO_STATE) {
    start("sparks");
    add(sil_new_thing(SIL_THING_TARGET, (sil_vec2){1, 1}, 0));
    assert_true(sil_set_path_key(&world, 0, 2, (sil_vec2){4, 0}, NULL));
    world.things[0].repeat_seconds = 3;
    assert_true(sil_set_path_key(&world, 0, 4, (sil_vec2){9, 9}, NULL));
    assert_true(sil_set_path_key(&world, 0, 1, (sil_vec2){0, 2}, NULL));
    assert_int_equal(world.things[0].path_count, 3);
    sil_preview *const preview = show();
    const struct {
        double seconds;
        sil_vec2 at;
    } stops[] = {{0, {1, 1}}, {0.5, {1, 2}}, {1.5, {3, 2}}, {2.5, {5, 1}}, {3.5, {1, 2}}};
    for (size_t i = 0; i < SIL_COUNT_OF(stops); i++) {
        sil_vec2 at;
        assert_true(
            sil_world_find_target(preview->surroundings->world, "target", stops[i].seconds, &at));
        assert_near(hypotf(at.x - stops[i].at.x, at.y - stops[i].at.y), 0, 1e-5);
        assert_int_equal(sil_pick_thing(world.things, 1, stops[i].seconds, at, 0.001F), 0);
        assert_int_equal(sil_pick_thing(world.things, 1, stops[i].seconds + 0.6, at, 0.1F), -1);
    }
    for (int left = 3; left > 0; left--) {
        assert_true(sil_remove_path_key(&world, 0, 0, NULL));
    }
    assert_true(world.things[0].position.x == 5 && world.things[0].position.y == 1);
    sil_destroy_preview(preview);
    finish();
}

static void edit_at_random(test_random *random) {
    const sil_thing_type type = (sil_thing_type)random_int(random, 0, SIL_THING_TARGET);
    const size_t one = (size_t)random_int(random, 0, (int)world.count - 1);
    const sil_vec2 point = {(float)random_int(random, 1, 99), (float)random_int(random, -9, 9)};
    sil_thing *const thing = &world.things[one];
    const int choice = random_int(random, 0, 6);
    if (choice == 0 && world.count > 1) {
        sil_draft_delete_thing(&draft, &world, one);
    } else if (choice == 1) {
        add(*thing);
    } else if (choice == 2) {
        const double later = sil_last_change(thing, 1) + 1;
        thing->repeat_seconds = 0;
        assert_true(sil_set_path_key(&world, one, later, point, NULL));
    } else if (choice == 3 && thing->type == SIL_THING_POLYGON) {
        assert_true(sil_insert_corner(&world, one, 1, point, NULL));
    } else if (choice == 4) {
        sil_shift_thing(thing, point);
    } else {
        add(type == SIL_THING_POLYGON || type == SIL_THING_TILES ? square()
                                                                 : sil_new_thing(type, point, 1));
    }
}

static void each_step_is_undone_and_outlives_a_crash_even_if_invalid(NO_STATE) {
    enum { STEPS = 30 };
    FOR_EACH_SEED(seed, 10) {
        test_random random = {seed};
        sil_buffer states[STEPS] = {0};
        start(EVERY_KEY);
        for (int step = 0; step < STEPS; step++) {
            assert_true(sil_set_buffer(&states[step], sil_bytes_of(document.content), NULL));
            edit_at_random(&random);
            commit();
            assert_true(sil_has_unsaved_changes(&document));
        }
        static uint8_t bytes[1 << 18];
        sil_writer writer = {.bytes = bytes};
        sil_buffer again = {0};
        world.things[0].radius = -1;
        commit();
        assert_true(sil_draft_kind.put(&writer, sil_bytes_of(document.content), NULL));
        assert_true(sil_draft_kind.take(&(sil_reader){bytes, writer.size, false}, &again, NULL));
        assert_true(
            sil_draft_kind.saves_alike(sil_bytes_of(again), sil_bytes_of(document.content)));
        assert_false(
            sil_draft_kind.take(&(sil_reader){bytes, writer.size - 8, false}, &again, NULL));
        sil_free_buffer(&again);
        assert_true(sil_travel_document(&document, SIL_UNDO, NULL));
        for (int step = STEPS; step-- > 0;) {
            assert_true(sil_travel_document(&document, SIL_UNDO, NULL));
            follow();
            // The editor writes the draft back in every frame, which must not be an edit.
            commit();
            assert_true(sil_can_travel(&document.history, SIL_REDO));
            assert_true(sil_same_bytes(sil_bytes_of(document.content), sil_bytes_of(states[step])));
            sil_free_buffer(&states[step]);
        }
        assert_false(sil_has_unsaved_changes(&document));
        finish();
    }
}

TEST_MAIN(TEST(things_make_a_scene_and_without_them_it_is_the_same_effect_file),
          TEST(an_edit_changes_nothing_else_in_a_scene),
          TEST(scrubbing_back_shows_what_the_scene_plays),
          TEST(a_frozen_moment_follows_the_floor_and_outlasts_a_crossed_polygon),
          TEST(a_child_that_collides_takes_its_root_into_world_space),
          TEST(emitters_and_anchors_follow_their_target),
          TEST(keys_at_the_playhead_make_the_path_that_the_world_follows),
          TEST(each_step_is_undone_and_outlives_a_crash_even_if_invalid))
