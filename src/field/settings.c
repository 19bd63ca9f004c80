// A field's defaults, and the checks that go beyond the limits in its table.
#include "field/settings.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "field/diffusion.h"
#include "field/flow.h"
#include "field/mass.h"
#include "field/region.h"

sil_field_def sil_default_field_def(void) {
    sil_field_def def = {.host = sil_default_host()};
    sil_set_defaults(&sil_field_table, &def);
    sil_set_defaults(&sil_edges_table, &def.edges);
    sil_set_defaults(&sil_flow_table, &def.flow);
    def.climate = sil_resolve_climate(&def.climate);
    return def;
}

sil_climate sil_resolve_climate(const sil_climate *climate) {
    sil_climate resolved = *climate;
    if (climate->from_humidity) {
        const double wetness = climate->humidity / 100;
        resolved.diffusion = 0.008 + 0.008 * wetness;
        resolved.decay = 0.012 + 0.012 * (1 - wetness);
    }
    return resolved;
}

double sil_substeps_at_rate(const sil_field_def *def, double drain_rate) {
    const double count = ceil(drain_rate * def->tick_duration / 0.85);
    return count < 1 ? 1 : count;
}

double sil_substeps_for(const sil_field_def *def, double outward_speed) {
    const double diffusion =
        def->diffusion_grid != NULL ? 0 : sil_resolve_climate(&def->climate).diffusion;
    return sil_substeps_at_rate(def, sil_drain_rate(def, 4 * diffusion, outward_speed));
}

double sil_most_substeps(const sil_field_def *def, double outward_speed) {
    double most = 1;
    for (size_t i = 0; i < sil_species_count(def); i++) {
        const sil_field_def alone = sil_species_def(def, i);
        most = sil_more_substeps(most, sil_substeps_for(&alone, outward_speed));
    }
    return most;
}

// For the wind that `def` asks for, whatever its walls.
static double count_def_substeps(const sil_field_def *def) {
    return sil_more_substeps(sil_most_substeps(def, sil_top_outward_speed(def)),
                             sil_most_grid_substeps(def, NULL));
}

// The first of those that need most sub-steps without wind.
static size_t fastest_species(const sil_field_def *def) {
    size_t fastest = 0;
    double most = 1;
    for (size_t i = 0; i < sil_species_count(def); i++) {
        sil_field_def calm = sil_species_def(def, i);
        calm.flow = (sil_flow){.type = SIL_FLOW_NONE};
        const double count = calm.diffusion_grid != NULL
                                 ? sil_grid_substeps(&calm, NULL, (sil_wind){0, 0})
                                 : sil_substeps_for(&calm, 0);
        if (count > most || isnan(count)) {
            most = count;
            fastest = i;
        }
    }
    return fastest;
}

bool sil_check_climate(const sil_climate *climate, sil_error *error) {
    return sil_check_settings(&sil_climate_table, climate, error) ||
           SIL_FAIL_UNDER(error, "field.");
}

bool sil_check_paint(sil_paint paint, double amount, sil_error *error) {
    if ((unsigned)paint > SIL_PAINT_HOLD) {
        return SIL_FAIL_KEY(error, "paint", "is %d; it must be a sil_paint", (int)paint);
    }
    return sil_check_number("amount", amount, 0, paint == SIL_PAINT_DRAIN ? 1 : SIL_MAX_DEPOSIT,
                            error);
}

bool sil_check_substeps(const sil_field_def *def, double count, sil_error *error) {
    if (count <= SIL_MAX_SUBSTEPS) {
        return true;
    }
    const size_t fastest = fastest_species(def);
    const sil_field_def alone = sil_species_def(def, fastest);
    const sil_climate climate = sil_resolve_climate(&alone.climate);
    char key[SIL_ERROR_FIELD_CAPACITY] = "field.diffusion";
    if (def->species_count > 0 && def->species[fastest].has_diffusion) {
        snprintf(key, sizeof key, "field.species[%d].diffusion", (int)fastest);
    }
    const sil_number_text diffusion = alone.diffusion_grid != NULL
                                          ? (sil_number_text){"(a grid)"}
                                          : sil_double_text(climate.diffusion);
    const bool has_flow =
        def->flow.type != SIL_FLOW_NONE || def->flow.key_count > 0 || def->flow.around_walls;
    const sil_number_text needed = sil_double_text(count);
    sil_set_error_as(error, SIL_ERROR_TOO_LARGE,
                     "%s %s, field.wind [%s, %s]%s, field.spacing %s and "
                     "field.tick_duration %s need %s sub-steps a tick; at most %d are allowed",
                     key, diffusion.text, sil_double_text(climate.wind_x).text,
                     sil_double_text(climate.wind_z).text, has_flow ? " with field.flow" : "",
                     sil_double_text(def->spacing).text, sil_double_text(def->tick_duration).text,
                     isfinite(count) ? needed.text : "an overflowing count of", SIL_MAX_SUBSTEPS);
    return sil_blame_field(error, key);
}

static bool check_cell_count(const sil_field_def *def, sil_error *error) {
    const int64_t cells = (int64_t)def->width * def->height;
    if (cells <= SIL_MAX_CELLS) {
        return true;
    }
    sil_set_error_as(error, SIL_ERROR_TOO_LARGE,
                     "width %" PRId32 " by field.height %" PRId32 " is %" PRId64
                     " cells; at most %d are allowed",
                     def->width, def->height, cells, SIL_MAX_CELLS);
    return sil_blame_field(error, "width");
}

// Fails at the first value of a grid that is outside the limits.
static bool check_grid(const char *key, const double *values, int32_t columns, int32_t rows,
                       double min, double max, sil_error *error) {
    if (values == NULL) {
        return SIL_FAIL_KEY(error, key, "is NULL; it needs %" PRId32 " rows of %" PRId32 " speeds",
                            rows, columns);
    }
    for (int32_t i = 0; i < columns * rows; i++) {
        if (!(values[i] >= min && values[i] <= max)) {
            sil_check_number("", values[i], min, max, error);
            sil_prefix_error(error, "%s[%" PRId32 "] (column %" PRId32 ", row %" PRId32 ")", key, i,
                             i % columns, i / columns);
            return sil_blame_field(error, key);
        }
    }
    return true;
}

static bool check_cells_of_species(const sil_field_def *def, sil_error *error) {
    const uint64_t cells = (uint64_t)sil_cell_count(def) * sil_species_count(def);
    if (cells <= SIL_MAX_CELLS) {
        return true;
    }
    sil_set_error_as(error, SIL_ERROR_TOO_LARGE,
                     "species has %d entries of %" PRId32 " by %" PRId32 " cells, which is %" PRIu64
                     " cells; at most %d are allowed",
                     (int)def->species_count, def->width, def->height, cells, SIL_MAX_CELLS);
    return sil_blame_field(error, "species");
}

static bool check_diffusion_grid(const sil_field_def *def, const double *grid, sil_error *error) {
    return grid == NULL ||
           check_grid("diffusion", grid, def->width, def->height, 0, DBL_MAX, error);
}

static bool check_diffusion_grids(const sil_field_def *def, sil_error *error) {
    for (size_t i = 0; i < def->species_count; i++) {
        if (!check_diffusion_grid(def, def->species[i].diffusion_grid, error)) {
            return SIL_FAIL_UNDER(error, "species[%d].", (int)i);
        }
    }
    return check_diffusion_grid(def, def->diffusion_grid, error);
}

static bool check_initial(const sil_field_def *def, const double *initial, sil_error *error) {
    if (initial == NULL) {
        return true;
    }
    return check_grid("initial", initial, def->width, def->height, 0, DBL_MAX, error) &&
           (sil_sum_cells(initial, sil_cell_count(def)) <= SIL_MAX_INITIAL_MASS ||
            SIL_FAIL_KEY(error, "initial",
                         "is large enough to overflow where wind gathers it in one cell; its sum "
                         "must be at most %s",
                         sil_double_text(SIL_MAX_INITIAL_MASS).text));
}

static bool check_initials(const sil_field_def *def, sil_error *error) {
    for (size_t i = 0; i < def->species_count; i++) {
        if (!check_initial(def, def->species[i].initial, error)) {
            return SIL_FAIL_UNDER(error, "species[%d].", (int)i);
        }
    }
    return check_initial(def, def->initial, error);
}

static bool check_wrap(const char *lower_key, sil_edge_type lower, const char *upper_key,
                       sil_edge_type upper, sil_error *error) {
    const bool lower_wraps = lower == SIL_EDGE_WRAP;
    return lower_wraps == (upper == SIL_EDGE_WRAP) ||
           SIL_FAIL_KEY(error, lower_wraps ? lower_key : upper_key,
                        "is wrap and field.edges.%s is not; wrap needs both sides",
                        lower_wraps ? upper_key : lower_key);
}

static bool check_edges(const sil_edges *edges, sil_error *error) {
    return sil_check_settings(&sil_edges_table, edges, error) &&
           check_wrap("left", edges->left, "right", edges->right, error) &&
           check_wrap("bottom", edges->bottom, "top", edges->top, error);
}

static bool check_walls(const sil_field_def *def, sil_error *error) {
    if (!sil_check_list("walls", def->walls, def->wall_count, SIZE_MAX, error)) {
        return false;
    }
    for (size_t i = 0; i < def->wall_count; i++) {
        if (!sil_check_settings(&sil_region_table, &def->walls[i], error)) {
            return SIL_FAIL_UNDER(error, "walls[%" PRIu64 "].", (uint64_t)i);
        }
    }
    return true;
}

static bool check_wind_keys(const sil_flow *flow, sil_error *error) {
    if (flow->key_count < 0 || flow->key_count > SIL_MAX_WIND_KEYS) {
        return SIL_FAIL_KEY(error, "keys", "has %" PRId32 " entries; at most %d are allowed",
                            flow->key_count, SIL_MAX_WIND_KEYS);
    }
    for (int i = 0; i < flow->key_count; i++) {
        const sil_wind_key *const key = &flow->keys[i];
        if (!sil_check_settings(&sil_wind_key_table, key, error) ||
            !(i == 0 || key->time > key[-1].time ||
              SIL_FAIL_KEY(error, "time", "is %s; it must be later than the key before",
                           sil_double_text(key->time).text))) {
            return SIL_FAIL_UNDER(error, "keys[%d].", i);
        }
    }
    return true;
}

static bool check_flow(const sil_field_def *def, sil_error *error) {
    const sil_flow *const flow = &def->flow;
    const double most = SIL_MAX_MEASURE;
    return check_wind_keys(flow, error) &&
           (flow->type != SIL_FLOW_VORTEX ||
            sil_check_number("radius", flow->radius, SIL_MIN_SPACING, most, error)) &&
           sil_check_settings(&sil_flow_table, flow, error) &&
           (flow->type != SIL_FLOW_FACES || (check_grid("faces_x", flow->faces_x, def->width + 1,
                                                        def->height, -most, most, error) &&
                                             check_grid("faces_z", flow->faces_z, def->width,
                                                        def->height + 1, -most, most, error)));
}

// Everything but the walls, the cells and the count of sub-steps.
static bool check_settings(const sil_field_def *def, sil_error *error) {
    if (!sil_check_settings(&sil_field_table, def, error) || !check_cell_count(def, error) ||
        !sil_check_chemistry(def, error) || !check_cells_of_species(def, error) ||
        !check_diffusion_grids(def, error)) {
        return SIL_FAIL_UNDER(error, "field.");
    }
    return (check_edges(&def->edges, error) || SIL_FAIL_UNDER(error, "field.edges.")) &&
           (check_flow(def, error) || SIL_FAIL_UNDER(error, "field.flow."));
}

double sil_count_field_def_substeps(const sil_field_def *def) {
    sil_field_def moving = *def; // The count does not depend on these two, valid or not.
    moving.deposit_amount = moving.capacity = 0;
    const double count = check_settings(&moving, NULL) ? count_def_substeps(def) : HUGE_VAL;
    return isnan(count) ? HUGE_VAL : count;
}

// Looking at every cell of a large grid takes seconds, and a refusal should not.
static bool check_sampled_substeps(const sil_field_def *def, sil_error *error) {
    enum { LARGE_GRID = 1 << 20 };
    return def->flow.type == SIL_FLOW_NONE || sil_cell_count(def) <= LARGE_GRID ||
           sil_check_substeps(def, sil_most_substeps(def, sil_sampled_outward_speed(def)), error) ||
           SIL_FAIL_IN(error, "by a sample of the cells, ");
}

bool sil_validate_field_def(const sil_field_def *def, sil_error *error) {
    return check_settings(def, error) && check_sampled_substeps(def, error) &&
           sil_check_substeps(def, count_def_substeps(def), error) &&
           ((check_walls(def, error) && check_initials(def, error)) ||
            SIL_FAIL_UNDER(error, "field."));
}
