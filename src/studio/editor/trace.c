#include "studio/editor/trace.h"

#include <math.h>
#include <string.h>

enum { SLOTS_A_FRAME = 200000 };

void sil_free_trace(sil_trace *trace) {
    sil_destroy_system(trace->system);
    *trace = (sil_trace){0};
}

bool sil_pick_particle(sil_trace *trace, const sil_preview *preview, uint32_t hidden_emitters,
                       sil_vec2 point, float reach) {
    trace->has_particle = false;
    for (int index = 0; index < sil_get_block_count(preview->system); index++) {
        sil_block block;
        const int count = sil_sample(preview->system, index, &block);
        for (int i = 0; i < count && (hidden_emitters >> block.emitter & 1U) == 0; i++) {
            const float distance =
                hypotf(block.samples.x[i] - point.x, block.samples.y[i] - point.y);
            if (distance <= reach) {
                reach = distance;
                trace->has_particle = true;
                trace->emitter = block.emitter;
                trace->birth = block.first_birth + block.birth_offset[i];
            }
        }
    }
    memset(trace->is_alive, 0, sizeof trace->is_alive);
    trace->version = 0;
    return trace->has_particle;
}

sil_traced_particle sil_find_traced(const sil_trace *trace, const sil_system *system) {
    const sil_block_range blocks = sil_get_emitter_blocks(system, trace->emitter);
    for (int index = blocks.first; trace->has_particle && index < blocks.end; index++) {
        sil_block block;
        const int count = sil_sample(system, index, &block);
        for (int i = 0; i < count; i++) {
            if (block.first_birth + block.birth_offset[i] == trace->birth) {
                return (sil_traced_particle){true,
                                             {block.samples.x[i], block.samples.y[i]},
                                             block.samples.age[i],
                                             block.lifetime[i]};
            }
        }
    }
    return (sil_traced_particle){0};
}

// An edit may have changed when the particle lives. If it is not alive now, its old times are
// tried.
static bool start_again(sil_trace *trace, sil_preview *preview) {
    const sil_traced_particle now = sil_find_traced(trace, preview->system);
    if (now.is_alive) {
        trace->born_at = preview->time - (double)now.age;
        trace->lifetime = (double)now.lifetime;
    }
    if (trace->system == NULL) {
        sil_system_def def = sil_default_system_def();
        def.host = preview->host;
        trace->system = sil_create_system(&def);
    }
    trace->version = preview->version;
    trace->next_point = 0;
    return trace->system != NULL && sil_play_shown(preview, trace->system);
}

bool sil_advance_trace(sil_trace *trace, sil_preview *preview) {
    if (trace->has_particle && trace->version != preview->version) {
        trace->has_particle = start_again(trace, preview);
    }
    if (!trace->has_particle || trace->next_point == SIL_TRACE_POINTS) {
        return false;
    }
    const uint32_t cost = sil_get_effect_particle_count(&preview->shown.effect) + 1;
    for (uint32_t spent = 0; spent < SLOTS_A_FRAME && trace->next_point < SIL_TRACE_POINTS;
         spent += cost) {
        const int point = trace->next_point++;
        // A little inside the life, whose ends are known only as floats.
        const double share = 0.0005 + 0.999 * point / (SIL_TRACE_POINTS - 1);
        sil_seek_along(trace->system, sil_emitter_route(preview),
                       trace->born_at + share * trace->lifetime);
        const sil_traced_particle seen = sil_find_traced(trace, trace->system);
        trace->points[point] = seen.position;
        trace->is_alive[point] = seen.is_alive;
    }
    return true;
}
