// A simulation with all that the demo keeps about it, but no window: pause and view settings, the
// drag in progress, notices, hot reload and recording.
#ifndef SIL_PLAYER_PLAYER_H
#define SIL_PLAYER_PLAYER_H

#include <stdio.h>

#include "core/error.h"
#include "player/advice.h"
#include "player/layout.h"
#include "player/pacer.h"
#include "player/recording.h"
#include "player/source.h"

#define SIL_DEMO_PRESET "default"

// A message on screen.
typedef struct sil_notice {
    char text[SIL_ERROR_CAPACITY];
    bool is_error;
    bool is_about_source; // It shows `source_error`.
    int64_t time_left;    // Nanoseconds; shown while above 0.
} sil_notice;

// In world units. The arrow is as long as the distance that the chemical drifts in a second.
typedef struct sil_wind_arrow {
    sil_vec2 tail;
    bool is_placed, is_held;
} sil_wind_arrow;

typedef struct sil_player {
    sil_host host;
    sil_simulation *simulation;
    sil_sprites *sprites;
    unsigned sprites_version; // Changes when `sprites` is replaced.
    int preset;               // The index of the built-in effect that plays, or -1.
    uint64_t ticks;           // Since the start, whatever has been loaded since.
    sil_recorder *recorder;   // NULL unless it records.
    sil_playback *playback;   // NULL unless it replays.
    bool has_lost_recording;  // A write has failed, and that has been reported.
    bool has_reported_stop;   // Likewise the field has stopped.
    sil_window_size size;
    sil_pacer pacer;
    bool paused, slow_motion, interpolates;
    bool shows_heatmap, shows_cells, shows_help;
    size_t species;              // For the picture, which shows all if the field has no such one.
    uint64_t drag_hint_until;    // The tick until which the emitter is labelled "drag me".
    bool holds_emitter;          // The user is dragging it.
    bool figure_eight_suspended; // For an effect that looks best still, and not by the user.
    bool has_target;             // The emitter has yet to travel to `target`.
    sil_vec2 target;
    sil_wind_arrow wind_arrow;
    bool wind_carries; // The wind that the user sets moves the particles as well as the chemical.
    sil_notice notice;
    sil_advice advice;
    void (*before_slow_ticks)(void);
    sil_source source;      // Of what plays. The player owns it.
    sil_error source_error; // Why the source could not be read again, or zeroed.
} sil_player;

// What the pointers lead to stays the caller's. All but `host` may be NULL.
typedef struct sil_player_options {
    const sil_host *host;
    const sil_scene_file *scene; // NULL for the demo.
    sil_recorder *recorder;      // All that the player does is written to it.
    sil_playback *playback;      // Is played instead of `scene`, and other commands are refused.
    // Called before ticks that may take minutes, during which the caller cannot poll for events.
    void (*before_slow_ticks)(void);
} sil_player_options;

// A single effect starts some seconds into its run, and most start on the figure of eight.
bool sil_open_player_with(sil_player *player, const sil_player_options *options, sil_error *error);

// The same with only these two options.
bool sil_open_player(sil_player *player, const sil_host *host, const sil_scene_file *scene,
                     sil_error *error);

// BEGIN until the window calls `sil_open_player_with`.
#include "platform/temporaries.h"
#define sil_open_recording_player(player, host, scene, recorder, error)                            \
    sil_open_player_with(                                                                          \
        player,                                                                                    \
        &(sil_player_options){host, scene, recorder, NULL, sil_remove_temporaries_on_interrupt},   \
        error)
#define sil_open_replaying_player(player, host, playback, error)                                   \
    sil_open_player_with(                                                                          \
        player,                                                                                    \
        &(sil_player_options){host, NULL, NULL, playback, sil_remove_temporaries_on_interrupt},    \
        error)
// END

// Writes the ticks so far to the recording. True if that has just failed, and shows a notice.
bool sil_player_flush(sil_player *player);

// Prints `ticks=` and `checksum=`, and finishes the recording. Fails if that, or the replay, has,
// or if a replay ends with a field that has stopped.
bool sil_end_run(sil_player *player, FILE *out, sil_error *error);

// Accepts one that failed to open.
void sil_close_player(sil_player *player);

// False, with a notice, during a replay.
bool sil_player_may_steer(sil_player *player);

// Carries out a command and records it. Every change to the simulation goes through here.
bool sil_player_apply(sil_player *player, const sil_simulation_command *command, sil_error *error);

// The same for the user's commands: it is refused during a replay, and a failure becomes a notice.
bool sil_player_command(sil_player *player, sil_simulation_command command);

// Short for `sil_player_command` with a command of that type.
bool sil_player_scene_command(sil_player *player, sil_command command);
void sil_player_set_figure_eight(sil_player *player, bool on);

// These show a notice instead where the effect cannot be LOCAL.
void sil_player_set_space(sil_player *player, sil_space space);
void sil_player_set_compare(sil_player *player, bool on);

// For after a change of effect: says why, if that has put an end to LOCAL. False if it has not.
bool sil_player_explain_space(sil_player *player, bool showed_local);

// `index` is as for `sil_effect_name`: the gallery follows the presets.
void sil_player_play_preset(sil_player *player, size_t index);

// If the source is an imported effect, starts it afresh at the origin, where its view is.
void sil_player_park_import(sil_player *player);

// An effect or a scene. A bad file becomes a notice and changes nothing else.
void sil_player_open_file(sil_player *player, const char *path);

// A scene that has a `watch` sentence starts again from tick 0. In any other, only the systems do.
void sil_player_restart(sil_player *player);

// Reloads the source if its files have changed. While they are broken, the last good version plays
// on and their error is shown. True if there is something new to show.
bool sil_player_watch_source(sil_player *player);

// Runs the ticks that are due after `elapsed` nanoseconds.
void sil_player_advance(sil_player *player, int64_t elapsed);

// Runs one tick. The next picture shows its end, not a blend.
void sil_player_step(sil_player *player);

// Counts down the notice's time. True if it has just run out.
bool sil_player_age_notice(sil_player *player, int64_t elapsed);

// Each shows a notice. An error also goes to standard error.
void sil_player_notify(sil_player *player, const char *format, ...) SIL_PRINTF(2);
void sil_player_report(sil_player *player, const sil_error *error);

sil_picture sil_player_picture(const sil_player *player);

// Steps the heatmap from all species to each alone, and back to all.
void sil_player_show_next_species(sil_player *player);

sil_field_def sil_player_get_field_def(const sil_player *player);

// The wind in world units a second of particle time.
sil_vec2 sil_player_get_wind(const sil_player *player);
void sil_player_set_wind(sil_player *player, sil_vec2 wind);

// Sets `wind_carries`, and applies that to the wind that blows now.
void sil_player_let_wind_carry(sil_player *player, bool on);

#endif
