#include "digest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// 64-bit FNV-1a.
#define HASH_START UINT64_C(0xcbf29ce484222325)
#define HASH_PRIME UINT64_C(0x100000001b3)

#define ALPHA 0.37F

void require(bool went_well, const char *what) {
    if (!went_well) {
        printf("Could not %s.\n", what);
        exit(EXIT_FAILURE);
    }
}

digest *add_digest(digest_list *list, const char *subject, const char *result) {
    require(list->count < MAX_DIGESTS, "fit another checksum");
    digest *added = &list->items[list->count++];
    *added = (digest){.hash = HASH_START};
    require(snprintf(added->name, sizeof added->name, "%s/%s", subject, result) <
                (int)sizeof added->name,
            "fit a name");
    return added;
}

void digest_bytes(digest *into, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        into->hash = (into->hash ^ bytes[i]) * HASH_PRIME;
    }
}

static void digest_low_bytes(digest *into, uint64_t word, size_t count) {
    for (size_t i = 0; i < count; i++) {
        digest_bytes(into, &(uint8_t){(uint8_t)(word >> 8 * i)}, 1);
    }
}

void digest_word(digest *into, uint64_t word) {
    digest_low_bytes(into, word, sizeof word);
}

void digest_float(digest *into, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    digest_low_bytes(into, bits, sizeof bits);
}

void digest_double(digest *into, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    digest_word(into, bits);
}

static void digest_particle(digest *into, const sil_samples *s, int i) {
    const float *const arrays[] = {s->age,    s->x,        s->y, s->vx, s->vy, s->width,
                                   s->height, s->rotation, s->r, s->g,  s->b,  s->a};
    for (size_t array = 0; array < sizeof arrays / sizeof *arrays; array++) {
        digest_float(into, arrays[array][i]);
    }
}

// The functions below take the particles newest first, so that the oldest leaves its reading.
static void digest_block(digest *into, const sil_block *block) {
    for (int i = block->count - 1; i >= 0; i--) {
        digest_particle(into, &block->samples, i);
        digest_float(into, block->lifetime[i]);
        digest_word(into, block->first_birth + block->birth_offset[i]);
        if (block->frame[i] != 0) {
            digest_word(into, block->frame[i]);
        }
        into->reading = block->samples.x[i];
    }
}

void digest_samples(digest *into, const sil_system *system) {
    for (int index = sil_get_block_count(system) - 1; index >= 0; index--) {
        sil_block block;
        sil_sample(system, index, &block);
        digest_block(into, &block);
    }
}

void digest_pairs(digest *into, const sil_system *system) {
    for (int index = sil_get_block_count(system) - 1; index >= 0; index--) {
        sil_block block;
        sil_samples previous;
        sil_sample_pair(system, index, &block, &previous);
        digest_block(into, &block);
        for (int i = block.count - 1; i >= 0; i--) {
            digest_particle(into, &previous, i);
            into->reading = previous.x[i];
        }
    }
}

void digest_blended(digest *into, const sil_system *system) {
    for (int index = sil_get_block_count(system) - 1; index >= 0; index--) {
        sil_block block;
        sil_sample_blended(system, index, ALPHA, &block);
        digest_block(into, &block);
    }
}

void digest_quads(digest *into, const sil_system *system) {
    static sil_quads quads;
    const sil_view view = {.origin = {640.3F, 360.7F}, .scale = {55.1F, -55.1F}};
    for (int index = sil_get_block_count(system) - 1; index >= 0; index--) {
        for (int i = 4 * sil_build_quads(system, index, ALPHA, view, &quads) - 1; i >= 0; i--) {
            const sil_rgba8 color = quads.colors[i];
            digest_bytes(into, (uint8_t[]){color.r, color.g, color.b, color.a}, 4);
            digest_float(into, quads.positions[i].x);
            digest_float(into, quads.positions[i].y);
            into->reading = quads.positions[i].x;
        }
    }
}

void digest_state(digest *into, const sil_system *system) {
    const size_t size = sil_save_system(system, NULL, 0);
    uint8_t *bytes = malloc(size);
    require(bytes != NULL && sil_save_system(system, bytes, size) == size, "save a system");
    digest_bytes(into, bytes, size);
    free(bytes);
    digest_word(into, sil_get_checksum(system));
    sil_bounds bounds;
    if (sil_get_bounds(system, &bounds)) {
        digest_float(into, bounds.min.x);
        digest_float(into, bounds.min.y);
        digest_float(into, bounds.max.x);
        digest_float(into, bounds.max.y);
    }
    into->reading = (double)size;
}

void digest_field(digest *into, const sil_field *field) {
    const sil_field_def def = sil_field_get_def(field);
    const double *cells = sil_field_get_cells(field);
    for (int32_t i = 0; i < def.width * def.height; i++) {
        digest_double(into, cells[i]);
    }
    const double mass = sil_field_get_mass(field);
    digest_double(into, mass);
    into->reading = (float)mass;
}
