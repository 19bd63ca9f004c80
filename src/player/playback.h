// Feeds a recording to a stage, tick by tick.
#ifndef SIL_PLAYER_PLAYBACK_H
#define SIL_PLAYER_PLAYBACK_H

#include "player/records.h"

typedef struct sil_playback {
    const char *path;
    sil_record_reader file;
    sil_record record; // The next to carry out, once its ticks have run.
    uint64_t ticks;
    uint64_t opening_tick; // At which the recorded window opened,
    bool has_opened;       // once that has been reached.
    unsigned sprite_count; // Supplied so far.
    bool has_ended, has_failed;
    sil_error failure;
} sil_playback;

// Refuses a damaged file. `path` must outlive the playback.
bool sil_open_playback(const char *path, sil_playback *playback, sil_error *error);

void sil_close_playback(sil_playback *playback);

// Runs what came before the recorded window's first frame.
void sil_play_lead_in(sil_playback *playback, sil_simulation *simulation, sil_sprites *sprites);

// The commands that are due, and a tick. The last tick ends the playback, and so does a failure.
void sil_play_tick(sil_playback *playback, sil_simulation *simulation, sil_sprites *sprites);

// Fails if a record could not be carried out, or if the run ended otherwise than it was recorded.
bool sil_check_playback(const sil_playback *playback, sil_error *error);

// For a file that failed to load as a scene: if it is a recording, the message says so instead.
void sil_explain_recording(const char *path, sil_error *error);

#endif
