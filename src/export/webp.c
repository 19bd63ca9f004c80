// Animated WebP. libwebp encodes each frame, and the container is written here as the frames come,
// since libwebpmux needs twice the whole file in memory.
#include <string.h>
#include <webp/encode.h>

#include "export/writer.h"

#define LARGEST_FILE 0xFFFFFFF0U

enum {
    RIFF_HEADER = 12,
    CHUNK_HEADER = 8,
    CANVAS_SIZE = 10,
    ANIMATION_SIZE = 6,
    FRAME_HEADER = 16,
    HAS_ANIMATION = 0x02,
    HAS_ALPHA = 0x10,
    REPLACES_CANVAS = 0x02,
    SHORTEST_MILLISECONDS = 11 // Browsers show a shorter frame for a tenth of a second.
};

typedef struct webp_writer {
    sil_export_writer writer;
    sil_output output;
    uint64_t size; // Of all that follows the file's first chunk header.
} webp_writer;

static void put_number(FILE *file, uint64_t value, int bytes) {
    for (int i = 0; i < bytes; i++) {
        fputc((int)(value >> 8 * i & 0xFF), file);
    }
}

static void put_chunk_header(FILE *file, const char *type, uint64_t size) {
    fputs(type, file);
    put_number(file, size, 4);
}

static void put_frame_size(FILE *file, const sil_export_options *options) {
    put_number(file, (uint64_t)options->width - 1, 3);
    put_number(file, (uint64_t)options->height - 1, 3);
}

static bool open_webp(sil_export_writer *writer, sil_error *error) {
    webp_writer *const self = (webp_writer *)writer;
    const sil_export_options *const options = &writer->plan->options;
    if (!sil_open_export_file(writer, options->output, &self->output, error)) {
        return false;
    }
    FILE *const file = self->output.stream;
    if (fseek(file, 0, SEEK_SET) != 0) {
        return SIL_FAIL(error, "%s: WebP cannot be written to a pipe", options->output);
    }
    if (options->fps > 1000.0 / SHORTEST_MILLISECONDS) {
        sil_add_note(
            writer->notes,
            "browsers stretch a WebP's frames of 10 ms or less to 100 ms, so at %g frames a "
            "second it will play too slowly there; use at most 90",
            options->fps);
    }
    return true;
}

static bool begin_webp(sil_export_writer *writer, sil_error *error) {
    webp_writer *const self = (webp_writer *)writer;
    const sil_export_options *const options = &writer->plan->options;
    FILE *const file = self->output.stream;
    put_chunk_header(file, "RIFF", 0);
    fputs("WEBP", file);
    put_chunk_header(file, "VP8X", CANVAS_SIZE);
    put_number(file, HAS_ANIMATION | (options->background.a < 1 ? HAS_ALPHA : 0), 4);
    put_frame_size(file, options);
    put_chunk_header(file, "ANIM", ANIMATION_SIZE);
    put_number(file, 0, ANIMATION_SIZE); // A clear canvas, and no end to the repeats.
    self->size = 4 + 2 * CHUNK_HEADER + CANVAS_SIZE + ANIMATION_SIZE;
    return sil_check_writes(&self->output, error);
}

static bool encode(const sil_export_plan *plan, int index, const sil_rgba8 *frame,
                   WebPMemoryWriter *still, sil_error *error) {
    const sil_export_options *const options = &plan->options;
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture)) {
        return SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "libwebp has the wrong version");
    }
    config.lossless = options->quality == SIL_EXPORT_LOSSLESS;
    // In lossless mode, `quality` is how hard libwebp tries.
    config.quality = config.lossless ? 25.0F : (float)options->quality;
    config.method = config.lossless ? 1 : 2;
    config.thread_level = 1; // A second thread encodes the alpha.
    // It keeps the colour of fine sparks. A heatmap gains nothing, and takes three times as long.
    config.use_sharp_yuv = plan->has_particles;
    picture.use_argb = 1;
    picture.width = options->width;
    picture.height = options->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = still;
    const bool ok = WebPPictureImportRGBA(&picture, (const uint8_t *)frame, 4 * options->width) &&
                    WebPEncode(&config, &picture);
    // With valid settings, every other failure is a failed allocation.
    const bool is_too_large = picture.error_code == VP8_ENC_ERROR_PARTITION0_OVERFLOW ||
                              picture.error_code == VP8_ENC_ERROR_PARTITION_OVERFLOW ||
                              picture.error_code == VP8_ENC_ERROR_FILE_TOO_BIG;
    WebPPictureFree(&picture);
    return ok || SIL_FAIL_AS(error, is_too_large ? SIL_ERROR_TOO_LARGE : SIL_ERROR_MEMORY,
                             "%s: frame %d is too large for %s", options->output, index,
                             is_too_large ? "libwebp" : "the memory");
}

// A frame holds a still picture's chunks, but for the one that describes its canvas.
static bool write_frame(webp_writer *self, int index, const WebPMemoryWriter *still,
                        sil_error *error) {
    const sil_export_plan *const plan = self->writer.plan;
    const bool has_canvas = memcmp(still->mem + RIFF_HEADER, "VP8X", 4) == 0;
    const size_t skipped = RIFF_HEADER + (has_canvas ? CHUNK_HEADER + CANVAS_SIZE : 0);
    const size_t size = still->size - skipped;
    self->size += CHUNK_HEADER + FRAME_HEADER + size;
    if (self->size > LARGEST_FILE) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "%s: a WebP file holds at most 4 GB",
                           self->output.path);
    }
    FILE *const file = self->output.stream;
    put_chunk_header(file, "ANMF", FRAME_HEADER + size);
    put_number(file, 0, 6); // At the top left.
    put_frame_size(file, &plan->options);
    put_number(file, (uint64_t)sil_frame_milliseconds(plan, index), 3);
    put_number(file, REPLACES_CANVAS, 1);
    fwrite(still->mem + skipped, 1, size, file);
    return sil_check_writes(&self->output, error);
}

static bool add_frame(sil_export_writer *writer, int index, const sil_rgba8 *frame,
                      sil_error *error) {
    webp_writer *const self = (webp_writer *)writer;
    WebPMemoryWriter still;
    WebPMemoryWriterInit(&still);
    const bool ok = encode(writer->plan, index, frame, &still, error) &&
                    write_frame(self, index, &still, error);
    WebPMemoryWriterClear(&still);
    return ok;
}

static bool commit_webp(sil_export_writer *writer, sil_error *error) {
    webp_writer *const self = (webp_writer *)writer;
    if (fseek(self->output.stream, 0, SEEK_SET) != 0) {
        return SIL_FAIL_TO_WRITE(error, self->output.path);
    }
    put_chunk_header(self->output.stream, "RIFF", self->size);
    return sil_commit_output(&self->output, error);
}

static void close_webp(sil_export_writer *writer) {
    sil_discard_output(&((webp_writer *)writer)->output);
}

const sil_writer_kind sil_webp_writer = {.size = sizeof(webp_writer),
                                         .open = open_webp,
                                         .begin = begin_webp,
                                         .add = add_frame,
                                         .commit = commit_webp,
                                         .close = close_webp};
