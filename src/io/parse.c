#include "io/parse.h"

#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 400 };

bool sil_parse_decimal(const char *text, size_t size, char mark, double *value) {
    static const char minus_sign[] = "\xe2\x88\x92";
    char digits[LONGEST_NUMBER + 1];
    size_t length = 0;
    size_t at = 0;
    if (size > 3 && memcmp(text, minus_sign, 3) == 0) {
        digits[length++] = '-';
        at = 3;
    }
    for (; at < size; at++) {
        char letter = text[at];
        if (length == LONGEST_NUMBER) {
            return false;
        }
        if (letter == mark) {
            letter = localeconv()->decimal_point[0];
        } else if (!isdigit((unsigned char)letter) && strchr("+-eE", letter) == NULL) {
            return false;
        }
        digits[length++] = letter;
    }
    digits[length] = '\0';
    char *end;
    *value = strtod(digits, &end);
    return length > 0 && end == digits + length && isfinite(*value);
}

bool sil_could_group_thousands(const char *number, size_t size) {
    const size_t sign = *number == '-' || *number == '+';
    const size_t digits = strspn(number + sign, "0123456789");
    return digits >= 1 && digits <= 3 && number[sign] != '0' && size == sign + digits + 4;
}

bool sil_parse_uint64(const char *text, uint64_t *value) {
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && *end == '\0' && errno == 0;
}

bool sil_parse_hex_color(const char *text, sil_color *color) {
    const size_t length = strlen(text);
    if ((length != 7 && length != 9) || text[0] != '#' ||
        strspn(text + 1, "0123456789abcdefABCDEF") != length - 1) {
        return false;
    }
    const unsigned long digits = strtoul(text + 1, NULL, 16);
    const unsigned long rgba = length == 7 ? digits << 8 | 0xff : digits;
    *color = (sil_color){(float)(rgba >> 24) / 255, (float)(rgba >> 16 & 0xff) / 255,
                         (float)(rgba >> 8 & 0xff) / 255, (float)(rgba & 0xff) / 255};
    return true;
}
