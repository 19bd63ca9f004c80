// What the manual's C samples take for granted. Each runs in a fresh set of these, and must leave no
// message in `error`.
#include <SDL.h>
#include <sillage/io.h>
#include <sillage/sdl.h>
#include <sillage/sillage.h>
#include <stdio.h>

static const double now = 2;
static const float alpha = 0.5F, clockwise_degrees = 30;
static const sil_vec2 position = {1, 2}, pixel = {400, 300};
static const sil_bounds world = {{-10, -6.5F}, {10, 6.5F}};
static sil_vec2 ship[1] = {{3, 0}};
static uint8_t pixels[720 * 1280 * 4], buffer[1 << 16];
static bool is_complete = true;
static sil_error error;
static sil_host host;
static sil_desc desc;
static sil_effect effect;
static sil_image image;
static sil_view view;
static sil_system *system_in_play;
static sil_field *field;
static sil_canvas *canvas;
static SDL_Renderer *renderer;

#define system system_in_play // The C library has a function of that name.

static void draw_batch(const sil_quad_batch *batch, void *user) {
    is_complete = is_complete && batch->count > 0 && user == renderer;
}

static void highlight(int emitter, const sil_desc_field *at_fault) {
    (void)emitter;
    (void)at_fault;
}

static void hear(const sil_event *event, void *user) {
    is_complete = is_complete && event->time <= now && user == NULL;
}

static sil_vec2 ship_position(const sil_vec2 *velocity, double time) {
    return (sil_vec2){velocity->x * (float)time, velocity->y * (float)time};
}

static void set_up(void) {
    host = sil_default_host();
    desc = sil_preset_embers();
    image = *sil_find_sprite("soft_disc");
    view = sil_pixel_view(40);
    const sil_system_def system_def = sil_default_system_def();
    const sil_field_def field_def = sil_default_field_def();
    const sil_target target = {pixels, 1280, 720, sizeof pixels / 720, SIL_PIXELS_RGBA};
    system = sil_create_system(&system_def);
    field = sil_create_field(&field_def, &error);
    canvas = sil_create_canvas(&host);
    renderer = SDL_CreateSoftwareRenderer(SDL_CreateRGBSurface(0, 64, 64, 32, 0, 0, 0, 0));
    is_complete = sil_find_effect("sparks", &effect) &&
                  sil_play_effect(system, &effect, 0, position) && sil_update(system, 1, position) &&
                  sil_canvas_begin(canvas, &target, (sil_color){0}, &error);
}

static bool went_well(const char *page) {
    if (!is_complete || error.message[0] != '\0') {
        printf("a sample of %s failed: %s\n", page, error.message);
        return false;
    }
    return true;
}
