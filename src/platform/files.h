// Files and folders by their UTF-8 paths, alike on POSIX systems and Windows. A function that fails
// leaves the cause in errno. Streams are binary.
#ifndef SIL_PLATFORM_FILES_H
#define SIL_PLATFORM_FILES_H

#include <stdio.h>
#include <time.h>

#include "core/error.h"
#include "platform/paths.h"

#ifdef __cplusplus
extern "C" {
#endif

// An error whose code comes from errno, and whose message ends with ": " and the system's words.
void sil_set_system_error(sil_error *error, const char *format, ...) SIL_PRINTF(2);
#define SIL_FAIL_SYSTEM(...) (sil_set_system_error(__VA_ARGS__), false)

typedef enum sil_file_kind {
    SIL_FILE_MISSING, // Or it cannot be inspected.
    SIL_FILE_REGULAR,
    SIL_FILE_FOLDER,
    SIL_FILE_PIPE,
    SIL_FILE_DEVICE
} sil_file_kind;

typedef struct sil_file_info {
    sil_file_kind kind;
    uint64_t size;
    uint64_t disk, number; // Together they tell one file from every other. Both 0 if unknown.
    time_t written;        // When its content last changed. Programs can set this.
    time_t changed;        // When anything about it last changed. Programs cannot set this.
} sil_file_info;

// These follow symbolic links.
sil_file_info sil_inspect_file(const char *path);
sil_file_info sil_inspect_stream(FILE *stream);
bool sil_file_exists(const char *path);

// Not a pipe or a device, which can be read only once or may keep a reader waiting.
bool sil_is_regular_file(const char *path);

// Whether anything has that name, even a link that leads nowhere.
bool sil_is_name_taken(const char *path);

bool sil_are_one_file(sil_file_info first, sil_file_info second);

// Whether two paths lead to one file, however they are spelt, or would once it is written.
bool sil_is_same_file(const char *first, const char *second);

// For a folder: whether files can be created in it, as far as that can be told without trying.
bool sil_may_write(const char *path);

// The absolute path of something that exists, without links, "." or "..", and with slashes.
bool sil_real_path(const char *path, char real[SIL_PATH_SIZE]);

// Replaces `path` by where it leads if it is a symbolic link. The file there need not exist.
bool sil_follow_links(char path[SIL_PATH_SIZE]);

// Other programs may replace or delete the file meanwhile, on Windows too.
FILE *sil_open_to_read(const char *path);

// Fails with EEXIST if the name is taken. It gets the permissions of `model`, which may be NULL or
// missing. It can be renamed or removed while it is open.
FILE *sil_create_file(const char *path, const char *model);

// For writing to a device or a pipe.
FILE *sil_open_device(const char *path);

// A second stream on standard output, which the caller closes.
FILE *sil_duplicate_standard_output(void);

// Whether every write has succeeded and, unless this is a pipe or a device, has reached the disk.
bool sil_sync_file(FILE *stream);

// Replaces `to`, if it exists, in one step.
bool sil_rename_file(const char *from, const char *to);

// Renames `fresh` to `target`, whose old file, if there is one, gets the name `kept`. On a disk
// with hard links, `target` is never missing meanwhile. A failure changes nothing.
bool sil_replace_and_keep(const char *fresh, const char *target, const char *kept);

// Undoes that.
void sil_take_back(const char *target, const char *kept);

// Gives a file a second name. Fails with EEXIST if that is taken, and on disks without hard links.
bool sil_link_file(const char *existing, const char *name);

bool sil_remove_file(const char *path);

// Where the system has such permissions, only its owner may enter it.
bool sil_create_folder(const char *path);

// It must be empty.
bool sil_remove_folder(const char *path);

// Calls `visit` with each name in the folder but "." and "..", in no order, until that returns
// false. Stopping early is no failure.
bool sil_visit_folder(const char *path, bool (*visit)(const char *name, void *user), void *user);

// Takes a lock that lasts until the stream is closed or the program ends, and fails at once if
// another has it. With `creates` the file must be new, and otherwise it must exist.
FILE *sil_lock_file(const char *path, bool creates);

#ifdef __cplusplus
}
#endif

#endif
