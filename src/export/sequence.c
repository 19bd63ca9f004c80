// Numbered PNG files. They wait in a hidden folder, and move into place together or not at all.
#include <errno.h>
#include <stdlib.h>

#include "export/pattern.h"
#include "export/png_stream.h"
#include "export/writer.h"
#include "platform/interrupts.h"
#include "platform/temporaries.h"

typedef struct sequence {
    sil_export_writer writer;
    sil_file_name folder; // Empty until it exists.
    int frames_begun;
} sequence;

typedef struct waiting_name {
    char text[SIL_PATH_CAPACITY + 32];
} waiting_name;

// Frames go by their bare numbers, as a temporary folder asks. The files that they replace wait
// there too, with the prefix "old-".
static waiting_name waiting(const sequence *self, const char *prefix, int index) {
    waiting_name name;
    snprintf(name.text, sizeof name.text, "%s/%s%d", self->folder.text, prefix, index);
    return name;
}

static sil_file_name final_name(const sequence *self, int index) {
    return sil_numbered_name(self->writer.plan->options.output, index);
}

// The file that a frame replaces, which a symbolic link may put elsewhere. Empty if none is found.
static sil_file_name target_of(const sequence *self, int index) {
    sil_file_name name = final_name(self, index);
    return sil_follow_links(name.text) ? name : (sil_file_name){""};
}

static bool open_sequence(sil_export_writer *writer, sil_error *error) {
    sequence *const self = (sequence *)writer;
    if (!sil_create_temporary_folder(writer->plan->options.output, self->folder.text)) {
        return sil_fail_to_write(final_name(self, 0).text, error);
    }
    const sil_file_name next = final_name(self, writer->plan->frames);
    if (sil_file_exists(next.text)) {
        sil_add_note(writer->notes, "%s is not part of this sequence, and is left as it is",
                     next.text);
    }
    return true;
}

// A rename would succeed on a write-protected file, and move a folder aside.
static bool may_replace(const char *path) {
    const sil_file_kind kind = sil_inspect_file(path).kind;
    if (kind == SIL_FILE_MISSING) {
        return errno == ENOENT;
    }
    errno = kind == SIL_FILE_FOLDER ? EISDIR : EEXIST;
    return kind == SIL_FILE_REGULAR && sil_may_write(path);
}

static bool add_frame(sil_export_writer *writer, int index, const sil_rgba8 *frame,
                      sil_error *error) {
    sequence *const self = (sequence *)writer;
    const sil_export_options *const options = &writer->plan->options;
    const sil_file_name name = final_name(self, index);
    if (!sil_may_export_to(writer, name.text, error)) {
        return false;
    }
    self->frames_begun = index + 1;
    const sil_hold hold = sil_hold_interrupts();
    FILE *const file =
        may_replace(name.text) ? sil_create_file(waiting(self, "", index).text, name.text) : NULL;
    sil_release_interrupts(hold);
    if (file == NULL) {
        return sil_fail_to_write(name.text, error);
    }
    sil_png_stream *const png = sil_begin_png(file, options->width, options->height, error);
    if (png != NULL) {
        sil_write_png_rows(png, frame, options->height);
    }
    const bool ok = png != NULL && (sil_sync_file(file) || sil_fail_to_write(name.text, error));
    sil_free_png_stream(png);
    const bool closes = fclose(file) == 0;
    return ok && (closes || sil_fail_to_write(name.text, error));
}

static bool move_frames(const sequence *self, sil_error *error) {
    const int frames = self->writer.plan->frames;
    for (int index = 0; index < frames; index++) {
        const sil_file_name name = final_name(self, index);
        if (!may_replace(name.text) ||
            !sil_replace_and_keep(waiting(self, "", index).text, target_of(self, index).text,
                                  waiting(self, "old-", index).text)) {
            sil_fail_to_write(name.text, error);
            while (index-- > 0) {
                sil_take_back(target_of(self, index).text, waiting(self, "old-", index).text);
            }
            return false;
        }
    }
    for (int index = 0; index < frames; index++) {
        sil_remove_file(waiting(self, "old-", index).text);
    }
    return true;
}

// From the last frame down, so that an interrupt meanwhile finds the rest without a gap.
static void close_sequence(sil_export_writer *writer) {
    sequence *const self = (sequence *)writer;
    for (; self->frames_begun > 0; self->frames_begun--) {
        sil_remove_file(waiting(self, "", self->frames_begun - 1).text);
    }
    if (self->folder.text[0] != '\0') {
        sil_remove_folder(self->folder.text);
        self->folder.text[0] = '\0';
    }
}

static bool commit_sequence(sil_export_writer *writer, sil_error *error) {
    const sil_hold hold = sil_hold_interrupts();
    const bool ok = move_frames((const sequence *)writer, error);
    close_sequence(writer);
    sil_release_interrupts(hold);
    return ok;
}

const sil_writer_kind sil_sequence_writer = {.size = sizeof(sequence),
                                             .open = open_sequence,
                                             .add = add_frame,
                                             .commit = commit_sequence,
                                             .close = close_sequence};
