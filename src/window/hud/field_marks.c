// Sources, probes, agents and wind arrows, drawn over the heatmap.
#include <math.h>
#include <stdio.h>

#include "window/hud/legend.h"

enum { ARROWS_ACROSS = 24, MOST_DRAWN_AGENTS = 20000 };

bool sil_wind_varies(const sil_field *field) {
    const sil_flow flow = sil_field_get_def(field).flow;
    return flow.type != SIL_FLOW_NONE || flow.key_count > 0 || flow.around_walls;
}

static sil_vec2 pixel_of(const sil_panel *panel, double x, double z) {
    return sil_world_to_view(panel->view, (sil_vec2){(float)x, (float)z});
}

// The strongest wind at any of the flow's keys. Arrows are scaled to that and not to the present
// wind, so that they grow and shrink with a gust.
static double strongest_gust(const sil_field_def *def) {
    double strongest = 0;
    for (int32_t i = 0; i < def->flow.key_count; i++) {
        strongest = fmax(strongest, hypot(def->climate.wind_x + def->flow.keys[i].x,
                                          def->climate.wind_z + def->flow.keys[i].z));
    }
    return strongest;
}

static void draw_wind(const sil_ui *ui, const sil_panel *panel) {
    const sil_field *field = sil_scene_get_field(panel->scene);
    const sil_field_def def = sil_field_get_def(field);
    const double step = fmax(def.width, def.height) * def.spacing / ARROWS_ACROSS;
    const int columns = (int)fmax(1, fmin(round(def.width * def.spacing / step), ARROWS_ACROSS));
    const int rows = (int)fmax(1, fmin(round(def.height * def.spacing / step), ARROWS_ACROSS));
    struct {
        double x, z;
        sil_wind wind;
    } arrows[ARROWS_ACROSS * ARROWS_ACROSS];
    int count = 0;
    double fastest = strongest_gust(&def);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++, count++) {
            arrows[count].x = (column + 0.5 - columns / 2.0) * step;
            arrows[count].z = (row + 0.5 - rows / 2.0) * step;
            arrows[count].wind = sil_field_get_wind(field, arrows[count].x, arrows[count].z);
            fastest = fmax(fastest, hypot(arrows[count].wind.x, arrows[count].wind.z));
        }
    }
    for (int i = 0; fastest > 0 && i < count; i++) {
        const double reach = 0.36 * step / fastest;
        const sil_wind half = {arrows[i].wind.x * reach, arrows[i].wind.z * reach};
        const sil_vec2 tail = pixel_of(panel, arrows[i].x - half.x, arrows[i].z - half.z);
        const sil_vec2 tip = pixel_of(panel, arrows[i].x + half.x, arrows[i].z + half.z);
        const sil_vec2 back = {(tail.x - tip.x) * 0.26F, (tail.y - tip.y) * 0.26F};
        const sil_ink_line strokes[] = {
            {tail, tip},
            {tip, {tip.x + back.x - back.y * 0.55F, tip.y + back.y + back.x * 0.55F}},
            {tip, {tip.x + back.x + back.y * 0.55F, tip.y + back.y - back.x * 0.55F}}};
        if (tail.x != tip.x || tail.y != tip.y) {
            sil_ink_lines(&ui->ink, strokes, 3, ui->layout.scale, sil_faded(SIL_BRIGHT, 64));
        }
    }
}

static void draw_agents(const sil_ui *ui, const sil_panel *panel) {
    size_t count;
    const sil_agent *agents = sil_scene_get_agents(panel->scene, &count);
    const float radius = (count > 500 ? 1.1F : 2.2F) * ui->layout.scale;
    for (size_t i = 0; i < count; i += 1 + (count - 1) / MOST_DRAWN_AGENTS) {
        const sil_vec2 at = pixel_of(panel, agents[i].x, agents[i].z);
        const sil_box dot = {
            .bounds = {{at.x - radius, at.y - radius}, {at.x + radius, at.y + radius}},
            .radius = radius};
        sil_ink_box(&ui->ink, dot, SIL_BRIGHT);
    }
}

// Its sign is + if it adds, a minus if it drains, and = if it holds its cells at a value.
static void draw_source(const sil_ui *ui, const sil_panel *panel, const sil_field_source *source) {
    static const char *const signs[] = {"+", "−", "="};
    const uint64_t tick = sil_scene_get_tick(panel->scene);
    const bool acts =
        tick + 1 >= source->first_tick && (source->last_tick == 0 || tick <= source->last_tick);
    const sil_field_def def = sil_field_get_def(sil_scene_get_field(panel->scene));
    const sil_rgba8 color =
        def.species_count > 0 ? sil_species_text_color(&def.species[source->species]) : SIL_BRIGHT;
    const sil_vec2 at = sil_ui_to_points(ui, pixel_of(panel, source->x, source->z));
    const float radius =
        sil_ui_to_points(ui, pixel_of(panel, source->x + source->radius, source->z)).x - at.x;
    if (radius > 9) {
        sil_ui_circle(ui, at, radius, 1, sil_faded(color, acts ? 150 : 40));
    }
    sil_ui_circle(ui, at, 7, 0, sil_faded(SIL_CARD, acts ? 210 : 70));
    sil_ui_circle(ui, at, 7, 1, sil_faded(color, acts ? 230 : 60));
    sil_ui_text_centred(ui, SIL_FONT_CAPTION, signs[source->paint], at.x, at.y - 1,
                        sil_faded(color, acts ? 255 : 70));
}

static void draw_probe_value(const sil_ui *ui, double value, float right, float y,
                             sil_rgba8 color) {
    char number[32];
    snprintf(number, sizeof number,
             value < 1e-3 && value > 0 ? "< 0.001"
             : value < 1e3             ? "%.3f"
                                       : "%.2g",
             value);
    sil_ui_digits(ui, SIL_FONT_SMALL, number, right, y, color);
}

// It has a value for each species that is shown, in that one's colour.
static void draw_probe(const sil_ui *ui, const sil_panel *panel, const sil_probe *probe,
                       size_t index, size_t species) {
    const sil_field *field = sil_scene_get_field(panel->scene);
    const sil_field_def def = sil_field_get_def(field);
    const sil_species_range shown =
        def.species_count > 0 ? sil_shown_species(field, species) : (sil_species_range){0, 1};
    const float column = 50;
    const sil_vec2 at = sil_ui_to_points(ui, pixel_of(panel, probe->x, probe->z));
    const float name = sil_ui_text_width(ui, SIL_FONT_SMALL, probe->name);
    const float width = name + 14 + column * (float)(shown.end - shown.first);
    const float left = probe->x > 0 ? at.x - 9 - width : at.x + 9;
    sil_ui_circle(ui, at, 5, 0, SIL_CARD);
    sil_ui_circle(ui, at, 3, 0, sil_space_color(SIL_SPACE_WORLD));
    sil_ui_fill(ui, sil_row_bounds(left, at.y, width, 20), 6, sil_faded(SIL_CARD, 215));
    sil_ui_text(ui, SIL_FONT_SMALL, probe->name, left + 7, at.y, sil_space_color(SIL_SPACE_WORLD));
    for (size_t i = shown.first; i < shown.end; i++) {
        draw_probe_value(ui, sil_scene_read_species_probe(panel->scene, index, i),
                         left + width - 7 - column * (float)(shown.end - 1 - i), at.y,
                         def.species_count > 0 ? sil_species_text_color(&def.species[i])
                                               : SIL_BRIGHT);
    }
}

void sil_draw_field_marks(const sil_ui *ui, const sil_panel *panel, size_t species) {
    if (sil_wind_varies(sil_scene_get_field(panel->scene))) {
        draw_wind(ui, panel);
    }
    draw_agents(ui, panel);
    size_t count;
    const sil_field_source *sources = sil_scene_get_sources(panel->scene, &count);
    for (size_t i = 0; i < count; i++) {
        if (species == SIL_ALL_SPECIES || species == sources[i].species) {
            draw_source(ui, panel, &sources[i]);
        }
    }
    const sil_probe *probes = sil_scene_get_probes(panel->scene, &count);
    for (size_t i = 0; i < count; i++) {
        draw_probe(ui, panel, &probes[i], i, species);
    }
}
