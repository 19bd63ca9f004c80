// A table describes a struct, one row for each setting: its key, type, default, limits and help.
// The functions here use it for defaults, range checks and saved words. io/json/table_json.h uses
// it for files and `--set`, the lab for its widgets, and the test io/manual for the manual.
#ifndef SIL_CORE_TABLE_H
#define SIL_CORE_TABLE_H

#include <float.h>

#include "core/error.h"
#include "core/words.h"

typedef enum sil_setting_type {
    SIL_SETTING_CUSTOM, // A list or a grid with code of its own. The row gives only key and help.
    SIL_SETTING_GROUP,  // A struct described by `group`, whose keys stand among those of this one.
    SIL_SETTING_TEXT,   // An array of char.
    SIL_SETTING_BOOL,
    SIL_SETTING_SEED,   // Any uint64_t.
    SIL_SETTING_CHOICE, // An enum, whose values are indices into `choices`.
    SIL_SETTING_INT32,  // This type and those below have limits.
    SIL_SETTING_UINT32,
    SIL_SETTING_TICK, // A uint64_t. Files count from 1, so 0 is free to mean none.
    // A size_t. A file gives the name of what it counts, so the caller reads and writes its key.
    SIL_SETTING_INDEX,
    SIL_SETTING_FLOAT,
    SIL_SETTING_DOUBLE,
    SIL_SETTING_FLOAT_PAIR, // A sil_vec2.
    SIL_SETTING_DOUBLE_PAIR // The member and the one after it, such as x and z.
} sil_setting_type;

// When a setting is written to a JSON file.
typedef enum sil_written {
    SIL_WRITTEN_IF_CHANGED,   // Only if it is not at its default.
    SIL_WRITTEN_UNLESS_SHORT, // At its default too, except in the short form.
    SIL_WRITTEN_ALWAYS,
    SIL_WRITTEN_NEVER // Nor is it read: it follows from other keys.
} sil_written;

// A setting's place in snapshots and recordings. Those of a released format are numbered from 1,
// and never change. A new row needs no number: it is then saved with its name, ahead of the
// numbered ones, and only while it is not at its default, so that earlier files stay valid. A row
// may instead take the next number, if the format gets a new version and reads older files with
// `sil_take_some_settings`.
enum { SIL_NOT_SAVED = -1, SIL_SAVED_BY_NAME = 0 };

typedef struct sil_setting {
    const char *name;    // Its key in files.
    size_t offset, size; // Of the member.
    sil_setting_type type;
    int saved_at;
    sil_written written;
    bool starts_line;       // In a JSON file.
    bool is_always_checked; // Against its limits, even when it does not apply.
    // Unless NULL, says whether the other settings leave this one any effect. While they do not, it
    // is not written, shown or checked.
    bool (*applies)(const void *record);
    double default_value;
    double min, max;            // Both are allowed.
    const char *const *choices; // Ends with NULL.
    const struct sil_table *group;
    const char *unit;  // NULL without one.
    const char *label; // Of its widget. NULL without one.
    const char *help;
} sil_setting;

typedef struct sil_table {
    const sil_setting *rows;
    size_t count;
    size_t record_size;
} sil_table;

// For writing tables.
#define SIL_MEMBER(record, member, kind)                                                           \
    .type = SIL_SETTING_##kind, .offset = offsetof(record, member),                                \
    .size = sizeof(((record *)0)->member)
#define SIL_ANY_NUMBER .min = -DBL_MAX, .max = DBL_MAX
#define SIL_NOT_NEGATIVE .min = 0, .max = DBL_MAX
#define SIL_TABLE(rows, record)                                                                    \
    { rows, sizeof(rows) / sizeof((rows)[0]), sizeof(record) }

static inline bool sil_setting_applies(const sil_setting *row, const void *record) {
    return row->applies == NULL || row->applies(record);
}

// How many numbers the setting holds: 2 for a pair, and 0 for text, a group or a custom one.
int sil_count_numbers(const sil_setting *row);

int sil_count_choices(const sil_setting *row);

// One of a setting's numbers. A bool is 0 or 1, and a seed or a tick beyond 2^53 is rounded.
double sil_get_number(const sil_setting *row, const void *record, int index);

// `value` fits the type.
void sil_set_number(const sil_setting *row, void *record, int index, double value);

// A number with other bits than its default, or text that is not empty.
bool sil_is_changed(const sil_setting *row, const void *record);

// Sets every number. It leaves text, and members without a row, as they are.
void sil_set_defaults(const sil_table *table, void *record);

// The message of each of these checks starts with the key, which is also blamed.
bool sil_check_number(const char *key, double value, double min, double max, sil_error *error);
bool sil_check_settings(const sil_table *table, const void *record, sil_error *error);

// Fails if there are more than `most` items, or if there are some and `items` is NULL.
bool sil_check_list(const char *key, const void *items, size_t count, size_t most,
                    sil_error *error);

// Starts an error that blames `key`. The message is the key, a space and the rest.
void sil_set_key_error(sil_error *error, const char *key, const char *format, ...) SIL_PRINTF(3);

// Puts a path, such as "field.walls[2].", before both the message and the blamed key.
void sil_prefix_key(sil_error *error, const char *format, ...) SIL_PRINTF(2);

#define SIL_FAIL_KEY(...) (sil_set_key_error(__VA_ARGS__), false)
#define SIL_FAIL_UNDER(...) (sil_prefix_key(__VA_ARGS__), false)

// All the settings of `count` records in a row. What is taken still needs to be checked.
void sil_put_by_table(sil_writer *writer, const sil_table *table, const void *records,
                      size_t count);
void sil_take_by_table(sil_reader *reader, const sil_table *table, void *records, size_t count);

// The settings of one record whose `saved_at` is from `first` to `last`.
void sil_put_some_settings(sil_writer *writer, const sil_table *table, const void *record,
                           int first, int last);
void sil_take_some_settings(sil_reader *reader, const sil_table *table, void *record, int first,
                            int last);

#endif
