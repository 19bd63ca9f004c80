// Gathering what the blocks of a track need, and having it ready in the processor's cache.
#include "core/host.h"
#include "core/wide_gather.h"
#include "particles/sample/sample.h"

// A ribbon has fewer, since all its points and quads must fit a block.
static int block_length(const sil_desc *desc, int segments) {
    return desc->trail ? SIL_TRAIL_PART : SIL_BLOCK_SIZE / (segments + 1);
}

static bool ever_turns(const sil_track *track) {
    const sil_plan *const plan = &track->plan;
    return plan->faces_direction || plan->rotation.start != 0 || plan->rotation.slope != 0 ||
           plan->spin.start != 0 || plan->spin.slope != 0 || track->desc.inherit.rotation ||
           track->desc.face_launch || track->desc.final_rotation.enabled ||
           track->desc.angular_acceleration_degrees != 0;
}

sil_block_plan sil_plan_blocks(const sil_track *track, const sil_track *root) {
    const sil_desc *const desc = &track->desc;
    const int segments = desc->ribbon.seconds > 0 ? (int)desc->ribbon.segments : 0;
    return (sil_block_plan){
        // The root itself needs only the births that may be alive, and its descendants also the
        // dead ones whose children may be.
        .root_window = track == root ? root->plan.schedule.slots : root->link.window,
        .per_root = track == root ? 1 : track->link.slots / root->link.window,
        .length = block_length(desc, segments),
        .segments = segments,
        .pivot = desc->pivot,
        .blend = desc->blend,
        .filter = desc->filter,
        .is_child = track != root,
        .is_by_distance = sil_emits_by_distance(desc),
        .is_trail = desc->trail,
        .is_prop = desc->prop,
        .draws_newest_behind = sil_draws_newest_behind(desc),
        .has_frames = desc->flipbook.columns * desc->flipbook.rows > 1,
        .ever_turns = ever_turns(track),
    };
}

SIL_INLINE void prefetch_range(const void *first, const void *end) {
    for (const char *line = first; line < (const char *)end; line += SIL_CACHE_LINE) {
        sil_prefetch(line);
    }
}

void sil_prefetch_track(const sil_track *track, bool is_rich) {
    const sil_desc *const desc = &track->desc;
    const sil_features *const features = &track->features;
    prefetch_range(track, desc);
    sil_prefetch(desc->sprite);
    if (!is_rich) {
        return;
    }
    const void *const members[] = {
        desc->follow,       &desc->shape,    &desc->speed_over_lifetime,
        &desc->weave,       &desc->ground,   &desc->palette,
        &desc->face_launch, &desc->flipbook, &desc->inherit,
        &desc->collide,     &desc->home,
    };
    for (size_t i = 0; i < SIL_COUNT_OF(members); i++) {
        sil_prefetch(members[i]);
    }
    prefetch_range(features, &features->image);
    prefetch_range(&features->color, &features->color.segments[4]);
    prefetch_range(&features->size, &features->size.segments[3]);
}
