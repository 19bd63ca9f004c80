// What the program needs to know of a whole effect in order to show it well.
#ifndef SIL_PLAYER_EFFECT_SUMMARY_H
#define SIL_PLAYER_EFFECT_SUMMARY_H

#include "sillage/effect.h"
#include "sillage/field.h"
#include "sillage/system.h"

// WORLD if any emitter that is not a child is in WORLD.
sil_space sil_space_of_effect(const sil_effect *effect);

// A copy with every emitter in `space`. In WORLD, an effect keeps its spaces if it mixes
// the two on purpose, as a ship does with its exhaust.
sil_effect sil_effect_in_space(const sil_effect *effect, sil_space space, bool prewarmed);

// The key that keeps the effect from being LOCAL over this field, or NULL.
const char *sil_key_that_needs_world(const sil_effect *effect, const sil_field_def *field);

// Makes the emitters that run without end start at full strength instead of building up.
void sil_prewarm_effect(sil_effect *effect);

bool sil_any_emits_by_distance(const sil_effect *effect);

// Whether any of it turns with the system's emitter.
bool sil_inherits_rotation(const sil_effect *effect);

// Whether it has several emitters and none of them depends on movement, as in a campfire.
bool sil_looks_best_still(const sil_effect *effect);

// Whether its particles are born across half of the world's width or more, as rain's are.
bool sil_fills_the_view(const sil_effect *effect, sil_bounds world);

// How strongly particle `i` of a block shows, from 0 to 1. That is its alpha, except that a
// premultiplied colour glows without any.
float sil_visibility_of(const sil_system *system, const sil_block *block, int i);

#endif
