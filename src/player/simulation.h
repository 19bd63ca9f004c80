// What the window plays: a scene, or two side by side. It knows no clock and no SDL, so a run is
// its first scene and the commands given between its ticks.
#ifndef SIL_PLAYER_SIMULATION_H
#define SIL_PLAYER_SIMULATION_H

#include "player/scene_caption.h"

// An effect that has finished plays again after this many ticks.
enum { SIL_REPLAY_PAUSE_TICKS = 24 };

// The lead is the system that the commands steer: the first carrier, else the first system.
// Recordings hold these numbers, so a new command goes last.
typedef enum sil_simulation_command_type {
    SIL_SIMULATION_MOVE,      // The lead travels to `position` during the next tick. Ends the tour.
    SIL_SIMULATION_TELEPORT,  // It jumps there. Ends the tour.
    SIL_SIMULATION_PLAY,      // It plays `effect` in the chosen space. A bare field gains a lead.
    SIL_SIMULATION_SET_SPACE, // Chooses `space`.
    SIL_SIMULATION_SET_COMPARE, // `on`: LOCAL and WORLD start together over copies of the field.
    SIL_SIMULATION_SET_FIGURE_EIGHT, // `on`: the lead follows the figure of eight.
    SIL_SIMULATION_RESTART,          // Every system.
    SIL_SIMULATION_STOP,             // Likewise.
    SIL_SIMULATION_SET_CLIMATE,
    SIL_SIMULATION_CLEAR_FIELD,
    SIL_SIMULATION_LOAD,         // `scene` replaces everything, and its lead chooses the space.
    SIL_SIMULATION_SET_ROTATION, // The lead turns to `value` degrees during the next tick.
    SIL_SIMULATION_SET_SCALE,    // Likewise.
    SIL_SIMULATION_SET_AMOUNT,   // The share `value` of its births happens.
    // `scene` is a new version of what plays, and goes on at the same time. The field, the space
    // and the lead's way stay, each unless the new version says otherwise than the old one did.
    SIL_SIMULATION_RELOAD
} sil_simulation_command_type;

// The stage copies what the pointers lead to.
typedef struct sil_simulation_command {
    sil_simulation_command_type type;
    sil_vec2 position;
    sil_space space;
    bool on;
    float value;
    sil_climate climate;
    const sil_effect_file *effect;
    const sil_scene_file *scene;
} sil_simulation_command;

// What there is to see. The pointers last until the next command.
typedef struct sil_simulation_state {
    const sil_scene *scene;                // The one in the chosen space.
    const sil_scene *compared[2];          // By `sil_space`, while comparing.
    const sil_effect_file *effects;        // One for each system.
    const sil_effect_file *steered_effect; // NULL on a bare field.
    const sil_scene_caption *caption;
    size_t steered;
    sil_vec2 position; // Where the lead will be after the next tick, the tour aside.
    float rotation_degrees, scale, amount; // The lead's, likewise.
    sil_space space;
    bool comparing, on_figure_eight, stopped;
    bool is_single_effect;
    uint64_t tick; // Since the scene was loaded.
} sil_simulation_state;

typedef struct sil_simulation sil_simulation;

sil_simulation *sil_create_simulation(const sil_host *host, const sil_scene_file *scene,
                                      sil_error *error);

// Accepts NULL.
void sil_destroy_simulation(sil_simulation *simulation);

// A command that fails changes nothing.
bool sil_simulation_apply(sil_simulation *simulation, const sil_simulation_command *command,
                          sil_error *error);

void sil_simulation_step(sil_simulation *simulation);

sil_simulation_state sil_simulation_get_state(const sil_simulation *simulation);

// That of the scene, or one made from both while comparing.
uint64_t sil_simulation_get_checksum(const sil_simulation *simulation);

#endif
