#include "cli/series.h"

#include "cli/load.h"
#include "cli/report.h"
#include "export/series_csv.h"

static void write_row(FILE *out, const sil_scene *scene, const sil_scene_def *def) {
    double readings[SIL_MAX_PROBES] = {0};
    for (size_t i = 0; i < def->probe_count; i++) {
        readings[i] = sil_scene_read_probe(scene, i);
    }
    sil_write_series_row(out, def, sil_scene_get_tick(scene),
                         sil_field_get_ledger(sil_scene_get_field(scene)), readings);
}

sil_scene *run_series(sil_scene_def def, const cli_arguments *arguments, FILE *out,
                      sil_error *error) {
    def.field.keeps_ledger = true;
    sil_scene *const scene = sil_create_scene(&def, error);
    if (scene == NULL) {
        return NULL;
    }
    sil_write_series_header(out, &def);
    write_row(out, scene, &def);
    cli_progress progress = start_progress("ticks", arguments->ticks);
    sil_advice advice = {0};
    for (uint64_t tick = 1; tick <= arguments->ticks && !ferror(out); tick++) {
        show_progress(&progress, tick);
        step_and_advise(scene, &advice, &progress);
        if (arguments->every == 0 || tick % arguments->every == 0 || tick == arguments->ticks) {
            write_row(out, scene, &def);
        }
    }
    end_progress(&progress);
    return scene;
}
