// Small cases of transport, worked from the formulas.
#include <float.h>
#include <math.h>

#include "field/solvers.h"
#include "field/stencil.h"

#define CELLS(...) ((const double[]){__VA_ARGS__})

static int substeps_of(const sil_field_def *def) {
    sil_field *const field = create_field(def);
    const int substeps = sil_field_get_substeps(field);
    sil_destroy_field(field);
    return substeps;
}

// a = 0.025 / 0.25 = 0.1, bx = 0.1 / 0.5 = 0.2, bz = -0.1; the factor is a half.
static void a_pulse_goes_to_its_four_neighbours(NO_STATE) {
    sil_field_def def = still_def(3, 3, CELLS(0, 0, 0, 0, 10, 0, 0, 0, 0));
    def.spacing = 0.5;
    def.climate =
        (sil_climate){.diffusion = 0.025, .decay = log(2), .wind_x = 0.1, .wind_z = -0.05};
    assert_solvers_give(&def, 1, CELLS(0, 1, 0, 0.5, 1.5, 1.5, 0, 0.5, 0));
}

static void a_corner_loses_through_two_faces_only(NO_STATE) {
    sil_field_def def = still_def(3, 2, CELLS(0, 0, 0, 0, 0, 8));
    def.climate = (sil_climate){.diffusion = 0.125, .wind_x = 0.125, .wind_z = -0.125};
    assert_solvers_give(&def, 1, CELLS(0, 0, 2, 0, 1, 5));
}

static void a_new_wind_takes_effect_at_once(NO_STATE) {
    const sil_field_def def = still_def(3, 1, CELLS(1, 0, 0));
    sil_field *const field = create_field(&def);
    const double winds[] = {0, 0.5, -0.5, 1};
    const double expected[][3] = {
        {1, 0, 0}, {0.5, 0.5, 0}, {0.75, 0.25, 0}, {0.1875, 0.4375, 0.375}};
    for (size_t i = 0; i < SIL_COUNT_OF(winds); i++) {
        assert_true(sil_field_set_climate(field, &(sil_climate){.wind_x = winds[i]}, NULL));
        sil_field_step(field);
        assert_cells(sil_field_get_cells(field), expected[i], 3);
    }
    sil_destroy_field(field);
}

static void the_substep_count_has_no_tolerance(NO_STATE) {
    sil_field_def def = still_def(2, 1, CELLS(1, 0));
    def.climate = (sil_climate){.diffusion = 0.1, .wind_x = 0.45};
    assert_int_equal(substeps_of(&def), 2);
    assert_solvers_give(&def, 1, CELLS(0.539375, 0.460625));
    def.climate = (sil_climate){.wind_x = 0.85};
    assert_int_equal(substeps_of(&def), 1);
    assert_solvers_give(&def, 1, CELLS(0.15, 0.85));
}

static void ticks_are_not_merged(NO_STATE) {
    sil_field_def def = still_def(3, 1, CELLS(0, 1, 0));
    def.climate.diffusion = 0.1;
    assert_solvers_give(&def, 2, CELLS(0.17, 0.66, 0.17));
    def.tick_duration = 2;
    assert_solvers_give(&def, 1, CELLS(0.2, 0.6, 0.2));
}

static void wind_piles_up_against_a_wall_without_a_cap(NO_STATE) {
    sil_field_def def = still_def(3, 1, CELLS(1, 1, 1));
    def.capacity = 1;
    def.climate.wind_x = 0.5;
    assert_solvers_give(&def, 1, CELLS(0.5, 1, 1.5));
}

static void a_single_cell_stays_as_it_is(NO_STATE) {
    sil_field_def def = still_def(1, 1, CELLS(0.3));
    def.climate = (sil_climate){.diffusion = 7, .wind_x = -3, .wind_z = 3.1};
    assert_int_equal(substeps_of(&def), 41);
    double result;
    solve_in_production(&def, 5, &result);
    assert_near(result, 0.3, 0);
}

static void a_tick_of_no_length_changes_nothing(NO_STATE) {
    sil_field_def def = still_def(2, 2, CELLS(1, -0.0, 3, 4));
    def.climate = (sil_climate){.diffusion = 7, .decay = 2, .wind_x = 1};
    def.tick_duration = 0;
    assert_solvers_give(&def, 1, CELLS(1, 0, 3, 4));
}

static void a_decaying_field_reaches_zero_before_the_subnormals(NO_STATE) {
    sil_field_def def = still_def(9, 1, CELLS(1, 0, 0, 0, 0, 0, 0, 0, 0));
    def.climate = (sil_climate){.diffusion = 0.01, .decay = 1, .wind_x = 0.5};
    sil_field *const field = create_field(&def);
    for (int tick = 1; tick <= 461; tick++) {
        sil_field_step(field);
        for (int x = 0; x < def.width; x++) {
            const double cell = sil_field_get_cells(field)[x];
            assert_true(cell == 0 || cell >= 1e-200);
        }
        // exp(-460) is 1.7e-200, and exp(-461) is 6e-201.
        assert_int_equal(sil_field_get_mass(field) > 0, tick <= 460);
    }
    sil_destroy_field(field);
}

static void the_decay_factor_is_the_exponential(NO_STATE) {
    test_random random = {1};
    for (int i = 0; i < 50000; i++) {
        const double exponent = random_between(&random, 0, 707) / pow(10, i % 20);
        assert_near(sil_decay_factor(exponent) / exp(-exponent), 1, 2 * DBL_EPSILON);
    }
    assert_near(sil_decay_factor(0), 1, 0);
    assert_near(sil_decay_factor(1000), 0, 0);
    assert_near(sil_decay_factor(INFINITY), 0, 0);
}

TEST_MAIN(TEST(a_pulse_goes_to_its_four_neighbours), TEST(a_corner_loses_through_two_faces_only),
          TEST(a_new_wind_takes_effect_at_once), TEST(the_substep_count_has_no_tolerance),
          TEST(ticks_are_not_merged), TEST(wind_piles_up_against_a_wall_without_a_cap),
          TEST(a_single_cell_stays_as_it_is), TEST(a_tick_of_no_length_changes_nothing),
          TEST(a_decaying_field_reaches_zero_before_the_subnormals),
          TEST(the_decay_factor_is_the_exponential))
