// The heatmap's scales and colours: a spline through the Oklab colour space, or a mix of species.
#include <math.h>

#include "core/host.h"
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
    palette->order = order;
    for (int shade = 0; shade < SIL_HEATMAP_SHADES; shade++) {
        const exact_color color = color_of(shade);
        // The two ends fill whole areas, which must be of one colour.
        const bool is_end = shade == 0 || shade == SIL_HEATMAP_SHADES - 1;
        for (int table = 0; table <= SIL_UNDITHERED; table++) {
            const double threshold = (double)sil_dither_threshold(is_end ? SIL_UNDITHERED : table);
            palette->words[table][shade] = sil_pixel_word(round_at(color, threshold), order);
        }
    }
}

float sil_heatmap_species_level(const sil_species *species, double concentration) {
    return species->scale > 0 ? (float)fmin(fmax(concentration / species->scale, 0), 1)
                              : sil_heatmap_level(concentration);
}

// A colour's weaker channels rise later, so a faint species is deep in hue, as embers are red
// before they are orange. Plain dimming would make it brown or grey.
sil_species_mix sil_make_species_mix(const sil_species *species, size_t count) {
    const sil_rgba8 empty = sil_heatmap_color(0);
    const float ground[SIL_MIXED_CHANNELS] = {
        (float)empty.r / UINT8_MAX, (float)empty.g / UINT8_MAX, (float)empty.b / UINT8_MAX};
    sil_species_mix mix = {.count = count};
    for (int channel = 0; channel < SIL_MIXED_CHANNELS; channel++) {
        sil_channel_mix *const to = &mix.channels[channel];
        const float ground_light = ground[channel] * ground[channel];
        to->darkness = 1 - ground_light;
        for (size_t i = 0; i < count; i++) {
            const sil_color color = species[i].color;
            const float values[SIL_MIXED_CHANNELS] = {
                sil_confine(color.r, 0, 1), sil_confine(color.g, 0, 1), sil_confine(color.b, 0, 1)};
            const float strongest = fmaxf(fmaxf(values[0], values[1]), values[2]);
            const float share = strongest > 0 ? values[channel] / strongest : 1;
            to->slope[i] = 0.15F + 1.35F * (share * share) * (share * share);
            to->strength[i] = (count > 1 ? sil_confine(color.a, 0, 1) : 1) *
                              (values[channel] * values[channel] - ground_light) / to->darkness;
        }
    }
    return mix;
}

void sil_heatmap_mix(const sil_species *species, size_t species_count, const float *const *levels,
                     size_t count, sil_rgba8 *pixels) {
    enum { RUN = 16 * WF_MAX_LANES };
    static const float weights[SIL_SPLINE_TAPS] = {1};
    static const int tables[2] = {SIL_UNDITHERED, SIL_UNDITHERED};
    const sil_host host = sil_default_host();
    if (species_count > SIL_MAX_SPECIES) {
        sil_report_misuse(&host, "more species than SIL_MAX_SPECIES");
        return;
    }
    const sil_heatmap_kernels *const kernels = sil_heatmap_for(sil_best_simd(host.simd_cap));
    const sil_species_mix mix = sil_make_species_mix(species, species_count);
    float shades[SIL_MAX_SPECIES * RUN] = {0};
    float channels[SIL_MIXED_CHANNELS * RUN];
    const float *const rows[SIL_SPLINE_TAPS] = {channels, channels, channels, channels};
    for (size_t first = 0; first < count; first += RUN) {
        const size_t length = count - first < RUN ? count - first : RUN;
        for (size_t i = 0; i < species_count; i++) {
            memcpy(shades + i * RUN, levels[i] + first, length * sizeof *shades);
        }
        kernels->mix(&mix, shades, RUN, 1, (int)length, channels, RUN);
        kernels->paint_mixed(rows, RUN, weights, SIL_PIXELS_RGBA, tables, (int)length,
                             (uint8_t *)(pixels + first));
    }
}
