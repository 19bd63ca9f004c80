// Numbered PNG files. They wait in a hidden folder, and move into place together or not at all.
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "export/pattern.h"
#include "export/png_stream.h"
#include "export/writer.h"

typedef struct sequence {
    sil_writer writer;
    sil_file_name folder; // Empty until it exists.
    int frames_begun;
} sequence;

typedef struct waiting_name {
    char text[SIL_PATH_CAPACITY + 32];
} waiting_name;

// `age` is "new" for a frame, and "old" for the file that it replaces.
static waiting_name waiting(const sequence *self, const char *age, int index) {
    waiting_name name;
    snprintf(name.text, sizeof name.text, "%s/%s-%d", self->folder.text, age, index);
    return name;
}

static sil_file_name final_name(const sequence *self, int index) {
    return sil_numbered_name(self->writer.plan->options.output, index);
}

static bool open_sequence(sil_writer *writer, sil_error *error) {
    sequence *const self = (sequence *)writer;
    const char *const pattern = writer->plan->options.output;
    sil_file_name folder;
    snprintf(folder.text, sizeof folder.text, "%.*s.sillage-XXXXXX",
             (int)(sil_base_name(pattern) - pattern), pattern);
    if (mkdtemp(folder.text) == NULL) {
        return sil_fail_to_write(final_name(self, 0).text, error);
    }
    self->folder = folder;
    const sil_file_name next = final_name(self, writer->plan->frames);
    if (access(next.text, F_OK) == 0) {
        sil_add_note(writer->notes, "%s is not part of this sequence, and is left as it is",
                     next.text);
    }
    return true;
}

// A rename would succeed on a write-protected file, and move a folder aside.
static bool may_replace(const char *path) {
    struct stat old;
    if (stat(path, &old) != 0) {
        return errno == ENOENT;
    }
    errno = S_ISDIR(old.st_mode) ? EISDIR : EEXIST;
    return S_ISREG(old.st_mode) && access(path, W_OK) == 0;
}

static bool add_frame(sil_writer *writer, int index, const sil_rgba8 *frame, sil_error *error) {
    sequence *const self = (sequence *)writer;
    const sil_export_options *const options = &writer->plan->options;
    const sil_file_name name = final_name(self, index);
    self->frames_begun = index + 1;
    FILE *const file =
        may_replace(name.text) ? fopen(waiting(self, "new", index).text, "wb") : NULL;
    if (file == NULL) {
        return sil_fail_to_write(name.text, error);
    }
    sil_png_stream *const png = sil_begin_png(file, options->width, options->height, error);
    if (png != NULL) {
        sil_write_png_rows(png, frame, options->height);
    }
    const bool ok = png != NULL && sil_settle_file(file, name.text, error);
    sil_free_png_stream(png);
    const bool closes = fclose(file) == 0;
    return ok && (closes || sil_fail_to_write(name.text, error));
}

static bool commit_sequence(sil_writer *writer, sil_error *error) {
    const sequence *const self = (sequence *)writer;
    const int frames = writer->plan->frames;
    for (int index = 0; index < frames; index++) {
        const sil_file_name name = final_name(self, index);
        if (!may_replace(name.text) ||
            !sil_replace_and_keep(waiting(self, "new", index).text, name.text,
                                  waiting(self, "old", index).text)) {
            sil_fail_to_write(name.text, error);
            while (index-- > 0) {
                sil_take_back(final_name(self, index).text, waiting(self, "old", index).text);
            }
            return false;
        }
    }
    for (int index = 0; index < frames; index++) {
        unlink(waiting(self, "old", index).text);
    }
    return true;
}

static void close_sequence(sil_writer *writer) {
    const sequence *const self = (sequence *)writer;
    for (int index = 0; index < self->frames_begun; index++) {
        unlink(waiting(self, "new", index).text);
    }
    if (self->folder.text[0] != '\0') {
        rmdir(self->folder.text);
    }
}

const sil_writer_kind sil_sequence_writer = {.size = sizeof(sequence),
                                             .open = open_sequence,
                                             .add = add_frame,
                                             .commit = commit_sequence,
                                             .close = close_sequence};
