#include "player/playback.h"

#include <inttypes.h>

#include "core/error.h"

bool sil_open_playback(const char *path, sil_playback *playback, sil_error *error) {
    *playback = (sil_playback){.path = path};
    if (!sil_load_records(path, &playback->file, error)) {
        return false;
    }
    playback->has_ended = !sil_next_record(&playback->file, &playback->record);
    return true;
}

void sil_close_playback(sil_playback *playback) {
    sil_free_records(&playback->file);
}

static bool check_read(const sil_record *record, sil_error *error) {
    return (!record->content.failed && record->content.size == 0) ||
           SIL_FAIL(error, "its content is malformed");
}

static bool check_sprites(const sil_simulation_command *command, sil_sprites *sprites,
                          sil_error *error) {
    const sil_effect_file *effects = NULL;
    const size_t count = sil_effects_of_command(command, &effects);
    for (size_t index = 0; index < count; index++) {
        if (!sil_load_effect_sprites(sprites, &effects[index], error)) {
            return false;
        }
    }
    return true;
}

static bool apply_command(sil_record *record, sil_simulation *simulation, sil_sprites *sprites,
                          sil_error *error) {
    sil_saved_command saved;
    const bool applied = sil_take_simulation_command(record, &saved, error) &&
                         check_read(record, error) &&
                         check_sprites(&saved.command, sprites, error) &&
                         sil_simulation_apply(simulation, &saved.command, error);
    sil_free_scene_file(&saved.scene);
    return applied;
}

static bool check_end(sil_record *record, const sil_simulation *simulation, sil_error *error) {
    const uint64_t recorded = sil_take_word(&record->content);
    const uint64_t replayed = sil_simulation_get_checksum(simulation);
    return check_read(record, error) &&
           (replayed == recorded ||
            SIL_FAIL(error,
                     "the run ended with checksum %016" PRIx64 " and its replay with %016" PRIx64
                     "; the Sillage that recorded it simulates differently",
                     recorded, replayed));
}

static bool carry_out(sil_playback *playback, sil_simulation *simulation, sil_sprites *sprites) {
    sil_record *record = &playback->record;
    sil_error *error = &playback->failure;
    switch (record->kind) {
    case SIL_RECORD_END:
        return check_end(record, simulation, error);
    case SIL_RECORD_TICKS:
        return check_read(record, error);
    case SIL_RECORD_OPENED:
        playback->has_opened = true;
        playback->opening_tick = playback->ticks;
        return check_read(record, error);
    case SIL_RECORD_SPRITE:
        playback->sprite_count++;
        return sil_take_sprite(&record->content, sprites, error) && check_read(record, error);
    default:
        return apply_command(record, simulation, sprites, error);
    }
}

// In a recording cut short, the commands after the last tick belong to one that never ran.
static bool is_at_cut(const sil_playback *playback) {
    return playback->file.is_cut_short && playback->ticks == playback->file.ticks;
}

static void carry_out_due_records(sil_playback *playback, sil_simulation *simulation,
                                  sil_sprites *sprites) {
    playback->has_ended |= is_at_cut(playback);
    while (!playback->has_ended && playback->record.ticks == 0) {
        if (!carry_out(playback, simulation, sprites)) {
            sil_prefix_error(&playback->failure,
                             "%s: the record at byte %zu, after tick %" PRIu64 ": ", playback->path,
                             playback->record.offset, playback->ticks);
            playback->has_failed = true;
        }
        playback->has_ended =
            playback->has_failed || !sil_next_record(&playback->file, &playback->record);
    }
}

void sil_play_lead_in(sil_playback *playback, sil_simulation *simulation, sil_sprites *sprites) {
    carry_out_due_records(playback, simulation, sprites);
    while (!playback->has_ended && !playback->has_opened) {
        sil_play_tick(playback, simulation, sprites);
        carry_out_due_records(playback, simulation, sprites);
    }
}

// Commands wait for their tick: one that came early would show in the frames before it.
void sil_play_tick(sil_playback *playback, sil_simulation *simulation, sil_sprites *sprites) {
    carry_out_due_records(playback, simulation, sprites);
    if (playback->has_ended) {
        return;
    }
    sil_simulation_step(simulation);
    playback->record.ticks--;
    if (++playback->ticks == playback->file.ticks) {
        carry_out_due_records(playback, simulation, sprites);
    }
}

bool sil_check_playback(const sil_playback *playback, sil_error *error) {
    return !playback->has_failed || SIL_FAIL(error, "%s", playback->failure.message);
}

void sil_explain_recording(const char *path, sil_error *error) {
    if (sil_is_recording(path)) {
        sil_set_error(error, "%s: it is a recording, which sillage replay --window shows", path);
    }
}
