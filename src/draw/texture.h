// A sprite as the rasteriser reads it: premultiplied copies, or mips, at many widths and heights.
// Width and height shrink independently, so that a stretched quad stays sharp. A step is one size
// along one axis.
#ifndef SIL_DRAW_TEXTURE_H
#define SIL_DRAW_TEXTURE_H

#include "core/wide.h"
#include "sillage/canvas.h"

enum {
    // Texels around each copy, so that a sample far outside can be clamped to 2 by 2 texels of
    // border.
    SIL_TEXTURE_BORDER = 2,
    SIL_MAX_TEXTURE_STEPS = 24,
    // Lengths below this find their step in a table.
    SIL_TABLED_LENGTHS = 128,
};

// A copy any finer than this would shimmer.
#define SIL_MAX_TEXELS_PER_PIXEL (4.0F / 3)

// One copy. Each entry holds a texel in its low byte and the texel below in its high byte, so one
// load of two neighbouring entries gives the four texels of a bilinear sample.
typedef struct sil_mip {
    uint16_t *entries; // NULL where this size is not kept.
    size_t plane_size;
    int planes; // Alpha alone for a white sprite; alpha and grey; or alpha, red, green and blue.
    int width, height, stride;
    // The last entry that a sample may start at, and the distance between entries. Each holds the
    // value across in its low 16 bits, and the value down in its high 16 bits.
    uint32_t last_cell, cell_strides;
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

// A whole sprite, or one cell of a flipbook. It shares no texel with its neighbours.
typedef struct sil_cell {
    sil_texture_axis across, down;
    sil_mip mips[]; // `down.count` rows of `across.count`.
} sil_cell;

struct sil_texture {
    sil_host host;
    uint32_t columns, rows, cell_count;
    bool is_sequence;  // The cells are an atlas's frames, and no grid.
    const float *ends; // Of those, as in `sil_sequence`.
    sil_cell *cells[]; // In reading order.
};

// A frame past the last shows the last.
SIL_INLINE const sil_cell *sil_cell_of(const sil_texture *texture, uint32_t frame) {
    return texture->cells[frame < texture->cell_count ? frame : texture->cell_count - 1];
}

SIL_INLINE int sil_search_step(const sil_texture_axis *axis, int length) {
    int step = 0;
    while (step + 1 < axis->count && axis->sizes[step] > length) {
        step++;
    }
    return step;
}

SIL_INLINE int sil_step_for(const sil_texture_axis *axis, int length) {
    return length < SIL_TABLED_LENGTHS ? axis->step_for_length[length]
                                       : sil_search_step(axis, length);
}

// The finest copy within this many texels, or the nearest to it that is kept.
SIL_INLINE const sil_mip *sil_choose_mip(const sil_cell *cell, int width, int height) {
    int column = sil_step_for(&cell->across, width);
    int row = sil_step_for(&cell->down, height);
    while (cell->mips[row * cell->across.count + column].entries == NULL) {
        if (column > row) {
            column--;
        } else {
            row--;
        }
    }
    return &cell->mips[row * cell->across.count + column];
}

// Whether a texture can be made of `image`, which may be NULL.
bool sil_check_sprite_image(const sil_image *image, sil_error *error);

#endif
