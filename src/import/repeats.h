// Keys that a JSON file gives twice, of which cJSON would take the first and JavaScript the last.
#ifndef SIL_IMPORT_REPEATS_H
#define SIL_IMPORT_REPEATS_H

#include "io/json/json.h"

typedef enum sil_key_match { SIL_KEYS_EXACT, SIL_KEYS_IN_ANY_CASE } sil_key_match;

// Looks at every object in a tree from `sil_parse_json`.
bool sil_check_repeats(const cJSON *root, sil_key_match match, sil_error *error);

#endif
