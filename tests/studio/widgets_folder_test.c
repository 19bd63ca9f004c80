// What the file browser lists, and what it makes of a typed path.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "studio/widgets/folder.h"
#include "support/support.h"

// In the order of a listing. The first two are folders, and the last three are never listed.
static const char *const names[] = {"art",          "Zoo",           "apple.JSON", "Bee.png",
                                    "frame 9.json", "frame 10.json", "été.json",   "火.json",
                                    ".hidden.json", "notes.txt",     "json"};

static char here[SIL_PATH_CAPACITY];
static sil_error error;

static void folders_come_first_and_numbers_count(NO_STATE) {
    sil_folder folder = {0};
    assert_true(sil_list_folder("art/..", ".json .png", &folder, NULL));
    assert_string_equal(folder.path, here);
    assert_int_equal(folder.count, SIL_COUNT_OF(names) - 3);
    for (size_t i = 0; i < folder.count; i++) {
        assert_string_equal(folder.entries[i].name, names[i]);
        assert_int_equal(folder.entries[i].is_folder, i < 2);
    }
    assert_true(sil_list_folder(".", "", &folder, NULL));
    assert_int_equal(folder.count, SIL_COUNT_OF(names) - 1);
    sil_free_folder(&folder);
}

static void a_folder_that_cannot_be_read_leaves_the_listing(NO_STATE) {
    sil_folder folder = {0};
    assert_true(sil_list_folder(".", ".png", &folder, NULL));
    assert_false(sil_list_folder("nowhere", ".png", &folder, &error));
    assert_contains(error.message, "nowhere: cannot read the folder: No such file");
    assert_false(sil_list_folder("Bee.png", ".png", &folder, &error));
    assert_contains(error.message, "Not a directory");
    assert_string_equal(folder.path, here);
    assert_int_equal(folder.count, 3);
    sil_free_folder(&folder);
}

static void assert_means(const char *typed, bool saves, sil_path_kind kind, const char *name) {
    sil_path_choice choice;
    assert_true(sil_choose_path(here, typed, ".json .png", saves, &choice, NULL));
    assert_int_equal(choice.kind, kind);
    assert_memory_equal(choice.path, here, strlen(here));
    assert_string_equal(choice.path + strlen(here), name);
}

static void assert_refused(const char *typed, bool saves, const char *cause) {
    sil_path_choice choice;
    assert_false(sil_choose_path(here, typed, ".json", saves, &choice, &error));
    assert_contains(error.message, cause);
}

static void typed_paths_are_understood(NO_STATE) {
    assert_means("火.json", false, SIL_PATH_FILE, "/火.json");
    assert_means("art", true, SIL_PATH_FOLDER, "/art");
    assert_means(here, false, SIL_PATH_FOLDER, "");
    assert_means("art/new", true, SIL_PATH_NEW_FILE, "/art/new.json");
    assert_means("new.PNG", true, SIL_PATH_NEW_FILE, "/new.PNG");
    // With the extension that it is given, it would replace a file.
    assert_means("été", true, SIL_PATH_FILE, "/été.json");
    setenv("HOME", here, 1);
    assert_means("~/Bee.png", false, SIL_PATH_FILE, "/Bee.png");

    assert_refused("", true, "type a name");
    assert_refused("new.json", false, "No such file");
    assert_refused("nowhere/new.json", true, "nowhere/: cannot save there");
    assert_refused("nowhere/", true, "cannot save there");
    static char endless[SIL_PATH_CAPACITY];
    memset(endless, 'a', sizeof endless - 1);
    assert_refused(endless, true, "longer than");
}

static void a_locked_folder_is_refused(NO_STATE) {
    if (geteuid() == 0) {
        print_message("root can enter any folder\n");
        skip();
    }
    assert_int_equal(chmod("Zoo", 0), 0);
    assert_false(sil_list_folder("Zoo", "", &(sil_folder){0}, &error));
    assert_contains(error.message, "Permission denied");
    assert_refused("Zoo/new", true, "Permission denied");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(folders_come_first_and_numbers_count),
        TEST(a_folder_that_cannot_be_read_leaves_the_listing),
        TEST(typed_paths_are_understood),
        TEST(a_locked_folder_is_refused),
    };
    char folder[] = "/tmp/sillage-folder-XXXXXX";
    if (mkdtemp(folder) == NULL || chdir(folder) != 0 || getcwd(here, sizeof here) == NULL) {
        return EXIT_FAILURE;
    }
    for (size_t i = 0; i < SIL_COUNT_OF(names); i++) {
        if (i < 2 ? mkdir(names[i], 0700) != 0
                  : !sil_write_file(names[i], (const uint8_t *)"{}", 2, NULL)) {
            return EXIT_FAILURE;
        }
    }
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    for (size_t i = 0; i < SIL_COUNT_OF(names); i++) {
        remove(names[i]);
    }
    return failures + (rmdir(folder) != 0);
}
