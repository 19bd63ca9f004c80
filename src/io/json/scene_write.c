// Writing a scene file, with its effects in place.
#include "io/json/scene_write.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "io/json/effect_file.h"
#include "io/json/effect_write.h"
#include "io/json/field_write.h"
#include "io/json/json_syntax.h"
#include "io/output_file.h"
#include "platform/files.h"
#include "sillage/presets.h"

static bool resolve_folder(const char *folder, char real[SIL_PATH_CAPACITY], sil_error *error) {
    return sil_real_path(folder, real) || SIL_FAIL(error, "cannot find the folder %s", folder);
}

// Makes a sprite's path, which starts from `from`, start from `to`.
static bool rebase_sprite(sil_desc *desc, const char *from, const char *to, sil_error *error) {
    if (sil_find_sprite(desc->sprite) != NULL || sil_is_absolute(desc->sprite) ||
        strcmp(from, to) == 0) {
        return true;
    }
    char old[SIL_PATH_CAPACITY];
    char home[SIL_PATH_CAPACITY];
    char file[SIL_PATH_CAPACITY];
    if (!resolve_folder(from, old, error) || !resolve_folder(to, home, error) ||
        !sil_join_path(old, desc->sprite, file, error)) {
        return false;
    }
    char path[SIL_SPRITE_CAPACITY + 2] = "./";
    if (!sil_relative_path(home, file, path + 2, SIL_SPRITE_CAPACITY)) {
        return SIL_FAIL(error, "the way from %s to the sprite %s is longer than %d bytes", to,
                        desc->sprite, SIL_SPRITE_CAPACITY - 1);
    }
    // A file may share its name with a built-in sprite.
    return sil_set_sprite(desc, sil_is_bare_word(path + 2) ? path : path + 2, error);
}

bool sil_move_effect_file(sil_effect_file *file, const char *folder, sil_error *error) {
    for (int i = 0; i < file->effect.count; i++) {
        if (!rebase_sprite(&file->effect.emitters[i], file->directory, folder, error)) {
            return false;
        }
    }
    return sil_join_path("", folder, file->directory, error);
}

static bool write_effect(sil_text_builder *out, const sil_effect_file *file, const char *folder,
                         sil_error *error) {
    sil_effect_file moved;
    sil_copy_effect_file(&moved, file);
    sil_text text;
    if (!sil_move_effect_file(&moved, folder, error) ||
        !sil_format_effect(&moved, SIL_FORM_SHORT, &text, error)) {
        return false;
    }
    for (size_t i = 0; i + 1 < text.length; i++) {
        sil_append_bytes(out, &text.chars[i], 1);
        sil_append(out, text.chars[i] == '\n' ? "      " : "");
    }
    sil_free_text(&text);
    return true;
}

static void write_changed(sil_text_builder *out, const char *key, float value, float usual) {
    if (value != usual || signbit(value)) {
        sil_append_format(out, ", \"%s\": %s", key, sil_float_text(value).text);
    }
}

static void write_placing(sil_text_builder *out, const sil_scene_system_def *system) {
    sil_append_format(out,
                      "\"position\": [%s, %s], \"seed\": ", sil_float_text(system->position.x).text,
                      sil_float_text(system->position.y).text);
    sil_write_seed(out, system->seed);
    write_changed(out, "rotation_degrees", system->rotation_degrees, 0);
    write_changed(out, "scale", system->scale, 1);
    write_changed(out, "amount", system->amount, 1);
    if (system->layer != 0) {
        sil_append_format(out, ", \"layer\": %" PRId32, system->layer);
    }
    write_changed(out, "z_offset", system->z_offset, 0);
    sil_append(out, system->carrier ? ", \"carrier\": true" : "");
}

static bool write_note(sil_text_builder *out, const char *key, const char *text, size_t capacity,
                       sil_error *error) {
    if (!sil_check_text(key, text, capacity, error)) {
        return false;
    }
    if (text[0] != '\0') {
        sil_append_format(out, ",\n  \"%s\": ", key);
        sil_write_string(out, text);
    }
    return true;
}

static bool write_scene(sil_text_builder *out, const sil_scene_file *scene, const char *path,
                        bool has_files, sil_effect_form form, sil_error *error) {
    const sil_scene_notes *const notes = &scene->notes;
    sil_effect_file home;
    sil_append(out, "{\n  \"format\": 1");
    if (!sil_start_effect(path, &home, error) ||
        !write_note(out, "name", notes->name, sizeof notes->name, error) ||
        !write_note(out, "watch", notes->watch, sizeof notes->watch, error)) {
        return false;
    }
    sil_append(out, notes->shows_exact && sil_has_exact_solution(&scene->def)
                        ? ",\n  \"exact\": true"
                        : "");
    sil_append(out, ",\n  \"field\": ");
    if (!sil_write_field(out, &scene->def, has_files ? path : NULL, form, error)) {
        return false;
    }
    for (size_t i = 0; i < scene->def.system_count; i++) {
        sil_append(out, i == 0 ? ",\n  \"systems\": [\n    {\n      " : ",\n    {\n      ");
        write_placing(out, &scene->def.systems[i]);
        sil_append(out, ",\n      \"effect\": ");
        if (!write_effect(out, &scene->effects[i], home.directory, error)) {
            return SIL_FAIL_IN(error, "systems[%zu]: ", i);
        }
        sil_append(out, "\n    }");
    }
    sil_append(out, scene->def.system_count > 0 ? "\n  ]\n}\n" : "\n}\n");
    return true;
}

// A file past the readers' limits could never be opened again.
static bool check_readable(const sil_scene_file *scene, sil_text *text, sil_error *error) {
    if (scene->def.system_count > SIL_MOST_FILE_SYSTEMS) {
        return SIL_FAIL(error, "the scene has %zu systems; a file holds at most %d",
                        scene->def.system_count, SIL_MOST_FILE_SYSTEMS);
    }
    if (text->length > SIL_JSON_MOST_BYTES) {
        return SIL_FAIL(error, "the text would be larger than the limit of %d bytes",
                        SIL_JSON_MOST_BYTES);
    }
    return sil_check_json_syntax(text, NULL) ||
           SIL_FAIL(error, "the text would have more than %d values", SIL_JSON_MOST_VALUES);
}

static bool format_scene(const sil_scene_file *scene, const char *path, bool has_files,
                         sil_effect_form form, sil_text *text, sil_error *error) {
    *text = (sil_text){0};
    if (!sil_validate_scene_def(&scene->def, error)) {
        return SIL_FAIL_IN(error, "%s: ", path);
    }
    sil_text_builder out = {0};
    bool ok = write_scene(&out, scene, path, has_files, form, error);
    if (!sil_finish_text(&out, text)) {
        ok = SIL_FAIL_MEMORY(error, "not enough memory for the scene's text");
    }
    if (ok && check_readable(scene, text, error)) {
        return true;
    }
    sil_free_text(text);
    return SIL_FAIL_IN(error, "%s: ", path);
}

bool sil_format_scene_as(const sil_scene_file *scene, const char *path, sil_effect_form form,
                         sil_text *text, sil_error *error) {
    return format_scene(scene, path, false, form, text, error);
}

bool sil_format_scene(const sil_scene_file *scene, const char *path, sil_text *text,
                      sil_error *error) {
    return sil_format_scene_as(scene, path, SIL_FORM_COMPLETE, text, error);
}

bool sil_write_scene_file(const char *path, const sil_scene_file *scene, sil_error *error) {
    sil_text text;
    if (!sil_check_output(path, error) ||
        !format_scene(scene, path, true, SIL_FORM_COMPLETE, &text, error)) {
        return false;
    }
    const bool ok = sil_write_file(path, (const uint8_t *)text.chars, text.length, error);
    sil_free_text(&text);
    return ok;
}
