#include "export/series_csv.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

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

void sil_write_series_header(FILE *out, const sil_scene_def *def) {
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

void sil_write_series_row(FILE *out, const sil_scene_def *def, uint64_t tick, sil_ledger ledger,
                          const double *readings) {
    fprintf(out, "%" PRIu64 ",%.15g,%.17g,%.17g,%.17g,%.17g,%.17g", tick,
            (double)tick * def->field.tick_duration, ledger.mass, ledger.deposited, ledger.decayed,
            ledger.outflow, ledger.removed);
    for (size_t i = 0; i < def->probe_count; i++) {
        fputc(',', out);
        if (!isnan(readings[i])) {
            fprintf(out, "%.17g", readings[i]);
        }
    }
    fputc('\n', out);
}
