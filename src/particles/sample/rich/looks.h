// Each particle's size, colour and flipbook frame at any ages.
#ifndef SIL_PARTICLES_SAMPLE_RICH_LOOKS_H
#define SIL_PARTICLES_SAMPLE_RICH_LOOKS_H

#include "particles/sample/basic/looks.h"
#include "particles/sample/rich/curves.h"
#include "particles/sample/rich/launch.h"

// A 16-bit draw as one of `count` whole numbers.
SIL_INLINE wi one_of(wi draw, uint32_t count) {
    return wi_shr(wi_mul(draw, wi_set(count)), 16);
}

// `range` maps the channel's byte of `draws`.
SIL_INLINE wf deviation(wi draws, int channel, sil_line range) {
    return along(range, wf_from_int(wi_and(wi_shr(draws, 24 - 8 * channel), wi_set(0xff))));
}

SIL_INLINE void vary_color(const flight *of, int i, wf progress, wf *color) {
    const sil_features *const features = &of->track->features;
    const wi at_birth = word_of(of->track, SIL_STREAM_BIRTH_COLOR, of->births, i);
    const wi at_death = word_of(of->track, SIL_STREAM_DEATH_COLOR, of->births, i);
    for (int channel = 0; channel < 4; channel++) {
        if ((features->varied_channels >> channel & 1) == 0) {
            continue;
        }
        wf first = deviation(at_birth, channel, features->color_at_birth[channel]);
        wf last = deviation(at_death, channel, features->color_at_death[channel]);
        if (of->track->desc.variation.limits_ends) {
            const sil_line ends = of->track->plan.color[channel];
            first = between(first, -ends.start, 1 - ends.start);
            last = between(last, -(ends.start + ends.slope), 1 - (ends.start + ends.slope));
        }
        color[channel] = wf_add(color[channel], wf_mul_add(wf_sub(last, first), progress, first));
    }
}

static inline void apply_tints(const flight *of, sil_samples *out) {
    const sil_palette *const palette = &of->track->desc.palette;
    const birth_block *const births = of->births;
    float *const channels[] = {out->r, out->g, out->b, out->a};
    FOR_EACH_VECTOR(i, births->count) {
        wf picked[4] = {wf_set(1), wf_set(1), wf_set(1), wf_set(1)};
        if (palette->count > 0) {
            const wi draw = wi_and(word_of(of->track, SIL_STREAM_PICKS, births, i), wi_set(0xffff));
            uint32_t offsets[WF_LANES];
            wi_store(offsets, wi_shl(one_of(draw, (uint32_t)palette->count), 2));
            wf_gather_transposed4(palette->colors, offsets, picked);
        }
        for (int channel = 0; channel < 4; channel++) {
            wf own = wf_mul(wf_load(channels[channel] + i), picked[channel]);
            if (channel < 3 && has(births, TINT_R)) {
                own = wf_mul(own, load(births, (value_kind)(TINT_R + channel), i));
            }
            wf_store(channels[channel] + i, flushed(own));
        }
    }
}

static inline void apply_pixel_colors(const birth_block *births, float *const *channels) {
    FOR_EACH_VECTOR(i, births->count) {
        const wi color = wi_load(births->words[PIXEL_COLOR] + i);
        for (int channel = 0; channel < 4; channel++) {
            const wf byte = wf_from_int(wi_and(wi_shr(color, 8 * channel), wi_set(0xff)));
            const wf own = wf_load(channels[channel] + i);
            wf_store(channels[channel] + i, flushed(wf_mul(own, wf_div(byte, wf_set(255)))));
        }
    }
}

static inline void store_colors(const flight *restrict of, const float *restrict progress,
                                sil_samples *restrict out) {
    const sil_track *restrict const track = of->track;
    float *const channels[] = {out->r, out->g, out->b, out->a};
    const bool fades = has_fades(&track->plan);
    FOR_EACH_VECTOR(i, of->births->count) {
        wf color[4];
        curve_at(&track->features.color, wf_load(progress + i), 4, color);
        if (track->features.varied_channels != 0) {
            vary_color(of, i, wf_load(progress + i), color);
        }
        for (int channel = 0; channel < 4; channel++) {
            color[channel] = between(color[channel], 0, 1);
        }
        if (fades) {
            const wf age = wf_load(out->age + i);
            const wf left = wf_sub(load(of->births, LIFETIME, i), age);
            const wf faded_in = ramp(color[3], age, track->plan.inverse_fade_in);
            color[3] = flushed(ramp(faded_in, left, track->plan.inverse_fade_out));
        }
        for (int channel = 0; channel < 4; channel++) {
            wf_store(channels[channel] + i, color[channel]);
        }
    }
    if (track->desc.palette.count > 0 || has(of->births, TINT_R)) {
        apply_tints(of, out);
    }
    if (has(of->births, PIXEL_X) && track->desc.shape.takes_color) {
        apply_pixel_colors(of->births, channels);
    }
}

SIL_INLINE wf size_factor(const flight *of, int i, wf progress) {
    const sil_features *const features = &of->track->features;
    wf factor = features->size_factor.slope == 0
                    ? wf_set(features->size_factor.start)
                    : along(features->size_factor,
                            high_draw(word_of(of->track, SIL_STREAM_PICKS, of->births, i)));
    if (features->varies_size_ends) {
        const wi draws = word_of(of->track, SIL_STREAM_SIZE_ENDS, of->births, i);
        const wf first = wf_max(along(features->size_at_birth, high_draw(draws)), wf_set(0));
        const wf last = wf_max(along(features->size_at_death, low_draw(draws)), wf_set(0));
        factor = wf_mul(factor, wf_mul_add(wf_sub(last, first), progress, first));
    }
    return wf_mul(factor, load_or(of->births, SCALE, i, 1));
}

// Lengthens whichever side of the quad lies along the velocity.
static inline void add_stretch(const flight *of, sil_samples *out) {
    FOR_EACH_VECTOR(i, of->births->count) {
        const wf2 velocity = load2(out->vx, out->vy, i);
        const wf squared = flushed(dot(velocity, velocity));
        const wf length =
            wf_mul(wf_sqrt(squared), wf_set(sil_significant(of->track->desc.stretch_seconds)));
        const wf_heading side = wf_heading_of_degrees(wf_load(of->launch.rotation + i));
        store2(out->width, out->height, i,
               plus(load2(out->width, out->height, i),
                    times((wf2){wf_abs(side.cos), wf_abs(side.sin)}, length)));
    }
}

static inline void store_sizes(const flight *of, const float *progress, sil_samples *out) {
    FOR_EACH_VECTOR(i, of->births->count) {
        wf curve[2];
        curve_at(&of->track->features.size, wf_load(progress + i), 2, curve);
        const wf2 size =
            times((wf2){curve[0], curve[1]}, size_factor(of, i, wf_load(progress + i)));
        wf_store(out->width + i, flushed(wf_max(size.x, wf_set(0))));
        wf_store(out->height + i, flushed(wf_max(size.y, wf_set(0))));
    }
    if (of->track->desc.stretch_seconds > 0) {
        add_stretch(of, out);
    }
}

// How many frames have passed. The nudge keeps a change of frame that falls on an update from
// coming one update late.
SIL_INLINE wf frames_passed(const flight *of, int i, wf age) {
    const sil_flipbook *const flipbook = &of->track->desc.flipbook;
    const float count = (float)of->track->features.frames;
    const float nudge = 1 + 0x1p-21F;
    const wf rate = wf_set(sil_significant(flipbook->frame_rate) * nudge);
    switch (flipbook->playback) {
    case SIL_PLAYBACK_LIFETIME: {
        const wf progress = wf_div(age, load(of->births, LIFETIME, i));
        return wf_min(rounded_down(wf_mul(progress, wf_set(count * nudge))), wf_set(count - 1));
    }
    case SIL_PLAYBACK_ONCE:
        return wf_min(rounded_down(wf_mul(age, rate)), wf_set(count - 1));
    case SIL_PLAYBACK_LOOP: {
        const wf passed = rounded_down(wf_mul(age, rate));
        const wf rounds = rounded_down(wf_div(passed, wf_set(count)));
        return between(wf_sub(passed, wf_mul(rounds, wf_set(count))), 0, count - 1);
    }
    case SIL_PLAYBACK_RANDOM:
        break;
    }
    return wf_set(0);
}

static inline void store_frames(const flight *of, const float *ages, uint32_t *frames) {
    const sil_flipbook *const flipbook = &of->track->desc.flipbook;
    const bool plays = of->track->features.frames > 1;
    const uint32_t count =
        sil_draws_start_frame(&of->track->desc) ? SIL_MAX_FRAMES : of->track->features.frames;
    FOR_EACH_VECTOR(i, of->births->count) {
        wf frame = plays ? frames_passed(of, i, wf_load(ages + i)) : wf_set(0);
        if (flipbook->random_start || flipbook->playback == SIL_PLAYBACK_RANDOM) {
            const wi draw = wi_shr(word_of(of->track, SIL_STREAM_FRAME, of->births, i), 16);
            frame = wf_add(frame, wf_from_int(one_of(draw, count)));
            frame = wf_select(wf_lt(frame, wf_set((float)count)), frame,
                              wf_sub(frame, wf_set((float)count)));
        }
        wi_store(frames + i, wf_truncate(frame));
    }
}

#endif
