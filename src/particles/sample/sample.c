// Cutting a system into jobs for the samplers' kernels.
#include "particles/sample/sample.h"

#include "core/wide.h"
#include "particles/sample/reshape.h"
#include "particles/sample/thinning.h"

#include <string.h>

static const sil_track *root_of(const sil_system *system, const sil_track *track) {
    return track->blocks.is_child ? sil_track_at(system, track->link.root) : track;
}

// The root's births that hold the track's slots at `time`, which lies within the last step.
SIL_INLINE sil_births births_at(const sil_system *system, const sil_track *track,
                                const sil_track *root, double time) {
    if (system->is_stopped || sil_has_died_out(root, time)) {
        return (sil_births){0, 0};
    }
    const int64_t end = root->blocks.is_by_distance && time < system->step.time
                            ? sil_births_within_step(system, root, time)
                            : sil_root_births(system, root, time, system->extras.distance);
    return sil_latest_births(end, track->blocks.root_window);
}

static int count_blocks(uint32_t candidates, int span) {
    // Most spans are whole blocks, for which the division is a shift.
    return (int)(span == SIL_BLOCK_SIZE ? (candidates + SIL_BLOCK_SIZE - 1) / SIL_BLOCK_SIZE
                                        : (candidates + (uint32_t)span - 1) / (uint32_t)span);
}

// The count at the end of the last step, which is enough for any instant within it.
static int count_track_blocks(const sil_system *system, const sil_track *track) {
    const sil_track *const root = root_of(system, track);
    if (system->is_stopped || sil_has_died_out(root, system->step.previous_time)) {
        return 0;
    }
    const int64_t end = sil_root_births(system, root, system->step.time, system->extras.distance);
    const uint32_t roots = sil_count_births(sil_latest_births(end, track->blocks.root_window));
    return count_blocks(roots * track->blocks.per_root, track->blocks.length);
}

bool sil_has_blocks(const sil_system *system, int emitter) {
    return count_track_blocks(system, sil_track_at(system, emitter)) > 0;
}

static int blocks_before(const sil_system *system, int emitter) {
    int count = 0;
    for (int i = 0; i < emitter && i < system->track_count; i++) {
        count += count_track_blocks(system, sil_track_at(system, i));
    }
    return count;
}

int sil_get_block_count(const sil_system *system) {
    sil_prefetch_track(&system->first_track, false); // Its blocks will be asked for next.
    return blocks_before(system, system->track_count);
}

sil_block_range sil_get_emitter_blocks(const sil_system *system, int emitter) {
    const int first = blocks_before(system, emitter);
    const bool exists = emitter >= 0 && emitter < system->track_count;
    return (sil_block_range){
        first, first + (exists ? count_track_blocks(system, sil_track_at(system, emitter)) : 0)};
}

// Says whose sampling it is, as yet without blocks. Returns whether there may be any.
SIL_INLINE bool open_sampling(const sil_system *system, int emitter, float alpha, bool is_drawn,
                              sil_sampling *sampling) {
    const sil_track *const track = sil_track_at(system, emitter);
    sampling->system = system;
    sampling->track = track;
    sampling->emitter = emitter;
    sampling->alpha = alpha;
    sampling->blocks = (sil_block_range){0, 0};
    sampling->span = track->blocks.length;
    sampling->kept = SIL_ROUND;
    if (!(alpha >= 0 && alpha <= 1)) {
        return sil_refuse_number(&system->host, "alpha", (double)alpha, "from 0 to 1");
    }
    if (system->track_count == 0 || (is_drawn && sil_is_hidden(system, track))) {
        return false;
    }
    sampling->kept =
        is_drawn && system->quality < 1 ? sil_kept_of_round(track, system->quality) : SIL_ROUND;
    if (sampling->kept < SIL_ROUND && !track->blocks.is_child) {
        sampling->span = sil_thinned_span(track, sampling->kept, sampling->span);
    }
    return true;
}

SIL_INLINE void find_instant(sil_sampling *sampling) {
    const sil_step *const step = &sampling->system->step;
    const float back = 1 - sampling->alpha;
    const double counts_back = (step->time - step->previous_time) * (double)back;
    sampling->drawn_time = sampling->time = step->time;
    sampling->back = 0;
    sampling->position = sil_emitter_back(step, (double)back);
    if (step->time - counts_back < step->time) {
        const double rounded = wd_round(step->time - counts_back);
        sampling->drawn_time = rounded > step->previous_time ? rounded : step->previous_time;
        // In a step much longer than a life, the ages at its end could be too large for a float to
        // subtract from. The drawn instant is then sampled directly.
        if (sil_counts_to_seconds(counts_back) > sampling->track->plan.longest_life) {
            sampling->time = sampling->drawn_time;
        } else {
            sampling->back = back;
        }
    }
}

// A root's window is as long as its longest-lived descendants need. How many of its births are too
// old for those of this child?
static uint32_t count_outlived(const sil_sampling *sampling, const sil_track *root) {
    if (root->blocks.is_by_distance || sampling->births.first == sampling->births.end) {
        return 0;
    }
    const double span = sil_surely_longer(sampling->track->link.root_span) * SIL_CLOCK_RATE;
    const int64_t end =
        sil_births_by(&root->plan.schedule, sampling->drawn_time - (double)(int64_t)span);
    return end > sampling->births.first
               ? sil_count_births(sil_common_births(sampling->births, (sil_births){0, end}))
               : 0;
}

static void find_blocks(sil_sampling *sampling) {
    const sil_system *const system = sampling->system;
    const sil_track *const track = sampling->track;
    const sil_track *const root = root_of(system, track);
    find_instant(sampling);
    sil_births births = births_at(system, track, root, sampling->drawn_time);
    // A snapshot need not hold the records that its last step wrote over.
    if (root->records.count > 0 && root->replaced.count == 0 &&
        sampling->drawn_time < system->step.time && births.first < births.end) {
        const int64_t first_known = sil_find_record_ranges(system, root).replaced.first;
        births = sil_common_births(births, (sil_births){first_known, INT64_MAX});
    }
    sampling->births = births;
    const uint32_t per_root = track->blocks.per_root;
    const uint32_t candidates = sil_count_births(births) * per_root;
    const uint32_t dead = track != root ? count_outlived(sampling, root) * per_root : 0;
    sampling->first_used = dead;
    sampling->blocks.end = dead < candidates ? count_blocks(candidates, sampling->span) : 0;
    if (dead >= (uint32_t)sampling->span && dead < candidates &&
        !track->blocks.draws_newest_behind) {
        sampling->blocks.first = (int)(dead / (uint32_t)sampling->span);
    }
}

bool sil_start_drawing(const sil_system *system, int emitter, float alpha, sil_sampling *sampling) {
    if (open_sampling(system, emitter, alpha, true, sampling)) {
        find_blocks(sampling);
    }
    return sampling->blocks.first < sampling->blocks.end;
}

// An index past the end falls to the last emitter, which then has no candidates for it.
SIL_INLINE int start_block(const sil_system *system, int index, float alpha, bool is_drawn,
                           sil_sampling *sampling) {
    int emitter = 0;
    for (; index >= 0 && emitter + 1 < system->track_count; emitter++) {
        const int blocks = count_track_blocks(system, sil_track_at(system, emitter));
        if (index < blocks) {
            break;
        }
        index -= blocks;
    }
    // Thinning leaves an emitter's last blocks empty, and those must cost next to nothing.
    if (!open_sampling(system, emitter, alpha, is_drawn, sampling) ||
        (int64_t)index * sampling->span >= sampling->track->link.slots) {
        return -1;
    }
    find_blocks(sampling);
    return index >= sampling->blocks.first && index < sampling->blocks.end ? index : -1;
}

int sil_start_drawing_block(const sil_system *system, int index, float alpha,
                            sil_sampling *sampling) {
    return start_block(system, index, alpha, true, sampling);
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

// Each member is set by itself, since compilers clear a whole job with a slow instruction.
SIL_INLINE void start_rich_job(const sil_system *system, const sil_track *track,
                               sil_rich_job *job) {
    job->depth = track->link.depth;
    job->first_birth = 0;
    job->roots = 0;
    job->first = job->last = 0;
    job->records = NULL;
    job->offsets = NULL;
    job->first_dropped_rank = 0;
    job->time = job->drawn_time = system->step.time;
    job->previous_time = system->step.previous_time;
    job->back = 0;
    job->emitter = system->step.position;
    job->previous_emitter = system->step.previous_position;
    job->start_y = system->start_position.y;
    job->skips_velocity = false;
    job->drifts = sil_drifts(system);
    job->world = system->meets_world || job->drifts ? system->world : NULL;
    job->world_start = system->world_start;
    int level = job->depth;
    do {
        job->tracks[level] = track;
        job->windows[level] = track->link.window;
        job->caches[level] =
            system->caches != NULL ? &system->caches[sil_index_of(system, track)] : NULL;
        track = sil_track_at(system, track->link.parent);
    } while (level-- != 0);
}

sil_rich_job sil_start_rich_job(const sil_system *system, const sil_track *track) {
    sil_rich_job job = {0};
    start_rich_job(system, track, &job);
    return job;
}

bool sil_set_job_candidates(sil_rich_job *job, const sil_system *system, sil_births births,
                            int64_t first, int length, sil_record_block *records) {
    uint32_t per_root = 1; // A search for deaths has wider windows than the track's.
    for (int level = 1; level <= job->depth; level++) {
        per_root *= job->windows[level];
    }
    job->first_birth = births.first + (per_root == 1 ? first : first / per_root);
    if (job->first_birth >= births.end) {
        return false;
    }
    const int64_t roots = sil_block_length(job->first_birth, births.end);
    job->first = (uint32_t)(first - (job->first_birth - births.first) * per_root);
    const int64_t end = (int64_t)job->first + length;
    job->last = (uint32_t)((end < roots * per_root ? end : roots * per_root) - 1);
    job->roots = (int)(per_root == 1 ? job->last : job->last / per_root) + 1;
    if (job->tracks[0]->records.count > 0) {
        sil_read_records(system, job->tracks[0],
                         (sil_births){job->first_birth, job->first_birth + job->roots}, records);
        job->records = records;
    }
    return true;
}

// What to make of a block, besides its particles. Both may be NULL.
typedef struct sample_request {
    sil_samples *previous;
    sil_drawing_extras *extras;
} sample_request;

// What a job points to.
typedef struct job_memory {
    sil_record_block records;
    sil_kept_births kept;
} job_memory;

// A thinned root fills a block from a longer span of births, which starts at `first`.
static int thin_block(const sil_sampling *of, int64_t first, sil_kept_births *kept) {
    sil_thin_births(of->track, of->kept,
                    sil_common_births(of->births, (sil_births){first, first + of->span}), kept);
    return kept->count;
}

// These two return whether the block has any candidates.

SIL_INLINE bool make_job(const sil_sampling *of, int index, sil_sampler_job *job,
                         job_memory *memory) {
    const sil_step *const step = &of->system->step;
    const int64_t first = of->births.first + (int64_t)index * of->span;
    // Every member is given, or the compiler clears the job first with a slow instruction.
    *job = (sil_sampler_job){
        .offsets = NULL,
        .record_x = NULL,
        .record_y = NULL,
        .plan = &of->track->plan,
        .first_birth = first,
        .candidates = sil_block_length(first, of->births.end),
        .time = of->time,
        .previous_time = step->previous_time,
        .back = of->back,
        .emitter = of->position,
        .previous_emitter = step->previous_position,
        .skips_velocity = false,
    };
    if (of->kept < SIL_ROUND) {
        job->candidates = thin_block(of, first, &memory->kept);
        job->offsets = memory->kept.offsets;
    }
    if (of->track->is_world && job->candidates > 0) {
        attach_records(of->system, of->track, job, &memory->records);
    }
    return job->candidates > 0;
}

static bool set_thinned_candidates(const sil_sampling *of, int64_t first, sil_rich_job *job,
                                   job_memory *memory) {
    const sil_kept_births *const kept = &memory->kept;
    if (thin_block(of, first, &memory->kept) == 0) {
        return false;
    }
    job->first_birth = first;
    job->offsets = kept->offsets;
    job->roots = kept->count;
    job->last = (uint32_t)kept->count - 1;
    if (of->track->records.count > 0) {
        sil_gather_records(of->system, of->track, first, kept->offsets, kept->count,
                           &memory->records);
        job->records = &memory->records;
    }
    return true;
}

SIL_INLINE bool make_rich_job(const sil_sampling *of, int index, bool is_drawn, sil_rich_job *job,
                              job_memory *memory) {
    const sil_track *const track = of->track;
    start_rich_job(of->system, track, job);
    job->time = of->time;
    job->drawn_time = of->drawn_time;
    job->back = of->back;
    job->emitter = of->position;
    job->skips_velocity = is_drawn;
    job->first_dropped_rank = of->kept < SIL_ROUND ? of->kept : 0;
    const int64_t first =
        (int64_t)(track->blocks.draws_newest_behind ? of->blocks.end - 1 - index : index) *
        of->span;
    if (of->kept < SIL_ROUND && !track->blocks.is_child) {
        return set_thinned_candidates(of, of->births.first + first, job, memory);
    }
    if (track->blocks.is_trail && is_drawn) {
        return sil_set_job_candidates(job, of->system,
                                      sil_trail_births(of->births, of->births.first + first), 0,
                                      SIL_BLOCK_SIZE, &memory->records);
    }
    const int64_t start = first > of->first_used ? first : of->first_used;
    return start < first + of->span &&
           sil_set_job_candidates(job, of->system, of->births, start,
                                  (int)(first + of->span - start), &memory->records);
}

SIL_INLINE void sample_basic(const sil_sampling *of, int index, sample_request wanted,
                             sil_block *block) {
    const sil_system *const system = of->system;
    sil_sampler_job job;
    job_memory memory;
    if (!make_job(of, index, &job, &memory)) {
        return;
    }
    if (wanted.previous != NULL) {
        sil_sampler_for(system->simd)->sample_pair(&job, block, wanted.previous);
        return;
    }
    job.skips_velocity = wanted.extras != NULL;
    sil_sampler_for(system->simd)->sample_blended(&job, block);
    if (wanted.extras != NULL && sil_is_reshaped(&system->style)) {
        const sil_origins origins = {job.emitter, job.record_x, job.record_y, job.offsets, 1};
        sil_reshape_block(system, &of->track->desc, &origins, block, wanted.extras);
    }
}

SIL_INLINE void sample_rich(const sil_sampling *of, int index, sample_request wanted,
                            sil_block *block) {
    const sil_system *const system = of->system;
    const sil_track *const track = of->track;
    sil_drawing_extras *const extras = wanted.extras;
    sil_rich_job job;
    job_memory memory;
    if (!make_rich_job(of, index, extras != NULL, &job, &memory)) {
        return;
    }
    if (wanted.previous != NULL) {
        sil_rich_for(system->simd)->sample_pair(&job, block, wanted.previous);
        return;
    }
    const bool has_ribbon = extras != NULL && track->blocks.segments > 0;
    sil_rich_for(system->simd)->sample_blended(&job, block, has_ribbon ? &extras->ribbons : NULL);
    if (extras != NULL && track->blocks.is_trail) {
        sil_find_trail_part(system, track, of->alpha,
                            of->births.first + (int64_t)index * SIL_TRAIL_PART, of->births.end,
                            &memory.records, block, &extras->trail);
    }
    if (extras != NULL && sil_is_reshaped(&system->style)) {
        const sil_origins origins = {
            job.emitter, track->is_world ? memory.records.columns[SIL_COLUMN_X] : NULL,
            memory.records.columns[SIL_COLUMN_Y], job.offsets, sil_births_per_root(&job)};
        sil_reshape_block(system, &track->desc, &origins, block, extras);
    }
}

// An index below 0 gives an empty block.
SIL_INLINE int sample(const sil_sampling *of, int index, sample_request wanted, sil_block *block) {
    block->first_birth = 0;
    block->count = 0;
    block->emitter = of->emitter;
    if (index >= 0 && sil_is_sampled_richly(of->system, of->track)) {
        sample_rich(of, index, wanted, block);
    } else if (index >= 0) {
        sample_basic(of, index, wanted, block);
    }
    return block->count;
}

int sil_sample_for_drawing(const sil_sampling *sampling, int index, sil_block *block,
                           sil_drawing_extras *extras) {
    return sample(sampling, index, (sample_request){.extras = extras}, block);
}

static int sample_block(const sil_system *system, int index, float alpha, sil_block *block,
                        sil_samples *previous) {
    sil_sampling sampling;
    const int own_index = start_block(system, index, alpha, false, &sampling);
    return sample(&sampling, own_index, (sample_request){.previous = previous}, block);
}

int sil_sample(const sil_system *system, int index, sil_block *block) {
    return sample_block(system, index, 1, block, NULL);
}

int sil_sample_blended(const sil_system *system, int index, float alpha, sil_block *block) {
    return sample_block(system, index, alpha, block, NULL);
}

int sil_sample_pair(const sil_system *system, int index, sil_block *block, sil_samples *previous) {
    return sample_block(system, index, 1, block, previous);
}

static int count_living(const sil_sampling *of, int index) {
    job_memory memory;
    if (of->track->is_rich) {
        sil_rich_job job;
        return make_rich_job(of, index, false, &job, &memory)
                   ? sil_rich_for(of->system->simd)->count_living(&job)
                   : 0;
    }
    sil_sampler_job job;
    return make_job(of, index, &job, &memory)
               ? sil_sampler_for(of->system->simd)->count_living(&job)
               : 0;
}

uint32_t sil_get_living_count(const sil_system *system) {
    uint32_t living = 0;
    for (int emitter = 0; emitter < system->track_count; emitter++) {
        sil_sampling sampling;
        if (open_sampling(system, emitter, 1, false, &sampling)) {
            find_blocks(&sampling);
        }
        for (int index = sampling.blocks.first; index < sampling.blocks.end; index++) {
            living += (uint32_t)count_living(&sampling, index);
        }
    }
    return living;
}
