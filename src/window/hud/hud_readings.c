#include <math.h>
#include <stdio.h>

#include "window/hud/field_marks.h"
#include "window/hud/hud.h"
#include "window/hud/legend.h"

// Columns have fixed widths and end on their right edge, so that changing numbers stay put.
static const float state_width = 96.0F, frame_width = 96.0F;
static const float mass_width = 66.0F, wind_width = 98.0F, humidity_width = 80.0F;
static const float legend_width = SIL_COLOR_SCALE_WIDTH, legend_gap = 28.0F;
static const float row_height = 46.0F;

static void draw_caption(const sil_pen *pen, const char *caption, float right, float top) {
    sil_pen_write(pen, SIL_FONT_SMALL, caption, right - sil_pen_width(pen, SIL_FONT_SMALL, caption),
                  top + 5.0F, SIL_QUIET);
}

// Returns the x at which the value starts.
static float draw_reading(const sil_pen *pen, const char *caption, const char *value,
                          const char *unit, float right, float top) {
    draw_caption(pen, caption, right, top);
    if (unit[0] != '\0') {
        right -= sil_pen_width(pen, SIL_FONT_SMALL, unit);
        sil_pen_write(pen, SIL_FONT_SMALL, unit, right, top + 26.5F, SIL_QUIET);
        right -= 4.0F;
    }
    return sil_pen_figures(pen, SIL_FONT_VALUE, value, right, top + 25.0F, SIL_BRIGHT);
}

static float particles_width(const sil_hud *hud) {
    const sil_figure slots = sil_count_figure(hud->readings->counts[hud->simulation.space].slots);
    return fmaxf(100.0F, 2.0F * sil_pen_width(&hud->pen, SIL_FONT_VALUE, slots.text));
}

static void draw_particle_readings(const sil_hud *hud, float right, float top) {
    const sil_readings *readings = hud->readings;
    const sil_particle_counts *counts = &readings->counts[hud->simulation.space];
    char words[48];
    snprintf(words, sizeof words, "%s frame", readings->renderer);
    draw_reading(&hud->pen, words,
                 readings->frame_ms < 0.0 ? "–" : sil_amount_figure(readings->frame_ms).text, "ms",
                 right, top);
    right -= frame_width;

    sil_figure bytes;
    const char *unit = sil_bytes_figure(counts->state_bytes, &bytes);
    draw_reading(&hud->pen, "State", bytes.text, unit, right, top);
    right -= state_width;

    snprintf(words, sizeof words, "/ %s", sil_count_figure(counts->slots).text);
    draw_reading(&hud->pen, "Particles / slots", sil_count_figure(counts->living).text, words,
                 right, top);
}

static void draw_wind_reading(const sil_hud *hud, float right, float top) {
    if (sil_wind_varies(sil_scene_get_field(hud->simulation.scene))) {
        draw_reading(&hud->pen, "Wind", "varies", "", right, top);
        return;
    }
    const sil_vec2 wind = sil_player_get_wind(hud->player);
    const float speed = hypotf(wind.x, wind.y);
    if (speed == 0.0F) {
        draw_reading(&hud->pen, "Wind", "calm", "", right, top);
        return;
    }
    const float start =
        draw_reading(&hud->pen, "Wind", sil_amount_figure((double)speed).text, "u/s", right, top);
    const sil_vec2 centre = {start - 12.0F, top + 25.0F};
    const sil_vec2 half = {6.5F * wind.x / speed, -6.5F * wind.y / speed};
    sil_pen_arrow(&hud->pen, (sil_vec2){centre.x - half.x, centre.y - half.y},
                  (sil_vec2){centre.x + half.x, centre.y + half.y}, 1.5F, SIL_BRIGHT);
}

static void draw_field_readings(const sil_hud *hud, float right, float top) {
    sil_draw_color_scale(&hud->pen, right - legend_width, top + 15.0F, top + 22.0F, top + 31.0F);
    // Beside a lone effect the emitter lays the chemical, but a scene may have any sources.
    draw_caption(&hud->pen,
                 hud->simulation.is_single_effect ? "Glow: the emitter's chemical trail"
                                                  : "Glow: chemical concentration",
                 right, top);
    right -= legend_width + legend_gap + 8.0F;

    const sil_climate climate =
        sil_field_get_def(sil_scene_get_field(hud->simulation.scene)).climate;
    char humidity[16] = "–";
    if (climate.from_humidity) {
        snprintf(humidity, sizeof humidity, "%.0f", climate.humidity);
    }
    draw_reading(&hud->pen, "Humidity", humidity, climate.from_humidity ? "%" : "", right, top);
    right -= humidity_width;
    draw_wind_reading(hud, right, top);
    right -= wind_width;
    draw_reading(&hud->pen, "Field mass", sil_amount_figure(hud->readings->mass).text, "", right,
                 top);
}

float sil_draw_readings(const sil_hud *hud) {
    const sil_pen *pen = &hud->pen;
    const float top = pen->layout.margin;
    const float right = pen->layout.width - pen->layout.margin;
    const float room = right - top - 280.0F;
    const float particles = particles_width(hud) + state_width + frame_width;
    const float field = mass_width + wind_width + humidity_width + legend_gap + 8.0F + legend_width;
    const float gap = 52.0F;

    // One row, else two, else the particles' alone.
    const bool one_row = particles + gap + field <= room;
    const bool has_field = field <= room;
    if (particles > room + 40.0F) {
        return right + 24.0F;
    }
    const float left = right - (one_row ? particles + gap + field : has_field ? field : particles);
    const float field_top = one_row || !has_field ? top : top + row_height;
    sil_pen_shade(
        pen, (sil_bounds){{left - 16.0F, -32.0F}, {right + 64.0F, field_top + row_height + 6.0F}});
    draw_particle_readings(hud, one_row ? left + particles : right, top);
    if (has_field) {
        draw_field_readings(hud, right, field_top);
    }
    if (one_row) {
        sil_pen_fill(pen, sil_row_bounds(left + particles + gap / 2.0F, top + 16.0F, 1.0F, 34.0F),
                     0.0F, sil_faded(SIL_BRIGHT, 34));
    }
    return left;
}
