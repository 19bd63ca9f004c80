// A whole scene as words, for a document's content and for its unsaved copies.
#ifndef SIL_STUDIO_SAVED_SCENE_H
#define SIL_STUDIO_SAVED_SCENE_H

#include "core/words.h"
#include "sillage/io.h"

// The scene as a recording has it, and then the folders of its sprites, which a recording omits.
void sil_put_saved_scene(sil_writer *writer, const sil_scene_file *scene);

// Free `scene` after a failure too.
bool sil_take_saved_scene(sil_reader *reader, sil_scene_file *scene, sil_error *error);

// Makes the sprites' folders absolute, since recovered work may be opened from another folder.
void sil_resolve_scene_folders(sil_scene_file *scene);

#endif
