// Births on an image: each particle's pixel, and its wait for the sweep.
//
// A wait is a later birth. The age is below 0 until then, and is sampled as 0, so everything that
// follows from a birth's time, such as children and steps through a world, needs no more.
//
// An emitter that assembles keeps its births' times, and its ages run backwards: see `age_back`.
#ifndef SIL_PARTICLES_SAMPLE_RICH_IMAGE_H
#define SIL_PARTICLES_SAMPLE_RICH_IMAGE_H

#include "particles/sample/rich/birth_block.h"

// Fills PIXEL_X, PIXEL_Y and PIXEL_COLOR. A random birth falls anywhere within its pixel.
static inline void find_pixels(const sil_track *track, birth_block *births) {
    const sil_pixels *const pixels = track->desc.shape.pixels;
    const sil_image_plan *const image = &track->features.image;
    const bool is_random = !track->desc.shape.every_pixel;
    uint32_t *const colors = new_words(births, PIXEL_COLOR);
    float *const x = new_values(births, PIXEL_X);
    float *const y = new_values(births, PIXEL_Y);
    _Alignas(SIL_CACHE_LINE) uint32_t places[SIL_BLOCK_SIZE];
    FOR_EACH_VECTOR(i, births->count) {
        wi_store(places + i, is_random ? word_of(track, SIL_STREAM_SHAPE, births, i)
                                       : wi_load(births->words[PLACE] + i));
    }
    for (int i = 0, count = padded(births->count); i < count; i++) {
        const sil_pixel pixel =
            pixels->items[is_random ? (uint64_t)places[i] * pixels->count >> 32 : places[i]];
        places[i] = pixel.place;
        colors[i] = pixel.color;
    }
    FOR_EACH_VECTOR(i, births->count) {
        const wi place = wi_load(places + i);
        const wi draws = word_of(track, SIL_STREAM_WITHIN_PIXEL, births, i);
        const wf column = wf_add(wf_from_int(wi_and(place, wi_set(0xffff))),
                                 is_random ? share_of(high_draw(draws)) : wf_set(0.5F));
        const wf row = wf_add(wf_from_int(wi_shr(place, 16)),
                              is_random ? share_of(low_draw(draws)) : wf_set(0.5F));
        wf_store(x + i,
                 wf_mul(wf_sub(column, wf_set((float)pixels->width / 2)), wf_set(image->pixel.x)));
        wf_store(y + i,
                 wf_mul(wf_sub(wf_set((float)pixels->height / 2), row), wf_set(image->pixel.y)));
    }
}

static inline void find_waits(const sil_track *track, birth_block *births) {
    const sil_shape *const shape = &track->desc.shape;
    const sil_vec2 sweep = track->features.image.sweep;
    float *const waits = new_values(births, WAIT);
    FOR_EACH_VECTOR(i, births->count) {
        const wf across = wf_mul_add(load(births, PIXEL_X, i), wf_set(sweep.x),
                                     wf_affine(load(births, PIXEL_Y, i), sweep.y, 0.5F));
        const wf drawn = share_of(high_draw(word_of(track, SIL_STREAM_SWEEP, births, i)));
        const wf share = wf_mul_add(wf_sub(drawn, across),
                                    wf_set(sil_significant(shape->sweep_scatter)), across);
        wf_store(waits + i, wf_affine(between(share, 0, 1), sil_significant(shape->sweep_seconds),
                                      sil_significant(shape->hold_seconds)));
    }
}

// `time` is that of the ages, in clock counts.
SIL_OWN_FRAME void place_on_image(const sil_track *track, double time, birth_block *births) {
    const sil_shape *const shape = &track->desc.shape;
    find_pixels(track, births);
    if (shape->assembles) {
        find_waits(track, births);
        float *const ends = new_values(births, END);
        FOR_EACH_VECTOR(i, births->count) {
            wf_store(ends + i, wf_sub(wf_set(track->plan.longest_stay),
                                      shape->hides_waiting ? load(births, WAIT, i) : wf_set(0)));
        }
    } else if (sil_longest_wait(&track->desc) > 0) {
        find_waits(track, births);
        for (int i = 0, count = padded(births->count); i < count; i++) {
            births->born[i] += rint((double)births->values[WAIT][i] * SIL_CLOCK_RATE);
            births->values[AGE][i] = sil_counts_to_seconds(time - births->born[i]);
        }
    }
}

// A particle's age `seconds` ago, which is below 0 while it waits.
SIL_INLINE wf age_back(const sil_track *track, const birth_block *births, int i, float seconds) {
    const wf age = load(births, AGE, i);
    return track->desc.shape.assembles
               ? wf_sub(wf_sub(wf_set(track->plan.longest_stay), load(births, WAIT, i)),
                        earlier(age, seconds))
               : wf_sub(age, wf_set(seconds));
}

// Which of the particles that had not ended `seconds` ago were there then. They have a WAIT.
SIL_INLINE wm has_appeared(const sil_track *track, const birth_block *births, int i,
                           float seconds) {
    const wf age = age_back(track, births, i, seconds);
    const bool hides = track->desc.shape.hides_waiting && !track->desc.shape.assembles;
    return wm_and(wf_le(wf_set(hides ? 0 : -INFINITY), age), wf_lt(age, load(births, LIFETIME, i)));
}

// The time since the emitter gave birth, a wait included.
SIL_INLINE wf time_since_birth(const sil_track *track, const birth_block *births, int i) {
    const wf age = load(births, AGE, i);
    return has(births, WAIT) && !track->desc.shape.assembles ? wf_add(age, load(births, WAIT, i))
                                                             : age;
}

#endif
