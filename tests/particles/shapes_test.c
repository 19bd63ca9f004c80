#include "support/effects.h"

#include <math.h>

#define DEGREE 0.017453292519943295

static sil_desc on_shape(sil_shape_type type, int count) {
    sil_desc desc = burst_of(count, 1);
    desc.shape.type = type;
    desc.shape.launch = SIL_LAUNCH_NORMAL;
    desc.speed = exactly(1);
    return desc;
}

static void assert_leaves(particle p, double x, double y, double vx, double vy) {
    assert_near(p.x, x, 1e-4);
    assert_near(p.y, y, 1e-4);
    assert_near(p.vx, vx, 1e-4);
    assert_near(p.vy, vy, 1e-4);
}

static void even_places_go_round_a_ring_and_reach_both_ends_of_an_arc(NO_STATE) {
    sil_desc desc = on_shape(SIL_SHAPE_RING, 12);
    desc.shape.radius = exactly(2);
    desc.shape.evenly_spaced = true;
    desc.spawn_offset = (sil_vec2){5, 0};
    const particles ring = particles_at(&desc, 0);
    desc.shape.type = SIL_SHAPE_ARC;
    desc.shape.arc_degrees = sil_range_float(-10, 100);
    desc.shape.launch = SIL_LAUNCH_INWARD;
    const particles arc = particles_at(&desc, 0);
    for (int i = 0; i < 12; i++) {
        const double a = 30 * i * DEGREE;
        const double b = (10 * i - 10) * DEGREE;
        assert_leaves(ring.at[i], 5 + 2 * cos(a), 2 * sin(a), cos(a), sin(a));
        assert_leaves(arc.at[i], 5 + 2 * cos(b), 2 * sin(b), -cos(b), -sin(b));
    }
}

static void random_places_fill_an_arc_evenly(NO_STATE) {
    sil_desc desc = on_shape(SIL_SHAPE_ARC, 9000);
    desc.shape.radius = sil_range_float(2, 5);
    desc.shape.arc_degrees = sil_range_float(30, 120);
    const particles list = particles_at(&desc, 0);
    int cells[9] = {0};
    for (const particle *p = list.at; p < list.at + list.count; p++) {
        const double radius = hypotf(p->x, p->y);
        const double degrees = atan2f(p->y, p->x) / DEGREE;
        assert_near(radius, 3.5, 1.5001);
        assert_near(degrees, 75, 45.001);
        assert_leaves(*p, p->x, p->y, p->x / radius, p->y / radius);
        cells[3 * ((radius > 3) + (radius > 4)) + (degrees > 60) + (degrees > 90)]++;
    }
    for (int cell = 0; cell < 9; cell++) {
        assert_near(cells[cell], 1000, 130);
    }
}

static void a_line_is_spaced_by_length_and_launches_to_its_left(NO_STATE) {
    sil_desc desc = on_shape(SIL_SHAPE_LINE, 5);
    desc.shape.points = (sil_points){4, {{0, 0}, {3, 0}, {3, 0}, {3, 5}}};
    desc.shape.evenly_spaced = true;
    const particles list = particles_at(&desc, 0);
    assert_leaves(list.at[0], 0, 0, 0, 1);
    assert_leaves(list.at[1], 2, 0, 0, 1);
    assert_leaves(list.at[2], 3, 1, -1, 0);
    assert_leaves(list.at[4], 3, 5, -1, 0);
}

static void a_polygon_launches_outwards_whichever_way_it_is_wound(NO_STATE) {
    static const sil_points windings[] = {{3, {{0, 0}, {4, 0}, {0, 3}}},
                                          {3, {{0, 0}, {0, 3}, {4, 0}}}};
    for (int winding = 0; winding < 2; winding++) {
        sil_desc desc = on_shape(SIL_SHAPE_POLYGON, 12000);
        desc.shape.points = windings[winding];
        const particles list = particles_at(&desc, 0);
        int bottom = 0;
        int left = 0;
        for (const particle *p = list.at; p < list.at + list.count; p++) {
            if (p->vy < -0.5) {
                assert_leaves(*p, p->x, 0, 0, -1);
                bottom++;
            } else if (p->vx < -0.5) {
                assert_leaves(*p, 0, p->y, -1, 0);
                left++;
            } else {
                assert_leaves(*p, p->x, 3 - 0.75 * p->x, 0.6, 0.8);
            }
        }
        assert_near(bottom, 4000, 220);
        assert_near(left, 3000, 200);
    }
}

static void each_wave_takes_all_places_at_one_instant(NO_STATE) {
    sil_desc desc = on_shape(SIL_SHAPE_RING, 1);
    desc.emission = sil_continuous(16);
    desc.particles_per_wave = 4;
    desc.shape.evenly_spaced = true;
    const particles list = particles_at(&desc, 10.1);
    assert_int_equal(list.count, 16);
    for (int i = 0; i < 16; i++) {
        const int wave = i / 4;
        const double age = 0.85 - 0.25 * wave;
        const double a = 90 * i * DEGREE;
        assert_near(list.at[i].age, age, 1e-6);
        assert_leaves(list.at[i], (1 + age) * cos(a), (1 + age) * sin(a), cos(a), sin(a));
    }
}

TEST_MAIN(TEST(even_places_go_round_a_ring_and_reach_both_ends_of_an_arc),
          TEST(random_places_fill_an_arc_evenly),
          TEST(a_line_is_spaced_by_length_and_launches_to_its_left),
          TEST(a_polygon_launches_outwards_whichever_way_it_is_wound),
          TEST(each_wave_takes_all_places_at_one_instant))
