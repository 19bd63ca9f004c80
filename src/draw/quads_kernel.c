#include "draw/quads_kernel.h"

#include "core/wide_math.h"

// One axis of the four corners, into every other value of `corners`.
SIL_INLINE void place_corners(wf centre, wf right, wf up, wf *corners) {
    const wf top = wf_add(centre, up);
    const wf bottom = wf_sub(centre, up);
    corners[0] = wf_sub(top, right);
    corners[2] = wf_add(top, right);
    corners[4] = wf_add(bottom, right);
    corners[6] = wf_sub(bottom, right);
}

SIL_INLINE void make_positions(sil_view view, bool is_turned, sil_quads *quads) {
    const sil_samples *const samples = &quads->particles.samples;
    const size_t count = (size_t)quads->count;
    const wf half_x = wf_set(view.scale.x / 2);
    const wf half_y = wf_set(view.scale.y / 2);
    for (size_t i = 0; i < count; i += WF_LANES) {
        const wf_heading turn = is_turned ? wf_heading_of_degrees(wf_load(samples->rotation + i))
                                          : (wf_heading){wf_set(1), wf_set(0)};
        const wf width = wf_load(samples->width + i);
        const wf height = wf_load(samples->height + i);
        wf corners[8];
        place_corners(wf_affine(wf_load(samples->x + i), view.scale.x, view.origin.x),
                      wf_mul(wf_mul(width, half_x), turn.cos),
                      wf_mul(wf_mul(height, wf_set(-view.scale.x / 2)), turn.sin), corners);
        place_corners(wf_affine(wf_load(samples->y + i), view.scale.y, view.origin.y),
                      wf_mul(wf_mul(width, half_y), turn.sin),
                      wf_mul(wf_mul(height, half_y), turn.cos), corners + 1);
        wf_store_transposed8((float *)quads->positions + 8 * i, corners);
    }
}

// A channel from 0 to 1, rounded to the low byte, with other bits set above it.
SIL_INLINE wi channel(const float *values) {
    return wf_to_bits(wf_affine(wf_load(values), 255, WF_ROUNDER));
}

SIL_INLINE void make_colors(sil_quads *quads) {
    const sil_samples *const samples = &quads->particles.samples;
    const size_t count = (size_t)quads->count;
    for (size_t i = 0; i < count; i += WF_LANES) {
        const wi red = wi_and(channel(samples->r + i), wi_set(0xff));
        const wi red_green = wi_or(red, wi_shr(wi_shl(channel(samples->g + i), 24), 16));
        const wi blue_alpha =
            wi_or(wi_shl(channel(samples->b + i), 16), wi_shl(channel(samples->a + i), 24));
        wi_store_repeated4((uint8_t *)quads->colors + 16 * i, wi_or(red_green, blue_alpha));
    }
}

static void make_vertices(sil_view view, bool is_turned, sil_quads *quads) {
    make_positions(view, is_turned, quads);
    make_colors(quads);
}

static void make_uvs(const sil_flipbook *flipbook, sil_quads *quads) {
    const size_t count = (size_t)quads->count;
    const float columns = (float)flipbook->columns;
    const float width = 1 / columns;
    const float height = 1 / (float)flipbook->rows;
    for (size_t i = 0; i < count; i += WF_LANES) {
        const wf frame = wf_from_int(wi_load(quads->particles.frame + i));
        const wf row = wf_from_int(wf_truncate(wf_affine(frame, width, width / 2)));
        const wf left = wf_mul(wf_mul_add(row, wf_set(-columns), frame), wf_set(width));
        const wf top = wf_mul(row, wf_set(height));
        const wf right = wf_min(wf_add(left, wf_set(width)), wf_set(1));
        const wf bottom = wf_min(wf_add(top, wf_set(height)), wf_set(1));
        const wf corners[8] = {left, top, right, top, right, bottom, left, bottom};
        wf_store_transposed8((float *)quads->frame_uvs + 8 * i, corners);
    }
}

const sil_quad_kernels SIL_KERNEL(sil_quad) = {.make_vertices = make_vertices,
                                               .make_uvs = make_uvs};
