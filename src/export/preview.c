// The writer that keeps frames in memory, for a preview or a single picture.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "export/writer.h"

typedef struct preview_writer {
    sil_export_writer writer;
    sil_rgba8 *frames;
    int count;
} preview_writer;

static size_t frame_pixels(const sil_export_plan *plan) {
    return (size_t)plan->options.width * (size_t)plan->options.height;
}

int sil_count_preview_frames(const sil_export_plan *plan) {
    return (int)fmin(plan->frames, fmax(1, SIL_EXPORT_PREVIEW_PIXELS / (double)frame_pixels(plan)));
}

const sil_rgba8 *sil_get_kept_frame(const sil_export_writer *writer, int index) {
    const preview_writer *const self = (const preview_writer *)writer;
    return index >= 0 && index < self->count
               ? self->frames + (size_t)index * frame_pixels(writer->plan)
               : NULL;
}

static bool do_nothing(sil_export_writer *writer, sil_error *error) {
    (void)writer;
    (void)error;
    return true;
}

static bool add_frame(sil_export_writer *writer, int index, const sil_rgba8 *frame,
                      sil_error *error) {
    preview_writer *const self = (preview_writer *)writer;
    const size_t pixels = frame_pixels(writer->plan);
    if (index == 0) {
        self->frames =
            calloc((size_t)sil_count_preview_frames(writer->plan), pixels * sizeof *frame);
    }
    if (self->frames == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the frames");
    }
    memcpy(self->frames + (size_t)self->count++ * pixels, frame, pixels * sizeof *frame);
    return true;
}

static void close_preview(sil_export_writer *writer) {
    free(((preview_writer *)writer)->frames);
}

const sil_writer_kind sil_preview_writer = {.size = sizeof(preview_writer),
                                            .open = do_nothing,
                                            .add = add_frame,
                                            .commit = do_nothing,
                                            .close = close_preview};
