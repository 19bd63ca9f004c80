#include "sillage/quads.h"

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
    return (sil_view){{to.x - scale * from.x, to.y + scale * from.y}, {scale, -scale}};
}

sil_vec2 sil_world_to_view(sil_view view, sil_vec2 point) {
    return (sil_vec2){view.origin.x + view.scale.x * point.x,
                      view.origin.y + view.scale.y * point.y};
}

sil_vec2 sil_view_to_world(sil_view view, sil_vec2 point) {
    return (sil_vec2){(point.x - view.origin.x) / view.scale.x,
                      (point.y - view.origin.y) / view.scale.y};
}
