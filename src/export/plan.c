#include "export/plan.h"

#include <SDL_stdinc.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "export/loop.h"
#include "export/pattern.h"
#include "export/pixel_art.h"
#include "export/props.h"

#define ENDLESS_SECONDS 2.0
#define LEAST_FPS 0.01
// So that 0.1 s at 30 frames a second is three frames, and not four.
#define FRAME_TOLERANCE 1e-3

// A chosen grid may be this many times as wide as high, or as high as wide, to have no empty cell.
#define LONGEST_GRID 3.0

enum {
    PIXEL_ART_SIDE = 64,
    SPRITE_SIDE = 256,
    ANIMATION_SIDE = 512,
    MOST_PIXELS = 8192 * 8192,
    LONGEST_WEBP_SIDE = 16383,
    SHORTEST_GIF_DELAY = 2 // Browsers play anything shorter at a tenth of a second.
};

void sil_add_note(sil_notes *notes, const char *format, ...) {
    if (notes->count == SIL_MAX_NOTES) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notes->lines[notes->count++], sizeof notes->lines[0], format, arguments);
    va_end(arguments);
}

sil_export_options sil_default_export_options(void) {
    return (sil_export_options){
        .padding = 2, .supersample = 1, .motion_blur = 1, .shutter = 0.5, .quality = 90};
}

sil_export_format sil_export_format_of(const char *output) {
    const char *const dot = strrchr(sil_base_name(output), '.');
    if (dot != NULL && SDL_strcasecmp(dot, ".gif") == 0) {
        return SIL_EXPORT_GIF;
    }
    if (dot != NULL && SDL_strcasecmp(dot, ".webp") == 0) {
        return SIL_EXPORT_WEBP;
    }
    return sil_is_numbered(output) ? SIL_EXPORT_SEQUENCE : SIL_EXPORT_SHEET;
}

static bool is_png(const sil_export_options *options) {
    return options->format == SIL_EXPORT_SHEET || options->format == SIL_EXPORT_SEQUENCE;
}

static bool check_range(const char *name, double value, double min, double max, sil_error *error) {
    return (value >= min && value <= max) ||
           SIL_FAIL(error, "%s is %g; it must be from %g to %g", name, value, min, max);
}

static bool check_pair(const char *first_name, int first, const char *second_name, int second,
                       sil_error *error) {
    return (first == 0 && second == 0) ||
           (check_range(first_name, first, 1, SIL_MAX_CANVAS_SIDE, error) &&
            check_range(second_name, second, 1, SIL_MAX_CANVAS_SIDE, error));
}

static bool check_numbers(const sil_export_options *given, sil_error *error) {
    return check_pair("the width", given->width, "the height", given->height, error) &&
           check_pair("columns", given->columns, "rows", given->rows, error) &&
           check_range("the start", given->start, 0, SIL_MAX_SECONDS / 2, error) &&
           check_range("the duration", given->duration, 0, SIL_MAX_SECONDS / 10, error) &&
           (given->fps == 0 ||
            check_range("the frame rate", given->fps, LEAST_FPS, SIL_EXPORT_MAX_FPS, error)) &&
           check_range("the padding", given->padding, 0, SIL_EXPORT_MAX_PADDING, error) &&
           check_range("supersampling", given->supersample, 1, SIL_EXPORT_MAX_SUPERSAMPLE, error) &&
           check_range("motion blur", given->motion_blur, 1, SIL_EXPORT_MAX_BLUR, error) &&
           check_range("the shutter", given->shutter, 0, 1, error) &&
           check_range("the quality", given->quality, 1, SIL_EXPORT_LOSSLESS, error);
}

static bool check_pixel_art(const sil_export_options *given, sil_error *error) {
    const sil_pixel_art *const art = &given->pixel_art;
    if (given->supersample > 1 || given->motion_blur > 1) {
        return SIL_FAIL(error, "pixel art has hard edges, so it takes no %s",
                        given->supersample > 1 ? "supersampling" : "motion blur");
    }
    if (given->has_background && given->background.a > 0 && given->background.a < 1) {
        return SIL_FAIL(error, "pixel art needs a background that is clear or opaque");
    }
    if (art->palette_file != NULL && art->colors != 0) {
        return SIL_FAIL(error, "a palette comes from a file or has a number of colours, not both");
    }
    return art->colors == 0 || check_range("the number of colours", art->colors,
                                           SIL_EXPORT_MIN_COLORS, SIL_EXPORT_MAX_COLORS, error);
}

static bool is_span(float from, float to) {
    return isfinite(to - from) && to > from;
}

static bool check_request(const sil_export_source *source, const sil_export_options *given,
                          sil_error *error) {
    if ((source->effect == NULL) == (source->scene == NULL)) {
        return SIL_FAIL(error, "an export needs either an effect or a scene");
    }
    if (source->world != NULL && source->effect == NULL) {
        return SIL_FAIL(error, "only an effect can be given a world: a scene has its own");
    }
    if (given->output == NULL || *sil_base_name(given->output) == '\0') {
        return SIL_FAIL(error, "an export needs a file's name");
    }
    if (strlen(given->output) + sizeof ".json" > SIL_PATH_CAPACITY) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE, "the output's name is too long");
    }
    if (given->premultiplied && !is_png(given)) {
        return SIL_FAIL(error, "only a sheet or a sequence can be premultiplied");
    }
    if (given->loop && source->scene != NULL) {
        return SIL_FAIL(error, "only an effect can be made to loop: a scene's field never repeats");
    }
    if (given->has_view && (!is_span(given->view.min.x, given->view.max.x) ||
                            !is_span(given->view.min.y, given->view.max.y))) {
        return SIL_FAIL(error, "the view must have a width and a height above 0");
    }
    return (given->format != SIL_EXPORT_SEQUENCE || sil_check_pattern(given->output, error)) &&
           (source->effect == NULL || sil_validate_effect(&source->effect->effect, error)) &&
           (source->world == NULL ||
            sil_check_effect_in_world(&source->effect->effect, source->world, error));
}

// Seconds until the last particle dies, or infinity if births never end.
static double effect_duration(const sil_export_source *source, const sil_export_options *options) {
    double (*const duration_of)(const sil_effect *) =
        options->hides_props ? sil_duration_without_props : sil_get_effect_duration;
    if (source->effect != NULL) {
        return duration_of(&source->effect->effect);
    }
    double length = 0;
    for (size_t i = 0; i < source->scene->def.system_count; i++) {
        length = fmax(length, duration_of(&source->scene->effects[i].effect));
    }
    return length > 0 ? length : (double)INFINITY; // The field never ends.
}

static bool check_something_shows(const sil_export_source *source,
                                  const sil_export_options *options, sil_error *error) {
    return !options->hides_props || effect_duration(source, options) > 0 ||
           SIL_FAIL(error, "every emitter is a prop, so without props there is nothing to export");
}

// For an export that is given no duration.
static double default_duration(const sil_export_source *source, const sil_export_options *options) {
    const double length = effect_duration(source, options);
    if (isfinite(length)) {
        return options->loop ? length : length - options->start;
    }
    const sil_path *const path = source->path;
    const double end = path != NULL && path->count > 1 ? path->points[path->count - 1].t : 0;
    if (end > (options->loop ? 0 : options->start)) {
        return options->loop ? end : end - options->start;
    }
    return source->effect != NULL ? sil_natural_loop(&source->effect->effect, ENDLESS_SECONDS)
                                  : ENDLESS_SECONDS;
}

static double plan_fps(const sil_export_options *options, int cells, sil_notes *notes) {
    const bool is_gif = options->format == SIL_EXPORT_GIF;
    if (options->fps == 0) {
        return cells > 0 ? cells / options->duration : is_gif ? 25 : 30;
    }
    if (!is_gif) {
        return options->fps;
    }
    const double fps = 100 / fmax(round(100 / options->fps), SHORTEST_GIF_DELAY);
    if (fabs(fps - options->fps) > 1e-3 * fps) {
        sil_add_note(notes,
                     "a GIF's delays are whole hundredths of a second, and at least 2: it has %.4g "
                     "frames a second instead of %g, at the true speed",
                     fps, options->fps);
    }
    return fps;
}

// For an export that is given no duration, and does not loop.
static void plan_span(const sil_export_source *source, sil_export_plan *plan, bool runs_until_full,
                      sil_notes *notes) {
    const sil_export_options *const options = &plan->options;
    const double length = effect_duration(source, options);
    const double filled = fmax(0, ceil((length - options->start) * options->fps - FRAME_TOLERANCE));
    plan->is_endless = !isfinite(length);
    if (!plan->is_endless && filled > plan->frames) {
        sil_add_note(notes, "the sheet is full after %.4g s, and the effect lasts %.4g s",
                     options->start + options->duration, length);
    } else if (runs_until_full && source->effect != NULL && filled < plan->frames) {
        sil_add_note(notes,
                     "the effect is over after %.0f of the %d cells; without --fps it fills them",
                     filled, plan->frames);
    }
    const bool has_path = source->path != NULL && source->path->count > 1;
    const bool is_free = !plan->is_endless || (!has_path && !options->keeps_start);
    // A world's colliders show in every frame.
    plan->chooses_span = options->is_tight && is_free && !runs_until_full &&
                         source->effect != NULL && source->world == NULL;
}

static bool plan_timing(const sil_export_source *source, sil_export_plan *plan, sil_notes *notes,
                        sil_error *error) {
    sil_export_options *const options = &plan->options;
    const int cells = options->format == SIL_EXPORT_SHEET ? options->columns * options->rows : 0;
    const double asked = options->duration;
    const bool has_fps = options->fps > 0;
    if (asked == 0) {
        options->duration = cells > 0 && options->fps > 0 ? cells / options->fps
                                                          : default_duration(source, options);
        if (options->loop && (cells == 0 || options->fps == 0)) {
            options->duration =
                sil_world_loop(source->world, &source->effect->effect, options->duration);
        }
    }
    if (options->duration <= 0) {
        return SIL_FAIL(error, "the start is %g s, and the effect is over after %.4g s",
                        options->start, effect_duration(source, options));
    }
    options->fps = plan_fps(options, cells, notes);
    const double exact = options->duration * options->fps;
    const double frames = fmax(1, options->loop ? round(exact) : ceil(exact - FRAME_TOLERANCE));
    if (frames > SIL_EXPORT_MAX_FRAMES || (cells > 0 && frames > cells)) {
        const bool is_sheet = cells > 0 && cells < SIL_EXPORT_MAX_FRAMES;
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "%g s at %g frames a second is %.0f frames; %s %d", options->duration,
                           options->fps, frames, is_sheet ? "the sheet holds" : "an export holds",
                           is_sheet ? cells : SIL_EXPORT_MAX_FRAMES);
    }
    plan->frames = (int)frames;
    options->duration = frames / options->fps;
    if (asked > 0 && fabs(frames - exact) > FRAME_TOLERANCE) {
        sil_add_note(notes, "it lasts %.4g s instead of %g, which makes a whole number of frames",
                     options->duration, asked);
    }
    plan->spreads_cells = cells > 0 && !has_fps;
    if (asked == 0 && !options->loop) {
        plan_span(source, plan, cells > 0 && has_fps, notes);
    }
    return true;
}

static void plan_frame(const sil_export_source *source, sil_export_options *options) {
    if (!options->has_view && source->scene != NULL) {
        const sil_field_def *const field = &source->scene->def.field;
        const sil_vec2 half = {(float)(field->width * field->spacing / 2),
                               (float)(field->height * field->spacing / 2)};
        options->view = (sil_bounds){{-half.x, -half.y}, half};
    }
    if (options->width == 0) {
        const sil_bounds view = options->view;
        const double aspect = options->has_view || source->scene != NULL
                                  ? (double)((view.max.x - view.min.x) / (view.max.y - view.min.y))
                                  : 1;
        const double side = options->pixel_art.enabled ? PIXEL_ART_SIDE
                            : is_png(options)          ? SPRITE_SIDE
                                                       : ANIMATION_SIDE;
        options->width = (int)fmax(1, round(side * fmin(1, aspect)));
        options->height = (int)fmax(1, round(side / fmax(1, aspect)));
    }
    if (!options->has_background) {
        const sil_rgba8 dark = sil_heatmap_color(0);
        options->background =
            is_png(options) || options->pixel_art.enabled
                ? (sil_color){0, 0, 0, 0}
                : (sil_color){(float)dark.r / 255, (float)dark.g / 255, (float)dark.b / 255, 1};
    }
}

static bool check_frame(const sil_export_options *options, sil_error *error) {
    const int longest = (int)sqrt(MOST_PIXELS) / SIL_PIXEL_ART_SAMPLES;
    if (options->pixel_art.enabled && (options->width > longest || options->height > longest)) {
        return SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                           "the frame is %d x %d pixels; the sides of pixel art may be at most %d",
                           options->width, options->height, longest);
    }
    const int width = options->width * options->supersample;
    const int height = options->height * options->supersample;
    if (width > SIL_MAX_CANVAS_SIDE || height > SIL_MAX_CANVAS_SIDE ||
        width * height > MOST_PIXELS) {
        return SIL_FAIL_AS(
            error, SIL_ERROR_TOO_LARGE,
            "a frame is drawn at %d x %d pixels; with supersampling, sides may be at "
            "most %d and pixels at most %d",
            width, height, SIL_MAX_CANVAS_SIDE, MOST_PIXELS);
    }
    return options->format != SIL_EXPORT_WEBP ||
           (options->width <= LONGEST_WEBP_SIDE && options->height <= LONGEST_WEBP_SIDE) ||
           SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                       "the frame is %d x %d pixels; WebP's sides may be at most %d",
                       options->width, options->height, LONGEST_WEBP_SIDE);
}

// Of the grids that are not too long, the one with the fewest empty cells, and then the squarest.
static int best_columns(int frames, int width, int height) {
    const double square = sqrt((double)frames * height / width);
    int best = (int)fmin(ceil(square), frames);
    double least = (double)INFINITY;
    for (int columns = 1; columns <= frames; columns++) {
        const int rows = (frames + columns - 1) / columns;
        const double across = (double)columns * (width + SIL_EXPORT_MAX_PADDING);
        const double down = (double)rows * (height + SIL_EXPORT_MAX_PADDING);
        const double aspect = (double)columns * width / ((double)rows * height);
        const double length = fmax(aspect, 1 / aspect);
        const double cost = columns * rows - frames + length / (LONGEST_GRID + 1);
        if (length <= LONGEST_GRID && fmax(across, down) <= SIL_MAX_CANVAS_SIDE && cost <= least) {
            least = cost;
            best = columns;
        }
    }
    return best;
}

bool sil_plan_sheet(sil_export_plan *plan, sil_error *error) {
    sil_export_options *const options = &plan->options;
    if (options->format != SIL_EXPORT_SHEET) {
        return true;
    }
    if (plan->chooses_grid) {
        options->columns = best_columns(plan->frames, options->width, options->height);
        options->rows = (plan->frames + options->columns - 1) / options->columns;
    }
    const int64_t width = sil_sheet_side(options->columns, options->width, options->padding);
    const int64_t height = sil_sheet_side(options->rows, options->height, options->padding);
    return (width <= SIL_MAX_CANVAS_SIDE && height <= SIL_MAX_CANVAS_SIDE) ||
           SIL_FAIL_AS(error, SIL_ERROR_TOO_LARGE,
                       "the sheet is too large: %" PRId64 " x %" PRId64
                       " pixels, and a side may be "
                       "at most %d; use fewer or smaller frames, or a sequence",
                       width, height, SIL_MAX_CANVAS_SIDE);
}

bool sil_plan_export(const sil_export_source *source, const sil_export_options *options,
                     sil_export_plan *plan, sil_notes *notes, sil_error *error) {
    *plan = (sil_export_plan){.options = *options};
    plan->options.is_tight |= options->pixel_art.enabled;
    if (!check_numbers(options, error) || !check_request(source, options, error) ||
        (options->pixel_art.enabled && !check_pixel_art(options, error)) ||
        !check_something_shows(source, options, error) ||
        !plan_timing(source, plan, notes, error)) {
        return false;
    }
    plan->has_particles = source->scene == NULL || source->scene->def.system_count > 0;
    plan->chooses_view = !options->has_view && source->scene == NULL;
    plan->chooses_shape = plan->options.is_tight && plan->chooses_view && options->width == 0;
    plan->chooses_grid = options->columns == 0;
    if (options->pixel_art.enabled) {
        plan->options.quality = SIL_EXPORT_LOSSLESS;
        plan->options.pixel_art.outline.a = 1;
    } else {
        plan->options.pixel_art = (sil_pixel_art){0};
    }
    plan_frame(source, &plan->options);
    return check_frame(&plan->options, error) && sil_plan_sheet(plan, error);
}

double sil_instant_of(const sil_export_plan *plan, int frame, int instant) {
    const sil_export_options *const options = &plan->options;
    return options->start +
           (frame + options->shutter * instant / options->motion_blur) / options->fps;
}

int64_t sil_frame_milliseconds(const sil_export_plan *plan, int frame) {
    const double fps = plan->options.fps;
    return llround(1000.0 * (frame + 1) / fps) - llround(1000.0 * frame / fps);
}

int64_t sil_sheet_side(int cells, int side, int padding) {
    return (int64_t)cells * (side + padding) - padding;
}
