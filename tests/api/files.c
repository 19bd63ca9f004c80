#include <stdio.h>

#include "api.h"

static sil_effect_file effect, copy;

static void use_effect_files(void) {
    sil_error error;
    const char json[] = "{\"speed\": 3}";
    CHECK(sil_parse_effect(json, strlen(json), "art/fast.json", &effect, &error));
    sil_copy_effect_file(&copy, &effect);
    CHECK(strcmp(copy.name, "fast") == 0 && strcmp(copy.directory, "art") == 0);
    sil_text text;
    CHECK(sil_format_effect(&copy, SIL_FORM_SHORT, &text, &error));
    CHECK(sil_write_file("effect.json", (const uint8_t *)text.chars, text.length, &error));
    sil_free_text(&text);
    CHECK(sil_load_effect("effect.json", &effect, &error));
    CHECK(effect.effect.emitters[0].speed.max == 3);
    sil_load_options options = sil_default_load_options();
    options.overrides = (const char *[]){"friction=2"};
    options.override_count = 1;
    CHECK(sil_load_effect_with("effect.json", &options, &effect, &error));
    CHECK(effect.effect.emitters[0].friction == 2 && remove("effect.json") == 0);
}

// White, then black.
static void write_picture(const char *path) {
    sil_error error;
    const sil_rgba8 pixels[] = {{255, 255, 255, 255}, {0, 0, 0, 255}};
    sil_sdl_png png;
    CHECK(
        sil_sdl_encode_png(&(sil_image){.width = 2, .height = 1, .pixels = pixels}, &png, &error));
    CHECK(sil_write_file(path, png.bytes, png.size, &error));
    sil_sdl_free_png(&png);
    sil_image image;
    CHECK(sil_sdl_load_image(path, &image, &error));
    CHECK(memcmp(image.pixels, pixels, sizeof pixels) == 0);
    sil_sdl_free_image(&image);
}

static void use_scene_files(void) {
    sil_error error;
    sil_scene_file scene;
    CHECK(sil_scene_name(0) != NULL && sil_scene_name(sil_scene_count()) == NULL);
    CHECK(sil_load_scene("gaussian", &scene, &error) && sil_has_exact_solution(&scene.def));
    sil_free_scene_file(&scene);

    const char json[] = "{\"field\": {\"width\": 2, \"height\": 1}}";
    CHECK(sil_parse_scene(json, strlen(json), "pair.json", &scene, &error));
    CHECK(sil_write_file("grid", (const uint8_t *)"3,4\n", 4, &error));
    CHECK(sil_load_initial_grid("grid", &scene, &error) && scene.def.field.initial[1] == 4);
    write_picture("grid");
    sil_load_options options = sil_default_load_options();
    options.load_image = sil_sdl_load_image;
    options.free_image = sil_sdl_free_image;
    CHECK(sil_load_initial_grid_with("grid", &options, &scene, &error));
    sil_text text;
    CHECK(sil_format_scene(&scene, "scene.json", &text, &error) && strstr(text.chars, "initial"));
    sil_free_text(&text);
    CHECK(sil_write_scene_file("scene.json", &scene, &error));
    sil_free_scene_file(&scene);
    CHECK(sil_load_scene_with("scene.json", &options, &scene, &error));
    CHECK(scene.def.field.initial[0] == 1 && scene.def.field.initial[1] == 0);
    sil_free_scene_file(&scene);
    CHECK(remove("grid") == 0 && remove("scene.json") == 0);
}

void use_files(void) {
    use_effect_files();
    use_scene_files();
}
