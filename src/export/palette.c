#include "export/palette.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/text_file.h"

#define BLANKS " \t"

enum { LARGEST_FILE = 4 << 20, MOST_PIXELS = 4096 * 4096, SIGNATURE_SIZE = 8 };

static uint8_t byte_of(float channel) {
    return (uint8_t)lrintf(fminf(channel, 1) * 255);
}

sil_rgba8 sil_round_color(sil_color color) {
    return (sil_rgba8){byte_of(color.r), byte_of(color.g), byte_of(color.b), byte_of(color.a)};
}

bool sil_add_palette_color(sil_export_palette *palette, sil_rgba8 color) {
    if (color.a == 0) {
        return true;
    }
    color.a = 255;
    for (int i = palette->count - 1; i >= 0; i--) {
        if (memcmp(&palette->colors[i], &color, sizeof color) == 0) {
            return true;
        }
    }
    if (palette->count == SIL_EXPORT_MAX_COLORS) {
        return false;
    }
    palette->colors[palette->count++] = color;
    return true;
}

static bool add_color(const char *path, sil_export_palette *palette, sil_rgba8 color,
                      sil_error *error) {
    return sil_add_palette_color(palette, color) ||
           SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "%s: a palette may have at most %d colours",
                       path, SIL_EXPORT_MAX_COLORS);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// "255 0 77 Name", with a fourth number if the file has alpha.
static bool parse_gimp_color(const char *line, bool has_alpha, sil_rgba8 *color) {
    uint8_t channels[4] = {0, 0, 0, 255};
    for (int i = 0; i < (has_alpha ? 4 : 3); i++) {
        const size_t digits = strspn(line, "0123456789");
        const long value = digits >= 1 && digits <= 3 ? strtol(line, NULL, 10) : 256;
        if (value > 255 || strchr(BLANKS "\n", line[digits]) == NULL) {
            return false;
        }
        channels[i] = (uint8_t)value;
        line += digits + strspn(line + digits, BLANKS);
    }
    *color = (sil_rgba8){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

// "ff004d" or "#ff004d". Eight digits are refused: programs disagree on where their alpha is.
static bool parse_hex_color(const char *line, sil_rgba8 *color) {
    line += *line == '#';
    if (strspn(line, "0123456789abcdefABCDEF") != 6 ||
        strchr("\n", line[6 + strspn(line + 6, BLANKS)]) == NULL) {
        return false;
    }
    const long value = strtol(line, NULL, 16);
    *color = (sil_rgba8){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value, 255};
    return true;
}

// In a list of hexadecimal colours, a # before a word may be a mistyped colour.
static bool is_comment(const char *line, bool is_gimp) {
    if (is_gimp) {
        return *line == '#' || starts_with(line, "GIMP Palette") || starts_with(line, "Name:") ||
               starts_with(line, "Columns:");
    }
    return *line == ';' || (*line == '#' && strchr(BLANKS "\n", line[1]) != NULL);
}

static bool parse_text(const char *path, const char *text, sil_export_palette *palette,
                       sil_error *error) {
    const bool is_gimp = starts_with(text + strspn(text, BLANKS "\n"), "GIMP Palette");
    bool has_alpha = false;
    for (int number = 1; *text != '\0'; number++) {
        const char *const line = text + strspn(text, BLANKS);
        const size_t length = strcspn(line, "\n");
        text = line + length + (line[length] == '\n');
        sil_rgba8 color = {0};
        if (is_gimp && starts_with(line, "Channels:")) {
            const char *const value = line + strlen("Channels:");
            has_alpha = starts_with(value + strspn(value, BLANKS), "RGBA");
        } else if (length > 0 && !is_comment(line, is_gimp) &&
                   !(is_gimp ? parse_gimp_color(line, has_alpha, &color)
                             : parse_hex_color(line, &color))) {
            return SIL_FAIL(error, "%s: line %d is \"%s\"; expected %s", path, number,
                            sil_excerpt_of(line, length).text,
                            !is_gimp    ? "a colour such as ff004d, or a .gpl or PNG palette"
                            : has_alpha ? "red, green, blue and alpha from 0 to 255"
                                        : "red, green and blue from 0 to 255");
        }
        if (!add_color(path, palette, color, error)) {
            return false;
        }
    }
    return true;
}

// libpng is called directly, since Lospec's 32x picture of 256 colours is wider than a sprite may
// be.
typedef struct png_reader {
    const char *path;
    const sil_text *bytes;
    size_t offset;
    size_t width, rows; // Each pass of an interlaced file has all its rows.
    sil_error *error;
    sil_rgba8 row[SIL_MAX_CANVAS_SIDE];
} png_reader;

static void fail_png(png_structp png, png_const_charp message) {
    const png_reader *const reader = png_get_error_ptr(png);
    sil_set_error(reader->error, "%s: cannot read the PNG: %s", reader->path, message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void get_png_bytes(png_structp png, png_bytep bytes, size_t size) {
    png_reader *const reader = png_get_io_ptr(png);
    if (size > reader->bytes->length - reader->offset) {
        png_error(png, "it is cut short");
    }
    memcpy(bytes, reader->bytes->chars + reader->offset, size);
    reader->offset += size;
}

// Prepares libpng to give rows of RGBA.
static bool read_png_header(png_reader *reader, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    png_set_read_fn(png, reader, get_png_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // Profiles and text.
    png_read_info(png, info);
    const size_t width = png_get_image_width(png, info);
    const size_t height = png_get_image_height(png, info);
    if (width > SIL_MAX_CANVAS_SIDE || height > MOST_PIXELS / width) {
        return SIL_FAIL_AS(reader->error, SIL_ERROR_TOO_LARGE,
                           "%s: it is %d x %d pixels; a palette may be %d wide, and have %d in all",
                           reader->path, (int)width, (int)height, SIL_MAX_CANVAS_SIDE, MOST_PIXELS);
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    reader->rows = (size_t)png_set_interlace_handling(png) * height;
    reader->width = width;
    png_read_update_info(png, info);
    return true;
}

static bool read_png_row(png_reader *reader, png_structp png) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    memset(reader->row, 0, reader->width * sizeof *reader->row); // A pass fills only some pixels.
    png_read_row(png, (png_bytep)reader->row, NULL);
    return true;
}

static bool read_png_colors(png_reader *reader, png_structp png, sil_export_palette *palette) {
    bool ok = true;
    for (size_t y = 0; ok && y < reader->rows; y++) {
        ok = read_png_row(reader, png);
        for (size_t x = 0; ok && x < reader->width; x++) {
            ok = add_color(reader->path, palette, reader->row[x], reader->error);
        }
    }
    return ok;
}

static bool parse_png(const char *path, const sil_text *bytes, sil_export_palette *palette,
                      sil_error *error) {
    png_reader reader = {.path = path, .bytes = bytes, .error = error};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, fail_png, ignore_warning);
    png_infop info = png_create_info_struct(png);
    const bool ok =
        info != NULL ? read_png_header(&reader, png, info) && read_png_colors(&reader, png, palette)
                     : SIL_FAIL_MEMORY(error, "%s: not enough memory to read it", path);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

bool sil_read_palette(const char *path, sil_export_palette *palette, sil_error *error) {
    sil_text bytes;
    palette->count = 0;
    if (!sil_read_file(path, LARGEST_FILE, &bytes, error)) {
        return false;
    }
    bool ok;
    if (bytes.length >= SIGNATURE_SIZE &&
        png_sig_cmp((png_const_bytep)bytes.chars, 0, SIGNATURE_SIZE) == 0) {
        ok = parse_png(path, &bytes, palette, error);
    } else {
        sil_error cause;
        ok = sil_decode_text(&bytes, &cause)
                 ? parse_text(path, bytes.chars, palette, error)
                 : SIL_FAIL_AS(error, cause.code, "%s: not a .gpl, .hex or PNG palette: %s", path,
                               cause.message);
    }
    sil_free_text(&bytes);
    return ok && (palette->count > 0 || SIL_FAIL(error, "%s: the palette has no colours", path));
}
