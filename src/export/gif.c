// Animated GIF, with one palette for all frames so that nothing flickers.
#include <errno.h>
#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "export/quantizer.h"
#include "export/writer.h"

typedef struct gif_writer {
    sil_export_writer writer;
    sil_output output;
    GifFileType *file;
    uint8_t *shown; // The indices that a viewer has on screen.
    bool is_opaque;
} gif_writer;

// A failed write is left for `sil_check_writes`, which unlike giflib gives the cause.
static int put_bytes(GifFileType *file, const GifByteType *bytes, int size) {
    const gif_writer *const self = file->UserData;
    fwrite(bytes, 1, (size_t)size, self->output.stream);
    return size;
}

static bool open_gif(sil_export_writer *writer, sil_error *error) {
    gif_writer *const self = (gif_writer *)writer;
    const sil_export_options *const options = &writer->plan->options;
    if (!sil_open_export_file(writer, options->output, &self->output, error)) {
        return false;
    }
    self->is_opaque = options->background.a >= 1;
    if (!self->is_opaque && !options->pixel_art.enabled) {
        sil_add_note(writer->notes, "a GIF's pixels are clear or opaque, so soft edges are "
                                    "dithered; WebP and PNG keep them");
    }
    return true;
}

static bool begin_gif(sil_export_writer *writer, sil_error *error) {
    gif_writer *const self = (gif_writer *)writer;
    const sil_export_options *const options = &writer->plan->options;
    self->shown = calloc((size_t)options->width, (size_t)options->height);
    self->file = EGifOpen(self, put_bytes, NULL);
    return (self->shown != NULL && self->file != NULL) ||
           SIL_FAIL_MEMORY(error, "not enough memory to write a GIF");
}

static bool put_header(gif_writer *self) {
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t for_ever[] = {1, 0, 0};
    const sil_export_options *const options = &self->writer.plan->options;
    const sil_rgba8 *const palette = self->writer.palette->colors;
    GifColorType colors[SIL_GIF_COLORS + 1] = {{0}};
    for (int i = 0; i < self->writer.palette->count; i++) {
        colors[i] = (GifColorType){palette[i].r, palette[i].g, palette[i].b};
    }
    const ColorMapObject map = {
        .ColorCount = SIL_GIF_COLORS + 1, .BitsPerPixel = 8, .Colors = colors};
    EGifSetGifVersion(self->file, true);
    return EGifPutScreenDesc(self->file, options->width, options->height, 8,
                             self->is_opaque ? 0 : SIL_CLEAR_INDEX, &map) &&
           EGifPutExtensionLeader(self->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(self->file, sizeof application - 1, application) &&
           EGifPutExtensionBlock(self->file, sizeof for_ever, for_ever) &&
           EGifPutExtensionTrailer(self->file);
}

static bool put_frame_header(gif_writer *self, bool has_clear_pixels) {
    const sil_export_options *const options = &self->writer.plan->options;
    const GraphicsControlBlock control = {
        .DisposalMode = self->is_opaque ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND,
        .DelayTime = (int)lrint(100 / options->fps),
        .TransparentColor = has_clear_pixels ? SIL_CLEAR_INDEX : NO_TRANSPARENT_COLOR};
    GifByteType bytes[4];
    const int size = (int)EGifGCBToExtension(&control, bytes);
    return EGifPutExtension(self->file, GRAPHICS_EXT_FUNC_CODE, size, bytes) &&
           EGifPutImageDesc(self->file, 0, 0, options->width, options->height, false, NULL);
}

// Pixels that have not changed become clear, which compresses better.
static void drop_unchanged(uint8_t *row, uint8_t *shown, size_t width) {
    for (size_t x = 0; x < width; x++) {
        const uint8_t index = row[x];
        row[x] = index == shown[x] ? SIL_CLEAR_INDEX : index;
        shown[x] = index;
    }
}

static bool add_frame(sil_export_writer *writer, int index, const sil_rgba8 *frame,
                      sil_error *error) {
    gif_writer *const self = (gif_writer *)writer;
    const sil_export_options *const options = &writer->plan->options;
    const size_t width = (size_t)options->width;
    (void)frame; // The indices stand for it.
    if (index == 0) {
        memset(self->shown, SIL_CLEAR_INDEX, width * (size_t)options->height);
    }
    errno = 0;
    bool ok =
        (index > 0 || put_header(self)) && put_frame_header(self, index > 0 || !self->is_opaque);
    for (int y = 0; ok && y < options->height; y++) {
        uint8_t *const row = writer->indices + (size_t)y * width;
        if (self->is_opaque) {
            drop_unchanged(row, self->shown + (size_t)y * width, width);
        }
        ok = EGifPutLine(self->file, row, options->width) == GIF_OK;
    }
    if (ok) {
        return sil_check_writes(&self->output, error);
    }
    const char *const cause = GifErrorString(self->file->Error);
    return cause != NULL && errno != ENOMEM
               ? SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "%s: giflib failed: %s", options->output,
                             cause)
               : SIL_FAIL_MEMORY(error, "not enough memory to write a GIF");
}

static void end_file(gif_writer *self) {
    if (self->file != NULL) {
        EGifCloseFile(self->file, NULL);
        self->file = NULL;
    }
}

static bool commit_gif(sil_export_writer *writer, sil_error *error) {
    gif_writer *const self = (gif_writer *)writer;
    end_file(self);
    return sil_commit_output(&self->output, error);
}

static void close_gif(sil_export_writer *writer) {
    gif_writer *const self = (gif_writer *)writer;
    end_file(self);
    sil_discard_output(&self->output);
    free(self->shown);
}

const sil_writer_kind sil_gif_writer = {.size = sizeof(gif_writer),
                                        .open = open_gif,
                                        .begin = begin_gif,
                                        .add = add_frame,
                                        .commit = commit_gif,
                                        .close = close_gif};
