#include "player/watch.h"

#include "core/error.h"
#include "platform/files.h"

#include <SDL_stdinc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// File times can be as coarse as two seconds. Until a file's is older than this, another write may
// leave it as it is, and only the contents can tell.
enum { UNSETTLED_SECONDS = 3 };

// Of a larger file only this much is compared, so that a poll stays short.
enum { MOST_BYTES_COMPARED = 4 << 20 };

typedef struct watched_file {
    char *path;
    sil_file_info facts;
    uint64_t digest;
    bool unsettled, changed;
} watched_file;

struct sil_watch {
    watched_file *files;
    size_t count, capacity;
};

// Anything but a regular file counts as missing.
static sil_file_info facts_of(const char *path) {
    const sil_file_info info = sil_inspect_file(path);
    return info.kind == SIL_FILE_REGULAR ? info : (sil_file_info){0};
}

static bool same_facts(const sil_file_info *a, const sil_file_info *b) {
    return a->kind == b->kind && a->size == b->size && a->disk == b->disk &&
           a->number == b->number && a->written == b->written && a->changed == b->changed;
}

// 0 for a file that cannot be read.
static uint64_t digest_of(const char *path) {
    FILE *file = sil_open_to_read(path);
    if (file == NULL) {
        return 0;
    }
    uint64_t digest = 1;
    for (size_t total = 0; total < MOST_BYTES_COMPARED;) {
        uint64_t words[1024] = {0};
        const size_t size = fread(words, 1, sizeof words, file);
        if (size == 0) {
            break;
        }
        for (size_t index = 0; index * sizeof *words < size; index++) {
            digest = (digest ^ words[index]) * 0x9E3779B97F4A7C15U;
            digest ^= digest >> 29;
        }
        total += size;
    }
    fclose(file);
    return digest;
}

static bool is_recent(time_t then, time_t now) {
    const double age = difftime(now, then);
    return age > -UNSETTLED_SECONDS && age < UNSETTLED_SECONDS;
}

// Brings the record up to date, and says whether it had to.
static bool look_at(watched_file *file) {
    const time_t now = time(NULL);
    const sil_file_info facts = facts_of(file->path);
    const bool same = same_facts(&facts, &file->facts);
    if (same && !file->unsettled) {
        return false;
    }
    const bool exists = facts.kind != SIL_FILE_MISSING;
    const uint64_t digest = exists ? digest_of(file->path) : 0;
    const bool changed = !same || digest != file->digest;
    file->facts = facts;
    file->digest = digest;
    file->unsettled = exists && (is_recent(facts.written, now) || is_recent(facts.changed, now));
    return changed;
}

static watched_file *find_file(const sil_watch *watch, const char *path) {
    for (size_t index = 0; index < watch->count; index++) {
        if (strcmp(watch->files[index].path, path) == 0) {
            return &watch->files[index];
        }
    }
    return NULL;
}

sil_watch *sil_create_watch(void) {
    return calloc(1, sizeof(sil_watch));
}

void sil_destroy_watch(sil_watch *watch) {
    if (watch != NULL) {
        sil_watch_clear(watch);
        free(watch->files);
        free(watch);
    }
}

bool sil_watch_add(sil_watch *watch, const char *path, sil_error *error) {
    if (find_file(watch, path) != NULL) {
        return true;
    }
    if (watch->count == watch->capacity) {
        const size_t capacity = 2 * watch->capacity + 4;
        watched_file *files = realloc(watch->files, capacity * sizeof *files);
        if (files == NULL) {
            return SIL_FAIL_MEMORY(error, "out of memory to watch %s", path);
        }
        watch->files = files;
        watch->capacity = capacity;
    }
    char *copy = SDL_strdup(path);
    if (copy == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory to watch %s", path);
    }
    watched_file *file = &watch->files[watch->count++];
    *file = (watched_file){.path = copy};
    look_at(file);
    return true;
}

void sil_watch_accept(sil_watch *watch, const char *path) {
    watched_file *file = find_file(watch, path);
    if (file != NULL) {
        look_at(file);
        file->changed = false;
    }
}

void sil_watch_clear(sil_watch *watch) {
    for (size_t index = 0; index < watch->count; index++) {
        SDL_free(watch->files[index].path);
    }
    watch->count = 0;
}

size_t sil_watch_poll(sil_watch *watch) {
    size_t changes = 0;
    for (size_t index = 0; index < watch->count; index++) {
        watch->files[index].changed = look_at(&watch->files[index]);
        changes += watch->files[index].changed;
    }
    return changes;
}

bool sil_watch_changed(const sil_watch *watch, const char *path) {
    const watched_file *file = find_file(watch, path);
    return file != NULL && file->changed;
}
