// The numbers at the top right: taking them, formatting them and drawing them.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "core/host.h"
#include "player/world_summary.h"
#include "window/hud/hud.h"
#include "window/hud/legend.h"

static sil_particle_counts count_scene(const sil_scene *scene) {
    sil_particle_counts counts = {0};
    for (size_t index = 0; scene != NULL && index < sil_scene_get_system_count(scene); index++) {
        const sil_system *system = sil_scene_get_system(scene, index);
        counts.living += sil_get_living_count(system);
        for (int emitter = 0; emitter < sil_get_emitter_count(system); emitter++) {
            counts.slots += sil_get_slot_count(system, emitter);
        }
        counts.state_bytes += sil_get_state_bytes(system);
    }
    return counts;
}

void sil_take_readings(sil_readings *readings, const sil_simulation_state *simulation) {
    for (size_t space = 0; space < SIL_COUNT_OF(readings->counts); space++) {
        readings->counts[space] = count_scene(simulation->compared[space]);
    }
    const sil_field *field = sil_scene_get_field(simulation->scene);
    for (size_t species = 0; species < sil_field_get_species_count(field); species++) {
        readings->masses[species] = sil_field_get_species_mass(field, species);
    }
}

sil_figure sil_count_figure(uint64_t count) {
    char digits[21];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    sil_figure figure = {0};
    char *next = figure.text;
    for (int index = 0; index < length; index++) {
        if (index > 0 && (length - index) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = digits[index];
    }
    return figure;
}

const char *sil_bytes_figure(uint64_t bytes, sil_figure *figure) {
    if (bytes < 100000) {
        *figure = sil_count_figure(bytes);
        return "B";
    }
    const bool mega = bytes >= 1000000;
    *figure = sil_amount_figure((double)bytes / (mega ? 1e6 : 1e3));
    return mega ? "MB" : "kB";
}

sil_figure sil_amount_figure(double amount) {
    sil_figure figure;
    snprintf(figure.text, sizeof figure.text, amount < 1e4 ? "%.1f" : "%.1e", amount);
    return figure;
}

// Columns have fixed widths and end on their right edge, so that changing numbers stay put.
static const float state_width = 96.0F, frame_width = 96.0F;
static const float mass_width = 66.0F, wind_width = 98.0F, humidity_width = 80.0F;
static const float legend_width = SIL_COLOR_SCALE_WIDTH, legend_gap = 28.0F;
static const float row_height = 46.0F;

static void draw_caption(const sil_ui *ui, const char *caption, float right, float top) {
    sil_ui_text_right(ui, SIL_FONT_SMALL, caption, right, top + 5.0F, SIL_DIM);
}

// Returns the x at which the value starts.
static float draw_reading(const sil_ui *ui, const char *caption, const char *value,
                          const char *unit, float right, float top) {
    draw_caption(ui, caption, right, top);
    if (unit[0] != '\0') {
        right -= sil_ui_text_width(ui, SIL_FONT_SMALL, unit);
        sil_ui_text(ui, SIL_FONT_SMALL, unit, right, top + 26.5F, SIL_DIM);
        right -= 4.0F;
    }
    return sil_ui_digits(ui, SIL_FONT_VALUE, value, right, top + 25.0F, SIL_BRIGHT);
}

static float particles_width(const sil_hud *hud) {
    const sil_figure slots = sil_count_figure(hud->readings->counts[hud->simulation.space].slots);
    return fmaxf(100.0F, 2.0F * sil_ui_text_width(&hud->ui, SIL_FONT_VALUE, slots.text));
}

static void draw_particle_readings(const sil_hud *hud, float right, float top) {
    const sil_readings *readings = hud->readings;
    const sil_particle_counts *counts = &readings->counts[hud->simulation.space];
    char words[48];
    snprintf(words, sizeof words, "%s frame", readings->renderer);
    draw_reading(&hud->ui, words,
                 readings->frame_ms < 0.0 ? "–" : sil_amount_figure(readings->frame_ms).text, "ms",
                 right, top);
    right -= frame_width;

    sil_figure bytes;
    const char *unit = sil_bytes_figure(counts->state_bytes, &bytes);
    draw_reading(&hud->ui, "State", bytes.text, unit, right, top);
    right -= state_width;

    snprintf(words, sizeof words, "/ %s", sil_count_figure(counts->slots).text);
    draw_reading(&hud->ui, "Particles / slots", sil_count_figure(counts->living).text, words, right,
                 top);
}

static void draw_wind_reading(const sil_hud *hud, float right, float top) {
    if (sil_wind_varies(sil_scene_get_field(hud->simulation.scene))) {
        draw_reading(&hud->ui, "Wind", "varies", "", right, top);
        return;
    }
    double seconds = 0;
    const sil_world *world = sil_panel_world(&hud->picture.panels[0], 1, &seconds);
    const sil_vec2 of_world = sil_wind_of_world(world, seconds);
    const sil_vec2 of_field = sil_player_get_wind(hud->player);
    const sil_vec2 wind = {of_field.x + of_world.x, of_field.y + of_world.y};
    const float speed = hypotf(wind.x, wind.y);
    if (speed == 0.0F) {
        draw_reading(&hud->ui, "Wind", "calm", "", right, top);
        return;
    }
    const float start =
        draw_reading(&hud->ui, "Wind", sil_amount_figure((double)speed).text, "u/s", right, top);
    const sil_vec2 centre = {start - 12.0F, top + 25.0F};
    const sil_vec2 half = {6.5F * wind.x / speed, -6.5F * wind.y / speed};
    sil_ui_arrow(&hud->ui, (sil_vec2){centre.x - half.x, centre.y - half.y},
                 (sil_vec2){centre.x + half.x, centre.y + half.y}, 1.5F, SIL_BRIGHT);
}

static void draw_humidity_reading(const sil_hud *hud, float right, float top) {
    const sil_climate climate = sil_player_get_field_def(hud->player).climate;
    char humidity[16] = "–";
    if (climate.from_humidity) {
        snprintf(humidity, sizeof humidity, "%.0f", climate.humidity);
    }
    draw_reading(&hud->ui, "Humidity", humidity, climate.from_humidity ? "%" : "", right, top);
}

// The species take the room of the mass, and of the humidity if that sets no rate.
static void draw_species_readings(const sil_hud *hud, float right, float top) {
    const bool has_humidity = sil_player_get_field_def(hud->player).climate.from_humidity;
    const float room = legend_width + mass_width + 24.0F + (has_humidity ? 0.0F : humidity_width);
    right = sil_draw_species_legend(&hud->ui, sil_scene_get_field(hud->simulation.scene),
                                    hud->picture.species, hud->readings->masses,
                                    (sil_vec2){right, top}, room) -
            legend_gap;
    if (has_humidity) {
        draw_humidity_reading(hud, right, top);
        right -= humidity_width;
    }
    draw_wind_reading(hud, right, top);
}

static void draw_field_readings(const sil_hud *hud, float right, float top) {
    if (sil_player_get_field_def(hud->player).species_count > 0) {
        draw_species_readings(hud, right, top);
        return;
    }
    sil_draw_color_scale(&hud->ui, right - legend_width, top + 15.0F, top + 22.0F, top + 31.0F);
    // With a single effect the chemical comes from its emitter, but a scene may have any sources.
    draw_caption(&hud->ui,
                 hud->simulation.is_single_effect ? "Glow: the emitter's chemical trail"
                                                  : "Glow: chemical concentration",
                 right, top);
    right -= legend_width + legend_gap + 8.0F;
    draw_humidity_reading(hud, right, top);
    right -= humidity_width;
    draw_wind_reading(hud, right, top);
    right -= wind_width;
    draw_reading(&hud->ui, "Field mass", sil_amount_figure(hud->readings->masses[0]).text, "",
                 right, top);
}

float sil_draw_readings(const sil_hud *hud) {
    const sil_ui *ui = &hud->ui;
    const float top = ui->layout.margin;
    const float right = ui->layout.width - ui->layout.margin;
    const float room = right - top - 280.0F;
    const float particles = particles_width(hud) + state_width + frame_width;
    const float field = mass_width + wind_width + humidity_width + legend_gap + 8.0F + legend_width;
    const float gap = 52.0F;

    // All in one row if that fits, else in two, else only the particles' readings.
    const bool one_row = particles + gap + field <= room;
    const bool has_field = field <= room;
    if (particles > room + 40.0F) {
        return right + 24.0F;
    }
    const float left = right - (one_row ? particles + gap + field : has_field ? field : particles);
    const float field_top = one_row || !has_field ? top : top + row_height;
    sil_ui_shade(
        ui, (sil_bounds){{left - 16.0F, -32.0F}, {right + 64.0F, field_top + row_height + 6.0F}});
    draw_particle_readings(hud, one_row ? left + particles : right, top);
    if (has_field) {
        draw_field_readings(hud, right, field_top);
    }
    if (one_row) {
        sil_ui_fill(ui, sil_row_bounds(left + particles + gap / 2.0F, top + 16.0F, 1.0F, 34.0F),
                    0.0F, sil_faded(SIL_BRIGHT, 34));
    }
    return left;
}
