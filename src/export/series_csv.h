// A run's ledgers and probes as CSV. A failed write stays marked on the stream.
#ifndef SIL_EXPORT_SERIES_CSV_H
#define SIL_EXPORT_SERIES_CSV_H

#include <stdio.h>

#include "sillage/scene.h"

// The columns follow from `def`'s probes, species and reactions.
void sil_write_series_header(FILE *out, const sil_scene_def *def);

// There is a ledger for each species, and for each in turn a reading of every probe. NaN leaves a
// reading's cell empty.
void sil_write_series_row(FILE *out, const sil_scene_def *def, uint64_t tick,
                          const sil_ledger *ledgers, const double *readings);

// A sweep's column, with its comma, goes before the header and before each row. A value that is no
// number is kept from being read as a formula.
void sil_write_sweep_heading(FILE *out, const sil_scene_def *def, const char *key);
void sil_write_sweep_value(FILE *out, const char *value);

#endif
