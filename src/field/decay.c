#include "field/decay.h"

#include <math.h>

double sil_decay_factor(double exponent) {
    if (exponent >= 708) {
        return 0;
    }
    // ln 2 in two parts, the first so short that its product with `halvings` is exact.
    const double ln2_head = 0x1.62e42feep-1;
    const double ln2_tail = 0x1.a39ef35793c76p-33;
    const double halvings = floor(exponent / (ln2_head + ln2_tail) + 0.5);
    const double rest = (halvings * ln2_head - exponent) + halvings * ln2_tail;

    // |rest| <= ln 2 / 2, so the Taylor terms after the 14th are below 1e-19.
    double series = 1;
    for (int term = 14; term >= 1; term--) {
        series = 1 + series * rest / term;
    }
    return ldexp(series, -(int)halvings);
}
