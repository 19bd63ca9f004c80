#include "player/layout.h"

#include <math.h>

// Below this many window units a point, text would be too small to read.
static const float smallest_scale = 0.8F;

static float pixels_per_unit(int pixels, int units) {
    return units > 0 ? (float)pixels / (float)units : 1.0F;
}

sil_vec2 sil_units_to_pixels(sil_window_size size, int x, int y) {
    return (sil_vec2){(float)x * pixels_per_unit(size.pixels_wide, size.units_wide),
                      (float)y * pixels_per_unit(size.pixels_high, size.units_high)};
}

sil_layout sil_layout_for(sil_window_size size) {
    const sil_vec2 pixels = {(float)size.pixels_wide, (float)size.pixels_high};
    const float fitting = fminf(pixels.x / 1280.0F, pixels.y / 720.0F);
    const float scale =
        fmaxf(fitting, smallest_scale * pixels_per_unit(size.pixels_wide, size.units_wide));
    sil_layout layout = {.scale = scale, .width = pixels.x / scale, .height = pixels.y / scale};
    layout.compact = layout.width < 1100.0F || layout.height < 560.0F;
    layout.margin = layout.compact ? 18.0F : 32.0F;
    return layout;
}

// Half of the window, less the room for the HUD and the panel's labels where there is any.
static sil_bounds compare_area(sil_window_size size, sil_space space) {
    const sil_layout layout = sil_layout_for(size);
    const float half = layout.width / 2.0F;
    sil_bounds area = {.max = {half, layout.height}};
    if (layout.width >= 400.0F && layout.height >= 400.0F) {
        area = (sil_bounds){{layout.margin, layout.compact ? 146.0F : 150.0F},
                            {half - 10.0F, layout.height - (layout.compact ? 96.0F : 136.0F)}};
    }
    if (space == SIL_SPACE_WORLD) {
        area = (sil_bounds){{layout.width - area.max.x, area.min.y},
                            {layout.width - area.min.x, area.max.y}};
    }
    return (sil_bounds){{area.min.x * layout.scale, area.min.y * layout.scale},
                        {area.max.x * layout.scale, area.max.y * layout.scale}};
}

static sil_panel compare_panel(const sil_simulation_state *simulation, sil_window_size size,
                               sil_space space) {
    const sil_bounds world = sil_field_get_bounds(sil_scene_get_field(simulation->scene));
    const sil_view view = sil_fit_view(world, compare_area(size, space));
    const sil_bounds frame = sil_bounds_in_view(world, view);
    return (sil_panel){
        .scene = simulation->compared[space],
        .effects = simulation->effects,
        .view = view,
        .clip = {{roundf(frame.min.x), roundf(frame.min.y)},
                 {roundf(frame.max.x), roundf(frame.max.y)}},
    };
}

bool sil_shows_caption(const sil_simulation_state *simulation, sil_window_size size) {
    const sil_scene_notes *notes = &simulation->caption->notes;
    const sil_layout layout = sil_layout_for(size);
    return (notes->watch[0] != '\0' || notes->shows_exact) && !simulation->comparing &&
           layout.width >= 400.0F && layout.height >= 400.0F;
}

sil_caption_areas sil_window_areas(const sil_scene_caption *caption, sil_window_size size) {
    const sil_layout layout = sil_layout_for(size);
    const float scale = layout.scale;
    const sil_bounds room = {{layout.margin * scale, (layout.compact ? 158.0F : 126.0F) * scale},
                             {(layout.width - layout.margin) * scale,
                              (layout.height - (layout.compact ? 80.0F : 104.0F)) * scale}};
    return sil_arrange_caption(caption, room, scale);
}

sil_picture sil_simulation_picture(const sil_simulation_state *simulation, sil_window_size size) {
    sil_picture picture = sil_scene_picture(simulation->scene, simulation->effects,
                                            size.pixels_wide, size.pixels_high);
    if (simulation->comparing) {
        picture.panels[SIL_SPACE_LOCAL] = compare_panel(simulation, size, SIL_SPACE_LOCAL);
        picture.panels[SIL_SPACE_WORLD] = compare_panel(simulation, size, SIL_SPACE_WORLD);
        picture.panel_count = 2;
    } else if (sil_shows_caption(simulation, size)) {
        picture.panels[0].view =
            sil_fit_view(sil_field_get_bounds(sil_scene_get_field(simulation->scene)),
                         sil_window_areas(simulation->caption, size).field);
    }
    return picture;
}

int sil_panel_at(const sil_picture *picture, sil_vec2 pixel) {
    return picture->panel_count > 1 && pixel.x >= (float)picture->width / 2.0F ? 1 : 0;
}
