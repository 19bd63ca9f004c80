#include <dirent.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/output_file.h"
#include "io/text_file.h"
#include "scratch.h"

static bool write_text(const char *path, const char *text, sil_error *error) {
    return sil_write_file(path, (const uint8_t *)text, strlen(text), error);
}

static void assert_holds(const char *path, const char *expected) {
    sil_text text;
    assert_true(sil_read_file(path, 100, &text, NULL));
    assert_string_equal(text.chars, expected);
    sil_free_text(&text);
}

static int count_files(void) {
    DIR *const directory = opendir(".");
    int count = 0;
    while (directory != NULL && readdir(directory) != NULL) {
        count++;
    }
    assert_true(directory != NULL && closedir(directory) == 0);
    return count - 2;
}

static void a_file_is_replaced_with_its_permissions(NO_STATE) {
    enter_scratch();
    put_file("a", "a longer old text");
    assert_int_equal(chmod("a", 0662), 0);
    assert_true(write_text("a", "new", NULL));
    assert_holds("a", "new");
    struct stat status;
    assert_int_equal(stat("a", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0662);
    assert_int_equal(count_files(), 1);
}

static void links_stay_links_even_where_they_dangle(NO_STATE) {
    enter_scratch();
    assert_int_equal(mkdir("in", 0777) + symlink("../target", "in/link"), 0);
    assert_true(write_text("in/link", "first", NULL));
    assert_true(write_text("in/link", "second", NULL));
    assert_holds("target", "second");
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_false(write_text("loop", "a", NULL));
}

static void a_failed_write_leaves_the_old_file_and_nothing_else(NO_STATE) {
    enter_scratch();
    put_file("a", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    sil_error error;
    const bool ok = write_text("a", "more than four bytes", &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(ok);
    assert_contains(error.message, "a: cannot write it: File too large");
    assert_int_equal(error.code, SIL_ERROR_SYSTEM);
    assert_holds("a", "old");
    assert_int_equal(count_files(), 1);
    assert_false(write_text("none/a", "a", NULL));
    assert_false(write_text(".", "a", NULL));
}

static void reading_stops_at_the_limit(NO_STATE) {
    enter_scratch();
    put_file("a", "12345");
    sil_text text;
    sil_error error;
    assert_true(sil_read_file("a", 5, &text, NULL));
    sil_free_text(&text);
    assert_false(sil_read_file("a", 4, &text, &error));
    assert_contains(error.message, "a: the file is larger than the limit of 4 bytes");
    assert_int_equal(error.code, SIL_ERROR_TOO_LARGE);
    assert_false(sil_read_file("/dev/zero", 100000, &text, &error));
    assert_contains(error.message, "larger than the limit");
    assert_false(sil_read_file(".", 100, &text, &error));
    assert_contains(error.message, "directory");
}

static void a_message_is_one_line_of_utf8_whatever_it_quotes(NO_STATE) {
    sil_effect_file file;
    sil_error error;
    assert_false(sil_parse_effect("[", 1, "caf\xc3\xa9\n\xff.json", &file, &error));
    assert_contains(error.message, "caf\xc3\xa9??.json: ");
    // The message loses its middle, from within a letter on.
    char path[SIL_ERROR_CAPACITY + 1] = "";
    memset(path, 'a', SIL_ERROR_CAPACITY);
    path[SIL_ERROR_CAPACITY / 4 - 1] = '\xc3';
    path[SIL_ERROR_CAPACITY / 4] = '\xa9';
    assert_false(sil_parse_effect("[", 1, path, &file, &error));
    assert_contains(error.message, "a?...a");
}

static void a_new_file_never_replaces_an_old_one(NO_STATE) {
    enter_scratch();
    sil_error error;
    assert_int_equal(sil_write_if_new("a", (const uint8_t *)"1", 1, &error), SIL_NEW_FILE_WRITTEN);
    assert_int_equal(sil_write_if_new("a", (const uint8_t *)"2", 1, &error),
                     SIL_NEW_FILE_NAME_TAKEN);
    assert_int_equal(sil_write_if_new("none/a", (const uint8_t *)"3", 1, &error),
                     SIL_NEW_FILE_FAILED);
    assert_int_equal(error.code, SIL_ERROR_NOT_FOUND);
    assert_holds("a", "1");
    assert_int_equal(count_files(), 1);
}

TEST_MAIN(TEST(a_new_file_never_replaces_an_old_one),
          TEST(a_message_is_one_line_of_utf8_whatever_it_quotes),
          TEST(a_file_is_replaced_with_its_permissions),
          TEST(links_stay_links_even_where_they_dangle),
          TEST(a_failed_write_leaves_the_old_file_and_nothing_else),
          TEST(reading_stops_at_the_limit))
