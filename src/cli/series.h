// What `sillage field` runs: a scene with its series, or one for each value of a sweep.
#ifndef SIL_CLI_SERIES_H
#define SIL_CLI_SERIES_H

#include <stdio.h>

#include "cli/load.h"

// The scene of the command line, with its --initial. Starts zeroed.
typedef struct cli_field_scene {
    sil_scene_file file;
    sil_sprites *images;
    size_t species; // That of --species.
} cli_field_scene;

// Close the scene after a failure too.
bool open_field_scene(const cli_arguments *arguments, const sil_host *host, cli_field_scene *scene,
                      sil_error *error);
void close_field_scene(cli_field_scene *scene);

// Writes the header, and a row for tick 0, for each --every ticks, and for the last. Gives the
// scene after --ticks, or NULL. It stops early once a write has failed.
sil_scene *run_series(const sil_scene_def *def, const cli_arguments *arguments, FILE *out,
                      sil_error *error);

// The values of --sweep.
typedef struct cli_sweep {
    char *key;
    char **overrides; // KEY=VALUE for each.
    size_t count;
} cli_sweep;

// Cuts KEY=V1,V2,... at the commas outside JSON's brackets and strings. Free it after a failure
// too.
bool split_sweep(const char *text, cli_sweep *sweep, sil_error *error);
void free_sweep(cli_sweep *sweep);

// Checks every value, and then writes all their series to `name`, whole or not at all.
bool run_sweep(const cli_sweep *sweep, const cli_arguments *arguments, const sil_host *host,
               const char *name, sil_error *error);

#endif
