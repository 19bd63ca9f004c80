#include "io/json/table_json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTBEGIN(misc-no-recursion): a group is a table inside a table.

static size_t gather_keys(const sil_table *table, sil_names *keys, size_t count) {
    for (const sil_setting *row = table->rows; row < table->rows + table->count; row++) {
        if (row->type == SIL_SETTING_GROUP) {
            count = gather_keys(row->group, keys, count);
        } else if (row->written != SIL_WRITTEN_NEVER && count < SIL_MOST_NAMES) {
            keys->names[count++] = row->name;
        }
    }
    return count;
}

sil_names sil_keys_in(const sil_table *table) {
    sil_names keys = {{NULL}};
    gather_keys(table, &keys, 0);
    return keys;
}

bool sil_blame_within(const sil_json *value, sil_error *error) {
    if (error == NULL || value->item == NULL) {
        return false;
    }
    const char *const joint = error->field[0] == '\0' || error->field[0] == '[' ? "" : ".";
    char path[2 * SIL_ERROR_FIELD_CAPACITY];
    if (value->item->string != NULL) {
        snprintf(path, sizeof path, "%.32s%s%s", value->item->string, joint, error->field);
    } else {
        snprintf(path, sizeof path, "[%zu]%s%s", value->index, joint, error->field);
    }
    return sil_blame_field(error, path);
}

static bool read_whole(sil_json value, const sil_setting *row, void *record, sil_error *error) {
    const double min = row->type == SIL_SETTING_TICK ? 1 : row->min;
    int64_t whole = 0;
    if (!sil_json_whole(value, (int64_t)min, (int64_t)fmin(row->max, 0x1p53), &whole, error)) {
        return false;
    }
    sil_set_number(row, record, 0, (double)whole);
    return true;
}

static bool read_setting(sil_json value, const sil_setting *row, void *record, sil_error *error) {
    void *const member = (char *)record + row->offset;
    switch (row->type) {
    case SIL_SETTING_TEXT:
        return sil_json_string(value, member, row->size, error);
    case SIL_SETTING_BOOL:
        return sil_json_bool(value, member, error);
    case SIL_SETTING_SEED:
        return sil_json_uint64(value, member, error);
    case SIL_SETTING_CHOICE:
        return sil_json_choice(value, row->choices, member, error);
    case SIL_SETTING_INT32:
    case SIL_SETTING_UINT32:
    case SIL_SETTING_TICK:
        return read_whole(value, row, record, error);
    case SIL_SETTING_FLOAT:
        return sil_json_float(value, member, error);
    case SIL_SETTING_DOUBLE:
        return sil_json_double(value, member, error);
    case SIL_SETTING_FLOAT_PAIR:
        return sil_json_vec2(value, "[x, y]", member, error);
    case SIL_SETTING_DOUBLE_PAIR:
        return sil_json_double_pair(value, "[x, z]", member, (double *)member + 1, error);
    case SIL_SETTING_CUSTOM:
    case SIL_SETTING_GROUP:
    case SIL_SETTING_INDEX:
        break;
    }
    return true;
}

bool sil_read_other_settings(const sil_json *object, const sil_table *table, const cJSON *skipped,
                             void *record, sil_error *error) {
    bool ok = true;
    for (const sil_setting *row = table->rows; ok && row < table->rows + table->count; row++) {
        const sil_json value = sil_json_member(object, row->name);
        ok = row->type == SIL_SETTING_GROUP
                 ? sil_read_other_settings(object, row->group, skipped,
                                           (char *)record + row->offset, error)
                 : value.item == NULL || value.item == skipped ||
                       read_setting(value, row, record, error) || sil_blame_within(&value, error);
    }
    return ok;
}

bool sil_read_checked_settings(const sil_json *object, const sil_table *table, void *record,
                               sil_error *error) {
    return sil_read_other_settings(object, table, NULL, record, error);
}

bool sil_read_settings(const sil_json *object, const sil_table *table, void *record,
                       sil_error *error) {
    const sil_names keys = sil_keys_in(table);
    return sil_json_check_object(object, keys.names, error) &&
           sil_read_checked_settings(object, table, record, error);
}

void *sil_allocate_items(const sil_json *array, size_t item_size, const char *form,
                         sil_error *error) {
    if (!cJSON_IsArray(array->item)) {
        sil_json_set_error(array, error, "expected [%s, ...]", form);
        return NULL;
    }
    void *const items = calloc(sil_json_length(array) + 1, item_size);
    if (items == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "not enough memory for the list");
        sil_json_prefix_error(array, ": ", error);
    }
    return items;
}

void *sil_read_list(const sil_json *array, const sil_table *table, const char *form, size_t *count,
                    sil_error *error) {
    char *const records = sil_allocate_items(array, table->record_size, form, error);
    *count = sil_json_length(array);
    for (sil_json at = sil_json_first(array); records != NULL && at.item != NULL;
         at = sil_json_next(at)) {
        void *const record = records + at.index * table->record_size;
        sil_set_defaults(table, record);
        if (!sil_read_settings(&at, table, record, error)) {
            sil_blame_within(&at, error);
            free(records);
            return NULL;
        }
    }
    return records;
}

cJSON *sil_setting_to_json(const sil_setting *row, const void *record) {
    const void *const member = (const char *)record + row->offset;
    switch (row->type) {
    case SIL_SETTING_TEXT:
        return sil_json_new_string(member);
    case SIL_SETTING_BOOL:
        return sil_json_new_bool(*(const bool *)member);
    case SIL_SETTING_SEED:
    case SIL_SETTING_TICK:
        return sil_json_new_uint64(*(const uint64_t *)member);
    case SIL_SETTING_CHOICE:
        return sil_json_new_string(row->choices[*(const int32_t *)member]);
    case SIL_SETTING_INT32:
    case SIL_SETTING_UINT32:
        return sil_json_new_whole((int64_t)sil_get_number(row, record, 0));
    case SIL_SETTING_FLOAT:
        return sil_json_new_float(*(const float *)member);
    case SIL_SETTING_DOUBLE:
        return sil_json_new_double(*(const double *)member);
    case SIL_SETTING_FLOAT_PAIR:
        return sil_json_new_floats(member, 2);
    case SIL_SETTING_DOUBLE_PAIR:
        return sil_json_new_doubles(member, 2);
    case SIL_SETTING_CUSTOM:
    case SIL_SETTING_GROUP:
    case SIL_SETTING_INDEX:
        break;
    }
    return NULL;
}

static bool is_to_be_written(const sil_setting *row, const void *record, sil_effect_form form) {
    return row->written != SIL_WRITTEN_NEVER && row->type != SIL_SETTING_INDEX &&
           sil_setting_applies(row, record) &&
           (row->written == SIL_WRITTEN_ALWAYS || sil_is_changed(row, record) ||
            (row->written == SIL_WRITTEN_UNLESS_SHORT && form != SIL_FORM_SHORT));
}

// If a row that starts a line is left out, `starts_line` hands that on to the next one.
static void write_rows(cJSON *object, const sil_table *table, const void *record,
                       sil_effect_form form, bool *starts_line) {
    for (const sil_setting *row = table->rows; row < table->rows + table->count; row++) {
        *starts_line |= row->starts_line;
        if (row->type == SIL_SETTING_GROUP) {
            write_rows(object, row->group, (const char *)record + row->offset, form, starts_line);
        } else if (is_to_be_written(row, record, form)) {
            (*starts_line ? sil_json_add : sil_json_add_beside)(object, row->name,
                                                                sil_setting_to_json(row, record));
            *starts_line = false;
        }
    }
}

cJSON *sil_write_settings(cJSON *object, const sil_table *table, const void *record,
                          sil_effect_form form) {
    bool starts_line = true;
    write_rows(object, table, record, form, &starts_line);
    return object;
}

cJSON *sil_write_species_names(cJSON *object, const sil_table *table, const void *record,
                               const sil_field_def *field) {
    for (const sil_setting *row = table->rows; row < table->rows + table->count; row++) {
        if (row->type == SIL_SETTING_INDEX && field->species_count > 0 &&
            sil_setting_applies(row, record)) {
            const sil_species *const species =
                &field->species[(size_t)sil_get_number(row, record, 0)];
            sil_json_add_beside(object, row->name, sil_json_new_string(species->name));
        }
    }
    return object;
}

void sil_write_list(cJSON *object, const char *key, const sil_table *table, const void *records,
                    size_t count, const sil_field_def *field) {
    cJSON *const list =
        count > 0 ? sil_json_add(object, key, sil_json_new_array(SIL_JSON_MANY_LINES)) : NULL;
    for (size_t i = 0; i < count; i++) {
        const void *const record = (const char *)records + i * table->record_size;
        cJSON *const item = sil_json_add(list, NULL, sil_json_new_object(SIL_JSON_ONE_LINE));
        sil_write_settings(item, table, record, SIL_FORM_COMPLETE);
        sil_write_species_names(item, table, record, field);
    }
}

// NOLINTEND(misc-no-recursion)
