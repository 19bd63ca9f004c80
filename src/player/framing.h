// A view for an imported effect, which was made for another screen than our habitat.
#ifndef SIL_PLAYER_FRAMING_H
#define SIL_PLAYER_FRAMING_H

#include "sillage/io.h"

// What the effect covers from the origin, with a margin. False, and `view` as it was, unless
// `scene` was read from a file in another program's format at `path`.
bool sil_frame_import(const char *path, const sil_scene_file *scene, sil_bounds *view);

#endif
