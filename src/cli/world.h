// The world in which `sample` and `render` play an effect.
#ifndef SIL_CLI_WORLD_H
#define SIL_CLI_WORLD_H

#include "cli/options.h"

// Zeroed, it is none.
typedef struct cli_world {
    sil_scene *scene; // Never stepped, so that its world stays a function of time.
    sil_world *world;
} cli_world;

// Whether there is a --world, or a --set of one of a world's keys.
bool wants_world(const cli_arguments *arguments);

// The scene's world, with its walls and wind. Close it after a failure too.
bool create_world(const sil_scene_def *def, cli_world *world, sil_error *error);

// The world that the command line wants, which must have what `effect` needs. If it wants none, an
// effect with a world's keys gets a note. Close it after a failure too.
bool open_world(const cli_arguments *arguments, const sil_effect *effect, bool is_drawn,
                const sil_host *host, cli_world *world, sil_error *error);

// No system may play in it afterwards.
void close_world(cli_world *world);

#endif
