// Colours are counted in bins. Median cut splits the bins into boxes, each of which gives a palette
// colour, and k-means refines those. Dithering then mixes two palette colours in an ordered
// pattern. Pixel art measures colours in Oklab, where equal distances look alike. A smooth picture
// has close colours and many pixels, and makes do with scaled sRGB.
#include "export/quantizer.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { BIN_BITS = 6, CELL_BITS = 7, CHANNELS = 3, SMOOTH_REFINEMENTS = 2, FLAT_REFINEMENTS = 12 };

// How much the eye notices a difference in red, green and blue.
static const float channel_scales[CHANNELS] = {0.85F, 1, 0.65F};

// The penalty for mixing two distant colours, whose pattern would show, as a share of their squared
// distance.
#define PATTERN_COST 0.02F
// In pixel art, the pattern covers this share of the way from one colour to the next.
#define PATTERN_RANGE 0.5F

typedef struct color_point {
    float at[CHANNELS];
} color_point;

// A weighted sum of colours.
typedef struct color_bin {
    double at[CHANNELS];
    double weight;
} color_bin;

// Neighbouring bins that will share a colour.
typedef struct color_box {
    size_t first, end;
    color_point mean;
    int widest;
    double error;
} color_box;

// The two colours that a small cell of colours is mixed from. Both are 0 until it is first seen.
typedef struct color_pair {
    uint8_t near, far;
} color_pair;

struct sil_quantizer {
    sil_quantizer_style style;
    sil_export_palette palette;
    color_point points[SIL_EXPORT_MAX_COLORS];
    int fixed_count, most_colors;
    float linear[256]; // The light of each sRGB value.
    color_bin bins[1 << CHANNELS * BIN_BITS];
    color_pair mixes[1 << CHANNELS * CELL_BITS];
};

static color_point times(const float matrix[CHANNELS][CHANNELS], color_point color) {
    color_point product = {{0}};
    for (int i = 0; i < CHANNELS * CHANNELS; i++) {
        product.at[i / CHANNELS] += matrix[i / CHANNELS][i % CHANNELS] * color.at[i % CHANNELS];
    }
    return product;
}

static color_point point_of(const sil_quantizer *quantizer, sil_rgba8 color) {
    static const float to_cones[CHANNELS][CHANNELS] = {
        {0.4122214708F, 0.5363325363F, 0.0514459929F},
        {0.2119034982F, 0.6806995451F, 0.1073969566F},
        {0.0883024619F, 0.2817188376F, 0.6299787005F}};
    static const float to_oklab[CHANNELS][CHANNELS] = {
        {0.2104542553F, 0.7936177850F, -0.0040720468F},
        {1.9779984951F, -2.4285922050F, 0.4505937099F},
        {0.0259040371F, 0.7827717662F, -0.8086757660F}};
    if (quantizer->style == SIL_QUANTIZE_SMOOTH) {
        return (color_point){{(float)color.r * channel_scales[0],
                              (float)color.g * channel_scales[1],
                              (float)color.b * channel_scales[2]}};
    }
    const float *const linear = quantizer->linear;
    const color_point cones =
        times(to_cones, (color_point){{linear[color.r], linear[color.g], linear[color.b]}});
    return times(to_oklab,
                 (color_point){{cbrtf(cones.at[0]), cbrtf(cones.at[1]), cbrtf(cones.at[2])}});
}

static sil_rgba8 color_at(const sil_quantizer *quantizer, color_point point) {
    static const float from_oklab[CHANNELS][CHANNELS] = {{1, 0.3963377774F, 0.2158037573F},
                                                         {1, -0.1055613458F, -0.0638541728F},
                                                         {1, -0.0894841775F, -1.2914855480F}};
    static const float from_cones[CHANNELS][CHANNELS] = {
        {4.0767416621F, -3.3077115913F, 0.2309699292F},
        {-1.2684380046F, 2.6097574011F, -0.3413193965F},
        {-0.0041960863F, -0.7034186147F, 1.7076147010F}};
    color_point cones = times(from_oklab, point);
    for (int c = 0; c < CHANNELS; c++) {
        cones.at[c] *= cones.at[c] * cones.at[c];
    }
    const color_point light = times(from_cones, cones);
    uint8_t bytes[CHANNELS] = {0};
    for (int c = 0; c < CHANNELS; c++) {
        if (quantizer->style == SIL_QUANTIZE_SMOOTH) {
            bytes[c] = (uint8_t)lrintf(point.at[c] / channel_scales[c]);
            continue;
        }
        while (bytes[c] < 255 &&
               2 * light.at[c] > quantizer->linear[bytes[c]] + quantizer->linear[bytes[c] + 1]) {
            bytes[c]++;
        }
    }
    return (sil_rgba8){bytes[0], bytes[1], bytes[2], 255};
}

static color_point minus(color_point a, color_point b) {
    return (color_point){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
}

static float dot(color_point a, color_point b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static size_t index_of(sil_rgba8 color, int bits) {
    const int drop = 8 - bits;
    return (size_t)((color.r >> drop) << 2 * bits | (color.g >> drop) << bits | color.b >> drop);
}

// -1 for a colour that is not among the fixed ones.
static int fixed_index_of(const sil_quantizer *quantizer, sil_rgba8 color) {
    int index = quantizer->fixed_count - 1;
    while (index >= 0 && index_of(color, 8) != index_of(quantizer->palette.colors[index], 8)) {
        index--;
    }
    return index;
}

sil_quantizer *sil_create_quantizer(const sil_export_palette *fixed, int colors,
                                    sil_quantizer_style style) {
    sil_quantizer *const quantizer = calloc(1, sizeof *quantizer);
    if (quantizer == NULL) {
        return NULL;
    }
    quantizer->style = style;
    quantizer->palette = *fixed;
    quantizer->fixed_count = fixed->count;
    quantizer->most_colors = colors;
    for (int i = 0; i < 256; i++) {
        const double value = i / 255.0;
        quantizer->linear[i] =
            (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    for (int i = 0; i < fixed->count; i++) {
        quantizer->points[i] = point_of(quantizer, fixed->colors[i]);
    }
    return quantizer;
}

void sil_destroy_quantizer(sil_quantizer *quantizer) {
    free(quantizer);
}

static void add_to(color_bin *sum, color_point color, double weight) {
    for (int c = 0; c < CHANNELS; c++) {
        sum->at[c] += weight * (double)color.at[c];
    }
    sum->weight += weight;
}

static color_point mean_of(const color_bin *sum) {
    return (color_point){{(float)(sum->at[0] / sum->weight), (float)(sum->at[1] / sum->weight),
                          (float)(sum->at[2] / sum->weight)}};
}

void sil_count_colors(sil_quantizer *quantizer, const sil_rgba8 *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (pixels[i].a > 0 && fixed_index_of(quantizer, pixels[i]) < 0) {
            add_to(&quantizer->bins[index_of(pixels[i], BIN_BITS)], point_of(quantizer, pixels[i]),
                   pixels[i].a / 255.0);
        }
    }
}

// Moves the bins in use to the front. Raising the weights to the power 3/4 lets a few bright sparks
// count against a wide glow.
static size_t gather_bins(sil_quantizer *quantizer) {
    size_t count = 0;
    for (size_t i = 0; i < sizeof quantizer->bins / sizeof(color_bin); i++) {
        const color_bin sum = quantizer->bins[i];
        if (sum.weight > 0) {
            const double root = sqrt(sum.weight);
            quantizer->bins[count] = (color_bin){0};
            add_to(&quantizer->bins[count++], mean_of(&sum), root * sqrt(root));
        }
    }
    return count;
}

static color_box measure_box(const color_bin *bins, size_t first, size_t end) {
    color_bin sum = {0};
    double squares[CHANNELS] = {0};
    for (size_t i = first; i < end; i++) {
        add_to(&sum, mean_of(&bins[i]), bins[i].weight);
        for (int c = 0; c < CHANNELS; c++) {
            squares[c] += bins[i].at[c] * bins[i].at[c] / bins[i].weight;
        }
    }
    color_box result = {.first = first, .end = end, .mean = mean_of(&sum)};
    for (int c = 0; end - first > 1 && c < CHANNELS; c++) {
        squares[c] -= sum.at[c] * sum.at[c] / sum.weight;
        result.error += squares[c];
        result.widest = squares[c] > squares[result.widest] ? c : result.widest;
    }
    return result;
}

// Returns where the bins above the mean start.
static size_t split_box(color_bin *bins, const color_box *whole) {
    size_t middle = whole->first;
    for (size_t i = whole->first; i < whole->end; i++) {
        if (mean_of(&bins[i]).at[whole->widest] < whole->mean.at[whole->widest]) {
            const color_bin lower = bins[i];
            bins[i] = bins[middle];
            bins[middle++] = lower;
        }
    }
    return middle > whole->first && middle < whole->end ? middle : whole->first + 1;
}

static void cut_boxes(sil_quantizer *quantizer, size_t bin_count) {
    color_box boxes[SIL_EXPORT_MAX_COLORS] = {measure_box(quantizer->bins, 0, bin_count)};
    int count = 1;
    for (; count < quantizer->most_colors - quantizer->fixed_count; count++) {
        color_box *worst = boxes;
        for (int i = 1; i < count; i++) {
            worst = boxes[i].error > worst->error ? &boxes[i] : worst;
        }
        if (worst->error <= 0) {
            break;
        }
        const size_t middle = split_box(quantizer->bins, worst);
        boxes[count] = measure_box(quantizer->bins, middle, worst->end);
        *worst = measure_box(quantizer->bins, worst->first, middle);
    }
    for (int i = 0; i < count; i++) {
        quantizer->points[quantizer->palette.count++] = boxes[i].mean;
    }
}

static int nearest(const sil_quantizer *quantizer, color_point color) {
    int best = 0;
    float least = FLT_MAX;
    for (int i = 0; i < quantizer->palette.count; i++) {
        const color_point gap = minus(color, quantizer->points[i]);
        const float distance = dot(gap, gap);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

sil_rgba8 sil_nearest_color(const sil_quantizer *quantizer, sil_rgba8 color) {
    return quantizer->palette.colors[nearest(quantizer, point_of(quantizer, color))];
}

// Moves each colour to the middle of those that are nearest to it.
static void refine(sil_quantizer *quantizer, size_t bin_count) {
    color_bin sums[SIL_EXPORT_MAX_COLORS] = {0};
    for (size_t i = 0; i < bin_count; i++) {
        const color_point color = mean_of(&quantizer->bins[i]);
        add_to(&sums[nearest(quantizer, color)], color, quantizer->bins[i].weight);
    }
    for (int i = quantizer->fixed_count; i < quantizer->palette.count; i++) {
        if (sums[i].weight > 0) {
            quantizer->points[i] = mean_of(&sums[i]);
        }
    }
}

const sil_export_palette *sil_choose_palette(sil_quantizer *quantizer) {
    const size_t bin_count =
        quantizer->most_colors > quantizer->fixed_count ? gather_bins(quantizer) : 0;
    if (bin_count > 0) {
        cut_boxes(quantizer, bin_count);
    }
    const bool is_smooth = quantizer->style == SIL_QUANTIZE_SMOOTH;
    for (int i = 0; i < (is_smooth ? SMOOTH_REFINEMENTS : FLAT_REFINEMENTS); i++) {
        refine(quantizer, bin_count);
    }
    for (int i = quantizer->fixed_count; i < quantizer->palette.count; i++) {
        quantizer->palette.colors[i] = color_at(quantizer, quantizer->points[i]);
        quantizer->points[i] = point_of(quantizer, quantizer->palette.colors[i]);
    }
    return &quantizer->palette;
}

// The nearest colour, and the one that best makes up for what that lacks.
static color_pair find_mix(const sil_quantizer *quantizer, color_point color) {
    const int near = nearest(quantizer, color);
    const color_point lack = minus(color, quantizer->points[near]);
    color_pair best = {(uint8_t)near, near == 0};
    float most = -FLT_MAX;
    for (int i = 0; i < quantizer->palette.count; i++) {
        const color_point way = minus(quantizer->points[i], quantizer->points[near]);
        const float length = dot(way, way);
        const float along = dot(lack, way);
        const float gain =
            length > 0 ? along * fabsf(along) / length - PATTERN_COST * length / 4 : -FLT_MAX;
        if (gain > most) {
            most = gain;
            best.far = (uint8_t)i;
        }
    }
    return best;
}

float sil_dither_threshold(int x, int y, int bits) {
    int rank = 0;
    for (int bit = 0; bit < bits; bit++) {
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    }
    return ((float)rank + 0.5F) / (float)(1 << 2 * bits);
}

// The far colour if `color` lies more than `threshold` of the way to it.
static int choose(const sil_quantizer *quantizer, color_point color, color_pair pair,
                  float threshold) {
    const color_point near = quantizer->points[pair.near];
    const color_point way = minus(quantizer->points[pair.far], near);
    return dot(minus(color, near), way) > threshold * dot(way, way) ? pair.far : pair.near;
}

static int index_at(sil_quantizer *quantizer, sil_rgba8 color, int x, int y) {
    const int fixed = fixed_index_of(quantizer, color);
    if (fixed >= 0) {
        return fixed;
    }
    const color_point point = point_of(quantizer, color);
    if (quantizer->style == SIL_QUANTIZE_SMOOTH) {
        color_pair *const pair = &quantizer->mixes[index_of(color, CELL_BITS)];
        if (pair->near == pair->far) {
            *pair = find_mix(quantizer, point);
        }
        return choose(quantizer, point, *pair, sil_dither_threshold(x, y, 3));
    }
    if (quantizer->style == SIL_QUANTIZE_FLAT || quantizer->palette.count < 2) {
        return nearest(quantizer, point);
    }
    // The pattern must not turn over halfway, where the two colours change places.
    const color_pair pair = find_mix(quantizer, point);
    const float offset = PATTERN_RANGE * (sil_dither_threshold(x, y, 1) - 0.5F);
    const bool is_darker = quantizer->points[pair.near].at[0] < quantizer->points[pair.far].at[0];
    return choose(quantizer, point, pair, is_darker ? 0.5F + offset : 0.5F - offset);
}

void sil_quantize(sil_quantizer *quantizer, sil_rgba8 *pixels, int width, int height,
                  uint8_t *indices) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, pixels++) {
            const bool is_clear =
                pixels->a < 255 && (float)pixels->a < 255 * sil_dither_threshold(x, y, 3);
            const int index = is_clear ? SIL_CLEAR_INDEX : index_at(quantizer, *pixels, x, y);
            *pixels = is_clear ? (sil_rgba8){0} : quantizer->palette.colors[index];
            if (indices != NULL) {
                *indices++ = (uint8_t)index;
            }
        }
    }
}
