// The check that JSON text passes before cJSON sees it. cJSON accepts some malformed text, cuts
// strings at bad escapes, and does not say what it expected.
#ifndef SIL_IO_JSON_JSON_SYNTAX_H
#define SIL_IO_JSON_JSON_SYNTAX_H

#include "io/text_file.h"

enum { SIL_JSON_MOST_DEPTH = 32, SIL_JSON_MOST_VALUES = 500000 };

// Overwrites comments and trailing commas in decoded text with spaces. What is left is strict JSON
// within the limits, or the message gives the line and column where it is not.
bool sil_check_json_syntax(sil_text *text, sil_error *error);

#endif
