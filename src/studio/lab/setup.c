// A header, then each list, then the runs of the two grids. Every part is a multiple of 8 bytes.
#include "studio/lab/setup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "io/json/text_builder.h"

typedef struct header {
    sil_scene_def def; // Without its pointers.
    sil_scene_notes notes;
} header;

typedef struct run {
    uint64_t count, bits;
} run;

size_t sil_count_cells(const sil_field_def *def) {
    return (size_t)def->width * (size_t)def->height;
}

static size_t padded(size_t size) {
    return (size + 7) / 8 * 8;
}

static size_t count_faces(const sil_field_def *def, int32_t extra) {
    return def->flow.type == SIL_FLOW_FACES ? sil_count_cells(def) + (size_t)extra : 0;
}

static void put(sil_text_builder *out, const void *data, size_t size) {
    if (size > 0) {
        sil_append_bytes(out, data, size);
        sil_append_bytes(out, &(uint64_t){0}, padded(size) - size);
    }
}

static uint64_t bits_at(const double *cells, const uint8_t *solid, size_t index) {
    uint64_t bits = solid != NULL && solid[index] != 0;
    if (cells != NULL) {
        memcpy(&bits, &cells[index], sizeof bits);
    }
    return bits;
}

// Of `cells`, or else of `solid`, or else of zeros.
static void put_runs(sil_text_builder *out, const double *cells, const uint8_t *solid,
                     size_t count) {
    for (size_t at = 0; at < count;) {
        run next = {0, bits_at(cells, solid, at)};
        for (; at < count && bits_at(cells, solid, at) == next.bits; at++) {
            next.count++;
        }
        put(out, &next, sizeof next);
    }
}

static void put_header(sil_text_builder *out, const sil_scene_file *scene) {
    header head;
    memset(&head, 0, sizeof head);
    memcpy(&head.def, &scene->def, sizeof head.def);
    memcpy(&head.notes, &scene->notes, sizeof head.notes);
    memset(&head.def.field.host, 0, sizeof head.def.field.host);
    head.def.field.initial = head.def.field.flow.faces_x = head.def.field.flow.faces_z = NULL;
    head.def.field.walls = NULL;
    head.def.field.wall_count = 0;
    head.def.field.solid = NULL;
    head.def.systems = NULL;
    head.def.deposits = NULL;
    head.def.sources = NULL;
    head.def.probes = NULL;
    put(out, &head, sizeof head);
}

static bool pack(const sil_scene_file *scene, const uint8_t *solid, sil_buffer *content,
                 sil_error *error) {
    const sil_scene_def *const def = &scene->def;
    const sil_field_def *const field = &def->field;
    sil_text_builder *const out = &(sil_text_builder){0};
    put_header(out, scene);
    for (size_t i = 0; i < def->system_count; i++) {
        sil_scene_system_def system;
        memcpy(&system, &def->systems[i], sizeof system);
        system.effect = NULL;
        put(out, &system, sizeof system);
    }
    put(out, scene->effects, def->system_count * sizeof *scene->effects);
    put(out, def->deposits, def->deposit_count * sizeof *def->deposits);
    put(out, def->sources, def->source_count * sizeof *def->sources);
    put(out, def->probes, def->probe_count * sizeof *def->probes);
    put(out, field->flow.faces_x, count_faces(field, field->height) * sizeof(double));
    put(out, field->flow.faces_z, count_faces(field, field->width) * sizeof(double));
    put_runs(out, field->initial, NULL, sil_count_cells(field));
    put_runs(out, NULL, solid, sil_count_cells(field));
    sil_text bytes;
    if (!sil_finish_text(out, &bytes)) {
        return SIL_FAIL_MEMORY(error, "out of memory for the scene");
    }
    sil_free_buffer(content);
    *content = (sil_buffer){bytes.chars, bytes.length};
    return true;
}

bool sil_pack_setup(const sil_scene_file *scene, sil_buffer *content, sil_error *error) {
    sil_field_def def = scene->def.field;
    if (sil_count_cells(&def) > SIL_MOST_LAB_CELLS) {
        return SIL_FAIL(error, "the field has %d by %d cells; the lab takes at most %d in all",
                        def.width, def.height, SIL_MOST_LAB_CELLS);
    }
    if (def.wall_count == 0) {
        return pack(scene, def.solid, content, error);
    }
    def.flow = (sil_flow){0};
    sil_field *const field = sil_create_field(&def, error);
    const bool ok = field != NULL && pack(scene, sil_field_get_solid(field), content, error);
    sil_destroy_field(field);
    return ok;
}

typedef struct reader {
    uint8_t *next;
    size_t left;
    bool has_failed;
} reader;

// NULL for no items, and past the end.
static void *take(reader *in, size_t count, size_t item_size) {
    in->has_failed |= count > in->left / item_size;
    if (in->has_failed || count == 0) {
        return NULL;
    }
    void *const items = in->next;
    in->next += padded(count * item_size);
    in->left -= padded(count * item_size);
    return items;
}

// Into the zeros of `cells` or else of `solid`. Returns whether there is anything else.
static bool take_runs(reader *in, double *cells, uint8_t *solid, size_t count) {
    bool has_any = false;
    for (size_t at = 0; at < count;) {
        const run *const next = take(in, 1, sizeof *next);
        if (next == NULL || next->count > count - at) {
            in->has_failed = true;
            break;
        }
        for (size_t i = 0; next->bits != 0 && i < next->count; i++) {
            if (cells != NULL) {
                memcpy(&cells[at + i], &next->bits, sizeof *cells);
            } else if (solid != NULL) {
                solid[at + i] = 1;
            }
        }
        has_any |= next->bits != 0;
        at += next->count;
    }
    return has_any;
}

static void take_parts(reader *in, sil_scene_file *scene, double *cells) {
    sil_scene_def *const def = &scene->def;
    sil_field_def *const field = &def->field;
    sil_scene_system_def *const systems = take(in, def->system_count, sizeof *systems);
    def->systems = systems;
    scene->effects = take(in, def->system_count, sizeof *scene->effects);
    for (size_t i = 0; systems != NULL && scene->effects != NULL && i < def->system_count; i++) {
        systems[i].effect = &scene->effects[i].effect;
        scene->effects[i].name[SIL_NAME_CAPACITY - 1] = '\0';
        scene->effects[i].directory[SIL_PATH_CAPACITY - 1] = '\0';
    }
    def->deposits = take(in, def->deposit_count, sizeof *def->deposits);
    def->sources = take(in, def->source_count, sizeof *def->sources);
    def->probes = take(in, def->probe_count, sizeof *def->probes);
    field->flow.faces_x = take(in, count_faces(field, field->height), sizeof(double));
    field->flow.faces_z = take(in, count_faces(field, field->width), sizeof(double));
    const size_t count = sil_count_cells(field);
    uint8_t *const solid = (uint8_t *)(cells + count);
    take_runs(in, cells, NULL, count);
    field->initial = cells;
    field->solid = take_runs(in, NULL, solid, count) ? solid : NULL;
    field->walls = NULL;
    field->wall_count = 0;
    field->host = sil_default_host();
    scene->notes.name[sizeof scene->notes.name - 1] = '\0';
    scene->notes.watch[sizeof scene->notes.watch - 1] = '\0';
}

bool sil_unpack_setup(sil_bytes content, sil_setup *setup, sil_error *error) {
    const header *const head = content.data;
    if (content.size < sizeof *head || content.size % 8 != 0 || head->def.field.width < 1 ||
        head->def.field.height < 1 || sil_count_cells(&head->def.field) > SIL_MOST_LAB_CELLS) {
        return SIL_FAIL(error, "the lab's scene is damaged");
    }
    const size_t size = content.size + sil_count_cells(&head->def.field) * (sizeof(double) + 1);
    uint8_t *const memory = calloc(size, 1);
    if (memory == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for the scene");
    }
    memcpy(memory, content.data, content.size);
    *setup = (sil_setup){.memory = {memory, size}};
    memcpy(&setup->scene.def, &head->def, sizeof head->def);
    memcpy(&setup->scene.notes, &head->notes, sizeof head->notes);
    reader in = {.next = memory + sizeof *head, .left = content.size - sizeof *head};
    take_parts(&in, &setup->scene, (double *)(memory + content.size));
    if (in.has_failed || in.left > 0) {
        sil_set_error(error, "the lab's scene is damaged");
    } else if (sil_validate_scene_def(&setup->scene.def, error)) {
        return true;
    }
    sil_free_setup(setup);
    return false;
}

void sil_free_setup(sil_setup *setup) {
    sil_free_buffer(&setup->memory);
    *setup = (sil_setup){0};
}

static bool pack_frame(const sil_scene_file *scene, sil_buffer *content) {
    sil_scene_file frame;
    memcpy(&frame, scene, sizeof frame);
    sil_field_def *const field = &frame.def.field;
    memset(&field->climate, 0, sizeof field->climate);
    memset(&field->edges, 0, sizeof field->edges);
    memset(&field->flow, 0, sizeof field->flow);
    field->initial = NULL;
    frame.def.source_count = frame.def.probe_count = 0;
    return pack(&frame, NULL, content, NULL);
}

bool sil_have_same_frame(const sil_scene_file *a, const sil_scene_file *b) {
    sil_buffer first = {0};
    sil_buffer second = {0};
    const bool are_alike = pack_frame(a, &first) && pack_frame(b, &second) &&
                           sil_same_bytes(sil_bytes_of(first), sil_bytes_of(second));
    sil_free_buffer(&first);
    sil_free_buffer(&second);
    return are_alike;
}
