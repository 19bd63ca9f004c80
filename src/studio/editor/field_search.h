// Finding the descriptor's fields by the words that artists and other programs have for them.
#ifndef SIL_STUDIO_EDITOR_FIELD_SEARCH_H
#define SIL_STUDIO_EDITOR_FIELD_SEARCH_H

#include "particles/desc/desc.h"

// Whether each word of `search` is in the field's key, group or label, or starts one of the common
// words for it. Case does not matter.
bool sil_matches_search(const sil_desc_field *field, const char *label, const char *search);

#endif
