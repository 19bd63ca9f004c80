// Writing a scene file, with its effects in place.
#include "io/json/scene_write.h"

#include <string.h>

#include "art/art.h"
#include "field/settings.h"
#include "io/json/effect_file.h"
#include "io/json/effect_write.h"
#include "io/json/grid_json.h"
#include "io/json/json_syntax.h"
#include "io/json/scene_json.h"
#include "io/json/world_json.h"
#include "io/output_file.h"
#include "particles/desc/desc.h"
#include "platform/files.h"
#include "scene/scene_table.h"

static bool resolve_folder(const char *folder, char real[SIL_PATH_CAPACITY], sil_error *error) {
    return sil_real_path(folder, real) ||
           SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND, "cannot find the folder %s", folder);
}

// Makes the path of a sprite or of a shape's image, which starts from `from`, start from `to`.
static bool rebase_sprite(sil_desc *desc, char *member, const char *from, const char *to,
                          sil_error *error) {
    if (!sil_names_file(member) || sil_is_absolute(member) || strcmp(from, to) == 0) {
        return true;
    }
    char old[SIL_PATH_CAPACITY];
    char home[SIL_PATH_CAPACITY];
    char file[SIL_PATH_CAPACITY];
    if (!resolve_folder(from, old, error) || !resolve_folder(to, home, error) ||
        !sil_join_path(old, member, file, error)) {
        return false;
    }
    char path[SIL_SPRITE_CAPACITY + 2] = "./";
    if (!sil_relative_path(home, file, path + 2, SIL_SPRITE_CAPACITY)) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "the way from %s to the sprite %s is longer than %d bytes", to, member,
                           SIL_SPRITE_CAPACITY - 1);
    }
    // A file may share its name with a built-in sprite.
    return sil_set_path(desc, member, sil_is_bare_word(path + 2) ? path : path + 2, error);
}

bool sil_move_effect_file(sil_effect_file *file, const char *folder, sil_error *error) {
    for (int i = 0; i < file->effect.count; i++) {
        sil_desc *const desc = &file->effect.emitters[i];
        if (!rebase_sprite(desc, desc->sprite, file->directory, folder, error) ||
            !rebase_sprite(desc, desc->shape.image, file->directory, folder, error)) {
            return false;
        }
    }
    return sil_join_path("", folder, file->directory, error);
}

// What stays the same while one scene is written.
typedef struct scene_writer {
    const sil_scene_file *scene;
    const char *grids_beside; // The path beside which large grids go, or NULL to keep them inside.
    sil_effect_form form;
    sil_error *error;
} scene_writer;

static cJSON *new_lines_of(const sil_table *table, const void *record, sil_effect_form form) {
    return sil_write_settings(sil_json_new_object(SIL_JSON_MANY_LINES), table, record, form);
}

// Writes nothing for NULL.
static bool write_grid(const scene_writer *writer, cJSON *object, const char *key, int32_t width,
                       int32_t height, const double *cells) {
    const sil_grid_shape shape = {.width = width, .height = height};
    return cells == NULL ||
           sil_write_grid_value(object, key, shape, cells, writer->grids_beside, writer->error);
}

static void write_edges(cJSON *field, sil_edges edges) {
    if (edges.left != edges.right || edges.left != edges.bottom || edges.left != edges.top) {
        sil_write_settings(sil_json_add(field, "edges", sil_json_new_object(SIL_JSON_ONE_LINE)),
                           &sil_edges_table, &edges, SIL_FORM_COMPLETE);
    } else if (edges.left != SIL_EDGE_CLOSED) {
        sil_json_add(field, "edges", sil_json_new_string(sil_edge_words[edges.left]));
    }
}

static bool has_flow(const sil_flow *flow) {
    bool has_any = flow->key_count > 0;
    for (size_t i = 0; i < sil_flow_table.count; i++) {
        const sil_setting *const row = &sil_flow_table.rows[i];
        has_any |= sil_setting_applies(row, flow) && sil_is_changed(row, flow);
    }
    return has_any;
}

static bool write_flow(const scene_writer *writer, cJSON *field) {
    const sil_field_def *const def = &writer->scene->def.field;
    const sil_flow *const flow = &def->flow;
    if (!has_flow(flow)) {
        return true;
    }
    cJSON *const object =
        sil_json_add(field, "flow", new_lines_of(&sil_flow_table, flow, writer->form));
    if (flow->key_count > 0) {
        cJSON *const keys = sil_json_add(object, "keys", sil_json_new_array(SIL_JSON_ONE_LINE));
        for (const sil_wind_key *key = flow->keys; key < flow->keys + flow->key_count; key++) {
            sil_json_add(keys, NULL,
                         sil_json_new_doubles((double[]){key->time, key->x, key->z}, 3));
        }
    }
    return flow->type != SIL_FLOW_FACES ||
           (write_grid(writer, object, "faces_x", def->width + 1, def->height, flow->faces_x) &&
            write_grid(writer, object, "faces_z", def->width, def->height + 1, flow->faces_z));
}

static void write_region(cJSON *object, const sil_region *wall) {
    const double all[] = {wall->x0, wall->z0, wall->x1, wall->z1, wall->radius};
    const double disc[] = {wall->x0, wall->z0, wall->radius};
    sil_json_add(object, sil_region_words[wall->type],
                 wall->type == SIL_REGION_DISC
                     ? sil_json_new_doubles(disc, 3)
                     : sil_json_new_doubles(all, wall->type == SIL_REGION_RECT ? 4 : 5));
}

static bool write_walls(const scene_writer *writer, cJSON *field) {
    const sil_field_def *const def = &writer->scene->def.field;
    if (def->wall_count == 0 && def->solid == NULL) {
        return true;
    }
    cJSON *const walls = sil_json_add(field, "walls", sil_json_new_array(SIL_JSON_MANY_LINES));
    for (size_t i = 0; i < def->wall_count; i++) {
        write_region(sil_json_add(walls, NULL, sil_json_new_object(SIL_JSON_ONE_LINE)),
                     &def->walls[i]);
    }
    return def->solid == NULL ||
           sil_write_mask(sil_json_add(walls, NULL, sil_json_new_object(SIL_JSON_ONE_LINE)), def,
                          def->solid, writer->grids_beside, writer->error);
}

static bool write_field(const scene_writer *writer, cJSON *root) {
    const sil_scene_def *const def = &writer->scene->def;
    cJSON *const field =
        sil_json_add(root, "field", new_lines_of(&sil_field_table, &def->field, writer->form));
    if (def->field.diffusion_grid != NULL) {
        cJSON_DeleteItemFromObjectCaseSensitive(field, "diffusion");
    }
    write_edges(field, def->field.edges);
    if (!sil_write_chemistry(field, &def->field, writer->grids_beside, writer->error)) {
        return false;
    }
    sil_write_list(field, "sources", &sil_source_table, def->sources, def->source_count,
                   &def->field);
    sil_write_list(field, "probes", &sil_probe_table, def->probes, def->probe_count, &def->field);
    sil_write_list(field, "deposits", &sil_deposit_table, def->deposits, def->deposit_count,
                   &def->field);
    if (def->agents.count > 0) {
        cJSON *const agents = sil_json_add(
            field, "agents", new_lines_of(&sil_agents_table, &def->agents, writer->form));
        sil_write_species_names(agents, &sil_agents_table, &def->agents, &def->field);
    }
    return write_flow(writer, field) && write_walls(writer, field) &&
           write_grid(writer, field, "diffusion", def->field.width, def->field.height,
                      def->field.diffusion_grid) &&
           write_grid(writer, field, "initial", def->field.width, def->field.height,
                      def->field.initial);
}

// Sprites' paths are made to start from `folder`.
static bool write_systems(const scene_writer *writer, cJSON *root, const char *folder) {
    const sil_scene_def *const def = &writer->scene->def;
    cJSON *const list = def->system_count > 0
                            ? sil_json_add(root, "systems", sil_json_new_array(SIL_JSON_MANY_LINES))
                            : NULL;
    for (size_t i = 0; i < def->system_count; i++) {
        sil_effect_file moved;
        sil_copy_effect_file(&moved, &writer->scene->effects[i]);
        if (!sil_move_effect_file(&moved, folder, writer->error) ||
            !sil_check_effect_to_write(&moved, writer->error)) {
            sil_blame_system(writer->error, (int)i);
            return SIL_FAIL_IN(writer->error, "systems[%zu]: ", i);
        }
        cJSON *const system = sil_json_add(
            list, NULL, new_lines_of(&sil_system_table, &def->systems[i], writer->form));
        sil_write_species_names(system, &sil_system_table, &def->systems[i], &def->field);
        sil_json_add(system, "effect", sil_effect_to_json(&moved, SIL_FORM_SHORT));
    }
    return true;
}

static bool write_scene(const scene_writer *writer, const char *path, sil_text *text) {
    sil_scene_notes notes = writer->scene->notes;
    notes.shows_exact &= sil_has_exact_solution(&writer->scene->def);
    char folder[SIL_PATH_CAPACITY];
    if (!sil_folder_of(path, folder, writer->error) ||
        !sil_check_text("name", notes.name, sizeof notes.name, writer->error) ||
        !sil_check_text("watch", notes.watch, sizeof notes.watch, writer->error)) {
        return false;
    }
    cJSON *const root = sil_json_new_object(SIL_JSON_MANY_LINES);
    sil_json_add(root, "format", sil_json_new_whole(1));
    sil_write_settings(root, &sil_notes_table, &notes, writer->form);
    if (!write_field(writer, root) ||
        !sil_write_world(root, &writer->scene->def, writer->grids_beside, writer->error) ||
        !write_systems(writer, root, folder)) {
        cJSON_Delete(root);
        return false;
    }
    return sil_print_json(root, text, writer->error);
}

// A file past the readers' limits could never be opened again.
static bool check_readable(const sil_scene_file *scene, sil_text *text, sil_error *error) {
    if (scene->def.system_count > SIL_MOST_FILE_SYSTEMS) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "the scene has %zu systems; a file holds at most %d",
                           scene->def.system_count, SIL_MOST_FILE_SYSTEMS);
    }
    if (text->length > SIL_JSON_MOST_BYTES) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "the text would be larger than the limit of %d bytes",
                           SIL_JSON_MOST_BYTES);
    }
    return sil_check_json_syntax(text, NULL) ||
           SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "the text would have more than %d values",
                       SIL_JSON_MOST_VALUES);
}

static bool format_scene(const scene_writer *writer, const char *path, sil_text *text) {
    *text = (sil_text){0};
    if (sil_validate_scene_def(&writer->scene->def, writer->error) &&
        write_scene(writer, path, text) && check_readable(writer->scene, text, writer->error)) {
        return true;
    }
    sil_free_text(text);
    return SIL_FAIL_IN(writer->error, "%s: ", path);
}

bool sil_format_scene_as(const sil_scene_file *scene, const char *path, sil_effect_form form,
                         sil_text *text, sil_error *error) {
    return format_scene(&(scene_writer){scene, NULL, form, error}, path, text);
}

bool sil_format_scene(const sil_scene_file *scene, const char *path, sil_text *text,
                      sil_error *error) {
    return sil_format_scene_as(scene, path, SIL_FORM_COMPLETE, text, error);
}

bool sil_write_scene_file(const char *path, const sil_scene_file *scene, sil_error *error) {
    sil_text text;
    if (!sil_check_output(path, error) ||
        !format_scene(&(scene_writer){scene, path, SIL_FORM_COMPLETE, error}, path, &text)) {
        return false;
    }
    const bool ok = sil_write_file(path, (const uint8_t *)text.chars, text.length, error);
    sil_free_text(&text);
    return ok;
}
