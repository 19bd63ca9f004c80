// A sprite sheet. Only one band of frames is in memory at a time.
#include <SDL_stdinc.h>
#include <stdlib.h>
#include <string.h>

#include "export/pattern.h"
#include "export/png_stream.h"
#include "export/sheet_json.h"
#include "export/writer.h"

enum { PIXELS_A_STEP = 1 << 17 };

enum { PICTURE, DESCRIPTION, FILE_COUNT };

typedef struct sheet {
    sil_export_writer writer;
    sil_output files[FILE_COUNT];
    sil_file_name description_name;
    sil_png_stream *png;
    int width, height;
    sil_rgba8 *band; // A row of frames, and the padding under it.
    int band_height;
    int rows_written, rows_ready;
} sheet;

static bool open_sheet(sil_export_writer *writer, sil_error *error) {
    sheet *const self = (sheet *)writer;
    const sil_export_options *const options = &writer->plan->options;
    const size_t stem = sil_stem_length(options->output);
    if (SDL_strcasecmp(options->output + stem, ".json") == 0) {
        return SIL_FAIL(error, "%s: a sheet's name should end in .png", options->output);
    }
    snprintf(self->description_name.text, sizeof self->description_name.text, "%.*s.json",
             (int)stem, options->output);
    self->width = (int)sil_sheet_side(options->columns, options->width, options->padding);
    self->height = (int)sil_sheet_side(options->rows, options->height, options->padding);
    self->band_height = options->height + options->padding;
    self->band = calloc((size_t)self->width * (size_t)self->band_height, sizeof *self->band);
    if (self->band == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for a sheet of %d x %d pixels",
                               self->width, self->height);
    }
    if (!sil_check_description_name(self->description_name.text, error) ||
        !sil_open_export_file(writer, options->output, &self->files[PICTURE], error) ||
        !sil_open_export_file(writer, self->description_name.text, &self->files[DESCRIPTION],
                              error)) {
        return false;
    }
    self->png = sil_begin_png(self->files[PICTURE].stream, self->width, self->height, error);
    return self->png != NULL;
}

static bool add_frame(sil_export_writer *writer, int index, const sil_rgba8 *frame,
                      sil_error *error) {
    sheet *const self = (sheet *)writer;
    const sil_export_options *const options = &writer->plan->options;
    const int column = index % options->columns;
    const size_t width = (size_t)options->width;
    sil_rgba8 *const corner = self->band + (size_t)column * (width + (size_t)options->padding);
    for (size_t y = 0; y < (size_t)options->height; y++) {
        memcpy(corner + y * (size_t)self->width, frame + y * width, width * sizeof *frame);
    }
    if (index + 1 == writer->plan->frames) {
        self->rows_ready = self->height;
    } else if (column + 1 == options->columns) {
        self->rows_ready += self->band_height;
    }
    writer->is_behind = self->rows_written < self->rows_ready;
    return sil_check_writes(&self->files[PICTURE], error);
}

// Rows are cleared once written, which leaves cells without a frame empty.
static bool write_rows(sil_export_writer *writer, sil_error *error) {
    sheet *const self = (sheet *)writer;
    const size_t width = (size_t)self->width;
    for (size_t done = 0; done < PIXELS_A_STEP && writer->is_behind; done += width) {
        sil_rgba8 *const row =
            self->band + (size_t)(self->rows_written % self->band_height) * width;
        sil_write_png_rows(self->png, row, 1);
        memset(row, 0, width * sizeof *row);
        writer->is_behind = ++self->rows_written < self->rows_ready;
    }
    return sil_check_writes(&self->files[PICTURE], error);
}

static bool commit_sheet(sil_export_writer *writer, sil_error *error) {
    sheet *const self = (sheet *)writer;
    sil_write_sheet_json(self->files[DESCRIPTION].stream, writer->plan);
    return sil_commit_outputs(self->files, FILE_COUNT, error);
}

static void close_sheet(sil_export_writer *writer) {
    sheet *const self = (sheet *)writer;
    sil_discard_output(&self->files[PICTURE]);
    sil_discard_output(&self->files[DESCRIPTION]);
    sil_free_png_stream(self->png);
    free(self->band);
}

const sil_writer_kind sil_sheet_writer = {.size = sizeof(sheet),
                                          .open = open_sheet,
                                          .add = add_frame,
                                          .catch_up = write_rows,
                                          .commit = commit_sheet,
                                          .close = close_sheet};
