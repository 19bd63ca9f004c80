// Births on an image: where and when, who owns the pixels, and how they meet the other features.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/saved.h"
#include "support/worlds.h"

// Four by two. The top row is whole, and the bottom one has only its left pixel.
static const sil_rgba8 texels[] = {{255, 0, 0, 255},    {0, 255, 0, 255}, {0, 0, 255, 255},
                                   {51, 102, 153, 204}, {9, 9, 9, 255},   {7, 7, 7, 0},
                                   {7, 7, 7, 0},        {7, 7, 7, 0}};
static const sil_image flag = {4, 2, texels};

static const sil_pixels *flag_pixels(void) {
    static const sil_pixels *pixels;
    const sil_host host = sil_default_host();
    pixels = pixels != NULL ? pixels : sil_create_pixels(&host, &flag, NULL);
    return pixels;
}

// Its pixels are 2 units wide. The sweep reaches the columns at 1.5, 2.5, 3.5 and 4.5 s.
static sil_desc dissolve(void) {
    sil_desc desc = sil_default_desc();
    desc.shape.type = SIL_SHAPE_IMAGE;
    desc.shape.pixels = flag_pixels();
    desc.shape.size = (sil_vec2){8, 0};
    desc.shape.every_pixel = desc.shape.takes_color = true;
    desc.shape.hold_seconds = 1;
    desc.shape.sweep_seconds = 4;
    desc.speed = exactly(10);
    return desc;
}

static void each_pixel_has_its_place_size_and_colour(NO_STATE) {
    sil_desc desc = dissolve();
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){5, 5}, (sil_vec2){0, 10});
    const particles list = particles_at(&desc, 0);
    assert_int_equal(list.count, 5);
    for (int i = 0; i < 5; i++) {
        const particle p = list.at[i];
        assert_true(p.x == (float)(i % 4 * 2 - 3) && p.y == (i < 4 ? 1 : -1));
        assert_true(p.width == 2 && p.height == 2 && p.vy == 0);
        assert_near(p.g, texels[i].g / 255.0, 1e-7);
        assert_near(p.a, texels[i].a / 255.0, 1e-7);
    }
    const particle halfway = particles_at(&desc, 2).at[0];
    assert_near(halfway.width, 1, 1e-5);
    assert_near(halfway.height, 3, 1e-5);
    desc.shape.size = (sil_vec2){0, 1};
    assert_true(particles_at(&desc, 0).at[0].x == -0.75F);
    desc.shape.size = (sil_vec2){0, 0};
    assert_true(particles_at(&desc, 0).at[0].x == -1.5F);
}

static void random_births_cover_the_visible_pixels_evenly(NO_STATE) {
    sil_desc desc = dissolve();
    desc.shape.every_pixel = false;
    desc.emission = sil_burst(20000);
    const particles list = particles_at(&desc, 0);
    int quarters[4][8] = {{0}};
    for (const particle *p = list.at; p < list.at + list.count; p++) {
        assert_true(fabsf(p->x) < 4 && fabsf(p->y) < 2 && p->width == 0.2F);
        quarters[(int)(2 - p->y)][(int)(4 + p->x)]++;
    }
    for (int i = 0; i < 32; i++) {
        const bool is_visible = i / 8 < 2 || i % 8 < 2;
        const int found = quarters[i / 8][i % 8];
        assert_near(found, is_visible ? 1000 : 0, is_visible ? 150 : 0);
    }
}

static void pixels_stand_until_the_sweep_reaches_them(NO_STATE) {
    sil_desc desc = dissolve();
    const particles list = particles_at(&desc, 2.75);
    assert_int_equal(list.count, 3);
    assert_near(list.at[0].y, 1 + 10 * 0.25, 1e-4);
    assert_near(list.at[0].vy, 10, 1e-4);
    assert_true(list.at[1].y == 1 && list.at[1].age == 0 && list.at[1].vy == 0);
    desc.shape.hides_waiting = true;
    assert_int_equal(particles_at(&desc, 2.75).count, 1);
    desc.shape.sweep_degrees = 90;
    assert_int_equal(particles_at(&desc, 2.5).at[0].birth, 4);
    assert_int_equal(particles_at(&desc, 4.5).count, 4);
}

static void assembling_is_dissolving_backwards(NO_STATE) {
    for (int hides = 0; hides < 2; hides++) {
        sil_desc desc = dissolve();
        desc.shape.hides_waiting = hides;
        desc.shape.sweep_scatter = 0.5F;
        desc.lifetime = sil_range_float(1, 2);
        desc.gravity = (sil_vec2){3, -5};
        desc.noise.strength = 1;
        desc.fade_out_seconds = 0.5F;
        sil_desc backwards = desc;
        backwards.shape.assembles = true;
        for (int i = 1; i < 56; i++) {
            const particles wanted = particles_at(&desc, 7 - i / 8.0);
            const particles found = particles_at(&backwards, i / 8.0);
            assert_int_equal(found.count, wanted.count);
            for (int k = 0; k < found.count; k++) {
                assert_near(found.at[k].x, wanted.at[k].x, 1e-3);
                assert_near(found.at[k].y, wanted.at[k].y, 1e-3);
                assert_near(found.at[k].vy, -wanted.at[k].vy, 1e-3);
                assert_near(found.at[k].a, wanted.at[k].a, 1e-4);
            }
        }
        assert_int_equal(particles_at(&backwards, 7).count, 0);
    }
}

static void children_and_deaths_wait_with_their_parent(NO_STATE) {
    static sil_effect effect = {.count = 1};
    static event_log log;
    effect.emitters[0] = dissolve();
    effect.emitters[0].name[0] = 'a';
    sil_desc *const child = add_burst(&effect, "b", 1, 0.5F);
    child->inherit.color = sil_set_on_death(child, "a", NULL);
    const particles last = of_emitter(effect_at(&effect, 5.75), 1);
    assert_int_equal(last.count, 1);
    assert_near(last.at[0].age, 0.25, 1e-5);
    assert_near(last.at[0].y, 11, 1e-4);
    assert_near(last.at[0].r, 0.2, 1e-6);

    sil_system *const system = start_effect(&effect, 0);
    for (int tick = 1; tick <= 50; tick++) {
        sil_update_with_events(system, tick / 7.0, ORIGIN, log_event, &log);
    }
    assert_true(sil_is_finished(system));
    assert_int_equal(log.count, 10);
    for (const sil_event *death = log.events; death < log.events + log.count; death++) {
        assert_near(death->time, 4 + death->position.x / 2 + 0.5 * death->emitter, 1e-5);
    }
    sil_destroy_system(system);
}

static void a_pixel_falls_on_a_collider_only_after_its_wait(NO_STATE) {
    const sil_thing floor = line_thing(-9, -4, 9, -4);
    sil_world *const world = world_of(&floor, 1);
    sil_desc desc = ball((sil_vec2){0, 0}, 10, 3);
    desc.shape = dissolve().shape;
    desc.shape.hold_seconds = 1.003F;
    desc.collide.restitution = 0;
    sil_system *const system = start_in_world(&desc, world, ORIGIN);
    sil_world_seek(world, 3.003, NULL);
    sil_seek(system, 3.003, NULL);
    const particles list = current_particles(system);
    assert_near(list.at[0].y, -4, 1e-2);
    assert_near(list.at[1].y, 1 - 10 * 0.5 * 0.5 / 2, 1e-2);
    assert_true(list.at[2].x == 1 && list.at[2].y == 1);
    sil_destroy_system(system);
    sil_destroy_world(world);
}

// Turns about half of the emitters into images, with whichever settings leave the effect valid.
static void add_images(uint64_t seed, sil_effect *effect) {
    test_random random = {seed};
    for (int i = 0; i < 2 * effect->count; i++) {
        sil_shape *const shape = &effect->emitters[random_int(&random, 0, effect->count - 1)].shape;
        const sil_shape before = *shape;
        *shape = dissolve().shape;
        shape->every_pixel = random_int(&random, 0, 1);
        shape->hides_waiting = random_int(&random, 0, 2) == 0;
        shape->assembles = random_int(&random, 0, 3) == 0;
        shape->launch = (sil_launch)random_int(&random, 0, SIL_LAUNCH_INWARD);
        shape->hold_seconds = (float)random_int(&random, 0, 1) / 8;
        shape->sweep_seconds = (float)random_int(&random, 0, 3) / 5;
        shape->sweep_degrees = (float)random_between(&random, -360, 360);
        shape->sweep_scatter = (float)random_between(&random, 0, 1);
        const uint32_t slots = sil_get_effect_particle_count(effect);
        *shape = slots > 0 && slots < 20000 ? *shape : before;
    }
}

static void assert_within_bounds(const sil_system *system) {
    const particles list = drawn_particles(system, 0.5F);
    sil_bounds bounds = {{0, 0}, {0, 0}};
    assert_true(sil_get_bounds(system, &bounds) || list.count == 0);
    for (const particle *p = list.at; p < list.at + list.count; p++) {
        const float reach = fminf(p->width, p->height) / 2;
        assert_true(p->x - reach >= bounds.min.x && p->x + reach <= bounds.max.x);
        assert_true(p->y - reach >= bounds.min.y && p->y + reach <= bounds.max.y);
    }
}

static void any_effect_on_images_seeks_and_restores_with_the_same_bits(NO_STATE) {
    FOR_EACH_SEED(seed, 60) {
        voyage *const trip = random_voyage(seed);
        add_images(seed, &trip->effect);
        const int tick = 5 + (int)(seed % 55);
        sil_system *const played = start_voyage(trip);
        sail(played, trip, 0, tick);
        assert_within_bounds(played);
        const saved snapshot = save_system(played);
        FOR_EACH_SIMD(simd) {
            sil_host host = sil_default_host();
            host.simd_cap = simd;
            sil_system *const other = start_voyage_on(&host, trip);
            const sil_emitter_path path = voyage_path(trip);
            assert_true(sil_seek(other, voyage_time(trip, tick), &path));
            assert_same_particles(previous_particles(other), previous_particles(played));
            assert_true(sil_restore_system(other, snapshot.bytes, snapshot.size, NULL));
            assert_int_equal(hash_of_quads(other, 0.3F), hash_of_quads(played, 0.3F));
            assert_int_equal(sil_get_checksum(other), sil_get_checksum(played));
            sil_destroy_system(other);
        }
        free(snapshot.bytes);
        sil_destroy_system(played);
    }
}

static void in_any_world_the_cache_changes_no_bit(NO_STATE) {
    FOR_EACH_SEED(seed, 60) {
        game *const played = random_game(seed, true);
        add_images(seed, &played->trip->effect);
        const sil_host host = sil_default_host();
        playing run = start_playing(played, &host, 0);
        for (int tick = 9; tick <= VOYAGE_TICKS; tick += 17) {
            play_to(&run, tick, NULL);
            assert_within_bounds(run.system);
            const particles cached = current_particles(run.system);
            sil_drop_cache(run.system);
            assert_same_particles(current_particles(run.system), cached);
        }
        stop_playing(&run);
    }
}

static void a_loop_repeats_and_quality_leaves_no_holes(NO_STATE) {
    sil_desc desc = dissolve();
    desc.loop_seconds = 2;
    const particles first = particles_at(&desc, 0.75);
    const particles later = particles_at(&desc, 200.75);
    assert_int_equal(first.count, 5 + 3 + 1);
    assert_int_equal(later.count, first.count);
    for (int i = 0; i < first.count; i++) {
        assert_true(later.at[i].x == first.at[i].x && later.at[i].y == first.at[i].y);
    }
    sil_system *const system = start_system(&desc, 0, ORIGIN);
    const uint64_t whole = hash_of_quads(system, 1);
    sil_set_quality(system, 0.1F);
    assert_int_equal(hash_of_quads(system, 1), whole);
    sil_destroy_system(system);
}

static void shots_share_the_pixels_and_the_last_user_frees_them(NO_STATE) {
    enum { SIDE = 64, SHOTS = 50, PIXEL_BYTES = 8 * SIDE * SIDE };
    static sil_rgba8 white[SIDE * SIDE];
    static uint8_t bytes[4 * PIXEL_BYTES];
    static sil_effect effect = {.count = 1};
    memset(white, 255, sizeof white);
    test_heap heap = {0};
    sil_pool_def def = sil_default_pool_def();
    def.host.allocator = test_allocator(&heap);
    sil_pool *const pool = sil_create_pool(&def);
    sil_pool *const other = sil_create_pool(&def);
    const size_t empty = heap.live_bytes;
    effect.emitters[0] = dissolve();
    effect.emitters[0].shape.pixels =
        sil_create_pixels(&def.host, &(sil_image){SIDE, SIDE, white}, NULL);
    const sil_effect_id id = sil_pool_add_effect(pool, &effect, NULL);
    sil_release_pixels(effect.emitters[0].shape.pixels);
    const size_t calls = heap.calls;
    const sil_shot shot = sil_default_shot();
    for (int i = 0; i < SHOTS; i++) {
        assert_true(sil_pool_play(pool, id, 0, &shot) != 0);
    }
    assert_int_equal(heap.calls, calls);
    assert_true(sil_save_pool_state(pool, NULL, 0) < PIXEL_BYTES);

    const size_t size = sil_save_pool(pool, bytes, sizeof bytes);
    assert_true(size < sizeof bytes);
    heap.fail_from = heap.calls + 1;
    sil_error error;
    assert_false(sil_restore_pool(other, bytes, size, &error));
    assert_int_equal(error.code, SIL_ERROR_MEMORY);
    heap.fail_from = 0;
    assert_true(sil_restore_pool(other, bytes, size, NULL));
    assert_int_equal(sil_pool_get_checksum(other), sil_pool_get_checksum(pool));
    assert_true(heap.live_bytes < empty + (size_t)3 * PIXEL_BYTES);
    sil_destroy_pool(pool);
    assert_int_equal(sil_get_living_count(sil_pool_get_system(other, 7)), SIDE * SIDE);
    sil_destroy_pool(other);
    assert_int_equal(heap.live_bytes, 0);
}

static void a_scene_snapshot_holds_the_pixels_and_its_checksum_covers_them(NO_STATE) {
    sil_scene_system_def member = sil_default_scene_system_def();
    member.desc = dissolve();
    sil_scene_def def = sil_default_scene_def();
    sil_scene *const restored = sil_create_scene(&def, NULL);
    def.systems = &member;
    def.system_count = 1;
    sil_scene *const scene = sil_create_scene(&def, NULL);
    const saved snapshot = save_scene(scene);
    assert_true(sil_restore_scene(restored, snapshot.bytes, snapshot.size, NULL));
    assert_int_equal(sil_scene_get_checksum(restored), sil_scene_get_checksum(scene));

    sil_rgba8 changed[8];
    memcpy(changed, texels, sizeof changed);
    changed[4].b++;
    member.desc.shape.pixels =
        sil_create_pixels(&def.field.host, &(sil_image){4, 2, changed}, NULL);
    sil_scene *const different = sil_create_scene(&def, NULL);
    sil_release_pixels(member.desc.shape.pixels);
    assert_int_not_equal(sil_scene_get_checksum(different), sil_scene_get_checksum(scene));

    member.desc.shape.pixels = NULL;
    sil_error error;
    assert_null(sil_create_scene(&def, &error));
    assert_string_equal(error.field, "shape.image");
    free(snapshot.bytes);
    sil_destroy_scene(different);
    sil_destroy_scene(restored);
    sil_destroy_scene(scene);
}

static void the_sample_snapshot_opens_and_no_changed_byte_harms(NO_STATE) {
    const sil_desc desc = dissolve();
    sil_system *const system = start_system(&desc, 0, ORIGIN);
    const particles wanted = current_particles(system);
    const saved sample = read_sample("system-2-image.snapshot");
    for (size_t i = 0; i + 8 < sample.size; i++) {
        const saved changed = copy_of_start(sample, sample.size);
        changed.bytes[i] ^= 0x41;
        reseal(changed);
        if (sil_restore_system(system, changed.bytes, changed.size, NULL)) {
            assert_true(sil_get_living_count(system) <= 5);
        }
        free(changed.bytes);
    }
    assert_true(sil_restore_system(system, sample.bytes, sample.size, NULL));
    assert_same_particles(current_particles(system), wanted);
    free(sample.bytes);
    sil_destroy_system(system);
}

static void assert_refused(const sil_desc *desc, const char *field, const char *words) {
    const sil_error error = sil_validation_error(desc);
    assert_string_equal(error.field, field);
    assert_contains(error.message, words);
}

static void what_cannot_work_is_refused_by_name(NO_STATE) {
    static sil_effect effect = {.count = 1};
    sil_desc desc = dissolve();
    desc.shape.assembles = true;
    desc.name[0] = 'a';
    effect.emitters[0] = desc;
    sil_set_on_death(add_burst(&effect, "b", 1, 1), "a", NULL);
    sil_error error;
    assert_false(sil_validate_effect(&effect, &error));
    assert_contains(error.message, "shape.assembles");
    desc.wind_share = 1;
    assert_refused(&desc, "shape.assembles", "wind_share");
    desc.size_over_lifetime.keys[0].value.y = 0;
    assert_refused(&desc, "size_over_lifetime", "every_pixel");
    desc.trail = true;
    assert_refused(&desc, "trail", "image");

    test_complaint complaint = {0};
    sil_system_def def = sil_default_system_def();
    def.host.assert_handler = test_assert_handler(&complaint);
    sil_system *const system = sil_create_system(&def);
    desc = dissolve();
    desc.shape.pixels = NULL;
    assert_true(sil_try_validate(&desc, NULL));
    assert_false(sil_play(system, &desc, 0, ORIGIN));
    assert_contains(complaint.message, "has no pixels");
    assert_null(sil_create_pixels(&def.host, &(sil_image){3, 1, texels + 5}, &error));
    assert_contains(error.message, "clear");
    sil_destroy_system(system);
}

static void seed_place_gives_the_numbers_of_another_place(NO_STATE) {
    static sil_effect effect;
    add_burst(&effect, "a", 9, 1)->spawn_position_radius = 1;
    add_burst(&effect, "b", 9, 1)->spawn_position_radius = 1;
    const particles second = of_emitter(effect_at(&effect, 0), 1);
    assert_true(effect_at(&effect, 0).at[3].x != second.at[3].x);
    effect.emitters[0].seed_place = 2;
    assert_true(effect_at(&effect, 0).at[3].x == second.at[3].x);
}

TEST_MAIN(TEST(each_pixel_has_its_place_size_and_colour),
          TEST(random_births_cover_the_visible_pixels_evenly),
          TEST(pixels_stand_until_the_sweep_reaches_them), TEST(assembling_is_dissolving_backwards),
          TEST(children_and_deaths_wait_with_their_parent),
          TEST(a_pixel_falls_on_a_collider_only_after_its_wait),
          TEST(any_effect_on_images_seeks_and_restores_with_the_same_bits),
          TEST(in_any_world_the_cache_changes_no_bit),
          TEST(a_loop_repeats_and_quality_leaves_no_holes),
          TEST(shots_share_the_pixels_and_the_last_user_frees_them),
          TEST(a_scene_snapshot_holds_the_pixels_and_its_checksum_covers_them),
          TEST(the_sample_snapshot_opens_and_no_changed_byte_harms),
          TEST(what_cannot_work_is_refused_by_name),
          TEST(seed_place_gives_the_numbers_of_another_place))
