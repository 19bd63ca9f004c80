#include "window/hud/hud.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "particles/desc/desc.h"
#include "window/hud/legend.h"

static const char *explanation_of(sil_space space) {
    return space == SIL_SPACE_LOCAL ? "The emitter carries its particles along"
                                    : "The emitter leaves its particles behind";
}

static sil_vec2 point_of(const sil_hud *hud, int panel, sil_vec2 world) {
    return sil_ui_to_points(&hud->ui, sil_world_to_view(hud->picture.panels[panel].view, world));
}

void sil_add_hotspot(const sil_hud *hud, sil_bounds bounds, sil_hotspot_type type, int value) {
    sil_hotspots *const hotspots = hud->hotspots;
    if (hotspots->count < SIL_MAX_HOTSPOTS) {
        hotspots->spots[hotspots->count++] =
            (sil_hotspot){sil_ui_bounds_in_pixels(&hud->ui, bounds), type, value};
    }
}

// The chemical ends at the field's edges, which would look like a fault if they were not drawn.
static void draw_field_edges(const sil_hud *hud) {
    const sil_bounds world = sil_field_get_bounds(sil_scene_get_field(hud->simulation.scene));
    const sil_vec2 from = point_of(hud, 0, (sil_vec2){world.min.x, world.max.y});
    const sil_vec2 to = point_of(hud, 0, (sil_vec2){world.max.x, world.min.y});
    // Just outside the field, so that edges along the window's edge stay out of sight.
    const sil_bounds edges = {{from.x - 1.0F, from.y - 1.0F}, {to.x + 1.0F, to.y + 1.0F}};
    sil_ui_outline(&hud->ui, edges, 0.0F, sil_faded(SIL_NORMAL, 20));
}

static void draw_emitter_ring(const sil_hud *hud, int panel) {
    const sil_system *steered =
        sil_scene_get_system(hud->picture.panels[panel].scene, hud->simulation.steered);
    if (steered == NULL) {
        return;
    }
    const sil_vec2 at = point_of(hud, panel, sil_get_position(steered, hud->picture.alpha));
    const sil_bounds frame = sil_ui_bounds_in_points(&hud->ui, hud->picture.panels[panel].clip);
    if (at.x < frame.min.x || at.x > frame.max.x || at.y < frame.min.y || at.y > frame.max.y) {
        return;
    }
    const sil_rgba8 color =
        sil_space_color(hud->simulation.comparing ? (sil_space)panel : hud->simulation.space);
    const float radius = hud->player->holds_emitter ? 14.0F : 11.0F;
    sil_ui_circle(&hud->ui, at, radius + 1.0F, 3.5F, sil_faded(SIL_CARD, 90));
    sil_ui_circle(&hud->ui, at, radius, 1.5F, sil_faded(color, 230));
    if (hud->simulation.tick < hud->player->drag_hint_until && !hud->simulation.comparing) {
        sil_ui_card(&hud->ui, sil_row_bounds(at.x - 33.0F, at.y + 32.0F, 66.0F, 22.0F), 11.0F);
        sil_ui_text_centred(&hud->ui, SIL_FONT_SMALL, "drag me", at.x, at.y + 31.5F, SIL_NORMAL);
    }
}

static void draw_wind(const sil_hud *hud, int panel) {
    const sil_wind_arrow *arrow = &hud->player->wind_arrow;
    // Of a wind that varies the arrow shows only the uniform part, so it is hidden after the drag.
    if (!arrow->is_placed ||
        (!arrow->is_held && sil_wind_varies(sil_scene_get_field(hud->simulation.scene)))) {
        return;
    }
    const sil_vec2 wind = sil_player_get_wind(hud->player);
    const sil_vec2 tail = point_of(hud, panel, arrow->tail);
    const sil_vec2 tip =
        point_of(hud, panel, (sil_vec2){arrow->tail.x + wind.x, arrow->tail.y + wind.y});
    sil_ui_arrow(&hud->ui, tail, tip, 2.0F, sil_faded(SIL_BRIGHT, arrow->is_held ? 240 : 70));
    if (arrow->is_held) {
        sil_ui_circle(&hud->ui, tail, 3.5F, 0.0F, SIL_BRIGHT);
    }
}

// The chosen space is the filled one.
static void draw_space_tab(const sil_hud *hud, sil_space space, float x, float y) {
    const bool chosen = hud->simulation.space == space;
    const sil_bounds tab = sil_row_bounds(x, y, 72.0F, 24.0F);
    const sil_rgba8 resting = hud->simulation.comparing ? sil_space_color(space) : SIL_DIM;
    if (chosen) {
        sil_ui_fill(&hud->ui, tab, 12.0F, sil_space_color(space));
    } else if (hud->simulation.comparing) {
        sil_ui_outline(&hud->ui, tab, 12.0F, sil_faded(resting, 150));
    }
    sil_ui_text_centred(&hud->ui, SIL_FONT_LABEL, sil_space_label(space), x + 36.0F, y,
                        chosen ? SIL_CARD : resting);
    sil_add_hotspot(hud, tab, SIL_HOTSPOT_SPACE, (int)space);
}

static void draw_space_switch(const sil_hud *hud, float x, float y, float width) {
    const sil_ui *ui = &hud->ui;
    if (hud->simulation.world_key != NULL) {
        draw_space_tab(hud, SIL_SPACE_WORLD, x, y);
        sil_ui_text_within(ui, SIL_FONT_BODY, "Its particles meet the world around them", x,
                           y + 33.0F, width, SIL_NORMAL);
        return;
    }
    sil_ui_card(ui, sil_row_bounds(x, y, 150.0F, 30.0F), 15.0F);
    draw_space_tab(hud, SIL_SPACE_LOCAL, x + 3.0F, y);
    draw_space_tab(hud, SIL_SPACE_WORLD, x + 75.0F, y);
    if (hud->player->playback == NULL) {
        sil_ui_keys(ui, "Tab", x + 160.0F, y, false);
    }
    sil_ui_text_within(ui, SIL_FONT_BODY, explanation_of(hud->simulation.space), x, y + 33.0F,
                       width, SIL_NORMAL);
}

static void draw_compare_labels(const sil_hud *hud, sil_space space) {
    const sil_ui *ui = &hud->ui;
    const sil_bounds frame = sil_ui_bounds_in_points(ui, hud->picture.panels[space].clip);
    const float y = frame.min.y - (ui->layout.compact ? 18.0F : 24.0F);
    sil_ui_outline(ui, frame, 0.0F, sil_faded(sil_space_color(space), 70));
    draw_space_tab(hud, space, frame.min.x, y);
    const float text_x = frame.min.x + 84.0F;
    const float end = sil_ui_text_within(ui, SIL_FONT_BODY, explanation_of(space), text_x, y,
                                         frame.max.x - text_x, SIL_NORMAL);

    sil_figure figure;
    const char *unit = sil_bytes_figure(hud->readings->counts[space].state_bytes, &figure);
    char state[64];
    snprintf(state, sizeof state, "%s %s of state", figure.text, unit);
    const float width = sil_ui_text_width(ui, SIL_FONT_SMALL, state);
    const bool fits_above = end + 16.0F + width < frame.max.x;
    sil_ui_text(ui, SIL_FONT_SMALL, state, frame.max.x - width - (fits_above ? 0.0F : 8.0F),
                fits_above ? y + 0.5F : frame.max.y - 13.0F, SIL_DIM);
}

// A scene is headed by its title, unless a preset plays in it and no sentence is about it. A
// preset's name is written out: "magic_aura" is "Magic aura".
static void write_title(const sil_hud *hud, char title[SIL_NAME_CAPACITY]) {
    const sil_effect_file *effect = hud->simulation.steered_effect;
    const sil_scene_notes *notes = &hud->simulation.caption->notes;
    const bool names_effect = effect != NULL && notes->watch[0] == '\0' &&
                              (hud->simulation.is_single_effect || hud->player->preset >= 0);
    const bool names_scene = notes->name[0] != '\0' && !names_effect;
    snprintf(title, SIL_NAME_CAPACITY, "%s",
             names_scene      ? notes->name
             : effect != NULL ? effect->name
                              : "Field");
    if (!names_scene && hud->player->preset >= 0) {
        title[0] = (char)(title[0] - 'a' + 'A');
        for (char *character = title; *character != '\0'; character++) {
            *character = (char)(*character == '_' ? ' ' : *character);
        }
    }
}

static void draw_heading(const sil_hud *hud, float right) {
    const sil_ui *ui = &hud->ui;
    const float x = ui->layout.margin;
    const float width = right - x;
    const bool has_caption = sil_shows_caption(&hud->simulation, hud->player->size);
    const bool has_switch =
        !has_caption && !hud->simulation.comparing && hud->simulation.steered_effect != NULL;
    const float bottom = x + (has_switch ? 116.0F : 44.0F);
    sil_ui_shade(ui, (sil_bounds){{-32.0F, -32.0F}, {fminf(x + 270.0F, right), bottom}});
    char title[SIL_NAME_CAPACITY];
    write_title(hud, title);
    sil_ui_text_within(ui, SIL_FONT_TITLE, title, x - 1.0F, x + 13.0F, width, SIL_BRIGHT);
    if (has_switch) {
        draw_space_switch(hud, x, x + 58.0F, width);
    }
    if (has_caption) {
        const sil_vec2 at = {x, ui->layout.compact ? 122.0F : 90.0F};
        sil_ui_text_lines(ui, SIL_FONT_BODY, hud->simulation.caption->notes.watch, at,
                          ui->layout.width - 2.0F * x, 2, SIL_NORMAL);
        sil_draw_exact_view(ui, hud->simulation.caption, hud->simulation.scene,
                            hud->simulation.tick,
                            sil_window_areas(hud->simulation.caption, hud->player->size));
    }
}

// W has no say over an effect with the world's keys, whose particles may still ride the wind.
static const char *words_for_no_carrying(const sil_effect_file *steered) {
    return steered != NULL && sil_any_meets_world(steered->effect.emitters, steered->effect.count)
               ? "Wind still carries particles that have a wind_share"
               : "Wind does not carry particles";
}

bool sil_has_several_species(const sil_hud *hud) {
    return sil_player_get_field_def(hud->player).species_count > 1;
}

// Shows each mode that is on, with the key that ends it. Returns the y at which they start.
static float draw_modes(const sil_hud *hud, float y) {
    const sil_player *player = hud->player;
    char paused[48];
    snprintf(paused, sizeof paused, "Paused at tick %" PRIu64, hud->simulation.tick);
    char alone[SIL_SPECIES_NAME_CAPACITY + 8] = "";
    if (hud->picture.species != SIL_ALL_SPECIES) {
        snprintf(alone, sizeof alone, "Only %s",
                 sil_player_get_field_def(player).species[hud->picture.species].name);
    }
    const struct {
        bool on;
        const char *key, *words;
    } modes[] = {
        {player->recorder != NULL && !player->has_lost_recording, "Esc", "Recording"},
        {player->paused, "Space", paused},
        {hud->simulation.stopped && player->playback == NULL, "R", "Stopped"},
        {player->slow_motion, "T", "Slow motion"},
        {!player->wind_carries, "W", words_for_no_carrying(hud->simulation.steered_effect)},
        {!player->interpolates, "I", "Interpolation off"},
        {!player->shows_heatmap, "F", "Heatmap off"},
        {player->shows_cells, "G", "True cells"},
        {alone[0] != '\0', "V", alone},
    };
    const sil_ui *ui = &hud->ui;
    const size_t count = sizeof modes / sizeof modes[0];
    float widths[sizeof modes / sizeof modes[0]];
    float total = 0.0F;
    for (size_t index = 0; index < count; index++) {
        widths[index] = modes[index].on
                            ? sil_ui_keys_width(ui, modes[index].key) + 34.0F +
                                  sil_ui_text_width(ui, SIL_FONT_SMALL, modes[index].words)
                            : 0.0F;
        total += widths[index];
    }
    float x = (ui->layout.width - total + 8.0F) / 2.0F;
    for (size_t index = 0; index < count; x += widths[index++]) {
        if (modes[index].on) {
            sil_ui_card(ui, sil_row_bounds(x, y - 15.0F, widths[index] - 8.0F, 30.0F), 9.0F);
            const float end = sil_ui_keys(ui, modes[index].key, x + 6.0F, y - 15.0F, true);
            sil_ui_text(ui, SIL_FONT_SMALL, modes[index].words, end + 8.0F, y - 15.0F, SIL_BRIGHT);
        }
    }
    return total > 0.0F ? y - 40.0F : y;
}

static void draw_notice(const sil_hud *hud, const char *words, bool is_error, float bottom) {
    const sil_ui *ui = &hud->ui;
    const float scale = ui->layout.scale;
    const float widest = fminf(720.0F, fmaxf(ui->layout.width - 80.0F, 80.0F));
    const bool wraps = sil_ui_text_width(ui, SIL_FONT_BODY, words) > widest;
    const sil_mask *mask =
        sil_typesetter_mask(ui->text, SIL_FONT_BODY, words, wraps ? (int)(widest * scale) : 0);
    const sil_vec2 size = sil_ui_to_points(ui, (sil_vec2){(float)mask->width, (float)mask->height});
    const sil_vec2 at = {(ui->layout.width - size.x) / 2.0F, fmaxf(bottom - 12.0F - size.y, 12.0F)};
    const sil_bounds card = {{at.x - 18.0F, at.y - 12.0F},
                             {at.x + size.x + 18.0F, at.y + size.y + 12.0F}};
    sil_ui_card(ui, card, 10.0F);
    if (is_error) {
        sil_ui_outline(ui, card, 10.0F, SIL_RED);
    }
    sil_ink_mask(&ui->ink, mask, (int)(at.x * scale), (int)(at.y * scale), SIL_BRIGHT);
}

bool sil_draw_hud(const sil_ink *ink, sil_typesetter *text, const sil_player *player,
                  const sil_readings *readings, sil_hotspots *hotspots, sil_error *error) {
    const sil_hud hud = {
        .ui = {*ink, text, sil_layout_for(player->size)},
        .hotspots = hotspots,
        .player = player,
        .readings = readings,
        .simulation = sil_simulation_get_state(player->simulation),
        .picture = sil_player_picture(player),
    };
    const sil_layout *layout = &hud.ui.layout;
    hotspots->count = 0;
    if (!sil_typesetter_set_scale(text, layout->scale, error)) {
        return false;
    }
    if (player->shows_heatmap && !hud.simulation.comparing) {
        draw_field_edges(&hud);
    }
    for (int panel = 0; player->shows_heatmap && panel < hud.picture.panel_count; panel++) {
        sil_draw_field_marks(&hud.ui, &hud.picture.panels[panel], hud.picture.species);
    }
    float bottom = layout->height - layout->margin;
    // In a smaller window the text would hide everything else.
    if (layout->width >= 300.0F && layout->height >= 240.0F) {
        draw_heading(&hud, sil_draw_readings(&hud) - 24.0F);
        bottom = draw_modes(&hud, sil_draw_footer(&hud));
    }
    for (int panel = 0; panel < hud.picture.panel_count; panel++) {
        if (hud.simulation.comparing) {
            draw_compare_labels(&hud, (sil_space)panel);
        }
        draw_wind(&hud, panel);
        draw_emitter_ring(&hud, panel);
    }
    if (player->shows_help) {
        sil_draw_help(&hud);
    }
    sil_error why;
    if (player->notice.time_left > 0) {
        draw_notice(&hud, player->notice.text, player->notice.is_error, bottom);
    } else if (sil_field_has_stopped(sil_scene_get_field(hud.simulation.scene), &why)) {
        draw_notice(&hud, why.message, true, bottom);
    }
    return sil_check_typesetter(text, error);
}
