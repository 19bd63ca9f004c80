// Numbers for the CSV of `sillage sample`, which may hold millions. printf would take nearly all of
// the time, and `sil_float_text`, which looks for the shortest text, calls it several times.
#ifndef SIL_CLI_CSV_NUMBERS_H
#define SIL_CLI_CSV_NUMBERS_H

#include <stdint.h>

// The room that either call needs.
enum { NUMBER_TEXT_CAPACITY = 32 };

// Each writes no terminator and returns the end of its text.

// What "%.9g" gives, except that a negative zero is 0.
char *put_float(char *out, float value);

char *put_whole(char *out, uint64_t value);

#endif
