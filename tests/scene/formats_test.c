// The samples of version 2 in tests/formats, which also hold the particles that died in their step.
#include <stdlib.h>

#include "support/saved.h"
#include "support/small_game.h"

// Four slots, so that each tick writes over the record of a particle that dies halfway through it.
static sil_desc brief_trail(void) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.emission = sil_continuous(60);
    desc.lifetime = sil_range_float(3.5F / 60, 3.5F / 60);
    return desc;
}

static sil_scene *sample_scene(void) {
    sil_scene_system_def system = sil_default_scene_system_def();
    system.desc = brief_trail();
    sil_scene_def def = sil_default_scene_def();
    def.field.width = def.field.height = 2;
    def.systems = &system;
    def.system_count = 1;
    sil_scene *const scene = sil_create_scene(&def, NULL);
    for (int tick = 1; tick <= 10; tick++) {
        const sil_command move = {.type = SIL_COMMAND_MOVE, .position = {(float)tick, 0}};
        assert_true(sil_scene_apply(scene, &move, NULL));
        sil_scene_step(scene);
    }
    return scene;
}

// Born in ticks 6 to 9, where the emitter was then. The first dies before the step ends.
static void assert_draws_the_dying(const sil_system *system) {
    float sum = 0;
    int count = 0;
    for (int index = 0; index < sil_get_block_count(system); index++) {
        sil_block block;
        const int found = sil_sample_blended(system, index, 0.25F, &block);
        for (int i = 0; i < found; i++) {
            sum += block.samples.x[i];
        }
        count += found;
    }
    assert_int_equal(count, 4);
    assert_near(sum, 6 + 7 + 8 + 9, 1e-4);
}

static void the_samples_of_a_scene_and_a_system_open_whole(NO_STATE) {
    sil_scene *const made = sample_scene();
    const sil_scene_def empty = sil_default_scene_def();
    sil_scene *const scene = sil_create_scene(&empty, NULL);
    saved sample = read_sample("scene-2.snapshot");
    assert_memory_equal(sample.bytes, "SILSCENE\2\0\0\0\0\0\0\0", 16);
    assert_true(sil_restore_scene(scene, sample.bytes, sample.size, NULL));
    assert_int_equal(sil_scene_get_checksum(scene), sil_scene_get_checksum(made));
    assert_draws_the_dying(sil_scene_get_system(scene, 0));
    free(sample.bytes);

    const sil_system_def def = sil_default_system_def();
    sil_system *const system = sil_create_system(&def);
    sample = read_sample("system-2.snapshot");
    assert_memory_equal(sample.bytes, "SILSYSTM\2\0\0\0\0\0\0\0", 16);
    assert_true(sil_restore_system(system, sample.bytes, sample.size, NULL));
    assert_int_equal(sil_get_checksum(system), sil_get_checksum(sil_scene_get_system(made, 0)));
    assert_draws_the_dying(system);
    free(sample.bytes);
    sil_destroy_system(system);
    sil_destroy_scene(scene);
    sil_destroy_scene(made);
}

static sil_pool *sample_pool(void) {
    const sil_pool_def def = sil_default_pool_def();
    sil_pool *const pool = sil_create_pool(&def);
    const sil_desc desc = brief_trail();
    const sil_shot shot = sil_default_shot();
    assert_true(sil_pool_fire(pool, &desc, 0, &shot));
    sil_pool_update(pool, 0.05);
    return pool;
}

static void the_sample_of_a_pool_opens_whole(NO_STATE) {
    sil_pool *const pool = sample_pool();
    const uint64_t checksum = sil_pool_get_checksum(pool);
    sil_pool_clear(pool);
    const saved sample = read_sample("pool-2.snapshot");
    assert_memory_equal(sample.bytes, "SILSHOTS\2\0\0\0\0\0\0\0", 16);
    assert_true(sil_restore_pool(pool, sample.bytes, sample.size, NULL));
    assert_int_equal(sil_pool_get_count(pool), 1);
    assert_int_equal(sil_pool_get_checksum(pool), checksum);
    free(sample.bytes);
    sil_destroy_pool(pool);
}

static void assert_is_the_missile(const sil_system *system) {
    assert_near(sil_get_elapsed(system), 0.75, 1e-9);
    assert_true(sil_get_position(system, 1).x == 12 && sil_get_style(system).mirror_x);
    sil_block block;
    sil_sample(system, sil_get_emitter_blocks(system, 0).first, &block);
    assert_int_equal(block.count, 10);
    for (int i = 0; i < block.count; i++) {
        assert_near(block.samples.x[i], 16 * (0.75 - block.samples.age[i]), 1e-5);
    }
}

static void the_samples_with_handles_and_of_state_alone_open_whole(NO_STATE) {
    const sil_host host = sil_default_host();
    sil_pool *const made = make_missile_pool(&host, 20);
    play_missiles(made);
    for (int is_whole = 0; is_whole < 2; is_whole++) {
        sil_pool *const pool = make_missile_pool(&host, 20);
        const saved sample =
            read_sample(is_whole ? "pool-2-handles.snapshot" : "pool-state-1.snapshot");
        assert_true((is_whole ? sil_restore_pool : sil_restore_pool_state)(pool, sample.bytes,
                                                                           sample.size, NULL));
        assert_int_equal(sil_pool_get_checksum(pool), sil_pool_get_checksum(made));
        assert_is_the_missile(sil_pool_find(pool, 1));
        free(sample.bytes);
        sil_destroy_pool(pool);
    }
    static sil_effect effect;
    make_missile(&effect, 20);
    sil_system *const system = sil_create_system(&(sil_system_def){.host = host});
    sil_play_effect(system, &effect, 0, (sil_vec2){0, 0});
    const saved sample = read_sample("system-state-1.snapshot");
    assert_true(sil_restore_system_state(system, sample.bytes, sample.size, NULL));
    assert_is_the_missile(system);
    free(sample.bytes);
    sil_destroy_system(system);
    sil_destroy_pool(made);
}

// It is scene-1-chemistry.json after 10 ticks, with a ledger.
static void the_sample_with_chemistry_opens_whole(NO_STATE) {
    const sil_scene_def empty = sil_default_scene_def();
    sil_scene *const scene = sil_create_scene(&empty, NULL);
    const saved sample = read_sample("scene-2-chemistry.snapshot");
    assert_true(sil_restore_scene(scene, sample.bytes, sample.size, NULL));
    const sil_field *const field = sil_scene_get_field(scene);
    const sil_field_def def = sil_field_get_def(field);
    assert_true(def.species_count == 3 && def.reaction_count == 2);
    assert_string_equal(def.species[2].name, "salt");
    assert_true(def.advection == SIL_ADVECTION_LIMITED && def.diffusion_grid[2] == 0.02);
    assert_true(def.species[2].diffusion_grid[4] == 0.25 && def.species[1].color.a == 0.5F);
    assert_true(def.reactions[0].from[1] == 2 && def.reactions[1].rate == 0.125);
    assert_int_equal(sil_scene_get_sources(scene, &(size_t){0})->species, 1);
    assert_int_equal(sil_scene_get_agents_def(scene).species, 1);
    assert_string_equal(sil_get_emitter(sil_scene_get_system(scene, 0), 0)->deposit_species,
                        "base");
    // The carrier adds 0.25 of salt in each tick, and so does the deposit of tick 20.
    for (int tick = 10; tick < 20; tick++) {
        sil_scene_step(scene);
    }
    const sil_ledger salt = sil_field_get_species_ledger(field, 2);
    assert_near(salt.deposited, 21 * 0.25, 1e-12);
    assert_near(salt.reacted, -sil_field_get_ledger(field).reacted, 1e-10);
    assert_near(6 + salt.deposited + salt.reacted - salt.decayed, salt.mass, 1e-10);
    free(sample.bytes);
    sil_destroy_scene(scene);
}

TEST_MAIN(TEST(the_sample_with_chemistry_opens_whole),
          TEST(the_samples_with_handles_and_of_state_alone_open_whole),
          TEST(the_samples_of_a_scene_and_a_system_open_whole),
          TEST(the_sample_of_a_pool_opens_whole))
