// The rich sampler. Like the basic one, it is a chain of short loops over one block, and an emitter
// runs only those of the features that it has.
#include "particles/sample/rich/ancestors.h"

SIL_INLINE float step_seconds(const sil_rich_job *job) {
    return sil_counts_to_seconds(job->time - job->previous_time);
}

static int count_living(const sil_rich_job *job) {
    workspace work;
    return find_birth_block(job, true, 0, &work)->count;
}

static const birth_block *start_block(const sil_rich_job *job, float seconds, workspace *work,
                                      sil_block *block) {
    const birth_block *all = find_birth_block(job, true, seconds, work);
    if (job->line[job->depth]->desc.draw_order == SIL_DRAW_NEWEST_BEHIND) {
        birth_block *const other = &work->generations[all == work->generations];
        choice backwards = {.count = all->count};
        count_from(backwards.lanes, all->count, (uint32_t)all->count - 1, UINT32_MAX);
        pick(all, &backwards, other);
        all = other;
    }
    block->count = all->count;
    block->first_birth = (uint64_t)job->first_birth * sil_numbers_a_root(job);
    FOR_EACH_VECTOR(i, all->count) {
        wi_store(block->birth_offset + i, wi_load(all->words[NUMBER] + i));
        wf_store(block->lifetime + i, load(all, LIFETIME, i));
    }
    take_off(job, job->line[job->depth], all, &work->flight);
    return all;
}

// As they were `seconds` ago, or at birth, from their origins.
static void sample_back(workspace *work, float seconds, bool needs_velocity, sil_samples *out) {
    const flight *const of = &work->flight;
    FOR_EACH_VECTOR(i, of->all->count) {
        wf_store(out->age + i, earlier(load(of->all, AGE, i), seconds));
    }
    fly(of, needs_velocity, out);
    find_progress(of->all, out->age, work->progress);
    store_colors(of, work->progress, out);
    store_sizes(of, work->progress, out);
}

static void trace_trails(const sil_rich_job *job, const birth_block *all, const float *ages,
                         workspace *work, sil_trails *trails) {
    const sil_track *const track = job->line[job->depth];
    const uint32_t segments = track->desc.ribbon.segments;
    sil_samples *const past = &work->samples;
    choice points = {.count = 0};
    for (int i = 0; i < all->count; i++) {
        const float reach = fminf(sil_significant(track->desc.ribbon.seconds), ages[i]);
        for (uint32_t point = 0; point <= segments; point++) {
            past->age[points.count] = ages[i] - reach * ((float)point / (float)segments);
            points.lanes[points.count++] = (uint32_t)i;
        }
    }
    for (int i = points.count; i < padded(points.count); i++) {
        past->age[i] = 0;
    }
    pick(all, &points, &work->copies);
    take_off(job, track, &work->copies, &work->flight);
    fly(&work->flight, false, past);
    place(&work->flight, job->emitter, past);
    memcpy(trails->x, past->x, (size_t)points.count * sizeof(float));
    memcpy(trails->y, past->y, (size_t)points.count * sizeof(float));
}

static void sample_blended(const sil_rich_job *job, sil_block *block, sil_trails *trails) {
    workspace work;
    const float seconds = step_seconds(job) * job->back;
    const birth_block *const all = start_block(job, seconds, &work, block);
    sample_back(&work, seconds, !job->skips_velocity, &block->samples);
    place(&work.flight, job->emitter, &block->samples);
    store_frames(&work.flight, block->samples.age, block->frame);
    if (trails != NULL) {
        trace_trails(job, all, block->samples.age, &work, trails);
    }
}

// A LOCAL newborn takes the emitter as it was at its birth.
SIL_INLINE wf2 emitter_before(const sil_rich_job *job, wf age) {
    const wf step = wf_set(step_seconds(job));
    const wm is_newborn = wf_lt(age, step);
    const wf2 now = everywhere(job->emitter);
    const wf2 before = everywhere(job->previous_emitter);
    const wf2 at_birth = plus(now, times(plus(before, times(now, wf_set(-1))), wf_div(age, step)));
    return (wf2){wf_select(is_newborn, at_birth.x, before.x),
                 wf_select(is_newborn, at_birth.y, before.y)};
}

static void sample_pair(const sil_rich_job *job, sil_block *block, sil_samples *previous) {
    workspace work;
    const birth_block *const all = start_block(job, 0, &work, block);
    sil_samples *const current = &block->samples;
    sample_back(&work, 0, true, current);
    place(&work.flight, job->emitter, current);
    store_frames(&work.flight, current->age, block->frame);
    sample_back(&work, step_seconds(job), true, previous);
    FOR_EACH_VECTOR(i, all->count) {
        place_vector(&work.flight, i, emitter_before(job, load(all, AGE, i)), previous);
        if (work.flight.track->plan.faces_direction) {
            const wf faced = wf_load(current->rotation + i);
            const wf turn = wf_wrap_degrees(wf_sub(wf_load(previous->rotation + i), faced));
            wf_store(previous->rotation + i, wf_add(faced, turn));
        }
    }
}

static void keep_dying(const sil_rich_job *job, bool lost_slots, birth_block *all) {
    const double since = fmax(job->previous_time, sil_opening_time(&job->line[0]->plan.schedule));
    // The ground can end a life at birth, and no earlier step has reported the very first births.
    const bool opens = job->previous_time < since || job->previous_time == 0;
    const float *const ends = ends_of(all);
    choice dying = {.count = 0};
    for (int i = 0; i < all->count; i++) {
        const bool was_pending = sil_counts_to_seconds(since - all->born[i]) < ends[i] ||
                                 (opens && all->born[i] == since);
        dying.lanes[dying.count] = (uint32_t)i;
        dying.count += was_pending && (lost_slots || ends[i] <= all->values[AGE][i]);
    }
    pick(all, &dying, all);
}

static void sample_deaths(const sil_rich_job *job, bool lost_slots, sil_dead *dead) {
    workspace work;
    birth_block *const all = find_birth_block(job, false, 0, &work);
    keep_dying(job, lost_slots, all);
    take_off(job, job->line[job->depth], all, &work.flight);
    sil_samples *const last = &work.samples;
    memcpy(last->age, ends_of(all), (size_t)padded(all->count) * sizeof(float));
    fly(&work.flight, false, last);
    place(&work.flight, (sil_vec2){0, 0}, last);
    for (dead->count = 0; dead->count < all->count; dead->count++) {
        const int i = dead->count;
        dead->positions[i] = (sil_vec2){last->x[i], last->y[i]};
        dead->numbers[i] = all->words[NUMBER][i];
        dead->times[i] = all->born[i] + (double)last->age[i] * SIL_CLOCK_RATE;
    }
}

const sil_rich_kernels SIL_KERNEL(sil_rich) = {
    .count_living = count_living,
    .sample_blended = sample_blended,
    .sample_pair = sample_pair,
    .sample_deaths = sample_deaths,
};
