#include "studio/lab/tracer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "studio/lab/scale.h"

static const char tracer_name[] = "Tracer smoke";

enum { PARTICLES = 2400, WIND_SAMPLES = 16, SHORTEST_LIFE = 2, LONGEST_LIFE = 20 };

// In units a second, over the cells that are not wall.
static double mean_wind(const sil_field *field) {
    const sil_field_def def = sil_field_get_def(field);
    double sum = 0;
    int count = 0;
    for (int row = 0; row < WIND_SAMPLES; row++) {
        for (int column = 0; column < WIND_SAMPLES; column++) {
            const double x = ((column + 0.5) / WIND_SAMPLES - 0.5) * def.width * def.spacing;
            const double z = ((row + 0.5) / WIND_SAMPLES - 0.5) * def.height * def.spacing;
            if (!sil_field_is_solid(field, x, z)) {
                const sil_wind wind = sil_field_get_wind(field, x, z);
                sum += hypot(wind.x, wind.z);
                count++;
            }
        }
    }
    return count > 0 ? sum / count * def.tick_duration * SIL_TICKS_PER_SECOND : 0;
}

static double within(double value, double least, double most) {
    return fmin(fmax(value, least), most);
}

// To two digits, since people read the saved scene.
static float rounded(double value) {
    return (float)sil_round_to_digits(value, 2);
}

void sil_make_tracer(const sil_scene *scene, double radius, sil_effect_file *tracer) {
    const sil_field *const field = sil_scene_get_field(scene);
    const sil_field_def def = sil_field_get_def(field);
    const double extent = fmax(def.width, def.height) * def.spacing;
    // Long enough to cross the field, with time for a detour and for fading.
    const double wind = mean_wind(field);
    const double life =
        wind > 0 ? within(1.3 * extent / wind, SHORTEST_LIFE, LONGEST_LIFE) : LONGEST_LIFE;
    // The scatter grows with the chemical's, but stays small enough to show the wind's course.
    const double diffused =
        sqrt(2 * def.climate.diffusion * def.tick_duration * SIL_TICKS_PER_SECOND * life);
    const float size = rounded(extent / 80);
    const float last_size = rounded(extent / 34);

    memset(tracer, 0, sizeof *tracer);
    snprintf(tracer->name, sizeof tracer->name, "%s", tracer_name);
    tracer->effect.count = 1;
    sil_desc *const smoke = &tracer->effect.emitters[0];
    *smoke = sil_default_desc();
    smoke->simulation_space = SIL_SPACE_WORLD;
    smoke->wind_share = 1;
    smoke->collide.enabled = true;
    smoke->collide.restitution = 0;
    smoke->emission = sil_continuous((double)rounded(PARTICLES / life));
    smoke->lifetime = (sil_range){rounded(life), rounded(life)};
    smoke->spawn_position_radius = (float)radius;
    smoke->noise = (sil_noise){.strength = rounded(within(diffused, extent / 60, extent / 10)),
                               .frequency = rounded(2 / life),
                               .wavelength = rounded(extent / 6),
                               .coherence = 0.2F,
                               .ramp_seconds = rounded(life / 2)};
    smoke->size_over_lifetime = (sil_vec2_curve){
        2, {{0, {size, size}, SIL_EASE_LINEAR}, {1, {last_size, last_size}, SIL_EASE_LINEAR}}};
    // Warm, so that it stands out from every colour of the chemical.
    smoke->color_over_lifetime = (sil_color_curve){2,
                                                   {{0, {1, 0.95F, 0.88F, 0.28F}, SIL_EASE_LINEAR},
                                                    {1, {1, 0.84F, 0.7F, 0.15F}, SIL_EASE_LINEAR}}};
    smoke->fade_out_seconds = rounded(life / 4);
}

bool sil_is_tracer(const sil_scene_file *scene, size_t index) {
    return strcmp(scene->effects[index].name, tracer_name) == 0 &&
           scene->def.systems[index].anchor[0] == '\0';
}
