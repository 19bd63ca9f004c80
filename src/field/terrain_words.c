#include "field/terrain_words.h"

#include <math.h>

#include "core/error.h"
#include "core/host.h"
#include "field/settings.h"
#include "field/state.h"

enum { CELLS_A_WORD = 64 };

bool sil_is_plain_field(const sil_field *field) {
    const sil_field_def *const def = &field->def;
    return !sil_needs_terrain(def) && def->flow.key_count == 0 && !def->keeps_ledger;
}

static void put_mask(sil_writer *writer, const uint8_t *mask, size_t count) {
    for (size_t first = 0; first < count; first += CELLS_A_WORD) {
        uint64_t word = 0;
        for (size_t i = 0; i < CELLS_A_WORD && first + i < count; i++) {
            word |= (uint64_t)mask[first + i] << i;
        }
        sil_put_word(writer, word);
    }
}

static void unpack_mask(sil_reader words, uint8_t *mask, size_t count) {
    uint64_t word = 0;
    for (size_t i = 0; i < count; i++) {
        word = i % CELLS_A_WORD == 0 ? sil_take_word(&words) : word >> 1;
        mask[i] = word & 1;
    }
}

static void put_flow(sil_writer *writer, const sil_flow *flow) {
    sil_put_word(writer, (uint64_t)flow->type);
    sil_put_double(writer, flow->x);
    sil_put_double(writer, flow->z);
    sil_put_double(writer, flow->radius);
    sil_put_double(writer, flow->strength);
    sil_put_word(writer, flow->repeats);
    sil_put_word(writer, flow->around_walls);
    sil_put_word(writer, (uint64_t)flow->key_count);
    for (int i = 0; i < flow->key_count; i++) {
        sil_put_double(writer, flow->keys[i].time);
        sil_put_double(writer, flow->keys[i].x);
        sil_put_double(writer, flow->keys[i].z);
    }
}

static void take_flow(sil_reader *reader, sil_flow *flow) {
    flow->type = (sil_flow_type)sil_take_at_most(reader, SIL_FLOW_FACES);
    flow->x = sil_take_double(reader);
    flow->z = sil_take_double(reader);
    flow->radius = sil_take_double(reader);
    flow->strength = sil_take_double(reader);
    flow->repeats = sil_take_bool(reader);
    flow->around_walls = sil_take_bool(reader);
    flow->key_count = (int32_t)sil_take_at_most(reader, SIL_MAX_WIND_KEYS);
    for (int i = 0; i < flow->key_count; i++) {
        flow->keys[i].time = sil_take_double(reader);
        flow->keys[i].x = sil_take_double(reader);
        flow->keys[i].z = sil_take_double(reader);
    }
}

static size_t given_face_count(const sil_field_def *def) {
    const sil_lattice lattice = sil_lattice_of(def);
    return def->flow.type == SIL_FLOW_FACES ? (size_t)sil_face_count(&lattice) : 0;
}

void sil_put_terrain(sil_writer *writer, const sil_field *field) {
    const sil_field_def *const def = &field->def;
    sil_put_word(writer, (uint64_t)def->edges.left);
    sil_put_word(writer, (uint64_t)def->edges.right);
    sil_put_word(writer, (uint64_t)def->edges.bottom);
    sil_put_word(writer, (uint64_t)def->edges.top);
    put_flow(writer, &def->flow);
    sil_put_word(writer, def->keeps_ledger);
    for (int i = 0; def->keeps_ledger && i < SIL_ACCOUNTS; i++) {
        sil_put_double(writer, field->accounts[i].sum);
        sil_put_double(writer, field->accounts[i].excess);
    }
    sil_put_word(writer, def->solid != NULL);
    if (def->solid != NULL) {
        put_mask(writer, def->solid, sil_cell_count(def));
    }
    if (def->flow.around_walls) {
        put_mask(writer, field->terrain->projector.solid, sil_cell_count(def));
    }
    for (size_t i = 0; i < given_face_count(def); i++) {
        sil_put_double(writer, field->terrain->pattern[i]);
    }
}

static sil_edge_type take_edge(sil_reader *reader) {
    return (sil_edge_type)sil_take_at_most(reader, SIL_EDGE_WRAP);
}

static bool walls_are_empty(const sil_saved_field *saved) {
    sil_reader cells = saved->cells;
    bool empty = true;
    for (sil_reader solid = saved->solid; solid.size > 0;) {
        const uint64_t word = sil_take_word(&solid);
        for (int i = 0; i < CELLS_A_WORD && cells.size > 0; i++) {
            empty &= sil_take_word(&cells) == 0 || (word >> i & 1) == 0;
        }
    }
    return empty;
}

bool sil_take_terrain(sil_reader *reader, sil_saved_field *saved, sil_error *error) {
    sil_field_def *const def = &saved->def;
    def->edges.left = take_edge(reader);
    def->edges.right = take_edge(reader);
    def->edges.bottom = take_edge(reader);
    def->edges.top = take_edge(reader);
    take_flow(reader, &def->flow);
    def->keeps_ledger = sil_take_bool(reader);
    saved->accounts = sil_take_words(reader, def->keeps_ledger ? 2 * SIL_ACCOUNTS : 0);
    for (sil_reader numbers = saved->accounts; numbers.size > 0;) {
        const double number = sil_take_double(&numbers);
        reader->failed |= !isfinite(number);
    }
    const size_t mask_words = (sil_cell_count(def) + CELLS_A_WORD - 1) / CELLS_A_WORD;
    const bool has_walls = sil_take_bool(reader);
    saved->solid = sil_take_words(reader, has_walls ? mask_words : 0);
    saved->settled = sil_take_words(reader, def->flow.around_walls ? mask_words : 0);
    saved->faces = sil_take_words(reader, given_face_count(def));
    if (reader->failed || !walls_are_empty(saved)) {
        return SIL_FAIL(error, "the field's walls, wind or ledger are malformed");
    }
    // Given faces are checked once they have been unpacked.
    return def->flow.type == SIL_FLOW_FACES || sil_validate_field_def(def, error);
}

sil_field *sil_create_saved_field(const sil_saved_field *saved, const sil_host *host,
                                  sil_error *error) {
    sil_field_def def = saved->def;
    def.host = *host;
    if (saved->solid.size == 0 && !sil_needs_terrain(&def)) {
        return sil_create_field(&def, error);
    }
    const size_t cells = sil_cell_count(&def);
    const sil_lattice lattice = sil_lattice_of(&def);
    uint8_t *const masks = sil_allocate(host, 2, cells);
    double *const faces = sil_allocate(host, given_face_count(&def), sizeof *faces);
    sil_field *field = NULL;
    if (masks == NULL || faces == NULL) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the field's walls and wind");
    } else {
        unpack_mask(saved->solid, masks, cells);
        unpack_mask(saved->settled, masks + cells, cells);
        def.solid = masks;
        if (def.flow.type == SIL_FLOW_FACES) {
            sil_reader speeds = saved->faces;
            for (size_t i = 0; speeds.size > 0; i++) {
                faces[i] = sil_take_double(&speeds);
            }
            def.flow.faces_x = faces;
            def.flow.faces_z = faces + sil_x_face_count(&lattice);
        }
        field = sil_create_settled_field(&def, masks + cells, error);
    }
    sil_release(host, masks);
    sil_release(host, faces);
    return field;
}
