// Finding the particles that died during the last step, and where.
#include "core/host.h"
#include "particles/sample/sample.h"

typedef struct death_search {
    const sil_system *system;
    const sil_track *track;
    int emitter;
    int64_t first_newborn;    // The root's first birth in this step.
    sil_record_ranges ranges; // Of the root, if it has records.
    sil_deaths_fn *report;
    void *user;
} death_search;

static void report_positions(const death_search *of, const sil_vec2 *positions, int count) {
    if (count > 0) {
        of->report(&(sil_deaths){positions, count, of->emitter}, of->user);
    }
}

// The point that a dead particle's motion is measured from.
static sil_vec2 origin_at_death(const death_search *of, int64_t birth, float lifetime) {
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
static void report_basic(const death_search *of, sil_births births, bool lost_slots) {
    _Alignas(SIL_CACHE_LINE) sil_block block;
    sil_vec2 positions[SIL_BLOCK_SIZE];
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
            positions[i] = (sil_vec2){origin.x + block.samples.x[i], origin.y + block.samples.y[i]};
        }
        report_positions(of, positions, block.count);
    }
}

// A window must also hold the children that came and went during the step.
static void widen_windows(sil_rich_job *job) {
    for (int level = 1; level <= job->depth; level++) {
        const sil_parent_link *const link = &job->tracks[level]->link;
        const double waves =
            ceil((job->time - job->previous_time) / fmax(link->schedule.period, 1));
        job->windows[level] =
            (uint32_t)fmin(link->window + (waves + 1) * link->schedule.wave, link->births);
    }
}

// With emission by distance, a new birth may take the slot of a particle that is still alive. That
// one vanishes with its descendants, which does not count as a death.
static void drop_displaced(const death_search *of, const sil_rich_job *job, sil_dead *dead) {
    const sil_track *const root = job->tracks[0];
    const sil_move move = sil_last_move(of->system);
    const uint32_t per_root = sil_births_per_root(job);
    int kept = 0;
    for (int i = 0; i < dead->count; i++) {
        const int64_t next_in_slot =
            job->first_birth + dead->numbers[i] / per_root + root->link.window;
        dead->positions[kept] = dead->positions[i];
        dead->times[kept] = dead->times[i];
        kept += dead->times[i] <= sil_birth_time_in(root, &move, next_in_slot);
    }
    dead->count = kept;
}

static void report_rich(const death_search *of, sil_births births, bool lost_slots) {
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
        sil_rich_for(of->system->simd)->sample_deaths(&job, are_dead, &dead);
        if (lost_slots && is_by_distance) {
            drop_displaced(of, &job, &dead);
        }
        for (int i = 0; i < dead.count && !of->track->is_world; i++) {
            const sil_vec2 emitter = sil_emitter_at(step, fmin(dead.times[i], step->time));
            dead.positions[i].x += emitter.x;
            dead.positions[i].y += emitter.y;
        }
        report_positions(of, dead.positions, dead.count);
    }
}

// Whether births by distance take each other's slots before any can die. This is assumed above one
// birth a clock count, which no rate can reach, so that a huge jump of the emitter costs no time.
static bool is_too_fast_for_deaths(const death_search *of, uint32_t slots, int64_t births) {
    const sil_step *const step = &of->system->step;
    const double counts = step->time - step->previous_time;
    const sil_ground *const ground = &of->track->desc.ground;
    const float shortest = ground->enabled && ground->kills ? 0 : of->track->plan.shortest_life;
    // How long a birth holds its slot, at most: the step covers more than `births` - 1 spacings.
    const double held = counts * slots / fmax((double)births - 1, 1);
    return (double)births > counts || sil_counts_to_seconds(held + 1) < shortest;
}

static void report_track(death_search of) {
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
    void (*const report)(const death_search *, sil_births, bool) =
        of.track->is_rich ? report_rich : report_basic;
    report(&of, gone, true);
    report(&of, now, false);
}

void sil_report_deaths(const sil_system *system, sil_deaths_fn *report, void *user) {
    for (int i = 0; i < system->track_count; i++) {
        report_track((death_search){.system = system,
                                    .track = sil_track_at(system, i),
                                    .emitter = i,
                                    .report = report,
                                    .user = user});
    }
}
