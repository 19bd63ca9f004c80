// Drawing stamps on a tile.
//
// Every instruction set visits the same pixels, whole strips across and pairs of rows down, and
// steps through the sprite in whole numbers, so all give the same bits.
#include "draw/blend.h"

enum {
    // From this many pixels of box, it pays to find the rows that each strip needs.
    TRIMMED_AREA = 300,
    // Preparing several pieces before drawing any lets the processor overlap their loads from
    // memory.
    PIECES_AT_ONCE = 16,
};

// Known when the loops are compiled, so that the common cases pay for nothing else.
typedef struct blend_variant {
    int planes;
    sil_blend blend;
    bool general; // Looks for hard edges, the clip and an alpha plane.
} blend_variant;

// Texel coordinates for each pixel of a patch, or a step in them.
typedef struct cursor {
    wi u, v;
} cursor;

SIL_INLINE cursor advance(cursor at, cursor step) {
    return (cursor){wi_add(at.u, step.u), wi_add(at.v, step.v)};
}

SIL_INLINE cursor times(cursor step, wi count) {
    return (cursor){wi_mul(step.u, count), wi_mul(step.v, count)};
}

// The part of a stamp that lies on a tile, in whole strips and pairs of rows.
typedef struct piece {
    cursor start, per_column, per_row;
    const sil_stamp *stamp;
    int left, top, columns, rows;
} piece;

SIL_INLINE wi to_fixed(wf texels) {
    return wf_truncate(wf_mul(wf_confine(texels, -24000, 24000), wf_set(SIL_TEXEL_UNIT)));
}

// From the stamp's centre to a pixel of the piece.
SIL_INLINE sil_vec2 offset_of(const piece *part, int column, int row) {
    return (sil_vec2){(float)(part->left + column) + 0.5F - part->stamp->centre.x,
                      (float)(part->top + row) + 0.5F - part->stamp->centre.y};
}

// One texel coordinate at `offset`, where `half` is half of the texels along `gradient`.
SIL_INLINE wi texel_at(sil_vec2 offset, sil_vec2 gradient, float half) {
    const float texels = (gradient.x * offset.x + gradient.y * offset.y + 1) * half;
    return to_fixed(wf_set(texels + (SIL_TEXTURE_BORDER - 0.5F)));
}

// This fits 32 bits, since a stamp has a least thickness and its copy is chosen to suit its size.
SIL_INLINE wi texel_step(float gradient, float half) {
    return wf_truncate(wf_mul(wf_set(gradient), wf_set(half * SIL_TEXEL_UNIT)));
}

SIL_INLINE void cut_piece(const sil_stamp *stamp, sil_pixel_box tile, piece *part) {
    part->stamp = stamp;
    part->left = sil_max_int(stamp->box.left, tile.left) & -SIL_STRIP_WIDTH;
    part->top = sil_max_int(stamp->box.top, tile.top) & -2;
    part->columns = (sil_min_int(stamp->box.right, tile.right) - part->left + 3) & -4;
    part->rows = (sil_min_int(stamp->box.bottom, tile.bottom) - part->top + 1) & -2;
    // Stepping from the middle halves both the error and the range that the coordinates need.
    const int column = part->columns >> 1;
    const int row = part->rows >> 1;
    const sil_vec2 offset = offset_of(part, column, row);
    const sil_vec2 half = {(float)stamp->mip->width / 2, (float)stamp->mip->height / 2};
    const cursor middle = {texel_at(offset, stamp->across, half.x),
                           texel_at(offset, stamp->down, half.y)};
    const cursor per_column = {texel_step(stamp->across.x, half.x),
                               texel_step(stamp->down.x, half.y)};
    const cursor per_row = {texel_step(stamp->across.y, half.x), texel_step(stamp->down.y, half.y)};
    part->start = advance(
        advance(middle, times(per_column, wi_sub(lane_columns(), wi_set((uint32_t)column)))),
        times(per_row, wi_sub(lane_rows(), wi_set((uint32_t)row))));
    part->per_column = per_column;
    part->per_row = per_row;
}

// What the loop needs of a stamp, copied so that stores to the tile cannot change it.
typedef struct stamp_inputs {
    wi last_cell, cell_strides;
    cursor per_patch, sideways;
    wf color[3];
    wf opacity;
    const uint16_t *entries;
    size_t plane_size;
    mask outline;
    bool masked, keeps_alpha;
} stamp_inputs;

// Each pixel's cell: the index in a plane of the 2 by 2 texels that it mixes.
SIL_INLINE wi cell_at(const stamp_inputs *with, cursor at) {
    return wi_dot_halves(wi_clamp_halves(wi_join_high_halves(at.u, at.v), with->last_cell),
                         with->cell_strides);
}

// Each plane's value, from 0 to 1 / SIL_PER_FULL_SAMPLE.
SIL_INLINE void sample(const stamp_inputs *with, int planes, const uint32_t *cells, cursor at,
                       wf values[4]) {
    for (int plane = 0; plane < planes; plane++) {
        const wi texels = wi_gather_halves(with->entries + (size_t)plane * with->plane_size, cells);
        values[plane] = wf_mix_texels(texels, at.u, at.v);
    }
}

// Only a patch taller than a pair of rows can overhang its span.
SIL_INLINE void put(float *at, wf value, int rows_left) {
    if (SIL_PATCH_HEIGHT > 2) {
        const wm in_span = wi_sign(wi_sub(lane_rows(), wi_set((uint32_t)rows_left)));
        value = wf_select(in_span, value, wf_load(at));
    }
    wf_store(at, value);
}

// `opacity` weighs the sprite's alpha, and `strength` its colour.
SIL_INLINE void blend(float *pixels, const stamp_inputs *with, blend_variant kind,
                      const wf values[4], wf opacity, wf strength, int rows_left) {
    const wf alpha = wf_mul(values[0], opacity);
    const wf uncovered = uncovered_at(pixels, kind.blend, kind.general && with->keeps_alpha);
    for (int channel = 0; channel < 3; channel++) {
        float *at = pixels + (size_t)channel * SIL_PLANE_SIZE;
        const wf under = wf_load(at);
        const wf light =
            wf_mul(wf_mul(values[plane_for(channel, kind.planes)], strength), with->color[channel]);
        if (kind.blend == SIL_BLEND_ALPHA && kind.planes == 1) {
            put(at, wf_add(under, wf_mul(alpha, wf_sub(with->color[channel], under))), rows_left);
        } else {
            put(at, blended(kind.blend, under, light, alpha, uncovered), rows_left);
        }
    }
    if (kind.general && kind.blend != SIL_BLEND_ADDITIVE && with->keeps_alpha) {
        float *at = pixels + (size_t)3 * SIL_PLANE_SIZE;
        put(at, wf_add(wf_load(at), wf_mul(alpha, wf_sub(wf_set(1), wf_load(at)))), rows_left);
    }
}

// Writes the cells for `rows` rows of a strip, and returns where they end. Finding them ahead
// splits a long chain of dependent work in two, which the processor overlaps better.
SIL_INLINE uint32_t *find_cells(const stamp_inputs *with, cursor at, int rows, uint32_t *cells) {
    for (int row = 0; row < rows; row += SIL_PATCH_HEIGHT, cells += WF_LANES) {
        wi_store(cells, cell_at(with, at));
        at = advance(at, with->per_patch);
    }
    return cells;
}

// Draws those rows from (x, y) in the picture, which is at `pixels`, and returns the same.
SIL_INLINE const uint32_t *draw_span(float *pixels, const stamp_inputs *with, blend_variant kind,
                                     cursor at, int x, int y, int rows, const uint32_t *cells) {
    for (int row = 0; row < rows; row += SIL_PATCH_HEIGHT, cells += WF_LANES) {
        wf values[4];
        sample(with, kind.planes, cells, at, values);
        wf opacity = with->opacity;
        wf unit_opacity = wf_set(SIL_PER_FULL_SAMPLE);
        if (kind.general && with->masked) {
            const wf covered = coverage(&with->outline, x, y + row);
            opacity = wf_mul(opacity, covered);
            unit_opacity = wf_mul(unit_opacity, covered);
        }
        blend(pixels + (size_t)row * SIL_STRIP_WIDTH, with, kind, values, opacity,
              kind.blend == SIL_BLEND_PREMULTIPLIED ? unit_opacity : opacity, rows - row);
        at = advance(at, with->per_patch);
    }
    return cells;
}

SIL_INLINE stamp_inputs make_inputs(const sil_tile *tile, const piece *part) {
    const sil_stamp *stamp = part->stamp;
    const sil_mip *mip = stamp->mip;
    return (stamp_inputs){
        .entries = mip->entries,
        .plane_size = mip->plane_size,
        .last_cell = wi_set(mip->last_cell),
        .cell_strides = wi_set(mip->cell_strides),
        .per_patch = times(part->per_row, wi_set(SIL_PATCH_HEIGHT)),
        .sideways = times(part->per_column, wi_set(SIL_PATCH_WIDTH)),
        .color = {wf_set(stamp->color.r), wf_set(stamp->color.g), wf_set(stamp->color.b)},
        .opacity = wf_set(stamp->color.a * SIL_PER_FULL_SAMPLE),
        .masked = stamp->clipped || mip->hard_edged,
        .keeps_alpha = tile->keeps_alpha,
    };
}

SIL_INLINE float *top_of_column(float *corner, size_t column) {
    return corner + column / SIL_STRIP_WIDTH * SIL_STRIP_PIXELS + column % SIL_STRIP_WIDTH;
}

// Every pixel of a small piece, whose top left one is at `corner`.
SIL_INLINE void draw_whole(float *corner, const piece *part, const stamp_inputs *with,
                           blend_variant kind) {
    const int columns = part->columns;
    const int rows = part->rows;
    uint32_t cells[2 * TRIMMED_AREA]; // Patches that overhang may double the area.
    uint32_t *found = cells;
    cursor top = part->start;
    for (int column = 0; column < columns; column += SIL_PATCH_WIDTH) {
        found = find_cells(with, top, rows, found);
        top = advance(top, with->sideways);
    }
    const uint32_t *next = cells;
    top = part->start;
    for (int column = 0; column < columns; column += SIL_PATCH_WIDTH) {
        next = draw_span(top_of_column(corner, (size_t)column), with, kind, top,
                         part->left + column, part->top, rows, next);
        top = advance(top, with->sideways);
    }
}

// Of a large piece, only the rows that each strip needs.
SIL_INLINE void draw_trimmed(float *corner, const piece *part, const stamp_inputs *with,
                             blend_variant kind) {
    const int columns = part->columns;
    spans needed;
    find_spans(part->stamp, offset_of(part, 0, 0), columns, part->rows, &needed);
    uint32_t cells[SIL_TILE_HEIGHT * SIL_PATCH_WIDTH];
    cursor top = part->start;
    for (int column = 0; column < columns; column += SIL_PATCH_WIDTH) {
        const uint32_t first = needed.top[column / SIL_STRIP_WIDTH];
        const int rows = (int)needed.bottom[column / SIL_STRIP_WIDTH] - (int)first;
        const cursor start = advance(top, times(part->per_row, wi_set(first)));
        find_cells(with, start, rows, cells);
        draw_span(top_of_column(corner, (size_t)column) + (size_t)first * SIL_STRIP_WIDTH, with,
                  kind, start, part->left + column, part->top + (int)first, rows, cells);
        top = advance(top, with->sideways);
    }
}

SIL_INLINE void draw_piece(sil_tile *tile, const piece *part, blend_variant kind) {
    stamp_inputs with = make_inputs(tile, part);
    if (kind.general && with.masked) {
        with.outline = make_mask(part->stamp);
    }
    float *corner = &tile->planes[0][(part->left - tile->box.left) * SIL_TILE_HEIGHT +
                                     (part->top - tile->box.top) * SIL_STRIP_WIDTH];
    if (part->columns * part->rows < TRIMMED_AREA) {
        draw_whole(corner, part, &with, kind);
    } else {
        draw_trimmed(corner, part, &with, kind);
    }
}

typedef void piece_drawer(sil_tile *tile, const piece *part);

SIL_INLINE void draw_any_piece(sil_tile *tile, const piece *part, sil_blend mode) {
    const int planes = part->stamp->mip->planes;
    if (planes == 1) {
        draw_piece(tile, part, (blend_variant){1, mode, true});
    } else if (planes == 2) {
        draw_piece(tile, part, (blend_variant){2, mode, true});
    } else {
        draw_piece(tile, part, (blend_variant){4, mode, true});
    }
}

// Defines the drawers of one blend: for a white sprite that needs no mask, and for any.
#define DEFINE_DRAWERS(name, mode)                                                                 \
    static void name##_white(sil_tile *tile, const piece *part) {                                  \
        draw_piece(tile, part, (blend_variant){1, mode, false});                                   \
    }                                                                                              \
    static void name##_any(sil_tile *tile, const piece *part) {                                    \
        draw_any_piece(tile, part, mode);                                                          \
    }

DEFINE_DRAWERS(alpha, SIL_BLEND_ALPHA)
DEFINE_DRAWERS(additive, SIL_BLEND_ADDITIVE)
DEFINE_DRAWERS(multiply, SIL_BLEND_MULTIPLY)
DEFINE_DRAWERS(premultiplied, SIL_BLEND_PREMULTIPLIED)

SIL_INLINE piece_drawer *drawer_for(const sil_stamp *stamp, bool keeps_alpha) {
    // In the order of `sil_blend`.
    static piece_drawer *const white[] = {alpha_white, additive_white, multiply_white,
                                          premultiplied_white};
    static piece_drawer *const any[] = {alpha_any, additive_any, multiply_any, premultiplied_any};
    if (stamp->mip->planes > 1 || stamp->mip->hard_edged || stamp->clipped || keeps_alpha) {
        return any[stamp->blend];
    }
    return white[stamp->blend];
}

static void draw(sil_tile *tile, const sil_stamp *stamps, const uint32_t *list, int count) {
    const sil_pixel_box box = tile->box;
    piece pieces[PIECES_AT_ONCE];
    for (int first = 0; first < count; first += PIECES_AT_ONCE) {
        const int end = sil_min_int(first + PIECES_AT_ONCE, count);
        for (int i = first; i < end; i++) {
            sil_prefetch(&stamps[list[sil_min_int(i + PIECES_AT_ONCE, count - 1)]]);
            cut_piece(&stamps[list[i]], box, &pieces[i - first]);
        }
        for (int i = 0; i < end - first; i++) {
            drawer_for(pieces[i].stamp, tile->keeps_alpha)(tile, &pieces[i]);
        }
    }
}

const sil_blend_kernels SIL_KERNEL(sil_blend) = {.draw = draw};
