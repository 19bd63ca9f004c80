// The effect itself: pan, zoom, the background, and a selected particle's path.
#ifndef SIL_STUDIO_EDITOR_VIEWPORT_HPP
#define SIL_STUDIO_EDITOR_VIEWPORT_HPP

#include "studio/editor/export_dialog.hpp"
#include "studio/editor/references.hpp"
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

    // After the session has followed the document. `is_new` if that is another document.
    void follow_workspace(bool is_new);

    void draw(const ImRect &place, ExportDialog &exporter);

    // Adds the effect to the frame's picture, after the preview has had the frame's edits.
    void compose(Frame &frame, const ImRect &place);

    void fit() {
        wants_fit_ = true;
    }
    void deselect() {
        trace_.has_particle = false;
    }

    WorldTools &world_tools() {
        return tools_;
    }

    References &references() {
        return references_;
    }

    sil_color background;
    bool shows_handles = true, shows_grid = false;

  private:
    sil_view view_in(const ImRect &place) const;
    void draw_toolbar();
    void fit_now(const ImRect &place, const std::optional<sil_bounds> &frame);
    void draw_hint(const ImRect &place, bool shows_frame) const;
    void navigate(const ImRect &place);
    void draw_trace(sil_view view) const;

    EditorSession &session_;
    WorldTools tools_{session_};
    References references_{session_};
    bool had_path_ = false, had_frame_ = false; // The workspace, and the export.
    bool shows_export_ = false;                 // Its frames, instead of the particles.
    sil_vec2 centre_{};
    float zoom_ = 40; // Window units for one of the world.
    ImVec2 window_size_{};
    float left_ = 0; // Of its place.
    bool wants_fit_ = true;
    sil_trace trace_{};
};

} // namespace studio

#endif
