// Setups to and from scene files.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "platform/files.h"
#include "player/source.h"
#include "sillage/presets.h"
#include "studio/lab/setup.h"
#include "studio/lab/setup_words.h"
#include "studio/paths.h"

bool sil_is_built_in_setup(const char *name) {
    for (size_t i = 0; i < sil_scene_count(); i++) {
        if (strcmp(name, sil_scene_name(i)) == 0) {
            return true;
        }
    }
    return sil_find_effect(name, &(sil_effect){0});
}

static bool pack_starter(sil_buffer *content, sil_error *error) {
    static const sil_field_source source = {.x = -6, .radius = 0.4, .amount = 0.25};
    static const sil_probe probes[] = {{"a", -2, 1}, {"b", 4, -1}};
    sil_scene_file scene = {.def = sil_default_scene_def()};
    sil_field_def *const field = &scene.def.field;
    field->width = 160;
    field->height = 104;
    field->spacing = 0.125;
    field->climate = (sil_climate){.diffusion = 0.005, .decay = 0.004, .wind_x = 0.04};
    field->edges = (sil_edges){SIL_EDGE_OPEN, SIL_EDGE_OPEN, SIL_EDGE_OPEN, SIL_EDGE_OPEN};
    field->flow.around_walls = true;
    scene.def.sources = &source;
    scene.def.source_count = 1;
    scene.def.probes = probes;
    scene.def.probe_count = SIL_COUNT_OF(probes);
    return sil_pack_setup(&scene, content, error);
}

bool sil_adopt_setup(const char *source, sil_scene_file *scene, sil_buffer *content,
                     sil_error *error) {
    const bool is_file = !sil_is_built_in_setup(source);
    // Saving would put a scene in the effect's place.
    if (is_file && scene->is_single_effect) {
        return SIL_FAIL(error, "%s is an effect, not a scene; `sillage edit` opens it", source);
    }
    // Recovered work may be opened from another folder.
    for (size_t i = 0; i < scene->def.system_count; i++) {
        char folder[SIL_PATH_CAPACITY];
        if (sil_real_path(scene->effects[i].directory, folder)) {
            snprintf(scene->effects[i].directory, SIL_PATH_CAPACITY, "%s", folder);
        }
    }
    // A copy under another name then goes by that name.
    if (is_file && sil_is_named_after(scene->notes.name, source)) {
        memset(scene->notes.name, 0, sizeof scene->notes.name);
    }
    return sil_pack_setup(scene, content, error);
}

bool sil_read_setup(const char *name_or_path, sil_buffer *content, sil_error *error) {
    if (name_or_path == NULL) {
        return pack_starter(content, error);
    }
    sil_load_options options = sil_program_load_options();
    options.empty_is_scene = true;
    sil_scene_file scene;
    if (!sil_load_scene_with(name_or_path, &options, &scene, error)) {
        return false;
    }
    const bool ok = sil_adopt_setup(name_or_path, &scene, content, error);
    sil_free_scene_file(&scene);
    return ok;
}

static bool is_built_in_title(const char *title) {
    bool is_found = false;
    for (size_t i = 0; !is_found && i < sil_scene_count(); i++) {
        sil_scene_file scene = {0};
        is_found =
            sil_load_scene(sil_scene_name(i), &scene, NULL) && strcmp(title, scene.notes.name) == 0;
        sil_free_scene_file(&scene);
    }
    return is_found;
}

static bool write_setup(sil_bytes content, const char *path, sil_error *error) {
    sil_setup setup;
    if (!sil_unpack_setup(content, &setup, error)) {
        return false;
    }
    if (is_built_in_title(setup.scene.notes.name)) {
        setup.scene.notes.name[0] = '\0';
    }
    // An empty grid is left out, as a scene with an exact solution must have it.
    sil_field_def *const field = &setup.scene.def.field;
    size_t zeros = 0;
    while (zeros < sil_count_cells(field) && field->initial[zeros] == 0) {
        zeros++;
    }
    field->initial = zeros < sil_count_cells(field) ? field->initial : NULL;
    const bool is_written = sil_write_scene_file(path, &setup.scene, error);
    sil_free_setup(&setup);
    return is_written;
}

const sil_document_kind sil_setup_kind = {"scene",
                                          ".json",
                                          sil_read_setup,
                                          write_setup,
                                          sil_same_bytes,
                                          sil_put_setup_words,
                                          sil_take_setup_words};
