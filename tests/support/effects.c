#include "support/effects.h"

#include <stdio.h>
#include <stdlib.h>

bool has_seed(uint64_t seed, uint64_t count) {
    const char *const asked = getenv("TEST_SEEDS");
    if (asked == NULL) {
        return seed < count;
    }
    fprintf(stderr, "seed %lu\n", (unsigned long)seed);
    return seed < strtoull(asked, NULL, 10);
}

sil_system *start_effect(const sil_effect *effect, uint64_t seed) {
    sil_system_def def = sil_default_system_def();
    def.seed = seed;
    sil_system *system = sil_create_system(&def);
    assert_true(sil_play_effect(system, effect, 0, ORIGIN));
    return system;
}

particles effect_at(const sil_effect *effect, double time) {
    sil_system *system = start_effect(effect, 0);
    assert_true(sil_update(system, time, ORIGIN));
    const particles list = current_particles(system);
    sil_destroy_system(system);
    return list;
}

particles of_emitter(particles list, int emitter) {
    while (list.count > 0 && list.at[0].emitter != emitter) {
        list.at++;
        list.count--;
    }
    while (list.count > 0 && list.at[list.count - 1].emitter != emitter) {
        list.count--;
    }
    return list;
}

sil_range exactly(float value) {
    return (sil_range){value, value};
}

sil_desc burst_of(int count, float seconds) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(count);
    desc.lifetime = exactly(seconds);
    return desc;
}

sil_desc *add_burst(sil_effect *effect, const char *name, int count, float seconds) {
    sil_desc *const desc = sil_add_emitter(effect, name, NULL);
    assert_non_null(desc);
    desc->emission = sil_burst(count);
    desc->lifetime = exactly(seconds);
    return desc;
}

bool has_parent(const sil_desc *desc) {
    return desc->on_death[0] != '\0' || desc->follow[0] != '\0';
}

static uint64_t with_bytes(uint64_t hash, const void *memory, size_t size) {
    const uint8_t *const bytes = memory;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001b3U;
    }
    return hash;
}

uint64_t hash_of_quads(const sil_system *system, float alpha) {
    uint64_t hash = 1;
    sil_quads quads;
    for (int index = 0; index < sil_get_block_count(system); index++) {
        sil_build_quads(system, index, alpha, sil_default_view(), &quads);
        for (int i = 0; i < 4 * quads.count; i++) {
            hash = with_bytes(hash, &quads.positions[i], sizeof(sil_vec2));
            hash = with_bytes(hash, &quads.colors[i], sizeof(sil_rgba8));
            hash = with_bytes(hash, &quads.uvs[i], sizeof(sil_vec2));
        }
    }
    return hash;
}
