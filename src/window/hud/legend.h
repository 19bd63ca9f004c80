// What explains a scene's heatmap, in the window and in rendered pictures.
#ifndef SIL_WINDOW_HUD_LEGEND_H
#define SIL_WINDOW_HUD_LEGEND_H

#include "window/hud/ui.h"

// Whether the wind differs from place to place or over time, so that no single arrow shows it.
bool sil_wind_varies(const sil_field *field);

// Draws what a heatmap does not show: sources, probes, agents, and a wind that varies. `panel` has
// a scene, and `species` is the picture's.
void sil_draw_field_marks(const sil_ui *ui, const sil_panel *panel, size_t species);

// Draws the exact solution beside the computed field, if the caption asks for it.
void sil_draw_exact_view(const sil_ui *ui, const sil_scene_caption *caption, const sil_scene *scene,
                         uint64_t tick, sil_caption_areas areas);

#define SIL_COLOR_SCALE_WIDTH 196.0F

// The heatmap's colours as a bar from `top` to `bottom`, with its numbers above or below it.
void sil_draw_color_scale(const sil_ui *ui, float left, float top, float bottom, float numbers_y);

typedef struct sil_species_range {
    size_t first, end;
} sil_species_range;

// The named species that a picture with this `species` shows. None if the field names none.
sil_species_range sil_shown_species(const sil_field *field, size_t species);

// Its colour, light enough to read on the dark ground.
sil_rgba8 sil_species_text_color(const sil_species *species);

// Those species in a row at most `room` wide, in place of the colour scale. There is at least one.
// `masses` has one for each of the field's. Returns the x at which the row starts.
float sil_draw_species_legend(const sil_ui *ui, const sil_field *field, size_t species,
                              const double *masses, sil_vec2 top_right, float room);

// The smallest picture that has room for a legend.
enum { SIL_LEGEND_LEAST_WIDTH = 400, SIL_LEGEND_LEAST_HEIGHT = 240 };

typedef struct sil_legend {
    sil_scene_caption caption;
    bool has_bands;       // A header and a footer. Without them, only the field marks are drawn.
    sil_typesetter *text; // Stays the caller's.
} sil_legend;

// The height at which a picture of that width wastes no room.
int sil_legend_height(const sil_legend *legend, sil_bounds field, int width);

// The part of the world to show, so that the field lies between the header and the footer.
sil_bounds sil_legend_view(const sil_legend *legend, sil_bounds field, int width, int height);

// Draws on the finished picture of a scene. It is a `sil_export_overlay` for a `sil_legend`.
bool sil_draw_legend(const sil_picture *picture, sil_rgba8 *pixels, void *legend, sil_error *error);

#endif
