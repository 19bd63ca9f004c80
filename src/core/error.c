#include "core/error.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

// Room for the longest path and a whole message after it.
enum { DRAFT_CAPACITY = 4096 + SIL_ERROR_CAPACITY };

// What is too long loses its middle, since the file comes first and the cause last.
static void write_message(sil_error *error, const char *draft) {
    enum { HEAD = SIL_ERROR_CAPACITY / 4, TAIL = SIL_ERROR_CAPACITY - HEAD - sizeof "..." };
    const size_t length = strlen(draft);
    if (length < sizeof error->message) {
        memcpy(error->message, draft, length + 1);
    } else {
        snprintf(error->message, sizeof error->message, "%.*s...%.*s", HEAD, draft, TAIL,
                 draft + length - TAIL);
    }
    sil_make_printable(error->message);
}

void sil_set_error_as(sil_error *error, sil_error_code code, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    char draft[DRAFT_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(draft, sizeof draft, format, arguments);
    va_end(arguments);
    *error = (sil_error){.code = code, .system = -1, .emitter = -1};
    write_message(error, draft);
}

bool sil_blame_system(sil_error *error, int system) {
    if (error != NULL) {
        error->system = system;
    }
    return false;
}

bool sil_blame_emitter(sil_error *error, int emitter) {
    if (error != NULL) {
        error->emitter = emitter;
    }
    return false;
}

bool sil_blame_field(sil_error *error, const char *field) {
    if (error != NULL) {
        snprintf(error->field, sizeof error->field, "%s", field);
    }
    return false;
}

void sil_prefix_error(sil_error *error, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    char draft[DRAFT_CAPACITY];
    const size_t cause = strlen(error->message) + 1;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(draft, sizeof draft - cause, format, arguments);
    va_end(arguments);
    memcpy(draft + strlen(draft), error->message, cause);
    write_message(error, draft);
}

static void use_decimal_point(char *text) {
    char *const mark = text + strspn(text, "-0123456789");
    if (*mark != '\0' && *mark != 'e') {
        const char *const fraction = mark + strcspn(mark, "0123456789");
        *mark = '.';
        memmove(mark + 1, fraction, strlen(fraction) + 1);
    }
}

static sil_number_text shortest_text(double value, bool is_float) {
    sil_number_text number;
    if (!isfinite(value)) {
        const char *const infinity = value > 0 ? "infinity" : "-infinity";
        snprintf(number.text, sizeof number.text, "%s", isnan(value) ? "NaN" : infinity);
        return number;
    }
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        const double read = strtod(number.text, NULL);
        if (is_float ? fabs(read) <= (double)FLT_MAX && (float)read == (float)value
                     : read == value) {
            // %g would write 100 as 1e+02.
            if (fabs(read) >= 1 && fabs(read) < 1e9 && read == floor(read)) {
                snprintf(number.text, sizeof number.text, "%.0f", read);
            }
            break;
        }
    }
    use_decimal_point(number.text);
    return number;
}

sil_number_text sil_double_text(double value) {
    return shortest_text(value, false);
}

sil_number_text sil_float_text(float value) {
    return shortest_text((double)value, true);
}
