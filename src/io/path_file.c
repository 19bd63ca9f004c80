#include "io/path_file.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "io/csv.h"
#include "io/text_file.h"
#include "sillage/system.h"

enum { MOST_BYTES = 64 * 1024 * 1024, COLUMNS = 3 };

static const char *const names[COLUMNS] = {"t", "x", "y"};

static bool check_row(const sil_path *path, const double *row, sil_error *error) {
    for (size_t i = 0; i < COLUMNS; i++) {
        const double limit = i == 0 ? SIL_MAX_SECONDS : SIL_MAX_COORDINATE;
        if (fabs(row[i]) > limit) {
            return SIL_FAIL(error, "%s is %s; expected a number from %s to %s", names[i],
                            sil_double_text(row[i]).text, sil_double_text(-limit).text,
                            sil_double_text(limit).text);
        }
    }
    const double before = path->count > 0 ? path->points[path->count - 1].t : row[0];
    return row[0] >= before || SIL_FAIL(error, "t is %s after %s; expected times that never fall",
                                        sil_double_text(row[0]).text, sil_double_text(before).text);
}

static bool append_point(sil_path *path, const double *row, sil_error *error) {
    const bool is_full = (path->count & (path->count - 1)) == 0;
    if (is_full) {
        const size_t capacity = path->count > 0 ? 2 * path->count : 1;
        sil_path_point *const grown = realloc(path->points, capacity * sizeof *grown);
        if (grown == NULL) {
            return SIL_FAIL(error, "not enough memory for the path");
        }
        path->points = grown;
    }
    path->points[path->count++] = (sil_path_point){row[0], row[1], row[2]};
    return true;
}

static bool read_points(const char *text, sil_path *path, sil_error *error) {
    sil_csv csv = sil_csv_start(text, COLUMNS);
    if (!sil_csv_use_names(&csv, names, error)) {
        return false;
    }
    double row[COLUMNS];
    sil_csv_status status;
    while ((status = sil_csv_read_row(&csv, row, error)) == SIL_CSV_ROW) {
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

sil_vec2 sil_path_at(const sil_path *path, double t) {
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
    if (passed == 0 || passed == path->count) {
        return (sil_vec2){(float)from.x, (float)from.y};
    }
    const sil_path_point to = path->points[passed];
    const double share = (t - from.t) / (to.t - from.t);
    return (sil_vec2){(float)(from.x + (to.x - from.x) * share),
                      (float)(from.y + (to.y - from.y) * share)};
}
