// Writes a run to a file while it happens, and plays it back tick by tick.
#ifndef SIL_PLAYER_RECORDING_H
#define SIL_PLAYER_RECORDING_H

#include "io/binary/recording_file.h"
#include "player/simulation.h"
#include "player/sprites.h"

// The kinds of record, besides SIL_RECORD_END and those of the commands, which start at 16.
enum {
    SIL_RECORD_TICKS = 1,  // Only that ticks have passed.
    SIL_RECORD_OPENED = 2, // The window opened here.
    SIL_RECORD_SPRITE = 3
};

typedef struct sil_recorder sil_recorder;

// `path` must outlive the recorder. The file there is left alone until `sil_publish_recording`.
sil_recorder *sil_create_recorder(const char *path, sil_error *error);

// Accepts NULL. A recording that was not finished reads as one cut short.
void sil_destroy_recorder(sil_recorder *recorder);

// After a failed write these two do nothing, and the next three fail with its cause.
// `sprites` holds those of the effects that the command brings, and `field` has taken the command.
void sil_record_command(sil_recorder *recorder, const sil_simulation_command *command,
                        const sil_field *field, sil_sprites *sprites);
void sil_record_tick(sil_recorder *recorder);

// Marks the moment at which the window opens, and puts the file in its place.
bool sil_publish_recording(sil_recorder *recorder, sil_error *error);

// Commands are written at once; ticks wait for the next command, or for this.
bool sil_flush_recording(sil_recorder *recorder, sil_error *error);

bool sil_finish_recording(sil_recorder *recorder, uint64_t checksum, sil_error *error);

typedef struct sil_playback {
    const char *path;
    sil_record_reader file;
    sil_record record; // The next to carry out, once its ticks have run.
    uint64_t ticks;
    uint64_t opening_tick; // At which the recorded window opened. Valid once `has_opened`.
    unsigned sprite_count; // Read so far.
    bool has_opened, has_ended, has_failed;
    sil_error failure;
} sil_playback;

// Refuses a damaged file. `path` must outlive the playback.
bool sil_open_playback(const char *path, sil_playback *playback, sil_error *error);

void sil_close_playback(sil_playback *playback);

// Runs what came before the recorded window's first frame.
void sil_play_until_opened(sil_playback *playback, sil_simulation *simulation,
                           sil_sprites *sprites);

// Runs the commands that are due, and a tick. The last tick ends the playback, as does a failure.
void sil_play_tick(sil_playback *playback, sil_simulation *simulation, sil_sprites *sprites);

// Fails if a record could not be carried out, or if the run ended with another checksum.
bool sil_check_playback(const sil_playback *playback, sil_error *error);

#endif
