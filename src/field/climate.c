// Changing the rates, the wind and the edges, and planning the next step for them.
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "field/diffusion.h"
#include "field/flow.h"
#include "field/settings.h"
#include "field/state.h"

static void plan_step(sil_field *field) {
    const sil_wind wind = sil_uniform_wind(&field->def);
    const double outward_speed = sil_top_outward_speed_on(field->terrain, wind);
    double share_per_speed[SIL_MAX_SPECIES];
    size_t set_count = 0;
    field->planned_wind = wind;
    for (size_t i = 0; i < sil_species_count(&field->def); i++) {
        sil_species_state *const state = &field->states[i];
        const sil_field_def def = sil_species_def(&field->def, i);
        const double substeps = def.diffusion_grid != NULL
                                    ? sil_grid_substeps(&def, field->terrain, wind)
                                    : sil_substeps_for(&def, outward_speed);
        state->plan = sil_plan_substeps(&def, wind, substeps);
        size_t alike = 0;
        while (field->states[alike].plan.substeps != state->plan.substeps) {
            alike++;
        }
        state->share_set = alike < i ? field->states[alike].share_set : set_count++;
        share_per_speed[state->share_set] = def.tick_duration / substeps / def.spacing;
    }
    if (field->terrain != NULL) {
        sil_set_shares(field->terrain, wind, share_per_speed, set_count);
    }
}

void sil_set_steps_done(sil_field *field, uint64_t steps_done) {
    field->def.steps_done = steps_done;
    if (field->def.flow.key_count > 0) {
        const sil_wind wind = sil_uniform_wind(&field->def);
        if (wind.x != field->planned_wind.x || wind.z != field->planned_wind.z) {
            plan_step(field);
        }
    }
}

void sil_adopt_field_def(sil_field *field, const sil_field_def *def) {
    sil_field_def own = *def;
    const sil_terrain *const terrain = field->terrain;
    const bool has_faces = terrain != NULL && own.flow.type == SIL_FLOW_FACES;
    own.climate = sil_resolve_climate(&def->climate);
    own.initial = NULL;
    own.walls = NULL;
    own.wall_count = 0;
    own.solid = terrain != NULL && terrain->solid_count > 0 ? terrain->solid : NULL;
    own.flow.faces_x = has_faces ? terrain->pattern : NULL;
    own.flow.faces_z = has_faces ? terrain->pattern + sil_x_face_count(&terrain->lattice) : NULL;
    own.diffusion_grid = field->diffusion_grid;
    own.species = own.species_count > 0 ? field->species : NULL;
    own.reactions = field->reactor != NULL ? field->reactor->reactions : NULL;
    for (size_t i = 0; i < own.species_count; i++) {
        field->species[i].diffusion_grid = field->states[i].diffusion_grid;
    }
    field->def = own;
    plan_step(field);
}

// The sub-steps for the fastest of `def`'s wind keys. `terrain` may be NULL.
static double count_on_terrain(const sil_terrain *terrain, const sil_field_def *def) {
    sil_wind winds[SIL_MAX_WIND_KEYS];
    double top = 0;
    for (int i = sil_extreme_winds(def, winds) - 1; i >= 0; i--) {
        top = fmax(top, sil_top_outward_speed_on(terrain, winds[i]));
    }
    return sil_more_substeps(sil_most_substeps(def, top), sil_most_grid_substeps(def, terrain));
}

// Both the wind that is asked for and the one round the walls must be within the limit, or the
// field's own definition would be refused.
double sil_count_substeps_on(const sil_terrain *terrain, const sil_field_def *def) {
    const double count = count_on_terrain(terrain, def);
    if (terrain == NULL || terrain->bent_x == NULL) {
        return count;
    }
    const sil_terrain straight = {.lattice = terrain->lattice, .pattern = terrain->pattern};
    const double asked = count_on_terrain(&straight, def);
    return asked <= SIL_MAX_SUBSTEPS ? count : asked;
}

bool sil_rebuild_terrain(sil_field *field, const sil_field_def *def, const uint8_t *settled,
                         sil_error *error) {
    for (size_t i = 0; i < sil_species_count(def); i++) {
        if (!sil_allocate_face_rows(&field->states[i].grid, &def->host)) {
            return SIL_FAIL_MEMORY(error, "out of memory for the field's walls and wind");
        }
    }
    sil_terrain *const terrain = sil_create_terrain(def, settled, error);
    if (terrain == NULL || (def->flow.around_walls &&
                            !sil_check_substeps(def, count_on_terrain(terrain, def), error))) {
        sil_destroy_terrain(terrain, &def->host);
        return false;
    }
    sil_destroy_terrain(field->terrain, &def->host);
    field->terrain = terrain;
    sil_adopt_field_def(field, def);
    return true;
}

sil_terrain *sil_require_terrain(sil_field *field, sil_error *error) {
    if (field->terrain == NULL) {
        sil_rebuild_terrain(field, &field->def, NULL, error);
    }
    return field->terrain;
}

bool sil_require_flux_solver(sil_field *field, sil_error *error) {
    return sil_require_terrain(field, error) != NULL &&
           (sil_allocate_flux_solver(&field->flux, &field->def) ||
            SIL_FAIL_MEMORY(error, "out of memory for a diffusion grid or limited advection"));
}

double sil_field_count_substeps(const sil_field *field, const sil_climate *climate) {
    sil_field_def def = field->def;
    def.climate = *climate;
    const double count =
        sil_check_climate(climate, NULL) ? sil_count_substeps_on(field->terrain, &def) : HUGE_VAL;
    return isnan(count) ? HUGE_VAL : count;
}

bool sil_field_set_climate(sil_field *field, const sil_climate *climate, sil_error *error) {
    sil_field_def def = field->def;
    def.climate = *climate;
    if (!sil_check_climate(climate, error) ||
        !sil_check_substeps(&def, sil_count_substeps_on(field->terrain, &def), error)) {
        return false;
    }
    sil_adopt_field_def(field, &def);
    return true;
}

bool sil_field_set_edges(sil_field *field, sil_edges edges, sil_error *error) {
    sil_field_def def = field->def;
    def.edges = edges;
    return sil_validate_field_def(&def, error) && sil_rebuild_terrain(field, &def, NULL, error);
}

bool sil_field_set_flow(sil_field *field, const sil_flow *flow, sil_error *error) {
    sil_field_def def = field->def;
    def.flow = *flow;
    return sil_validate_field_def(&def, error) && sil_rebuild_terrain(field, &def, NULL, error);
}

bool sil_field_set_advection(sil_field *field, sil_advection advection, sil_error *error) {
    sil_field_def def = field->def;
    def.advection = advection;
    if (!(sil_check_settings(&sil_field_table, &def, error) || SIL_FAIL_UNDER(error, "field.")) ||
        (sil_needs_flux_solver(&def) && !sil_require_flux_solver(field, error))) {
        return false;
    }
    sil_adopt_field_def(field, &def);
    return true;
}

static void swap_bytes(uint8_t *a, uint8_t *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

bool sil_field_settle_flow(sil_field *field, sil_error *error) {
    sil_terrain *const terrain = field->terrain;
    const size_t count = sil_cell_count(&field->def);
    if (!field->def.flow.around_walls ||
        memcmp(terrain->projector.solid, terrain->solid, count) == 0) {
        return true;
    }
    // The swap keeps the old walls in `terrain->solid`, so that they can be put back if the new
    // flow needs too many sub-steps.
    swap_bytes(terrain->projector.solid, terrain->solid, count);
    sil_bend_winds(terrain);
    if (!sil_check_substeps(&field->def, count_on_terrain(terrain, &field->def), error)) {
        swap_bytes(terrain->projector.solid, terrain->solid, count);
        sil_bend_winds(terrain);
        return false;
    }
    memcpy(terrain->solid, terrain->projector.solid, count);
    plan_step(field);
    return true;
}

// 0 through a blocked face. Without a terrain, only the faces on the edges are blocked.
static double speed_through(const sil_field *field, int32_t x, int32_t z, sil_side side) {
    const sil_lattice lattice = sil_lattice_of(&field->def);
    const sil_wind wind = field->planned_wind;
    if (field->terrain == NULL) {
        return sil_neighbour_of(&lattice, x, z, side) < 0 ? 0 : side <= SIL_RIGHT ? wind.x : wind.z;
    }
    const ptrdiff_t face = sil_face_of(&lattice, x, z, side);
    return field->terrain->shares[face] < SIL_BLOCKED ? sil_face_speed(field->terrain, wind, face)
                                                      : 0;
}

sil_wind sil_field_get_wind(const sil_field *field, double x, double z) {
    const sil_field_def *const def = &field->def;
    const int32_t column = sil_cell_along(x, def->width, def->spacing);
    const int32_t row = sil_cell_along(z, def->height, def->spacing);
    double halves[SIL_SIDES];
    for (int side = 0; side < SIL_SIDES; side++) {
        halves[side] = speed_through(field, column, row, (sil_side)side) / 2;
    }
    return (sil_wind){halves[SIL_LEFT] + halves[SIL_RIGHT], halves[SIL_BOTTOM] + halves[SIL_TOP]};
}

static void note_speed(sil_field_numerics *numerics, double speed, double spacing,
                       double duration) {
    const double added = speed * (spacing - speed * duration) / 2;
    numerics->top_speed = speed > numerics->top_speed ? speed : numerics->top_speed;
    numerics->upwind_diffusion =
        added > numerics->upwind_diffusion ? added : numerics->upwind_diffusion;
}

sil_field_numerics sil_field_get_numerics(const sil_field *field) {
    const sil_field_def first = sil_species_def(&field->def, 0);
    const sil_field_def *const def = &first;
    const sil_terrain *const terrain = field->terrain;
    const sil_wind wind = field->planned_wind;
    const double duration = def->tick_duration / field->states[0].plan.substeps;
    sil_field_numerics numerics = {.substeps = field->states[0].plan.substeps};
    if (def->flow.type == SIL_FLOW_NONE && !def->flow.around_walls) {
        note_speed(&numerics, fabs(wind.x), def->spacing, duration);
        note_speed(&numerics, fabs(wind.z), def->spacing, duration);
    } else {
        for (ptrdiff_t face = sil_face_count(&terrain->lattice) - 1; face >= 0; face--) {
            if (terrain->shares[face] < SIL_BLOCKED) {
                note_speed(&numerics, fabs(sil_face_speed(terrain, wind, face)), def->spacing,
                           duration);
            }
        }
    }
    if (def->advection == SIL_ADVECTION_LIMITED) {
        numerics.upwind_diffusion = 0;
    }
    if (numerics.top_speed > 0 && def->diffusion_grid != NULL) {
        numerics.peclet = sil_top_grid_peclet(def, terrain);
    } else if (numerics.top_speed > 0) {
        numerics.peclet = def->climate.diffusion > 0
                              ? numerics.top_speed * def->spacing / def->climate.diffusion
                              : HUGE_VAL;
    }
    return numerics;
}
