// The footer, with the presets and the main keys, and the help that lists all keys.
#include <math.h>
#include <stdio.h>

#include "core/host.h"
#include "sillage/presets.h"
#include "window/hud/hud.h"

typedef struct hint {
    const char *keys, *action; // Without keys, a heading.
} hint;

static const float preset_padding = 11.0F;

// The first ten presets show the digit that jumps to them.
static float digit_width(size_t preset) {
    return preset < 10 ? 12.0F : 0.0F;
}

static float preset_width(const sil_ui *ui, size_t preset) {
    return digit_width(preset) + sil_ui_text_width(ui, SIL_FONT_BODY, sil_effect_name(preset)) +
           2.0F * preset_padding;
}

static void draw_preset(const sil_hud *hud, size_t preset, float x, float y) {
    const sil_ui *ui = &hud->ui;
    const bool playing = (int)preset == hud->player->preset;
    const sil_bounds bounds = sil_row_bounds(x, y, preset_width(ui, preset), 28.0F);
    const sil_rgba8 accent = sil_space_color(hud->simulation.space);
    if (playing) {
        sil_ui_fill(ui, bounds, 14.0F, sil_faded(accent, 36));
        sil_ui_outline(ui, bounds, 14.0F, sil_faded(accent, 130));
    }
    if (digit_width(preset) > 0.0F) {
        const char digit[] = {"1234567890"[preset], '\0'};
        sil_ui_text_centred(ui, SIL_FONT_CAPTION, digit, x + preset_padding + 3.5F, y + 1.0F,
                            playing ? accent : sil_faded(SIL_DIM, 170));
    }
    sil_ui_text(ui, SIL_FONT_BODY, sil_effect_name(preset),
                x + preset_padding + digit_width(preset), y, playing ? SIL_BRIGHT : SIL_NORMAL);
    sil_add_hotspot(hud, bounds, SIL_HOTSPOT_PRESET, (int)preset);
}

// As many presets as fit, around the one that plays.
static void draw_presets(const sil_hud *hud, float y) {
    const sil_ui *ui = &hud->ui;
    const float arrow_room = 30.0F;
    const float room = ui->layout.width - 2.0F * (ui->layout.margin + arrow_room);
    const size_t playing = hud->player->preset > 0 ? (size_t)hud->player->preset : 0;
    size_t first = playing;
    size_t end = playing + 1;
    float width = preset_width(ui, playing);
    while (first > 0 || end < sil_effect_count()) {
        const bool leftwards =
            first > 0 && (end == sil_effect_count() || playing - first < end - playing - 1);
        const float added = preset_width(ui, leftwards ? first - 1 : end);
        if (width + added > room) {
            break;
        }
        width += added;
        first -= leftwards ? 1 : 0;
        end += leftwards ? 0 : 1;
    }
    float x = (ui->layout.width - width) / 2.0F;
    sil_ui_keys(ui, "←", x - arrow_room, y, false);
    sil_ui_keys(ui, "→", x + width + arrow_room - sil_ui_keys_width(ui, "→"), y, false);
    for (size_t preset = first; preset < end; x += preset_width(ui, preset++)) {
        draw_preset(hud, preset, x, y);
    }
}

// In a replay, this takes the place of the presets.
static void draw_progress(const sil_hud *hud, float y) {
    const sil_ui *ui = &hud->ui;
    const sil_playback *playback = hud->player->playback;
    const double done = (double)(playback->ticks - playback->opening_tick) / SIL_TICKS_PER_SECOND;
    const double total =
        (double)(playback->file.ticks - playback->opening_tick) / SIL_TICKS_PER_SECOND;
    const float width = fminf(420.0F, ui->layout.width - 240.0F);
    const float x = (ui->layout.width - width) / 2.0F;
    const float share = total > 0.0 ? (float)(done / total) : 1.0F;
    sil_ui_fill(ui, sil_row_bounds(x, y, width, 4.0F), 2.0F, sil_faded(SIL_BRIGHT, 50));
    sil_ui_fill(ui, sil_row_bounds(x, y, fmaxf(width * share, 4.0F), 4.0F), 2.0F,
                sil_space_color(hud->simulation.space));
    sil_ui_text_right(ui, SIL_FONT_BODY, "Replay", x - 14.0F, y, SIL_BRIGHT);
    char time[64];
    snprintf(time, sizeof time, "%.1f / %.1f s", done, total);
    sil_ui_text(ui, SIL_FONT_SMALL, time, x + width + 14.0F, y, SIL_NORMAL);
}

static const float hint_gap = 22.0F;

static float hint_width(const sil_ui *ui, const hint *item) {
    return sil_ui_keys_width(ui, item->keys) + 7.0F +
           sil_ui_text_width(ui, SIL_FONT_SMALL, item->action);
}

static float draw_hint(const sil_ui *ui, const hint *item, float x, float y, bool lit) {
    const float end = sil_ui_keys(ui, item->keys, x, y, lit);
    return sil_ui_text(ui, SIL_FONT_SMALL, item->action, end + 7.0F, y, lit ? SIL_NORMAL : SIL_DIM);
}

typedef struct footer_hint {
    hint hint;
    bool lit;
} footer_hint;

// As many as fit, the most useful first, and always the key for the help.
static void draw_hints(const sil_hud *hud, const footer_hint *hints, size_t most, float y) {
    const hint help = {"H", "all keys"};
    const sil_ui *ui = &hud->ui;
    float width = hint_width(ui, &help);
    size_t count = 0;
    for (; count < most; count++) {
        const float added = hint_width(ui, &hints[count].hint) + hint_gap;
        if (width + added > ui->layout.width - 2.0F * ui->layout.margin) {
            break;
        }
        width += added;
    }
    float x = (ui->layout.width - width) / 2.0F;
    for (size_t index = 0; index < count; index++) {
        x = draw_hint(ui, &hints[index].hint, x, y, hints[index].lit) + hint_gap;
    }
    draw_hint(ui, &help, x, y, hud->player->shows_help);
}

static bool is_carrying(const sil_hud *hud) {
    const sil_vec2 drift = sil_scene_get_drift(hud->simulation.scene);
    return drift.x != 0 || drift.y != 0;
}

static void draw_steering_hints(const sil_hud *hud, float y) {
    const footer_hint hints[] = {
        {{"V", "species"}, hud->picture.species != SIL_ALL_SPECIES},
        {{"drag", "move"}, hud->player->holds_emitter},
        {{"C", "compare"}, hud->simulation.comparing},
        {{"M", "figure of eight"}, hud->simulation.on_figure_eight},
        {{"right-drag", "wind"}, hud->player->wind_arrow.is_held},
        {{"W", "carry particles"}, is_carrying(hud)},
        {{"Space", "pause"}, hud->player->paused},
        {{"R", "restart"}, false},
        {{"E", "edit"}, false},
        {{"L", "lab"}, false},
        {{"T", "slow motion"}, hud->player->slow_motion},
        {{"[ ]", "humidity"}, false},
    };
    const size_t first = sil_has_several_species(hud) ? 0 : 1;
    draw_hints(hud, hints + first, SIL_COUNT_OF(hints) - first, y);
}

static void draw_replay_hints(const sil_hud *hud, float y) {
    const footer_hint hints[] = {
        {{"Space", "pause"}, hud->player->paused},
        {{"T", "slow motion"}, hud->player->slow_motion},
        {{"Esc", "quit"}, false},
    };
    draw_hints(hud, hints, SIL_COUNT_OF(hints), y);
}

float sil_draw_footer(const sil_hud *hud) {
    const sil_layout *layout = &hud->ui.layout;
    const float hints_y = layout->height - (layout->compact ? 22.0F : 32.0F);
    const float presets_y = hints_y - (layout->compact ? 32.0F : 38.0F);
    sil_ui_shade(&hud->ui, (sil_bounds){{-32.0F, presets_y - 24.0F},
                                        {layout->width + 32.0F, layout->height + 32.0F}});
    if (hud->player->playback != NULL) {
        draw_progress(hud, presets_y);
        draw_replay_hints(hud, hints_y);
    } else {
        draw_presets(hud, presets_y);
        draw_steering_hints(hud, hints_y);
    }
    return presets_y - 26.0F;
}

enum { HELP_ROWS = 16 };

static const hint help_columns[2][HELP_ROWS] = {
    {
        {NULL, "EFFECT"},
        {"← →", "Previous, next preset"},
        {"1–9 0", "Jump to a preset"},
        {"drag", "Move the emitter"},
        {"M", "Figure of eight, hands free"},
        {"Tab", "Switch LOCAL and WORLD"},
        {"C", "Compare them side by side"},
        {"R S", "Restart, stop"},
        {"E", "Edit this effect"},
        {"drop", "Open an effect or scene file"},
        {NULL, NULL},
        {NULL, "TIME"},
        {"Space", "Pause"},
        {".", "One tick while paused"},
        {"T", "Slow motion"},
        {"I", "Interpolation on and off"},
    },
    {
        {NULL, "FIELD"},
        {"right-drag", "Set the wind"},
        {"right-click", "Calm"},
        {"W", "Wind carries particles, or not"},
        {"[ ]", "Less, more humidity"},
        {"F", "Heatmap on and off"},
        {"G", "Smooth or true cells"},
        {"V", "All species, or each alone"},
        {"X", "Clear the field"},
        {"L", "The lab: paint and measure"},
        {NULL, NULL},
        {NULL, "WINDOW"},
        {"F11", "Full screen"},
        {"F12", "Screenshot"},
        {"H F1", "This help"},
        {"Esc", "Close this help, or quit"},
    },
};

static void draw_help_row(const sil_hud *hud, const hint *row, float x, float y) {
    if (row->keys != NULL) {
        sil_ui_keys(&hud->ui, row->keys, x, y, false);
        sil_ui_text(&hud->ui, SIL_FONT_BODY, row->action, x + 88.0F, y, SIL_NORMAL);
    } else if (row->action != NULL) {
        sil_ui_text(&hud->ui, SIL_FONT_CAPTION, row->action, x, y,
                    sil_space_color(hud->simulation.space));
    }
}

void sil_draw_help(const sil_hud *hud) {
    const sil_layout *layout = &hud->ui.layout;
    const float column_width = 310.0F;
    const float padding = layout->compact ? 20.0F : 30.0F;
    const float row_height = layout->compact ? 26.0F : 28.0F;
    const sil_vec2 size = {2.0F * (column_width + padding) - 20.0F,
                           HELP_ROWS * row_height + 2.0F * padding - 10.0F};
    const sil_bounds card = sil_row_bounds(fmaxf((layout->width - size.x) / 2.0F, 0.0F),
                                           fmaxf(layout->height, size.y) / 2.0F, size.x, size.y);
    sil_ui_card(&hud->ui, card, 14.0F);
    for (size_t column = 0; column < SIL_COUNT_OF(help_columns); column++) {
        for (size_t row = 0; row < HELP_ROWS; row++) {
            draw_help_row(hud, &help_columns[column][row],
                          card.min.x + padding + (float)column * column_width,
                          card.min.y + padding + 6.0F + (float)row * row_height);
        }
    }
}
