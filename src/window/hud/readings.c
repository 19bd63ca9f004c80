#include "window/hud/readings.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/host.h"

static sil_particle_counts count_scene(const sil_scene *scene) {
    sil_particle_counts counts = {0};
    for (size_t index = 0; scene != NULL && index < sil_scene_get_system_count(scene); index++) {
        const sil_system *system = sil_scene_get_system(scene, index);
        counts.living += sil_get_living_count(system);
        for (int emitter = 0; emitter < sil_get_emitter_count(system); emitter++) {
            counts.slots += sil_get_slot_count(system, emitter);
        }
        counts.state_bytes += sil_get_state_bytes(system);
    }
    return counts;
}

void sil_take_readings(sil_readings *readings, const sil_simulation_state *simulation) {
    for (size_t space = 0; space < SIL_COUNT_OF(readings->counts); space++) {
        readings->counts[space] = count_scene(simulation->compared[space]);
    }
    readings->mass = sil_field_get_mass(sil_scene_get_field(simulation->scene));
}

sil_figure sil_count_figure(uint64_t count) {
    char digits[21];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    sil_figure figure = {0};
    char *next = figure.text;
    for (int index = 0; index < length; index++) {
        if (index > 0 && (length - index) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = digits[index];
    }
    return figure;
}

const char *sil_bytes_figure(uint64_t bytes, sil_figure *figure) {
    if (bytes < 100000) {
        *figure = sil_count_figure(bytes);
        return "B";
    }
    const bool mega = bytes >= 1000000;
    *figure = sil_amount_figure((double)bytes / (mega ? 1e6 : 1e3));
    return mega ? "MB" : "kB";
}

sil_figure sil_amount_figure(double amount) {
    sil_figure figure;
    snprintf(figure.text, sizeof figure.text, amount < 1e4 ? "%.1f" : "%.1e", amount);
    return figure;
}
