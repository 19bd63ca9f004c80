#include "core/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Stands just before the aligned memory, so that the caller's allocator need not align.
typedef struct allocation_header {
    unsigned char *start;
    size_t size;
} allocation_header;

static void *allocate_from_heap(size_t size, void *user) {
    (void)user;
    return malloc(size);
}

static void release_to_heap(void *memory, size_t size, void *user) {
    (void)size;
    (void)user;
    free(memory);
}

static void print_and_abort(const char *message, void *user) {
    (void)user;
    fprintf(stderr, "sillage: %s\n", message);
    abort();
}

sil_host sil_default_host(void) {
    return (sil_host){
        .allocator = {.allocate = allocate_from_heap, .release = release_to_heap},
        .threads = {.count = 1},
        .assert_handler = {.report = print_and_abort},
        .simd_cap = SIL_SIMD_AVX512,
    };
}

void *sil_allocate(const sil_host *host, size_t count, size_t item_size) {
    if (host->allocator.allocate == NULL || host->allocator.release == NULL) {
        sil_report_misuse(host, "the host has no allocator; start from sil_default_host, or from "
                                "the definition's sil_default_ function");
        return NULL;
    }
    const size_t overhead = sizeof(allocation_header) + SIL_CACHE_LINE - 1;
    if (item_size != 0 && count > (SIZE_MAX - overhead) / item_size) {
        return NULL;
    }
    allocation_header header = {.size = count * item_size + overhead};
    header.start = host->allocator.allocate(header.size, host->allocator.user);
    if (header.start == NULL) {
        return NULL;
    }
    unsigned char *memory = header.start + overhead;
    memory -= (uintptr_t)memory % SIL_CACHE_LINE;
    memcpy(memory - sizeof header, &header, sizeof header);
    return memory;
}

void sil_release(const sil_host *host, void *memory) {
    if (memory == NULL) {
        return;
    }
    allocation_header header;
    memcpy(&header, (unsigned char *)memory - sizeof header, sizeof header);
    host->allocator.release(header.start, header.size, host->allocator.user);
}

int sil_worker_count(const sil_host *host) {
    return host->threads.run != NULL && host->threads.count > 1 ? host->threads.count : 1;
}

void sil_run_tasks(const sil_host *host, sil_task_fn *task, int task_count, void *context) {
    if (task_count > 1 && sil_worker_count(host) > 1) {
        host->threads.run(task, task_count, context, host->threads.user);
        return;
    }
    for (int index = 0; index < task_count; index++) {
        task(index, 0, context);
    }
}

void sil_report_misuse(const sil_host *host, const char *message) {
    const sil_assert_handler handler = host->assert_handler;
    (handler.report != NULL ? handler.report : print_and_abort)(message, handler.user);
}
