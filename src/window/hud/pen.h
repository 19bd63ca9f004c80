// The HUD's colours and marks. Positions are in points, and text is centred on its y.
#ifndef SIL_WINDOW_HUD_PEN_H
#define SIL_WINDOW_HUD_PEN_H

#include "player/layout.h"
#include "window/hud/hotspots.h"
#include "window/hud/text.h"

#define SIL_BRIGHT ((sil_rgba8){240, 243, 250, 255})
#define SIL_PLAIN ((sil_rgba8){190, 197, 212, 255})
#define SIL_QUIET ((sil_rgba8){134, 143, 164, 255})
#define SIL_CARD ((sil_rgba8){19, 22, 33, 255})
#define SIL_ALARM ((sil_rgba8){255, 128, 118, 255})

typedef struct sil_pen {
    sil_ink ink;
    sil_typesetter *text;
    sil_layout layout;
    sil_hotspots *hotspots;
} sil_pen;

sil_rgba8 sil_faded(sil_rgba8 color, uint8_t alpha);
sil_rgba8 sil_space_color(sil_space space);
const char *sil_space_label(sil_space space);

// A rectangle whose middle is at height `y`.
sil_bounds sil_row_bounds(float x, float y, float width, float height);

sil_vec2 sil_pen_points(const sil_pen *pen, sil_vec2 pixels);

float sil_pen_width(const sil_pen *pen, sil_font font, const char *words);

// Returns the x at which the text ends.
float sil_pen_write(const sil_pen *pen, sil_font font, const char *words, float x, float y,
                    sil_rgba8 color);
void sil_pen_write_centred(const sil_pen *pen, sil_font font, const char *words, float x, float y,
                           sil_rgba8 color);

// Ends with an ellipsis where it would be wider than `width`.
float sil_pen_write_within(const sil_pen *pen, sil_font font, const char *words, float x, float y,
                           float width, sil_rgba8 color);

// Breaks at spaces into at most `lines` lines, the first at `at`.
void sil_pen_write_lines(const sil_pen *pen, sil_font font, const char *words, sil_vec2 at,
                         float width, int lines, sil_rgba8 color);

// Text that ends at `right`, with digits all of one width. Returns the x at which it starts.
float sil_pen_figures(const sil_pen *pen, sil_font font, const char *words, float right, float y,
                      sil_rgba8 color);

void sil_pen_fill(const sil_pen *pen, sil_bounds bounds, float radius, sil_rgba8 color);
void sil_pen_outline(const sil_pen *pen, sil_bounds bounds, float radius, sil_rgba8 color);
void sil_pen_card(const sil_pen *pen, sil_bounds bounds, float radius);

// Dims whatever passes under text, and is not seen on the bare background.
void sil_pen_shade(const sil_pen *pen, sil_bounds bounds);

// A circle that moves between pixels. An `outline` of 0 fills it.
void sil_pen_circle(const sil_pen *pen, sil_vec2 centre, float radius, float outline,
                    sil_rgba8 color);
void sil_pen_arrow(const sil_pen *pen, sil_vec2 tail, sil_vec2 tip, float width, sil_rgba8 color);

// Key caps, one for each word of `keys`. Returns the x at which they end.
float sil_pen_keys(const sil_pen *pen, const char *keys, float x, float y, bool lit);
float sil_pen_keys_width(const sil_pen *pen, const char *keys);

void sil_pen_hotspot(const sil_pen *pen, sil_bounds bounds, sil_hotspot_type type, int value);

#endif
