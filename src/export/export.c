// The job goes over the frames up to three times: to fit the view, to count the colours for a
// palette, and to write them.
#include "export/export.h"

#include <math.h>
#include <stdlib.h>

#include "export/accumulator.h"
#include "export/pattern.h"
#include "export/timeline.h"
#include "export/writer.h"
#include "import/import.h"

// For the progress: the time that fitting the view to an instant takes, where drawing it takes 1.
#define FITTING_COST 0.3

enum { MOST_COUNTED_FRAMES = 32 };

typedef enum export_phase { FITTING, COUNTING_COLORS, WRITING, READY } export_phase;

struct sil_export {
    sil_export_plan plan;
    sil_file_name output;
    sil_notes notes;
    sil_timeline timeline;
    sil_canvas *canvas;
    sil_accumulator accumulator;
    sil_export_overlay *overlay;
    void *overlay_user;
    const sil_writer_kind *kind;
    sil_export_writer *writer;
    bool is_preview;

    export_phase phase;
    int frames_in[READY];
    int frame, instant; // Within the phase.
    sil_fit fit;
    bool has_failed;
};

static void skip_finished_phases(sil_export *job) {
    while (job->phase != READY && job->frame == job->frames_in[job->phase] &&
           !job->writer->has_more_work) {
        job->phase++;
        job->frame = 0;
    }
}

static bool open_job(sil_export *job, const sil_host *host, const sil_export_source *source,
                     sil_error *error) {
    static const sil_writer_kind *const kinds[] = {[SIL_EXPORT_SHEET] = &sil_sheet_writer,
                                                   [SIL_EXPORT_SEQUENCE] = &sil_sequence_writer,
                                                   [SIL_EXPORT_GIF] = &sil_gif_writer,
                                                   [SIL_EXPORT_WEBP] = &sil_webp_writer};
    sil_export_options *const options = &job->plan.options;
    snprintf(job->output.text, sizeof job->output.text, "%s", options->output);
    options->output = job->output.text;
    if (!sil_open_timeline(host, source, &job->plan, &job->timeline, &job->notes, error) ||
        !sil_create_accumulator(options, &job->accumulator, error)) {
        return false;
    }
    job->kind = job->is_preview ? &sil_preview_writer : kinds[options->format];
    job->canvas = sil_create_canvas(host);
    job->writer = job->canvas != NULL ? calloc(1, job->kind->size) : NULL;
    if (job->writer == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the export");
    }
    *job->writer = (sil_export_writer){.plan = &job->plan, .notes = &job->notes};
    const sil_scene_file *const scene = source->scene;
    sil_add_source_inputs(&job->writer->inputs, options->document,
                          scene != NULL ? scene->effects : source->effect,
                          scene != NULL ? scene->def.system_count : 1);
    job->overlay = source->overlay;
    job->overlay_user = source->overlay_user;

    const int frames = job->plan.frames;
    job->frames_in[FITTING] = options->has_view || source->scene != NULL ? 0 : frames;
    job->frames_in[COUNTING_COLORS] =
        job->kind->count_colors != NULL ? (int)fmin(frames, MOST_COUNTED_FRAMES) : 0;
    job->frames_in[WRITING] = job->is_preview ? sil_count_preview_frames(&job->plan) : frames;
    job->fit = sil_empty_fit();
    skip_finished_phases(job);
    return job->kind->open(job->writer, error);
}

static sil_export *start_job(const sil_host *host, const sil_export_source *source,
                             const sil_export_options *options, bool is_preview, sil_error *error) {
    sil_export *const job = calloc(1, sizeof *job);
    if (job == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "not enough memory for the export");
        return NULL;
    }
    job->is_preview = is_preview;
    if (!sil_plan_export(source, options, &job->plan, &job->notes, error) ||
        !open_job(job, host, source, error)) {
        sil_cancel_export(job);
        return NULL;
    }
    return job;
}

sil_export *sil_start_export(const sil_host *host, const sil_export_source *source,
                             const sil_export_options *options, sil_error *error) {
    return start_job(host, source, options, false, error);
}

sil_export *sil_start_export_preview(const sil_host *host, const sil_export_source *source,
                                     const sil_export_options *options, sil_error *error) {
    sil_export_options named = *options;
    named.output = options->format == SIL_EXPORT_SEQUENCE ? "preview %d" : "preview";
    return start_job(host, source, &named, true, error);
}

const sil_rgba8 *sil_get_preview_frame(const sil_export *job, int index) {
    return job->is_preview ? sil_get_kept_frame(job->writer, index) : NULL;
}

bool sil_get_export_layout(const sil_export *job, sil_export_layout *layout) {
    const sil_export_options *const options = &job->plan.options;
    *layout = (sil_export_layout){.width = options->width,
                                  .height = options->height,
                                  .frames = job->plan.frames,
                                  .columns = options->columns,
                                  .rows = options->rows,
                                  .start = options->start,
                                  .fps = options->fps};
    if (job->phase == FITTING) {
        return false;
    }
    const sil_vec2 size = {(float)options->width, (float)options->height};
    const sil_view view = sil_fit_view(options->view, (sil_bounds){.max = size});
    layout->view = (sil_bounds){sil_view_to_world(view, (sil_vec2){0, size.y}),
                                sil_view_to_world(view, (sil_vec2){size.x, 0})};
    return true;
}

int sil_get_export_frame_count(const sil_export *job) {
    return job->plan.frames;
}

const char *sil_get_export_note(const sil_export *job, int index) {
    return index >= 0 && index < job->notes.count ? job->notes.lines[index] : NULL;
}

static void fit_view(sil_export *job) {
    sil_export_options *const options = &job->plan.options;
    if (!sil_get_fitted_view(&job->fit, options->width, options->height, &options->view)) {
        sil_add_note(&job->notes, "no particle shows between %g and %g s", options->start,
                     options->start + options->duration);
    }
}

static sil_picture picture_of(const sil_export *job, int factor) {
    const sil_export_options *const options = &job->plan.options;
    sil_picture picture = sil_timeline_picture(&job->timeline, options->view,
                                               options->width * factor, options->height * factor);
    picture.background = options->background;
    return picture;
}

static bool draw_instant(sil_export *job, sil_error *error) {
    const sil_picture picture = picture_of(job, job->accumulator.supersample);
    const sil_target target = sil_picture_target(&picture, job->accumulator.picture);
    if (!sil_draw_picture(job->canvas, job->timeline.sprites, &picture, &target, error)) {
        return false;
    }
    sil_accumulate(&job->accumulator);
    return true;
}

static bool finish_frame(sil_export *job, sil_error *error) {
    const sil_export_options *const options = &job->plan.options;
    sil_accumulator *const accumulator = &job->accumulator;
    sil_average_accumulator(accumulator);
    const sil_picture picture = picture_of(job, 1);
    if (job->overlay != NULL &&
        !job->overlay(&picture, accumulator->frame, job->overlay_user, error)) {
        return false;
    }
    if (job->phase == COUNTING_COLORS) {
        job->kind->count_colors(job->writer, accumulator->frame);
        return true;
    }
    if (options->premultiplied) {
        sil_premultiply_frame(accumulator);
    } else if (options->background.a < 1) {
        sil_bleed_frame(accumulator);
    }
    return job->kind->add(job->writer, job->frame, accumulator->frame, error);
}

static bool advance(sil_export *job, sil_error *error) {
    const int frames = job->frames_in[job->phase];
    // A phase that has fewer frames than the export spreads them evenly over it.
    const int frame = job->phase == WRITING
                          ? job->frame
                          : (int)((2 * (int64_t)job->frame + 1) * job->plan.frames / frames / 2);
    bool arrived = false;
    if (!sil_move_timeline(&job->timeline, sil_instant_of(&job->plan, frame, job->instant),
                           &arrived, error)) {
        return false;
    }
    if (!arrived) {
        return true;
    }
    job->instant = (job->instant + 1) % job->plan.options.motion_blur;
    const bool ends_frame = job->instant == 0;
    if (job->phase == FITTING) {
        if (!sil_fit_moment(&job->fit, &job->timeline, job->canvas, error)) {
            return false;
        }
        if (ends_frame && job->frame + 1 == frames) {
            fit_view(job);
        }
    } else if (!draw_instant(job, error) || (ends_frame && !finish_frame(job, error))) {
        return false;
    }
    job->frame += ends_frame;
    return true;
}

bool sil_step_export(sil_export *job, sil_error *error) {
    if (job->has_failed) {
        return SIL_FAIL(error, "%s: the export has failed", job->output.text);
    }
    if (job->phase == READY) {
        return true;
    }
    job->has_failed = job->writer->has_more_work ? !job->kind->continue_work(job->writer, error)
                                                 : !advance(job, error);
    if (!job->has_failed) {
        skip_finished_phases(job);
    }
    return !job->has_failed;
}

double sil_get_export_progress(const sil_export *job) {
    const double within = job->frame + (double)job->instant / job->plan.options.motion_blur;
    double done = 0;
    double total = 0;
    for (export_phase each = FITTING; each < READY; each++) {
        const double cost = each == FITTING ? FITTING_COST : 1;
        total += cost * job->frames_in[each];
        done += cost * (each < job->phase ? job->frames_in[each] : each == job->phase ? within : 0);
    }
    return done / total;
}

bool sil_is_export_ready(const sil_export *job) {
    return job->phase == READY;
}

bool sil_finish_export(sil_export *job, sil_error *error) {
    bool ok = true;
    while (ok && job->phase != READY) {
        ok = sil_step_export(job, error);
    }
    ok = ok && job->kind->commit(job->writer, error);
    sil_cancel_export(job);
    return ok;
}

void sil_cancel_export(sil_export *job) {
    if (job == NULL) {
        return;
    }
    if (job->writer != NULL) {
        job->kind->close(job->writer);
        sil_free_inputs(&job->writer->inputs);
        free(job->writer);
    }
    sil_destroy_canvas(job->canvas);
    sil_free_accumulator(&job->accumulator);
    sil_close_timeline(&job->timeline);
    free(job);
}
