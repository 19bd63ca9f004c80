// What can be dragged in the viewport: the emitter, the selected one's shape and motion, and the
// things of the world.
#ifndef SIL_STUDIO_EDITOR_HANDLES_HPP
#define SIL_STUDIO_EDITOR_HANDLES_HPP

#include "studio/editor/session.hpp"

namespace studio {

// In window units.
ImVec2 to_screen(sil_view view, sil_vec2 point);
sil_vec2 to_world(sil_view view, ImVec2 point);

// So that files keep short numbers.
float snapped(float value, double steps_a_unit = 100);
sil_vec2 snapped(sil_vec2 point);

float length_of(ImVec2 way);
void draw_line(ImVec2 from, ImVec2 to, ImU32 color, ImU32 alpha = 170);

// True while it is dragged, and `at` is then where it has been dragged to.
bool handle(const char *help, ImVec2 &at, ImU32 color, float radius = 5);

ImRect on_screen(sil_view view, sil_bounds box);

// An outline whose corners scale `box` about the opposite one, and keep its shape. True while one
// is dragged.
bool corner_handles(const char *help, sil_bounds &box, sil_view view, ImU32 color);

// Dragging `area` of the window moves `box`. True while it does.
bool move_handle(const char *id, const ImRect &area, sil_bounds &box, sil_view view);

// For a vector that acts everywhere. True while it is dragged.
bool dial(const char *label, sil_vec2 &value, ImVec2 centre, ImU32 color);

// These draw into the current window, which covers `place`. Call those with handles before adding
// any item under them, so that they get the mouse first.
void draw_handles(EditorSession &session, sil_view view, const ImRect &place);
void draw_things(const EditorSession &session, sil_view view, const ImRect &place);
void draw_thing_handles(EditorSession &session, sil_view view, const ImRect &place);

// `end`, made level with `start` or upright where it is within a few pixels of that.
sil_vec2 straightened(sil_vec2 end, sil_vec2 start, sil_view view);

} // namespace studio

#endif
