// What simulation.c, scene_copy.c and reload.c share. Other files include simulation.h.
#ifndef SIL_PLAYER_SIMULATION_PRIVATE_H
#define SIL_PLAYER_SIMULATION_PRIVATE_H

#include "player/figure_eight.h"
#include "player/simulation.h"
#include "player/world_summary.h"

// What the simulation keeps of a scene file in order to start that scene again in mid-run. There is
// always room for one system, so that a bare field can be given an effect.
typedef struct sil_scene_copy {
    sil_scene_system_def *systems;
    sil_effect_file *effects;
    sil_scheduled_deposit *deposits;
    sil_field_source *sources;
    sil_probe *probes;
    sil_thing *things;
    void *thing_arrays; // What their pointers lead to.
    size_t count, deposit_count, source_count, probe_count, thing_count;
    sil_agents_def agents;
    sil_world_timing timing;
    // These tell a reload what the new version of the file has changed.
    uint64_t field_hash;   // Of the field's settings, walls, flow and starting values.
    uint64_t steered_hash; // Of which system is steered, and where it starts.
} sil_scene_copy;

// False when out of memory. Free the copy after a failure too.
bool sil_copy_scene(const sil_host *host, const sil_scene_file *file, size_t steered,
                    sil_scene_copy *copy);

void sil_free_scene_copy(const sil_host *host, sil_scene_copy *copy);

// A definition that makes a copy of `field`. It points to `species`, and is valid until the field
// next changes.
sil_field_def sil_field_as_it_is(const sil_field *field, sil_species species[SIL_MAX_SPECIES]);

// Keeps the copy's sources, deposits, carriers and agents with their species' names.
void sil_renumber_species(sil_scene_copy *copy, const sil_field_def *from, const sil_field_def *to);

// A scene that starts the systems over `field`, with the deposits and sources due after `tick`.
// Its world starts again with it, and `drift` blows from the start.
sil_scene *sil_resume_scene_copy(const sil_scene_copy *copy, sil_field_def field, sil_vec2 drift,
                                 uint64_t tick, sil_error *error);

enum { SIL_HISTORY_TICKS = 30 * SIL_TICKS_PER_SECOND };

// Where an emitter has lately been, so that a reloaded effect can follow the same path. Before the
// oldest state, the emitter counts as having stood there. Starts zeroed.
typedef struct sil_emitter_history {
    uint64_t first, last; // The system's age in ticks at the oldest and at the newest state.
    sil_emitter_state states[SIL_HISTORY_TICKS]; // A ring, indexed by age.
} sil_emitter_history;

// Call it after each tick. An age that does not follow the last one starts the history again.
void sil_extend_history(sil_emitter_history *history, const sil_system *system, uint64_t age);

struct sil_simulation {
    sil_host host;
    sil_scene_copy copy;
    sil_scene_caption caption;
    sil_scene *scenes[2]; // By `sil_space`. There are both only while comparing.
    size_t steered;
    sil_space space;
    sil_figure_eight figure_eight;
    bool on_figure_eight, stopped, is_single_effect;
    bool has_chosen_effect; // The steered system no longer plays what the scene gave it.
    uint64_t tick;
    int *idle_ticks;             // For each system: how long ago it finished.
    sil_emitter_history history; // Of the steered system.
};

// Sets up everything for `file` but `scenes`, which stay NULL.
bool sil_prepare_simulation(sil_simulation *simulation, const sil_host *host,
                            const sil_scene_file *file, sil_error *error);

// Frees what the simulation holds.
void sil_unload_simulation(sil_simulation *simulation);

// Carries out SIL_SIMULATION_RELOAD, except that stopped systems play again.
bool sil_reload_simulation(sil_simulation *simulation, const sil_scene_file *file,
                           sil_error *error);

#endif
