#include "support/flight.h"

static sil_desc spray(void) {
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(40);
    desc.speed = sil_range_float(1, 3);
    desc.direction_spread_degrees = 90;
    return desc;
}

static void scales_and_pauses_add_up_to_the_age(NO_STATE) {
    const sil_desc desc = spray();
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 1, ORIGIN);
    sil_set_time_scale(system, 0.25);
    sil_update(system, 3, ORIGIN);
    sil_set_paused(system, true);
    sil_update(system, 10, ORIGIN);
    assert_near(sil_get_elapsed(system), 1.5, 0);
    sil_set_time_scale(system, 0);
    sil_set_paused(system, false);
    sil_update(system, 20, ORIGIN);
    assert_near(sil_get_time_scale(system), 0, 0);
    sil_set_time_scale(system, 2);
    sil_update(system, 20.5, ORIGIN);
    assert_near(sil_get_elapsed(system), 2.5, 0);
    assert_near(sil_get_clock_time(system, 3.5), 21, 0);
    assert_same_particles(current_particles(system), particles_at(&desc, 2.5));
    sil_destroy_system(system);
}

static void a_paused_effect_is_still_at_every_alpha_and_follows_its_emitter(NO_STATE) {
    const sil_desc desc = spray();
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 0.7, ORIGIN);
    const particles before = current_particles(system);
    sil_set_paused(system, true);
    assert_true(sil_is_paused(system));
    sil_update(system, 0.8, ORIGIN);
    assert_same_particles(drawn_particles(system, 0.25F), before);
    sil_update(system, 0.9, (sil_vec2){4, 0});
    assert_near(drawn_particles(system, 0.5F).at[0].x, before.at[0].x + 2, 1e-6);
    assert_near(previous_particles(system).at[0].x, before.at[0].x, 1e-6);
    sil_destroy_system(system);
}

static void a_paused_effect_can_be_scrubbed_and_resumes_from_there(NO_STATE) {
    const sil_desc desc = spray();
    sil_system *system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 2, ORIGIN);
    sil_set_paused(system, true);
    sil_update(system, 50, ORIGIN);
    assert_true(sil_seek(system, sil_get_clock_time(system, 0.5), NULL));
    sil_set_paused(system, false);
    sil_update(system, 50.25, ORIGIN);
    assert_same_particles(current_particles(system), particles_at(&desc, 0.75));
    sil_destroy_system(system);
}

static void setting_the_same_scale_every_frame_changes_nothing(NO_STATE) {
    const sil_desc desc = spray();
    sil_system *once = start_system(&desc, 0, ORIGIN);
    sil_system *always = start_system(&desc, 0, ORIGIN);
    sil_set_time_scale(once, 0.7071);
    for (int frame = 1; frame <= 5000; frame++) {
        sil_set_time_scale(always, 0.7071);
        sil_set_paused(always, false);
        sil_update(always, frame / 61.0, ORIGIN);
        sil_update(once, frame / 61.0, ORIGIN);
    }
    assert_same_systems(always, once);
    sil_destroy_system(once);
    sil_destroy_system(always);
}

static void peers_on_different_clocks_agree(NO_STATE) {
    const sil_desc desc = spray();
    sil_system *here = start_system(&desc, 5, ORIGIN);
    sil_system *there = start_system(&desc, 5, ORIGIN);
    sil_update(here, 1, ORIGIN);
    sil_update(there, 1, ORIGIN);
    sil_set_clock(there, 4096);
    sil_update(here, 1.5, ORIGIN);
    sil_update(there, 4096.5, ORIGIN);
    assert_same_systems(here, there);
    sil_destroy_system(here);
    sil_destroy_system(there);
}

static void a_scale_may_ease_all_the_way_to_zero(NO_STATE) {
    const sil_desc desc = sil_default_desc();
    sil_system *system = start_system(&desc, 0, ORIGIN);
    double scale = 1;
    for (int second = 1; second <= 100; second++) {
        scale /= 2;
        sil_set_time_scale(system, scale);
        sil_update(system, second, ORIGIN);
    }
    assert_near(sil_get_elapsed(system), 1 - 0x1p-19, 1e-6);
    assert_near(sil_get_time_scale(system), 0, 0);
    sil_destroy_system(system);
}

static void a_negative_scale_is_named_and_ignored(NO_STATE) {
    test_complaint complaint = {0};
    sil_system_def def = sil_default_system_def();
    def.host.assert_handler = test_assert_handler(&complaint);
    sil_system *system = sil_create_system(&def);
    sil_set_time_scale(system, -1);
    assert_contains(complaint.message, "scale is -1");
    assert_near(sil_get_time_scale(system), 1, 0);
    sil_destroy_system(system);
}

TEST_MAIN(TEST(scales_and_pauses_add_up_to_the_age),
          TEST(a_paused_effect_is_still_at_every_alpha_and_follows_its_emitter),
          TEST(a_paused_effect_can_be_scrubbed_and_resumes_from_there),
          TEST(setting_the_same_scale_every_frame_changes_nothing),
          TEST(a_scale_may_ease_all_the_way_to_zero), TEST(peers_on_different_clocks_agree),
          TEST(a_negative_scale_is_named_and_ignored))
