// Choosing an emitter's sprite, together with the flipbook, the size and the filter that suit it.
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

#endif
