// The file that the player's scene comes from: reading it, and noticing when to read it again.
#ifndef SIL_PLAYER_SOURCE_H
#define SIL_PLAYER_SOURCE_H

#include "player/sprites.h"
#include "player/watch.h"

// The default options, with the importers and a decoder for pictures.
sil_load_options sil_program_load_options(void);

// `seed` is added to that of each system, and of the agents.
void sil_set_host_and_seed(sil_scene_file *scene, const sil_host *host, uint64_t seed);

// An imported effect was made for another screen than the habitat, so it gets a view of its own:
// what it covers when played at the origin, with a margin. Returns false, and leaves `view` alone,
// unless `scene` was read from a file in another program's format at `path`.
bool sil_frame_import(const char *path, const sil_scene_file *scene, sil_bounds *view);

// Zeroed, it is no source. What `options` points to stays the caller's.
typedef struct sil_source {
    char *name; // An effect's or a scene's path, or a preset's name.
    sil_load_options options;
    uint64_t seed;    // Added to each system's.
    sil_watch *watch; // On the files that the last reading asked for, even if it failed.
    bool is_framed;   // It is an imported effect, so `view` is shown instead of the field.
    sil_bounds view;
} sil_source;

bool sil_open_source(sil_source *source, const char *name, const sil_load_options *options,
                     uint64_t seed, sil_error *error);

void sil_close_source(sil_source *source);

// Reads the scene, and into a fresh set its sprites. NULL on failure, with nothing to free.
sil_sprites *sil_read_source(sil_source *source, const sil_host *host, sil_scene_file *scene,
                             sil_error *error);

// Whether one of its files has changed since it was read, or last asked.
bool sil_source_has_changed(sil_source *source);

#endif
