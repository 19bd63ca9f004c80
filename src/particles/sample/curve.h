// A curve as the sampler wants it: its first value, and a rise for each stretch between keys.
#ifndef SIL_PARTICLES_SAMPLE_CURVE_H
#define SIL_PARTICLES_SAMPLE_CURVE_H

#include "sillage/desc.h"

typedef struct sil_curve_segment {
    float start, end;
    float inverse_length; // 0 for a jump, which comes at the end.
    sil_ease ease;
    float rise[4];
} sil_curve_segment;

typedef struct sil_curve {
    float first[4];
    int count;
    sil_curve_segment segments[SIL_MAX_KEYS + 1]; // They cover the whole life.
} sil_curve;

// Of the valid curve that the field of that name holds.
void sil_make_curve(sil_curve *curve, const sil_desc *desc, const char *field_name);

// The largest magnitude that a channel reaches.
float sil_curve_extent(const sil_curve *curve, int channel);

#endif
