// Emission from pixels in memory and from a file's image, and `seed_place`.
#include "alone.h"

#include <SDL.h>
#include <string.h>

static void load_through_a_painter(const sil_host *host, sil_effect *effect) {
    SDL_Surface *const surface =
        SDL_CreateRGBSurfaceWithFormat(0, 8, 8, 32, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *const renderer = SDL_CreateSoftwareRenderer(surface);
    sil_sdl_painter *const painter = sil_sdl_create_painter(host, renderer);
    sil_shape *const shape = &effect->emitters[0].shape;
    sil_error error;
    shape->pixels = NULL;
    memcpy(shape->image, "absent.png", sizeof "absent.png");
    CHECK(!sil_sdl_load_effect_sprites(painter, effect, ".", NULL, &error));
    CHECK(strcmp(error.field, "shape.image") == 0 && strstr(error.message, "absent.png") != NULL);

    const sil_rgba8 three[] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 9, 9, 9}, {0, 0, 0, 0}};
    sil_sdl_png png;
    CHECK(sil_sdl_encode_png(&(sil_image){2, 2, three}, &png, NULL));
    CHECK(sil_write_file("shaped.png", png.bytes, png.size, NULL));
    sil_sdl_free_png(&png);
    memcpy(shape->image, "shaped.png", sizeof "shaped.png");
    CHECK(sil_sdl_load_effect_sprites(painter, effect, ".", NULL, &error));
    CHECK(sil_get_effect_particle_count(effect) == 3 && remove("shaped.png") == 0);
    sil_sdl_destroy_painter(painter);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
}

int main(void) {
    const sil_host host = sil_default_host();
    const sil_rgba8 texels[] = {{255, 0, 0, 255}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 255, 255}};
    CHECK(sil_create_pixels(&host, &(sil_image){SIL_MAX_SHAPE_SIDE + 1, 1, texels}, NULL) == NULL);
    sil_pixels *const pixels = sil_create_pixels(&host, &(sil_image){2, 2, texels}, NULL);
    static sil_effect effect;
    sil_desc *const desc = sil_add_emitter(&effect, "logo", NULL);
    desc->shape.type = SIL_SHAPE_IMAGE;
    desc->shape.pixels = pixels;
    desc->shape.size = (sil_vec2){4, 0};
    desc->shape.takes_color = desc->shape.every_pixel = true;
    desc->shape.hold_seconds = desc->shape.sweep_seconds = 1;
    desc->shape.sweep_degrees = 90;
    desc->shape.sweep_scatter = 0.5F;
    desc->shape.hides_waiting = desc->shape.assembles = false;
    desc->seed_place = 2;

    const sil_system_def def = sil_default_system_def();
    sil_system *const system = sil_create_system(&def);
    CHECK(system != NULL && sil_play_effect(system, &effect, 0, (sil_vec2){0, 0}));
    sil_release_pixels(pixels);
    static sil_block block;
    CHECK(sil_sample(system, 0, &block) == 2);
    CHECK(block.samples.x[0] == -1 && block.samples.y[0] == 1 && block.samples.r[0] == 1);
    CHECK(block.samples.width[1] == 2 && block.samples.b[1] == 1);
    sil_destroy_system(system);
    load_through_a_painter(&host, &effect);
    return EXIT_SUCCESS;
}
