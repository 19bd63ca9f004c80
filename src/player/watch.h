// Notices that files have changed, by asking the system about them whenever it is polled.
#ifndef SIL_PLAYER_WATCH_H
#define SIL_PLAYER_WATCH_H

#include "sillage/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sil_watch sil_watch;

// NULL when out of memory.
sil_watch *sil_create_watch(void);

// Accepts NULL.
void sil_destroy_watch(sil_watch *watch);

// Changes count from now on, so add a file before reading it. It need not exist. Adding a file
// again does nothing. Fails when out of memory.
bool sil_watch_add(sil_watch *watch, const char *path, sil_error *error);

void sil_watch_clear(sil_watch *watch);

// How many files were written, replaced, deleted or created since the last poll. It costs one
// `stat` a file, and a read of those written in the last few seconds. Poll a few times a second.
size_t sil_watch_poll(sil_watch *watch);

#ifdef __cplusplus
}
#endif

#endif
