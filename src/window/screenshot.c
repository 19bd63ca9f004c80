#include "window/screenshot.h"

#include <stdio.h>

#include "core/host.h"
#include "io/output_file.h"
#include "sillage/image.h"
#include "window/hud/hud.h"

enum { NAME_SIZE = 32 };

bool sil_save_png(const sil_image *image, const char *path, sil_error *error) {
    sil_sdl_png png = {0};
    const bool saved =
        sil_sdl_encode_png(image, &png, error) && sil_write_file(path, png.bytes, png.size, error);
    sil_sdl_free_png(&png);
    return saved;
}

static bool write_to_free_name(const sil_sdl_png *png, char name[NAME_SIZE], sil_error *error) {
    for (unsigned number = 1;; number++) {
        snprintf(name, NAME_SIZE, "sillage-%03u.png", number);
        const sil_new_file_result result = sil_write_if_new(name, png->bytes, png->size, error);
        if (result != SIL_NEW_FILE_NAME_TAKEN) {
            return result == SIL_NEW_FILE_WRITTEN;
        }
    }
}

void sil_take_screenshot(sil_renderer *renderer, sil_player *player) {
    const sil_window_size size = player->size;
    const size_t count = (size_t)size.pixels_wide * (size_t)size.pixels_high;
    sil_error error;
    sil_rgba8 *const pixels = sil_allocate(&player->host, count, sizeof *pixels);
    const bool read = pixels != NULL ? renderer->calls->read(renderer, pixels, &error)
                                     : SIL_FAIL_MEMORY(&error, "out of memory for the screenshot");
    for (size_t index = 0; read && index < count; index++) {
        pixels[index].a = 255;
    }
    const sil_image image = {size.pixels_wide, size.pixels_high, pixels};
    sil_sdl_png png = {0};
    char name[NAME_SIZE];
    if (read && sil_sdl_encode_png(&image, &png, &error) &&
        write_to_free_name(&png, name, &error)) {
        sil_player_notify(player, "Saved %s", name);
        fprintf(stderr, "sillage: saved %s\n", name);
    } else {
        sil_player_report(player, &error);
    }
    sil_sdl_free_png(&png);
    sil_release(&player->host, pixels);
}

static bool draw_still(const sil_player *player, sil_rgba8 *pixels, sil_error *error) {
    const sil_picture picture = sil_player_picture(player);
    if (!sil_render_picture(&player->host, player->sprites, &picture, pixels, error)) {
        return false;
    }
    const sil_simulation_state simulation = sil_simulation_get_state(player->simulation);
    sil_readings readings = {.frame_ms = -1.0, .renderer = "CPU"};
    sil_take_readings(&readings, &simulation);
    const sil_ink ink = {.target = sil_picture_target(&picture, pixels)};
    sil_hotspots hotspots;
    sil_typesetter *text = sil_create_typesetter(error);
    const bool drawn =
        text != NULL && sil_draw_hud(&ink, text, player, &readings, &hotspots, error);
    sil_destroy_typesetter(text);
    return drawn;
}

bool sil_save_first_frame(const sil_window_options *options, const char *path, sil_error *error) {
    const int width = options->width;
    const int height = options->height;
    sil_rgba8 *pixels =
        sil_allocate(&options->host, (size_t)width * (size_t)height, sizeof *pixels);
    if (pixels == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for %d by %d pixels", width, height);
    }
    sil_player player;
    bool saved = sil_open_player(&player, &options->host, options->scene, error);
    player.size = (sil_window_size){width, height, width, height};
    saved = saved && draw_still(&player, pixels, error) &&
            sil_save_png(&(sil_image){width, height, pixels}, path, error);
    sil_close_player(&player);
    sil_release(&options->host, pixels);
    return saved;
}
