#include "sdl/painter.h"

#include "core/host.h"
#include "particles/desc/desc.h"
#include "sdl/sdl_error.h"
#include "sdl/texture.h"
#include "sdl/variants.h"

// How SDL draws one blend.
typedef struct blending {
    SDL_BlendMode mode;
    bool premultiplies_texels, premultiplies_colors;
} blending;

static SDL_BlendMode adding_to(SDL_BlendFactor under, SDL_BlendFactor alpha) {
    return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, under, SDL_BLENDOPERATION_ADD, alpha,
                                      under, SDL_BLENDOPERATION_ADD);
}

static bool can_blend(SDL_Texture *texture, SDL_BlendMode mode) {
    const sil_texture_modes before = sil_get_texture_modes(texture);
    const bool can = SDL_SetTextureBlendMode(texture, mode) == 0;
    sil_set_texture_modes(texture, before);
    return can;
}

// Straight texels need the colour of their neighbours where they are clear, and at the rim of a
// frame those belong to another. So a divided sprite is premultiplied where the renderer can.
static blending blending_for(const sil_cached_sprite *sprite, sil_blend blend) {
    const SDL_BlendMode over = adding_to(SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDFACTOR_ONE);
    const SDL_BlendMode add = adding_to(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ZERO);
    const bool is_divided =
        sprite->is_divided && !sprite->is_borrowed && can_blend(sprite->gpu_texture, over);
    switch (blend) {
    case SIL_BLEND_ADDITIVE:
        return (blending){is_divided ? add : SDL_BLENDMODE_ADD, is_divided, is_divided};
    case SIL_BLEND_MULTIPLY:
        return (blending){SDL_BLENDMODE_MUL, true, true};
    case SIL_BLEND_PREMULTIPLIED:
        return (blending){over, true, false};
    case SIL_BLEND_ALPHA:
        break;
    }
    return (blending){is_divided ? over : SDL_BLENDMODE_BLEND, is_divided, is_divided};
}

// SDL's software renderer turns two triangles that make an upright rectangle into a copy, which
// takes no turned uvs and none between texels. An empty triangle between them prevents that.
static bool separate_triangles(sil_sdl_painter *painter, const uint16_t *indices,
                               sil_error *error) {
    if (painter->separated != NULL) {
        return true;
    }
    painter->separated = sil_allocate(&painter->host, SIL_BATCH_CAPACITY, sizeof(uint16_t[9]));
    if (painter->separated == NULL) {
        return SIL_FAIL_MEMORY(error, "out of memory for drawing a part of a sprite");
    }
    static const size_t order[9] = {0, 1, 2, 1, 1, 1, 3, 4, 5};
    for (size_t i = 0; i < (size_t)9 * SIL_BATCH_CAPACITY; i++) {
        painter->separated[i] = indices[i / 9 * 6 + order[i % 9]];
    }
    return true;
}

static bool draw_quads(sil_sdl_painter *painter, const sil_quad_batch *batch, SDL_Texture *texture,
                       blending blend, sil_error *error) {
    if (SDL_SetTextureBlendMode(texture, blend.mode) != 0) {
        sil_set_error_as(error, SIL_ERROR_SYSTEM,
                         "this renderer cannot draw the blend \"%s\"; without a GPU, draw on a "
                         "sil_canvas",
                         sil_find_desc_field("blend")->choices[batch->blend]);
        return sil_blame_field(error, "blend");
    }
    const sil_cached_sprite *const sprite = batch->texture;
    const bool separates = sprite->is_divided && sil_is_software_renderer(painter->renderer);
    if (separates && !separate_triangles(painter, batch->indices, error)) {
        return false;
    }
    const sil_rgba8 *colors = batch->colors;
    if (blend.premultiplies_colors) {
        sil_premultiply(colors, 4 * (size_t)batch->count, painter->premultiplied);
        colors = painter->premultiplied;
    }
    painter->draw_count++;
    const bool is_queued =
        SDL_RenderGeometryRaw(painter->renderer, texture, &batch->positions->x, sizeof(sil_vec2),
                              (const SDL_Color *)colors, sizeof(sil_rgba8), &batch->uvs->x,
                              sizeof(sil_vec2), 4 * batch->count,
                              separates ? painter->separated : batch->indices,
                              (separates ? 9 : 6) * batch->count, sizeof *batch->indices) == 0;
    // SDL would otherwise keep the whole frame's vertices, 120 bytes a quad, and the driver would
    // read them only after they have left the cache.
    const bool is_large = batch->count > SIL_BATCH_CAPACITY / 2;
    return (is_queued && (!is_large || SDL_RenderFlush(painter->renderer) == 0)) ||
           SIL_FAIL_AS(error, SIL_ERROR_SYSTEM, "cannot draw %d quads: %s", batch->count,
                       SDL_GetError());
}

static bool has_failed(const sil_sdl_painter *painter) {
    return painter->failure.code != SIL_ERROR_NONE;
}

static void draw_batch(const sil_quad_batch *batch, void *user) {
    sil_sdl_painter *const painter = user;
    sil_cached_sprite *const sprite = batch->texture;
    sil_error error;
    const blending blend = blending_for(sprite, batch->blend);
    SDL_Texture *const texture =
        sil_get_variant(&painter->sprites, painter->renderer, sprite, batch->recolor,
                        blend.premultiplies_texels, &error);
    bool is_drawn = false;
    if (texture != NULL) {
        const SDL_ScaleMode usual =
            sprite->is_borrowed ? sil_get_scale_mode(sprite->gpu_texture) : SDL_ScaleModeLinear;
        const sil_texture_modes modes = sil_get_texture_modes(texture);
        sil_set_scale_mode(painter->renderer, texture,
                           batch->filter == SIL_FILTER_NEAREST ? SDL_ScaleModeNearest : usual);
        is_drawn = draw_quads(painter, batch, texture, blend, &error);
        if (sprite->is_borrowed && texture == sprite->gpu_texture) {
            sil_set_scale_mode(painter->renderer, texture, usual);
            // A texture that is passed to a draw is documented to keep the blend mode.
            if (sprite != painter->stand_in) {
                sil_set_texture_modes(texture, modes);
            }
        }
    }
    if (!is_drawn && !has_failed(painter)) {
        painter->failure = error;
    }
}

static bool find_sprite(const sil_desc *desc, sil_batch_sprite *found, void *user) {
    sil_sdl_painter *const painter = user;
    if (has_failed(painter)) {
        return false;
    }
    sil_cached_sprite *const sprite =
        painter->stand_in != NULL
            ? painter->stand_in
            : sil_find_painter_sprite(painter, desc->sprite, &painter->failure);
    if (sprite != NULL) {
        *found = (sil_batch_sprite){
            sprite, {sprite->image.width, sprite->image.height, sprite->atlas}, sprite->has_colors};
        sprite->is_divided |= sil_has_sprite_rect(desc) || desc->sprite_frame[0] != '\0';
    }
    if (sprite != NULL && sil_check_sheet(desc, &found->sheet, &painter->failure)) {
        return true;
    }
    int emitter = 0;
    while (sil_get_emitter(painter->system, emitter) != desc) {
        emitter++;
    }
    return sil_blame_emitter(&painter->failure, emitter);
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
    painter->premultiplied = sil_allocate(host, SIL_BATCH_CAPACITY, sizeof(sil_rgba8[4]));
    if (painter->batcher == NULL || painter->premultiplied == NULL) {
        sil_sdl_destroy_painter(painter);
        return NULL;
    }
    sil_batcher_set_sprites(painter->batcher, find_sprite);
    return painter;
}

void sil_sdl_destroy_painter(sil_sdl_painter *painter) {
    if (painter != NULL) {
        sil_release_heatmap_layer(&painter->heatmap, &painter->host);
        sil_release_collider_layer(&painter->colliders, &painter->host);
        sil_clear_sprite_cache(&painter->sprites);
        sil_destroy_batcher(painter->batcher);
        sil_release(&painter->host, painter->premultiplied);
        sil_release(&painter->host, painter->separated);
        sil_release(&painter->host, painter);
    }
}

bool sil_sdl_draw_queue(sil_sdl_painter *painter, sil_error *error) {
    sil_batcher_flush(painter->batcher);
    if (!has_failed(painter)) {
        return true;
    }
    if (error != NULL) {
        *error = painter->failure;
    }
    painter->failure.code = SIL_ERROR_NONE;
    return false;
}

// SDL rounds the viewport down to whole units of the renderer's scale.
static bool is_in_viewport(const sil_sdl_painter *painter, const sil_system *system,
                           sil_view view) {
    SDL_Rect viewport;
    SDL_RenderGetViewport(painter->renderer, &viewport);
    const sil_bounds pixels = {{0, 0}, {(float)viewport.w + 1, (float)viewport.h + 1}};
    return sil_is_visible(system, view, pixels);
}

// Draws emitters `first` up to `end`, with their own sprites if `stand_in` is NULL.
static bool draw_emitters(sil_sdl_painter *painter, const sil_system *system, int first, int end,
                          float alpha, sil_view view, sil_cached_sprite *stand_in,
                          sil_error *error) {
    sil_batcher_flush(painter->batcher);
    painter->system = system;
    painter->stand_in = stand_in;
    for (int emitter = first; emitter < end; emitter++) {
        sil_batcher_add_emitter(painter->batcher, system, emitter, alpha, view);
    }
    const bool is_drawn = sil_sdl_draw_queue(painter, error);
    painter->stand_in = NULL;
    return is_drawn;
}

// Nothing of `texture` is kept, since the game may change or destroy it at any time.
static bool draw_with_texture(sil_sdl_painter *painter, const sil_system *system, int first,
                              int end, float alpha, sil_view view, SDL_Texture *texture,
                              sil_error *error) {
    sil_cached_sprite sprite = {0};
    const bool is_drawn = (texture == NULL || sil_borrow_texture(texture, &sprite, error)) &&
                          draw_emitters(painter, system, first, end, alpha, view,
                                        texture != NULL ? &sprite : NULL, error);
    sil_free_cached_sprite(&painter->sprites, &sprite);
    return is_drawn;
}

bool sil_sdl_draw_emitter(sil_sdl_painter *painter, const sil_system *system, int emitter,
                          float alpha, sil_view view, SDL_Texture *texture, sil_error *error) {
    return sil_get_emitter(system, emitter) == NULL ||
           draw_with_texture(painter, system, emitter, emitter + 1, alpha, view, texture, error);
}

bool sil_add_emitter_with(sil_sdl_painter *painter, const sil_system *system, int emitter,
                          float alpha, sil_view view, const sil_sprite *sprite, sil_error *error) {
    sil_cached_sprite *copy = sil_find_cached_sprite(&painter->sprites, sprite->key);
    if (copy == NULL) {
        copy = sil_add_painter_sprite(painter, sprite->key, NULL, &sprite->image, sprite->atlas,
                                      error);
    }
    if (copy != NULL) {
        painter->system = system;
        painter->stand_in = copy;
        sil_batcher_add_emitter(painter->batcher, system, emitter, alpha, view);
        painter->stand_in = NULL;
    }
    return copy != NULL;
}

bool sil_sdl_draw_system(sil_sdl_painter *painter, const sil_system *system, float alpha,
                         sil_view view, SDL_Texture *texture, sil_error *error) {
    const int end = is_in_viewport(painter, system, view) ? sil_get_emitter_count(system) : 0;
    return draw_with_texture(painter, system, 0, end, alpha, view, texture, error);
}

bool sil_sdl_draw_pool(sil_sdl_painter *painter, const sil_pool *pool, float alpha, sil_view view,
                       sil_error *error) {
    for (size_t i = 0; i < sil_pool_get_drawn_count(pool); i++) {
        painter->system = sil_pool_get_drawn_system(pool, i);
        if (is_in_viewport(painter, painter->system, view)) {
            sil_batcher_add(painter->batcher, painter->system, alpha, view);
        }
    }
    return sil_sdl_draw_queue(painter, error);
}

void sil_sdl_queue_system(sil_sdl_painter *painter, const sil_system *system, float alpha,
                          sil_view view) {
    if (is_in_viewport(painter, system, view)) {
        painter->system = system;
        sil_batcher_queue(painter->batcher, system, alpha, view);
    }
}

void sil_sdl_queue_pool(sil_sdl_painter *painter, const sil_pool *pool, float alpha,
                        sil_view view) {
    for (size_t i = 0; i < sil_pool_get_drawn_count(pool); i++) {
        sil_sdl_queue_system(painter, sil_pool_get_drawn_system(pool, i), alpha, view);
    }
}

uint64_t sil_sdl_get_draw_count(const sil_sdl_painter *painter) {
    return painter->draw_count;
}

bool sil_sdl_draw_colliders(sil_sdl_painter *painter, const sil_world *world, double seconds,
                            sil_view view, sil_error *error) {
    return world == NULL || sil_draw_collider_layer(&painter->colliders, &painter->host,
                                                    painter->renderer, world, seconds, view, error);
}

bool sil_sdl_draw_heatmap(sil_sdl_painter *painter, const sil_field *field, sil_view view,
                          sil_heatmap_style style, sil_error *error) {
    return sil_sdl_draw_species(painter, field, SIL_ALL_SPECIES, view, style, error);
}

bool sil_sdl_draw_species(sil_sdl_painter *painter, const sil_field *field, size_t species,
                          sil_view view, sil_heatmap_style style, sil_error *error) {
    const size_t count = sil_field_get_species_count(field);
    if (species != SIL_ALL_SPECIES && species >= count) {
        return SIL_FAIL(error, "there is no species %zu; the field has %zu, counted from 0",
                        species, count);
    }
    return sil_draw_heatmap_layer(&painter->heatmap, &painter->host, painter->renderer, field,
                                  species, view, style, error);
}
