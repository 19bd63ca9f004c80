// An emitter's path: a table of t, x, y, joined by straight lines.
#ifndef SIL_IO_PATH_FILE_H
#define SIL_IO_PATH_FILE_H

#include "sillage/base.h"

typedef struct sil_path_point {
    double t, x, y;
} sil_path_point;

// At least one point, with times that never fall. Free it with `sil_free_path`.
typedef struct sil_path {
    sil_path_point *points;
    size_t count;
} sil_path;

bool sil_load_path(const char *file, sil_path *path, sil_error *error);

void sil_free_path(sil_path *path);

// The path stands still before its first time and after its last. Of rows that share a time, the
// last holds from then on.
sil_vec2 sil_path_at(const sil_path *path, double t);

#endif
