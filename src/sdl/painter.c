#include "sillage/sdl.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

#include "art/art.h"
#include "core/error.h"
#include "core/host.h"
#include "platform/files.h"
#include "sdl/collider_layer.h"
#include "sdl/heatmap_layer.h"
#include "sdl/sdl_error.h"
#include "sdl/sprite_cache.h"
#include "sillage/batcher.h"
#include "sillage/image.h"
#include "sillage/presets.h"

// A flipbook's columns or rows.
typedef struct sheet_axis {
    uint32_t cells;
    int texels;
} sheet_axis;

struct sil_sdl_painter {
    sil_host host;
    SDL_Renderer *renderer;
    sil_batcher *batcher;
    sil_sprite_cache sprites; // By the names that descriptors hold.
    SDL_Texture *texture;     // Of the emitter being drawn.
    int refused_quads;        // In the first batch of it that SDL would not draw.
    sheet_axis across, down;
    sil_vec2 *inset_uvs; // For one batch.
    sil_heatmap_layer heatmap;
    sil_collider_layer colliders;
};

static bool has_frames(const sil_sdl_painter *painter) {
    return painter->across.cells > 1 || painter->down.cells > 1;
}

typedef struct inset {
    float scale, offset;
} inset;

// Maps the cell around `middle` to between the centres of its outer texels, where filtering cannot
// reach the next frame.
static inset inset_around(sheet_axis axis, float middle) {
    if (axis.cells == 1) {
        return (inset){1, 0};
    }
    const uint32_t cell = SDL_min((uint32_t)(middle * (float)axis.cells), axis.cells - 1);
    const int first = sil_flipbook_cell_start(cell, axis.cells, axis.texels);
    const int last = sil_flipbook_cell_start(cell + 1, axis.cells, axis.texels) - 1;
    const float span = (float)(last - first) / (float)axis.texels;
    return (inset){span * (float)axis.cells,
                   ((float)first + 0.5F) / (float)axis.texels - span * (float)cell};
}

static const sil_vec2 *keep_frames_apart(sil_sdl_painter *painter, const sil_quad_batch *batch) {
    for (int first = 0; first < 4 * batch->count; first += 4) {
        const sil_vec2 *uvs = batch->uvs + first;
        const inset x = inset_around(painter->across, (uvs[0].x + uvs[2].x) / 2);
        const inset y = inset_around(painter->down, (uvs[0].y + uvs[2].y) / 2);
        for (int i = 0; i < 4; i++) {
            painter->inset_uvs[first + i] =
                (sil_vec2){uvs[i].x * x.scale + x.offset, uvs[i].y * y.scale + y.offset};
        }
    }
    return painter->inset_uvs;
}

static void draw_batch(const sil_quad_batch *batch, void *user) {
    sil_sdl_painter *painter = user;
    if (painter->refused_quads > 0) {
        return;
    }
    const sil_vec2 *uvs = has_frames(painter) ? keep_frames_apart(painter, batch) : batch->uvs;
    const bool additive = batch->blend == SIL_BLEND_ADDITIVE;
    SDL_SetTextureBlendMode(painter->texture, additive ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    if (SDL_RenderGeometryRaw(painter->renderer, painter->texture, &batch->positions->x,
                              sizeof(sil_vec2), (const SDL_Color *)batch->colors, sizeof(sil_rgba8),
                              &uvs->x, sizeof(sil_vec2), 4 * batch->count, batch->indices,
                              6 * batch->count, sizeof *batch->indices) != 0) {
        painter->refused_quads = batch->count;
    }
}

sil_sdl_painter *sil_sdl_create_painter(const sil_host *host, SDL_Renderer *renderer) {
    sil_sdl_painter *painter = sil_allocate(host, 1, sizeof *painter);
    if (painter == NULL) {
        return NULL;
    }
    *painter = (sil_sdl_painter){.host = *host,
                                 .renderer = renderer,
                                 .sprites = {.host = *host},
                                 .batcher = sil_create_batcher(host, draw_batch, painter)};
    painter->inset_uvs = sil_allocate(host, SIL_BATCH_CAPACITY, sizeof(sil_vec2[4]));
    if (painter->batcher == NULL || painter->inset_uvs == NULL) {
        sil_sdl_destroy_painter(painter);
        return NULL;
    }
    return painter;
}

void sil_sdl_destroy_painter(sil_sdl_painter *painter) {
    if (painter != NULL) {
        sil_release_heatmap_layer(&painter->heatmap);
        sil_release_collider_layer(&painter->colliders, &painter->host);
        sil_clear_sprite_cache(&painter->sprites);
        sil_destroy_batcher(painter->batcher);
        sil_release(&painter->host, painter->inset_uvs);
        sil_release(&painter->host, painter);
    }
}

// Replaces any sprite of that name. `path` is the file that the image came from, or NULL.
static SDL_Texture *upload_sprite(sil_sdl_painter *painter, const char *name, const char *path,
                                  const sil_image *image, sil_error *error) {
    if (strlen(name) >= SIL_SPRITE_CAPACITY) {
        sil_set_error(error, "the sprite's name has %zu bytes; at most %d are allowed",
                      strlen(name), SIL_SPRITE_CAPACITY - 1);
        return NULL;
    }
    SDL_Texture *const texture = sil_sdl_create_texture(painter->renderer, image, error);
    if (texture == NULL) {
        sil_prefix_error(error, "sprite \"%s\": ", name);
        return NULL;
    }
    const sil_cached_sprite sprite = {.gpu_texture = texture, .path = path};
    return sil_cache_sprite(&painter->sprites, name, sprite, error) != NULL ? texture : NULL;
}

// Does nothing for a built-in name, or one that was given to `sil_sdl_set_sprite`.
static bool load_sprite_file(sil_sdl_painter *painter, const char *name, const char *directory,
                             sil_error *error) {
    const sil_cached_sprite *const known = sil_find_cached_sprite(&painter->sprites, name);
    if (sil_is_built_in_sprite(name) || (known != NULL && known->path == NULL)) {
        return true;
    }
    char path[SIL_PATH_SIZE];
    if (!sil_join_path(directory, name, path, error)) {
        return SIL_FAIL_IN(error, "sprite \"%s\": ", name);
    }
    if (known != NULL && !sil_is_same_file(known->path, path)) {
        return SIL_FAIL(error,
                        "sprite \"%s\" already stands for %s; give %s another name, or put the "
                        "effects in one folder",
                        name, known->path, path);
    }
    sil_image image;
    if (!sil_sdl_load_image(path, &image, error)) {
        return SIL_FAIL_IN(error, "sprite \"%s\" is not built in, and its file failed: ", name);
    }
    const bool is_uploaded = upload_sprite(painter, name, path, &image, error) != NULL;
    sil_sdl_free_image(&image);
    return is_uploaded;
}

// A built-in sprite is uploaded when it is first drawn.
static SDL_Texture *texture_named(sil_sdl_painter *painter, const char *name, sil_error *error) {
    const sil_cached_sprite *const known = sil_find_cached_sprite(&painter->sprites, name);
    if (known != NULL) {
        return known->gpu_texture;
    }
    const sil_image *const built_in = sil_find_sprite(name);
    if (built_in == NULL) {
        sil_set_error_as(error, SIL_ERROR_NOT_FOUND,
                         "sprite \"%s\" is not built in; give it to the painter with "
                         "sil_sdl_load_sprites or sil_sdl_set_sprite",
                         name);
        sil_blame_field(error, "sprite");
        return NULL;
    }
    return upload_sprite(painter, name, NULL, built_in, error);
}

bool sil_sdl_load_sprites(sil_sdl_painter *painter, const sil_effect *effect, const char *directory,
                          sil_error *error) {
    if (!sil_validate_effect(effect, error)) {
        return false;
    }
    for (int i = 0; i < effect->count; i++) {
        if (!load_sprite_file(painter, effect->emitters[i].sprite, directory, error)) {
            sil_blame_field(error, "sprite");
            return sil_blame_emitter(error, i);
        }
    }
    return true;
}

bool sil_sdl_set_sprite(sil_sdl_painter *painter, const char *name, const sil_image *image,
                        sil_error *error) {
    return upload_sprite(painter, name, NULL, image, error) != NULL;
}

static bool prepare_frames(sil_sdl_painter *painter, const sil_desc *desc, sil_error *error) {
    painter->across = (sheet_axis){.cells = desc->flipbook.columns};
    painter->down = (sheet_axis){.cells = desc->flipbook.rows};
    if (!has_frames(painter)) {
        return true;
    }
    sil_image size = {0};
    if (SDL_QueryTexture(painter->texture, NULL, NULL, &size.width, &size.height) != 0) {
        return SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot measure the flipbook's texture: %s",
                           SDL_GetError());
    }
    painter->across.texels = size.width;
    painter->down.texels = size.height;
    return sil_check_flipbook(desc, &size, error);
}

bool sil_sdl_draw_emitter(sil_sdl_painter *painter, const sil_system *system, int emitter,
                          float alpha, sil_view view, SDL_Texture *texture, sil_error *error) {
    const sil_desc *desc = sil_get_emitter(system, emitter);
    if (desc == NULL) {
        return true;
    }
    painter->texture = texture != NULL ? texture : texture_named(painter, desc->sprite, error);
    painter->refused_quads = 0;
    if (painter->texture == NULL || !prepare_frames(painter, desc, error)) {
        return sil_blame_emitter(error, emitter);
    }
    sil_batcher_add_emitter(painter->batcher, system, emitter, alpha, view);
    sil_batcher_flush(painter->batcher);
    return painter->refused_quads == 0 ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot draw %d quads: %s", painter->refused_quads,
                       SDL_GetError());
}

bool sil_sdl_draw_system(sil_sdl_painter *painter, const sil_system *system, float alpha,
                         sil_view view, SDL_Texture *texture, sil_error *error) {
    for (int emitter = 0; emitter < sil_get_emitter_count(system); emitter++) {
        if (!sil_sdl_draw_emitter(painter, system, emitter, alpha, view, texture, error)) {
            return false;
        }
    }
    return true;
}

bool sil_sdl_draw_pool(sil_sdl_painter *painter, const sil_pool *pool, float alpha, sil_view view,
                       sil_error *error) {
    for (size_t i = 0; i < sil_pool_get_drawn_count(pool); i++) {
        const sil_system *const system = sil_pool_get_drawn_system(pool, i);
        if (!sil_sdl_draw_system(painter, system, alpha, view, NULL, error)) {
            return false;
        }
    }
    return true;
}

bool sil_sdl_draw_colliders(sil_sdl_painter *painter, const sil_world *world, double seconds,
                            sil_view view, sil_error *error) {
    return world == NULL || sil_draw_collider_layer(&painter->colliders, &painter->host,
                                                    painter->renderer, world, seconds, view, error);
}

bool sil_sdl_draw_heatmap(sil_sdl_painter *painter, const sil_field *field, sil_view view,
                          sil_heatmap_style style, sil_error *error) {
    return sil_draw_heatmap_layer(&painter->heatmap, &painter->host, painter->renderer, field, view,
                                  style, error);
}
