// The fields of one emitter against each other.
#include "core/error.h"
#include "particles/desc/validate.h"
#include "particles/sample/features.h"

#include <inttypes.h>

#define SHORTEST_LOOP 1e-3
#define MOST_LOOP_BIRTHS 2e9

static bool check_distance(const sil_desc *desc, sil_error *error) {
    const char *const timed = desc->prewarm                  ? "prewarm"
                              : desc->particles_per_wave > 1 ? "particles_per_wave"
                              : desc->delay_seconds > 0      ? "delay_seconds"
                              : desc->duration_seconds > 0   ? "duration_seconds"
                              : desc->loop_seconds > 0       ? "loop_seconds"
                                                             : NULL;
    if (timed != NULL) {
        return SIL_FAIL_FIELD(error, timed,
                              "%s is set; it must be left out for emission by distance", timed);
    }
    return !sil_is_child(desc) ||
           SIL_FAIL_FIELD(error, "emission",
                          "emission is by distance; a child's must be a burst or a rate");
}

static bool check_burst(const sil_desc *desc, sil_error *error) {
    const double interval = desc->repeat.interval_seconds;
    if (desc->prewarm && (interval == 0 || desc->repeat.count > 0)) {
        return SIL_FAIL_FIELD(error, "prewarm", "prewarm is true; it must be false for a burst%s",
                              interval > 0 ? " that ends" : "");
    }
    if (desc->particles_per_wave > 1) {
        return SIL_FAIL_FIELD(error, "particles_per_wave",
                              "particles_per_wave is %" PRIu32 "; it must be 1 for a burst",
                              desc->particles_per_wave);
    }
    const double shortest = (double)desc->emission.count / SIL_CLOCK_RATE;
    const bool is_looped = interval == 0;
    const char *const key = is_looped ? "loop_seconds" : "repeat.interval_seconds";
    const double between = is_looped ? desc->loop_seconds : interval;
    return between == 0 || between >= shortest ||
           SIL_FAIL_FIELD(error, key, "%s is %s; for a burst of %" PRId64 " it must be at least %s",
                          key, sil_double_text(between).text, desc->emission.count,
                          sil_double_text(shortest).text);
}

static bool check_repeat(const sil_desc *desc, sil_error *error) {
    if (desc->repeat.interval_seconds > 0 && desc->emission.mode != SIL_EMISSION_BURST) {
        return SIL_FAIL_FIELD(error, "repeat.interval_seconds",
                              "repeat.interval_seconds is %s; it must be 0 except for a burst",
                              sil_double_text(desc->repeat.interval_seconds).text);
    }
    return desc->repeat.count <= 1 || desc->repeat.interval_seconds > 0 ||
           SIL_FAIL_FIELD(error, "repeat.count",
                          "repeat.count is %" PRIu32 "; it needs a repeat.interval_seconds above 0",
                          desc->repeat.count);
}

// `waves` in a loop are not a whole number.
static bool refuse_broken_loop(const sil_desc *desc, double waves, sil_error *error) {
    const bool is_burst = desc->emission.mode == SIL_EMISSION_BURST;
    const double loop = desc->loop_seconds;
    const double fewer = fmax(floor(waves), 1);
    const double more = fewer + 1;
    const double size = desc->particles_per_wave;
    return SIL_FAIL_FIELD(
        error, "loop_seconds",
        "loop_seconds is %s, which holds %s %s; that must be whole, as it is at %s of %s or %s",
        sil_double_text(loop).text, sil_float_text((float)waves).text,
        is_burst   ? "bursts"
        : size > 1 ? "waves"
                   : "births",
        is_burst ? "a repeat.interval_seconds" : "a rate",
        sil_double_text(is_burst ? loop / more : fewer * size / loop).text,
        sil_double_text(is_burst ? loop / fewer : more * size / loop).text);
}

static bool check_loop(const sil_desc *desc, sil_error *error) {
    const double loop = desc->loop_seconds;
    if (loop < SHORTEST_LOOP) {
        return SIL_FAIL_FIELD(error, "loop_seconds",
                              "loop_seconds is %s; it must be 0, or at least 0.001",
                              sil_double_text(loop).text);
    }
    const sil_schedule once = sil_unlooped_schedule(desc);
    const double counts = sil_seconds_to_counts(loop);
    if (isinf(once.final_birth)) {
        const double waves = loop * SIL_CLOCK_RATE / once.period;
        if (!(waves > 0.5 && fabs(waves - rint(waves)) <= 1e-9 * waves)) {
            return refuse_broken_loop(desc, waves, error);
        }
    } else if (once.final_birth - once.delay >= counts) {
        return SIL_FAIL_FIELD(
            error, "loop_seconds", "loop_seconds is %s; it must be longer than the births last, %s",
            sil_double_text(loop).text,
            sil_double_text((once.final_birth - once.delay) / SIL_CLOCK_RATE).text);
    }
    const sil_schedule looped = sil_make_schedule(desc, 0);
    return (double)looped.loop_waves * looped.wave <= MOST_LOOP_BIRTHS ||
           SIL_FAIL_TOO_MANY(error, "loop_seconds",
                             "loop_seconds is %s; a loop must hold at most 2e9 births",
                             sil_double_text(loop).text);
}

static bool check_slots(const sil_desc *desc, sil_error *error) {
    const double slots = sil_slots_needed(desc);
    const bool is_burst = desc->emission.mode == SIL_EMISSION_BURST;
    return slots <= SIL_MAX_SLOTS ||
           SIL_FAIL_TOO_MANY(
               error, "emission",
               "emission is a %s of %s, which with a lifetime of %s needs %.0f slots; at most "
               "%d are allowed",
               is_burst ? "repeated burst" : "rate",
               sil_double_text(is_burst ? (double)desc->emission.count : desc->emission.rate).text,
               sil_float_text(desc->lifetime.max).text, slots, SIL_MAX_SLOTS);
}

static bool check_schedule(const sil_desc *desc, sil_error *error) {
    return check_repeat(desc, error) &&
           (desc->emission.mode != SIL_EMISSION_DISTANCE || check_distance(desc, error)) &&
           (desc->emission.mode != SIL_EMISSION_BURST || check_burst(desc, error)) &&
           (desc->loop_seconds == 0 || sil_is_child(desc) || check_loop(desc, error)) &&
           check_slots(desc, error);
}

static bool has_length(const sil_points *outline) {
    for (int i = 1; i < outline->count; i++) {
        if (outline->points[i].x != outline->points[0].x ||
            outline->points[i].y != outline->points[0].y) {
            return true;
        }
    }
    return false;
}

static bool check_shape(const sil_shape *shape, sil_error *error) {
    if (shape->type == SIL_SHAPE_NONE &&
        (shape->launch != SIL_LAUNCH_DIRECTION || shape->evenly_spaced)) {
        const char *const key = shape->evenly_spaced ? "shape.evenly_spaced" : "shape.launch";
        return SIL_FAIL_FIELD(error, key, "%s is set; it needs a shape.type", key);
    }
    if (shape->type != SIL_SHAPE_LINE && shape->type != SIL_SHAPE_POLYGON) {
        return true;
    }
    const bool is_line = shape->type == SIL_SHAPE_LINE;
    if (shape->points.count < (is_line ? 2 : 3)) {
        return SIL_FAIL_FIELD(error, "shape.points",
                              "shape.points has %d; a %s must have at least %d",
                              shape->points.count, is_line ? "line" : "polygon", is_line ? 2 : 3);
    }
    return has_length(&shape->points) ||
           SIL_FAIL_FIELD(error, "shape.points",
                          "shape.points are all the same; the outline must have a length");
}

static bool check_flipbook(const sil_flipbook *flipbook, sil_error *error) {
    const uint32_t cells = flipbook->columns * flipbook->rows;
    if (cells > SIL_MAX_FRAMES) {
        return SIL_FAIL_TOO_MANY(error, "flipbook.columns",
                                 "flipbook has %" PRIu32
                                 " cells; columns × rows must be at most %d",
                                 cells, SIL_MAX_FRAMES);
    }
    return flipbook->frames <= cells ||
           SIL_FAIL_FIELD(error, "flipbook.frames",
                          "flipbook.frames is %" PRIu32
                          "; it must be at most columns × rows, %" PRIu32,
                          flipbook->frames, cells);
}

static bool check_parentage(const sil_desc *desc, sil_error *error) {
    if (desc->on_death[0] != '\0' && desc->follow[0] != '\0') {
        return SIL_FAIL_FIELD(error, "on_death",
                              "on_death is \"%s\" and follow is \"%s\"; only one may be set",
                              desc->on_death, desc->follow);
    }
    if (sil_is_child(desc) && desc->prewarm) {
        return SIL_FAIL_FIELD(error, "prewarm", "prewarm is true; it must be false for a child");
    }
    return sil_is_child(desc) || !desc->inherit.color ||
           SIL_FAIL_FIELD(error, "inherit.color",
                          "inherit.color is true; it needs a parent, by on_death or follow");
}

// Each of the three has a solution of its own, and a weave goes only with the last.
static bool check_motion(const sil_desc *desc, sil_error *error) {
    const sil_range radial = desc->radial_acceleration;
    const char *const push =
        radial.min != 0 || radial.max != 0 ? "radial_acceleration" : "tangential_acceleration";
    const char *const along = desc->speed_over_lifetime.count > 0 ? "speed_over_lifetime"
                              : desc->weave.amplitude != 0        ? "weave"
                                                                  : NULL;
    const char *const first = desc->ground.enabled ? "ground" : sil_has_push(desc) ? push : NULL;
    const char *const second = desc->ground.enabled && sil_has_push(desc) ? push : along;
    return first == NULL || second == NULL ||
           SIL_FAIL_FIELD(error, desc->ground.enabled ? "ground.enabled" : push,
                          "%s and %s are both set; only one may be", first, second);
}

bool sil_check_combinations(const sil_desc *desc, sil_error *error) {
    if (desc->direction.x == 0 && desc->direction.y == 0 && desc->speed.max > 0 &&
        desc->shape.launch == SIL_LAUNCH_DIRECTION) {
        return SIL_FAIL_FIELD(error, "direction",
                              "direction is [0, 0]; it must have a length when speed is above 0");
    }
    return check_motion(desc, error) && check_parentage(desc, error) &&
           check_schedule(desc, error) && check_shape(&desc->shape, error) &&
           check_flipbook(&desc->flipbook, error);
}
