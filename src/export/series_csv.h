// A run's ledger and probes as CSV. A failed write stays marked on the stream.
#ifndef SIL_EXPORT_SERIES_CSV_H
#define SIL_EXPORT_SERIES_CSV_H

#include <stdio.h>

#include "sillage/scene.h"

void sil_write_series_header(FILE *out, const sil_scene_def *def);

// `readings` has one for each of `def`'s probes. NaN leaves its cell empty.
void sil_write_series_row(FILE *out, const sil_scene_def *def, uint64_t tick, sil_ledger ledger,
                          const double *readings);

#endif
