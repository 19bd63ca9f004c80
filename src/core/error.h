// Writing messages.
#ifndef SIL_CORE_ERROR_H
#define SIL_CORE_ERROR_H

#include "sillage/base.h"

#if (defined(__GNUC__) || defined(__clang__)) && !defined(__MINGW32__)
#define SIL_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define SIL_PRINTF(format_index)
#endif

// Writes the message, unless `error` is NULL. Whatever it quotes, it is one line of UTF-8.
void sil_set_error(sil_error *error, const char *format, ...) SIL_PRINTF(2);

// Puts the text before the message that is already there.
void sil_prefix_error(sil_error *error, const char *format, ...) SIL_PRINTF(2);

// For `return SIL_FAIL(error, ...)`. Macros, so that analysers can see the false.
#define SIL_FAIL(...) (sil_set_error(__VA_ARGS__), false)
#define SIL_FAIL_IN(...) (sil_prefix_error(__VA_ARGS__), false)

typedef struct sil_number_text {
    char text[32];
} sil_number_text;

// The shortest text that reads back as the same number, with a point in every locale.
sil_number_text sil_double_text(double value);
sil_number_text sil_float_text(float value);

#endif
