// The sampler's second stage: each particle's random spawn point, velocity, rotation and spin.
#ifndef SIL_PARTICLES_SAMPLE_BASIC_LAUNCH_H
#define SIL_PARTICLES_SAMPLE_BASIC_LAUNCH_H

#include "particles/sample/basic/batch.h"

SIL_INLINE wi stream_word(const sil_plan *plan, sil_stream stream, const batch *work, int i) {
    return wi_remix(wi_xor(wi_load(work->identity + i), wi_set(plan->stream_keys[stream])));
}

// Draws two uniform attributes from one stream.
SIL_INLINE void draw_pair(const sil_plan *plan, sil_stream stream, const batch *work,
                          sil_line first, float *firsts, sil_line second, float *seconds) {
    const int count = work->count;
    if (first.slope == 0 && second.slope == 0) {
        fill(firsts, count, first.start);
        fill(seconds, count, second.start);
        return;
    }
    FOR_EACH_VECTOR(i, count) {
        const wi word = stream_word(plan, stream, work, i);
        wf_store(firsts + i, along(first, high_draw(word)));
        wf_store(seconds + i, along(second, low_draw(word)));
    }
}

SIL_INLINE void add_disc(const sil_plan *plan, batch *work) {
    const int count = work->count;
    FOR_EACH_VECTOR(i, count) {
        const wi word = stream_word(plan, SIL_STREAM_DISC, work, i);
        const wf area = wf_affine(high_draw(word), 0x1p-16F, 0x1p-17F);
        const wf radius = wf_mul(wf_sqrt(area), wf_set(plan->disc_radius));
        const wf_heading out =
            wf_heading_of_quarters(wf_affine(low_draw(word), 0x1p-14F, 0x1p-15F));
        wf_store(work->spawn_x + i, wf_mul_add(radius, out.cos, wf_load(work->spawn_x + i)));
        wf_store(work->spawn_y + i, wf_mul_add(radius, out.sin, wf_load(work->spawn_y + i)));
    }
}

SIL_INLINE void draw_velocities(const sil_plan *plan, batch *work) {
    const int count = work->count;
    // These hold the speed and the heading until the loop below turns them into a velocity.
    float *const speeds = work->launch_x;
    float *const quarters = work->launch_y;
    draw_pair(plan, SIL_STREAM_LAUNCH, work, plan->speed, speeds, plan->heading_quarters, quarters);
    if (plan->needs_launch_degrees) {
        FOR_EACH_VECTOR(i, count) {
            const wf degrees = wf_mul(wf_load(quarters + i), wf_set(90));
            wf_store(work->launch_degrees + i, wf_wrap_degrees(degrees));
        }
    }
    const bool has_cone = plan->heading_quarters.slope != 0;
    const wf_heading straight = {wf_set(plan->direction.x), wf_set(plan->direction.y)};
    FOR_EACH_VECTOR(i, count) {
        const wf speed = wf_load(speeds + i);
        const wf_heading way = has_cone ? wf_heading_of_quarters(wf_load(quarters + i)) : straight;
        wf_store(work->launch_x + i, wf_mul(speed, way.cos));
        wf_store(work->launch_y + i, wf_mul(speed, way.sin));
    }
}

SIL_INLINE void launch(const sil_plan *plan, batch *work) {
    draw_pair(plan, SIL_STREAM_RECT, work, plan->spawn_x, work->spawn_x, plan->spawn_y,
              work->spawn_y);
    if (plan->disc_radius > 0) {
        add_disc(plan, work);
    }
    draw_velocities(plan, work);
    draw_pair(plan, SIL_STREAM_ROTATION, work, plan->rotation, work->rotation, plan->spin,
              work->spin);
}

#endif
