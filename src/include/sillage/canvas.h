// Drawing without a GPU: the heatmap's colours and the CPU rasteriser.
#ifndef SILLAGE_CANVAS_H
#define SILLAGE_CANVAS_H

#include "sillage/field.h"
#include "sillage/sprite.h"

#ifdef __cplusplus
extern "C" {
#endif

// The heatmap's scale is fixed and close to logarithmic: dark at zero, and saturated from the top.
#define SIL_HEATMAP_FAINTEST 0.001
#define SIL_HEATMAP_TOP 5.0

/// Where a concentration stands on the scale, from 0 to 1.
float sil_heatmap_level(double concentration);

/// The opaque colour of a level from 0 to 1. Its lightness rises all the way.
sil_rgba8 sil_heatmap_color(float level);

/// The colour of solid cells, which no level has.
sil_rgba8 sil_heatmap_wall_color(void);

/// Where a concentration stands on the species' scale, from 0 to 1.
float sil_heatmap_species_level(const sil_species *species, double concentration);

/// The opaque colours of `count` places, where species i stands at `levels[i][place]`, from 0 to 1.
/// Each rises from the colour of level 0 to its own, and they add up as light does. Among several,
/// the alpha of a species' colour is its strength. Asserts at most `SIL_MAX_SPECIES`.
void sil_heatmap_mix(const sil_species *species, size_t species_count, const float *const *levels,
                     size_t count, sil_rgba8 *pixels);

/// In place of a species' index, to draw them all at once.
#define SIL_ALL_SPECIES SIZE_MAX

typedef enum sil_heatmap_style { SIL_HEATMAP_SMOOTH, SIL_HEATMAP_CELLS } sil_heatmap_style;

/// The most pixels across or down a target or a sprite.
enum { SIL_MAX_CANVAS_SIDE = 16384 };

/// A sprite, prepared for the rasteriser.
typedef struct sil_texture sil_texture;

/// Copies `image`, and fails for NULL. The colour of its clear texels never shows.
sil_texture *sil_create_texture(const sil_host *host, const sil_image *image, sil_error *error);

/// The same for the emitter's `sprite_rect`, cut into the frames of its flipbook. It serves any
/// emitter with as many columns and rows. Fails as `sil_check_flipbook` does, too.
sil_texture *sil_create_emitter_texture(const sil_host *host, const sil_image *image,
                                        const sil_desc *desc, sil_error *error);

/// The same with an atlas, which may be NULL, for a `sprite_frame`, and with the texels recoloured
/// for a style that has this `recolor`. Zeros leave them as they are. Fails as `sil_check_sheet`
/// does, too.
sil_texture *sil_create_sprite_texture(const sil_host *host, const sil_image *image,
                                       const sil_atlas *atlas, const sil_desc *desc,
                                       sil_color recolor, sil_error *error);

/// Accepts NULL.
void sil_destroy_texture(sil_texture *texture);

/// The order of a pixel's bytes in memory. Alpha is straight.
typedef enum sil_pixel_order { SIL_PIXELS_RGBA, SIL_PIXELS_BGRA } sil_pixel_order;

/// The caller's pixels, top row first.
typedef struct sil_target {
    uint8_t *pixels;
    int width, height;
    size_t pitch; ///< Bytes from one row to the next.
    sil_pixel_order order;
} sil_target;

/// The rasteriser and its working memory, which it keeps from frame to frame.
typedef struct sil_canvas sil_canvas;

/// NULL when out of memory.
sil_canvas *sil_create_canvas(const sil_host *host);

/// Accepts NULL.
void sil_destroy_canvas(sil_canvas *canvas);

/// Starts a picture that covers all of `target`. A background with alpha below 1 keeps true alpha,
/// and additive light then gets the least alpha that can carry it.
/// The target, and whatever is drawn, must stay unchanged until `sil_canvas_finish`.
bool sil_canvas_begin(sil_canvas *canvas, const sil_target *target, sil_color background,
                      sil_error *error);

/// Limits what is drawn from now on, heatmaps included, to the pixels whose centres lie in
/// `pixels`, until the next call or the next picture.
void sil_canvas_set_clip(sil_canvas *canvas, sil_bounds pixels);

/// Lays the field under everything else in the picture. Call it before drawing the particles that
/// lie over it. Named species are shown together, each in its colour.
void sil_canvas_draw_heatmap(sil_canvas *canvas, const sil_field *field, sil_view view,
                             sil_heatmap_style style);

/// The same for one species alone, or for `SIL_ALL_SPECIES`. Asserts that the field has it.
void sil_canvas_draw_species(sil_canvas *canvas, const sil_field *field, size_t species,
                             sil_view view, sil_heatmap_style style);

/// Fills the colliders that exist at `seconds` of the world's time, each in its `color`, in the
/// order in which they were added. A line is at least a pixel wide. Does nothing for a NULL
/// `world`.
void sil_canvas_draw_colliders(sil_canvas *canvas, const sil_world *world, double seconds,
                               sil_view view);

/// Draws quads whose positions are in pixels: each a parallelogram that shows a whole frame, in the
/// frame and colour that `quads->particles` gives it. In ribbons, neighbours share a side, which
/// shows the frame from top to bottom with the u and the colour of its top vertex. `quads` may be
/// filled again at once.
void sil_canvas_draw_quads(sil_canvas *canvas, const sil_quads *quads, const sil_texture *texture);

/// Draws one emitter, or nothing past the last. `texture` must be cut for its flipbook.
void sil_canvas_draw_emitter(sil_canvas *canvas, const sil_system *system, int emitter, float alpha,
                             sil_view view, const sil_texture *texture);

/// Draws every emitter with the same texture.
void sil_canvas_draw_system(sil_canvas *canvas, const sil_system *system, float alpha,
                            sil_view view, const sil_texture *texture);

/// Completes the target's pixels. Fails if memory ran out since `sil_canvas_begin`.
bool sil_canvas_finish(sil_canvas *canvas, sil_error *error);

#ifdef __cplusplus
}
#endif

#endif
