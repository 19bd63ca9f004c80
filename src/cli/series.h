// A run's ledger and probes as CSV.
#ifndef SIL_CLI_SERIES_H
#define SIL_CLI_SERIES_H

#include <stdio.h>

#include "cli/options.h"

// Writes a row for tick 0, for each --every ticks, and for the last. Gives the scene
// after --ticks, or NULL. It stops early once a write has failed.
sil_scene *run_series(sil_scene_def def, const cli_arguments *arguments, FILE *out,
                      sil_error *error);

#endif
