// Styles, pivots, cameras and the quality, as they show in quads.
#include "support/effects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static sil_quads quads, plain;

static void build(const sil_system *system, sil_view view) {
    sil_build_quads(system, 0, 1, view, &quads);
}

static sil_desc colored(sil_color color) {
    sil_desc desc = burst_of(1, 2);
    desc.color_over_lifetime = sil_over_lifetime_v4(color, color);
    return desc;
}

static void assert_color(sil_desc desc, sil_style style, int r, int g, int b, int a) {
    FOR_EACH_SIMD(simd) {
        sil_system *const system = start_system_on(simd, &desc, 0, ORIGIN);
        sil_update(system, 1, ORIGIN);
        sil_set_style(system, &style);
        build(system, sil_default_view());
        assert_memory_equal(&quads.colors[0], (&(sil_rgba8){r, g, b, a}), sizeof(sil_rgba8));
        sil_destroy_system(system);
    }
}

static void tint_and_opacity_multiply(NO_STATE) {
    sil_style style = sil_default_style();
    style.tint = (sil_color){1, 0.4F, 0, 0.8F};
    style.opacity = 0.5F;
    sil_desc desc = colored((sil_color){0.8F, 1, 1, 1});
    assert_color(desc, style, 204, 102, 0, 102);
    // At alpha 0 a premultiplied particle would still glow.
    desc.blend = SIL_BLEND_PREMULTIPLIED;
    assert_color(desc, style, 82, 41, 0, 102);
    desc.fade_out_seconds = 5;
    assert_color(desc, sil_default_style(), 41, 51, 51, 51);
}

static void orange_turns_blue_and_grey_stays(NO_STATE) {
    sil_style style = sil_default_style();
    style.recolor = (sil_color){0, 0.5F, 1, 1};
    // Orange is 0.2 of white and 0.8 of colour.
    assert_color(colored((sil_color){1, 0.4F, 0, 1}), style, 51, 153, 255, 255);
    assert_color(colored((sil_color){1, 1, 1, 1}), style, 255, 255, 255, 255);
    assert_color(colored((sil_color){0.4F, 0.4F, 0.4F, 0.2F}), style, 102, 102, 102, 51);
    style.recolor.a = 0.25F;
    assert_color(colored((sil_color){1, 0.4F, 0, 1}), style, 204, 115, 64, 255);
}

static void a_pivot_is_what_the_sprite_turns_about(NO_STATE) {
    sil_desc desc = burst_of(1, 2);
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){4, 2}, (sil_vec2){4, 2});
    desc.pivot = (sil_vec2){0.25F, 1};
    desc.initial_rotation_degrees = exactly(90);
    FOR_EACH_SIMD(simd) {
        sil_system *const system = start_system_on(simd, &desc, 0, (sil_vec2){10, 20});
        build(system, sil_default_view());
        const sil_vec2 corners[] = {{8, 19}, {8, 23}, {10, 23}, {10, 19}};
        for (int i = 0; i < 4; i++) {
            assert_near(quads.positions[i].x, corners[i].x, 1e-5);
            assert_near(quads.positions[i].y, corners[i].y, 1e-5);
        }
        sil_destroy_system(system);
    }
}

static void assert_mapped(const double map[6]) {
    assert_int_equal(quads.count, plain.count);
    for (int i = 0; i < 4 * plain.count; i++) {
        const double x = plain.positions[i].x;
        const double y = plain.positions[i].y;
        const double tolerance = 2e-3 + 1e-5 * (fabs(x) + fabs(y));
        // A ribbon's direction is found from points that may be too close to compare.
        if (plain.segments == 0) {
            assert_near(quads.positions[i].x, map[0] * x + map[1] * y + map[2], tolerance);
            assert_near(quads.positions[i].y, map[3] * x + map[4] * y + map[5], tolerance);
        }
    }
}

// With a still emitter, both spaces have one origin, and the whole picture is mapped about it.
static void scale_mirrors_and_camera_map_every_corner(NO_STATE) {
    static sil_effect effect;
    FOR_EACH_SEED(seed, 40) {
        test_random random = {seed};
        random_effect(&random, &effect);
        effect.emitters[0].pivot = random_vec2(&random, 1);
        const sil_vec2 at = random_vec2(&random, 5);
        const sil_system_def def = sil_default_system_def();
        sil_system *const system = sil_create_system(&def);
        sil_play_effect(system, &effect, 0, at);
        sil_update(system, 1.2, at);
        sil_set_quality(system, seed % 2 == 0 ? 1 : 0.4F);
        const uint64_t checksum = sil_get_checksum(system);
        sil_style style = sil_default_style();
        style.scale = (float)random_between(&random, 0.2, 3);
        style.mirror_x = random_int(&random, 0, 1);
        style.mirror_y = random_int(&random, 0, 1);
        const sil_view view = {random_vec2(&random, 9), random_vec2(&random, 2),
                               random_vec2(&random, 2)};
        const double sx = style.mirror_x ? -style.scale : style.scale;
        const double sy = style.mirror_y ? -style.scale : style.scale;
        const double tx = at.x * (1 - sx);
        const double ty = at.y * (1 - sy);
        const double map[] = {view.scale.x * sx,
                              view.shear.x * sy,
                              view.origin.x + view.scale.x * tx + view.shear.x * ty,
                              view.shear.y * sx,
                              view.scale.y * sy,
                              view.origin.y + view.shear.y * tx + view.scale.y * ty};
        const sil_style none = sil_default_style();
        for (int block = 0; block < sil_get_block_count(system); block++) {
            sil_set_style(system, &none);
            sil_build_quads(system, block, 0.7F, sil_default_view(), &plain);
            sil_set_style(system, &style);
            sil_build_quads(system, block, 0.7F, view, &quads);
            assert_mapped(map);
        }
        assert_int_equal(sil_get_checksum(system), checksum);
        sil_destroy_system(system);
    }
}

static void a_mirrored_ribbon_has_mirrored_corners(NO_STATE) {
    sil_desc desc = burst_of(1, 2);
    desc.direction = (sil_vec2){1, 1};
    desc.speed = exactly(3);
    desc.gravity.y = -4;
    desc.ribbon.seconds = 0.5F;
    sil_system *const system = start_system(&desc, 0, ORIGIN);
    sil_update(system, 1, ORIGIN);
    sil_build_quads(system, 0, 1, (sil_view){.scale = {-2, 2}}, &plain);
    sil_style style = sil_default_style();
    style.mirror_x = true;
    style.scale = 2;
    sil_set_style(system, &style);
    build(system, sil_default_view());
    assert_int_equal(quads.count, 15);
    for (int i = 0; i < 4 * quads.count; i++) {
        assert_near(quads.positions[i].x, plain.positions[i].x, 1e-4);
        assert_near(quads.positions[i].y, plain.positions[i].y, 1e-4);
    }
    sil_destroy_system(system);
}

static void in_world_space_a_particle_mirrors_about_its_birthplace(NO_STATE) {
    sil_desc desc = sil_default_desc();
    desc.simulation_space = SIL_SPACE_WORLD;
    desc.direction = (sil_vec2){1, 0};
    desc.speed = exactly(2);
    for (int is_rich = 0; is_rich < 2; is_rich++) {
        desc.inherit.scale = is_rich;
        sil_system *const system = start_system(&desc, 0, ORIGIN);
        sil_update(system, 0.55, (sil_vec2){5.5F, 0});
        sil_style style = sil_default_style();
        style.mirror_x = true;
        sil_set_style(system, &style);
        build(system, sil_default_view());
        assert_int_equal(quads.count, 6);
        for (int i = 0; i < quads.count; i++) {
            assert_near(quads.particles.samples.x[i], i - 2 * (0.55 - i / 10.0), 1e-4);
        }
        sil_destroy_system(system);
    }
}

static void a_turned_camera_culls_by_its_true_outline(NO_STATE) {
    const sil_bounds screen = {{0, 0}, {200, 200}};
    const sil_view view = sil_camera_view((sil_vec2){5, 0}, 45, 10, screen);
    // The camera's own right is the world's up and right.
    assert_near(sil_world_to_view(view, (sil_vec2){6, 1}).x, 100 + 10 * sqrt(2), 1e-4);
    assert_near(sil_world_to_view(view, (sil_vec2){6, 1}).y, 100, 1e-4);
    assert_near(sil_view_to_world(view, (sil_vec2){200, 200}).x, 5 + sqrt(200), 1e-4);
    // It sees the diamond |x - 5| + |y| < 14.14.
    assert_true(sil_view_shows(view, screen, (sil_bounds){{18.5F, -1}, {19, 1}}));
    assert_false(sil_view_shows(view, screen, (sil_bounds){{12.5F, 7.5F}, {14, 9}}));
    assert_false(sil_view_shows(view, screen, (sil_bounds){{19.5F, -50}, {20, 50}}));
}

typedef struct drawn {
    int count;
    struct drawn_quad {
        sil_vec2 corner;
        sil_rgba8 color;
    } at[200000];
} drawn;

static void draw_all(sil_system *system, float quality, drawn *list) {
    sil_set_quality(system, quality);
    list->count = 0;
    for (int block = 0; block < sil_get_block_count(system); block++) {
        sil_build_quads(system, block, 0.4F, sil_default_view(), &quads);
        for (size_t i = 0; i < (size_t)quads.count; i++) {
            list->at[list->count++] =
                (struct drawn_quad){quads.positions[4 * i], quads.colors[4 * i]};
        }
    }
}

static void assert_part_of(const drawn *part, const drawn *whole) {
    int found = 0;
    for (int i = 0; i < whole->count && found < part->count; i++) {
        const struct drawn_quad *const a = &part->at[found];
        const struct drawn_quad *const b = &whole->at[i];
        found += a->corner.x == b->corner.x && a->corner.y == b->corner.y &&
                 memcmp(&a->color, &b->color, sizeof a->color) == 0;
    }
    assert_int_equal(found, part->count);
}

static drawn lists[3];

static void a_lower_quality_only_leaves_quads_out(NO_STATE) {
    static sil_effect effect;
    int left_out = 0;
    FOR_EACH_SEED(seed, 150) {
        test_random random = {seed};
        random_effect(&random, &effect);
        if (seed % 3 == 0) {
            effect.count = 1;
            effect.emitters[0] = random_desc(&random);
        }
        sil_system *const system = start_effect(&effect, seed);
        for (double now = 0; now < 3;) {
            now += random_between(&random, 0.01, 0.6);
            sil_update(system, now, random_vec2(&random, 9));
        }
        const float quality = (float)random_between(&random, 0, 1);
        draw_all(system, 1, &lists[0]);
        draw_all(system, quality, &lists[1]);
        draw_all(system, quality / 3, &lists[2]);
        assert_part_of(&lists[1], &lists[0]);
        assert_part_of(&lists[2], &lists[1]);
        left_out += lists[0].count - lists[2].count;
        sil_destroy_system(system);
    }
    assert_true(left_out > 1000);
}

static void a_quality_draws_its_share(NO_STATE) {
    for (int kind = 0; kind < 4; kind++) {
        sil_desc desc = sil_default_desc();
        desc.emission = sil_continuous(20000);
        desc.speed = (sil_range){1, 2};
        desc.simulation_space = kind > 0 ? SIL_SPACE_WORLD : SIL_SPACE_LOCAL;
        desc.draw_order = kind == 2 ? SIL_DRAW_NEWEST_BEHIND : SIL_DRAW_NEWEST_IN_FRONT;
        desc.loop_seconds = kind == 3 ? 0.5 : 0;
        FOR_EACH_SIMD(simd) {
            sil_system *const system = start_system_on(simd, &desc, 0, ORIGIN);
            sil_update(system, 1.4, (sil_vec2){4, 0});
            sil_update(system, 1.5, (sil_vec2){4, 3});
            draw_all(system, 1, &lists[0]);
            for (int tenths = 1; tenths < 10; tenths += 4) {
                draw_all(system, (float)tenths / 10, &lists[1]);
                assert_near(lists[1].count, 2000 * tenths, 20000 / 89.0);
                assert_part_of(&lists[1], &lists[0]);
            }
            assert_int_equal(sil_get_living_count(system), 20000);
            sil_destroy_system(system);
        }
    }
}

static void props_are_never_thinned_and_can_be_hidden(NO_STATE) {
    static sil_effect effect;
    effect.count = 0;
    add_burst(&effect, "logs", 20, 2)->prop = true;
    effect.emitters[0].inherit.amount = true;
    add_burst(&effect, "flash", 2, 2);
    const sil_system_def def = sil_default_system_def();
    sil_system *const system = sil_create_system(&def);
    sil_set_amount(system, 0);
    sil_play_effect(system, &effect, 0, ORIGIN);
    sil_update(system, 1, ORIGIN);
    draw_all(system, 0, &lists[0]);
    assert_int_equal(lists[0].count, 22);
    sil_style style = sil_default_style();
    style.hides_props = true;
    sil_set_style(system, &style);
    draw_all(system, 1, &lists[0]);
    assert_int_equal(lists[0].count, 2);
    assert_int_equal(sil_get_living_count(system), 22);
    sil_destroy_system(system);
}

static void a_bad_style_is_refused_by_name(NO_STATE) {
    test_complaint complaint = {0};
    sil_system_def def = sil_default_system_def();
    def.host.assert_handler = test_assert_handler(&complaint);
    sil_system *const system = sil_create_system(&def);
    sil_style style = sil_default_style();
    style.tint.g = 255;
    sil_set_style(system, &style);
    assert_contains(complaint.message, "tint is 255; it must be from 0 to 1");
    assert_true(sil_get_style(system).tint.g == 1);
    sil_set_quality(system, NAN);
    assert_contains(complaint.message, "quality is");
    assert_true(sil_get_quality(system) == 1);
    sil_destroy_system(system);
}

TEST_MAIN(TEST(tint_and_opacity_multiply), TEST(orange_turns_blue_and_grey_stays),
          TEST(a_pivot_is_what_the_sprite_turns_about),
          TEST(scale_mirrors_and_camera_map_every_corner),
          TEST(a_mirrored_ribbon_has_mirrored_corners),
          TEST(in_world_space_a_particle_mirrors_about_its_birthplace),
          TEST(a_turned_camera_culls_by_its_true_outline),
          TEST(a_lower_quality_only_leaves_quads_out), TEST(a_quality_draws_its_share),
          TEST(props_are_never_thinned_and_can_be_hidden), TEST(a_bad_style_is_refused_by_name))
