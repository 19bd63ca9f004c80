#include "io/tables/path_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/tables/path_header.h"
#include "io/text_file.h"

enum { MOST_BYTES = 16 << 20, MOST_ROWS = 500000 };

static const struct {
    double min, max, absent;
} columns[SIL_PATH_COLUMNS] = {
    [SIL_COLUMN_T] = {-SIL_MAX_SECONDS, SIL_MAX_SECONDS, 0},
    [SIL_COLUMN_X] = {-SIL_MAX_COORDINATE, SIL_MAX_COORDINATE, 0},
    [SIL_COLUMN_Y] = {-SIL_MAX_COORDINATE, SIL_MAX_COORDINATE, 0},
    [SIL_COLUMN_ROTATION] = {-SIL_MAX_COORDINATE, SIL_MAX_COORDINATE, 0},
    [SIL_COLUMN_SCALE] = {0, SIL_MAX_SCALE, 1},
    [SIL_COLUMN_AMOUNT] = {0, 1, 1},
};

static bool check_row(const sil_path *path, const double *row, sil_error *error) {
    for (size_t i = 0; i < SIL_PATH_COLUMNS; i++) {
        if (row[i] < columns[i].min || row[i] > columns[i].max) {
            return SIL_FAIL(error, "%s is %s; expected a number from %s to %s",
                            sil_path_column_names[i], sil_double_text(row[i]).text,
                            sil_double_text(columns[i].min).text,
                            sil_double_text(columns[i].max).text);
        }
    }
    const double before = path->count > 0 ? path->points[path->count - 1].t : row[0];
    return row[0] >= before || SIL_FAIL(error, "t is %s after %s; expected times that never fall",
                                        sil_double_text(row[0]).text, sil_double_text(before).text);
}

static bool append_point(sil_path *path, const double *row, sil_error *error) {
    if (path->count == MOST_ROWS) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "the path has more than %d rows", MOST_ROWS);
    }
    // The array doubles, so it is full when the count is 0 or a power of two.
    const bool is_full = (path->count & (path->count - 1)) == 0;
    if (is_full) {
        const size_t capacity = path->count > 0 ? 2 * path->count : 1;
        sil_path_point *const grown = realloc(path->points, capacity * sizeof *grown);
        if (grown == NULL) {
            return SIL_FAIL_MEMORY(error, "not enough memory for the path");
        }
        path->points = grown;
    }
    path->points[path->count++] = (sil_path_point){row[0], row[1], row[2], row[3], row[4], row[5]};
    return true;
}

static bool read_points(const char *text, sil_path *path, sil_error *error) {
    sil_csv csv;
    sil_path_header found;
    if (!sil_csv_start(text, SIL_NEEDED_COLUMNS, SIL_CSV_NAMES, &csv, error) ||
        !sil_read_path_header(&csv, &found, error)) {
        return false;
    }
    snprintf(path->note, sizeof path->note, "%s", found.note);
    double row[SIL_PATH_COLUMNS];
    for (size_t i = 0; i < SIL_PATH_COLUMNS; i++) {
        row[i] = columns[i].absent;
    }
    double cells[SIL_PATH_COLUMNS];
    sil_csv_status status;
    while ((status = sil_csv_read_row(&csv, cells, error)) == SIL_CSV_ROW) {
        for (size_t i = 0; i < csv.columns; i++) {
            row[found.columns[i]] = cells[i];
        }
        if (!check_row(path, row, error) || !append_point(path, row, error)) {
            return SIL_FAIL_IN(error, "line %zu: ", csv.line);
        }
    }
    return status == SIL_CSV_END &&
           (path->count > 0 || SIL_FAIL(error, "it has no row of numbers; expected rows of t,x,y"));
}

// The file's name is left out if the note would not fit with it.
static void name_file_in_note(const char *file, sil_path *path) {
    sil_error named;
    sil_set_error(&named, "%s: %s", file, path->note);
    if (path->note[0] != '\0' && strlen(named.message) < sizeof path->note) {
        memcpy(path->note, named.message, strlen(named.message) + 1);
    }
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
    name_file_in_note(file, &read);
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
