// What a frame shows, and drawing it on the canvas. The window and `render` both use this.
#ifndef SIL_PLAYER_PICTURE_H
#define SIL_PLAYER_PICTURE_H

#include "player/sprites.h"

enum { SIL_MAX_PANELS = 2, SIL_MAX_PICTURE_IMAGES = 2 };

// An upright image, behind the colliders and the particles or in front of them.
typedef struct sil_picture_image {
    const sil_texture *texture;
    sil_vec2 top_left, bottom_right; // In pixels. With their x swapped, it is mirrored.
    float opacity;
    sil_filter filter;
    bool is_in_front;
} sil_picture_image;

// A scene or a lone system, in a rectangle of the picture.
typedef struct sil_panel {
    const sil_scene *scene; // NULL for `system` alone.
    const sil_system *system;
    const sil_effect_file *effects; // One for each system, in the order of the definition.
    // For `system` alone: the world whose colliders are drawn, or NULL, and its time at the end of
    // the system's last step. A scene shows its own.
    const sil_world *world;
    double world_seconds;
    // Unless NULL, `system` is one of these, which are all drawn. Only its emitters can be hidden.
    const sil_system *const *systems;
    const size_t *draw_order;
    size_t system_count;
    sil_view view;
    sil_bounds clip;          // In pixels.
    uint32_t hidden_emitters; // Bit i leaves out emitter i of each system.
} sil_panel;

typedef struct sil_picture {
    int width, height;
    sil_color background; // An alpha below 1 is kept.
    bool shows_heatmap;   // Under each scene.
    sil_heatmap_style heatmap_style;
    size_t species; // The one that the heatmap shows, or SIL_ALL_SPECIES.
    float alpha;    // How far through the last step, from 0 to 1.
    sil_panel panels[SIL_MAX_PANELS];
    int panel_count;
    sil_picture_image images[SIL_MAX_PICTURE_IMAGES]; // From back to front, in the first panel.
    int image_count;
} sil_picture;

// The whole field, with its heatmap, at the end of the last step.
sil_picture sil_scene_picture(const sil_scene *scene, const sil_effect_file *effects, int width,
                              int height);

// All of `world`, on the heatmap's darkest colour, at the end of the last step.
sil_picture sil_system_picture(const sil_system *system, const sil_effect_file *effect,
                               sil_bounds world, int width, int height);

// Where a rectangle of the world lies in the picture, from its top left to its bottom right.
sil_bounds sil_bounds_in_view(sil_bounds world, sil_view view);

// A panel's systems in draw order, each with its effect.
size_t sil_panel_system_count(const sil_panel *panel);
const sil_system *sil_panel_system(const sil_panel *panel, size_t place,
                                   const sil_effect_file **effect);

// The world whose colliders the panel shows, or NULL, and its time `alpha` through the last step.
const sil_world *sil_panel_world(const sil_panel *panel, float alpha, double *seconds);

bool sil_panel_hides(const sil_panel *panel, const sil_system *system, int emitter);

// `width * height` pixels as a target.
sil_target sil_picture_target(const sil_picture *picture, sil_rgba8 *pixels);

// `target` has the picture's size.
bool sil_draw_picture(sil_canvas *canvas, sil_sprites *sprites, const sil_picture *picture,
                      const sil_target *target, sil_error *error);

// Draws into `width * height` pixels with a canvas of its own.
bool sil_render_picture(const sil_host *host, sil_sprites *sprites, const sil_picture *picture,
                        sil_rgba8 *pixels, sil_error *error);

#endif
