#include "io/json/field_json.h"

#include <stdlib.h>
#include <string.h>

#include "io/json/effect_file.h"
#include "io/json/effect_override.h"
#include "io/json/field_parts.h"

const char *const sil_field_json_keys[] = {
    "width",  "height",         "spacing",  "tick_duration", "humidity", "diffusion", "decay",
    "wind",   "deposit_amount", "capacity", "edges",         "flow",     "walls",     "sources",
    "probes", "agents",         "deposits", "initial",       NULL};

static bool read_side(sil_json value, int32_t *side, sil_error *error) {
    int64_t cells = *side;
    const bool ok = sil_json_whole(value, 1, SIL_MAX_CELLS, &cells, error);
    *side = (int32_t)cells;
    return ok;
}

static bool read_climate(const sil_json *object, sil_climate *climate, sil_error *error) {
    const sil_json humidity = sil_json_member(object, "humidity");
    const sil_json diffusion = sil_json_member(object, "diffusion");
    const sil_json decay = sil_json_member(object, "decay");
    const bool has_rates = diffusion.item != NULL || decay.item != NULL;
    if (humidity.item != NULL && has_rates) {
        return SIL_FAIL(error,
                        "field.humidity and field.%s are both given; expected either humidity, or "
                        "diffusion and decay",
                        diffusion.item != NULL ? "diffusion" : "decay");
    }
    if (humidity.item != NULL || has_rates) {
        climate->from_humidity = !has_rates;
    }
    return sil_json_double(humidity, &climate->humidity, error) &&
           sil_json_double(diffusion, &climate->diffusion, error) &&
           sil_json_double(decay, &climate->decay, error) &&
           sil_json_double_pair(sil_json_member(object, "wind"), "[x, z]", &climate->wind_x,
                                &climate->wind_z, error);
}

static bool read_settings(const sil_field_reader *reader, const sil_json *object) {
    sil_field_def *const def = &reader->scene->def.field;
    sil_error *const error = reader->error;
    return sil_json_check_object(object, sil_field_json_keys, error) &&
           read_side(sil_json_member(object, "width"), &def->width, error) &&
           read_side(sil_json_member(object, "height"), &def->height, error) &&
           sil_json_double(sil_json_member(object, "spacing"), &def->spacing, error) &&
           sil_json_double(sil_json_member(object, "tick_duration"), &def->tick_duration, error) &&
           sil_json_double(sil_json_member(object, "deposit_amount"), &def->deposit_amount,
                           error) &&
           sil_json_double(sil_json_member(object, "capacity"), &def->capacity, error) &&
           read_climate(object, &def->climate, error) &&
           sil_read_edges(reader, sil_json_member(object, "edges")) &&
           sil_read_agents(reader, sil_json_member(object, "agents"));
}

static sil_grid_shape shape_of(const sil_field_def *def) {
    return (sil_grid_shape){.width = def->width, .height = def->height};
}

static void adopt_initial(sil_scene_file *scene, double *cells) {
    free(scene->initial);
    scene->def.field.initial = scene->initial = cells;
}

bool sil_load_initial_grid_with(const char *path, const sil_load_options *options,
                                sil_scene_file *scene, sil_error *error) {
    sil_field_def def = scene->def.field;
    double *const cells = calloc(sil_grid_count(shape_of(&def)), sizeof *cells);
    if (cells == NULL) {
        return SIL_FAIL_MEMORY(error, "%s: not enough memory for its cells", path);
    }
    def.initial = cells;
    if (!sil_read_grid(path, shape_of(&def), options, cells, error) ||
        !(sil_validate_field_def(&def, error) || SIL_FAIL_IN(error, "%s: ", path))) {
        free(cells);
        return false;
    }
    adopt_initial(scene, cells);
    return true;
}

bool sil_load_initial_grid(const char *path, sil_scene_file *scene, sil_error *error) {
    const sil_load_options options = sil_default_load_options();
    return sil_load_initial_grid_with(path, &options, scene, error);
}

static bool read_initial(const sil_field_reader *reader, sil_json value) {
    if (value.item == NULL) {
        return true;
    }
    double *const cells = sil_read_grid_value(reader, value, shape_of(&reader->scene->def.field));
    adopt_initial(reader->scene, cells);
    return cells != NULL;
}

// A file's grid that an override replaces need not fit the field, or exist.
static sil_json grids_of(const sil_field_reader *reader, const sil_json *object, const char *key) {
    char start[32];
    const size_t length = (size_t)snprintf(start, sizeof start, "field.%s=", key);
    for (size_t i = 0; !reader->is_override && i < reader->options->override_count; i++) {
        if (strncmp(reader->options->overrides[i], start, length) == 0) {
            return (sil_json){0};
        }
    }
    return sil_json_member(object, key);
}

static bool read_parts(const sil_field_reader *reader, const sil_json *object) {
    return sil_read_flow(reader, sil_json_member(object, "flow")) &&
           sil_read_walls(reader, grids_of(reader, object, "walls")) &&
           sil_read_sources(reader, sil_json_member(object, "sources")) &&
           sil_read_probes(reader, sil_json_member(object, "probes")) &&
           sil_read_deposits(reader, sil_json_member(object, "deposits")) &&
           read_initial(reader, grids_of(reader, object, "initial"));
}

// The file's object, and then each override's.
static bool read_layers(sil_field_reader reader, const sil_json *object,
                        bool (*read)(const sil_field_reader *reader, const sil_json *object)) {
    bool ok = read(&reader, object);
    reader.directory = ".";
    reader.is_override = true;
    for (size_t i = 0; ok && i < reader.options->override_count; i++) {
        const char *const override = reader.options->overrides[i];
        if (sil_is_field_override(override)) {
            cJSON *const tree = sil_parse_override(override, reader.error);
            const sil_json root = {.item = tree};
            const sil_json field = sil_json_member(&root, "field");
            ok = tree != NULL && read(&reader, &field);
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
    return read_layers(reader, object, read_settings) &&
           sil_validate_field_def(&scene->def.field, error) &&
           read_layers(reader, object, read_parts);
}
