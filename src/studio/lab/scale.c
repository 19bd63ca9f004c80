#include "studio/lab/scale.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINEAR_BANDS = 5, DECADES = 4 };

// The field sets smaller values to 0.
#define SMALLEST 1e-200

int sil_scale_bands(sil_scale scale) {
    return scale.type == SIL_SCALE_LOGARITHMIC ? DECADES : LINEAR_BANDS;
}

float sil_scale_level(sil_scale scale, double value) {
    const double share = value / scale.top;
    if (scale.type != SIL_SCALE_LOGARITHMIC) {
        return share < 1e-9 ? 0 : (float)(share < 1.2 ? share : 1.2);
    }
    if (share <= 1e-5) {
        return -1.0F / DECADES;
    }
    return 1 + log2f((float)(share < 10 ? share : 10)) * (0.30103F / DECADES);
}

double sil_scale_value(sil_scale scale, double level) {
    return scale.top *
           (scale.type == SIL_SCALE_LOGARITHMIC ? pow(10, DECADES * (level - 1)) : level);
}

// The first of `rungs`, which end with 10, times a power of ten, that is at least `value`.
static double climb(const double *rungs, double value) {
    const double unit = pow(10, floor(log10(value)));
    while (*rungs < 10 && *rungs * unit < value * (1 - 1e-12)) {
        rungs++;
    }
    return *rungs * unit;
}

double sil_follow_peak(double top, double peak) {
    // A fifth of each is a round number.
    static const double rungs[] = {1, 1.5, 2, 2.5, 3, 4, 5, 7.5, 10};
    if (peak < SMALLEST || (peak <= top && peak >= 0.6 * top)) {
        return top;
    }
    return fmin(climb(rungs, peak), 1e308);
}

sil_axis sil_axis_to(double value, int most_steps) {
    static const double rungs[] = {1, 2, 5, 10};
    const double reach = value >= SMALLEST ? fmin(value, 1e307) : 1;
    const double step = climb(rungs, reach / most_steps);
    return (sil_axis){step * ceil(reach / step - 1e-9), step};
}

double sil_round_to_digits(double value, int digits) {
    char text[40];
    snprintf(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL);
}
