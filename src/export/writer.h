// The interface of the four formats' writers, and what they share.
#ifndef SIL_EXPORT_WRITER_H
#define SIL_EXPORT_WRITER_H

#include "export/palette.h"
#include "export/plan.h"
#include "io/output_file.h"

// The first member of each format's own state.
typedef struct sil_export_writer {
    const sil_export_plan *plan;
    sil_notes *notes;
    sil_inputs inputs; // The files that the export is made from.
    // For a GIF: its colours, and an index for each pixel of the frame that is being added.
    const sil_export_palette *palette;
    uint8_t *indices;
    bool has_more_work; // `continue_work` must be called before the next frame is added.
} sil_export_writer;

typedef struct sil_writer_kind {
    size_t size; // Of the state, which starts as zeros but for its `sil_export_writer`.
    bool (*open)(sil_export_writer *writer, sil_error *error);
    // Before the first frame, once the plan and the palette are final. May be NULL.
    bool (*begin)(sil_export_writer *writer, sil_error *error);
    bool (*add)(sil_export_writer *writer, int index, const sil_rgba8 *frame, sil_error *error);
    // Does a short piece of the work that `add` left undone. NULL if it never leaves any.
    bool (*continue_work)(sil_export_writer *writer, sil_error *error);
    bool (*commit)(sil_export_writer *writer, sil_error *error);
    // Removes whatever is not committed. It is also called after `open` has failed.
    void (*close)(sil_export_writer *writer);
} sil_writer_kind;

extern const sil_writer_kind sil_sheet_writer, sil_sequence_writer, sil_gif_writer, sil_webp_writer;

// Keeps the frames in memory. A frame that it does not have is NULL.
extern const sil_writer_kind sil_preview_writer;
int sil_count_preview_frames(const sil_export_plan *plan);
const sil_rgba8 *sil_get_kept_frame(const sil_export_writer *writer, int index);

// Whether every write so far has succeeded.
bool sil_check_writes(const sil_output *output, sil_error *error);

// Fails if `path` is a file that the export is made from.
bool sil_may_export_to(const sil_export_writer *writer, const char *path, sil_error *error);

// That, and then `sil_open_output`.
bool sil_open_export_file(const sil_export_writer *writer, const char *path, sil_output *output,
                          sil_error *error);

// A PNG that libpng writes row by row, so that a sheet is never whole in memory. Its calls fail
// only for lack of memory. A failed write shows in `ferror(file)`.
typedef struct sil_png_stream {
    struct png_struct_def *png;
    struct png_info_def *info;
    int rows_left;
} sil_png_stream;

bool sil_begin_png(sil_png_stream *stream, FILE *file, int width, int height, sil_error *error);

// The last row completes the file.
bool sil_write_png_row(sil_png_stream *stream, const sil_rgba8 *row, sil_error *error);

// Call it after a failure too. Accepts one that is zeroed.
void sil_free_png_stream(sil_png_stream *stream);

#endif
