// `sil_get_bounds`: where particles can be, without sampling any. Each emitter has a reach, which
// is measured from its particles' origins. The one in its plan serves unless the emitter is scaled,
// or something outside the effect moves the particles.
#include "particles/sample/rich/reach.h"
#include "particles/sample/sample.h"

#include "core/wide.h"

#include <float.h>

static sil_range between(float a, float b) {
    return (sil_range){wf_min(a, b), wf_max(a, b)};
}

// The records of every birth that can be drawn in the last step.
typedef struct drawn_records {
    const sil_system *system;
    const sil_track *root;
    uint32_t replaced_count;
    // The first and the last of the births that came and went in the step, if there are any. The
    // emitter changes evenly between them.
    sil_record_block passing[2];
    int passing_count;
} drawn_records;

static void find_drawn_records(const sil_system *system, const sil_track *root,
                               drawn_records *found) {
    found->system = system;
    found->root = root;
    found->passing_count = 0;
    const sil_record_ranges ranges = sil_find_record_ranges(system, root);
    found->replaced_count = sil_count_births(ranges.replaced);
    const int64_t ends[] = {ranges.passing.first, ranges.passing.end - 1};
    for (int i = 0; i < 2 && ranges.passing.first < ranges.passing.end; i++) {
        sil_read_records(system, root, (sil_births){ends[i], ends[i] + 1}, &found->passing[i]);
        found->passing_count++;
    }
}

// The range of one column of those records, or `otherwise` if they lack that column.
static sil_range recorded(const drawn_records *of, sil_column column, sil_range otherwise) {
    const sil_track *const root = of->root;
    if (root->records.columns[column] == NULL) {
        return otherwise;
    }
    const sil_sampler_kernels *const kernels = sil_sampler_for(of->system->simd);
    sil_range range = {INFINITY, -INFINITY};
    kernels->widen(root->records.columns[column], root->records.count, &range);
    if (of->replaced_count > 0) {
        kernels->widen(root->replaced.columns[column], of->replaced_count, &range);
    }
    for (int i = 0; i < of->passing_count; i++) {
        kernels->widen(of->passing[i].columns[column], 1, &range);
    }
    return range;
}

static sil_origin_limits find_origins(const sil_system *system, const sil_track *root) {
    const sil_step *const step = &system->step;
    sil_origin_limits found = {
        .x = between(step->previous_position.x, step->position.x),
        .y = between(step->previous_position.y, step->position.y),
        .anchor_y = between(system->start_position.y, system->start_position.y),
        .scale = 1,
    };
    if (root->records.count > 0) {
        drawn_records records;
        find_drawn_records(system, root, &records);
        const sil_range vx = recorded(&records, SIL_COLUMN_VX, between(0, 0));
        const sil_range vy = recorded(&records, SIL_COLUMN_VY, between(0, 0));
        found.x = recorded(&records, SIL_COLUMN_X, found.x);
        found.y = recorded(&records, SIL_COLUMN_Y, found.y);
        found.anchor_y = root->is_world ? found.y : found.anchor_y;
        found.speed = root->desc.inherit.velocity != 0
                          ? wf_max(-vx.min, vx.max) + wf_max(-vy.min, vy.max)
                          : 0;
        found.scale = recorded(&records, SIL_COLUMN_SCALE, between(1, 1)).max;
    }
    return found;
}

void sil_plan_reaches(sil_system *system) {
    const sil_origin_limits standing = {.scale = 1};
    for (int i = 0; i < system->track_count; i++) {
        sil_track *const track = sil_track_to_change(system, i);
        track->plan.reach = track->is_rich ? sil_find_rich_reach(system, track, &standing, NULL)
                                           : sil_find_reach(&track->plan, track->desc.pivot);
    }
}

// Whether the emitter's height matters to the track or to one of its ancestors.
static bool has_fixed_ground(const sil_system *system, const sil_track *track) {
    while (!track->desc.ground.enabled || track->desc.ground.relative) {
        if (track->link.depth == 0) {
            return false;
        }
        track = sil_track_at(system, track->link.parent);
    }
    return true;
}

static sil_bounds reach_of(const sil_system *system, const sil_track *track,
                           const sil_origin_limits *from, const sil_world *world) {
    const bool is_as_planned =
        !sil_is_sampled_richly(system, track) ||
        (world == NULL && from->speed == 0 && from->scale == 1 && !has_fixed_ground(system, track));
    return is_as_planned ? track->plan.reach : sil_find_rich_reach(system, track, from, world);
}

static const sil_bounds nothing = {{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}};

static sil_bounds union_of(sil_bounds a, sil_bounds b) {
    return (sil_bounds){{wf_min(a.min.x, b.min.x), wf_min(a.min.y, b.min.y)},
                        {wf_max(a.max.x, b.max.x), wf_max(a.max.y, b.max.y)}};
}

// Rounding scales with a far emitter's coordinate, but only by a few of its last bits. A style's
// `factor` magnifies those too.
static sil_range placed_along(sil_range starts, float least, float most, float factor) {
    const float slack = 0x1p-21F * wf_max(-starts.min, starts.max) * wf_max(fabsf(factor), 1);
    const sil_range styled = between(least * factor, most * factor);
    return (sil_range){starts.min + styled.min - slack, starts.max + styled.max + slack};
}

// A reach in the system's style, from any origin in those ranges.
static sil_bounds placed(const sil_system *system, sil_range x, sil_range y, sil_bounds reach) {
    const sil_vec2 factors = sil_style_factors(&system->style);
    x = placed_along(x, reach.min.x, reach.max.x, factors.x);
    y = placed_along(y, reach.min.y, reach.max.y, factors.y);
    return (sil_bounds){{x.min, y.min}, {x.max, y.max}};
}

static sil_bounds bounds_of_descendants(const sil_system *system, int index) {
    const sil_track *const root = sil_track_at(system, index);
    const sil_origin_limits from = find_origins(system, root);
    const sil_world *const world = system->meets_world || sil_drifts(system) ? system->world : NULL;
    sil_bounds reach = nothing;
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        if (track->link.root == index && !sil_is_hidden(system, track)) {
            reach = union_of(reach, reach_of(system, track, &from, world));
        }
    }
    if (reach.min.x > reach.max.x) {
        return nothing;
    }
    const sil_bounds bounds = placed(system, from.x, from.y, reach);
    if (!root->desc.trail || sil_is_hidden(system, root)) {
        return bounds;
    }
    const sil_step *const step = &system->step;
    return union_of(bounds, placed(system, between(step->previous_position.x, step->position.x),
                                   between(step->previous_position.y, step->position.y),
                                   sil_find_head_reach(system, root, &from, world)));
}

bool sil_get_bounds(const sil_system *system, sil_bounds *bounds) {
    if (system->step.time < 0) {
        return false;
    }
    sil_bounds all = nothing;
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        if (track->link.depth == 0 && !sil_is_over(system, track, system->step.previous_time)) {
            all = union_of(all, bounds_of_descendants(system, i));
        }
    }
    if (all.min.x > all.max.x) {
        return false; // All is over or hidden.
    }
    *bounds = all;
    return true;
}
