#include "field/field_words.h"

#include <math.h>

#include "core/host.h"
#include "field/settings.h"
#include "field/state.h"

enum { CELLS_PER_WORD = 64 };

void sil_put_climate(sil_writer *writer, const sil_climate *climate) {
    const sil_climate resolved = sil_resolve_climate(climate);
    sil_put_by_table(writer, &sil_climate_table, &resolved, 1);
}

sil_climate sil_take_climate(sil_reader *reader) {
    sil_climate climate = {0};
    sil_take_by_table(reader, &sil_climate_table, &climate, 1);
    return climate;
}

void sil_put_field_def(sil_writer *writer, const sil_field_def *def) {
    sil_field_def resolved = *def;
    resolved.climate = sil_resolve_climate(&def->climate);
    sil_put_by_table(writer, &sil_field_table, &resolved, 1);
}

void sil_put_wind_keys(sil_writer *writer, const sil_flow *flow) {
    sil_put_word(writer, (uint64_t)flow->key_count);
    sil_put_by_table(writer, &sil_wind_key_table, flow->keys, (size_t)flow->key_count);
}

void sil_take_wind_keys(sil_reader *reader, sil_flow *flow) {
    flow->key_count = (int32_t)sil_take_at_most(reader, SIL_MAX_WIND_KEYS);
    sil_take_by_table(reader, &sil_wind_key_table, flow->keys, (size_t)flow->key_count);
}

void sil_put_field(sil_writer *writer, const sil_field *field) {
    sil_put_field_def(writer, &field->def);
    const double *const cells = sil_field_get_cells(field);
    for (size_t i = 0; i < sil_cell_count(&field->def); i++) {
        sil_put_double(writer, cells[i]);
    }
}

bool sil_take_field(sil_reader *reader, sil_saved_field *saved, sil_error *error) {
    *saved = (sil_saved_field){.def = sil_default_field_def()};
    sil_take_by_table(reader, &sil_field_table, &saved->def, 1);
    if (!sil_validate_field_def(&saved->def, error)) {
        return false;
    }
    saved->cells = sil_take_words(reader, sil_cell_count(&saved->def));
    double mass = 0;
    for (sil_reader cells = saved->cells; cells.size > 0;) {
        const double cell = sil_take_double(&cells);
        reader->failed |= signbit(cell) != 0;
        mass += cell;
    }
    // Rounding may have carried a mass that began at the limit a little past it.
    return (!reader->failed && mass <= 1.001 * SIL_MAX_INITIAL_MASS) ||
           SIL_FAIL(error, "the field's cells are malformed");
}

bool sil_saved_field_fits(const sil_field *field, const sil_saved_field *saved) {
    const sil_field_def *const def = &saved->def;
    return field->def.width == def->width && field->def.height == def->height &&
           field->def.keeps_ledger == def->keeps_ledger && !sil_needs_terrain(&field->def) &&
           !sil_needs_terrain(def) && saved->solid.size == 0;
}

void sil_adopt_field(sil_field *field, const sil_saved_field *saved) {
    sil_field_def def = saved->def;
    def.host = field->def.host;
    sil_adopt_field_def(field, &def);
    sil_reader accounts = saved->accounts;
    for (int i = 0; i < SIL_ACCOUNTS; i++) {
        field->accounts[i].sum = sil_take_double(&accounts);
        field->accounts[i].excess = sil_take_double(&accounts);
    }
    sil_reader cells = saved->cells;
    for (size_t i = 0; i < sil_cell_count(&def); i++) {
        field->grid.sweep.cells[i] = sil_take_double(&cells);
    }
}

bool sil_is_plain_field(const sil_field *field) {
    const sil_field_def *const def = &field->def;
    sil_writer named = {0};
    sil_put_some_settings(&named, &sil_flow_table, &def->flow, SIL_SAVED_BY_NAME,
                          SIL_SAVED_BY_NAME);
    return !sil_needs_terrain(def) && def->flow.key_count == 0 && !def->keeps_ledger &&
           named.size == 0;
}

static void put_mask(sil_writer *writer, const uint8_t *mask, size_t count) {
    for (size_t first = 0; first < count; first += CELLS_PER_WORD) {
        uint64_t word = 0;
        for (size_t i = 0; i < CELLS_PER_WORD && first + i < count; i++) {
            word |= (uint64_t)mask[first + i] << i;
        }
        sil_put_word(writer, word);
    }
}

static void unpack_mask(sil_reader words, uint8_t *mask, size_t count) {
    uint64_t word = 0;
    for (size_t i = 0; i < count; i++) {
        word = i % CELLS_PER_WORD == 0 ? sil_take_word(&words) : word >> 1;
        mask[i] = word & 1;
    }
}

static size_t given_face_count(const sil_field_def *def) {
    const sil_lattice lattice = sil_lattice_of(def);
    return def->flow.type == SIL_FLOW_FACES ? (size_t)sil_face_count(&lattice) : 0;
}

void sil_put_terrain(sil_writer *writer, const sil_field *field) {
    const sil_field_def *const def = &field->def;
    sil_put_by_table(writer, &sil_edges_table, &def->edges, 1);
    sil_put_by_table(writer, &sil_flow_table, &def->flow, 1);
    sil_put_wind_keys(writer, &def->flow);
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

static bool walls_are_empty(const sil_saved_field *saved) {
    sil_reader cells = saved->cells;
    bool empty = true;
    for (sil_reader solid = saved->solid; solid.size > 0;) {
        const uint64_t word = sil_take_word(&solid);
        for (int i = 0; i < CELLS_PER_WORD && cells.size > 0; i++) {
            empty &= sil_take_word(&cells) == 0 || (word >> i & 1) == 0;
        }
    }
    return empty;
}

bool sil_take_terrain(sil_reader *reader, sil_saved_field *saved, sil_error *error) {
    sil_field_def *const def = &saved->def;
    sil_take_by_table(reader, &sil_edges_table, &def->edges, 1);
    sil_take_by_table(reader, &sil_flow_table, &def->flow, 1);
    sil_take_wind_keys(reader, &def->flow);
    def->keeps_ledger = sil_take_bool(reader);
    saved->accounts = sil_take_words(reader, def->keeps_ledger ? 2 * SIL_ACCOUNTS : 0);
    for (sil_reader numbers = saved->accounts; numbers.size > 0;) {
        const double number = sil_take_double(&numbers);
        reader->failed |= !isfinite(number);
    }
    const size_t mask_words = (sil_cell_count(def) + CELLS_PER_WORD - 1) / CELLS_PER_WORD;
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
