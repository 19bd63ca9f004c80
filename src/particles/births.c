// The birth records of WORLD space.
#include "particles/state.h"

#include "core/host.h"

bool sil_resize_records(sil_records *records, uint32_t count, const sil_host *host) {
    if (count > records->capacity) {
        float *const memory = sil_allocate(host, count, 2 * sizeof(float));
        if (memory == NULL) {
            return false;
        }
        sil_release(host, records->x);
        *records = (sil_records){.x = memory, .y = memory + count, .capacity = count};
    }
    records->count = count;
    return true;
}

void sil_fill_records(sil_records *records, sil_vec2 position) {
    for (uint32_t slot = 0; slot < records->count; slot++) {
        records->x[slot] = position.x;
        records->y[slot] = position.y;
    }
}

int64_t sil_capture_births(sil_system *system, const sil_step *step, int64_t first) {
    const sil_schedule schedule = system->plan.schedule;
    const sil_records records = system->records;
    const sil_births in_slots = sil_births_in_slots(&schedule, step->time);
    int64_t birth = first > in_slots.first ? first : in_slots.first;
    for (uint32_t slot = (uint32_t)(birth % records.count); birth < in_slots.end; birth++) {
        const sil_vec2 position = sil_emitter_at(step, sil_birth_time(&schedule, birth));
        records.x[slot] = position.x;
        records.y[slot] = position.y;
        slot = slot + 1 < records.count ? slot + 1 : 0;
    }
    return in_slots.end;
}
