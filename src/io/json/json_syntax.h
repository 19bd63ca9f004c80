// A pass over the tokens of JSON text, before cJSON parses it. It builds nothing, and is here for
// what cJSON does not do:
// - allow comments and trailing commas;
// - refuse 01, 1., \u0000 and bytes that are not UTF-8, and too many values;
// - say what was expected, and tell a syntax error from a lack of memory.
#ifndef SIL_IO_JSON_JSON_SYNTAX_H
#define SIL_IO_JSON_JSON_SYNTAX_H

#include "io/text_file.h"

enum { SIL_JSON_MOST_DEPTH = 32, SIL_JSON_MOST_VALUES = 500000 };

// Overwrites comments and trailing commas in decoded text with spaces. What is left is strict JSON
// within the limits, or the message gives the line and column where it is not.
bool sil_check_json_syntax(sil_text *text, sil_error *error);

#endif
