#include "api.h"

static sil_effect effect;
static uint8_t bytes[1 << 12];

static void keep_hit(const sil_event *event, void *hit) {
    if (event->kind == SIL_EVENT_HIT) {
        *(sil_event *)hit = *event;
    }
}

static sil_thing wall_at(float x) {
    sil_thing wall = sil_default_thing(SIL_THING_LINE);
    wall.from = (sil_vec2){x, -1};
    wall.to = (sil_vec2){x, 1};
    return wall;
}

static sil_desc bouncing_bullet(void) {
    sil_desc desc = bullet();
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.collide.enabled = true;
    return desc;
}

static void use_system_and_pool(sil_world *world, sil_thing_handle wall) {
    const sil_desc desc = bouncing_bullet();
    sil_system *system = played(&desc, 0);
    sil_set_world(system, world);
    sil_event hit = {0};
    CHECK(sil_update_with_events(system, 1, (sil_vec2){0, 0}, keep_hit, &hit));
    CHECK(hit.collider == wall && NEAR(hit.time, 0.5) && hit.normal.x == -1);
    CHECK(sil_get_cache_bytes(system) > 0);
    sil_drop_cache(system);
    sil_block block;
    CHECK(sil_sample(system, 0, &block) == 1 && NEAR(block.samples.vx[0], -2));
    sil_destroy_system(system);

    const sil_pool_def def = sil_default_pool_def();
    const sil_shot shot = sil_default_shot();
    sil_pool *pool = sil_create_pool(&def);
    sil_pool_set_world(pool, world);
    CHECK(sil_pool_fire(pool, &desc, 1, &shot));
    sil_pool_update_with_events(pool, 2, keep_hit, &hit);
    CHECK(NEAR(hit.time, 1.5));
    sil_destroy_pool(pool);

    *sil_add_emitter(&effect, "", NULL) = desc;
    strcpy(effect.emitters[0].name, "bullet");
    sil_desc *dust = sil_add_emitter(&effect, "dust", NULL);
    dust->emission = sil_burst(3);
    CHECK(sil_set_on_hit(dust, "bullet", NULL) && sil_check_effect_in_world(&effect, world, NULL));
}

static void use_scene(void) {
    sil_scene_system_def system = sil_default_scene_system_def();
    system.desc = bouncing_bullet();
    sil_scene_def def = sil_default_scene_def();
    def.systems = &system;
    def.system_count = 1;
    sil_scene *scene = sil_create_scene(&def, NULL);
    const sil_thing wall = wall_at(1);
    CHECK(sil_world_add(sil_scene_edit_world(scene, NULL), &wall, NULL) != 0);
    sil_event hit = {0};
    for (int tick = 0; tick < 30; tick++) {
        sil_scene_step_with_events(scene, keep_hit, &hit);
    }
    CHECK(NEAR(hit.time, 0.25) && sil_world_get_time(sil_scene_get_world(scene)) == 0.5);
    CHECK(sil_scene_apply(scene, &(sil_command){.type = SIL_COMMAND_SET_DRIFT, .velocity = {3, 0}},
                          NULL));
    CHECK(sil_scene_get_drift(scene).x == 3);
    sil_destroy_scene(scene);
}

void use_world(void) {
    const sil_world_def def = sil_default_world_def();
    sil_world *world = sil_create_world(&def);
    const sil_thing wall = wall_at(2);
    sil_thing purse = sil_default_thing(SIL_THING_TARGET);
    CHECK(sil_is_collider(wall.type) && !sil_is_force(purse.type) &&
          !sil_validate_thing(&purse, NULL));
    strcpy(purse.name, "purse");
    const sil_thing_handle wall_handle = sil_world_add(world, &wall, NULL);
    const sil_thing_handle purse_handle = sil_world_add(world, &purse, NULL);
    CHECK(wall_handle == 1 && purse_handle == 2 && sil_world_update(world, 0));
    const uint64_t at_start = sil_world_get_checksum(world);
    CHECK(sil_world_move(world, purse_handle, (sil_vec2){5, 0}, NULL) &&
          sil_world_update(world, 2));
    sil_vec2 at;
    CHECK(sil_world_find_target(world, "purse", 2, &at) && at.x == 5);
    use_system_and_pool(world, wall_handle);

    const size_t size = sil_save_world(world, bytes, sizeof bytes);
    CHECK(sil_world_seek(world, 0, NULL) && sil_world_get_checksum(world) == at_start);
    CHECK(sil_restore_world(world, bytes, size, NULL) &&
          sil_world_remove(world, wall_handle, NULL));
    sil_world_set_clock(world, 10);
    sil_world_set_time_scale(world, 0.5);
    CHECK(sil_world_update(world, 12) && sil_world_get_time(world) == 3);
    size_t cursor = 0;
    sil_placed_thing found;
    CHECK(sil_world_next_thing(world, 3, &cursor, &found) && found.handle == purse_handle);
    sil_destroy_world(world);
    use_scene();
}
