// Interval arithmetic in the plane. Every result holds all that its operands allow.
#ifndef SIL_PARTICLES_SAMPLE_RICH_REGION_H
#define SIL_PARTICLES_SAMPLE_RICH_REGION_H

#include "sillage/base.h"

#include <math.h>

// Covers the sampler's rounding, relative to the magnitudes involved.
#define SLACK 1e-3

// `fmin` and `fmax` are calls, for the sake of NaN, which never comes here.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

typedef struct interval {
    double min, max;
} interval;

static inline interval interval_of(sil_range range) {
    return (interval){(double)range.min, (double)range.max};
}

static inline interval around(double radius) {
    return (interval){-radius, radius};
}

static inline double size_of(interval a) {
    return greater(-a.min, a.max);
}

static inline double largest(sil_range range) {
    return size_of(interval_of(range));
}

static inline interval hull_of(interval a, interval b) {
    return (interval){lesser(a.min, b.min), greater(a.max, b.max)};
}

// All products of a value in `a` and a factor from 0 to `factor`, which may be negative.
static inline interval up_to(interval a, double factor) {
    const double first = a.min * factor;
    const double last = a.max * factor;
    return (interval){lesser(lesser(first, last), 0), greater(greater(first, last), 0)};
}

static inline interval sum_of(interval a, interval b) {
    const double slack = SLACK * (size_of(a) + size_of(b));
    return (interval){a.min + b.min - slack, a.max + b.max + slack};
}

static inline double length_of(double x, double y) {
    return sqrt(x * x + y * y);
}

// The points of a rectangle that are within `radius` of the origin. With a rectangle alone, a disc
// would grow by the square root of 2 each time that it may be turned.
typedef struct region {
    interval x, y;
    double radius;
} region;

static inline region rectangle(interval x, interval y) {
    return (region){x, y, length_of(size_of(x), size_of(y))};
}

static inline region square(double half_side) {
    return rectangle(around(half_side), around(half_side));
}

static inline region disc(double radius) {
    return (region){around(radius), around(radius), radius};
}

static inline region point(sil_vec2 at) {
    return rectangle((interval){(double)at.x, (double)at.x},
                     (interval){(double)at.y, (double)at.y});
}

static inline region region_sum(region a, region b) {
    return (region){sum_of(a.x, b.x), sum_of(a.y, b.y), (a.radius + b.radius) * (1 + SLACK)};
}

static inline region region_difference(region a, region b) {
    return region_sum(a, (region){{-b.x.max, -b.x.min}, {-b.y.max, -b.y.min}, b.radius});
}

static inline region region_up_to(region a, double factor) {
    return (region){up_to(a.x, factor), up_to(a.y, factor), a.radius * fabs(factor)};
}

static inline region region_union(region a, region b) {
    return (region){hull_of(a.x, b.x), hull_of(a.y, b.y), greater(a.radius, b.radius)};
}

#endif
