#include "field/field_words.h"

#include "core/error.h"
#include "field/settings.h"
#include "field/state.h"

#include <math.h>

void sil_put_climate(sil_writer *writer, const sil_climate *climate) {
    const sil_climate resolved = sil_resolve_climate(climate);
    sil_put_word(writer, resolved.from_humidity);
    sil_put_double(writer, resolved.humidity);
    sil_put_double(writer, resolved.diffusion);
    sil_put_double(writer, resolved.decay);
    sil_put_double(writer, resolved.wind_x);
    sil_put_double(writer, resolved.wind_z);
}

sil_climate sil_take_climate(sil_reader *reader) {
    sil_climate climate = {.from_humidity = sil_take_bool(reader)};
    climate.humidity = sil_take_double(reader);
    climate.diffusion = sil_take_double(reader);
    climate.decay = sil_take_double(reader);
    climate.wind_x = sil_take_double(reader);
    climate.wind_z = sil_take_double(reader);
    return climate;
}

void sil_put_field_def(sil_writer *writer, const sil_field_def *def) {
    sil_put_word(writer, (uint64_t)def->width);
    sil_put_word(writer, (uint64_t)def->height);
    sil_put_double(writer, def->spacing);
    sil_put_double(writer, def->tick_duration);
    sil_put_climate(writer, &def->climate);
    sil_put_double(writer, def->deposit_amount);
    sil_put_double(writer, def->capacity);
}

sil_field_def sil_take_field_def(sil_reader *reader) {
    sil_field_def def = sil_default_field_def();
    def.width = (int32_t)sil_take_at_most(reader, SIL_MAX_CELLS);
    def.height = (int32_t)sil_take_at_most(reader, SIL_MAX_CELLS);
    def.spacing = sil_take_double(reader);
    def.tick_duration = sil_take_double(reader);
    def.climate = sil_take_climate(reader);
    def.deposit_amount = sil_take_double(reader);
    def.capacity = sil_take_double(reader);
    return def;
}

void sil_put_field(sil_writer *writer, const sil_field *field) {
    sil_put_field_def(writer, &field->def);
    const double *const cells = sil_field_get_cells(field);
    for (size_t i = 0; i < sil_cell_count(&field->def); i++) {
        sil_put_double(writer, cells[i]);
    }
}

bool sil_take_field(sil_reader *reader, sil_saved_field *saved, sil_error *error) {
    *saved = (sil_saved_field){.def = sil_take_field_def(reader)};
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
