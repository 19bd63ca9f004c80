// Orbit and noise, which are added to a finished position and velocity.
#ifndef SIL_PARTICLES_SAMPLE_RICH_ORBIT_AND_NOISE_H
#define SIL_PARTICLES_SAMPLE_RICH_ORBIT_AND_NOISE_H

#include "particles/sample/rich/launch.h"

#define RADIANS_A_DEGREE 0.0174532925F
#define RADIANS_A_TURN 6.28318531F

// Scales `a` by `squash` along `up`, which is the emitter's own y axis.
SIL_INLINE wf2 squashed(wf2 a, wf2 up, float squash) {
    return plus(a, times(up, wf_mul(dot(a, up), wf_set(squash - 1))));
}

static inline void add_orbit(const flight *of, bool needs_velocity, sil_samples *out) {
    const sil_features *const features = &of->track->features;
    const sil_orbit *const orbit = &of->track->desc.orbit;
    const birth_block *const births = of->births;
    const bool has_shape = of->track->desc.shape.type != SIL_SHAPE_NONE;
    const bool varies_radii = features->start_radius.slope != 0 || features->end_radius.slope != 0;
    FOR_EACH_VECTOR(i, births->count) {
        const wi draws = word_of(of->track, SIL_STREAM_ORBIT, births, i);
        const wi radii = varies_radii ? word_of(of->track, SIL_STREAM_RADII, births, i) : wi_set(0);
        const wf age = wf_load(out->age + i);
        const wf turn = load_or(births, TURN, i, 0);
        const wf start_degrees = has_shape ? wf_load(of->normal_degrees + i)
                                           : along(features->orbit_angle, low_draw(draws));
        const wf_heading start = wf_heading_of_degrees(wf_add(start_degrees, turn));
        const wf2 spoke = times((wf2){start.cos, start.sin}, load_or(births, SCALE, i, 1));
        const wf radius = along(features->start_radius, high_draw(radii));
        const wf growth = wf_div(wf_sub(along(features->end_radius, low_draw(radii)), radius),
                                 load(births, LIFETIME, i));

        const wf2 position = load2(out->x, out->y, i);
        const wf2 spawn = load2(of->launch.spawn_x, of->launch.spawn_y, i);
        const wf2 none = everywhere((sil_vec2){0, 0});
        const wf spin = along(features->orbit_spin, high_draw(draws));
        const wf_heading round = wf_heading_of_degrees(wf_mul(spin, age));
        const wf2 arm = turned(
            plus(orbit->travels ? spawn : position, times(spoke, wf_mul_add(growth, age, radius))),
            round);
        const wf2 upright = everywhere((sil_vec2){0, 1});
        const wf2 up = has(births, TURN) ? turned(upright, wf_heading_of_degrees(turn)) : upright;
        const wf2 centre = orbit->travels ? plus(position, times(spawn, wf_set(-1))) : none;
        store2(out->x, out->y, i, plus(centre, squashed(arm, up, orbit->squash)));
        if (needs_velocity) {
            const wf2 velocity = load2(out->vx, out->vy, i);
            const wf2 outward =
                turned(plus(orbit->travels ? none : velocity, times(spoke, growth)), round);
            const wf2 across = {wf_sub(wf_set(0), arm.y), arm.x};
            const wf2 swing = plus(outward, times(across, wf_mul(spin, wf_set(RADIANS_A_DEGREE))));
            store2(out->vx, out->vy, i,
                   plus(orbit->travels ? velocity : none, squashed(swing, up, orbit->squash)));
        }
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

SIL_INLINE wf2 at_scale_one(const birth_block *births, int i, wf2 a) {
    return has(births, SCALE)
               ? times(a, wf_div(wf_set(1), wf_max(load(births, SCALE, i), wf_set(1e-6F))))
               : a;
}

typedef struct wave_turns {
    _Alignas(SIL_CACHE_LINE) float of[SIL_NOISE_WAVES][SIL_BLOCK_SIZE];
} wave_turns;

// Where in each wave the particles are.
SIL_INLINE void find_turns(const flight *restrict of, const sil_samples *restrict at,
                           wave_turns *restrict turns) {
    const sil_noise_wave *const waves = of->track->features.noise.waves;
    const wf scatter = wf_set((1 - of->track->desc.noise.coherence) * 0x1p-32F);
    FOR_EACH_VECTOR(i, of->births->count) {
        const wi draw = word_of(of->track, SIL_STREAM_NOISE, of->births, i);
        const wi phase = wi_load(of->births->words[PHASE] + i);
        const wf2 position = at_scale_one(of->births, i, load2(at->x, at->y, i));
        const wf age = wf_load(at->age + i);
        for (int k = 0; k < SIL_NOISE_WAVES; k++) {
            const wf born = wf_from_int(wi_mul(phase, wi_set(waves[k].harmonic)));
            const wf own = wf_from_int(wi_shl(draw, 8 * k));
            const wf in_time = wf_mul_add(born, wf_set(0x1p-32F),
                                          wf_affine(age, waves[k].frequency, waves[k].phase));
            wf_store(turns->of[k] + i, wf_add(wf_mul_add(own, scatter, in_time),
                                              dot(position, everywhere(waves[k].cycles_per_unit))));
        }
    }
}

// The rate of change of the waves' sum, in turns, for a particle that moves as it does.
SIL_INLINE wf2 rate_of_waves(const sil_noise_wave *waves, const wave_turns *turns, int i,
                             wf2 velocity) {
    wf2 rate = everywhere((sil_vec2){0, 0});
    for (int k = 0; k < SIL_NOISE_WAVES; k++) {
        const wf pace =
            wf_add(dot(velocity, everywhere(waves[k].cycles_per_unit)), wf_set(waves[k].frequency));
        const wf cosine = sine_of_turns(wf_add(wf_load(turns->of[k] + i), wf_set(0.25F)));
        rate = plus(rate, times(everywhere(waves[k].push), wf_mul(cosine, pace)));
    }
    return rate;
}

static inline void add_noise(const flight *restrict of, bool needs_velocity,
                             sil_samples *restrict out) {
    const birth_block *const births = of->births;
    const sil_noise_wave *const waves = of->track->features.noise.waves;
    wave_turns turns;
    find_turns(of, out, &turns);
    const wf inverse_ramp = wf_set(of->track->features.noise.inverse_ramp);
    // A newborn of a beam must stand on the same crooked line as its neighbours.
    const bool skips_ramp = of->track->desc.shape.type == SIL_SHAPE_BEAM;
    FOR_EACH_VECTOR(i, births->count) {
        wf2 sum = everywhere((sil_vec2){0, 0});
        for (int k = 0; k < SIL_NOISE_WAVES; k++) {
            sum = plus(sum,
                       times(everywhere(waves[k].push), sine_of_turns(wf_load(turns.of[k] + i))));
        }
        const wf scale = load_or(births, SCALE, i, 1);
        const wf t =
            skips_ramp ? wf_set(1) : wf_min(wf_mul(wf_load(out->age + i), inverse_ramp), wf_set(1));
        const wf ramp = wf_mul(wf_mul(wf_mul(t, t), wf_affine(t, -2, 3)), scale);
        store2(out->x, out->y, i, plus(load2(out->x, out->y, i), times(sum, ramp)));
        if (needs_velocity) {
            const wf2 velocity = load2(out->vx, out->vy, i);
            const wf rising = wf_mul(wf_mul(t, wf_affine(t, -6, 6)), wf_mul(scale, inverse_ramp));
            const wf2 rate =
                times(rate_of_waves(waves, &turns, i, at_scale_one(births, i, velocity)),
                      wf_set(RADIANS_A_TURN));
            store2(out->vx, out->vy, i,
                   plus(velocity, plus(times(sum, rising), times(rate, ramp))));
        }
    }
}

#endif
