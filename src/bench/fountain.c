#include "bench/fountain.h"

#include "core/error.h"
#include "core/host.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS_A_SECOND = 60, WARM_UP_TICKS = 180, CHECKED_BLOCKS = 500 };

static const sil_vec2 nozzle = {640, 120};

sil_desc fountain_desc(double living, float size) {
    const float three_radians = 171.887339F;
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(living / 1.5);
    desc.lifetime = sil_range_float(1, 2);
    desc.direction_spread_degrees = 70;
    desc.speed = sil_range_float(450, 750);
    desc.gravity = (sil_vec2){0, -500};
    desc.friction = 0.5F;
    desc.initial_rotation_degrees = sil_range_float(0, 360);
    desc.angular_velocity_degrees = sil_range_float(-three_radians, three_radians);
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){1.25F * size, 1.25F * size},
                                                   (sil_vec2){0.75F * size, 0.75F * size});
    desc.color_over_lifetime =
        sil_over_lifetime_v4((sil_color){0.4F, 0.7F, 1, 0.9F}, (sil_color){0.1F, 0.2F, 1, 0.1F});
    return desc;
}

sil_view fountain_view(void) {
    return (sil_view){.origin = {0, FOUNTAIN_HEIGHT}, .scale = {1, -1}};
}

bool fountain_start(fountain *flow, const sil_host *host, const sil_desc *desc, sil_error *error) {
    return fountain_start_in(flow, host, desc, NULL, error);
}

bool fountain_start_in(fountain *flow, const sil_host *host, const sil_desc *desc, sil_world *world,
                       sil_error *error) {
    sil_system_def def = sil_default_system_def();
    def.host = *host;
    *flow = (fountain){.system = sil_create_system(&def), .world = world, .view = fountain_view()};
    if (flow->system == NULL || !sil_play(flow->system, desc, 0, nozzle)) {
        sil_destroy_system(flow->system);
        return SIL_FAIL_MEMORY(error, "out of memory for the fountain");
    }
    sil_set_world(flow->system, world);
    while (flow->tick < WARM_UP_TICKS) {
        fountain_step(flow);
    }
    return true;
}

void fountain_step(fountain *flow) {
    flow->tick++;
    const float sway = flow->sways ? (float)(flow->tick % 64) : 0;
    if (flow->world != NULL) {
        sil_world_update(flow->world, (double)flow->tick / TICKS_A_SECOND);
    }
    sil_update(flow->system, (double)flow->tick / TICKS_A_SECOND,
               (sil_vec2){nozzle.x + sway, nozzle.y});
}

double fountain_draw(const fountain *flow) {
    _Alignas(SIL_CACHE_LINE) sil_quads quads;
    double sum = 0;
    const int blocks = sil_get_block_count(flow->system);
    for (int index = 0; index < blocks; index++) {
        if (sil_build_quads(flow->system, index, FOUNTAIN_ALPHA, flow->view, &quads) > 0) {
            sum += (double)quads.positions[4 * quads.count - 1].x + quads.colors[0].a;
        }
    }
    return sum;
}

double fountain_build_quads(fountain *flow) {
    fountain_step(flow);
    return fountain_draw(flow);
}

typedef struct results {
    sil_quads quads;
    sil_block current;
    sil_samples previous;
} results;

static void gather(const sil_system *system, int index, sil_view view, results *all) {
    sil_build_quads(system, index, FOUNTAIN_ALPHA, view, &all->quads);
    sil_sample_pair(system, index, &all->current, &all->previous);
}

static bool are_same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static bool are_same_samples(const sil_samples *a, const sil_samples *b, size_t count) {
    for (size_t at = 0; at < sizeof *a; at += sizeof a->age) {
        if (!are_same_bytes((const char *)a + at, (const char *)b + at, count * sizeof(float))) {
            return false;
        }
    }
    return true;
}

static bool are_same(const results *a, const results *b) {
    const size_t vertices = 4 * (size_t)a->quads.count;
    const size_t count = (size_t)a->current.count;
    return a->quads.count == b->quads.count && a->current.count == b->current.count &&
           are_same_bytes(a->quads.positions, b->quads.positions, vertices * sizeof(sil_vec2)) &&
           are_same_bytes(a->quads.uvs, b->quads.uvs, vertices * sizeof(sil_vec2)) &&
           are_same_bytes(a->quads.colors, b->quads.colors, vertices * sizeof(sil_rgba8)) &&
           are_same_samples(&a->current.samples, &b->current.samples, count) &&
           are_same_samples(&a->previous, &b->previous, count);
}

static sil_system *plain_copy_of(const sil_system *system) {
    sil_system_def def = sil_default_system_def();
    def.host.simd_cap = SIL_SIMD_SCALAR;
    sil_system *copy = sil_create_system(&def);
    const size_t size = sil_save_system(system, NULL, 0);
    uint8_t *const bytes = malloc(size);
    if (copy == NULL || bytes == NULL ||
        !sil_restore_system(copy, bytes, sil_save_system(system, bytes, size), NULL)) {
        sil_destroy_system(copy);
        copy = NULL;
    }
    free(bytes);
    return copy;
}

bool fountain_check(const fountain *flow, const char *key, sil_error *error) {
    sil_system *const plain = plain_copy_of(flow->system);
    if (plain == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for checking %s", key);
    }
    sil_set_world(plain, flow->world);
    sil_set_quality(plain, sil_get_quality(flow->system));
    const int blocks = sil_get_block_count(plain);
    bool is_same = blocks > 0;
    for (int index = 0; is_same && index < blocks; index += blocks / CHECKED_BLOCKS + 1) {
        results timed;
        results expected;
        gather(flow->system, index, flow->view, &timed);
        gather(plain, index, flow->view, &expected);
        is_same = are_same(&timed, &expected);
    }
    sil_destroy_system(plain);
    return is_same || SIL_FAIL(error, "the particles of %s differ from those of plain C", key);
}
