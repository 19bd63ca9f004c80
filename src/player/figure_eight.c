#include "player/figure_eight.h"

#include <math.h>

#include "core/wide_math.h"
#include "player/effect_summary.h"

enum { EASING_TICKS = 45 };

// Not libm's sine, so that a recording replays alike on every system.
static float sine_of_phase(int phase) {
    float lanes[WF_LANES];
    wf_store(lanes,
             wf_heading_of_quarters(wf_set((float)(4 * phase) / SIL_FIGURE_EIGHT_TICKS)).sin);
    return lanes[0];
}

static sil_vec2 figure_at(const sil_figure_eight *figure_eight) {
    return (sil_vec2){
        figure_eight->centre.x + figure_eight->reach.x * sine_of_phase(figure_eight->phase),
        figure_eight->centre.y + figure_eight->reach.y * sine_of_phase(2 * figure_eight->phase)};
}

void sil_join_figure_eight(sil_figure_eight *figure_eight, sil_bounds world,
                           const sil_effect *effect, sil_vec2 position) {
    const sil_vec2 size = {world.max.x - world.min.x, world.max.y - world.min.y};
    // Most effects rise, so the figure lies low. One that fills the view only sways.
    if (sil_fills_the_view(effect, world)) {
        figure_eight->centre = (sil_vec2){0};
        figure_eight->reach = (sil_vec2){0.15F * size.x, 0.06F * size.y};
    } else {
        figure_eight->centre = (sil_vec2){0.0F, -0.1F * size.y};
        figure_eight->reach = (sil_vec2){0.28F * size.x, 0.14F * size.y};
    }
    const sil_vec2 figure = figure_at(figure_eight);
    figure_eight->offset = (sil_vec2){position.x - figure.x, position.y - figure.y};
    figure_eight->easing = EASING_TICKS;
}

sil_vec2 sil_step_figure_eight(sil_figure_eight *figure_eight) {
    figure_eight->phase = (figure_eight->phase + 1) % SIL_FIGURE_EIGHT_TICKS;
    figure_eight->easing -= figure_eight->easing > 0 ? 1 : 0;
    const float left = (float)figure_eight->easing / EASING_TICKS;
    const float weight = left * left * (3.0F - 2.0F * left);
    const sil_vec2 figure = figure_at(figure_eight);
    return (sil_vec2){figure.x + figure_eight->offset.x * weight,
                      figure.y + figure_eight->offset.y * weight};
}

float sil_turn_towards(float rotation_degrees, sil_vec2 step) {
    const float turning_distance = 0.25F;
    const float largest_share = 0.35F;
    float heading[WF_LANES];
    wf_store(heading, wf_atan2_degrees(wf_set(step.y), wf_set(step.x), wf_set(0)));
    const float distance = sqrtf(step.x * step.x + step.y * step.y);
    const float share = fminf(distance / turning_distance, largest_share);
    const float turn = remainderf(heading[0] - rotation_degrees, 360.0F);
    return remainderf(rotation_degrees + share * turn, 360.0F);
}
