// What the formats have in common.
#ifndef SIL_EXPORT_WRITER_H
#define SIL_EXPORT_WRITER_H

#include "export/plan.h"
#include "io/output_file.h"

// The first member of each format's own state.
typedef struct sil_export_writer {
    const sil_export_plan *plan;
    sil_notes *notes;
    sil_inputs inputs; // The document and the sprites.
    bool is_behind;    // It must catch up before the next frame.
} sil_export_writer;

typedef struct sil_writer_kind {
    size_t size; // Of the state, which starts as zeros but for its `sil_export_writer`.
    bool (*open)(sil_export_writer *writer, sil_error *error);
    // May be NULL. Sees a few frames from all over the export before the first is added.
    void (*study)(sil_export_writer *writer, const sil_rgba8 *frame);
    bool (*add)(sil_export_writer *writer, int index, const sil_rgba8 *frame, sil_error *error);
    // A short piece of what `add` left undone. NULL where it never leaves any.
    bool (*catch_up)(sil_export_writer *writer, sil_error *error);
    bool (*commit)(sil_export_writer *writer, sil_error *error);
    // Removes whatever is not committed. It is also called after `open` has failed.
    void (*close)(sil_export_writer *writer);
} sil_writer_kind;

extern const sil_writer_kind sil_sheet_writer, sil_sequence_writer, sil_gif_writer, sil_webp_writer;

// Always false, with the cause from errno.
bool sil_fail_to_write(const char *path, sil_error *error);

// Whether every write so far has succeeded.
bool sil_check_writes(const sil_output *output, sil_error *error);

// Fails if `path` is a file that the export is made from.
bool sil_may_export_to(const sil_export_writer *writer, const char *path, sil_error *error);

// That, and then `sil_open_output`.
bool sil_open_export_file(const sil_export_writer *writer, const char *path, sil_output *output,
                          sil_error *error);

#endif
