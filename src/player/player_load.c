// Changing what the player plays: a preset, a dropped file, or a new version of one.
#include <stdio.h>

#include "platform/paths.h"
#include "player/effect_summary.h"
#include "player/player.h"
#include "sillage/presets.h"

// An effect that emits by distance shows nothing while it stands, so it starts the figure of eight.
static void keep_moving(sil_player *player, const sil_effect *effect) {
    const sil_simulation_state simulation = sil_simulation_get_state(player->simulation);
    if (sil_any_emits_by_distance(effect) && !player->holds_emitter &&
        !simulation.on_figure_eight && !simulation.is_anchored) {
        player->has_target = false;
        sil_player_set_figure_eight(player, true);
    }
}

// An effect that looks best still stands in the middle. The figure of eight resumes with the next.
static void suspend_or_resume_figure_eight(sil_player *player, const sil_effect *effect) {
    if (sil_looks_best_still(effect) &&
        sil_simulation_get_state(player->simulation).on_figure_eight) {
        player->figure_eight_suspended =
            sil_player_scene_command(player, (sil_command){.type = SIL_COMMAND_TELEPORT});
    } else if (!sil_looks_best_still(effect) && player->figure_eight_suspended) {
        sil_player_set_figure_eight(player, true);
    }
}

static bool shows_local(const sil_player *player) {
    return sil_simulation_get_state(player->simulation).compared[SIL_SPACE_LOCAL] != NULL;
}

static bool play(sil_player *player, const sil_effect_file *file) {
    const bool showed_local = shows_local(player);
    suspend_or_resume_figure_eight(player, &file->effect);
    if (!sil_player_command(
            player, (sil_simulation_command){.type = SIL_SIMULATION_PLAY, .effect = file})) {
        return false;
    }
    keep_moving(player, &file->effect);
    sil_player_explain_space(player, showed_local);
    return true;
}

static void forget_source_error(sil_player *player) {
    if (player->notice.is_about_source) {
        player->notice.time_left = 0;
    }
    player->source_error = (sil_error){0};
}

static void replace_source(sil_player *player, sil_source source) {
    sil_close_source(&player->source);
    player->source = source;
    forget_source_error(player);
}

void sil_player_play_preset(sil_player *player, size_t index) {
    sil_effect_file effect = {0};
    snprintf(effect.name, sizeof effect.name, "%s", sil_effect_name(index));
    if (sil_find_effect(effect.name, &effect.effect) &&
        sil_load_effect_pixels(player->sprites, &effect, NULL) && play(player, &effect) &&
        sil_simulation_get_state(player->simulation).is_single_effect) {
        replace_source(player, (sil_source){0});
    }
}

// A single effect replaces a single effect, and leaves the field and the emitter as they are. In
// every other case the file replaces the whole scene.
static bool load(sil_player *player, const sil_scene_file *file) {
    if (!file->is_single_effect || !sil_simulation_get_state(player->simulation).is_single_effect) {
        if (!sil_player_command(
                player, (sil_simulation_command){.type = SIL_SIMULATION_LOAD, .scene = file})) {
            return false;
        }
        player->wind_arrow = (sil_wind_arrow){0};
        player->holds_emitter = player->has_target = false;
        player->drag_hint_until = 0;
        if (file->is_single_effect) {
            keep_moving(player, &file->effects->effect);
        }
        return true;
    }
    if (!play(player, file->effects)) {
        return false;
    }
    sil_player_set_space(player, sil_space_of_effect(&file->effects->effect));
    return true;
}

// Calls `apply` with the new sprites already in place, since the recorder looks them up. Frees the
// file, and whichever set of sprites is no longer needed.
static bool switch_to(sil_player *player, sil_scene_file *file, sil_sprites *sprites,
                      bool (*apply)(sil_player *player, const sil_scene_file *file)) {
    sil_sprites *replaced = player->sprites;
    player->sprites = sprites;
    const bool is_applied = apply(player, file);
    if (is_applied) {
        player->sprites_version++;
    } else {
        player->sprites = replaced;
    }
    sil_destroy_sprites(is_applied ? replaced : sprites);
    sil_free_scene_file(file);
    return is_applied;
}

void sil_player_park_import(sil_player *player) {
    if (!player->source.is_framed) {
        return;
    }
    const bool was_on_figure_eight = sil_simulation_get_state(player->simulation).on_figure_eight ||
                                     player->figure_eight_suspended;
    sil_player_scene_command(player, (sil_command){.type = SIL_COMMAND_TELEPORT});
    sil_player_scene_command(player, (sil_command){.type = SIL_COMMAND_CLEAR_FIELD});
    sil_player_scene_command(player, (sil_command){.type = SIL_COMMAND_RESTART});
    player->figure_eight_suspended = was_on_figure_eight;
}

void sil_player_open_file(sil_player *player, const char *path) {
    if (!sil_player_may_steer(player)) {
        return;
    }
    const sil_load_options options = sil_program_load_options();
    sil_error error;
    sil_source source;
    sil_scene_file file;
    sil_sprites *sprites = sil_open_source(&source, path, &options, 0, &error)
                               ? sil_read_source(&source, &player->host, &file, &error)
                               : NULL;
    player->notice.time_left = 0;
    if (sprites == NULL) {
        sil_player_report(player, &error);
    } else if (switch_to(player, &file, sprites, load)) {
        player->preset = -1;
        replace_source(player, source);
        sil_player_park_import(player);
        return;
    }
    sil_close_source(&source);
}

void sil_player_restart(sil_player *player) {
    if (player->source.name == NULL ||
        sil_simulation_get_state(player->simulation).caption->notes.watch[0] == '\0') {
        sil_player_scene_command(player, (sil_command){.type = SIL_COMMAND_RESTART});
        return;
    }
    sil_error error;
    sil_scene_file file;
    sil_sprites *sprites = sil_read_source(&player->source, &player->host, &file, &error);
    if (sprites == NULL) {
        sil_player_report(player, &error);
    } else {
        switch_to(player, &file, sprites, load);
    }
}

static bool reload(sil_player *player, const sil_scene_file *file) {
    const sil_simulation_command command = {.type = SIL_SIMULATION_RELOAD, .scene = file};
    return sil_player_apply(player, &command, &player->source_error);
}

bool sil_player_watch_source(sil_player *player) {
    if (!sil_source_has_changed(&player->source)) {
        return false;
    }
    forget_source_error(player);
    const bool showed_local = shows_local(player);
    sil_scene_file file;
    sil_sprites *sprites =
        sil_read_source(&player->source, &player->host, &file, &player->source_error);
    if (sprites != NULL && switch_to(player, &file, sprites, reload)) {
        forget_source_error(player);
        if (!sil_player_explain_space(player, showed_local)) {
            sil_player_notify(player, "Reloaded %s", sil_base_name(player->source.name));
        }
    } else {
        sil_player_report(player, &player->source_error);
        player->notice.is_about_source = true;
    }
    return true;
}
