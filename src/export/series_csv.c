#include "export/series_csv.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "core/host.h"
#include "field/settings.h"
#include "io/parse.h"

static const char *const columns[] = {"tick",    "time",    "mass",   "deposited",
                                      "decayed", "outflow", "removed"};

enum { FIRST_TERM = 2 };

static bool could_be_formula(const char *text) {
    return strchr("=+-@' \t\r", text[0]) != NULL;
}

// A spreadsheet would take such a name for a formula, and a reader for a column of ours.
static bool is_ambiguous(const sil_scene_def *def, const char *name) {
    bool is_taken = def->field.reaction_count > 0 && strcmp(name, "reacted") == 0;
    for (size_t i = 0; i < SIL_COUNT_OF(columns); i++) {
        is_taken |= strcmp(name, columns[i]) == 0;
    }
    for (size_t i = 1; i < def->field.species_count; i++) {
        const char *const species = def->field.species[i].name;
        is_taken |= strncmp(name, species, strlen(species)) == 0 && name[strlen(species)] == '.';
    }
    return is_taken || could_be_formula(name);
}

// `prefix` needs no quotes.
static void write_text(FILE *out, const char *prefix, bool is_marked, const char *text) {
    const char *const quote = strpbrk(text, ";#,\"\t\r\n") != NULL ? "\"" : "";
    fprintf(out, "%s%s%s", quote, prefix, is_marked ? "'" : "");
    for (; *text != '\0'; text++) {
        if (*text == '"') {
            fputc('"', out);
        }
        fputc(*text, out);
    }
    fputs(quote, out);
}

void sil_write_series_header(FILE *out, const sil_scene_def *def) {
    fprintf(out, "%s,%s", columns[0], columns[1]);
    for (size_t species = 0; species < sil_species_count(&def->field); species++) {
        char prefix[SIL_SPECIES_NAME_CAPACITY + 1] = "";
        if (species > 0) {
            snprintf(prefix, sizeof prefix, "%s.", def->field.species[species].name);
        }
        for (size_t i = FIRST_TERM; i < SIL_COUNT_OF(columns); i++) {
            fprintf(out, ",%s%s", prefix, columns[i]);
        }
        for (size_t i = 0; i < def->probe_count; i++) {
            fputc(',', out);
            write_text(out, prefix, is_ambiguous(def, def->probes[i].name), def->probes[i].name);
        }
        if (def->field.reaction_count > 0) {
            fprintf(out, ",%sreacted", prefix);
        }
    }
    fputc('\n', out);
}

void sil_write_series_row(FILE *out, const sil_scene_def *def, uint64_t tick,
                          const sil_ledger *ledgers, const double *readings) {
    fprintf(out, "%" PRIu64 ",%.15g", tick, (double)tick * def->field.tick_duration);
    for (const sil_ledger *ledger = ledgers; ledger < ledgers + sil_species_count(&def->field);
         ledger++) {
        fprintf(out, ",%.17g,%.17g,%.17g,%.17g,%.17g", ledger->mass, ledger->deposited,
                ledger->decayed, ledger->outflow, ledger->removed);
        for (size_t i = 0; i < def->probe_count; i++, readings++) {
            fputc(',', out);
            if (!isnan(*readings)) {
                fprintf(out, "%.17g", *readings);
            }
        }
        if (def->field.reaction_count > 0) {
            fprintf(out, ",%.17g", ledger->reacted);
        }
    }
    fputc('\n', out);
}

void sil_write_sweep_heading(FILE *out, const sil_scene_def *def, const char *key) {
    bool is_taken = is_ambiguous(def, key);
    for (size_t i = 0; i < def->probe_count; i++) {
        is_taken |= strcmp(def->probes[i].name, key) == 0;
    }
    write_text(out, "", is_taken, key);
    fputc(',', out);
}

void sil_write_sweep_value(FILE *out, const char *value) {
    const bool is_number = sil_parse_decimal(value, strlen(value), '.', &(double){0});
    write_text(out, "", !is_number && could_be_formula(value), value);
    fputc(',', out);
}
