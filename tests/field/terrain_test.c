// Edges, walls, wind per face and the ledger, against results known from mathematics.
#include <math.h>
#include <stdlib.h>

#include "field/solvers.h"
#include "field/state.h"

static const double pi = 3.14159265358979323846;
static const sil_edges channel = {SIL_EDGE_OPEN, SIL_EDGE_OPEN, SIL_EDGE_CLOSED, SIL_EDGE_CLOSED};
static const sil_edges torus = {SIL_EDGE_WRAP, SIL_EDGE_WRAP, SIL_EDGE_WRAP, SIL_EDGE_WRAP};

static void an_open_edge_books_its_outflow(NO_STATE) {
    sil_field_def def = still_def(3, 1, (const double[]){1, 1, 1});
    def.climate.wind_x = 0.5;
    def.edges = channel;
    def.keeps_ledger = true;
    assert_solvers_give(&def, 1, (const double[]){0.5, 1, 1});
    sil_field *const field = create_field(&def);
    sil_field_step(field);
    assert_near(sil_field_get_ledger(field).outflow, 0.5, 0);
    assert_near(sil_field_get_ledger(field).decayed, 0, 0);
    sil_destroy_field(field);

    def.climate = (sil_climate){.diffusion = 0.2};
    assert_solvers_give(&def, 1, def.initial);
}

static void wind_crosses_a_seam_and_stops_at_a_wall(NO_STATE) {
    sil_field_def def = still_def(4, 1, (const double[]){1, 7, 0, 1});
    def.edges = torus;
    def.solid = (const uint8_t[]){0, 9, 0, 0};
    def.climate.wind_x = 0.5;
    assert_solvers_give(&def, 1, (const double[]){1.5, 0, 0, 0.5});
    def.width = 1;
    def.height = 4;
    def.climate = (sil_climate){.wind_z = 0.5};
    assert_solvers_give(&def, 1, (const double[]){1.5, 0, 0, 0.5});
    def.height = 1;
    def.climate = (sil_climate){.diffusion = 3, .wind_x = 2, .wind_z = -1};
    assert_solvers_give(&def, 1, def.initial);
}

static void each_step_takes_the_wind_of_its_own_time(NO_STATE) {
    sil_field_def def = still_def(3, 1, (const double[]){1, 0, 0});
    def.flow = (sil_flow){.keys = {{0.5, 0, 0}, {1.5, 0.5, 0}, {2.5, -0.5, 0}, {4.5, 8.5, 0}},
                          .key_count = 4,
                          .repeats = true};
    for (int walled = 0; walled < 2; walled++) {
        def.edges.top = walled ? SIL_EDGE_OPEN : SIL_EDGE_CLOSED;
        sil_field *const field = create_field(&def);
        sil_field_step(field);
        sil_field_step(field);
        assert_cells(sil_field_get_cells(field), (const double[]){0.5, 0.5, 0}, 3);
        sil_field_step(field);
        assert_cells(sil_field_get_cells(field), (const double[]){0.75, 0.25, 0}, 3);
        assert_near(sil_field_get_wind(field, 0, 0).x, 4, 0);
        assert_int_equal(sil_field_get_substeps(field), 5);
        sil_field_step(field);
        assert_near(sil_field_get_wind(field, 0, 0).x, 0, 0);
        assert_near(sil_field_count_substeps(field, &(sil_climate){.wind_x = 1e7}), 11764716, 0);
        sil_destroy_field(field);
    }
}

static void the_fastest_draining_cell_sets_the_substeps(NO_STATE) {
    sil_field_def def = still_def(3, 1, NULL);
    def.climate.diffusion = 0.5;
    def.flow = (sil_flow){.type = SIL_FLOW_FACES,
                          .faces_x = (const double[]){0, -3, 4, 0},
                          .faces_z = (const double[6]){0}};
    sil_field *const field = create_field(&def);
    const sil_field_numerics numerics = sil_field_get_numerics(field);
    assert_int_equal(numerics.substeps, 11); // (2 + 3 + 4) / 0.85, rounded up.
    assert_near(sil_count_field_def_substeps(&def), 11, 0);
    assert_near(numerics.peclet, 8, 0);
    assert_near(numerics.upwind_diffusion, 4 * (1 - 4.0 / 11) / 2, 1e-15);
    sil_destroy_field(field);
}

static void a_vortex_and_a_shear_blow_as_defined(NO_STATE) {
    sil_field_def def = still_def(41, 41, NULL);
    def.flow = (sil_flow){.type = SIL_FLOW_VORTEX, .x = 2, .radius = 10, .strength = 3};
    sil_field *const field = create_field(&def);
    assert_near(sil_field_get_wind(field, 12, 0).z, 3, 0.01);
    assert_near(sil_field_get_wind(field, 2, 10).x, -3, 0.01);
    assert_true(sil_field_set_flow(
        field, &(sil_flow){.type = SIL_FLOW_SHEAR, .z = -1, .strength = 0.25}, NULL));
    assert_near(sil_field_get_wind(field, 5, 7).x, 2, 0);
    sil_destroy_field(field);
}

// One sine wave over a torus of side 1, with sub-steps in proportion to h².
static double error_of_wave(int side, double wind) {
    const size_t count = (size_t)side * (size_t)side;
    double *const cells = malloc(count * sizeof *cells);
    assert_non_null(cells);
    for (int i = 0; i < side * side; i++) {
        const int diagonal = i % side + i / side;
        cells[i] = 1 + sin(2 * pi * diagonal / side);
    }
    sil_field_def def = still_def(side, side, cells);
    def.spacing = 1.0 / side;
    def.edges = torus;
    def.climate =
        (sil_climate){.diffusion = 0.01, .decay = 0.3, .wind_x = wind, .wind_z = wind / 2};
    sil_field *const field = create_field(&def);
    sil_field_step(field);
    double error = 0;
    for (int i = 0; i < side * side; i++) {
        const int diagonal = i % side + i / side;
        const double wave = sin(2 * pi * ((double)diagonal / side - 1.5 * wind));
        const double exact = exp(-0.3) * (1 + exp(-8 * pi * pi * 0.01) * wave);
        error = fmax(error, fabs(sil_field_get_cells(field)[i] - exact));
    }
    sil_destroy_field(field);
    free(cells);
    return error;
}

static void errors_fall_at_second_order_and_with_wind_at_first(NO_STATE) {
    for (int side = 64; side <= 128; side *= 2) {
        assert_near(log2(error_of_wave(side, 0) / error_of_wave(2 * side, 0)), 2, 0.05);
        assert_near(log2(error_of_wave(side, 0.2) / error_of_wave(2 * side, 0.2)), 1, 0.1);
    }
}

static void the_flow_round_a_disc_is_that_of_potential_theory(NO_STATE) {
    sil_field_def def = still_def(201, 201, NULL);
    def.edges = channel;
    def.walls = &(sil_region){.type = SIL_REGION_DISC, .radius = 10};
    def.wall_count = 1;
    def.climate.wind_x = 1;
    def.flow.around_walls = true;
    sil_field *const field = create_field(&def);
    // 1 ± (radius / distance)², abeam of the disc and ahead of it.
    assert_near(sil_field_get_wind(field, 0, 20).x, 1.25, 0.03);
    assert_near(sil_field_get_wind(field, -20, 0).x, 0.75, 0.03);
    sil_destroy_field(field);
}

static void the_flow_round_any_walls_has_no_divergence(NO_STATE) {
    test_random random = {7};
    static uint8_t solid[MOST_CELLS];
    for (int i = 0; i < 200; i++) {
        sil_field_def def = still_def(random_int(&random, 1, 40), random_int(&random, 1, 40), NULL);
        for (size_t cell = 0; cell < cell_count(&def); cell++) {
            solid[cell] = random_int(&random, 0, 9) < i % 6;
        }
        def.solid = solid;
        def.edges.left = def.edges.right = (sil_edge_type)random_int(&random, 0, 2);
        def.edges.bottom = def.edges.top = (sil_edge_type)random_int(&random, 0, 2);
        def.flow = (sil_flow){SIL_FLOW_VORTEX, .radius = 5, .strength = 1, .around_walls = true};
        sil_field *const field = create_field(&def);
        const sil_lattice *const lattice = &field->terrain->lattice;
        for (int cell = 0; cell < def.width * def.height; cell++) {
            const int x = cell % def.width;
            const int z = cell / def.width;
            double outflow = 0;
            for (sil_side side = SIL_LEFT; side < SIL_SIDES; side++) {
                const double speed = sil_face_speed(field->terrain, (sil_wind){1, -0.5},
                                                    sil_face_of(lattice, x, z, side));
                assert_true(speed == 0 || sil_is_passable(lattice, solid, x, z, side));
                outflow += side % 2 ? speed : -speed;
            }
            assert_near(outflow, 0, 1e-13);
        }
        sil_destroy_field(field);
    }
}

// Widths on both sides of each vector's size, and walls that leave whole vectors open and solid.
static sil_field *create_walled_field(uint64_t seed, sil_simd simd) {
    static double initial[150 * 70];
    test_random random = {seed};
    sil_field_def def = still_def(random_int(&random, 1, seed % 3 == 0 ? 20 : 150),
                                  random_int(&random, 1, seed % 4 == 0 ? 4 : 70), initial);
    for (size_t cell = 0; cell < cell_count(&def); cell++) {
        initial[cell] = random_int(&random, 0, 99);
    }
    sil_region walls[3];
    for (int i = 0; i < 3; i++) {
        walls[i] = (sil_region){.type = SIL_REGION_DISC};
        walls[i].x0 = random_int(&random, -def.width / 2, def.width / 2);
        walls[i].z0 = random_int(&random, -def.height / 2, def.height / 2);
        walls[i].radius = random_int(&random, 1, 1 + def.width / 4);
    }
    def.walls = walls;
    def.wall_count = (size_t)random_int(&random, 0, 3);
    def.edges.left = def.edges.right = (sil_edge_type)random_int(&random, 0, 2);
    def.edges.bottom = def.edges.top = (sil_edge_type)random_int(&random, 0, 2);
    def.climate = (sil_climate){.diffusion = 0.1, .decay = 0.1, .wind_x = 0.2, .wind_z = -0.1};
    def.flow = (sil_flow){SIL_FLOW_VORTEX, .radius = 9, .strength = 0.5, .around_walls = true};
    def.host.simd_cap = simd;
    return create_field(&def);
}

static void vector_widths_change_no_bit_of_the_flow_round_walls_or_its_transport(NO_STATE) {
    for (uint64_t seed = 1; seed <= 60; seed++) {
        sil_field *const plain = create_walled_field(seed, SIL_SIMD_SCALAR);
        const size_t faces = (size_t)sil_face_count(&plain->terrain->lattice);
        sil_field_step(plain);
        FOR_EACH_SIMD(simd) {
            sil_field *const field = create_walled_field(seed, simd);
            sil_field_step(field);
            assert_memory_equal(plain->terrain->shares, field->terrain->shares,
                                faces * sizeof(double));
            assert_memory_equal(sil_field_get_cells(plain), sil_field_get_cells(field),
                                cell_count(&field->def) * sizeof(double));
            sil_destroy_field(field);
        }
        sil_destroy_field(plain);
    }
}

// Each of n sub-steps lets half of the cell out, and then decay halves what is left.
static void outflow_and_decay_share_a_call_as_in_its_substeps(NO_STATE) {
    sil_field_def def = still_def(1, 1, (const double[]){1});
    def.edges = channel;
    def.climate = (sil_climate){.wind_x = 1, .decay = 2 * log(2)};
    def.keeps_ledger = true;
    sil_field *const field = create_field(&def);
    sil_field_step(field);
    assert_near(sil_field_get_ledger(field).outflow, 0.5 + 0.125, 1e-15);
    assert_near(sil_field_get_ledger(field).decayed, 0.25 + 0.0625, 1e-15);
    sil_destroy_field(field);
}

static void the_ledger_changes_no_cell_and_counts_what_is_flushed(NO_STATE) {
    const double sizes[] = {1, 3e-199, 1e-190};
    for (int i = 0; i < 12; i++) {
        double cells[19 * 5] = {[40] = sizes[i % 3]};
        sil_field_def def = still_def(19, 5, cells);
        def.climate =
            (sil_climate){.diffusion = i / 3 % 2 ? 300 : 0.4, .decay = 0.1, .wind_x = 0.3};
        def.edges = i < 6 ? def.edges : channel;
        sil_field *const plain = create_field(&def);
        def.keeps_ledger = true;
        sil_field *const field = create_field(&def);
        for (int tick = 0; tick < 4; tick++) {
            sil_field_step(plain);
            sil_field_step(field);
        }
        assert_memory_equal(sil_field_get_cells(field), sil_field_get_cells(plain), sizeof cells);
        const sil_ledger ledger = sil_field_get_ledger(field);
        assert_near((ledger.mass + ledger.decayed + ledger.outflow) / cells[40], 1, 1e-12);
        sil_destroy_field(plain);
        sil_destroy_field(field);
    }
}

static void run_backwards(sil_task_fn *task, int task_count, void *context, void *user) {
    int *const most_tasks = user;
    *most_tasks = task_count > *most_tasks ? task_count : *most_tasks;
    for (int index = task_count - 1; index >= 0; index--) {
        task(index, 0, context);
    }
}

static void bands_and_vector_widths_change_no_bit_of_cells_or_ledger(NO_STATE) {
    for (int i = 0; i < 3; i++) {
        sil_field_def def = still_def(i == 1 ? 1031 : 331, 521, NULL);
        def.climate = (sil_climate){.diffusion = i == 1 ? 0.2 : 2, .decay = 0.1, .wind_z = 0.4};
        def.keeps_ledger = true;
        if (i < 2) {
            def.edges = channel;
            def.edges.bottom = def.edges.top = i == 1 ? SIL_EDGE_WRAP : SIL_EDGE_OPEN;
            def.flow = (sil_flow){SIL_FLOW_VORTEX, .radius = 80, .strength = 0.5};
        }
        sil_field *first = NULL;
        int most_tasks = 0;
        FOR_EACH_SIMD(simd) {
            def.host.simd_cap = simd;
            def.host.threads = (sil_threads){run_backwards, 1 + (int)simd * 2, &most_tasks};
            sil_field *const field = create_field(&def);
            const sil_region band = {SIL_REGION_STROKE, -170, -260, 170, 260, 90};
            const sil_region pillar = {.type = SIL_REGION_DISC, .z0 = 20, .radius = 50};
            assert_true(sil_field_paint(field, &band, SIL_PAINT_ADD, 1.1, NULL));
            assert_true(sil_field_set_wall(field, &pillar, i < 2, NULL));
            sil_field_step(field);
            sil_field_step(field);
            if (first == NULL) {
                first = field;
                continue;
            }
            const sil_ledger ledgers[2] = {sil_field_get_ledger(first),
                                           sil_field_get_ledger(field)};
            assert_memory_equal(&ledgers[0], &ledgers[1], sizeof *ledgers);
            assert_memory_equal(sil_field_get_cells(first), sil_field_get_cells(field),
                                cell_count(&def) * sizeof(double));
            assert_true(most_tasks > 1);
            sil_destroy_field(field);
        }
        sil_destroy_field(first);
    }
}

static void a_wall_is_drawn_in_one_colour_and_shows_nothing_through(NO_STATE) {
    enum { ZOOM = 8, WIDTH = 5 * ZOOM };
    sil_field_def def = still_def(5, 1, (const double[]){9, 9, 0, 0, 0});
    def.solid = (const uint8_t[]){0, 0, 1, 0, 0};
    sil_field *const field = create_field(&def);
    sil_canvas *const canvas = sil_create_canvas(&def.host);
    for (int style = SIL_HEATMAP_SMOOTH; style <= SIL_HEATMAP_CELLS; style++) {
        sil_rgba8 pixels[ZOOM][WIDTH];
        const sil_target target = {(uint8_t *)pixels, WIDTH, ZOOM, sizeof *pixels, SIL_PIXELS_RGBA};
        assert_true(sil_canvas_begin(canvas, &target, (sil_color){.a = 1}, NULL));
        sil_canvas_draw_heatmap(
            canvas, field,
            (sil_view){.origin = {WIDTH / 2.0F, ZOOM / 2.0F}, .scale = {ZOOM, -ZOOM}},
            (sil_heatmap_style)style);
        assert_true(sil_canvas_finish(canvas, NULL));
        for (int x = 0; x < WIDTH; x++) {
            const sil_rgba8 expected =
                x / ZOOM == 2 ? sil_heatmap_wall_color() : sil_heatmap_color(x < 2 * ZOOM ? 1 : 0);
            assert_memory_equal(&pixels[x % ZOOM][x], &expected, sizeof expected);
        }
    }
    sil_destroy_canvas(canvas);
    sil_destroy_field(field);
}

// A lone cell loses the share wind / n in each of n sub-steps, through whichever edge is open. The
// diffusion, which has nowhere to go, only sets n: a call of more than 1000 corrects its mass.
static void each_edge_lets_out_the_same_in_short_and_long_calls(NO_STATE) {
    const sil_edges one_open[] = {{.left = SIL_EDGE_OPEN},
                                  {.right = SIL_EDGE_OPEN},
                                  {.bottom = SIL_EDGE_OPEN},
                                  {.top = SIL_EDGE_OPEN}};
    const double winds[][2] = {{-0.5, 0}, {0.5, 0}, {0, -0.5}, {0, 0.5}};
    for (int i = 0; i < 8; i++) {
        sil_field_def def = still_def(1, 1, (const double[]){1});
        def.edges = one_open[i % 4];
        def.climate = (sil_climate){
            .diffusion = i < 4 ? 0 : 300, .wind_x = winds[i % 4][0], .wind_z = winds[i % 4][1]};
        def.keeps_ledger = true;
        const double substeps = ceil((4 * def.climate.diffusion + 0.5) / 0.85);
        const double left = pow(1 - 0.5 / substeps, substeps);
        assert_solvers_give(&def, 1, &left);
        sil_field *const field = create_field(&def);
        sil_field_step(field);
        assert_near(sil_field_get_ledger(field).outflow, 1 - left, 1e-12);
        sil_destroy_field(field);
    }
}

TEST_MAIN(TEST(an_open_edge_books_its_outflow), TEST(wind_crosses_a_seam_and_stops_at_a_wall),
          TEST(each_step_takes_the_wind_of_its_own_time),
          TEST(the_fastest_draining_cell_sets_the_substeps),
          TEST(a_vortex_and_a_shear_blow_as_defined),
          TEST(errors_fall_at_second_order_and_with_wind_at_first),
          TEST(the_flow_round_a_disc_is_that_of_potential_theory),
          TEST(the_flow_round_any_walls_has_no_divergence),
          TEST(vector_widths_change_no_bit_of_the_flow_round_walls_or_its_transport),
          TEST(outflow_and_decay_share_a_call_as_in_its_substeps),
          TEST(the_ledger_changes_no_cell_and_counts_what_is_flushed),
          TEST(bands_and_vector_widths_change_no_bit_of_cells_or_ledger),
          TEST(a_wall_is_drawn_in_one_colour_and_shows_nothing_through),
          TEST(each_edge_lets_out_the_same_in_short_and_long_calls))
