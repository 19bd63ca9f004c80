// The effect or scene that a command line names, with its --set and --seed.
#ifndef SIL_CLI_LOAD_H
#define SIL_CLI_LOAD_H

#include "cli/options.h"
#include "cli/report.h"
#include "io/tables/path_file.h"
#include "player/advice.h"
#include "player/sprites.h"

sil_load_options load_options_of(const cli_arguments *arguments);

sil_window_options window_options_of(const cli_arguments *arguments, const sil_host *host);

// Fails for a misspelt built-in sprite, and warns of an image that cannot be read.
bool check_sprite_names(const char *source, const sil_effect_file *effect, sil_error *error);

// If the command line wants a world, the overrides of a field or a world are left to that.
bool load_effect(const cli_arguments *arguments, sil_effect_file *effect, sil_error *error);

// The file of --path, or a path with no points.
bool load_path(const cli_arguments *arguments, sil_path *path, sil_error *error);

// `source` is NULL for the habitat.
bool load_scene(const char *source, const sil_load_options *options, uint64_t seed,
                const sil_host *host, sil_scene_file *scene, sil_error *error);

typedef enum cli_part { PART_OPERAND, PART_WORLD } cli_part;

// The operand or the scene of --world, each with the overrides that are its own. Without --world,
// the operand takes them all, and the world is the habitat's.
bool load_part(const cli_arguments *arguments, cli_part part, const sil_host *host,
               sil_scene_file *scene, sil_error *error);

// The scene's sprites, or NULL with a message that starts with `source`.
sil_sprites *load_sprites(const char *source, const sil_scene_file *scene, sil_error *error);

// Only the pixels of image shapes, for a command that draws nothing. They live as long as the set.
sil_sprites *load_scene_pixels(const char *source, const sil_scene_file *scene, sil_error *error);
sil_sprites *load_effect_pixels(const char *source, sil_effect_file *effect, sil_error *error);

// The scene after `ticks` ticks, with progress shown. NULL on failure, as when its field stops.
sil_scene *run_scene(const sil_scene_def *def, uint64_t ticks, sil_error *error);

// One tick. Any advice on the run goes to standard error. Fails if the field has stopped.
bool step_and_advise(sil_scene *scene, sil_advice *advice, cli_progress *progress,
                     sil_error *error);

#endif
