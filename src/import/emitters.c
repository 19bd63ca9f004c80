#include "import/emitters.h"

#include <math.h>

void sil_add_part(sil_import_job *job, const char *key, const sil_desc *desc, double share,
                  sil_parts *parts) {
    if (parts->count == SIL_MAX_EMITTERS) {
        sil_lose(job, key, "needs more than %d emitters; the rest is left out", SIL_MAX_EMITTERS);
        return;
    }
    parts->descs[parts->count] = *desc;
    parts->shares[parts->count++] = share;
}

// 0 - x, unlike -x, never gives -0.
static sil_range negated(sil_range range) {
    return (sil_range){0 - range.max, 0 - range.min};
}

static void reverse_launch(sil_desc *desc) {
    desc->speed = negated(desc->speed);
    desc->speed.min = fmaxf(desc->speed.min, 0);
    desc->direction = (sil_vec2){0 - desc->direction.x, 0 - desc->direction.y};
    if (desc->shape.launch != SIL_LAUNCH_DIRECTION) {
        desc->shape.launch =
            desc->shape.launch == SIL_LAUNCH_NORMAL ? SIL_LAUNCH_INWARD : SIL_LAUNCH_NORMAL;
    }
    if (desc->face_launch) {
        desc->initial_rotation_degrees.min += 180;
        desc->initial_rotation_degrees.max += 180;
    }
}

void sil_split_backward_speeds(sil_import_job *job, sil_parts *parts) {
    for (int i = parts->count - 1; i >= 0; i--) {
        sil_desc *const desc = &parts->descs[i];
        if (desc->speed.min < 0 && desc->speed.max <= 0) {
            reverse_launch(desc);
        } else if (desc->speed.min < 0) {
            const double backward = (double)(desc->speed.min / (desc->speed.min - desc->speed.max));
            sil_desc backward_part = *desc;
            reverse_launch(&backward_part);
            desc->speed.min = 0;
            sil_add_part(job, "speed", &backward_part, parts->shares[i] * backward, parts);
            parts->shares[i] *= 1 - backward;
        }
    }
}

// To six places, so that a right angle is exact and the C library's last bit does not show.
static float rounded(double value) {
    return (float)(round(value * 1e6) / 1e6 + 0.0);
}

void sil_aim(sil_import_job *job, const char *key, double degrees, double spread, sil_desc *desc) {
    const double radians = degrees * SIL_IMPORT_PI / 180;
    desc->direction = (sil_vec2){rounded(cos(radians)), rounded(sin(radians))};
    desc->direction_spread_degrees = (float)fmin(spread, 360);
    if (spread > 360 && fabs(remainder(spread, 360)) > 1) {
        sil_lose(job, key, "a cone of %g degrees overlaps itself; every direction is now as likely",
                 spread);
    }
}

void sil_mirror(sil_desc *desc) {
    float *const numbers[] = {&desc->spawn_offset.y, &desc->direction.y, &desc->gravity.y,
                              &desc->weave.amplitude, &desc->angular_acceleration_degrees};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        *numbers[i] = 0 - *numbers[i];
    }
    for (int i = 0; i < desc->shape.points.count; i++) {
        desc->shape.points.points[i].y = 0 - desc->shape.points.points[i].y;
    }
    if (desc->shape.type == SIL_SHAPE_ARC) {
        desc->shape.arc_degrees = negated(desc->shape.arc_degrees);
    }
    if (desc->orbit.angle_degrees.max - desc->orbit.angle_degrees.min != 360) {
        desc->orbit.angle_degrees = negated(desc->orbit.angle_degrees);
    }
    desc->orbit.angular_velocity_degrees = negated(desc->orbit.angular_velocity_degrees);
    desc->tangential_acceleration = negated(desc->tangential_acceleration);
    desc->initial_rotation_degrees = negated(desc->initial_rotation_degrees);
    desc->angular_velocity_degrees = negated(desc->angular_velocity_degrees);
    desc->final_rotation.degrees = negated(desc->final_rotation.degrees);
}
