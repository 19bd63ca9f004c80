#include "window/hud/ui.h"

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

sil_vec2 sil_ui_to_points(const sil_ui *ui, sil_vec2 pixels) {
    return (sil_vec2){pixels.x / ui->layout.scale, pixels.y / ui->layout.scale};
}

static sil_vec2 in_pixels(const sil_ui *ui, sil_vec2 points) {
    return (sil_vec2){points.x * ui->layout.scale, points.y * ui->layout.scale};
}

sil_bounds sil_ui_bounds_in_points(const sil_ui *ui, sil_bounds pixels) {
    return (sil_bounds){sil_ui_to_points(ui, pixels.min), sil_ui_to_points(ui, pixels.max)};
}

sil_bounds sil_ui_bounds_in_pixels(const sil_ui *ui, sil_bounds bounds) {
    const sil_vec2 min = in_pixels(ui, bounds.min);
    const sil_vec2 max = in_pixels(ui, bounds.max);
    return (sil_bounds){{roundf(min.x), roundf(min.y)}, {roundf(max.x), roundf(max.y)}};
}

float sil_ui_text_width(const sil_ui *ui, sil_font font, const char *words) {
    return (float)sil_typesetter_mask(ui->text, font, words, 0)->width / ui->layout.scale;
}

float sil_ui_text(const sil_ui *ui, sil_font font, const char *words, float x, float y,
                  sil_rgba8 color) {
    const sil_mask *mask = sil_typesetter_mask(ui->text, font, words, 0);
    const sil_vec2 at = in_pixels(ui, (sil_vec2){x, y});
    sil_ink_mask(&ui->ink, mask, (int)lroundf(at.x),
                 (int)lroundf(at.y - sil_typesetter_middle(ui->text, font)), color);
    return x + (float)mask->width / ui->layout.scale;
}

void sil_ui_text_centred(const sil_ui *ui, sil_font font, const char *words, float x, float y,
                         sil_rgba8 color) {
    sil_ui_text(ui, font, words, x - sil_ui_text_width(ui, font, words) / 2.0F, y, color);
}

void sil_ui_text_right(const sil_ui *ui, sil_font font, const char *words, float right, float y,
                       sil_rgba8 color) {
    sil_ui_text(ui, font, words, right - sil_ui_text_width(ui, font, words), y, color);
}

float sil_ui_text_within(const sil_ui *ui, sil_font font, const char *words, float x, float y,
                         float width, sil_rgba8 color) {
    if (sil_ui_text_width(ui, font, words) <= width) {
        return sil_ui_text(ui, font, words, x, y, color);
    }
    const float room = fmaxf(width - sil_ui_text_width(ui, font, "…"), 0.0F) * ui->layout.scale;
    char shortened[SIL_WATCH_CAPACITY + sizeof "…"];
    snprintf(shortened, sizeof shortened, "%.*s…",
             (int)sil_typesetter_fitting_bytes(ui->text, font, words, (int)room + 1), words);
    return sil_ui_text(ui, font, shortened, x, y, color);
}

void sil_ui_text_lines(const sil_ui *ui, sil_font font, const char *words, sil_vec2 at, float width,
                       int lines, sil_rgba8 color) {
    for (; lines > 1 && sil_ui_text_width(ui, font, words) > width; lines--) {
        size_t end =
            sil_typesetter_fitting_bytes(ui->text, font, words, (int)(width * ui->layout.scale));
        while (end > 0 && words[end] != ' ') {
            end--;
        }
        if (end == 0) {
            break;
        }
        char line[SIL_WATCH_CAPACITY];
        snprintf(line, sizeof line, "%.*s", (int)end, words);
        sil_ui_text(ui, font, line, at.x, at.y, color);
        words += end + 1;
        at.y += 20.0F;
    }
    if (words[0] != '\0') {
        sil_ui_text_within(ui, font, words, at.x, at.y, width, color);
    }
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

float sil_ui_digits(const sil_ui *ui, sil_font font, const char *words, float right, float y,
                    sil_rgba8 color) {
    const float scale = ui->layout.scale;
    const float digit_width =
        roundf(sil_ui_text_width(ui, font, "0123456789") * scale / 10.0F) / scale;
    for (size_t end = strlen(words); end > 0;) {
        size_t start = end - 1;
        const bool digit = is_digit(words[start]);
        while (!digit && start > 0 && !is_digit(words[start - 1])) {
            start--;
        }
        char piece[WORD_CAPACITY];
        snprintf(piece, sizeof piece, "%.*s", (int)(end - start), words + start);
        const float cell = digit ? digit_width : sil_ui_text_width(ui, font, piece);
        sil_ui_text_centred(ui, font, piece, right - cell / 2.0F, y, color);
        right -= cell;
        end = start;
    }
    return right;
}

void sil_ui_fill(const sil_ui *ui, sil_bounds bounds, float radius, sil_rgba8 color) {
    const sil_box box = {.bounds = sil_ui_bounds_in_pixels(ui, bounds),
                         .radius = radius * ui->layout.scale};
    sil_ink_box(&ui->ink, box, color);
}

void sil_ui_outline(const sil_ui *ui, sil_bounds bounds, float radius, sil_rgba8 color) {
    const sil_box box = {.bounds = sil_ui_bounds_in_pixels(ui, bounds),
                         .radius = radius * ui->layout.scale,
                         .outline = fmaxf(1.0F, floorf(ui->layout.scale))};
    sil_ink_box(&ui->ink, box, color);
}

void sil_ui_card(const sil_ui *ui, sil_bounds bounds, float radius) {
    sil_ui_fill(ui, bounds, radius, SIL_CARD);
    sil_ui_outline(ui, bounds, radius, sil_faded(SIL_BRIGHT, 34));
}

void sil_ui_shade(const sil_ui *ui, sil_bounds bounds) {
    const float fade = 32.0F * ui->layout.scale;
    const sil_box box = {
        .bounds = sil_ui_bounds_in_pixels(ui, bounds), .radius = fade / 2.0F, .softness = fade};
    sil_ink_box(&ui->ink, box, sil_faded(sil_heatmap_color(0.0F), 200));
}

void sil_ui_circle(const sil_ui *ui, sil_vec2 centre, float radius, float outline,
                   sil_rgba8 color) {
    const sil_box box = {
        .bounds = {in_pixels(ui, (sil_vec2){centre.x - radius, centre.y - radius}),
                   in_pixels(ui, (sil_vec2){centre.x + radius, centre.y + radius})},
        .radius = radius * ui->layout.scale,
        .outline = outline * ui->layout.scale,
    };
    sil_ink_box(&ui->ink, box, color);
}

void sil_ui_arrow(const sil_ui *ui, sil_vec2 tail, sil_vec2 tip, float width, sil_rgba8 color) {
    const float length = hypotf(tip.x - tail.x, tip.y - tail.y);
    if (!(length >= 1.0F)) {
        return;
    }
    const float head = fminf(0.35F, 5.5F * width / length);
    const sil_vec2 back = {(tail.x - tip.x) * head, (tail.y - tip.y) * head};
    const sil_vec2 side = {-0.65F * back.y, 0.65F * back.x};
    const sil_vec2 point = in_pixels(ui, tip);
    const sil_ink_line segments[] = {
        {in_pixels(ui, tail), point},
        {in_pixels(ui, (sil_vec2){tip.x + back.x + side.x, tip.y + back.y + side.y}), point},
        {in_pixels(ui, (sil_vec2){tip.x + back.x - side.x, tip.y + back.y - side.y}), point},
    };
    sil_ink_lines(&ui->ink, segments, SIL_COUNT_OF(segments), width * ui->layout.scale, color);
}

// Copies the first word of `keys`, and returns the rest.
static const char *take_key(const char *keys, char key[WORD_CAPACITY]) {
    const size_t length = strcspn(keys, " ");
    snprintf(key, WORD_CAPACITY, "%.*s", (int)length, keys);
    return keys[length] == ' ' ? keys + length + 1 : keys + length;
}

static float key_width(const sil_ui *ui, const char *key) {
    const float width = sil_ui_text_width(ui, SIL_FONT_CAPTION, key);
    return width < 14.0F ? key_height : width + 12.0F;
}

float sil_ui_keys_width(const sil_ui *ui, const char *keys) {
    float width = -key_gap;
    for (char key[WORD_CAPACITY]; *keys != '\0'; width += key_width(ui, key) + key_gap) {
        keys = take_key(keys, key);
    }
    return width;
}

float sil_ui_keys(const sil_ui *ui, const char *keys, float x, float y, bool lit) {
    while (*keys != '\0') {
        char key[WORD_CAPACITY];
        keys = take_key(keys, key);
        const float width = key_width(ui, key);
        const sil_bounds cap = sil_row_bounds(x, y, width, key_height);
        if (lit) {
            sil_ui_fill(ui, cap, 5.0F, SIL_NORMAL);
        } else {
            sil_ui_card(ui, cap, 5.0F);
        }
        sil_ui_text_centred(ui, SIL_FONT_CAPTION, key, x + width / 2.0F, y,
                            lit ? SIL_CARD : SIL_NORMAL);
        x += width + key_gap;
    }
    return x - key_gap;
}
