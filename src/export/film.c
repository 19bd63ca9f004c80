#include "export/film.h"

#include <stdlib.h>

#include "core/error.h"

static size_t pixel_count(const sil_film *film) {
    return (size_t)film->width * (size_t)film->height;
}

bool sil_create_film(const sil_export_options *options, sil_film *film, sil_error *error) {
    *film = (sil_film){
        .width = options->width, .height = options->height, .supersample = options->supersample};
    const size_t samples = (size_t)options->supersample * (size_t)options->supersample;
    const bool gathers = samples > 1 || options->motion_blur > 1;
    film->frame = calloc(pixel_count(film), sizeof *film->frame);
    film->picture =
        samples > 1 ? calloc(pixel_count(film) * samples, sizeof *film->picture) : film->frame;
    film->light = gathers ? calloc(pixel_count(film), sizeof *film->light) : NULL;
    return (film->frame != NULL && film->picture != NULL && (!gathers || film->light != NULL)) ||
           SIL_FAIL(error, "not enough memory for a frame of %d x %d pixels", film->width,
                    film->height);
}

void sil_free_film(sil_film *film) {
    if (film->picture != film->frame) {
        free(film->picture);
    }
    free(film->frame);
    free(film->light);
}

static void add_light(sil_light *light, sil_rgba8 pixel) {
    light->r += (uint32_t)pixel.r * pixel.a;
    light->g += (uint32_t)pixel.g * pixel.a;
    light->b += (uint32_t)pixel.b * pixel.a;
    light->a += pixel.a;
}

static uint8_t share(uint32_t sum, uint32_t weight) {
    return (uint8_t)((sum + weight / 2) / weight);
}

static sil_rgba8 color_of(sil_light light, uint8_t alpha) {
    if (light.a == 0) {
        return (sil_rgba8){0};
    }
    return (sil_rgba8){share(light.r, light.a), share(light.g, light.a), share(light.b, light.a),
                       alpha};
}

void sil_expose_film(sil_film *film) {
    if (film->light == NULL) {
        return;
    }
    const int factor = film->supersample;
    const sil_rgba8 *sample = film->picture;
    for (int y = 0; y < film->height * factor; y++) {
        sil_light *const row = film->light + (size_t)(y / factor) * (size_t)film->width;
        for (int x = 0; x < film->width; x++) {
            sil_light light = row[x];
            for (int i = 0; i < factor; i++) {
                add_light(&light, *sample++);
            }
            row[x] = light;
        }
    }
    film->samples += (uint32_t)(factor * factor);
}

void sil_develop_film(sil_film *film) {
    for (size_t i = 0; film->samples > 0 && i < pixel_count(film); i++) {
        film->frame[i] = color_of(film->light[i], share(film->light[i].a, film->samples));
        film->light[i] = (sil_light){0};
    }
    film->samples = 0;
}

void sil_premultiply_frame(sil_film *film) {
    for (size_t i = 0; i < pixel_count(film); i++) {
        sil_light light = {0};
        add_light(&light, film->frame[i]);
        film->frame[i] = (sil_rgba8){share(light.r, 255), share(light.g, 255), share(light.b, 255),
                                     film->frame[i].a};
    }
}

static void bleed_row(const sil_rgba8 *above, sil_rgba8 *row, const sil_rgba8 *below, int width) {
    for (int x = 0; x < width; x++) {
        if (row[x].a != 0) {
            continue;
        }
        sil_light light = {0};
        for (int i = x > 0 ? x - 1 : x; i <= x + 1 && i < width; i++) {
            if ((above[i].a | row[i].a | below[i].a) != 0) {
                add_light(&light, above[i]);
                add_light(&light, row[i]);
                add_light(&light, below[i]);
            }
        }
        row[x] = color_of(light, 0);
    }
}

void sil_bleed_frame(sil_film *film) {
    for (int y = 0; y < film->height; y++) {
        sil_rgba8 *const row = film->frame + (size_t)y * (size_t)film->width;
        bleed_row(y > 0 ? row - film->width : row, row,
                  y + 1 < film->height ? row + film->width : row, film->width);
    }
}
