// The reference solver: the per-cell form of transport, as it is written in the manual.
//
// It works in long double, where the platform has a wider one, because the rounding of doubles
// in this form adds up to more than 1e-12 over tens of thousands of sub-steps. It shares with the
// production solver only its input: which cells are solid, and the wind through each face.
#include <math.h>

#include "core/error.h"
#include "core/host.h"
#include "field/flow.h"
#include "field/settings.h"
#include "field/terrain.h"

typedef struct model {
    int32_t width, height;
    sil_edges edges;
    const sil_terrain *terrain; // NULL for a uniform wind in a closed box.
    sil_wind wind;
    long double diffusion, decay, h;
} model;

// In the order of sil_side.
static const int directions[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

// Out of a cell through one of its sides.
static double wind_out(const model *m, int32_t x, int32_t z, int side) {
    const double along =
        m->terrain != NULL         ? sil_face_speed(m->terrain, m->wind,
                                                    sil_face_of(&m->terrain->lattice, x, z, (sil_side)side))
        : directions[side][0] != 0 ? m->wind.x
                                   : m->wind.z;
    return along * (directions[side][0] + directions[side][1]);
}

static double count_substeps(const model *m, double diffusion, double h, double duration) {
    double wind = 0;
    for (int32_t z = 0; z < m->height; z++) {
        for (int32_t x = 0; x < m->width; x++) {
            const double along_x = fmax(wind_out(m, x, z, 0), 0) + fmax(wind_out(m, x, z, 1), 0);
            const double along_z = fmax(wind_out(m, x, z, 2), 0) + fmax(wind_out(m, x, z, 3), 0);
            wind = fmax(wind, along_x + along_z);
        }
    }
    const double rate = 4 * diffusion / (h * h) + wind / h;
    return fmax(1, ceil(rate * duration / 0.85));
}

static bool is_solid(const model *m, int32_t x, int32_t z) {
    return m->terrain != NULL && m->terrain->solid[z * m->width + x] != 0;
}

static long double after_fluxes(const model *m, const long double *cells, int32_t x, int32_t z,
                                long double delta) {
    const sil_edge_type edges[4] = {m->edges.left, m->edges.right, m->edges.bottom, m->edges.top};
    const long double spreading = m->diffusion / (m->h * m->h);
    long double lost = 0;
    long double gained = 0;
    for (int side = 0; side < 4 && !is_solid(m, x, z); side++) {
        const long double wind = (long double)wind_out(m, x, z, side) / m->h;
        const long double outward = wind > 0 ? wind : 0;
        const long double inward = wind < 0 ? -wind : 0;
        int32_t to_x = x + directions[side][0];
        int32_t to_z = z + directions[side][1];
        if (to_x < 0 || to_x >= m->width || to_z < 0 || to_z >= m->height) {
            if (edges[side] != SIL_EDGE_WRAP) {
                lost += edges[side] == SIL_EDGE_OPEN ? delta * outward : 0;
                continue;
            }
            to_x = (to_x + m->width) % m->width;
            to_z = (to_z + m->height) % m->height;
        }
        if (!is_solid(m, to_x, to_z)) {
            lost += delta * (spreading + outward);
            gained += delta * (spreading + inward) * cells[to_z * m->width + to_x];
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

static bool transport(const sil_field_def *def, const sil_terrain *terrain, double *result,
                      sil_error *error) {
    const sil_climate climate = sil_resolve_climate(&def->climate);
    const model m = {
        .width = def->width,
        .height = def->height,
        .edges = def->edges,
        .terrain = terrain,
        .wind = sil_uniform_wind(def),
        .diffusion = (long double)climate.diffusion,
        .decay = (long double)climate.decay,
        .h = (long double)def->spacing,
    };
    const double needed = count_substeps(&m, climate.diffusion, def->spacing, def->tick_duration);
    if (!sil_check_substeps(def, needed, error)) {
        return false;
    }
    const size_t count = sil_cell_count(def);
    long double *const memory = sil_allocate(&def->host, 2 * count, sizeof *memory);
    if (memory == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for the reference solver's grids");
    }
    long double *const grids[2] = {memory, memory + count};
    for (size_t i = 0; i < count; i++) {
        const bool is_empty = def->initial == NULL || (terrain != NULL && terrain->solid[i] != 0);
        grids[0][i] = is_empty ? 0 : (long double)def->initial[i];
    }

    const int32_t substeps = (int32_t)needed;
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

bool sil_reference_transport(const sil_field_def *def, double *result, sil_error *error) {
    if (!sil_validate_field_def(def, error)) {
        return false;
    }
    if (!sil_needs_terrain(def)) {
        return transport(def, NULL, result, error);
    }
    sil_terrain *const terrain = sil_create_terrain(def, NULL, error);
    const bool done = terrain != NULL && transport(def, terrain, result, error);
    sil_destroy_terrain(terrain, &def->host);
    return done;
}
