#include "io/binary/scene_words.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/text.h"
#include "field/field_words.h"
#include "io/binary/terrain_words.h"
#include "io/json/effect_file.h"
#include "particles/desc/desc_words.h"

// The least that each takes, which bounds what a count may ask to be allocated.
enum { DEPOSIT_BYTES = 3 * sizeof(uint64_t), SYSTEM_BYTES = 8 * sizeof(uint64_t) };

void sil_put_directory(sil_writer *writer, const char *directory) {
    sil_writer hasher = {0};
    sil_put_text(&hasher, directory);
    sil_put_word(writer, sil_writer_checksum(&hasher));
}

void sil_take_directory(sil_reader *reader, char directory[SIL_PATH_CAPACITY]) {
    snprintf(directory, SIL_PATH_CAPACITY, "%016" PRIx64, sil_take_word(reader));
}

// As in a JSON file, since it goes into the window and its title.
static void take_caption(sil_reader *reader, char *text, size_t capacity) {
    sil_take_text(reader, text, capacity);
    reader->failed |= text[sil_printable_length(text, strlen(text))] != '\0';
}

void sil_put_effect_file(sil_writer *writer, const sil_effect_file *file) {
    sil_put_text(writer, file->name);
    sil_put_directory(writer, file->directory);
    sil_put_word(writer, (uint64_t)file->effect.count);
    for (int i = 0; i < file->effect.count; i++) {
        sil_put_desc(writer, &file->effect.emitters[i]);
    }
}

bool sil_take_effect_file(sil_reader *reader, int version, sil_effect_file *file,
                          sil_error *error) {
    sil_effect *const effect = &file->effect;
    take_caption(reader, file->name, sizeof file->name);
    sil_take_directory(reader, file->directory);
    effect->count = version > 1 ? (int)sil_take_at_most(reader, SIL_MAX_EMITTERS) : 1;
    for (int i = 0; i < effect->count; i++) {
        if (!sil_take_desc(reader, &effect->emitters[i], error)) {
            return false;
        }
    }
    return sil_validate_effect(effect, error);
}

static size_t cell_count(const sil_field_def *field) {
    return (size_t)field->width * (size_t)field->height;
}

void sil_put_scene_file(sil_writer *writer, const sil_scene_file *scene) {
    const sil_scene_def *const def = &scene->def;
    sil_put_word(writer, scene->is_single_effect);
    sil_put_field_def(writer, &def->field);
    sil_put_cells(writer, def->field.initial, cell_count(&def->field));
    sil_put_word(writer, def->deposit_count);
    for (size_t i = 0; i < def->deposit_count; i++) {
        sil_put_word(writer, def->deposits[i].tick);
        sil_put_double(writer, def->deposits[i].x);
        sil_put_double(writer, def->deposits[i].z);
    }
    sil_put_word(writer, def->system_count);
    for (size_t i = 0; i < def->system_count; i++) {
        const sil_scene_system_def *const system = &def->systems[i];
        sil_put_vec2(writer, system->position);
        sil_put_word(writer, system->seed);
        sil_put_word(writer, (uint32_t)system->layer);
        sil_put_double(writer, (double)system->z_offset);
        sil_put_word(writer, system->carrier);
        sil_put_double(writer, (double)system->rotation_degrees);
        sil_put_double(writer, (double)system->scale);
        sil_put_double(writer, (double)system->amount);
        sil_put_effect_file(writer, &scene->effects[i]);
    }
    sil_put_scene_terrain(writer, &def->field);
    sil_put_scene_actors(writer, def);
    sil_put_text(writer, scene->notes.name);
    sil_put_text(writer, scene->notes.watch);
    sil_put_word(writer, scene->notes.shows_exact);
}

static bool take_field(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    sil_field_def *const field = &scene->def.field;
    *field = sil_take_field_def(reader);
    if (!sil_validate_field_def(field, error)) {
        return false;
    }
    const bool ok = sil_take_cells(reader, &scene->initial, cell_count(field), error);
    field->initial = scene->initial;
    return ok;
}

static void take_notes(sil_reader *reader, sil_scene_notes *notes) {
    take_caption(reader, notes->name, sizeof notes->name);
    take_caption(reader, notes->watch, sizeof notes->watch);
    notes->shows_exact = sil_take_bool(reader);
}

static bool take_deposits(sil_reader *reader, sil_scene_file *scene, sil_error *error) {
    const size_t count = (size_t)sil_take_at_most(reader, reader->size / DEPOSIT_BYTES);
    scene->def.deposits = scene->deposits = calloc(count + 1, sizeof *scene->deposits);
    if (scene->deposits == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for %zu deposits", count);
    }
    scene->def.deposit_count = count;
    for (size_t i = 0; i < count; i++) {
        scene->deposits[i].tick = sil_take_word(reader);
        scene->deposits[i].x = sil_take_double(reader);
        scene->deposits[i].z = sil_take_double(reader);
    }
    return true;
}

static bool take_systems(sil_reader *reader, int version, sil_scene_file *scene, sil_error *error) {
    const size_t count = (size_t)sil_take_at_most(reader, reader->size / SYSTEM_BYTES);
    // Each takes hundreds of times as much memory as it may take of the file.
    if (count > SIL_MOST_FILE_SYSTEMS) {
        return SIL_FAIL(error, "the scene has %zu systems; expected at most %d", count,
                        SIL_MOST_FILE_SYSTEMS);
    }
    scene->def.systems = scene->systems = calloc(count + 1, sizeof *scene->systems);
    scene->effects = calloc(count + 1, sizeof *scene->effects);
    if (scene->systems == NULL || scene->effects == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for %zu systems", count);
    }
    scene->def.system_count = count;
    for (size_t i = 0; i < count; i++) {
        sil_scene_system_def *const system = &scene->systems[i];
        *system = sil_default_scene_system_def();
        system->position = sil_take_vec2(reader);
        system->seed = sil_take_word(reader);
        system->layer = (int32_t)(uint32_t)sil_take_at_most(reader, UINT32_MAX);
        system->z_offset = (float)sil_take_double(reader);
        system->carrier = sil_take_bool(reader);
        if (version > 1) {
            system->rotation_degrees = (float)sil_take_double(reader);
            system->scale = (float)sil_take_double(reader);
            system->amount = (float)sil_take_double(reader);
        }
        if (!sil_take_effect_file(reader, version, &scene->effects[i], error)) {
            return SIL_FAIL_IN(error, "systems[%zu]: ", i);
        }
        system->effect = &scene->effects[i].effect;
    }
    return true;
}

bool sil_take_scene_file(sil_reader *reader, int version, sil_scene_file *scene, sil_error *error) {
    *scene =
        (sil_scene_file){.def = sil_default_scene_def(), .is_single_effect = sil_take_bool(reader)};
    if (!take_field(reader, scene, error) || !take_deposits(reader, scene, error) ||
        !take_systems(reader, version, scene, error)) {
        return false;
    }
    if (version > 2) {
        if (!sil_take_scene_terrain(reader, scene, error) ||
            !sil_take_scene_actors(reader, scene, error)) {
            return false;
        }
        take_notes(reader, &scene->notes);
    }
    if (reader->failed || (scene->is_single_effect && scene->def.system_count != 1)) {
        return SIL_FAIL(error, "the scene is malformed");
    }
    return sil_validate_scene_def(&scene->def, error);
}
