#include "import/texture.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "import/tiff.h"
#include "io/json/effect_file.h"
#include "sdl/image_header.h"

enum { MOST_BYTES = 32 << 20, MOST_PIXELS = 4096 * 4096, GZIP_OR_ZLIB = MAX_WBITS + 32 };

static bool decode(sil_import_job *job, const uint8_t *bytes, size_t size, sil_image *image,
                   sil_error *error) {
    const bool is_spent = job->decoded_pixels >= MOST_PIXELS;
    if (is_spent) {
        sil_set_error(error, "the textures are too large: together they may have %d pixels",
                      MOST_PIXELS);
    } else if (sil_is_tiff(bytes, size) ? sil_decode_tiff(bytes, size, image, error)
                                        : sil_decode_image(bytes, size, image, error)) {
        job->decoded_pixels += (size_t)image->width * (size_t)image->height;
        return true;
    }
    if (strstr(error->message, " too large: ") != NULL) {
        sil_refuse(job, "texture: %s", error->message);
    }
    return false;
}

bool sil_read_texture(sil_import_job *job, const char *path, sil_image *image, sil_error *error) {
    sil_note_input(job->options, path);
    sil_text bytes;
    if (!sil_read_file(path, MOST_BYTES, &bytes, error)) {
        return false;
    }
    const bool ok = decode(job, (const uint8_t *)bytes.chars, bytes.length, image, error);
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
    uint8_t *const bytes = malloc(MOST_BYTES + 1); // Only the pages that are used cost memory.
    z_stream stream = {
        .next_in = packed, .avail_in = (uInt)size, .next_out = bytes, .avail_out = MOST_BYTES + 1};
    if (bytes == NULL || inflateInit2(&stream, GZIP_OR_ZLIB) != Z_OK) {
        free(bytes);
        return SIL_FAIL_MEMORY(error, "not enough memory for the embedded image");
    }
    const int status = inflate(&stream, Z_FINISH);
    bool ok = false;
    if (stream.avail_out == 0) {
        sil_set_error(error, "the embedded image inflates past the limit of %d bytes", MOST_BYTES);
        sil_refuse(job, "texture: %s", error->message);
    } else if (status != Z_STREAM_END) {
        sil_set_error(error, "the embedded image is damaged (%s)",
                      stream.msg != NULL ? stream.msg : "cut short");
    } else {
        ok = decode(job, bytes, stream.total_out, image, error);
    }
    inflateEnd(&stream);
    free(bytes);
    return ok;
}

bool sil_unpack_texture(sil_import_job *job, const char *base64, sil_image *image,
                        sil_error *error) {
    uint8_t *const bytes = calloc(strlen(base64) + 1, 1);
    if (bytes == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the embedded image");
    }
    size_t size = 0;
    bool ok = decode_base64(base64, bytes, &size, error);
    if (ok) {
        const bool is_packed = bytes[0] == 0x1f || bytes[0] == 0x78;
        ok = is_packed ? inflate_and_decode(job, bytes, size, image, error)
                       : decode(job, bytes, size, image, error);
    }
    free(bytes);
    return ok;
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
    const bool is_embedded = strncmp(name, "data:", 5) == 0 && comma != NULL;
    char path[SIL_PATH_CAPACITY];
    if (is_embedded || sil_locate_texture(job->result->file.directory, name, path)) {
        const bool is_read = is_embedded ? sil_unpack_texture(job, comma + 1, image, error)
                                         : sil_read_texture(job, path, image, error);
        if (!is_read) {
            sil_heed_memory(job);
        }
        return is_read;
    }
    return SIL_FAIL(error, "there is no \"%s\" beside the file",
                    sil_excerpt_of(name, strlen(name)).text);
}
