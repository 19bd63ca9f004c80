// Windows's rules for paths, which are plain text and so can be tried on any system.
#include "platform/paths.h"
#include "support/support.h"

static void a_root_is_a_drive_a_share_or_a_separator(NO_STATE) {
    assert_int_equal(sil_root_length("C:\\art\\fire.json"), 3);
    assert_int_equal(sil_root_length("c:/"), 3);
    assert_int_equal(sil_root_length("D:fire.json"), 2);
    assert_int_equal(sil_root_length("\\\\nas\\art\\fire.json"), 10);
    assert_int_equal(sil_root_length("//nas/art"), 9);
    assert_int_equal(sil_root_length("//nas"), 5);
    assert_int_equal(sil_root_length("\\art"), 1);
    assert_int_equal(sil_root_length("art\\fire.json"), 0);
    assert_int_equal(sil_root_length(""), 0);
}

static void assert_parts(const char *path, const char *folder, const char *name) {
    char found[SIL_PATH_SIZE];
    assert_true(sil_folder_of(path, found, NULL));
    assert_string_equal(found, folder);
    assert_string_equal(sil_base_name(path), name);
}

static void either_separator_ends_a_folder(NO_STATE) {
    assert_parts("C:\\art/new\\fire.json", "C:\\art/new", "fire.json");
    assert_parts("C:\\fire.json", "C:\\", "fire.json");
    assert_parts("D:fire.json", "D:", "fire.json");
    assert_parts("\\\\nas\\art\\fire.json", "\\\\nas\\art\\", "fire.json");
    assert_parts("fire.json", ".", "fire.json");
    assert_true(sil_is_bare_word("fire"));
    assert_false(sil_is_bare_word("art\\fire"));
}

static void assert_joined(const char *directory, const char *name, const char *expected) {
    char path[SIL_PATH_SIZE];
    assert_true(sil_join_path(directory, name, path, NULL));
    assert_string_equal(path, expected);
}

static void an_absolute_name_ignores_the_folder(NO_STATE) {
    assert_joined("C:\\art", "spark.png", "C:\\art/spark.png");
    assert_joined("C:\\", "spark.png", "C:\\spark.png");
    assert_joined("D:", "spark.png", "D:spark.png");
    assert_joined("C:\\art", "D:\\spark.png", "D:\\spark.png");
}

static void assert_way(const char *folder, const char *file, const char *expected) {
    char way[64];
    assert_true(sil_relative_path(folder, file, way, sizeof way));
    assert_string_equal(way, expected);
}

static void no_relative_path_leaves_a_drive(NO_STATE) {
    assert_way("C:/art/fire", "C:/art/sprites/spark.png", "../sprites/spark.png");
    assert_way("C:/", "C:/spark.png", "spark.png");
    assert_way("C:/art", "C:/artist/spark.png", "../artist/spark.png");
    assert_way("C:/art", "D:/art/spark.png", "D:/art/spark.png");
    assert_way("//nas/art/fire", "//nas/art/spark.png", "../spark.png");
    assert_way("//nas/art/fire", "//nas/old/spark.png", "//nas/old/spark.png");
    char way[12];
    assert_false(sil_relative_path("C:/art", "C:/spark.png", way, sizeof way));
}

TEST_MAIN(TEST(a_root_is_a_drive_a_share_or_a_separator), TEST(either_separator_ends_a_folder),
          TEST(an_absolute_name_ignores_the_folder), TEST(no_relative_path_leaves_a_drive))
