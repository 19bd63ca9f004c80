// A diffusion for each cell and limited advection, against mathematics and the reference solver.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "field/solvers.h"

static const sil_edges torus = {SIL_EDGE_WRAP, SIL_EDGE_WRAP, SIL_EDGE_WRAP, SIL_EDGE_WRAP};
static const sil_region everywhere = {SIL_REGION_RECT, -1e3, -1e3, 1e3, 1e3, 0};

static void a_face_takes_the_harmonic_mean_of_its_cells(NO_STATE) {
    // The faces have 0.15, 0 and 0, and across the seam 0.1.
    const double diffusion[] = {0.1, 0.3, 0, 0.1};
    for (int across = 0; across < 2; across++) {
        sil_field_def def = still_def(across ? 4 : 1, across ? 1 : 4, (const double[]){1, 0, 5, 0});
        def.diffusion_grid = diffusion;
        assert_solvers_give(&def, 1, (const double[]){0.85, 0.15, 5, 0});
        def.edges = torus;
        assert_solvers_give(&def, 1, (const double[]){0.75, 0.15, 5, 0.1});
    }
}

static void a_limited_step_moves_a_product_of_parabolas_exactly(NO_STATE) {
    enum { SIDE = 12 };
    double cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int z = i / SIDE;
        cells[i] = pow(i % SIDE + 2, 2) * pow(z + 3, 2);
    }
    sil_field_def def = still_def(SIDE, SIDE, cells);
    def.advection = SIL_ADVECTION_LIMITED;
    def.climate = (sil_climate){.wind_x = 0.5, .wind_z = -0.25};
    double result[SIDE * SIDE];
    solve_in_production(&def, 1, result);
    for (int z = 2; z < SIDE - 2; z++) {
        for (int x = 2; x < SIDE - 2; x++) {
            assert_near(result[z * SIDE + x], pow(x + 1.5, 2) * pow(z + 3.25, 2), 1e-10);
        }
    }
}

// A pulse off the centre of a shear, which moves each row rigidly, or of a rigid rotation.
static double error_in_a_flow(int side, bool rotates) {
    const size_t count = (size_t)side * (size_t)side;
    const double h = 8.0 / side;
    double *const memory = malloc((3 * count + 2 * (size_t)side) * sizeof *memory);
    assert_non_null(memory);
    double *const faces_x = memory + count;
    double *const faces_z = faces_x + count + side;
    for (int across = 0; across < side; across++) {
        const double position = (across + 0.5) * h - 4;
        for (int along = 0; along <= side; along++) {
            faces_x[across * (side + 1) + along] = -position;
            faces_z[along * side + across] = rotates ? position : 0;
        }
        for (int x = 0; x < side; x++) {
            memory[across * side + x] = exp(-2 * (pow((x + 0.5) * h - 5, 2) + position * position));
        }
    }
    sil_field_def def = still_def(side, side, memory);
    def.spacing = h;
    def.edges = (sil_edges){SIL_EDGE_OPEN, SIL_EDGE_OPEN, SIL_EDGE_OPEN, SIL_EDGE_OPEN};
    def.flow = (sil_flow){.type = SIL_FLOW_FACES, .faces_x = faces_x, .faces_z = faces_z};
    def.advection = SIL_ADVECTION_LIMITED;
    sil_field *const field = create_field(&def);
    sil_field_step(field);
    double error = 0;
    for (int i = 0; i < side * side; i++) {
        const int row = i / side;
        const double x = (i % side + 0.5) * h - 4;
        const double z = (row + 0.5) * h - 4;
        const double squared =
            rotates ? pow(x - cos(1), 2) + pow(z - sin(1), 2) : pow(x + z - 1, 2) + z * z;
        error += fabs(sil_field_get_cells(field)[i] - exp(-2 * squared)) * h * h;
    }
    sil_destroy_field(field);
    free(memory);
    return error;
}

static void the_limited_error_falls_at_second_order_in_a_shear_and_a_rotation(NO_STATE) {
    assert_true(error_in_a_flow(64, false) > 4 * error_in_a_flow(128, false));
    assert_true(error_in_a_flow(64, true) > 4 * error_in_a_flow(128, true));
}

static void the_cell_that_drains_fastest_sets_the_substeps(NO_STATE) {
    // The first cell drains at 4 + 15 and the last at 24: a face on an edge counts as its one cell.
    sil_field_def def = still_def(4, 1, NULL);
    def.diffusion_grid = (const double[]){1, 1, 6, 6};
    def.flow = (sil_flow){.type = SIL_FLOW_FACES,
                          .faces_x = (const double[]){0, 15, 0, 0, 0},
                          .faces_z = (const double[8]){0}};
    sil_field *const field = create_field(&def);
    assert_near(sil_count_field_def_substeps(&def), 29, 0); // 24 / 0.85.
    assert_int_equal(sil_field_get_substeps(field), 29);
    assert_near(sil_field_get_numerics(field).peclet, 15, 0);
    assert_near(sil_field_get_numerics(field).upwind_diffusion, 15 * (1 - 15.0 / 29) / 2, 1e-14);

    assert_true(sil_field_set_advection(field, SIL_ADVECTION_LIMITED, NULL));
    assert_true(sil_field_set_climate(field, &(sil_climate){.wind_z = 2}, NULL));
    assert_int_equal(sil_field_get_numerics(field).substeps, 31); // (24 + 2) / 0.85.
    assert_near(sil_field_count_substeps(field, &(sil_climate){.wind_x = 20}), 52, 0);
    assert_near(sil_field_get_numerics(field).upwind_diffusion, 0, 0);
    sil_destroy_field(field);
}

typedef struct sample {
    sil_field_def def;
    sil_species species[3];
    double cells[MOST_CELLS], grids[2][MOST_CELLS];
    double faces_x[2 * MOST_CELLS], faces_z[2 * MOST_CELLS];
    uint8_t solid[MOST_CELLS];
} sample;

static void fill(test_random *random, double *values, size_t count, double low, double high) {
    for (size_t i = 0; i < count; i++) {
        values[i] = random_int(random, 0, 5) == 0 ? 0 : random_between(random, low, high);
    }
}

static void draw_edges(test_random *random, sil_edge_type *lower, sil_edge_type *upper) {
    *lower = (sil_edge_type)random_int(random, 0, 2);
    *upper = *lower == SIL_EDGE_WRAP ? *lower : (sil_edge_type)random_int(random, 0, 1);
}

// One species, with a grid, limited advection or both.
static void draw_sample(test_random *random, sample *made) {
    sil_field_def *const def = &made->def;
    *def = still_def(random_int(random, 1, 27), random_int(random, 1, 9), made->cells);
    const size_t count = cell_count(def);
    fill(random, made->cells, count, 0, 5);
    fill(random, made->grids[0], count, 0, 0.6);
    fill(random, made->grids[1], count, 0, 2);
    fill(random, made->faces_x, 2 * count, -1, 1);
    fill(random, made->faces_z, 2 * count, -1, 1);
    const int walls = random_int(random, -2, 3);
    for (size_t i = 0; i < count; i++) {
        made->solid[i] = random_int(random, 0, 9) < walls;
    }
    def->solid = walls > 0 ? made->solid : NULL;
    draw_edges(random, &def->edges.left, &def->edges.right);
    draw_edges(random, &def->edges.bottom, &def->edges.top);
    def->spacing = random_between(random, 0.7, 2);
    def->tick_duration = random_between(random, 0.1, 1.5);
    def->climate.diffusion = random_int(random, 0, 1) * random_between(random, 0, 0.4);
    def->climate.decay = random_int(random, 0, 1) * random_between(random, 0, 1);
    def->climate.wind_x = random_between(random, -1, 1);
    def->climate.wind_z = random_between(random, -1, 1);
    def->flow = (sil_flow){.type = (sil_flow_type)random_int(random, 0, 3),
                           .radius = 3,
                           .strength = 0.3,
                           .faces_x = made->faces_x,
                           .faces_z = made->faces_z};
    def->flow.around_walls = random_int(random, 0, 3) == 0;
    const int kind = random_int(random, 0, 2);
    def->diffusion_grid = kind != 0 ? made->grids[0] : NULL;
    def->advection = kind != 1 ? SIL_ADVECTION_LIMITED : SIL_ADVECTION_UPWIND;
    def->keeps_ledger = true;
}

// With the field's diffusion, with a number, and with a grid of its own.
static void add_species(sample *made) {
    for (size_t i = 0; i < 3; i++) {
        made->species[i] = sil_default_species(i);
        made->species[i].has_diffusion = i > 0;
        made->species[i].diffusion = 0.9;
    }
    made->species[2].diffusion_grid = made->grids[1];
    made->species[2].has_decay = true;
    made->species[2].decay = 0.2;
    made->def.species = made->species;
    made->def.species_count = 3;
}

static void assert_ledger_closes(const sil_field *field, size_t species) {
    const sil_ledger ledger = sil_field_get_species_ledger(field, species);
    assert_near(ledger.mass + ledger.decayed + ledger.outflow + ledger.removed,
                ledger.initial + ledger.deposited, 1e-12 * ledger.initial);
}

static void assert_same_fields(const sil_field *a, const sil_field *b) {
    const sil_field_def def = sil_field_get_def(a);
    assert_int_equal(sil_field_get_substeps(a), sil_field_get_substeps(b));
    for (size_t i = 0; i < sil_field_get_species_count(a); i++) {
        assert_memory_equal(sil_field_get_species_cells(a, i), sil_field_get_species_cells(b, i),
                            cell_count(&def) * sizeof(double));
    }
}

static void assert_same_ledgers(const sil_field *a, const sil_field *b) {
    const sil_ledger ledgers[] = {sil_field_get_ledger(a), sil_field_get_ledger(b)};
    assert_near(ledgers[0].decayed, ledgers[1].decayed, 0);
    assert_near(ledgers[0].outflow, ledgers[1].outflow, 0);
}

static void any_field_follows_the_reference_at_every_width(NO_STATE) {
    static sample made;
    static double expected[3 * MOST_CELLS];
    test_random random = {1};
    for (int i = 0; i < 400; i++) {
        draw_sample(&random, &made);
        if (i % 3 == 0) {
            add_species(&made);
        }
        sil_field_def def = made.def;
        assert_true(sil_reference_transport(&def, expected, NULL));
        sil_field *const field = create_field(&def);
        sil_field_step(field);
        for (size_t s = 0; s < sil_field_get_species_count(field); s++) {
            assert_cells(sil_field_get_species_cells(field, s), expected + s * cell_count(&def),
                         cell_count(&def));
            assert_ledger_closes(field, s);
        }
        if (!def.flow.around_walls) {
            assert_near(sil_count_field_def_substeps(&def), sil_field_get_substeps(field), 0);
        }
        FOR_EACH_SIMD(simd) {
            def.host.simd_cap = simd;
            def.keeps_ledger = i % 2 == 0;
            sil_field *const other = create_field(&def);
            set_flush_to_zero(simd % 2 == 0);
            sil_field_step(other);
            set_flush_to_zero(flush_to_zero_is_asked_for());
            assert_same_fields(field, other);
            if (def.keeps_ledger) {
                assert_same_ledgers(field, other);
            }
            sil_destroy_field(other);
        }
        sil_destroy_field(field);
    }
}

static void an_even_grid_transports_and_books_as_its_number(NO_STATE) {
    static sample made;
    test_random random = {2};
    for (int i = 0; i < 100; i++) {
        draw_sample(&random, &made);
        made.def.diffusion_grid = NULL;
        sil_field *const plain = create_field(&made.def);
        sil_field *const painted = create_field(&made.def);
        assert_true(sil_field_paint_diffusion(painted, SIL_SHARED_DIFFUSION, &everywhere,
                                              made.def.climate.diffusion, NULL));
        assert_int_equal(sil_field_get_substeps(painted), sil_field_get_substeps(plain));
        sil_field_step(plain);
        sil_field_step(painted);
        assert_cells(sil_field_get_cells(painted), sil_field_get_cells(plain),
                     cell_count(&made.def));
        const sil_ledger expected = sil_field_get_ledger(plain);
        assert_near(sil_field_get_ledger(painted).outflow, expected.outflow, 1e-11);
        assert_near(sil_field_get_ledger(painted).decayed, expected.decayed, 1e-11);
        sil_destroy_field(plain);
        sil_destroy_field(painted);
    }
}

static void a_wind_free_of_divergence_makes_no_new_extreme(NO_STATE) {
    static sample made;
    test_random random = {3};
    for (int i = 0; i < 200; i++) {
        draw_sample(&random, &made);
        const size_t count = cell_count(&made.def);
        for (size_t cell = 0; cell < count; cell++) {
            made.cells[cell] = fmin(fmax(made.cells[cell], 2), 3);
        }
        made.def.edges.left = made.def.edges.right = SIL_EDGE_WRAP;
        made.def.edges.top = made.def.edges.bottom = i % 2 ? SIL_EDGE_WRAP : SIL_EDGE_CLOSED;
        made.def.advection = SIL_ADVECTION_LIMITED;
        made.def.flow.around_walls = true;
        made.def.climate.decay = 0;
        sil_field *const field = create_field(&made.def);
        for (int tick = 0; tick < 4; tick++) {
            sil_field_step(field);
            for (size_t cell = 0; cell < count; cell++) {
                const bool solid = made.def.solid != NULL && made.solid[cell];
                assert_near(sil_field_get_cells(field)[cell], solid ? 0 : 2.5,
                            solid ? 0 : 0.5 + 1e-12);
            }
        }
        sil_destroy_field(field);
    }
}

static void long_calls_and_extreme_values_keep_their_mass(NO_STATE) {
    const double sizes[] = {1e307, 1, 3e-200};
    for (int i = 0; i < 6; i++) {
        const double size = sizes[i % 3];
        sil_field_def def = still_def(3, 2, (const double[]){size, 0, 3 * size, 0, 5 * size, 0});
        def.diffusion_grid = (const double[]){1, 1e-310, 1e300, 2, 3, 0};
        def.edges = torus;
        def.climate.wind_x = 0.3;
        def.advection = i < 3 ? SIL_ADVECTION_UPWIND : SIL_ADVECTION_LIMITED;
        def.tick_duration = 2000;
        def.keeps_ledger = true;
        sil_field *const field = create_field(&def);
        sil_field_step(field);
        assert_ledger_closes(field, 0);
        assert_true(size < 1 || fabs(sil_field_get_mass(field) / size - 9) < 9e-12);
        sil_destroy_field(field);
    }
}

static void painting_and_switching_give_the_field_made_that_way(NO_STATE) {
    static sample made;
    test_random random = {4};
    for (int i = 0; i < 60; i++) {
        draw_sample(&random, &made);
        add_species(&made);
        made.def.edges = i % 2 ? made.def.edges : (sil_edges){0};
        sil_field *const field = create_field(&made.def);
        const sil_region disc = {SIL_REGION_DISC, .radius = 2};
        const size_t species = i % 4 < 3 ? (size_t)i % 4 : SIL_SHARED_DIFFUSION;
        assert_true(sil_field_paint_diffusion(field, species, &disc, 3, NULL));
        assert_true(sil_field_set_advection(field, (sil_advection)random_int(&random, 0, 1), NULL));
        sil_field_def def = sil_field_get_def(field);
        const double *const grid =
            i % 4 < 3 ? def.species[species].diffusion_grid : def.diffusion_grid;
        assert_near(grid[sil_field_get_index(field, 0, 0)], 3, 0);
        const double before[] = {made.def.diffusion_grid != NULL ? made.grids[0][0]
                                                                 : def.climate.diffusion,
                                 0.9, made.grids[1][0]};
        assert_true(def.width < 8 || grid[0] == before[i % 4 % 3]);
        def.initial = made.cells;
        sil_field *const direct = create_field(&def);
        sil_field_step(field);
        sil_field_step(direct);
        assert_same_fields(field, direct);
        sil_destroy_field(direct);
        sil_destroy_field(field);
    }
}

static void a_refused_change_names_its_cause_and_changes_nothing(NO_STATE) {
    test_heap heap = {0};
    sil_field_def def = still_def(3, 3, NULL);
    def.host.allocator = test_allocator(&heap);
    sil_field *const field = create_field(&def);
    sil_error error;
    assert_false(sil_field_set_advection(field, (sil_advection)2, &error));
    assert_contains(error.message, "advection");
    assert_false(sil_field_paint_diffusion(field, SIL_SHARED_DIFFUSION, &everywhere, -1, &error));
    assert_contains(error.message, "diffusion is -1");
    assert_false(sil_field_paint_diffusion(field, 1, &everywhere, 1, &error));
    assert_contains(error.message, "species");
    assert_false(sil_field_paint_diffusion(field, 0, &everywhere, 1e9, &error));
    assert_contains(error.message, "sub-steps");
    assert_null(sil_field_get_def(field).diffusion_grid);
    assert_int_equal(sil_field_get_def(field).advection, SIL_ADVECTION_UPWIND);

    for (size_t allowed = 0;; allowed++) {
        heap.fail_only = heap.calls + 1 + allowed;
        if (sil_field_paint_diffusion(field, 0, &everywhere, 1, &error)) {
            break;
        }
        assert_int_equal(error.code, SIL_ERROR_MEMORY);
        assert_null(sil_field_get_def(field).diffusion_grid);
    }
    heap.fail_only = 0;
    assert_false(sil_field_paint_diffusion(field, 0, &everywhere, 1e9, &error));
    assert_near(sil_field_get_def(field).diffusion_grid[4], 1, 0);
    sil_destroy_field(field);
    assert_int_equal(heap.live_bytes, 0);
}

TEST_MAIN(TEST(a_face_takes_the_harmonic_mean_of_its_cells),
          TEST(a_limited_step_moves_a_product_of_parabolas_exactly),
          TEST(the_limited_error_falls_at_second_order_in_a_shear_and_a_rotation),
          TEST(the_cell_that_drains_fastest_sets_the_substeps),
          TEST(any_field_follows_the_reference_at_every_width),
          TEST(an_even_grid_transports_and_books_as_its_number),
          TEST(a_wind_free_of_divergence_makes_no_new_extreme),
          TEST(long_calls_and_extreme_values_keep_their_mass),
          TEST(painting_and_switching_give_the_field_made_that_way),
          TEST(a_refused_change_names_its_cause_and_changes_nothing))
