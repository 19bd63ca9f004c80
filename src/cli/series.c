#include "cli/series.h"

#include <inttypes.h>
#include <string.h>

#include "cli/output.h"
#include "cli/report.h"
#include "core/host.h"

static const char *const columns[] = {"tick",    "time",    "mass",   "deposited",
                                      "decayed", "outflow", "removed"};

// A spreadsheet would take such a name for a formula, and a reader for a column of ours.
static bool is_ambiguous(const char *name) {
    bool is_taken = false;
    for (size_t i = 0; i < SIL_COUNT_OF(columns); i++) {
        is_taken |= strcmp(name, columns[i]) == 0;
    }
    return is_taken || strchr("=+-@' ", name[0]) != NULL;
}

static void write_header(FILE *out, const sil_scene_def *def) {
    for (size_t i = 0; i < SIL_COUNT_OF(columns); i++) {
        fprintf(out, "%s%s", i > 0 ? "," : "", columns[i]);
    }
    for (size_t i = 0; i < def->probe_count; i++) {
        const char *const name = def->probes[i].name;
        const char *const quote = strpbrk(name, ";#") != NULL ? "\"" : "";
        fprintf(out, ",%s%s%s%s", quote, is_ambiguous(name) ? "'" : "", name, quote);
    }
    fputc('\n', out);
}

static void write_row(FILE *out, const sil_scene *scene, const sil_scene_def *def) {
    const uint64_t tick = sil_scene_get_tick(scene);
    const sil_ledger ledger = sil_field_get_ledger(sil_scene_get_field(scene));
    fprintf(out, "%" PRIu64 ",%.15g,%.17g,%.17g,%.17g,%.17g,%.17g", tick,
            (double)tick * def->field.tick_duration, ledger.mass, ledger.deposited, ledger.decayed,
            ledger.outflow, ledger.removed);
    for (size_t i = 0; i < def->probe_count; i++) {
        fprintf(out, ",%.17g", sil_scene_read_probe(scene, i));
    }
    fputc('\n', out);
}

sil_scene *run_series(sil_scene_def def, const cli_arguments *arguments, sil_error *error) {
    def.field.keeps_ledger = true;
    sil_scene *const scene = sil_create_scene(&def, error);
    sil_output output;
    if (scene == NULL || !open_output(arguments->series, &output, error)) {
        sil_destroy_scene(scene);
        return NULL;
    }
    write_header(output.stream, &def);
    write_row(output.stream, scene, &def);
    cli_progress progress = start_progress("ticks", arguments->ticks);
    for (uint64_t tick = 1; tick <= arguments->ticks && !ferror(output.stream); tick++) {
        show_progress(&progress, tick);
        sil_scene_step(scene);
        if (arguments->every == 0 || tick % arguments->every == 0 || tick == arguments->ticks) {
            write_row(output.stream, scene, &def);
        }
    }
    end_progress(&progress);
    const bool is_cut_short = sil_scene_get_tick(scene) < arguments->ticks;
    if (commit_output(&output, error) &&
        (!is_cut_short || SIL_FAIL(error, "the series could not be written"))) {
        return scene;
    }
    sil_destroy_scene(scene);
    return NULL;
}
