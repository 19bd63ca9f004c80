// The reference solver: the per-cell form of transport, as it is written in the manual.
//
// It works in long double, where the platform has a wider one, because the rounding of doubles
// in this form adds up to more than 1e-12 over tens of thousands of sub-steps. It shares with the
// production solver only its input: which cells are solid, and the wind through each face.
#include <math.h>

#include "core/error.h"
#include "core/host.h"
#include "field/flow.h"
#include "field/reference_reactions.h"
#include "field/settings.h"
#include "field/terrain.h"

typedef struct model {
    int32_t width, height;
    sil_edges edges;
    const sil_terrain *terrain; // NULL for a uniform wind in a closed box.
    sil_wind wind;
    long double diffusion, decay, h;
    const double *diffusion_grid; // In place of `diffusion`, or NULL.
    bool limited;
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

typedef struct place {
    int32_t x, z;
    int32_t index; // NO_CELL beyond an edge that does not wrap.
} place;

enum { NO_CELL = -1 };

// To the next cell, row by row.
static place after(const model *m, place cell) {
    return cell.x + 1 < m->width ? (place){cell.x + 1, cell.z, cell.index + 1}
                                 : (place){0, cell.z + 1, cell.index + 1};
}

static sil_edge_type edge_of(const model *m, int side) {
    const sil_edge_type edges[4] = {m->edges.left, m->edges.right, m->edges.bottom, m->edges.top};
    return edges[side];
}

static place next_to(const model *m, place cell, int side) {
    int32_t x = cell.x + directions[side][0];
    int32_t z = cell.z + directions[side][1];
    if (x < 0 || x >= m->width || z < 0 || z >= m->height) {
        if (edge_of(m, side) != SIL_EDGE_WRAP) {
            return (place){x, z, NO_CELL};
        }
        x = (x + m->width) % m->width;
        z = (z + m->height) % m->height;
    }
    return (place){x, z, z * m->width + x};
}

static long double diffusion_through(const model *m, place cell, int side) {
    if (m->diffusion_grid == NULL) {
        return m->diffusion;
    }
    const place other = next_to(m, cell, side);
    const long double a = (long double)m->diffusion_grid[cell.index];
    const long double b = other.index != NO_CELL ? (long double)m->diffusion_grid[other.index] : a;
    return a == b ? a : a > 0 && b > 0 ? 2 / (1 / a + 1 / b) : 0;
}

static double count_substeps(const model *m, double h, double duration) {
    double rate = 0;
    for (place cell = {0}; cell.z < m->height; cell = after(m, cell)) {
        double wind[2] = {0, 0};
        double diffusion[2] = {0, 0};
        for (int side = 0; side < 4; side++) {
            wind[side / 2] += fmax(wind_out(m, cell.x, cell.z, side), 0);
            diffusion[side / 2] += (double)diffusion_through(m, cell, side);
        }
        rate = fmax(rate, (diffusion[0] + diffusion[1]) / (h * h) + (wind[0] + wind[1]) / h);
    }
    return fmax(1, ceil(rate * duration / 0.85));
}

static bool is_free(const model *m, place cell) {
    return cell.index != NO_CELL && (m->terrain == NULL || m->terrain->solid[cell.index] == 0);
}

// With limited advection, this is the diffusion alone.
static long double after_fluxes(const model *m, const long double *cells, place cell,
                                long double delta) {
    long double lost = 0;
    long double gained = 0;
    for (int side = 0; side < 4 && is_free(m, cell); side++) {
        const long double wind =
            m->limited ? 0 : (long double)wind_out(m, cell.x, cell.z, side) / m->h;
        const long double outward = wind > 0 ? wind : 0;
        const long double inward = wind < 0 ? -wind : 0;
        const place other = next_to(m, cell, side);
        if (other.index == NO_CELL) {
            lost += edge_of(m, side) == SIL_EDGE_OPEN ? delta * outward : 0;
        } else if (is_free(m, other)) {
            const long double spreading = diffusion_through(m, cell, side) / (m->h * m->h);
            lost += delta * (spreading + outward);
            gained += delta * (spreading + inward) * cells[other.index];
        }
    }
    return cells[cell.index] * (1 - lost) + gained;
}

// Limited advection along one axis: 0 is x, and 1 is z.
typedef struct sweep {
    const model *m;
    const long double *masses;
    long double delta;
    int axis;
    bool is_second; // The sweep along the other axis has changed how much air each cell holds.
} sweep;

// The air that leaves a cell through that side, in cells.
static long double air_out(const sweep *s, place cell, int side) {
    const place other = next_to(s->m, cell, side);
    const bool passes =
        other.index == NO_CELL ? edge_of(s->m, side) == SIL_EDGE_OPEN : is_free(s->m, other);
    return passes ? (long double)wind_out(s->m, cell.x, cell.z, side) / s->m->h * s->delta : 0;
}

static long double air_in(const sweep *s, place cell) {
    const int side = 2 * (1 - s->axis);
    return s->is_second ? 1 - air_out(s, cell, side) - air_out(s, cell, side + 1) : 1;
}

static long double value_of(const sweep *s, place cell) {
    return s->masses[cell.index] / air_in(s, cell);
}

// Of the air that leaves a cell through that side, in Leonard's normalised variables: the cell
// behind is 0, and the cell ahead is 1.
static long double leaving_value(const sweep *s, place cell, int side) {
    const place ahead = next_to(s->m, cell, side);
    const place behind = next_to(s->m, cell, side ^ 1);
    const long double own = value_of(s, cell);
    if (!is_free(s->m, ahead) || !is_free(s->m, behind)) {
        return own;
    }
    const long double base = value_of(s, behind);
    const long double span = value_of(s, ahead) - base;
    const long double u = span != 0 ? (own - base) / span : 0;
    if (u <= 0 || u >= 1) {
        return own;
    }
    const long double c = air_out(s, cell, side);
    const long double staying = air_in(s, cell) - c - fmaxl(air_out(s, cell, side ^ 1), 0);
    const long double quickest = (1 + u) / 2 - c * (1 - u) / 2 - (1 - c * c) * (1 - 2 * u) / 6;
    return base + span * fminl(fminl(quickest, 1), u + u * staying / c);
}

static long double after_sweep(const sweep *s, place cell) {
    long double mass = s->masses[cell.index];
    for (int side = 2 * s->axis; side < 2 * s->axis + 2 && is_free(s->m, cell); side++) {
        const long double air = air_out(s, cell, side);
        const place other = next_to(s->m, cell, side);
        if (air > 0) {
            mass -= air * leaving_value(s, cell, side);
        } else if (air < 0 && other.index != NO_CELL) {
            mass -= air * leaving_value(s, other, side ^ 1);
        }
    }
    return mass;
}

// `halfway` is room for two grids.
static void advect_limited(const model *m, long double delta, long double *cells,
                           long double *halfway) {
    long double *const after_x = halfway;
    long double *const after_z = halfway + (ptrdiff_t)m->width * m->height;
    for (place cell = {0}; cell.z < m->height; cell = after(m, cell)) {
        after_x[cell.index] = after_sweep(&(sweep){m, cells, delta, 0, false}, cell);
        after_z[cell.index] = after_sweep(&(sweep){m, cells, delta, 1, false}, cell);
    }
    for (place cell = {0}; cell.z < m->height; cell = after(m, cell)) {
        cells[cell.index] = (after_sweep(&(sweep){m, after_x, delta, 1, true}, cell) +
                             after_sweep(&(sweep){m, after_z, delta, 0, true}, cell)) /
                            2;
    }
}

// `spare` is room for two grids, if the advection is limited.
static void substep(const model *m, long double delta, const long double *old, long double *spare,
                    long double *next) {
    for (place cell = {0}; cell.z < m->height; cell = after(m, cell)) {
        next[cell.index] = after_fluxes(m, old, cell, delta);
    }
    if (m->limited) {
        advect_limited(m, delta, next, spare);
    }
    const long double factor = expl(-m->decay * delta);
    for (int32_t i = 0; i < m->width * m->height; i++) {
        next[i] = next[i] * factor > 1e-200L ? next[i] * factor : 0;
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
        .diffusion_grid = def->diffusion_grid,
        .limited = def->advection == SIL_ADVECTION_LIMITED,
    };
    const double needed = count_substeps(&m, def->spacing, def->tick_duration);
    if (!sil_check_substeps(def, needed, error)) {
        return false;
    }
    const size_t count = sil_cell_count(def);
    long double *const memory =
        sil_allocate(&def->host, (m.limited ? 4 : 2) * count, sizeof *memory);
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
        substep(&m, delta, grids[done % 2], memory + 2 * count, grids[1 - done % 2]);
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
    sil_terrain *const terrain =
        sil_needs_terrain(def) ? sil_create_terrain(def, NULL, error) : NULL;
    bool done = terrain != NULL || !sil_needs_terrain(def);
    for (size_t i = 0; done && i < sil_species_count(def); i++) {
        const sil_field_def alone = sil_species_def(def, i);
        done = transport(&alone, terrain, result + i * sil_cell_count(def), error);
    }
    done = done && sil_reference_react(def, terrain != NULL ? terrain->solid : NULL, result, error);
    sil_destroy_terrain(terrain, &def->host);
    return done;
}
