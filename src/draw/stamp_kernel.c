// Making stamps from a block of quads, in a short loop for each stage.
#include "draw/raster.h"
#include "draw/wide_pixel.h"

// Quads beyond these limits, in pixels, are not drawn; within them no product leaves a float.
static const float shortest_side = 1e-6F;
static const float longest_side = 1e15F;
// A quad sheared flatter than this covers next to nothing.
static const float least_thickness = 1.0F / 128;
static const float least_alpha = 1e-9F;

// What is known of each quad along x or y.
typedef struct axis {
    float top_left[SIL_BLOCK_SIZE], top_right[SIL_BLOCK_SIZE], bottom_left[SIL_BLOCK_SIZE];
    float half_top[SIL_BLOCK_SIZE], half_left[SIL_BLOCK_SIZE]; // Half of these sides.
    float centre[SIL_BLOCK_SIZE], across[SIL_BLOCK_SIZE], down[SIL_BLOCK_SIZE];
    uint32_t first_pixel[SIL_BLOCK_SIZE], end_pixel[SIL_BLOCK_SIZE], tiles[SIL_BLOCK_SIZE];
} axis;

typedef struct stamp_arrays {
    _Alignas(64) axis x;
    axis y;
    float red[SIL_BLOCK_SIZE], green[SIL_BLOCK_SIZE], blue[SIL_BLOCK_SIZE];
    float alpha[SIL_BLOCK_SIZE]; // 0 for a quad that cannot show.
    uint32_t most_columns[SIL_BLOCK_SIZE], most_rows[SIL_BLOCK_SIZE]; // Of texels.
    const sil_mip *mip[SIL_BLOCK_SIZE];
    float reach_across[SIL_BLOCK_SIZE], reach_down[SIL_BLOCK_SIZE], radius[SIL_BLOCK_SIZE];
    uint32_t hard_edged[SIL_BLOCK_SIZE];                     // All bits or none.
    uint32_t clipped[SIL_BLOCK_SIZE], shows[SIL_BLOCK_SIZE]; // 1 or 0.
} stamp_arrays;

// The last vector is filled up with copies of the last quad.
SIL_INLINE void read_corners(const sil_quads *quads, size_t padded_count, stamp_arrays *arrays) {
    const size_t last = (size_t)quads->count - 1;
    for (size_t i = 0; i < padded_count; i++) {
        const sil_vec2 *corners = &quads->positions[4 * (i < last ? i : last)];
        arrays->x.top_left[i] = corners[0].x;
        arrays->y.top_left[i] = corners[0].y;
        arrays->x.top_right[i] = corners[1].x;
        arrays->y.top_right[i] = corners[1].y;
        arrays->x.bottom_left[i] = corners[3].x;
        arrays->y.bottom_left[i] = corners[3].y;
    }
}

SIL_INLINE wf hypotenuse(wf a, wf b) {
    return wf_sqrt(wf_add(wf_mul(a, a), wf_mul(b, b)));
}

// A side that is shorter than a pixel would fall between pixel centres, so it is stretched to a
// pixel and the quad fades to match. The nearest filter lets it fall, as a GPU does.
typedef struct side {
    wf half_x, half_y, length, fade;
} side;

SIL_INLINE side side_to(const float *x, const float *y, const stamp_arrays *arrays, size_t i,
                        bool nearest) {
    const wf whole_x = wf_sub(wf_load(x + i), wf_load(arrays->x.top_left + i));
    const wf whole_y = wf_sub(wf_load(y + i), wf_load(arrays->y.top_left + i));
    const wf length = hypotenuse(whole_x, whole_y);
    const wm is_drawn =
        wm_and(wf_le(wf_set(shortest_side), length), wf_le(length, wf_set(longest_side)));
    const wf fade = nearest ? wf_set(1) : wf_confine(length, shortest_side, 1);
    const wf divisor = wf_add(fade, fade);
    return (side){wf_div(whole_x, divisor), wf_div(whole_y, divisor),
                  wf_max(length, wf_set(nearest ? shortest_side : 1)),
                  wf_select(is_drawn, fade, wf_set(0))};
}

SIL_INLINE void store_sides(axis *along, size_t i, wf half_top, wf half_left, wf across, wf down) {
    const wf diagonal = wf_add(wf_load(along->top_right + i), wf_load(along->bottom_left + i));
    wf_store(along->centre + i, wf_mul(diagonal, wf_set(0.5F)));
    wf_store(along->half_top + i, half_top);
    wf_store(along->half_left + i, half_left);
    wf_store(along->across + i, across);
    wf_store(along->down + i, down);
}

SIL_INLINE wi most_texels(wf pixels) {
    const wf texels = wf_mul(pixels, wf_set(SIL_MAX_TEXELS_PER_PIXEL));
    return wf_truncate(wf_confine(texels, 0, SIL_MAX_CANVAS_SIDE));
}

// A premultiplied colour shows whatever its alpha, so `fade` must dim it too. Returns the alpha,
// raised to the least that is drawn if there is any light.
SIL_INLINE wf fade_light(wf fade, wf alpha, size_t i, stamp_arrays *arrays) {
    float *const channels[3] = {arrays->red + i, arrays->green + i, arrays->blue + i};
    wf brightest = wf_set(0);
    for (int channel = 0; channel < 3; channel++) {
        const wf light = wf_mul(wf_load(channels[channel]), fade);
        wf_store(channels[channel], wf_max(light, wf_set(SIL_DARKEST)));
        brightest = wf_max(brightest, light);
    }
    return wf_select(wf_lt(wf_set(SIL_DARKEST), brightest), wf_max(alpha, wf_set(least_alpha)),
                     alpha);
}

SIL_INLINE void shape(const sil_samples *samples, size_t i, bool glows, bool nearest,
                      stamp_arrays *arrays) {
    const side top = side_to(arrays->x.top_right, arrays->y.top_right, arrays, i, nearest);
    const side left = side_to(arrays->x.bottom_left, arrays->y.bottom_left, arrays, i, nearest);
    const wf cross = wf_sub(wf_mul(top.half_x, left.half_y), wf_mul(top.half_y, left.half_x));
    const wf area = wf_mul(wf_abs(cross), wf_set(4));
    const wf width = wf_div(area, left.length);
    const wf height = wf_div(area, top.length);
    wf_store(arrays->red + i, wf_confine(wf_load(samples->r + i), SIL_DARKEST, 1));
    wf_store(arrays->green + i, wf_confine(wf_load(samples->g + i), SIL_DARKEST, 1));
    wf_store(arrays->blue + i, wf_confine(wf_load(samples->b + i), SIL_DARKEST, 1));
    wf alpha = wf_mul(wf_mul(wf_confine(wf_load(samples->a + i), 0, 1), top.fade), left.fade);
    if (glows) {
        alpha = fade_light(wf_mul(top.fade, left.fade), alpha, i, arrays);
    }
    const wm can_show = wm_and(wf_le(wf_set(least_alpha), alpha),
                               wf_le(wf_set(least_thickness), wf_min(width, height)));
    const wf inverse = wf_div(wf_set(1), wf_select(can_show, cross, wf_set(1)));
    const wf opposite = wf_mul(inverse, wf_set(-1));
    store_sides(&arrays->x, i, top.half_x, left.half_x, wf_mul(left.half_y, inverse),
                wf_mul(top.half_y, opposite));
    store_sides(&arrays->y, i, top.half_y, left.half_y, wf_mul(left.half_x, opposite),
                wf_mul(top.half_x, inverse));
    wf_store(arrays->alpha + i, wf_select(can_show, alpha, wf_set(0)));
    wi_store(arrays->most_columns + i, nearest ? wi_set(SIL_MAX_CANVAS_SIDE) : most_texels(width));
    wi_store(arrays->most_rows + i, nearest ? wi_set(SIL_MAX_CANVAS_SIDE) : most_texels(height));
}

SIL_INLINE void choose_mip(const sil_cell *cell, size_t i, stamp_arrays *arrays) {
    const sil_mip *mip =
        sil_choose_mip(cell, (int)arrays->most_columns[i], (int)arrays->most_rows[i]);
    arrays->mip[i] = mip;
    arrays->reach_across[i] = mip->reach.x;
    arrays->reach_down[i] = mip->reach.y;
    arrays->radius[i] = mip->radius;
    arrays->hard_edged[i] = 0 - (uint32_t)mip->hard_edged;
}

// How far the stamps show from their centres.
SIL_INLINE wf extent(const axis *along, const stamp_arrays *arrays, size_t i) {
    const wf top = wf_abs(wf_load(along->half_top + i));
    const wf left = wf_abs(wf_load(along->half_left + i));
    // The outline is half a pixel out on both axes.
    const wf outline = wf_add(wf_add(top, left), wf_set(0.71F));
    const wf box = wf_add(wf_mul(wf_load(arrays->reach_across + i), top),
                          wf_mul(wf_load(arrays->reach_down + i), left));
    const wf circle = wf_mul(wf_load(arrays->radius + i), hypotenuse(top, left));
    return wf_select(wi_sign(wi_load(arrays->hard_edged + i)), outline, wf_min(box, circle));
}

// As sil_first_pixel, in a picture of `size` pixels.
SIL_INLINE wf first_pixel(wf position, float size) {
    const wf from = wf_confine(wf_sub(position, wf_set(0.5F)), 0, size);
    const wf whole = wf_from_int(wf_truncate(from));
    return wf_select(wf_lt(whole, from), wf_add(whole, wf_set(1)), whole);
}

// The picture, the clip and the tiles along x or y.
typedef struct limits {
    float size, clip_first, clip_end, tiles_per_pixel;
} limits;

typedef struct placement {
    wm shows, clipped;
} placement;

SIL_INLINE placement place_along(axis *along, size_t i, wf reach, limits within) {
    const wf centre = wf_load(along->centre + i);
    const wf whole_first = first_pixel(wf_sub(centre, reach), within.size);
    const wf whole_end = first_pixel(wf_add(centre, reach), within.size);
    const wf first = wf_confine(whole_first, within.clip_first, within.clip_end);
    const wf end = wf_confine(whole_end, within.clip_first, within.clip_end);
    wi_store(along->first_pixel + i, wf_truncate(first));
    wi_store(along->end_pixel + i, wf_truncate(end));
    const wf per_pixel = wf_set(within.tiles_per_pixel);
    wi_store(along->tiles + i,
             sil_tile_range(wf_truncate(wf_mul(first, per_pixel)),
                            wf_truncate(wf_mul(wf_sub(end, wf_set(1)), per_pixel))));
    return (placement){wf_lt(first, end), wm_or(wf_lt(whole_first, first), wf_lt(end, whole_end))};
}

SIL_INLINE wi one_where(wm holds) {
    return wf_truncate(wf_select(holds, wf_set(1), wf_set(0)));
}

SIL_INLINE void place(limits across, limits down, size_t i, stamp_arrays *arrays) {
    const placement x = place_along(&arrays->x, i, extent(&arrays->x, arrays, i), across);
    const placement y = place_along(&arrays->y, i, extent(&arrays->y, arrays, i), down);
    const wm has_alpha = wf_lt(wf_set(0), wf_load(arrays->alpha + i));
    wi_store(arrays->shows + i, one_where(wm_and(has_alpha, wm_and(x.shows, y.shows))));
    wi_store(arrays->clipped + i, one_where(wm_or(x.clipped, y.clipped)));
}

SIL_INLINE void write_stamp(const stamp_arrays *arrays, size_t i, const sil_stamp *style,
                            sil_stamp *stamp) {
    stamp->centre = (sil_vec2){arrays->x.centre[i], arrays->y.centre[i]};
    stamp->across = (sil_vec2){arrays->x.across[i], arrays->y.across[i]};
    stamp->down = (sil_vec2){arrays->x.down[i], arrays->y.down[i]};
    stamp->color = (sil_color){arrays->red[i], arrays->green[i], arrays->blue[i], arrays->alpha[i]};
    stamp->box =
        (sil_pixel_box){(int16_t)arrays->x.first_pixel[i], (int16_t)arrays->y.first_pixel[i],
                        (int16_t)arrays->x.end_pixel[i], (int16_t)arrays->y.end_pixel[i]};
    stamp->mip = arrays->mip[i];
    stamp->blend = style->blend;
    stamp->nearest = style->nearest;
    stamp->clipped = arrays->clipped[i] != 0;
}

static int make(const sil_quads *quads, const sil_stamp_source *source, sil_stamp *stamps,
                uint32_t *row_ranges, uint32_t *column_ranges) {
    stamp_arrays arrays;
    const size_t count = (size_t)quads->count;
    const size_t padded_count = (count + WF_LANES - 1) / WF_LANES * WF_LANES;
    read_corners(quads, padded_count, &arrays);
    const sil_stamp style = sil_stamp_style(quads);
    const bool glows = style.blend == SIL_BLEND_PREMULTIPLIED;
    if (glows || style.nearest) {
        for (size_t i = 0; i < padded_count; i += WF_LANES) {
            shape(&quads->particles.samples, i, glows, style.nearest, &arrays);
        }
    } else {
        for (size_t i = 0; i < padded_count; i += WF_LANES) {
            shape(&quads->particles.samples, i, false, false, &arrays);
        }
    }
    const sil_cell *cell = source->texture->cells[0];
    const size_t framed_count = source->texture->cell_count > 1 ? count : 0;
    for (size_t i = 0; i < padded_count; i++) {
        if (i < framed_count) {
            cell = sil_cell_of(source->texture, quads->particles.frame[i]);
        }
        choose_mip(cell, i, &arrays);
        sil_prefetch(&stamps[i < count ? i : 0]);
    }
    const sil_pixel_box clip = source->clip;
    const limits across = {source->picture.right, clip.left, clip.right, 1.0F / SIL_TILE_WIDTH};
    const limits down = {source->picture.bottom, clip.top, clip.bottom, 1.0F / SIL_TILE_HEIGHT};
    for (size_t i = 0; i < padded_count; i += WF_LANES) {
        place(across, down, i, &arrays);
    }
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        write_stamp(&arrays, i, &style, &stamps[made]);
        row_ranges[made] = arrays.y.tiles[i];
        column_ranges[made] = arrays.x.tiles[i];
        made += arrays.shows[i];
    }
    return (int)made;
}

const sil_stamp_kernels SIL_KERNEL(sil_stamp) = {.make = make};
