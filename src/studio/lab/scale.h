// From numbers to places: the colour scale, and the ticks of a plot's axis.
#ifndef SIL_STUDIO_LAB_SCALE_H
#define SIL_STUDIO_LAB_SCALE_H

typedef enum sil_scale_type {
    SIL_SCALE_FIXED,
    SIL_SCALE_AUTOMATIC,
    SIL_SCALE_LOGARITHMIC
} sil_scale_type;

typedef struct sil_scale {
    sil_scale_type type;
    double top; // Above 0.
} sil_scale;

// The legend's numbers and the contours cut the scale into this many equal bands.
int sil_scale_bands(sil_scale scale);

// 0 at the bottom of the scale and 1 at its top. Values beyond them go up to a band further, so
// that no contour runs along the rim of an empty or saturated area.
float sil_scale_level(sil_scale scale, double value);
double sil_scale_value(sil_scale scale, double level);

// A round number at or above `peak`. It stays at `top` while that is not far above.
double sil_follow_peak(double top, double peak);

// From 0 to `end`, with a tick at each multiple of `step`.
typedef struct sil_axis {
    double end, step;
} sil_axis;

// The shortest axis that reaches `value` in at most `most_steps` round steps. 0 is treated as 1.
sil_axis sil_axis_to(double value, int most_steps);

double sil_round_to_digits(double value, int digits);

#endif
