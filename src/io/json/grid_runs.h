// A grid inside a scene file: rows of text such as "12*0 0.25 3*1", in which N*V is N cells of V.
#ifndef SIL_IO_JSON_GRID_RUNS_H
#define SIL_IO_JSON_GRID_RUNS_H

#include "io/json/json.h"
#include "io/json/text_builder.h"
#include "io/tables/grid_file.h"

// `rows` is an array of `shape.height` strings, the bottom row first.
bool sil_read_grid_runs(sil_json rows, sil_grid_shape shape, double *cells, sil_error *error);

// The array, a row to a line, with every bit of every value.
void sil_write_grid_runs(sil_text_builder *out, sil_grid_shape shape, const double *cells,
                         const char *indent);

size_t sil_count_grid_runs(sil_grid_shape shape, const double *cells);

#endif
