#include "support/support.h"

#include <math.h>

enum { WIDTH = 9, HEIGHT = 6 };

static double slope(double x, double z) {
    return 20 + 3 * x - 2 * z;
}

static double hill(double x, double z) {
    return 30 - x * x - z * z;
}

static sil_field *field_of(double (*shape)(double, double), int width, int height) {
    double cells[WIDTH * HEIGHT];
    for (int z = 0; z < height; z++) {
        for (int x = 0; x < width; x++) {
            cells[z * width + x] = shape((x - (width - 1) / 2.0) / 2, (z - (height - 1) / 2.0) / 2);
        }
    }
    sil_field_def def = sil_default_field_def();
    def.width = width;
    def.height = height;
    def.initial = cells;
    return sil_create_field(&def, NULL);
}

static void a_plane_is_read_exactly_and_held_beyond_the_outer_centres(NO_STATE) {
    sil_field *field = field_of(slope, WIDTH, HEIGHT);
    test_random random = {1};
    for (int i = 0; i < 500; i++) {
        const double x = random_between(&random, -4, 4);
        const double z = random_between(&random, -3, 3);
        const sil_field_reading reading = sil_field_read(field, x, z);
        assert_near(reading.value, slope(fmin(fmax(x, -2), 2), fmin(fmax(z, -1.25), 1.25)), 1e-12);
        assert_near(reading.gradient_x, 3, 1e-12);
        assert_near(reading.gradient_z, -2, 1e-12);
    }
    assert_near(sil_field_read(field, INFINITY, -1e300).value, slope(2, -1.25), 0);
    sil_destroy_field(field);
}

static void the_gradient_of_a_hill_points_at_its_top(NO_STATE) {
    sil_field *field = field_of(hill, WIDTH, HEIGHT);
    const sil_field_reading reading = sil_field_read(field, 1.1, -0.4);
    assert_near(reading.gradient_x, -2.2, 1e-12);
    assert_near(reading.gradient_z, 0.8, 1e-12);
    sil_destroy_field(field);
}

static void a_single_cell_is_level(NO_STATE) {
    sil_field *field = field_of(slope, 1, 1);
    const sil_field_reading reading = sil_field_read(field, 0.1, 0.1);
    assert_true(reading.value == 20 && reading.gradient_x == 0 && reading.gradient_z == 0);
    sil_destroy_field(field);
}

TEST_MAIN(TEST(a_plane_is_read_exactly_and_held_beyond_the_outer_centres),
          TEST(the_gradient_of_a_hill_points_at_its_top), TEST(a_single_cell_is_level))
