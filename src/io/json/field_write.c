#include "io/json/field_write.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/words.h"
#include "io/json/effect_write.h"
#include "io/json/field_parts.h"
#include "io/json/grid_runs.h"
#include "io/output_file.h"
#include "platform/paths.h"

// Beyond this many runs, text is several times larger and slower than .npy.
enum { MOST_INLINE_RUNS = 20000 };

#define NUMBER(value) sil_double_text(value).text

typedef struct field_writer {
    sil_text_builder *out;
    const sil_scene_def *def;
    const char *path;
    sil_error *error;
} field_writer;

static void write_number(sil_text_builder *out, const char *key, double value) {
    sil_append_format(out, ", \"%s\": %s", key, NUMBER(value));
}

static void write_position(sil_text_builder *out, double x, double z) {
    sil_append_format(out, "\"position\": [%s, %s]", NUMBER(x), NUMBER(z));
}

static void start_item(sil_text_builder *out, const char *key, size_t index) {
    if (index == 0) {
        sil_append_format(out, ",\n    \"%s\": [", key);
    }
    sil_append_format(out, "%s\n      {", index == 0 ? "" : ",");
}

static void end_item(sil_text_builder *out, size_t index, size_t count) {
    sil_append(out, index + 1 < count ? "}" : "}\n    ]");
}

// The name holds a hash of the content, so the old scene keeps its grid until the new one is whole.
static bool write_grid_beside(const field_writer *writer, sil_grid_shape shape,
                              const double *cells) {
    sil_writer hasher = {0};
    sil_put_word(&hasher, (uint64_t)shape.width);
    for (size_t i = 0; i < sil_grid_count(shape); i++) {
        sil_put_double(&hasher, cells[i]);
    }
    const char *const name = sil_base_name(writer->path);
    const size_t folder = (size_t)(name - writer->path);
    const size_t stem = sil_printable_length(name, strcspn(name, "."));
    char path[SIL_PATH_CAPACITY];
    if (snprintf(path, sizeof path, "%.*s-%016" PRIx64 ".npy", (int)(folder + stem), writer->path,
                 sil_writer_checksum(&hasher)) >= (int)sizeof path) {
        return SIL_FAIL(writer->error, "the path is too long for a grid file beside it");
    }
    sil_output output;
    if (!sil_open_output(path, &output, writer->error)) {
        return false;
    }
    sil_write_cells_npy(output.stream, shape, cells);
    sil_write_string(writer->out, path + folder);
    return sil_commit_output(&output, writer->error);
}

static bool write_grid(const field_writer *writer, sil_grid_shape shape, const double *cells,
                       const char *indent) {
    if (writer->path != NULL && sil_count_grid_runs(shape, cells) > MOST_INLINE_RUNS) {
        return write_grid_beside(writer, shape, cells);
    }
    sil_write_grid_runs(writer->out, shape, cells, indent);
    return true;
}

// Members on one line of the file. The first that is written starts it.
typedef struct settings_line {
    sil_text_builder *out;
    sil_effect_form form;
    bool has_started;
} settings_line;

static bool differs(double value, double usual) {
    return value != usual || !signbit(value) != !signbit(usual);
}

// Returns whether the value is to follow.
static bool start_setting(settings_line *line, const char *key, bool is_changed) {
    if (line->form == SIL_FORM_SHORT && !is_changed) {
        return false;
    }
    sil_append_format(line->out, ",%s\"%s\": ", line->has_started ? " " : "\n    ", key);
    line->has_started = true;
    return true;
}

static void write_setting(settings_line *line, const char *key, double value, bool is_changed) {
    if (start_setting(line, key, is_changed)) {
        sil_append(line->out, NUMBER(value));
    }
}

static void write_side(settings_line *line, const char *key, int32_t cells, int32_t usual) {
    if (start_setting(line, key, cells != usual)) {
        sil_append_format(line->out, "%" PRId32, cells);
    }
}

static void write_settings(sil_text_builder *out, const sil_field_def *def, sil_effect_form form) {
    const sil_field_def usual = sil_default_scene_def().field;
    const sil_climate *const climate = &def->climate;
    settings_line line = {out, form, false};
    write_side(&line, "width", def->width, usual.width);
    write_side(&line, "height", def->height, usual.height);
    write_setting(&line, "spacing", def->spacing, differs(def->spacing, usual.spacing));
    write_setting(&line, "tick_duration", def->tick_duration,
                  differs(def->tick_duration, usual.tick_duration));
    line.has_started = false;
    if (climate->from_humidity) {
        write_setting(&line, "humidity", climate->humidity,
                      differs(climate->humidity, usual.climate.humidity));
    } else {
        // By default both follow from the humidity, so any value of theirs is a change.
        write_setting(&line, "diffusion", climate->diffusion, true);
        write_setting(&line, "decay", climate->decay, true);
    }
    if (start_setting(&line, "wind",
                      differs(climate->wind_x, usual.climate.wind_x) ||
                          differs(climate->wind_z, usual.climate.wind_z))) {
        sil_append_format(out, "[%s, %s]", NUMBER(climate->wind_x), NUMBER(climate->wind_z));
    }
    line.has_started = false;
    write_setting(&line, "deposit_amount", def->deposit_amount,
                  differs(def->deposit_amount, usual.deposit_amount));
    write_setting(&line, "capacity", def->capacity, differs(def->capacity, usual.capacity));
}

static void write_edges(sil_text_builder *out, sil_edges edges) {
    if (edges.left != edges.right || edges.left != edges.bottom || edges.left != edges.top) {
        sil_append_format(
            out,
            ",\n    \"edges\": {\"left\": \"%s\", \"right\": \"%s\", \"bottom\": \"%s\", "
            "\"top\": \"%s\"}",
            sil_edge_words[edges.left], sil_edge_words[edges.right], sil_edge_words[edges.bottom],
            sil_edge_words[edges.top]);
    } else if (edges.left != SIL_EDGE_CLOSED) {
        sil_append_format(out, ",\n    \"edges\": \"%s\"", sil_edge_words[edges.left]);
    }
}

static bool write_faces(const field_writer *writer, const char *key, int32_t width, int32_t height,
                        const double *faces) {
    if (faces == NULL) {
        return true;
    }
    sil_append_format(writer->out, ",\n      \"%s\": ", key);
    return write_grid(writer, (sil_grid_shape){.width = width, .height = height}, faces, "      ");
}

static bool write_flow(const field_writer *writer) {
    sil_text_builder *const out = writer->out;
    const sil_field_def *const def = &writer->def->field;
    const sil_flow *const flow = &def->flow;
    if (flow->type == SIL_FLOW_NONE && flow->key_count == 0 && !flow->repeats &&
        !flow->around_walls) {
        return true;
    }
    sil_append_format(out, ",\n    \"flow\": {\n      \"type\": \"%s\"",
                      sil_flow_words[flow->type]);
    if (flow->type == SIL_FLOW_VORTEX || flow->type == SIL_FLOW_SHEAR) {
        sil_append(out, ", ");
        write_position(out, flow->x, flow->z);
        write_number(out, "strength", flow->strength);
    }
    if (flow->type == SIL_FLOW_VORTEX) {
        write_number(out, "radius", flow->radius);
    }
    sil_append(out, flow->around_walls ? ", \"around_walls\": true" : "");
    sil_append(out, flow->repeats ? ", \"repeats\": true" : "");
    for (int32_t i = 0; i < flow->key_count; i++) {
        const sil_wind_key key = flow->keys[i];
        sil_append_format(out, "%s[%s, %s, %s]%s", i == 0 ? ",\n      \"keys\": [" : ", ",
                          NUMBER(key.time), NUMBER(key.x), NUMBER(key.z),
                          i + 1 < flow->key_count ? "" : "]");
    }
    const bool ok = flow->type != SIL_FLOW_FACES ||
                    (write_faces(writer, "faces_x", def->width + 1, def->height, flow->faces_x) &&
                     write_faces(writer, "faces_z", def->width, def->height + 1, flow->faces_z));
    sil_append(out, "\n    }");
    return ok;
}

static bool write_mask(const field_writer *writer) {
    const sil_field_def *const def = &writer->def->field;
    const sil_grid_shape shape = {.width = def->width, .height = def->height};
    double *const cells = calloc(sil_grid_count(shape), sizeof *cells);
    if (cells == NULL) {
        return SIL_FAIL_MEMORY(writer->error, "not enough memory for the walls");
    }
    for (size_t i = 0; i < sil_grid_count(shape); i++) {
        cells[i] = def->solid[i] != 0;
    }
    sil_append(writer->out, "\"mask\": ");
    const bool ok = write_grid(writer, shape, cells, "      ");
    free(cells);
    return ok;
}

static void write_region(sil_text_builder *out, const sil_region *wall) {
    static const char *const keys[] = {"rect", "disc", "line"};
    sil_append_format(out, "\"%s\": [%s, %s", keys[wall->type], NUMBER(wall->x0), NUMBER(wall->z0));
    if (wall->type != SIL_REGION_DISC) {
        sil_append_format(out, ", %s, %s", NUMBER(wall->x1), NUMBER(wall->z1));
    }
    if (wall->type != SIL_REGION_RECT) {
        sil_append_format(out, ", %s", NUMBER(wall->radius));
    }
    sil_append(out, "]");
}

static bool write_walls(const field_writer *writer) {
    const sil_field_def *const def = &writer->def->field;
    const size_t count = def->wall_count + (def->solid != NULL);
    for (size_t i = 0; i < count; i++) {
        start_item(writer->out, "walls", i);
        if (i < def->wall_count) {
            write_region(writer->out, &def->walls[i]);
        } else if (def->solid != NULL && !write_mask(writer)) {
            return false;
        }
        end_item(writer->out, i, count);
    }
    return true;
}

static void write_sources(sil_text_builder *out, const sil_scene_def *def) {
    for (size_t i = 0; i < def->source_count; i++) {
        const sil_field_source *const source = &def->sources[i];
        start_item(out, "sources", i);
        write_position(out, source->x, source->z);
        write_number(out, sil_paint_words[source->paint], source->amount);
        if (source->radius != 0 || signbit(source->radius)) {
            write_number(out, "radius", source->radius);
        }
        if (source->first_tick != 0) {
            sil_append_format(out, ", \"first_tick\": %" PRIu64, source->first_tick);
        }
        if (source->last_tick != 0) {
            sil_append_format(out, ", \"last_tick\": %" PRIu64, source->last_tick);
        }
        end_item(out, i, def->source_count);
    }
}

static void write_probes_and_deposits(sil_text_builder *out, const sil_scene_def *def) {
    for (size_t i = 0; i < def->probe_count; i++) {
        start_item(out, "probes", i);
        sil_append(out, "\"name\": ");
        sil_write_string(out, def->probes[i].name);
        sil_append(out, ", ");
        write_position(out, def->probes[i].x, def->probes[i].z);
        end_item(out, i, def->probe_count);
    }
    for (size_t i = 0; i < def->deposit_count; i++) {
        start_item(out, "deposits", i);
        sil_append_format(out, "\"tick\": %" PRIu64 ", ", def->deposits[i].tick);
        write_position(out, def->deposits[i].x, def->deposits[i].z);
        end_item(out, i, def->deposit_count);
    }
}

static void write_agents(sil_text_builder *out, const sil_agents_def *agents) {
    if (agents->count == 0) {
        return;
    }
    sil_append_format(
        out, ",\n    \"agents\": {\n      \"count\": %" PRIu32 ", \"seed\": ", agents->count);
    sil_write_seed(out, agents->seed);
    sil_append(out, ", ");
    write_position(out, agents->x, agents->z);
    write_number(out, "radius", agents->radius);
    sil_append_format(out, ",\n      \"speed\": %s", NUMBER(agents->speed));
    write_number(out, "look_ahead", agents->look_ahead);
    write_number(out, "steering", agents->steering);
    write_number(out, "wander", agents->wander);
    write_number(out, "deposit", agents->deposit);
    sil_append(out, "\n    }");
}

bool sil_write_field(sil_text_builder *out, const sil_scene_def *def, const char *path,
                     sil_effect_form form, sil_error *error) {
    const field_writer writer = {out, def, path, error};
    const sil_field_def *const field = &def->field;
    const size_t start = out->text.length;
    write_settings(out, field, form);
    write_edges(out, field->edges);
    write_sources(out, def);
    write_probes_and_deposits(out, def);
    write_agents(out, &def->agents);
    bool ok = write_flow(&writer) && write_walls(&writer);
    if (ok && field->initial != NULL) {
        sil_append(out, ",\n    \"initial\": ");
        ok = write_grid(&writer, (sil_grid_shape){.width = field->width, .height = field->height},
                        field->initial, "    ");
    }
    // Every member was written after a comma, and the first one's becomes the opening brace.
    if (out->text.length == start) {
        sil_append(out, "{}");
    } else {
        out->text.chars[start] = '{';
        sil_append(out, "\n  }");
    }
    return ok;
}
