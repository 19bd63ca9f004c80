// The lab's smoke, and the worlds and systems of the scenes that it opens.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "studio/lab/emitters.h"
#include "studio/lab_support.h"

static const sil_brush thin_wall = {SIL_BRUSH_WALL, 0, 0, 0};

static sil_experiment *open_text(const char *text) {
    char path[] = "/tmp/sillage-lab-XXXXXX";
    const int file = mkstemp(path);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
    sil_experiment *const lab = open_lab(path);
    unlink(path);
    return lab;
}

static sil_buffer take_setup(sil_experiment *lab) {
    sil_buffer content = {0};
    assert_true(sil_take_setup(lab, &content, NULL));
    return content;
}

static sil_scene_file save_and_load(sil_experiment *lab) {
    char path[] = "/tmp/sillage-lab-XXXXXX";
    close(mkstemp(path));
    sil_buffer content = take_setup(lab);
    sil_scene_file file;
    assert_true(sil_setup_kind.write(sil_bytes_of(content), path, NULL));
    assert_true(sil_load_scene(path, &file, NULL));
    sil_free_buffer(&content);
    unlink(path);
    return file;
}

static void place(sil_experiment *lab, double x, double z) {
    assert_true(sil_place_emitter(lab, (sil_spot){x, z}, 0.4, NULL));
}

typedef struct census {
    int count, in_walls, past; // The last are to the right of the line that was asked for.
    double x, z;               // The mean.
} census;

static census count_smoke(const sil_scene *scene, size_t index, double line) {
    const sil_system *const system = sil_scene_get_system(scene, index);
    const sil_field *const field = sil_scene_get_field(scene);
    census all = {0};
    for (int number = 0; number < sil_get_block_count(system); number++) {
        sil_block block;
        sil_sample(system, number, &block);
        for (int i = 0; i < block.count; i++) {
            const double x = (double)block.samples.x[i];
            const double z = (double)block.samples.y[i];
            all.count++;
            all.in_walls += sil_field_contains(field, x, z) && sil_field_is_solid(field, x, z);
            all.past += x > line;
            all.x += (x - all.x) / all.count;
            all.z += (z - all.z) / all.count;
        }
    }
    return all;
}

static void smoke_goes_round_a_new_wall_and_never_into_it(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    run(lab, 10);
    place(lab, -6, 0);
    run(lab, 30);
    stroke(lab, thin_wall, (sil_spot){-2.5, -1.5}, (sil_spot){-1.5, 1.5});
    sil_buffer content = take_setup(lab);
    for (int tick = 0; tick < 400; tick++) {
        run(lab, 1);
        assert_int_equal(count_smoke(lab->run, 0, 0).in_walls, 0);
    }
    // Without the wall, 2.4 units a second would have taken 65% of it past x = 0.
    const census smoke = count_smoke(lab->run, 0, 0);
    assert_true(smoke.past > 0.3 * smoke.count);
    assert_int_equal(sil_scene_get_tick(lab->run), 440);
    sil_free_buffer(&content);
    sil_destroy_experiment(lab);
}

static void a_wall_stops_smoke_that_the_wind_blows_at_it_until_it_is_undone(NO_STATE) {
    sil_experiment *const lab =
        open_text("{\"field\": {\"width\": 200, \"height\": 130, \"spacing\": 0.1, "
                  "\"diffusion\": 0, \"wind\": [0.1, 0]}}");
    place(lab, -3, 0);
    sil_buffer open = take_setup(lab);
    run(lab, 5);
    stroke(lab, thin_wall, (sil_spot){0, -6.4}, (sil_spot){0, 6.4});
    run(lab, 120);
    assert_true(count_smoke(lab->run, 0, -0.5).past > 100);
    assert_int_equal(count_smoke(lab->run, 0, 0).past, 0);
    assert_true(sil_revise_experiment(lab, sil_bytes_of(open), NULL));
    run(lab, 20);
    assert_true(count_smoke(lab->run, 0, 1).past > 100);
    assert_int_equal(sil_scene_get_tick(lab->run), 145);
    sil_free_buffer(&open);
    sil_destroy_experiment(lab);
}

static sil_spot centre_of_mass(const sil_field *field) {
    const sil_field_def def = sil_field_get_def(field);
    const double *cell = sil_field_get_cells(field);
    sil_spot sum = {0, 0};
    for (int row = 0; row < def.height; row++) {
        for (int column = 0; column < def.width; column++, cell++) {
            sum.x += *cell * (column + 0.5 - def.width / 2.0) * def.spacing;
            sum.z += *cell * (row + 0.5 - def.height / 2.0) * def.spacing;
        }
    }
    return (sil_spot){sum.x / sil_field_get_mass(field), sum.z / sil_field_get_mass(field)};
}

static void smoke_travels_with_the_chemical_when_the_wind_turns(NO_STATE) {
    sil_experiment *const lab = open_text(
        "{\"field\": {\"width\": 200, \"height\": 130, \"spacing\": 0.1, \"diffusion\": 0.0001, "
        "\"decay\": 0, \"capacity\": 1000, \"tick_duration\": 0.5, \"wind\": [0.1, 0]}}");
    place(lab, -7, -3);
    assert_true(
        sil_press_brush(lab, (sil_brush){SIL_BRUSH_SOURCE, 0.4, 1, 0}, (sil_spot){-7, -3}, NULL));
    run(lab, 100);
    const sil_command turn = {.type = SIL_COMMAND_SET_CLIMATE, .climate = {.wind_z = 0.1}};
    assert_true(sil_change_experiment(lab, &turn, NULL));
    run(lab, 100);
    // At 0.05 a tick, the first half has gone 2.5 to the right and 5 up, and the second 2.5 up.
    const census smoke = count_smoke(lab->run, 0, 0);
    const sil_spot chemical = centre_of_mass(field_of(lab));
    assert_near(smoke.x, -7 + 1.25, 0.1);
    assert_near(smoke.z, -3 + 3.75, 0.1);
    assert_near(smoke.x, chemical.x, 0.1);
    assert_near(smoke.z, chemical.z, 0.1);
    sil_destroy_experiment(lab);
}

static void smoke_suits_the_extent_and_the_wind(NO_STATE) {
    sil_experiment *const lab =
        open_text("{\"field\": {\"width\": 100, \"height\": 20, \"spacing\": 50, "
                  "\"wind\": [20, 0], \"edges\": \"open\"}}");
    place(lab, -2400, 0);
    const sil_desc *const smoke = &lab->setup.scene.effects[0].effect.emitters[0];
    const double way = (double)smoke->lifetime.min * 20 * 60;
    assert_true(way > 5000 && way < 10000);
    const float size = smoke->size_over_lifetime.keys[0].value.x;
    assert_true(size > 25 && size < 250);
    sil_destroy_experiment(lab);
}

static void emitters_come_move_and_go_without_touching_the_field(NO_STATE) {
    sil_experiment *const lab = open_lab("fallout");
    sil_experiment *const untouched = open_lab("fallout");
    const size_t own = sil_scene_get_system_count(lab->run);
    sil_buffer steps[5];
    run(lab, 100);
    steps[0] = take_setup(lab);
    place(lab, -5, 0);
    steps[1] = take_setup(lab);
    place(lab, 5, 0);
    steps[2] = take_setup(lab);
    assert_int_equal(lab->changed_at, 100);
    run(lab, 6);
    assert_true(sil_move_emitter(lab, own + 1, (sil_spot){6, 2}, NULL));
    steps[3] = take_setup(lab);
    stroke(lab, (sil_brush){SIL_BRUSH_ERASER, 0.01, 0, 0}, (sil_spot){-5, 0}, (sil_spot){-5, 0});
    assert_int_equal(sil_scene_get_system_count(lab->run), own + 1);
    sil_remove_emitter(lab, own);
    steps[4] = take_setup(lab);
    // Undo all, and redo all.
    const size_t counts[] = {0, 1, 2, 2, 0};
    const int order[] = {3, 2, 1, 0, 1, 2, 3, 4};
    for (size_t i = 0; i < SIL_COUNT_OF(order); i++) {
        const int step = order[i];
        assert_true(sil_revise_experiment(lab, sil_bytes_of(steps[step]), NULL));
        run(lab, 6);
        assert_int_equal(sil_scene_get_system_count(lab->run), own + counts[step]);
        if (counts[step] == 2) {
            const sil_system *const second = sil_scene_get_system(lab->run, own + 1);
            assert_near(sil_get_position(second, 1).x, step == 3 ? 6 : 5, 0);
            // Undoing or redoing its move keeps its smoke.
            assert_near(sil_get_elapsed(second), i == 1 || i == 6 ? 0.2 : 0.1, 1e-9);
        }
    }
    run(untouched, 154);
    assert_true(sil_field_get_mass(field_of(untouched)) > 0);
    assert_memory_equal(sil_field_get_cells(field_of(lab)),
                        sil_field_get_cells(field_of(untouched)), sizeof(double) * 260 * 110);
    for (size_t i = 0; i < SIL_COUNT_OF(steps); i++) {
        sil_free_buffer(&steps[i]);
    }
    sil_destroy_experiment(untouched);
    sil_destroy_experiment(lab);
}

static void an_emitter_stays_out_of_walls_and_on_the_grid(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    sil_error error;
    place(lab, 0, 0);
    place(lab, 3, 0);
    stroke(lab, thin_wall, (sil_spot){0, -1}, (sil_spot){0, 1});
    assert_int_equal(sil_find_emitter(lab, (sil_spot){0, 0}, 1), -1);
    assert_false(sil_place_emitter(lab, (sil_spot){0, 0}, 1, &error));
    assert_contains(error.message, "in a wall");
    assert_false(sil_move_emitter(lab, 0, (sil_spot){0, 0}, NULL));
    assert_false(sil_move_emitter(lab, 0, (sil_spot){11, 0}, &error));
    assert_contains(error.message, "on the grid");
    assert_int_equal(sil_find_emitter(lab, (sil_spot){3, 0}, 0), 0);
    for (int i = 1; i < 32; i++) {
        place(lab, 5, 0);
    }
    assert_false(sil_place_emitter(lab, (sil_spot){5, 0}, 1, &error));
    assert_contains(error.message, "at most 32");
    assert_int_equal(sil_scene_get_system_count(lab->run), 32);
    sil_destroy_experiment(lab);
}

static void saved_smoke_plays_the_same_and_is_still_the_labs(NO_STATE) {
    sil_experiment *const lab = open_lab(NULL);
    run(lab, 5);
    place(lab, -3, 0);
    stroke(lab, thin_wall, (sil_spot){-2, -1}, (sil_spot){-2, 1});
    sil_scene_file file = save_and_load(lab);
    assert_true(sil_is_tracer(&file, 0));
    assert_true(sil_restart_experiment(lab, NULL));
    sil_scene *const replay = sil_create_scene(&file.def, NULL);
    for (int tick = 0; tick < 90; tick++) {
        run(lab, 1);
        sil_scene_step(replay);
    }
    const census shown = count_smoke(lab->run, 0, 0);
    const census played = count_smoke(replay, 0, 0);
    assert_true(shown.count > 100 && shown.x == played.x && shown.z == played.z);
    sil_destroy_scene(replay);
    sil_free_scene_file(&file);
    sil_destroy_experiment(lab);
}

// Its one particle falls from the target at (1, 2), and stops on the collider's top at y = -1.
static const char scene_with_world[] =
    "{\"field\": {}, \"world\": {\"colliders\": [{\"polygon\": [[0, -1], [1, -2], [2, -1]]}], "
    "\"targets\": [{\"name\": \"tap\", \"position\": [1, 2], \"path\": [[5, 0, 0], [6, 1, 0]]}]}, "
    "\"systems\": [{\"anchor\": \"tap\", \"effect\": {\"simulation_space\": \"world\", "
    "\"emission\": {\"rate\": 0.1}, \"lifetime\": 9, \"gravity\": [0, -50], "
    "\"collide\": {\"restitution\": 0}}}]}";

static void expect_the_world(sil_experiment *lab) {
    sil_scene_file file = save_and_load(lab);
    assert_int_equal(file.def.thing_count, 2);
    assert_int_equal(file.def.things[0].point_count, 3);
    assert_int_equal(file.def.things[1].path_count, 2);
    assert_string_equal(file.def.systems[0].anchor, "tap");
    sil_free_scene_file(&file);
    run(lab, 30);
    const census drop = count_smoke(lab->run, 0, 0);
    assert_near(drop.x, 1, 0.01);
    assert_near(drop.z, -1, 0.01);
}

static void a_scenes_world_and_systems_outlast_every_edit(NO_STATE) {
    sil_experiment *const lab = open_text(scene_with_world);
    sil_buffer first = take_setup(lab);
    expect_the_world(lab);
    place(lab, -5, 0);
    stroke(lab, thin_wall, (sil_spot){5, 0}, (sil_spot){5, 3});
    stroke(lab, (sil_brush){SIL_BRUSH_ERASER, 4, 0, 0}, (sil_spot){0, 0}, (sil_spot){1, 2});
    expect_the_world(lab);
    assert_true(sil_revise_experiment(lab, sil_bytes_of(first), NULL));
    assert_int_equal(sil_scene_get_tick(lab->run), 60);
    expect_the_world(lab);
    assert_true(sil_regrid_experiment(lab, 64, NULL));
    expect_the_world(lab);
    assert_true(sil_start_from_present(lab, NULL));
    expect_the_world(lab);

    uint8_t copy[1 << 16];
    sil_writer counter = {0};
    assert_true(sil_setup_kind.put(&counter, sil_bytes_of(first), NULL));
    assert_true(counter.size <= sizeof copy);
    assert_true(sil_setup_kind.put(&(sil_writer){.bytes = copy}, sil_bytes_of(first), NULL));
    sil_buffer recovered = {0};
    assert_true(
        sil_setup_kind.take(&(sil_reader){.bytes = copy, .size = counter.size}, &recovered, NULL));
    assert_true(sil_load_experiment(lab, sil_bytes_of(recovered), NULL));
    expect_the_world(lab);
    sil_free_buffer(&recovered);
    sil_free_buffer(&first);
    sil_destroy_experiment(lab);
}

static void a_flow_that_a_local_effect_cannot_feel_is_refused(NO_STATE) {
    sil_experiment *const lab =
        open_text("{\"field\": {}, \"systems\": [{\"effect\": {\"simulation_space\": \"local\", "
                  "\"wind_share\": 1}}]}");
    run(lab, 5);
    const uint64_t before = sil_scene_get_checksum(lab->run);
    const sil_flow flows[] = {{.around_walls = true},
                              {.type = SIL_FLOW_VORTEX, .radius = 3, .strength = 0.1}};
    for (size_t i = 0; i < SIL_COUNT_OF(flows); i++) {
        sil_error error;
        const sil_command command = {.type = SIL_COMMAND_SET_FLOW, .flow = &flows[i]};
        assert_false(sil_change_experiment(lab, &command, &error));
        assert_contains(error.message, "\"simulation_space\": \"world\"");
        assert_int_equal(error.system, 0);
        assert_false(lab->has_edits);
        assert_true(sil_scene_get_checksum(lab->run) == before);
    }
    const sil_command edges = {
        .type = SIL_COMMAND_SET_EDGES,
        .edges = {SIL_EDGE_OPEN, SIL_EDGE_OPEN, SIL_EDGE_WRAP, SIL_EDGE_WRAP}};
    assert_true(sil_change_experiment(lab, &edges, NULL));
    assert_true(sil_restart_experiment(lab, NULL));
    sil_destroy_experiment(lab);
}

TEST_MAIN(TEST(smoke_goes_round_a_new_wall_and_never_into_it),
          TEST(a_wall_stops_smoke_that_the_wind_blows_at_it_until_it_is_undone),
          TEST(smoke_travels_with_the_chemical_when_the_wind_turns),
          TEST(smoke_suits_the_extent_and_the_wind),
          TEST(emitters_come_move_and_go_without_touching_the_field),
          TEST(an_emitter_stays_out_of_walls_and_on_the_grid),
          TEST(saved_smoke_plays_the_same_and_is_still_the_labs),
          TEST(a_scenes_world_and_systems_outlast_every_edit),
          TEST(a_flow_that_a_local_effect_cannot_feel_is_refused))
