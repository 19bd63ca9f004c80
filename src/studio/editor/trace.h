// One particle's whole path, found by seeking a second system.
#ifndef SIL_STUDIO_EDITOR_TRACE_H
#define SIL_STUDIO_EDITOR_TRACE_H

#include "studio/editor/preview.h"

enum { SIL_TRACE_POINTS = 96 };

// Starts zeroed.
typedef struct sil_trace {
    bool has_particle;
    int emitter;
    uint64_t birth;
    double born_at, lifetime;
    sil_vec2 points[SIL_TRACE_POINTS]; // Evenly spaced in time.
    bool is_alive[SIL_TRACE_POINTS];
    int next_point; // Those from here on are of an earlier version of the effect.
    uint64_t version;
    sil_system *system;
} sil_trace;

void sil_free_trace(sil_trace *trace);

// Selects the particle nearest to `point`, or none if all are farther than `reach`.
bool sil_pick_particle(sil_trace *trace, const sil_preview *preview, uint32_t hidden_emitters,
                       sil_vec2 point, float reach);

// A frame's share of the work, so that a large effect stays quick to edit. False once none is left.
bool sil_advance_trace(sil_trace *trace, sil_preview *preview);

typedef struct sil_traced_particle {
    bool is_alive;
    sil_vec2 position;
    float age, lifetime;
} sil_traced_particle;

sil_traced_particle sil_find_traced(const sil_trace *trace, const sil_system *system);

#endif
