// The world's tools in the viewport: drawing new things, and picking and moving those that are
// there.
#ifndef SIL_STUDIO_EDITOR_WORLD_TOOLS_HPP
#define SIL_STUDIO_EDITOR_WORLD_TOOLS_HPP

#include <optional>
#include <vector>

#include "studio/editor/session.hpp"

namespace studio {

class WorldTools {
  public:
    explicit WorldTools(EditorSession &session) : session_(session) {
    }

    // Shows or hides the tools.
    void toggle();

    // Gives up the tool in hand, and a polygon that is not finished.
    void put_down();

    bool is_in_use() const {
        return tool_.has_value();
    }

    // What the pointer does now. Null if that is nothing of the world's.
    const char *hint() const;

    void draw_buttons();

    // Returns whether the key was one of the world's.
    bool take_key(const Input &input);

    // Right after the item that covers the viewport. Returns whether the left button is taken.
    bool use_pointer(sil_view view, bool can_pick);

  private:
    void draw_list();
    void draw_shape(sil_view view, sil_vec2 point);
    void draw_polygon(sil_view view, sil_vec2 point);
    void finish_polygon();
    void drag_thing(sil_vec2 point);

    EditorSession &session_;
    std::optional<sil_thing_type> tool_;
    std::vector<sil_vec2> corners_; // Of the polygon so far.
    sil_vec2 pressed_at_{}, moved_{};
    bool is_held_ = false;   // The left button went down for a tool, or on a thing.
    bool has_added_ = false; // While it was held.
};

} // namespace studio

#endif
