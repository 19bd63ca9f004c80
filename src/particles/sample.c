// Cutting a system into blocks for the sampler's kernels.
#include "particles/sample.h"

#include "particles/rich_jobs.h"

#include <string.h>

// Room for a block's records where they wrap round the end of the ring.
typedef struct record_copy {
    float x[SIL_BLOCK_SIZE], y[SIL_BLOCK_SIZE];
} record_copy;

// One block of one emitter.
typedef struct place {
    const sil_track *track;
    int emitter, index;
    sil_births births; // Of its root.
} place;

static sil_births visible_births(const sil_system *system, const sil_track *track) {
    if (sil_is_over(system, track)) {
        return (sil_births){0, 0};
    }
    const sil_track *const root = sil_track_at(system, track->kin.root);
    const int64_t end = sil_root_births(system, root, system->step.time, system->stride.distance);
    return sil_latest_births(end, track == root ? root->plan.schedule.slots : root->kin.window);
}

// A ribbon's points, and so its quads, must fit a block too.
static int block_length(const sil_track *track) {
    const sil_ribbon *const ribbon = &track->desc.ribbon;
    return ribbon->seconds > 0 ? SIL_BLOCK_SIZE / ((int)ribbon->segments + 1) : SIL_BLOCK_SIZE;
}

static int count_blocks(const sil_system *system, const sil_track *track, sil_births births) {
    const uint32_t fan = track->kin.slots / sil_track_at(system, track->kin.root)->kin.window;
    const int candidates = (int)((births.end - births.first) * fan);
    return (candidates + block_length(track) - 1) / block_length(track);
}

static int blocks_before(const sil_system *system, int emitter) {
    int count = 0;
    for (int i = 0; i < emitter && i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        count += count_blocks(system, track, visible_births(system, track));
    }
    return count;
}

int sil_get_block_count(const sil_system *system) {
    return blocks_before(system, system->track_count);
}

sil_block_range sil_get_emitter_blocks(const sil_system *system, int emitter) {
    const int end = emitter < system->track_count ? emitter + 1 : emitter;
    return (sil_block_range){blocks_before(system, emitter), blocks_before(system, end)};
}

// An index past the end falls to the last emitter, which then has no candidates for it.
static bool find_place(const sil_system *system, int index, float alpha, place *found) {
    if (!(alpha >= 0 && alpha <= 1)) {
        sil_refuse_number(&system->host, "alpha", (double)alpha, "from 0 to 1");
        return false;
    }
    for (int emitter = 0; index >= 0 && emitter < system->track_count; emitter++) {
        const sil_track *const track = sil_track_at(system, emitter);
        *found = (place){track, emitter, index, visible_births(system, track)};
        if (emitter + 1 == system->track_count) {
            return true;
        }
        index -= count_blocks(system, track, found->births);
        if (index < 0) {
            return true;
        }
    }
    return false;
}

static void copy_from_ring(float *to, const float *ring, uint32_t size, uint32_t first,
                           uint32_t count) {
    const uint32_t before_end = size - first < count ? size - first : count;
    memcpy(to, ring + first, before_end * sizeof(float));
    memcpy(to + before_end, ring, (count - before_end) * sizeof(float));
    memset(to + count, 0, (SIL_BLOCK_SIZE - count) * sizeof(float));
}

static void attach_records(const sil_records *records, sil_sampler_job *job, record_copy *copy) {
    const float *const x = records->columns[SIL_COLUMN_X];
    const float *const y = records->columns[SIL_COLUMN_Y];
    const uint32_t slot = (uint32_t)(job->first_birth % records->count);
    if (slot + SIL_BLOCK_SIZE <= records->count) {
        job->record_x = x + slot;
        job->record_y = y + slot;
        return;
    }
    copy_from_ring(copy->x, x, records->count, slot, (uint32_t)job->candidates);
    copy_from_ring(copy->y, y, records->count, slot, (uint32_t)job->candidates);
    job->record_x = copy->x;
    job->record_y = copy->y;
}

// These return whether the block has any candidates.

static bool make_job(const sil_system *system, const place *at, float alpha, sil_sampler_job *job,
                     record_copy *copy) {
    const sil_step *const step = &system->step;
    const sil_plan *const plan = &at->track->plan;
    const float back = 1 - alpha;
    const int64_t first = at->births.first + (int64_t)at->index * SIL_BLOCK_SIZE;
    int64_t end = at->births.end;
    if (first >= end) {
        return false;
    }
    const double drawn_time = step->time - (step->time - step->previous_time) * (double)back;
    if (back > 0 && sil_birth_time(&plan->schedule, first + SIL_BLOCK_SIZE - 1) > drawn_time) {
        end = sil_births_by(&plan->schedule, fmax(drawn_time, step->previous_time));
    }
    if (first >= end) {
        return false;
    }
    *job = (sil_sampler_job){
        .plan = plan,
        .first_birth = first,
        .candidates = sil_block_length(first, end),
        .time = step->time,
        .previous_time = step->previous_time,
        .back = drawn_time < step->time ? back : 0,
        .emitter = sil_emitter_back(step, (double)back),
        .previous_emitter = step->previous_position,
    };
    if (at->track->is_world) {
        attach_records(&at->track->records, job, copy);
    }
    return true;
}

static bool make_rich_job(const sil_system *system, const place *at, float alpha, sil_rich_job *job,
                          sil_record_block *records) {
    *job = sil_start_rich_job(system, at->track);
    job->back = 1 - alpha;
    job->emitter = sil_emitter_back(&system->step, (double)job->back);
    job->previous_emitter = system->step.previous_position;
    const int length = block_length(at->track);
    const int index = at->track->desc.draw_order == SIL_DRAW_NEWEST_BEHIND
                          ? count_blocks(system, at->track, at->births) - 1 - at->index
                          : at->index;
    return index >= 0 && sil_aim_rich_job(job, system, at->births, (int64_t)index * length, length,
                                          INT64_MAX, records);
}

// What to make of a block.
typedef struct request {
    float alpha;
    bool is_for_drawing;
    sil_samples *previous;
    sil_trails *trails;
} request;

static void sample_basic(const sil_system *system, const place *at, const request *wanted,
                         sil_block *block) {
    sil_sampler_job job;
    record_copy copy;
    if (!make_job(system, at, wanted->alpha, &job, &copy)) {
        return;
    }
    job.skips_velocity = wanted->is_for_drawing;
    if (wanted->previous != NULL) {
        sil_sampler_for(system->simd)->sample_pair(&job, block, wanted->previous);
    } else {
        sil_sampler_for(system->simd)->sample_blended(&job, block);
    }
}

static void sample_rich(const sil_system *system, const place *at, const request *wanted,
                        sil_block *block) {
    sil_rich_job job;
    sil_record_block records;
    if (!make_rich_job(system, at, wanted->alpha, &job, &records)) {
        return;
    }
    job.skips_velocity = wanted->is_for_drawing;
    if (wanted->previous != NULL) {
        sil_rich_for(system->simd)->sample_pair(&job, block, wanted->previous);
    } else {
        const bool has_ribbon = at->track->desc.ribbon.seconds > 0;
        sil_rich_for(system->simd)->sample_blended(&job, block, has_ribbon ? wanted->trails : NULL);
    }
}

static int sample(const sil_system *system, int index, const request *wanted, sil_block *block) {
    block->first_birth = 0;
    block->count = 0;
    block->emitter = 0;
    place at;
    if (find_place(system, index, wanted->alpha, &at)) {
        block->emitter = at.emitter;
        (at.track->is_rich ? sample_rich : sample_basic)(system, &at, wanted, block);
    }
    return block->count;
}

int sil_sample(const sil_system *system, int index, sil_block *block) {
    return sample(system, index, &(request){.alpha = 1}, block);
}

int sil_sample_blended(const sil_system *system, int index, float alpha, sil_block *block) {
    return sample(system, index, &(request){.alpha = alpha}, block);
}

int sil_sample_for_drawing(const sil_system *system, int index, float alpha, sil_block *block,
                           sil_trails *trails) {
    const request wanted = {.alpha = alpha, .is_for_drawing = true, .trails = trails};
    return sample(system, index, &wanted, block);
}

int sil_sample_pair(const sil_system *system, int index, sil_block *block, sil_samples *previous) {
    return sample(system, index, &(request){.alpha = 1, .previous = previous}, block);
}

static int count_living(const sil_system *system, const place *at) {
    if (at->track->is_rich) {
        sil_rich_job job;
        sil_record_block records;
        return make_rich_job(system, at, 1, &job, &records)
                   ? sil_rich_for(system->simd)->count_living(&job)
                   : 0;
    }
    sil_sampler_job job;
    record_copy copy;
    return make_job(system, at, 1, &job, &copy) ? sil_sampler_for(system->simd)->count_living(&job)
                                                : 0;
}

uint32_t sil_get_living_count(const sil_system *system) {
    uint32_t living = 0;
    for (int emitter = 0; emitter < system->track_count; emitter++) {
        const sil_track *const track = sil_track_at(system, emitter);
        place at = {track, emitter, 0, visible_births(system, track)};
        for (const int blocks = count_blocks(system, track, at.births); at.index < blocks;
             at.index++) {
            living += (uint32_t)count_living(system, &at);
        }
    }
    return living;
}
