// The samples in tests/formats are what earlier versions wrote. They are never written again.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/text_file.h"
#include "studio/editor/draft_world.h"
#include "studio/lab/setup.h"
#include "studio/recovery.h"
#include "support/effects.h"

static sil_draft draft;
static sil_recovery first, second;
static char folder[32];

static void enter_new_folder(void) {
    snprintf(folder, sizeof folder, "/tmp/sillage-XXXXXX");
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    assert_int_equal(mkdir("sillage", 0700), 0);
    setenv("XDG_STATE_HOME", folder, 1);
}

static void leave_empty_folder(void) {
    assert_int_equal(rmdir("sillage"), 0);
    assert_int_equal(chdir("/"), 0);
    assert_int_equal(rmdir(folder), 0);
}

// Copies the content as unsaved work, and finds it again once the first editor is gone.
static sil_document recover(const sil_document_kind *kind, sil_bytes content) {
    sil_document document = sil_empty_document(kind);
    sil_document found = sil_empty_document(kind);
    assert_true(sil_resume_document(&document, content, "/none/a.json", NULL));
    assert_true(sil_update_recovery(&first, &document, NULL));
    assert_false(sil_find_recovery(&second, &found));
    sil_leave_recovery(&first);
    assert_true(sil_find_recovery(&second, &found));
    assert_string_equal(found.path, "/none/a.json");
    sil_discard_recovery(&second);
    sil_close_document(&document);
    return found;
}

static void any_draft_comes_back_even_if_invalid(NO_STATE) {
    enter_new_folder();
    test_random random = {1};
    sil_effect_file file;
    assert_true(sil_load_effect("campfire", &file, NULL) && sil_make_draft(&file, &draft, NULL));
    for (int round = 0; round < 5; round++) {
        sil_effect *const effect = &draft.file.effect;
        effect->count = SIL_MAX_EMITTERS;
        for (int i = 0; i < effect->count; i++) {
            effect->emitters[i] = random_desc(&random);
        }
        effect->emitters[0].friction = NAN;
        effect->emitters[1].emission = sil_burst(-3);
        effect->emitters[2].color_over_lifetime.count = 0;
        snprintf(effect->emitters[3].follow, sizeof effect->emitters[3].follow, "nobody");
        draft.muted = 5;
        draft.soloed = 1U << (SIL_MAX_EMITTERS - 1);
        const sil_bytes content = {&draft, sizeof draft};
        sil_document found = recover(&sil_draft_kind, content);
        const sil_draft *const again = found.content.data;
        assert_true(sil_draft_kind.saves_alike(content, sil_bytes_of(found.content)));
        assert_string_equal(again->file.directory, draft.file.directory);
        assert_true(again->muted == draft.muted && again->soloed == draft.soloed);
        sil_close_document(&found);
    }
    leave_empty_folder();
}

static sil_text text_of(sil_buffer content) {
    sil_setup setup;
    sil_text text = {0};
    assert_true(sil_unpack_setup(sil_bytes_of(content), &setup, NULL) &&
                sil_format_scene(&setup.scene, "a.json", &text, NULL));
    sil_free_setup(&setup);
    return text;
}

static void scenes_come_back(NO_STATE) {
    enter_new_folder();
    const char *const names[] = {"bonfire", "chimney", "maze", "trails"};
    for (size_t i = 0; i < SIL_COUNT_OF(names); i++) {
        sil_buffer content = {0};
        assert_true(sil_read_setup(names[i], &content, NULL));
        sil_document found = recover(&sil_setup_kind, sil_bytes_of(content));
        sil_text before = text_of(content);
        sil_text after = text_of(found.content);
        assert_string_equal(before.chars, after.chars);
        sil_free_text(&before);
        sil_free_text(&after);
        sil_free_buffer(&content);
        sil_close_document(&found);
    }
    leave_empty_folder();
}

// Lays out the first `share` of the kind's sample as a program would have left it.
static bool find_sample(sil_document *found, const char *version, double share) {
    char path[SIL_PATH_CAPACITY];
    snprintf(path, sizeof path, SOURCE_DIR "/tests/formats/%s-%s.unsaved", found->kind->name,
             version);
    sil_text bytes;
    assert_true(sil_read_file(path, 1 << 20, &bytes, NULL));
    snprintf(path, sizeof path, "sillage/%s-sample", found->kind->name);
    assert_true(sil_write_file(path, NULL, 0, NULL));
    snprintf(path, sizeof path, "sillage/%s-sample.unsaved", found->kind->name);
    assert_true(sil_write_file(path, (const uint8_t *)bytes.chars,
                               (size_t)(share * (double)bytes.length), NULL));
    sil_free_text(&bytes);
    const bool is_found = sil_find_recovery(&second, found);
    sil_discard_recovery(&second);
    return is_found;
}

static void the_editors_sample_opens(NO_STATE) {
    enter_new_folder();
    sil_document found = sil_empty_document(&sil_draft_kind);
    assert_false(find_sample(&found, "1", 0.5));
    assert_int_equal(access("sillage/effect-sample.unsaved", F_OK), 0);
    assert_true(find_sample(&found, "1", 1));
    assert_string_equal(found.path, "/none/pair.json");
    const sil_draft *const sample = found.content.data;
    const sil_desc *const emitters = sample->file.effect.emitters;
    assert_string_equal(sample->file.name, "pair");
    assert_string_equal(sample->file.directory, "/none");
    assert_true(sample->file.effect.count == 2 && sample->muted == 2 && sample->soloed == 0);
    assert_string_equal(emitters[0].sprite, "dot.png");
    assert_true(emitters[0].emission.rate == 8 && emitters[0].friction == -1);
    assert_string_equal(emitters[1].on_death, "shell");
    assert_true(emitters[1].emission.count == 3 && emitters[1].speed.max == 2);
    sil_close_document(&found);
    leave_empty_folder();
}

static void the_editors_sample_with_a_workspace_opens(NO_STATE) {
    enter_new_folder();
    sil_document found = sil_empty_document(&sil_draft_kind);
    assert_true(find_sample(&found, "2", 1));
    const sil_draft *const sample = found.content.data;
    const sil_workspace *const workspace = &sample->workspace;
    assert_true(sample->file.effect.count == 3 && sample->muted == 3 && sample->soloed == 4);
    assert_string_equal(workspace->references[SIL_BACKGROUND].image, "/none/art/cave.png");
    assert_true(workspace->path.count == 3 && workspace->path.places[2].y == 5.5F);
    assert_true(workspace->export_settings.is_pixel_art && workspace->export_settings.grid[1] == 3);
    sil_close_document(&found);
    leave_empty_folder();
}

// It is scene-1-world.json, with the name of its floor changed.
static void the_editors_sample_with_a_world_opens(NO_STATE) {
    enter_new_folder();
    sil_document found = sil_empty_document(&sil_draft_kind);
    sil_draft_world world = sil_empty_draft_world();
    sil_scene_file scene;
    assert_true(find_sample(&found, "1-world", 1));
    const sil_draft *const sample = found.content.data;
    assert_true(sil_unpack_draft_world(sil_bytes_of(found.content), &world, NULL));
    assert_true(sil_draft_as_scene(&sample->file, &world, &scene, NULL));
    const sil_scene_def *const def = &scene.def;
    assert_true(sil_validate_scene_def(def, NULL));
    assert_true(def->thing_count == 12 && def->field.width == 4 && def->field.wall_count == 1);
    assert_string_equal(def->things[0].name, "ground");
    assert_true(def->things[1].path[1].offset.y == 0.25F && def->things[3].points[2].x == -2.5F);
    assert_true(def->things[4].tiles[2] && !def->things[4].tiles[5]);
    assert_string_equal(def->systems[0].anchor, "hand");
    assert_string_equal(sample->file.effect.emitters[1].on_hit, "spark");
    sil_free_scene_file(&scene);
    sil_free_draft_world(&world);
    sil_close_document(&found);
    leave_empty_folder();
}

static void the_labs_sample_opens(NO_STATE) {
    enter_new_folder();
    sil_document found = sil_empty_document(&sil_setup_kind);
    sil_setup setup;
    assert_true(find_sample(&found, "1", 1));
    assert_true(sil_unpack_setup(sil_bytes_of(found.content), &setup, NULL));
    const sil_scene_def *const def = &setup.scene.def;
    assert_string_equal(setup.scene.notes.name, "small");
    assert_true(def->field.width == 8 && def->field.height == 6 && def->field.initial[9] == 0.2);
    assert_true(def->field.solid[2 * 8 + 5] && !def->field.solid[0]);
    assert_true(def->source_count == 1 && def->sources[0].amount == 0.3 && def->agents.count == 3);
    assert_string_equal(def->probes[0].name, "far");
    assert_string_equal(setup.scene.effects[0].directory, "/none");
    assert_string_equal(setup.scene.effects[0].effect.emitters[1].name, "spark");
    sil_free_setup(&setup);
    sil_close_document(&found);
    leave_empty_folder();
}

TEST_MAIN(TEST(any_draft_comes_back_even_if_invalid), TEST(scenes_come_back),
          TEST(the_editors_sample_opens), TEST(the_editors_sample_with_a_world_opens),
          TEST(the_editors_sample_with_a_workspace_opens), TEST(the_labs_sample_opens))
