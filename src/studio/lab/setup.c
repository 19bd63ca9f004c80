#include "studio/lab/setup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/host.h"
#include "player/source.h"
#include "sillage/presets.h"
#include "studio/paths.h"
#include "studio/saved_scene.h"

static bool is_all_zero(const void *memory, size_t size) {
    const uint8_t *const bytes = memory;
    return bytes == NULL || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

double sil_highest_cell(const sil_field_def *def, const double *grid) {
    double peak = 0;
    for (size_t i = 0; i < sil_cell_count(def); i++) {
        peak = grid[i] > peak ? grid[i] : peak;
    }
    return peak;
}

// Setups are compared byte by byte, so this leaves out whatever has no effect. `solid` stands for
// all the walls.
static bool pack(sil_scene_file scene, const uint8_t *solid, sil_buffer *content,
                 sil_error *error) {
    sil_field_def *const field = &scene.def.field;
    const size_t count = sil_cell_count(field);
    scene.is_single_effect = false;
    field->wall_count = 0;
    field->solid = is_all_zero(solid, count) ? NULL : solid;
    sil_species species[SIL_MAX_SPECIES];
    for (size_t i = 0; i < field->species_count; i++) {
        const double *const cells = sil_species_def(field, i).initial;
        species[i] = field->species[i];
        species[i].initial = is_all_zero(cells, count * sizeof *cells) ? NULL : cells;
        species[i].diffusion = species[i].diffusion_grid != NULL ? 0 : species[i].diffusion;
    }
    if (field->diffusion_grid != NULL) {
        field->climate = sil_resolve_climate(&field->climate);
        field->climate.from_humidity = false;
        field->climate.diffusion = 0;
    }
    field->species = species;
    if (field->species_count > 0 || is_all_zero(field->initial, count * sizeof(double))) {
        field->initial = NULL;
    }
    if (field->flow.type != SIL_FLOW_FACES) {
        field->flow.faces_x = field->flow.faces_z = NULL;
    }
    sil_writer counter = {0};
    sil_put_saved_scene(&counter, &scene);
    sil_writer writer = {.bytes = malloc(counter.size)};
    if (writer.bytes == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for the scene");
    }
    sil_put_saved_scene(&writer, &scene);
    sil_free_buffer(content);
    *content = (sil_buffer){writer.bytes, writer.size};
    return true;
}

bool sil_pack_setup(const sil_scene_file *scene, sil_buffer *content, sil_error *error) {
    sil_field_def def = scene->def.field;
    if (sil_cell_count(&def) > SIL_MOST_LAB_CELLS) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "the field has %d by %d cells; the lab takes at most %d in all",
                           def.width, def.height, SIL_MOST_LAB_CELLS);
    }
    if (def.wall_count == 0) {
        return pack(*scene, def.solid, content, error);
    }
    def.flow = (sil_flow){0};
    sil_field *const field = sil_create_field(&def, error);
    const bool ok = field != NULL && pack(*scene, sil_field_get_solid(field), content, error);
    sil_destroy_field(field);
    return ok;
}

bool sil_unpack_setup(sil_bytes content, sil_setup *setup, sil_error *error) {
    sil_scene_file *const scene = &setup->scene;
    sil_field_def *const field = &scene->def.field;
    sil_reader reader = {.bytes = content.data, .size = content.size};
    bool ok =
        sil_take_saved_scene(&reader, scene, error) &&
        ((!reader.failed && reader.size == 0 && sil_cell_count(field) <= SIL_MOST_LAB_CELLS) ||
         SIL_FAIL(error, "the lab's scene is damaged"));
    if (ok && scene->initial == NULL) {
        field->initial = scene->initial = calloc(sil_cell_count(field), sizeof *scene->initial);
        ok = scene->initial != NULL || SIL_FAIL_MEMORY(error, "out of memory for the scene");
    }
    if (!ok) {
        sil_free_setup(setup);
    }
    return ok;
}

void sil_free_setup(sil_setup *setup) {
    sil_free_scene_file(&setup->scene);
}

static bool put_unsaved(sil_writer *writer, sil_bytes content, sil_error *error) {
    sil_setup setup;
    if (!sil_unpack_setup(content, &setup, error)) {
        return false;
    }
    sil_put_saved_scene(writer, &setup.scene);
    sil_free_setup(&setup);
    return true;
}

static bool take_unsaved(sil_reader *reader, sil_buffer *content, sil_error *error) {
    sil_scene_file scene;
    const bool ok =
        sil_take_saved_scene(reader, &scene, error) && sil_pack_setup(&scene, content, error);
    sil_free_scene_file(&scene);
    return ok;
}

static bool pack_fixed_part(sil_scene_file scene, sil_buffer *content) {
    sil_field_def *const field = &scene.def.field;
    field->climate = (sil_climate){0};
    field->edges = (sil_edges){0};
    field->flow = (sil_flow){0};
    field->initial = NULL;
    field->species_count = field->reaction_count = 0;
    field->advection = SIL_ADVECTION_UPWIND;
    scene.def.source_count = scene.def.probe_count = scene.def.system_count = 0;
    return pack(scene, NULL, content, NULL);
}

bool sil_have_same_fixed_part(const sil_scene_file *a, const sil_scene_file *b) {
    sil_buffer first = {0};
    sil_buffer second = {0};
    const bool are_alike = pack_fixed_part(*a, &first) && pack_fixed_part(*b, &second) &&
                           sil_same_bytes(sil_bytes_of(first), sil_bytes_of(second));
    sil_free_buffer(&first);
    sil_free_buffer(&second);
    return are_alike;
}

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
    sil_resolve_scene_folders(scene);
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
    while (zeros < sil_cell_count(field) && field->initial[zeros] == 0) {
        zeros++;
    }
    field->initial = zeros < sil_cell_count(field) ? field->initial : NULL;
    const bool is_written = sil_write_scene_file(path, &setup.scene, error);
    sil_free_setup(&setup);
    return is_written;
}

const sil_document_kind sil_setup_kind = {"scene",        ".json",     sil_read_setup, write_setup,
                                          sil_same_bytes, put_unsaved, take_unsaved,   NULL};
