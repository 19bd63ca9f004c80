// A running scene, or two side by side that compare LOCAL and WORLD. It knows no clock and no SDL,
// so a run depends only on its first scene and the commands given between its ticks.
#ifndef SIL_PLAYER_SIMULATION_H
#define SIL_PLAYER_SIMULATION_H

#include "player/scene_caption.h"

// An effect that has finished plays again after this many ticks.
enum { SIL_REPLAY_PAUSE_TICKS = 24 };

// Commands act on the steered system: the scene's first carrier, or else its first system.
typedef enum sil_simulation_command_type {
    // `scene_command` goes to the scene, or to both while comparing. Its `system` is ignored:
    // RESTART and STOP act on every system, and the others on the steered one. MOVE and TELEPORT
    // also stop the figure of eight, and free the emitter from its anchor. RESTART also starts a
    // world that changes with time again. To play an effect, use the next type.
    SIL_SIMULATION_SCENE_COMMAND,
    // Plays `effect` in the chosen space. One that cannot be LOCAL chooses WORLD, and ends a
    // comparison. A bare field gains a system for it.
    SIL_SIMULATION_PLAY,
    SIL_SIMULATION_SET_SPACE,   // Chooses `space`.
    SIL_SIMULATION_SET_COMPARE, // `on`: LOCAL and WORLD start together over copies of the field.
    SIL_SIMULATION_SET_FIGURE_EIGHT, // `on`: the steered emitter follows the figure of eight.
    SIL_SIMULATION_LOAD, // `scene` replaces everything, in the space of its steered effect.
    // `scene` is a new version of what plays, and goes on from the same tick. The field with the
    // drift, the space and the steered emitter's path are kept, unless the new version changes
    // them.
    SIL_SIMULATION_RELOAD
} sil_simulation_command_type;

// The simulation copies what the pointers lead to.
typedef struct sil_simulation_command {
    sil_simulation_command_type type;
    sil_command scene_command;
    sil_space space;
    bool on;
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
    size_t steered; // The index of the steered system.
    // What the steered emitter will have after the next tick, unless the figure of eight moves it.
    // One that is anchored has the position of the last tick.
    sil_vec2 position;
    float rotation_degrees;
    sil_space space;
    const char *world_key; // The steered effect's key that rules out LOCAL, or NULL.
    bool comparing, on_figure_eight, stopped, is_anchored;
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

// The checksum of the scene, or one made from both while comparing.
uint64_t sil_simulation_get_checksum(const sil_simulation *simulation);

#endif
