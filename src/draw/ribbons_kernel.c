#include "draw/ribbons_kernel.h"

#include "core/host.h"
#include "core/wide_gather.h"
#include "core/wide_math.h"

// For each point, the vector from the middle of its rib to the top.
typedef struct sides {
    _Alignas(SIL_CACHE_LINE) float x[SIL_BLOCK_SIZE];
    float y[SIL_BLOCK_SIZE];
} sides;

// A value of each point's particle. There are at most half a block of those, so a vector can be
// read from any.
SIL_INLINE wf of_particle(const float *values, const sil_ribbon_points *points, int i) {
    const uint32_t first = points->particle[i];
    return wf_gather_near(values + first, wi_sub(wi_load(points->particle + i), wi_set(first)));
}

// 1 at the head, and `tail` at the tail.
SIL_INLINE wf tapered(const sil_ribbon_points *points, int i, float tail) {
    return wf_affine(wf_load(points->back + i), tail - 1, 1);
}

// A rib lies across the direction between its point's two neighbours. An end is its own neighbour.
static void find_sides(const sil_desc *desc, const sil_ribbon_points *points, int count,
                       const sil_samples *heads, float widen, sides *out) {
    const char *const start = (const char *)points;
    const float *const axes[2] = {(const void *)(start + offsetof(sil_ribbon_points, x)),
                                  (const void *)(start + offsetof(sil_ribbon_points, y))};
    _Alignas(SIL_CACHE_LINE) float ahead[2][SIL_BLOCK_SIZE];
    _Alignas(SIL_CACHE_LINE) float behind[2][SIL_BLOCK_SIZE];
    _Alignas(SIL_CACHE_LINE) float lengths[SIL_BLOCK_SIZE];
    int end = 0;
    for (; end < count; end += WF_LANES) {
        const wf back = wf_load(points->back + end);
        const wm has_ahead = wf_lt(wf_set(0), back);
        // The lanes that only fill the last vector have nothing behind them.
        const wm has_behind = wm_and(wf_lt(back, wf_set(1)), wm_below(end, count));
        for (int axis = 0; axis < 2; axis++) {
            const float *const own = axes[axis] + end;
            wf_store(ahead[axis] + end, wf_select(has_ahead, wf_load(own - 1), wf_load(own)));
            wf_store(behind[axis] + end, wf_select(has_behind, wf_load(own + 1), wf_load(own)));
        }
        const wf half = wf_mul(of_particle(heads->height, points, end), wf_set(0.5F));
        wf_store(lengths + end, wf_mul(wf_mul(half, tapered(points, end, desc->ribbon.tail_width)),
                                       wf_set(widen)));
    }
    // In doubles, since the square of a very short or very long way does not fit a float.
    for (int i = 0; i < end; i += WD_LANES) {
        const wd x = wd_sub(wd_load_floats(ahead[0] + i), wd_load_floats(behind[0] + i));
        const wd y = wd_sub(wd_load_floats(ahead[1] + i), wd_load_floats(behind[1] + i));
        const wd distance = wd_sqrt(wd_add(wd_mul(x, x), wd_mul(y, y)));
        const wd scale =
            wd_keep(wd_lt(wd_set(0), distance), wd_div(wd_load_floats(lengths + i), distance));
        wd_store_floats(out->x + i, wd_mul(wd_sub(wd_set(0), y), scale));
        wd_store_floats(out->y + i, wd_mul(x, scale));
    }
}

// As `sil_significant`.
SIL_INLINE wf significant(wf a) {
    return wf_select(wf_lt(wf_abs(a), wf_set(SIL_NEGLIGIBLE)), wf_set(0), a);
}

// As `sil_world_to_view`, into two values.
SIL_INLINE void place(const sil_view *view, wf x, wf y, wf *placed) {
    placed[0] = wf_affine(x, view->scale.x, view->origin.x);
    placed[1] = wf_affine(y, view->scale.y, view->origin.y);
    if (view->shear.x != 0 || view->shear.y != 0) {
        placed[0] = wf_mul_add(y, wf_set(view->shear.x), placed[0]);
        placed[1] = wf_mul_add(x, wf_set(view->shear.y), placed[1]);
    }
}

// The quotient of whole numbers, with the remainder in `rest`.
SIL_INLINE wf divided(wf number, wf divisor, wf *rest) {
    const wf quotient = wf_from_int(wf_truncate(wf_div(number, divisor)));
    *rest = wf_sub(number, wf_mul(quotient, divisor));
    return quotient;
}

// The sprite's right edge is at the head.
SIL_INLINE void find_uvs(const sil_flipbook *flipbook, const sil_ribbon_points *points, int i,
                         const uint32_t *frames, wf *uvs) {
    uvs[0] = wf_sub(wf_set(1), wf_load(points->back + i));
    uvs[1] = wf_set(0);
    uvs[3] = wf_set(1);
    if (flipbook->columns * flipbook->rows > 1) {
        const wf columns = wf_set((float)flipbook->columns);
        const wf rows = wf_set((float)flipbook->rows);
        const wf frame = wf_from_int(wi_gather(frames, wi_load(points->particle + i)));
        wf column;
        wf row;
        divided(divided(frame, columns, &column), rows, &row);
        uvs[0] = wf_div(wf_add(column, uvs[0]), columns);
        uvs[1] = wf_div(row, rows);
        uvs[3] = wf_div(wf_add(row, wf_set(1)), rows);
    }
    uvs[2] = uvs[0];
}

SIL_INLINE wi byte_of(wf channel) {
    return wi_and(wf_to_bits(wf_affine(channel, 255, WF_ROUNDER)), wi_set(0xff));
}

// A premultiplied colour glows whatever its alpha, so all four channels must fade.
SIL_INLINE wi find_colors(const sil_desc *desc, const sil_ribbon_points *points, int i,
                          const sil_samples *heads) {
    const wf share = tapered(points, i, desc->ribbon.tail_alpha);
    const wf light = desc->blend == SIL_BLEND_PREMULTIPLIED ? share : wf_set(1);
    const wi red = byte_of(wf_mul(of_particle(heads->r, points, i), light));
    const wi green = byte_of(wf_mul(of_particle(heads->g, points, i), light));
    const wi blue = byte_of(wf_mul(of_particle(heads->b, points, i), light));
    const wi alpha = byte_of(wf_mul(of_particle(heads->a, points, i), share));
    return wi_or(wi_or(red, wi_shl(green, 8)), wi_or(wi_shl(blue, 16), wi_shl(alpha, 24)));
}

static void make_ribbons(const sil_desc *restrict desc, const sil_ribbon_points *restrict points,
                         const sil_view *restrict view, const sil_block *restrict heads,
                         float widen, const sil_vertices *to) {
    const int count = heads->count * ((int)desc->ribbon.segments + 1);
    sides across;
    find_sides(desc, points, count, &heads->samples, widen, &across);
    _Alignas(SIL_CACHE_LINE) sil_rib ribs[SIL_BLOCK_SIZE];
    _Alignas(SIL_CACHE_LINE) sil_rgba8 colors[SIL_BLOCK_SIZE][4];
    for (int i = 0; i < count; i += WF_LANES) {
        const wf x = wf_load(points->x + i);
        const wf y = wf_load(points->y + i);
        const wf side_x = significant(wf_load(across.x + i));
        const wf side_y = significant(wf_load(across.y + i));
        wf rib[8];
        place(view, wf_add(x, side_x), wf_add(y, side_y), rib);
        place(view, wf_sub(x, side_x), wf_sub(y, side_y), rib + 2);
        find_uvs(&desc->flipbook, points, i, heads->frame, rib + 4);
        wf_store_transposed8((float *)(ribs + i), rib);
        wi_store_repeated4((uint8_t *)colors[i], find_colors(desc, points, i, &heads->samples));
    }
    const sil_vertices out = *to;
    // The quad from a tail to the next head is written over. One flat loop is the fastest.
    for (size_t i = 0, quad = 0; i + 1 < (size_t)count; i++) {
        sil_join_ribs(&ribs[i], colors[i], &ribs[i + 1], colors[i + 1], quad, out);
        quad += points->particle[i] == points->particle[i + 1];
    }
}

const sil_ribbon_kernels SIL_KERNEL(sil_ribbon) = {.make_ribbons = make_ribbons};
