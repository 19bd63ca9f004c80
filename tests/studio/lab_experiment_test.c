// The lab's brushes, settings and document, without its panels.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "studio/lab_support.h"

static double value_at(const sil_scene *scene, double x, double z) {
    const sil_field *const field = sil_scene_get_field(scene);
    return sil_field_get_cells(field)[sil_field_get_index(field, x, z)];
}

// Saves the setup, and runs the file as `sillage field` does, to the lab's tick.
static bool replays_exactly(sil_experiment *lab) {
    char path[] = "/tmp/sillage-lab-XXXXXX";
    close(mkstemp(path));
    sil_buffer content = {0};
    sil_scene_file file;
    assert_true(sil_take_setup(lab, &content, NULL));
    assert_true(sil_setup_kind.write(sil_bytes_of(content), path, NULL));
    assert_true(sil_load_scene(path, &file, NULL));
    sil_scene *const replay = sil_create_scene(&file.def, NULL);
    while (sil_scene_get_tick(replay) < sil_scene_get_tick(lab->run)) {
        sil_scene_step(replay);
    }
    const bool is_same =
        memcmp(sil_field_get_cells(field_of(lab)), sil_field_get_cells(sil_scene_get_field(replay)),
               sil_cell_count(&file.def.field) * sizeof(double)) == 0;
    sil_destroy_scene(replay);
    sil_free_scene_file(&file);
    sil_free_buffer(&content);
    unlink(path);
    return is_same;
}

static void scribble(sil_experiment *lab, test_random *random) {
    const sil_bounds bounds = sil_field_get_bounds(field_of(lab));
    sil_spot ends[2];
    for (int i = 0; i < 10; i++) {
        for (int end = 0; end < 2; end++) {
            ends[end] = (sil_spot){random_between(random, -1, 1) * (double)bounds.max.x,
                                   random_between(random, -1, 1) * (double)bounds.max.y};
        }
        const sil_brush brush = {(sil_brush_type)(i % 5), random_between(random, 0, 0.5),
                                 random_between(random, 0.1, 3), 0};
        if (!sil_field_is_solid(field_of(lab), ends[0].x, ends[0].z)) {
            stroke(lab, brush, ends[0], ends[1]);
        }
    }
}

static void what_is_painted_on_a_scene_replays_exactly(NO_STATE) {
    test_random random = {11};
    for (size_t i = 0; i <= sil_scene_count(); i++) {
        sil_experiment *const lab = open_lab(sil_scene_name(i));
        // The scenes that the lab offers.
        if (i < sil_scene_count() && lab->setup.scene.notes.watch[0] == '\0') {
            sil_destroy_experiment(lab);
            continue;
        }
        scribble(lab, &random);
        run(lab, 4);
        assert_int_equal(lab->changed_at, 0);
        assert_true(replays_exactly(lab));
        scribble(lab, &random);
        assert_int_equal(lab->changed_at, 4);
        assert_false(replays_exactly(lab));
        assert_true(sil_restart_experiment(lab, NULL));
        run(lab, 4);
        assert_true(replays_exactly(lab));
        sil_destroy_experiment(lab);
    }
}

static void a_stroke_in_mid_run_acts_now_and_from_the_start(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    run(lab, 10);
    stroke(lab, (sil_brush){SIL_BRUSH_CHEMICAL, 0.5, 2, 0}, (sil_spot){3, 4}, (sil_spot){7, 4});
    assert_near(value_at(lab->run, 5, 4.3), 2, 0);
    assert_true(sil_restart_experiment(lab, NULL));
    assert_near(value_at(lab->run, 5, 4.3), 2, 0);
    assert_near(value_at(lab->run, 5, 4.7), 0, 0);
    run(lab, 10);
    const double mass = sil_field_get_mass(field_of(lab));
    assert_true(sil_start_from_present(lab, NULL));
    assert_int_equal(sil_scene_get_tick(lab->run), 0);
    assert_near(sil_field_get_ledger(field_of(lab)).initial, mass, 1e-9);
    sil_destroy_experiment(lab);
}

static void the_thinnest_wall_seals_on_any_grid(NO_STATE) {
    const int32_t widths[] = {160, 23, 200};
    sil_experiment *const lab = open_lab(NULL);
    stroke(lab, (sil_brush){SIL_BRUSH_WALL, 0, 0, 0}, (sil_spot){-4.9, -6.5}, (sil_spot){-2.3, 7});
    for (size_t i = 0; i < SIL_COUNT_OF(widths); i++) {
        assert_true(sil_regrid_experiment(lab, widths[i], NULL));
        run(lab, 60);
        assert_true(value_at(lab->run, -5.5, 0) > 0);
        assert_near(value_at(lab->run, -1, 0), 0, 0);
    }
    sil_destroy_experiment(lab);
}

static void a_new_grid_keeps_the_extent_and_the_amount(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    stroke(lab, (sil_brush){SIL_BRUSH_CHEMICAL, 1, 2, 0}, (sil_spot){0, 0}, (sil_spot){3, 2});
    const double amount = sil_field_get_mass(field_of(lab)) * 0.125 * 0.125;
    assert_true(sil_regrid_experiment(lab, 100, NULL));
    assert_int_equal(sil_field_get_def(field_of(lab)).height, 65);
    assert_near(sil_field_get_mass(field_of(lab)) * 0.2 * 0.2, amount, 1e-10);
    sil_destroy_experiment(lab);
}

static void the_eraser_takes_all_that_it_touches(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    sil_error error;
    stroke(lab, (sil_brush){SIL_BRUSH_WALL, 0.2, 0, 0}, (sil_spot){-4, -3}, (sil_spot){-4, 3});
    assert_false(
        sil_press_brush(lab, (sil_brush){SIL_BRUSH_SOURCE, 0, 1, 0}, (sil_spot){-4, 0}, &error));
    assert_contains(error.message, "source cannot stand in a wall");
    stroke(lab, (sil_brush){SIL_BRUSH_ERASER, 0.5, 0, 0}, (sil_spot){-7, 0}, (sil_spot){-2, 1});
    assert_false(sil_field_is_solid(field_of(lab), -4, 0.6));
    assert_true(sil_field_is_solid(field_of(lab), -4, 2));
    assert_true(sil_press_brush(lab, (sil_brush){SIL_BRUSH_PROBE, 0, 0, 0}, (sil_spot){0}, NULL));
    const sil_scene_def def = sil_experiment_scene(lab).def;
    assert_int_equal(def.source_count, 0);
    assert_int_equal(def.probe_count, 2);
    assert_string_equal(def.probes[0].name, "b");
    assert_string_equal(def.probes[1].name, "a");
    sil_destroy_experiment(lab);
}

static void undoing_a_wall_keeps_the_run_and_undoing_chemical_restarts_it(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    sil_buffer before = {0};
    assert_true(sil_take_setup(lab, &before, NULL));
    run(lab, 5);
    stroke(lab, (sil_brush){SIL_BRUSH_WALL, 0.5, 0, 0}, (sil_spot){-6, -1}, (sil_spot){-6, 1});
    assert_true(sil_revise_experiment(lab, sil_bytes_of(before), NULL));
    size_t sources = 0;
    sil_scene_get_sources(lab->run, &sources);
    assert_int_equal(sources, 1);
    assert_int_equal(sil_scene_get_tick(lab->run), 5);
    assert_false(sil_field_is_solid(field_of(lab), -6, 0));
    stroke(lab, (sil_brush){SIL_BRUSH_CHEMICAL, 0.5, 1, 0}, (sil_spot){0}, (sil_spot){0});
    assert_true(sil_revise_experiment(lab, sil_bytes_of(before), NULL));
    assert_int_equal(sil_scene_get_tick(lab->run), 0);
    assert_near(sil_field_get_mass(field_of(lab)), 0, 0);
    sil_free_buffer(&before);
    sil_destroy_experiment(lab);
}

static void a_setting_that_no_command_changes_restarts_the_run_and_is_saved(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    run(lab, 5);
    sil_field_def field = sil_experiment_scene(lab).def.field;
    field.capacity = -1;
    sil_error error;
    assert_false(sil_restart_with_field(lab, &field, &error));
    assert_string_equal(error.field, "field.capacity");
    assert_int_equal(sil_scene_get_tick(lab->run), 5);
    field.capacity = 0.125;
    assert_true(sil_restart_with_field(lab, &field, NULL));
    assert_int_equal(sil_scene_get_tick(lab->run), 0);
    run(lab, 2);
    assert_near(value_at(lab->run, -6, 0), 0.125, 1e-3);
    assert_true(replays_exactly(lab));
    sil_destroy_experiment(lab);
}

static void undoing_probes_and_titles_leaves_a_run_unchanged(NO_STATE) {
    const char *const scenes[] = {NULL, "maze", "fallout"};
    for (size_t i = 0; i < SIL_COUNT_OF(scenes); i++) {
        sil_experiment *const lab = open_lab(scenes[i]);
        const size_t probes = sil_experiment_scene(lab).def.probe_count;
        sil_buffer before = {0};
        assert_true(sil_read_setup(scenes[i], &before, NULL));
        assert_true(sil_load_experiment(lab, sil_bytes_of(before), NULL));
        run(lab, 3);
        sil_spot spot = {0};
        while (sil_field_is_solid(field_of(lab), spot.x, 0)) {
            spot.x += 0.1;
        }
        assert_true(sil_press_brush(lab, (sil_brush){SIL_BRUSH_PROBE, 0, 0, 0}, spot, NULL));
        sil_title_experiment(lab, "Mine");
        assert_true(sil_revise_experiment(lab, sil_bytes_of(before), NULL));
        run(lab, 1);
        assert_int_equal(lab->series.probe_count, probes);
        assert_int_equal(sil_scene_get_tick(lab->run), 4);
        assert_int_equal(lab->changed_at, 0);
        assert_true(replays_exactly(lab));
        sil_free_buffer(&before);
        sil_destroy_experiment(lab);
    }
}

static void a_renamed_probe_keeps_its_past_and_a_refused_one_stays(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    run(lab, 2);
    assert_true(sil_replace_probe(lab, 0, &(sil_probe){"near", -2, 1}, NULL));
    assert_false(sil_replace_probe(lab, 0, &(sil_probe){"b", -2, 1}, NULL));
    assert_false(sil_replace_probe(lab, 1, &(sil_probe){"b", 99, 0}, NULL));
    run(lab, 1);
    assert_int_equal(lab->series.probe_count, 2);
    assert_string_equal(lab->series.probes[0].name, "near");
    assert_near(lab->series.species[0].readings[0][0], 0, 0);
    assert_int_equal(sil_find_probe(lab, (sil_spot){4.1, -1}, 0.2), 1);
    assert_int_equal(sil_find_probe(lab, (sil_spot){4.3, -1}, 0.2), -1);
    sil_destroy_experiment(lab);
}

static void too_many_substeps_are_refused_with_their_number(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    sil_error error;
    // ceil(4 * 100 / 0.125^2 / 0.85), against 5e7 / (160 * 104).
    const sil_command command = {.type = SIL_COMMAND_SET_CLIMATE, .climate = {.diffusion = 100}};
    assert_false(sil_change_experiment(lab, &command, &error));
    assert_contains(error.message, "30118 a tick");
    assert_contains(error.message, "at most 3004");
    assert_false(sil_regrid_experiment(lab, 1600, &error));
    assert_contains(error.message, "Too many sub-steps");
    assert_false(lab->has_edits);
    assert_near(sil_field_get_def(field_of(lab)).climate.diffusion, 0.005, 0);
    sil_destroy_experiment(lab);
}

// The default scene's 160 by 104 cells become 1260 by 819, or 1280 by 832.
static void a_wind_round_walls_is_allowed_on_up_to_1024_by_1024_cells(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    sil_error error;
    const sil_command command = {.type = SIL_COMMAND_SET_CLIMATE, .climate = {.wind_x = 0.01}};
    assert_true(sil_change_experiment(lab, &command, &error));
    assert_true(sil_check_regrid(lab, 1260, &error));
    assert_false(sil_regrid_experiment(lab, 1280, &error));
    assert_contains(error.message, "Goes round walls");
    assert_contains(error.message, "1280 × 832");
    sil_destroy_experiment(lab);
}

static void a_cut_setup_is_refused(NO_STATE) {
    sil_buffer content = {0};
    assert_true(sil_read_setup(NULL, &content, NULL));
    for (size_t size = 0; size <= content.size; size++) {
        sil_setup setup;
        const bool is_whole = sil_unpack_setup((sil_bytes){content.data, size}, &setup, NULL);
        assert_int_equal(is_whole, size == content.size);
        if (is_whole) {
            sil_free_setup(&setup);
        }
    }
    sil_free_buffer(&content);
}

static void a_moved_source_keeps_its_place_in_the_list_and_a_refused_one_stays(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    assert_true(
        sil_press_brush(lab, (sil_brush){SIL_BRUSH_SOURCE, 0.3, 1, 0}, (sil_spot){5, 5}, NULL));
    stroke(lab, (sil_brush){SIL_BRUSH_WALL, 0.3, 0, 0}, (sil_spot){8, -4}, (sil_spot){8, -5});
    assert_int_equal(sil_find_source(lab, (sil_spot){5.1, 5}, 0.2), 1);
    assert_int_equal(sil_find_source(lab, (sil_spot){5.3, 5}, 0.2), -1);
    sil_field_source moved = sil_experiment_scene(lab).def.sources[0];
    const sil_spot before = {moved.x, moved.z};
    moved.x = 2;
    moved.z = -4;
    assert_true(sil_replace_source(lab, 0, &moved, NULL));
    moved.x = 8;
    assert_false(sil_replace_source(lab, 0, &moved, NULL));
    moved.x = 99;
    assert_false(sil_replace_source(lab, 0, &moved, NULL));
    assert_int_equal(sil_experiment_scene(lab).def.source_count, 2);
    assert_int_equal(sil_find_source(lab, (sil_spot){2, -4}, 0), 0);
    run(lab, 1);
    assert_near(value_at(lab->run, 2, -4), moved.amount, 0);
    assert_near(value_at(lab->run, before.x, before.z), 0, 0);
    assert_true(replays_exactly(lab));
    moved.x = 3;
    assert_true(sil_replace_source(lab, 0, &moved, NULL));
    assert_int_equal(lab->changed_at, 1);
    sil_destroy_experiment(lab);
}

TEST_MAIN(TEST(a_moved_source_keeps_its_place_in_the_list_and_a_refused_one_stays),
          TEST(what_is_painted_on_a_scene_replays_exactly),
          TEST(a_stroke_in_mid_run_acts_now_and_from_the_start),
          TEST(the_thinnest_wall_seals_on_any_grid),
          TEST(a_new_grid_keeps_the_extent_and_the_amount),
          TEST(the_eraser_takes_all_that_it_touches),
          TEST(undoing_a_wall_keeps_the_run_and_undoing_chemical_restarts_it),
          TEST(a_setting_that_no_command_changes_restarts_the_run_and_is_saved),
          TEST(undoing_probes_and_titles_leaves_a_run_unchanged),
          TEST(a_renamed_probe_keeps_its_past_and_a_refused_one_stays),
          TEST(too_many_substeps_are_refused_with_their_number),
          TEST(a_wind_round_walls_is_allowed_on_up_to_1024_by_1024_cells),
          TEST(a_cut_setup_is_refused))
