// `sample --events`: an effect's hits and deaths as CSV, in order of time.
#ifndef SIL_CLI_EVENTS_H
#define SIL_CLI_EVENTS_H

#include <stdio.h>

#include "io/tables/path_file.h"

#define EVENTS_HEADER "time,kind,emitter,id,x,y,vx,vy,nx,ny,collider"

// Plays a system that has just started until `end`. Fails only when out of memory: a failed write
// stays marked on the stream.
bool print_events(FILE *out, sil_system *system, const sil_path *path, double end,
                  sil_error *error);

#endif
