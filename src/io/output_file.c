#include "io/output_file.h"

#include <assert.h>
#include <errno.h>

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

bool sil_open_output(const char *path, sil_output *output, sil_error *error) {
    *output = (sil_output){.path = path};
    output->stream = open_stream(output);
    return output->stream != NULL || SIL_FAIL_TO_WRITE(error, path);
}

// A write to a pipe or a device may wait for ever, so Ctrl-C must be able to end it.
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

static bool has_temporary(const sil_output *output) {
    return output->temporary[0] != '\0';
}

// Puts the bytes on the disk, after which only the rename can still fail.
static bool sync_and_close(sil_output *output, sil_error *error) {
    FILE *const stream = output->stream;
    if (!sil_sync_file(stream)) {
        return SIL_FAIL_TO_WRITE(error, output->path);
    }
    output->stream = NULL;
    return fclose(stream) == 0 || SIL_FAIL_TO_WRITE(error, output->path);
}

bool sil_publish_output(sil_output *output, sil_error *error) {
    if (has_temporary(output) && !sil_rename_file(output->temporary, output->target)) {
        return SIL_FAIL_TO_WRITE(error, output->path);
    }
    output->temporary[0] = '\0';
    return true;
}

bool sil_commit_output(sil_output *output, sil_error *error) {
    return sil_commit_outputs(output, 1, error);
}

typedef struct kept_name {
    char text[SIL_PATH_CAPACITY + 4];
} kept_name;

static kept_name kept_name_of(const sil_output *output) {
    kept_name name;
    snprintf(name.text, sizeof name.text, "%s.old", output->temporary);
    return name;
}

static bool publish_and_keep(const sil_output *output, sil_error *error) {
    if (!has_temporary(output)) {
        return true;
    }
    const kept_name kept = kept_name_of(output);
    sil_remove_file(kept.text);
    return sil_replace_and_keep(output->temporary, output->target, kept.text) ||
           SIL_FAIL_TO_WRITE(error, output->path);
}

// Each old file is kept until the last new one is in place, so that a failure can restore them all.
static bool publish_all(sil_output *outputs, size_t count, sil_error *error) {
    size_t placed = 0;
    while (placed + 1 < count && publish_and_keep(&outputs[placed], error)) {
        placed++;
    }
    const bool ok = placed + 1 == count && sil_publish_output(&outputs[placed], error);
    for (size_t i = 0; i < placed; i++) {
        if (has_temporary(&outputs[i]) && ok) {
            sil_remove_file(kept_name_of(&outputs[i]).text);
        } else if (has_temporary(&outputs[i])) {
            sil_take_back(outputs[i].target, kept_name_of(&outputs[i]).text);
        }
        outputs[i].temporary[0] = '\0';
    }
    return ok;
}

bool sil_commit_outputs(sil_output *outputs, size_t count, sil_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = sync_and_close(&outputs[i], error);
    }
    if (ok && count > 0) {
        const sil_hold hold = sil_hold_interrupts();
        ok = publish_all(outputs, count, error);
        sil_release_interrupts(hold);
    }
    for (size_t i = 0; i < count; i++) {
        sil_discard_output(&outputs[i]);
    }
    return ok;
}

void sil_discard_output(sil_output *output) {
    if (output->stream != NULL) {
        fclose(output->stream);
        output->stream = NULL;
    }
    if (has_temporary(output)) {
        sil_remove_file(output->temporary);
        output->temporary[0] = '\0';
    }
}

static bool open_and_fill(const char *path, const uint8_t *bytes, size_t size, sil_output *output,
                          sil_error *error) {
    const bool is_open = sil_open_output(path, output, error);
    if (is_open && size > 0) {
        fwrite(bytes, 1, size, output->stream);
    }
    return is_open;
}

bool sil_write_file(const char *path, const uint8_t *bytes, size_t size, sil_error *error) {
    const sil_hold hold = hold_interrupts_for(path);
    sil_output output;
    const bool ok =
        open_and_fill(path, bytes, size, &output, error) && sil_commit_output(&output, error);
    sil_release_interrupts(hold);
    return ok;
}

// A hard link cannot replace a file, so two programs never take one name. On a disk without hard
// links the file is renamed instead, and then they might.
static sil_new_file_result publish_if_new(sil_output *output, sil_error *error) {
    if (sil_link_file(output->temporary, output->target)) {
        return SIL_NEW_FILE_WRITTEN;
    }
    if (errno == EEXIST) {
        return SIL_NEW_FILE_NAME_TAKEN;
    }
    return sil_publish_output(output, error) ? SIL_NEW_FILE_WRITTEN : SIL_NEW_FILE_FAILED;
}

sil_new_file_result sil_write_if_new(const char *path, const uint8_t *bytes, size_t size,
                                     sil_error *error) {
    if (sil_is_name_taken(path)) {
        return SIL_NEW_FILE_NAME_TAKEN;
    }
    const sil_hold hold = sil_hold_interrupts();
    sil_output output;
    const bool is_whole =
        open_and_fill(path, bytes, size, &output, error) && sync_and_close(&output, error);
    const sil_new_file_result result =
        is_whole ? publish_if_new(&output, error) : SIL_NEW_FILE_FAILED;
    sil_discard_output(&output);
    sil_release_interrupts(hold);
    return result;
}
