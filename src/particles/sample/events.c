// Finding the particles that died or hit a collider during the last step.
#include "core/hash.h"
#include "core/host.h"
#include "particles/sample/sample.h"

typedef struct event_search {
    const sil_system *system;
    const sil_track *track;
    int emitter;
    int64_t first_newborn;    // The root's first birth in this step.
    sil_record_ranges ranges; // Of the root, if it has records.
    const sil_listeners *listeners;
    uint64_t key; // Tells this emitter's events from those of any other playing.
} event_search;

static uint64_t key_of(const sil_system *system, const sil_track *track) {
    sil_writer hasher = {0};
    sil_put_word(&hasher, track->plan.key);
    sil_put_word(&hasher, (uint64_t)system->world_start);
    sil_put_vec2(&hasher, system->start_position);
    sil_put_vec2(&hasher,
                 (sil_vec2){system->start_controls.rotation, system->start_controls.scale});
    sil_put_vec2(&hasher, (sil_vec2){track->desc.lifetime.max, track->desc.speed.max});
    sil_put_text(&hasher, track->desc.name);
    return sil_writer_checksum(&hasher);
}

// `ordinal` is 0 for the particle's death, and counts its hits from 1. `time` is in clock counts.
static sil_event start_event(const event_search *of, uint64_t birth, uint32_t ordinal,
                             double time) {
    return (sil_event){.kind = ordinal > 0 ? SIL_EVENT_HIT : SIL_EVENT_DEATH,
                       .emitter = of->emitter,
                       .id = sil_mix64(sil_mix64(of->key + birth * SIL_GOLDEN_64) + ordinal) >> 11,
                       .time = sil_get_clock_time(of->system, time / SIL_CLOCK_RATE)};
}

// `first_birth` is the birth that the numbers count from.
static void report_dead(const event_search *of, const sil_dead *dead, uint64_t first_birth) {
    const sil_listeners *const to = of->listeners;
    if (to->deaths != NULL && dead->count > 0) {
        to->deaths(&(sil_deaths){dead->positions, dead->count, of->emitter}, to->deaths_user);
    }
    for (int i = 0; to->events != NULL && i < dead->count; i++) {
        sil_event event = start_event(of, first_birth + dead->numbers[i], 0, dead->times[i]);
        event.position = dead->positions[i];
        event.velocity = dead->velocities[i];
        to->events(&event, to->events_user);
    }
}

// The point that a dead particle's motion is measured from.
static sil_vec2 origin_at_death(const event_search *of, int64_t birth, float lifetime) {
    const sil_step *const step = &of->system->step;
    const double birth_time = sil_birth_time(&of->track->plan.schedule, birth);
    if (!of->track->is_world) {
        const double death_time = birth_time + (double)lifetime * SIL_CLOCK_RATE;
        return sil_emitter_at(step, fmin(death_time, step->time));
    }
    if (birth >= of->first_newborn) {
        return sil_emitter_at(step, birth_time);
    }
    const bool is_held = birth >= of->ranges.held.first;
    const sil_records *const records = is_held ? &of->track->records : &of->track->replaced;
    const int64_t slot = is_held ? birth % records->count : birth - of->ranges.replaced.first;
    return (sil_vec2){records->columns[SIL_COLUMN_X][slot], records->columns[SIL_COLUMN_Y][slot]};
}

// `lost_slots` says that these births lost their slots in the step.
static void report_basic(const event_search *of, sil_births births, bool lost_slots) {
    _Alignas(SIL_CACHE_LINE) sil_block block;
    sil_dead dead;
    for (int64_t first = births.first; first < births.end; first += SIL_BLOCK_SIZE) {
        const sil_sampler_job job = {
            .plan = &of->track->plan,
            .first_birth = first,
            .candidates = sil_block_length(first, births.end),
            .time = of->system->step.time,
            .previous_time = of->system->step.previous_time,
        };
        sil_sampler_for(of->system->simd)->sample_deaths(&job, lost_slots, &block);
        for (int i = 0; i < block.count; i++) {
            const sil_vec2 origin =
                origin_at_death(of, first + block.birth_offset[i], block.lifetime[i]);
            dead.positions[i] =
                (sil_vec2){origin.x + block.samples.x[i], origin.y + block.samples.y[i]};
        }
        for (int i = 0; of->listeners->events != NULL && i < block.count; i++) {
            dead.velocities[i] = (sil_vec2){block.samples.vx[i], block.samples.vy[i]};
            dead.numbers[i] = block.birth_offset[i];
            dead.times[i] =
                sil_birth_time(&of->track->plan.schedule, first + block.birth_offset[i]) +
                (double)block.lifetime[i] * SIL_CLOCK_RATE;
        }
        dead.count = block.count;
        report_dead(of, &dead, (uint64_t)first);
    }
}

// A window must also hold the children that came and went during the step.
static void widen_windows(sil_rich_job *job) {
    for (int level = 1; level <= job->depth; level++) {
        const sil_parent_link *const link = &job->tracks[level]->link;
        const double waves =
            ceil((job->time - job->previous_time) / fmax(link->schedule.period, 1));
        job->windows[level] = (uint32_t)fmin(
            link->window + (waves + 1) * link->schedule.wave * link->firings, link->births);
    }
}

// With emission by distance, a new birth may take the slot of a particle that is still alive. That
// one vanishes with its descendants, which does not count as a death.
static bool is_displaced(const event_search *of, const sil_rich_job *job, uint32_t number,
                         double time) {
    const sil_track *const root = job->tracks[0];
    const sil_move move = sil_last_move(of->system);
    const int64_t next_in_slot =
        job->first_birth + number / sil_births_per_root(job) + root->link.window;
    return time > sil_birth_time_in(root, &move, next_in_slot);
}

static void drop_displaced(const event_search *of, const sil_rich_job *job, sil_dead *dead) {
    int kept = 0;
    for (int i = 0; i < dead->count; i++) {
        dead->velocities[kept] = dead->velocities[i];
        dead->numbers[kept] = dead->numbers[i];
        dead->positions[kept] = dead->positions[i];
        dead->times[kept] = dead->times[i];
        kept += !is_displaced(of, job, dead->numbers[i], dead->times[i]);
    }
    dead->count = kept;
}

typedef struct hit_search {
    const event_search *of;
    const sil_rich_job *job;
    bool may_be_displaced;
} hit_search;

static uint64_t first_birth_of(const sil_rich_job *job) {
    return (uint64_t)job->first_birth * sil_births_per_root(job);
}

static void report_hit(const sil_hit *hit, uint32_t number, uint32_t index, double time,
                       void *context) {
    const hit_search *const search = context;
    const event_search *const of = search->of;
    if (search->may_be_displaced && is_displaced(of, search->job, number, time)) {
        return;
    }
    sil_event event = start_event(of, first_birth_of(search->job) + number, index + 1, time);
    event.position = hit->position;
    event.velocity = hit->velocity;
    event.normal = hit->normal;
    event.collider = hit->collider;
    of->listeners->events(&event, of->listeners->events_user);
}

static void report_rich(const event_search *of, sil_births births, bool lost_slots) {
    const sil_step *const step = &of->system->step;
    sil_rich_job job = sil_start_rich_job(of->system, of->track);
    widen_windows(&job);
    const bool is_by_distance = sil_emits_by_distance(&job.tracks[0]->desc);
    const bool are_dead = lost_slots && job.depth == 0 && !is_by_distance;
    sil_record_block records;
    sil_dead dead;
    for (int64_t first = 0;
         sil_set_job_candidates(&job, of->system, births, first, SIL_BLOCK_SIZE, &records);
         first += SIL_BLOCK_SIZE) {
        if (of->listeners->events != NULL && of->track->desc.collide.enabled && job.world != NULL) {
            hit_search search = {of, &job, lost_slots && is_by_distance};
            sil_rich_for(of->system->simd)->report_hits(&job, report_hit, &search);
        }
        sil_rich_for(of->system->simd)->sample_deaths(&job, are_dead, &dead);
        if (lost_slots && is_by_distance) {
            drop_displaced(of, &job, &dead);
        }
        for (int i = 0; i < dead.count && !of->track->is_world; i++) {
            const sil_vec2 emitter = sil_emitter_at(step, fmin(dead.times[i], step->time));
            dead.positions[i].x += emitter.x;
            dead.positions[i].y += emitter.y;
        }
        report_dead(of, &dead, first_birth_of(&job));
    }
}

// Whether births by distance take each other's slots before any can die. This is assumed above one
// birth a clock count, which no rate can reach, so that a huge jump of the emitter costs no time.
static bool is_too_fast_for_deaths(const event_search *of, uint32_t slots, int64_t births) {
    const sil_step *const step = &of->system->step;
    const double counts = step->time - step->previous_time;
    const sil_ground *const ground = &of->track->desc.ground;
    const bool is_sudden = (ground->enabled && ground->kills) || of->track->desc.collide.enabled;
    const float shortest = is_sudden ? 0 : of->track->plan.shortest_life;
    // How long a birth holds its slot, at most: the step covers more than `births` - 1 spacings.
    const double held = counts * slots / fmax((double)births - 1, 1);
    return (double)births > counts || sil_counts_to_seconds(held + 1) < shortest;
}

static void report_track(event_search of) {
    const sil_track *const root = sil_track_at(of.system, of.track->link.root);
    const sil_move move = sil_last_move(of.system);
    if (sil_has_died_out(root, move.step.previous_time)) {
        return;
    }
    const uint32_t window = of.track == root ? root->plan.schedule.slots : root->link.window;
    of.first_newborn = sil_births_before(of.system, root, &move);
    if (root->records.count > 0) {
        of.ranges = sil_find_record_ranges(of.system, root);
    }
    const sil_births now = sil_latest_births(sil_births_after(of.system, root, &move), window);
    sil_births gone = {sil_latest_births(of.first_newborn, window).first, now.first};
    if (sil_emits_by_distance(&root->desc) && gone.end > of.first_newborn &&
        is_too_fast_for_deaths(&of, window, now.end - of.first_newborn)) {
        gone.end = of.first_newborn;
    }
    void (*const report)(const event_search *, sil_births, bool) =
        sil_is_sampled_richly(of.system, of.track) ? report_rich : report_basic;
    report(&of, gone, true);
    report(&of, now, false);
}

void sil_report_step(const sil_system *system, const sil_listeners *listeners) {
    for (int i = 0; i < system->track_count; i++) {
        const sil_track *const track = sil_track_at(system, i);
        report_track((event_search){.system = system,
                                    .track = track,
                                    .emitter = i,
                                    .listeners = listeners,
                                    .key = listeners->events != NULL ? key_of(system, track) : 0});
    }
}
