// The emitter's rotation, scale and amount.
#include "core/host.h"
#include "particles/desc/validate.h"
#include "particles/system/state.h"

static bool check_range(const char *name, float value, float min, float max, sil_error *error) {
    return (value >= min && value <= max) ||
           SIL_FAIL_FIELD(error, name, "%s is %s; it must be from %s to %s", name,
                          sil_float_text(value).text, sil_float_text(min).text,
                          sil_float_text(max).text);
}

bool sil_check_controls(sil_controls controls, sil_error *error) {
    const float largest = (float)SIL_MAX_COORDINATE;
    return check_range("rotation_degrees", controls.rotation, -largest, largest, error) &&
           check_range("scale", controls.scale, 0, SIL_MAX_SCALE, error) &&
           check_range("amount", controls.amount, 0, 1, error);
}

static void set_controls(sil_system *system, sil_controls controls) {
    sil_error error;
    if (sil_check_controls(controls, &error)) {
        system->controls = controls;
    } else {
        sil_report_misuse(&system->host, error.message);
    }
}

void sil_set_rotation(sil_system *system, float degrees) {
    set_controls(system, (sil_controls){degrees, system->controls.scale, system->controls.amount});
}

void sil_set_scale(sil_system *system, float scale) {
    set_controls(system, (sil_controls){system->controls.rotation, scale, system->controls.amount});
}

void sil_set_amount(sil_system *system, float amount) {
    set_controls(system, (sil_controls){system->controls.rotation, system->controls.scale, amount});
}

float sil_get_rotation(const sil_system *system) {
    return system->controls.rotation;
}

float sil_get_scale(const sil_system *system) {
    return system->controls.scale;
}

float sil_get_amount(const sil_system *system) {
    return system->controls.amount;
}

double sil_get_distance(const sil_system *system) {
    return system->stride.distance;
}
