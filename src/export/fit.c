#include "export/fit.h"

#include <math.h>

enum {
    PROBE_SIDE = 128,
    FAINTEST_ALPHA = 3,  // Of 255.
    THINNEST_PIXELS = 3, // The probe may miss a thinner quad, so that one counts whole.
    MARGIN_PIXELS = 1
};

static const sil_bounds nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static bool is_empty(sil_bounds bounds) {
    return bounds.min.x > bounds.max.x;
}

static bool holds(sil_bounds outer, sil_bounds inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.max.x >= inner.max.x &&
           outer.max.y >= inner.max.y;
}

static void grow(sil_bounds *bounds, sil_vec2 point) {
    bounds->min = (sil_vec2){fminf(bounds->min.x, point.x), fminf(bounds->min.y, point.y)};
    bounds->max = (sil_vec2){fmaxf(bounds->max.x, point.x), fmaxf(bounds->max.y, point.y)};
}

// Far from the origin, a margin below the spacing of floats would be none.
static void widen_span(float *min, float *max, int pixels) {
    const float share = MARGIN_PIXELS / fmaxf((float)(pixels - 2 * MARGIN_PIXELS), 1);
    const float margin = fmaxf((*max - *min) * share, 1e-6F * fmaxf(1, fabsf(*max)));
    *min -= margin;
    *max += margin;
}

static sil_bounds widened(sil_bounds bounds, int width, int height) {
    widen_span(&bounds.min.x, &bounds.max.x, width);
    widen_span(&bounds.min.y, &bounds.max.y, height);
    return bounds;
}

sil_fit sil_empty_fit(void) {
    return (sil_fit){nothing, nothing};
}

// What shows in a pixel may reach to the middle of the next.
static void take_pixels(const sil_rgba8 *pixels, sil_view view, sil_bounds *visible) {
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
            grow(visible, sil_view_to_world(view, (sil_vec2){(float)first - 1, (float)y - 1}));
            grow(visible, sil_view_to_world(view, (sil_vec2){(float)last + 2, (float)y + 2}));
        }
    }
}

bool sil_fit_moment(sil_fit *fit, const sil_timeline *timeline, sil_canvas *canvas,
                    sil_error *error) {
    sil_bounds present = nothing;
    sil_measure_timeline(timeline, INFINITY, &present);
    if (is_empty(present)) {
        return true;
    }
    grow(&fit->quads, present.min);
    grow(&fit->quads, present.max);
    if (holds(fit->visible, present)) {
        return true;
    }
    sil_picture picture = sil_timeline_picture(timeline, widened(present, PROBE_SIDE, PROBE_SIDE),
                                               PROBE_SIDE, PROBE_SIDE);
    picture.background = (sil_color){0, 0, 0, 0};
    sil_rgba8 pixels[PROBE_SIDE * PROBE_SIDE];
    const sil_target target = sil_picture_target(&picture, pixels);
    if (!sil_draw_picture(canvas, timeline->sprites, &picture, &target, error)) {
        return false;
    }
    const sil_view view = picture.panels[0].view;
    take_pixels(pixels, view, &fit->visible);
    sil_measure_timeline(timeline, THINNEST_PIXELS / view.scale.x, &fit->visible);
    return true;
}

bool sil_get_fitted_view(const sil_fit *fit, int width, int height, sil_bounds *view) {
    sil_bounds held = is_empty(fit->quads) ? (sil_bounds){{-1, -1}, {1, 1}} : fit->quads;
    if (!is_empty(fit->visible)) {
        const sil_bounds seen = fit->visible;
        held = (sil_bounds){{fmaxf(held.min.x, seen.min.x), fmaxf(held.min.y, seen.min.y)},
                            {fminf(held.max.x, seen.max.x), fminf(held.max.y, seen.max.y)}};
    }
    *view = widened(held, width, height);
    return !is_empty(fit->quads);
}
