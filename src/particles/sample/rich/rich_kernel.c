// The rich sampler. Like the basic one, it is a chain of short loops over one block, and an emitter
// runs only those of the features that it has.
#include "particles/sample/rich/ancestors.h"

SIL_INLINE float step_seconds(const sil_rich_job *job) {
    return sil_counts_to_seconds(job->time - job->previous_time);
}

static int count_living(const sil_rich_job *job) {
    rich_workspace work;
    return find_births(job, LIVING_BIRTHS, 0, &work)->count;
}

static birth_block *start_block(const sil_rich_job *job, float seconds, rich_workspace *work,
                                sil_block *block) {
    birth_block *births = find_births(job, LIVING_BIRTHS, seconds, work);
    if (job->tracks[job->depth]->blocks.draws_newest_behind && births->count > 1) {
        birth_block *const other = &work->generations[births == work->generations];
        uint32_t backwards[BIRTH_ARRAY_LENGTH];
        count_from(backwards, births->count, (uint32_t)births->count - 1, UINT32_MAX);
        pad_lanes(backwards, births->count);
        pick(births, backwards, births->count, other);
        births = other;
    }
    block->count = births->count;
    block->first_birth = (uint64_t)job->first_birth * sil_births_per_root(job);
    FOR_EACH_VECTOR(i, births->count) {
        wi_store(block->birth_offset + i, wi_load(births->words[NUMBER] + i));
        wf_store(block->lifetime + i, load(births, LIFETIME, i));
    }
    if (births->count > 0) {
        start_flight(job, job->tracks[job->depth], births, &work->flight);
    }
    return births;
}

// Particles that wait on an image stand still, and those that assemble fly the other way.
static void correct_velocities(const flight *of, float seconds, sil_samples *out) {
    const wf sign = wf_set(of->track->desc.shape.assembles ? -1 : 1);
    FOR_EACH_VECTOR(i, of->births->count) {
        const wm waits = wf_lt(age_back(of->track, of->births, i, seconds), wf_set(0));
        const wf2 velocity = times(load2(out->vx, out->vy, i), sign);
        store2(out->vx, out->vy, i, select2(waits, everywhere((sil_vec2){0, 0}), velocity));
    }
}

// Samples the particles as they were `seconds` ago, or at birth if that is later. Positions are
// measured from their origins.
static void sample_back(rich_workspace *work, float seconds, bool needs_velocity,
                        sil_samples *out) {
    const flight *const of = &work->flight;
    const bool waits = has(of->births, WAIT);
    FOR_EACH_VECTOR(i, of->births->count) {
        wf_store(out->age + i, waits
                                   ? wf_min(earlier(age_back(of->track, of->births, i, seconds), 0),
                                            load(of->births, LIFETIME, i))
                                   : earlier(load(of->births, AGE, i), seconds));
    }
    store_motion(of, needs_velocity, out);
    if (waits && (needs_velocity || of->track->plan.faces_direction)) {
        correct_velocities(of, seconds, out);
    }
    find_progress(of->births, out->age, work->progress);
    store_colors(of, work->progress, out);
    store_sizes(of, work->progress, out);
}

// Gives the launches of `work->flight` to the copies of its particles, which are at `lanes`.
static void copy_launches(const uint32_t *lanes, rich_workspace *work) {
    flight *const of = &work->flight;
    if (of->is_stepped || follows_emitter(of)) {
        start_flight(of->job, of->track, &work->copies, of);
        return;
    }
    batch *const launch = &of->launch;
    open_flight(of->job, of->track, &work->copies, of);
    // No copy comes before its particle, so going backwards reads each before it is written over.
    for (int i = padded(launch->count) - WF_LANES; i >= 0; i -= WF_LANES) {
        const lane_choice from = choose_lanes(lanes + i);
        wf_store(launch->spawn_x + i, chosen_values(launch->spawn_x, from));
        wf_store(launch->spawn_y + i, chosen_values(launch->spawn_y, from));
        wf_store(launch->launch_x + i, chosen_values(launch->launch_x, from));
        wf_store(launch->launch_y + i, chosen_values(launch->launch_y, from));
        if (of->track->plan.needs_launch_degrees) {
            wf_store(launch->launch_degrees + i, chosen_values(launch->launch_degrees, from));
        }
        if (of->track->desc.shape.type != SIL_SHAPE_NONE) {
            wf_store(of->normal_degrees + i, chosen_values(of->normal_degrees, from));
        }
    }
}

static void find_ribbon_points(const sil_rich_job *job, birth_block *births, const float *ages,
                               rich_workspace *work, sil_ribbon_points *ribbons) {
    const sil_ribbon *const ribbon = &job->tracks[job->depth]->desc.ribbon;
    const int count = births->count * ((int)ribbon->segments + 1);
    sil_samples *const past = &work->samples;
    FOR_EACH_VECTOR(i, count) {
        const wf length = wf_set((float)ribbon->segments + 1);
        const wf index = wf_from_int(wi_add(wi_iota(), wi_set((uint32_t)i)));
        const wf particle = wf_from_int(wf_truncate(wf_div(index, length)));
        const wf back =
            wf_div(wf_sub(index, wf_mul(particle, length)), wf_set((float)ribbon->segments));
        wi_store(ribbons->particle + i,
                 wf_truncate(wf_min(particle, wf_set((float)births->count - 1))));
        wf_store(ribbons->back + i, back);
        const wf age = chosen_values(ages, choose_lanes(ribbons->particle + i));
        const wf reach = wf_min(wf_set(sil_significant(ribbon->seconds)), age);
        wf_store(past->age + i, wf_sub(age, wf_mul(reach, back)));
    }
    births->used_words &= ~(1U << NUMBER | 1U << PIXEL_COLOR); // No position depends on these.
    births->used_values &= ~(1U << TINT_R | 1U << TINT_G | 1U << TINT_B);
    pick(births, ribbons->particle, count, &work->copies);
    copy_launches(ribbons->particle, work);
    store_positions(&work->flight, false, past);
    add_origins(&work->flight, job->emitter, past);
    FOR_EACH_VECTOR(i, count) {
        store2(ribbons->x, ribbons->y, i, load2(past->x, past->y, i));
    }
}

static void sample_blended(const sil_rich_job *job, sil_block *block, sil_ribbon_points *ribbons) {
    rich_workspace work;
    const float seconds = step_seconds(job) * job->back;
    birth_block *const births = start_block(job, seconds, &work, block);
    if (births->count == 0) {
        return;
    }
    sample_back(&work, seconds, !job->skips_velocity, &block->samples);
    add_origins(&work.flight, job->emitter, &block->samples);
    store_frames(&work.flight, block->samples.age, block->frame);
    if (ribbons != NULL) {
        find_ribbon_points(job, births, block->samples.age, &work, ribbons);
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
    rich_workspace work;
    const birth_block *const births = start_block(job, 0, &work, block);
    if (births->count == 0) {
        return;
    }
    sil_samples *const current = &block->samples;
    sample_back(&work, 0, true, current);
    add_origins(&work.flight, job->emitter, current);
    store_frames(&work.flight, current->age, block->frame);
    FOR_EACH_VECTOR(i, follows_emitter(&work.flight) ? births->count : 0) {
        store2(work.flight.emitter_x, work.flight.emitter_y, i,
               emitter_before(job, time_since_birth(work.flight.track, births, i)));
    }
    sample_back(&work, step_seconds(job), true, previous);
    FOR_EACH_VECTOR(i, births->count) {
        add_origin(&work.flight, i,
                   emitter_before(job, time_since_birth(work.flight.track, births, i)), previous);
        if (work.flight.track->plan.faces_direction) {
            const wf faced = wf_load(current->rotation + i);
            const wf turn = wf_wrap_degrees(wf_sub(wf_load(previous->rotation + i), faced));
            wf_store(previous->rotation + i, wf_add(faced, turn));
        }
    }
}

static void keep_dying(const sil_rich_job *job, bool lost_slots, birth_block *births) {
    const double since = fmax(job->previous_time, sil_opening_time(&job->tracks[0]->plan.schedule));
    // The ground can end a life at birth, and no earlier step has reported the very first births.
    const bool opens = job->previous_time < since || job->previous_time == 0;
    const float *const ends = ends_of(births);
    uint32_t dying[BIRTH_ARRAY_LENGTH];
    int count = 0;
    for (int i = 0; i < births->count; i++) {
        const bool was_pending = sil_counts_to_seconds(since - births->born[i]) < ends[i] ||
                                 (opens && births->born[i] == since);
        dying[count] = (uint32_t)i;
        count += was_pending && (lost_slots || ends[i] <= births->values[AGE][i]);
    }
    keep_listed(dying, count, births);
}

static void sample_deaths(const sil_rich_job *job, bool lost_slots, sil_dead *dead) {
    rich_workspace work;
    birth_block *const births = find_births(job, ALL_BIRTHS, 0, &work);
    keep_dying(job, lost_slots, births);
    start_flight(job, job->tracks[job->depth], births, &work.flight);
    sil_samples *const last = &work.samples;
    const float *const ends = ends_of(births);
    const bool assembles = sil_assembles(&work.flight.track->desc);
    FOR_EACH_VECTOR(i, births->count) {
        wf_store(last->age + i, assembles ? wf_set(0) : wf_load(ends + i));
    }
    FOR_EACH_VECTOR(i, follows_emitter(&work.flight) ? births->count : 0) {
        const wf since = wf_max(wf_sub(load(births, AGE, i), wf_load(ends + i)), wf_set(0));
        store2(work.flight.emitter_x, work.flight.emitter_y, i, emitter_before(job, since));
    }
    store_motion(&work.flight, true, last);
    add_origins(&work.flight, (sil_vec2){0, 0}, last);
    for (dead->count = 0; dead->count < births->count; dead->count++) {
        const int i = dead->count;
        dead->positions[i] = (sil_vec2){last->x[i], last->y[i]};
        dead->velocities[i] = assembles ? (sil_vec2){0, 0} : (sil_vec2){last->vx[i], last->vy[i]};
        dead->numbers[i] = births->words[NUMBER][i];
        dead->times[i] = births->born[i] + (double)ends[i] * SIL_CLOCK_RATE;
    }
}

static void report_hits(const sil_rich_job *job, sil_hit_fn *report, void *context) {
    rich_workspace work;
    // A step more keeps those that die just as the update's step begins.
    const float seconds = step_seconds(job) + 1.0F / SIL_WORLD_STEPS_PER_SECOND;
    const birth_block *const births = find_births(job, UNEXPIRED_BIRTHS, seconds, &work);
    if (births->count == 0) {
        return;
    }
    start_flight(job, job->tracks[job->depth], births, &work.flight);
    stepping lanes;
    start_stepping(&work.flight, births->values[LIFETIME], &lanes);
    lanes.report = report;
    lanes.context = context;
    resume(&work.flight, step_by(job, job->previous_time), &lanes);
    launch_the_rest(&work.flight, &lanes);
    step_until(&work.flight, step_from(job, job->time), &lanes);
}

SIL_OWN_FRAME void fill_checkpoints(flight *of, const sil_cache *cache) {
    stepping lanes;
    sil_hit_lists hits;
    // Launches are needed only for those that the cache lacks, and for a beam's tags.
    const bool is_beam = of->track->desc.shape.type == SIL_SHAPE_BEAM;
    if (is_beam) {
        start_flight(of->job, of->track, of->births, of);
    }
    start_stepping(of, of->births->values[LIFETIME], &lanes);
    lanes.hits = cache->logged_hits > 0 ? &hits : NULL;
    resume(of, 0, &lanes);
    if (!is_beam && lanes.lacks_some) {
        start_flight(of->job, of->track, of->births, of);
    }
    launch_the_rest(of, &lanes);
    for (int i = cache->complete; i < cache->count; i++) {
        step_until(of, (int32_t)(cache->checkpoints[i].step - lanes.present), &lanes);
        store_checkpoint(of, &lanes, &cache->checkpoints[i]);
    }
    if (lanes.hits != NULL) {
        store_hits(of, &lanes);
    }
}

static void refresh(const sil_rich_job *job, const sil_cache *cache) {
    rich_workspace work;
    const sil_track *const track = job->tracks[job->depth];
    // A parent stays for as long as its descendants need it.
    const float seconds = track->link.is_parent ? (float)track->link.span : step_seconds(job);
    const birth_block *const births = find_births(job, UNEXPIRED_BIRTHS, seconds, &work);
    if (births->count > 0) {
        open_flight(job, track, births, &work.flight);
        if (cache->kind == SIL_CACHE_PUSHED) {
            fill_push_checkpoints(&work.flight, cache);
        } else {
            fill_checkpoints(&work.flight, cache);
        }
    }
}

const sil_rich_kernels SIL_KERNEL(sil_rich) = {
    .count_living = count_living,
    .sample_blended = sample_blended,
    .sample_pair = sample_pair,
    .sample_deaths = sample_deaths,
    .report_hits = report_hits,
    .refresh = refresh,
};
