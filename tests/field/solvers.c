#include "field/solvers.h"

#include <math.h>
#include <string.h>

sil_field_def still_def(int width, int height, const double *initial) {
    sil_field_def def = sil_default_field_def();
    def.width = width;
    def.height = height;
    def.spacing = 1;
    def.climate = (sil_climate){0};
    def.initial = initial;
    return def;
}

sil_field *create_field(const sil_field_def *def) {
    sil_error error;
    sil_field *const field = sil_create_field(def, &error);
    if (field == NULL) {
        fail_msg("%s", error.message);
    }
    return field;
}

size_t cell_count(const sil_field_def *def) {
    return (size_t)def->width * (size_t)def->height;
}

void solve_in_production(const sil_field_def *def, int ticks, double *result) {
    sil_field *const field = create_field(def);
    for (int tick = 0; tick < ticks; tick++) {
        sil_field_step(field);
    }
    memcpy(result, sil_field_get_cells(field), cell_count(def) * sizeof *result);
    sil_destroy_field(field);
}

void solve_by_reference(const sil_field_def *def, int ticks, double *result) {
    double before[MOST_CELLS];
    sil_field_def call = *def;
    call.initial = before;
    memcpy(result, def->initial, cell_count(def) * sizeof *result);
    for (int tick = 0; tick < ticks; tick++) {
        memcpy(before, result, cell_count(def) * sizeof *result);
        assert_true(sil_reference_transport(&call, result, NULL));
    }
}

static void pass_face(const double *old, double *cells, int i, int j, double a, double b) {
    const double flux = a * (old[i] - old[j]) + b * (b >= 0 ? old[i] : old[j]);
    cells[i] -= flux;
    cells[j] += flux;
}

void solve_by_faces(const sil_field_def *def, int ticks, double *result) {
    const sil_climate *const c = &def->climate;
    const double h = def->spacing;
    const double rate = 4 * c->diffusion / (h * h) + (fabs(c->wind_x) + fabs(c->wind_z)) / h;
    const int substeps = (int)fmax(1, ceil(rate * def->tick_duration / 0.85));
    const double delta = def->tick_duration / substeps;
    const double a = c->diffusion * delta / (h * h);
    const int count = def->width * def->height;

    double old[MOST_CELLS];
    memcpy(result, def->initial, count * sizeof *result);
    for (int done = 0; done < ticks * substeps; done++) {
        memcpy(old, result, count * sizeof *result);
        for (int i = 0; i < count; i++) {
            if ((i + 1) % def->width != 0) {
                pass_face(old, result, i, i + 1, a, c->wind_x * delta / h);
            }
            if (i + def->width < count) {
                pass_face(old, result, i, i + def->width, a, c->wind_z * delta / h);
            }
        }
        for (int i = 0; i < count; i++) {
            result[i] = fmax(0, result[i] * exp(-c->decay * delta));
        }
    }
}

void assert_cells(const double *actual, const double *expected, size_t count) {
    double scale = 1;
    for (size_t i = 0; i < count; i++) {
        scale = fmax(scale, expected[i]);
    }
    for (size_t i = 0; i < count; i++) {
        assert_near(actual[i], expected[i], 1e-12 * scale);
        assert_false(signbit(actual[i]));
    }
}

void assert_solvers_give(const sil_field_def *def, int ticks, const double *expected) {
    double result[MOST_CELLS];
    assert_true(cell_count(def) <= MOST_CELLS);
    solve_by_reference(def, ticks, result);
    assert_cells(result, expected, cell_count(def));
    FOR_EACH_SIMD(simd) {
        sil_field_def capped = *def;
        capped.host.simd_cap = simd;
        solve_in_production(&capped, ticks, result);
        assert_cells(result, expected, cell_count(def));
    }
}
