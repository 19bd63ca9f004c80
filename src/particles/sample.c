// Cutting a system into blocks for the sampler's kernels.
#include "particles/state.h"

#include <string.h>

// Room for a block's records where they wrap round the end of the ring.
typedef struct record_copy {
    float x[SIL_BLOCK_SIZE], y[SIL_BLOCK_SIZE];
} record_copy;

static sil_births visible_births(const sil_system *system) {
    if (sil_is_finished(system)) {
        return (sil_births){0, 0};
    }
    return sil_births_in_slots(&system->plan.schedule, system->step.time);
}

int sil_get_block_count(const sil_system *system) {
    const sil_births births = visible_births(system);
    return (int)((births.end - births.first + SIL_BLOCK_SIZE - 1) / SIL_BLOCK_SIZE);
}

static void copy_from_ring(float *to, const float *ring, uint32_t size, uint32_t first,
                           uint32_t count) {
    const uint32_t before_end = size - first < count ? size - first : count;
    memcpy(to, ring + first, before_end * sizeof(float));
    memcpy(to + before_end, ring, (count - before_end) * sizeof(float));
    memset(to + count, 0, (SIL_BLOCK_SIZE - count) * sizeof(float));
}

static void attach_records(const sil_records *records, sil_sampler_job *job, record_copy *copy) {
    const uint32_t slot = (uint32_t)(job->first_birth % records->count);
    if (slot + SIL_BLOCK_SIZE <= records->count) {
        job->record_x = records->x + slot;
        job->record_y = records->y + slot;
        return;
    }
    copy_from_ring(copy->x, records->x, records->count, slot, (uint32_t)job->candidates);
    copy_from_ring(copy->y, records->y, records->count, slot, (uint32_t)job->candidates);
    job->record_x = copy->x;
    job->record_y = copy->y;
}

// Returns whether the block has any candidates.
static bool make_job(const sil_system *system, int index, float alpha, sil_sampler_job *job,
                     record_copy *copy) {
    if (!(alpha >= 0 && alpha <= 1)) {
        sil_refuse_number(&system->host, "alpha", (double)alpha, "from 0 to 1");
        return false;
    }
    const sil_step *const step = &system->step;
    const float back = 1 - alpha;
    sil_births births = visible_births(system);
    const int64_t first = births.first + (int64_t)index * SIL_BLOCK_SIZE;
    if (index < 0 || first >= births.end) {
        return false;
    }
    const double drawn_time = step->time - (step->time - step->previous_time) * (double)back;
    if (sil_birth_time(&system->plan.schedule, first + SIL_BLOCK_SIZE - 1) > drawn_time) {
        births.end = sil_births_by(&system->plan.schedule, fmax(drawn_time, step->previous_time));
    }
    if (first >= births.end) {
        return false;
    }
    *job = (sil_sampler_job){
        .plan = &system->plan,
        .first_birth = first,
        .candidates = sil_block_length(first, births.end),
        .time = step->time,
        .previous_time = step->previous_time,
        .back = drawn_time < step->time ? back : 0,
        .emitter = sil_emitter_back(step, (double)back),
        .previous_emitter = step->previous_position,
    };
    if (system->is_world) {
        attach_records(&system->records, job, copy);
    }
    return true;
}

static int empty_block(sil_block *block) {
    block->first_birth = 0;
    block->count = 0;
    return 0;
}

static int sample_blended(const sil_system *system, int index, float alpha, bool skips_velocity,
                          sil_block *block) {
    sil_sampler_job job;
    record_copy copy;
    if (!make_job(system, index, alpha, &job, &copy)) {
        return empty_block(block);
    }
    job.skips_velocity = skips_velocity;
    sil_sampler_for(system->simd)->sample_blended(&job, block);
    return block->count;
}

int sil_sample(const sil_system *system, int index, sil_block *block) {
    return sample_blended(system, index, 1, false, block);
}

int sil_sample_blended(const sil_system *system, int index, float alpha, sil_block *block) {
    return sample_blended(system, index, alpha, false, block);
}

int sil_sample_for_drawing(const sil_system *system, int index, float alpha, sil_block *block) {
    return sample_blended(system, index, alpha, true, block);
}

int sil_sample_pair(const sil_system *system, int index, sil_block *block, sil_samples *previous) {
    sil_sampler_job job;
    record_copy copy;
    if (!make_job(system, index, 1, &job, &copy)) {
        return empty_block(block);
    }
    sil_sampler_for(system->simd)->sample_pair(&job, block, previous);
    return block->count;
}

uint32_t sil_get_living_count(const sil_system *system) {
    uint32_t living = 0;
    sil_sampler_job job;
    record_copy copy;
    for (int index = 0; make_job(system, index, 1, &job, &copy); index++) {
        living += (uint32_t)sil_sampler_for(system->simd)->count_living(&job);
    }
    return living;
}
