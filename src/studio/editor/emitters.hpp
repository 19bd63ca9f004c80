// The list of emitters, which heads the timeline's rows.
#ifndef SIL_STUDIO_EDITOR_EMITTERS_HPP
#define SIL_STUDIO_EDITOR_EMITTERS_HPP

#include "studio/editor/session.hpp"

namespace studio {

void add_emitter(EditorSession &session);
void duplicate_emitter(EditorSession &session);
void delete_emitter(EditorSession &session);

void draw_emitter_buttons(EditorSession &session);

// Its name, to select and drag, with mute and solo. True if it is double-clicked, for renaming.
bool draw_emitter_row(EditorSession &session, int emitter, const ImRect &place);

} // namespace studio

#endif
