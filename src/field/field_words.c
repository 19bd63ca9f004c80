#include "field/field_words.h"

#include <math.h>

#include "core/host.h"
#include "field/settings.h"
#include "field/state.h"

enum { CELLS_PER_WORD = 64 };

// The bits of one word of the terrain.
enum { HAS_LEDGER = 1, HAS_CHEMISTRY = 2 };

// The first species' accounts before this one are saved with or without chemistry.
enum { EARLY_ACCOUNTS = SIL_REACTED };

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

static void put_doubles(sil_writer *writer, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sil_put_double(writer, values[i]);
    }
}

static void unpack_doubles(sil_reader words, double *values) {
    for (size_t i = 0; words.size > 0; i++) {
        values[i] = sil_take_double(&words);
    }
}

static void put_accounts(sil_writer *writer, const sil_field *field, size_t species, int first,
                         int end) {
    for (int i = first; field->def.keeps_ledger && i < end; i++) {
        sil_put_double(writer, field->states[species].accounts[i].sum);
        sil_put_double(writer, field->states[species].accounts[i].excess);
    }
}

static sil_reader take_accounts(sil_reader *reader, const sil_field_def *def, uint64_t count) {
    const sil_reader accounts = sil_take_words(reader, def->keeps_ledger ? 2 * count : 0);
    for (sil_reader numbers = accounts; numbers.size > 0;) {
        const double number = sil_take_double(&numbers);
        reader->failed |= !isfinite(number);
    }
    return accounts;
}

static sil_reader take_cells(sil_reader *reader, const sil_field_def *def) {
    const sil_reader words = sil_take_words(reader, sil_cell_count(def));
    double mass = 0;
    for (sil_reader cells = words; cells.size > 0;) {
        const double cell = sil_take_double(&cells);
        reader->failed |= signbit(cell) != 0;
        mass += cell;
    }
    // Rounding may have carried a mass that began at the limit a little past it.
    reader->failed |= !(mass <= 1.001 * SIL_MAX_INITIAL_MASS);
    return words;
}

void sil_put_field(sil_writer *writer, const sil_field *field) {
    sil_put_field_def(writer, &field->def);
    put_doubles(writer, sil_field_get_cells(field), sil_cell_count(&field->def));
}

bool sil_take_field(sil_reader *reader, sil_saved_field *saved, sil_error *error) {
    *saved = (sil_saved_field){.def = sil_default_field_def()};
    sil_take_by_table(reader, &sil_field_table, &saved->def, 1);
    if (!sil_validate_field_def(&saved->def, error)) {
        return false;
    }
    saved->states[0].cells = take_cells(reader, &saved->def);
    return !reader->failed || SIL_FAIL(error, "the field's cells are malformed");
}

static bool has_chemistry(const sil_saved_field *saved) {
    return sil_has_chemistry(&saved->def) || saved->diffusion_grid.size > 0;
}

bool sil_saved_field_fits(const sil_field *field, const sil_saved_field *saved) {
    const sil_field_def *const def = &saved->def;
    return field->def.width == def->width && field->def.height == def->height &&
           field->def.keeps_ledger == def->keeps_ledger && !sil_needs_terrain(&field->def) &&
           !sil_needs_terrain(def) && saved->solid.size == 0 && !sil_has_chemistry(&field->def) &&
           !has_chemistry(saved) && field->def.advection == def->advection;
}

void sil_adopt_field(sil_field *field, const sil_saved_field *saved) {
    sil_field_def def = saved->def;
    def.host = field->def.host;
    sil_adopt_field_def(field, &def);
    field->stop = saved->stop;
    for (size_t species = 0; species < sil_species_count(&def); species++) {
        sil_saved_species from = saved->states[species];
        sil_species_state *const state = &field->states[species];
        for (int i = 0; i < SIL_ACCOUNTS; i++) {
            sil_reader *const words = i < EARLY_ACCOUNTS ? &from.accounts : &from.reacted;
            state->accounts[i].sum = sil_take_double(words);
            state->accounts[i].excess = sil_take_double(words);
        }
        unpack_doubles(from.cells, state->grid.sweep.cells);
    }
}

bool sil_is_plain_field(const sil_field *field) {
    const sil_field_def *const def = &field->def;
    sil_writer named = {0};
    sil_put_some_settings(&named, &sil_flow_table, &def->flow, SIL_SAVED_BY_NAME,
                          SIL_SAVED_BY_NAME);
    return !sil_needs_terrain(def) && def->flow.key_count == 0 && !def->keeps_ledger &&
           named.size == 0 && !sil_has_chemistry(def);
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

static bool walls_are_empty(const sil_saved_field *saved, sil_reader cells) {
    bool empty = true;
    for (sil_reader solid = saved->solid; solid.size > 0;) {
        const uint64_t word = sil_take_word(&solid);
        for (int i = 0; i < CELLS_PER_WORD && cells.size > 0; i++) {
            empty &= sil_take_word(&cells) == 0 || (word >> i & 1) == 0;
        }
    }
    return empty;
}

void sil_put_species(sil_writer *writer, const sil_species *species, size_t count) {
    sil_put_word(writer, count);
    for (size_t i = 0; i < count; i++) {
        sil_put_by_table(writer, &sil_species_table, &species[i], 1);
        sil_put_vec2(writer, (sil_vec2){species[i].color.r, species[i].color.g});
        sil_put_vec2(writer, (sil_vec2){species[i].color.b, species[i].color.a});
    }
}

size_t sil_take_species(sil_reader *reader, sil_species *species) {
    const size_t count = (size_t)sil_take_at_most(reader, SIL_MAX_SPECIES);
    for (size_t i = 0; i < count; i++) {
        species[i] = sil_default_species(i);
        sil_take_by_table(reader, &sil_species_table, &species[i], 1);
        const sil_vec2 red_green = sil_take_vec2(reader);
        const sil_vec2 blue_alpha = sil_take_vec2(reader);
        species[i].color = (sil_color){red_green.x, red_green.y, blue_alpha.x, blue_alpha.y};
    }
    return count;
}

// A side of a reaction is one word, with a byte for each species.
_Static_assert(SIL_MAX_SPECIES == 8, "more species need a new format");

static void put_counts(sil_writer *writer, const int32_t *counts) {
    uint64_t word = 0;
    for (int i = 0; i < SIL_MAX_SPECIES; i++) {
        word |= (uint64_t)(uint8_t)counts[i] << 8 * i;
    }
    sil_put_word(writer, word);
}

static void take_counts(sil_reader *reader, int32_t *counts) {
    const uint64_t word = sil_take_word(reader);
    for (int i = 0; i < SIL_MAX_SPECIES; i++) {
        counts[i] = (uint8_t)(word >> 8 * i);
    }
}

void sil_put_reactions(sil_writer *writer, const sil_reaction *reactions, size_t count) {
    sil_put_word(writer, count);
    for (size_t i = 0; i < count; i++) {
        sil_put_by_table(writer, &sil_reaction_table, &reactions[i], 1);
        put_counts(writer, reactions[i].from);
        put_counts(writer, reactions[i].to);
    }
}

size_t sil_take_reactions(sil_reader *reader, sil_reaction *reactions) {
    const size_t count = (size_t)sil_take_at_most(reader, SIL_MAX_REACTIONS);
    for (size_t i = 0; i < count; i++) {
        sil_take_by_table(reader, &sil_reaction_table, &reactions[i], 1);
        take_counts(reader, reactions[i].from);
        take_counts(reader, reactions[i].to);
    }
    return count;
}

static void put_any_grid(sil_writer *writer, const sil_field_def *def, const double *grid) {
    sil_put_word(writer, grid != NULL);
    put_doubles(writer, grid, grid != NULL ? sil_cell_count(def) : 0);
}

static sil_reader take_any_grid(sil_reader *reader, const sil_field_def *def) {
    const bool is_there = sil_take_bool(reader);
    return sil_take_words(reader, is_there ? sil_cell_count(def) : 0);
}

static void put_chemistry(sil_writer *writer, const sil_field *field) {
    const sil_field_def *const def = &field->def;
    sil_put_species(writer, def->species, def->species_count);
    sil_put_reactions(writer, def->reactions, def->reaction_count);
    put_any_grid(writer, def, def->diffusion_grid);
    for (size_t i = 0; i < sil_species_count(def); i++) {
        put_any_grid(writer, def, field->states[i].diffusion_grid);
        if (i > 0) {
            put_doubles(writer, sil_field_get_species_cells(field, i), sil_cell_count(def));
        }
        put_accounts(writer, field, i, i > 0 ? 0 : EARLY_ACCOUNTS, SIL_ACCOUNTS);
    }
    sil_put_word(writer, (uint64_t)field->stop.cause);
    sil_put_word(writer, field->stop.reaction);
    sil_put_word(writer, field->stop.cell);
    sil_put_word(writer, field->stop.tick);
}

static bool take_chemistry(sil_reader *reader, sil_saved_field *saved, sil_error *error) {
    sil_field_def *const def = &saved->def;
    def->species = saved->species;
    def->species_count = sil_take_species(reader, saved->species);
    def->reactions = saved->reactions;
    def->reaction_count = sil_take_reactions(reader, saved->reactions);
    saved->diffusion_grid = take_any_grid(reader, def);
    for (size_t i = 0; i < sil_species_count(def); i++) {
        sil_saved_species *const state = &saved->states[i];
        state->diffusion_grid = take_any_grid(reader, def);
        reader->failed |= state->diffusion_grid.size > 0 && def->species_count == 0;
        if (i > 0) {
            state->cells = take_cells(reader, def);
            state->accounts = take_accounts(reader, def, EARLY_ACCOUNTS);
            reader->failed |= !walls_are_empty(saved, state->cells);
        }
        state->reacted = take_accounts(reader, def, SIL_ACCOUNTS - EARLY_ACCOUNTS);
    }
    saved->stop.cause = (sil_stop_cause)sil_take_at_most(reader, SIL_TOO_MANY_SUBSTEPS);
    saved->stop.reaction = (size_t)sil_take_at_most(reader, SIL_MAX_REACTIONS);
    saved->stop.cell = (size_t)sil_take_at_most(reader, sil_cell_count(def) - 1);
    saved->stop.tick = sil_take_word(reader);
    if (reader->failed || !has_chemistry(saved) ||
        (saved->stop.cause != SIL_NOT_STOPPED && saved->stop.reaction >= def->reaction_count)) {
        return SIL_FAIL(error, "the field's species or reactions are malformed");
    }
    // The rest is checked with the diffusion grids, once they have been unpacked.
    return sil_check_chemistry(def, error) || SIL_FAIL_UNDER(error, "field.");
}

void sil_put_terrain(sil_writer *writer, const sil_field *field) {
    const sil_field_def *const def = &field->def;
    sil_put_by_table(writer, &sil_edges_table, &def->edges, 1);
    sil_put_by_table(writer, &sil_flow_table, &def->flow, 1);
    sil_put_wind_keys(writer, &def->flow);
    sil_put_word(writer, (def->keeps_ledger ? HAS_LEDGER : 0U) |
                             (sil_has_chemistry(def) ? HAS_CHEMISTRY : 0U));
    put_accounts(writer, field, 0, 0, EARLY_ACCOUNTS);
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
    if (sil_has_chemistry(def)) {
        put_chemistry(writer, field);
    }
}

bool sil_take_terrain(sil_reader *reader, sil_saved_field *saved, sil_error *error) {
    sil_field_def *const def = &saved->def;
    sil_take_by_table(reader, &sil_edges_table, &def->edges, 1);
    sil_take_by_table(reader, &sil_flow_table, &def->flow, 1);
    sil_take_wind_keys(reader, &def->flow);
    const uint64_t parts = sil_take_at_most(reader, HAS_LEDGER | HAS_CHEMISTRY);
    def->keeps_ledger = (parts & HAS_LEDGER) != 0;
    saved->states[0].accounts = take_accounts(reader, def, EARLY_ACCOUNTS);
    const size_t mask_words = (sil_cell_count(def) + CELLS_PER_WORD - 1) / CELLS_PER_WORD;
    const bool has_walls = sil_take_bool(reader);
    saved->solid = sil_take_words(reader, has_walls ? mask_words : 0);
    saved->settled = sil_take_words(reader, def->flow.around_walls ? mask_words : 0);
    saved->faces = sil_take_words(reader, given_face_count(def));
    if (reader->failed || !walls_are_empty(saved, saved->states[0].cells)) {
        return SIL_FAIL(error, "the field's walls, wind or ledger are malformed");
    }
    if ((parts & HAS_CHEMISTRY) != 0) {
        return take_chemistry(reader, saved, error);
    }
    // Given faces are checked once they have been unpacked.
    return def->flow.type == SIL_FLOW_FACES || sil_validate_field_def(def, error);
}

static sil_field *create_with_terrain(const sil_saved_field *saved, sil_field_def def,
                                      sil_error *error) {
    const sil_host *const host = &def.host;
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
            unpack_doubles(saved->faces, faces);
            def.flow.faces_x = faces;
            def.flow.faces_z = faces + sil_x_face_count(&lattice);
        }
        field = sil_create_settled_field(&def, masks + cells, error);
    }
    sil_release(host, masks);
    sil_release(host, faces);
    return field;
}

// Empty words give NULL. Fails when out of memory.
static bool unpack_any_grid(sil_reader words, const sil_field_def *def, double **grid) {
    *grid = words.size > 0 ? sil_allocate(&def->host, sil_cell_count(def), sizeof **grid) : NULL;
    if (*grid != NULL) {
        unpack_doubles(words, *grid);
    }
    return *grid != NULL || words.size == 0;
}

sil_field *sil_create_saved_field(const sil_saved_field *saved, const sil_host *host,
                                  sil_error *error) {
    sil_field_def def = saved->def;
    def.host = *host;
    sil_species species[SIL_MAX_SPECIES];
    double *grids[SIL_MAX_SPECIES] = {NULL};
    double *shared = NULL;
    bool is_unpacked = unpack_any_grid(saved->diffusion_grid, &def, &shared);
    for (size_t i = 0; i < def.species_count && is_unpacked; i++) {
        is_unpacked = unpack_any_grid(saved->states[i].diffusion_grid, &def, &grids[i]);
        species[i] = saved->species[i];
        species[i].diffusion_grid = grids[i];
    }
    def.species = species;
    def.diffusion_grid = shared;
    sil_field *const field = is_unpacked ? create_with_terrain(saved, def, error) : NULL;
    if (!is_unpacked) {
        sil_set_error_as(error, SIL_ERROR_MEMORY, "out of memory for the field's diffusion grids");
    }
    for (size_t i = 0; i < SIL_MAX_SPECIES; i++) {
        sil_release(host, grids[i]);
    }
    sil_release(host, shared);
    return field;
}
