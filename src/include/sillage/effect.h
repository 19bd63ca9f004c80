// An effect of several emitters, drawn in order and played, stopped, sought and saved as one.
//
// An emitter whose `on_death`, `follow` or `on_hit` names another is that one's child. It runs its
// schedule for each of the parent's particles: from its death, during its life, or from each hit.
#ifndef SILLAGE_EFFECT_H
#define SILLAGE_EFFECT_H

#include "sillage/desc.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SIL_MAX_EMITTERS = 16,
    SIL_MAX_NESTING = 3 ///< Children, grandchildren and their children.
};

/// A plain value of about 48 kB. Start from zeros, or from `sil_find_effect`.
typedef struct sil_effect {
    int count;
    sil_desc emitters[SIL_MAX_EMITTERS];
} sil_effect;

/// Appends a default descriptor of that name, for the caller to fill in. NULL if the effect is full
/// or the name too long.
sil_desc *sil_add_emitter(sil_effect *effect, const char *name, sil_error *error);

/// These make `child` the child of the emitter named `parent`, or with "" of none. They fail if the
/// name does not fit.
bool sil_set_on_death(sil_desc *child, const char *parent, sil_error *error);
bool sil_set_follow(sil_desc *child, const char *parent, sil_error *error);
bool sil_set_on_hit(sil_desc *child, const char *parent, sil_error *error);

/// Turns on the `inherit` flags by which the emitter's rotation, scale and amount steer the whole
/// effect. At 0, 1 and 1 it looks the same, but costs what any rich effect does. A value that any
/// emitter without a parent already inherits is left as the author set it. Children of particles
/// that turn by themselves do not turn.
void sil_make_steerable(sil_effect *effect);

/// As `sil_try_validate`. The message also names the emitter.
bool sil_validate_effect(const sil_effect *effect, sil_error *error);

/// The slots of all emitters, children included. 0 if the effect is invalid.
uint32_t sil_get_effect_particle_count(const sil_effect *effect);

/// Seconds from the start until the last particle is sure to be dead. Infinite for an effect
/// without end, and 0 for an invalid one.
double sil_get_effect_duration(const sil_effect *effect);

#ifdef __cplusplus
}
#endif

#endif
