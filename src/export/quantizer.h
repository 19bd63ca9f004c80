// One palette for a whole animation, and dithering that does not flicker where the picture is
// still.
#ifndef SIL_EXPORT_QUANTIZER_H
#define SIL_EXPORT_QUANTIZER_H

#include "export/palette.h"

// A GIF's index after its colours is the clear one.
enum { SIL_GIF_COLORS = 255, SIL_CLEAR_INDEX = SIL_GIF_COLORS };

typedef enum sil_quantizer_style {
    SIL_QUANTIZE_SMOOTH,  // Fine dithering of colour and alpha, which should not be noticed.
    SIL_QUANTIZE_FLAT,    // The colour that looks nearest.
    SIL_QUANTIZE_PATTERNS // The same, with a coarse pattern halfway between two colours.
} sil_quantizer_style;

typedef struct sil_quantizer sil_quantizer;

// The palette starts with `fixed`, and gets at most `colors` in all. NULL when out of memory.
sil_quantizer *sil_create_quantizer(const sil_export_palette *fixed, int colors,
                                    sil_quantizer_style style);

// Accepts NULL.
void sil_destroy_quantizer(sil_quantizer *quantizer);

void sil_count_colors(sil_quantizer *quantizer, const sil_rgba8 *pixels, size_t count);

// Once, after the counting.
const sil_export_palette *sil_choose_palette(sil_quantizer *quantizer);

sil_rgba8 sil_nearest_color(const sil_quantizer *quantizer, sil_rgba8 color);

// Makes each pixel clear or a colour of the palette. `indices` may be NULL.
void sil_quantize(sil_quantizer *quantizer, sil_rgba8 *pixels, int width, int height,
                  uint8_t *indices);

// Bayer's matrix with a side of 2 to the power `bits`, between 0 and 1.
float sil_dither_threshold(int x, int y, int bits);

#endif
