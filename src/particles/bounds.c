// Where particles can be, without sampling any.
#include "particles/rich_jobs.h"
#include "particles/rich_reach.h"

static sil_range between(float a, float b) {
    return (sil_range){fminf(a, b), fmaxf(a, b)};
}

// Of a column of the root's records, or `otherwise` if it has none such.
static sil_range recorded(const sil_system *system, const sil_track *root, sil_column column,
                          sil_range otherwise) {
    if (root->records.columns[column] == NULL) {
        return otherwise;
    }
    sil_range range = {INFINITY, -INFINITY};
    sil_sampler_for(system->simd)
        ->widen(root->records.columns[column], root->records.count, &range);
    return range;
}

// What is known of the emitter at the births of one root.
typedef struct origins {
    sil_range x, y;
    sil_extent extent;
} origins;

static origins find_origins(const sil_system *system, const sil_track *root) {
    const sil_step *const step = &system->step;
    const sil_range vx = recorded(system, root, SIL_COLUMN_VX, between(0, 0));
    const sil_range vy = recorded(system, root, SIL_COLUMN_VY, between(0, 0));
    origins found = {
        recorded(system, root, SIL_COLUMN_X, between(step->previous_position.x, step->position.x)),
        recorded(system, root, SIL_COLUMN_Y, between(step->previous_position.y, step->position.y)),
        {.speed = (double)fmaxf(-vx.min, vx.max) + (double)fmaxf(-vy.min, vy.max),
         .scale = (double)recorded(system, root, SIL_COLUMN_SCALE, between(1, 1)).max},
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
        if (track->kin.root == root) {
            const sil_bounds reach =
                track->is_rich ? rich_reach(system, track, from.extent) : track->plan.reach;
            include(from.x, reach.min.x, reach.max.x, &bounds->min.x, &bounds->max.x);
            include(from.y, reach.min.y, reach.max.y, &bounds->min.y, &bounds->max.y);
        }
    }
}

bool sil_get_bounds(const sil_system *system, sil_bounds *bounds) {
    if (sil_is_finished(system) || system->step.time < 0) {
        return false;
    }
    *bounds = (sil_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        if (track->kin.depth == 0 && !sil_is_over(system, track)) {
            include_family(system, i, bounds);
        }
    }
    return true;
}
