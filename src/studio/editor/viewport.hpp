// The effect itself: pan, zoom, the background, and a selected particle's path.
#ifndef SIL_STUDIO_EDITOR_VIEWPORT_HPP
#define SIL_STUDIO_EDITOR_VIEWPORT_HPP

#include "studio/editor/world_tools.hpp"

extern "C" {
#include "studio/editor/trace.h"
}

namespace studio {

class Viewport {
  public:
    explicit Viewport(EditorSession &session);
    ~Viewport();
    Viewport(const Viewport &) = delete;
    Viewport &operator=(const Viewport &) = delete;

    void draw(const ImRect &place);

    // Adds the effect to the frame's picture, after the preview has had the frame's edits.
    void compose(Frame &frame, const ImRect &place);

    void fit() {
        wants_fit_ = true;
    }
    void deselect() {
        trace_.has_particle = false;
    }
    void clear_path();

    WorldTools &world_tools() {
        return tools_;
    }

    // What `place` shows of the world.
    sil_bounds visible(const ImRect &place) const;

    sil_color background;
    bool shows_handles = true, shows_grid = false;

  private:
    sil_view view_in(const ImRect &place) const;
    void draw_toolbar();
    void fit_now(const ImRect &place);
    void navigate(const ImRect &place);
    void draw_trace(sil_view view) const;

    EditorSession &session_;
    WorldTools tools_{session_};
    sil_vec2 centre_{};
    float zoom_ = 40; // Window units for one of the world.
    ImVec2 window_size_{};
    bool wants_fit_ = true;
    sil_trace trace_{};
};

} // namespace studio

#endif
