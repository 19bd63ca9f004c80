// Stepping a block of particles through the world.
//
// Each step is exact for drag and a constant acceleration, which is that of the step's middle. A
// particle's first step starts at its birth, and its last may be a part of one. For a particle that
// collides, that part is cut from the whole step, so that its hits do not depend on when it is
// sampled.
#ifndef SIL_PARTICLES_SAMPLE_RICH_STEPPING_H
#define SIL_PARTICLES_SAMPLE_RICH_STEPPING_H

#include "core/wide_gather.h"
#include "particles/sample/basic/motion.h"
#include "particles/sample/rich/checkpoints.h"
#include "particles/sample/rich/curves.h"
#include "particles/sample/rich/orbit_and_noise.h"

typedef struct one_step {
    _Alignas(SIL_CACHE_LINE) sil_free_step free;
    sil_states before;
    float seconds[SIL_BLOCK_SIZE]; // 0 for a lane that does not take this step.
    float middle_x[SIL_BLOCK_SIZE], middle_y[SIL_BLOCK_SIZE];
    wm takes[SIL_BLOCK_SIZE / WF_LANES];
    int vectors[SIL_BLOCK_SIZE / WF_LANES]; // The first lanes of those in which any does.
    int vector_count;
    int32_t step;
    int64_t time; // Of its start, in the world.
} one_step;

// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared here.
#define FOR_EACH_TAKER(i, now)                                                                     \
    for (int i##_index = 0, i = 0;                                                                 \
         i##_index < (now)->vector_count && ((i) = (now)->vectors[i##_index], true); i##_index++)

SIL_INLINE wm is_unfinished(const stepping *lanes, int i) {
    return wm_and(wf_lt(wf_load(lanes->at + i), wf_load(lanes->last + i)),
                  wf_eq(wf_load(lanes->state[SIL_STATE_END] + i), wf_set(SIL_STILL_ALIVE)));
}

// The earliest step that any particle has yet to take, or INT32_MAX.
SIL_INLINE int32_t next_step(const stepping *lanes, int count) {
    const float none = 0x1p30F;
    wf earliest = wf_set(none);
    FOR_EACH_VECTOR(i, count) {
        earliest =
            wf_min(earliest, wf_select(is_unfinished(lanes, i), wf_load(lanes->at + i), earliest));
    }
    float each[WF_LANES];
    wf_store(each, earliest);
    for (int lane = 1; lane < WF_LANES; lane++) {
        each[0] = each[lane] < each[0] ? each[lane] : each[0];
    }
    return each[0] < none ? (int32_t)each[0] : INT32_MAX;
}

SIL_INLINE void choose_takers(const flight *of, const stepping *lanes, one_step *now) {
    const wf step = wf_set((float)now->step);
    const bool takes_whole = of->track->desc.collide.enabled;
    now->vector_count = 0;
    FOR_EACH_VECTOR(i, of->births->count) {
        const wm takes = wm_and(is_unfinished(lanes, i), wf_eq(wf_load(lanes->at + i), step));
        if (!wm_any(takes)) {
            continue;
        }
        now->takes[i / WF_LANES] = takes;
        now->vectors[now->vector_count++] = i;
        const wf begin = wf_select(wf_eq(wf_load(lanes->born + i), step),
                                   wf_load(lanes->born_part + i), wf_set(0));
        const wm is_last = wf_eq(wf_load(lanes->last + i), wf_add(step, wf_set(1)));
        const wf until =
            wf_select(is_last, wf_max(wf_load(lanes->last_part + i), begin), wf_set(1));
        store2(now->free.begin, now->free.until, i, (wf2){begin, until});
        const wf share = wf_sub(takes_whole ? wf_set(1) : until, begin);
        wf_store(now->seconds + i,
                 wf_select(takes, wf_mul(share, wf_set(STEP_SECONDS)), wf_set(0)));
        store2(now->free.pull_x, now->free.pull_y, i, gravity_of(of, i));
    }
}

// Each particle's age in the middle of the step, also for those that do not take it.
SIL_INLINE void find_middle_ages(const flight *of, const stepping *lanes, const one_step *now,
                                 float *ages) {
    fill(ages, of->births->count, 0);
    FOR_EACH_TAKER(i, now) {
        const wf steps =
            wf_add(wf_sub(wf_set((float)now->step), wf_load(lanes->born + i)),
                   wf_sub(wf_load(now->free.begin + i), wf_load(lanes->born_part + i)));
        const wf age = wf_mul_add(wf_load(now->seconds + i), wf_set(0.5F),
                                  wf_mul(steps, wf_set(STEP_SECONDS)));
        wf_store(ages + i, wf_max(age, wf_set(0)));
    }
}

static inline void find_speed_factors(const flight *of, const stepping *lanes, one_step *now) {
    _Alignas(SIL_CACHE_LINE) float progress[SIL_BLOCK_SIZE];
    find_middle_ages(of, lanes, now, progress);
    find_progress(of->births, progress, progress);
    store_curve(&of->track->features.speed, progress, of->births->count, 1,
                (float *const[]){now->free.factor});
}

SIL_INLINE wf2 own_velocity(const stepping *lanes, const one_step *now, int i) {
    const wf2 velocity = state_pair(lanes, SIL_STATE_VX, i);
    return lanes->columns > SIL_STATE_LAUNCH_X
               ? plus(velocity, times(state_pair(lanes, SIL_STATE_LAUNCH_X, i),
                                      wf_load(now->free.factor + i)))
               : velocity;
}

SIL_INLINE void find_middles(const stepping *lanes, one_step *now) {
    FOR_EACH_TAKER(i, now) {
        wf2 velocity = own_velocity(lanes, now, i);
        if (lanes->columns > SIL_STATE_SHOWN_X) {
            velocity = plus(velocity, load2(now->free.carry_x, now->free.carry_y, i));
        }
        const wf half = wf_mul(wf_load(now->seconds + i), wf_set(0.5F));
        store2(now->middle_x, now->middle_y, i,
               plus(state_pair(lanes, SIL_STATE_X, i), times(velocity, half)));
    }
}

// The wind at the points `x`, `y`.
static inline void find_wind(const flight *of, const stepping *lanes, const float *x,
                             const float *y, one_step *now) {
    const sil_world *const world = of->job->world;
    const float share = sil_significant(of->track->desc.wind_share);
    const int64_t step = lanes->present + now->step;
    const sil_point blown = share != 0 ? wind_of_step(of->job, step).during : (sil_point){0, 0};
    const sil_vec2 uniform = {(float)(blown.x * SIL_WORLD_STEPS_PER_SECOND),
                              (float)(blown.y * SIL_WORLD_STEPS_PER_SECOND)};
    float *const wind_x = now->free.carry_x;
    float *const wind_y = now->free.carry_y;
    FOR_EACH_TAKER(i, now) {
        store2(wind_x, wind_y, i, everywhere(uniform));
    }
    // Neighbouring vectors are looked up together.
    for (int first = 0, end = 0; share != 0 && world->has_varying_wind && first < now->vector_count;
         first = end) {
        const int i = now->vectors[first];
        while (end < now->vector_count && now->vectors[end] == i + (end - first) * WF_LANES) {
            end++;
        }
        sil_add_varying_wind(world, step, (end - first) * WF_LANES, x + i, y + i, wind_x + i,
                             wind_y + i);
    }
    FOR_EACH_TAKER(i, now) {
        const wf2 wind = times(load2(wind_x, wind_y, i), wf_set(share));
        store2(wind_x, wind_y, i, (wf2){flushed(wind.x), flushed(wind.y)});
    }
}

// Noise that was added afterwards could move a particle through a wall. For one that collides it is
// a current instead, with the velocity that the noise has at its place.
static inline void add_noise_current(const flight *of, const stepping *lanes, one_step *now) {
    _Alignas(SIL_CACHE_LINE) sil_samples still;
    find_middle_ages(of, lanes, now, still.age);
    FOR_EACH_VECTOR(i, of->births->count) {
        store2(still.x, still.y, i,
               minus(state_pair(lanes, SIL_STATE_X, i), pair_or_zero(of->births, ORIGIN_X, i)));
        store2(still.vx, still.vy, i, everywhere((sil_vec2){0, 0}));
    }
    add_noise(of, true, &still);
    FOR_EACH_TAKER(i, now) {
        const wf2 current = {flushed(between(wf_load(still.vx + i), -SIL_FASTEST, SIL_FASTEST)),
                             flushed(between(wf_load(still.vy + i), -SIL_FASTEST, SIL_FASTEST))};
        store2(now->free.carry_x, now->free.carry_y, i,
               plus(load2(now->free.carry_x, now->free.carry_y, i), current));
    }
}

static inline void find_carry(const flight *of, const stepping *lanes, one_step *now) {
    find_wind(of, lanes, lanes->state[SIL_STATE_X], lanes->state[SIL_STATE_Y], now);
    if (of->job->world->has_varying_wind && of->track->desc.wind_share != 0) {
        find_middles(lanes, now);
        find_wind(of, lanes, now->middle_x, now->middle_y, now);
    }
    if (of->track->features.has_noise && of->track->desc.collide.enabled) {
        add_noise_current(of, lanes, now);
    }
}

SIL_INLINE void add_pull(one_step *now, int i, wm feels, wf2 more) {
    const wf2 pull = load2(now->free.pull_x, now->free.pull_y, i);
    const wf2 sum = plus(pull, (wf2){flushed(more.x), flushed(more.y)});
    store2(now->free.pull_x, now->free.pull_y, i, select2(feels, sum, pull));
}

static inline void add_push(const flight *of, one_step *now) {
    const sil_features *const features = &of->track->features;
    FOR_EACH_TAKER(i, now) {
        const wi draws = word_of(of->track, SIL_STREAM_PUSH, of->births, i);
        const wf2 out = minus(load2(now->middle_x, now->middle_y, i), centre_of(of, i));
        const wf scale = wf_div(load_or(of->births, SCALE, i, 1),
                                wf_sqrt(wf_add(dot(out, out), wf_set(1e-24F))));
        const wf_heading strength = {along(features->radial, high_draw(draws)),
                                     along(features->tangential, low_draw(draws))};
        add_pull(now, i, now->takes[i / WF_LANES], turned(times(out, scale), strength));
    }
}

static inline void add_uniform_force(const sil_thing *force, sil_vec2 offset, float share,
                                     one_step *now) {
    const bool is_everywhere = force->from.x == force->to.x && force->from.y == force->to.y;
    const float beyond = is_everywhere ? INFINITY : 0;
    const wf left = wf_set(fminf(force->from.x, force->to.x) + offset.x - beyond);
    const wf right = wf_set(fmaxf(force->from.x, force->to.x) + offset.x + beyond);
    const wf bottom = wf_set(fminf(force->from.y, force->to.y) + offset.y - beyond);
    const wf top = wf_set(fmaxf(force->from.y, force->to.y) + offset.y + beyond);
    const wf2 pull = times(everywhere(force->acceleration), wf_set(share));
    FOR_EACH_TAKER(i, now) {
        const wf2 at = load2(now->middle_x, now->middle_y, i);
        add_pull(now, i,
                 wm_and(wm_and(wf_le(left, at.x), wf_le(at.x, right)),
                        wm_and(wf_le(bottom, at.y), wf_le(at.y, top))),
                 pull);
    }
}

static inline void add_round_force(const sil_thing *force, sil_vec2 offset, float share,
                                   one_step *now) {
    const wf2 centre =
        everywhere((sil_vec2){force->position.x + offset.x, force->position.y + offset.y});
    const float strength = sil_significant(force->strength * share);
    FOR_EACH_TAKER(i, now) {
        const wf2 out = minus(load2(now->middle_x, now->middle_y, i), centre);
        const wf squared = dot(out, out);
        const wm feels = wm_and(wf_lt(squared, wf_set(force->radius * force->radius)),
                                wf_lt(wf_set(1e-24F), squared));
        if (wm_any(feels)) {
            const wf distance = wf_sqrt(squared);
            const wf size =
                wf_div(wf_affine(distance, -strength / force->radius, strength), distance);
            const wf2 way =
                force->type == SIL_THING_VORTEX ? (wf2){wf_sub(wf_set(0), out.y), out.x} : out;
            add_pull(now, i, feels, times(way, size));
        }
    }
}

static inline void add_forces(const flight *of, one_step *now) {
    const float share = sil_significant(of->track->desc.force_share);
    for (const sil_entry *force = of->job->world->first_of_kind[SIL_KIND_FORCE]; force != NULL;
         force = force->next_of_kind) {
        if (sil_exists_at(force, now->time)) {
            const sil_point moved = sil_offset_at(force, now->time + SIL_STEP_COUNTS / 2);
            const sil_vec2 offset = {sil_significant((float)moved.x),
                                     sil_significant((float)moved.y)};
            (force->thing.type == SIL_THING_UNIFORM ? add_uniform_force : add_round_force)(
                &force->thing, offset, share, now);
        }
    }
}

SIL_INLINE wf2 flushed_pair(wf2 pair) {
    return (wf2){flushed(pair.x), flushed(pair.y)};
}

// Sets a pair of the state to `end`, or with `is_cut` to the share `part` of the way there.
SIL_INLINE wf2 move_pair(stepping *lanes, one_step *now, int column, int i, wf2 end, bool is_cut,
                         wf part) {
    const wf2 start = state_pair(lanes, column, i);
    store2(now->before[column], now->before[column + 1], i, start);
    if (is_cut) {
        end = select2(wf_lt(part, wf_set(1)),
                      flushed_pair(plus(start, times(minus(end, start), part))), end);
    }
    set_state_pair(lanes, column, i, select2(now->takes[i / WF_LANES], end, start));
    return end;
}

static inline void move_without_colliders(const flight *of, stepping *lanes, one_step *now) {
    const bool is_cut = of->track->desc.collide.enabled;
    const bool is_carried = lanes->columns > SIL_STATE_SHOWN_X;
    FOR_EACH_TAKER(i, now) {
        const wm takes = now->takes[i / WF_LANES];
        const wf seconds = wf_load(now->seconds + i);
        const drag at = drag_at(&of->track->plan, seconds);
        const wf2 pull = load2(now->free.pull_x, now->free.pull_y, i);
        wf2 travel = plus(times(own_velocity(lanes, now, i), at.f), times(pull, at.g));
        if (is_carried) {
            travel = plus(travel, times(load2(now->free.carry_x, now->free.carry_y, i), seconds));
        }
        const wf2 to = flushed_pair(plus(state_pair(lanes, SIL_STATE_X, i), travel));
        const wf2 velocity = flushed_pair(
            plus(times(state_pair(lanes, SIL_STATE_VX, i), at.decay), times(pull, at.f)));
        const wf begin = wf_load(now->free.begin + i);
        const wf part =
            wf_div(wf_sub(wf_load(now->free.until + i), begin), wf_sub(wf_set(1), begin));
        store2(now->free.to_x, now->free.to_y, i, to);
        move_pair(lanes, now, SIL_STATE_X, i, to, is_cut, part);
        wf2 shown = move_pair(lanes, now, SIL_STATE_VX, i, velocity, is_cut, part);
        if (lanes->columns > SIL_STATE_LAUNCH_X) {
            const wf2 left =
                flushed_pair(times(state_pair(lanes, SIL_STATE_LAUNCH_X, i), at.decay));
            shown =
                plus(shown, times(move_pair(lanes, now, SIL_STATE_LAUNCH_X, i, left, is_cut, part),
                                  wf_load(now->free.factor + i)));
        }
        if (is_carried) {
            shown = flushed_pair(plus(shown, load2(now->free.carry_x, now->free.carry_y, i)));
            move_pair(lanes, now, SIL_STATE_SHOWN_X, i, shown, false, part);
        }
        const wf2 turn = state_pair(lanes, SIL_STATE_TURN_A, i);
        const wm moves =
            wf_lt(wf_set(SIL_LEAST_FACING_SPEED), wf_add(wf_abs(shown.x), wf_abs(shown.y)));
        move_pair(lanes, now, SIL_STATE_TURN_A, i,
                  of->track->plan.faces_direction ? select2(moves, shown, turn) : turn, false,
                  part);

        const wf next = wf_set((float)(now->step + 1));
        const wf end = wf_select(wf_eq(wf_load(lanes->last + i), next), wf_load(lanes->end + i),
                                 wf_set(SIL_STILL_ALIVE));
        move_pair(lanes, now, SIL_STATE_END, i,
                  (wf2){end, wf_abs(wf_load(lanes->state[SIL_STATE_HITS] + i))}, false, part);
        wf_store(lanes->at + i, wf_select(takes, next, wf_load(lanes->at + i)));
    }
}

SIL_INLINE wi cells_of(wf at, float origin, float cells_per_unit, int32_t cells) {
    return wf_truncate(
        between(wf_mul(wf_sub(at, wf_set(origin)), wf_set(cells_per_unit)), 0, (float)(cells - 1)));
}

// Which lanes' boxes reach a cell of the index that has an edge. Bit k is lane k.
SIL_INLINE unsigned find_near(const sil_edge_index *index, wm takes, wf2 low, wf2 high) {
    const wm is_within = wm_and(
        wm_and(wf_le(low.x, wf_set(index->box.max.x)), wf_le(wf_set(index->box.min.x), high.x)),
        wm_and(wf_le(low.y, wf_set(index->box.max.y)), wf_le(wf_set(index->box.min.y), high.y)));
    const unsigned within = wm_bits(wm_and(takes, is_within));
    if (within == 0) {
        return 0;
    }
    const float scale = index->cells_per_unit;
    const wi one = wi_set(1);
    const wi stride = wi_set((uint32_t)index->columns + 1);
    const wi left = cells_of(low.x, index->origin.x, scale, index->columns);
    const wi right = wi_add(cells_of(high.x, index->origin.x, scale, index->columns), one);
    const wi bottom = wi_mul(cells_of(low.y, index->origin.y, scale, index->rows), stride);
    const wi top =
        wi_mul(wi_add(cells_of(high.y, index->origin.y, scale, index->rows), one), stride);
    const wi members = wi_sub(wi_add(wi_gather(index->sums, wi_add(top, right)),
                                     wi_gather(index->sums, wi_add(bottom, left))),
                              wi_add(wi_gather(index->sums, wi_add(top, left)),
                                     wi_gather(index->sums, wi_add(bottom, right))));
    return within & wm_bits(wi_sign(wi_sub(wi_set(0), members)));
}

typedef struct hit_listener {
    const flight *of;
    const stepping *lanes;
} hit_listener;

static void take_hit(const sil_hit *hit, int lane, uint32_t index, void *context) {
    const hit_listener *const listener = context;
    const stepping *const lanes = listener->lanes;
    const sil_rich_job *const job = listener->of->job;
    const birth_block *const births = listener->of->births;
    if (lanes->hits != NULL && index < SIL_MAX_HITS) {
        lanes->hits->hits[lane][index] = *hit;
        lanes->hits->counts[lane] = index + 1;
    }
    if (lanes->report != NULL) {
        const int64_t born = (lanes->present + (int64_t)lanes->born[lane]) * SIL_STEP_COUNTS +
                             births->words[BIRTH_COUNTS][lane];
        const double time = (double)(born - job->world_start) + hit->age;
        if (time > job->previous_time && time <= job->time) {
            lanes->report(hit, births->words[NUMBER][lane], index, time, lanes->context);
        }
    }
}

static inline void meet_colliders(const flight *of, stepping *lanes, one_step *now) {
    const sil_world *const world = of->job->world;
    const sil_collide *const collide = &of->track->desc.collide;
    uint32_t near[SIL_BLOCK_SIZE + WF_LANES];
    int count = 0;
    FOR_EACH_TAKER(i, now) {
        const wm takes = now->takes[i / WF_LANES];
        const wf2 from = load2(now->before[SIL_STATE_X], now->before[SIL_STATE_Y], i);
        const wf2 to = load2(now->free.to_x, now->free.to_y, i);
        const wf radius = flushed(
            wf_mul(wf_set(sil_significant(collide->radius)), load_or(of->births, SCALE, i, 1)));
        const wf size = wf_add(
            wf_add(wf_add(wf_abs(from.x), wf_abs(from.y)), wf_add(wf_abs(to.x), wf_abs(to.y))),
            radius);
        const wf reach = wf_add(radius, wf_affine(size, SIL_SKINS_OF_REACH * SIL_SKIN_SHARE,
                                                  SIL_SKINS_OF_REACH * SIL_LEAST_SKIN));
        const wf2 low = {wf_sub(wf_min(from.x, to.x), reach), wf_sub(wf_min(from.y, to.y), reach)};
        const wf2 high = {wf_add(wf_max(from.x, to.x), reach), wf_add(wf_max(from.y, to.y), reach)};
        wf_store(now->free.radius + i, radius);
        unsigned bits = world->is_indexed ? 0 : wm_bits(takes);
        for (int k = 0; world->is_indexed && k < SIL_INDEX_COUNT; k++) {
            bits |= world->indices[k].edge_count > 0
                        ? find_near(&world->indices[k], takes, low, high)
                        : 0;
        }
        for (int lane = 0; lane < WF_LANES; lane++) {
            near[count] = (uint32_t)(i + lane);
            count += (int)(bits >> lane & 1);
        }
    }
    if (count == 0) {
        return;
    }
    hit_listener listener = {of, lanes};
    sil_bounce_job job;
    sil_start_sweeps(&job.sweeper, world, lanes->present + now->step, collide->layers);
    job.track = of->track;
    job.columns = lanes->columns;
    job.free = &now->free;
    job.before = now->before;
    job.after = lanes->state;
    job.note_hit = lanes->hits != NULL || lanes->report != NULL ? take_hit : NULL;
    job.context = &listener;
    for (int k = 0; k < count; k++) {
        const uint32_t lane = near[k];
        const double steps = (double)now->step - (double)lanes->born[lane];
        sil_step_among_colliders(&job, (int)lane,
                                 steps * SIL_STEP_COUNTS - of->births->words[BIRTH_COUNTS][lane]);
    }
}

// Steps each particle until it reaches its goal, dies, or stands at the start of step `stop`.
static inline void step_until(const flight *of, int32_t stop, stepping *lanes) {
    const sil_desc *const desc = &of->track->desc;
    const sil_world *const world = of->job->world;
    const bool feels_forces =
        desc->force_share != 0 && world->first_of_kind[SIL_KIND_FORCE] != NULL;
    one_step now;
    while ((now.step = next_step(lanes, of->births->count)) < stop) {
        now.time = (lanes->present + now.step) * SIL_STEP_COUNTS;
        choose_takers(of, lanes, &now);
        if (lanes->columns > SIL_STATE_LAUNCH_X) {
            find_speed_factors(of, lanes, &now);
        }
        if (lanes->columns > SIL_STATE_SHOWN_X) {
            find_carry(of, lanes, &now);
        }
        if (feels_forces || of->track->features.has_push) {
            find_middles(lanes, &now);
        }
        if (of->track->features.has_push) {
            add_push(of, &now);
        }
        if (feels_forces) {
            add_forces(of, &now);
        }
        move_without_colliders(of, lanes, &now);
        if (desc->collide.enabled) {
            meet_colliders(of, lanes, &now);
        }
    }
}

#endif
