// What the player's two files share.
#ifndef SIL_PLAYER_PLAYER_PARTS_H
#define SIL_PLAYER_PLAYER_PARTS_H

#include "player/player.h"

// Carries out a command and records it. Unlike `sil_player_command`, it shows no notice.
bool sil_player_apply(sil_player *player, const sil_simulation_command *command, sil_error *error);

// Sets `preset` from the name of what plays.
void sil_player_note_preset(sil_player *player);

#endif
