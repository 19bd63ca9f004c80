// Writes a run to a file while it happens.
#ifndef SIL_PLAYER_RECORDER_H
#define SIL_PLAYER_RECORDER_H

#include "player/simulation.h"
#include "player/sprites.h"

typedef struct sil_recorder sil_recorder;

// `path` must outlive the recorder, and stays as it is until `sil_publish_recording`.
sil_recorder *sil_create_recorder(const char *path, sil_error *error);

// Accepts NULL. A recording that was not finished reads as one cut short.
void sil_destroy_recorder(sil_recorder *recorder);

// After a failed write these do nothing, and the next three fail with its cause.
// `sprites` holds those of the effects that the command brings.
void sil_record_command(sil_recorder *recorder, const sil_simulation_command *command,
                        sil_sprites *sprites);
void sil_record_tick(sil_recorder *recorder);

// Marks the moment at which the window opens, and puts the file in its place.
bool sil_publish_recording(sil_recorder *recorder, sil_error *error);

// Commands are written at once; ticks wait for the next command, or for this.
bool sil_flush_recording(sil_recorder *recorder, sil_error *error);

bool sil_finish_recording(sil_recorder *recorder, uint64_t checksum, sil_error *error);

#endif
