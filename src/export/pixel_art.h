// Drawing a picture as pixel art: particles on whole pixels, and an alpha of 0 or 255.
#ifndef SIL_EXPORT_PIXEL_ART_H
#define SIL_EXPORT_PIXEL_ART_H

#include "export/export.h"

// Soft sprites are drawn with this many samples across a pixel.
enum { SIL_PIXEL_ART_SAMPLES = 4 };

// A pixel of light over black, and how much of the background it hides. Light alone hides nothing.
typedef struct sil_shade {
    float rgb[3];
    float cover;
} sil_shade;

// As `sil_draw_picture`, for a picture of one panel. It leaves the palette to the caller.
bool sil_draw_pixel_art(const sil_host *host, sil_canvas *canvas, sil_sprites *sprites,
                        const sil_picture *picture, const sil_pixel_art *art, sil_rgba8 *pixels,
                        sil_error *error);

// The first half of that, in pixel_layers.c: blends the picture into `shades`, which start as
// zeros.
bool sil_draw_pixel_layers(const sil_host *host, sil_canvas *canvas, sil_sprites *sprites,
                           const sil_picture *picture, sil_shade *shades, sil_error *error);

// How far the value at (x, y) stands above its neighbours on both sides, across or down: 0 in a
// smooth area or on a slope, and 1 for a speck or a line that is one or two pixels thick.
float sil_thinness_at(const float *values, int width, int height, int x, int y);

#endif
