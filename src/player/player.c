#include "player/player.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "player/effect_summary.h"
#include "player/figure_eight.h"
#include "sillage/presets.h"

enum {
    WARM_UP_TICKS = 400,
    WARM_UP_SLOT_TICKS = 16000000, // The limit on slots times ticks.
    DRAG_HINT_TICKS = 10 * SIL_TICKS_PER_SECOND
};

// The index of the built-in effect that has the steered effect's name, or -1.
static int find_preset(const sil_player *player) {
    const sil_effect_file *effect = sil_simulation_get_state(player->simulation).steered_effect;
    for (size_t index = 0; effect != NULL && index < sil_effect_count(); index++) {
        if (strcmp(effect->name, sil_effect_name(index)) == 0) {
            return (int)index;
        }
    }
    return -1;
}

static const sil_field *field_of(const sil_player *player) {
    return sil_scene_get_field(sil_simulation_get_state(player->simulation).scene);
}

static void record(sil_player *player, const sil_simulation_command *command) {
    if (player->recorder != NULL) {
        sil_record_command(player->recorder, command, field_of(player), player->sprites);
    }
}

bool sil_player_apply(sil_player *player, const sil_simulation_command *command, sil_error *error) {
    if (!sil_simulation_apply(player->simulation, command, error)) {
        return false;
    }
    record(player, command);
    const bool is_new_scene =
        command->type == SIL_SIMULATION_LOAD || command->type == SIL_SIMULATION_RELOAD;
    if (is_new_scene) {
        player->advice = (sil_advice){0};
        player->has_reported_stop = false;
    }
    if (is_new_scene || command->type == SIL_SIMULATION_PLAY) {
        player->preset = find_preset(player);
    }
    return true;
}

static void follow_playback(sil_player *player) {
    player->ticks = player->playback->ticks;
    player->sprites_version = player->playback->sprite_count;
    player->preset = find_preset(player);
}

// Turns the steered emitter to face where it goes, so that an exhaust stays behind its ship.
static void follow_heading(sil_player *player) {
    const sil_simulation_state simulation = sil_simulation_get_state(player->simulation);
    if (simulation.steered_effect == NULL || simulation.is_anchored ||
        !sil_inherits_rotation(&simulation.steered_effect->effect)) {
        return;
    }
    const sil_system *steered = sil_scene_get_system(simulation.scene, simulation.steered);
    const sil_vec2 from = sil_get_position(steered, 0);
    const sil_vec2 to = sil_get_position(steered, 1);
    const sil_vec2 step = {to.x - from.x, to.y - from.y};
    if (step.x != 0 || step.y != 0) {
        const float rotation = sil_turn_towards(simulation.rotation_degrees, step);
        sil_player_scene_command(
            player, (sil_command){.type = SIL_COMMAND_SET_ROTATION, .value = rotation});
    }
}

static void give_advice(sil_player *player) {
    sil_error note;
    while (sil_take_advice(&player->advice, sil_simulation_get_state(player->simulation).scene,
                           &note)) {
        sil_player_notify(player, "%s", note.message);
        player->notice.time_left = 15 * SIL_SECOND;
        fprintf(stderr, "sillage: note: %s\n", note.message);
        if (player->advice.of_substeps && player->before_slow_ticks != NULL) {
            player->before_slow_ticks();
        }
    }
}

// The window goes on, since the user may clear the field or mend the file.
static void report_stop(sil_player *player) {
    sil_error why;
    const bool has_stopped = sil_field_has_stopped(field_of(player), &why);
    if (has_stopped && !player->has_reported_stop) {
        sil_player_report(player, &why);
    }
    player->has_reported_stop = has_stopped;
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
    report_stop(player);
    if (player->recorder != NULL) {
        sil_record_tick(player->recorder);
    }
}

// Runs a single effect ahead, so that the first frame already shows it in motion. A tick's cost may
// grow with the slots, so a huge effect runs fewer ticks and does not hold up the window.
static void warm_up(sil_player *player) {
    const sil_effect *effect = &sil_simulation_get_state(player->simulation).steered_effect->effect;
    player->figure_eight_suspended = sil_looks_best_still(effect);
    if (!player->figure_eight_suspended) {
        sil_player_set_figure_eight(player, true);
        effect = &sil_simulation_get_state(player->simulation).steered_effect->effect;
    }
    const uint32_t affordable = WARM_UP_SLOT_TICKS / (sil_get_effect_particle_count(effect) + 1);
    const uint32_t ticks = affordable < WARM_UP_TICKS ? affordable : WARM_UP_TICKS;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        run_tick(player);
    }
    player->drag_hint_until = ticks + DRAG_HINT_TICKS;
    if (isfinite(sil_get_effect_duration(effect))) {
        sil_player_scene_command(player, (sil_command){.type = SIL_COMMAND_RESTART});
    }
}

static bool start(sil_player *player, const sil_scene_file *scene, sil_error *error) {
    if (!sil_load_scene_sprites(player->sprites, scene, error)) {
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

// The recording's first command replaces the empty habitat.
static bool start_replay(sil_player *player, sil_error *error) {
    if (!start(player, &(sil_scene_file){.def = sil_default_scene_def()}, error)) {
        return false;
    }
    sil_play_until_opened(player->playback, player->simulation, player->sprites);
    follow_playback(player);
    return sil_check_playback(player->playback, error);
}

bool sil_open_player_with(sil_player *player, const sil_player_options *options, sil_error *error) {
    *player = (sil_player){.host = *options->host,
                           .recorder = options->recorder,
                           .playback = options->playback,
                           .before_slow_ticks = options->before_slow_ticks,
                           .size = {1, 1, 1, 1},
                           .pacer = sil_pacer_at_step_end(),
                           .interpolates = true,
                           .wind_carries = true,
                           .shows_heatmap = true,
                           .species = SIL_ALL_SPECIES};
    player->sprites = (player->playback != NULL ? sil_create_supplied_sprites
                                                : sil_create_sprites)(options->host, error);
    if (player->sprites == NULL) {
        return false;
    }
    if (player->playback != NULL) {
        return start_replay(player, error);
    }
    if (!(options->scene != NULL ? start(player, options->scene, error)
                                 : start_demo(player, error))) {
        return false;
    }
    player->preset = find_preset(player);
    if (sil_simulation_get_state(player->simulation).is_single_effect) {
        warm_up(player);
    }
    return true;
}

bool sil_open_player(sil_player *player, const sil_host *host, const sil_scene_file *scene,
                     sil_error *error) {
    return sil_open_player_with(player, &(sil_player_options){.host = host, .scene = scene}, error);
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
    if (player->playback != NULL) {
        return !sil_field_has_stopped(field_of(player), error);
    }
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
    const sil_command_type scene_type = command.scene_command.type;
    const bool moves = command.type == SIL_SIMULATION_SCENE_COMMAND &&
                       (scene_type == SIL_COMMAND_MOVE || scene_type == SIL_COMMAND_TELEPORT);
    if (moves || command.type == SIL_SIMULATION_SET_FIGURE_EIGHT ||
        command.type == SIL_SIMULATION_LOAD) {
        player->figure_eight_suspended = false;
    }
    return true;
}

bool sil_player_scene_command(sil_player *player, sil_command command) {
    return sil_player_command(player, (sil_simulation_command){.scene_command = command});
}

void sil_player_set_figure_eight(sil_player *player, bool on) {
    sil_player_command(player,
                       (sil_simulation_command){.type = SIL_SIMULATION_SET_FIGURE_EIGHT, .on = on});
}

bool sil_player_explain_space(sil_player *player, bool showed_local) {
    const char *const key = sil_simulation_get_state(player->simulation).world_key;
    if (key == NULL || !showed_local) {
        return false;
    }
    sil_player_notify(
        player,
        "This effect plays only in WORLD: it has \"%s\", and so depends on where its particles are",
        key);
    player->notice.time_left = 6 * SIL_SECOND;
    return true;
}

void sil_player_set_space(sil_player *player, sil_space space) {
    if (sil_player_may_steer(player) &&
        !sil_player_explain_space(player, space == SIL_SPACE_LOCAL)) {
        sil_player_command(
            player, (sil_simulation_command){.type = SIL_SIMULATION_SET_SPACE, .space = space});
    }
}

void sil_player_set_compare(sil_player *player, bool on) {
    if (sil_player_may_steer(player) && !sil_player_explain_space(player, on)) {
        sil_player_command(player,
                           (sil_simulation_command){.type = SIL_SIMULATION_SET_COMPARE, .on = on});
    }
}

// Each tick moves the emitter an equal step towards its target, so that a slow frame does not leave
// a clump of particles.
static void run_ticks(sil_player *player, int ticks) {
    for (int left = ticks; left > 0; left--) {
        if (player->has_target) {
            const sil_vec2 from = sil_simulation_get_state(player->simulation).position;
            const float behind = 1.0F - 1.0F / (float)left;
            const sil_vec2 to = {player->target.x + (from.x - player->target.x) * behind,
                                 player->target.y + (from.y - player->target.y) * behind};
            sil_player_scene_command(player,
                                     (sil_command){.type = SIL_COMMAND_MOVE, .position = to});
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
    // The message of a broken source comes back when any other notice ends.
    if (has_run_out && player->source_error.code != SIL_ERROR_NONE) {
        sil_player_notify(player, "%s", player->source_error.message);
        player->notice.is_error = player->notice.is_about_source = true;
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
    const size_t count = sil_player_get_field_def(player).species_count;
    picture.species = count > 1 && player->species < count ? player->species : SIL_ALL_SPECIES;
    return picture;
}

void sil_player_show_next_species(sil_player *player) {
    const size_t count = sil_player_get_field_def(player).species_count;
    const size_t next = player->species < count ? player->species + 1 : 0;
    player->species = count > 1 && next < count ? next : SIL_ALL_SPECIES;
    if (count <= 1) {
        sil_player_notify(player, "This field has only one species");
    }
}

sil_field_def sil_player_get_field_def(const sil_player *player) {
    return sil_field_get_def(
        sil_scene_get_field(sil_simulation_get_state(player->simulation).scene));
}

sil_vec2 sil_player_get_wind(const sil_player *player) {
    const sil_field_def field = sil_player_get_field_def(player);
    const double field_time = field.tick_duration * SIL_TICKS_PER_SECOND;
    return (sil_vec2){(float)(field.climate.wind_x * field_time),
                      (float)(field.climate.wind_z * field_time)};
}

static void set_drift(sil_player *player, sil_vec2 velocity) {
    const sil_vec2 was = sil_scene_get_drift(sil_simulation_get_state(player->simulation).scene);
    if (velocity.x != was.x || velocity.y != was.y) {
        sil_player_scene_command(
            player, (sil_command){.type = SIL_COMMAND_SET_DRIFT, .velocity = velocity});
    }
}

void sil_player_let_wind_carry(sil_player *player, bool on) {
    if (sil_player_may_steer(player)) {
        player->wind_carries = on;
        set_drift(player, on ? sil_player_get_wind(player) : (sil_vec2){0, 0});
    }
}

void sil_player_set_wind(sil_player *player, sil_vec2 wind) {
    const sil_field_def field = sil_player_get_field_def(player);
    const double field_time = field.tick_duration * SIL_TICKS_PER_SECOND;
    if (field_time == 0.0) {
        sil_player_notify(player, "No wind can blow: this scene's tick_duration is 0");
        return;
    }
    sil_command command = {.type = SIL_COMMAND_SET_CLIMATE, .climate = field.climate};
    command.climate.wind_x = (double)wind.x / field_time;
    command.climate.wind_z = (double)wind.y / field_time;
    if (sil_player_scene_command(player, command) && player->wind_carries) {
        set_drift(player, wind);
    }
}
