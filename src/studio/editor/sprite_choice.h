// Choosing an emitter's sprite, or the image that it is born on, with the settings that suit it.
#ifndef SIL_STUDIO_EDITOR_SPRITE_CHOICE_H
#define SIL_STUDIO_EDITOR_SPRITE_CHOICE_H

#include "player/sprites.h"
#include "studio/editor/draft.h"

// A sprite that cannot be loaded into `sprites` changes nothing.
bool sil_choose_built_in_sprite(sil_draft *draft, int emitter, const char *name,
                                sil_sprites *sprites, sil_error *error);

// An image or an atlas, whose path starts from the working directory.
bool sil_choose_sprite_file(sil_draft *draft, int emitter, const char *path, sil_sprites *sprites,
                            sil_error *error);

// Gives the size the aspect of one frame, if a new rectangle, atlas frame or grid has made that
// differ from the aspect of `before`.
void sil_follow_sprite_aspect(sil_draft *draft, int emitter, const sil_desc *before,
                              sil_sprites *sprites);

// Gives the emitter an image shape. If it had none, it is set to show the image, with a particle
// for each pixel. If it had one, the other emitters of that image follow. `name` is as in a file.
// An image that is unreadable, all clear or too large changes nothing.
bool sil_choose_shape_image(sil_draft *draft, int emitter, const char *name, sil_error *error);
bool sil_choose_shape_image_file(sil_draft *draft, int emitter, const char *path, sil_error *error);

// Emitters that share an image are layers of one picture. Those that had the size or the sweep of
// `before` take the emitter's new one.
void sil_follow_shape_image(sil_draft *draft, int emitter, const sil_desc *before);

#endif
