#include "export/notes.h"

#include <stdarg.h>
#include <stdio.h>

void sil_add_note(sil_notes *notes, const char *format, ...) {
    if (notes->count == SIL_MAX_NOTES) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notes->lines[notes->count++], sizeof notes->lines[0], format, arguments);
    va_end(arguments);
}
