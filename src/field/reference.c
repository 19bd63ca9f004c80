// The reference solver: the per-cell form of transport, as it is written in the manual.
//
// It works in long double, where the platform has a wider one, because the rounding of doubles
// in this form adds up to more than 1e-12 over tens of thousands of sub-steps.
#include <math.h>

#include "core/error.h"
#include "core/host.h"
#include "field/settings.h"

typedef struct model {
    int32_t width, height;
    long double diffusion, decay, wind_x, wind_z, h;
} model;

static int32_t count_substeps(const sil_climate *climate, double h, double duration) {
    const double wind = fabs(climate->wind_x) + fabs(climate->wind_z);
    const double rate = 4 * climate->diffusion / (h * h) + wind / h;
    return (int32_t)fmax(1, ceil(rate * duration / 0.85));
}

// The rate at which a cell loses to its neighbour in the direction (dx, dz).
static long double rate_towards(const model *m, int dx, int dz) {
    const long double wind = m->wind_x * dx + m->wind_z * dz;
    return m->diffusion / (m->h * m->h) + (wind > 0 ? wind : 0) / m->h;
}

static long double after_fluxes(const model *m, const long double *cells, int32_t x, int32_t z,
                                long double delta) {
    static const int directions[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    long double lost = 0;
    long double gained = 0;
    for (int i = 0; i < 4; i++) {
        const int dx = directions[i][0];
        const int dz = directions[i][1];
        if (x + dx >= 0 && x + dx < m->width && z + dz >= 0 && z + dz < m->height) {
            lost += delta * rate_towards(m, dx, dz);
            gained += delta * rate_towards(m, -dx, -dz) * cells[(z + dz) * m->width + x + dx];
        }
    }
    return cells[z * m->width + x] * (1 - lost) + gained;
}

static void substep(const model *m, long double delta, const long double *old, long double *next) {
    const long double factor = expl(-m->decay * delta);
    for (int32_t z = 0; z < m->height; z++) {
        for (int32_t x = 0; x < m->width; x++) {
            const long double value = after_fluxes(m, old, x, z, delta) * factor;
            next[z * m->width + x] = value > 1e-200L ? value : 0;
        }
    }
}

bool sil_reference_transport(const sil_field_def *def, double *result, sil_error *error) {
    if (!sil_validate_field_def(def, error)) {
        return false;
    }
    const size_t count = sil_cell_count(def);
    long double *const memory = sil_allocate(&def->host, 2 * count, sizeof *memory);
    if (memory == NULL) {
        return SIL_FAIL(error, "out of memory for the reference solver's grids");
    }
    long double *const grids[2] = {memory, memory + count};
    for (size_t i = 0; i < count; i++) {
        grids[0][i] = def->initial != NULL ? (long double)def->initial[i] : 0;
    }

    const sil_climate climate = sil_resolve_climate(&def->climate);
    const model m = {
        .width = def->width,
        .height = def->height,
        .diffusion = (long double)climate.diffusion,
        .decay = (long double)climate.decay,
        .wind_x = (long double)climate.wind_x,
        .wind_z = (long double)climate.wind_z,
        .h = (long double)def->spacing,
    };
    const int32_t substeps = count_substeps(&climate, def->spacing, def->tick_duration);
    const long double delta = (long double)def->tick_duration / substeps;
    for (int32_t done = 0; done < substeps; done++) {
        substep(&m, delta, grids[done % 2], grids[1 - done % 2]);
    }

    for (size_t i = 0; i < count; i++) {
        result[i] = (double)grids[substeps % 2][i];
    }
    sil_release(&def->host, memory);
    return true;
}
