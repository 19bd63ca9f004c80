// The field as pixels: on any scale, with its walls, contours and slow regions.
#ifndef SIL_STUDIO_LAB_FIELD_IMAGE_H
#define SIL_STUDIO_LAB_FIELD_IMAGE_H

#include "player/picture.h"
#include "studio/history.h"
#include "studio/lab/scale.h"

#define SIL_WALL_COLOR                                                                             \
    { 122, 130, 150, 255 }

enum { SIL_FIELD_IMAGE_SHADES = 1024 };

typedef struct sil_field_image_style {
    sil_scale scale; // For each species that has none of its own.
    bool shows_contours;
    bool shows_cells; // As squares, not blended.
    size_t species;   // Whose contours and diffusion are shown.
    bool is_alone;    // The other species are left out.
} sil_field_image_style;

// Starts zeroed.
typedef struct sil_field_image {
    sil_image image; // The whole grid, opaque.
    sil_rgba8 palette[SIL_FIELD_IMAGE_SHADES];
    sil_scale scales[SIL_MAX_SPECIES]; // Of the species that were last shown.
    sil_buffer pixels, samples, columns, rows, particles;
    sil_canvas *canvas;
} sil_field_image;

// An automatic scale first follows each species' peak. Cells whose diffusion is below the field's
// highest are hatched, the slower the stronger.
bool sil_paint_field_image(sil_field_image *field_image, const sil_field *field,
                           sil_field_image_style *style, int width, int height, sil_error *error);

// Adds the scene's particles and colliders, behind its walls, to an image of its field.
bool sil_paint_field_image_particles(sil_field_image *field_image, const sil_scene *scene,
                                     const sil_effect_file *effects, sil_sprites *sprites,
                                     sil_error *error);

void sil_free_field_image(sil_field_image *field_image);

#endif
