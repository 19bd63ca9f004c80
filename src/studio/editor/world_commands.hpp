// What the panels and the keys do to the world, and how they name and colour its things.
#ifndef SIL_STUDIO_EDITOR_WORLD_COMMANDS_HPP
#define SIL_STUDIO_EDITOR_WORLD_COMMANDS_HPP

#include "studio/editor/session.hpp"

namespace studio {

ImU32 color_of(sil_thing_type type);

// Such as "radial force".
const char *noun_of(const sil_thing &thing);

// The first of that type, or -1.
int find_thing(const EditorSession &session, sil_thing_type type);

// Both return its index, or -1 after a message. The target goes beside the emitter.
int add_thing(EditorSession &session, const sil_thing &thing);
int add_target(EditorSession &session);

// Of the selected thing.
void duplicate_thing(EditorSession &session);
void delete_thing(EditorSession &session);
void add_path_key(EditorSession &session);

// Moves the selected thing, or changes a wind. One with a path gets a key at the playhead.
void move_thing(EditorSession &session, sil_vec2 by);

// Whether the emitter collides with such things, feels them, or flies to this target.
bool meets(const sil_desc &desc, const sil_thing &thing);
void set_meets(EditorSession &session, int emitter, const sil_thing &thing, bool does);

// Makes the changes that the emitter's `collide` or `force_share` needs, and says so.
void adapt_to_world(EditorSession &session, int emitter);

} // namespace studio

#endif
