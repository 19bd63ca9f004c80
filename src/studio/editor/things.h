// What the editor does to the things of a draft's world. A command that fails changes nothing.
#ifndef SIL_STUDIO_EDITOR_THINGS_H
#define SIL_STUDIO_EDITOR_THINGS_H

#include "studio/editor/draft_world.h"

// A thing about `centre` that reaches `size` from it, strong enough to be noticed. A polygon gets
// no points, and a target no name.
sil_thing sil_new_thing(sil_thing_type type, sil_vec2 centre, float size);

// Adds a copy. A target gets a name of its own: at best one that an emitter asks for in vain.
bool sil_draft_add_thing(const sil_draft *draft, sil_draft_world *world, const sil_thing *thing,
                         size_t *index, sil_error *error);

// Emitters follow a target to its new name.
bool sil_draft_rename_thing(sil_draft *draft, sil_draft_world *world, size_t index,
                            const char *name, sil_error *error);

// Emitters let go of a deleted target. Returns whether any did.
bool sil_draft_delete_thing(sil_draft *draft, sil_draft_world *world, size_t index);

// A target that an emitter names and the world lacks, or NULL.
const char *sil_missing_target(const sil_draft *draft, const sil_draft_world *world);

// The key of its path that holds at `seconds` of the world's time, or -1.
int sil_find_path_key(const sil_thing *thing, double seconds);

// Gives the path that offset at `seconds` of the world's time. A new path also gets a key at time
// 0, so that the thing travels from where it was. A wind's keys take over its velocity.
bool sil_set_path_key(sil_draft_world *world, size_t index, double seconds, sil_vec2 offset,
                      sil_error *error);

// Without its last key, the thing stays where that key had it.
bool sil_remove_path_key(sil_draft_world *world, size_t index, size_t key, sil_error *error);

bool sil_insert_corner(sil_draft_world *world, size_t index, size_t corner, sil_vec2 point,
                       sil_error *error);
bool sil_remove_corner(sil_draft_world *world, size_t index, size_t corner, sil_error *error);

// Moves a thing of a draft's world, with its path. A wind gains that velocity.
void sil_shift_thing(sil_thing *thing, sil_vec2 by);

#endif
