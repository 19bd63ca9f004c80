// picture EFFECT OUTPUT: a job that needs all three libraries. It draws the effect one second in.
#include <sillage/image.h>
#include <sillage/io.h>
#include <sillage/sillage.h>
#include <stdio.h>

enum { SIDE = 64 };

static bool draw(const sil_desc *desc, const sil_target *target, sil_error *error) {
    const sil_system_def def = sil_default_system_def();
    const sil_vec2 origin = {0, 0};
    sil_system *system = sil_create_system(&def);
    sil_canvas *canvas = sil_create_canvas(&def.host);
    sil_texture *texture = sil_create_texture(&def.host, sil_find_sprite(desc->sprite), error);
    bool ok = system != NULL && canvas != NULL && texture != NULL &&
              sil_play(system, desc, 0, origin) && sil_update(system, 1, origin) &&
              sil_canvas_begin(canvas, target, (sil_color){0, 0, 0, 1}, error);
    if (ok) {
        sil_canvas_draw_system(canvas, system, 1, (sil_view){.origin = {32, 32}, .scale = {4, -4}},
                               texture);
        ok = sil_canvas_finish(canvas, error);
    }
    sil_destroy_texture(texture);
    sil_destroy_canvas(canvas);
    sil_destroy_system(system);
    return ok;
}

int main(int argc, char **argv) {
    static sil_rgba8 pixels[SIDE * SIDE];
    const sil_target target = {(uint8_t *)pixels, SIDE, SIDE, SIDE * sizeof *pixels,
                               SIL_PIXELS_RGBA};
    const sil_image image = {SIDE, SIDE, pixels};
    sil_effect_file effect;
    sil_sdl_png png = {0};
    sil_error error = {.message = "usage: picture EFFECT OUTPUT"};
    const bool ok = argc == 3 && sil_load_effect(argv[1], &effect, &error) &&
                    draw(effect.effect.emitters, &target, &error) &&
                    sil_sdl_encode_png(&image, &png, &error) &&
                    sil_write_file(argv[2], png.bytes, png.size, &error);
    sil_sdl_free_png(&png);
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    return ok ? 0 : 1;
}
