// Agents: walkers that lay a trail and steer by its gradient.
#include <math.h>
#include <string.h>

#include "core/hash.h"
#include "field/region.h"
#include "field/settings.h"
#include "scene/state.h"

enum { PLACING_TRIES = 64 };

// The state of an agent's random numbers in one tick. It depends on nothing else.
static uint64_t stream_of(uint64_t seed, uint32_t agent, uint64_t tick) {
    return sil_mix64(sil_mix64(sil_mix64(seed + SIL_GOLDEN_64) + agent) + tick);
}

// From -1 to 1.
static double random_number(uint64_t *stream) {
    *stream += SIL_GOLDEN_64;
    return (double)(sil_mix64(*stream) >> 11) * 0x1p-52 - 1;
}

typedef struct vector {
    double x, z;
} vector;

static vector random_in_disc(uint64_t *stream) {
    vector point;
    do {
        point.x = random_number(stream);
        point.z = random_number(stream);
    } while (point.x * point.x + point.z * point.z > 1);
    return point;
}

// Of length 1, or `otherwise` for a vector without a direction.
static vector direction_of(vector v, vector otherwise) {
    const double size = fmax(fabs(v.x), fabs(v.z));
    if (!(size > 1e-250) || !isfinite(v.x) || !isfinite(v.z)) {
        return otherwise;
    }
    const vector scaled = {v.x / size, v.z / size};
    const double length = sqrt(scaled.x * scaled.x + scaled.z * scaled.z);
    return (vector){scaled.x / length, scaled.z / length};
}

static bool is_free(const sil_field_def *grid, double x, double z) {
    return sil_grid_contains(grid, x, z) &&
           (grid->solid == NULL || grid->solid[sil_index_at(grid, x, z)] == 0);
}

void sil_scatter_agents(sil_agents *agents, const sil_field *field) {
    const sil_agents_def *const def = &agents->def;
    const sil_field_def grid = sil_field_get_def(field);
    for (uint32_t i = 0; i < def->count; i++) {
        uint64_t stream = stream_of(def->seed, i, 0);
        const vector heading = direction_of(random_in_disc(&stream), (vector){1, 0});
        agents->items[i] = (sil_agent){def->x, def->z, heading.x, heading.z};
        for (int tries = 0; tries < PLACING_TRIES; tries++) {
            vector at;
            if (def->radius > 0) {
                at = random_in_disc(&stream);
                at = (vector){def->x + def->radius * at.x, def->z + def->radius * at.z};
            } else {
                at.x = random_number(&stream) * sil_half_extent(grid.width, grid.spacing);
                at.z = random_number(&stream) * sil_half_extent(grid.height, grid.spacing);
            }
            if (is_free(&grid, at.x, at.z)) {
                agents->items[i] = (sil_agent){at.x, at.z, heading.x, heading.z};
                break;
            }
        }
    }
    sil_move_agents_out_of_walls(agents, field);
}

// Moves the agent to a nearest free cell, searching squares of growing size. There must be one.
static void step_out(sil_agent *agent, const sil_field_def *grid) {
    const int32_t column = sil_cell_along(agent->x, grid->width, grid->spacing);
    const int32_t row = sil_cell_along(agent->z, grid->height, grid->spacing);
    int64_t best = INT64_MAX;
    for (int32_t reach = 1; best == INT64_MAX; reach++) {
        for (int32_t z = row > reach ? row - reach : 0; z <= row + reach && z < grid->height; z++) {
            const int32_t stride = z == row - reach || z == row + reach ? 1 : 2 * reach;
            for (int32_t x = column - reach; x <= column + reach; x += stride) {
                const int64_t distance =
                    (int64_t)(x - column) * (x - column) + (int64_t)(z - row) * (z - row);
                if (x >= 0 && x < grid->width && grid->solid[z * grid->width + x] == 0 &&
                    distance < best) {
                    best = distance;
                    agent->x = sil_position_along(x + 0.5, grid->width, grid->spacing);
                    agent->z = sil_position_along(z + 0.5, grid->height, grid->spacing);
                }
            }
        }
    }
}

void sil_move_agents_out_of_walls(sil_agents *agents, const sil_field *field) {
    const sil_field_def grid = sil_field_get_def(field);
    if (agents->def.count == 0 || grid.solid == NULL ||
        memchr(grid.solid, 0, sil_cell_count(&grid)) == NULL) {
        return;
    }
    for (sil_agent *agent = agents->items; agent < agents->items + agents->def.count; agent++) {
        if (!is_free(&grid, agent->x, agent->z)) {
            step_out(agent, &grid);
        }
    }
}

static double wrapped(double position, int32_t cells, double spacing, sil_edge_type edge) {
    const double half = sil_half_extent(cells, spacing);
    if (edge != SIL_EDGE_WRAP || fabs(position) <= half) {
        return position;
    }
    const double past = fmod(position + half, 2 * half);
    return past < 0 ? past + half : past - half;
}

static vector on_grid(const sil_field_def *grid, double x, double z) {
    return (vector){wrapped(x, grid->width, grid->spacing, grid->edges.left),
                    wrapped(z, grid->height, grid->spacing, grid->edges.top)};
}

static void steer(sil_agent *agent, const sil_agents_def *def, const sil_field *field,
                  const sil_field_def *grid, uint64_t stream) {
    const vector heading = {agent->heading_x, agent->heading_z};
    const vector sensor = on_grid(grid, agent->x + def->look_ahead * heading.x,
                                  agent->z + def->look_ahead * heading.z);
    const sil_field_reading reading =
        sil_field_read_species(field, def->species, sensor.x, sensor.z);
    const vector uphill =
        direction_of((vector){reading.gradient_x, reading.gradient_z}, (vector){0, 0});
    const double sideways = def->wander * random_number(&stream);
    const vector pulled = {heading.x + def->steering * uphill.x - sideways * heading.z,
                           heading.z + def->steering * uphill.z + sideways * heading.x};
    const vector turned = direction_of(pulled, heading);
    agent->heading_x = turned.x;
    agent->heading_z = turned.z;
}

// In strides of at most half a cell, along one axis at a time, so that no wall or corner is jumped.
static void walk(sil_agent *agent, double distance, const sil_field_def *grid) {
    const int strides = (int)ceil(2 * distance / grid->spacing);
    for (int i = 0; i < strides; i++) {
        const double stride = distance / strides;
        const double x = on_grid(grid, agent->x + stride * agent->heading_x, agent->z).x;
        if (is_free(grid, x, agent->z)) {
            agent->x = x;
        } else {
            agent->heading_x = -agent->heading_x;
        }
        const double z = on_grid(grid, agent->x, agent->z + stride * agent->heading_z).z;
        if (is_free(grid, agent->x, z)) {
            agent->z = z;
        } else {
            agent->heading_z = -agent->heading_z;
        }
    }
}

void sil_move_agents(sil_agents *agents, sil_field *field, uint64_t tick) {
    const sil_agents_def *const def = &agents->def;
    if (def->count == 0) {
        return;
    }
    const sil_field_def grid = sil_field_get_def(field);
    for (uint32_t i = 0; i < def->count; i++) {
        steer(&agents->items[i], def, field, &grid, stream_of(def->seed, i, tick));
        walk(&agents->items[i], def->speed, &grid);
    }
    for (uint32_t i = 0; i < def->count; i++) {
        sil_field_deposit_species(field, def->species, agents->items[i].x, agents->items[i].z,
                                  def->deposit);
    }
}
