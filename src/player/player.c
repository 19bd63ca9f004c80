#include "player/player.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "platform/temporaries.h"
#include "player/effect_summary.h"
#include "player/figure_eight.h"
#include "player/player_parts.h"
#include "sillage/presets.h"

enum {
    WARM_UP_TICKS = 400,
    WARM_UP_SLOT_TICKS = 16000000,
    INVITATION_TICKS = 10 * SIL_TICKS_PER_SECOND
};

static int find_preset(const sil_simulation_state *simulation) {
    for (size_t index = 0; simulation->steered_effect != NULL && index < sil_effect_count();
         index++) {
        if (strcmp(simulation->steered_effect->name, sil_effect_name(index)) == 0) {
            return (int)index;
        }
    }
    return -1;
}

static void record(sil_player *player, const sil_simulation_command *command) {
    if (player->recorder != NULL) {
        sil_record_command(player->recorder, command, player->sprites);
    }
}

bool sil_player_apply(sil_player *player, const sil_simulation_command *command, sil_error *error) {
    if (!sil_simulation_apply(player->simulation, command, error)) {
        return false;
    }
    record(player, command);
    return true;
}

void sil_player_note_preset(sil_player *player) {
    const sil_simulation_state simulation = sil_simulation_get_state(player->simulation);
    player->preset = find_preset(&simulation);
}

static void follow_playback(sil_player *player) {
    player->ticks = player->playback->ticks;
    player->sprites_version = player->playback->sprite_count;
    sil_player_note_preset(player);
}

// So that an exhaust stays behind a ship that turns.
static void follow_heading(sil_player *player) {
    const sil_simulation_state simulation = sil_simulation_get_state(player->simulation);
    if (simulation.steered_effect == NULL ||
        !sil_inherits_rotation(&simulation.steered_effect->effect)) {
        return;
    }
    const sil_system *steered = sil_scene_get_system(simulation.scene, simulation.steered);
    const sil_vec2 from = sil_get_position(steered, 0);
    const sil_vec2 to = sil_get_position(steered, 1);
    const sil_vec2 way = {to.x - from.x, to.y - from.y};
    if (way.x != 0 || way.y != 0) {
        const float rotation = sil_turn_towards(simulation.rotation_degrees, way);
        sil_player_command(player, (sil_simulation_command){.type = SIL_SIMULATION_SET_ROTATION,
                                                            .value = rotation});
    }
}

static void give_advice(sil_player *player) {
    sil_error note;
    while (sil_take_advice(&player->advice, sil_simulation_get_state(player->simulation).scene,
                           &note)) {
        sil_player_notify(player, "%s", note.message);
        player->notice.time_left = 15 * SIL_SECOND;
        fprintf(stderr, "sillage: note: %s\n", note.message);
        // The window hears of Ctrl-C only between ticks, and these may take minutes.
        if (player->advice.of_substeps) {
            sil_remove_temporaries_on_interrupt();
        }
    }
}

static void run_tick(sil_player *player) {
    give_advice(player);
    if (player->playback != NULL) {
        sil_play_tick(player->playback, player->simulation, player->sprites);
        follow_playback(player);
        return;
    }
    follow_heading(player);
    sil_simulation_step(player->simulation);
    player->ticks++;
    if (player->recorder != NULL) {
        sil_record_tick(player->recorder);
    }
}

// A tick may cost O(slots), so a huge effect gets a shorter trail instead of a late window.
static void warm_up(sil_player *player) {
    const sil_effect *effect = &sil_simulation_get_state(player->simulation).steered_effect->effect;
    player->has_parked = sil_is_set_piece(effect);
    if (!player->has_parked) {
        sil_player_command(
            player, (sil_simulation_command){.type = SIL_SIMULATION_SET_FIGURE_EIGHT, .on = true});
        effect = &sil_simulation_get_state(player->simulation).steered_effect->effect;
    }
    const uint32_t affordable = WARM_UP_SLOT_TICKS / (sil_get_effect_particle_count(effect) + 1);
    const uint32_t ticks = affordable < WARM_UP_TICKS ? affordable : WARM_UP_TICKS;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        run_tick(player);
    }
    player->invites_until = ticks + INVITATION_TICKS;
    if (isfinite(sil_get_effect_duration(effect))) {
        sil_player_command(player, (sil_simulation_command){.type = SIL_SIMULATION_RESTART});
    }
}

static bool start(sil_player *player, const sil_scene_file *scene, sil_error *error) {
    player->sprites = sil_create_sprites(&player->host, error);
    if (player->sprites == NULL || !sil_load_scene_sprites(player->sprites, scene, error)) {
        return false;
    }
    player->simulation = sil_create_simulation(&player->host, scene, error);
    if (player->simulation == NULL) {
        return false;
    }
    record(player, &(sil_simulation_command){.type = SIL_SIMULATION_LOAD, .scene = scene});
    return true;
}

static bool start_demo(sil_player *player, sil_error *error) {
    sil_scene_file demo;
    if (!sil_load_scene(SIL_DEMO_PRESET, &demo, error)) {
        return false;
    }
    const bool started = start(player, &demo, error);
    sil_free_scene_file(&demo);
    const sil_simulation_command world = {.type = SIL_SIMULATION_SET_SPACE,
                                          .space = SIL_SPACE_WORLD};
    return started && sil_player_apply(player, &world, error);
}

static sil_player new_player(const sil_host *host) {
    return (sil_player){.host = *host,
                        .size = {1, 1, 1, 1},
                        .pacer = sil_pacer_at_step_end(),
                        .interpolates = true,
                        .shows_heatmap = true};
}

bool sil_open_player(sil_player *player, const sil_host *host, const sil_scene_file *scene,
                     sil_error *error) {
    return sil_open_recording_player(player, host, scene, NULL, error);
}

bool sil_open_recording_player(sil_player *player, const sil_host *host,
                               const sil_scene_file *scene, sil_recorder *recorder,
                               sil_error *error) {
    *player = new_player(host);
    player->recorder = recorder;
    if (!(scene != NULL ? start(player, scene, error) : start_demo(player, error))) {
        return false;
    }
    sil_player_note_preset(player);
    if (sil_simulation_get_state(player->simulation).is_single_effect) {
        warm_up(player);
    }
    return true;
}

// The recording's first command replaces the bare habitat.
bool sil_open_replaying_player(sil_player *player, const sil_host *host, sil_playback *playback,
                               sil_error *error) {
    *player = new_player(host);
    player->playback = playback;
    player->sprites = sil_create_supplied_sprites(host, error);
    if (player->sprites != NULL) {
        player->simulation =
            sil_create_simulation(host, &(sil_scene_file){.def = sil_default_scene_def()}, error);
    }
    if (player->simulation == NULL) {
        return false;
    }
    sil_play_lead_in(playback, player->simulation, player->sprites);
    follow_playback(player);
    return sil_check_playback(playback, error);
}

bool sil_player_flush(sil_player *player) {
    sil_error error;
    if (player->recorder == NULL || player->has_lost_recording ||
        sil_flush_recording(player->recorder, &error)) {
        return false;
    }
    player->has_lost_recording = true;
    sil_player_report(player, &error);
    return true;
}

bool sil_end_run(sil_player *player, FILE *out, sil_error *error) {
    if (player->playback != NULL && !sil_check_playback(player->playback, error)) {
        return false;
    }
    const uint64_t checksum = sil_simulation_get_checksum(player->simulation);
    fprintf(out, "ticks=%" PRIu64 "\nchecksum=%016" PRIx64 "\n", player->ticks, checksum);
    return player->recorder == NULL || sil_finish_recording(player->recorder, checksum, error);
}

void sil_close_player(sil_player *player) {
    sil_destroy_simulation(player->simulation);
    sil_destroy_sprites(player->sprites);
    sil_close_source(&player->source);
}

bool sil_player_may_steer(sil_player *player) {
    if (player->playback != NULL) {
        sil_player_notify(player, "A replay cannot be changed, only paused or slowed");
    }
    return player->playback == NULL;
}

bool sil_player_command(sil_player *player, sil_simulation_command command) {
    if (!sil_player_may_steer(player)) {
        return false;
    }
    sil_error error;
    if (!sil_player_apply(player, &command, &error)) {
        sil_player_report(player, &error);
        return false;
    }
    if (command.type == SIL_SIMULATION_MOVE || command.type == SIL_SIMULATION_TELEPORT ||
        command.type == SIL_SIMULATION_SET_FIGURE_EIGHT || command.type == SIL_SIMULATION_LOAD) {
        player->has_parked = false;
    }
    if (command.type == SIL_SIMULATION_LOAD || command.type == SIL_SIMULATION_RELOAD) {
        player->advice = (sil_advice){0};
    }
    return true;
}

// The emitter's way to its target is shared among the ticks, so a slow frame leaves no clump.
static void run_ticks(sil_player *player, int ticks) {
    for (int left = ticks; left > 0; left--) {
        if (player->has_target) {
            const sil_vec2 from = sil_simulation_get_state(player->simulation).position;
            const float behind = 1.0F - 1.0F / (float)left;
            const sil_vec2 to = {player->target.x + (from.x - player->target.x) * behind,
                                 player->target.y + (from.y - player->target.y) * behind};
            sil_player_command(
                player, (sil_simulation_command){.type = SIL_SIMULATION_MOVE, .position = to});
            player->has_target = left > 1;
        }
        run_tick(player);
    }
}

void sil_player_advance(sil_player *player, int64_t elapsed) {
    if (!player->paused) {
        run_ticks(player, sil_pacer_advance(&player->pacer, elapsed, player->slow_motion));
    }
}

void sil_player_step(sil_player *player) {
    run_ticks(player, 1);
    player->pacer = sil_pacer_at_step_end();
}

bool sil_player_age_notice(sil_player *player, int64_t elapsed) {
    if (player->notice.time_left <= 0) {
        return false;
    }
    player->notice.time_left -= elapsed;
    const bool has_run_out = player->notice.time_left <= 0;
    // Other notices only interrupt that of a broken source.
    if (has_run_out && player->source_fault.message[0] != '\0') {
        sil_player_notify(player, "%s", player->source_fault.message);
        player->notice.is_error = true;
    }
    return has_run_out;
}

void sil_player_notify(sil_player *player, const char *format, ...) {
    player->notice = (sil_notice){.time_left = 3 * SIL_SECOND};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(player->notice.text, sizeof player->notice.text, format, arguments);
    va_end(arguments);
}

void sil_player_report(sil_player *player, const sil_error *error) {
    sil_player_notify(player, "%s", error->message);
    player->notice.is_error = true;
    player->notice.time_left = 15 * SIL_SECOND;
    fprintf(stderr, "sillage: %s\n", error->message);
}

sil_picture sil_player_picture(const sil_player *player) {
    const sil_simulation_state simulation = sil_simulation_get_state(player->simulation);
    sil_picture picture = sil_simulation_picture(&simulation, player->size);
    if (player->source.is_framed && picture.panel_count == 1) {
        picture.panels[0].view = sil_fit_view(player->source.view, picture.panels[0].clip);
    }
    picture.alpha = player->interpolates ? sil_pacer_alpha(&player->pacer) : 1.0F;
    picture.shows_heatmap = player->shows_heatmap;
    picture.heatmap_style = player->shows_cells ? SIL_HEATMAP_CELLS : SIL_HEATMAP_SMOOTH;
    return picture;
}

static sil_field_def field_def_of(const sil_player *player) {
    return sil_field_get_def(
        sil_scene_get_field(sil_simulation_get_state(player->simulation).scene));
}

sil_vec2 sil_player_get_wind(const sil_player *player) {
    const sil_field_def field = field_def_of(player);
    const double field_time = field.tick_duration * SIL_TICKS_PER_SECOND;
    return (sil_vec2){(float)(field.climate.wind_x * field_time),
                      (float)(field.climate.wind_z * field_time)};
}

void sil_player_set_wind(sil_player *player, sil_vec2 wind) {
    const sil_field_def field = field_def_of(player);
    const double field_time = field.tick_duration * SIL_TICKS_PER_SECOND;
    if (field_time == 0.0) {
        sil_player_notify(player, "No wind can blow: this scene's tick_duration is 0");
        return;
    }
    sil_simulation_command command = {.type = SIL_SIMULATION_SET_CLIMATE, .climate = field.climate};
    command.climate.wind_x = (double)wind.x / field_time;
    command.climate.wind_z = (double)wind.y / field_time;
    sil_player_command(player, command);
}
