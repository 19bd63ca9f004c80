// Placing, moving and removing an experiment's emitters of tracer smoke, while its run goes on.
// An index is one among all the scene's systems.
#ifndef SIL_STUDIO_LAB_EMITTERS_H
#define SIL_STUDIO_LAB_EMITTERS_H

#include "studio/lab/experiment.h"
#include "studio/lab/tracer.h"

enum { SIL_MOST_EMITTERS_PLACED = 32 };

sil_spot sil_emitter_spot(const sil_experiment *lab, size_t index);

// The index of the nearest emitter within `reach`, or -1.
int sil_find_emitter(const sil_experiment *lab, sil_spot at, double reach);

// It becomes the last system. This and the next refuse a place in a wall or off the grid.
bool sil_place_emitter(sil_experiment *lab, sil_spot at, double radius, sil_error *error);

// Its smoke stays where it is.
bool sil_move_emitter(sil_experiment *lab, size_t index, sil_spot to, sil_error *error);

void sil_remove_emitter(sil_experiment *lab, size_t index);

// Gives a run of `old` the emitters of `next`. False, with the run part of the way there, if their
// other systems differ or a command fails.
bool sil_revise_emitters(sil_scene *run, const sil_scene_file *old, const sil_scene_file *next);

#endif
