// Each emitter is drawn alone, with its quads moved onto whole pixels, and blended into the frame.
// A hard sprite gives each pixel its nearest texel. A soft one is usually much larger than its
// particle, and one texel of it would be noise, so each pixel takes the mean of several.
#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "export/pixel_art.h"

// Added before rounding, so that a value on a boundary always goes the same way.
#define ROUNDING_BIAS (1.0F / 64)
// Dots are larger than their sparks, and a crowd of additive ones would add up to white. So each
// hides this share of those under it.
#define DOT_OVERLAP 0.5F

enum { PROBE_SIDE = 32, SMALLEST_SOFT_SIDE = 32 };

typedef struct layer_painter {
    sil_canvas *canvas;
    const sil_picture *picture;
    sil_texture *solid;
    sil_rgba8 *samples;
    float *means; // Of the samples' alpha, for each pixel.
    sil_shade *shades;
    sil_quads quads, dots;
} layer_painter;

// What a sprite looks like from afar.
typedef struct sprite_summary {
    bool is_hard;      // Each texel is clear or opaque.
    bool needs_dots;   // Its centre is not opaque, so at one pixel it could vanish.
    sil_color average; // Of its strongest texels, with the highest alpha.
} sprite_summary;

static bool begin(const layer_painter *painter, int width, int height, sil_error *error) {
    const sil_picture size = {.width = width, .height = height};
    const sil_target target = sil_picture_target(&size, painter->samples);
    return sil_canvas_begin(painter->canvas, &target, (sil_color){0, 0, 0, 0}, error);
}

static void set_corners(sil_vec2 *corners, sil_vec2 centre, sil_vec2 across, sil_vec2 down) {
    static const sil_vec2 signs[4] = {{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}};
    for (int i = 0; i < 4; i++) {
        corners[i] = (sil_vec2){centre.x + signs[i].x * across.x + signs[i].y * down.x,
                                centre.y + signs[i].x * across.y + signs[i].y * down.y};
    }
}

// Drawing the sprite serves a rectangle, a flipbook and an atlas alike.
static bool summarize(layer_painter *painter, const sil_desc *desc, const sil_texture *texture,
                      sprite_summary *summary, sil_error *error) {
    sil_quads *const quad = &painter->dots;
    *quad = (sil_quads){.count = 1, .blend = SIL_BLEND_ALPHA, .filter = SIL_FILTER_NEAREST};
    sil_samples *const white = &quad->particles.samples;
    white->r[0] = white->g[0] = white->b[0] = white->a[0] = 1;
    quad->particles.frame[0] = desc->flipbook.columns * desc->flipbook.rows / 2;
    set_corners(quad->positions, (sil_vec2){PROBE_SIDE / 2.0F, PROBE_SIDE / 2.0F},
                (sil_vec2){PROBE_SIDE, 0}, (sil_vec2){0, PROBE_SIDE});
    if (!begin(painter, PROBE_SIDE, PROBE_SIDE, error)) {
        return false;
    }
    sil_canvas_draw_quads(painter->canvas, quad, texture);
    if (!sil_canvas_finish(painter->canvas, error)) {
        return false;
    }
    *summary = (sprite_summary){.is_hard = true};
    sil_color sum = {0};
    float peak = 0;
    for (int i = 0; i < PROBE_SIDE * PROBE_SIDE; i++) {
        const sil_rgba8 texel = painter->samples[i];
        const float alpha = (float)texel.a / 255;
        const float weight = alpha * alpha * alpha;
        sum = (sil_color){sum.r + weight * (float)texel.r, sum.g + weight * (float)texel.g,
                          sum.b + weight * (float)texel.b, sum.a + weight * 255};
        peak = fmaxf(peak, alpha);
        summary->is_hard &= texel.a == 0 || texel.a == 255;
    }
    if (peak > 0) {
        summary->needs_dots =
            !summary->is_hard || painter->samples[(PROBE_SIDE + 1) * PROBE_SIDE / 2].a == 0;
        summary->average = (sil_color){sum.r / sum.a, sum.g / sum.a, sum.b / sum.a, peak};
    }
    return true;
}

static sil_vec2 between(sil_vec2 from, sil_vec2 to) {
    return (sil_vec2){to.x - from.x, to.y - from.y};
}

static sil_vec2 scaled(sil_vec2 vector, float factor) {
    return (sil_vec2){vector.x * factor, vector.y * factor};
}

static float length_of(sil_vec2 vector) {
    return sqrtf(vector.x * vector.x + vector.y * vector.y);
}

static float whole(float value) {
    return floorf(value + 0.5F + ROUNDING_BIAS);
}

// Gives a quad whole sides of at least 1, and its corners whole pixels if it is upright. Returns
// its shorter side, or 0 if it has no area.
static float snap_quad(sil_vec2 *corners) {
    sil_vec2 across = between(corners[0], corners[1]);
    sil_vec2 down = between(corners[0], corners[3]);
    if (!(length_of(across) > 0 && length_of(down) > 0)) {
        return 0;
    }
    const float width = fmaxf(1, whole(length_of(across)));
    const float height = fmaxf(1, whole(length_of(down)));
    const bool lies = fabsf(across.x) >= fabsf(across.y);
    if (fmaxf(width, height) <= 2) { // Too small to show an angle.
        across =
            lies ? (sil_vec2){copysignf(1, across.x), 0} : (sil_vec2){0, copysignf(1, across.y)};
        down = lies ? (sil_vec2){0, copysignf(1, down.y)} : (sil_vec2){copysignf(1, down.x), 0};
    }
    const sil_vec2 half =
        lies ? (sil_vec2){width / 2, height / 2} : (sil_vec2){height / 2, width / 2};
    const sil_vec2 centre = {whole((corners[0].x + corners[2].x) / 2 - half.x) + half.x,
                             whole((corners[0].y + corners[2].y) / 2 - half.y) + half.y};
    set_corners(corners, centre, scaled(across, width / length_of(across)),
                scaled(down, height / length_of(down)));
    return fminf(width, height);
}

// A ribbon bends, so it keeps its place. It is made at least a pixel wide.
static void widen_rib(sil_vec2 *top, sil_vec2 *bottom) {
    const sil_vec2 rib = between(*top, *bottom);
    const float length = length_of(rib);
    if (length > 0 && length < 1) {
        const sil_vec2 more = scaled(rib, (1 / length - 1) / 2);
        *top = between(more, *top);
        *bottom = between(scaled(more, -1), *bottom);
    }
}

// A particle that is one pixel thick has no room for its sprite, and becomes a plain dot or line.
static void make_dot(layer_painter *painter, size_t index, sil_color average) {
    sil_samples *const from = &painter->quads.particles.samples;
    sil_samples *const to = &painter->dots.particles.samples;
    const size_t dot = (size_t)painter->dots.count++;
    const sil_blend blend = painter->quads.blend;
    const float alpha = from->a[index] * average.a;
    const float light = blend == SIL_BLEND_ADDITIVE        ? alpha
                        : blend == SIL_BLEND_PREMULTIPLIED ? average.a
                                                           : 1;
    to->r[dot] = from->r[index] * average.r * light;
    to->g[dot] = from->g[index] * average.g * light;
    to->b[dot] = from->b[index] * average.b * light;
    to->a[dot] = blend == SIL_BLEND_ADDITIVE ? DOT_OVERLAP * alpha : alpha;
    from->r[index] = from->g[index] = from->b[index] = from->a[index] = 0;
    for (size_t i = 0; i < 4; i++) {
        painter->dots.positions[4 * dot + i] = painter->quads.positions[4 * index + i];
    }
}

static void draw_block(layer_painter *painter, const sil_texture *texture, sprite_summary summary,
                       int factor) {
    sil_quads *const quads = &painter->quads;
    painter->dots.count = 0;
    painter->dots.blend =
        quads->blend == SIL_BLEND_ADDITIVE ? SIL_BLEND_PREMULTIPLIED : quads->blend;
    for (size_t i = 0; i < (size_t)quads->count; i++) {
        sil_vec2 *const corners = &quads->positions[4 * i];
        bool is_dot = false;
        if (quads->segments > 0) {
            widen_rib(&corners[0], &corners[3]);
            widen_rib(&corners[1], &corners[2]);
        } else {
            is_dot = snap_quad(corners) == 1 && summary.needs_dots;
        }
        for (int corner = 0; corner < 4; corner++) {
            corners[corner] = scaled(corners[corner], (float)factor);
        }
        if (is_dot) {
            make_dot(painter, i, summary.average);
        }
    }
    quads->filter = factor == 1 ? SIL_FILTER_NEAREST : SIL_FILTER_LINEAR;
    sil_canvas_draw_quads(painter->canvas, quads, texture);
    sil_canvas_draw_quads(painter->canvas, &painter->dots, painter->solid);
}

static sil_shade mean_at(const layer_painter *painter, int factor, int x, int y, float *peak) {
    const size_t stride = (size_t)painter->picture->width * (size_t)factor;
    const sil_rgba8 *row = painter->samples + ((size_t)y * stride + (size_t)x) * (size_t)factor;
    int sums[4] = {0};
    int most = 0;
    for (int j = 0; j < factor; j++, row += stride) {
        for (int i = 0; i < factor; i++) {
            sums[0] += row[i].r * row[i].a;
            sums[1] += row[i].g * row[i].a;
            sums[2] += row[i].b * row[i].a;
            sums[3] += 255 * row[i].a;
            most = row[i].a > most ? row[i].a : most;
        }
    }
    const float full = (float)(factor * factor * 255 * 255);
    *peak = (float)most / 255;
    return (sil_shade){{(float)sums[0] / full, (float)sums[1] / full, (float)sums[2] / full},
                       (float)sums[3] / full};
}

static void blend_shade(sil_shade *under, sil_shade over, float gain, sil_blend blend) {
    const float cover = blend == SIL_BLEND_ADDITIVE ? 0 : over.cover * gain;
    for (int c = 0; c < 3; c++) {
        const float lit =
            blend == SIL_BLEND_MULTIPLY ? fminf(under->rgb[c] + 1 - under->cover, 1) : 1;
        under->rgb[c] = fminf(under->rgb[c] * (1 - cover) + over.rgb[c] * gain * lit, 1);
    }
    under->cover += cover * (1 - under->cover);
}

// A speck or a line that is thinner than a pixel would fade in the mean, so the pixel that holds
// most of it takes its full strength.
static void blend_layer(const layer_painter *painter, int factor, sil_blend blend) {
    const int width = painter->picture->width;
    const int height = painter->picture->height;
    float peak;
    for (int at = 0; at < width * height; at++) {
        painter->means[at] = mean_at(painter, factor, at % width, at / width, &peak).cover;
    }
    for (int at = 0; at < width * height; at++) {
        if (painter->means[at] > 0) {
            const sil_shade mean = mean_at(painter, factor, at % width, at / width, &peak);
            const float thin =
                sil_thinness_at(painter->means, width, height, at % width, at / width);
            blend_shade(&painter->shades[at], mean, 1 + thin * (peak / mean.cover - 1), blend);
        }
    }
}

// A sprite this small is pixel art itself, even if some of its texels are half clear.
static bool asks_for_nearest(const sil_desc *desc, const sil_image *image) {
    return desc->filter == SIL_FILTER_NEAREST ||
           (image->width < SMALLEST_SOFT_SIDE * (int)desc->flipbook.columns &&
            image->height < SMALLEST_SOFT_SIDE * (int)desc->flipbook.rows);
}

static bool draw_emitter(layer_painter *painter, const sil_system *system, int emitter,
                         const sil_sprite *sprite, sil_error *error) {
    const sil_texture *const texture = sprite->texture;
    const sil_picture *const picture = painter->picture;
    const sil_panel *const panel = &picture->panels[0];
    const sil_desc *const desc = sil_get_emitter(system, emitter);
    const sil_block_range blocks = sil_get_emitter_blocks(system, emitter);
    sprite_summary summary = {0};
    int factor = 0;
    for (int block = blocks.first; block < blocks.end; block++) {
        if (sil_build_quads(system, block, picture->alpha, panel->view, &painter->quads) == 0) {
            continue;
        }
        if (factor == 0) {
            if (!summarize(painter, desc, texture, &summary, error)) {
                return false;
            }
            factor = summary.is_hard || asks_for_nearest(desc, &sprite->image)
                         ? 1
                         : SIL_PIXEL_ART_SAMPLES;
            if (!begin(painter, picture->width * factor, picture->height * factor, error)) {
                return false;
            }
            sil_canvas_set_clip(painter->canvas,
                                (sil_bounds){scaled(panel->clip.min, (float)factor),
                                             scaled(panel->clip.max, (float)factor)});
        }
        draw_block(painter, texture, summary, factor);
    }
    if (factor == 0) {
        return true;
    }
    if (!sil_canvas_finish(painter->canvas, error)) {
        return false;
    }
    blend_layer(painter, factor, desc->blend);
    return true;
}

static bool draw_layers(layer_painter *painter, sil_sprites *sprites, sil_error *error) {
    sil_picture ground = *painter->picture; // The heatmap and the colliders.
    ground.background = (sil_color){0, 0, 0, 0};
    ground.panels[0].hidden_emitters = UINT32_MAX;
    const sil_target target = sil_picture_target(&ground, painter->samples);
    if (!sil_draw_picture(painter->canvas, sprites, &ground, &target, error)) {
        return false;
    }
    blend_layer(painter, 1, SIL_BLEND_ALPHA);
    const sil_panel *const panel = &painter->picture->panels[0];
    for (size_t place = 0; place < sil_panel_system_count(panel); place++) {
        const sil_effect_file *effect = NULL;
        const sil_system *const system = sil_panel_system(panel, place, &effect);
        for (int emitter = 0; emitter < sil_get_emitter_count(system); emitter++) {
            if (sil_panel_hides(panel, system, emitter)) {
                continue;
            }
            const sil_sprite *const sprite =
                sil_get_sprite(sprites, effect->directory, sil_get_emitter(system, emitter), error);
            if (sprite == NULL || !draw_emitter(painter, system, emitter, sprite, error)) {
                return false;
            }
        }
    }
    return true;
}

bool sil_draw_pixel_layers(const sil_host *host, sil_canvas *canvas, sil_sprites *sprites,
                           const sil_picture *picture, sil_shade *shades, sil_error *error) {
    static const sil_rgba8 white = {255, 255, 255, 255};
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    const size_t samples =
        count * SIL_PIXEL_ART_SAMPLES * SIL_PIXEL_ART_SAMPLES + (size_t)PROBE_SIDE * PROBE_SIDE;
    layer_painter painter = {.canvas = canvas,
                             .picture = picture,
                             .solid = sil_create_texture(host, &(sil_image){1, 1, &white}, NULL),
                             .samples = calloc(samples, sizeof *painter.samples),
                             .means = calloc(count, sizeof *painter.means),
                             .shades = shades};
    const bool ok = painter.solid != NULL && painter.samples != NULL && painter.means != NULL
                        ? draw_layers(&painter, sprites, error)
                        : SIL_FAIL_MEMORY(error, "not enough memory to draw pixel art");
    sil_destroy_texture(painter.solid);
    free(painter.samples);
    free(painter.means);
    return ok;
}
