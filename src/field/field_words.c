#include "field/field_words.h"

#include "field/settings.h"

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
