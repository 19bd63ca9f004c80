// The HUD's colours, text and simple widgets. Positions are in points (see `sil_layout`), and the y
// of a text is that of its middle.
#ifndef SIL_WINDOW_HUD_UI_H
#define SIL_WINDOW_HUD_UI_H

#include "player/layout.h"
#include "window/hud/text.h"

#define SIL_BRIGHT ((sil_rgba8){240, 243, 250, 255})
#define SIL_NORMAL ((sil_rgba8){190, 197, 212, 255})
#define SIL_DIM ((sil_rgba8){134, 143, 164, 255})
#define SIL_CARD ((sil_rgba8){19, 22, 33, 255})
#define SIL_RED ((sil_rgba8){255, 128, 118, 255})

typedef struct sil_ui {
    sil_ink ink;
    sil_typesetter *text;
    sil_layout layout;
} sil_ui;

sil_rgba8 sil_faded(sil_rgba8 color, uint8_t alpha);
sil_rgba8 sil_space_color(sil_space space);
const char *sil_space_label(sil_space space);

// A rectangle whose middle is at height `y`.
sil_bounds sil_row_bounds(float x, float y, float width, float height);

sil_vec2 sil_ui_to_points(const sil_ui *ui, sil_vec2 pixels);
sil_bounds sil_ui_bounds_in_points(const sil_ui *ui, sil_bounds pixels);
sil_bounds sil_ui_bounds_in_pixels(const sil_ui *ui, sil_bounds bounds); // Rounded.

float sil_ui_text_width(const sil_ui *ui, sil_font font, const char *words);

// Returns the x at which the text ends.
float sil_ui_text(const sil_ui *ui, sil_font font, const char *words, float x, float y,
                  sil_rgba8 color);
void sil_ui_text_centred(const sil_ui *ui, sil_font font, const char *words, float x, float y,
                         sil_rgba8 color);
void sil_ui_text_right(const sil_ui *ui, sil_font font, const char *words, float right, float y,
                       sil_rgba8 color);

// Ends with an ellipsis where it would be wider than `width`.
float sil_ui_text_within(const sil_ui *ui, sil_font font, const char *words, float x, float y,
                         float width, sil_rgba8 color);

// Breaks at spaces into at most `lines` lines, the first at `at`.
void sil_ui_text_lines(const sil_ui *ui, sil_font font, const char *words, sil_vec2 at, float width,
                       int lines, sil_rgba8 color);

// Text that ends at `right`, with digits all of one width. Returns the x at which it starts.
float sil_ui_digits(const sil_ui *ui, sil_font font, const char *words, float right, float y,
                    sil_rgba8 color);

void sil_ui_fill(const sil_ui *ui, sil_bounds bounds, float radius, sil_rgba8 color);
void sil_ui_outline(const sil_ui *ui, sil_bounds bounds, float radius, sil_rgba8 color);
void sil_ui_card(const sil_ui *ui, sil_bounds bounds, float radius);

// A soft patch in the background's colour, which dims whatever passes under a text.
void sil_ui_shade(const sil_ui *ui, sil_bounds bounds);

// A circle that is not snapped to whole pixels. An `outline` of 0 fills it.
void sil_ui_circle(const sil_ui *ui, sil_vec2 centre, float radius, float outline, sil_rgba8 color);
void sil_ui_arrow(const sil_ui *ui, sil_vec2 tail, sil_vec2 tip, float width, sil_rgba8 color);

// Key caps, one for each word of `keys`. Returns the x at which they end.
float sil_ui_keys(const sil_ui *ui, const char *keys, float x, float y, bool lit);
float sil_ui_keys_width(const sil_ui *ui, const char *keys);

#endif
