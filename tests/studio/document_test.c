#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "studio/editor/draft.h"
#include "studio/paths.h"
#include "support/effects.h"

static sil_draft draft;
static char folder[32];

static sil_document start(const char *preset) {
    sil_document document = sil_empty_document(&sil_draft_kind);
    sil_effect_file file;
    assert_true(sil_load_effect(preset, &file, NULL) && sil_make_draft(&file, &draft, NULL));
    assert_true(sil_start_document(&document, (sil_bytes){&draft, sizeof draft}, NULL));
    return document;
}

static void apply(sil_document *document) {
    assert_true(sil_edit_document(document, (sil_bytes){&draft, sizeof draft}, NULL));
}

static void enter_new_folder(void) {
    snprintf(folder, sizeof folder, "/tmp/sillage-XXXXXX");
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
}

static void leave_empty_folder(void) {
    assert_int_equal(chdir("/"), 0);
    assert_int_equal(rmdir(folder), 0);
}

static void edit_at_random(test_random *random) {
    const int last = draft.file.effect.count - 1;
    const int one = random_int(random, 0, last);
    const int other = random_int(random, 0, last);
    const size_t field = (size_t)random_int(random, 0, (int)sil_desc_field_count() - 1);
    const char name[] = {(char)random_int(random, 'a', 'e'), '\0'};
    switch (random_int(random, 0, 9)) {
    case 0:
        sil_draft_add(&draft, NULL);
        break;
    case 1:
        sil_draft_duplicate(&draft, one, NULL);
        break;
    case 2:
        sil_draft_delete(&draft, one, NULL);
        break;
    case 3:
        sil_draft_rename(&draft, one, name, NULL);
        break;
    case 4:
        sil_draft_move(&draft, one, other);
        break;
    case 5:
        sil_draft_set_parent(&draft, one, sil_find_desc_field("follow"), other);
        break;
    case 6:
        sil_draft_reseed(&draft);
        break;
    case 7:
        sil_reset_field(sil_desc_field_at(field), &draft.file.effect.emitters[one]);
        break;
    case 8:
        draft.muted ^= 1U << one;
        break;
    default:
        draft.file.effect.emitters[one] = random_desc(random);
    }
}

// Against a plain array of every state, with drags of several edits and undos in between.
static void assert_survives_as_words(sil_bytes content) {
    static uint8_t bytes[1 << 16];
    sil_writer writer = {.bytes = bytes};
    sil_buffer again = {0};
    assert_true(sil_draft_kind.put(&writer, content, NULL));
    assert_true(sil_draft_kind.take(&(sil_reader){bytes, writer.size, false}, &again, NULL));
    assert_true(sil_draft_kind.saves_alike(content, sil_bytes_of(again)));
    sil_free_buffer(&again);
}

static void undoing_gives_the_first_document_and_redoing_the_last(NO_STATE) {
    enum { STEPS = 60 };
    static sil_draft states[STEPS + 1];
    FOR_EACH_SEED(seed, 40) {
        test_random random = {seed};
        sil_document document = start(sil_effect_name(seed % sil_effect_count()));
        int count = 0;
        memcpy(&states[0], &draft, sizeof draft);
        for (int step = 0; step < STEPS; step++) {
            for (int edits = random_int(&random, 1, 3); edits > 0; edits--) {
                edit_at_random(&random);
                apply(&document);
            }
            assert_true(sil_commit_document(&document, NULL));
            if (!sil_same_bytes((sil_bytes){&draft, sizeof draft},
                                (sil_bytes){&states[count], sizeof draft})) {
                memcpy(&states[++count], &draft, sizeof draft);
            }
            if (count > 0 && step + 1 < STEPS && random_int(&random, 0, 5) == 0) {
                assert_true(sil_travel_document(&document, SIL_UNDO, NULL));
                memcpy(&draft, &states[--count], sizeof draft);
            }
        }
        for (int at = count; at > 0; at--) {
            assert_true(sil_travel_document(&document, SIL_UNDO, NULL));
            assert_memory_equal(document.content.data, &states[at - 1], sizeof draft);
        }
        assert_false(sil_can_travel(&document.history, SIL_UNDO));
        assert_false(sil_has_unsaved_changes(&document));
        for (int at = 1; at <= count; at++) {
            assert_true(sil_travel_document(&document, SIL_REDO, NULL));
            assert_memory_equal(document.content.data, &states[at], sizeof draft);
            assert_survives_as_words(sil_bytes_of(document.content));
        }
        sil_close_document(&document);
    }
}

static void states_of_any_size_stay_within_the_budget(NO_STATE) {
    sil_history history = {.budget = 12};
    for (size_t size = 0; size <= 5; size++) {
        assert_true(sil_push_state(&history, (sil_bytes){"abcde", size}, NULL));
    }
    while (sil_travel(&history, SIL_UNDO)) {
    }
    assert_int_equal(sil_current_state(&history).size, 3);
    sil_clear_history(&history);
    assert_int_equal(history.used, 0);
}

static void children_and_switches_follow_their_emitter(NO_STATE) {
    sil_document document = start("sparks");
    const sil_desc *const emitters = draft.file.effect.emitters;
    assert_true(sil_draft_add(&draft, NULL) && sil_draft_add(&draft, NULL));
    sil_draft_set_parent(&draft, 1, sil_find_desc_field("follow"), 0);
    assert_true(sil_draft_rename(&draft, 0, "head", NULL));
    assert_string_equal(emitters[1].follow, "head");
    assert_false(sil_draft_rename(&draft, 2, "head", NULL));
    draft.muted = 1;
    sil_draft_move(&draft, 0, 2);
    assert_int_equal(sil_hidden_emitters(&draft), 4);
    draft.soloed = 2;
    assert_int_equal(sil_hidden_emitters(&draft), 5);
    assert_true(sil_draft_delete(&draft, 2, NULL));
    assert_string_equal(emitters[0].follow, "");
    sil_error error;
    draft.file.effect.emitters[1].ground.grip = 2;
    assert_false(sil_validate_effect(&draft.file.effect, &error));
    assert_int_equal(error.emitter, 1);
    assert_string_equal(error.field, "ground.grip");
    sil_close_document(&document);
}

static void sprites_are_saved_relative_to_the_file(NO_STATE) {
    enter_new_folder();
    sil_document document = start("sparks");
    assert_true(mkdir("art", S_IRWXU) == 0 && mkdir("artful", S_IRWXU) == 0);
    assert_true(sil_draft_set_image(&draft, 0, "artful/dot.png", NULL));
    strcpy(draft.file.effect.emitters[0].shape.image, "artful/logo.png");
    apply(&document);
    sil_effect_file saved;
    assert_true(sil_save_document(&document, "art/a.json", NULL));
    assert_true(sil_load_effect("art/a.json", &saved, NULL));
    assert_string_equal(saved.effect.emitters[0].sprite, "../artful/dot.png");
    assert_string_equal(saved.effect.emitters[0].shape.image, "../artful/logo.png");
    assert_true(remove("art/a.json") == 0 && rmdir("art") == 0 && rmdir("artful") == 0);
    sil_close_document(&document);
    leave_empty_folder();
}

static void an_atlas_gets_a_frame_and_is_found_from_another_folder(NO_STATE) {
    enter_new_folder();
    sil_document document = start("sparks");
    const char atlas[] =
        "{\"frames\": {\"dot\": {\"frame\": {\"x\":0, \"y\":0, \"w\":1, \"h\":1}}}}";
    assert_true(sil_write_file("fx.json", (const uint8_t *)atlas, strlen(atlas), NULL));
    assert_true(mkdir("art", S_IRWXU) == 0);
    assert_false(sil_draft_set_image(&draft, 0, "missing.json", NULL));
    assert_true(sil_draft_set_image(&draft, 0, "fx.json", NULL));
    apply(&document);
    sil_effect_file saved;
    assert_true(sil_save_document(&document, "art/a.json", NULL));
    assert_true(sil_load_effect("art/a.json", &saved, NULL));
    assert_string_equal(saved.effect.emitters[0].sprite, "../fx.json");
    assert_string_equal(saved.effect.emitters[0].sprite_frame, "dot");
    assert_true(remove("art/a.json") == 0 && rmdir("art") == 0 && remove("fx.json") == 0);
    sil_close_document(&document);
    leave_empty_folder();
}

static sil_file_news after_writing(sil_document *document, const char *text) {
    assert_true(sil_write_file("a.json", (const uint8_t *)text, strlen(text), NULL));
    return sil_poll_document(document, NULL);
}

static void a_file_keeps_only_a_name_that_its_user_chose(NO_STATE) {
    enter_new_folder();
    sil_document document = start("torch");
    sil_effect_file saved;
    assert_true(sil_save_document(&document, "green flame.json", NULL));
    assert_true(sil_load_effect("green flame.json", &saved, NULL));
    assert_string_equal(saved.name, "green flame");
    assert_true(sil_open_document(&document, "green flame.json", NULL));
    assert_true(sil_save_document(&document, "blue.json", NULL));
    assert_true(sil_load_effect("blue.json", &saved, NULL));
    assert_string_equal(saved.name, "blue");
    const char named[] = "{\"name\": \"rocket\"}";
    assert_true(sil_write_file("blue.json", (const uint8_t *)named, strlen(named), NULL));
    assert_true(sil_open_document(&document, "blue.json", NULL));
    assert_true(sil_save_document(&document, "blue.json", NULL));
    assert_true(sil_load_effect("blue.json", &saved, NULL));
    assert_string_equal(saved.name, "rocket");
    unlink("green flame.json");
    unlink("blue.json");
    sil_close_document(&document);
    leave_empty_folder();
}

static void a_changed_file_never_replaces_unsaved_edits(NO_STATE) {
    enter_new_folder();
    sil_document document = start("sparks");
    assert_true(sil_save_document(&document, "a.json", NULL));
    assert_int_equal(sil_poll_document(&document, NULL), SIL_FILE_UNCHANGED);
    assert_int_equal(after_writing(&document, "{\"fric"), SIL_FILE_BROKEN);
    assert_int_equal(after_writing(&document, "{\"friction\": 7}"), SIL_FILE_RELOADED);
    memcpy(&draft, document.content.data, sizeof draft);
    assert_near(draft.file.effect.emitters[0].friction, 7, 0);
    sil_draft_reseed(&draft);
    apply(&document);
    assert_int_equal(after_writing(&document, "{\"friction\": 11}"), SIL_FILE_CONFLICTS);
    assert_memory_equal(document.content.data, &draft, sizeof draft);
    assert_int_equal(remove("a.json"), 0);
    sil_close_document(&document);
    leave_empty_folder();
}

static double visible_seconds(uint32_t muted, uint32_t soloed) {
    static sil_effect visible;
    draft.muted = muted;
    draft.soloed = soloed;
    sil_get_visible_effect(&draft, &visible);
    return sil_get_effect_duration(&visible);
}

static void a_hidden_emitter_counts_for_the_length_only_as_a_parent(NO_STATE) {
    const char *const names[] = {"long", "shell", "stars"};
    const float lifetimes[] = {8, 1, 2};
    memset(&draft, 0, sizeof draft);
    for (int i = 0; i < 3; i++) {
        sil_desc *const desc = sil_add_emitter(&draft.file.effect, names[i], NULL);
        desc->emission = sil_burst(1);
        desc->lifetime = (sil_range){lifetimes[i], lifetimes[i]};
    }
    sil_draft_set_parent(&draft, 2, sil_find_desc_field("on_death"), 1);
    assert_near(visible_seconds(0, 0), 8, 1e-3);
    assert_near(visible_seconds(1, 0), 1 + 2, 1e-3);
    assert_near(visible_seconds(1 | 2, 0), 1 + 2, 1e-3);
    assert_near(visible_seconds(1 | 4, 0), 1, 1e-3);
    assert_near(visible_seconds(0, 4), 1 + 2, 1e-3);
    assert_near(visible_seconds(1 | 2 | 4, 0), 0, 0);
}

TEST_MAIN(TEST(an_atlas_gets_a_frame_and_is_found_from_another_folder),
          TEST(a_hidden_emitter_counts_for_the_length_only_as_a_parent),
          TEST(undoing_gives_the_first_document_and_redoing_the_last),
          TEST(states_of_any_size_stay_within_the_budget),
          TEST(children_and_switches_follow_their_emitter),
          TEST(sprites_are_saved_relative_to_the_file),
          TEST(a_file_keeps_only_a_name_that_its_user_chose),
          TEST(a_changed_file_never_replaces_unsaved_edits))
