// The default field, its humidity and deposits.
#include <math.h>

#include "field/solvers.h"

static sil_field *create_habitat(void) {
    const sil_field_def def = sil_default_field_def();
    return create_field(&def);
}

static void assert_lands_in(sil_field *field, double x, double z, int column, int row) {
    sil_field_clear(field);
    assert_near(sil_field_deposit(field, x, z, 0.25), 0.25, 0);
    assert_near(sil_field_get_cells(field)[row * sil_field_get_def(field).width + column], 0.25, 0);
    assert_near(sil_field_get_mass(field), 0.25, 0);
}

static void the_habitat_covers_20_by_13_units(NO_STATE) {
    sil_field *const field = create_habitat();
    const sil_bounds bounds = sil_field_get_bounds(field);
    assert_true(bounds.min.x == -10 && bounds.min.y == -6.5F);
    assert_true(bounds.max.x == 10 && bounds.max.y == 6.5F);
    assert_true(sil_field_contains(field, -10, 6.5));
    assert_false(sil_field_contains(field, nextafter(10, 11), 0));
    assert_false(sil_field_contains(field, 0, -6.6));
    assert_false(sil_field_contains(field, NAN, 0));
    assert_near(sil_field_get_mass(field), 0, 0);
    sil_destroy_field(field);
}

static void humidity_decides_both_rates(NO_STATE) {
    const double rows[][3] = {{0, 0.008, 0.024}, {65, 0.0132, 0.0162}, {100, 0.016, 0.012}};
    sil_field *const field = create_habitat();
    for (size_t i = 0; i < SIL_COUNT_OF(rows); i++) {
        const sil_climate climate = {.from_humidity = true, .humidity = rows[i][0], .decay = NAN};
        assert_true(sil_field_set_climate(field, &climate, NULL));
        assert_near(sil_field_get_def(field).climate.diffusion, rows[i][1], 1e-17);
        assert_near(sil_field_get_def(field).climate.decay, rows[i][2], 1e-17);
    }
    sil_destroy_field(field);
}

// At humidity 50, a = 0.012 / 0.25 and the decay is 0.018.
static void a_deposit_spreads_at_the_default_rates(NO_STATE) {
    sil_field *const field = create_habitat();
    sil_field_deposit(field, 0, 0, 1);
    sil_field_step(field);
    const double *const centre = &sil_field_get_cells(field)[13 * 40 + 20];
    assert_near(centre[0], 0.808 * exp(-0.018), 1e-15);
    assert_near(centre[-40], 0.048 * exp(-0.018), 1e-15);
    sil_destroy_field(field);
}

static void positions_round_as_the_formula_is_written(NO_STATE) {
    sil_field *const field = create_habitat();
    assert_lands_in(field, 0, 1.0, 20, 14);
    assert_lands_in(field, -10, -6.5, 0, 0);
    assert_lands_in(field, 10, 6.5, 39, 25);
    assert_lands_in(field, -1e308, 1e308, 0, 25);
    for (int i = 0; i < 26; i++) {
        const double x = -10 + 1.5 * (i % 13);
        const double z = -6.5 + 0.5 * i;
        assert_lands_in(field, x, z, (int)floor((x + 10) / 20 * 40),
                        (int)floor((z + 6.5) / 13 * 26));
    }
    sil_destroy_field(field);
}

static void other_grids_are_centred_too(NO_STATE) {
    sil_field_def def = still_def(3, 5, NULL);
    def.spacing = 2;
    sil_field *const field = create_field(&def);
    assert_lands_in(field, 0, 0, 1, 2);
    assert_lands_in(field, 1.1, -1.1, 2, 1);
    sil_destroy_field(field);
}

static void the_capacity_limits_new_deposits_only(NO_STATE) {
    const sil_field_def def = still_def(3, 1, (const double[]){4.875, 5, 6});
    sil_field *const field = create_field(&def);
    assert_near(sil_field_deposit(field, -1, 0, 0.25), 0.125, 0);
    assert_near(sil_field_deposit(field, 0, 0, 0.25), 0, 0);
    assert_near(sil_field_deposit(field, 1, 0, 0.25), 0, 0);
    assert_cells(sil_field_get_cells(field), (const double[]){5, 5, 6}, 3);
    sil_destroy_field(field);
}

static void wind_does_not_change_the_amount_deposited(NO_STATE) {
    for (int wind = 0; wind <= 3; wind += 3) {
        sil_field_def def = still_def(9, 9, NULL);
        def.climate.wind_x = wind;
        sil_field *const field = create_field(&def);
        for (int tick = 0; tick < 20; tick++) {
            sil_field_step(field);
            sil_field_deposit(field, 0, 0, 0.25);
        }
        assert_near(sil_field_get_mass(field), 5, 5e-12);
        sil_destroy_field(field);
    }
}

static void the_mass_keeps_small_cells_beside_a_large_one(NO_STATE) {
    enum { SIDE = 512 };
    static double initial[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        initial[i] = i == 0 ? 1 : 1e-18;
    }
    const sil_field_def def = still_def(SIDE, SIDE, initial);
    sil_field *const field = create_field(&def);
    assert_near(sil_field_get_mass(field), 1 + SIDE * SIDE * 1e-18, 1e-15);
    sil_destroy_field(field);
}

TEST_MAIN(TEST(the_habitat_covers_20_by_13_units), TEST(humidity_decides_both_rates),
          TEST(a_deposit_spreads_at_the_default_rates),
          TEST(positions_round_as_the_formula_is_written), TEST(other_grids_are_centred_too),
          TEST(the_capacity_limits_new_deposits_only),
          TEST(wind_does_not_change_the_amount_deposited),
          TEST(the_mass_keeps_small_cells_beside_a_large_one))
