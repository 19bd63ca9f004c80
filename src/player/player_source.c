// Changing what the player plays: a preset, a dropped file, or a new version of one.
#include <stdio.h>
#include <string.h>

#include "platform/paths.h"
#include "player/effect_summary.h"
#include "player/player_parts.h"
#include "sillage/presets.h"

// An effect that emits by distance shows nothing while it stands, so it is sent on its way.
static void keep_moving(sil_player *player, const sil_effect *effect) {
    if (sil_any_emits_by_distance(effect) && !player->holds_emitter &&
        !sil_simulation_get_state(player->simulation).on_figure_eight) {
        player->has_target = false;
        sil_player_command(
            player, (sil_simulation_command){.type = SIL_SIMULATION_SET_FIGURE_EIGHT, .on = true});
    }
}

// The figure of eight rests in the middle while a set piece plays, and goes on after it.
static void park_for(sil_player *player, const sil_effect *effect) {
    if (sil_is_set_piece(effect) && sil_simulation_get_state(player->simulation).on_figure_eight) {
        player->has_parked =
            sil_player_command(player, (sil_simulation_command){.type = SIL_SIMULATION_TELEPORT});
    } else if (!sil_is_set_piece(effect) && player->has_parked) {
        sil_player_command(
            player, (sil_simulation_command){.type = SIL_SIMULATION_SET_FIGURE_EIGHT, .on = true});
    }
}

static bool play(sil_player *player, const sil_effect_file *file) {
    park_for(player, &file->effect);
    if (!sil_player_command(
            player, (sil_simulation_command){.type = SIL_SIMULATION_PLAY, .effect = file})) {
        return false;
    }
    keep_moving(player, &file->effect);
    return true;
}

static void forget_source_fault(sil_player *player) {
    if (strcmp(player->notice.text, player->source_fault.message) == 0) {
        player->notice.time_left = 0;
    }
    player->source_fault.message[0] = '\0';
}

static void replace_source(sil_player *player, sil_source source) {
    sil_close_source(&player->source);
    player->source = source;
    forget_source_fault(player);
}

void sil_player_play_preset(sil_player *player, size_t index) {
    sil_effect_file effect = {0};
    snprintf(effect.name, sizeof effect.name, "%s", sil_effect_name(index));
    if (sil_find_effect(effect.name, &effect.effect) && play(player, &effect)) {
        player->preset = (int)index;
        if (sil_simulation_get_state(player->simulation).is_single_effect) {
            replace_source(player, (sil_source){0});
        }
    }
}

// An effect takes the place of an effect, and leaves the field and the emitter as they are.
static bool put_on_stage(sil_player *player, const sil_scene_file *file) {
    if (!file->is_single_effect || !sil_simulation_get_state(player->simulation).is_single_effect) {
        if (!sil_player_command(
                player, (sil_simulation_command){.type = SIL_SIMULATION_LOAD, .scene = file})) {
            return false;
        }
        player->wind_arrow = (sil_wind_arrow){0};
        player->holds_emitter = player->has_target = false;
        player->invites_until = 0;
        if (file->is_single_effect) {
            keep_moving(player, &file->effects->effect);
        }
        return true;
    }
    if (!play(player, file->effects)) {
        return false;
    }
    sil_player_command(
        player, (sil_simulation_command){.type = SIL_SIMULATION_SET_SPACE,
                                         .space = sil_space_of_effect(&file->effects->effect)});
    return true;
}

// The sprites go first, for the recorder to find. Frees the file, and the set that is left over.
static bool bring_on(sil_player *player, sil_scene_file *file, sil_sprites *sprites,
                     bool (*put)(sil_player *player, const sil_scene_file *file)) {
    sil_sprites *replaced = player->sprites;
    player->sprites = sprites;
    const bool is_on = put(player, file);
    if (is_on) {
        player->sprites_version++;
    } else {
        player->sprites = replaced;
    }
    sil_destroy_sprites(is_on ? replaced : sprites);
    sil_free_scene_file(file);
    return is_on;
}

void sil_player_park_import(sil_player *player) {
    if (!player->source.is_framed) {
        return;
    }
    const bool was_on_figure_eight =
        sil_simulation_get_state(player->simulation).on_figure_eight || player->has_parked;
    sil_player_command(player, (sil_simulation_command){.type = SIL_SIMULATION_TELEPORT});
    sil_player_command(player, (sil_simulation_command){.type = SIL_SIMULATION_CLEAR_FIELD});
    sil_player_command(player, (sil_simulation_command){.type = SIL_SIMULATION_RESTART});
    player->has_parked = was_on_figure_eight;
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
    } else if (bring_on(player, &file, sprites, put_on_stage)) {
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
        sil_player_command(player, (sil_simulation_command){.type = SIL_SIMULATION_RESTART});
        return;
    }
    sil_error error;
    sil_scene_file file;
    sil_sprites *sprites = sil_read_source(&player->source, &player->host, &file, &error);
    if (sprites == NULL) {
        sil_player_report(player, &error);
    } else if (bring_on(player, &file, sprites, put_on_stage)) {
        sil_player_note_preset(player);
    }
}

static bool put_new_version(sil_player *player, const sil_scene_file *file) {
    const sil_simulation_command reload = {.type = SIL_SIMULATION_RELOAD, .scene = file};
    return sil_player_apply(player, &reload, &player->source_fault);
}

static void reload_source(sil_player *player) {
    forget_source_fault(player);
    sil_scene_file file;
    sil_sprites *sprites =
        sil_read_source(&player->source, &player->host, &file, &player->source_fault);
    if (sprites == NULL || !bring_on(player, &file, sprites, put_new_version)) {
        sil_player_report(player, &player->source_fault);
        return;
    }
    forget_source_fault(player);
    sil_player_note_preset(player);
    sil_player_notify(player, "Reloaded %s", sil_base_name(player->source.name));
}

bool sil_player_watch_source(sil_player *player) {
    const bool has_changed = sil_source_has_changed(&player->source);
    if (has_changed) {
        reload_source(player);
    }
    return has_changed;
}
