#include "window/hud/text.h"

#include <SDL_ttf.h>

#include "sdl/sdl_error.h"
#include "window/hud/font_data.h"

enum { CACHE_SIZE = 256 };

static const struct {
    float points;
    bool bold;
} styles[SIL_FONT_COUNT] = {
    [SIL_FONT_CAPTION] = {11.0F, true}, [SIL_FONT_SMALL] = {12.0F, false},
    [SIL_FONT_BODY] = {14.0F, false},   [SIL_FONT_LABEL] = {13.0F, true},
    [SIL_FONT_VALUE] = {16.0F, false},  [SIL_FONT_TITLE] = {28.0F, true},
};

typedef struct cached_text {
    uint32_t hash;
    sil_font font;
    int wrap;
    uint64_t last_use; // 0 while empty.
    char *words;
    sil_mask mask;
} cached_text;

struct sil_typesetter {
    TTF_Font *fonts[SIL_FONT_COUNT];
    int sizes[SIL_FONT_COUNT];
    float middles[SIL_FONT_COUNT];
    uint64_t uses;
    bool is_out_of_memory;
    cached_text cache[CACHE_SIZE];
};

static void empty_entry(cached_text *item) {
    SDL_free(item->words);
    SDL_free(item->mask.coverage);
    *item = (cached_text){0};
}

static void close_font(sil_typesetter *text, sil_font font) {
    for (size_t index = 0; index < CACHE_SIZE; index++) {
        if (text->cache[index].font == font) {
            empty_entry(&text->cache[index]);
        }
    }
    TTF_CloseFont(text->fonts[font]);
    text->fonts[font] = NULL;
    text->sizes[font] = 0;
}

static bool open_font(sil_typesetter *text, sil_font font, int size) {
    SDL_RWops *data = styles[font].bold
                          ? SDL_RWFromConstMem(sil_font_bold, sil_font_bold_size)
                          : SDL_RWFromConstMem(sil_font_regular, sil_font_regular_size);
    TTF_Font *opened = TTF_OpenFontRW(data, 1, size);
    if (opened == NULL) {
        return false;
    }
    TTF_SetFontHinting(opened, TTF_HINTING_LIGHT_SUBPIXEL);
    int capital_height = 0;
    TTF_GlyphMetrics32(opened, 'H', NULL, NULL, NULL, &capital_height, NULL);
    text->fonts[font] = opened;
    text->sizes[font] = size;
    text->middles[font] = (float)TTF_FontAscent(opened) - (float)capital_height / 2.0F;
    return true;
}

sil_typesetter *sil_create_typesetter(sil_error *error) {
    errno = 0;
    sil_typesetter *text = SDL_calloc(1, sizeof *text);
    if (text == NULL || TTF_Init() != 0) {
        sil_fail_sdl(error, "cannot start the text renderer");
        SDL_free(text);
        return NULL;
    }
    return text;
}

void sil_destroy_typesetter(sil_typesetter *text) {
    if (text == NULL) {
        return;
    }
    for (sil_font font = 0; font < SIL_FONT_COUNT; font++) {
        close_font(text, font);
    }
    TTF_Quit();
    SDL_free(text);
}

bool sil_typesetter_set_scale(sil_typesetter *text, float scale, sil_error *error) {
    for (sil_font font = 0; font < SIL_FONT_COUNT; font++) {
        const int size = (int)SDL_roundf(styles[font].points * scale);
        if (size == text->sizes[font] && !text->is_out_of_memory) {
            continue;
        }
        close_font(text, font);
        errno = 0;
        if (!open_font(text, font, size)) {
            text->is_out_of_memory = true;
            char action[64];
            SDL_snprintf(action, sizeof action, "cannot open the font at %d pixels", size);
            return sil_fail_sdl(error, action);
        }
    }
    text->is_out_of_memory = false;
    return true;
}

bool sil_check_typesetter(const sil_typesetter *text, sil_error *error) {
    return !text->is_out_of_memory || SIL_FAIL_MEMORY(error, "out of memory for the text");
}

static sil_mask render_mask(TTF_Font *font, const char *words, int wrap) {
    const SDL_Color white = {255, 255, 255, 255};
    SDL_Surface *surface = wrap > 0
                               ? TTF_RenderUTF8_Blended_Wrapped(font, words, white, (Uint32)wrap)
                               : TTF_RenderUTF8_Blended(font, words, white);
    uint8_t *coverage =
        surface != NULL ? SDL_malloc((size_t)surface->w * (size_t)surface->h) : NULL;
    sil_mask mask = {0};
    if (coverage != NULL) {
        mask = (sil_mask){coverage, surface->w, surface->h};
        const Uint32 *row = surface->pixels;
        for (int y = 0; y < mask.height; y++, row += surface->pitch / 4) {
            for (int x = 0; x < mask.width; x++) {
                *coverage++ = (uint8_t)(row[x] >> 24U);
            }
        }
    }
    SDL_FreeSurface(surface);
    return mask;
}

static uint32_t hash_of(const char *words) {
    uint32_t hash = 2166136261U;
    for (; *words != '\0'; words++) {
        hash = (hash ^ (uint8_t)*words) * 16777619U;
    }
    return hash;
}

const sil_mask *sil_typesetter_mask(sil_typesetter *text, sil_font font, const char *words,
                                    int wrap) {
    const uint32_t hash = hash_of(words);
    cached_text *oldest = text->cache;
    for (cached_text *item = text->cache; item < text->cache + CACHE_SIZE; item++) {
        if (item->hash == hash && item->font == font && item->wrap == wrap && item->words != NULL &&
            SDL_strcmp(item->words, words) == 0) {
            item->last_use = ++text->uses;
            return &item->mask;
        }
        oldest = item->last_use < oldest->last_use ? item : oldest;
    }
    empty_entry(oldest);
    errno = 0;
    *oldest = (cached_text){.hash = hash,
                            .font = font,
                            .wrap = wrap,
                            .last_use = ++text->uses,
                            .words = SDL_strdup(words),
                            .mask = render_mask(text->fonts[font], words, wrap)};
    // Words without width have no mask either.
    text->is_out_of_memory |= oldest->mask.coverage == NULL && errno == ENOMEM;
    return &oldest->mask;
}

float sil_typesetter_middle(const sil_typesetter *text, sil_font font) {
    return text->middles[font];
}

size_t sil_typesetter_fitting_bytes(sil_typesetter *text, sil_font font, const char *words,
                                    int width) {
    int characters = 0;
    errno = 0;
    text->is_out_of_memory |=
        TTF_MeasureUTF8(text->fonts[font], words, width, NULL, &characters) != 0 && errno == ENOMEM;
    size_t bytes = 0;
    for (; characters > 0 && words[bytes] != '\0'; characters--) {
        do {
            bytes++;
        } while (((uint8_t)words[bytes] & 0xC0U) == 0x80U);
    }
    return bytes;
}
