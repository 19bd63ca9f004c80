// What the program needs to know of a whole effect in order to stage it.
#ifndef SIL_PLAYER_EFFECT_SUMMARY_H
#define SIL_PLAYER_EFFECT_SUMMARY_H

#include "sillage/effect.h"

// WORLD if any of it stays behind.
sil_space sil_space_of_effect(const sil_effect *effect);

// In LOCAL all of it follows the emitter. In WORLD all of it stays behind, unless the effect mixes
// the two on purpose, as a ship does with its exhaust.
void sil_move_to_space(sil_effect *effect, sil_space space);

// What runs without end starts at full strength instead of building up.
void sil_prewarm_effect(sil_effect *effect);

bool sil_any_emits_by_distance(const sil_effect *effect);

// Whether any of it turns with the system's emitter.
bool sil_inherits_rotation(const sil_effect *effect);

// Whether it is composed of layers that gain nothing from moving, and is best seen standing.
bool sil_is_set_piece(const sil_effect *effect);

#endif
