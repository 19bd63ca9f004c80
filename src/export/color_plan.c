#include "export/color_plan.h"

static sil_rgba8 opaque_bytes_of(sil_color color) {
    color.a = 1;
    return sil_round_color(color);
}

// A plain area must not be dithered, so its colour becomes one of the palette's.
static void move_into_palette(const sil_quantizer *quantizer, const char *name, sil_color *color,
                              sil_notes *notes) {
    const sil_rgba8 given = opaque_bytes_of(*color);
    const sil_rgba8 found = sil_nearest_color(quantizer, given);
    *color = (sil_color){(float)found.r / 255, (float)found.g / 255, (float)found.b / 255, 1};
    if (found.r != given.r || found.g != given.g || found.b != given.b) {
        sil_add_note(notes, "the %s is #%02x%02x%02x, the palette's nearest colour", name, found.r,
                     found.g, found.b);
    }
}

static sil_quantizer_style style_of(const sil_pixel_art *art) {
    if (!art->enabled) {
        return SIL_QUANTIZE_SMOOTH;
    }
    // The colours that a GIF finds unasked are too close together for a pattern.
    return art->dithers && (art->palette_file != NULL || art->colors > 0) ? SIL_QUANTIZE_PATTERNS
                                                                          : SIL_QUANTIZE_FLAT;
}

static bool create_quantizer(const sil_export_options *options, const char *name,
                             const sil_export_palette *fixed, int colors, sil_color_plan *plan,
                             sil_error *error) {
    if (options->format == SIL_EXPORT_GIF && colors > SIL_GIF_COLORS) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "%s has %d colours, and a GIF has room for %d; a WebP holds them all",
                           name, colors, SIL_GIF_COLORS);
    }
    plan->needs_counting = colors > fixed->count;
    plan->quantizer = sil_create_quantizer(fixed, colors, style_of(&options->pixel_art));
    return plan->quantizer != NULL || SIL_FAIL_MEMORY(error, "not enough memory for the palette");
}

static bool plan_file(sil_export_options *options, sil_color_plan *plan, sil_notes *notes,
                      sil_error *error) {
    sil_pixel_art *const art = &options->pixel_art;
    sil_export_palette palette;
    if (!sil_read_palette(art->palette_file, &palette, error) ||
        !create_quantizer(options, art->palette_file, &palette, palette.count, plan, error)) {
        return false;
    }
    if (art->has_outline) {
        move_into_palette(plan->quantizer, "outline", &art->outline, notes);
    }
    if (options->background.a > 0) {
        move_into_palette(plan->quantizer, "background", &options->background, notes);
    }
    return true;
}

bool sil_plan_colors(sil_export_options *options, sil_color_plan *plan, sil_inputs *inputs,
                     sil_notes *notes, sil_error *error) {
    const sil_pixel_art *const art = &options->pixel_art;
    if (art->palette_file != NULL) {
        sil_add_input(inputs, art->palette_file);
        return plan_file(options, plan, notes, error);
    }
    if (options->format != SIL_EXPORT_GIF && art->colors == 0) {
        return true;
    }
    sil_export_palette fixed = {0};
    if (!art->enabled || options->background.a > 0) {
        sil_add_palette_color(&fixed, opaque_bytes_of(options->background));
    }
    if (art->has_outline) {
        sil_add_palette_color(&fixed, opaque_bytes_of(art->outline));
    }
    const int colors = art->colors > 0 ? art->colors : SIL_GIF_COLORS;
    return colors > fixed.count
               ? create_quantizer(options, "the palette", &fixed, colors, plan, error)
               : SIL_FAIL(error, "the outline and the background take all %d colours", colors);
}
