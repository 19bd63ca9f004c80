#include "studio/editor/text_image.h"

#include <SDL_ttf.h>
#include <inttypes.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/words.h"
#include "io/output_file.h"
#include "io/text_file.h"
#include "sillage/image.h"
#include "studio/paths.h"
#include "window/hud/font_data.h"

#define NOTE_KEY "Sillage text"

// The text goes in an iTXt chunk straight after the PNG's header, as in "48 smooth Hello".
static const char chunk_start[] = "iTXt" NOTE_KEY "\0\0\0\0";
enum {
    HEADER_END = 33,
    NOTE_START = HEADER_END + 4 + sizeof chunk_start,
    NOTE_CAPACITY = SIL_TEXT_IMAGE_CAPACITY + 16,
    MOST_HEAD_BYTES = 16384, // Before the pixels. Another program may have added chunks.
    MOST_NAMES = 1000
};

static bool check_text(const sil_text_image *text, sil_error *error) {
    const size_t length = strlen(text->text);
    if (strspn(text->text, " ") == length) {
        return SIL_FAIL(error, "the text is empty: type a word to make an image of");
    }
    if (sil_printable_length(text->text, length) < length) {
        return SIL_FAIL(error, "the text \"%s\" has a control character",
                        sil_excerpt_of(text->text, length).text);
    }
    return (text->size >= SIL_SMALLEST_TEXT && text->size <= SIL_LARGEST_TEXT) ||
           SIL_FAIL(error, "the text's size cannot be %d: it is from %d to %d pixels", text->size,
                    SIL_SMALLEST_TEXT, SIL_LARGEST_TEXT);
}

// The font would draw a box in place of a letter that it lacks.
static bool check_letters(TTF_Font *font, const char *text, sil_error *error) {
    for (size_t size = 0; *text != '\0'; text += size) {
        size = sil_utf8_length(text, strlen(text));
        uint32_t code = (uint8_t)text[0] & (size == 1 ? 0x7FU : 0x7FU >> size);
        for (size_t i = 1; i < size; i++) {
            code = code << 6 | ((uint8_t)text[i] & 0x3FU);
        }
        if (TTF_GlyphIsProvided32(font, code) == 0) {
            return SIL_FAIL(error, "the font has no \"%.*s\" (U+%04" PRIX32 ")", (int)size, text,
                            code);
        }
    }
    return true;
}

// As RGBA bytes, or NULL.
static SDL_Surface *draw_with(TTF_Font *font, const sil_text_image *text, sil_error *error) {
    TTF_SetFontHinting(font, text->is_smooth ? TTF_HINTING_LIGHT : TTF_HINTING_MONO);
    int width = 0;
    if (!check_letters(font, text->text, error)) {
        return NULL;
    }
    if (TTF_SizeUTF8(font, text->text, &width, NULL) == 0 && width > SIL_SDL_MAX_IMAGE_SIDE) {
        sil_set_error_as(error, SIL_ERROR_TOO_LARGE,
                         "the text \"%s\" is %d pixels wide at this size; the most is %d",
                         sil_excerpt_of(text->text, strlen(text->text)).text, width,
                         SIL_SDL_MAX_IMAGE_SIDE);
        return NULL;
    }
    const SDL_Color white = {255, 255, 255, 255};
    SDL_Surface *const drawn = text->is_smooth ? TTF_RenderUTF8_Blended(font, text->text, white)
                                               : TTF_RenderUTF8_Solid(font, text->text, white);
    SDL_Surface *const rgba =
        drawn != NULL ? SDL_ConvertSurfaceFormat(drawn, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    if (rgba == NULL) {
        sil_set_error(error, "cannot draw the text: %s", SDL_GetError());
    }
    SDL_FreeSurface(drawn);
    return rgba;
}

static SDL_Surface *draw(const sil_text_image *text, sil_error *error) {
    const bool has_started = TTF_Init() == 0;
    TTF_Font *const font =
        has_started
            ? TTF_OpenFontRW(SDL_RWFromConstMem(sil_font_bold, sil_font_bold_size), 1, text->size)
            : NULL;
    SDL_Surface *surface = NULL;
    if (font != NULL) {
        surface = draw_with(font, text, error);
        TTF_CloseFont(font);
    } else {
        sil_set_error(error, "cannot open the font: %s", SDL_GetError());
    }
    if (has_started) {
        TTF_Quit();
    }
    return surface;
}

// Moves the box round the ink to the start of the surface's own pixels.
static sil_image trim(SDL_Surface *surface) {
    sil_rgba8 *const pixels = surface->pixels;
    const int stride = surface->pitch / (int)sizeof *pixels;
    SDL_Rect ink = {0};
    for (int y = 0; y < surface->h; y++) {
        for (int x = 0; x < surface->w; x++) {
            if (pixels[y * stride + x].a > 0) {
                SDL_UnionRect(&ink, &(SDL_Rect){x, y, 1, 1}, &ink);
            }
        }
    }
    for (int y = 0; y < ink.h; y++) {
        for (int x = 0; x < ink.w; x++) {
            pixels[y * ink.w + x] =
                (sil_rgba8){255, 255, 255, pixels[(ink.y + y) * stride + ink.x + x].a};
        }
    }
    return (sil_image){ink.w, ink.h, pixels};
}

static void put_big_endian(uint8_t *to, size_t value) {
    const uint32_t word = SDL_SwapBE32((uint32_t)value);
    memcpy(to, &word, sizeof word);
}

// The name comes from the content, so that no file ever changes under an undo step.
static bool store(const sil_sdl_png *png, const sil_text_image *text, char path[SIL_PATH_CAPACITY],
                  sil_error *error) {
    char note[NOTE_CAPACITY];
    const size_t length = (size_t)snprintf(note, sizeof note, "%d %s %s", text->size,
                                           text->is_smooth ? "smooth" : "pixel", text->text);
    const size_t checked = sizeof chunk_start + length;
    const size_t size = png->size + checked + 8;
    uint8_t *const bytes = malloc(size);
    if (bytes == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for the text's image");
    }
    memcpy(bytes, png->bytes, HEADER_END);
    put_big_endian(bytes + HEADER_END, checked - 4);
    memcpy(bytes + HEADER_END + 4, chunk_start, sizeof chunk_start);
    memcpy(bytes + NOTE_START, note, length);
    put_big_endian(bytes + NOTE_START + length, SDL_crc32(0, bytes + HEADER_END + 4, checked));
    memcpy(bytes + NOTE_START + length + 4, png->bytes + HEADER_END, png->size - HEADER_END);

    sil_writer hash = {0};
    sil_put_bytes(&hash, bytes, size);
    char name[32];
    snprintf(name, sizeof name, "%016" PRIx64 ".png", sil_writer_checksum(&hash));
    char folder[SIL_PATH_CAPACITY];
    const bool is_stored = sil_create_state_folder("text/", folder, error) &&
                           sil_join_path(folder, name, path, error) &&
                           sil_write_file(path, bytes, size, error);
    free(bytes);
    return is_stored;
}

bool sil_make_text_image(const sil_text_image *text, char path[SIL_PATH_CAPACITY],
                         sil_error *error) {
    SDL_Surface *const surface = check_text(text, error) ? draw(text, error) : NULL;
    if (surface == NULL) {
        return false;
    }
    const sil_image image = trim(surface);
    sil_sdl_png png = {0};
    const bool is_made =
        (image.width > 0 || SIL_FAIL(error, "the text \"%s\" draws nothing", text->text)) &&
        sil_sdl_encode_png(&image, &png, error) && store(&png, text, path, error);
    sil_sdl_free_png(&png);
    SDL_FreeSurface(surface);
    return is_made;
}

static bool parse_note(const char *note, sil_text_image *text) {
    char *rest = NULL;
    const long font_size = strtol(note, &rest, 10);
    sil_text_image read = {.size =
                               font_size > 0 && font_size <= SIL_LARGEST_TEXT ? (int)font_size : 0,
                           .is_smooth = strncmp(rest, " smooth ", 8) == 0};
    if ((!read.is_smooth && strncmp(rest, " pixel ", 7) != 0) ||
        SDL_strlcpy(read.text, rest + (read.is_smooth ? 8 : 7), sizeof read.text) >=
            sizeof read.text ||
        !check_text(&read, NULL)) {
        return false;
    }
    *text = read;
    return true;
}

static void fail_quietly(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void get_png_bytes(png_structp png, png_bytep bytes, size_t size) {
    if (SDL_RWread(png_get_io_ptr(png), bytes, 1, size) != size) {
        png_error(png, "it is cut short");
    }
}

static bool read_up_to_pixels(png_structp png, png_infop info, SDL_RWops *source) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    png_set_read_fn(png, source, get_png_bytes);
    png_set_chunk_malloc_max(png, MOST_HEAD_BYTES);
    png_read_info(png, info);
    return true;
}

bool sil_read_text_image(const char *path, sil_text_image *text) {
    char head[MOST_HEAD_BYTES];
    size_t size = sizeof head;
    SDL_RWops *const source =
        sil_is_regular_file(path) && sil_read_file_start(path, head, &size, NULL)
            ? SDL_RWFromConstMem(head, (int)size)
            : NULL;
    if (source == NULL) {
        return false;
    }
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, fail_quietly, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_textp chunks = NULL;
    const int count = info != NULL && read_up_to_pixels(png, info, source)
                          ? png_get_text(png, info, &chunks, NULL)
                          : 0;
    bool is_found = false;
    for (int i = 0; i < count && !is_found; i++) {
        is_found = strcmp(chunks[i].key, NOTE_KEY) == 0 && parse_note(chunks[i].text, text);
    }
    png_destroy_read_struct(&png, &info, NULL);
    SDL_RWclose(source);
    return is_found;
}

static bool file_holds(const char *path, const sil_text *bytes) {
    sil_text found = {0};
    const bool is_same =
        sil_is_regular_file(path) && sil_read_file(path, bytes->length, &found, NULL) &&
        found.length == bytes->length && memcmp(found.chars, bytes->chars, found.length) == 0;
    sil_free_text(&found);
    return is_same;
}

static bool write_beside(const sil_text *bytes, const char *effect_path,
                         char path[SIL_PATH_CAPACITY], sil_error *error) {
    const char *const dot = strrchr(sil_base_name(effect_path), '.');
    const int stem = (int)(dot != NULL ? (size_t)(dot - effect_path) : strlen(effect_path));
    for (int number = 1; number <= MOST_NAMES; number++) {
        char ending[24] = ".png";
        if (number > 1) {
            snprintf(ending, sizeof ending, "-%d.png", number);
        }
        if (snprintf(path, SIL_PATH_CAPACITY, "%.*s-text%s", stem, effect_path, ending) >=
            SIL_PATH_CAPACITY) {
            break;
        }
        if (file_holds(path, bytes)) {
            return true;
        }
        if (sil_is_name_taken(path)) {
            continue;
        }
        const sil_new_file_result result =
            sil_write_if_new(path, (const uint8_t *)bytes->chars, bytes->length, error);
        if (result != SIL_NEW_FILE_NAME_TAKEN) {
            return result == SIL_NEW_FILE_WRITTEN;
        }
    }
    return SIL_FAIL(error, "there is no free name for the text's image");
}

bool sil_is_unsaved_text_image(const char *path) {
    char state[SIL_PATH_CAPACITY];
    char folder[SIL_PATH_CAPACITY];
    return sil_find_state_folder("text/", state, NULL) && sil_folder_of(path, folder, NULL) &&
           sil_are_one_file(sil_inspect_file(state), sil_inspect_file(folder));
}

bool sil_save_text_image(char image[SIL_PATH_CAPACITY], const char *effect_path, sil_error *error) {
    sil_text bytes = {0};
    const bool is_saved = sil_read_file(image, SIL_SDL_MAX_IMAGE_FILE, &bytes, error) &&
                          write_beside(&bytes, effect_path, image, error);
    sil_free_text(&bytes);
    return is_saved;
}
