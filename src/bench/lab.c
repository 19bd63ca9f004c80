// The lab_ figures: a frame of the lab on 1024 by 1024 cells, at one sub-step a tick. It is a move
// of the brush, a tick with the ledger, a sample for the plots, and the field's picture with its
// contours, as large as in the default window. Panels are left out.
#include "bench/bench.h"

#ifdef SIL_HAS_STUDIO

#include <math.h>

#include "studio/lab/brush.h"
#include "studio/lab/field_image.h"

enum { CELLS = 1024, PIXELS = 430 };

typedef struct bench_lab_state {
    sil_experiment *lab;
    sil_field_image field_image;
    int turn;
    bool is_right;
    sil_error *error;
} bench_lab_state;

static sil_spot pointer_at(int turn) {
    return (sil_spot){400 * sin(turn * 0.11), 400 * sin(turn * 0.07)};
}

static double show_frame(void *context) {
    bench_lab_state *const state = context;
    sil_experiment *const lab = state->lab;
    const sil_brush brush = {SIL_BRUSH_CHEMICAL, 30, 1};
    sil_field_image_style style = {{SIL_SCALE_LOGARITHMIC, SIL_HEATMAP_TOP},
                                   .shows_contours = true};
    state->turn++;
    state->is_right &= sil_drag_brush(lab, brush, pointer_at(state->turn - 1),
                                      pointer_at(state->turn), state->error);
    sil_step_experiment(lab);
    sil_sample_series(&lab->series, lab->run);
    state->is_right &= sil_paint_field_image(&state->field_image, sil_scene_get_field(lab->run),
                                             &style, PIXELS, PIXELS, state->error);
    return lab->series.terms[SIL_TERM_MASS][lab->series.count - 1];
}

// No cell starts empty, since the picture of an empty one costs less.
static bool load(bench_lab_state *state, bool has_wall) {
    const sil_region all = {SIL_REGION_RECT, -CELLS, -CELLS, CELLS, CELLS, 0};
    const sil_command fill = {
        .type = SIL_COMMAND_PAINT, .region = all, .paint = SIL_PAINT_HOLD, .amount = 0.01};
    const sil_region wall = {SIL_REGION_STROKE, -200, -300, 100, 300, 10};
    sil_scene_file scene = {.def = sil_default_scene_def()};
    sil_field_def *const field = &scene.def.field;
    field->width = field->height = CELLS;
    field->spacing = 1;
    field->climate = (sil_climate){.diffusion = 0.15, .decay = 0.002, .wind_x = 0.2};
    field->walls = &wall;
    field->wall_count = has_wall;
    sil_buffer content = {0};
    const bool ok = sil_pack_setup(&scene, &content, state->error) &&
                    sil_load_experiment(state->lab, sil_bytes_of(content), state->error) &&
                    sil_change_experiment(state->lab, &fill, state->error);
    sil_free_buffer(&content);
    return ok;
}

static bool measure(bench_run *run, const char *key, bool has_wall) {
    if (!bench_wants(run, key)) {
        return true;
    }
    bench_lab_state state = {.lab = sil_create_experiment(&run->host, &run->error),
                             .error = &run->error};
    state.is_right = state.lab != NULL && load(&state, has_wall);
    const double seconds = state.is_right ? bench_time(show_frame, &state, 0.3) : 0;
    if (state.is_right) {
        bench_print(run, key, seconds * 1e3);
    }
    sil_free_field_image(&state.field_image);
    sil_destroy_experiment(state.lab);
    return state.is_right;
}

bool bench_lab(bench_run *run) {
    return measure(run, "lab_frame_ms_1024", false) &&
           measure(run, "lab_frame_ms_1024_walls", true);
}

#else

bool bench_lab(bench_run *run) {
    (void)run;
    return true;
}

#endif
