// An emitter's path: a table of t, x, y, joined by straight lines. A header may also name the
// columns rotation_degrees, scale and amount.
#ifndef SIL_IO_TABLES_PATH_FILE_H
#define SIL_IO_TABLES_PATH_FILE_H

#include "sillage/system.h"

typedef struct sil_path_point {
    double t, x, y, rotation_degrees, scale, amount;
} sil_path_point;

// At least one point, with times that never fall. Free it with `sil_free_path`.
typedef struct sil_path {
    sil_path_point *points;
    size_t count;
    char note[256]; // What was assumed in reading the file, for its user; empty if nothing.
} sil_path;

bool sil_load_path(const char *file, sil_path *path, sil_error *error);

void sil_free_path(sil_path *path);

// The path stands still before its first time and after its last. Of rows that share a time, the
// last holds from then on. Without points, the emitter is at the origin. `distance` is left 0.
sil_emitter_state sil_path_at(const sil_path *path, double t);

#endif
