// Reading the "field" object of a scene file. The tables give most keys. The lists and grids, and
// the rules between keys, are here. An absent key leaves what was read before.
#include <stdlib.h>
#include <string.h>

#include "io/json/effect_file.h"
#include "io/json/effect_override.h"
#include "io/json/grid_json.h"
#include "io/json/scene_json.h"
#include "io/owned_chemistry.h"
#include "io/parse.h"
#include "scene/scene_table.h"

static bool has_key(const sil_json *object, const char *key) {
    return sil_json_member(object, key).item != NULL;
}

// A number in quotes, or with a decimal comma, is a mistaken number and not a file's name.
bool sil_is_grid_value(sil_json value) {
    const char *const text = cJSON_GetStringValue(value.item);
    double number;
    return text != NULL ? !sil_parse_decimal(text, strlen(text), '.', &number) &&
                              !sil_parse_decimal(text, strlen(text), ',', &number)
                        : cJSON_IsArray(value.item) || cJSON_IsObject(value.item);
}

static bool choose_humidity_or_rates(const sil_json *object, sil_climate *climate,
                                     sil_error *error) {
    // Beside a grid of diffusion, the humidity still gives the decay.
    const bool has_diffusion =
        has_key(object, "diffusion") &&
        !(has_key(object, "humidity") && sil_is_grid_value(sil_json_member(object, "diffusion")));
    const bool has_rates = has_diffusion || has_key(object, "decay");
    if (has_key(object, "humidity") && has_rates) {
        sil_set_error(error,
                      "field.humidity and field.%s are both given; expected either humidity, or "
                      "diffusion and decay",
                      has_diffusion ? "diffusion" : "decay");
        return sil_blame_field(error, "humidity");
    }
    if (has_key(object, "humidity") || has_rates) {
        climate->from_humidity = !has_rates;
    }
    return true;
}

static bool read_edges(const sil_field_reader *reader, sil_json value) {
    sil_edges *const edges = &reader->scene->def.field.edges;
    if (cJSON_IsObject(value.item)) {
        return sil_read_settings(&value, &sil_edges_table, edges, reader->error);
    }
    int type = 0;
    const bool ok = sil_json_choice(value, sil_edge_words, &type, reader->error);
    edges->left = edges->right = edges->bottom = edges->top = (sil_edge_type)type;
    return ok;
}

static bool read_agents(const sil_field_reader *reader, sil_json object) {
    return sil_read_settings(&object, &sil_agents_table, &reader->scene->def.agents, reader->error);
}

// Calls `read` if the value is there, and blames its key for a failure.
static bool read_part(const sil_field_reader *reader, sil_json value,
                      bool (*read)(const sil_field_reader *reader, sil_json value)) {
    return value.item == NULL || read(reader, value) || sil_blame_within(&value, reader->error);
}

static bool read_settings(const sil_field_reader *reader, sil_json object) {
    sil_field_def *const def = &reader->scene->def.field;
    const sil_names keys = sil_keys_in(&sil_field_table);
    const sil_json diffusion = sil_json_member(&object, "diffusion");
    const cJSON *const grid = sil_is_grid_value(diffusion) ? diffusion.item : NULL;
    return sil_json_check_object(&object, keys.names, reader->error) &&
           sil_read_other_settings(&object, &sil_field_table, grid, def, reader->error) &&
           choose_humidity_or_rates(&object, &def->climate, reader->error) &&
           read_part(reader, sil_json_member(&object, "edges"), read_edges) &&
           read_part(reader, sil_json_member(&object, "agents"), read_agents);
}

static sil_grid_shape shape_of(const sil_field_def *def) {
    return (sil_grid_shape){.width = def->width, .height = def->height};
}

// Replaces `*cells`, unless the value is absent.
static bool read_grid(const sil_field_reader *reader, sil_json value, sil_grid_shape shape,
                      double **cells) {
    if (value.item == NULL) {
        return true;
    }
    free(*cells);
    *cells = sil_read_grid_value(value, shape, reader->directory, reader->options, reader->error);
    return *cells != NULL;
}

bool sil_read_field_grid(const sil_field_reader *reader, sil_json value, double **cells) {
    const sil_field_def *const def = &reader->scene->def.field;
    if (!cJSON_IsObject(value.item) && !cJSON_IsNumber(value.item)) {
        return read_grid(reader, value, shape_of(def), cells);
    }
    free(*cells);
    *cells = sil_read_grid_of_regions(&value, def, reader->error);
    return *cells != NULL;
}

static bool read_species_of(const sil_field_reader *reader, const sil_json *object,
                            size_t *species) {
    return sil_read_species_name(sil_json_member(object, "species"), &reader->scene->def.field,
                                 species, reader->error);
}

static bool read_agents_species(const sil_field_reader *reader, sil_json object) {
    return read_species_of(reader, &object, &reader->scene->def.agents.species);
}

static bool read_mask(const sil_field_reader *reader, sil_json value) {
    sil_scene_file *const scene = reader->scene;
    const sil_grid_shape shape = shape_of(&scene->def.field);
    if (scene->solid == NULL) {
        scene->def.field.solid = scene->solid = calloc(sil_grid_count(shape), sizeof *scene->solid);
    }
    if (scene->solid == NULL) {
        return SIL_FAIL_MEMORY(reader->error, "not enough memory for the walls");
    }
    return sil_read_mask(value, &scene->def.field, reader->directory, reader->options, scene->solid,
                         reader->error);
}

static bool read_wall(const sil_field_reader *reader, const sil_json *object) {
    static const char *const keys[] = {"rect", "disc", "line", "mask", NULL};
    if (!sil_json_check_object(object, keys, reader->error)) {
        return false;
    }
    if (cJSON_GetArraySize(object->item) != 1) {
        return SIL_JSON_FAIL(object, reader->error,
                             "expected exactly one of rect, disc, line, mask");
    }
    sil_scene_file *const scene = reader->scene;
    return has_key(object, "mask")
               ? read_mask(reader, sil_json_member(object, "mask"))
               : sil_read_region(object, &scene->walls[scene->def.field.wall_count++],
                                 reader->error);
}

static bool read_walls(const sil_field_reader *reader, sil_json array) {
    sil_scene_file *const scene = reader->scene;
    free(scene->walls);
    free(scene->solid);
    scene->def.field.solid = scene->solid = NULL;
    scene->def.field.wall_count = 0;
    scene->def.field.walls = scene->walls = sil_allocate_items(
        &array, sizeof *scene->walls, "{\"rect\": [x0, z0, x1, z1]}", reader->error);
    bool ok = scene->walls != NULL && sil_check_mask_count(&array, reader->error);
    for (sil_json at = sil_json_first(&array); ok && at.item != NULL; at = sil_json_next(at)) {
        ok = read_wall(reader, &at);
    }
    return ok;
}

static bool read_wind_keys(sil_json array, sil_flow *flow, sil_error *error) {
    if (array.item == NULL) {
        return true;
    }
    if (!cJSON_IsArray(array.item) || sil_json_length(&array) > SIL_MAX_WIND_KEYS) {
        return SIL_JSON_FAIL(&array, error, "expected a list of at most %d keys, each [time, x, z]",
                             SIL_MAX_WIND_KEYS);
    }
    flow->key_count = 0;
    for (sil_json at = sil_json_first(&array); at.item != NULL; at = sil_json_next(at)) {
        double n[3] = {0};
        if (!sil_read_numbers(at, "[time, x, z]", n, 3, error)) {
            return false;
        }
        flow->keys[flow->key_count++] = (sil_wind_key){n[0], n[1], n[2]};
    }
    return true;
}

// A key that the flow's type ignores would otherwise be dropped without a message.
static bool refuse_unused_keys(const sil_json *object, const sil_flow *flow, sil_error *error) {
    for (size_t i = 0; i < sil_flow_table.count; i++) {
        const sil_json value = sil_json_member(object, sil_flow_table.rows[i].name);
        if (value.item != NULL && !sil_setting_applies(&sil_flow_table.rows[i], flow)) {
            return SIL_JSON_FAIL(&value, error, "a flow whose type is \"%s\" has no use for it",
                                 sil_flow_words[flow->type]);
        }
    }
    return true;
}

static bool read_flow(const sil_field_reader *reader, sil_json object) {
    sil_scene_file *const scene = reader->scene;
    sil_field_def *const def = &scene->def.field;
    const sil_grid_shape along_x = {def->width + 1, def->height, .is_signed = true};
    const sil_grid_shape along_z = {def->width, def->height + 1, .is_signed = true};
    const bool ok =
        sil_read_settings(&object, &sil_flow_table, &def->flow, reader->error) &&
        refuse_unused_keys(&object, &def->flow, reader->error) &&
        read_grid(reader, sil_json_member(&object, "faces_x"), along_x, &scene->faces_x) &&
        read_grid(reader, sil_json_member(&object, "faces_z"), along_z, &scene->faces_z) &&
        read_wind_keys(sil_json_member(&object, "keys"), &def->flow, reader->error);
    def->flow.faces_x = scene->faces_x;
    def->flow.faces_z = scene->faces_z;
    return ok;
}

// The key under which the amount stands says what the source does with it.
static bool choose_paint(const sil_json *object, double usual_amount, sil_field_source *source,
                         sil_error *error) {
    int given = 0;
    for (sil_paint paint = SIL_PAINT_ADD; paint <= SIL_PAINT_HOLD; paint++) {
        if (has_key(object, sil_paint_words[paint])) {
            source->paint = paint;
            given++;
        }
    }
    source->amount = given == 0 ? usual_amount : source->amount;
    return given <= 1 || SIL_JSON_FAIL(object, error, "expected only one of amount, drain, hold");
}

static bool read_sources(const sil_field_reader *reader, sil_json array) {
    sil_scene_file *const scene = reader->scene;
    free(scene->sources);
    scene->def.sources = scene->sources =
        sil_read_list(&array, &sil_source_table, "{\"position\": [x, z], \"amount\": a}",
                      &scene->def.source_count, reader->error);
    bool ok = scene->sources != NULL;
    for (sil_json at = sil_json_first(&array); ok && at.item != NULL; at = sil_json_next(at)) {
        ok = choose_paint(&at, scene->def.field.deposit_amount, &scene->sources[at.index],
                          reader->error) &&
             (read_species_of(reader, &at, &scene->sources[at.index].species) ||
              sil_blame_within(&at, reader->error));
    }
    return ok;
}

static bool read_probes(const sil_field_reader *reader, sil_json array) {
    sil_scene_file *const scene = reader->scene;
    free(scene->probes);
    scene->def.probes = scene->probes =
        sil_read_list(&array, &sil_probe_table, "{\"name\": \"a\", \"position\": [x, z]}",
                      &scene->def.probe_count, reader->error);
    const bool ok = scene->probes != NULL;
    for (sil_json at = sil_json_first(&array); ok && at.item != NULL; at = sil_json_next(at)) {
        if (!has_key(&at, "name")) {
            snprintf(scene->probes[at.index].name, SIL_PROBE_NAME_CAPACITY, "probe%zu",
                     at.index + 1);
        }
    }
    return ok;
}

static bool read_deposits(const sil_field_reader *reader, sil_json array) {
    sil_scene_file *const scene = reader->scene;
    free(scene->deposits);
    scene->def.deposits = scene->deposits =
        sil_read_list(&array, &sil_deposit_table, "{\"tick\": n, \"position\": [x, z]}",
                      &scene->def.deposit_count, reader->error);
    bool ok = scene->deposits != NULL;
    for (sil_json at = sil_json_first(&array); ok && at.item != NULL; at = sil_json_next(at)) {
        ok = read_species_of(reader, &at, &scene->deposits[at.index].species) ||
             sil_blame_within(&at, reader->error);
    }
    return ok;
}

static bool read_initial(const sil_field_reader *reader, sil_json value) {
    sil_scene_file *const scene = reader->scene;
    const bool ok = sil_read_field_grid(reader, value, &scene->initial);
    scene->def.field.initial = scene->initial;
    return ok;
}

bool sil_is_overridden(const sil_field_reader *reader, const char *path) {
    char start[96];
    const size_t length = (size_t)snprintf(start, sizeof start, "field.%s=", path);
    for (size_t i = 0; !reader->is_override && i < reader->options->override_count; i++) {
        if (strncmp(reader->options->overrides[i], start, length) == 0) {
            return true;
        }
    }
    return false;
}

static sil_json unless_overridden(const sil_field_reader *reader, const sil_json *object,
                                  const char *key) {
    return sil_is_overridden(reader, key) ? (sil_json){0} : sil_json_member(object, key);
}

// A later number or humidity takes the place of a grid.
static bool read_diffusion(const sil_field_reader *reader, const sil_json *object) {
    sil_scene_file *const scene = reader->scene;
    const sil_json value = unless_overridden(reader, object, "diffusion");
    if (value.item != NULL || has_key(object, "humidity")) {
        free(scene->diffusion_grid);
        scene->diffusion_grid = NULL;
    }
    const bool ok =
        !sil_is_grid_value(value) || sil_read_field_grid(reader, value, &scene->diffusion_grid);
    scene->def.field.diffusion_grid = scene->diffusion_grid;
    return ok || sil_blame_within(&value, reader->error);
}

static bool read_species(const sil_field_reader *reader, sil_json object) {
    return read_part(reader, unless_overridden(reader, &object, "species"), sil_read_species);
}

static bool read_lists_and_grids(const sil_field_reader *reader, sil_json object) {
    return read_part(reader, sil_json_member(&object, "flow"), read_flow) &&
           read_part(reader, unless_overridden(reader, &object, "walls"), read_walls) &&
           read_part(reader, sil_json_member(&object, "sources"), read_sources) &&
           read_part(reader, sil_json_member(&object, "probes"), read_probes) &&
           read_part(reader, sil_json_member(&object, "deposits"), read_deposits) &&
           read_part(reader, unless_overridden(reader, &object, "initial"), read_initial) &&
           read_diffusion(reader, &object) &&
           read_part(reader, sil_json_member(&object, "agents"), read_agents_species) &&
           read_part(reader, unless_overridden(reader, &object, "reactions"), sil_read_reactions);
}

// The file's object, and then each override's.
static bool read_with_overrides(sil_field_reader reader, const sil_json *object,
                                bool (*read)(const sil_field_reader *reader, sil_json object)) {
    bool ok = read_part(&reader, *object, read);
    reader.directory = ".";
    reader.is_override = true;
    for (size_t i = 0; ok && i < reader.options->override_count; i++) {
        const char *const override = reader.options->overrides[i];
        if (sil_is_override_of(override, "field")) {
            reader.override = override;
            cJSON *const tree = sil_parse_override(override, reader.error);
            const sil_json root = {.item = tree};
            ok = tree != NULL && read_part(&reader, sil_json_member(&root, "field"), read);
            cJSON_Delete(tree);
            if (!ok) {
                sil_blame_override(override, reader.error);
            }
        }
    }
    return ok;
}

bool sil_read_field(const sil_json *object, const char *directory, const sil_load_options *options,
                    sil_scene_file *scene, sil_error *error) {
    const sil_field_reader reader = {
        .directory = directory, .options = options, .scene = scene, .error = error};
    // The size must be known to be within the limit before a grid is allocated.
    return read_with_overrides(reader, object, read_settings) &&
           sil_validate_field_def(&scene->def.field, error) &&
           read_with_overrides(reader, object, read_species) &&
           (scene->def.field.species_count == 0 ||
            sil_validate_field_def(&scene->def.field, error)) &&
           read_with_overrides(reader, object, read_lists_and_grids);
}

bool sil_load_species_grid(const char *path, const sil_load_options *options, size_t species,
                           sil_scene_file *scene, sil_error *error) {
    sil_field_def def = scene->def.field;
    double *const cells = calloc(sil_grid_count(shape_of(&def)), sizeof *cells);
    if (cells == NULL) {
        return SIL_FAIL_MEMORY(error, "%s: not enough memory for its cells", path);
    }
    sil_species list[SIL_MAX_SPECIES];
    if (def.species_count > 0) {
        def.species = memcpy(list, def.species, def.species_count * sizeof *list);
    }
    *(def.species_count > 0 ? &list[species].initial : &def.initial) = cells;
    if (!sil_read_grid(path, shape_of(&def), options, cells, error) ||
        !(sil_validate_field_def(&def, error) || SIL_FAIL_IN(error, "%s: ", path))) {
        free(cells);
        return false;
    }
    if (def.species_count == 0) {
        free(scene->initial);
        scene->def.field.initial = scene->initial = cells;
        return true;
    }
    // The definition may point to species that are the caller's, and so they are copied.
    const bool ok = sil_own_chemistry(scene, &def, error);
    free(cells);
    return ok;
}

bool sil_load_initial_grid_with(const char *path, const sil_load_options *options,
                                sil_scene_file *scene, sil_error *error) {
    return sil_load_species_grid(path, options, 0, scene, error);
}

bool sil_load_initial_grid(const char *path, sil_scene_file *scene, sil_error *error) {
    const sil_load_options options = sil_default_load_options();
    return sil_load_initial_grid_with(path, &options, scene, error);
}
