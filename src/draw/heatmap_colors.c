// The heatmap's scale and its colours: a spline through the Oklab colour space.
#include <math.h>

#include "draw/heatmap.h"

typedef struct oklab {
    double lightness, a, b;
} oklab;

// Control points at even steps of the level, with one more beyond each end. Most of the scale is
// dark, so that particles of any colour stand out against it.
static const oklab controls[] = {
    {0.105, -0.006, -0.000}, {0.150, 0.000, -0.025},                           // near black
    {0.195, 0.006, -0.050},  {0.240, 0.014, -0.085},                           // indigo
    {0.285, 0.010, -0.112},  {0.330, -0.010, -0.120},                          // blue
    {0.378, -0.030, -0.108}, {0.428, -0.047, -0.080}, {0.485, -0.066, -0.046}, // teal
    {0.555, -0.089, -0.016}, {0.650, -0.108, 0.010},  {0.820, -0.092, 0.024},  // mint
    {0.990, -0.076, 0.038},
};

float sil_heatmap_level(double concentration) {
    return sil_heatmap_levels(concentration > SIL_HEATMAP_TOP ? (float)SIL_HEATMAP_TOP
                              : concentration > 0             ? (float)concentration
                                                              : 0);
}

static oklab oklab_of(int shade) {
    const int pieces = (int)SIL_COUNT_OF(controls) - (SIL_SPLINE_TAPS - 1);
    const float position = (float)(shade * pieces) / (SIL_HEATMAP_SHADES - 1);
    const int piece = sil_min_int((int)position, pieces - 1);
    float weights[SIL_SPLINE_TAPS];
    sil_spline_weights(position - (float)piece, weights);
    oklab sum = {0};
    for (int tap = 0; tap < SIL_SPLINE_TAPS; tap++) {
        sum.lightness += (double)weights[tap] * controls[piece + tap].lightness;
        sum.a += (double)weights[tap] * controls[piece + tap].a;
        sum.b += (double)weights[tap] * controls[piece + tap].b;
    }
    return sum;
}

static double cube(double x) {
    return x * x * x;
}

// From linear light to sRGB, 0 to 255. The power 5/12 is a cube root times its fourth root.
static double encode(double light) {
    if (light <= 0.0031308) {
        return light > 0 ? UINT8_MAX * 12.92 * light : 0;
    }
    double root = sqrt(sqrt(light));
    for (int i = 0; i < 5; i++) {
        root = (2 * root + light / (root * root)) / 3;
    }
    return UINT8_MAX * (1.055 * root * sqrt(sqrt(root)) - 0.055);
}

typedef struct exact_color {
    double r, g, b;
} exact_color;

static exact_color color_of(int shade) {
    const oklab color = oklab_of(shade);
    const double l = cube(color.lightness + 0.3963377774 * color.a + 0.2158037573 * color.b);
    const double m = cube(color.lightness - 0.1055613458 * color.a - 0.0638541728 * color.b);
    const double s = cube(color.lightness - 0.0894841775 * color.a - 1.2914855480 * color.b);
    return (exact_color){encode(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                         encode(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                         encode(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

static sil_rgba8 round_at(exact_color color, double threshold) {
    return (sil_rgba8){(uint8_t)(color.r + threshold), (uint8_t)(color.g + threshold),
                       (uint8_t)(color.b + threshold), UINT8_MAX};
}

sil_rgba8 sil_heatmap_color(float level) {
    const int shade = (int)(sil_confine(level, 0, 1) * (SIL_HEATMAP_SHADES - 1) + 0.5F);
    return round_at(color_of(shade), 0.5);
}

// A warm grey, apart from the scale's blues and greens.
sil_rgba8 sil_heatmap_wall_color(void) {
    return (sil_rgba8){122, 113, 106, UINT8_MAX};
}

void sil_fill_palette(sil_heatmap_palette *palette, sil_pixel_order order) {
    palette->wall = sil_pixel_word(sil_heatmap_wall_color(), order);
    static const double thresholds[SIL_UNDITHERED + 1] = {0.125, 0.625, 0.875, 0.375, 0.5};
    for (int shade = 0; shade < SIL_HEATMAP_SHADES; shade++) {
        const exact_color color = color_of(shade);
        // The two ends fill whole areas, which must be of one colour.
        const bool is_end = shade == 0 || shade == SIL_HEATMAP_SHADES - 1;
        for (int table = 0; table <= SIL_UNDITHERED; table++) {
            const double threshold = thresholds[is_end ? SIL_UNDITHERED : table];
            palette->words[table][shade] = sil_pixel_word(round_at(color, threshold), order);
        }
    }
}
