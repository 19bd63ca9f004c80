// Hidden files and folders that hold an output until it is complete.
#ifndef SIL_PLATFORM_TEMPORARIES_H
#define SIL_PLATFORM_TEMPORARIES_H

#include "platform/files.h"

// Creates a file in the folder of `target`, with its permissions. `path` is empty after a failure.
FILE *sil_create_temporary_file(const char *target, char path[SIL_PATH_SIZE]);

// The same for a folder, whose files must be named 0, 1, 2 and so on whenever interrupts are not
// held. A signal handler cannot list a folder.
bool sil_create_temporary_folder(const char *target, char path[SIL_PATH_SIZE]);

// Creates and locks a file whose name is `start` and some letters, with no dot among them.
FILE *sil_create_lock_file(const char *start, char path[SIL_PATH_SIZE]);

// From now on an interrupt, however long the work in hand would take, removes the temporary files
// and folders and ends the program. This is for a command that writes from one thread. A library
// leaves interrupts to its host, and a window gets them from SDL.
void sil_remove_temporaries_on_interrupt(void);

#endif
