// An import's images, and their place in its emitters.
#ifndef SIL_IMPORT_SHEET_H
#define SIL_IMPORT_SHEET_H

#include "import/job.h"

enum { SIL_FALLBACK_PIXELS = 64 };

// Makes `image`, which the import then owns, the emitter's sprite.
void sil_adopt_sheet(sil_import_job *job, sil_image image, sil_desc *desc);

// Packs a list of pixi's textures into the emitter's flipbook, or with an empty list those of the
// options. Gives a frame's size in pixels. What is missing is listed under `key`.
sil_vec2 sil_pack_sheet(sil_import_job *job, const char *key, const cJSON *list, sil_desc *desc);

#endif
