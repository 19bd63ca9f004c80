// Hits and deaths as a game hears of them, and the children of a hit.
#include "support/worlds.h"

#include <math.h>
#include <stdlib.h>

static event_log heard;
static sil_effect effect;

static sil_world *world_with_a_floor(void) {
    const sil_thing things[] = {line_thing(50, 50, 51, 51), rect_thing(-100, -1, 100, 0)};
    heard.count = effect.count = 0;
    return world_of(things, 2);
}

static void hits_come_at_the_times_of_the_closed_form_and_end_at_rest(NO_STATE) {
    sil_world *world = world_with_a_floor();
    const sil_desc desc = ball((sil_vec2){2, 0}, 10, 9);
    sil_system *system = start_in_world(&desc, world, (sil_vec2){0, 5});
    for (int tick = 1; tick <= 230; tick++) {
        assert_true(sil_update_with_events(system, tick / 23.0, ORIGIN, log_event, &heard));
    }
    // It lands at 10, 5, 2.5 ... units a second. The rebound from 0.3125 would be over in two
    // steps.
    assert_int_equal(heard.count, 7);
    for (int i = 0; i < 6; i++) {
        const sil_event *const hit = &heard.events[i];
        assert_true(hit->kind == SIL_EVENT_HIT && hit->collider == 2);
        assert_near(hit->time, 3 - 2 / pow(2, i), 2e-3);
        assert_near(hit->position.x, 2 * hit->time, 0.01);
        assert_near(hit->position.y, 0, 1e-3);
        assert_near(hit->velocity.y, -10 / pow(2, i), 0.01);
        assert_true(hit->normal.x == 0 && hit->normal.y == 1);
    }
    assert_true(heard.events[6].kind == SIL_EVENT_DEATH && heard.events[6].collider == 0);
    assert_near(heard.events[6].time, 9, 1e-6);
    assert_near(heard.events[6].position.x, 18, 0.01);
    assert_near(heard.events[6].velocity.x, 2, 1e-5);
    sil_destroy_system(system);
    sil_destroy_world(world);
}

static void each_drop_has_one_hit_and_one_death_even_if_born_on_the_collider(NO_STATE) {
    static const double rates[] = {60, 1000, 0.25};
    for (int kind = 0; kind < 6; kind++) {
        sil_world *world = world_with_a_floor();
        sil_desc desc = ball((sil_vec2){1, -8}, 0, 1);
        desc.emission = sil_continuous(120);
        desc.duration_seconds = 2;
        desc.collide.kills = true;
        const sil_vec2 cloud = {0, kind < 3 ? 4 : 0};
        sil_system *system = start_in_world(&desc, world, cloud);
        for (int tick = 1; tick <= 4 * rates[kind % 3]; tick++) {
            assert_true(
                sil_update_with_events(system, tick / rates[kind % 3], cloud, log_event, &heard));
        }
        int counts[2] = {0, 0};
        double times[2] = {0, 0};
        for (int i = 0; i < heard.count; i++) {
            counts[heard.events[i].kind]++;
            assert_near(heard.events[i].position.x, cloud.y / 8, 1e-3);
            times[heard.events[i].kind] += heard.events[i].time;
        }
        assert_true(counts[SIL_EVENT_HIT] == 240 && counts[SIL_EVENT_DEATH] == 240);
        assert_near(times[SIL_EVENT_HIT], times[SIL_EVENT_DEATH], 1e-10);
        sil_destroy_system(system);
        sil_destroy_world(world);
    }
}

static void children_fire_about_the_normal_at_each_of_the_first_hits(NO_STATE) {
    const sil_thing walls[] = {line_thing(1, -9, 1, 9), line_thing(-1, -9, -1, 9)};
    sil_world *world = world_of(walls, 2);
    effect.count = 0;
    sil_desc *parent = sil_add_emitter(&effect, "", NULL);
    *parent = ball((sil_vec2){2, 0}, 0, 9);
    parent->name[0] = 'p';
    parent->collide.restitution = 1;
    sil_desc *child = add_burst(&effect, "dust", 2, 20);
    assert_true(sil_set_on_hit(child, "p", NULL));
    child->speed = exactly(3);
    child->max_hits = 3;
    sil_system *system = start_effect(&effect, 0);
    sil_set_world(system, world);
    for (int tick = 1; tick <= 12; tick++) {
        assert_true(sil_update(system, tick, ORIGIN));
        const particles dust = of_emitter(current_particles(system), 1);
        assert_int_equal(dust.count, 2 * (tick < 3 ? tick : 3));
        for (int i = 0; i < dust.count; i++) {
            const int hit = i / 2;
            const double side = hit % 2 ? -1 : 1;
            assert_near(dust.at[i].x, side * (1 - 3 * (tick - 0.5 - hit)), 2e-3);
            assert_near(dust.at[i].y, 0, 1e-3);
        }
    }
    sil_destroy_system(system);
    sil_destroy_world(world);
}

static void a_pool_reports_its_shots_and_the_same_again_after_a_rollback(NO_STATE) {
    static event_log again;
    sil_world *world = world_with_a_floor();
    const sil_pool_def def = sil_default_pool_def();
    sil_pool *pool = sil_create_pool(&def);
    sil_pool_set_world(pool, world);
    sil_desc casing = ball(ORIGIN, 10, 2);
    casing.collide.restitution = 0;
    const sil_desc flash = burst_of(1, 1);
    sil_shot shot = sil_default_shot();
    shot.position.y = 5;
    // The same shot from the same place at three times.
    for (int i = 0; i < 3; i++) {
        assert_true(sil_pool_fire(pool, &casing, 0.1 * i, &shot) &&
                    sil_pool_fire(pool, &flash, 0.1 * i, &shot));
    }
    sil_pool_update(pool, 0.5);
    const size_t size = sil_save_pool(pool, NULL, 0);
    uint8_t *bytes = malloc(size);
    sil_save_pool(pool, bytes, size);
    for (int tick = 6; tick <= 30; tick++) {
        sil_pool_update_with_events(pool, tick / 10.0, log_event, &heard);
    }
    assert_true(sil_restore_pool(pool, bytes, size, NULL));
    sil_pool_update_with_events(pool, 3, log_event, &again);
    assert_int_equal(heard.count, 9);
    assert_same_events(&heard, &again);
    free(bytes);
    sil_destroy_pool(pool);
    sil_destroy_world(world);
}

TEST_MAIN(TEST(hits_come_at_the_times_of_the_closed_form_and_end_at_rest),
          TEST(each_drop_has_one_hit_and_one_death_even_if_born_on_the_collider),
          TEST(children_fire_about_the_normal_at_each_of_the_first_hits),
          TEST(a_pool_reports_its_shots_and_the_same_again_after_a_rollback))
