// Fitting the view to an effect. Quads reach well beyond the visible part of a faint glow, so each
// moment is also drawn in a small probe picture, and the pixels that show are measured.
#include <math.h>

#include "export/timeline.h"

enum {
    PROBE_SIDE = 128,
    FAINTEST_ALPHA = 3,  // Of 255.
    THINNEST_PIXELS = 3, // The probe may miss a thinner quad, so all of such a quad counts.
};

static const sil_bounds nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static bool is_empty(sil_bounds bounds) {
    return bounds.min.x > bounds.max.x;
}

static bool holds(sil_bounds outer, sil_bounds inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.max.x >= inner.max.x &&
           outer.max.y >= inner.max.y;
}

void sil_grow_bounds(sil_bounds *bounds, sil_vec2 point) {
    bounds->min = (sil_vec2){fminf(bounds->min.x, point.x), fminf(bounds->min.y, point.y)};
    bounds->max = (sil_vec2){fmaxf(bounds->max.x, point.x), fmaxf(bounds->max.y, point.y)};
}

// Far from the origin, the margin must be at least the spacing of floats to have any effect.
static void widen_span(float *min, float *max, int pixels, int spare) {
    const float share = (float)spare / fmaxf((float)(pixels - 2 * spare), 1);
    const float margin = fmaxf((*max - *min) * share, 1e-6F * fmaxf(1, fabsf(*max)));
    *min -= margin;
    *max += margin;
}

sil_bounds sil_widen_view(sil_bounds bounds, int width, int height, int margin) {
    widen_span(&bounds.min.x, &bounds.max.x, width, margin);
    widen_span(&bounds.min.y, &bounds.max.y, height, margin);
    return bounds;
}

sil_fit sil_empty_fit(void) {
    return (sil_fit){nothing, nothing};
}

// What shows in a pixel may reach to the middle of the next.
static void measure_pixels(const sil_rgba8 *pixels, sil_view view, sil_bounds *visible) {
    for (int y = 0; y < PROBE_SIDE; y++) {
        const sil_rgba8 *const row = pixels + (size_t)y * PROBE_SIDE;
        int first = 0;
        int last = PROBE_SIDE - 1;
        while (first <= last && row[first].a < FAINTEST_ALPHA) {
            first++;
        }
        while (last > first && row[last].a < FAINTEST_ALPHA) {
            last--;
        }
        if (first <= last) {
            sil_grow_bounds(visible,
                            sil_view_to_world(view, (sil_vec2){(float)first - 1, (float)y - 1}));
            sil_grow_bounds(visible,
                            sil_view_to_world(view, (sil_vec2){(float)last + 2, (float)y + 2}));
        }
    }
}

static bool is_within(sil_vec2 a, sil_vec2 b, float distance) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= distance * distance;
}

// A premultiplied colour glows even without alpha.
static bool shows(sil_rgba8 color, sil_blend blend) {
    return color.a > 0 || (blend == SIL_BLEND_PREMULTIPLIED && (color.r | color.g | color.b) != 0);
}

static void measure_quads(const sil_quads *quads, float thickness, sil_bounds *bounds) {
    for (size_t first = 0; first < 4 * (size_t)quads->count; first += 4) {
        const sil_rgba8 *const colors = &quads->colors[first];
        const sil_vec2 *const corners = &quads->positions[first];
        const bool has_area = corners[0].x != corners[2].x || corners[0].y != corners[2].y;
        const bool is_thin = is_within(corners[0], corners[1], thickness) ||
                             is_within(corners[0], corners[3], thickness);
        if (!has_area || !is_thin ||
            !(shows(colors[0], quads->blend) || shows(colors[1], quads->blend))) {
            continue;
        }
        for (int i = 0; i < 4; i++) {
            const sil_vec2 at = corners[i];
            bounds->min.x = at.x < bounds->min.x ? at.x : bounds->min.x;
            bounds->min.y = at.y < bounds->min.y ? at.y : bounds->min.y;
            bounds->max.x = at.x > bounds->max.x ? at.x : bounds->max.x;
            bounds->max.y = at.y > bounds->max.y ? at.y : bounds->max.y;
        }
    }
}

// Grows `bounds` to hold every quad of the effect that shows at present, and has a side shorter
// than `thickness`.
static void measure_timeline(const sil_timeline *timeline, float thickness, sil_bounds *bounds) {
    sil_quads quads;
    for (int emitter = 0; emitter < sil_get_emitter_count(timeline->system); emitter++) {
        if ((timeline->hidden_emitters >> emitter & 1U) != 0) {
            continue;
        }
        const sil_block_range blocks = sil_get_emitter_blocks(timeline->system, emitter);
        for (int block = blocks.first; block < blocks.end; block++) {
            if (sil_build_quads(timeline->system, block, 1, sil_default_view(), &quads) > 0) {
                measure_quads(&quads, thickness, bounds);
            }
        }
    }
}

bool sil_fit_moment(sil_fit *fit, const sil_timeline *timeline, sil_error *error) {
    sil_bounds present = nothing;
    measure_timeline(timeline, INFINITY, &present);
    if (is_empty(present)) {
        return true;
    }
    sil_grow_bounds(&fit->quads, present.min);
    sil_grow_bounds(&fit->quads, present.max);
    if (holds(fit->visible, present)) {
        return true;
    }
    sil_picture picture = sil_timeline_picture(
        timeline, sil_widen_view(present, PROBE_SIDE, PROBE_SIDE, 1), PROBE_SIDE, PROBE_SIDE);
    picture.background = (sil_color){0, 0, 0, 0};
    picture.panels[0].world = NULL; // The view fits the particles, and not a long floor.
    sil_rgba8 pixels[PROBE_SIDE * PROBE_SIDE];
    const sil_target target = sil_picture_target(&picture, pixels);
    if (!sil_draw_picture(timeline->canvas, timeline->sprites, &picture, &target, error)) {
        return false;
    }
    const sil_view view = picture.panels[0].view;
    measure_pixels(pixels, view, &fit->visible);
    measure_timeline(timeline, THINNEST_PIXELS / view.scale.x, &fit->visible);
    return true;
}

bool sil_get_fitted_bounds(const sil_fit *fit, sil_bounds *bounds) {
    sil_bounds held = is_empty(fit->quads) ? (sil_bounds){{-1, -1}, {1, 1}} : fit->quads;
    if (!is_empty(fit->visible)) {
        const sil_bounds seen = fit->visible;
        held = (sil_bounds){{fmaxf(held.min.x, seen.min.x), fmaxf(held.min.y, seen.min.y)},
                            {fminf(held.max.x, seen.max.x), fminf(held.max.y, seen.max.y)}};
    }
    *bounds = held;
    return !is_empty(fit->quads);
}
