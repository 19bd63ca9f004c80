// What the rest of the program relies on from files, on whichever system this runs.
#include <errno.h>
#include <string.h>

#include "platform/process.h"
#include "platform/temporaries.h"
#include "support/support.h"

// "été 火.txt", which no single-byte code page can hold.
#define FOREIGN "\xc3\xa9t\xc3\xa9 \xe7\x81\xab.txt"

typedef struct path {
    char text[SIL_PATH_SIZE];
} path;

static path folder;

static path in_folder(const char *name) {
    path joined;
    assert_true(sil_join_path(folder.text, name, joined.text, NULL));
    return joined;
}

static void write_text(const char *name, const char *text) {
    FILE *const file = sil_create_file(in_folder(name).text, NULL);
    assert_non_null(file);
    fputs(text, file);
    assert_true(sil_sync_file(file));
    assert_int_equal(fclose(file), 0);
}

static void assert_text(const char *name, const char *expected) {
    FILE *const file = sil_open_to_read(in_folder(name).text);
    assert_non_null(file);
    char text[32] = "";
    assert_int_equal(fread(text, 1, sizeof text - 1, file), strlen(expected));
    assert_string_equal(text, expected);
    fclose(file);
}

static int create_folder(NO_STATE) {
    path scratch;
    path beside;
    return !(sil_find_user_folder(SIL_SCRATCH_FOLDER, scratch.text) &&
             sil_join_path(scratch.text, "test", beside.text, NULL) &&
             sil_create_temporary_folder(beside.text, folder.text));
}

static bool remove_name(const char *name, void *user) {
    (void)user;
    return sil_remove_file(in_folder(name).text);
}

static int remove_folder(NO_STATE) {
    return !(sil_visit_folder(folder.text, remove_name, NULL) && sil_remove_folder(folder.text));
}

static bool copy_name(const char *name, void *user) {
    strncat(user, name, 100);
    return true;
}

static void names_are_utf8_and_bytes_are_unchanged(NO_STATE) {
    write_text(FOREIGN, "a\nb\r\n\x1a");
    assert_text(FOREIGN, "a\nb\r\n\x1a");
    assert_int_equal(sil_inspect_file(in_folder(FOREIGN).text).size, 6);
    char names[SIL_PATH_SIZE] = "";
    assert_true(sil_visit_folder(folder.text, copy_name, names));
    assert_string_equal(names, FOREIGN);
    path real;
    assert_true(sil_real_path(in_folder("./" FOREIGN).text, real.text));
    assert_true(sil_is_absolute(real.text));
    assert_string_equal(strrchr(real.text, '/') + 1, FOREIGN);
}

static void failures_name_their_cause(NO_STATE) {
    write_text("a", "1");
    assert_null(sil_create_file(in_folder("a").text, NULL));
    assert_int_equal(errno, EEXIST);
    assert_null(sil_open_to_read(in_folder("b").text));
    assert_int_equal(errno, ENOENT);
    assert_false(sil_visit_folder(in_folder("b").text, copy_name, NULL));
    assert_int_equal(errno, ENOENT);
    assert_int_equal(sil_inspect_file(folder.text).kind, SIL_FILE_FOLDER);
    assert_text("a", "1");
}

static void an_open_file_can_replace_another(NO_STATE) {
    write_text("a", "old");
    path temporary;
    FILE *const file = sil_create_temporary_file(in_folder("a").text, temporary.text);
    assert_non_null(file);
    assert_true(sil_rename_file(temporary.text, in_folder("a").text));
    fputs("new", file);
    assert_int_equal(fclose(file), 0);
    assert_text("a", "new");
    assert_false(sil_is_name_taken(temporary.text));
}

static void a_file_is_the_same_by_any_spelling(NO_STATE) {
    assert_true(sil_is_same_file(in_folder("a").text, in_folder("./a").text));
    assert_false(sil_is_same_file(in_folder("a").text, in_folder("b").text));
    write_text("a", "1");
    write_text("b", "1");
    assert_true(sil_link_file(in_folder("a").text, in_folder("c").text));
    assert_true(sil_is_same_file(in_folder("a").text, in_folder("./c").text));
    assert_false(sil_is_same_file(in_folder("a").text, in_folder("b").text));
    assert_false(sil_is_same_file(in_folder("a").text, in_folder("d").text));
}

static void a_lock_has_one_holder(NO_STATE) {
    path name;
    FILE *const first = sil_create_lock_file(in_folder("effect-").text, name.text);
    assert_non_null(first);
    assert_null(sil_lock_file(name.text, false));
    fclose(first);
    FILE *const second = sil_lock_file(name.text, false);
    assert_non_null(second);
    fclose(second);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, create_folder, remove_folder)

TEST_MAIN(IN_FOLDER(names_are_utf8_and_bytes_are_unchanged), IN_FOLDER(failures_name_their_cause),
          IN_FOLDER(an_open_file_can_replace_another),
          IN_FOLDER(a_file_is_the_same_by_any_spelling), IN_FOLDER(a_lock_has_one_holder))
