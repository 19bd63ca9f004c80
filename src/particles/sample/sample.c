// Cutting a system into jobs for the samplers' kernels.
#include "particles/sample/sample.h"

#include "core/wide.h"
#include "particles/sample/reshape.h"
#include "particles/sample/thinning.h"

#include <string.h>

// One block of one emitter.
typedef struct block_place {
    const sil_track *track;
    int emitter, index;
} block_place;

// How many of its root's latest births a track samples. The root itself needs only those that may
// be alive, and its descendants also the dead ones whose children may be.
static uint32_t root_window(const sil_track *track, const sil_track *root) {
    return track == root ? root->plan.schedule.slots : root->link.window;
}

// The births of its root that hold slots at `time`, which lies within the last step.
static sil_births births_at(const sil_system *system, const sil_track *track, double time) {
    if (sil_is_over(system, track, time)) {
        return (sil_births){0, 0};
    }
    const sil_track *const root = sil_track_at(system, track->link.root);
    const int64_t end = time < system->step.time
                            ? sil_births_within_step(system, root, time)
                            : sil_root_births(system, root, time, system->extras.distance);
    return sil_latest_births(end, root_window(track, root));
}

// Candidates in a job. A ribbon has fewer, since all its points and quads must fit a block.
static int block_length(const sil_track *track) {
    const sil_ribbon *const ribbon = &track->desc.ribbon;
    if (track->desc.trail) {
        return SIL_TRAIL_PART;
    }
    return ribbon->seconds > 0 ? SIL_BLOCK_SIZE / ((int)ribbon->segments + 1) : SIL_BLOCK_SIZE;
}

static int count_blocks(const sil_system *system, const sil_track *track, sil_births births,
                        int length) {
    const uint32_t per_root =
        track->link.slots / sil_track_at(system, track->link.root)->link.window;
    const int candidates = (int)((births.end - births.first) * per_root);
    return (candidates + length - 1) / length;
}

// The count at the end of the last step, which is enough for any instant within it.
static int count_track_blocks(const sil_system *system, const sil_track *track) {
    if (sil_is_over(system, track, system->step.previous_time)) {
        return 0;
    }
    const sil_track *const root = sil_track_at(system, track->link.root);
    const int64_t end = sil_root_births(system, root, system->step.time, system->extras.distance);
    return count_blocks(system, track, sil_latest_births(end, root_window(track, root)),
                        block_length(track));
}

static int blocks_before(const sil_system *system, int emitter) {
    int count = 0;
    for (int i = 0; i < emitter && i < system->track_count; i++) {
        count += count_track_blocks(system, sil_track_at(system, i));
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
static bool find_place(const sil_system *system, int index, float alpha, block_place *found) {
    if (!(alpha >= 0 && alpha <= 1)) {
        sil_refuse_number(&system->host, "alpha", (double)alpha, "from 0 to 1");
        return false;
    }
    for (int emitter = 0; index >= 0 && emitter < system->track_count; emitter++) {
        const sil_track *const track = sil_track_at(system, emitter);
        *found = (block_place){track, emitter, index};
        if (emitter + 1 == system->track_count) {
            return true;
        }
        index -= count_track_blocks(system, track);
        if (index < 0) {
            return true;
        }
    }
    return false;
}

// The instant of the last step that is drawn, as the kernels take it: `back` of the way from `time`
// to the previous update.
typedef struct instant {
    double drawn_time, time;
    float back;
    sil_births births; // Those of the root that hold slots then.
} instant;

static instant find_instant(const sil_system *system, const sil_track *track, float alpha) {
    const sil_step *const step = &system->step;
    const float back = 1 - alpha;
    const double counts_back = (step->time - step->previous_time) * (double)back;
    instant found = {step->time, step->time, 0, {0, 0}};
    if (step->time - counts_back < step->time) {
        const double rounded = wd_round(step->time - counts_back);
        found.drawn_time = rounded > step->previous_time ? rounded : step->previous_time;
        // In a step much longer than a life, the ages at its end could be too large for a float to
        // subtract from. The drawn instant is then sampled directly.
        if (sil_counts_to_seconds(counts_back) > track->plan.longest_life) {
            found.time = found.drawn_time;
        } else {
            found.back = back;
        }
    }
    found.births = births_at(system, track, found.drawn_time);
    // A snapshot need not hold the records that its last step wrote over.
    const sil_track *const root = sil_track_at(system, track->link.root);
    if (found.drawn_time < step->time && root->records.count > 0 && root->replaced.count == 0 &&
        found.births.first < found.births.end) {
        const int64_t first_known = sil_find_record_ranges(system, root).replaced.first;
        found.births = sil_common_births(found.births, (sil_births){first_known, INT64_MAX});
    }
    return found;
}

// The job's records are read in place, unless they wrap round the end of the ring or the last step
// wrote over some. Then they are copied.
static void attach_records(const sil_system *system, const sil_track *track, sil_sampler_job *job,
                           sil_record_block *copy) {
    const sil_records *const ring = &track->records;
    const int64_t first = job->first_birth;
    const uint32_t slot = (uint32_t)(first % ring->count);
    if (job->offsets == NULL && slot + SIL_BLOCK_SIZE <= ring->count &&
        !sil_is_born_by(&track->plan.schedule, first + ring->count, system->step.time)) {
        job->record_x = ring->columns[SIL_COLUMN_X] + slot;
        job->record_y = ring->columns[SIL_COLUMN_Y] + slot;
        return;
    }
    job->record_x = memset(copy->columns[SIL_COLUMN_X], 0, sizeof copy->columns[0]);
    job->record_y = memset(copy->columns[SIL_COLUMN_Y], 0, sizeof copy->columns[0]);
    if (job->offsets != NULL) {
        sil_gather_records(system, track, first, job->offsets, job->candidates, copy);
    } else {
        sil_read_records(system, track, (sil_births){first, first + job->candidates}, copy);
    }
}

sil_rich_job sil_start_rich_job(const sil_system *system, const sil_track *track) {
    sil_rich_job job = {
        .depth = track->link.depth,
        .time = system->step.time,
        .drawn_time = system->step.time,
        .previous_time = system->step.previous_time,
        .start_y = system->start_position.y,
        .emitter = system->step.position,
        .previous_emitter = system->step.previous_position,
        .drifts = sil_drifts(system),
        .world_start = system->world_start,
    };
    job.world = system->meets_world || job.drifts ? system->world : NULL;
    job.tracks[0] = sil_track_at(system, track->link.root);
    for (int level = job.depth; level > 0; level--) {
        job.tracks[level] = track;
        job.windows[level] = track->link.window;
        track = sil_track_at(system, track->link.parent);
    }
    for (int level = 0; system->caches != NULL && level <= job.depth; level++) {
        job.caches[level] = &system->caches[sil_index_of(system, job.tracks[level])];
    }
    return job;
}

static uint32_t candidates_per_root(const sil_rich_job *job) {
    uint32_t per_root = 1;
    for (int level = 1; level <= job->depth; level++) {
        per_root *= job->windows[level];
    }
    return per_root;
}

bool sil_set_job_candidates(sil_rich_job *job, const sil_system *system, sil_births births,
                            int64_t first, int length, sil_record_block *records) {
    const uint32_t per_root = candidates_per_root(job);
    job->first_birth = births.first + first / per_root;
    if (job->first_birth >= births.end) {
        return false;
    }
    const int64_t roots = sil_block_length(job->first_birth, births.end);
    job->first = (uint32_t)(first % per_root);
    const int64_t end = (int64_t)job->first + length;
    job->last = (uint32_t)((end < roots * per_root ? end : roots * per_root) - 1);
    job->roots = (int)(job->last / per_root) + 1;
    if (job->tracks[0]->records.count > 0) {
        sil_read_records(system, job->tracks[0],
                         (sil_births){job->first_birth, job->first_birth + job->roots}, records);
        job->records = records;
    }
    return true;
}

// What to make of a block.
typedef struct sample_request {
    float alpha;
    sil_samples *previous;
    sil_drawing_extras *extras; // Only for drawing.
} sample_request;

// What a job points to.
typedef struct job_memory {
    sil_record_block records;
    sil_kept_births kept;
    sil_births births; // All those that hold slots at the drawn instant.
} job_memory;

static uint32_t kept_of_round(const sil_system *system, const sil_track *track,
                              const sample_request *wanted) {
    return wanted->extras != NULL && system->quality < 1 ? sil_kept_of_round(track, system->quality)
                                                         : SIL_ROUND;
}

// A thinned root fills a block from a longer span of births, which leaves its last blocks empty.
// Returns the first birth of the span.
static int64_t thin_block(const sil_track *root, uint32_t kept, int span, int index,
                          job_memory *memory) {
    const int64_t first = memory->births.first + (int64_t)index * span;
    memory->kept.count = 0;
    if (index >= 0 && first < memory->births.end) {
        sil_thin_births(root, kept,
                        sil_common_births(memory->births, (sil_births){first, first + span}),
                        &memory->kept);
    }
    return first;
}

// These two return whether the block has any candidates.

static bool make_job(const sil_system *system, const block_place *at, const sample_request *wanted,
                     sil_sampler_job *job, job_memory *memory) {
    const sil_step *const step = &system->step;
    const uint32_t kept = kept_of_round(system, at->track, wanted);
    const int span =
        kept < SIL_ROUND ? sil_thinned_span(at->track, kept, SIL_BLOCK_SIZE) : SIL_BLOCK_SIZE;
    if ((int64_t)at->index * span >= at->track->plan.schedule.slots) {
        return false;
    }
    const instant drawn = find_instant(system, at->track, wanted->alpha);
    const int64_t first = drawn.births.first + (int64_t)at->index * span;
    if (first >= drawn.births.end) {
        return false;
    }
    // Every member is given, or the compiler clears the job first with a slow instruction.
    *job = (sil_sampler_job){
        .offsets = NULL,
        .record_x = NULL,
        .record_y = NULL,
        .plan = &at->track->plan,
        .first_birth = first,
        .candidates = sil_block_length(first, drawn.births.end),
        .time = drawn.time,
        .previous_time = step->previous_time,
        .back = drawn.back,
        .emitter = sil_emitter_back(step, (double)(1 - wanted->alpha)),
        .previous_emitter = step->previous_position,
        .skips_velocity = wanted->extras != NULL,
    };
    memory->births = drawn.births;
    if (kept < SIL_ROUND) {
        thin_block(at->track, kept, span, at->index, memory);
        job->offsets = memory->kept.offsets;
        job->candidates = memory->kept.count;
    }
    if (at->track->is_world && job->candidates > 0) {
        attach_records(system, at->track, job, &memory->records);
    }
    return job->candidates > 0;
}

static bool set_thinned_candidates(sil_rich_job *job, const sil_system *system, int64_t first,
                                   job_memory *memory) {
    const sil_kept_births *const kept = &memory->kept;
    if (kept->count == 0) {
        return false;
    }
    job->first_birth = first;
    job->offsets = kept->offsets;
    job->roots = kept->count;
    job->last = (uint32_t)kept->count - 1;
    if (job->tracks[0]->records.count > 0) {
        sil_gather_records(system, job->tracks[0], first, kept->offsets, kept->count,
                           &memory->records);
        job->records = &memory->records;
    }
    return true;
}

static bool make_rich_job(const sil_system *system, const block_place *at,
                          const sample_request *wanted, sil_rich_job *job, job_memory *memory) {
    const sil_track *const track = at->track;
    const uint32_t kept = kept_of_round(system, track, wanted);
    const bool thins_root = kept < SIL_ROUND && track->link.depth == 0;
    const int span =
        thins_root ? sil_thinned_span(track, kept, block_length(track)) : block_length(track);
    if (thins_root && (int64_t)at->index * span >= track->plan.schedule.slots) {
        return false;
    }
    const instant drawn = find_instant(system, track, wanted->alpha);
    *job = sil_start_rich_job(system, track);
    job->time = drawn.time;
    job->drawn_time = drawn.drawn_time;
    job->back = drawn.back;
    job->emitter = sil_emitter_back(&system->step, (double)(1 - wanted->alpha));
    job->skips_velocity = wanted->extras != NULL;
    job->first_dropped_rank = kept < SIL_ROUND ? kept : 0;
    memory->births = drawn.births;
    const int index = sil_draws_newest_behind(&track->desc)
                          ? count_blocks(system, track, drawn.births, span) - 1 - at->index
                          : at->index;
    if (thins_root) {
        return set_thinned_candidates(job, system, thin_block(track, kept, span, index, memory),
                                      memory);
    }
    if (track->desc.trail && wanted->extras != NULL) {
        const int64_t own = drawn.births.first + (int64_t)index * span;
        return own < drawn.births.end &&
               sil_set_job_candidates(job, system, sil_trail_births(drawn.births, own), 0,
                                      SIL_BLOCK_SIZE, &memory->records);
    }
    return index >= 0 && sil_set_job_candidates(job, system, drawn.births, (int64_t)index * span,
                                                span, &memory->records);
}

static void sample_basic(const sil_system *system, const block_place *at,
                         const sample_request *wanted, sil_block *block) {
    sil_sampler_job job;
    job_memory memory;
    if (!make_job(system, at, wanted, &job, &memory)) {
        return;
    }
    if (wanted->previous != NULL) {
        sil_sampler_for(system->simd)->sample_pair(&job, block, wanted->previous);
        return;
    }
    sil_sampler_for(system->simd)->sample_blended(&job, block);
    if (wanted->extras != NULL && sil_is_reshaped(&system->style)) {
        const sil_origins of = {job.emitter, job.record_x, job.record_y, job.offsets, 1};
        sil_reshape_block(system, &at->track->desc, &of, block, wanted->extras);
    }
}

static void sample_rich(const sil_system *system, const block_place *at,
                        const sample_request *wanted, sil_block *block) {
    const sil_track *const track = at->track;
    sil_drawing_extras *const extras = wanted->extras;
    sil_rich_job job;
    job_memory memory;
    if (!make_rich_job(system, at, wanted, &job, &memory)) {
        return;
    }
    if (wanted->previous != NULL) {
        sil_rich_for(system->simd)->sample_pair(&job, block, wanted->previous);
        return;
    }
    const bool has_ribbon = extras != NULL && track->desc.ribbon.seconds > 0;
    sil_rich_for(system->simd)->sample_blended(&job, block, has_ribbon ? &extras->ribbons : NULL);
    if (extras != NULL && track->desc.trail) {
        sil_find_trail_part(system, track, wanted->alpha,
                            memory.births.first + (int64_t)at->index * SIL_TRAIL_PART,
                            memory.births.end, &memory.records, block, &extras->trail);
    }
    if (extras != NULL && sil_is_reshaped(&system->style)) {
        const sil_origins of = {
            job.emitter, track->is_world ? memory.records.columns[SIL_COLUMN_X] : NULL,
            memory.records.columns[SIL_COLUMN_Y], job.offsets, sil_births_per_root(&job)};
        sil_reshape_block(system, &track->desc, &of, block, extras);
    }
}

static int sample(const sil_system *system, int index, const sample_request *wanted,
                  sil_block *block) {
    block->first_birth = 0;
    block->count = 0;
    block->emitter = 0;
    block_place at;
    if (!find_place(system, index, wanted->alpha, &at)) {
        return 0;
    }
    block->emitter = at.emitter;
    if (wanted->extras == NULL || !sil_is_hidden(system, at.track)) {
        (sil_is_sampled_richly(system, at.track) ? sample_rich : sample_basic)(system, &at, wanted,
                                                                               block);
    }
    return block->count;
}

int sil_sample(const sil_system *system, int index, sil_block *block) {
    return sample(system, index, &(sample_request){.alpha = 1}, block);
}

int sil_sample_blended(const sil_system *system, int index, float alpha, sil_block *block) {
    return sample(system, index, &(sample_request){.alpha = alpha}, block);
}

int sil_sample_for_drawing(const sil_system *system, int index, float alpha, sil_block *block,
                           sil_drawing_extras *extras) {
    return sample(system, index, &(sample_request){.alpha = alpha, .extras = extras}, block);
}

int sil_sample_pair(const sil_system *system, int index, sil_block *block, sil_samples *previous) {
    return sample(system, index, &(sample_request){.alpha = 1, .previous = previous}, block);
}

static int count_living(const sil_system *system, const block_place *at) {
    const sample_request wanted = {.alpha = 1};
    job_memory memory;
    if (at->track->is_rich) {
        sil_rich_job job;
        return make_rich_job(system, at, &wanted, &job, &memory)
                   ? sil_rich_for(system->simd)->count_living(&job)
                   : 0;
    }
    sil_sampler_job job;
    return make_job(system, at, &wanted, &job, &memory)
               ? sil_sampler_for(system->simd)->count_living(&job)
               : 0;
}

uint32_t sil_get_living_count(const sil_system *system) {
    uint32_t living = 0;
    for (int emitter = 0; emitter < system->track_count; emitter++) {
        block_place at = {sil_track_at(system, emitter), emitter, 0};
        for (const int blocks = count_track_blocks(system, at.track); at.index < blocks;
             at.index++) {
            living += (uint32_t)count_living(system, &at);
        }
    }
    return living;
}
