// The exact solution beside the computed field: as a heatmap, and in a chart of both.
#include <math.h>
#include <stdio.h>

#include "window/hud/legend.h"

enum { CURVE_PIECES = 96, MOST_DOTS = 48, HEATMAP_SIDE = 200 };

static const sil_rgba8 exact_color = {255, 198, 112, 255};
static const sil_rgba8 computed_color = {118, 218, 255, 255};

// `box` is in pixels, and spans the field's width and the values from 0 to `top`.
typedef struct chart {
    const sil_ui *ui;
    sil_bounds box;
    double half_width, top;
} chart;

static sil_vec2 pixel_of(const chart *plot, double x, double value) {
    const sil_bounds box = plot->box;
    return (sil_vec2){box.min.x + (box.max.x - box.min.x) * (float)((x / plot->half_width + 1) / 2),
                      box.max.y - (box.max.y - box.min.y) * (float)(value / plot->top)};
}

static sil_vec2 point_of(const chart *plot, double x, double value) {
    return sil_ui_to_points(plot->ui, pixel_of(plot, x, value));
}

// The first of 1, 2, 5, 10, ... that is at least `value`.
static double round_step(double value) {
    const double power = pow(10, floor(log10(value)));
    return power * (value <= power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
}

static void draw_axes(const chart *plot) {
    const sil_ui *ui = plot->ui;
    const sil_bounds box = sil_ui_bounds_in_points(ui, plot->box);
    char number[32];
    const double rise = round_step(plot->top / 5);
    for (int i = 0; i <= 5 && i * rise <= plot->top * 1.001; i++) {
        const float y = point_of(plot, 0, i * rise).y;
        sil_ui_fill(
            ui, sil_row_bounds(box.min.x, y, box.max.x - box.min.x, fmaxf(1, 1 / ui->layout.scale)),
            0, sil_faded(SIL_NORMAL, i == 0 ? 120 : 30));
        snprintf(number, sizeof number, "%g", i * rise);
        sil_ui_text_right(ui, SIL_FONT_SMALL, number, box.min.x - 6, y, SIL_DIM);
    }
    const double run = round_step(plot->half_width / 3);
    for (int i = -3; i <= 3; i++) {
        if (fabs(i * run) <= plot->half_width) {
            snprintf(number, sizeof number, i == 0 ? "x = %g" : "%g", i * run);
            sil_ui_text_centred(ui, SIL_FONT_SMALL, number, point_of(plot, i * run, 0).x,
                                box.max.y + 15, SIL_DIM);
        }
    }
}

static double centre_of(int32_t cell, int32_t cells, double spacing) {
    return (cell + 0.5 - cells / 2.0) * spacing;
}

static void draw_chart_key(const sil_ui *ui, sil_bounds card, double difference) {
    const float y = card.min.y + 18;
    sil_ui_circle(ui, (sil_vec2){card.min.x + 18, y}, 2.5F, 0, computed_color);
    const float x =
        sil_ui_text(ui, SIL_FONT_SMALL, "computed", card.min.x + 27, y, SIL_NORMAL) + 14;
    sil_ui_fill(ui, sil_row_bounds(x, y, 16, 2), 0, exact_color);
    sil_ui_text(ui, SIL_FONT_SMALL, "exact", x + 22, y, SIL_NORMAL);
    char words[80];
    snprintf(words, sizeof words, "They differ by up to %.3g%% of the peak", 100 * difference);
    sil_ui_text_within(ui, SIL_FONT_SMALL, words, card.min.x + 15, y + 20,
                       card.max.x - card.min.x - 24, SIL_NORMAL);
}

static void draw_chart(const sil_ui *ui, const sil_field *field, const sil_gaussian *gaussian,
                       sil_bounds area) {
    const sil_field_def def = sil_field_get_def(field);
    const double *const row =
        sil_field_get_cells(field) + (size_t)gaussian->row * (size_t)def.width;
    const double z = centre_of(gaussian->row, def.height, def.spacing);
    double highest = gaussian->peak;
    double difference = 0;
    for (int32_t x = 0; x < def.width; x++) {
        highest = fmax(highest, row[x]);
        difference =
            fmax(difference,
                 fabs(row[x] - sil_gaussian_at(gaussian, centre_of(x, def.width, def.spacing), z)));
    }
    const float scale = ui->layout.scale;
    const chart plot = {ui,
                        {{area.min.x + 46 * scale, area.min.y + 64 * scale},
                         {area.max.x - 16 * scale, area.max.y - 30 * scale}},
                        def.width * def.spacing / 2,
                        round_step(highest)};
    draw_axes(&plot);
    sil_vec2 from = {0};
    for (int i = 0; i <= CURVE_PIECES; i++) {
        const double x = (2.0 * i / CURVE_PIECES - 1) * plot.half_width;
        const sil_vec2 to = pixel_of(&plot, x, sil_gaussian_at(gaussian, x, z));
        sil_ink_lines(&ui->ink, &(sil_ink_line){i > 0 ? from : to, to}, 1, 1.6F * scale,
                      exact_color);
        from = to;
    }
    const int32_t stride = (def.width + MOST_DOTS - 1) / MOST_DOTS;
    for (int32_t x = def.width / 2 % stride; x < def.width; x += stride) {
        sil_ui_circle(ui, point_of(&plot, centre_of(x, def.width, def.spacing), row[x]), 2.5F, 0,
                      computed_color);
    }
    draw_chart_key(ui, sil_ui_bounds_in_points(ui, area), difference / gaussian->peak);
}

static void draw_heatmap(const sil_ui *ui, const sil_gaussian *gaussian, sil_bounds frame,
                         sil_view view) {
    sil_ui_fill(ui, sil_ui_bounds_in_points(ui, frame), 0, sil_heatmap_color(0));
    // Farther out than this, the colour is that of zero.
    const double reach =
        sqrt(2 * gaussian->variance * fmax(0, log(100 * gaussian->peak / SIL_HEATMAP_FAINTEST)));
    const sil_bounds lit = sil_bounds_in_view(
        (sil_bounds){{(float)(gaussian->x - reach), (float)(gaussian->z - reach)},
                     {(float)(gaussian->x + reach), (float)(gaussian->z + reach)}},
        view);
    const int block = 1 + (int)(frame.max.x - frame.min.x) / HEATMAP_SIDE;
    frame = (sil_bounds){{fmaxf(frame.min.x, lit.min.x), fmaxf(frame.min.y, lit.min.y)},
                         {fminf(frame.max.x, lit.max.x), fminf(frame.max.y, lit.max.y)}};
    if (frame.min.x >= frame.max.x || frame.min.y >= frame.max.y) {
        return;
    }
    const int left = (int)lroundf(frame.min.x);
    const int right = (int)lroundf(frame.max.x);
    const int bottom = (int)lroundf(frame.max.y);
    for (int y = (int)lroundf(frame.min.y); y < bottom; y += block) {
        for (int x = left; x < right; x += block) {
            const sil_vec2 at = sil_view_to_world(
                view, (sil_vec2){(float)x + (float)block / 2, (float)y + (float)block / 2});
            const float level =
                sil_heatmap_level(sil_gaussian_at(gaussian, (double)at.x, (double)at.y));
            sil_ink_block(&ui->ink, x, y, x + block < right ? x + block : right,
                          y + block < bottom ? y + block : bottom, sil_heatmap_color(level));
        }
    }
}

static void draw_heading(const sil_ui *ui, const char *words, sil_bounds area) {
    const sil_bounds box = sil_ui_bounds_in_points(ui, area);
    sil_ui_text_within(ui, SIL_FONT_LABEL, words, box.min.x, box.min.y - 14, box.max.x - box.min.x,
                       SIL_BRIGHT);
    sil_ui_outline(ui, box, 0, sil_faded(SIL_NORMAL, 40));
}

void sil_draw_exact_view(const sil_ui *ui, const sil_scene_caption *caption, const sil_scene *scene,
                         uint64_t tick, sil_caption_areas areas) {
    if (!caption->notes.shows_exact) {
        return;
    }
    const sil_field *field = sil_scene_get_field(scene);
    const sil_bounds world = sil_field_get_bounds(field);
    const sil_view view = sil_fit_view(world, areas.exact);
    const sil_bounds frame = sil_bounds_in_view(world, view);
    sil_gaussian gaussian;
    const char *const why_none = sil_solve_exactly(caption, scene, tick, &gaussian);
    sil_ui_fill(ui, sil_ui_bounds_in_points(ui, areas.chart), 0, SIL_CARD);
    if (why_none == NULL) {
        draw_heatmap(ui, &gaussian, frame, view);
        draw_chart(ui, field, &gaussian, areas.chart);
    } else {
        const sil_bounds box = sil_ui_bounds_in_points(ui, frame);
        sil_ui_text_centred(ui, SIL_FONT_SMALL, why_none, (box.min.x + box.max.x) / 2,
                            (box.min.y + box.max.y) / 2, SIL_DIM);
    }
    draw_heading(ui, "Computed on the grid",
                 sil_bounds_in_view(world, sil_fit_view(world, areas.field)));
    draw_heading(ui, "Exact, on an endless plane", frame);
    draw_heading(ui, "Concentration through the centre", areas.chart);
}
