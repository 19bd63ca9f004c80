#include "window/hud/pen.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/host.h"

enum { WORD_CAPACITY = 32 };

static const float key_height = 20.0F;
static const float key_gap = 3.0F;

sil_rgba8 sil_faded(sil_rgba8 color, uint8_t alpha) {
    color.a = alpha;
    return color;
}

sil_rgba8 sil_space_color(sil_space space) {
    return space == SIL_SPACE_LOCAL ? (sil_rgba8){255, 198, 112, 255}
                                    : (sil_rgba8){118, 218, 255, 255};
}

const char *sil_space_label(sil_space space) {
    return space == SIL_SPACE_LOCAL ? "LOCAL" : "WORLD";
}

sil_bounds sil_row_bounds(float x, float y, float width, float height) {
    return (sil_bounds){{x, y - height / 2.0F}, {x + width, y + height / 2.0F}};
}

sil_vec2 sil_pen_points(const sil_pen *pen, sil_vec2 pixels) {
    return (sil_vec2){pixels.x / pen->layout.scale, pixels.y / pen->layout.scale};
}

static sil_vec2 in_pixels(const sil_pen *pen, sil_vec2 points) {
    return (sil_vec2){points.x * pen->layout.scale, points.y * pen->layout.scale};
}

static sil_bounds in_whole_pixels(const sil_pen *pen, sil_bounds bounds) {
    const sil_vec2 min = in_pixels(pen, bounds.min);
    const sil_vec2 max = in_pixels(pen, bounds.max);
    return (sil_bounds){{roundf(min.x), roundf(min.y)}, {roundf(max.x), roundf(max.y)}};
}

float sil_pen_width(const sil_pen *pen, sil_font font, const char *words) {
    return (float)sil_typesetter_mask(pen->text, font, words, 0)->width / pen->layout.scale;
}

float sil_pen_write(const sil_pen *pen, sil_font font, const char *words, float x, float y,
                    sil_rgba8 color) {
    const sil_mask *mask = sil_typesetter_mask(pen->text, font, words, 0);
    const sil_vec2 at = in_pixels(pen, (sil_vec2){x, y});
    sil_ink_mask(&pen->ink, mask, (int)lroundf(at.x),
                 (int)lroundf(at.y - sil_typesetter_middle(pen->text, font)), color);
    return x + (float)mask->width / pen->layout.scale;
}

void sil_pen_write_centred(const sil_pen *pen, sil_font font, const char *words, float x, float y,
                           sil_rgba8 color) {
    sil_pen_write(pen, font, words, x - sil_pen_width(pen, font, words) / 2.0F, y, color);
}

float sil_pen_write_within(const sil_pen *pen, sil_font font, const char *words, float x, float y,
                           float width, sil_rgba8 color) {
    if (sil_pen_width(pen, font, words) <= width) {
        return sil_pen_write(pen, font, words, x, y, color);
    }
    const float room = fmaxf(width - sil_pen_width(pen, font, "…"), 0.0F) * pen->layout.scale;
    char shortened[SIL_WATCH_CAPACITY + sizeof "…"];
    snprintf(shortened, sizeof shortened, "%.*s…",
             (int)sil_typesetter_fitting_bytes(pen->text, font, words, (int)room + 1), words);
    return sil_pen_write(pen, font, shortened, x, y, color);
}

void sil_pen_write_lines(const sil_pen *pen, sil_font font, const char *words, sil_vec2 at,
                         float width, int lines, sil_rgba8 color) {
    for (; lines > 1 && sil_pen_width(pen, font, words) > width; lines--) {
        size_t end =
            sil_typesetter_fitting_bytes(pen->text, font, words, (int)(width * pen->layout.scale));
        while (end > 0 && words[end] != ' ') {
            end--;
        }
        if (end == 0) {
            break;
        }
        char line[SIL_WATCH_CAPACITY];
        snprintf(line, sizeof line, "%.*s", (int)end, words);
        sil_pen_write(pen, font, line, at.x, at.y, color);
        words += end + 1;
        at.y += 20.0F;
    }
    if (words[0] != '\0') {
        sil_pen_write_within(pen, font, words, at.x, at.y, width, color);
    }
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

float sil_pen_figures(const sil_pen *pen, sil_font font, const char *words, float right, float y,
                      sil_rgba8 color) {
    const float scale = pen->layout.scale;
    const float digit_width =
        roundf(sil_pen_width(pen, font, "0123456789") * scale / 10.0F) / scale;
    for (size_t end = strlen(words); end > 0;) {
        size_t start = end - 1;
        const bool digit = is_digit(words[start]);
        while (!digit && start > 0 && !is_digit(words[start - 1])) {
            start--;
        }
        char piece[WORD_CAPACITY];
        snprintf(piece, sizeof piece, "%.*s", (int)(end - start), words + start);
        const float cell = digit ? digit_width : sil_pen_width(pen, font, piece);
        sil_pen_write_centred(pen, font, piece, right - cell / 2.0F, y, color);
        right -= cell;
        end = start;
    }
    return right;
}

void sil_pen_fill(const sil_pen *pen, sil_bounds bounds, float radius, sil_rgba8 color) {
    const sil_box box = {.bounds = in_whole_pixels(pen, bounds),
                         .radius = radius * pen->layout.scale};
    sil_ink_box(&pen->ink, box, color);
}

void sil_pen_outline(const sil_pen *pen, sil_bounds bounds, float radius, sil_rgba8 color) {
    const sil_box box = {.bounds = in_whole_pixels(pen, bounds),
                         .radius = radius * pen->layout.scale,
                         .outline = fmaxf(1.0F, floorf(pen->layout.scale))};
    sil_ink_box(&pen->ink, box, color);
}

void sil_pen_card(const sil_pen *pen, sil_bounds bounds, float radius) {
    sil_pen_fill(pen, bounds, radius, SIL_CARD);
    sil_pen_outline(pen, bounds, radius, sil_faded(SIL_BRIGHT, 34));
}

void sil_pen_shade(const sil_pen *pen, sil_bounds bounds) {
    const float fade = 32.0F * pen->layout.scale;
    const sil_box box = {
        .bounds = in_whole_pixels(pen, bounds), .radius = fade / 2.0F, .softness = fade};
    sil_ink_box(&pen->ink, box, sil_faded(sil_heatmap_color(0.0F), 200));
}

void sil_pen_circle(const sil_pen *pen, sil_vec2 centre, float radius, float outline,
                    sil_rgba8 color) {
    const sil_box box = {
        .bounds = {in_pixels(pen, (sil_vec2){centre.x - radius, centre.y - radius}),
                   in_pixels(pen, (sil_vec2){centre.x + radius, centre.y + radius})},
        .radius = radius * pen->layout.scale,
        .outline = outline * pen->layout.scale,
    };
    sil_ink_box(&pen->ink, box, color);
}

void sil_pen_arrow(const sil_pen *pen, sil_vec2 tail, sil_vec2 tip, float width, sil_rgba8 color) {
    const float length = hypotf(tip.x - tail.x, tip.y - tail.y);
    if (!(length >= 1.0F)) {
        return;
    }
    const float head = fminf(0.35F, 5.5F * width / length);
    const sil_vec2 back = {(tail.x - tip.x) * head, (tail.y - tip.y) * head};
    const sil_vec2 side = {-0.65F * back.y, 0.65F * back.x};
    const sil_vec2 point = in_pixels(pen, tip);
    const sil_line segments[] = {
        {in_pixels(pen, tail), point},
        {in_pixels(pen, (sil_vec2){tip.x + back.x + side.x, tip.y + back.y + side.y}), point},
        {in_pixels(pen, (sil_vec2){tip.x + back.x - side.x, tip.y + back.y - side.y}), point},
    };
    sil_ink_lines(&pen->ink, segments, SIL_COUNT_OF(segments), width * pen->layout.scale, color);
}

// Copies the first word of `keys`, and returns the rest.
static const char *take_key(const char *keys, char key[WORD_CAPACITY]) {
    const size_t length = strcspn(keys, " ");
    snprintf(key, WORD_CAPACITY, "%.*s", (int)length, keys);
    return keys[length] == ' ' ? keys + length + 1 : keys + length;
}

static float key_width(const sil_pen *pen, const char *key) {
    const float width = sil_pen_width(pen, SIL_FONT_CAPTION, key);
    return width < 14.0F ? key_height : width + 12.0F;
}

float sil_pen_keys_width(const sil_pen *pen, const char *keys) {
    float width = -key_gap;
    for (char key[WORD_CAPACITY]; *keys != '\0'; width += key_width(pen, key) + key_gap) {
        keys = take_key(keys, key);
    }
    return width;
}

float sil_pen_keys(const sil_pen *pen, const char *keys, float x, float y, bool lit) {
    while (*keys != '\0') {
        char key[WORD_CAPACITY];
        keys = take_key(keys, key);
        const float width = key_width(pen, key);
        const sil_bounds cap = sil_row_bounds(x, y, width, key_height);
        if (lit) {
            sil_pen_fill(pen, cap, 5.0F, SIL_PLAIN);
        } else {
            sil_pen_card(pen, cap, 5.0F);
        }
        sil_pen_write_centred(pen, SIL_FONT_CAPTION, key, x + width / 2.0F, y,
                              lit ? SIL_CARD : SIL_PLAIN);
        x += width + key_gap;
    }
    return x - key_gap;
}

void sil_pen_hotspot(const sil_pen *pen, sil_bounds bounds, sil_hotspot_type type, int value) {
    if (pen->hotspots->count < SIL_MAX_HOTSPOTS) {
        pen->hotspots->spots[pen->hotspots->count++] =
            (sil_hotspot){.pixels = in_whole_pixels(pen, bounds), .type = type, .value = value};
    }
}
