// What the window plays: a scene, or two side by side. It knows no clock and no SDL, so a run is
// its first scene and the commands given between its ticks.
#ifndef SIL_APP_STAGE_H
#define SIL_APP_STAGE_H

#include "app/exhibit.h"

// An effect that has finished plays again after this many ticks.
enum { SIL_REPLAY_PAUSE_TICKS = 24 };

// The lead is the system that the commands steer: the first carrier, else the first system.
// Recordings hold these numbers, so a new command goes last.
typedef enum sil_stage_command_type {
    SIL_STAGE_MOVE,        // The lead travels to `position` during the next tick. Ends the tour.
    SIL_STAGE_TELEPORT,    // It jumps there. Ends the tour.
    SIL_STAGE_PLAY,        // It plays `effect` in the chosen space. A bare field gains a lead.
    SIL_STAGE_SET_SPACE,   // Chooses `space`.
    SIL_STAGE_SET_COMPARE, // `on`: LOCAL and WORLD start together over copies of the field.
    SIL_STAGE_SET_TOUR,    // `on`: the lead follows the figure of eight.
    SIL_STAGE_RESTART,     // Every system.
    SIL_STAGE_STOP,        // Likewise.
    SIL_STAGE_SET_CLIMATE,
    SIL_STAGE_CLEAR_FIELD,
    SIL_STAGE_LOAD,         // `scene` replaces everything, and its lead chooses the space.
    SIL_STAGE_SET_ROTATION, // The lead turns to `value` degrees during the next tick.
    SIL_STAGE_SET_SCALE,    // Likewise.
    SIL_STAGE_SET_AMOUNT,   // The share `value` of its births happens.
    // `scene` is a new version of what plays, and goes on at the same time. The field, the space
    // and the lead's way stay, each unless the new version says otherwise than the old one did.
    SIL_STAGE_RELOAD
} sil_stage_command_type;

// The stage copies what the pointers lead to.
typedef struct sil_stage_command {
    sil_stage_command_type type;
    sil_vec2 position;
    sil_space space;
    bool on;
    float value;
    sil_climate climate;
    const sil_effect_file *effect;
    const sil_scene_file *scene;
} sil_stage_command;

// What there is to see. The pointers last until the next command.
typedef struct sil_stage_state {
    const sil_scene *scene;             // The one in the chosen space.
    const sil_scene *compared[2];       // By `sil_space`, while comparing.
    const sil_effect_file *effects;     // One for each system.
    const sil_effect_file *lead_effect; // NULL on a bare field.
    const sil_exhibit *exhibit;
    size_t lead;
    sil_vec2 position; // Where the lead will be after the next tick, the tour aside.
    float rotation_degrees, scale, amount; // The lead's, likewise.
    sil_space space;
    bool comparing, touring, stopped;
    bool is_single_effect;
    uint64_t tick; // Since the scene was loaded.
} sil_stage_state;

typedef struct sil_stage sil_stage;

sil_stage *sil_create_stage(const sil_host *host, const sil_scene_file *scene, sil_error *error);

// Accepts NULL.
void sil_destroy_stage(sil_stage *stage);

// A command that fails changes nothing.
bool sil_stage_apply(sil_stage *stage, const sil_stage_command *command, sil_error *error);

void sil_stage_step(sil_stage *stage);

sil_stage_state sil_stage_get_state(const sil_stage *stage);

// That of the scene, or one made from both while comparing.
uint64_t sil_stage_get_checksum(const sil_stage *stage);

#endif
