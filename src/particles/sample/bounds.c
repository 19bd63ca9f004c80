// Where particles can be, without sampling any.
#include "particles/sample/rich/jobs.h"
#include "particles/sample/rich/reach.h"

static sil_range between(float a, float b) {
    return (sil_range){fminf(a, b), fmaxf(a, b)};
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
    found->replaced_count = 0;
    found->passing_count = 0;
    if (root->records.count == 0) {
        return;
    }
    const sil_record_ranges ranges = sil_find_record_ranges(system, root);
    found->replaced_count = sil_count_births(ranges.replaced);
    const int64_t ends[] = {ranges.passing.first, ranges.passing.end - 1};
    for (int i = 0; i < 2 && ranges.passing.first < ranges.passing.end; i++) {
        sil_read_records(system, root, (sil_births){ends[i], ends[i] + 1}, &found->passing[i]);
        found->passing_count++;
    }
}

// Of a column of those records, or `otherwise` if they have none such.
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

// What is known of the emitter at the births of one root.
typedef struct origins {
    sil_range x, y;
    sil_extent extent;
} origins;

static origins find_origins(const sil_system *system, const sil_track *root) {
    const sil_step *const step = &system->step;
    drawn_records records;
    find_drawn_records(system, root, &records);
    const sil_range vx = recorded(&records, SIL_COLUMN_VX, between(0, 0));
    const sil_range vy = recorded(&records, SIL_COLUMN_VY, between(0, 0));
    origins found = {
        recorded(&records, SIL_COLUMN_X, between(step->previous_position.x, step->position.x)),
        recorded(&records, SIL_COLUMN_Y, between(step->previous_position.y, step->position.y)),
        {.speed = (double)fmaxf(-vx.min, vx.max) + (double)fmaxf(-vy.min, vy.max),
         .scale = (double)recorded(&records, SIL_COLUMN_SCALE, between(1, 1)).max},
    };
    const sil_range anchor =
        root->is_world ? found.y : between(system->start_position.y, system->start_position.y);
    found.extent.anchor_y = (sil_interval){(double)anchor.min, (double)anchor.max};
    return found;
}

static sil_bounds rich_reach(const sil_system *system, const sil_track *track, sil_extent extent) {
    const sil_rich_job job = sil_start_rich_job(system, track);
    for (int level = 0; level <= job.depth; level++) {
        extent = sil_next_extent(job.line[level], &extent);
    }
    const double radius = sil_largest_radius(track, &extent);
    return (sil_bounds){{(float)(extent.x.min - radius), (float)(extent.y.min - radius)},
                        {(float)(extent.x.max + radius), (float)(extent.y.max + radius)}};
}

// Rounding scales with a far emitter's coordinate, but only by a few of its last bits.
static void include(sil_range starts, float least, float most, float *min, float *max) {
    const float slack = 0x1p-21F * fmaxf(-starts.min, starts.max);
    *min = fminf(*min, starts.min + least - slack);
    *max = fmaxf(*max, starts.max + most + slack);
}

static void include_family(const sil_system *system, int root, sil_bounds *bounds) {
    const origins from = find_origins(system, sil_track_at(system, root));
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        if (track->link.root == root) {
            const sil_bounds reach =
                track->is_rich ? rich_reach(system, track, from.extent) : track->plan.reach;
            include(from.x, reach.min.x, reach.max.x, &bounds->min.x, &bounds->max.x);
            include(from.y, reach.min.y, reach.max.y, &bounds->min.y, &bounds->max.y);
        }
    }
}

bool sil_get_bounds(const sil_system *system, sil_bounds *bounds) {
    if (sil_is_all_over(system, system->step.previous_time) || system->step.time < 0) {
        return false;
    }
    *bounds = (sil_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        if (track->link.depth == 0 && !sil_is_over(system, track, system->step.previous_time)) {
            include_family(system, i, bounds);
        }
    }
    return true;
}
