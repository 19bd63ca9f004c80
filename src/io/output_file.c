#include "io/output_file.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "core/error.h"
#include "platform/interrupts.h"
#include "platform/temporaries.h"

static_assert(SIL_PATH_SIZE == SIL_PATH_CAPACITY, "paths pass between the two");

static FILE *open_stream(sil_output *output) {
    const sil_file_info old = sil_inspect_file(output->path);
    // Replacing the file behind /dev/stdout would cut it off from the shell that opened it.
    if (sil_are_one_file(old, sil_inspect_stream(stdout))) {
        return sil_duplicate_standard_output();
    }
    if (old.kind != SIL_FILE_MISSING && old.kind != SIL_FILE_REGULAR) {
        return sil_open_device(output->path);
    }
    // A rename would succeed on a write-protected file.
    if (old.kind == SIL_FILE_REGULAR && !sil_may_write(output->path)) {
        return NULL;
    }
    if (!sil_join_path("", output->path, output->target, NULL)) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    return sil_follow_links(output->target)
               ? sil_create_temporary_file(output->target, output->temporary)
               : NULL;
}

static bool give_up(sil_output *output, sil_error *error) {
    const int cause = errno;
    sil_set_error(error, "%s: cannot write it: %s", output->path, strerror(cause));
    sil_discard_output(output);
    errno = cause;
    return false;
}

bool sil_open_output(const char *path, sil_output *output, sil_error *error) {
    *output = (sil_output){.path = path};
    output->stream = open_stream(output);
    return output->stream != NULL || give_up(output, error);
}

// A write to a pipe or a device may wait for ever, and must stay open to interrupts.
static sil_hold hold_interrupts_for(const char *path) {
    const sil_file_kind kind = sil_inspect_file(path).kind;
    return kind == SIL_FILE_PIPE || kind == SIL_FILE_DEVICE ? (sil_hold){0} : sil_hold_interrupts();
}

bool sil_check_output(const char *path, sil_error *error) {
    // Closing a named pipe would end its reader's input.
    if (sil_inspect_file(path).kind == SIL_FILE_PIPE) {
        return true;
    }
    const sil_hold hold = hold_interrupts_for(path);
    sil_output output;
    const bool is_open = sil_open_output(path, &output, error);
    if (is_open) {
        sil_discard_output(&output);
    }
    sil_release_interrupts(hold);
    return is_open;
}

static bool replaces(const sil_output *output) {
    return output->temporary[0] != '\0';
}

// Puts the bytes on the disk, after which only the naming is left to fail.
static bool settle(sil_output *output) {
    FILE *const stream = output->stream;
    if (!sil_sync_file(stream)) {
        return false;
    }
    output->stream = NULL;
    return fclose(stream) == 0;
}

static bool put_in_place(sil_output *output) {
    if (replaces(output) && !sil_rename_file(output->temporary, output->target)) {
        return false;
    }
    output->temporary[0] = '\0';
    return true;
}

bool sil_publish_output(sil_output *output, sil_error *error) {
    return put_in_place(output) ||
           SIL_FAIL(error, "%s: cannot write it: %s", output->path, strerror(errno));
}

bool sil_commit_output(sil_output *output, sil_error *error) {
    return sil_commit_outputs(output, 1, error);
}

bool sil_replace_and_keep(const char *fresh, const char *target, const char *kept) {
    const bool is_linked = sil_link_file(target, kept);
    if (!is_linked && !sil_rename_file(target, kept) && errno != ENOENT) {
        return false;
    }
    if (sil_rename_file(fresh, target)) {
        return true;
    }
    const int cause = errno;
    (void)(is_linked ? sil_remove_file(kept) : sil_rename_file(kept, target));
    errno = cause;
    return false;
}

void sil_take_back(const char *target, const char *kept) {
    (void)(sil_is_name_taken(kept) ? sil_rename_file(kept, target) : sil_remove_file(target));
}

typedef struct kept_name {
    char text[SIL_PATH_CAPACITY + 4];
} kept_name;

static kept_name kept_name_of(const sil_output *output) {
    kept_name name;
    snprintf(name.text, sizeof name.text, "%s.old", output->temporary);
    return name;
}

// Each keeps its old file until the last is in place. Returns the one that failed, or NULL.
static sil_output *put_all_in_place(sil_output *outputs, size_t count) {
    size_t placed = 0;
    for (; placed + 1 < count; placed++) {
        const sil_output *const output = &outputs[placed];
        if (replaces(output)) {
            const kept_name kept = kept_name_of(output);
            sil_remove_file(kept.text);
            if (!sil_replace_and_keep(output->temporary, output->target, kept.text)) {
                break;
            }
        }
    }
    const bool ok = placed + 1 == count && put_in_place(&outputs[placed]);
    const int cause = errno;
    for (size_t i = 0; i < placed; i++) {
        if (replaces(&outputs[i]) && ok) {
            sil_remove_file(kept_name_of(&outputs[i]).text);
        } else if (replaces(&outputs[i])) {
            sil_take_back(outputs[i].target, kept_name_of(&outputs[i]).text);
        }
        outputs[i].temporary[0] = '\0';
    }
    errno = cause;
    return ok ? NULL : &outputs[placed];
}

bool sil_commit_outputs(sil_output *outputs, size_t count, sil_error *error) {
    sil_output *failed = NULL;
    for (size_t i = 0; failed == NULL && i < count; i++) {
        failed = settle(&outputs[i]) ? NULL : &outputs[i];
    }
    if (failed == NULL && count > 0) {
        const sil_hold hold = sil_hold_interrupts();
        failed = put_all_in_place(outputs, count);
        sil_release_interrupts(hold);
    }
    if (failed != NULL) {
        give_up(failed, error);
        const int cause = errno;
        for (size_t i = 0; i < count; i++) {
            sil_discard_output(&outputs[i]);
        }
        errno = cause;
    }
    return failed == NULL;
}

void sil_discard_output(sil_output *output) {
    if (output->stream != NULL) {
        fclose(output->stream);
        output->stream = NULL;
    }
    if (replaces(output)) {
        sil_remove_file(output->temporary);
        output->temporary[0] = '\0';
    }
}

// A link cannot replace a file, so two programs never take one name. Without links they might.
static bool commit_as_new(sil_output *output, sil_error *error) {
    if (!settle(output)) {
        return give_up(output, error);
    }
    if (sil_link_file(output->temporary, output->target)) {
        sil_discard_output(output);
        return true;
    }
    return (errno != EEXIST && put_in_place(output)) || give_up(output, error);
}

static bool write_whole(const char *path, const uint8_t *bytes, size_t size,
                        bool (*commit)(sil_output *, sil_error *), sil_error *error) {
    const sil_hold hold = hold_interrupts_for(path);
    sil_output output;
    bool ok = sil_open_output(path, &output, error);
    if (ok && size > 0) {
        fwrite(bytes, 1, size, output.stream);
    }
    ok = ok && commit(&output, error);
    sil_release_interrupts(hold);
    return ok;
}

bool sil_write_file(const char *path, const uint8_t *bytes, size_t size, sil_error *error) {
    return write_whole(path, bytes, size, sil_commit_output, error);
}

bool sil_write_new_file(const char *path, const uint8_t *bytes, size_t size, sil_error *error) {
    if (sil_is_name_taken(path)) {
        errno = EEXIST;
        return give_up(&(sil_output){.path = path}, error);
    }
    return write_whole(path, bytes, size, commit_as_new, error);
}
