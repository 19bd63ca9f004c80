#include "export/png_stream.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "core/error.h"

enum { CHUNK_CAPACITY = 1 << 16, FILTER_UP = 2, TRUE_COLOR_WITH_ALPHA = 6, LEVEL = 3 };

struct sil_png_stream {
    FILE *file;
    z_stream deflater;
    size_t row_size;
    int rows_left;
    uint8_t chunk[CHUNK_CAPACITY];
    uint8_t rows[]; // The row above, and then the filter's number with the filtered row.
};

static void put_word(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

static void write_chunk(FILE *file, const char *type, const uint8_t *data, uint32_t size) {
    uint8_t word[4];
    put_word(word, size);
    fwrite(word, 1, sizeof word, file);
    fwrite(type, 1, 4, file);
    fwrite(data, 1, size, file);
    put_word(word, (uint32_t)crc32(crc32(0, (const uint8_t *)type, 4), data, size));
    fwrite(word, 1, sizeof word, file);
}

sil_png_stream *sil_begin_png(FILE *file, int width, int height, sil_error *error) {
    const size_t row_size = (size_t)width * sizeof(sil_rgba8);
    sil_png_stream *const png = calloc(1, sizeof *png + 2 * row_size + 1);
    if (png == NULL || deflateInit(&png->deflater, LEVEL) != Z_OK) {
        free(png);
        sil_set_error_as(error, SIL_ERROR_MEMORY, "not enough memory to write a PNG");
        return NULL;
    }
    png->file = file;
    png->row_size = row_size;
    png->rows_left = height;
    png->deflater.next_out = png->chunk;
    png->deflater.avail_out = CHUNK_CAPACITY;

    uint8_t header[13] = {[8] = 8, [9] = TRUE_COLOR_WITH_ALPHA};
    put_word(header, (uint32_t)width);
    put_word(header + 4, (uint32_t)height);
    fputs("\x89PNG\r\n\x1a\n", file);
    write_chunk(file, "IHDR", header, sizeof header);
    return png;
}

static void compress_input(sil_png_stream *png, int flush) {
    z_stream *const deflater = &png->deflater;
    for (bool is_full = true; is_full;) {
        const bool has_ended = deflate(deflater, flush) == Z_STREAM_END;
        is_full = deflater->avail_out == 0 && !has_ended;
        if (is_full || has_ended) {
            write_chunk(png->file, "IDAT", png->chunk, CHUNK_CAPACITY - deflater->avail_out);
            deflater->next_out = png->chunk;
            deflater->avail_out = CHUNK_CAPACITY;
        }
    }
}

void sil_write_png_rows(sil_png_stream *png, const sil_rgba8 *pixels, int rows) {
    const size_t size = png->row_size;
    uint8_t *const above = png->rows;
    uint8_t *const line = png->rows + size;
    for (int y = 0; y < rows; y++) {
        const uint8_t *const row = (const uint8_t *)pixels + (size_t)y * size;
        line[0] = FILTER_UP;
        for (size_t i = 0; i < size; i++) {
            line[i + 1] = (uint8_t)(row[i] - above[i]);
        }
        memcpy(above, row, size);
        png->deflater.next_in = line;
        png->deflater.avail_in = (uInt)size + 1;
        compress_input(png, --png->rows_left > 0 ? Z_NO_FLUSH : Z_FINISH);
    }
    if (png->rows_left == 0) {
        write_chunk(png->file, "IEND", png->chunk, 0);
    }
}

void sil_free_png_stream(sil_png_stream *png) {
    if (png != NULL) {
        deflateEnd(&png->deflater);
        free(png);
    }
}
