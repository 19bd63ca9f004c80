// Atlases, the game's own textures and merged draws. It writes its files in the working folder.
#include "alone.h"

#include <SDL.h>
#include <string.h>

static const char atlas_text[] =
    "{\"frames\": {\"right\": {\"frame\": {\"x\": 1, \"y\": 0, \"w\": 1, \"h\": 1}}},"
    " \"meta\": {\"image\": \"api-spark.png\"}}";
static const sil_rgba8 texels[] = {{0, 255, 0, 255}, {255, 0, 0, 255}};
static const sil_image image = {2, 1, texels};

static void write_png(const char *path, const sil_image *picture) {
    sil_sdl_png png;
    CHECK(sil_sdl_encode_png(picture, &png, NULL));
    CHECK(sil_write_file(path, png.bytes, png.size, NULL));
    sil_sdl_free_png(&png);
}

static bool find_sprite(const sil_desc *desc, sil_batch_sprite *sprite, void *atlas) {
    sprite->sheet = (sil_sheet){image.width, image.height, atlas};
    sprite->texture = atlas;
    sprite->has_colors = sil_has_colors(&image);
    return sil_check_sheet(desc, &sprite->sheet, NULL);
}

static int batched_quads;

static void draw_batch(const sil_quad_batch *batch, void *atlas) {
    CHECK(batch->texture == atlas && batch->uvs[0].x == 0.75F && batch->recolor.a == 0);
    batched_quads += batch->count;
}

static void use_own_renderer(const sil_host *host, const sil_system *system, sil_atlas *atlas) {
    static sil_quads quads;
    CHECK(sil_build_sheet_quads(system, 0, 1, sil_default_view(), &(sil_sheet){2, 1, atlas},
                                &quads) == 1);
    sil_batcher *const batcher = sil_create_batcher(host, draw_batch, atlas);
    sil_batcher_set_sprites(batcher, find_sprite);
    sil_batcher_queue(batcher, system, 1, sil_default_view());
    sil_batcher_flush(batcher);
    CHECK(batched_quads == 1);
    sil_destroy_batcher(batcher);
    sil_rgba8 red = texels[1];
    sil_recolor_pixels(&red, 1, (sil_color){0, 0, 1, 1});
    CHECK(red.r == 0 && red.b == 255);
}

static const sil_view view = {.origin = {2, 2}, .scale = {100, -100}};

static void use_canvas(const sil_host *host, const sil_system *system, const sil_atlas *atlas) {
    sil_texture *const texture = sil_create_sprite_texture(
        host, &image, atlas, sil_get_emitter(system, 0), (sil_color){0, 0, 1, 1}, NULL);
    sil_canvas *const canvas = sil_create_canvas(host);
    sil_rgba8 pixels[16];
    const sil_target target = {(uint8_t *)pixels, 4, 4, 16, SIL_PIXELS_RGBA};
    CHECK(sil_canvas_begin(canvas, &target, (sil_color){0, 0, 0, 1}, NULL));
    sil_canvas_draw_system(canvas, system, 1, view, texture);
    CHECK(sil_canvas_finish(canvas, NULL) && pixels[5].r == 0 && pixels[5].b > 250);
    sil_destroy_canvas(canvas);
    sil_destroy_texture(texture);
}

static sil_rgba8 paint(sil_sdl_painter *painter, SDL_Renderer *renderer, sil_system *system,
                       const sil_effect *effect) {
    CHECK(sil_play_effect(system, effect, 0, (sil_vec2){0, 0}));
    sil_sdl_queue_system(painter, system, 1, view);
    CHECK(sil_sdl_draw_queue(painter, NULL));
    sil_rgba8 pixel;
    CHECK(SDL_RenderReadPixels(renderer, &(SDL_Rect){1, 1, 1, 1}, SDL_PIXELFORMAT_RGBA32, &pixel,
                               4) == 0);
    return pixel;
}

static void use_painter(const sil_host *host, sil_system *system, const sil_atlas *atlas) {
    SDL_Surface *const surface =
        SDL_CreateRGBSurfaceWithFormat(0, 4, 4, 32, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *const renderer = SDL_CreateSoftwareRenderer(surface);
    sil_sdl_painter *const painter = sil_sdl_create_painter(host, renderer);
    static sil_effect framed;
    sil_get_effect(system, &framed);
    CHECK(!sil_sdl_load_sprites(painter, &framed, ".", NULL));
    sil_atlas_loader *const loader = sil_load_atlas;
    CHECK(sil_sdl_load_effect_sprites(painter, &framed, ".", loader, NULL));
    CHECK(paint(painter, renderer, system, &framed).r > 250);

    // Two files of one name.
    static sil_effect here;
    static sil_effect above;
    here = framed;
    here.emitters[0].sprite_frame[0] = '\0';
    here.emitters[0].sprite_rect = (sil_rect){0, 0, 1, 1};
    CHECK(sil_set_sprite(&here.emitters[0], "api-spark.png", NULL));
    above = here;
    CHECK(sil_sdl_load_effect_sprites(painter, &here, ".", NULL, NULL));
    CHECK(sil_sdl_load_effect_sprites(painter, &above, "..", NULL, NULL));
    CHECK(sil_sdl_load_effect_sprites(painter, &above, "..", NULL, NULL));
    CHECK(paint(painter, renderer, system, &here).g > 250);
    CHECK(paint(painter, renderer, system, &above).r > 250);

    const sil_rgba8 blues[] = {{0, 0, 255, 255}, {0, 0, 255, 255}};
    SDL_Texture *const texture = sil_sdl_create_texture(renderer, &(sil_image){2, 1, blues}, NULL);
    CHECK(sil_sdl_set_texture(painter, "api-fx.json", texture, atlas, NULL));
    CHECK(paint(painter, renderer, system, &framed).b > 250);

    const sil_pool_def def = sil_default_pool_def();
    sil_pool *const pool = sil_create_pool(&def);
    const sil_shot shot = sil_default_shot();
    CHECK(sil_pool_fire_effect(pool, &here, 0, &shot) &&
          sil_pool_fire_effect(pool, &here, 0, &shot));
    sil_sdl_queue_pool(painter, pool, 1, view);
    CHECK(sil_sdl_draw_queue(painter, NULL) && sil_sdl_get_draw_count(painter) == 5);
    sil_destroy_pool(pool);
    sil_sdl_destroy_painter(painter);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
}

int main(void) {
    const sil_system_def def = sil_default_system_def();
    write_png("api-spark.png", &image);
    write_png("../api-spark.png", &(sil_image){1, 1, &texels[1]});
    CHECK(sil_write_file("api-fx.json", (const uint8_t *)atlas_text, strlen(atlas_text), NULL));
    sil_atlas *const parsed =
        sil_parse_atlas(&def.host, atlas_text, strlen(atlas_text), "art/fx.json", NULL);
    CHECK(parsed != NULL && strcmp(sil_get_atlas_def(parsed)->image, "art/api-spark.png") == 0);
    sil_atlas *const loaded = sil_load_atlas(&def.host, "api-fx.json", NULL);
    CHECK(loaded != NULL && sil_get_atlas_def(loaded)->frame_count == 1);
    sil_destroy_atlas(loaded);
    sil_atlas *const atlas = sil_create_atlas(&def.host, sil_get_atlas_def(parsed), NULL);
    sil_destroy_atlas(parsed);
    CHECK(atlas != NULL && strcmp(sil_get_atlas_name(atlas, 0), "right") == 0);

    sil_desc desc = sil_default_desc();
    desc.emission = sil_burst(1);
    CHECK(sil_set_sprite(&desc, "api-fx.json", NULL));
    memcpy(desc.sprite_frame, "right", sizeof "right");
    sil_system *const system = sil_create_system(&def);
    CHECK(system != NULL && sil_play(system, &desc, 0, (sil_vec2){0, 0}));
    use_own_renderer(&def.host, system, atlas);
    use_canvas(&def.host, system, atlas);
    use_painter(&def.host, system, atlas);
    sil_destroy_system(system);
    sil_destroy_atlas(atlas);
    return EXIT_SUCCESS;
}
