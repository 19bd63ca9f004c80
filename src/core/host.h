// Using the caller's memory, threads and assert handler.
#ifndef SIL_CORE_HOST_H
#define SIL_CORE_HOST_H

#include "sillage/base.h"

enum { SIL_CACHE_LINE = 64 };

#define SIL_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Room for `count` items, aligned to a cache line and not cleared. NULL on failure or overflow.
void *sil_allocate(const sil_host *host, size_t count, size_t item_size);

// Accepts NULL. `host` may lie inside `memory`.
void sil_release(const sil_host *host, void *memory);

// At least 1.
int sil_worker_count(const sil_host *host);

void sil_run_tasks(const sil_host *host, sil_task_fn *task, int task_count, void *context);

void sil_report_misuse(const sil_host *host, const char *message);

#endif
