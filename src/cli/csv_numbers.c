#include "cli/csv_numbers.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { DIGITS = 9, LARGEST_POWER = 12 };

// Each is exact in a double.
static const double powers[LARGEST_POWER + 1] = {1e0, 1e1, 1e2, 1e3,  1e4,  1e5, 1e6,
                                                 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};

char *put_whole(char *out, uint64_t value) {
    char reversed[20];
    int count = 0;
    do {
        reversed[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    while (count > 0) {
        *out++ = reversed[--count];
    }
    return out;
}

// The nine digits of `magnitude` and the power of ten of the first. Fails outside the range that
// "%.9g" writes without an exponent. Inside it the scale is at most 1e12, so that its product with
// the 24 bits of a float is exact, and so is the rounding.
static bool split_digits(double magnitude, uint32_t *digits, int *exponent) {
    if (!(magnitude >= 1e-4 && magnitude < 1e9)) {
        return false;
    }
    int scale = magnitude < 1 ? DIGITS : magnitude < 1e3 ? 6 : 0;
    while (magnitude * powers[scale] < 1e8) {
        scale++;
    }
    *digits = (uint32_t)lrint(magnitude * powers[scale]);
    *exponent = DIGITS - 1 - scale;
    return *digits < 1000000000;
}

char *put_float(char *out, float value) {
    uint32_t digits;
    int exponent;
    if (value == 0) {
        return put_whole(out, 0);
    }
    if (!split_digits(fabs((double)value), &digits, &exponent)) {
        return out + snprintf(out, NUMBER_TEXT_CAPACITY, "%.9g", (double)value);
    }
    *out = '-';
    out += value < 0;
    if (exponent < 0) {
        memcpy(out, "0.000", sizeof "0.000");
        out += 1 - exponent;
    }
    // Digits after the point move one place on, to leave room for it.
    const int last_whole = exponent < 0 ? DIGITS : exponent;
    out[last_whole + 1] = '.';
    for (int i = DIGITS - 1; i >= 0; i--, digits /= 10) {
        out[i + (i > last_whole)] = (char)('0' + digits % 10);
    }
    char *end = out + DIGITS + (exponent >= 0);
    while (end[-1] == '0') {
        end--;
    }
    return end - (end[-1] == '.');
}
