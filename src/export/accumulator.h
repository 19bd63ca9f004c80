// Averages pictures into one frame: a larger picture for supersampling, and several for motion
// blur.
#ifndef SIL_EXPORT_ACCUMULATOR_H
#define SIL_EXPORT_ACCUMULATOR_H

#include "export/export.h"

// Colours are weighted by their alpha, so that clear samples darken nothing.
typedef struct sil_color_sum {
    uint32_t r, g, b, a;
} sil_color_sum;

typedef struct sil_accumulator {
    int width, height, supersample;
    sil_rgba8 *frame;
    sil_rgba8 *picture;  // Where to draw. It is `frame` itself where one sample makes a pixel.
    sil_color_sum *sums; // NULL where a pixel has only one sample.
    uint32_t samples;    // In each pixel so far.
} sil_accumulator;

// Free it after a failure too.
bool sil_create_accumulator(const sil_export_options *options, sil_accumulator *accumulator,
                            sil_error *error);

void sil_free_accumulator(sil_accumulator *accumulator);

// Adds `picture`.
void sil_accumulate(sil_accumulator *accumulator);

// Puts the mean of the pictures in `frame`, and starts afresh.
void sil_average_accumulator(sil_accumulator *accumulator);

// Fades the rim of the frame into `background`, so that what the view cuts off leaves no hard edge.
void sil_fade_rim(sil_accumulator *accumulator, sil_rgba8 background);

void sil_premultiply_frame(sil_accumulator *accumulator);

// Gives clear pixels their neighbours' colour, which a GPU's filter would mix with black otherwise.
void sil_bleed_frame(sil_accumulator *accumulator);

#endif
