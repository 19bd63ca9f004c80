// The field as pixels: on any scale, with its walls and contours.
#ifndef SIL_STUDIO_LAB_PORTRAIT_H
#define SIL_STUDIO_LAB_PORTRAIT_H

#include "app/picture.h"
#include "studio/history.h"
#include "studio/lab/scale.h"

#define SIL_WALL_COLOR                                                                             \
    { 122, 130, 150, 255 }

enum { SIL_PORTRAIT_SHADES = 1024 };

typedef struct sil_portrait_style {
    sil_scale scale;
    bool shows_contours;
    bool shows_cells; // As squares, not blended.
} sil_portrait_style;

// Starts zeroed.
typedef struct sil_portrait {
    sil_image image; // The whole grid, opaque.
    sil_rgba8 palette[SIL_PORTRAIT_SHADES];
    sil_buffer pixels, samples, columns, rows, particles;
    sil_canvas *canvas;
} sil_portrait;

// An automatic scale first follows the field's peak.
bool sil_paint_portrait(sil_portrait *portrait, const sil_field *field, sil_portrait_style *style,
                        int width, int height, sil_error *error);

// Adds the scene's particles to a painted portrait.
bool sil_paint_portrait_particles(sil_portrait *portrait, const sil_scene *scene,
                                  const sil_effect_file *effects, sil_sprites *sprites,
                                  sil_error *error);

void sil_free_portrait(sil_portrait *portrait);

#endif
