#include "io/path_file.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "core/host.h"
#include "io/csv.h"
#include "io/text_file.h"

enum { MOST_BYTES = 16 << 20, MOST_ROWS = 500000, NEEDED_COLUMNS = 3, COLUMNS = 6 };

static const struct column {
    const char *name, *other_name;
    double min, max, absent;
} columns[COLUMNS] = {
    {"t", "time", -SIL_MAX_SECONDS, SIL_MAX_SECONDS, 0},
    {"x", NULL, -SIL_MAX_COORDINATE, SIL_MAX_COORDINATE, 0},
    {"y", NULL, -SIL_MAX_COORDINATE, SIL_MAX_COORDINATE, 0},
    {"rotation_degrees", "rotation", -SIL_MAX_COORDINATE, SIL_MAX_COORDINATE, 0},
    {"scale", NULL, 0, SIL_MAX_SCALE, 1},
    {"amount", NULL, 0, 1, 1},
};

// The columns that a file has.
typedef struct selection {
    const char *names[COLUMNS];
    size_t columns[COLUMNS];
    size_t count;
} selection;

static selection select_columns(sil_csv *csv) {
    sil_csv_find_header(csv, (const char *[]){"t", "time", "x", "y"}, NEEDED_COLUMNS + 1);
    selection found = {0};
    for (size_t i = 0; i < COLUMNS; i++) {
        const bool is_other = columns[i].other_name != NULL &&
                              sil_csv_has_name(csv, columns[i].other_name) &&
                              !sil_csv_has_name(csv, columns[i].name);
        if (i < NEEDED_COLUMNS || is_other || sil_csv_has_name(csv, columns[i].name)) {
            found.names[found.count] = is_other ? columns[i].other_name : columns[i].name;
            found.columns[found.count++] = i;
        }
    }
    return found;
}

// Read as seconds or degrees, these would give another path without a word.
static bool check_units(const sil_csv *csv, sil_error *error) {
    static const struct {
        const char *name, *expected, *wrong[8];
    } units[] = {
        {"t", "seconds", {"ms", "us", "\xc2\xb5s", "ns", "min", "frame", "frames"}},
        {"time", "seconds", {"ms", "us", "\xc2\xb5s", "ns", "min", "frame", "frames"}},
        {"rotation", "degrees", {"rad", "radians", "turns"}},
    };
    for (size_t i = 0; i < SIL_COUNT_OF(units); i++) {
        for (const char *const *unit = units[i].wrong; *unit != NULL; unit++) {
            if (sil_csv_has_unit(csv, units[i].name, *unit)) {
                return SIL_FAIL(error, "line %zu: %s is in %s; expected %s", csv->header_line,
                                units[i].name, *unit, units[i].expected);
            }
        }
    }
    const bool has_seconds = sil_csv_has_name(csv, "t") || sil_csv_has_name(csv, "time");
    static const char *const other_clocks[] = {"frame", "frames", "tick",   "ticks",
                                               "ms",    "t_ms",   "time_ms"};
    for (size_t i = 0; !has_seconds && i < SIL_COUNT_OF(other_clocks); i++) {
        if (sil_csv_has_name(csv, other_clocks[i])) {
            return SIL_FAIL(error,
                            "line %zu: the time is given as %s; expected a column t, in seconds",
                            csv->header_line, other_clocks[i]);
        }
    }
    return true;
}

static bool check_row(const sil_path *path, const double *row, sil_error *error) {
    for (size_t i = 0; i < COLUMNS; i++) {
        if (row[i] < columns[i].min || row[i] > columns[i].max) {
            return SIL_FAIL(error, "%s is %s; expected a number from %s to %s", columns[i].name,
                            sil_double_text(row[i]).text, sil_double_text(columns[i].min).text,
                            sil_double_text(columns[i].max).text);
        }
    }
    const double before = path->count > 0 ? path->points[path->count - 1].t : row[0];
    return row[0] >= before || SIL_FAIL(error, "t is %s after %s; expected times that never fall",
                                        sil_double_text(row[0]).text, sil_double_text(before).text);
}

static bool append_point(sil_path *path, const double *row, sil_error *error) {
    if (path->count == MOST_ROWS) {
        return SIL_FAIL(error, "the path has more than %d rows", MOST_ROWS);
    }
    const bool is_full = (path->count & (path->count - 1)) == 0;
    if (is_full) {
        const size_t capacity = path->count > 0 ? 2 * path->count : 1;
        sil_path_point *const grown = realloc(path->points, capacity * sizeof *grown);
        if (grown == NULL) {
            return SIL_FAIL(error, "not enough memory for the path");
        }
        path->points = grown;
    }
    path->points[path->count++] = (sil_path_point){row[0], row[1], row[2], row[3], row[4], row[5]};
    return true;
}

static bool read_points(const char *text, sil_path *path, sil_error *error) {
    sil_csv csv;
    if (!sil_csv_start(text, NEEDED_COLUMNS, &csv, error)) {
        return false;
    }
    const selection found = select_columns(&csv);
    csv.columns = csv.width = found.count;
    if (!sil_csv_use_names(&csv, found.names, error) || !check_units(&csv, error)) {
        return false;
    }
    double row[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++) {
        row[i] = columns[i].absent;
    }
    double cells[COLUMNS];
    sil_csv_status status;
    while ((status = sil_csv_read_row(&csv, cells, error)) == SIL_CSV_ROW) {
        for (size_t i = 0; i < found.count; i++) {
            row[found.columns[i]] = cells[i];
        }
        if (!check_row(path, row, error) || !append_point(path, row, error)) {
            return SIL_FAIL_IN(error, "line %zu: ", csv.line);
        }
    }
    return status == SIL_CSV_END &&
           (path->count > 0 || SIL_FAIL(error, "it has no row of numbers; expected rows of t,x,y"));
}

bool sil_load_path(const char *file, sil_path *path, sil_error *error) {
    sil_text text;
    if (!sil_read_text_file(file, MOST_BYTES, &text, error)) {
        return false;
    }
    sil_path read = {0};
    const bool ok = read_points(text.chars, &read, error);
    sil_free_text(&text);
    if (!ok) {
        sil_free_path(&read);
        return SIL_FAIL_IN(error, "%s: ", file);
    }
    *path = read;
    return true;
}

void sil_free_path(sil_path *path) {
    free(path->points);
    *path = (sil_path){0};
}

static double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

sil_emitter_state sil_path_at(const sil_path *path, double t) {
    if (path->count == 0) {
        return (sil_emitter_state){.scale = 1, .amount = 1};
    }
    size_t passed = 0;
    for (size_t end = path->count; passed < end;) {
        const size_t middle = passed + (end - passed) / 2;
        if (path->points[middle].t <= t) {
            passed = middle + 1;
        } else {
            end = middle;
        }
    }
    const sil_path_point from = path->points[passed > 0 ? passed - 1 : 0];
    const bool is_between = passed > 0 && passed < path->count;
    const sil_path_point to = is_between ? path->points[passed] : from;
    const double share = is_between ? (t - from.t) / (to.t - from.t) : 0;
    return (sil_emitter_state){
        .position = {(float)mix(from.x, to.x, share), (float)mix(from.y, to.y, share)},
        .rotation_degrees =
            (float)fmod(mix(from.rotation_degrees, to.rotation_degrees, share), 360),
        .scale = (float)mix(from.scale, to.scale, share),
        .amount = (float)mix(from.amount, to.amount, share),
    };
}
