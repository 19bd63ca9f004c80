// Sillage in an SDL2 program: the library sillage::sdl.
//
// Drawing is meant for a renderer with a GPU. SDL's software renderer neither filters quads nor
// places them between pixels: without a GPU, draw on a `sil_canvas`. It also lacks the blend
// `premultiplied`, and a draw that needs it fails.
#ifndef SILLAGE_SDL_H
#define SILLAGE_SDL_H

#include "sillage/canvas.h"
#include "sillage/pool.h"

#ifdef __cplusplus
extern "C" {
#endif

struct SDL_Renderer;
struct SDL_Texture;

/// Threads for `sil_host.threads`. The caller of `run` is one of them; the others sleep while idle.
typedef struct sil_sdl_thread_pool sil_sdl_thread_pool;

enum { SIL_SDL_MAX_THREADS = 256 };

/// `count` is from 1 to `SIL_SDL_MAX_THREADS` and includes the caller; 0 is one for each core.
/// Needs no `SDL_Init`.
sil_sdl_thread_pool *sil_sdl_create_thread_pool(int count, sil_error *error);

/// Accepts NULL.
void sil_sdl_destroy_thread_pool(sil_sdl_thread_pool *pool);

/// Valid as long as the pool. Runs from several threads take turns; a task must not start one.
sil_threads sil_sdl_get_threads(sil_sdl_thread_pool *pool);

/// A filtered, straight-alpha texture whose clear texels take the colour of their neighbours, so
/// that it has no dark halo. Free it with `SDL_DestroyTexture`. Fails for a NULL `image`.
struct SDL_Texture *sil_sdl_create_texture(struct SDL_Renderer *renderer, const sil_image *image,
                                           sil_error *error);

/// Draws on one renderer, from the thread that owns it, and keeps its buffers and its sprites
/// between frames.
typedef struct sil_sdl_painter sil_sdl_painter;

/// The renderer must outlive the painter. After `SDL_RENDER_DEVICE_RESET`, make the painter and
/// any sprites and textures again. NULL when out of memory.
sil_sdl_painter *sil_sdl_create_painter(const sil_host *host, struct SDL_Renderer *renderer);

/// Accepts NULL.
void sil_sdl_destroy_painter(sil_sdl_painter *painter);

/// Gives the painter those of the effect's sprites that are files, PNG or JPEG, whose paths start
/// at `directory`. It passes over those that are built in or were set. Loading again shows a
/// changed file; a name that already stands for another file is refused. After a failure, the
/// sprites before the bad one stay loaded.
bool sil_sdl_load_sprites(sil_sdl_painter *painter, const sil_effect *effect, const char *directory,
                          sil_error *error);

/// `sil_load_atlas`, of sillage::io, is one.
typedef sil_atlas *sil_atlas_loader(const sil_host *host, const char *path, sil_error *error);

/// The same for atlases too, unless `load_atlas` is NULL, and for effects from several folders: it
/// puts `directory` before the effect's sprites that are files, so play the effect afterwards. It
/// also checks their rectangles and frames, and gives each shape that names an image its pixels,
/// which last as long as the painter. A failure leaves the effect as it was.
bool sil_sdl_load_effect_sprites(sil_sdl_painter *painter, sil_effect *effect,
                                 const char *directory, sil_atlas_loader *load_atlas,
                                 sil_error *error);

/// Makes the game's texture, of straight alpha, the sprite of that name, with a copy of `atlas`
/// unless that is NULL. The texture stays the game's and keeps its modes. Before destroying it, set
/// NULL, which forgets the name, or destroy the painter. Only recolouring and the blends `multiply`
/// and `premultiplied` copy its pixels, once: set it again when they change.
bool sil_sdl_set_texture(sil_sdl_painter *painter, const char *name, struct SDL_Texture *texture,
                         const sil_atlas *atlas, sil_error *error);

/// Makes a copy of `image` the sprite of that name, in place of any other.
bool sil_sdl_set_sprite(sil_sdl_painter *painter, const char *name, const sil_image *image,
                        sil_error *error);

/// Draws one emitter, or nothing past the last, `alpha` (0 to 1) of the way through the last step,
/// in batches of thousands of quads. With a NULL `texture` it has its own sprite. Any other stands
/// for the whole sprite, and has its blend mode set. It is not recoloured, and `multiply` and
/// `premultiplied` copy it in every call: prefer `sil_sdl_set_texture`. Fails as `sil_check_sheet`
/// does, too.
bool sil_sdl_draw_emitter(sil_sdl_painter *painter, const sil_system *system, int emitter,
                          float alpha, sil_view view, struct SDL_Texture *texture,
                          sil_error *error);

/// Draws every emitter: with a NULL `texture`, each with its own sprite. This and the calls below
/// pass over a system that is not visible in the renderer's viewport.
bool sil_sdl_draw_system(sil_sdl_painter *painter, const sil_system *system, float alpha,
                         sil_view view, struct SDL_Texture *texture, sil_error *error);

/// Draws every effect of the pool, oldest first, with its own sprites. Neighbours that have the
/// same texture and blend share a draw.
bool sil_sdl_draw_pool(sil_sdl_painter *painter, const sil_pool *pool, float alpha, sil_view view,
                       sil_error *error);

/// These gather systems to be drawn together, layer by layer, in few draws: see
/// `sil_batcher_queue`. Until then the systems must stay unchanged, and nothing else may be drawn.
void sil_sdl_queue_system(sil_sdl_painter *painter, const sil_system *system, float alpha,
                          sil_view view);
void sil_sdl_queue_pool(sil_sdl_painter *painter, const sil_pool *pool, float alpha, sil_view view);

/// Draws what is queued, and reports the first failure since the queue was begun.
bool sil_sdl_draw_queue(sil_sdl_painter *painter, sil_error *error);

/// How many batches of quads the painter has handed to SDL.
uint64_t sil_sdl_get_draw_count(const sil_sdl_painter *painter);

/// Draws the field as an opaque heatmap. `view` has y pointing down, as from `sil_fit_view`.
bool sil_sdl_draw_heatmap(sil_sdl_painter *painter, const sil_field *field, sil_view view,
                          sil_heatmap_style style, sil_error *error);

/// The same for one species alone, as `sil_canvas_draw_species` draws it. Fails if the field has
/// none such.
bool sil_sdl_draw_species(sil_sdl_painter *painter, const sil_field *field, size_t species,
                          sil_view view, sil_heatmap_style style, sil_error *error);

/// As `sil_canvas_draw_colliders`, through a texture as large as the viewport. Only what has
/// changed since the last call is painted again, so still colliders in a still view cost little.
bool sil_sdl_draw_colliders(sil_sdl_painter *painter, const sil_world *world, double seconds,
                            sil_view view, sil_error *error);

#ifdef __cplusplus
}
#endif

#endif
