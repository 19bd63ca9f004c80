// What a scene holds.
#ifndef SIL_SCENE_STATE_H
#define SIL_SCENE_STATE_H

#include "scene/agents.h"
#include "scene/sources_probes.h"

// What the scene knows about a system beyond the system's own state.
typedef struct sil_emitter {
    sil_vec2 target; // Where it is at the end of the next tick.
    // Each system's clock counts from its own start, so that a restart repeats the run to the bit.
    uint64_t start_tick;
    bool carrier;
} sil_emitter;

struct sil_scene {
    sil_host host;
    uint64_t tick;
    sil_field *field;
    double deposit_amount;

    size_t system_count;
    sil_system **systems;
    sil_emitter *emitters;
    size_t *draw_order;

    size_t deposit_count, deposits_made;
    sil_scheduled_deposit *deposits; // By tick.

    sil_sources_probes sources_probes;
    sil_swarm swarm;
};

// A scene with inert systems, and with its emitters, deposits and agents not yet set. It takes
// `field` over, also when it fails. A NULL `field` has already set `error`.
sil_scene *sil_allocate_scene(sil_field *field, size_t system_count, size_t deposit_count,
                              uint32_t agent_count, sil_error *error);

// Finds the draw order.
void sil_order_scene(sil_scene *scene);

// Starts a valid `effect`, or without one `desc`, on system `index`, at its target. Fails when out
// of memory.
bool sil_scene_play(sil_scene *scene, size_t index, const sil_desc *desc, const sil_effect *effect,
                    sil_error *error);

#endif
