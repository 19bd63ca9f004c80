// The lab_ figures: a frame of the lab on 1024 by 1024 cells, at one sub-step a tick. It is a move
// of the brush, a tick with the ledger, a sample for the plots, and the field's picture with its
// contours, as large as in the default window. Panels are left out. lab_frame_ms_gray_scott_512 is
// the same with the two species of Gray and Scott on 512 by 512 cells, both shown.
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

static sil_spot pointer_at(int turn, double reach) {
    return (sil_spot){reach * sin(turn * 0.11), reach * sin(turn * 0.07)};
}

static double show_frame(void *context) {
    bench_lab_state *const state = context;
    sil_experiment *const lab = state->lab;
    const double scale = (double)lab->setup.scene.def.field.width / CELLS;
    const sil_brush brush = {SIL_BRUSH_CHEMICAL, 30 * scale, 1, 0};
    sil_field_image_style style = {{SIL_SCALE_LOGARITHMIC, SIL_HEATMAP_TOP},
                                   .shows_contours = true};
    state->turn++;
    state->is_right &= sil_drag_brush(lab, brush, pointer_at(state->turn - 1, 400 * scale),
                                      pointer_at(state->turn, 400 * scale), state->error);
    sil_step_experiment(lab);
    sil_sample_series(&lab->series, lab->run);
    state->is_right &= sil_paint_field_image(&state->field_image, sil_scene_get_field(lab->run),
                                             &style, PIXELS, PIXELS, state->error);
    return lab->series.species[0].terms[SIL_TERM_MASS][lab->series.count - 1];
}

static bool load_scene(bench_lab_state *state, const sil_scene_file *scene) {
    sil_buffer content = {0};
    const bool ok = sil_pack_setup(scene, &content, state->error) &&
                    sil_load_experiment(state->lab, sil_bytes_of(content), state->error);
    sil_free_buffer(&content);
    return ok;
}

static bool fill(bench_lab_state *state, size_t species, sil_region region, double amount) {
    const sil_command command = {.type = SIL_COMMAND_PAINT,
                                 .region = region,
                                 .paint = SIL_PAINT_HOLD,
                                 .amount = amount,
                                 .species = species};
    return sil_change_experiment(state->lab, &command, state->error);
}

static const sil_region everywhere = {SIL_REGION_RECT, -CELLS, -CELLS, CELLS, CELLS, 0};

// No cell starts empty, since the picture of an empty one costs less.
static bool load_plume(bench_lab_state *state, bool has_wall) {
    const sil_region wall = {SIL_REGION_STROKE, -200, -300, 100, 300, 10};
    sil_scene_file scene = {.def = sil_default_scene_def()};
    sil_field_def *const field = &scene.def.field;
    field->width = field->height = CELLS;
    field->spacing = 1;
    field->climate = (sil_climate){.diffusion = 0.15, .decay = 0.002, .wind_x = 0.2};
    field->walls = &wall;
    field->wall_count = has_wall;
    return load_scene(state, &scene) && fill(state, 0, everywhere, 0.01);
}

static bool load_open_plume(bench_lab_state *state) {
    return load_plume(state, false);
}

static bool load_walled_plume(bench_lab_state *state) {
    return load_plume(state, true);
}

// Spots that divide, at a feed of 0.035 and a kill of 0.065. Every row has some.
static bool load_gray_scott(bench_lab_state *state) {
    static const sil_reaction reactions[] = {{.from = {1, 2}, .to = {0, 3}, .rate = 1},
                                             {.to = {1}, .rate = 0.035},
                                             {.from = {1}, .rate = 0.035},
                                             {.from = {0, 1}, .rate = 0.1}};
    sil_species species[] = {sil_default_species(0), sil_default_species(1)};
    species[0].scale = 1;
    species[1].scale = 0.4;
    species[1].has_diffusion = true;
    species[1].diffusion = 0.08;
    sil_scene_file scene = {.def = sil_default_scene_def()};
    sil_field_def *const field = &scene.def.field;
    field->width = field->height = CELLS / 2;
    field->spacing = 1;
    field->climate = (sil_climate){.diffusion = 0.16};
    field->species = species;
    field->species_count = sizeof species / sizeof *species;
    field->reactions = reactions;
    field->reaction_count = sizeof reactions / sizeof *reactions;
    bool ok = load_scene(state, &scene) && fill(state, 0, everywhere, 1);
    for (int z = -240; z <= 240; z += 24) {
        for (int x = -240; ok && x <= 240; x += 24) {
            const sil_region spot = {SIL_REGION_DISC, x, z, .radius = 5};
            ok = fill(state, 0, spot, 0.5) && fill(state, 1, spot, 0.25);
        }
    }
    for (int tick = 0; ok && tick < 40; tick++) {
        sil_step_experiment(state->lab);
    }
    return ok;
}

static bool measure(bench_run *run, const char *key, bool (*load)(bench_lab_state *)) {
    if (!bench_wants(run, key)) {
        return true;
    }
    bench_lab_state state = {.lab = sil_create_experiment(&run->host, &run->error),
                             .error = &run->error};
    state.is_right = state.lab != NULL && load(&state);
    const double seconds = state.is_right ? bench_time(show_frame, &state, 0.3) : 0;
    if (state.is_right) {
        bench_print(run, key, seconds * 1e3);
    }
    sil_free_field_image(&state.field_image);
    sil_destroy_experiment(state.lab);
    return state.is_right;
}

bool bench_lab(bench_run *run) {
    return measure(run, "lab_frame_ms_1024", load_open_plume) &&
           measure(run, "lab_frame_ms_1024_walls", load_walled_plume) &&
           measure(run, "lab_frame_ms_gray_scott_512", load_gray_scott);
}

#else

bool bench_lab(bench_run *run) {
    (void)run;
    return true;
}

#endif
