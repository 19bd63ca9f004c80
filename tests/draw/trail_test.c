// The strip behind an emitter.
#include "support/effects.h"

#include <math.h>
#include <string.h>

typedef struct rib {
    sil_vec2 top, bottom;
    float u;
    int alpha;
} rib;

static rib ribs[2000]; // From the head.

static sil_desc trail(sil_emission emission) {
    sil_desc desc = sil_default_desc();
    desc.trail = true;
    desc.emission = emission;
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){1, 1}, (sil_vec2){1, 1});
    return desc;
}

// Fails unless every quad shares a side with the next, also from block to block.
static int find_ribs(const sil_system *system, float alpha) {
    static sil_quads quads;
    int count = 0;
    for (int block = sil_get_block_count(system) - 1; block >= 0; block--) {
        sil_build_quads(system, block, alpha, sil_default_view(), &quads);
        assert_true(quads.count == 0 || quads.segments == quads.count);
        for (int at = 0; at < 4 * quads.count; at += 4) {
            const rib ahead = {quads.positions[at + 1], quads.positions[at + 2],
                               quads.uvs[at + 1].x, quads.colors[at + 1].a};
            if (count == 0) {
                assert_false(quads.continues_head);
                ribs[count++] = ahead;
            }
            assert_memory_equal(&ahead, &ribs[count - 1], sizeof ahead);
            ribs[count++] = (rib){quads.positions[at], quads.positions[at + 3], quads.uvs[at].x,
                                  quads.colors[at].a};
        }
    }
    return count;
}

static sil_vec2 on_circle(double seconds) {
    return (sil_vec2){(float)(5 * cos(2 * seconds)), (float)(5 * sin(2 * seconds))};
}

static void it_is_one_strip_from_the_emitter_back(NO_STATE) {
    const sil_emission emissions[] = {sil_continuous(60), sil_continuous(173),
                                      sil_by_distance(15, 200)};
    for (int kind = 0; kind < 3; kind++) {
        const sil_desc desc = trail(emissions[kind]);
        sil_system *const system = start_system(&desc, 0, on_circle(0));
        for (int tick = 1; tick <= 150; tick++) {
            sil_update(system, tick / 60.0, on_circle(tick / 60.0));
            const float alpha = (float)(tick % 4 + 1) / 4;
            const double now = (tick - 1 + (double)alpha) / 60;
            const int count = find_ribs(system, alpha);
            assert_true(count >= 2);
            assert_near((ribs[0].top.x + ribs[0].bottom.x) / 2, on_circle(now).x, 2e-3);
            for (int i = 0; i < count; i++) {
                // It is 1 wide, and u is 1 less the age. A rib on a point that is all but shared
                // has no width.
                const sil_vec2 then = on_circle(now - (1 - ribs[i].u));
                assert_near((ribs[i].top.x + ribs[i].bottom.x) / 2, then.x, 3e-3);
                assert_near((ribs[i].top.y + ribs[i].bottom.y) / 2, then.y, 3e-3);
                assert_near(hypotf(ribs[i].top.x, ribs[i].top.y), i > 1 ? 4.5 : 5,
                            i > 1 ? 0.01 : 0.6);
                assert_int_equal(ribs[i].alpha, 255);
            }
            if (now > 1.1 && kind < 2) {
                assert_near(ribs[count - 1].u, 1 / emissions[kind].rate, 1e-4);
            }
        }
        sil_destroy_system(system);
    }
}

static void a_swords_trail_follows_the_turn_within_a_step(NO_STATE) {
    sil_desc desc = trail(sil_continuous(600));
    desc.spawn_offset = (sil_vec2){2, 0};
    desc.inherit.rotation = true;
    sil_system *const system = start_system(&desc, 0, ORIGIN);
    for (int tick = 1; tick <= 4; tick++) {
        sil_set_rotation(system, 40.0F * (float)tick);
        sil_update(system, tick / 60.0, ORIGIN);
    }
    const int count = find_ribs(system, 0.75F);
    assert_int_equal(count, 39);
    assert_near(atan2f(ribs[0].top.y + ribs[0].bottom.y, ribs[0].top.x + ribs[0].bottom.x),
                150 / 57.29578, 1e-3);
    for (int i = 0; i < count; i++) {
        assert_near(hypotf(ribs[i].bottom.x, ribs[i].bottom.y), 2.5, 2e-3);
    }
    sil_destroy_system(system);
}

static void a_teleport_leaves_no_line(NO_STATE) {
    const sil_emission emissions[] = {sil_continuous(60), sil_continuous(11),
                                      sil_by_distance(4, 50)};
    for (int kind = 0; kind < 3; kind++) {
        const sil_desc desc = trail(emissions[kind]);
        sil_system *const system = start_system(&desc, 0, ORIGIN);
        for (int tick = 1; tick <= 60; tick++) {
            if (tick == 32) {
                sil_teleport(system, (sil_vec2){3.1F, 20});
            }
            sil_update(system, tick / 60.0, (sil_vec2){(float)tick / 10, tick < 32 ? 0 : 20});
            const int count = find_ribs(system, 1);
            int clear = 0;
            for (int i = 1; i < count; i++) {
                if (fabsf(ribs[i].top.y - ribs[i - 1].top.y) > 2) {
                    assert_int_equal(ribs[i].alpha + ribs[i - 1].alpha, 0);
                }
                clear += ribs[i].alpha == 0;
            }
            assert_in_range(clear, tick < 32 ? 0 : 1, tick < 32 ? 0 : 2);
        }
        sil_destroy_system(system);
    }
}

static void the_amount_fades_it_and_stopping_lets_go_of_the_emitter(NO_STATE) {
    sil_desc desc = trail(sil_continuous(60));
    desc.inherit.amount = true;
    sil_system *const system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 0.255, (sil_vec2){1, 0});
    sil_set_amount(system, 0.2F);
    sil_update(system, 0.505, (sil_vec2){2, 0});
    assert_int_equal(find_ribs(system, 1), 32);
    for (int i = 0; i < 32; i++) {
        assert_int_equal(ribs[i].alpha, i < 16 ? 51 : 255);
    }
    sil_stop_emitting(system);
    sil_update(system, 0.7, (sil_vec2){9, 0});
    assert_int_equal(find_ribs(system, 1), 31);
    assert_near(ribs[0].top.x, 1.98, 1e-4);
    sil_destroy_system(system);
}

static void locate(double now, sil_emitter_state *state, void *user) {
    (void)user;
    state->position = on_circle(now);
}

static void a_seek_gives_the_same_strip(NO_STATE) {
    const sil_desc desc = trail(sil_continuous(200));
    sil_system *const played = start_system(&desc, 0, on_circle(0));
    for (int tick = 1; tick <= 256; tick++) {
        sil_update(played, tick / 64.0, on_circle(tick / 64.0));
    }
    FOR_EACH_SIMD(simd) {
        sil_system *const sought = start_system_on(simd, &desc, 0, on_circle(0));
        sil_seek(sought, 4, &(sil_emitter_path){.locate = locate, .interval = 1.0 / 64});
        assert_int_equal(hash_of_quads(sought, 0.3F), hash_of_quads(played, 0.3F));
        sil_destroy_system(sought);
    }
    sil_destroy_system(played);
}

static void the_canvas_shows_no_seam_between_blocks(NO_STATE) {
    enum { WIDTH = 400, HEIGHT = 20 };
    static sil_rgba8 pixels[HEIGHT][WIDTH];
    sil_desc desc = trail(sil_continuous(333));
    desc.color_over_lifetime =
        sil_over_lifetime_v4((sil_color){1, 1, 1, 0.5F}, (sil_color){1, 1, 1, 0.5F});
    sil_system *const system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 0.9, (sil_vec2){39, 0});
    const sil_host host = sil_default_host();
    const sil_image white = {1, 1, &(sil_rgba8){255, 255, 255, 255}};
    sil_texture *const texture = sil_create_texture(&host, &white, NULL);
    sil_canvas *const canvas = sil_create_canvas(&host);
    const sil_target target = {(uint8_t *)pixels, WIDTH, HEIGHT, sizeof *pixels, SIL_PIXELS_RGBA};
    assert_true(sil_canvas_begin(canvas, &target, (sil_color){0, 0, 0, 1}, NULL));
    sil_canvas_draw_system(canvas, system, 1, (sil_view){.origin = {5, 10}, .scale = {10, -10}},
                           texture);
    assert_true(sil_canvas_finish(canvas, NULL));
    for (int x = 0; x < WIDTH; x++) {
        assert_near(pixels[10][x].r, x >= 5 && x < 395 ? 128 : 0, 2);
    }
    sil_destroy_canvas(canvas);
    sil_destroy_texture(texture);
    sil_destroy_system(system);
}

static void what_cannot_be_a_strip_is_refused(NO_STATE) {
    sil_desc desc = trail(sil_burst(5));
    assert_contains(sil_validation_error(&desc).message,
                    "trail is true; it needs emission at a rate");
    desc = trail(sil_continuous(60));
    desc.lifetime.min = 0.5F;
    assert_contains(sil_validation_error(&desc).message, "one lifetime for all");
}

TEST_MAIN(TEST(it_is_one_strip_from_the_emitter_back),
          TEST(a_swords_trail_follows_the_turn_within_a_step), TEST(a_teleport_leaves_no_line),
          TEST(the_amount_fades_it_and_stopping_lets_go_of_the_emitter),
          TEST(a_seek_gives_the_same_strip), TEST(the_canvas_shows_no_seam_between_blocks),
          TEST(what_cannot_be_a_strip_is_refused))
