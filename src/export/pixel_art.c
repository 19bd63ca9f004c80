// From blended shades to pixels that are clear or opaque. What is soft or fading ends where it
// falls below a threshold, so a puff shrinks as it fades, and light darkens towards its rim.
#include "export/pixel_art.h"

#include <math.h>
#include <stdlib.h>

#include "core/error.h"
#include "export/quantizer.h"

// The least strength, from 0 to 1, that shows: of an area, and of a speck or a line.
#define AREA_THRESHOLD 0.35F
#define THIN_THRESHOLD 0.2F
// Dithering spreads an area's threshold over this range.
#define DITHERED_RANGE 0.36F

static float value_at(const float *values, int width, int height, int x, int y) {
    return x >= 0 && x < width && y >= 0 && y < height ? values[y * width + x] : 0;
}

float sil_thinness_at(const float *values, int width, int height, int x, int y) {
    const float here = values[y * width + x];
    const float left = value_at(values, width, height, x - 1, y);
    const float right = value_at(values, width, height, x + 1, y);
    const float above = value_at(values, width, height, x, y - 1);
    const float below = value_at(values, width, height, x, y + 1);
    const bool is_across = left + right < above + below;
    const float before = is_across ? left : above;
    const float after = is_across ? right : below;
    if (here <= 0 || fmaxf(before, after) > 1.02F * here) {
        return 0;
    }
    // The higher neighbour may belong to the same line, unlike the pixel beyond it.
    const int reach = before > after ? -2 : 2;
    const float beyond =
        value_at(values, width, height, is_across ? x + reach : x, is_across ? y : y + reach);
    const float around = fmaxf(fminf(before, after), fminf(fmaxf(before, after), beyond));
    return fminf(fmaxf(4 * (1 - around / here) - 2, 0), 1);
}

static float brightness_of(sil_shade shade) {
    return fmaxf(shade.rgb[0], fmaxf(shade.rgb[1], shade.rgb[2]));
}

// What covers keeps its colour. Dim light would be muddy over black and flat at full brightness, so
// it takes a shade between them, and grows more saturated: yellow dims through orange to red. A
// spark stays brighter than a rim.
static sil_rgba8 color_of(sil_shade shade, float strength, bool is_thin) {
    const float dimness = (1 - shade.cover / strength) * (1 - strength);
    float rgb[3];
    for (int c = 0; c < 3; c++) {
        const float full = shade.rgb[c] / strength;
        rgb[c] = full * (1 - dimness * (1 - full)) * (1 - (is_thin ? 0.3F : 0.7F) * dimness);
    }
    return sil_round_color((sil_color){rgb[0], rgb[1], rgb[2], 1});
}

// A spark is never dithered, or it would blink as it moves. Nor is an edge that gets an outline.
static void harden(const sil_shade *shades, float *strengths, const sil_picture *picture,
                   const sil_pixel_art *art, sil_rgba8 *pixels) {
    const int width = picture->width;
    const int count = width * picture->height;
    for (int at = 0; at < count; at++) {
        strengths[at] = fmaxf(shades[at].cover, brightness_of(shades[at]));
    }
    for (int at = 0; at < count; at++) {
        const int x = at % width;
        const int y = at / width;
        float threshold = AREA_THRESHOLD;
        const bool is_thin = sil_thinness_at(strengths, width, picture->height, x, y) >= 1;
        if (is_thin) {
            threshold = THIN_THRESHOLD;
        } else if (art->dithers && !art->has_outline) {
            threshold += DITHERED_RANGE * (sil_dither_threshold(x, y, 1) - 0.5F);
        }
        pixels[at] = strengths[at] >= threshold ? color_of(shades[at], strengths[at], is_thin)
                                                : (sil_rgba8){0};
    }
}

// The outline takes the clear pixels that share a side with an opaque one.
static void fill_clear_pixels(float *alphas, const sil_picture *picture, const sil_pixel_art *art,
                              sil_rgba8 *pixels) {
    const int width = picture->width;
    const int height = picture->height;
    for (int at = 0; at < width * height; at++) {
        alphas[at] = pixels[at].a;
    }
    for (int at = 0; at < width * height; at++) {
        const int x = at % width;
        const int y = at / width;
        if (alphas[at] > 0) {
            continue;
        }
        const float around =
            value_at(alphas, width, height, x - 1, y) + value_at(alphas, width, height, x + 1, y) +
            value_at(alphas, width, height, x, y - 1) + value_at(alphas, width, height, x, y + 1);
        if (art->has_outline && around > 0) {
            pixels[at] = sil_round_color(art->outline);
        } else if (picture->background.a > 0) {
            pixels[at] = sil_round_color(picture->background);
        }
    }
}

bool sil_draw_pixel_art(const sil_host *host, sil_canvas *canvas, sil_sprites *sprites,
                        const sil_picture *picture, const sil_pixel_art *art, sil_rgba8 *pixels,
                        sil_error *error) {
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    sil_shade *const shades = calloc(count, sizeof *shades);
    float *const scratch = calloc(count, sizeof *scratch);
    const bool ok = shades != NULL && scratch != NULL
                        ? sil_draw_pixel_layers(host, canvas, sprites, picture, shades, error)
                        : SIL_FAIL_MEMORY(error, "not enough memory to draw pixel art");
    if (ok) {
        harden(shades, scratch, picture, art, pixels);
        fill_clear_pixels(scratch, picture, art, pixels);
    }
    free(shades);
    free(scratch);
    return ok;
}
