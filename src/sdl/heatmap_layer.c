#include "sdl/heatmap_layer.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "sdl/sdl_error.h"
#include "sdl/texture.h"
#include "sdl/viewport.h"

enum {
    // A smooth heatmap is drawn at most this large, and the GPU enlarges it. Walls have sharp
    // edges.
    SMOOTH_TEXELS_A_CELL = 8,
    WALLED_TEXELS_A_CELL = 16,
    LONGEST_HEATMAP_SIDE = 4096,
    // To copy a larger field in each frame would add too much to the time of painting it.
    MOST_COPIED_CELLS = 512 * 512
};

static void free_texture(sil_heatmap_layer *heatmap) {
    if (heatmap->texture != NULL) {
        SDL_DestroyTexture(heatmap->texture);
    }
    heatmap->texture = NULL;
    heatmap->width = heatmap->height = 0;
    heatmap->shown = (sil_heatmap_key){0};
}

void sil_release_heatmap_layer(sil_heatmap_layer *heatmap, const sil_host *host) {
    free_texture(heatmap);
    sil_destroy_canvas(heatmap->canvas);
    sil_release(host, heatmap->cells.memory);
    sil_release(host, heatmap->walls.memory);
    sil_release(host, heatmap->species.memory);
    *heatmap = (sil_heatmap_layer){0};
}

static int texels_a_cell(const sil_field *field, sil_heatmap_style style) {
    return style != SIL_HEATMAP_SMOOTH          ? 1
           : sil_field_get_solid(field) != NULL ? WALLED_TEXELS_A_CELL
                                                : SMOOTH_TEXELS_A_CELL;
}

static int heatmap_side(int texels, float pixels) {
    return (int)fmaxf(fminf(fminf((float)texels, ceilf(pixels)), LONGEST_HEATMAP_SIDE), 1.0F);
}

static bool size_heatmap(sil_heatmap_layer *heatmap, const sil_host *host, SDL_Renderer *renderer,
                         int width, int height, sil_error *error) {
    if (heatmap->canvas == NULL) {
        heatmap->canvas = sil_create_canvas(host);
        if (heatmap->canvas == NULL) {
            return SIL_FAIL_MEMORY(error, "out of memory for the heatmap");
        }
    }
    if (heatmap->width == width && heatmap->height == height) {
        return true;
    }
    free_texture(heatmap);
    errno = 0;
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_BGRA32,
                                             SDL_TEXTUREACCESS_STREAMING, width, height);
    if (texture == NULL) {
        return sil_fail_sdl(error, "cannot make the heatmap's texture");
    }
    heatmap->texture = texture;
    heatmap->width = width;
    heatmap->height = height;
    return true;
}

static bool are_equal(sil_vec2 a, sil_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static size_t cell_count(const sil_heatmap_key *key) {
    return (size_t)key->columns * (size_t)key->rows;
}

static size_t grid_count(const sil_heatmap_key *key) {
    return key->species_count > 0 ? key->species_count : 1;
}

static bool has_same_species(const sil_heatmap_layer *heatmap, const sil_heatmap_key *key,
                             const sil_field *field) {
    const sil_field_def def = sil_field_get_def(field);
    bool has = heatmap->shown.species_count == key->species_count;
    for (size_t i = 0; has && i < key->species_count; i++) {
        const sil_species *const now = &def.species[key->first_species + i];
        const sil_species *const shown = (const sil_species *)heatmap->species.memory + i;
        has = now->scale == shown->scale && now->color.r == shown->color.r &&
              now->color.g == shown->color.g && now->color.b == shown->color.b &&
              now->color.a == shown->color.a;
    }
    for (size_t i = 0; has && i < grid_count(key); i++) {
        has = memcmp((const double *)heatmap->cells.memory + i * cell_count(key),
                     sil_field_get_species_cells(field, key->first_species + i),
                     cell_count(key) * sizeof(double)) == 0;
    }
    return has;
}

static bool is_shown(const sil_heatmap_layer *heatmap, const sil_heatmap_key *key,
                     const sil_field *field) {
    const sil_heatmap_key *const shown = &heatmap->shown;
    return shown->columns == key->columns && shown->rows == key->rows &&
           shown->style == key->style && shown->has_walls == key->has_walls &&
           shown->is_opaque == key->is_opaque && are_equal(shown->view.origin, key->view.origin) &&
           are_equal(shown->view.scale, key->view.scale) &&
           are_equal(shown->view.shear, key->view.shear) &&
           are_equal(shown->world.min, key->world.min) &&
           are_equal(shown->world.max, key->world.max) && has_same_species(heatmap, key, field) &&
           (!key->has_walls ||
            memcmp(heatmap->walls.memory, sil_field_get_solid(field), cell_count(key)) == 0);
}

static bool keep_copy(const sil_host *host, sil_scratch *copy, const void *bytes, size_t size) {
    void *const room = sil_reserve(host, copy, size, 1);
    if (room != NULL) {
        memcpy(room, bytes, size);
    }
    return room != NULL;
}

static bool remember(sil_heatmap_layer *heatmap, const sil_host *host, const sil_heatmap_key *key,
                     const sil_field *field, sil_error *error) {
    const size_t count = cell_count(key);
    if (count * grid_count(key) > MOST_COPIED_CELLS) {
        return true;
    }
    double *const cells =
        sil_reserve(host, &heatmap->cells, count * grid_count(key), sizeof *cells);
    if (cells == NULL ||
        (key->species_count > 0 &&
         !keep_copy(host, &heatmap->species, sil_field_get_def(field).species + key->first_species,
                    key->species_count * sizeof(sil_species))) ||
        (key->has_walls && !keep_copy(host, &heatmap->walls, sil_field_get_solid(field), count))) {
        return SIL_FAIL_MEMORY(error, "out of memory for the heatmap");
    }
    for (size_t i = 0; i < grid_count(key); i++) {
        memcpy(cells + i * count, sil_field_get_species_cells(field, key->first_species + i),
               count * sizeof *cells);
    }
    heatmap->shown = *key;
    return true;
}

static bool paint_heatmap(sil_heatmap_layer *heatmap, const sil_host *host, const sil_field *field,
                          size_t species, sil_view view, bool is_opaque, sil_heatmap_style style,
                          sil_error *error) {
    const sil_field_def def = sil_field_get_def(field);
    const bool is_alone = species != SIL_ALL_SPECIES && def.species_count > 0;
    const sil_heatmap_key key = {.view = view,
                                 .world = sil_field_get_bounds(field),
                                 .columns = def.width,
                                 .rows = def.height,
                                 .style = style,
                                 .has_walls = def.solid != NULL,
                                 .is_opaque = is_opaque,
                                 .first_species = is_alone ? species : 0,
                                 .species_count = is_alone ? 1 : def.species_count};
    if (is_shown(heatmap, &key, field)) {
        return true;
    }
    heatmap->shown = (sil_heatmap_key){0};
    void *texels = NULL;
    int pitch = 0;
    if (SDL_LockTexture(heatmap->texture, NULL, &texels, &pitch) != 0) {
        return SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot write the heatmap's texture: %s",
                           SDL_GetError());
    }
    const sil_target target = {texels, heatmap->width, heatmap->height, (size_t)pitch,
                               SIL_PIXELS_BGRA};
    bool painted = sil_canvas_begin(heatmap->canvas, &target,
                                    (sil_color){.a = is_opaque ? 1.0F : 0.0F}, error);
    if (painted) {
        sil_canvas_draw_species(heatmap->canvas, field, species, view, style);
        painted = sil_canvas_finish(heatmap->canvas, error);
    }
    SDL_UnlockTexture(heatmap->texture);
    return painted && remember(heatmap, host, &key, field, error);
}

// The view in which the field fills the texture.
static sil_view filling_view(const sil_heatmap_layer *heatmap, sil_bounds world) {
    const sil_vec2 scale = {(float)heatmap->width / (world.max.x - world.min.x),
                            (float)heatmap->height / (world.min.y - world.max.y)};
    return (sil_view){.origin = {-world.min.x * scale.x, -world.max.y * scale.y}, .scale = scale};
}

static bool check_drawn(int status, sil_error *error) {
    return status == 0 ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot draw the heatmap: %s", SDL_GetError());
}

// The software renderer bends a texture on triangles by up to a texel, so for it the canvas turns
// the field, in a texture as large as the viewport.
static bool draw_over_viewport(sil_heatmap_layer *heatmap, const sil_host *host,
                               SDL_Renderer *renderer, const sil_field *field, size_t species,
                               sil_view view, sil_heatmap_style style, sil_error *error) {
    const sil_viewport viewport = sil_get_viewport(renderer, view);
    if (viewport.width < 1 || viewport.height < 1) {
        return true;
    }
    if (!size_heatmap(heatmap, host, renderer, viewport.width, viewport.height, error) ||
        !paint_heatmap(heatmap, host, field, species, viewport.view, false, style, error)) {
        return false;
    }
    SDL_SetTextureBlendMode(heatmap->texture, SDL_BLENDMODE_BLEND);
    sil_set_scale_mode(renderer, heatmap->texture, SDL_ScaleModeNearest);
    return check_drawn(SDL_RenderCopyF(renderer, heatmap->texture, NULL, &viewport.place), error);
}

// `corners` are the texture's top left, top right, bottom right and bottom left.
static int draw_on_triangles(SDL_Renderer *renderer, SDL_Texture *texture,
                             const sil_vec2 corners[4]) {
    static const SDL_FPoint uvs[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const int indices[6] = {0, 1, 2, 0, 2, 3};
    SDL_Vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        vertices[i] = (SDL_Vertex){{corners[i].x, corners[i].y}, {255, 255, 255, 255}, uvs[i]};
    }
    return SDL_RenderGeometry(renderer, texture, vertices, 4, indices, 6);
}

static float distance_between(sil_vec2 a, sil_vec2 b) {
    return hypotf(b.x - a.x, b.y - a.y);
}

bool sil_draw_heatmap_layer(sil_heatmap_layer *heatmap, const sil_host *host,
                            SDL_Renderer *renderer, const sil_field *field, size_t species,
                            sil_view view, sil_heatmap_style style, sil_error *error) {
    const bool is_plain =
        view.shear.x == 0 && view.shear.y == 0 && view.scale.x > 0 && view.scale.y < 0;
    if (!is_plain && sil_is_software_renderer(renderer)) {
        return draw_over_viewport(heatmap, host, renderer, field, species, view, style, error);
    }
    const sil_bounds world = sil_field_get_bounds(field);
    const sil_vec2 corners[4] = {sil_world_to_view(view, (sil_vec2){world.min.x, world.max.y}),
                                 sil_world_to_view(view, world.max),
                                 sil_world_to_view(view, (sil_vec2){world.max.x, world.min.y}),
                                 sil_world_to_view(view, world.min)};
    const SDL_FRect place = {corners[0].x, corners[0].y, distance_between(corners[0], corners[1]),
                             distance_between(corners[0], corners[3])};
    if (!isfinite(place.w) || !isfinite(place.h)) {
        return true;
    }
    const sil_field_def def = sil_field_get_def(field);
    const int texels = texels_a_cell(field, style);
    if (!size_heatmap(heatmap, host, renderer, heatmap_side(def.width * texels, place.w),
                      heatmap_side(def.height * texels, place.h), error) ||
        !paint_heatmap(heatmap, host, field, species, filling_view(heatmap, world), true, style,
                       error)) {
        return false;
    }
    SDL_Texture *texture = heatmap->texture;
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    sil_set_scale_mode(renderer, texture,
                       style == SIL_HEATMAP_SMOOTH ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    return check_drawn(is_plain ? SDL_RenderCopyF(renderer, texture, NULL, &place)
                                : draw_on_triangles(renderer, texture, corners),
                       error);
}
