// Numbered PNG files. They wait in a hidden folder, and move into place together or not at all.
#include <errno.h>
#include <string.h>

#include "export/pattern.h"
#include "export/writer.h"
#include "platform/interrupts.h"
#include "platform/temporaries.h"

typedef struct sequence_writer {
    sil_export_writer writer;
    sil_file_name folder; // Empty until it exists.
    int frames_begun;
} sequence_writer;

typedef struct temporary_name {
    char text[SIL_PATH_CAPACITY + 32];
} temporary_name;

// A frame's path in the temporary folder. Its name is its bare number, which is what the clean-up
// after an interrupt looks for. The files that the frames replace go there too, after "old-".
static temporary_name temporary(const sequence_writer *self, const char *prefix, int index) {
    temporary_name name;
    snprintf(name.text, sizeof name.text, "%s/%s%d", self->folder.text, prefix, index);
    return name;
}

static sil_file_name final_name(const sequence_writer *self, int index) {
    return sil_numbered_name(self->writer.plan->options.output, index);
}

// The file that a frame replaces, which a symbolic link may put elsewhere. Empty if none is found.
static sil_file_name target_of(const sequence_writer *self, int index) {
    sil_file_name name = final_name(self, index);
    return sil_follow_links(name.text) ? name : (sil_file_name){""};
}

static bool open_sequence(sil_export_writer *writer, sil_error *error) {
    sequence_writer *const self = (sequence_writer *)writer;
    if (!sil_create_temporary_folder(writer->plan->options.output, self->folder.text)) {
        return SIL_FAIL_TO_WRITE(error, final_name(self, 0).text);
    }
    return true;
}

static bool begin_sequence(sil_export_writer *writer, sil_error *error) {
    const sequence_writer *const self = (sequence_writer *)writer;
    (void)error;
    const sil_file_name next = final_name(self, writer->plan->frames);
    if (sil_file_exists(next.text)) {
        sil_add_note(writer->notes, "%s is not part of this sequence, and is left as it is",
                     next.text);
    }
    return true;
}

// A rename would succeed on a write-protected file, and move a folder aside.
static bool check_replaceable(const char *path, sil_error *error) {
    const sil_file_kind kind = sil_inspect_file(path).kind;
    if (kind == SIL_FILE_MISSING || kind == SIL_FILE_REGULAR) {
        return (kind == SIL_FILE_MISSING ? errno == ENOENT : sil_may_write(path)) ||
               SIL_FAIL_TO_WRITE(error, path);
    }
    return SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "%s: cannot write it: %s", path,
                       strerror(kind == SIL_FILE_FOLDER ? EISDIR : EEXIST));
}

static bool add_frame(sil_export_writer *writer, int index, const sil_rgba8 *frame,
                      sil_error *error) {
    sequence_writer *const self = (sequence_writer *)writer;
    const sil_export_options *const options = &writer->plan->options;
    const sil_file_name name = final_name(self, index);
    if (!sil_may_export_to(writer, name.text, error) || !check_replaceable(name.text, error)) {
        return false;
    }
    self->frames_begun = index + 1;
    const sil_hold hold = sil_hold_interrupts();
    FILE *const file = sil_create_file(temporary(self, "", index).text, name.text);
    sil_release_interrupts(hold);
    if (file == NULL) {
        return SIL_FAIL_TO_WRITE(error, name.text);
    }
    sil_png_stream png;
    bool ok = sil_begin_png(&png, file, options->width, options->height, error);
    for (int y = 0; ok && y < options->height; y++) {
        ok = sil_write_png_row(&png, frame + (size_t)y * (size_t)options->width, error);
    }
    ok = ok && (sil_sync_file(file) || SIL_FAIL_TO_WRITE(error, name.text));
    sil_free_png_stream(&png);
    const bool closes = fclose(file) == 0;
    return ok && (closes || SIL_FAIL_TO_WRITE(error, name.text));
}

static bool move_frames(const sequence_writer *self, sil_error *error) {
    const int frames = self->writer.plan->frames;
    for (int index = 0; index < frames; index++) {
        const sil_file_name name = final_name(self, index);
        const bool is_moved =
            check_replaceable(name.text, error) &&
            (sil_replace_and_keep(temporary(self, "", index).text, target_of(self, index).text,
                                  temporary(self, "old-", index).text) ||
             SIL_FAIL_TO_WRITE(error, name.text));
        if (!is_moved) {
            while (index-- > 0) {
                sil_take_back(target_of(self, index).text, temporary(self, "old-", index).text);
            }
            return false;
        }
    }
    for (int index = 0; index < frames; index++) {
        sil_remove_file(temporary(self, "old-", index).text);
    }
    return true;
}

// From the last frame down, since the clean-up after an interrupt stops at the first missing
// number.
static void close_sequence(sil_export_writer *writer) {
    sequence_writer *const self = (sequence_writer *)writer;
    for (; self->frames_begun > 0; self->frames_begun--) {
        sil_remove_file(temporary(self, "", self->frames_begun - 1).text);
    }
    if (self->folder.text[0] != '\0') {
        sil_remove_folder(self->folder.text);
        self->folder.text[0] = '\0';
    }
}

static bool commit_sequence(sil_export_writer *writer, sil_error *error) {
    const sil_hold hold = sil_hold_interrupts();
    const bool ok = move_frames((const sequence_writer *)writer, error);
    close_sequence(writer);
    sil_release_interrupts(hold);
    return ok;
}

const sil_writer_kind sil_sequence_writer = {.size = sizeof(sequence_writer),
                                             .open = open_sequence,
                                             .begin = begin_sequence,
                                             .add = add_frame,
                                             .commit = commit_sequence,
                                             .close = close_sequence};
