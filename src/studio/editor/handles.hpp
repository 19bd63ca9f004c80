// What can be dragged in the viewport: the emitter, and the selected one's shape and motion.
#ifndef SIL_STUDIO_EDITOR_HANDLES_HPP
#define SIL_STUDIO_EDITOR_HANDLES_HPP

#include "studio/editor/session.hpp"

namespace studio {

// In window units.
ImVec2 to_screen(sil_view view, sil_vec2 point);
sil_vec2 to_world(sil_view view, ImVec2 point);

// Into the current window, which is `place`, before whatever lies under the handles.
void draw_handles(Session &session, sil_view view, const ImRect &place);

} // namespace studio

#endif
