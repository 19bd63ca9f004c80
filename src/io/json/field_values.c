#include <inttypes.h>
#include <stdlib.h>

#include "io/json/effect_file.h"
#include "io/json/field_parts.h"
#include "io/json/grid_runs.h"

static bool read_grid_file(const sil_field_reader *reader, sil_json value, sil_grid_shape shape,
                           double *cells) {
    char name[SIL_PATH_CAPACITY];
    char path[SIL_PATH_CAPACITY];
    if (!sil_json_string(value, name, sizeof name, reader->error)) {
        return false;
    }
    if (!sil_join_path(reader->directory, name, path, reader->error)) {
        return SIL_JSON_FAIL_IN(&value, ": ", reader->error);
    }
    sil_announce_file(reader->options, path);
    return sil_read_grid(path, shape, reader->options, cells, reader->error) ||
           SIL_JSON_FAIL_IN(&value, ": ", reader->error);
}

static bool read_grid(const sil_field_reader *reader, sil_json value, sil_grid_shape shape,
                      double *cells) {
    sil_error *const error = reader->error;
    if (cJSON_IsString(value.item)) {
        return read_grid_file(reader, value, shape, cells);
    }
    if (!cJSON_IsArray(value.item) || cJSON_IsArray(value.item->child)) {
        return SIL_JSON_FAIL(
            &value, error,
            "expected a flat array of numbers or a grid file's path, or rows as strings");
    }
    if (cJSON_IsString(value.item->child)) {
        return sil_read_grid_runs(value, shape, cells, error);
    }
    if (sil_json_length(&value) != sil_grid_count(shape)) {
        sil_set_error(error, "has %zu values; expected %zu, for %" PRId32 " by %" PRId32 " %s",
                      sil_json_length(&value), sil_grid_count(shape), shape.width, shape.height,
                      shape.is_signed ? "faces" : "cells");
        return SIL_JSON_FAIL_IN(&value, " ", error);
    }
    return sil_read_numbers(value, "numbers", cells, sil_grid_count(shape), error);
}

double *sil_read_grid_value(const sil_field_reader *reader, sil_json value, sil_grid_shape shape) {
    double *const cells = calloc(sil_grid_count(shape), sizeof *cells);
    if (cells == NULL) {
        sil_set_error_as(reader->error, SIL_ERROR_MEMORY, "not enough memory for %zu cells",
                         sil_grid_count(shape));
    } else if (!read_grid(reader, value, shape, cells)) {
        free(cells);
        return NULL;
    }
    return cells;
}

void *sil_allocate_items(const sil_json *array, size_t item_size, const char *form,
                         sil_error *error) {
    if (!cJSON_IsArray(array->item)) {
        sil_json_set_error(array, error, "expected [%s, ...]", form);
        return NULL;
    }
    void *const items = calloc(sil_json_length(array) + 1, item_size);
    if (items == NULL) {
        sil_json_set_error(array, error, "there is not enough memory for it");
    }
    return items;
}

bool sil_read_numbers(sil_json array, const char *form, double *numbers, size_t count,
                      sil_error *error) {
    if (sil_json_length(&array) != count) {
        return SIL_JSON_FAIL(&array, error, "expected %s", form);
    }
    for (sil_json at = sil_json_first(&array); at.item != NULL; at = sil_json_next(at)) {
        if (!sil_json_double(at, &numbers[at.index], error)) {
            return false;
        }
    }
    return true;
}
