// The running program's surroundings: its terminal, its user's folders and its machine.
#ifndef SIL_PLATFORM_PROCESS_H
#define SIL_PLATFORM_PROCESS_H

#include <stdio.h>

#include "platform/paths.h"

#ifdef __cplusplus
extern "C" {
#endif

// Makes standard output carry bytes unchanged and the terminal show UTF-8, and turns a closed pipe
// and a file size limit into failed writes. Call it first in `main`.
void sil_prepare_standard_streams(void);

bool sil_is_terminal(FILE *stream);

typedef enum sil_user_folder {
    SIL_HOME_FOLDER,
    SIL_STATE_FOLDER, // Where programs keep what must outlive them. It may not exist yet.
    SIL_SCRATCH_FOLDER
} sil_user_folder;

// An absolute path, but for the scratch folder. False if the environment names none.
bool sil_find_user_folder(sil_user_folder which, char path[SIL_PATH_SIZE]);

// The most bytes that the program has had in memory at one time.
uint64_t sil_peak_memory(void);

// False only where the machine is known to have no graphics processor.
bool sil_may_have_gpu_device(void);

#ifdef __cplusplus
}
#endif

#endif
