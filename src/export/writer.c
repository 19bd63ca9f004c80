#include "export/writer.h"

#include <png.h>

#include "platform/files.h"

bool sil_check_writes(const sil_output *output, sil_error *error) {
    return !ferror(output->stream) || SIL_FAIL_TO_WRITE(error, output->path);
}

bool sil_may_export_to(const sil_export_writer *writer, const char *path, sil_error *error) {
    return sil_check_not_input(writer->plan->options.inputs, path, error) &&
           sil_check_not_input(&writer->inputs, path, error);
}

bool sil_open_export_file(const sil_export_writer *writer, const char *path, sil_output *output,
                          sil_error *error) {
    return sil_may_export_to(writer, path, error) && sil_open_output(path, output, error);
}

// libpng's own handler would print the message too.
static void jump_quietly(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void put_png_bytes(png_structp png, png_bytep bytes, size_t size) {
    fwrite(bytes, 1, size, png_get_io_ptr(png));
}

static bool fail_png(sil_error *error) {
    return SIL_FAIL_MEMORY(error, "not enough memory to write a PNG");
}

bool sil_begin_png(sil_png_stream *stream, FILE *file, int width, int height, sil_error *error) {
    stream->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, jump_quietly, NULL);
    stream->info = png_create_info_struct(stream->png);
    stream->rows_left = height;
    if (stream->info == NULL) {
        return fail_png(error);
    }
    if (setjmp(png_jmpbuf(stream->png)) != 0) {
        return fail_png(error);
    }
    png_set_write_fn(stream->png, file, put_png_bytes, NULL);
    // libpng's defaults take several times as long, for a file that is only somewhat smaller.
    png_set_filter(stream->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(stream->png, 2);
    png_set_IHDR(stream->png, stream->info, (png_uint_32)width, (png_uint_32)height, 8,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE,
                 PNG_FILTER_TYPE_BASE);
    png_write_info(stream->png, stream->info);
    return true;
}

bool sil_write_png_row(sil_png_stream *stream, const sil_rgba8 *row, sil_error *error) {
    if (setjmp(png_jmpbuf(stream->png)) != 0) {
        return fail_png(error);
    }
    png_write_row(stream->png, (png_const_bytep)row);
    if (--stream->rows_left == 0) {
        png_write_end(stream->png, NULL);
    }
    return true;
}

void sil_free_png_stream(sil_png_stream *stream) {
    png_destroy_write_struct(&stream->png, &stream->info);
}
