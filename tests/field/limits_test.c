// What a field refuses, and the memory that it takes.
#include <float.h>
#include <math.h>

#include "field/solvers.h"

static void assert_refused(const sil_field_def *def, const char *message) {
    sil_error error;
    assert_false(sil_validate_field_def(def, NULL));
    assert_null(sil_create_field(def, &error));
    assert_contains(error.message, message);
    double result[4];
    assert_false(sil_reference_transport(def, result, NULL));
}

#define ASSERT_REFUSED_WITH(member, value, message)                                                \
    do {                                                                                           \
        sil_field_def changed = still_def(2, 2, NULL);                                             \
        changed.member = (value);                                                                  \
        assert_refused(&changed, message);                                                         \
    } while (0)

static void messages_name_the_key_the_value_and_the_range(NO_STATE) {
    ASSERT_REFUSED_WITH(width, 0, "field.width is 0; it must be from 1 to 67108864");
    ASSERT_REFUSED_WITH(height, -3, "field.height is -3");
    ASSERT_REFUSED_WITH(spacing, 0, "field.spacing is 0; it must be from 1e-30 to 1e+30");
    ASSERT_REFUSED_WITH(spacing, NAN, "field.spacing is NaN");
    ASSERT_REFUSED_WITH(tick_duration, -1, "field.tick_duration is -1; it must be finite and at");
    ASSERT_REFUSED_WITH(climate.diffusion, -0.5, "field.diffusion is -0.5");
    ASSERT_REFUSED_WITH(climate.decay, INFINITY, "field.decay is infinity");
    ASSERT_REFUSED_WITH(climate.wind_z, NAN, "field.wind is [0, NaN]");
    ASSERT_REFUSED_WITH(climate, ((sil_climate){.from_humidity = true, .humidity = 101}),
                        "field.humidity is 101; it must be from 0 to 100");
    ASSERT_REFUSED_WITH(deposit_amount, -1, "field.deposit_amount is -1");
    ASSERT_REFUSED_WITH(capacity, NAN, "field.capacity is NaN");
    ASSERT_REFUSED_WITH(initial, ((const double[]){0, 0, -2, 0}),
                        "field.initial[2] (column 0, row 1) is -2");
}

static void the_cell_limit_is_exact(NO_STATE) {
    sil_field_def def = still_def(8192, 8192, NULL);
    assert_true(sil_validate_field_def(&def, NULL));
    def.width++;
    assert_refused(&def, "67117056 cells; at most 67108864");
    def.width = def.height = 65536;
    assert_refused(&def, "4294967296 cells");
}

static void the_substep_limit_is_exact(NO_STATE) {
    sil_field_def def = still_def(2, 2, NULL);
    def.climate.wind_x = 849999.9;
    assert_true(sil_validate_field_def(&def, NULL));
    def.climate.wind_x = 850000.1;
    assert_refused(&def, "need 1000001 sub-steps a tick; at most 1000000");
    def.climate.diffusion = DBL_MAX;
    assert_refused(&def, "overflow");
    def.tick_duration = 0;
    assert_refused(&def, "overflow");
}

static void what_wind_could_pile_into_an_overflow_is_refused(NO_STATE) {
    ASSERT_REFUSED_WITH(initial, ((const double[]){6e307, 6e307, 6e307, 0}), "overflow");
    ASSERT_REFUSED_WITH(initial, ((const double[]){DBL_MAX, 0, 0, 0}), "overflow");
    ASSERT_REFUSED_WITH(deposit_amount, 1e300, "field.deposit_amount is 1e+300");

    sil_field_def def = still_def(4, 1, (const double[]){3e307, 3e307, 3e307, 0});
    def.climate.wind_x = 100;
    assert_solvers_give(&def, 1, (const double[]){0, 0, 0, 9e307});
    def.climate.decay = DBL_MAX;
    def.tick_duration = 2;
    assert_solvers_give(&def, 1, (const double[]){0, 0, 0, 0});
}

static void a_refused_climate_changes_nothing(NO_STATE) {
    const sil_field_def def = sil_default_field_def();
    sil_field *const field = create_field(&def);
    sil_error error;
    assert_false(sil_field_set_climate(field, &(sil_climate){.wind_x = 1e9}, &error));
    assert_contains(error.message, "field.wind [1e+09, 0]");
    assert_true(sil_field_get_def(field).climate.from_humidity);
    assert_int_equal(sil_field_get_substeps(field), 1);
    sil_destroy_field(field);
}

static void count_report(const char *message, void *user) {
    assert_contains(message, "sil_field_deposit");
    ++*(int *)user;
}

static void a_bad_deposit_asserts_and_adds_nothing(NO_STATE) {
    const double calls[][3] = {
        {NAN, 0, 1}, {0, INFINITY, 1}, {0, 0, -1}, {0, 0, NAN}, {0, 0, 1e281}};
    int reports = 0;
    sil_field_def def = sil_default_field_def();
    def.host.assert_handler = (sil_assert_handler){count_report, &reports};
    sil_field *const field = create_field(&def);
    for (size_t i = 0; i < SIL_COUNT_OF(calls); i++) {
        assert_near(sil_field_deposit(field, calls[i][0], calls[i][1], calls[i][2]), 0, 0);
    }
    assert_int_equal(reports, SIL_COUNT_OF(calls));
    assert_near(sil_field_get_mass(field), 0, 0);
    sil_destroy_field(field);
}

static void a_failed_allocation_is_an_error_and_leaks_nothing(NO_STATE) {
    for (size_t call = 1; call <= 2; call++) {
        test_heap heap = {.fail_from = call};
        sil_field_def def = still_def(1, 1, NULL);
        def.host.allocator = test_allocator(&heap);
        sil_error error;
        assert_null(sil_create_field(&def, &error));
        assert_contains(error.message, "out of memory");
        double result;
        assert_false(sil_reference_transport(&def, &result, NULL));
        assert_int_equal(heap.live_bytes, 0);
    }
}

static void a_field_takes_at_most_two_grids_and_steps_without_allocating(NO_STATE) {
    test_heap heap = {0};
    sil_field_def def = sil_default_field_def();
    def.host.allocator = test_allocator(&heap);
    sil_field *const field = create_field(&def);
    assert_true(heap.live_bytes <= 2 * cell_count(&def) * sizeof(double));
    const size_t calls = heap.calls;
    assert_true(sil_field_set_climate(field, &(sil_climate){.wind_x = 5}, NULL));
    sil_field_step(field);
    assert_int_equal(heap.calls, calls);
    sil_destroy_field(field);
    assert_int_equal(heap.live_bytes, 0);
}

static void a_large_grid_is_refused_by_a_sample_of_its_cells(NO_STATE) {
    sil_field_def def = sil_default_field_def();
    def.width = def.height = 8192;
    def.flow = (sil_flow){.type = SIL_FLOW_SHEAR, .strength = 1000};
    assert_refused(&def, "by a sample of the cells");
}

TEST_MAIN(TEST(a_large_grid_is_refused_by_a_sample_of_its_cells),
          TEST(messages_name_the_key_the_value_and_the_range), TEST(the_cell_limit_is_exact),
          TEST(the_substep_limit_is_exact), TEST(what_wind_could_pile_into_an_overflow_is_refused),
          TEST(a_refused_climate_changes_nothing), TEST(a_bad_deposit_asserts_and_adds_nothing),
          TEST(a_failed_allocation_is_an_error_and_leaks_nothing),
          TEST(a_field_takes_at_most_two_grids_and_steps_without_allocating))
