#include <math.h>
#include <string.h>

#include "support/particles.h"

// In an image of 64 by 32. The numbers in the names are not in the order of the list.
static const sil_atlas_frame frames[] = {
    {"f_10.png", 0, 0, 8, 8, false, 8, 8, 0, 0, 0}, {"f_2.png", 8, 0, 8, 8, false, 8, 8, 0, 0, 0},
    {"f_9.png", 16, 0, 8, 8, false, 8, 8, 0, 0, 0}, {"short", 24, 0, 8, 8, false, 8, 8, 0, 0, 0.1F},
    {"long", 32, 0, 8, 8, false, 8, 8, 0, 0, 0.3F}, {"turned", 40, 4, 6, 4, true, 8, 8, 2, 1, 0},
    {"twice", 0, 0, 1, 1, false, 1, 1, 0, 0, 0},    {"twice", 1, 0, 1, 1, false, 1, 1, 0, 0, 0},
};
static const sil_atlas_animation timed = {"timed", (const int[]){3, 4}, 2};
static sil_atlas *atlas;
static sil_sheet sheet;
static sil_quads quads;

static sil_desc showing(const char *frame) {
    const sil_host host = sil_default_host();
    if (atlas == NULL) {
        atlas = sil_create_atlas(
            &host, &(sil_atlas_def){NULL, frames, &timed, SIL_COUNT_OF(frames), 1}, NULL);
        sheet = (sil_sheet){64, 32, atlas};
    }
    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(1);
    desc.lifetime = sil_range_float(3, 3);
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){8, 8}, (sil_vec2){8, 8});
    memcpy(desc.sprite_frame, frame, strlen(frame) + 1);
    return desc;
}

static int build_at(const sil_desc *desc, double seconds) {
    sil_system *const system = start_system(desc, 1, ORIGIN);
    sil_update(system, seconds, ORIGIN);
    const int count = sil_build_sheet_quads(system, 0, 1, sil_default_view(), &sheet, &quads);
    sil_destroy_system(system);
    return count;
}

// The index of a frame in the top row.
static int shown_at(const sil_desc *desc, double seconds) {
    assert_int_equal(build_at(desc, seconds), 1);
    return (int)(quads.uvs[0].x * 8);
}

static void assert_vertex(int vertex, double x, double y, double u, double v) {
    assert_near(quads.positions[vertex].x, x, 1e-5);
    assert_near(quads.positions[vertex].y, y, 1e-5);
    assert_near(quads.uvs[vertex].x * 64, u, 1e-4);
    assert_near(quads.uvs[vertex].y * 32, v, 1e-4);
}

// A quarter turn clockwise takes the top left corner to the top right.
static void a_trimmed_and_rotated_frame_stands_where_it_stood_before_packing(NO_STATE) {
    const sil_desc desc = showing("turned");
    assert_int_equal(build_at(&desc, 1), 1);
    assert_vertex(0, -2, 3, 43.5, 4.5);
    assert_vertex(1, 4, 3, 43.5, 9.5);
    assert_vertex(2, 4, -1, 40.5, 9.5);
    assert_vertex(3, -2, -1, 40.5, 4.5);
}

static void a_flipbook_divides_the_rectangle(NO_STATE) {
    sil_desc desc = showing("");
    desc.sprite_rect = (sil_rect){10, 20, 30, 6};
    desc.flipbook.columns = 3;
    assert_int_equal(build_at(&desc, 1.5), 1);
    assert_vertex(0, -4, 4, 20.5, 20.5);
    assert_vertex(2, 4, -4, 29.5, 25.5);
}

static void a_numbered_run_plays_in_the_order_of_its_numbers(NO_STATE) {
    sil_desc desc = showing("f");
    const int order[] = {1, 2, 0};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(shown_at(&desc, i + 0.5), order[i]);
    }
    desc.flipbook.frame_rate = 4;
    desc.flipbook.playback = SIL_PLAYBACK_LOOP;
    for (int i = 0; i < 10; i++) {
        assert_int_equal(shown_at(&desc, i / 4.0), order[i % 3]);
    }
    desc.flipbook.playback = SIL_PLAYBACK_ONCE;
    assert_int_equal(shown_at(&desc, 2.9), 0);
}

static void frames_last_as_long_as_the_atlas_says(NO_STATE) {
    sil_desc desc = showing("timed");
    assert_int_equal(shown_at(&desc, 0.74), 3);
    assert_int_equal(shown_at(&desc, 0.76), 4);
    desc.flipbook.playback = SIL_PLAYBACK_LOOP;
    for (int tenth = 0; tenth < 20; tenth++) {
        assert_int_equal(shown_at(&desc, tenth / 10.0 + 0.05), tenth % 4 == 0 ? 3 : 4);
    }
}

static void a_random_frame_is_any_of_them_and_holds(NO_STATE) {
    sil_desc desc = showing("f");
    desc.emission = sil_burst(120);
    desc.flipbook.playback = SIL_PLAYBACK_RANDOM;
    build_at(&desc, 0.1);
    static sil_quads early;
    early = quads;
    assert_int_equal(build_at(&desc, 2.9), 120);
    assert_memory_equal(early.frame_uvs, quads.frame_uvs, 120 * sizeof(sil_vec2[4]));
    int counts[8] = {0};
    for (size_t i = 0; i < 120; i++) {
        counts[(int)(quads.uvs[4 * i].x * 8)]++;
    }
    for (int frame = 0; frame < 3; frame++) {
        assert_near(counts[frame], 40, 20);
    }
}

// The ribbon runs from x = 0 to 8, of which the first quarter was trimmed.
static void a_ribbon_is_trimmed_along_its_length(NO_STATE) {
    sil_desc desc = showing("turned");
    desc.direction = (sil_vec2){1, 0};
    desc.speed = sil_range_float(8, 8);
    desc.ribbon = (sil_ribbon){1, 2, 1, 1};
    desc.flipbook.random_start = true;
    assert_int_equal(build_at(&desc, 1), 2);
    assert_vertex(1, 8, 3, 43.5, 9.5);
    assert_vertex(0, 4, 3, 43.5, 4.5 + 5.0 / 3);
    assert_vertex(5, 4, 3, 43.5, 4.5 + 5.0 / 3);
    assert_vertex(7, 2, -1, 40.5, 4.5);
}

static void assert_refused(const sil_desc *desc, const char *field, const char *words) {
    sil_error error;
    assert_false(sil_try_validate(desc, &error) && sil_check_sheet(desc, &sheet, &error));
    assert_string_equal(error.field, field);
    assert_contains(error.message, words);
}

static void what_the_sheet_lacks_is_named(NO_STATE) {
    sil_desc desc = showing("shot");
    assert_refused(&desc, "sprite_frame", "\"short\"");
    assert_int_equal(build_at(&desc, 1), 0);
    desc = showing("zzz");
    assert_refused(&desc, "sprite_frame", "\"twice\" and others");
    desc = showing("twice");
    assert_refused(&desc, "sprite_frame", "that name twice");
    desc = showing("f");
    desc.flipbook.columns = 2;
    assert_refused(&desc, "sprite_frame", "an animation of 3 frames");
    desc.sprite_rect = (sil_rect){60, 0, 5, 1};
    assert_refused(&desc, "sprite_rect", "both given");
    desc.sprite_frame[0] = '\0';
    assert_refused(&desc, "sprite_rect", "only 64 x 32");
    desc.sprite_rect.width = 1;
    assert_refused(&desc, "flipbook.columns", "only 1 pixels wide");
    desc.sprite_rect.width = 2.5F;
    assert_refused(&desc, "sprite_rect", "whole pixels");
    desc = showing("short");
    sil_error error;
    assert_false(sil_check_sheet(&desc, &(sil_sheet){43, 32, atlas}, &error));
    assert_contains(error.message, "take 44 x 10");
    assert_false(sil_check_sheet(&desc, &(sil_sheet){64, 32, NULL}, &error));
    assert_contains(error.message, "has no atlas");
}

TEST_MAIN(TEST(a_trimmed_and_rotated_frame_stands_where_it_stood_before_packing),
          TEST(a_flipbook_divides_the_rectangle),
          TEST(a_numbered_run_plays_in_the_order_of_its_numbers),
          TEST(frames_last_as_long_as_the_atlas_says),
          TEST(a_random_frame_is_any_of_them_and_holds), TEST(a_ribbon_is_trimmed_along_its_length),
          TEST(what_the_sheet_lacks_is_named))
