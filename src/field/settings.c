#include "field/settings.h"

#include <inttypes.h>
#include <math.h>

#include "core/error.h"
#include "field/flow.h"
#include "field/mass.h"
#include "field/region.h"

sil_field_def sil_default_field_def(void) {
    const sil_climate climate = {.from_humidity = true, .humidity = 50};
    return (sil_field_def){
        .host = sil_default_host(),
        .width = 40,
        .height = 26,
        .spacing = 0.5,
        .tick_duration = 1,
        .climate = sil_resolve_climate(&climate),
        .deposit_amount = 0.25,
        .capacity = 5,
    };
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

double sil_substeps_for(const sil_field_def *def, double outward_speed) {
    const sil_climate climate = sil_resolve_climate(&def->climate);
    const double h = def->spacing;
    const double rate = 4 * climate.diffusion / (h * h) + outward_speed / h;
    const double count = ceil(rate * def->tick_duration / 0.85);
    return count < 1 ? 1 : count;
}

bool sil_check_between(const char *key, double value, double min, double max, sil_error *error) {
    return (value >= min && value <= max) ||
           SIL_FAIL(error, "%s is %s; it must be from %s to %s", key, sil_double_text(value).text,
                    sil_double_text(min).text, sil_double_text(max).text);
}

static bool is_non_negative(double value) {
    return isfinite(value) && value >= 0;
}

static bool check_non_negative(const char *key, double value, sil_error *error) {
    return is_non_negative(value) || SIL_FAIL(error, "%s is %s; it must be finite and at least 0",
                                              key, sil_double_text(value).text);
}

bool sil_check_deposit_amount(const char *key, double amount, sil_error *error) {
    return sil_check_between(key, amount, 0, SIL_MAX_DEPOSIT, error);
}

static bool check_grid(const sil_field_def *def, sil_error *error) {
    if (!sil_check_between("field.width", def->width, 1, SIL_MAX_CELLS, error) ||
        !sil_check_between("field.height", def->height, 1, SIL_MAX_CELLS, error)) {
        return false;
    }
    const int64_t cells = (int64_t)def->width * def->height;
    if (cells > SIL_MAX_CELLS) {
        return SIL_FAIL(error,
                        "field.width %" PRId32 " by field.height %" PRId32 " is %" PRId64
                        " cells; at most %d are allowed",
                        def->width, def->height, cells, SIL_MAX_CELLS);
    }
    return sil_check_between("field.spacing", def->spacing, SIL_MIN_SPACING, SIL_MAX_SPACING,
                             error);
}

bool sil_check_climate(const sil_climate *climate, sil_error *error) {
    if (!isfinite(climate->wind_x) || !isfinite(climate->wind_z)) {
        return SIL_FAIL(error, "field.wind is [%s, %s]; both numbers must be finite",
                        sil_double_text(climate->wind_x).text,
                        sil_double_text(climate->wind_z).text);
    }
    if (climate->from_humidity) {
        return sil_check_between("field.humidity", climate->humidity, 0, 100, error);
    }
    return check_non_negative("field.diffusion", climate->diffusion, error) &&
           check_non_negative("field.decay", climate->decay, error);
}

bool sil_check_substeps(const sil_field_def *def, double count, sil_error *error) {
    if (count <= SIL_MAX_SUBSTEPS) {
        return true;
    }
    const sil_climate climate = sil_resolve_climate(&def->climate);
    const bool has_flow =
        def->flow.type != SIL_FLOW_NONE || def->flow.key_count > 0 || def->flow.around_walls;
    const sil_number_text needed = sil_double_text(count);
    return SIL_FAIL(error,
                    "field.diffusion %s, field.wind [%s, %s]%s, field.spacing %s and "
                    "field.tick_duration %s need %s sub-steps a tick; at most %d are allowed",
                    sil_double_text(climate.diffusion).text, sil_double_text(climate.wind_x).text,
                    sil_double_text(climate.wind_z).text, has_flow ? " with field.flow" : "",
                    sil_double_text(def->spacing).text, sil_double_text(def->tick_duration).text,
                    isfinite(count) ? needed.text : "an overflowing count of", SIL_MAX_SUBSTEPS);
}

static bool check_initial(const sil_field_def *def, sil_error *error) {
    const size_t count = sil_cell_count(def);
    for (size_t i = 0; i < count; i++) {
        if (!is_non_negative(def->initial[i])) {
            const int32_t index = (int32_t)i;
            return SIL_FAIL(error,
                            "field.initial[%" PRId32 "] (column %" PRId32 ", row %" PRId32
                            ") is %s; it must be finite and at least 0",
                            index, index % def->width, index / def->width,
                            sil_double_text(def->initial[i]).text);
        }
    }
    return sil_sum_cells(def->initial, count) <= SIL_MAX_INITIAL_MASS ||
           SIL_FAIL(error,
                    "field.initial is large enough to overflow where wind gathers it in one cell; "
                    "its sum must be at most %s",
                    sil_double_text(SIL_MAX_INITIAL_MASS).text);
}

static bool check_axis(const char *lower_key, sil_edge_type lower, const char *upper_key,
                       sil_edge_type upper, sil_error *error) {
    if ((unsigned)lower > SIL_EDGE_WRAP || (unsigned)upper > SIL_EDGE_WRAP) {
        return SIL_FAIL(error, "field.edges.%s is not closed, open or wrap",
                        (unsigned)lower > SIL_EDGE_WRAP ? lower_key : upper_key);
    }
    const bool lower_wraps = lower == SIL_EDGE_WRAP;
    return lower_wraps == (upper == SIL_EDGE_WRAP) ||
           SIL_FAIL(error,
                    "field.edges.%s is wrap and field.edges.%s is not; wrap needs both sides",
                    lower_wraps ? lower_key : upper_key, lower_wraps ? upper_key : lower_key);
}

static bool check_walls(const sil_field_def *def, sil_error *error) {
    if (def->walls == NULL && def->wall_count > 0) {
        return SIL_FAIL(error, "field.walls is NULL; wall_count must then be 0");
    }
    for (size_t i = 0; i < def->wall_count; i++) {
        if (!sil_check_region(&def->walls[i], error)) {
            return SIL_FAIL_IN(error, "field.walls[%" PRIu64 "].", (uint64_t)i);
        }
    }
    return true;
}

// All that the count of sub-steps depends on.
static bool check_motion(const sil_field_def *def, sil_error *error) {
    return check_grid(def, error) &&
           check_non_negative("field.tick_duration", def->tick_duration, error) &&
           sil_check_climate(&def->climate, error) &&
           check_axis("left", def->edges.left, "right", def->edges.right, error) &&
           check_axis("bottom", def->edges.bottom, "top", def->edges.top, error) &&
           sil_check_flow(def, error);
}

double sil_count_field_def_substeps(const sil_field_def *def) {
    const double count =
        check_motion(def, NULL) ? sil_substeps_for(def, sil_top_outward_speed(def)) : HUGE_VAL;
    return isnan(count) ? HUGE_VAL : count;
}

// Looking at every cell of a large grid takes seconds, and a refusal should not.
static bool check_sampled_substeps(const sil_field_def *def, sil_error *error) {
    enum { LARGE_GRID = 1 << 20 };
    return def->flow.type == SIL_FLOW_NONE || sil_cell_count(def) <= LARGE_GRID ||
           sil_check_substeps(def, sil_substeps_for(def, sil_sampled_outward_speed(def)), error) ||
           SIL_FAIL_IN(error, "by a sample of the cells, ");
}

bool sil_validate_field_def(const sil_field_def *def, sil_error *error) {
    return check_motion(def, error) && check_sampled_substeps(def, error) &&
           sil_check_substeps(def, sil_substeps_for(def, sil_top_outward_speed(def)), error) &&
           check_walls(def, error) &&
           sil_check_deposit_amount("field.deposit_amount", def->deposit_amount, error) &&
           check_non_negative("field.capacity", def->capacity, error) &&
           (def->initial == NULL || check_initial(def, error));
}
