// Single values from text. Each must take up all of its text, and no locale changes how it reads.
#ifndef SIL_IO_PARSE_H
#define SIL_IO_PARSE_H

#include "sillage/base.h"

// A finite number whose decimal mark is `mark`.
bool sil_parse_decimal(const char *text, size_t size, char mark, double *value);

// Whether the one mark in a number could be a thousands separator, as in 1,500 but not 0,500.
bool sil_could_group_thousands(const char *number, size_t size);

// A whole number below 2^64, in digits alone.
bool sil_parse_uint64(const char *text, uint64_t *value);

// "#rrggbb" or "#rrggbbaa".
bool sil_parse_hex_color(const char *text, sil_color *color);

#endif
