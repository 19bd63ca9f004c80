// Drawing a ribbon's segment on a tile.
//
// Imagine a rib that moves from one end of the segment to the other as t goes from 0 to 1. Each
// pixel finds the t at which that rib passes over it, and takes its colour and place in the sprite
// from there. Two triangles would instead leave a crease in a ribbon that tapers. Nothing is
// carried from one pixel to the next, so every instruction set gives the same bits.
#include "draw/blend.h"

// Divisors are kept above this.
static const float tiny = 1e-12F;

// A value at rib 0, and its change up to rib 1.
typedef struct ramp {
    float start, change;
} ramp;

SIL_INLINE ramp ramp_of(float from, float to) {
    return (ramp){from, to - from};
}

SIL_INLINE wf ramp_at(ramp of, wf t) {
    return wf_add(wf_set(of.start), wf_mul(t, wf_set(of.change)));
}

// What the loop needs of a segment, copied so that stores to the tile cannot change it.
typedef struct segment_inputs {
    sil_segment segment;
    sil_vec2 path;
    ramp rib_x, rib_y;        // Half of the rib, once widened.
    ramp half_width, widened; // Before the narrowing in a turn.
    ramp u, color[4], from_head, from_tail;
    float weights[2], bend; // See `passing_time`.
    float far_weight;       // See `shade`.
    bool keeps_alpha;
} segment_inputs;

// As far as these are known when a loop is compiled, it pays for nothing else.
typedef struct segment_variant {
    int planes;
    sil_blend blend;
    bool nearest;
} segment_variant;

SIL_INLINE segment_inputs make_inputs(const sil_segment *segment, bool keeps_alpha) {
    const sil_rib *a = &segment->ribs[0];
    const sil_rib *b = &segment->ribs[1];
    const float near = sil_confine(a->half_width, SIL_LEAST_HALF_WIDTH, INFINITY);
    const float far = sil_confine(b->half_width, SIL_LEAST_HALF_WIDTH, INFINITY);
    const float widest = near > far ? near : far;
    const sil_vec2 path = {b->centre.x - a->centre.x, b->centre.y - a->centre.y};
    const ramp rib_x = ramp_of(a->normal.x * near, b->normal.x * far);
    const ramp rib_y = ramp_of(a->normal.y * near, b->normal.y * far);
    return (segment_inputs){
        .segment = *segment,
        .path = path,
        .rib_x = rib_x,
        .rib_y = rib_y,
        .half_width = ramp_of(a->half_width, b->half_width),
        .widened = ramp_of(near, far),
        .u = ramp_of(a->u, b->u),
        .color = {ramp_of(a->color.r, b->color.r), ramp_of(a->color.g, b->color.g),
                  ramp_of(a->color.b, b->color.b), ramp_of(a->color.a, b->color.a)},
        .from_head = ramp_of(a->from_head, b->from_head),
        .from_tail = ramp_of(a->from_tail, b->from_tail),
        .weights = {near / widest, far / widest},
        .bend = (rib_y.change * path.x - rib_x.change * path.y) / widest,
        .far_weight = far,
        .keeps_alpha = keeps_alpha,
    };
}

// The signed distance from the rib's line.
SIL_INLINE wf side_of(const sil_rib *rib, wf x, wf y) {
    return wf_sub(wf_mul(wf_sub(y, wf_set(rib->centre.y)), wf_set(rib->normal.x)),
                  wf_mul(wf_sub(x, wf_set(rib->centre.x)), wf_set(rib->normal.y)));
}

// When, from 0 to 1, the rib passes over a point that is on different sides of its two ends. The
// cross product of the rib and the way to the point is a quadratic in that time, with one root.
SIL_INLINE wf passing_time(const segment_inputs *of, wf near_side, wf far_side) {
    const wf first = wf_mul(wf_abs(near_side), wf_set(of->weights[0]));
    const wf last = wf_mul(wf_abs(far_side), wf_set(of->weights[1]));
    const wf bend = wf_select(wf_lt(near_side, wf_set(0)), wf_set(-of->bend), wf_set(of->bend));
    const wf fall = wf_add(wf_add(first, last), bend);
    const wf square = wf_sub(wf_mul(fall, fall), wf_mul(wf_mul(bend, first), wf_set(4)));
    const wf divisor = wf_add(fall, wf_sqrt(wf_max(square, wf_set(0))));
    return wf_min(wf_div(wf_add(first, first), wf_max(divisor, wf_set(tiny))), wf_set(1));
}

// Where pixels lie in the ribbon.
typedef struct ribbon_position {
    wf t, u, v;
    wf true_v; // As it would be if a thin ribbon were not widened.
    wf inside; // Pixels to the nearer edge.
    wf covered;
    wf fade;
} ribbon_position;

SIL_INLINE ribbon_position locate(const segment_inputs *of, wf t, wf x, wf y) {
    const sil_vec2 start = of->segment.ribs[0].centre;
    const wf out_x = wf_sub(wf_sub(x, wf_set(start.x)), wf_mul(t, wf_set(of->path.x)));
    const wf out_y = wf_sub(wf_sub(y, wf_set(start.y)), wf_mul(t, wf_set(of->path.y)));
    const wf rib_x = ramp_at(of->rib_x, t);
    const wf rib_y = ramp_at(of->rib_y, t);
    const wf least = wf_set(SIL_LEAST_HALF_WIDTH);
    const wf length =
        wf_max(wf_sqrt(wf_add(wf_mul(rib_x, rib_x), wf_mul(rib_y, rib_y))), wf_set(tiny));
    const wf out = wf_div(wf_add(wf_mul(out_x, rib_x), wf_mul(out_y, rib_y)), length);
    const wf half_width =
        wf_div(wf_mul(length, ramp_at(of->half_width, t)), wf_max(ramp_at(of->widened, t), least));
    const wf drawn = wf_max(half_width, least);
    const wf head = ramp_at(of->from_head, t);
    const wf tail = ramp_at(of->from_tail, t);
    const wf within_ends = wf_min(wf_add(wf_min(head, tail), wf_set(0.5F)), wf_add(head, tail));
    const wf inside = wf_sub(drawn, wf_abs(out));
    // An edge fades over one pixel of a row or a column, so that their sum is the same anywhere.
    const wf steepness = wf_div(length, wf_max(wf_max(wf_abs(rib_x), wf_abs(rib_y)), wf_set(tiny)));
    return (ribbon_position){
        .t = t,
        .u = ramp_at(of->u, t),
        .v = wf_add(wf_mul(wf_div(out, drawn), wf_set(of->segment.down / 2)), wf_set(0.5F)),
        .true_v = wf_add(
            wf_mul(wf_div(out, wf_max(half_width, wf_set(tiny))), wf_set(of->segment.down / 2)),
            wf_set(0.5F)),
        .inside = inside,
        .covered = wf_confine(wf_add(wf_mul(inside, steepness), wf_set(0.5F)), 0, 1),
        .fade =
            wf_mul(wf_confine(wf_add(half_width, half_width), 0, 1), wf_confine(within_ends, 0, 1)),
    };
}

SIL_INLINE wi texel_of(wf share, int count) {
    const wf texels =
        wf_add(wf_mul(share, wf_set((float)count)), wf_set(SIL_TEXTURE_BORDER - 0.5F));
    return wf_truncate(
        wf_mul(wf_confine(texels, 0, (float)(count + SIL_TEXTURE_BORDER)), wf_set(SIL_TEXEL_UNIT)));
}

// Adds `weight` of a copy to each plane's value.
SIL_INLINE void add_sample(const sil_mip *mip, int planes, const ribbon_position *at, wf weight,
                           wf values[4]) {
    const wi u = texel_of(at->u, mip->width);
    const wi v = texel_of(at->v, mip->height);
    uint32_t cells[WF_LANES];
    wi_store(cells, wi_dot_halves(wi_join_high_halves(u, v), wi_set(mip->cell_strides)));
    if (mip->hard_edged) {
        weight = wf_mul(weight, at->covered);
    }
    for (int plane = 0; plane < planes; plane++) {
        const wi texels = wi_gather_halves(mip->entries + (size_t)plane * mip->plane_size, cells);
        values[plane] = wf_add(values[plane], wf_mul(wf_mix_texels(texels, u, v), weight));
    }
}

// Each rib's copy counts by its share of the width, so a narrow one blurs only its own end.
SIL_INLINE void shade(const segment_inputs *of, int planes, const ribbon_position *at, wf weight,
                      wf values[4]) {
    const sil_rib *ribs = of->segment.ribs;
    wf opacity = wf_mul(wf_mul(weight, at->fade), wf_set(SIL_PER_FULL_SAMPLE));
    if (ribs[0].mip != ribs[1].mip) {
        const wf widened = wf_max(ramp_at(of->widened, at->t), wf_set(SIL_LEAST_HALF_WIDTH));
        const wf share = wf_min(wf_div(wf_mul(at->t, wf_set(of->far_weight)), widened), wf_set(1));
        add_sample(ribs[1].mip, planes, at, wf_mul(opacity, share), values);
        opacity = wf_mul(opacity, wf_sub(wf_set(1), share));
    }
    add_sample(ribs[0].mip, planes, at, opacity, values);
}

// (x, y) are the centres of a patch's pixels, of which those in `wanted` may change.
SIL_INLINE void draw_patch(float *pixels, const segment_inputs *of, segment_variant kind, wf x,
                           wf y, wm wanted) {
    if (kind.nearest) {
        x = wf_add(x, wf_set(nearest_bias.x));
        y = wf_add(y, wf_set(nearest_bias.y));
    }
    const wf zero = wf_set(0);
    const wf near_side = side_of(&of->segment.ribs[0], x, y);
    const wf far_side = side_of(&of->segment.ribs[1], x, y);
    const wm between = wm_or(wm_and(wf_lt(near_side, zero), wf_le(zero, far_side)),
                             wm_and(wf_le(zero, near_side), wf_lt(far_side, zero)));
    const wm owned = wm_and(wanted, between);
    if (wm_bits(owned) == 0) {
        return;
    }
    const ribbon_position at = locate(of, passing_time(of, near_side, far_side), x, y);
    const wm shows =
        wm_and(owned, kind.nearest ? is_on_sprite(at.true_v) : wf_lt(wf_set(-1), at.inside));
    if (wm_bits(shows) == 0) {
        return;
    }
    const bool glows = kind.blend == SIL_BLEND_PREMULTIPLIED;
    const wf opacity = ramp_at(of->color[3], at.t);
    const wf weight = glows ? wf_set(1) : opacity;
    wf values[4] = {zero, zero, zero, zero};
    if (kind.nearest) {
        sample_nearest(of->segment.ribs[0].mip, kind.planes, at.u, at.true_v, weight, values);
    } else {
        shade(of, kind.planes, &at, weight, values);
    }
    wf color[3];
    for (int channel = 0; channel < 3; channel++) {
        color[channel] = wf_max(ramp_at(of->color[channel], at.t), wf_set(SIL_DARKEST));
    }
    blend_patch(pixels, kind.blend, of->keeps_alpha, kind.planes, values, color,
                glows ? wf_mul(values[0], opacity) : values[0], shows);
}

// The rows of `box` that the segment may change in the strip that starts at `left`.
SIL_INLINE sil_pixel_box trim_strip(const sil_segment *segment, sil_pixel_box box, int left) {
    const sil_vec2 from = segment->ribs[0].centre;
    for (int i = 0; i < 2; i++) {
        const sil_band band = segment->bands[i];
        const float middle = from.y + band.slope * ((float)left + 0.5F + strip_reach - from.x);
        const float reach = strip_reach * fabsf(band.slope);
        box.top = sil_first_pixel(middle - reach + band.low, box.top, box.bottom);
        box.bottom = sil_first_pixel(middle + reach + band.high, box.top, box.bottom);
    }
    return box;
}

SIL_INLINE void draw_box(sil_tile *tile, const segment_inputs *of, segment_variant kind,
                         sil_pixel_box box) {
    for (int left = box.left & -SIL_STRIP_WIDTH; left < box.right; left += SIL_STRIP_WIDTH) {
        const sil_pixel_box rows = trim_strip(&of->segment, box, left);
        float *strip = tile->planes[0] + (size_t)(left - tile->box.left) * SIL_TILE_HEIGHT;
        for (int column = 0; column < SIL_STRIP_WIDTH; column += SIL_PATCH_WIDTH) {
            const wf x = centres_from(left + column, lane_columns());
            const wm across = wm_and(wf_lt(wf_set(box.left), x), wf_lt(x, wf_set(box.right)));
            for (int top = rows.top; top < rows.bottom; top += SIL_PATCH_HEIGHT) {
                const wf y = centres_from(top, lane_rows());
                draw_patch(&strip[(top - tile->box.top) * SIL_STRIP_WIDTH + column], of, kind, x, y,
                           wm_and(across, wf_lt(y, wf_set(rows.bottom))));
            }
        }
    }
}

SIL_INLINE void draw_as(sil_tile *tile, const sil_stamp *stamp, const sil_segment *segment,
                        sil_blend blend, bool nearest) {
    const segment_inputs of = make_inputs(segment, tile->keeps_alpha);
    const sil_pixel_box box = sil_box_overlap(stamp->box, tile->box);
    const int planes = segment->ribs[0].mip->planes;
    if (planes == 1) {
        draw_box(tile, &of, (segment_variant){1, blend, nearest}, box);
    } else if (planes == 2) {
        draw_box(tile, &of, (segment_variant){2, blend, nearest}, box);
    } else {
        draw_box(tile, &of, (segment_variant){4, blend, nearest}, box);
    }
}

static void draw(sil_tile *tile, const sil_stamp *stamp, const sil_segment *segment) {
    if (stamp->blend == SIL_BLEND_ADDITIVE && !stamp->nearest) {
        draw_as(tile, stamp, segment, SIL_BLEND_ADDITIVE, false);
    } else if (stamp->blend == SIL_BLEND_ALPHA && !stamp->nearest) {
        draw_as(tile, stamp, segment, SIL_BLEND_ALPHA, false);
    } else {
        draw_as(tile, stamp, segment, (sil_blend)stamp->blend, stamp->nearest);
    }
}

const sil_segment_kernels SIL_KERNEL(sil_segment) = {.draw = draw};
