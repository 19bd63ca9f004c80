#include "field/stencil.h"

#include <float.h>
#include <math.h>

#include "field/settings.h"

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

// The shares of a cell that pass to its neighbours along one axis in a sub-step.
typedef struct axis_shares {
    double to_lower, to_upper;
} axis_shares;

static axis_shares shares_along(double diffused, double blown) {
    return (axis_shares){diffused + fmax(-blown, 0), diffused + fmax(blown, 0)};
}

// Rounds the shares to multiples of 2^-53, which below 1 add up exactly. What a cell keeps and what
// it gives then make exactly 1, so the mass does not drift one way over the sub-steps.
static axis_shares summing_exactly(axis_shares shares) {
    return (axis_shares){rint(shares.to_lower * 0x1p53) * 0x1p-53,
                         rint(shares.to_upper * 0x1p53) * 0x1p-53};
}

static double share_lost(axis_shares shares, int neighbours) {
    return (neighbours & SIL_HAS_LOWER ? shares.to_lower : 0) +
           (neighbours & SIL_HAS_UPPER ? shares.to_upper : 0);
}

// Never subnormal, so that the processor's flush-to-zero mode changes nothing.
static double weight_of(double share, double factor) {
    const double weight = share * factor;
    return weight > DBL_MIN ? weight : 0;
}

static sil_stencil make_stencil(axis_shares x, axis_shares z, double factor) {
    sil_stencil stencil = {
        .from_left = weight_of(x.to_upper, factor),
        .from_right = weight_of(x.to_lower, factor),
        .from_below = weight_of(z.to_upper, factor),
        .from_above = weight_of(z.to_lower, factor),
        .smallest = SIL_SMALLEST_VALUE,
    };
    for (int along_z = 0; along_z <= SIL_HAS_BOTH; along_z++) {
        for (int along_x = 0; along_x <= SIL_HAS_BOTH; along_x++) {
            const double lost = share_lost(x, along_x) + share_lost(z, along_z);
            stencil.kept[along_z][along_x] = weight_of(1 - lost, factor);
        }
    }
    return stencil;
}

sil_transport_plan sil_plan_substeps(const sil_field_def *def, sil_wind wind, double substeps) {
    const sil_climate climate = sil_resolve_climate(&def->climate);
    const double factor = sil_decay_factor(climate.decay * def->tick_duration);
    const double duration = def->tick_duration / substeps;
    const double h = def->spacing;
    const double diffused = climate.diffusion * duration / (h * h);
    const axis_shares x = shares_along(diffused, wind.x * duration / h);
    const axis_shares z = shares_along(diffused, wind.z * duration / h);
    return (sil_transport_plan){
        .substeps = (int32_t)substeps,
        .early = make_stencil(summing_exactly(x), summing_exactly(z), 1),
        .last = make_stencil(x, z, factor),
        .diffused = diffused,
        .factor = factor,
        .survival = sil_decay_factor(climate.decay * duration),
    };
}
