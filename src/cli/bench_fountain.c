#include "cli/bench_fountain.h"

#include "core/error.h"
#include "core/host.h"

enum { TICKS_A_SECOND = 60, WARM_UP_TICKS = 180 };

static const sil_vec2 nozzle = {640, 120};

sil_desc fountain_desc(double living, float size) {
    const float three_radians = 171.887339F;
    sil_desc desc = sil_default_desc();
    desc.emission = sil_continuous(living / 1.5);
    desc.lifetime = sil_range_float(1, 2);
    desc.direction_spread_degrees = 70;
    desc.speed = sil_range_float(450, 750);
    desc.gravity = (sil_vec2){0, -500};
    desc.friction = 0.5F;
    desc.initial_rotation_degrees = sil_range_float(0, 360);
    desc.angular_velocity_degrees = sil_range_float(-three_radians, three_radians);
    desc.size_over_lifetime = sil_over_lifetime_v2((sil_vec2){1.25F * size, 1.25F * size},
                                                   (sil_vec2){0.75F * size, 0.75F * size});
    desc.color_over_lifetime =
        sil_over_lifetime_v4((sil_color){0.4F, 0.7F, 1, 0.9F}, (sil_color){0.1F, 0.2F, 1, 0.1F});
    return desc;
}

sil_view fountain_view(void) {
    return (sil_view){.origin = {0, FOUNTAIN_HEIGHT}, .scale = {1, -1}};
}

bool fountain_start(fountain *flow, const sil_host *host, const sil_desc *desc, sil_error *error) {
    sil_system_def def = sil_default_system_def();
    def.host = *host;
    *flow = (fountain){.system = sil_create_system(&def)};
    if (flow->system == NULL || !sil_play(flow->system, desc, 0, nozzle)) {
        sil_destroy_system(flow->system);
        return SIL_FAIL(error, "out of memory for the fountain");
    }
    while (flow->tick < WARM_UP_TICKS) {
        fountain_step(flow);
    }
    return true;
}

void fountain_step(fountain *flow) {
    flow->tick++;
    sil_update(flow->system, (double)flow->tick / TICKS_A_SECOND, nozzle);
}

double fountain_build_quads(fountain *flow) {
    _Alignas(SIL_CACHE_LINE) sil_quads quads;
    double sum = 0;
    fountain_step(flow);
    const int blocks = sil_get_block_count(flow->system);
    for (int index = 0; index < blocks; index++) {
        if (sil_build_quads(flow->system, index, FOUNTAIN_ALPHA, fountain_view(), &quads) > 0) {
            sum += (double)quads.positions[4 * quads.count - 1].x + quads.colors[0].a;
        }
    }
    return sum;
}
