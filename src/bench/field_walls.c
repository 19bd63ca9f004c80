// The figures of walls, wind per face, a diffusion grid and limited advection, beside the plain
// kernel at the same time.
#include <math.h>
#include <stdlib.h>

#include "bench/bench.h"
#include "core/error.h"
#include "sillage/field.h"

enum { SIDE = 512, TURNS = 10, PILLARS_A_SIDE = 6, PILLARS = PILLARS_A_SIDE * PILLARS_A_SIDE };

typedef enum layout { BOX, WALLS, LEDGER, GRID, LIMITED, LAYOUTS } layout;

static const char *const keys[LAYOUTS] = {"field_box_ns_512", "field_walls_ns_512",
                                          "field_walls_ledger_ns_512", "field_walls_grid_ns_512",
                                          "field_walls_limited_ns_512"};

// Pillars in a vortex, in cells of size 1. A step is one sub-step.
static sil_field_def walled_def(const bench_run *run, int32_t side, sil_region pillars[PILLARS]) {
    const double gap = (double)side / PILLARS_A_SIDE;
    for (int i = 0; i < PILLARS; i++) {
        const int row = i / PILLARS_A_SIDE;
        pillars[i] = (sil_region){.type = SIL_REGION_DISC,
                                  .x0 = (i % PILLARS_A_SIDE + 0.5) * gap - side / 2.0,
                                  .z0 = (row + 0.5) * gap - side / 2.0,
                                  .radius = gap / 5};
    }
    sil_field_def def = sil_default_field_def();
    def.host = run->single_host;
    def.width = def.height = side;
    def.spacing = 1;
    def.climate = (sil_climate){.diffusion = 0.048, .decay = 0.018, .wind_x = 0.2, .wind_z = -0.1};
    def.edges = (sil_edges){SIL_EDGE_OPEN, SIL_EDGE_OPEN, SIL_EDGE_CLOSED, SIL_EDGE_CLOSED};
    def.walls = pillars;
    def.wall_count = PILLARS;
    def.flow = (sil_flow){.type = SIL_FLOW_VORTEX, .radius = gap, .strength = 0.2};
    return def;
}

static double step(void *field) {
    sil_field_step(field);
    return sil_field_get_cells(field)[0];
}

static bool check_next_step(bench_run *run, const char *key, sil_field *field) {
    sil_field_def def = sil_field_get_def(field);
    def.initial = sil_field_get_cells(field);
    double *const expected = calloc((size_t)SIDE * SIDE, sizeof *expected);
    bool ok = expected != NULL
                  ? sil_reference_transport(&def, expected, &run->error)
                  : SIL_FAIL_MEMORY(&run->error, "out of memory for the check of %s", key);
    sil_field_step(field);
    const double *const cells = sil_field_get_cells(field);
    for (int i = 0; ok && i < SIDE * SIDE; i++) {
        ok = fabs(cells[i] - expected[i]) <= 1e-12 * expected[i] + 2e-200 ||
             SIL_FAIL(&run->error, "%s: cell %d is %.17g, and the reference gives %.17g", key, i,
                      cells[i], expected[i]);
    }
    free(expected);
    return ok;
}

static bool time_steps(bench_run *run) {
    sil_region pillars[PILLARS];
    const sil_region lower_half = {SIL_REGION_RECT, -SIDE, -SIDE, SIDE, 0, 0};
    sil_field *fields[LAYOUTS] = {NULL};
    bool ok = true;
    for (int i = 0; ok && i < LAYOUTS; i++) {
        sil_field_def def = walled_def(run, SIDE, pillars);
        def.keeps_ledger = i == LEDGER;
        def.advection = i == LIMITED ? SIL_ADVECTION_LIMITED : SIL_ADVECTION_UPWIND;
        if (i == BOX) {
            def.edges = (sil_edges){0};
            def.wall_count = 0;
            def.flow.type = SIL_FLOW_NONE;
        }
        if (bench_wants(run, keys[i])) {
            fields[i] = sil_create_field(&def, &run->error);
            ok = fields[i] != NULL &&
                 (i != GRID || sil_field_paint_diffusion(fields[i], SIL_SHARED_DIFFUSION,
                                                         &lower_half, 0.01, &run->error));
        }
    }
    const sil_region all = {SIL_REGION_RECT, -SIDE, -SIDE, SIDE, SIDE, 0};
    double best[LAYOUTS] = {HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for (int turn = 0; ok && turn < TURNS * LAYOUTS; turn++) {
        sil_field *const field = fields[turn % LAYOUTS];
        if (field != NULL) {
            ok = sil_field_paint(field, &all, SIL_PAINT_HOLD, 1, &run->error);
            best[turn % LAYOUTS] = fmin(best[turn % LAYOUTS], bench_time(step, field, 0.015));
        }
    }
    for (int i = 0; i < LAYOUTS; i++) {
        ok = ok && (fields[i] == NULL || check_next_step(run, keys[i], fields[i]));
        if (ok && fields[i] != NULL) {
            bench_print(run, keys[i],
                        best[i] * 1e9 / SIDE / SIDE / sil_field_get_substeps(fields[i]));
        }
        sil_destroy_field(fields[i]);
    }
    return ok;
}

typedef struct wall_brush {
    sil_field *field;
    bool solid, settles, failed;
    sil_error *error;
} wall_brush;

// Draws one frame's piece of a stroke, and the next time erases it.
static double stroke(void *context) {
    wall_brush *const hand = context;
    const sil_region piece = {SIL_REGION_STROKE, -20, -5, 20, 5, 10};
    hand->solid = !hand->solid;
    hand->failed |= !sil_field_set_wall(hand->field, &piece, hand->solid, hand->error) ||
                    (hand->settles && !sil_field_settle_flow(hand->field, hand->error));
    return sil_field_get_wind(hand->field, 0, 20).x;
}

// The figure is in units of `unit` seconds.
static bool time_stroke(bench_run *run, const char *key, int32_t side, bool settles, double unit) {
    if (!bench_wants(run, key)) {
        return true;
    }
    sil_region pillars[PILLARS];
    sil_field_def def = walled_def(run, side, pillars);
    def.flow = (sil_flow){.around_walls = settles};
    wall_brush hand = {sil_create_field(&def, &run->error), .settles = settles,
                       .error = &run->error};
    if (hand.field == NULL) {
        return false;
    }
    const double seconds = bench_time(stroke, &hand, 0.05);
    const bool ok = !hand.failed && (sil_field_is_solid(hand.field, 0, 0) == hand.solid ||
                                     SIL_FAIL(&run->error, "%s: the stroke left no mark", key));
    if (ok) {
        bench_print(run, key, seconds / unit);
    }
    sil_destroy_field(hand.field);
    return ok;
}

bool bench_field_walls(bench_run *run) {
    return time_steps(run) && time_stroke(run, "field_stroke_us_1024", 1024, false, 1e-6) &&
           time_stroke(run, "field_settle_ms_256", 256, true, 1e-3) &&
           time_stroke(run, "field_settle_cell_ns_256", 256, true, 1e-9 * 256 * 256) &&
           time_stroke(run, "field_settle_cell_ns_1024", 1024, true, 1e-9 * 1024 * 1024);
}
