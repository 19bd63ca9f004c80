// Where the window's scene comes from: enough to read it again, and to know when to.
#ifndef SIL_PLAYER_SOURCE_H
#define SIL_PLAYER_SOURCE_H

#include "player/sprites.h"
#include "player/watch.h"

// The default options, with a decoder for pictures.
sil_load_options sil_program_load_options(void);

// Zeroed, it is no source. What `options` points to stays the caller's.
typedef struct sil_source {
    char *name; // An effect's or a scene's path, or a preset's name.
    sil_load_options options;
    uint64_t seed;    // Added to each system's.
    sil_watch *watch; // Of the files that the last reading needed, also one that it failed at.
    bool is_framed;   // It is an imported effect, and the window shows
    sil_bounds view;  // this instead of the field.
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
