// TexturePacker's JSON atlases, whose frames pixi files name.
#ifndef SIL_IMPORT_ATLAS_H
#define SIL_IMPORT_ATLAS_H

#include "import/job.h"

// Zeroed, it is none.
typedef struct sil_atlas {
    cJSON *tree;
    const cJSON *frames;
    sil_image image;
} sil_atlas;

// Whether it is a text file with braces, and so no image.
bool sil_may_be_atlas(const char *path);

// Messages start with the path.
bool sil_open_atlas(sil_import_job *job, const char *path, sil_atlas *atlas, sil_error *error);

// The first atlas with that frame in the effect's folder, or else in its images folder.
bool sil_find_atlas(sil_import_job *job, const char *wanted, sil_atlas *atlas);

void sil_close_atlas(sil_atlas *atlas);

// NULL if there is none of that name.
const cJSON *sil_atlas_frame(const sil_atlas *atlas, const char *name);

// The frame upright and untrimmed, to `sil_sdl_free_image`.
bool sil_cut_frame(sil_import_job *job, const sil_atlas *atlas, const cJSON *frame,
                   sil_image *image, sil_error *error);

#endif
