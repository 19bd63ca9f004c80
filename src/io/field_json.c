#include "io/field_json.h"

#include <stdlib.h>

#include "io/effect_file.h"
#include "io/grid_file.h"

// An override may give the keys from here on, which are plain settings.
enum { FIRST_SETTING = 2 };

static const char *const field_keys[] = {"initial", "deposits",      "width",          "height",
                                         "spacing", "tick_duration", "humidity",       "diffusion",
                                         "decay",   "wind",          "deposit_amount", "capacity",
                                         NULL};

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

static bool read_settings(const sil_json *object, sil_field_def *def, sil_error *error) {
    return read_side(sil_json_member(object, "width"), &def->width, error) &&
           read_side(sil_json_member(object, "height"), &def->height, error) &&
           sil_json_double(sil_json_member(object, "spacing"), &def->spacing, error) &&
           sil_json_double(sil_json_member(object, "tick_duration"), &def->tick_duration, error) &&
           sil_json_double(sil_json_member(object, "deposit_amount"), &def->deposit_amount,
                           error) &&
           sil_json_double(sil_json_member(object, "capacity"), &def->capacity, error) &&
           read_climate(object, &def->climate, error);
}

static bool apply_override(const char *override, sil_field_def *def, sil_error *error) {
    cJSON *const tree = sil_parse_override(override, error);
    const sil_json root = {.item = tree};
    const sil_json object = sil_json_member(&root, "field");
    const bool ok = tree != NULL &&
                    sil_json_check_object(&object, field_keys + FIRST_SETTING, error) &&
                    read_settings(&object, def, error);
    cJSON_Delete(tree);
    if (!ok) {
        sil_blame_override(override, error);
    }
    return ok;
}

static bool read_deposit(const sil_json *object, sil_scheduled_deposit *deposit, sil_error *error) {
    int64_t tick = 1;
    const bool ok =
        sil_json_check_object(object, (const char *[]){"tick", "position", NULL}, error) &&
        sil_json_whole(sil_json_member(object, "tick"), 1, INT64_C(1) << 53, &tick, error) &&
        sil_json_double_pair(sil_json_member(object, "position"), "[x, z]", &deposit->x,
                             &deposit->z, error);
    deposit->tick = (uint64_t)tick;
    return ok;
}

static bool read_deposits(sil_json array, sil_scene_file *scene, sil_error *error) {
    if (array.item != NULL && !cJSON_IsArray(array.item)) {
        return SIL_JSON_FAIL(&array, error, "expected [{\"tick\": n, \"position\": [x, z]}, ...]");
    }
    const size_t count = sil_json_length(&array);
    if (count == 0) {
        return true;
    }
    scene->deposits = calloc(count, sizeof *scene->deposits);
    if (scene->deposits == NULL) {
        return SIL_FAIL(error, "not enough memory for %zu deposits", count);
    }
    scene->def.deposits = scene->deposits;
    scene->def.deposit_count = count;
    for (sil_json at = sil_json_first(&array); at.item != NULL; at = sil_json_next(at)) {
        if (!read_deposit(&at, &scene->deposits[at.index], error)) {
            return false;
        }
    }
    return true;
}

static size_t cell_count(const sil_field_def *def) {
    return (size_t)def->width * (size_t)def->height;
}

static double *allocate_cells(const sil_field_def *def, sil_error *error) {
    double *const cells = calloc(cell_count(def), sizeof *cells);
    if (cells == NULL) {
        sil_set_error(error, "not enough memory for %zu cells", cell_count(def));
    }
    return cells;
}

bool sil_load_initial_grid(const char *path, sil_scene_file *scene, sil_error *error) {
    sil_field_def def = scene->def.field;
    double *const cells = allocate_cells(&def, error);
    if (cells == NULL) {
        return SIL_FAIL_IN(error, "%s: ", path);
    }
    def.initial = cells;
    if (!sil_read_grid(path, def.width, def.height, cells, error) ||
        !(sil_validate_field_def(&def, error) || SIL_FAIL_IN(error, "%s: ", path))) {
        free(cells);
        return false;
    }
    free(scene->initial);
    scene->initial = cells;
    scene->def.field = def;
    return true;
}

static bool read_initial_file(sil_json value, const char *directory,
                              const sil_load_options *options, sil_scene_file *scene,
                              sil_error *error) {
    char name[SIL_PATH_CAPACITY];
    char path[SIL_PATH_CAPACITY];
    if (!sil_json_string(value, name, sizeof name, error)) {
        return false;
    }
    if (!sil_join_path(directory, name, path, error)) {
        return SIL_JSON_FAIL_IN(&value, ": ", error);
    }
    sil_announce_file(options, path);
    return sil_load_initial_grid(path, scene, error) || SIL_JSON_FAIL_IN(&value, ": ", error);
}

static bool read_initial_array(sil_json array, sil_scene_file *scene, sil_error *error) {
    sil_field_def *const def = &scene->def.field;
    if (!cJSON_IsArray(array.item) || cJSON_IsArray(array.item->child)) {
        return SIL_JSON_FAIL(&array, error,
                             "expected a flat array of numbers or a grid file's path");
    }
    if (sil_json_length(&array) != cell_count(def)) {
        return SIL_FAIL(error, "field.initial has %zu values; expected %zu, for %d by %d cells",
                        sil_json_length(&array), cell_count(def), def->width, def->height);
    }
    scene->initial = allocate_cells(def, error);
    if (scene->initial == NULL) {
        return false;
    }
    def->initial = scene->initial;
    for (sil_json at = sil_json_first(&array); at.item != NULL; at = sil_json_next(at)) {
        if (!sil_json_double(at, &scene->initial[at.index], error)) {
            return false;
        }
    }
    return true;
}

bool sil_read_field(const sil_json *object, const char *directory, const sil_load_options *options,
                    sil_scene_file *scene, sil_error *error) {
    sil_field_def *const def = &scene->def.field;
    if (!sil_json_check_object(object, field_keys, error) || !read_settings(object, def, error)) {
        return false;
    }
    for (size_t i = 0; i < options->override_count; i++) {
        const char *const override = options->overrides[i];
        if (sil_is_field_override(override) && !apply_override(override, def, error)) {
            return false;
        }
    }
    // The size must be known to be within the limit before a grid is allocated.
    if (!sil_validate_field_def(def, error) ||
        !read_deposits(sil_json_member(object, "deposits"), scene, error)) {
        return false;
    }
    const sil_json initial = sil_json_member(object, "initial");
    if (cJSON_IsString(initial.item)) {
        return read_initial_file(initial, directory, options, scene, error);
    }
    return initial.item == NULL || read_initial_array(initial, scene, error);
}
