#include "particles/system/record_words.h"

#include "sillage/system.h"

// The columns in use, and then NULL to fill a last word.
typedef struct packing {
    float *columns[SIL_COLUMN_COUNT + 1];
    int count;
} packing;

static packing packing_of(const sil_records *records) {
    packing used = {.count = 0};
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        if (records->columns[column] != NULL) {
            used.columns[used.count++] = records->columns[column];
        }
    }
    return used;
}

void sil_put_records(sil_writer *writer, const sil_records *records) {
    const packing used = packing_of(records);
    for (uint32_t slot = 0; slot < records->count; slot++) {
        for (int i = 0; i < used.count; i += 2) {
            const float second = i + 1 < used.count ? used.columns[i + 1][slot] : 0;
            sil_put_vec2(writer, (sil_vec2){used.columns[i][slot], second});
        }
        if (records->born != NULL) {
            sil_put_double(writer, records->born[slot]);
        }
    }
}

void sil_take_records(sil_reader *reader, const sil_records *records) {
    const packing used = packing_of(records);
    for (uint32_t slot = 0; slot < records->count; slot++) {
        for (int i = 0; i < used.count; i += 2) {
            const sil_vec2 pair = sil_take_vec2(reader);
            used.columns[i][slot] = pair.x;
            if (i + 1 < used.count) {
                used.columns[i + 1][slot] = pair.y;
            }
        }
        if (records->born != NULL) {
            records->born[slot] = sil_take_double(reader);
        }
    }
}

static bool is_within(float value, sil_range limits) {
    return value >= limits.min && value <= limits.max;
}

void sil_check_records(sil_reader *reader, const sil_desc *desc, uint32_t count) {
    const float largest = (float)SIL_MAX_COORDINATE;
    sil_range limits[SIL_COLUMN_COUNT + 1] = {{0, 0}};
    int used = 0;
    for (int column = 0; column < SIL_COLUMN_COUNT; column++) {
        if (sil_needs_column(desc, (sil_column)column)) {
            limits[used++] = column == SIL_COLUMN_SCALE ? (sil_range){0, SIL_MAX_SCALE}
                                                        : (sil_range){-largest, largest};
        }
    }
    const bool has_born = sil_emits_by_distance(desc);
    for (uint32_t slot = 0; (used > 0 || has_born) && slot < count && !reader->failed; slot++) {
        for (int i = 0; i < used; i += 2) {
            const sil_vec2 pair = sil_take_vec2(reader);
            reader->failed |= !is_within(pair.x, limits[i]) || !is_within(pair.y, limits[i + 1]);
        }
        const double born = has_born ? sil_take_double(reader) : 0;
        reader->failed |= !(born >= 0 && born <= SIL_MAX_SECONDS * SIL_CLOCK_RATE);
    }
}
