#include "player/watch.h"

#include <stdlib.h>
#include <string.h>

#include "core/words.h"
#include "platform/files.h"

// File times can be as coarse as two seconds. Until a file's time is older than this, another write
// may leave it as it is, and only the contents can tell.
enum { RECENT_SECONDS = 3 };

// Of a larger file only this much is compared, so that a poll stays short.
enum { MOST_BYTES_COMPARED = 4 << 20 };

typedef struct watched_file {
    struct watched_file *next;
    sil_file_info info;
    uint64_t hash;
    bool is_recent;
    char path[];
} watched_file;

struct sil_watch {
    watched_file *first;
};

static bool is_same_info(const sil_file_info *a, const sil_file_info *b) {
    return a->kind == b->kind && a->size == b->size && a->disk == b->disk &&
           a->number == b->number && a->written == b->written && a->changed == b->changed;
}

// 0 for a file that cannot be read.
static uint64_t hash_contents(const char *path) {
    FILE *file = sil_open_to_read(path);
    if (file == NULL) {
        return 0;
    }
    sil_writer hasher = {0};
    uint8_t bytes[8192];
    for (size_t size = 1; size > 0 && hasher.size < MOST_BYTES_COMPARED;) {
        size = fread(bytes, 1, sizeof bytes, file);
        sil_put_bytes(&hasher, bytes, size);
    }
    fclose(file);
    return hasher.hash;
}

static bool is_recent(time_t then, time_t now) {
    const double age = difftime(now, then);
    return age > -RECENT_SECONDS && age < RECENT_SECONDS;
}

// Brings `file` up to date, and says whether it has changed. All but regular files count as
// missing.
static bool refresh(watched_file *file) {
    const time_t now = time(NULL);
    const sil_file_info found = sil_inspect_file(file->path);
    const bool exists = found.kind == SIL_FILE_REGULAR;
    const sil_file_info info = exists ? found : (sil_file_info){0};
    const bool looks_same = is_same_info(&info, &file->info);
    if (looks_same && !file->is_recent) {
        return false;
    }
    file->is_recent = exists && (is_recent(info.written, now) || is_recent(info.changed, now));
    const uint64_t hash = looks_same || file->is_recent ? hash_contents(file->path) : 0;
    const bool has_changed = !looks_same || hash != file->hash;
    file->info = info;
    file->hash = hash;
    return has_changed;
}

sil_watch *sil_create_watch(void) {
    return calloc(1, sizeof(sil_watch));
}

void sil_destroy_watch(sil_watch *watch) {
    if (watch != NULL) {
        sil_watch_clear(watch);
        free(watch);
    }
}

bool sil_watch_add(sil_watch *watch, const char *path, sil_error *error) {
    for (const watched_file *file = watch->first; file != NULL; file = file->next) {
        if (strcmp(file->path, path) == 0) {
            return true;
        }
    }
    const size_t size = strlen(path) + 1;
    watched_file *file = calloc(1, sizeof *file + size);
    if (file == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory to watch %s", path);
    }
    memcpy(file->path, path, size);
    refresh(file);
    file->next = watch->first;
    watch->first = file;
    return true;
}

void sil_watch_clear(sil_watch *watch) {
    while (watch->first != NULL) {
        watched_file *const file = watch->first;
        watch->first = file->next;
        free(file);
    }
}

size_t sil_watch_poll(sil_watch *watch) {
    size_t changes = 0;
    for (watched_file *file = watch->first; file != NULL; file = file->next) {
        changes += refresh(file);
    }
    return changes;
}
