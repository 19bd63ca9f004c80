#include "window/hud/legend.h"

#include <math.h>
#include <stdio.h>

#include "core/host.h"

// In points.
static const float margin = 16.0F, footer_height = 56.0F;

void sil_draw_color_scale(const sil_ui *ui, float left, float top, float bottom, float numbers_y) {
    const float scale = ui->layout.scale;
    const float first = roundf(left * scale);
    const int columns = (int)(SIL_COLOR_SCALE_WIDTH * scale);
    for (int column = 0; column < columns; column++) {
        const sil_box stripe = {.bounds = {{first + (float)column, roundf(top * scale)},
                                           {first + (float)column + 1.0F, roundf(bottom * scale)}}};
        sil_ink_box(&ui->ink, stripe, sil_heatmap_color((float)column / (float)(columns - 1)));
    }
    sil_ui_outline(ui, (sil_bounds){{left, top}, {left + SIL_COLOR_SCALE_WIDTH, bottom}}, 0.0F,
                   sil_faded(SIL_BRIGHT, 40));

    const float tick_y = numbers_y < top ? top - 2.0F : bottom;
    static const double marks[] = {SIL_HEATMAP_FAINTEST, 0.01, 0.1, 1.0, SIL_HEATMAP_TOP};
    for (size_t index = 0; index < SIL_COUNT_OF(marks); index++) {
        const float x = left + (SIL_COLOR_SCALE_WIDTH - 1.0F) * sil_heatmap_level(marks[index]);
        char number[16];
        snprintf(number, sizeof number, "%g", marks[index]);
        sil_ui_text_centred(ui, SIL_FONT_SMALL, number, x, numbers_y, SIL_DIM);
        sil_ui_fill(ui, sil_row_bounds(x, tick_y, fmaxf(1.0F, 1.0F / scale), 4.0F), 0.0F, SIL_DIM);
    }
}

static float header_height(const sil_legend *legend) {
    return legend->caption.notes.watch[0] != '\0' ? 84.0F : 42.0F;
}

static float scale_for(int width, int height) {
    return fmaxf(0.8F, fminf((float)width / 960.0F, (float)height / 440.0F));
}

static sil_caption_areas areas_of(const sil_legend *legend, int width, int height) {
    const float scale = scale_for(width, height);
    const float inset = legend->caption.notes.shows_exact ? margin * scale : 0;
    const sil_bounds room = {
        {inset, roundf(header_height(legend) * scale) + inset / 2},
        {(float)width - inset, (float)height - roundf(footer_height * scale) - inset}};
    return sil_arrange_caption(&legend->caption, room, scale);
}

int sil_legend_height(const sil_legend *legend, sil_bounds field, int width) {
    const float aspect = legend->caption.notes.shows_exact
                             ? 0.37F
                             : (field.max.y - field.min.y) / (field.max.x - field.min.x);
    const float bands = (header_height(legend) + footer_height) * scale_for(width, width);
    return (int)lroundf(bands + (float)width * fminf(fmaxf(aspect, 0.32F), 1));
}

sil_bounds sil_legend_view(const sil_legend *legend, sil_bounds field, int width, int height) {
    const sil_view view = sil_fit_view(field, areas_of(legend, width, height).field);
    return (sil_bounds){sil_view_to_world(view, (sil_vec2){0, (float)height}),
                        sil_view_to_world(view, (sil_vec2){(float)width, 0})};
}

static void draw_header(const sil_ui *ui, const sil_legend *legend) {
    const sil_scene_notes *notes = &legend->caption.notes;
    const float width = ui->layout.width - 2 * margin;
    sil_ui_fill(ui, (sil_bounds){.max = {ui->layout.width, header_height(legend)}}, 0, SIL_CARD);
    sil_ui_text_within(ui, SIL_FONT_VALUE, notes->name, margin, 21, width, SIL_BRIGHT);
    sil_ui_text_lines(ui, SIL_FONT_BODY, notes->watch, (sil_vec2){margin, 46}, width, 2,
                      SIL_NORMAL);
}

// Returns the x of the next reading. One that does not fit is left out.
static float draw_reading(const sil_ui *ui, const char *caption, double value, float x, float end) {
    const float top = ui->layout.height - footer_height;
    const float width = fmaxf(76, sil_ui_text_width(ui, SIL_FONT_SMALL, caption) + 20);
    if (x + width <= end) {
        char number[32];
        const bool is_short = fabs(value) >= 0.001 && fabs(value) < 1e7;
        snprintf(number, sizeof number,
                 value > 0 && value < 0.001 ? "< 0.001"
                 : !is_short                ? "%.2g"
                 : fabs(value) >= 1000      ? "%.0f"
                                            : "%.4g",
                 value);
        sil_ui_text(ui, SIL_FONT_SMALL, caption, x, top + 17, SIL_DIM);
        sil_ui_text(ui, SIL_FONT_VALUE, number, x, top + 37, SIL_BRIGHT);
    }
    return x + width;
}

static float draw_ledger(const sil_ui *ui, const sil_field *field, size_t species, float x,
                         float end) {
    const sil_ledger ledger = sil_field_get_species_ledger(field, species);
    x = draw_reading(ui, "Mass", sil_field_get_species_mass(field, species), x, end);
    x = draw_reading(ui, "Deposited", ledger.deposited, x, end);
    if (sil_field_get_def(field).reaction_count > 0) {
        x = draw_reading(ui, "Reacted", ledger.reacted, x, end);
    }
    x = draw_reading(ui, "Decayed", ledger.decayed, x, end);
    x = draw_reading(ui, "Outflow", ledger.outflow, x, end);
    return draw_reading(ui, "Removed", ledger.removed, x, end);
}

// There is room for the ledger of only one species.
static void draw_species(const sil_ui *ui, const sil_field *field, size_t species, float x) {
    const sil_species_range shown = sil_shown_species(field, species);
    double masses[SIL_MAX_SPECIES] = {0};
    for (size_t i = shown.first; i < shown.end; i++) {
        masses[i] = sil_field_get_species_mass(field, i);
    }
    const sil_vec2 corner = {ui->layout.width - margin, ui->layout.height - footer_height + 10};
    const float left = sil_draw_species_legend(ui, field, species, masses, corner, corner.x - x);
    if (shown.end - shown.first == 1) {
        draw_ledger(ui, field, shown.first, x, left);
    }
}

static void draw_footer(const sil_ui *ui, const sil_scene *scene, size_t species) {
    const sil_field *field = sil_scene_get_field(scene);
    const float top = ui->layout.height - footer_height;
    sil_ui_fill(ui, (sil_bounds){{0, top}, {ui->layout.width, ui->layout.height}}, 0, SIL_CARD);
    const double time = (double)sil_scene_get_tick(scene) * sil_field_get_def(field).tick_duration;
    const float end = ui->layout.width - SIL_COLOR_SCALE_WIDTH - 2 * margin;
    float x = draw_reading(ui, "Time", time, margin, end);
    if (sil_field_get_def(field).species_count > 0) {
        draw_species(ui, field, species, x);
        return;
    }
    x = draw_ledger(ui, field, 0, x, end);
    const float left = ui->layout.width - margin - 4 - SIL_COLOR_SCALE_WIDTH;
    const float caption = left - 12 - sil_ui_text_width(ui, SIL_FONT_SMALL, "Concentration");
    if (caption > x) {
        sil_ui_text(ui, SIL_FONT_SMALL, "Concentration", caption, top + 37, SIL_DIM);
    }
    sil_draw_color_scale(ui, left, top + 31, top + 43, top + 17);
}

bool sil_draw_legend(const sil_picture *picture, sil_rgba8 *pixels, void *legend,
                     sil_error *error) {
    const sil_legend *self = legend;
    const sil_panel *panel = &picture->panels[0];
    const float scale = scale_for(picture->width, picture->height);
    const sil_ui ui = {
        .ink = {.target = sil_picture_target(picture, pixels)},
        .text = self->text,
        .layout = {.scale = scale,
                   .width = (float)picture->width / scale,
                   .height = (float)picture->height / scale},
    };
    if (!sil_typesetter_set_scale(self->text, scale, error)) {
        return false;
    }
    sil_draw_field_marks(&ui, panel, picture->species);
    if (self->has_bands) {
        sil_draw_exact_view(&ui, &self->caption, panel->scene, sil_scene_get_tick(panel->scene),
                            areas_of(self, picture->width, picture->height));
        draw_header(&ui, self);
        draw_footer(&ui, panel->scene, picture->species);
    }
    return sil_check_typesetter(self->text, error);
}
