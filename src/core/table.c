#include "core/table.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// NOLINTBEGIN(misc-no-recursion): a group is a table inside a table.

static const void *member_of(const sil_setting *row, const void *record) {
    return (const char *)record + row->offset;
}

static void *member_to_change(const sil_setting *row, void *record) {
    return (char *)record + row->offset;
}

int sil_count_numbers(const sil_setting *row) {
    return row->type < SIL_SETTING_BOOL ? 0 : row->type < SIL_SETTING_FLOAT_PAIR ? 1 : 2;
}

double sil_get_number(const sil_setting *row, const void *record, int index) {
    const void *const member = member_of(row, record);
    switch (row->type) {
    case SIL_SETTING_BOOL:
        return *(const bool *)member;
    case SIL_SETTING_CHOICE:
    case SIL_SETTING_INT32:
        return *(const int32_t *)member;
    case SIL_SETTING_UINT32:
        return *(const uint32_t *)member;
    case SIL_SETTING_SEED:
    case SIL_SETTING_TICK:
        return (double)*(const uint64_t *)member;
    case SIL_SETTING_INDEX:
        return (double)*(const size_t *)member;
    case SIL_SETTING_FLOAT:
    case SIL_SETTING_FLOAT_PAIR:
        return (double)((const float *)member)[index];
    default:
        return ((const double *)member)[index];
    }
}

void sil_set_number(const sil_setting *row, void *record, int index, double value) {
    void *const member = member_to_change(row, record);
    switch (row->type) {
    case SIL_SETTING_BOOL:
        *(bool *)member = value != 0;
        break;
    case SIL_SETTING_CHOICE:
    case SIL_SETTING_INT32:
        *(int32_t *)member = (int32_t)value;
        break;
    case SIL_SETTING_UINT32:
        *(uint32_t *)member = (uint32_t)value;
        break;
    case SIL_SETTING_SEED:
    case SIL_SETTING_TICK:
        *(uint64_t *)member = (uint64_t)value;
        break;
    case SIL_SETTING_INDEX:
        *(size_t *)member = (size_t)value;
        break;
    case SIL_SETTING_FLOAT:
    case SIL_SETTING_FLOAT_PAIR:
        ((float *)member)[index] = (float)value;
        break;
    default:
        ((double *)member)[index] = value;
    }
}

bool sil_is_changed(const sil_setting *row, const void *record) {
    bool is_changed = row->type == SIL_SETTING_TEXT && *(const char *)member_of(row, record) != 0;
    for (int i = 0; i < sil_count_numbers(row); i++) {
        const double value = sil_get_number(row, record, i);
        is_changed |=
            value != row->default_value || !signbit(value) != !signbit(row->default_value);
    }
    return is_changed;
}

void sil_set_defaults(const sil_table *table, void *record) {
    for (const sil_setting *row = table->rows; row < table->rows + table->count; row++) {
        if (row->type == SIL_SETTING_GROUP) {
            sil_set_defaults(row->group, member_to_change(row, record));
        }
        for (int i = 0; i < sil_count_numbers(row); i++) {
            sil_set_number(row, record, i, row->default_value);
        }
    }
}

void sil_set_key_error(sil_error *error, const char *key, const char *format, ...) {
    char rest[SIL_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rest, sizeof rest, format, arguments);
    va_end(arguments);
    sil_set_error(error, "%s %s", key, rest);
    sil_blame_field(error, key);
}

void sil_prefix_key(sil_error *error, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    char path[2 * SIL_ERROR_FIELD_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, SIL_ERROR_FIELD_CAPACITY, format, arguments);
    va_end(arguments);
    sil_prefix_error(error, "%s", path);
    memcpy(path + strlen(path), error->field, sizeof error->field);
    sil_blame_field(error, path);
}

// `start` is such as "is 3; it".
static bool refuse_number(const char *key, const char *start, double min, double max,
                          sil_error *error) {
    if (max < DBL_MAX) {
        return SIL_FAIL_KEY(error, key, "%s must be from %s to %s", start,
                            sil_double_text(min).text, sil_double_text(max).text);
    }
    return min > -DBL_MAX ? SIL_FAIL_KEY(error, key, "%s must be finite and at least %s", start,
                                         sil_double_text(min).text)
                          : SIL_FAIL_KEY(error, key, "%s must be finite", start);
}

bool sil_check_number(const char *key, double value, double min, double max, sil_error *error) {
    if (value >= min && value <= max) {
        return true;
    }
    char start[64];
    snprintf(start, sizeof start, "is %s; it", sil_double_text(value).text);
    return refuse_number(key, start, min, max, error);
}

static sil_number_text number_text(const sil_setting *row, double value) {
    return row->type == SIL_SETTING_FLOAT || row->type == SIL_SETTING_FLOAT_PAIR
               ? sil_float_text((float)value)
               : sil_double_text(value);
}

int sil_count_choices(const sil_setting *row) {
    int count = 0;
    while (row->choices[count] != NULL) {
        count++;
    }
    return count;
}

static bool check_setting(const sil_setting *row, const void *record, sil_error *error) {
    if (row->type == SIL_SETTING_GROUP) {
        return sil_check_settings(row->group, member_of(row, record), error);
    }
    if (row->type < SIL_SETTING_CHOICE ||
        !(row->is_always_checked || sil_setting_applies(row, record))) {
        return true;
    }
    const double first = sil_get_number(row, record, 0);
    if (row->type == SIL_SETTING_CHOICE) {
        const int last = sil_count_choices(row) - 1;
        return (first >= 0 && first <= last) ||
               SIL_FAIL_KEY(error, row->name, "is %.0f; it must be from 0 (%s) to %d (%s)", first,
                            row->choices[0], last, row->choices[last]);
    }
    const double second = sil_get_number(row, record, sil_count_numbers(row) - 1);
    if (first >= row->min && first <= row->max && second >= row->min && second <= row->max) {
        return true;
    }
    char start[96];
    if (sil_count_numbers(row) == 2) {
        snprintf(start, sizeof start, "is [%s, %s]; both numbers", number_text(row, first).text,
                 number_text(row, second).text);
    } else {
        snprintf(start, sizeof start, "is %s; it", number_text(row, first).text);
    }
    return refuse_number(row->name, start, row->min, row->max, error);
}

bool sil_check_settings(const sil_table *table, const void *record, sil_error *error) {
    for (const sil_setting *row = table->rows; row < table->rows + table->count; row++) {
        if (!check_setting(row, record, error)) {
            return false;
        }
    }
    return true;
}

bool sil_check_list(const char *key, const void *items, size_t count, size_t most,
                    sil_error *error) {
    if (items == NULL && count > 0) {
        return SIL_FAIL_KEY(error, key, "is NULL; its count must then be 0");
    }
    if (count <= most) {
        return true;
    }
    sil_set_error_as(error, SIL_ERROR_TOO_LARGE,
                     "%s would have %" PRIu64 " entries; at most %" PRIu64 " are allowed", key,
                     (uint64_t)count, (uint64_t)most);
    return sil_blame_field(error, key);
}

static void put_setting(sil_writer *writer, const sil_setting *row, const void *record) {
    const void *const member = member_of(row, record);
    switch (row->type) {
    case SIL_SETTING_GROUP:
        sil_put_by_table(writer, row->group, member, 1);
        break;
    case SIL_SETTING_TEXT:
        sil_put_text(writer, member);
        break;
    case SIL_SETTING_BOOL:
        sil_put_word(writer, *(const bool *)member);
        break;
    case SIL_SETTING_CHOICE:
    case SIL_SETTING_INT32:
    case SIL_SETTING_UINT32:
        sil_put_word(writer, *(const uint32_t *)member);
        break;
    case SIL_SETTING_SEED:
    case SIL_SETTING_TICK:
        sil_put_word(writer, *(const uint64_t *)member);
        break;
    case SIL_SETTING_INDEX:
        sil_put_word(writer, *(const size_t *)member);
        break;
    case SIL_SETTING_FLOAT_PAIR:
        sil_put_vec2(writer, *(const sil_vec2 *)member);
        break;
    default:
        for (int i = 0; i < sil_count_numbers(row); i++) {
            sil_put_double(writer, sil_get_number(row, record, i));
        }
    }
}

static void take_setting(sil_reader *reader, const sil_setting *row, void *record) {
    void *const member = member_to_change(row, record);
    switch (row->type) {
    case SIL_SETTING_GROUP:
        sil_take_by_table(reader, row->group, member, 1);
        break;
    case SIL_SETTING_TEXT:
        sil_take_text(reader, member, row->size);
        break;
    case SIL_SETTING_BOOL:
        *(bool *)member = sil_take_bool(reader);
        break;
    case SIL_SETTING_CHOICE:
        *(uint32_t *)member =
            (uint32_t)sil_take_at_most(reader, (uint64_t)sil_count_choices(row) - 1);
        break;
    case SIL_SETTING_INT32:
    case SIL_SETTING_UINT32:
        *(uint32_t *)member = (uint32_t)sil_take_at_most(
            reader, row->min < 0 ? UINT32_MAX : (uint64_t)fmin(row->max, UINT32_MAX));
        break;
    case SIL_SETTING_SEED:
    case SIL_SETTING_TICK:
        *(uint64_t *)member = sil_take_word(reader);
        break;
    case SIL_SETTING_INDEX:
        *(size_t *)member = (size_t)sil_take_at_most(reader, (uint64_t)row->max);
        break;
    case SIL_SETTING_FLOAT_PAIR:
        *(sil_vec2 *)member = sil_take_vec2(reader);
        break;
    default:
        for (int i = 0; i < sil_count_numbers(row); i++) {
            sil_set_number(row, record, i, sil_take_double(reader));
        }
    }
}

// The word that announces a setting saved by name. With its top bits set it is NaN as a number and
// too large as a count, so a reader that lacks the row refuses the record.
static uint64_t name_word(const sil_setting *row) {
    sil_writer hasher = {0};
    sil_put_text(&hasher, row->name);
    return sil_writer_checksum(&hasher) | UINT64_C(0xffff) << 48;
}

static bool is_saved_by_name(const sil_setting *row) {
    return row->saved_at == SIL_SAVED_BY_NAME && row->type != SIL_SETTING_CUSTOM;
}

// NULL past the last.
static const sil_setting *row_saved_at(const sil_table *table, int place) {
    for (const sil_setting *row = table->rows; row < table->rows + table->count; row++) {
        if (row->saved_at == place) {
            return row;
        }
    }
    return NULL;
}

void sil_put_some_settings(sil_writer *writer, const sil_table *table, const void *record,
                           int first, int last) {
    for (size_t i = 0; first == SIL_SAVED_BY_NAME && i < table->count; i++) {
        if (is_saved_by_name(&table->rows[i]) && sil_is_changed(&table->rows[i], record)) {
            sil_put_word(writer, name_word(&table->rows[i]));
            put_setting(writer, &table->rows[i], record);
        }
    }
    const sil_setting *row = NULL;
    for (int at = first > 1 ? first : 1; at <= last && (row = row_saved_at(table, at)); at++) {
        put_setting(writer, row, record);
    }
}

// The row whose name is the next word, which is then passed over, or NULL.
static const sil_setting *take_name(sil_reader *reader, const sil_table *table) {
    for (const sil_setting *row = table->rows; row < table->rows + table->count; row++) {
        sil_reader ahead = *reader;
        if (is_saved_by_name(row) && sil_take_word(&ahead) == name_word(row)) {
            *reader = ahead;
            return row;
        }
    }
    return NULL;
}

void sil_take_some_settings(sil_reader *reader, const sil_table *table, void *record, int first,
                            int last) {
    const sil_setting *row = NULL;
    if (first == SIL_SAVED_BY_NAME) {
        sil_set_defaults(table, record);
        while ((row = take_name(reader, table))) {
            take_setting(reader, row, record);
        }
    }
    for (int at = first > 1 ? first : 1; at <= last && (row = row_saved_at(table, at)); at++) {
        take_setting(reader, row, record);
    }
}

void sil_put_by_table(sil_writer *writer, const sil_table *table, const void *records,
                      size_t count) {
    for (size_t i = 0; i < count; i++) {
        sil_put_some_settings(writer, table, (const char *)records + i * table->record_size,
                              SIL_SAVED_BY_NAME, INT_MAX);
    }
}

void sil_take_by_table(sil_reader *reader, const sil_table *table, void *records, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sil_take_some_settings(reader, table, (char *)records + i * table->record_size,
                               SIL_SAVED_BY_NAME, INT_MAX);
    }
}

// NOLINTEND(misc-no-recursion)
