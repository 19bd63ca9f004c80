#include "export/framing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Each side of the view may cut off this share of the effect's weight, which is alpha squared.
#define OUTLYING_SHARE 0.01
// It does so only if the rest then gets this many times the pixels.
#define LEAST_GAIN 1.5F

enum {
    MOST_SURVEYED_FRAMES = 64,
    LEAST_TRIMMED_FRAMES = 64,
    FAINTEST_FRAME = 8, // A frame with no alpha as high as this, of 255, is empty.
    // No body is cut: no square of the survey, this far each way from its centre, with this alpha.
    BODY_REACH = 2,
    BODY_ALPHA = 24,
    SIDE_MULTIPLE = 4 // As block-compressed textures need.
};

sil_framing sil_start_framing(sil_export_plan *plan, sil_timeline *timeline, sil_notes *notes) {
    return (sil_framing){.plan = plan,
                         .timeline = timeline,
                         .notes = notes,
                         .longest_side = plan->chooses_shape ? plan->options.width : 0,
                         .stage = plan->chooses_view   ? SIL_FITTING
                                  : plan->chooses_span ? SIL_TRIMMING_START
                                                       : SIL_FRAMED,
                         .fit = sil_empty_fit()};
}

// The frames that the stage looks at. Cells that are spread over the duration may be too far apart
// to show where the effect starts and ends.
static sil_export_plan frames_of(const sil_framing *framing) {
    sil_export_plan plan = *framing->plan;
    const bool trims = plan.chooses_span && framing->stage <= SIL_TRIMMING_END;
    const bool crops = framing->stage == SIL_CROPPING || framing->stage == SIL_CROPPING_AGAIN;
    if (trims && plan.spreads_cells && plan.frames < LEAST_TRIMMED_FRAMES) {
        plan.frames = LEAST_TRIMMED_FRAMES;
        plan.options.fps = plan.frames / plan.options.duration;
    } else if (crops && !plan.options.pixel_art.enabled) {
        plan.frames = (int)fmin(plan.frames, MOST_SURVEYED_FRAMES);
        plan.options.fps = plan.frames / plan.options.duration;
        plan.options.motion_blur = 1;
    }
    return plan;
}

static void go_to(sil_framing *framing, sil_framing_stage stage) {
    framing->stage = stage;
    framing->step = 0;
}

static sil_vec2 size_of(sil_bounds bounds) {
    return (sil_vec2){bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y};
}

// Pixel art is drawn without its outline, and nothing has a background.
static sil_rgba8 *draw_alone(const sil_framing *framing, sil_picture picture, sil_error *error) {
    const sil_pixel_art *const art = &framing->plan->options.pixel_art;
    const sil_pixel_art bare = {.enabled = art->enabled,
                                .dithers = art->dithers && !art->has_outline};
    picture.background = (sil_color){0, 0, 0, 0};
    picture.panels[0].world = NULL;
    sil_rgba8 *const pixels =
        calloc((size_t)picture.width * (size_t)picture.height, sizeof *pixels);
    if (pixels == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "not enough memory to fit the frame");
    } else if (!sil_draw_timeline(framing->timeline, &picture, &bare, pixels, error)) {
        free(pixels);
        return NULL;
    }
    return pixels;
}

// The survey's square, whose lower left corner is that of `whole`.
static sil_bounds surveyed(const sil_framing *framing) {
    const sil_bounds whole = framing->whole;
    const float side = fmaxf(size_of(whole).x, size_of(whole).y);
    return (sil_bounds){whole.min, {whole.min.x + side, whole.min.y + side}};
}

// The pixels around (x, y) that have a body's alpha.
static int count_around(const sil_rgba8 *pixels, int x, int y) {
    int count = 0;
    for (int j = y - BODY_REACH; j <= y + BODY_REACH; j++) {
        for (int i = x - BODY_REACH; i <= x + BODY_REACH; i++) {
            count += i >= 0 && i < SIL_SURVEY_SIDE && j >= 0 && j < SIL_SURVEY_SIDE &&
                     pixels[j * SIL_SURVEY_SIDE + i].a >= BODY_ALPHA;
        }
    }
    return count;
}

// A faint particle may show as a dot in a small frame, and not in the survey.
static bool survey_coarsely(sil_framing *framing, sil_error *error) {
    const sil_export_options *const options = &framing->plan->options;
    const int side = (int)fmax(options->width, options->height);
    if (!options->pixel_art.enabled || side >= SIL_SURVEY_SIDE) {
        return true;
    }
    const sil_picture picture =
        sil_timeline_picture(framing->timeline, surveyed(framing), side, side);
    sil_rgba8 *const pixels = draw_alone(framing, picture, error);
    if (pixels == NULL) {
        return false;
    }
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const sil_vec2 centre = {(float)x + 0.5F, (float)y + 0.5F};
            if (pixels[y * side + x].a > 0) {
                sil_grow_bounds(&framing->coarse,
                                sil_view_to_world(picture.panels[0].view, centre));
            }
        }
    }
    free(pixels);
    return true;
}

static bool survey(sil_framing *framing, sil_error *error) {
    sil_rgba8 *const pixels = draw_alone(framing,
                                         sil_timeline_picture(framing->timeline, surveyed(framing),
                                                              SIL_SURVEY_SIDE, SIL_SURVEY_SIDE),
                                         error);
    if (pixels == NULL) {
        return false;
    }
    for (int at = 0; at < SIL_SURVEY_SIDE * SIL_SURVEY_SIDE; at++) {
        const int x = at % SIL_SURVEY_SIDE;
        const int y = at / SIL_SURVEY_SIDE;
        const int alpha = pixels[at].a;
        const int around = alpha >= BODY_ALPHA ? count_around(pixels, x, y) : 0;
        // Pixel art makes every speck opaque, so there the surroundings tell how much it matters.
        const int weight = framing->plan->options.pixel_art.enabled ? around : alpha * alpha;
        const bool is_body = around == (2 * BODY_REACH + 1) * (2 * BODY_REACH + 1);
        framing->weights[0][x] += weight;
        framing->weights[1][SIL_SURVEY_SIDE - 1 - y] += weight;
        framing->bodies[0][x] += is_body;
        framing->bodies[1][SIL_SURVEY_SIDE - 1 - y] += is_body;
    }
    free(pixels);
    return survey_coarsely(framing, error);
}

// How many cells at one end hold at most `share` of the weight. All of them, if there is none.
static int cells_before(const double *weights, double share, bool from_end) {
    double total = 0;
    for (int i = 0; i < SIL_SURVEY_SIDE; i++) {
        total += weights[i];
    }
    double sum = 0;
    for (int i = 0; i < SIL_SURVEY_SIDE; i++) {
        sum += weights[from_end ? SIL_SURVEY_SIDE - 1 - i : i];
        if (sum > share * total) {
            return i;
        }
    }
    return SIL_SURVEY_SIDE;
}

// How far one side of the survey can move in. It leaves room for the rim that fades.
static float inset(const sil_framing *framing, int axis, double share, bool from_end) {
    const int spare = framing->plan->options.pixel_art.enabled ? 3 : 5;
    const int light = cells_before(framing->weights[axis], share, from_end);
    const int bodiless = cells_before(framing->bodies[axis], 0, from_end) - BODY_REACH;
    const double cells = light == SIL_SURVEY_SIDE ? 0 : fmin(light, bodiless) - spare;
    return (float)cells * size_of(surveyed(framing)).x / SIL_SURVEY_SIDE;
}

static sil_bounds narrowed(const sil_framing *framing, double share) {
    const sil_bounds whole = framing->whole;
    const sil_bounds square = surveyed(framing);
    return (sil_bounds){{fmaxf(whole.min.x, square.min.x + inset(framing, 0, share, false)),
                         fmaxf(whole.min.y, square.min.y + inset(framing, 1, share, false))},
                        {fminf(whole.max.x, square.max.x - inset(framing, 0, share, true)),
                         fminf(whole.max.y, square.max.y - inset(framing, 1, share, true))}};
}

// The part of the world that a frame would show to hold `bounds`.
static float area_for(const sil_framing *framing, sil_bounds bounds) {
    const sil_export_options *const options = &framing->plan->options;
    const sil_vec2 size = size_of(bounds);
    const float pixel = fmaxf(size.x / (float)options->width, size.y / (float)options->height);
    return framing->longest_side > 0 ? size.x * size.y : pixel * pixel;
}

static int side_for(float share, int longest, int margin) {
    const float pixels = share * (float)(longest - 2 * margin) + (float)(2 * margin);
    return (int)fminf(SIDE_MULTIPLE * ceilf(pixels / SIDE_MULTIPLE), (float)longest);
}

static void set_view(sil_framing *framing, sil_bounds held) {
    sil_export_options *const options = &framing->plan->options;
    const int margin = 1 + (options->pixel_art.enabled && options->pixel_art.has_outline);
    const sil_vec2 size = size_of(held);
    if (framing->longest_side > 0 && fmaxf(size.x, size.y) > 0) {
        options->width = side_for(size.x / fmaxf(size.x, size.y), framing->longest_side, margin);
        options->height = side_for(size.y / fmaxf(size.x, size.y), framing->longest_side, margin);
    }
    options->view = sil_widen_view(held, options->width, options->height, margin);
    if (options->pixel_art.enabled) { // The pivot goes on a corner of a pixel.
        const sil_view view = sil_fit_view(
            options->view, (sil_bounds){.max = {(float)options->width, (float)options->height}});
        const sil_vec2 by = {(view.origin.x - roundf(view.origin.x)) / view.scale.x,
                             (view.origin.y - roundf(view.origin.y)) / view.scale.y};
        options->view = (sil_bounds){{options->view.min.x + by.x, options->view.min.y + by.y},
                                     {options->view.max.x + by.x, options->view.max.y + by.y}};
    }
}

static void finish_fitting(sil_framing *framing) {
    const sil_export_options *const options = &framing->plan->options;
    const bool shows = sil_get_fitted_bounds(&framing->fit, &framing->whole);
    framing->fit = sil_empty_fit();
    framing->coarse = framing->fit.visible;
    memset(framing->weights, 0, sizeof framing->weights);
    memset(framing->bodies, 0, sizeof framing->bodies);
    if (shows && options->is_tight) {
        go_to(framing, framing->stage + 1);
        return;
    }
    framing->plan->is_cropped = false;
    if (!shows) {
        sil_add_note(framing->notes, "no particle shows between %g and %g s", options->start,
                     options->start + options->duration);
    }
    set_view(framing, framing->whole);
    go_to(framing, SIL_FRAMED);
}

static void finish_cropping(sil_framing *framing) {
    sil_export_plan *const plan = framing->plan;
    // Pixel art has no faint rims, so it shows less than fitting has found.
    const sil_bounds whole = framing->whole;
    const sil_bounds coarse = framing->coarse;
    sil_bounds all = plan->options.pixel_art.enabled ? narrowed(framing, 0) : whole;
    if (coarse.min.x <= coarse.max.x) {
        all = (sil_bounds){{fmaxf(whole.min.x, fminf(all.min.x, coarse.min.x)),
                            fmaxf(whole.min.y, fminf(all.min.y, coarse.min.y))},
                           {fminf(whole.max.x, fmaxf(all.max.x, coarse.max.x)),
                            fminf(whole.max.y, fmaxf(all.max.y, coarse.max.y))}};
    }
    const sil_bounds most = narrowed(framing, OUTLYING_SHARE);
    plan->is_cropped = area_for(framing, all) > LEAST_GAIN * area_for(framing, most);
    set_view(framing, plan->is_cropped ? most : all);
    framing->whole = all;
    const bool is_last = framing->stage == SIL_CROPPING_AGAIN || !plan->chooses_span;
    if (framing->stage == SIL_CROPPING && plan->options.pixel_art.enabled &&
        coarse.min.x > coarse.max.x &&
        cells_before(framing->weights[0], 0, false) == SIL_SURVEY_SIDE) {
        sil_add_note(framing->notes, "nothing shows: the effect is too faint for pixel art");
    }
    go_to(framing, is_last ? SIL_FRAMED : SIL_TRIMMING_START);
}

// Keeps the frames of `looked_at` from `first` up to `end`.
static void trim(sil_framing *framing, const sil_export_plan *looked_at, int first, int end) {
    sil_export_plan *const plan = framing->plan;
    sil_export_options *const options = &plan->options;
    go_to(framing, SIL_FRAMED);
    if (end - first == plan->frames && looked_at->frames == plan->frames) {
        return;
    }
    const double skipped = first / looked_at->options.fps;
    options->start += skipped;
    if (!plan->is_endless) {
        const double kept = (double)(end - first) / looked_at->frames;
        options->duration *= kept;
        options->fps /= plan->spreads_cells ? kept : 1;
        plan->frames = plan->spreads_cells ? plan->frames : end - first;
    }
    if (plan->chooses_view && (plan->spreads_cells || plan->is_endless)) {
        go_to(framing, SIL_FITTING_AGAIN);
    }
    if (skipped * options->fps > 1.5) {
        sil_add_note(framing->notes,
                     "it starts at %.4g s, since nothing shows before; --at 0 keeps "
                     "the wait",
                     options->start);
    }
}

static bool step_trimming(sil_framing *framing, const sil_export_plan *looked_at, int frame,
                          bool is_last_step, sil_error *error) {
    const sil_export_options *const options = &looked_at->options;
    sil_rgba8 *const pixels = draw_alone(
        framing,
        sil_timeline_picture(framing->timeline, options->view, options->width, options->height),
        error);
    if (pixels == NULL) {
        return false;
    }
    bool shows = false;
    for (int at = 0; !shows && at < options->width * options->height; at++) {
        shows = pixels[at].a >= FAINTEST_FRAME;
    }
    free(pixels);
    if (shows && looked_at->is_endless) {
        trim(framing, looked_at, frame, looked_at->frames);
    } else if (shows && framing->stage == SIL_TRIMMING_START) {
        framing->first_shown = options->keeps_start ? 0 : frame;
        go_to(framing, SIL_TRIMMING_END);
    } else if (shows) {
        trim(framing, looked_at, framing->first_shown, frame + 1);
    } else if (is_last_step) {
        trim(framing, looked_at, 0, looked_at->frames);
    }
    return true;
}

static bool step_stage(sil_framing *framing, sil_error *error) {
    const sil_export_plan looked_at = frames_of(framing);
    const int instants = looked_at.options.motion_blur;
    const int steps = looked_at.frames * instants;
    const int at = framing->stage == SIL_TRIMMING_END ? steps - 1 - framing->step : framing->step;
    const bool is_last_step = ++framing->step == steps;
    bool arrived; // An effect always does.
    if (!sil_move_timeline(framing->timeline,
                           sil_instant_of(&looked_at, at / instants, at % instants), &arrived,
                           error)) {
        return false;
    }
    if (framing->stage == SIL_TRIMMING_START || framing->stage == SIL_TRIMMING_END) {
        return step_trimming(framing, &looked_at, at / instants, is_last_step, error);
    }
    const bool fits = framing->stage == SIL_FITTING || framing->stage == SIL_FITTING_AGAIN;
    if (fits ? !sil_fit_moment(&framing->fit, framing->timeline, error) : !survey(framing, error)) {
        return false;
    }
    if (is_last_step) {
        (fits ? finish_fitting : finish_cropping)(framing);
    }
    return true;
}

bool sil_step_framing(sil_framing *framing, sil_error *error) {
    if (!step_stage(framing, error)) {
        return false;
    }
    if (framing->stage == SIL_FRAMED && framing->plan->is_cropped) {
        const sil_bounds all = sil_widen_view(framing->whole, SIL_SURVEY_SIDE, SIL_SURVEY_SIDE, 2);
        sil_add_note(framing->notes,
                     "far sparks or a faint rim are cut off, so that the rest fills the frame; "
                     "--view %.6g,%.6g,%.6g,%.6g shows all",
                     (double)all.min.x, (double)all.min.y, (double)all.max.x, (double)all.max.y);
    }
    return true;
}

double sil_get_framing_progress(const sil_framing *framing) {
    const sil_export_plan looked_at = frames_of(framing);
    const double steps = (double)looked_at.frames * looked_at.options.motion_blur;
    return ((int)framing->stage + framing->step / steps) / (int)SIL_FRAMED;
}
