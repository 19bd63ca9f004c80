#include "support/particles.h"

#include <stdlib.h>

sil_system *start_system_on(sil_simd simd, const sil_desc *desc, uint64_t seed, sil_vec2 position) {
    sil_system_def def = sil_default_system_def();
    def.seed = seed;
    def.host.simd_cap = simd;
    sil_system *system = sil_create_system(&def);
    assert_true(sil_play(system, desc, 0, position));
    return system;
}

sil_system *start_system(const sil_desc *desc, uint64_t seed, sil_vec2 position) {
    return start_system_on(SIL_SIMD_AVX512, desc, seed, position);
}

// Chained, so that the leak checker still sees every list as reachable.
typedef struct kept_list {
    struct kept_list *older;
    particle rows[];
} kept_list;

static particles new_list(size_t capacity) {
    static kept_list *volatile newest;
    kept_list *list = malloc(sizeof *list + capacity * sizeof(particle));
    assert_non_null(list);
    list->older = newest;
    newest = list;
    return (particles){list->rows, 0};
}

static void append(particles *list, const sil_block *block, const sil_samples *s) {
    for (int i = 0; i < block->count; i++) {
        list->at[list->count++] = (particle){
            .birth = block->first_birth + block->birth_offset[i],
            .lifetime = block->lifetime[i],
            .age = s->age[i],
            .x = s->x[i],
            .y = s->y[i],
            .vx = s->vx[i],
            .vy = s->vy[i],
            .width = s->width[i],
            .height = s->height[i],
            .rotation = s->rotation[i],
            .r = s->r[i],
            .g = s->g[i],
            .b = s->b[i],
            .a = s->a[i],
            .emitter = (uint16_t)block->emitter,
            .frame = (uint16_t)block->frame[i],
        };
    }
}

typedef enum sample_kind { CURRENT, PREVIOUS, DRAWN } sample_kind;

static particles collect(const sil_system *system, sample_kind kind, float alpha) {
    sil_block block;
    size_t capacity = kind == DRAWN ? 0 : sil_get_living_count(system);
    for (int index = 0; kind == DRAWN && index < sil_get_block_count(system); index++) {
        capacity += (size_t)sil_sample_blended(system, index, alpha, &block);
    }
    particles list = new_list(capacity);
    sil_samples previous;
    for (int index = 0; index < sil_get_block_count(system); index++) {
        const int count = kind == CURRENT    ? sil_sample(system, index, &block)
                          : kind == PREVIOUS ? sil_sample_pair(system, index, &block, &previous)
                                             : sil_sample_blended(system, index, alpha, &block);
        assert_int_equal(count, block.count);
        append(&list, &block, kind == PREVIOUS ? &previous : &block.samples);
    }
    assert_true(kind == DRAWN || list.count == (int)sil_get_living_count(system));
    return list;
}

particles current_particles(const sil_system *system) {
    return collect(system, CURRENT, 1);
}

particles previous_particles(const sil_system *system) {
    return collect(system, PREVIOUS, 1);
}

particles drawn_particles(const sil_system *system, float alpha) {
    return collect(system, DRAWN, alpha);
}

particles particles_at(const sil_desc *desc, double time) {
    sil_system *system = start_system(desc, 0, ORIGIN);
    assert_true(sil_update(system, time, ORIGIN));
    const particles list = current_particles(system);
    sil_destroy_system(system);
    return list;
}

const particle *find_birth(particles list, uint64_t birth) {
    for (int i = 0; i < list.count; i++) {
        if (list.at[i].birth == birth) {
            return &list.at[i];
        }
    }
    return NULL;
}

void assert_same_particles(particles a, particles b) {
    assert_int_equal(a.count, b.count);
    for (int i = 0; i < a.count; i++) {
        assert_memory_equal(&a.at[i], &b.at[i], sizeof(particle));
    }
}

static bool coin(test_random *random) {
    return random_int(random, 0, 1);
}

static float sometimes(test_random *random, double low, double high) {
    return coin(random) ? (float)random_between(random, low, high) : 0;
}

static sil_range random_range(test_random *random, double low, double high) {
    const float min = (float)random_between(random, low, high);
    return (sil_range){min, coin(random) ? min : (float)random_between(random, min, high)};
}

sil_vec2 random_vec2(test_random *random, double reach) {
    const float x = (float)random_between(random, -reach, reach);
    return (sil_vec2){x, (float)random_between(random, -reach, reach)};
}

static sil_vec2 random_size(test_random *random) {
    const float width = sometimes(random, 0, 3);
    return (sil_vec2){width, (float)random_between(random, 0, 3)};
}

static sil_color random_color(test_random *random) {
    sil_color color;
    color.r = sometimes(random, 0, 1);
    color.g = 1 - sometimes(random, 0, 1);
    color.b = sometimes(random, 0, 1);
    color.a = 1 - sometimes(random, 0, 1);
    return color;
}

sil_desc random_desc(test_random *random) {
    sil_desc desc = sil_default_desc();
    const bool is_burst = random_int(random, 0, 3) == 0;
    desc.emission = is_burst ? sil_burst(random_int(random, 1, 300))
                             : sil_continuous(random_between(random, 1, 200));
    desc.prewarm = !is_burst && coin(random);
    desc.auto_disable_when_finished = coin(random);
    desc.simulation_space = coin(random) ? SIL_SPACE_WORLD : SIL_SPACE_LOCAL;
    desc.lifetime = random_range(random, 0.01, 2.5);
    desc.spawn_offset = coin(random) ? random_vec2(random, 3) : ORIGIN;
    desc.spawn_rect_size = coin(random) ? random_size(random) : ORIGIN;
    desc.spawn_position_radius = sometimes(random, 0, 2);
    desc.direction = random_vec2(random, 5);
    desc.direction_spread_degrees = sometimes(random, 0, 360);
    desc.speed = coin(random) ? random_range(random, 0, 20) : (sil_range){0, 0};
    desc.gravity = coin(random) ? random_vec2(random, 10) : ORIGIN;
    desc.friction = sometimes(random, 0, coin(random) ? 2 : 60);
    desc.color_over_lifetime.keys[0].value = random_color(random);
    desc.color_over_lifetime.keys[1].value = random_color(random);
    desc.fade_in_seconds = sometimes(random, 0, 2);
    desc.fade_out_seconds = sometimes(random, 0, 2);
    desc.size_over_lifetime.keys[0].value = random_size(random);
    desc.size_over_lifetime.keys[1].value = random_size(random);
    desc.initial_rotation_degrees = coin(random) ? random_range(random, -360, 360) : (sil_range){0};
    desc.angular_velocity_degrees = coin(random) ? random_range(random, -900, 900) : (sil_range){0};
    desc.face_direction = coin(random);
    desc.blend = coin(random) ? SIL_BLEND_ADDITIVE : SIL_BLEND_ALPHA;
    desc.seed_salt = (uint32_t)random_bits(random);
    return desc;
}
