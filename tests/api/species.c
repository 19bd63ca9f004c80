// A program against the API of diffusion grids, and of species in scenes and pictures.
#include <SDL.h>

#include "alone.h"

// Five cells of 1 unit in a row, whose neighbours each take a tenth in a step.
static sil_field_def row_of_cells(void) {
    sil_field_def def = sil_default_field_def();
    def.width = 5;
    def.height = 1;
    def.spacing = 1;
    def.climate = (sil_climate){.diffusion = 0.1};
    def.keeps_ledger = true;
    return def;
}

static void use_a_slow_cell_and_a_limiter(void) {
    sil_error error;
    const sil_field_def def = row_of_cells();
    sil_field *field = sil_create_field(&def, &error);
    const sil_region cell = {.type = SIL_REGION_DISC, .x0 = 1};
    CHECK(sil_field_paint_diffusion(field, SIL_SHARED_DIFFUSION, &cell, 0.025, &error));
    CHECK(sil_field_deposit(field, 0, 0, 1) == 1);
    sil_field_step(field);
    CHECK(NEAR(sil_field_get_cells(field)[1], 0.1) && NEAR(sil_field_get_cells(field)[3], 0.04));
    CHECK(sil_field_set_advection(field, SIL_ADVECTION_LIMITED, &error));
    CHECK(sil_field_get_def(field).advection == SIL_ADVECTION_LIMITED);
    sil_destroy_field(field);
}

static void use_scene_species(void) {
    sil_error error;
    sil_scene_file file;
    const char json[] = "{\"field\": {\"width\": 1, \"height\": 1, \"diffusion\": [0.5], "
                        "\"probes\": [{}], \"species\": [{}, {\"diffusion\": [2], \"initial\": "
                        "[3]}], \"reactions\": [{\"from\": {\"b\": 1}, \"rate\": 4}]}}";
    CHECK(sil_parse_scene(json, strlen(json), "cell.json", &file, &error));
    CHECK(file.diffusion_grid[0] == 0.5 && file.reactions[0].rate == 4);
    CHECK(file.species_diffusion[1][0] == 2 && file.species_initial[1][0] == 3);
    sil_scene *const scene = sil_create_scene(&file.def, &error);
    const sil_command commands[] = {
        {.type = SIL_COMMAND_SET_CHEMISTRY, .species_list = file.species, .species_count = 2},
        {.type = SIL_COMMAND_PAINT_DIFFUSION, .species = 1, .amount = 1},
        {.type = SIL_COMMAND_SET_ADVECTION, .advection = SIL_ADVECTION_LIMITED}};
    for (size_t i = 0; i < 3; i++) {
        CHECK(sil_scene_apply(scene, &commands[i], &error));
    }
    CHECK(sil_scene_read_species_probe(scene, 0, 1) == 3);
    sil_destroy_scene(scene);
    sil_free_scene_file(&file);
}

static void use_the_heatmap(void) {
    sil_error error;
    const sil_species red = {.name = "red", .color = {1, 0, 0, 1}, .scale = 2};
    const float level = sil_heatmap_species_level(&red, 2);
    sil_rgba8 pixel;
    sil_heatmap_mix(&red, 1, (const float *[]){&level}, 1, &pixel);
    CHECK(pixel.r == 255 && pixel.g == 0);

    sil_field_def def = row_of_cells();
    def.initial = (const double[]){2, 2, 2, 2, 2};
    def.species = &red;
    def.species_count = 1;
    sil_field *field = sil_create_field(&def, &error);
    const sil_view view = {.origin = {0.5F, 0.5F}, .scale = {10, -10}};
    const sil_target target = {
        .pixels = (uint8_t *)&pixel, .width = 1, .height = 1, .pitch = sizeof pixel};
    sil_canvas *canvas = sil_create_canvas(&def.host);
    pixel.r = 0;
    CHECK(sil_canvas_begin(canvas, &target, (sil_color){0, 0, 0, 1}, &error));
    sil_canvas_draw_species(canvas, field, SIL_ALL_SPECIES, view, SIL_HEATMAP_CELLS);
    CHECK(sil_canvas_finish(canvas, &error) && pixel.r == 255 && pixel.g == 0);
    sil_destroy_canvas(canvas);

    pixel.r = 0;
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(&pixel, 1, 1, 32, sizeof pixel, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    sil_sdl_painter *painter = sil_sdl_create_painter(&def.host, renderer);
    CHECK(sil_sdl_draw_species(painter, field, 0, view, SIL_HEATMAP_CELLS, &error));
    SDL_RenderFlush(renderer);
    CHECK(pixel.r == 255 && pixel.g == 0);
    sil_sdl_destroy_painter(painter);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    sil_destroy_field(field);
}

int main(void) {
    use_a_slow_cell_and_a_limiter();
    use_scene_species();
    use_the_heatmap();
    return EXIT_SUCCESS;
}
