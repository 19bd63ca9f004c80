#include "draw/quads_kernel.h"

#include "core/wide_math.h"
#include "draw/recolor.h"

static void recolor(sil_color to, sil_block *particles) {
    sil_samples *const samples = &particles->samples;
    for (int i = 0, count = particles->count; i < count; i += WF_LANES) {
        const wide_rgb made = recolored(
            (wide_rgb){wf_load(samples->r + i), wf_load(samples->g + i), wf_load(samples->b + i)},
            to);
        wf_store(samples->r + i, made.r);
        wf_store(samples->g + i, made.g);
        wf_store(samples->b + i, made.b);
    }
}

SIL_INLINE void multiply(float *values, wf factor) {
    wf_store(values, wf_mul(wf_load(values), factor));
}

static void tint(sil_color factors, sil_block *particles) {
    sil_samples *const samples = &particles->samples;
    for (int i = 0, count = particles->count; i < count; i += WF_LANES) {
        multiply(samples->r + i, wf_set(factors.r));
        multiply(samples->g + i, wf_set(factors.g));
        multiply(samples->b + i, wf_set(factors.b));
        multiply(samples->a + i, wf_set(factors.a));
    }
}

SIL_INLINE wf ramp(wf seconds, float inverse_length) {
    return inverse_length > 0
               ? wf_max(wf_min(wf_mul(seconds, wf_set(inverse_length)), wf_set(1)), wf_set(0))
               : wf_set(1);
}

static void fade_light(float inverse_fade_in, float inverse_fade_out, sil_block *particles) {
    sil_samples *const samples = &particles->samples;
    for (int i = 0, count = particles->count; i < count; i += WF_LANES) {
        const wf age = wf_load(samples->age + i);
        const wf left = wf_sub(wf_load(particles->lifetime + i), age);
        const wf share = wf_mul(ramp(age, inverse_fade_in), ramp(left, inverse_fade_out));
        multiply(samples->r + i, share);
        multiply(samples->g + i, share);
        multiply(samples->b + i, share);
    }
}

// One axis of the four corners, into every other value of `corners`.
SIL_INLINE void place_corners(wf centre, wf right, wf up, wf *corners) {
    const wf top = wf_add(centre, up);
    const wf bottom = wf_sub(centre, up);
    corners[0] = wf_sub(top, right);
    corners[2] = wf_add(top, right);
    corners[4] = wf_add(bottom, right);
    corners[6] = wf_sub(bottom, right);
}

SIL_INLINE wf_heading heading_at(const sil_samples *samples, size_t i, bool is_turned) {
    return is_turned ? wf_heading_of_degrees(wf_load(samples->rotation + i))
                     : (wf_heading){wf_set(1), wf_set(0)};
}

// For an upright camera and the pivot in the middle.
SIL_INLINE void make_positions(const sil_placement *placement, const sil_block *particles,
                               float *positions) {
    const sil_view view = *placement->view;
    const bool is_turned = placement->is_turned;
    const float across = view.scale.x * placement->factors.x / 2;
    const sil_samples *const samples = &particles->samples;
    const size_t count = (size_t)particles->count;
    const wf half_x = wf_set(across);
    const wf half_y = wf_set(view.scale.y * placement->factors.y / 2);
    for (size_t i = 0; i < count; i += WF_LANES) {
        const wf_heading turn = heading_at(samples, i, is_turned);
        const wf width = wf_load(samples->width + i);
        const wf height = wf_load(samples->height + i);
        wf corners[8];
        place_corners(wf_affine(wf_load(samples->x + i), view.scale.x, view.origin.x),
                      wf_mul(wf_mul(width, half_x), turn.cos),
                      wf_mul(wf_mul(height, wf_set(-across)), turn.sin), corners);
        place_corners(wf_affine(wf_load(samples->y + i), view.scale.y, view.origin.y),
                      wf_mul(wf_mul(width, half_y), turn.sin),
                      wf_mul(wf_mul(height, half_y), turn.cos), corners + 1);
        wf_store_transposed8(positions + 8 * i, corners);
    }
}

SIL_INLINE wf dot(wf x, wf y, sil_vec2 row) {
    return wf_add(wf_mul(x, wf_set(row.x)), wf_mul(y, wf_set(row.y)));
}

SIL_INLINE void make_general_positions(const sil_placement *placement, bool has_pivot,
                                       const sil_block *particles, float *positions) {
    const sil_placement place = *placement;
    const sil_view view = *place.view;
    const sil_samples *const samples = &particles->samples;
    const size_t count = (size_t)particles->count;
    const sil_vec2 rows[2] = {{view.scale.x, view.shear.x}, {view.shear.y, view.scale.y}};
    const float origins[2] = {view.origin.x, view.origin.y};
    // From the pivot to the centre, in half widths to the right and half heights up.
    const sil_vec2 shift = {1 - 2 * place.pivot.x, 2 * place.pivot.y - 1};
    for (size_t i = 0; i < count; i += WF_LANES) {
        const wf_heading turn = heading_at(samples, i, place.is_turned);
        const wf width = wf_load(samples->width + i);
        const wf height = wf_load(samples->height + i);
        wf corners[8];
        for (int axis = 0; axis < 2; axis++) {
            const sil_vec2 half = {rows[axis].x * place.factors.x / 2,
                                   rows[axis].y * place.factors.y / 2};
            const wf right = wf_mul(width, dot(turn.cos, turn.sin, half));
            const wf up = wf_mul(height, dot(turn.cos, turn.sin, (sil_vec2){half.y, -half.x}));
            const wf centre =
                wf_add(dot(wf_load(samples->x + i), wf_load(samples->y + i), rows[axis]),
                       wf_set(origins[axis]));
            place_corners(has_pivot ? wf_add(centre, dot(right, up, shift)) : centre, right, up,
                          corners + axis);
        }
        wf_store_transposed8(positions + 8 * i, corners);
    }
}

// A channel from 0 to 1, rounded to the low byte, with other bits set above it.
SIL_INLINE wi channel(const float *values) {
    return wf_to_bits(wf_affine(wf_load(values), 255, WF_ROUNDER));
}

SIL_INLINE void make_colors(const sil_block *particles, uint8_t *colors) {
    const sil_samples *const samples = &particles->samples;
    const size_t count = (size_t)particles->count;
    for (size_t i = 0; i < count; i += WF_LANES) {
        const wi red = wi_and(channel(samples->r + i), wi_set(0xff));
        const wi red_green = wi_or(red, wi_shr(wi_shl(channel(samples->g + i), 24), 16));
        const wi blue_alpha =
            wi_or(wi_shl(channel(samples->b + i), 16), wi_shl(channel(samples->a + i), 24));
        wi_store_repeated4(colors + 16 * i, wi_or(red_green, blue_alpha));
    }
}

static void make_vertices(const sil_placement *placement, const sil_block *particles,
                          const sil_vertices *to) {
    if (placement->pivot.x != 0.5F || placement->pivot.y != 0.5F) {
        make_general_positions(placement, true, particles, (float *)to->positions);
    } else if (placement->view->shear.x != 0 || placement->view->shear.y != 0) {
        make_general_positions(placement, false, particles, (float *)to->positions);
    } else {
        make_positions(placement, particles, (float *)to->positions);
    }
    make_colors(particles, (uint8_t *)to->colors);
}

static void make_uvs(const sil_flipbook *flipbook, const sil_block *particles, sil_vec2 *uvs) {
    const size_t count = (size_t)particles->count;
    const float columns = (float)flipbook->columns;
    const float width = 1 / columns;
    const float height = 1 / (float)flipbook->rows;
    for (size_t i = 0; i < count; i += WF_LANES) {
        const wf frame = wf_from_int(wi_load(particles->frame + i));
        const wf row = wf_from_int(wf_truncate(wf_affine(frame, width, width / 2)));
        const wf left = wf_mul(wf_mul_add(row, wf_set(-columns), frame), wf_set(width));
        const wf top = wf_mul(row, wf_set(height));
        const wf right = wf_min(wf_add(left, wf_set(width)), wf_set(1));
        const wf bottom = wf_min(wf_add(top, wf_set(height)), wf_set(1));
        const wf corners[8] = {left, top, right, top, right, bottom, left, bottom};
        wf_store_transposed8((float *)uvs + 8 * i, corners);
    }
}

const sil_quad_kernels SIL_KERNEL(sil_quad) = {
    .recolor = recolor,
    .tint = tint,
    .fade_light = fade_light,
    .make_vertices = make_vertices,
    .make_uvs = make_uvs,
};
