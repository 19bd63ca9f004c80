// The inside of the stage, for stage.c and stage_reload.c.
#ifndef SIL_PLAYER_SIMULATION_PARTS_H
#define SIL_PLAYER_SIMULATION_PARTS_H

#include "player/emitter_history.h"
#include "player/figure_eight.h"
#include "player/scene_copy.h"
#include "player/simulation.h"

struct sil_simulation {
    sil_host host;
    sil_scene_copy copy;
    sil_scene_caption caption;
    sil_scene *scenes[2]; // By `sil_space`. Both only while comparing.
    size_t steered;
    sil_space space;
    sil_figure_eight figure_eight;
    bool on_figure_eight, stopped, is_single_effect;
    uint64_t tick;
    int *idle_ticks; // For each system: how long ago it finished.
    sil_scene_marks marks;
    sil_emitter_history history; // The lead's.
};

// A stage with the file's cast, in its lead's space, and as yet without a scene.
bool sil_prepare_simulation(sil_simulation *simulation, const sil_host *host,
                            const sil_scene_file *file, sil_error *error);

// Frees what the stage holds.
void sil_unload_simulation(sil_simulation *simulation);

// SIL_SIMULATION_RELOAD, but a stop is the caller's to restore.
bool sil_reload_simulation(sil_simulation *simulation, const sil_scene_file *file,
                           sil_error *error);

#endif
