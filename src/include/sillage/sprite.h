// Sprites that are a part of an image: a `sprite_rect`, or named frames of an atlas.
#ifndef SILLAGE_SPRITE_H
#define SILLAGE_SPRITE_H

#include "sillage/quads.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SIL_MAX_ATLAS_FRAMES = 65536, ///< And as many animations.
    SIL_MAX_ATLAS_STEPS = 1048576 ///< The frames of all its animations together.
};

/// One picture of an atlas, in pixels from the top left.
typedef struct sil_atlas_frame {
    const char *name;
    int x, y;          ///< Where it lies in the image.
    int width, height; ///< Of what is stored, as it stands upright.
    /// It is stored a quarter turn clockwise, and so takes `height` across and `width` down.
    bool is_rotated;
    /// Its size before a clear margin was trimmed off. The particle's size and pivot refer to this.
    int full_width, full_height;
    int left, top; ///< Where the stored part lies in that.
    float seconds; ///< How long an animation shows it; 0 leaves that to the flipbook's frame rate.
} sil_atlas_frame;

typedef struct sil_atlas_animation {
    const char *name;
    const int *frames; ///< Indices, in the order of playing.
    int count;
} sil_atlas_animation;

typedef struct sil_atlas_def {
    const char *image; ///< The path of its image, or NULL.
    const sil_atlas_frame *frames;
    const sil_atlas_animation *animations;
    int frame_count, animation_count;
} sil_atlas_def;

/// Names for the parts of an image. `sil_load_atlas`, of sillage::io, reads one from a file.
typedef struct sil_atlas sil_atlas;

/// Copies all of `def`. Frames with numbered names, such as "boom_1.png" and "boom_2.png", also
/// become an animation, "boom".
sil_atlas *sil_create_atlas(const sil_host *host, const sil_atlas_def *def, sil_error *error);

/// Accepts NULL.
void sil_destroy_atlas(sil_atlas *atlas);

/// Valid as long as the atlas.
const sil_atlas_def *sil_get_atlas_def(const sil_atlas *atlas);

/// What `sprite_frame` may be, in alphabetical order. NULL past the last.
const char *sil_get_atlas_name(const sil_atlas *atlas, size_t index);

/// What is needed of a sprite's image to find an emitter's frames in it.
typedef struct sil_sheet {
    int width, height;      ///< In pixels.
    const sil_atlas *atlas; ///< NULL if it has none.
} sil_sheet;

/// Whether the sheet has the emitter's `sprite_rect` or `sprite_frame`, and room for its flipbook.
bool sil_check_sheet(const sil_desc *desc, const sil_sheet *sheet, sil_error *error);

/// As `sil_build_quads`, for a texture of the whole sheet. The uvs lead to each particle's frame,
/// and keep the filter from reaching its neighbours. The corners leave out what was trimmed. There
/// are no quads if `sil_check_sheet` fails.
int sil_build_sheet_quads(const sil_system *system, int index, float alpha, sil_view view,
                          const sil_sheet *sheet, sil_quads *quads);

/// Whether any pixel that shows is not white, grey or black. If none is, recolouring changes none.
bool sil_has_colors(const sil_image *image);

/// `sil_recolor` on each of the pixels.
void sil_recolor_pixels(sil_rgba8 *pixels, size_t count, sil_color recolor);

#ifdef __cplusplus
}
#endif

#endif
