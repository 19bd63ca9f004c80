// Every command that a recording can hold, without its values.
#ifndef SIL_TESTS_PLAYER_COMMANDS_H
#define SIL_TESTS_PLAYER_COMMANDS_H

#include "player/simulation.h"

// The kinds of their records, as docs/recordings.md lists them.
enum {
    KIND_MOVE = 16,
    KIND_TELEPORT,
    KIND_PLAY,
    KIND_SPACE,
    KIND_COMPARE,
    KIND_FIGURE_EIGHT,
    KIND_RESTART,
    KIND_STOP,
    KIND_CLIMATE,
    KIND_CLEAR,
    KIND_LOAD,
    KIND_ROTATION,
    KIND_SCALE,
    KIND_AMOUNT,
    KIND_RELOAD,
    KIND_DRIFT,
    KIND_PAINT,
    KIND_PAINT_DIFFUSION,
    KIND_CHEMISTRY,
    KIND_ADVECTION
};

static inline sil_simulation_command command_of_kind(int kind) {
    static const sil_simulation_command commands[] = {
        [KIND_MOVE] = {.scene_command.type = SIL_COMMAND_MOVE},
        [KIND_TELEPORT] = {.scene_command.type = SIL_COMMAND_TELEPORT},
        [KIND_PLAY] = {.type = SIL_SIMULATION_PLAY},
        [KIND_SPACE] = {.type = SIL_SIMULATION_SET_SPACE},
        [KIND_COMPARE] = {.type = SIL_SIMULATION_SET_COMPARE},
        [KIND_FIGURE_EIGHT] = {.type = SIL_SIMULATION_SET_FIGURE_EIGHT},
        [KIND_RESTART] = {.scene_command.type = SIL_COMMAND_RESTART},
        [KIND_STOP] = {.scene_command.type = SIL_COMMAND_STOP},
        [KIND_CLIMATE] = {.scene_command.type = SIL_COMMAND_SET_CLIMATE},
        [KIND_CLEAR] = {.scene_command.type = SIL_COMMAND_CLEAR_FIELD},
        [KIND_LOAD] = {.type = SIL_SIMULATION_LOAD},
        [KIND_ROTATION] = {.scene_command.type = SIL_COMMAND_SET_ROTATION},
        [KIND_SCALE] = {.scene_command.type = SIL_COMMAND_SET_SCALE},
        [KIND_AMOUNT] = {.scene_command.type = SIL_COMMAND_SET_AMOUNT},
        [KIND_RELOAD] = {.type = SIL_SIMULATION_RELOAD},
        [KIND_DRIFT] = {.scene_command.type = SIL_COMMAND_SET_DRIFT},
        [KIND_PAINT] = {.scene_command.type = SIL_COMMAND_PAINT},
        [KIND_PAINT_DIFFUSION] = {.scene_command.type = SIL_COMMAND_PAINT_DIFFUSION},
        [KIND_CHEMISTRY] = {.scene_command.type = SIL_COMMAND_SET_CHEMISTRY},
        [KIND_ADVECTION] = {.scene_command.type = SIL_COMMAND_SET_ADVECTION},
    };
    return commands[kind];
}

#endif
