// TIFF, which Particle Designer embeds.
#ifndef SIL_IMPORT_TIFF_H
#define SIL_IMPORT_TIFF_H

#include "sillage/base.h"

bool sil_is_tiff(const uint8_t *bytes, size_t size);

// As straight RGBA, to `sil_sdl_free_image`. The header is checked before anything is decoded.
bool sil_decode_tiff(const uint8_t *bytes, size_t size, sil_image *image, sil_error *error);

#endif
