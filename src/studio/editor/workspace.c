#include "studio/editor/workspace.h"

#include <string.h>

#include "studio/history.h"

void sil_reset_reference(sil_reference *reference) {
    memset(reference, 0, sizeof *reference);
    reference->height = reference->opacity = 1;
}

// The defaults are those of `sillage render`.
static void reset_export_settings(sil_export_settings *settings) {
    const sil_export_options usual = sil_default_export_options();
    for (int format = 0; format < SIL_FORMAT_COUNT; format++) {
        const bool is_png = format == SIL_EXPORT_SHEET || format == SIL_EXPORT_SEQUENCE;
        sil_format_settings *const own = &settings->formats[format];
        own->size[0] = own->size[1] = is_png ? 256 : 512;
        own->backdrop = is_png ? SIL_BACKDROP_TRANSPARENT : SIL_BACKDROP_DARK;
        own->fps = format == SIL_EXPORT_SHEET ? 0 : format == SIL_EXPORT_GIF ? 25 : 30;
    }
    settings->grid[0] = settings->grid[1] = 8;
    settings->padding = usual.padding;
    settings->quality = usual.quality;
    settings->supersample = usual.supersample;
    settings->motion_blur = usual.motion_blur;
    settings->crop = (sil_bounds){{-1, -1}, {1, 1}};
    settings->colors = 8;
}

void sil_reset_workspace(sil_workspace *workspace) {
    memset(workspace, 0, sizeof *workspace);
    for (int i = 0; i < SIL_REFERENCE_COUNT; i++) {
        sil_reset_reference(&workspace->references[i]);
    }
    reset_export_settings(&workspace->export_settings);
}

void sil_set_pixel_art(sil_export_settings *settings, bool is_on) {
    const int before = settings->is_pixel_art ? SIL_BACKDROP_TRANSPARENT : SIL_BACKDROP_DARK;
    for (int format = SIL_EXPORT_GIF; format <= SIL_EXPORT_WEBP; format++) {
        if (settings->formats[format].backdrop == before) {
            settings->formats[format].backdrop =
                is_on ? SIL_BACKDROP_TRANSPARENT : SIL_BACKDROP_DARK;
        }
    }
    settings->is_pixel_art = is_on;
}

void sil_suggest_export(const sil_effect *effect, sil_export_settings *settings) {
    for (int i = 0; i < effect->count; i++) {
        const sil_desc *const desc = &effect->emitters[i];
        if (desc->filter != SIL_FILTER_NEAREST || desc->shape.type == SIL_SHAPE_IMAGE) {
            return;
        }
    }
    sil_set_pixel_art(settings, true);
    settings->palette = SIL_COLORS_COUNTED;
    settings->grid[0] = settings->grid[1] = 4;
    for (int format = 0; format < SIL_FORMAT_COUNT; format++) {
        settings->formats[format].size[0] = settings->formats[format].size[1] = 32;
    }
}

bool sil_same_workspace(const sil_workspace *a, const sil_workspace *b) {
    return sil_same_bytes((sil_bytes){a, sizeof *a}, (sil_bytes){b, sizeof *b});
}

static sil_vec2 place_of(const sil_drag *route, size_t index) {
    return (sil_vec2){(float)route->points[index].x, (float)route->points[index].y};
}

void sil_save_drag(const sil_drag *route, sil_saved_drag *saved) {
    memset(saved, 0, sizeof *saved);
    saved->is_set = true;
    saved->count = (int)route->count;
    saved->first_tick = route->count > 0 ? (int)route->first_tick : 0;
    for (size_t i = 0; i < route->count; i++) {
        saved->places[i] = place_of(route, i);
    }
}

bool sil_restore_drag(const sil_saved_drag *saved, sil_drag *route) {
    bool is_same = route->count == (size_t)saved->count &&
                   (route->count == 0 || route->first_tick == saved->first_tick);
    for (size_t i = 0; is_same && i < route->count; i++) {
        const sil_vec2 place = place_of(route, i);
        is_same = place.x == saved->places[i].x && place.y == saved->places[i].y;
    }
    if (is_same) {
        return false;
    }
    route->count = 0;
    for (int i = 0; i < saved->count; i++) {
        sil_extend_drag(route, ((double)saved->first_tick + i) / SIL_TICKS_PER_SECOND,
                        saved->places[i]);
    }
    return true;
}
