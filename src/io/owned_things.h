// The things of a scene file, which lie in one block with their paths, points and tiles.
#ifndef SIL_IO_OWNED_THINGS_H
#define SIL_IO_OWNED_THINGS_H

#include "sillage/io.h"

// Gives the scene a copy of these, in place of its own. They may be its own. A failure changes
// nothing.
bool sil_own_things(sil_scene_file *scene, const sil_thing *things, size_t count, sil_error *error);

#endif
