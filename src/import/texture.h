// Finding and decoding the images that a file embeds or names.
#ifndef SIL_IMPORT_TEXTURE_H
#define SIL_IMPORT_TEXTURE_H

#include "import/job.h"

// Each gives an image to `sil_sdl_free_image`, or the cause. One past a limit also fails the job.
bool sil_read_texture(sil_import_job *job, const char *path, sil_image *image, sil_error *error);

// From base64 of an image file, with or without gzip or zlib between.
bool sil_unpack_texture(sil_import_job *job, const char *base64, sil_image *image,
                        sil_error *error);

// Looks only in the effect's folder and below it, whatever the name says.
bool sil_find_texture(sil_import_job *job, const char *name, sil_image *image, sil_error *error);

// The path of such a file, if there is one.
bool sil_locate_texture(const char *folder, const char *name, char path[SIL_PATH_CAPACITY]);

#endif
