#include "studio/lab/results.h"

#include <stdlib.h>

#include "core/error.h"
#include "export/series_csv.h"
#include "io/output_file.h"
#include "sillage/image.h"
#include "window/hud/legend.h"

enum { PICTURE_WIDTH = 1280 };

static void write_sample(FILE *out, const sil_scene_def *def, const sil_series *series, int at) {
    sil_ledger ledgers[SIL_MAX_SPECIES] = {0};
    double readings[SIL_MAX_SPECIES * SIL_MAX_PROBES] = {0};
    for (size_t species = 0; species < series->species_count; species++) {
        const sil_species_series *const own = &series->species[species];
        ledgers[species] = (sil_ledger){.mass = own->terms[SIL_TERM_MASS][at],
                                        .deposited = own->terms[SIL_TERM_DEPOSITED][at],
                                        .decayed = own->terms[SIL_TERM_DECAYED][at],
                                        .outflow = own->terms[SIL_TERM_OUTFLOW][at],
                                        .removed = own->terms[SIL_TERM_REMOVED][at],
                                        .reacted = own->terms[SIL_TERM_REACTED][at]};
        for (size_t i = 0; i < def->probe_count; i++) {
            readings[species * def->probe_count + i] = own->readings[i][at];
        }
    }
    sil_write_series_row(out, def, (uint64_t)series->ticks[at], ledgers, readings);
}

bool sil_export_plots(sil_experiment *lab, const char *path, sil_error *error) {
    sil_output output;
    if (!sil_open_output(path, &output, error)) {
        return false;
    }
    const sil_scene_def def = sil_experiment_scene(lab).def;
    sil_sample_series(&lab->series, lab->run);
    sil_write_series_header(output.stream, &def);
    for (int at = 0; at < lab->series.count; at++) {
        write_sample(output.stream, &def, &lab->series, at);
    }
    return sil_commit_output(&output, error);
}

static bool save_picture(const sil_experiment *lab, size_t species, sil_legend *legend,
                         const char *path, sil_error *error) {
    const sil_bounds field = sil_field_get_bounds(sil_scene_get_field(lab->run));
    const int height = sil_legend_height(legend, field, PICTURE_WIDTH);
    sil_picture picture =
        sil_scene_picture(lab->run, lab->setup.scene.effects, PICTURE_WIDTH, height);
    picture.species = species;
    picture.panels[0].view =
        sil_fit_view(sil_legend_view(legend, field, PICTURE_WIDTH, height), picture.panels[0].clip);
    sil_rgba8 *const pixels = calloc((size_t)PICTURE_WIDTH * (size_t)height, sizeof *pixels);
    if (pixels == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for the picture");
    }
    sil_sdl_png png = {0};
    const bool ok = sil_render_picture(&lab->host, lab->sprites, &picture, pixels, error) &&
                    sil_draw_legend(&picture, pixels, legend, error) &&
                    sil_sdl_encode_png(&(sil_image){PICTURE_WIDTH, height, pixels}, &png, error) &&
                    sil_write_file(path, png.bytes, png.size, error);
    sil_sdl_free_png(&png);
    free(pixels);
    return ok;
}

bool sil_export_field_picture(const sil_experiment *lab, size_t species, const char *title,
                              const char *path, sil_error *error) {
    sil_legend legend = {.caption = sil_experiment_caption(lab),
                         .has_bands = true,
                         .text = sil_create_typesetter(error)};
    if (legend.caption.notes.name[0] == '\0') {
        snprintf(legend.caption.notes.name, SIL_NAME_CAPACITY, "%s", title);
    }
    const bool ok = legend.text != NULL && save_picture(lab, species, &legend, path, error);
    sil_destroy_typesetter(legend.text);
    return ok;
}
