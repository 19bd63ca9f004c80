// The export's panel, beside the viewport: its preview, its settings and its crop frame. The job
// runs for a few milliseconds of each frame, so the window stays live.
#ifndef SIL_STUDIO_EDITOR_EXPORT_DIALOG_HPP
#define SIL_STUDIO_EDITOR_EXPORT_DIALOG_HPP

#include <optional>

#include "studio/editor/export_preview.hpp"

namespace studio {

class ExportDialog {
  public:
    explicit ExportDialog(EditorSession &session) : session_(session) {
    }

    // It stays open while it is working.
    void toggle() {
        is_open_ = !is_open_ || is_working();
    }
    bool is_working() const {
        return request_ != nullptr;
    }
    bool is_moving() const {
        return is_working() || preview_.is_busy();
    }

    // Where a click on the preview has put its frames. They cover the viewport unless that has a
    // reference image to judge them against, and then they take the place of its particles.
    enum class Enlarged { no, over_viewport, in_viewport };
    Enlarged enlarged() const;

    // Of the panel; 0 while it is closed.
    float width() const {
        return is_open_ ? 300 : 0;
    }

    // Each returns whether it was for the panel.
    bool take_key(const Input &input);
    bool take_drop(const char *path);

    // Outside any window, in every frame, before the viewport.
    void update(double seconds);

    // The panel, and over `view_area` the enlarged preview. `background` is the viewport's.
    void draw(const ImRect &place, const ImRect &view_area, sil_color &background);

    // What a frame shows of the world, while the panel is open and that is known.
    std::optional<sil_bounds> frame() const;

    // Both into the viewport's window.
    void draw_in_viewport(sil_view view);
    void draw_crop(sil_view view, const ImRect &place);

  private:
    void share_loop(bool is_new);
    void share_color(bool is_new, sil_color &background);
    void draw_preview(float height);
    void draw_enlarged(const ImRect &view_area);
    void draw_tabs();
    void draw_frames_tab();
    void draw_picture_tab();
    void draw_pixel_art_tab();
    void draw_swatches() const;
    void draw_outcome() const;
    void draw_buttons();
    void choose_palette(const char *path);
    void ask_for_file();
    void start(std::string path);
    void work();
    void cancel_or_close();

    EditorSession &session_;
    ExportPreview preview_{session_};
    sil_file_browser browser_, palette_browser_;
    bool is_open_ = false, is_enlarged_ = false, wants_file_ = false;
    int tab_ = 0;
    float footer_height_ = 0;
    uint64_t opening_ = 0;
    sil_export_settings shared_{};     // As of the last frame.
    std::pair<double, double> region_; // Likewise.
    std::unique_ptr<ExportRequest> request_;
    std::string output_, outcome_;
    bool has_failed_ = false;
    std::vector<std::string> notes_;
};

} // namespace studio

#endif
