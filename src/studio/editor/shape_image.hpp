// The inspector's controls for the image that particles are born on: a file, a sprite or a text.
#ifndef SIL_STUDIO_EDITOR_SHAPE_IMAGE_HPP
#define SIL_STUDIO_EDITOR_SHAPE_IMAGE_HPP

#include "studio/editor/session.hpp"
#include "studio/widgets/galleries.h"

extern "C" {
#include "studio/editor/text_image.h"
}

namespace studio {

// Each gives the selected emitter an image shape, or else shows why it cannot and changes nothing.
bool choose_built_in_shape_image(EditorSession &session, const char *name);
bool choose_shape_image_file(EditorSession &session, const char *path);

class ShapeImageEditor {
  public:
    explicit ShapeImageEditor(EditorSession &session) : session_(session) {
    }

    // The control of `shape.image`, and the rows for the text that go under it.
    void draw_choice();
    void draw_text_rows();

    // Outside any window.
    void draw_dialogues();

  private:
    void follow_image();
    void make_image();

    EditorSession &session_;
    sil_sprite_picker sprites_;
    sil_file_browser browser_;
    sil_text_image text_ = {"", 64, true};
    std::string image_; // The path that `text_` was read from.
    bool is_text_ = false;
    int typed_for_ = -1; // The emitter whose text has edits that are not yet an image.
    ImGuiID typed_in_ = 0;
};

} // namespace studio

#endif
