// A copy of unsaved work that outlives a crash, in the user's state folder. Each copy has a lock
// file, which its editor holds for as long as it runs, so that no other takes the copy for lost.
#ifndef SIL_STUDIO_RECOVERY_H
#define SIL_STUDIO_RECOVERY_H

#include <stdio.h>

#include "studio/document.h"

// Starts zeroed.
typedef struct sil_recovery {
    char lock_path[SIL_PATH_CAPACITY]; // Empty while it has no copy.
    FILE *lock;
    uint64_t revision; // Of the document, when it was copied.
} sil_recovery;

// Brings the copy up to date, or removes it if nothing is unsaved.
bool sil_update_recovery(sil_recovery *recovery, const sil_document *document, sil_error *error);

void sil_discard_recovery(sil_recovery *recovery);

// Lets go of the copy, which the next editor will find.
void sil_leave_recovery(sil_recovery *recovery);

// Takes hold of one copy that was left, if there is any, and opens it in `document`.
bool sil_find_recovery(sil_recovery *recovery, sil_document *document);

#endif
