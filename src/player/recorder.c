#include "player/recorder.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/error.h"
#include "platform/paths.h"
#include "player/records.h"
#include "sillage/presets.h"

// Hashes of a sprite in the file: of where it is, and of its whole record.
typedef struct written_sprite {
    struct written_sprite *next;
    uint64_t place, content;
} written_sprite;

struct sil_recorder {
    sil_record_writer file;
    uint8_t waiting_ticks;
    uint64_t written_ticks;
    written_sprite *sprites; // The latest first.
    bool is_published, has_failed;
    sil_error failure;
};

sil_recorder *sil_create_recorder(const char *path, sil_error *error) {
    sil_recorder *recorder = calloc(1, sizeof *recorder);
    if (recorder == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the recorder");
    } else if (!sil_start_records(path, &recorder->file, error)) {
        free(recorder);
        return NULL;
    }
    return recorder;
}

void sil_destroy_recorder(sil_recorder *recorder) {
    if (recorder == NULL) {
        return;
    }
    sil_drop_records(&recorder->file);
    while (recorder->sprites != NULL) {
        written_sprite *sprite = recorder->sprites;
        recorder->sprites = sprite->next;
        free(sprite);
    }
    free(recorder);
}

static void write_record(sil_recorder *recorder, int kind, sil_content_fn *put_content,
                         const void *object) {
    recorder->has_failed =
        recorder->has_failed ||
        !sil_write_record(&recorder->file, (uint8_t)kind, recorder->waiting_ticks, put_content,
                          object, &recorder->failure);
    recorder->written_ticks += recorder->has_failed ? 0 : recorder->waiting_ticks;
    recorder->waiting_ticks = 0;
}

static bool check_health(const sil_recorder *recorder, sil_error *error) {
    if (!recorder->has_failed) {
        return true;
    }
    if (!recorder->is_published) {
        return SIL_FAIL(error, "%s", recorder->failure.message);
    }
    return SIL_FAIL(error, "%s; the recording stops at tick %" PRIu64, recorder->failure.message,
                    recorder->written_ticks);
}

// A file that is dropped again and again is saved only when its pixels have changed.
static bool is_news(sil_recorder *recorder, const sil_saved_sprite *sprite) {
    sil_writer place = {0};
    sil_put_text(&place, sil_is_absolute(sprite->name) ? "" : sprite->directory);
    sil_put_text(&place, sprite->name);
    sil_writer content = {0};
    sil_put_sprite(&content, sprite);
    written_sprite *known = recorder->sprites;
    while (known != NULL && known->place != place.hash) {
        known = known->next;
    }
    if (known != NULL) {
        const bool has_changed = known->content != content.hash;
        known->content = content.hash;
        return has_changed;
    }
    known = malloc(sizeof *known);
    if (known != NULL) {
        *known = (written_sprite){recorder->sprites, place.hash, content.hash};
        recorder->sprites = known;
    }
    return true;
}

static void record_sprite(sil_recorder *recorder, const char *directory, const sil_desc *desc,
                          sil_sprites *sprites) {
    if (recorder->has_failed || sil_find_sprite(desc->sprite) != NULL) {
        return;
    }
    const sil_sprite *sprite = sil_get_sprite(sprites, directory, desc, &recorder->failure);
    if (sprite == NULL) {
        recorder->has_failed = true;
        return;
    }
    const sil_saved_sprite saved = {directory, desc->sprite, sprite->image};
    if (is_news(recorder, &saved)) {
        write_record(recorder, SIL_RECORD_SPRITE, sil_put_sprite, &saved);
    }
}

void sil_record_command(sil_recorder *recorder, const sil_simulation_command *command,
                        sil_sprites *sprites) {
    const sil_effect_file *effects = NULL;
    const size_t count = sil_effects_of_command(command, &effects);
    for (size_t index = 0; index < count; index++) {
        const sil_effect_file *file = &effects[index];
        for (int emitter = 0; emitter < file->effect.count; emitter++) {
            record_sprite(recorder, file->directory, &file->effect.emitters[emitter], sprites);
        }
    }
    write_record(recorder, SIL_RECORD_COMMAND + (int)command->type, sil_put_simulation_command,
                 command);
}

void sil_record_tick(sil_recorder *recorder) {
    if (++recorder->waiting_ticks == UINT8_MAX) {
        write_record(recorder, SIL_RECORD_TICKS, NULL, NULL);
    }
}

bool sil_publish_recording(sil_recorder *recorder, sil_error *error) {
    write_record(recorder, SIL_RECORD_OPENED, NULL, NULL);
    recorder->is_published =
        check_health(recorder, error) && sil_publish_records(&recorder->file, error);
    return recorder->is_published;
}

bool sil_flush_recording(sil_recorder *recorder, sil_error *error) {
    if (recorder->waiting_ticks > 0) {
        write_record(recorder, SIL_RECORD_TICKS, NULL, NULL);
    }
    return check_health(recorder, error);
}

static void put_checksum(sil_writer *writer, const void *checksum) {
    sil_put_word(writer, *(const uint64_t *)checksum);
}

bool sil_finish_recording(sil_recorder *recorder, uint64_t checksum, sil_error *error) {
    write_record(recorder, SIL_RECORD_END, put_checksum, &checksum);
    return check_health(recorder, error) && sil_finish_records(&recorder->file, error);
}
