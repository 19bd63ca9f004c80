// Prints "NAME STATE_CHECKSUM VERTEX_HASH" for each effect of the gallery, and last for "world". It
// uses the static C API alone. Each binding's test follows the same recipe, and must agree.
//
// Start the effect with seed 7, at now = 0 and position (0, 0). For i from 1 to 45, update it to
// now = i / 60 with its position at (i / 32, 0). Then draw it alone, with alpha 0.5 and the view
// [32, 0, 0, -32, 320, 240]. The first number is the system's checksum, in 16 hexadecimal digits.
// The second, in 8, starts as 2166136261 and takes hash = (hash ^ word) * 16777619 modulo 2^32 for
// the little-endian 32-bit words of all positions, then of all uvs, then of all colours.
//
// For "world", make a world with 2 seconds of history, and add to its "colliders"
// {"rect": [-10, -2, 10, -1]} and to its "wind" {"velocity": [2, 0]}. Update it to 0. Start
// `world_effect`, below, as above and then put it in the world. Update the world before the system.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "sillage/batcher.h"
#include "sillage/io.h"
#include "sillage/presets.h"

static const char world_effect[] =
    "{\"preset\": \"fountain\", \"speed\": [1, 2], \"wind_share\": 1, "
    "\"collide\": {\"enabled\": true}, \"simulation_space\": \"world\"}";

enum { MOST_QUADS = 1 << 16 };

typedef struct vertices {
    uint32_t positions[8 * MOST_QUADS], uvs[8 * MOST_QUADS], colors[4 * MOST_QUADS];
    size_t count;
} vertices;

static void keep_batch(const sil_quad_batch *batch, void *user) {
    vertices *const all = user;
    const size_t count = (size_t)batch->count;
    if (all->count + count <= MOST_QUADS) {
        memcpy(all->positions + 8 * all->count, batch->positions, 32 * count);
        memcpy(all->uvs + 8 * all->count, batch->uvs, 32 * count);
        memcpy(all->colors + 4 * all->count, batch->colors, 16 * count);
    }
    all->count += count;
}

static bool find_sprite(const sil_desc *desc, sil_batch_sprite *sprite, void *user) {
    (void)user;
    const sil_image *const image = sil_find_sprite(desc->sprite);
    sprite->sheet = (sil_sheet){image->width, image->height, NULL};
    return true;
}

static uint32_t hash_words(uint32_t hash, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ words[i]) * 16777619U;
    }
    return hash;
}

static bool print_line(const char *name, sil_effect *effect, sil_world *world) {
    static vertices all;
    const sil_host host = sil_default_host();
    for (int i = 0; i < effect->count; i++) {
        sil_shape *const shape = &effect->emitters[i].shape;
        if (shape->type == SIL_SHAPE_IMAGE) {
            shape->pixels = sil_create_pixels(&host, sil_find_sprite(shape->image), NULL);
        }
    }
    sil_system *const system = sil_create_system(&(sil_system_def){.host = host, .seed = 7});
    bool ok = sil_play_effect(system, effect, 0, (sil_vec2){0, 0});
    sil_set_world(system, world);
    for (int i = 1; ok && i <= 45; i++) {
        ok = (world == NULL || sil_world_update(world, i / 60.0)) &&
             sil_update(system, i / 60.0, (sil_vec2){(float)i / 32, 0});
    }
    all.count = 0;
    sil_batcher *const batcher = sil_create_batcher(&host, keep_batch, &all);
    sil_batcher_set_sprites(batcher, find_sprite);
    sil_batcher_add(batcher, system, 0.5F, (sil_view){.origin = {320, 240}, .scale = {32, -32}});
    sil_batcher_flush(batcher);
    ok = ok && all.count <= MOST_QUADS;
    if (ok) {
        uint32_t hash = hash_words(2166136261U, all.positions, 8 * all.count);
        hash = hash_words(hash_words(hash, all.uvs, 8 * all.count), all.colors, 4 * all.count);
        printf("%s %016" PRIx64 " %08" PRIx32 "\n", name, sil_get_checksum(system), hash);
    }
    sil_destroy_batcher(batcher);
    sil_destroy_system(system);
    for (int i = 0; i < effect->count; i++) {
        sil_release_pixels(effect->emitters[i].shape.pixels);
    }
    return ok;
}

int main(void) {
    static sil_effect_file file;
    bool ok = true;
    for (size_t i = 0; ok && i < sil_gallery_count(); i++) {
        ok = sil_find_effect(sil_gallery_name(i), &file.effect) &&
             print_line(sil_gallery_name(i), &file.effect, NULL);
    }
    const sil_world_def def = sil_default_world_def();
    sil_world *const world = sil_create_world(&def);
    sil_thing ground = sil_default_thing(SIL_THING_RECT);
    ground.from = (sil_vec2){-10, -2};
    ground.to = (sil_vec2){10, -1};
    sil_thing wind = sil_default_thing(SIL_THING_WIND);
    wind.velocity = (sil_vec2){2, 0};
    sil_error error = {.message = "an effect did not play"};
    ok = ok && sil_world_add(world, &ground, &error) != 0 &&
         sil_world_add(world, &wind, &error) != 0 && sil_world_update(world, 0) &&
         sil_parse_effect(world_effect, strlen(world_effect), "world", &file, &error) &&
         print_line("world", &file.effect, world);
    sil_destroy_world(world);
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    return !ok;
}
