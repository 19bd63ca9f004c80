// Text rendered to coverage masks by SDL_ttf, with the most recently used masks kept.
#ifndef SIL_WINDOW_HUD_TEXT_H
#define SIL_WINDOW_HUD_TEXT_H

#include "window/hud/ink.h"

typedef enum sil_font {
    SIL_FONT_CAPTION,
    SIL_FONT_SMALL,
    SIL_FONT_BODY,
    SIL_FONT_LABEL,
    SIL_FONT_VALUE,
    SIL_FONT_TITLE,
    SIL_FONT_COUNT
} sil_font;

typedef struct sil_typesetter sil_typesetter;

sil_typesetter *sil_create_typesetter(sil_error *error);

// Accepts NULL.
void sil_destroy_typesetter(sil_typesetter *text);

// `scale` is pixels a point. Call it before asking for a mask.
bool sil_typesetter_set_scale(sil_typesetter *text, float scale, sil_error *error);

// UTF-8 in lines of at most `wrap` pixels, or in one line for 0. Valid until the next call, and
// empty when memory has run out.
const sil_mask *sil_typesetter_mask(sil_typesetter *text, sil_font font, const char *words,
                                    int wrap);

// Fails if memory has run out for a mask since the scale was last set.
bool sil_check_typesetter(const sil_typesetter *text, sil_error *error);

// Pixels from the top of a mask to the middle of a capital letter.
float sil_typesetter_middle(const sil_typesetter *text, sil_font font);

// The bytes of `words` that fit into `width` pixels.
size_t sil_typesetter_fitting_bytes(sil_typesetter *text, sil_font font, const char *words,
                                    int width);

#endif
