// The stage and how it is being watched: all of the window's state that needs no window.
#ifndef SIL_PLAYER_PLAYER_H
#define SIL_PLAYER_PLAYER_H

#include <stdio.h>

#include "core/error.h"
#include "player/advice.h"
#include "player/layout.h"
#include "player/pacer.h"
#include "player/playback.h"
#include "player/recorder.h"
#include "player/source.h"

#define SIL_DEMO_PRESET "default"

// A message on screen.
typedef struct sil_notice {
    char text[SIL_ERROR_CAPACITY];
    bool is_error;
    int64_t time_left; // Nanoseconds; shown while above 0.
} sil_notice;

// In world units. The arrow is as long as the way that the chemical drifts in a second.
typedef struct sil_wind_arrow {
    sil_vec2 tail;
    bool is_placed, is_held;
} sil_wind_arrow;

typedef struct sil_player {
    sil_host host;
    sil_simulation *simulation;
    sil_sprites *sprites;
    unsigned sprites_version; // Changes when `sprites` is replaced.
    int preset;               // The index of the one that plays, or -1.
    uint64_t ticks;           // Since the start, whatever has been loaded since.
    sil_recorder *recorder;   // NULL unless it records.
    sil_playback *playback;   // NULL unless it replays.
    bool has_lost_recording;  // A write has failed, and that has been reported.
    sil_window_size size;
    sil_pacer pacer;
    bool paused, slow_motion, interpolates;
    bool shows_heatmap, shows_cells, shows_help;
    uint64_t invites_until; // The tick until which the emitter asks to be dragged.
    bool holds_emitter;
    bool has_parked; // The figure of eight was ended for a set piece, and not by the user.
    bool has_target; // The emitter has yet to travel to
    sil_vec2 target; // this point.
    sil_wind_arrow wind_arrow;
    sil_notice notice;
    sil_advice advice;
    sil_source source;      // Of what plays. The player owns it.
    sil_error source_fault; // Why the source could not be read again, or empty.
} sil_player;

// `scene` is NULL for the demo. A lone effect starts on the figure of eight, with its trail laid.
bool sil_open_player(sil_player *player, const sil_host *host, const sil_scene_file *scene,
                     sil_error *error);

// The same, with all that it does written to `recorder`, which stays the caller's and may be NULL.
bool sil_open_recording_player(sil_player *player, const sil_host *host,
                               const sil_scene_file *scene, sil_recorder *recorder,
                               sil_error *error);

// It obeys `playback`, which stays the caller's, and refuses every other command.
bool sil_open_replaying_player(sil_player *player, const sil_host *host, sil_playback *playback,
                               sil_error *error);

// Hands the ticks so far to the recorder's file. True if that has just failed, which is a notice.
bool sil_player_flush(sil_player *player);

// Prints `ticks=` and `checksum=`, and finishes the recording. Fails if that, or the replay, has.
bool sil_end_run(sil_player *player, FILE *out, sil_error *error);

// Accepts one that failed to open.
void sil_close_player(sil_player *player);

// False, with a notice, during a replay.
bool sil_player_may_steer(sil_player *player);

// Every change to the stage goes through here. A failure becomes a notice.
bool sil_player_command(sil_player *player, sil_simulation_command command);

// `index` is as for `sil_effect_name`: the gallery follows the presets.
void sil_player_play_preset(sil_player *player, size_t index);

// If the source is an imported effect, starts it afresh at the origin, where its view is.
void sil_player_park_import(sil_player *player);

// An effect or a scene. A bad file becomes a notice and changes nothing else.
void sil_player_open_file(sil_player *player, const char *path);

// A scene with a sentence on what to watch starts again from tick 0; in any other, the systems do.
void sil_player_restart(sil_player *player);

// Reloads the source if its files have changed. While they are broken, the last good version plays
// on under their message. True if there is something new to show.
bool sil_player_watch_source(sil_player *player);

// Runs the ticks that are due after `elapsed` nanoseconds.
void sil_player_advance(sil_player *player, int64_t elapsed);

// Runs one tick and shows it whole.
void sil_player_step(sil_player *player);

// True if the notice has just run out.
bool sil_player_age_notice(sil_player *player, int64_t elapsed);

void sil_player_notify(sil_player *player, const char *format, ...) SIL_PRINTF(2);
void sil_player_report(sil_player *player, const sil_error *error);

sil_picture sil_player_picture(const sil_player *player);

// The wind in world units a second of particle time.
sil_vec2 sil_player_get_wind(const sil_player *player);
void sil_player_set_wind(sil_player *player, sil_vec2 wind);

#endif
