// The shared library beside the static C API: the same calls must give the same bits.
#include "support/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "sillage/abi.h"
#include "sillage/io.h"

#define NUMBERS(...) (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double)
#define SET(object, key, ...)                                                                      \
    assert_int_equal(sillage_set(context, object, key, NUMBERS(__VA_ARGS__)), 0)
#define SET_MEMBER(object, member, key, ...)                                                       \
    assert_int_equal(sillage_set_member(context, object, member, key, NUMBERS(__VA_ARGS__)), 1)
#define EXPECT(object, key, ...) expect(object, key, NUMBERS(__VA_ARGS__))

enum { MOST_QUADS = 8192 };

typedef struct frame {
    float positions[8 * MOST_QUADS], uvs[8 * MOST_QUADS];
    uint8_t colors[16 * MOST_QUADS];
    size_t count;
    int batch_count;
} frame;

static sillage_context *context;
static sil_effect effect;
static frame wanted, given;
static uint8_t saved[1 << 20], saved_too[1 << 20];
static const sil_view view = {.origin = {5, 6}, .scale = {1, 4}, .shear = {3, 2}};
static const sil_style style = {
    {0, 0.5F, 1, 0.75F}, {1, 0.5F, 0.25F, 1}, 0.5F, 2, true, false, true};

static int32_t start(const char *name) {
    sillage_close(context);
    context = sillage_open();
    assert_true(sil_find_effect(name, &effect));
    return sillage_effect(context, name, NULL, 0);
}

static sil_system *play(void) {
    sil_system *const system = sil_create_system(&(sil_system_def){sil_default_host(), .seed = 3});
    assert_true(sil_play_effect(system, &effect, 0, (sil_vec2){1, 2}));
    return system;
}

static void expect(int32_t object, const char *key, const double *values, size_t count) {
    double read[4];
    assert_int_equal(sillage_get(context, object, key, read, 4), count);
    for (size_t i = 0; i < count; i++) {
        check_near(read[i], values[i], 0, key, __FILE__, __LINE__);
    }
}

static void expect_checksum(int32_t object, uint64_t checksum) {
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, checksum);
    assert_string_equal(sillage_get_text(context, object, "checksum"), text);
}

static void expect_snapshot(int32_t object, int32_t state_only, size_t size) {
    assert_int_equal(sillage_save(context, object, state_only, saved_too, sizeof saved_too), size);
    assert_memory_equal(saved, saved_too, size);
}

static void keep_batch(const sil_quad_batch *batch, void *user) {
    (void)user;
    const size_t count = (size_t)batch->count;
    assert_true(wanted.count + count <= MOST_QUADS);
    memcpy(wanted.positions + 8 * wanted.count, batch->positions, 32 * count);
    memcpy(wanted.uvs + 8 * wanted.count, batch->uvs, 32 * count);
    memcpy(wanted.colors + 16 * wanted.count, batch->colors, 16 * count);
    wanted.count += count;
    wanted.batch_count++;
}

static bool find_sprite(const sil_desc *desc, sil_batch_sprite *sprite, void *user) {
    (void)user;
    const sil_image *const image = sil_find_sprite(desc->sprite);
    *sprite = (sil_batch_sprite){
        (void *)image, {image->width, image->height, NULL}, sil_has_colors(image)};
    return true;
}

static void expect_quads(int32_t object, const sil_system *system, const sil_pool *pool) {
    const sil_host host = sil_default_host();
    sil_batcher *const batcher = sil_create_batcher(&host, keep_batch, NULL);
    sil_batcher_set_sprites(batcher, find_sprite);
    wanted.count = 0;
    wanted.batch_count = 0;
    if (system != NULL) {
        sil_batcher_add(batcher, system, 0.25F, view);
    }
    for (size_t i = 0; pool != NULL && i < sil_pool_get_drawn_count(pool); i++) {
        sil_batcher_queue(batcher, sil_pool_get_drawn_system(pool, i), 0.25F, view);
    }
    sil_batcher_flush(batcher);
    sil_destroy_batcher(batcher);
    assert_true(wanted.count > 0);
    assert_int_equal(sillage_draw(context, &object, 1, 0.25, (double[]){1, 2, 3, 4, 5, 6},
                                  given.positions, given.uvs, given.colors, MOST_QUADS),
                     wanted.count);
    assert_memory_equal(given.positions, wanted.positions, 32 * wanted.count);
    assert_memory_equal(given.uvs, wanted.uvs, 32 * wanted.count);
    assert_memory_equal(given.colors, wanted.colors, 16 * wanted.count);
    assert_int_equal(sillage_batches(context, NULL, 0), wanted.batch_count);
}

// Gives a member `style`, or with a negative `member` the object itself.
static void set_style(int32_t object, double member) {
    static const struct {
        const char *key;
        int32_t count;
        double values[4];
    } rows[] = {{"recolor", 4, {0, 0.5, 1, 0.75}},
                {"tint", 4, {1, 0.5, 0.25, 1}},
                {"opacity", 1, {0.5}},
                {"size", 1, {2}},
                {"mirror", 2, {1, 0}},
                {"hides_props", 1, {1}}};
    for (size_t i = 0; i < SIL_COUNT_OF(rows); i++) {
        if (member >= 0) {
            assert_int_equal(sillage_set_member(context, object, member, rows[i].key,
                                                rows[i].values, rows[i].count),
                             1);
        } else {
            assert_int_equal(
                sillage_set(context, object, rows[i].key, rows[i].values, rows[i].count), 0);
            expect(object, rows[i].key, rows[i].values, (size_t)rows[i].count);
        }
    }
}

static void a_system_takes_every_key(NO_STATE) {
    const int32_t played = start("campfire");
    EXPECT(played, "emitters", effect.count);
    EXPECT(played, "slots", sil_get_effect_particle_count(&effect));
    sil_system *const system = play();
    const int32_t handle = sillage_system(context, played, 3, 0, 1, 2);
    set_style(handle, -1);
    sil_set_style(system, &style);
    SET(handle, "seed", 9007199254740991);
    sil_set_seed(system, 9007199254740991);
    SET(handle, "time_scale", 2);
    sil_set_time_scale(system, 2);
    SET(handle, "quality", 0.5);
    sil_set_quality(system, 0.5F);
    SET(handle, "rotation", 30);
    SET(handle, "scale", 1.5);
    SET(handle, "amount", 0.75);
    sil_make_steerable(&effect);
    assert_true(sil_swap_effect(system, &effect, NULL));
    sil_set_rotation(system, 30);
    sil_set_scale(system, 1.5F);
    sil_set_amount(system, 0.75F);
    SET(handle, "teleport", 4, 4);
    sil_teleport(system, (sil_vec2){4, 4});
    SET(handle, "position", 5, 3);
    assert_int_equal(sillage_update(context, handle, 0.5), 0);
    sil_update(system, 0.5, (sil_vec2){5, 3});
    expect_checksum(handle, sil_get_checksum(system));
    expect_quads(handle, system, NULL);
    expect_snapshot(handle, 1, sil_save_system_state(system, saved, sizeof saved));
    expect_snapshot(handle, 0, sil_save_system(system, saved, sizeof saved));
    sil_bounds box;
    assert_true(sil_get_bounds(system, &box));
    EXPECT(handle, "bounds", box.min.x, box.min.y, box.max.x, box.max.y);
    EXPECT(handle, "living", sil_get_living_count(system));
    EXPECT(handle, "position", 5, 3);
    EXPECT(handle, "rotation", 30);
    EXPECT(handle, "scale", 1.5);
    EXPECT(handle, "amount", 0.75);
    EXPECT(handle, "seed", 9007199254740991);
    EXPECT(handle, "time_scale", 2);
    EXPECT(handle, "quality", 0.5);

    SET(handle, "paused", 1);
    sillage_update(context, handle, 1);
    EXPECT(handle, "paused", 1);
    EXPECT(handle, "elapsed", 1);
    SET(handle, "paused", 0);
    assert_int_equal(sillage_set(context, handle, "stop", NULL, 0), 0);
    EXPECT(handle, "finished", 1);
    assert_int_equal(sillage_get(context, handle, "bounds", NULL, 0), 0);
    SET(handle, "restart", 7);
    sil_restart(system, 7, (sil_vec2){5, 3});
    SET(handle, "effect", sillage_effect(context, "torch", NULL, 0));
    sil_find_effect("torch", &effect);
    sil_make_steerable(&effect);
    assert_true(sil_swap_effect(system, &effect, NULL));
    sillage_update(context, handle, 7.5);
    sil_update(system, 7.5, (sil_vec2){5, 3});
    assert_int_equal(sillage_set(context, handle, "stop_emitting", NULL, 0), 0);
    sil_stop_emitting(system);
    expect_checksum(handle, sil_get_checksum(system));
    EXPECT(handle, "finished", 0);
    assert_string_equal(sillage_get_text(context, handle, "name"), "torch");
    sil_destroy_system(system);
}

static void a_key_of_the_file_acts_from_the_start(NO_STATE) {
    const int32_t played = start("sparks");
    const int32_t earlier = sillage_system(context, played, 3, 0, 1, 2);
    assert_int_equal(sillage_set_text(context, played, "gravity", "[3, 4]"), 0);
    const int32_t later = sillage_system(context, played, 3, 0, 1, 2);
    sillage_update(context, earlier, 0.25);
    assert_int_equal(sillage_set_text(context, earlier, "emitters.0.gravity", "[3, 4]"), 0);
    sillage_update(context, later, 0.25);
    effect.emitters[0].gravity = (sil_vec2){3, 4};
    sil_system *const system = play();
    sil_update(system, 0.25, (sil_vec2){1, 2});
    expect_quads(earlier, system, NULL);
    expect_quads(later, system, NULL);
    sil_destroy_system(system);
    assert_int_equal(sillage_set_text(context, played, "emission", "{\"burst\": 5}"), 0);
    assert_int_equal(sillage_set_text(context, played, "lifetime", "[1, 2]"), 0);
    EXPECT(played, "duration", 2);
}

static void a_seek_along_a_path_equals_the_updates(NO_STATE) {
    const int32_t played = start("fairy_wand");
    sil_system *const system = play();
    for (int i = 1; i <= 120; i++) {
        sil_update(system, i / 60.0, (sil_vec2){1 + (float)(i < 60 ? i : 60) / 16, 2});
    }
    const int32_t handle = sillage_system(context, played, 3, 0, -7, 0);
    assert_int_equal(sillage_seek(context, handle, 2, (double[]){0, 1, 2, 1, 4.75, 2}, 2), 0);
    EXPECT(handle, "position", 4.75, 2);
    expect_quads(handle, system, NULL);
    sil_destroy_system(system);
}

static void a_pool_takes_every_key(NO_STATE) {
    const int32_t played = start("campfire");
    const int32_t handle = sillage_pool(context, 3, 0, 0);
    sil_pool *const pool = sil_create_pool(&(sil_pool_def){sil_default_host(), .capacity = 3});
    const sil_effect_id id = sil_pool_add_effect(pool, &effect, NULL);
    for (int i = 1; i <= 4; i++) {
        const sil_shot shot = {{(float)i, 2}, 0, 1, 1, (uint64_t)i, 5, -i, NULL};
        assert_near(sillage_fire(context, handle, played, 0, i, 2, i, 5, -i),
                    (double)sil_pool_play(pool, id, 0, &shot), 0);
    }
    set_style(handle, 1);
    sil_pool_set_style(pool, 1, &style);
    SET_MEMBER(handle, 2, "teleport", 0, 1);
    sil_pool_teleport(pool, 2, (sil_vec2){0, 1});
    SET_MEMBER(handle, 2, "position", 3, 1);
    sil_pool_move(pool, 2, (sil_vec2){3, 1});
    SET_MEMBER(handle, 3, "rotation", 45);
    SET_MEMBER(handle, 3, "scale", 2);
    SET_MEMBER(handle, 3, "amount", 0.5);
    sil_pool_steer(pool, 3, 45, 2, 0.5F);
    SET(handle, "time_scale", 0.5);
    sil_pool_set_time_scale(pool, 0.5);
    SET(handle, "quality", 0.75);
    sil_pool_set_quality(pool, 0.75F);
    sillage_update(context, handle, 1);
    sil_pool_update(pool, 1);
    expect_quads(handle, NULL, pool);
    EXPECT(handle, "time_scale", 0.5);
    EXPECT(handle, "quality", 0.75);
    EXPECT(handle, "shots", 3);
    expect_snapshot(handle, 0, sil_save_pool(pool, saved, sizeof saved));
    const size_t size = sil_save_pool_state(pool, saved, sizeof saved);
    expect_snapshot(handle, 1, size);
    assert_int_equal(sillage_set(context, handle, "clear", NULL, 0), 0);
    EXPECT(handle, "living", 0);
    assert_int_equal(sillage_restore(context, handle, 1, saved, (int32_t)size), 0);

    assert_int_equal(sillage_set_member(context, handle, 1, "stop", NULL, 0), 1);
    assert_int_equal(sillage_set_member(context, handle, 1, "stop", NULL, 0), 0);
    sil_pool_stop(pool, 1);
    assert_int_equal(sillage_set_member(context, handle, 2, "stop_emitting", NULL, 0), 1);
    sil_pool_stop_emitting(pool, 2);
    SET(handle, "paused", 1);
    EXPECT(handle, "paused", 1);
    sillage_update(context, handle, 2);
    sil_pool_set_paused(pool, true);
    sil_pool_update(pool, 2);
    expect_checksum(handle, sil_pool_get_checksum(pool));
    assert_int_equal(sillage_seek(context, handle, 0.5, NULL, 0), 0);
    sil_pool_update(pool, 0.5);
    expect_checksum(handle, sil_pool_get_checksum(pool));
    sil_destroy_pool(pool);
}

static void a_world_takes_every_key(NO_STATE) {
    start("default");
    const int32_t handle = sillage_world(context, 5);
    sil_world *const world = sil_create_world(&(sil_world_def){sil_default_host(), 5});
    sil_thing disc = sil_default_thing(SIL_THING_DISC);
    disc.radius = 2;
    for (int i = 0; i < 2; i++) {
        assert_near(sillage_add_thing(context, handle, "colliders", "{\"disc\": [0, 0, 2]}"),
                    (double)sil_world_add(world, &disc, NULL), 0);
    }
    sillage_update(context, handle, 0);
    sil_world_update(world, 0);
    SET(handle, "time_scale", 2);
    sil_world_set_time_scale(world, 2);
    SET_MEMBER(handle, 1, "offset", 1, 3);
    sil_world_move(world, 1, (sil_vec2){1, 3}, NULL);
    assert_int_equal(sillage_set_member(context, handle, 2, "remove", NULL, 0), 1);
    sil_world_remove(world, 2, NULL);
    sillage_update(context, handle, 1);
    sil_world_update(world, 1);
    EXPECT(handle, "time", 2);
    EXPECT(handle, "time_scale", 2);
    const size_t size = sil_save_world(world, saved, sizeof saved);
    expect_snapshot(handle, 0, size);
    assert_int_equal(sillage_seek(context, handle, 0, NULL, 0), 0);
    EXPECT(handle, "time", 0);
    assert_int_equal(sillage_restore(context, handle, 0, saved, (int32_t)size), 0);
    expect_checksum(handle, sil_world_get_checksum(world));
    sil_destroy_world(world);
}

static sil_scene *load_scene(const char *name) {
    sil_scene_file file;
    assert_true(sil_load_scene(name, &file, NULL));
    sil_scene *const scene = sil_create_scene(&file.def, NULL);
    sil_free_scene_file(&file);
    return scene;
}

#define APPLY(...) assert_true(sil_scene_apply(scene, &(sil_command){__VA_ARGS__}, NULL))

static void step_both(int32_t handle, sil_scene *scene) {
    for (int i = 0; i < 20; i++) {
        sil_scene_step(scene);
    }
    assert_int_equal(sillage_update(context, handle, (double)sil_scene_get_tick(scene) / 60), 0);
    expect_checksum(handle, sil_scene_get_checksum(scene));
}

static void a_scene_takes_every_key(NO_STATE) {
    const int32_t played = start("campfire");
    const int32_t handle = sillage_scene(context, "smoke", NULL, 0);
    sil_scene *const scene = load_scene("smoke");
    SET_MEMBER(handle, 0, "effect", played);
    APPLY(.type = SIL_COMMAND_PLAY, .effect = &effect);
    SET(handle, "wind", 0.02, -0.01);
    SET(handle, "diffusion", 0.03);
    SET(handle, "decay", 0.004);
    APPLY(.type = SIL_COMMAND_SET_CLIMATE, .climate = {false, 50, 0.03, 0.004, 0.02, -0.01});
    SET(handle, "drift", 1, 2);
    APPLY(.type = SIL_COMMAND_SET_DRIFT, .velocity = {1, 2});
    SET_MEMBER(handle, 0, "teleport", -1, 1);
    APPLY(.type = SIL_COMMAND_TELEPORT, .position = {-1, 1});
    SET_MEMBER(handle, 0, "position", 2, 1);
    APPLY(.type = SIL_COMMAND_MOVE, .position = {2, 1});
    SET_MEMBER(handle, 0, "rotation", 10);
    APPLY(.type = SIL_COMMAND_SET_ROTATION, .value = 10);
    SET_MEMBER(handle, 0, "scale", 2);
    APPLY(.type = SIL_COMMAND_SET_SCALE, .value = 2);
    SET_MEMBER(handle, 0, "amount", 0.5);
    APPLY(.type = SIL_COMMAND_SET_AMOUNT, .value = 0.5F);
    set_style(handle, 0);
    sil_scene_set_style(scene, 0, &style);
    assert_int_equal(sillage_paint(context, handle, -3, 2, 1, 0.5), 0);
    APPLY(.type = SIL_COMMAND_PAINT, .region = {SIL_REGION_DISC, -3, 2, 0, 0, 1}, .amount = 0.5);
    step_both(handle, scene);
    expect_quads(handle, sil_scene_get_system(scene, 0), NULL);
    expect_snapshot(handle, 0, sil_save_scene(scene, saved, sizeof saved));
    const sil_field *const field = sil_scene_get_field(scene);
    EXPECT(handle, "mass", sil_field_get_mass(field));
    EXPECT(handle, "living", sil_get_living_count(sil_scene_get_system(scene, 0)));
    EXPECT(handle, "tick", 20);
    EXPECT(handle, "systems", 1);
    EXPECT(handle, "size", 40, 26);
    EXPECT(handle, "bounds", -10, -6.5, 10, 6.5);
    EXPECT(handle, "wind", 0.02, -0.01);
    EXPECT(handle, "drift", 1, 2);
    EXPECT(handle, "diffusion", 0.03);
    EXPECT(handle, "decay", 0.004);
    double cells[40 * 26];
    assert_int_equal(sillage_get(context, handle, "cells", cells, 40 * 26), 40 * 26);
    assert_memory_equal(cells, sil_field_get_cells(field), sizeof cells);
    assert_int_equal(sillage_heatmap(context, handle, saved, sizeof saved), 4 * 40 * 26);
    for (size_t i = 0; i < SIL_COUNT_OF(cells); i++) {
        const sil_rgba8 color = sil_heatmap_color(sil_heatmap_level(cells[i]));
        assert_memory_equal(saved + 4 * ((25 - i / 40) * 40 + i % 40), &color, 4);
    }

    static const char *const keys[] = {"stop_emitting", "stop", "restart"};
    static const sil_command_type types[] = {SIL_COMMAND_STOP_EMITTING, SIL_COMMAND_STOP,
                                             SIL_COMMAND_RESTART};
    for (size_t i = 0; i < SIL_COUNT_OF(keys); i++) {
        assert_int_equal(sillage_set_member(context, handle, 0, keys[i], NULL, 0), 1);
        APPLY(.type = types[i]);
        step_both(handle, scene);
    }
    assert_int_equal(sillage_set(context, handle, "clear", NULL, 0), 0);
    EXPECT(handle, "mass", 0);
    sil_destroy_scene(scene);
}

typedef struct event_reader {
    double rows[4096][SILLAGE_EVENT_NUMBERS];
    int count, hits;
} event_reader;

static void compare_event(const sil_event *e, void *user) {
    event_reader *const reader = user;
    const double row[] = {e->kind,       (double)e->id, e->time,       (double)e->system,
                          e->emitter,    e->position.x, e->position.y, e->velocity.x,
                          e->velocity.y, e->normal.x,   e->normal.y,   (double)e->collider};
    assert_memory_equal(reader->rows[reader->count++], row, sizeof row);
    reader->hits += e->kind == SIL_EVENT_HIT;
}

static void events_are_those_of_every_tick(NO_STATE) {
    static event_reader reader;
    start("default");
    const int32_t handle = sillage_scene(context, "coins", NULL, 0);
    sil_scene *const scene = load_scene("coins");
    SET(handle, "events", 1);
    EXPECT(handle, "events", 1);
    assert_int_equal(sillage_update(context, handle, 1.5), 0);
    const int32_t count = sillage_events(context, handle, reader.rows[0], 4096);
    assert_in_range(count, 1, 4096);
    for (int i = 0; i < 90; i++) {
        sil_scene_step_with_events(scene, compare_event, &reader);
    }
    assert_int_equal(reader.count, count);
    assert_true(reader.hits > 0);
    sil_destroy_scene(scene);
}

static double bytes_held(void) {
    double bytes;
    sillage_get(context, 0, "bytes", &bytes, 1);
    return bytes;
}

static void creating_and_freeing_leaves_memory_flat(NO_STATE) {
    start("default");
    const int32_t pool = sillage_pool(context, 1, 1, 0);
    double first = 0;
    for (int i = 0; i < 100000; i++) {
        // An effect costs far more to read than a system to start.
        const int32_t played = i % 50 == 0 ? sillage_effect(context, "sparks", NULL, 0) : 1;
        assert_int_equal(sillage_free(context, sillage_system(context, played, i, 0, 0, 0)), 0);
        if (played != 1) {
            assert_true(sillage_fire(context, pool, played, 0, 0, 0, 0, 1, 0) > 0);
            assert_int_equal(sillage_free(context, played), 0);
        }
        first = i == 100 ? bytes_held() : first;
    }
    assert_near(bytes_held(), first, 0);
}

TEST_MAIN(TEST(a_system_takes_every_key), TEST(a_key_of_the_file_acts_from_the_start),
          TEST(a_seek_along_a_path_equals_the_updates), TEST(a_pool_takes_every_key),
          TEST(a_world_takes_every_key), TEST(a_scene_takes_every_key),
          TEST(events_are_those_of_every_tick), TEST(creating_and_freeing_leaves_memory_flat))
