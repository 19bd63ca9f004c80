// What an export has to tell its user.
#ifndef SIL_EXPORT_NOTES_H
#define SIL_EXPORT_NOTES_H

#include "core/error.h"
#include "sillage/effect.h"

// Two for each emitter, and the job's own.
enum { SIL_MAX_NOTES = 2 * SIL_MAX_EMITTERS + 16 };

typedef struct sil_notes {
    char lines[SIL_MAX_NOTES][SIL_ERROR_CAPACITY];
    int count;
} sil_notes;

void sil_add_note(sil_notes *notes, const char *format, ...) SIL_PRINTF(2);

#endif
