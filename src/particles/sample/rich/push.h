// Radial and tangential acceleration, which have no closed form.
//
// This is the one motion that is integrated. Nothing is stored: each sample integrates from the
// birth again, over the same fixed steps, so the path never changes. Within a step the acceleration
// is that of the step's middle, which keeps the path smooth.
#ifndef SIL_PARTICLES_SAMPLE_RICH_PUSH_H
#define SIL_PARTICLES_SAMPLE_RICH_PUSH_H

#include "particles/sample/basic/motion.h"
#include "particles/sample/rich/launch.h"

typedef struct pushes {
    _Alignas(SIL_CACHE_LINE) float radial[SIL_BLOCK_SIZE];
    float tangential[SIL_BLOCK_SIZE];
    float steps[SIL_BLOCK_SIZE]; // The whole ones since birth.
} pushes;

// Moves the lanes of vector `i` on, by as far as `at` says.
SIL_INLINE void push_on(const flight *of, const pushes *own, int i, drag at, sil_samples *out) {
    const wf2 position = load2(out->x, out->y, i);
    const wf2 velocity = load2(out->vx, out->vy, i);
    const wf2 middle = plus(position, times(velocity, wf_set(of->track->features.push_step / 2)));
    // The small term leaves a particle at the very centre without a push.
    const wf inverse = wf_div(wf_set(1), wf_sqrt(wf_add(dot(middle, middle), wf_set(1e-24F))));
    const wf_heading strength = {wf_load(own->radial + i), wf_load(own->tangential + i)};
    const wf2 pull = plus(gravity_of(of, i), turned(times(middle, inverse), strength));
    store2(out->x, out->y, i, plus(position, plus(times(velocity, at.f), times(pull, at.g))));
    store2(out->vx, out->vy, i, plus(times(velocity, at.decay), times(pull, at.f)));
}

// Returns the number of steps of the oldest particle.
SIL_INLINE int start_pushes(const flight *of, pushes *own, sil_samples *out) {
    const sil_features *const features = &of->track->features;
    const batch *const work = &of->launch;
    FOR_EACH_VECTOR(i, work->count) {
        const wi draws = word_of(of->track, SIL_STREAM_PUSH, of->births, i);
        const wf scale = load_or(of->births, SCALE, i, 1);
        wf_store(own->radial + i, wf_mul(along(features->radial, high_draw(draws)), scale));
        wf_store(own->tangential + i, wf_mul(along(features->tangential, low_draw(draws)), scale));
        wf_store(own->steps + i,
                 rounded_down(wf_div(wf_load(out->age + i), wf_set(features->push_step))));
        store2(out->x, out->y, i, load2(work->spawn_x, work->spawn_y, i));
        store2(out->vx, out->vy, i, load2(work->launch_x, work->launch_y, i));
        wf_store(out->rotation + i,
                 wf_load((of->track->plan.faces_direction ? work->launch_degrees : out->age) + i));
    }
    float most = 0;
    for (int i = 0; i < work->count; i++) {
        most = own->steps[i] > most ? own->steps[i] : most;
    }
    return (int)most;
}

static inline void move_pushed(const flight *of, sil_samples *out) {
    const sil_plan *const plan = &of->track->plan;
    const wf length = wf_set(of->track->features.push_step);
    const drag whole = drag_at(plan, length);
    pushes own;
    // All vectors take one step before any takes the next, so that the processor need not wait for
    // a result.
    for (int step = 0, steps = start_pushes(of, &own, out); step < steps; step++) {
        FOR_EACH_VECTOR(i, of->births->count) {
            const wm goes = wf_lt(wf_set((float)step), wf_load(own.steps + i));
            const wf none = wf_set(0);
            const drag at = {wf_select(goes, whole.decay, wf_set(1)),
                             wf_select(goes, whole.f, none), wf_select(goes, whole.g, none)};
            push_on(of, &own, i, at, out);
        }
    }
    FOR_EACH_VECTOR(i, of->births->count) {
        const wf rest = wf_sub(wf_load(out->age + i), wf_mul(wf_load(own.steps + i), length));
        push_on(of, &own, i, drag_at(plan, wf_max(rest, wf_set(0))), out);
    }
}

#endif
