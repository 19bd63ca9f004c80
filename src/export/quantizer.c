// Colours are counted in bins. Median cut splits the bins into boxes, each of which gives a palette
// colour, and two rounds of k-means refine those. Dithering then mixes two palette colours in an
// ordered pattern.
#include "export/quantizer.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { BIN_BITS = 6, CELL_BITS = 7, CHANNELS = 3, REFINEMENTS = 2 };

// How much the eye notices a difference in red, green and blue.
static const float channel_scales[CHANNELS] = {0.85F, 1, 0.65F};

// The penalty for mixing two distant colours, whose pattern would show, as a share of their squared
// distance.
#define PATTERN_COST 0.02F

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
    sil_rgba8 palette[SIL_QUANTIZER_COLORS]; // The first is the background.
    color_point points[SIL_QUANTIZER_COLORS];
    int count;
    color_bin bins[1 << CHANNELS * BIN_BITS];
    color_pair mixes[1 << CHANNELS * CELL_BITS];
};

static color_point point_of(sil_rgba8 color) {
    return (color_point){{(float)color.r * channel_scales[0], (float)color.g * channel_scales[1],
                          (float)color.b * channel_scales[2]}};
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

static bool is_background(const sil_quantizer *quantizer, sil_rgba8 color) {
    return index_of(color, 8) == index_of(quantizer->palette[0], 8);
}

sil_quantizer *sil_create_quantizer(sil_rgba8 background) {
    sil_quantizer *const quantizer = calloc(1, sizeof *quantizer);
    if (quantizer != NULL) {
        quantizer->palette[0] = background;
        quantizer->points[0] = point_of(background);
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
        if (pixels[i].a > 0 && !is_background(quantizer, pixels[i])) {
            add_to(&quantizer->bins[index_of(pixels[i], BIN_BITS)], point_of(pixels[i]),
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
    color_box boxes[SIL_QUANTIZER_COLORS - 1] = {measure_box(quantizer->bins, 0, bin_count)};
    int count = 1;
    for (; count < SIL_QUANTIZER_COLORS - 1; count++) {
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
        quantizer->points[quantizer->count++] = boxes[i].mean;
    }
}

static int nearest(const sil_quantizer *quantizer, color_point color) {
    int best = 0;
    float least = FLT_MAX;
    for (int i = 0; i < quantizer->count; i++) {
        const color_point gap = minus(color, quantizer->points[i]);
        const float distance = dot(gap, gap);
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

// Moves each colour to the middle of those that are nearest to it.
static void refine(sil_quantizer *quantizer, size_t bin_count) {
    color_bin sums[SIL_QUANTIZER_COLORS] = {0};
    for (size_t i = 0; i < bin_count; i++) {
        const color_point color = mean_of(&quantizer->bins[i]);
        add_to(&sums[nearest(quantizer, color)], color, quantizer->bins[i].weight);
    }
    for (int i = 1; i < quantizer->count; i++) {
        if (sums[i].weight > 0) {
            quantizer->points[i] = mean_of(&sums[i]);
        }
    }
}

static uint8_t channel_of(color_point color, int channel) {
    return (uint8_t)lrintf(color.at[channel] / channel_scales[channel]);
}

const sil_rgba8 *sil_choose_palette(sil_quantizer *quantizer) {
    const size_t bin_count = gather_bins(quantizer);
    quantizer->count = 1;
    if (bin_count > 0) {
        cut_boxes(quantizer, bin_count);
    }
    for (int i = 0; i < REFINEMENTS; i++) {
        refine(quantizer, bin_count);
    }
    for (int i = 1; i < quantizer->count; i++) {
        const color_point color = quantizer->points[i];
        quantizer->palette[i] =
            (sil_rgba8){channel_of(color, 0), channel_of(color, 1), channel_of(color, 2), 255};
        quantizer->points[i] = point_of(quantizer->palette[i]);
    }
    return quantizer->palette;
}

// The nearest colour, and the one that best makes up for what that lacks.
static color_pair find_mix(const sil_quantizer *quantizer, color_point color) {
    const int near = nearest(quantizer, color);
    const color_point lack = minus(color, quantizer->points[near]);
    color_pair best = {(uint8_t)near, near == 0};
    float most = -FLT_MAX;
    for (int i = 0; i < quantizer->count; i++) {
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

// Bayer's matrix of 8 x 8, between 0 and 1.
static float threshold_at(int x, int y) {
    int rank = 0;
    for (int bit = 0; bit < 3; bit++) {
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    }
    return ((float)rank + 0.5F) / 64;
}

static uint8_t dither(sil_quantizer *quantizer, sil_rgba8 color, float threshold) {
    color_pair *const pair = &quantizer->mixes[index_of(color, CELL_BITS)];
    if (pair->near == pair->far) {
        *pair = find_mix(quantizer, point_of(color));
    }
    const color_point near = quantizer->points[pair->near];
    const color_point way = minus(quantizer->points[pair->far], near);
    return dot(minus(point_of(color), near), way) > threshold * dot(way, way) ? pair->far
                                                                              : pair->near;
}

void sil_dither_row(sil_quantizer *quantizer, const sil_rgba8 *pixels, int width, int y,
                    uint8_t *indices) {
    for (int x = 0; x < width; x++) {
        const sil_rgba8 color = pixels[x];
        if (color.a < 255 && (float)color.a < 255 * threshold_at(x, y)) {
            indices[x] = SIL_CLEAR_INDEX;
        } else {
            indices[x] =
                is_background(quantizer, color) ? 0 : dither(quantizer, color, threshold_at(x, y));
        }
    }
}
