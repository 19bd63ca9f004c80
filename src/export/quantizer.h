// One palette for a whole animation, and dithering that does not flicker where the picture is
// still.
#ifndef SIL_EXPORT_QUANTIZER_H
#define SIL_EXPORT_QUANTIZER_H

#include "sillage/base.h"

// The index after the colours is the clear one.
enum { SIL_QUANTIZER_COLORS = 255, SIL_CLEAR_INDEX = SIL_QUANTIZER_COLORS };

typedef struct sil_quantizer sil_quantizer;

// `background` is kept exactly, and never dithered. NULL when out of memory.
sil_quantizer *sil_create_quantizer(sil_rgba8 background);

// Accepts NULL.
void sil_destroy_quantizer(sil_quantizer *quantizer);

void sil_count_colors(sil_quantizer *quantizer, const sil_rgba8 *pixels, size_t count);

// Once, after the counting. Returns `SIL_QUANTIZER_COLORS` colours.
const sil_rgba8 *sil_choose_palette(sil_quantizer *quantizer);

void sil_dither_row(sil_quantizer *quantizer, const sil_rgba8 *pixels, int width, int y,
                    uint8_t *indices);

#endif
