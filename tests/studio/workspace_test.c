#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/text_file.h"
#include "studio/editor/draft.h"
#include "support/support.h"

#define SAMPLE SOURCE_DIR "/tests/formats/workspace-1.workspace"

static const char effect[] = "{\"emitters\": [{}, {\"name\": \"smoke\"}, {}]}";
static char folder[32];
static sil_draft draft;

static void put(const char *path, const char *text) {
    assert_true(sil_write_file(path, (const uint8_t *)text, strlen(text), NULL));
}

static void assert_holds(const char *path, const char *expected) {
    sil_text text;
    assert_true(sil_read_file(path, 1 << 20, &text, NULL));
    assert_string_equal(text.chars, expected);
    sil_free_text(&text);
}

static void open_at(sil_document *document, const char *path) {
    assert_true(sil_open_document(document, path, NULL));
    memcpy(&draft, document->content.data, sizeof draft);
}

// fx/a.json, with that workspace.
static sil_document start(const char *workspace) {
    snprintf(folder, sizeof folder, "/tmp/sillage-XXXXXX");
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    assert_int_equal(mkdir("fx", 0700), 0);
    put("fx/a.json", effect);
    put("fx/a.json.workspace", workspace);
    sil_document document = sil_empty_document(&sil_draft_kind);
    open_at(&document, "fx/a.json");
    return document;
}

// Fails if any other file is left.
static void finish(sil_document *document, const char *const *files) {
    sil_close_document(document);
    for (; *files != NULL; files++) {
        assert_int_equal(remove(*files), 0);
    }
    assert_int_equal(chdir("/"), 0);
    assert_int_equal(rmdir(folder), 0);
}
#define FINISH(document, ...) finish(document, (const char *const[]){__VA_ARGS__, NULL})

static void apply(sil_document *document) {
    assert_true(sil_edit_document(document, (sil_bytes){&draft, sizeof draft}, NULL));
}

static void the_sample_opens_whole_and_is_saved_as_it_was(NO_STATE) {
    sil_text sample;
    assert_true(sil_read_file(SAMPLE, 1 << 20, &sample, NULL));
    sil_document document = start(sample.chars);
    const sil_reference *const character = &draft.workspace.references[SIL_CHARACTER];
    const sil_export_settings *const settings = &draft.workspace.export_settings;
    assert_contains(draft.workspace.references[SIL_BACKGROUND].image, "/fx/art/cave.png");
    assert_true(draft.workspace.references[SIL_BACKGROUND].opacity == 0.75F);
    assert_true(character->position.x == -1 && character->height == 3 && character->is_in_front);
    assert_true(draft.muted == 3 && draft.soloed == 4);
    assert_true(settings->format == SIL_EXPORT_WEBP && settings->formats[0].size[1] == 48);
    assert_true(settings->crop.min.x == -2 && settings->crop.max.y == 5 && settings->colors == 16);
    static sil_drag route;
    assert_true(sil_restore_drag(&draft.workspace.path, &route));
    assert_false(sil_restore_drag(&draft.workspace.path, &route));
    assert_true(route.count == 3 && route.points[0].t == 0.5 && route.distances[2] == 6.5);
    assert_false(sil_has_unsaved_changes(&document));
    assert_true(sil_save_document(&document, "fx/a.json", NULL));
    assert_holds("fx/a.json.workspace", sample.chars);
    sil_free_text(&sample);
    FINISH(&document, "fx/a.json", "fx/a.json.workspace", "fx");
}

static void files_are_found_after_save_as_and_after_a_move(NO_STATE) {
    sil_document document = start("{\"character\": {\"image\": \"knight.png\"}}");
    assert_int_equal(mkdir("fx/other", 0700), 0);
    assert_true(sil_save_document(&document, "fx/other/b.json", NULL));
    assert_int_equal(rename("fx", "moved"), 0);
    open_at(&document, "moved/other/b.json");
    assert_contains(draft.workspace.references[SIL_CHARACTER].image, "/moved/knight.png");

    sil_reset_workspace(&draft.workspace);
    apply(&document);
    assert_true(sil_has_unsaved_changes(&document));
    assert_true(sil_save_document(&document, "moved/other/b.json", NULL));
    FINISH(&document, "moved/other/b.json", "moved/other", "moved/a.json", "moved/a.json.workspace",
           "moved");
}

static void a_broken_one_is_named_and_changes_nothing_and_is_never_lost(NO_STATE) {
    static const char *const cases[][2] = {
        {"", "a.json.workspace: "},
        {"[]", "object"},
        {"{\"muted\": [0], \"path\": {\"places\": [[1]]}}", "path.places[0]"},
        {"{\"muted\": [0], \"character\": {\"opacity\": 1.5}}", "character.opacity is 1.5"},
        {"{\"export\": {\"gif\": {\"background\": \"pink\"}}}", "export.gif.background"},
        {"{\"muted\": [16]}", "muted[0]"},
        {"{\"format\": 2, \"layers\": []}", "newer version"}};
    for (size_t i = 0; i < SIL_COUNT_OF(cases); i++) {
        sil_document document = start(cases[i][0]);
        sil_error error;
        assert_false(sil_read_workspace("fx/a.json", &draft, &error));
        assert_contains(error.message, "a.json.workspace: ");
        assert_contains(error.message, cases[i][1]);
        assert_true(draft.file.effect.count == 3 && draft.muted == 0);
        assert_true(sil_save_document(&document, "fx/a.json", NULL));
        assert_holds("fx/a.json.workspace", cases[i][0]);
        draft.soloed = 2;
        apply(&document);
        assert_true(sil_save_document(&document, "fx/a.json", NULL));
        assert_holds("fx/a.json.workspace.old", cases[i][0]);
        assert_holds("fx/a.json.workspace", "{\n  \"format\": 1,\n  \"soloed\": [\"smoke\"]\n}\n");
        FINISH(&document, "fx/a.json", "fx/a.json.workspace", "fx/a.json.workspace.old", "fx");
    }
}

static void a_path_may_last_a_minute_and_no_longer(NO_STATE) {
    static char text[8 * SIL_MAX_DRAG_TICKS];
    for (int count = SIL_MAX_DRAG_TICKS; count <= SIL_MAX_DRAG_TICKS + 1; count++) {
        size_t size = (size_t)snprintf(text, sizeof text, "{\"path\": {\"places\": [");
        for (int i = 1; i <= count; i++) {
            size += (size_t)snprintf(text + size, sizeof text - size,
                                     i < count ? "[1,2]," : "[1,2]]}}");
        }
        assert_int_equal(sil_parse_workspace(text, size, NULL, &draft, NULL),
                         count == SIL_MAX_DRAG_TICKS);
    }
}

static void a_changed_file_is_reloaded_under_an_unsaved_workspace(NO_STATE) {
    sil_document document = start("{}");
    draft.muted = 5;
    draft.workspace.export_settings.padding = 7;
    apply(&document);
    put("fx/a.json", "{\"emitters\": [{}, {\"friction\": 2}]}");
    sil_file_news news = SIL_FILE_UNCHANGED;
    for (int i = 0; i < 10 && news == SIL_FILE_UNCHANGED; i++) {
        news = sil_poll_document(&document, NULL);
    }
    assert_int_equal(news, SIL_FILE_RELOADED);
    const sil_draft *const now = document.content.data;
    assert_true(now->file.effect.emitters[1].friction == 2);
    assert_true(now->muted == 1 && now->workspace.export_settings.padding == 7);
    assert_true(sil_has_unsaved_changes(&document));
    FINISH(&document, "fx/a.json", "fx/a.json.workspace", "fx");
}

TEST_MAIN(TEST(the_sample_opens_whole_and_is_saved_as_it_was),
          TEST(files_are_found_after_save_as_and_after_a_move),
          TEST(a_broken_one_is_named_and_changes_nothing_and_is_never_lost),
          TEST(a_path_may_last_a_minute_and_no_longer),
          TEST(a_changed_file_is_reloaded_under_an_unsaved_workspace))
