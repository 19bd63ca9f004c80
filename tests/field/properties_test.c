// What holds for every call of transport, on seeded random grids.
#include <math.h>
#include <string.h>

#include "field/solvers.h"

static double sometimes_zero(test_random *random, double low, double high) {
    return random_int(random, 0, 4) == 0 ? 0 : random_between(random, low, high);
}

static int random_side(test_random *random, int most) {
    return random_int(random, 0, 5) == 0 ? 1 : random_int(random, 1, most);
}

static sil_field_def random_def(test_random *random, int longest_side, double *initial) {
    const int width = random_side(random, longest_side);
    sil_field_def def = still_def(width, random_side(random, longest_side), initial);
    def.spacing = random_between(random, 0.3, 2);
    def.tick_duration = random_between(random, 0, 2);
    def.climate.diffusion = sometimes_zero(random, 0, 0.4);
    def.climate.decay = sometimes_zero(random, 0, 1);
    def.climate.wind_x = sometimes_zero(random, -1, 1);
    def.climate.wind_z = sometimes_zero(random, -1, 1);
    const double scale = pow(10, random_int(random, -3, 12));
    for (size_t i = 0; i < cell_count(&def); i++) {
        initial[i] = sometimes_zero(random, 0, scale);
    }
    return def;
}

static double sum_of(const double *cells, size_t count) {
    long double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += cells[i];
    }
    return (double)sum;
}

static void assert_conserves(solver *solve, const sil_field_def *def, double *result) {
    solve(def, 1, result);
    const double expected =
        sum_of(def->initial, cell_count(def)) * exp(-def->climate.decay * def->tick_duration);
    assert_near(sum_of(result, cell_count(def)), expected, 1e-12 * expected);
}

static void assert_solvers_conserve_and_agree(const sil_field_def *def) {
    double production[MOST_CELLS];
    double reference[MOST_CELLS];
    assert_conserves(solve_in_production, def, production);
    assert_conserves(solve_by_reference, def, reference);
    assert_cells(production, reference, cell_count(def));
}

static void both_solvers_follow_the_face_form(NO_STATE) {
    test_random random = {1};
    for (int i = 0; i < 300; i++) {
        double initial[MOST_CELLS];
        double expected[MOST_CELLS];
        const sil_field_def def = random_def(&random, 27, initial);
        solve_by_faces(&def, 1 + i % 3, expected);
        assert_solvers_give(&def, 1 + i % 3, expected);
    }
}

static void the_solvers_conserve_mass_and_agree(NO_STATE) {
    test_random random = {2};
    for (int i = 0; i < 300; i++) {
        double initial[MOST_CELLS];
        const sil_field_def def = random_def(&random, 27, initial);
        assert_solvers_conserve_and_agree(&def);
    }
}

static void they_still_do_over_a_million_substeps(NO_STATE) {
    const sil_climate climates[] = {
        {.diffusion = 212000, .decay = 0.3},
        {.diffusion = 100000.1, .decay = 1e-11, .wind_x = 300000.7, .wind_z = -140000.3},
        {.diffusion = 3.3, .wind_x = -840000.9},
    };
    for (size_t i = 0; i < SIL_COUNT_OF(climates); i++) {
        sil_field_def def = still_def(2, 2, (const double[]){0.1, 1.7, 0, 0.9});
        def.climate = climates[i];
        assert_solvers_conserve_and_agree(&def);
    }
}

static void every_instruction_set_gives_the_same_bits(NO_STATE) {
    test_random random = {3};
    for (int i = 0; i < 300; i++) {
        double initial[MOST_CELLS];
        double plain[MOST_CELLS];
        double wide[MOST_CELLS];
        sil_field_def def = random_def(&random, 45, initial);
        def.climate.decay *= i % 2 == 0 ? 1 : 300; // Some grids end around the flushed values.
        FOR_EACH_SIMD(simd) {
            def.host.simd_cap = simd;
            solve_in_production(&def, 2, simd == SIL_SIMD_SCALAR ? plain : wide);
            if (simd != SIL_SIMD_SCALAR) {
                assert_memory_equal(wide, plain, cell_count(&def) * sizeof(double));
            }
        }
    }
}

static void transpose(const double *cells, int width, int height, double *result) {
    for (int i = 0; i < width * height; i++) {
        result[i % width * height + i / width] = cells[i];
    }
}

static void swapping_the_axes_changes_no_bit(NO_STATE) {
    test_random random = {4};
    for (int i = 0; i < 100; i++) {
        double initial[MOST_CELLS];
        double turned[MOST_CELLS];
        double result[MOST_CELLS];
        double expected[MOST_CELLS];
        const sil_field_def def = random_def(&random, 20, initial);
        solve_in_production(&def, 1, result);
        transpose(result, def.width, def.height, expected);

        transpose(initial, def.width, def.height, turned);
        sil_field_def swapped = def;
        swapped.initial = turned;
        swapped.width = def.height;
        swapped.height = def.width;
        swapped.climate.wind_x = def.climate.wind_z;
        swapped.climate.wind_z = def.climate.wind_x;
        solve_in_production(&swapped, 1, result);
        assert_memory_equal(result, expected, cell_count(&def) * sizeof(double));
    }
}

static void a_cleared_field_stays_zero(NO_STATE) {
    static const double zeros[MOST_CELLS];
    test_random random = {5};
    for (int i = 0; i < 50; i++) {
        double initial[MOST_CELLS];
        const sil_field_def def = random_def(&random, 20, initial);
        sil_field *const field = create_field(&def);
        sil_field_step(field);
        sil_field_clear(field);
        sil_field_step(field);
        assert_memory_equal(sil_field_get_cells(field), zeros, cell_count(&def) * sizeof(double));
        sil_destroy_field(field);
    }
}

static void the_reference_leaves_its_input_alone(NO_STATE) {
    double initial[] = {1, 0};
    double result[2];
    sil_field_def def = still_def(2, 1, initial);
    def.climate.wind_x = 0.25;
    assert_true(sil_reference_transport(&def, result, NULL));
    assert_true(initial[0] == 1 && initial[1] == 0 && result[1] == 0.25);
}

TEST_MAIN(TEST(both_solvers_follow_the_face_form), TEST(the_solvers_conserve_mass_and_agree),
          TEST(they_still_do_over_a_million_substeps),
          TEST(every_instruction_set_gives_the_same_bits), TEST(swapping_the_axes_changes_no_bit),
          TEST(a_cleared_field_stays_zero), TEST(the_reference_leaves_its_input_alone))
