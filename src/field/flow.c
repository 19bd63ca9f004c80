#include "field/flow.h"

#include <math.h>

#include "field/region.h"

static sil_wind keyed_wind(const sil_flow *flow, double time) {
    const sil_wind_key *const last = &flow->keys[flow->key_count - 1];
    if (flow->repeats && last->time > 0 && isfinite(time)) {
        time = fmod(time, last->time);
    }
    const sil_wind_key *next = flow->keys;
    while (next < last && next->time < time) {
        next++;
    }
    if (next == flow->keys || next->time <= time) {
        return (sil_wind){next->x, next->z};
    }
    const sil_wind_key *const before = next - 1;
    const double share = (time - before->time) / (next->time - before->time);
    return (sil_wind){before->x + share * (next->x - before->x),
                      before->z + share * (next->z - before->z)};
}

sil_wind sil_uniform_wind(const sil_field_def *def) {
    if (def->flow.key_count == 0) {
        return (sil_wind){def->climate.wind_x, def->climate.wind_z};
    }
    const sil_wind keyed =
        keyed_wind(&def->flow, ((double)def->steps_done + 0.5) * def->tick_duration);
    return (sil_wind){def->climate.wind_x + keyed.x, def->climate.wind_z + keyed.z};
}

int sil_extreme_winds(const sil_field_def *def, sil_wind winds[SIL_MAX_WIND_KEYS]) {
    const sil_wind steady = {def->climate.wind_x, def->climate.wind_z};
    winds[0] = steady;
    int count = 0;
    for (; count < def->flow.key_count; count++) {
        const sil_wind_key *const key = &def->flow.keys[count];
        winds[count] = (sil_wind){steady.x + key->x, steady.z + key->z};
    }
    return count > 0 ? count : 1;
}

double sil_pattern_at(const sil_field_def *def, int32_t x, int32_t z, sil_side side) {
    const sil_flow *const flow = &def->flow;
    const bool along_x = side <= SIL_RIGHT;
    if (side == SIL_RIGHT) {
        x = x + 1 == def->width && def->edges.right == SIL_EDGE_WRAP ? 0 : x + 1;
    } else if (side == SIL_TOP) {
        z = z + 1 == def->height && def->edges.top == SIL_EDGE_WRAP ? 0 : z + 1;
    }
    if (flow->type == SIL_FLOW_FACES) {
        return along_x ? flow->faces_x[z * (def->width + 1) + x]
                       : flow->faces_z[z * def->width + x];
    }
    const double dx = sil_position_along(along_x ? x : x + 0.5, def->width, def->spacing) - flow->x;
    const double dz =
        sil_position_along(along_x ? z + 0.5 : z, def->height, def->spacing) - flow->z;
    if (flow->type == SIL_FLOW_VORTEX) {
        const double radius = flow->radius;
        return 2 * flow->strength * radius * (along_x ? -dz : dx) /
               (radius * radius + (dx * dx + dz * dz));
    }
    return flow->type == SIL_FLOW_SHEAR && along_x ? flow->strength * dz : 0;
}

static double top_speed_of_every(const sil_field_def *def, int32_t step_x, int32_t step_z) {
    sil_wind winds[SIL_MAX_WIND_KEYS];
    const int count = sil_extreme_winds(def, winds);
    const bool uniform = def->flow.type == SIL_FLOW_NONE;
    double top = 0;
    for (int32_t z = 0; z < (uniform ? 1 : def->height); z += step_z) {
        for (int32_t x = 0; x < (uniform ? 1 : def->width); x += step_x) {
            double added[SIL_SIDES];
            for (int side = 0; side < SIL_SIDES; side++) {
                added[side] = sil_pattern_at(def, x, z, (sil_side)side);
            }
            for (const sil_wind *wind = winds; wind < winds + count; wind++) {
                const double speed =
                    sil_outward_speed(wind->x + added[SIL_LEFT], wind->x + added[SIL_RIGHT],
                                      wind->z + added[SIL_BOTTOM], wind->z + added[SIL_TOP]);
                top = speed > top ? speed : top;
            }
        }
    }
    return top;
}

double sil_top_outward_speed(const sil_field_def *def) {
    return top_speed_of_every(def, 1, 1);
}

double sil_sampled_outward_speed(const sil_field_def *def) {
    enum { MOST_A_SIDE = 256 };
    return top_speed_of_every(def, (def->width - 1) / MOST_A_SIDE + 1,
                              (def->height - 1) / MOST_A_SIDE + 1);
}
