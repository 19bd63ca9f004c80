#include "player/scene_caption.h"

#include <math.h>

sil_scene_caption sil_caption_of(const sil_scene_file *file) {
    sil_scene_caption caption = {.notes = file->notes, .climate = file->def.field.climate};
    caption.notes.shows_exact &= sil_has_exact_solution(&file->def);
    if (caption.notes.shows_exact) {
        caption.release = file->def.deposits[0];
        caption.amount = fmin(file->def.field.deposit_amount, file->def.field.capacity);
    }
    return caption;
}

sil_caption_areas sil_arrange_caption(const sil_scene_caption *caption, sil_bounds room,
                                      float scale) {
    if (!caption->notes.shows_exact) {
        return (sil_caption_areas){.field = room};
    }
    const float width = room.max.x - room.min.x;
    const float gap = fminf(14.0F * scale, width / 8);
    const float height = room.max.y - room.min.y;
    const float heading = fminf(26.0F * scale, height / 4);
    const float step = (width + gap) / 3;
    const float top = room.min.y + heading + fmaxf(0, height - heading - step + gap) / 2;
    sil_bounds columns[3];
    for (int i = 0; i < 3; i++) {
        const float left = room.min.x + (float)i * step;
        columns[i] =
            (sil_bounds){{left, top}, {left + step - gap, fminf(top + step - gap, room.max.y)}};
    }
    return (sil_caption_areas){columns[0], columns[1], columns[2]};
}

static bool is_same_climate(sil_climate a, sil_climate b) {
    return a.wind_x == b.wind_x && a.wind_z == b.wind_z && a.from_humidity == b.from_humidity &&
           (a.from_humidity ? a.humidity == b.humidity
                            : a.diffusion == b.diffusion && a.decay == b.decay);
}

static double nearest_cell(double at, int32_t cells, double spacing) {
    const double side = cells * spacing;
    return fmin(fmax(floor((at + side / 2) / side * cells), 0), cells - 1);
}

static double nearest_centre(double at, int32_t cells, double spacing) {
    return (nearest_cell(at, cells, spacing) + 0.5 - cells / 2.0) * spacing;
}

const char *sil_solve_exactly(const sil_scene_caption *caption, const sil_scene *scene,
                              uint64_t tick, sil_gaussian *gaussian) {
    const sil_field_def field = sil_field_get_def(sil_scene_get_field(scene));
    if (!is_same_climate(field.climate, caption->climate) ||
        sil_scene_get_system_count(scene) > 0) {
        return "None: the scene has been changed";
    }
    if (tick <= caption->release.tick) {
        return "A point, as yet";
    }
    const double time = (double)(tick - caption->release.tick) * field.tick_duration;
    const double mass =
        caption->amount * field.spacing * field.spacing * exp(-field.climate.decay * time);
    gaussian->x = nearest_centre(caption->release.x, field.width, field.spacing) +
                  field.climate.wind_x * time;
    gaussian->z = nearest_centre(caption->release.z, field.height, field.spacing) +
                  field.climate.wind_z * time;
    gaussian->variance = 2 * field.climate.diffusion * time;
    gaussian->peak = mass / (2 * acos(-1.0) * gaussian->variance);
    gaussian->row = (int32_t)nearest_cell(gaussian->z, field.height, field.spacing);
    return isnormal(gaussian->peak) ? NULL : "None: nothing diffuses";
}

double sil_gaussian_at(const sil_gaussian *gaussian, double x, double z) {
    const double dx = x - gaussian->x;
    const double dz = z - gaussian->z;
    return gaussian->peak * exp(-(dx * dx + dz * dz) / (2 * gaussian->variance));
}
