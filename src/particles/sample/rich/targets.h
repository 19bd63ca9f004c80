// Beams and homing, which both look at where a target of the world is. They need no steps.
#ifndef SIL_PARTICLES_SAMPLE_RICH_TARGETS_H
#define SIL_PARTICLES_SAMPLE_RICH_TARGETS_H

#include "particles/sample/rich/curves.h"
#include "particles/sample/rich/moments.h"
#include "particles/sample/rich/orbit_and_noise.h"

// A target as each particle of a block sees it.
typedef struct seen_target {
    _Alignas(SIL_CACHE_LINE) float x[SIL_BLOCK_SIZE];
    float y[SIL_BLOCK_SIZE], vx[SIL_BLOCK_SIZE], vy[SIL_BLOCK_SIZE];
    float presence[SIL_BLOCK_SIZE]; // 1, or 0 while it is absent.
} seen_target;

// A velocity is measured over this many counts before the time.
enum { GLANCE_COUNTS = SIL_STEP_COUNTS / 16 };

// `ages` is NULL for the births. An age that is the drawn instant but for its rounding is taken to
// be exactly that, since the game may yet move the target after it.
static inline void see_target(const flight *of, const char *name, const float *ages,
                              seen_target *seen) {
    const sil_rich_job *const job = of->job;
    const int64_t present = present_step(job);
    const int64_t drawn = job->world_start + (int64_t)job->drawn_time;
    const double step_counts = (job->time - job->drawn_time) + SIL_STEP_COUNTS;
    int64_t known = INT64_MIN;
    sil_vec2 now = {0, 0};
    sil_vec2 before = now;
    bool is_there = false;
    for (int i = 0; i < padded(of->births->count); i++) {
        const int lane = i < of->births->count ? i : 0;
        const int32_t step = (int32_t)(of->births->words[BIRTH_STEP][lane] - (uint32_t)present);
        const double lived = ages != NULL ? (double)ages[lane] * SIL_CLOCK_RATE : 0;
        int64_t time = (present + step) * SIL_STEP_COUNTS + of->births->words[BIRTH_COUNTS][lane] +
                       (int64_t)lived;
        if (ages != NULL && (double)(drawn - time) <= (lived + step_counts) * 0x1p-21) {
            time = drawn;
        }
        if (time != known) {
            known = time;
            is_there = sil_target_at(job->world, name, time, &now);
            before = now;
            sil_target_at(job->world, name, time - GLANCE_COUNTS, &before);
        }
        const float per_second = is_there ? (float)(SIL_CLOCK_RATE / GLANCE_COUNTS) : 0;
        seen->x[i] = is_there ? now.x : 0;
        seen->y[i] = is_there ? now.y : 0;
        seen->vx[i] = (now.x - before.x) * per_second;
        seen->vy[i] = (now.y - before.y) * per_second;
        seen->presence[i] = is_there;
    }
}

SIL_INLINE bool follows_emitter(const flight *of) {
    return of->job->world != NULL && sil_has_target(&of->track->desc);
}

SIL_INLINE wf2 origin_of(const flight *of, int i) {
    return has(of->births, ORIGIN_X) ? pair_or_zero(of->births, ORIGIN_X, i)
                                     : load2(of->emitter_x, of->emitter_y, i);
}

// For a parent at its child's birth. Where the emitter was then is not known, so in WORLD space its
// place at the parent's own birth stands in.
static inline void forget_present_emitter(flight *of) {
    FOR_EACH_VECTOR(i, follows_emitter(of) ? of->births->count : 0) {
        store2(of->emitter_x, of->emitter_y, i, origin_of(of, i));
    }
}

// The launch is about the normal of the beam as it was at the birth. A particle that collides or
// feels forces also starts on that beam, and then goes its own way.
SIL_OWN_FRAME void launch_from_beam(flight *of) {
    const sil_desc *const desc = &of->track->desc;
    seen_target target;
    see_target(of, desc->shape.target, NULL, &target);
    FOR_EACH_VECTOR(i, of->births->count) {
        const wf2 start = plus(origin_of(of, i), pair_or_zero(of->births, CENTRE_X, i));
        const wf2 way =
            times(minus(load2(target.x, target.y, i), start), wf_load(target.presence + i));
        const wf turn = load_or(of->births, TURN, i, 0);
        const wf degrees =
            wf_atan2_degrees(flushed(way.x), flushed(wf_sub(wf_set(0), way.y)), turn);
        wf_store(of->normal_degrees + i, wf_sub(degrees, turn));
        if (sil_launches_by_normal(desc)) {
            turn_launch(of, i, wf_sub(degrees, turn));
        }
        if (sil_is_always_stepped(desc)) {
            float *const x = of->launch.spawn_x;
            float *const y = of->launch.spawn_y;
            store2(x, y, i, plus(load2(x, y, i), times(way, wf_load(of->beam_way + i))));
        }
    }
}

// The flight points to `births`, which must outlive it.
static inline void start_flight(const sil_rich_job *job, const sil_track *track,
                                const birth_block *births, flight *of) {
    launch_flight(job, track, births, of);
    if (!follows_emitter(of)) {
        return;
    }
    fill(of->emitter_x, births->count, job->emitter.x);
    fill(of->emitter_y, births->count, job->emitter.y);
    if (track->desc.shape.type == SIL_SHAPE_BEAM) {
        launch_from_beam(of);
    }
}

// Keeps the part of `change` that is across the beam, and less of it towards the ends.
SIL_INLINE wf2 sideways(wf2 change, wf2 beam, wf way, wf presence) {
    const wf2 across = {wf_sub(wf_set(0), beam.y), beam.x};
    const wf share = wf_div(dot(change, across), wf_add(dot(across, across), wf_set(1e-24F)));
    const wf2 kept = times(across, wf_mul(share, wf_mul(way, wf_affine(way, -4, 4))));
    return select2(wf_lt(wf_set(0), presence), kept, change);
}

// A child's beam starts where its parent was, and a root's where the emitter is.
static inline void add_beam_and_noise(const flight *of, bool needs_velocity, sil_samples *out) {
    const birth_block *const births = of->births;
    const bool is_child = has(births, CENTRE_X);
    seen_target beam;
    see_target(of, of->track->desc.shape.target, out->age, &beam);
    seen_target plain; // The positions and velocities before the noise.
    FOR_EACH_VECTOR(i, births->count) {
        const wf2 origin = origin_of(of, i);
        const wf2 start = is_child ? plus(origin, pair_or_zero(births, CENTRE_X, i))
                                   : load2(of->emitter_x, of->emitter_y, i);
        const wf presence = wf_load(beam.presence + i);
        const wf way = wf_load(of->beam_way + i);
        const wf2 whole = minus(load2(beam.x, beam.y, i), start);
        const wf2 along = times(whole, way);
        const wf2 offset = is_child ? along : plus(minus(start, origin), along);
        const wf2 position = plus(load2(out->x, out->y, i), times(offset, presence));
        store2(beam.x, beam.y, i, whole);
        store2(out->x, out->y, i, position);
        store2(plain.x, plain.y, i, position);
        if (needs_velocity) {
            const wf2 velocity =
                plus(load2(out->vx, out->vy, i), times(load2(beam.vx, beam.vy, i), way));
            store2(out->vx, out->vy, i, velocity);
            store2(plain.vx, plain.vy, i, velocity);
        }
    }
    if (!of->track->features.has_noise) {
        return;
    }
    add_noise(of, needs_velocity, out);
    FOR_EACH_VECTOR(i, births->count) {
        const wf2 whole = load2(beam.x, beam.y, i);
        const wf way = wf_load(of->beam_way + i);
        const wf presence = wf_load(beam.presence + i);
        const wf2 position = load2(plain.x, plain.y, i);
        store2(out->x, out->y, i,
               plus(position,
                    sideways(minus(load2(out->x, out->y, i), position), whole, way, presence)));
        if (needs_velocity) {
            const wf2 velocity = load2(plain.vx, plain.vy, i);
            store2(out->vx, out->vy, i,
                   plus(velocity, sideways(minus(load2(out->vx, out->vy, i), velocity), whole, way,
                                           presence)));
        }
    }
}

// The curve's slope is measured over this much of the life, on either side.
#define HOME_SLOPE_SPAN 0x1p-8F

static inline void find_home_slopes(const flight *of, const float *progress, float *slopes) {
    _Alignas(SIL_CACHE_LINE) float ends[2][SIL_BLOCK_SIZE];
    _Alignas(SIL_CACHE_LINE) float values[2][SIL_BLOCK_SIZE];
    const int count = of->births->count;
    for (int side = 0; side < 2; side++) {
        FOR_EACH_VECTOR(i, count) {
            const wf offset = wf_set(side == 0 ? -HOME_SLOPE_SPAN : HOME_SLOPE_SPAN);
            wf_store(ends[side] + i, between(wf_add(wf_load(progress + i), offset), 0, 1));
        }
        store_curve(&of->track->features.home, ends[side], count, values[side]);
    }
    FOR_EACH_VECTOR(i, count) {
        const wf span =
            wf_max(wf_sub(wf_load(ends[1] + i), wf_load(ends[0] + i)), wf_set(HOME_SLOPE_SPAN));
        const wf rise = wf_sub(wf_load(values[1] + i), wf_load(values[0] + i));
        const wf life = wf_max(load(of->births, LIFETIME, i), wf_set(1e-6F));
        wf_store(slopes + i, wf_div(rise, wf_mul(span, life)));
    }
}

static inline void add_homing(const flight *of, bool needs_velocity, sil_samples *out) {
    const int count = of->births->count;
    seen_target target;
    see_target(of, of->track->desc.home.target, out->age, &target);
    _Alignas(SIL_CACHE_LINE) float progress[SIL_BLOCK_SIZE];
    _Alignas(SIL_CACHE_LINE) float parts[SIL_BLOCK_SIZE];
    _Alignas(SIL_CACHE_LINE) float slopes[SIL_BLOCK_SIZE];
    find_progress(of->births, out->age, progress);
    store_curve(&of->track->features.home, progress, count, parts);
    if (needs_velocity) {
        find_home_slopes(of, progress, slopes);
    }
    FOR_EACH_VECTOR(i, count) {
        const wf presence = wf_load(target.presence + i);
        const wf part = wf_mul(wf_load(parts + i), presence);
        const wf rest = wf_sub(wf_set(1), part);
        const wf2 position = load2(out->x, out->y, i);
        const wf2 seen = load2(target.x, target.y, i);
        const wf2 goal = is_in_world_coordinates(of) ? seen : minus(seen, origin_of(of, i));
        store2(out->x, out->y, i, plus(times(position, rest), times(goal, part)));
        if (needs_velocity) {
            const wf2 mixed = plus(times(load2(out->vx, out->vy, i), rest),
                                   times(load2(target.vx, target.vy, i), part));
            store2(
                out->vx, out->vy, i,
                plus(mixed, times(minus(goal, position), wf_mul(wf_load(slopes + i), presence))));
        }
    }
}

#endif
