#include "import/texture.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "sdl/image_header.h"

enum { MOST_PIXELS = 4096 * 4096, GZIP_OR_ZLIB = MAX_WBITS + 32 };

static bool decode_by_format(const uint8_t *bytes, size_t size, sil_image *image,
                             sil_error *error) {
    return sil_is_tiff(bytes, size) ? sil_decode_tiff(bytes, size, image, error)
                                    : sil_decode_image(bytes, size, image, error);
}

bool sil_decode_texture(sil_import_job *job, const void *bytes, size_t size, sil_image *image,
                        sil_error *error) {
    // The decoders show a lack of memory only in errno, which a malloc that succeeds may set too
    // while the heap grows. A second try finds the heap grown, and tells the true cause.
    if (job->decoded_pixels >= MOST_PIXELS) {
        sil_set_error_as(error, SIL_ERROR_TOO_LARGE,
                         "the textures are too large: together they may have %d pixels",
                         MOST_PIXELS);
    } else if (decode_by_format(bytes, size, image, error) ||
               (error->code == SIL_ERROR_MEMORY && decode_by_format(bytes, size, image, error))) {
        job->decoded_pixels += (size_t)image->width * (size_t)image->height;
        return true;
    }
    if (error->code == SIL_ERROR_TOO_LARGE) {
        sil_refuse_as(job, error->code, "texture: %s", error->message);
    }
    return sil_stop_if_out_of_memory(job, error);
}

bool sil_read_texture(sil_import_job *job, const char *path, sil_image *image, sil_error *error) {
    sil_note_input(job->options, path);
    sil_text bytes;
    if (!sil_read_file(path, SIL_MOST_TEXTURE_BYTES, &bytes, error)) {
        return sil_stop_if_out_of_memory(job, error);
    }
    const bool ok = sil_decode_texture(job, bytes.chars, bytes.length, image, error);
    sil_free_text(&bytes);
    return ok || SIL_FAIL_IN(error, "%s: ", path);
}

static bool decode_base64(const char *text, uint8_t *bytes, size_t *size, sil_error *error) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    int held = 0;
    for (; *text != '\0' && *text != '='; text++) {
        const char *const digit = strchr(digits, *text);
        if (digit != NULL) {
            bits = bits << 6 | (uint32_t)(digit - digits);
            held += 6;
        } else if (strchr(" \t\r\n", *text) == NULL) {
            return SIL_FAIL(error, "the embedded image is not base64");
        }
        if (held >= 8) {
            held -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> held);
        }
    }
    return true;
}

static bool inflate_and_decode(sil_import_job *job, const uint8_t *packed, size_t size,
                               sil_image *image, sil_error *error) {
    uint8_t *const bytes =
        malloc(SIL_MOST_TEXTURE_BYTES + 1); // Only the pages that are used cost memory.
    z_stream stream = {.next_in = packed,
                       .avail_in = (uInt)size,
                       .next_out = bytes,
                       .avail_out = SIL_MOST_TEXTURE_BYTES + 1};
    if (bytes == NULL || inflateInit2(&stream, GZIP_OR_ZLIB) != Z_OK) {
        free(bytes);
        return SIL_FAIL_MEMORY(error, "not enough memory for the embedded image");
    }
    const int status = inflate(&stream, Z_FINISH);
    bool ok = false;
    if (stream.avail_out == 0) {
        sil_set_error_as(error, SIL_ERROR_TOO_LARGE,
                         "the embedded image inflates past the limit of %d bytes",
                         SIL_MOST_TEXTURE_BYTES);
        sil_refuse_as(job, error->code, "texture: %s", error->message);
    } else if (status == Z_MEM_ERROR) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "not enough memory for the embedded image");
    } else if (status != Z_STREAM_END) {
        sil_set_error(error, "the embedded image is damaged (%s)",
                      stream.msg != NULL ? stream.msg : "cut short");
    } else {
        ok = sil_decode_texture(job, bytes, stream.total_out, image, error);
    }
    inflateEnd(&stream);
    free(bytes);
    return ok;
}

bool sil_unpack_texture(sil_import_job *job, const char *base64, sil_image *image,
                        sil_error *error) {
    uint8_t *const bytes = calloc(strlen(base64) + 1, 1);
    size_t size = 0;
    bool ok = bytes != NULL ? decode_base64(base64, bytes, &size, error)
                            : SIL_FAIL_MEMORY(error, "not enough memory for the embedded image");
    if (ok) {
        const bool is_packed = bytes[0] == 0x1f || bytes[0] == 0x78; // gzip or zlib.
        ok = is_packed ? inflate_and_decode(job, bytes, size, image, error)
                       : sil_decode_texture(job, bytes, size, image, error);
    }
    free(bytes);
    return ok || sil_stop_if_out_of_memory(job, error);
}

static bool is_file_at(const char *folder, const char *name, char path[SIL_PATH_CAPACITY]) {
    return sil_join_path(folder, name, path, NULL) && sil_is_regular_file(path);
}

bool sil_locate_texture(const char *folder, const char *name, char path[SIL_PATH_CAPACITY]) {
    // The file may come from another system, so both kinds of slash count on each.
    const char *base = name;
    for (const char *at = base; *at != '\0'; at++) {
        base = *at == '/' || *at == '\\' ? at + 1 : base;
    }
    base += sil_root_length(base); // A drive, on Windows.
    char images[SIL_PATH_CAPACITY];
    const bool stays_inside =
        !sil_is_absolute(name) && strstr(name, "../") == NULL && strstr(name, "..\\") == NULL;
    return (stays_inside && is_file_at(folder, name, path)) || is_file_at(folder, base, path) ||
           (sil_join_path(folder, "images", images, NULL) && is_file_at(images, base, path));
}

bool sil_find_texture(sil_import_job *job, const char *name, sil_image *image, sil_error *error) {
    const char *const comma = strchr(name, ',');
    if (strncmp(name, "data:", 5) == 0 && comma != NULL) {
        return sil_unpack_texture(job, comma + 1, image, error);
    }
    char path[SIL_PATH_CAPACITY];
    if (sil_locate_texture(job->result->file.directory, name, path)) {
        return sil_read_texture(job, path, image, error);
    }
    return SIL_FAIL_AS(error, SIL_ERROR_NOT_FOUND, "there is no \"%s\" beside the file",
                       sil_excerpt_of(name, strlen(name)).text);
}
