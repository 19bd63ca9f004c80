// The legend of a field with named species: a name, a mass and a colour scale for each.
#include <math.h>
#include <stdio.h>

#include "window/hud/legend.h"

enum { RAMP_STRIPES = 96 };

// In points.
static const float gap = 16.0F, widest_entry = 150.0F;

sil_species_range sil_shown_species(const sil_field *field, size_t species) {
    const size_t count = sil_field_get_def(field).species_count;
    return count > 0 && species != SIL_ALL_SPECIES ? (sil_species_range){species, species + 1}
                                                   : (sil_species_range){0, count};
}

static uint8_t lightened(float channel) {
    return (uint8_t)lroundf(90 + 165 * fminf(fmaxf(channel, 0), 1));
}

sil_rgba8 sil_species_text_color(const sil_species *species) {
    const sil_color color = species->color;
    return (sil_rgba8){lightened(color.r), lightened(color.g), lightened(color.b), UINT8_MAX};
}

static void draw_ramp(const sil_ui *ui, sil_species species, bool is_alone, sil_bounds bounds) {
    float levels[RAMP_STRIPES];
    for (int i = 0; i < RAMP_STRIPES; i++) {
        levels[i] = (float)i / (RAMP_STRIPES - 1);
    }
    // Among others it has the strength of its alpha, as it has beside a second one that is absent.
    static const float absent[RAMP_STRIPES] = {0};
    const sil_species pair[] = {species, species};
    const float *const rows[] = {levels, absent};
    sil_rgba8 colors[RAMP_STRIPES];
    sil_heatmap_mix(pair, is_alone ? 1 : 2, rows, RAMP_STRIPES, colors);

    const sil_bounds pixels = sil_ui_bounds_in_pixels(ui, bounds);
    const float step = (pixels.max.x - pixels.min.x) / RAMP_STRIPES;
    for (int i = 0; i < RAMP_STRIPES; i++) {
        const sil_box stripe = {
            .bounds = {{pixels.min.x + roundf((float)i * step), pixels.min.y},
                       {pixels.min.x + roundf((float)(i + 1) * step), pixels.max.y}}};
        if (stripe.bounds.max.x > stripe.bounds.min.x) {
            sil_ink_box(&ui->ink, stripe, colors[i]);
        }
    }
    sil_ui_outline(ui, bounds, 0, sil_faded(SIL_BRIGHT, 40));
}

// What does not fit is left out: the mass first, and then the numbers of the scale.
static void draw_entry(const sil_ui *ui, const sil_species *species, double mass, bool is_alone,
                       sil_vec2 at, float width) {
    const float right = at.x + width;
    const float name_end = sil_ui_text_within(ui, SIL_FONT_SMALL, species->name, at.x, at.y + 5,
                                              width, sil_species_text_color(species));
    char words[48];
    snprintf(words, sizeof words,
             mass < 0.001 && mass > 0 ? "< 0.001"
             : mass < 1               ? "%.3f"
             : mass < 1e3             ? "%.1f"
             : mass < 1e6             ? "%.0f"
                                      : "%.1e",
             mass);
    if (name_end + 6 + sil_ui_text_width(ui, SIL_FONT_SMALL, words) <= right) {
        sil_ui_digits(ui, SIL_FONT_SMALL, words, right, at.y + 5, SIL_BRIGHT);
    }
    draw_ramp(ui, *species, is_alone, (sil_bounds){{at.x, at.y + 15}, {right, at.y + 22}});

    snprintf(words, sizeof words, species->scale > 0 ? "%g" : "%g, log",
             species->scale > 0 ? species->scale : SIL_HEATMAP_TOP);
    if (sil_ui_text_width(ui, SIL_FONT_SMALL, words) + 12 <= width) {
        sil_ui_text(ui, SIL_FONT_SMALL, "0", at.x, at.y + 31, SIL_DIM);
        sil_ui_text_right(ui, SIL_FONT_SMALL, words, right, at.y + 31, SIL_DIM);
    }
}

float sil_draw_species_legend(const sil_ui *ui, const sil_field *field, size_t species,
                              const double *masses, sil_vec2 top_right, float room) {
    const sil_field_def def = sil_field_get_def(field);
    const sil_species_range shown = sil_shown_species(field, species);
    const size_t count = shown.end - shown.first;
    const float space = count > 4 ? gap / 2 : gap;
    const float pitch = fminf((room + space) / (float)count, widest_entry + space);
    const float left = top_right.x + space - pitch * (float)count;
    for (size_t i = 0; i < count; i++) {
        draw_entry(ui, &def.species[shown.first + i], masses[shown.first + i], count == 1,
                   (sil_vec2){left + pitch * (float)i, top_right.y}, pitch - space);
    }
    return left;
}
