// Walkers that lay a trail and steer by its gradient.
#ifndef SIL_SCENE_AGENTS_H
#define SIL_SCENE_AGENTS_H

#include "sillage/scene.h"

typedef struct sil_swarm {
    sil_agents_def def;
    sil_agent *agents; // NULL without any.
} sil_swarm;

// `field` is valid.
bool sil_check_agents(const sil_agents_def *def, const sil_field_def *field, sil_error *error);

// Gives each its first position and heading.
void sil_scatter_agents(sil_swarm *swarm, const sil_field *field);

// Those in a wall move to the centre of a nearest free cell, if there is one.
void sil_free_agents(sil_swarm *swarm, const sil_field *field);

// All steer and walk, and then all deposit, so none senses what another lays in the same tick.
void sil_move_agents(sil_swarm *swarm, sil_field *field, uint64_t tick);

#endif
