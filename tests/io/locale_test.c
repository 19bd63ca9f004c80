// A game that has chosen a locale with a decimal comma.
#include <locale.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/tables/grid_file.h"
#include "io/tables/path_file.h"
#include "io/text_file.h"
#include "scratch.h"

static void choose_german(void) {
    char program[] = "localedef";
    char source[] = "--inputfile=de_DE";
    char letters[] = "--charmap=UTF-8";
    char output[] = "./de_DE.UTF-8";
    char *const words[] = {program, source, letters, output, NULL};
    pid_t child = 0;
    int status = -1;
    assert_int_equal(posix_spawnp(&child, program, NULL, NULL, words, (char *[]){NULL}), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    char folder[SIL_PATH_CAPACITY];
    assert_non_null(getcwd(folder, sizeof folder));
    assert_int_equal(setenv("LOCPATH", folder, 1), 0);
    assert_non_null(setlocale(LC_ALL, "de_DE.UTF-8"));
    assert_string_equal(localeconv()->decimal_point, ",");
}

static void assert_file_contains(const char *path, const char *part) {
    sil_text text;
    assert_true(sil_read_file(path, 1 << 16, &text, NULL));
    assert_contains(text.chars, part);
    sil_free_text(&text);
}

static void assert_grid_is_written_with_points(const sil_scene_file *scene) {
    sil_field *const field = sil_create_field(&scene->def.field, NULL);
    FILE *const out = fopen("out.csv", "wb");
    const sil_grid_shape shape = {.width = scene->def.field.width,
                                  .height = scene->def.field.height};
    assert_true(field != NULL && out != NULL &&
                sil_write_cells_csv(out, shape, sil_field_get_cells(field)) && fclose(out) == 0);
    sil_destroy_field(field);
    assert_file_contains("out.csv", "0.25,1234.5\n");
}

static void numbers_are_read_and_written_with_a_point(NO_STATE) {
    enter_scratch();
    choose_german();
    put_file("grid.csv", "0.25,1234.5\n");
    put_file("scene.json", "{\"field\": {\"width\": 2, \"height\": 1, \"initial\": \"grid.csv\"},"
                           " \"systems\": [{\"effect\": {\"speed\": [1.5, 2.25e1]}}]}");
    sil_load_options options = sil_default_load_options();
    options.overrides = (const char *[]){"friction=0.75", "field.spacing=.125"};
    options.override_count = 2;
    sil_scene_file scene;
    assert_true(sil_load_scene_with("scene.json", &options, &scene, NULL));
    assert_true(sil_write_scene_file("saved.json", &scene, NULL));
    sil_free_scene_file(&scene);
    assert_file_contains("saved.json", "[1.5, 22.5]");
    assert_file_contains("saved.json", "\"0.25 1234.5\"");

    assert_true(sil_load_scene("saved.json", &scene, NULL));
    assert_near(scene.def.field.spacing, 0.125, 0);
    assert_near(scene.effects[0].effect.emitters[0].friction, 0.75, 0);
    assert_grid_is_written_with_points(&scene);
    sil_free_scene_file(&scene);

    sil_path path;
    put_file("path.csv", "0,5;1,25;2\n");
    assert_true(sil_load_path("path.csv", &path, NULL));
    assert_true(path.points[0].t == 0.5 && path.points[0].x == 1.25);
    sil_free_path(&path);

    static const char wrong[] = "{\"speed\": [1.5, 2.5, 3]}";
    sil_effect_file effect;
    sil_error error;
    assert_false(sil_parse_effect(wrong, strlen(wrong), "a", &effect, &error));
    assert_contains(error.message, "speed is [1.5,2.5,3]");
}

TEST_MAIN(TEST(numbers_are_read_and_written_with_a_point))
