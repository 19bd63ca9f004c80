// Numbers as text, for tables of millions of them: printf would take nearly all of the time.
#ifndef SIL_CLI_FLOAT_TEXT_H
#define SIL_CLI_FLOAT_TEXT_H

#include <stdint.h>

// The room that either call needs.
enum { NUMBER_TEXT_CAPACITY = 32 };

// Each writes no terminator and returns the end of its text.

// What "%.9g" gives, except that a negative zero is 0.
char *put_float(char *out, float value);

char *put_whole(char *out, uint64_t value);

#endif
