#include "io/json/grid_json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "field/field_table.h"
#include "field/region.h"
#include "io/json/effect_file.h"
#include "io/parse.h"

// Each may cost as much as the whole grid.
enum { MOST_MASKS = 16, MOST_REGIONS = 64 };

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

static bool parse_run(const char *word, size_t length, double *count, double *value) {
    const char *const star = memchr(word, '*', length);
    const size_t skipped = star != NULL ? (size_t)(star - word) + 1 : 0;
    *count = 1;
    return (star == NULL || sil_parse_decimal(word, skipped - 1, '.', count)) && *count >= 1 &&
           *count == floor(*count) &&
           sil_parse_decimal(word + skipped, length - skipped, '.', value) && isfinite(*value);
}

static bool read_row(const char *text, sil_grid_shape shape, double *row, sil_error *error) {
    double filled = 0;
    for (text += strspn(text, " "); *text != '\0'; text += strspn(text, " ")) {
        if (filled > shape.width) {
            return SIL_FAIL(error, "has more than %s values; expected %" PRId32,
                            sil_double_text(filled).text, shape.width);
        }
        const size_t length = strcspn(text, " ");
        double count;
        double value;
        if (!parse_run(text, length, &count, &value)) {
            return SIL_FAIL(error, "holds \"%s\"; expected a number, or COUNT*NUMBER as in 12*0.5",
                            sil_excerpt_of(text, length).text);
        }
        if (value < 0 && !shape.is_signed) {
            return SIL_FAIL(error, "holds %s; a value must be at least 0",
                            sil_double_text(value).text);
        }
        for (size_t i = 0; filled + count <= shape.width && i < (size_t)count; i++) {
            *row++ = value;
        }
        filled += count;
        text += length;
    }
    return filled == shape.width || SIL_FAIL(error, "has %s values; expected %" PRId32,
                                             sil_double_text(filled).text, shape.width);
}

static bool read_rows(sil_json rows, sil_grid_shape shape, double *cells, sil_error *error) {
    if (sil_json_length(&rows) != (size_t)shape.height) {
        sil_set_error(error,
                      "has %zu rows; expected %" PRId32 ", each a string of %" PRId32 " values",
                      sil_json_length(&rows), shape.height, shape.width);
        return SIL_JSON_FAIL_IN(&rows, " ", error);
    }
    for (sil_json at = sil_json_first(&rows); at.item != NULL; at = sil_json_next(at)) {
        if (!cJSON_IsString(at.item)) {
            return SIL_JSON_FAIL(&at, error,
                                 "expected a row as a string, such as \"12*0 0.25 3*1\"");
        }
        if (!read_row(at.item->valuestring, shape, cells + at.index * (size_t)shape.width, error)) {
            return SIL_JSON_FAIL_IN(&at, " ", error);
        }
    }
    return true;
}

static bool read_grid_file(sil_json value, sil_grid_shape shape, const char *directory,
                           const sil_load_options *options, double *cells, sil_error *error) {
    char name[SIL_PATH_CAPACITY];
    char path[SIL_PATH_CAPACITY];
    if (!sil_json_string(value, name, sizeof name, error)) {
        return false;
    }
    if (!sil_join_path(directory, name, path, error)) {
        return SIL_JSON_FAIL_IN(&value, ": ", error);
    }
    sil_announce_file(options, path);
    return sil_read_grid(path, shape, options, cells, error) ||
           SIL_JSON_FAIL_IN(&value, ": ", error);
}

static bool read_array(sil_json value, sil_grid_shape shape, double *cells, sil_error *error) {
    if (!cJSON_IsArray(value.item) || cJSON_IsArray(value.item->child)) {
        return SIL_JSON_FAIL(
            &value, error,
            "expected a flat array of numbers or a grid file's path, or rows as strings");
    }
    if (cJSON_IsString(value.item->child)) {
        return read_rows(value, shape, cells, error);
    }
    if (sil_json_length(&value) != sil_grid_count(shape)) {
        sil_set_error(error, "has %zu values; expected %zu, for %" PRId32 " by %" PRId32 " %s",
                      sil_json_length(&value), sil_grid_count(shape), shape.width, shape.height,
                      shape.is_signed ? "faces" : "cells");
        return SIL_JSON_FAIL_IN(&value, " ", error);
    }
    return sil_read_numbers(value, "numbers", cells, sil_grid_count(shape), error);
}

double *sil_read_grid_value(sil_json value, sil_grid_shape shape, const char *directory,
                            const sil_load_options *options, sil_error *error) {
    double *const cells = calloc(sil_grid_count(shape), sizeof *cells);
    if (cells == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "not enough memory for %zu cells",
                         sil_grid_count(shape));
    } else if (cJSON_IsString(value.item)
                   ? !read_grid_file(value, shape, directory, options, cells, error)
                   : !read_array(value, shape, cells, error)) {
        free(cells);
        return NULL;
    }
    return cells;
}

bool sil_read_region(const sil_json *object, sil_region *region, sil_error *error) {
    static const char *const forms[] = {"[x0, z0, x1, z1]", "[x, z, radius]",
                                        "[x0, z0, x1, z1, radius]"};
    static const size_t counts[] = {4, 3, 5};
    sil_region_type type = SIL_REGION_RECT;
    while (type < SIL_REGION_STROKE &&
           sil_json_member(object, sil_region_words[type]).item == NULL) {
        type++;
    }
    double n[5] = {0};
    const bool ok = sil_read_numbers(sil_json_member(object, sil_region_words[type]), forms[type],
                                     n, counts[type], error);
    *region = type == SIL_REGION_DISC ? (sil_region){type, n[0], n[1], .radius = n[2]}
                                      : (sil_region){type, n[0], n[1], n[2], n[3], n[4]};
    return ok;
}

static bool read_amount(sil_json value, double *number, sil_error *error) {
    return sil_json_double(value, number, error) &&
           (*number >= 0 || SIL_JSON_FAIL(&value, error, "it must be at least 0"));
}

// An object with "value" and one other of `keys`. `form` shows it in a message.
static bool read_value_of(const sil_json *object, const char *const *keys, const char *form,
                          double *number, sil_error *error) {
    const sil_json value = sil_json_member(object, "value");
    return sil_json_check_object(object, keys, error) &&
           ((value.item != NULL && cJSON_GetArraySize(object->item) == 2) ||
            SIL_JSON_FAIL(object, error, "expected %s", form)) &&
           read_amount(value, number, error);
}

static bool fill_region(const sil_json *object, const sil_field_def *field, double *cells,
                        sil_error *error) {
    static const char *const keys[] = {"rect", "disc", "line", "value", NULL};
    double value = 0;
    sil_region region;
    if (!read_value_of(object, keys, "a value, and exactly one of rect, disc, line", &value,
                       error) ||
        !sil_read_region(object, &region, error)) {
        return false;
    }
    if (!sil_check_settings(&sil_region_table, &region, error)) {
        return SIL_JSON_FAIL_IN(object, ": ", error);
    }
    const sil_cell_box box = sil_region_box(field, &region);
    for (int32_t z = box.bottom; z <= box.top; z++) {
        for (int32_t x = box.left; x <= box.right; x++) {
            if (sil_region_holds(field, &region, x, z)) {
                cells[(size_t)z * (size_t)field->width + (size_t)x] = value;
            }
        }
    }
    return true;
}

double *sil_read_grid_of_regions(const sil_json *object, const sil_field_def *field,
                                 sil_error *error) {
    static const char *const keys[] = {"value", "regions", NULL};
    const sil_json regions = sil_json_member(object, "regions");
    double value = 0;
    if (cJSON_IsNumber(object->item)
            ? !read_amount(*object, &value, error)
            : !read_value_of(
                  object, keys,
                  "{\"value\": v, \"regions\": [{\"rect\": [x0, z0, x1, z1], \"value\": v}, ...]}",
                  &value, error)) {
        return NULL;
    }
    if (regions.item != NULL &&
        (!cJSON_IsArray(regions.item) || sil_json_length(&regions) > MOST_REGIONS)) {
        sil_json_set_error(&regions, error, "expected a list of at most %d regions", MOST_REGIONS);
        return NULL;
    }
    const size_t count = (size_t)field->width * (size_t)field->height;
    double *const cells = calloc(count, sizeof *cells);
    if (cells == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "not enough memory for %zu cells", count);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        cells[i] = value;
    }
    for (sil_json at = sil_json_first(&regions); at.item != NULL; at = sil_json_next(at)) {
        if (!fill_region(&at, field, cells, error)) {
            free(cells);
            return NULL;
        }
    }
    return cells;
}

bool sil_read_mask(sil_json value, const sil_field_def *field, const char *directory,
                   const sil_load_options *options, uint8_t *solid, sil_error *error) {
    const sil_grid_shape shape = {field->width, field->height, .is_mask = true};
    double *const cells = sil_read_grid_value(value, shape, directory, options, error);
    if (cells == NULL) {
        return false;
    }
    bool is_negative = false;
    for (size_t i = 0; i < sil_grid_count(shape); i++) {
        is_negative |= cells[i] < 0;
        solid[i] |= cells[i] != 0;
    }
    free(cells);
    return !is_negative || SIL_JSON_FAIL(&value, error, "its values must be at least 0");
}

bool sil_check_mask_count(const sil_json *array, sil_error *error) {
    size_t count = 0;
    for (sil_json at = sil_json_first(array); at.item != NULL; at = sil_json_next(at)) {
        count += sil_json_member(&at, "mask").item != NULL;
    }
    if (count <= MOST_MASKS) {
        return true;
    }
    sil_set_error_as(error, SIL_ERROR_TOO_LARGE, "has %zu masks; expected at most %d", count,
                     MOST_MASKS);
    return SIL_JSON_FAIL_IN(array, " ", error);
}
