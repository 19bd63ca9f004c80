// A sprite as the rasteriser reads it: premultiplied copies at many widths and heights.
#ifndef SIL_DRAW_TEXTURE_H
#define SIL_DRAW_TEXTURE_H

#include "sillage/canvas.h"

enum {
    // Texels around each copy, so that a sample far outside can be clamped to a whole cell.
    SIL_TEXTURE_BORDER = 2,
    SIL_MAX_TEXTURE_STEPS = 24,
    // Lengths below this find their step in a table.
    SIL_TABLED_LENGTHS = 128,
};

// One copy. Each entry holds a texel in its low byte and the texel below in its high byte, so two
// neighbours, one load, are all that a bilinear sample needs.
typedef struct sil_mip {
    uint16_t *entries; // NULL where this size is not kept.
    size_t plane_size;
    int planes; // Alpha alone for a white sprite; alpha and grey; or alpha, red, green and blue.
    int width, height, stride;
    // The sprite reaches its edge, so the border repeats the edge and the quad's outline cuts it.
    // Otherwise the border is clear.
    bool hard_edged;
    // With the sprite from -1 to 1 both ways, samples are clear outside this box and this circle.
    sil_vec2 reach;
    float radius;
} sil_mip;

// The sizes that are kept along one axis, largest first.
typedef struct sil_texture_axis {
    int sizes[SIL_MAX_TEXTURE_STEPS];
    int count;
    uint8_t step_for_length[SIL_TABLED_LENGTHS];
} sil_texture_axis;

struct sil_texture {
    sil_host host;
    sil_texture_axis across, down;
    sil_mip mips[]; // `down.count` rows of `across.count`.
};

// The finest copy that does not shimmer on a quad of this many pixels.
const sil_mip *sil_choose_mip(const sil_texture *texture, float width, float height);

#endif
