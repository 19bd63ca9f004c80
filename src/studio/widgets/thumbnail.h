// Small pictures of the built-in effects and sprites.
#ifndef SIL_STUDIO_WIDGETS_THUMBNAIL_H
#define SIL_STUDIO_WIDGETS_THUMBNAIL_H

#include "sillage/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sil_thumbnails sil_thumbnails;

// NULL when out of memory. An effect is prepared when it is first drawn.
sil_thumbnails *sil_create_thumbnails(void);

// Accepts NULL.
void sil_destroy_thumbnails(sil_thumbnails *thumbnails);

// The built-in effects, and then the starters.
size_t sil_thumbnail_count(void);
const char *sil_thumbnail_name(size_t index);

// Effect `index` of those, framed and opaque, at any `seconds` from 0 on: one that ends
// plays again, and one that emits by distance travels.
bool sil_draw_thumbnail(sil_thumbnails *thumbnails, size_t index, double seconds, int width,
                        int height, sil_rgba8 *pixels, sil_error *error);

// `sprite`, centred in a square of clear pixels, with each the mean of the texels that it covers.
void sil_shrink_sprite(const sil_image *sprite, int side, sil_rgba8 *pixels);

#ifdef __cplusplus
}
#endif

#endif
