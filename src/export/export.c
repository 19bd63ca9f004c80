// The job goes over the frames in three phases: to choose the view and the duration, to count the
// colours for a palette, and to write them.
#include "export/export.h"

#include <math.h>
#include <stdlib.h>

#include "export/accumulator.h"
#include "export/color_plan.h"
#include "export/framing.h"
#include "export/pattern.h"
#include "export/writer.h"
#include "import/import.h"

// The share of the progress that framing gets.
#define FRAMING_SHARE 0.3

// A few colours must suit every frame, and pixel art is small.
enum { MOST_COUNTED_FRAMES = 32, MOST_COUNTED_PIXEL_ART_FRAMES = 1024 };

typedef enum export_phase { FRAMING, COUNTING_COLORS, WRITING, READY } export_phase;

struct sil_export {
    sil_export_plan plan;
    sil_file_name output;
    sil_notes notes;
    sil_timeline timeline;
    sil_framing framing;
    sil_accumulator accumulator;
    sil_export_overlay *overlay;
    void *overlay_user;
    sil_color_plan colors;
    const sil_writer_kind *kind;
    sil_export_writer *writer;
    bool is_preview;

    export_phase phase;
    double framing_share;
    int frames_in[READY];
    int frame, instant; // Within the phase.
    bool has_failed;
};

static bool begin_counting(sil_export *job, sil_error *error) {
    const sil_export_options *const options = &job->plan.options;
    const int frames = job->plan.frames;
    const int most =
        options->pixel_art.enabled ? MOST_COUNTED_PIXEL_ART_FRAMES : MOST_COUNTED_FRAMES;
    job->frames_in[COUNTING_COLORS] = job->colors.needs_counting ? (int)fmin(frames, most) : 0;
    job->frames_in[WRITING] = job->is_preview ? sil_count_preview_frames(&job->plan) : frames;
    return sil_plan_sheet(&job->plan, error) &&
           sil_create_accumulator(options, &job->accumulator, error);
}

static bool begin_writing(sil_export *job, sil_error *error) {
    const sil_export_options *const options = &job->plan.options;
    sil_export_writer *const writer = job->writer;
    writer->palette =
        job->colors.quantizer != NULL ? sil_choose_palette(job->colors.quantizer) : NULL;
    if (options->format == SIL_EXPORT_GIF) {
        writer->indices = calloc((size_t)options->width, (size_t)options->height);
        if (writer->indices == NULL) {
            return SIL_FAIL_MEMORY(error, "not enough memory to write a GIF");
        }
    }
    return job->kind->begin == NULL || job->kind->begin(writer, error);
}

static bool skip_finished_phases(sil_export *job, sil_error *error) {
    while (job->phase != READY && job->framing.stage == SIL_FRAMED &&
           job->frame == job->frames_in[job->phase] && !job->writer->has_more_work) {
        job->phase++;
        job->frame = 0;
        if ((job->phase == COUNTING_COLORS && !begin_counting(job, error)) ||
            (job->phase == WRITING && !begin_writing(job, error))) {
            return false;
        }
    }
    return true;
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
    if (!sil_open_timeline(host, source, &job->plan, &job->timeline, &job->notes, error)) {
        return false;
    }
    job->kind = job->is_preview ? &sil_preview_writer : kinds[options->format];
    job->writer = calloc(1, job->kind->size);
    if (job->writer == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the export");
    }
    *job->writer = (sil_export_writer){.plan = &job->plan, .notes = &job->notes};
    const sil_scene_file *const scene = source->scene;
    if (!job->is_preview) {
        sil_add_source_inputs(&job->writer->inputs, options->document,
                              scene != NULL ? scene->effects : source->effect,
                              scene != NULL ? scene->def.system_count : 1);
    }
    job->overlay = source->overlay;
    job->overlay_user = source->overlay_user;
    job->framing = sil_start_framing(&job->plan, &job->timeline, &job->notes);
    job->framing_share = job->framing.stage == SIL_FRAMED ? 0 : FRAMING_SHARE;
    return sil_plan_colors(&job->plan.options, &job->colors, &job->writer->inputs, &job->notes,
                           error) &&
           job->kind->open(job->writer, error) && skip_finished_phases(job, error);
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
    if (job->phase == FRAMING) {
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

static sil_picture picture_of(const sil_export *job, int factor) {
    const sil_export_options *const options = &job->plan.options;
    sil_picture picture = sil_timeline_picture(&job->timeline, options->view,
                                               options->width * factor, options->height * factor);
    picture.background = options->background;
    return picture;
}

static bool draw_instant(sil_export *job, sil_error *error) {
    const sil_picture picture = picture_of(job, job->accumulator.supersample);
    if (!sil_draw_timeline(&job->timeline, &picture, &job->plan.options.pixel_art,
                           job->accumulator.picture, error)) {
        return false;
    }
    sil_accumulate(&job->accumulator);
    return true;
}

static bool finish_frame(sil_export *job, sil_error *error) {
    const sil_export_options *const options = &job->plan.options;
    sil_accumulator *const accumulator = &job->accumulator;
    sil_average_accumulator(accumulator);
    if (job->plan.is_cropped && !options->pixel_art.enabled) {
        sil_fade_rim(accumulator, sil_round_color(options->background));
    }
    const sil_picture picture = picture_of(job, 1);
    if (job->overlay != NULL &&
        !job->overlay(&picture, accumulator->frame, job->overlay_user, error)) {
        return false;
    }
    if (job->phase == COUNTING_COLORS) {
        sil_count_colors(job->colors.quantizer, accumulator->frame,
                         (size_t)options->width * (size_t)options->height);
        return true;
    }
    if (job->colors.quantizer != NULL) {
        sil_quantize(job->colors.quantizer, accumulator->frame, options->width, options->height,
                     job->writer->indices);
    } else if (options->premultiplied) {
        sil_premultiply_frame(accumulator);
    } else if (options->background.a < 1 && !options->pixel_art.enabled) {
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
    if (!draw_instant(job, error) || (ends_frame && !finish_frame(job, error))) {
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
    const bool stepped = job->phase == FRAMING        ? sil_step_framing(&job->framing, error)
                         : job->writer->has_more_work ? job->kind->continue_work(job->writer, error)
                                                      : advance(job, error);
    job->has_failed = !stepped || !skip_finished_phases(job, error);
    return !job->has_failed;
}

double sil_get_export_progress(const sil_export *job) {
    if (job->phase == FRAMING) {
        return job->framing_share * sil_get_framing_progress(&job->framing);
    }
    const int counted = job->frames_in[COUNTING_COLORS];
    const double done = (job->phase == WRITING ? counted : 0) + job->frame +
                        (double)job->instant / job->plan.options.motion_blur;
    const double left = job->phase == READY ? 0 : 1 - done / (counted + job->frames_in[WRITING]);
    return 1 - (1 - job->framing_share) * left;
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
        free(job->writer->indices);
        free(job->writer);
    }
    sil_destroy_quantizer(job->colors.quantizer);
    sil_free_accumulator(&job->accumulator);
    sil_close_timeline(&job->timeline);
    free(job);
}
