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

void sil_capture_births(sil_system *system) {
    const sil_schedule *const schedule = &system->plan.schedule;
    const sil_step step = system->step;
    const sil_births in_slots = sil_births_in_slots(schedule, step.time);
    const int64_t first_new = sil_births_by(schedule, step.previous_time);
    const int64_t first = first_new > in_slots.first ? first_new : in_slots.first;

    uint32_t slot = (uint32_t)(first % system->records.count);
    for (int64_t birth = first; birth < in_slots.end; birth++) {
        const sil_vec2 position = sil_emitter_at(&step, sil_birth_time(schedule, birth));
        system->records.x[slot] = position.x;
        system->records.y[slot] = position.y;
        slot = slot + 1 < system->records.count ? slot + 1 : 0;
    }
}
