#include "cli/series.h"

#include <stdlib.h>
#include <string.h>

#include "cli/output.h"
#include "core/words.h"
#include "export/series_csv.h"
#include "io/owned_chemistry.h"
#include "io/text_file.h"

bool open_field_scene(const cli_arguments *arguments, const sil_host *host, cli_field_scene *scene,
                      sil_error *error) {
    sil_load_options options = load_options_of(arguments);
    options.empty_is_scene = true;
    const char *const source = arguments->operands[0];
    if (!load_scene(source, &options, arguments->seed, host, &scene->file, error)) {
        return false;
    }
    if (arguments->species != NULL &&
        !sil_find_species(&scene->file.def.field, arguments->species, &scene->species, error)) {
        return SIL_FAIL_IN(error, "--species: ");
    }
    scene->images = load_scene_pixels(source != NULL ? source : "the habitat", &scene->file, error);
    if (scene->images == NULL || arguments->initial == NULL) {
        return scene->images != NULL;
    }
    note_input(arguments->initial);
    return sil_load_species_grid(arguments->initial, &options, scene->species, &scene->file, error);
}

void close_field_scene(cli_field_scene *scene) {
    sil_destroy_sprites(scene->images);
    sil_free_scene_file(&scene->file);
    *scene = (cli_field_scene){0};
}

typedef struct series_writer {
    FILE *out;
    sil_scene_def columns;
    const char *value; // Of a sweep, or NULL.
} series_writer;

static void write_row(const series_writer *writer, const sil_scene *scene) {
    const sil_field *const field = sil_scene_get_field(scene);
    const size_t probes = writer->columns.probe_count;
    sil_ledger ledgers[SIL_MAX_SPECIES];
    double readings[SIL_MAX_SPECIES * SIL_MAX_PROBES];
    for (size_t species = 0; species < sil_field_get_species_count(field); species++) {
        ledgers[species] = sil_field_get_species_ledger(field, species);
        for (size_t i = 0; i < probes; i++) {
            readings[species * probes + i] = sil_scene_read_species_probe(scene, i, species);
        }
    }
    if (writer->value != NULL) {
        sil_write_sweep_value(writer->out, writer->value);
    }
    sil_write_series_row(writer->out, &writer->columns, sil_scene_get_tick(scene), ledgers,
                         readings);
}

static sil_scene *start_with_ledger(sil_scene_def def, sil_error *error) {
    def.field.keeps_ledger = true;
    return sil_create_scene(&def, error);
}

static bool write_rows(const series_writer *writer, sil_scene *scene,
                       const cli_arguments *arguments, sil_error *error) {
    write_row(writer, scene);
    cli_progress progress = start_progress("ticks", arguments->ticks);
    sil_advice advice = {0};
    bool ok = true;
    for (uint64_t tick = 1; ok && tick <= arguments->ticks && !ferror(writer->out); tick++) {
        show_progress(&progress, tick);
        ok = step_and_advise(scene, &advice, &progress, error);
        if (ok &&
            (arguments->every == 0 || tick % arguments->every == 0 || tick == arguments->ticks)) {
            write_row(writer, scene);
        }
    }
    end_progress(&progress);
    return ok;
}

sil_scene *run_series(const sil_scene_def *def, const cli_arguments *arguments, FILE *out,
                      sil_error *error) {
    sil_scene *const scene = start_with_ledger(*def, error);
    if (scene == NULL) {
        return NULL;
    }
    sil_write_series_header(out, def);
    if (!write_rows(&(series_writer){out, *def, NULL}, scene, arguments, error)) {
        sil_destroy_scene(scene);
        return NULL;
    }
    return scene;
}

// A bare word ends at its first comma, whatever brackets or quotes it holds, as --set reads it.
static size_t value_length(const char *text) {
    if (*text != '[' && *text != '{' && *text != '"') {
        return strcspn(text, ",");
    }
    size_t length = 0;
    bool is_in_string = false;
    for (int depth = 0; text[length] != '\0'; length++) {
        const char next = text[length];
        if (next == '"') {
            is_in_string = !is_in_string;
        } else if (is_in_string) {
            length += next == '\\' && text[length + 1] != '\0';
        } else if (next == ',' && depth <= 0) {
            break;
        } else {
            depth += (next == '[' || next == '{') - (next == ']' || next == '}');
        }
    }
    return length;
}

bool split_sweep(const char *text, cli_sweep *sweep, sil_error *error) {
    const size_t key_length = strcspn(text, "=");
    *sweep = (cli_sweep){.key = calloc(key_length + 1, 1),
                         .overrides = (char **)calloc(strlen(text), sizeof(char *))};
    if (sweep->key == NULL || sweep->overrides == NULL) {
        return SIL_FAIL_MEMORY(error, "not enough memory for --sweep");
    }
    memcpy(sweep->key, text, key_length);
    for (const char *at = text + key_length; *at != '\0';) {
        const char *const value = at + 1 + strspn(at + 1, " ");
        size_t length = value_length(value);
        at = value + length;
        while (length > 0 && value[length - 1] == ' ') {
            length--;
        }
        if (length == 0) {
            return SIL_FAIL(error, "value %zu of --sweep is empty; expected KEY=V1,V2,...",
                            sweep->count + 1);
        }
        const size_t size = key_length + length + sizeof "=";
        char *const override = malloc(size);
        if (override == NULL) {
            return SIL_FAIL_MEMORY(error, "not enough memory for --sweep");
        }
        snprintf(override, size, "%s=%.*s", sweep->key, (int)length, value);
        sweep->overrides[sweep->count++] = override;
    }
    return true;
}

void free_sweep(cli_sweep *sweep) {
    for (size_t i = 0; i < sweep->count; i++) {
        free(sweep->overrides[i]);
    }
    free((void *)sweep->overrides);
    free(sweep->key);
}

typedef struct sweep_job {
    const cli_sweep *sweep;
    cli_arguments arguments; // Its last override is the present value's.
    const sil_host *host;
    FILE *out;
    uint64_t headings; // The hash of the first value's.
    size_t most_reactions;
    sil_error *error;
} sweep_job;

static uint64_t hash_headings(const sil_scene_def *def) {
    sil_writer hasher = {0};
    sil_put_word(&hasher, def->probe_count);
    for (size_t i = 0; i < def->probe_count; i++) {
        sil_put_text(&hasher, def->probes[i].name);
    }
    for (size_t i = 0; i < def->field.species_count; i++) {
        sil_put_text(&hasher, def->field.species[i].name);
    }
    return hasher.hash;
}

static bool check_columns(sweep_job *job, size_t index, const sil_scene_def *def) {
    job->headings = index == 0 && job->out == NULL ? hash_headings(def) : job->headings;
    if (def->field.reaction_count > job->most_reactions && job->out == NULL) {
        job->most_reactions = def->field.reaction_count;
    }
    return hash_headings(def) == job->headings ||
           SIL_FAIL(job->error, "its probes or species have other names than those of the first "
                                "value, so one table cannot hold both");
}

static bool write_value(const sweep_job *job, size_t index, const sil_scene_def *def,
                        sil_scene *scene) {
    series_writer writer = {job->out, *def,
                            job->sweep->overrides[index] + strlen(job->sweep->key) + 1};
    // If any value has reactions, all have their columns.
    writer.columns.field.reaction_count = job->most_reactions;
    if (index == 0) {
        sil_write_sweep_heading(job->out, &writer.columns, job->sweep->key);
        sil_write_series_header(job->out, &writer.columns);
    }
    return write_rows(&writer, scene, &job->arguments, job->error);
}

// Makes each value's scene, one at a time since each may be large. With an output it runs them too.
static bool visit_values(sweep_job *job) {
    bool ok = true;
    for (size_t i = 0; ok && i < job->sweep->count && (job->out == NULL || !ferror(job->out));
         i++) {
        const char *const override = job->sweep->overrides[i];
        job->arguments.overrides[job->arguments.override_count - 1] = override;
        cli_field_scene loaded = {0};
        const sil_scene_def *const def = &loaded.file.def;
        sil_scene *const scene = open_field_scene(&job->arguments, job->host, &loaded, job->error)
                                     ? start_with_ledger(*def, job->error)
                                     : NULL;
        ok = scene != NULL && check_columns(job, i, def) &&
             (job->out == NULL || write_value(job, i, def, scene));
        if (!ok) {
            const char *const value = override + strlen(job->sweep->key) + 1;
            sil_prefix_error(job->error,
                             "--sweep at %s: ", sil_excerpt_of(value, strlen(value)).text);
        }
        sil_destroy_scene(scene);
        close_field_scene(&loaded);
    }
    return ok;
}

bool run_sweep(const cli_sweep *sweep, const cli_arguments *arguments, const sil_host *host,
               const char *name, sil_error *error) {
    sweep_job job = {.sweep = sweep, .arguments = *arguments, .host = host, .error = error};
    // The list has room for every word of the command line, and --sweep took none of it.
    job.arguments.override_count++;
    sil_output output = {0};
    bool ok = visit_values(&job) && open_output(name, &output, error);
    job.out = output.stream;
    ok = ok && visit_values(&job) && commit_output(&output, error);
    discard_outputs(&output, 1);
    return ok;
}
