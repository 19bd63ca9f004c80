// Views: from the world to a renderer's coordinates, and back.
#include "sillage/quads.h"

#include "core/wide_math.h"

#include <math.h>

sil_view sil_default_view(void) {
    return (sil_view){.scale = {1, 1}};
}

sil_view sil_pixel_view(float pixels_per_unit) {
    return (sil_view){.scale = {pixels_per_unit, -pixels_per_unit}};
}

static sil_vec2 centre_of(sil_bounds bounds) {
    return (sil_vec2){(bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2};
}

sil_view sil_fit_view(sil_bounds world, sil_bounds pixels) {
    const float scale = fminf((pixels.max.x - pixels.min.x) / (world.max.x - world.min.x),
                              (pixels.max.y - pixels.min.y) / (world.max.y - world.min.y));
    const sil_vec2 from = centre_of(world);
    const sil_vec2 to = centre_of(pixels);
    return (sil_view){.origin = {to.x - scale * from.x, to.y + scale * from.y},
                      .scale = {scale, -scale}};
}

sil_view sil_camera_view(sil_vec2 centre, float degrees, float pixels_per_unit, sil_bounds pixels) {
    const wf_heading turn = wf_heading_of_degrees(degrees);
    const float along = pixels_per_unit * turn.cos;
    const float across = pixels_per_unit * turn.sin;
    sil_view view = {.scale = {along, -along}, .shear = {across, across}};
    const sil_vec2 from = sil_world_to_view(view, centre);
    const sil_vec2 to = centre_of(pixels);
    view.origin = (sil_vec2){to.x - from.x, to.y - from.y};
    return view;
}

static bool is_upright(sil_view view) {
    return view.shear.x == 0 && view.shear.y == 0;
}

sil_vec2 sil_world_to_view(sil_view view, sil_vec2 point) {
    const sil_vec2 upright = {view.origin.x + view.scale.x * point.x,
                              view.origin.y + view.scale.y * point.y};
    return is_upright(view)
               ? upright
               : (sil_vec2){upright.x + view.shear.x * point.y, upright.y + view.shear.y * point.x};
}

sil_vec2 sil_view_to_world(sil_view view, sil_vec2 point) {
    const float x = point.x - view.origin.x;
    const float y = point.y - view.origin.y;
    if (is_upright(view)) {
        return (sil_vec2){x / view.scale.x, y / view.scale.y};
    }
    const float determinant = view.scale.x * view.scale.y - view.shear.x * view.shear.y;
    return (sil_vec2){(view.scale.y * x - view.shear.x * y) / determinant,
                      (view.scale.x * y - view.shear.y * x) / determinant};
}

typedef sil_vec2 mapping(sil_view view, sil_vec2 point);

static sil_bounds mapped_bounds(mapping *map, sil_view view, sil_bounds bounds) {
    sil_bounds all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int corner = 0; corner < 4; corner++) {
        const sil_vec2 at = map(view, (sil_vec2){corner & 1 ? bounds.max.x : bounds.min.x,
                                                 corner & 2 ? bounds.max.y : bounds.min.y});
        all = (sil_bounds){{fminf(all.min.x, at.x), fminf(all.min.y, at.y)},
                           {fmaxf(all.max.x, at.x), fmaxf(all.max.y, at.y)}};
    }
    return all;
}

static bool are_apart(sil_bounds a, sil_bounds b) {
    return a.max.x < b.min.x || b.max.x < a.min.x || a.max.y < b.min.y || b.max.y < a.min.y;
}

// Two parallelograms miss each other exactly if a side of one of them separates them.
bool sil_view_shows(sil_view view, sil_bounds pixels, sil_bounds world) {
    return !are_apart(mapped_bounds(sil_world_to_view, view, world), pixels) &&
           (is_upright(view) || !are_apart(mapped_bounds(sil_view_to_world, view, pixels), world));
}

bool sil_is_visible(const sil_system *system, sil_view view, sil_bounds pixels) {
    sil_bounds bounds;
    return sil_get_bounds(system, &bounds) && sil_view_shows(view, pixels, bounds);
}
