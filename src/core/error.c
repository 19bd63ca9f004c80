#include "core/error.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"

void sil_set_error(sil_error *error, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    sil_make_printable(error->message);
}

void sil_prefix_error(sil_error *error, const char *format, ...) {
    if (error == NULL) {
        return;
    }
    const sil_error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    const size_t used = strlen(error->message);
    const int room = (int)(sizeof error->message - used - 1);
    snprintf(error->message + used, sizeof error->message - used, "%.*s", room, cause.message);
    sil_make_printable(error->message);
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
