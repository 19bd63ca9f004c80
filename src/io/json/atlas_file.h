// The files behind an emitter's sprite.
#ifndef SIL_IO_JSON_ATLAS_FILE_H
#define SIL_IO_JSON_ATLAS_FILE_H

#include "sillage/io.h"

#ifdef __cplusplus
extern "C" {
#endif

// As `sil_load_atlas`, and keeps the file's bytes, which the caller frees after a failure too.
sil_atlas *sil_read_atlas(const sil_host *host, const char *path, sil_text *bytes,
                          sil_error *error);

// Tells `visit` of each file that the emitter's sprite is read from: none, an image, or an atlas
// and then its image. They may be missing. Fails only for lack of memory.
// A shape's image counts too.
bool sil_list_sprite_files(const char *directory, const sil_desc *desc,
                           void (*visit)(const char *path, void *user), void *user);

#ifdef __cplusplus
}
#endif

#endif
