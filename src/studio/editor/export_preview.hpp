// The export's own frames, made on another thread after each edit, and played.
#ifndef SIL_STUDIO_EDITOR_EXPORT_PREVIEW_HPP
#define SIL_STUDIO_EDITOR_EXPORT_PREVIEW_HPP

#include <atomic>

#include "studio/editor/export_request.hpp"

namespace studio {

class ExportPreview {
  public:
    explicit ExportPreview(const EditorSession &session) : session_(session) {
    }
    ~ExportPreview();
    ExportPreview(const ExportPreview &) = delete;
    ExportPreview &operator=(const ExportPreview &) = delete;

    // Follows the document. The last frames stay until new ones are ready. Call it in each frame,
    // before anything is drawn from it.
    void update(double seconds);

    // Frees the frames, and stops the work without waiting for it.
    void clear();

    // Makes the frames again, though the document is the same.
    void renew() {
        wanted_++;
    }

    // The frame at a whole multiple of its size, or reduced to fit, in the middle of `box`.
    void draw(const ImRect &box);

    // The frame alone, stretched over `box`. It needs a `layout`.
    void draw_frame(const ImRect &box);

    // Such as "Frame 3 of 12  ·  0.4 s  ·  8 ×", for the last `draw`.
    std::string caption() const;

    bool is_busy() const {
        return thread_ != nullptr;
    }

    // Null while there are no frames.
    const sil_export_layout *layout() const {
        return shown_ != nullptr && shown_->is_good ? &shown_->layout : nullptr;
    }

    // Those that the frames use, from dark to light. Empty if there are more than a palette holds.
    std::span<const ImU32> colors() const {
        return shown_ != nullptr ? std::span<const ImU32>(shown_->colors) : std::span<ImU32>();
    }

  private:
    struct Take {
        std::unique_ptr<ExportRequest> request;
        bool counts_colors = false;
        bool is_wanted = true; // Even if it is out of date.
        std::atomic<bool> is_given_up = false, is_over = false;
        std::atomic<float> progress = 0;
        // The thread's results.
        bool is_good = false;
        sil_error error{};
        sil_export_layout layout{};
        int kept_frames = 0;
        std::vector<ImU32> colors;
    };

    static int work(void *take);
    void begin();
    void finish();
    int present_frame() const;

    const EditorSession &session_;
    std::unique_ptr<Take> shown_, next_;
    SDL_Thread *thread_ = nullptr; // Works on `next_`.
    uint64_t version_ = 0;         // Of the viewport's preview, as last seen.
    uint64_t wanted_ = 1, begun_ = 0;
    std::unique_ptr<sil_watch, decltype(&sil_destroy_watch)> palette_watch_{sil_create_watch(),
                                                                            sil_destroy_watch};
    double begun_at_ = 0, clock_ = 0, next_poll_ = 0;
    float zoom_ = 1;
    sil_image images_[2] = {}; // For the panel, and for the large view in the same frame.
    int draws_ = 0;
};

} // namespace studio

#endif
