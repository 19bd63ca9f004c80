// Filling in a `sil_error`.
#ifndef SIL_CORE_ERROR_H
#define SIL_CORE_ERROR_H

#include "sillage/base.h"

#if (defined(__GNUC__) || defined(__clang__)) && !defined(__MINGW32__)
#define SIL_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define SIL_PRINTF(format_index)
#endif

// Starts an error that blames no system, emitter or field, unless `error` is NULL. Whatever the
// message quotes, it is one line of UTF-8.
void sil_set_error_as(sil_error *error, sil_error_code code, const char *format, ...) SIL_PRINTF(3);
#define sil_set_error(error, ...) sil_set_error_as(error, SIL_ERROR_INVALID, __VA_ARGS__)

// Each adds the place to an error that has been set, and returns false.
bool sil_blame_system(sil_error *error, int system);
bool sil_blame_emitter(sil_error *error, int emitter);
bool sil_blame_field(sil_error *error, const char *field);

// Puts the text before the message that is already there, and keeps the rest.
void sil_prefix_error(sil_error *error, const char *format, ...) SIL_PRINTF(2);

// For `return SIL_FAIL(error, ...)`. Macros, so that analysers can see the false.
#define SIL_FAIL(...) (sil_set_error(__VA_ARGS__), false)
#define SIL_FAIL_AS(...) (sil_set_error_as(__VA_ARGS__), false)
#define SIL_FAIL_MEMORY(error, ...) SIL_FAIL_AS(error, SIL_ERROR_MEMORY, __VA_ARGS__)
#define SIL_FAIL_IN(...) (sil_prefix_error(__VA_ARGS__), false)

typedef struct sil_number_text {
    char text[32];
} sil_number_text;

// The shortest text that reads back as the same number, with a point in every locale.
sil_number_text sil_double_text(double value);
sil_number_text sil_float_text(float value);

#endif
