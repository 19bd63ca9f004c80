#include "platform/temporaries.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "platform/interrupts.h"
#include "platform/system.h"

enum { MOST_ATTEMPTS = 1000, NUMBER_SIZE = 16 };

// Names hold the process's id, so no other program takes one, and none is ever taken off the list.
typedef struct temporary {
    struct temporary *next;
    char path[SIL_PATH_SIZE + NUMBER_SIZE];
} temporary;

// These are globals because a signal handler takes no argument of ours. They change only while
// interrupts are held.
static bool keeps_list;
static temporary *list;

// snprintf is not safe in a signal handler.
static void append_number(char *end, unsigned number) {
    size_t digits = 1;
    for (unsigned rest = number / 10; rest > 0; rest /= 10) {
        digits++;
    }
    end[0] = '/';
    end[digits + 1] = '\0';
    for (; digits > 0; digits--, number /= 10) {
        end[digits] = (char)('0' + number % 10);
    }
}

static void remove_temporaries(void) {
    for (temporary *each = list; each != NULL; each = each->next) {
        char *const end = each->path + strlen(each->path);
        unsigned number = 0;
        do {
            append_number(end, number++);
        } while (sil_remove_file(each->path));
        *end = '\0';
        (void)(sil_remove_folder(each->path) || sil_remove_file(each->path));
    }
}

void sil_remove_temporaries_on_interrupt(void) {
    keeps_list = true;
    sil_end_on_interrupt(remove_temporaries);
}

typedef bool creator(const char *path, const char *target, FILE **stream);

static bool create_file(const char *path, const char *target, FILE **stream) {
    *stream = sil_create_file(path, target);
    return *stream != NULL;
}

static bool create_folder(const char *path, const char *target, FILE **stream) {
    (void)target;
    (void)stream;
    return sil_create_folder(path);
}

static bool create_lock(const char *path, const char *target, FILE **stream) {
    (void)target;
    *stream = sil_lock_file(path, true);
    return *stream != NULL;
}

// Tries names that are the first `length` bytes of `target`, `prefix`, two numbers and `suffix`.
static bool create_unique(creator *create, const char *target, size_t length, const char *prefix,
                          const char *suffix, char path[SIL_PATH_SIZE], FILE **stream) {
    errno = EEXIST;
    for (int attempt = 0; errno == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        if (snprintf(path, SIL_PATH_SIZE, "%.*s%s%lu-%d%s", (int)length, target, prefix,
                     sil_process_id(), attempt, suffix) >= SIL_PATH_SIZE) {
            errno = ENAMETOOLONG;
        } else if (create(path, target, stream)) {
            return true;
        }
    }
    path[0] = '\0';
    return false;
}

static bool create_temporary(creator *create, const char *target, char path[SIL_PATH_SIZE],
                             FILE **stream) {
    path[0] = '\0';
    temporary *const entry = keeps_list ? malloc(sizeof *entry) : NULL;
    if (keeps_list && entry == NULL) {
        errno = ENOMEM;
        return false;
    }
    const sil_hold hold = sil_hold_interrupts();
    const bool ok = create_unique(create, target, (size_t)(sil_base_name(target) - target),
                                  ".sillage-", ".tmp", path, stream);
    const int cause = errno;
    if (ok && entry != NULL) {
        memcpy(entry->path, path, strlen(path) + 1);
        entry->next = list;
        list = entry;
    } else {
        free(entry);
    }
    sil_release_interrupts(hold);
    errno = cause;
    return ok;
}

FILE *sil_create_temporary_file(const char *target, char path[SIL_PATH_SIZE]) {
    FILE *stream = NULL;
    create_temporary(create_file, target, path, &stream);
    return stream;
}

bool sil_create_temporary_folder(const char *target, char path[SIL_PATH_SIZE]) {
    return create_temporary(create_folder, target, path, NULL);
}

FILE *sil_create_lock_file(const char *start, char path[SIL_PATH_SIZE]) {
    FILE *stream = NULL;
    create_unique(create_lock, start, strlen(start), "", "", path, &stream);
    return stream;
}
