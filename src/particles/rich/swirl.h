// Orbit and noise, which are added to a finished position and velocity.
#ifndef SIL_PARTICLES_RICH_SWIRL_H
#define SIL_PARTICLES_RICH_SWIRL_H

#include "particles/rich/takeoff.h"

#define RADIANS_A_DEGREE 0.0174532925F
#define RADIANS_A_TURN 6.28318531F

// Along the emitter's own y axis.
SIL_INLINE wf2 squashed(wf2 a, wf2 up, float squash) {
    return plus(a, times(up, wf_mul(dot(a, up), wf_set(squash - 1))));
}

static inline void add_orbit(const flight *of, sil_samples *out) {
    const sil_features *const features = &of->track->features;
    const sil_orbit *const orbit = &of->track->desc.orbit;
    const brood *const all = of->all;
    const bool has_shape = of->track->desc.shape.type != SIL_SHAPE_NONE;
    FOR_EACH_VECTOR(i, all->count) {
        const wi draws = word_of(of->track, SIL_STREAM_ORBIT, all, i);
        const wi radii = word_of(of->track, SIL_STREAM_RADII, all, i);
        const wf age = wf_load(out->age + i);
        const wf turn = load_or(all, TURN, i, 0);
        const wf start_degrees = has_shape ? wf_load(of->normal_degrees + i)
                                           : along(features->orbit_angle, low_draw(draws));
        const wf_heading start = wf_heading_of_degrees(wf_add(start_degrees, turn));
        const wf2 spoke = times((wf2){start.cos, start.sin}, load_or(all, SCALE, i, 1));
        const wf radius = along(features->start_radius, high_draw(radii));
        const wf growth = wf_div(wf_sub(along(features->end_radius, low_draw(radii)), radius),
                                 load(all, LIFETIME, i));

        const wf2 position = load2(out->x, out->y, i);
        const wf2 velocity = load2(out->vx, out->vy, i);
        const wf2 spawn = load2(of->launch.spawn_x, of->launch.spawn_y, i);
        const wf2 none = everywhere((sil_vec2){0, 0});
        const wf spin = along(features->orbit_spin, high_draw(draws));
        const wf_heading round = wf_heading_of_degrees(wf_mul(spin, age));
        const wf2 arm = turned(
            plus(orbit->travels ? spawn : position, times(spoke, wf_mul_add(growth, age, radius))),
            round);
        const wf2 outward =
            turned(plus(orbit->travels ? none : velocity, times(spoke, growth)), round);
        const wf2 across = {wf_sub(wf_set(0), arm.y), arm.x};
        const wf2 swing = plus(outward, times(across, wf_mul(spin, wf_set(RADIANS_A_DEGREE))));

        const wf2 up = turned(everywhere((sil_vec2){0, 1}), wf_heading_of_degrees(turn));
        const wf2 centre = orbit->travels ? plus(position, times(spawn, wf_set(-1))) : none;
        store2(out->x, out->y, i, plus(centre, squashed(arm, up, orbit->squash)));
        store2(out->vx, out->vy, i,
               plus(orbit->travels ? velocity : none, squashed(swing, up, orbit->squash)));
    }
}

// Within 7e-6, which no eye can tell.
SIL_INLINE wf sine_of_turns(wf turns) {
    const wf r = wf_sub(turns, wf_round(turns));
    const wf r2 = wf_mul(r, r);
    wf sum = wf_affine(r2, -32.6091678F, 66.2388759F);
    sum = wf_horner(wf_horner(sum, r2, -64.7927386F), r2, 25.1321691F);
    return wf_mul(wf_mul(r, wf_sub(wf_set(0.25F), r2)), sum);
}

// What the waves depend on, for one vector.
typedef struct noise_input {
    wi birth_phase, draw;
    wf age;
    wf2 position; // At scale 1.
    float scatter;
} noise_input;

SIL_INLINE wf turns_of_wave(const sil_noise_wave *wave, int index, const noise_input *in) {
    const wf born = wf_from_int(wi_mul(in->birth_phase, wi_set(wave->harmonic)));
    const wf own = wf_from_int(wi_shl(in->draw, 8 * index));
    const wf in_time =
        wf_mul_add(born, wf_set(0x1p-32F), wf_affine(in->age, wave->frequency, wave->phase));
    return wf_add(wf_mul_add(own, wf_set(in->scatter), in_time),
                  dot(in->position, everywhere(wave->cycles_per_unit)));
}

// The rate of change of the waves' sum, for a particle that moves at `velocity`.
SIL_INLINE wf2 rate_of_waves(const sil_noise_plan *noise, const noise_input *in, wf2 velocity) {
    wf2 rate = everywhere((sil_vec2){0, 0});
    for (int index = 0; index < SIL_NOISE_WAVES; index++) {
        const sil_noise_wave *const wave = &noise->waves[index];
        const wf cosine = sine_of_turns(wf_add(turns_of_wave(wave, index, in), wf_set(0.25F)));
        const wf pace =
            wf_add(dot(velocity, everywhere(wave->cycles_per_unit)), wf_set(wave->frequency));
        rate = plus(rate, times(everywhere(wave->push), wf_mul(cosine, pace)));
    }
    return times(rate, wf_set(RADIANS_A_TURN));
}

static inline void add_noise(const flight *of, bool needs_velocity, sil_samples *restrict out) {
    const sil_noise_plan *restrict const noise = &of->track->features.noise;
    const brood *restrict const all = of->all;
    FOR_EACH_VECTOR(i, all->count) {
        const wf scale = load_or(all, SCALE, i, 1);
        const wf shrink = has(all, SCALE) ? wf_div(wf_set(1), wf_max(scale, wf_set(1e-6F))) : scale;
        const wf2 position = load2(out->x, out->y, i);
        const noise_input in = {
            wi_load(all->words[PHASE] + i),
            word_of(of->track, SIL_STREAM_NOISE, all, i),
            wf_load(out->age + i),
            times(position, shrink),
            (1 - of->track->desc.noise.coherence) * 0x1p-32F,
        };
        wf2 sum = everywhere((sil_vec2){0, 0});
        for (int index = 0; index < SIL_NOISE_WAVES; index++) {
            const sil_noise_wave *const wave = &noise->waves[index];
            sum = plus(
                sum, times(everywhere(wave->push), sine_of_turns(turns_of_wave(wave, index, &in))));
        }
        const wf t = wf_min(wf_mul(in.age, wf_set(noise->inverse_ramp)), wf_set(1));
        const wf ramp = wf_mul(wf_mul(wf_mul(t, t), wf_affine(t, -2, 3)), scale);
        store2(out->x, out->y, i, plus(position, times(sum, ramp)));
        if (needs_velocity) {
            const wf2 velocity = load2(out->vx, out->vy, i);
            const wf rising =
                wf_mul(wf_mul(t, wf_affine(t, -6, 6)), wf_mul(scale, wf_set(noise->inverse_ramp)));
            const wf2 rate = rate_of_waves(noise, &in, times(velocity, shrink));
            store2(out->vx, out->vy, i,
                   plus(velocity, plus(times(sum, rising), times(rate, ramp))));
        }
    }
}

#endif
