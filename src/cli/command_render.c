#include <math.h>
#include <stdlib.h>

#include "cli/animation.h"
#include "cli/best_time.h"
#include "cli/command.h"
#include "cli/load.h"
#include "cli/output.h"
#include "cli/play_effect.h"
#include "cli/report.h"
#include "cli/world.h"
#include "player/effect_summary.h"
#include "player/picture.h"
#include "player/source.h"

// The default width of a scene's animation with a legend, and the default length of a lesson's.
enum { ANIMATION_WIDTH = 960, LESSON_SECONDS = 10 };

typedef struct render_job {
    const cli_arguments *arguments;
    const sil_host *host;
    const sil_scene_file *file;
    sil_sprites *sprites;
    sil_legend *legend; // NULL for an effect.
    cli_world world;    // An effect's.
    double time;
    sil_error *error;
} render_job;

typedef enum presence { NONE_ALIVE, NONE_IN_VIEW, SOME_IN_VIEW } presence;

static presence presence_of(const sil_system *system, const sil_picture *picture) {
    const sil_view view = picture->panels[0].view;
    const sil_vec2 top_left = sil_view_to_world(view, (sil_vec2){0, 0});
    const sil_vec2 bottom_right =
        sil_view_to_world(view, (sil_vec2){(float)picture->width, (float)picture->height});
    presence found = NONE_ALIVE;
    for (int index = 0; index < sil_get_block_count(system); index++) {
        sil_block block;
        const sil_samples *const at = &block.samples;
        const int count = sil_sample_blended(system, index, picture->alpha, &block);
        if (sil_get_style(system).hides_props && sil_get_emitter(system, block.emitter)->prop) {
            continue;
        }
        for (int i = 0; i < count; i++) {
            const float reach = (at->width[i] + at->height[i]) / 2;
            if (at->x[i] + reach >= top_left.x && at->x[i] - reach <= bottom_right.x &&
                at->y[i] + reach >= bottom_right.y && at->y[i] - reach <= top_left.y) {
                return SOME_IN_VIEW;
            }
            found = NONE_IN_VIEW;
        }
    }
    return found;
}

static void warn_if_empty(const render_job *job, const sil_picture *picture) {
    const sil_panel *const panel = &picture->panels[0];
    presence found = sil_panel_system_count(panel) > 0 ? NONE_ALIVE : SOME_IN_VIEW;
    for (size_t i = 0; found != SOME_IN_VIEW && i < sil_panel_system_count(panel); i++) {
        const sil_effect_file *effect;
        const presence next = presence_of(sil_panel_system(panel, i, &effect), picture);
        found = next > found ? next : found;
    }
    if (job->file->is_single_effect && job->arguments->path == NULL &&
        sil_any_emits_by_distance(&job->file->effects[0].effect)) {
        report(found == NONE_ALIVE
                   ? "note: the effect emits by distance, and shows only on a --path"
                   : "note: a part of the effect emits by distance, and is missing without --path");
    } else if (found == NONE_ALIVE) {
        report("note: no particle is alive at %g s; try another time with --at", job->time);
    } else if (found == NONE_IN_VIEW) {
        report("note: every particle is outside the picture at %g s; try --view", job->time);
    }
}

static bool save_picture(const render_job *job, sil_picture *picture) {
    const cli_arguments *const arguments = job->arguments;
    if (arguments->has_background) {
        picture->background = arguments->background;
    }
    if (arguments->has_view) {
        const sil_bounds whole = {{0, 0}, {(float)picture->width, (float)picture->height}};
        picture->panels[0].view = sil_fit_view(arguments->view, whole);
        picture->panels[0].clip = whole;
    }
    sil_rgba8 *const pixels =
        calloc((size_t)picture->width * (size_t)picture->height, sizeof *pixels);
    if (pixels == NULL) {
        return SIL_FAIL_MEMORY(job->error, "not enough memory for the picture");
    }
    const sil_image image = {picture->width, picture->height, pixels};
    const bool ok =
        sil_render_picture(job->host, job->sprites, picture, pixels, job->error) &&
        (job->legend == NULL || sil_draw_legend(picture, pixels, job->legend, job->error)) &&
        write_png(arguments->output, &image, job->error);
    free(pixels);
    if (ok) {
        warn_if_empty(job, picture);
    }
    return ok;
}

static sil_bounds bounds_of(const sil_field_def *field) {
    const sil_vec2 half = {(float)(field->width * field->spacing / 2),
                           (float)(field->height * field->spacing / 2)};
    return (sil_bounds){{-half.x, -half.y}, half};
}

static bool render_effect(const render_job *job) {
    sil_path path = {0};
    if (!load_path(job->arguments, &path, job->error)) {
        return false;
    }
    const sil_scene_system_def *const def = &job->file->def.systems[0];
    sil_system *const system =
        start_system(def->effect, def->seed, &path, job->world.world, job->host, job->error);
    if (system != NULL) {
        advance_system(system, &path, job->time);
    }
    sil_free_path(&path);
    if (system == NULL) {
        return false;
    }
    if (job->arguments->hides_props) {
        sil_hide_props(system);
    }
    sil_bounds shown = bounds_of(&job->file->def.field);
    if (job->world.scene != NULL) {
        shown = sil_field_get_bounds(sil_scene_get_field(job->world.scene));
    } else {
        sil_frame_import(job->arguments->operands[0], job->file, &shown);
    }
    sil_picture picture = sil_system_picture(system, job->file->effects, shown,
                                             job->arguments->width, job->arguments->height);
    picture.panels[0].world = job->world.world;
    picture.panels[0].world_seconds = job->time;
    const bool ok = save_picture(job, &picture);
    sil_destroy_system(system);
    return ok;
}

// A time between two ticks is drawn as the window draws it: blended, within the later tick.
static bool render_scene(const render_job *job) {
    const double exact_ticks = job->time * SIL_TICKS_PER_SECOND;
    const bool is_on_tick = fabs(exact_ticks - round(exact_ticks)) < 1e-4;
    const double ticks = is_on_tick ? round(exact_ticks) : ceil(exact_ticks);
    size_t species = SIL_ALL_SPECIES;
    if (job->arguments->species != NULL &&
        !sil_find_species(&job->file->def.field, job->arguments->species, &species, job->error)) {
        return false;
    }
    sil_scene *const scene = run_scene(&job->file->def, (uint64_t)ticks, job->error);
    if (scene == NULL) {
        return false;
    }
    if (job->arguments->hides_props) {
        sil_hide_scene_props(scene);
    }
    sil_picture picture =
        sil_scene_picture(scene, job->file->effects, job->arguments->width, job->arguments->height);
    picture.species = species;
    picture.alpha = is_on_tick ? 1 : (float)(exact_ticks - (ticks - 1));
    const bool ok = save_picture(job, &picture);
    sil_destroy_scene(scene);
    return ok;
}

static bool render(const render_job *job) {
    const cli_arguments *const arguments = job->arguments;
    if (!job->file->is_single_effect && arguments->path != NULL) {
        return SIL_FAIL(job->error, "%s: --path moves an effect's emitter, and this is a scene",
                        arguments->operands[0]);
    }
    if (job->file->is_single_effect && arguments->has_ticks) {
        return SIL_FAIL(job->error, "%s: --ticks is for a scene, and this is an effect; use --at",
                        arguments->operands[0]);
    }
    if (job->file->is_single_effect && arguments->species != NULL) {
        return SIL_FAIL(job->error, "%s: --species is for a scene, and this is an effect",
                        arguments->operands[0]);
    }
    if (wants_animation(arguments)) {
        return render_animation(arguments, job->legend, job->host, job->file, job->world.world,
                                job->error);
    }
    if (arguments->animation.pixel_art.enabled) {
        return render_pixel_art(arguments, job->time, job->host, job->file, job->world.world,
                                job->error);
    }
    return check_output(arguments->output, job->error) &&
           (job->file->is_single_effect ? render_effect(job) : render_scene(job));
}

// Gives `arguments` the size and the view that leave room for the legend's bands.
static bool frame_scene(cli_arguments *arguments, const sil_scene_file *file, sil_legend *legend,
                        sil_error *error) {
    const sil_export_format format = sil_export_format_of(arguments->output);
    const bool is_usual = format == SIL_EXPORT_GIF || format == SIL_EXPORT_WEBP ||
                          legend->caption.notes.shows_exact ||
                          (is_lesson(file) && !wants_animation(arguments));
    const bool fits =
        arguments->width >= SIL_LEGEND_LEAST_WIDTH && arguments->height >= SIL_LEGEND_LEAST_HEIGHT;
    legend->has_bands = arguments->has_legend ? arguments->shows_legend : is_usual && fits;
    if (!legend->has_bands) {
        return true;
    }
    if (!fits) {
        return SIL_FAIL(error, "--size is %dx%d; --legend needs at least %dx%d", arguments->width,
                        arguments->height, SIL_LEGEND_LEAST_WIDTH, SIL_LEGEND_LEAST_HEIGHT);
    }
    sil_bounds world = bounds_of(&file->def.field);
    if (arguments->has_view) {
        world = arguments->view;
        legend->caption.notes.shows_exact = false;
    }
    if (!arguments->has_size) {
        arguments->width = wants_animation(arguments) ? ANIMATION_WIDTH : arguments->width;
        arguments->height = sil_legend_height(legend, world, arguments->width);
    }
    arguments->view = sil_legend_view(legend, world, arguments->width, arguments->height);
    arguments->has_size = arguments->has_view = true;
    return true;
}

static bool render_with_legend(render_job job) {
    cli_arguments framed = *job.arguments;
    if (job.file->is_single_effect) {
        return framed.shows_legend
                   ? SIL_FAIL(job.error,
                              "%s: --legend explains a scene's heatmap, and this is an effect",
                              framed.operands[0])
                   : render(&job);
    }
    if (is_lesson(job.file) && framed.animation.duration == 0 && framed.animation.columns == 0) {
        framed.animation.duration = LESSON_SECONDS;
    }
    if (framed.has_ticks) {
        framed.time = job.time = (double)framed.ticks / SIL_TICKS_PER_SECOND;
    }
    job.arguments = &framed;
    if (framed.animation.pixel_art.enabled) {
        return framed.shows_legend ? SIL_FAIL(job.error, "--legend has no place in pixel art")
                                   : render(&job);
    }
    sil_legend legend = {.caption = sil_caption_of(job.file),
                         .text = sil_create_typesetter(job.error)};
    job.legend = &legend;
    const bool ok =
        legend.text != NULL && frame_scene(&framed, job.file, &legend, job.error) && render(&job);
    sil_destroy_typesetter(legend.text);
    return ok;
}

// A scene has a world of its own.
static bool find_world(render_job *job) {
    const cli_arguments *const arguments = job->arguments;
    if (job->file->is_single_effect) {
        return open_world(arguments, &job->file->effects[0].effect, true, job->host, &job->world,
                          job->error);
    }
    return arguments->world == NULL ||
           SIL_FAIL(job->error, "%s: --world is for an effect, and this is a scene",
                    arguments->operands[0]);
}

static int run_render(const cli_arguments *arguments, const sil_host *host) {
    sil_error error;
    const char *const endings[] = {".png", ".gif", ".webp", NULL};
    if (output_format(arguments->output, endings, &error) < 0 ||
        (wants_animation(arguments) && !check_animation_options(arguments, &error))) {
        return report_usage(&render_command, &error);
    }
    if (arguments->has_time && arguments->has_ticks) {
        sil_set_error(&error, "--at and --ticks both give the moment; use one of them");
        return report_usage(&render_command, &error);
    }
    const char *const source = arguments->operands[0];
    sil_scene_file file;
    if (!load_part(arguments, PART_OPERAND, host, &file, &error)) {
        return conclude(false, &error);
    }
    sil_error note;
    if (file.is_single_effect && sil_advise_on_effect(&file.effects->effect, &note)) {
        report("note: %s", note.message);
    }
    file.def.field.keeps_ledger = true;
    render_job job = {.arguments = arguments,
                      .host = host,
                      .file = &file,
                      .sprites = load_sprites(source, &file, &error),
                      .time = arguments->has_time ? arguments->time : best_time_of(&file),
                      .error = &error};
    const bool ok = job.sprites != NULL && find_world(&job) && render_with_legend(job);
    close_world(&job.world);
    sil_destroy_sprites(job.sprites);
    sil_free_scene_file(&file);
    return conclude(ok, &error);
}

const cli_command render_command = {
    .name = "render",
    .operands = "EFFECT|SCENE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw a picture, a sprite sheet or an animation.",
    .details =
        "An effect is drawn with its emitter at the origin or on --path, alone or among the\n"
        "colliders of --world. A scene is run tick by tick and drawn over its heatmap.\n\n"
        "Several frames go to a .png with --sheet, to a sequence such as frame_%03d.png,\n"
        "to a .gif or to a .webp. Their view and their time fit the effect. By default\n"
        "PNG frames are transparent and 256 pixels on the longer side, the others dark and\n"
        "512, and pixel art transparent and 64.",
    .example = "sillage render firework --at 0.6 --background transparent -o firework.png",
    .flags = {{.option = &output_option, .is_required = true},
              {.option = &at_option,
               .help = "seconds since the start (default: when it looks its best)"},
              {.option = &ticks_option, .help = "for a scene, the moment in ticks instead"},
              {.option = &size_option},
              {.option = &view_option},
              {.option = &background_option},
              {.option = &legend_option},
              {.option = &no_legend_option},
              {.option = &species_option,
               .help = "for a scene, the one species to show (default: all)"},
              {.option = &no_props_option},
              {.option = &path_option},
              {.option = &world_option},
              {.option = &seed_option},
              {.option = &set_option},
              {.option = &duration_option},
              {.option = &fps_option},
              {.option = &sheet_option},
              {.option = &padding_option},
              {.option = &loop_option},
              {.option = &tight_option},
              {.option = &premultiplied_option},
              {.option = &supersample_option},
              {.option = &motion_blur_option},
              {.option = &shutter_option},
              {.option = &quality_option},
              {.option = &pixel_art_option},
              {.option = &palette_option},
              {.option = &outline_option},
              {.option = &dither_option}},
    .uses_threads = true,
    .run = run_render,
};
