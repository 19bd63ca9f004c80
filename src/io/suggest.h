// Finding the name that someone meant.
#ifndef SIL_IO_SUGGEST_H
#define SIL_IO_SUGGEST_H

#include "sillage/base.h"

// The names to choose from, by index. NULL past the last.
typedef const char *sil_name_at(size_t index);

enum { SIL_MOST_NAMES = 128 };

typedef struct sil_names {
    const char *names[SIL_MOST_NAMES + 1]; // Ends with NULL.
} sil_names;

sil_names sil_gather_names(sil_name_at *name_at);

typedef struct sil_hint {
    char text[780];
} sil_hint;

// The one of `names`, which end with NULL, that `word` is most likely a misspelling of, or NULL.
const char *sil_nearest_name(const char *word, const char *const *names);

// The names with commas between them. A list too long for a message ends in "...".
sil_hint sil_list_names(const char *const *names);

// `did you mean "x"?` where a name is near, else `expected one of x, y, z`.
sil_hint sil_suggest(const char *word, const char *const *names);

// The same for names that come from a function, such as `sil_preset_name`.
sil_hint sil_suggest_from(const char *word, sil_name_at *name_at);

#endif
