// The images that a foreign file embeds or names, and the sprites that are made of them.
#ifndef SIL_IMPORT_TEXTURE_H
#define SIL_IMPORT_TEXTURE_H

#include "import/job.h"

enum { SIL_MOST_TEXTURE_BYTES = 32 << 20, SIL_FALLBACK_PIXELS = 64 };

// These four give an image for `sil_sdl_free_image`, or the cause in `error`, which may not be
// NULL. An import can do without a texture, so they fail the job only if the image is too large or
// memory runs out.
bool sil_decode_texture(sil_import_job *job, const void *bytes, size_t size, sil_image *image,
                        sil_error *error);
bool sil_read_texture(sil_import_job *job, const char *path, sil_image *image, sil_error *error);

// From base64 of an image file, with or without gzip or zlib between.
bool sil_unpack_texture(sil_import_job *job, const char *base64, sil_image *image,
                        sil_error *error);

// Looks only in the effect's folder and below it, whatever the name says.
bool sil_find_texture(sil_import_job *job, const char *name, sil_image *image, sil_error *error);

// The path of such a file, if there is one.
bool sil_locate_texture(const char *folder, const char *name, char path[SIL_PATH_CAPACITY]);

// tiff.c. Particle Designer embeds TIFF images.
bool sil_is_tiff(const uint8_t *bytes, size_t size);

// As straight RGBA. The header is checked before anything is decoded.
bool sil_decode_tiff(const uint8_t *bytes, size_t size, sil_image *image, sil_error *error);

// sheet.c. Makes `image`, which the import then owns, the emitter's sprite.
void sil_adopt_sheet(sil_import_job *job, sil_image image, sil_desc *desc);

// Packs textures into the emitter's flipbook: those of the options, or else those that `list` names
// as pixi does. Returns a frame's size in pixels. Missing ones are listed as lost under `key`.
sil_vec2 sil_pack_sheet(sil_import_job *job, const char *key, const cJSON *list, sil_desc *desc);

#endif
