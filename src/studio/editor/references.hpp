// The background and the character that an effect is judged against: their images, their row of
// buttons, and their handles.
#ifndef SIL_STUDIO_EDITOR_REFERENCES_HPP
#define SIL_STUDIO_EDITOR_REFERENCES_HPP

#include "studio/editor/session.hpp"

extern "C" {
#include "platform/files.h"
}

namespace studio {

class References {
  public:
    explicit References(EditorSession &session) : session_(session) {
    }

    // Makes an image the selected reference, unless it cannot be read.
    void choose(const char *path);

    // Outside any window, in every frame. `seen` is what the viewport shows of the world.
    void update(sil_bounds seen);

    void draw_buttons();

    // Before the item that covers the viewport.
    void draw_handles(sil_view view, const ImRect &place);

    // `view` is in pixels.
    void compose(sil_picture &picture, sil_view view) const;

    const char *hint() const;

    bool is_open = false; // The buttons and the handles show, and a dropped image comes here.

  private:
    struct Loaded {
        std::string path;
        sil_file_info file{};
        std::unique_ptr<sil_texture, decltype(&sil_destroy_texture)> texture{nullptr,
                                                                             sil_destroy_texture};
        float aspect = 1; // Width over height.
        bool is_pixel_art = false;
        std::string problem; // Why there is no texture.
    };

    Loaded load(const char *path) const;
    sil_bounds box_of(int index) const;
    sil_reference &selected() const {
        return session_.draft.workspace.references[selected_];
    }

    EditorSession &session_;
    sil_file_browser browser_;
    Loaded loaded_[SIL_REFERENCE_COUNT];
    int selected_ = SIL_BACKGROUND;
    sil_bounds seen_{};
    double next_poll_ = 0;
};

} // namespace studio

#endif
