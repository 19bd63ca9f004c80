// Telling UTF-8 from stray bytes, and text from control characters.
#ifndef SIL_CORE_TEXT_H
#define SIL_CORE_TEXT_H

#include "sillage/base.h"

// The bytes of the UTF-8 character that starts `text`, or 0 if it is not well formed.
size_t sil_utf8_length(const char *text, size_t length);

// The same, and 0 for a control character.
size_t sil_printable_size(const char *text, size_t length);

bool sil_is_utf8(const char *text, size_t length);

// The bytes before the first control character or malformed UTF-8.
size_t sil_printable_length(const char *text, size_t length);

// Puts ? in place of each byte of those, so that a terminal takes none of the text for a command.
void sil_make_printable(char *text);

#endif
