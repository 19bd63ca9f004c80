// How far the particles of a basic emitter get from their origin.
#include "particles/sample/basic/motion.h"

// The life is cut into this many parts. More give tighter bounds and a slower `sil_play`.
enum { LIFE_PARTS = 16 };

// Covers the sampler's rounding, relative to the magnitudes involved.
#define SLACK 1e-4F

static sil_range range_of(sil_line draws) {
    return (sil_range){draws.start - draws.slope, draws.start + draws.slope * SIL_DRAW_LEVELS};
}

static sil_range holding(sil_range range, float value) {
    return (sil_range){wf_min(range.min, value), wf_max(range.max, value)};
}

static sil_range sum_of(sil_range a, sil_range b) {
    const float slack = SLACK * (wf_max(-a.min, a.max) + wf_max(-b.min, b.max));
    return (sil_range){a.min + b.min - slack, a.max + b.max + slack};
}

// `factor` is not negative.
static sil_range product_of(sil_range a, sil_range factor) {
    return (sil_range){wf_min(a.min * factor.min, a.min * factor.max),
                       wf_max(a.max * factor.min, a.max * factor.max)};
}

// The cosine has its extremes at the ends of the cone, or at a half turn within it.
static sil_range cosines_of(sil_range quarters) {
    const float first = wf_heading_of_quarters(quarters.min).cos;
    sil_range range = holding((sil_range){first, first}, wf_heading_of_quarters(quarters.max).cos);
    for (int quarter = -6; quarter <= 6; quarter += 2) {
        if ((float)quarter >= quarters.min && (float)quarter <= quarters.max) {
            range = holding(range, quarter % 4 == 0 ? 1 : -1);
        }
    }
    return (sil_range){range.min - SLACK, range.max + SLACK};
}

sil_range sil_launch_cosines(const sil_plan *plan, float axis_quarters) {
    const sil_range cone = range_of(plan->heading_quarters);
    return cosines_of((sil_range){cone.min - axis_quarters, cone.max - axis_quarters});
}

// The terms f and g both rise with age, so over a part of the life each lies between its values at
// the ends.
static sil_range travel_along(const sil_plan *plan, const drag *drags, float axis_quarters,
                              float gravity) {
    const sil_range launch =
        product_of(sil_launch_cosines(plan, axis_quarters), range_of(plan->speed));
    sil_range travel = {0, 0};
    for (int part = 0; part < LIFE_PARTS; part++) {
        const sil_range f = {drags[part].f, drags[part + 1].f};
        const sil_range g = {drags[part].g, drags[part + 1].g};
        const sil_range reach =
            sum_of(product_of(launch, f), product_of((sil_range){gravity, gravity}, g));
        travel = holding(holding(travel, reach.min), reach.max);
    }
    return travel;
}

static float farthest_corner(const sil_plan *plan, sil_vec2 arms, float progress) {
    const float width = along(plan->width, progress) * (2 * arms.x);
    const float height = along(plan->height, progress) * (2 * arms.y);
    return sqrtf(width * width + height * height) / 2;
}

sil_bounds sil_find_reach(const sil_plan *plan, sil_vec2 pivot) {
    drag drags[LIFE_PARTS + 1];
    for (int part = 0; part <= LIFE_PARTS; part++) {
        drags[part] = drag_at(plan, plan->longest_life * (float)part / LIFE_PARTS);
    }
    const sil_vec2 arms = sil_pivot_arms(pivot);
    const float radius =
        plan->disc_radius + wf_max(farthest_corner(plan, arms, 0), farthest_corner(plan, arms, 1));
    const sil_range around = {-radius, radius};
    const sil_range x = sum_of(sum_of(range_of(plan->spawn_x), around),
                               travel_along(plan, drags, 0, plan->gravity.x));
    const sil_range y = sum_of(sum_of(range_of(plan->spawn_y), around),
                               travel_along(plan, drags, 1, plan->gravity.y));
    return (sil_bounds){{x.min, y.min}, {x.max, y.max}};
}
