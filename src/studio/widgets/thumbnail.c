#include "studio/widgets/thumbnail.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "player/effect_summary.h"
#include "player/sprites.h"
#include "sillage/presets.h"
#include "studio/widgets/starters.h"

enum { FRAMING_INSTANTS = 8, MOST_FRAMING_POINTS = 2048, PIXEL_ART_ROWS = 40 };

// An effect without end is shown from here on, when it has built up.
static const double settled_seconds = 6;

// A shorter flash is slowed down, or it would only flicker.
static const double shortest_period = 0.7;

static const double turn_radius = 3;
static const double turn_rate = 2.2; // Radians a second.

typedef struct thumbnail {
    sil_system *system; // NULL until it is prepared.
    double duration;
    bool travels, is_pixel_art;
    sil_bounds frame;
} thumbnail;

struct sil_thumbnails {
    sil_canvas *canvas;
    sil_sprites *sprites;
    thumbnail effects[];
};

size_t sil_thumbnail_count(void) {
    return sil_effect_count() + sil_starter_count();
}

const char *sil_thumbnail_name(size_t index) {
    return index < sil_effect_count() ? sil_effect_name(index)
                                      : sil_starter_name(index - sil_effect_count());
}

sil_thumbnails *sil_create_thumbnails(void) {
    const sil_host host = sil_default_host();
    sil_thumbnails *made = calloc(1, sizeof *made + sil_thumbnail_count() * sizeof(thumbnail));
    if (made == NULL) {
        return NULL;
    }
    made->canvas = sil_create_canvas(&host);
    made->sprites = sil_create_supplied_sprites(&host, NULL);
    if (made->canvas == NULL || made->sprites == NULL) {
        sil_destroy_thumbnails(made);
        return NULL;
    }
    return made;
}

void sil_destroy_thumbnails(sil_thumbnails *thumbnails) {
    if (thumbnails == NULL) {
        return;
    }
    for (size_t index = 0; index < sil_thumbnail_count(); index++) {
        sil_destroy_system(thumbnails->effects[index].system);
    }
    sil_destroy_canvas(thumbnails->canvas);
    sil_destroy_sprites(thumbnails->sprites);
    free(thumbnails);
}

// Round a circle that starts at the origin.
static void circle(double now, sil_emitter_state *state, void *user) {
    (void)user;
    const double angle = turn_rate * now;
    state->position =
        (sil_vec2){(float)(turn_radius * sin(angle)), (float)(turn_radius * (1 - cos(angle)))};
    state->rotation_degrees = (float)fmod(angle * 180 / acos(-1.0), 360);
    state->distance = turn_radius * fmax(angle, 0);
}

static void seek(const thumbnail *shown, double age) {
    const sil_emitter_path path = {.locate = circle, .interval = 1.0 / SIL_TICKS_PER_SECOND};
    sil_seek(shown->system, age, shown->travels ? &path : NULL);
}

// The edges of some of the visible particles: left, bottom, right and top.
typedef struct quad_edges {
    float at[4][MOST_FRAMING_POINTS];
    size_t count;
    sil_bounds largest; // Of those that show nearly in full.
} quad_edges;

static void gather_edges(const sil_system *system, quad_edges *found) {
    const uint32_t stride =
        sil_get_living_count(system) / (MOST_FRAMING_POINTS / FRAMING_INSTANTS) + 1;
    uint32_t seen = 0;
    sil_block block;
    for (int index = 0; index < sil_get_block_count(system); index++) {
        const int count = sil_sample(system, index, &block);
        const sil_samples *samples = &block.samples;
        for (int i = 0; i < count && found->count < MOST_FRAMING_POINTS; i++) {
            // Most sprites fade well before their rim.
            const float reach = 0.4F * fminf(samples->width[i], samples->height[i]);
            const sil_bounds box = {{samples->x[i] - reach, samples->y[i] - reach},
                                    {samples->x[i] + reach, samples->y[i] + reach}};
            const float visibility = sil_visibility_of(system, &block, i);
            if (visibility > 0.7F && 2 * reach > found->largest.max.x - found->largest.min.x) {
                found->largest = box;
            }
            if (seen++ % stride == 0 && visibility > 0.03F) {
                found->at[0][found->count] = box.min.x;
                found->at[1][found->count] = box.min.y;
                found->at[2][found->count] = box.max.x;
                found->at[3][found->count++] = box.max.y;
            }
        }
    }
}

static int compare_floats(const void *one, const void *other) {
    const float a = *(const float *)one;
    const float b = *(const float *)other;
    return (a > b) - (a < b);
}

// Leaves out the farthest few particles, which would shrink the rest to a dot, but never the
// largest one.
static sil_bounds find_frame(const thumbnail *shown) {
    quad_edges found = {0};
    for (int instant = 0; instant < FRAMING_INSTANTS; instant++) {
        const double share = (instant + 0.5) / FRAMING_INSTANTS;
        seek(shown, isfinite(shown->duration) ? share * share * shown->duration
                                              : settled_seconds + 3 * share);
        gather_edges(shown->system, &found);
    }
    if (found.count == 0) {
        return (sil_bounds){{-5, -5}, {5, 5}};
    }
    for (size_t side = 0; side < 4; side++) {
        qsort(found.at[side], found.count, sizeof(float), compare_floats);
    }
    const size_t low = found.count / 60;
    const size_t high = found.count - 1 - low;
    const sil_bounds largest = found.largest;
    return (sil_bounds){
        {fminf(found.at[0][low], largest.min.x), fminf(found.at[1][low], largest.min.y)},
        {fmaxf(found.at[2][high], largest.max.x), fmaxf(found.at[3][high], largest.max.y)}};
}

static bool prepare(thumbnail *shown, sil_sprites *sprites, size_t index, sil_error *error) {
    const char *const name = sil_thumbnail_name(index);
    sil_effect_file file;
    if (!(index < sil_effect_count() ? sil_load_effect(name, &file, error)
                                     : sil_load_starter(name, &file, error)) ||
        !sil_load_effect_pixels(sprites, &file, error)) {
        return false;
    }
    sil_effect effect = file.effect;
    sil_prewarm_effect(&effect);
    const sil_system_def def = sil_default_system_def();
    sil_system *system = sil_create_system(&def);
    if (system == NULL || !sil_play_effect(system, &effect, 0, (sil_vec2){0})) {
        sil_destroy_system(system);
        return SIL_FAIL_MEMORY(error, "out of memory for a picture of %s", name);
    }
    *shown = (thumbnail){.system = system,
                         .duration = sil_get_effect_duration(&effect),
                         .travels = sil_any_emits_by_distance(&effect),
                         .is_pixel_art = true};
    for (int i = 0; i < effect.count; i++) {
        const sil_desc *const desc = &effect.emitters[i];
        shown->is_pixel_art &=
            desc->filter == SIL_FILTER_NEAREST && desc->shape.type != SIL_SHAPE_IMAGE;
    }
    shown->frame = find_frame(shown);
    return true;
}

static bool draw(sil_thumbnails *thumbnails, const thumbnail *shown, int width, int height,
                 int stride, sil_rgba8 *pixels, sil_error *error) {
    const sil_target target = {(uint8_t *)pixels, width, height, (size_t)stride * sizeof *pixels,
                               SIL_PIXELS_RGBA};
    const float margin = 0.08F * (float)height;
    const sil_view view =
        sil_fit_view(shown->frame, (sil_bounds){{margin, margin},
                                                {(float)width - margin, (float)height - margin}});
    if (!sil_canvas_begin(thumbnails->canvas, &target, (sil_color){0.03F, 0.035F, 0.055F, 1},
                          error)) {
        return false;
    }
    bool drawn = true;
    for (int emitter = 0; drawn && emitter < sil_get_emitter_count(shown->system); emitter++) {
        const sil_sprite *sprite =
            sil_get_sprite(thumbnails->sprites, "", sil_get_emitter(shown->system, emitter), error);
        drawn = sprite != NULL;
        if (drawn) {
            sil_canvas_draw_emitter(thumbnails->canvas, shown->system, emitter, 1, view,
                                    sprite->texture);
        }
    }
    return sil_canvas_finish(thumbnails->canvas, drawn ? error : NULL) && drawn;
}

bool sil_draw_thumbnail(sil_thumbnails *thumbnails, size_t index, double seconds, int width,
                        int height, sil_rgba8 *pixels, sil_error *error) {
    if (index >= sil_thumbnail_count()) {
        return SIL_FAIL(error, "there is no built-in effect %zu", index);
    }
    thumbnail *shown = &thumbnails->effects[index];
    if (shown->system == NULL && !prepare(shown, thumbnails->sprites, index, error)) {
        return false;
    }
    // The last of a burst's life is too faint to wait for.
    const double shown_seconds = 0.85 * shown->duration;
    seek(shown, isfinite(shown->duration)
                    ? fmod(seconds * fmin(shown_seconds / shortest_period, 1), shown_seconds)
                    : settled_seconds + seconds);
    const int zoom = shown->is_pixel_art ? 1 + height / PIXEL_ART_ROWS : 1;
    if (!draw(thumbnails, shown, (width + zoom - 1) / zoom, (height + zoom - 1) / zoom, width,
              pixels, error)) {
        return false;
    }
    // From the end, so that no pixel is overwritten before it is read.
    for (int i = width * height - 1; zoom > 1 && i > 0; i--) {
        pixels[i] = pixels[i / width / zoom * width + i % width / zoom];
    }
    return true;
}

// How much of the texel from `texel` to `texel + 1` lies between the two.
static float overlap(int texel, float from, float to) {
    return fminf((float)texel + 1, to) - fmaxf((float)texel, from);
}

static sil_rgba8 mean_of_square(const sil_image *sprite, float left, float top, float side) {
    float red = 0;
    float green = 0;
    float blue = 0;
    float alpha = 0;
    for (int y = (int)fmaxf(top, 0); y < sprite->height && (float)y < top + side; y++) {
        for (int x = (int)fmaxf(left, 0); x < sprite->width && (float)x < left + side; x++) {
            const sil_rgba8 texel = sprite->pixels[y * sprite->width + x];
            const float weight =
                overlap(x, left, left + side) * overlap(y, top, top + side) * (float)texel.a;
            red += weight * (float)texel.r;
            green += weight * (float)texel.g;
            blue += weight * (float)texel.b;
            alpha += weight;
        }
    }
    if (alpha <= 0) {
        return (sil_rgba8){0};
    }
    return (sil_rgba8){(uint8_t)lroundf(red / alpha), (uint8_t)lroundf(green / alpha),
                       (uint8_t)lroundf(blue / alpha), (uint8_t)lroundf(alpha / (side * side))};
}

void sil_shrink_sprite(const sil_image *sprite, int side, sil_rgba8 *pixels) {
    const float texels = fmaxf((float)sprite->width, (float)sprite->height);
    const float step = texels / (float)side;
    const float left = ((float)sprite->width - texels) / 2;
    const float top = ((float)sprite->height - texels) / 2;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            pixels[y * side + x] =
                mean_of_square(sprite, left + (float)x * step, top + (float)y * step, step);
        }
    }
}
