#include "particles/sample/trail.h"

#include "core/wide_math.h"

// Where the emitter was at one point of the trail, and how fast it moved.
typedef struct origin {
    sil_vec2 position;
    float speed, age;
} origin;

static float length_of(float x, float y) {
    return (float)sqrt((double)x * (double)x + (double)y * (double)y);
}

static origin origin_at(const sil_track *track, const sil_record_block *records,
                        const sil_block *block, int i) {
    const uint32_t at = block->birth_offset[i];
    const bool has_speed = track->records.columns[SIL_COLUMN_VX] != NULL;
    return (origin){{records->columns[SIL_COLUMN_X][at], records->columns[SIL_COLUMN_Y][at]},
                    has_speed ? length_of(records->columns[SIL_COLUMN_VX][at],
                                          records->columns[SIL_COLUMN_VY][at])
                              : 0,
                    block->samples.age[i]};
}

// Nothing records a teleport, since a seek does not visit the updates without a birth. It shows as
// two neighbours that lie much farther apart than the emitter could have travelled.
static bool is_jump(const sil_desc *desc, origin from, origin to) {
    const float travelled = sil_emits_by_distance(desc)
                                ? (float)(2 / desc->emission.rate)
                                : 4 * fmaxf(from.speed, to.speed) * (from.age - to.age + 1e-5F);
    const float rounding = 1e-5F * (1 + fabsf(to.position.x) + fabsf(to.position.y));
    return length_of(to.position.x - from.position.x, to.position.y - from.position.y) >
           travelled + rounding;
}

static bool is_emitting(const sil_system *system, const sil_track *track, int64_t next) {
    const sil_schedule *const schedule = &track->plan.schedule;
    return sil_emits_by_distance(&track->desc)
               ? isinf(system->last_distance)
               : sil_birth_time(schedule, next) <= schedule->last_birth;
}

// Where a particle would be born now, without its random offsets.
static sil_vec2 spawn_point(const sil_system *system, const sil_desc *desc, float alpha) {
    const sil_controls from = system->extras.previous;
    const sil_controls to = system->extras.current;
    const float back = 1 - alpha;
    const float ahead = wf_wrap_degrees(to.rotation);
    const float degrees = ahead + wf_wrap_degrees(wf_wrap_degrees(from.rotation) - ahead) * back;
    const wf_heading turn = wf_heading_of_degrees(desc->inherit.rotation ? degrees : 0);
    const float scale = desc->inherit.scale ? to.scale + (from.scale - to.scale) * back : 1;
    const sil_vec2 offset = {sil_significant(desc->spawn_offset.x * scale),
                             sil_significant(desc->spawn_offset.y * scale)};
    const sil_vec2 emitter = sil_get_position(system, alpha);
    return (sil_vec2){emitter.x + (offset.x * turn.cos - offset.y * turn.sin),
                      emitter.y + (offset.x * turn.sin + offset.y * turn.cos)};
}

// The head has the colour and the width of the newest particle.
static origin add_head(const sil_system *system, const sil_track *track, float alpha,
                       sil_block *block) {
    sil_samples *const points = &block->samples;
    const int head = block->count;
    float *const copied[] = {points->height, points->r, points->g,
                             points->b,      points->a, block->lifetime};
    for (size_t i = 0; i < sizeof copied / sizeof *copied; i++) {
        copied[i][head] = copied[i][head - 1];
    }
    const sil_vec2 position = spawn_point(system, &track->desc, alpha);
    points->x[head] = position.x;
    points->y[head] = position.y;
    points->age[head] = 0;
    const sil_step *const step = &system->step;
    const float way = length_of(step->position.x - step->previous_position.x,
                                step->position.y - step->previous_position.y);
    const float seconds = sil_counts_to_seconds(fmax(step->time - step->previous_time, 1));
    return (origin){sil_get_position(system, alpha), way / seconds, 0};
}

void sil_find_trail_part(const sil_system *system, const sil_track *track, float alpha, int64_t own,
                         int64_t end, const sil_record_block *records, sil_block *block,
                         sil_trail_part *part) {
    const int count = block->count;
    part->points = part->first = part->last = 0;
    if (count == 0) {
        return;
    }
    // All particles live equally long, so the living ones are consecutive births.
    const int64_t oldest = (int64_t)block->first_birth + block->birth_offset[0];
    const bool has_head = oldest + count == end && is_emitting(system, track, end);
    part->points = count + has_head;
    part->first = oldest < own ? 1 : 0;
    const int64_t last = own + SIL_TRAIL_PART - oldest;
    part->last = last < part->points - 1 ? (int)last : part->points - 1;

    const bool has_amounts = track->records.columns[SIL_COLUMN_KEPT] != NULL;
    origin previous = origin_at(track, records, block, 0);
    for (int i = 0; i < part->points; i++) {
        const uint32_t at = block->birth_offset[i < count ? i : count - 1];
        part->amounts[i] = has_amounts ? records->columns[SIL_COLUMN_KEPT][at] : 1;
        part->breaks_after[i] = false;
        if (i > 0) {
            const origin next = i < count ? origin_at(track, records, block, i)
                                          : add_head(system, track, alpha, block);
            part->breaks_after[i - 1] = is_jump(&track->desc, previous, next);
            previous = next;
        }
    }
}
