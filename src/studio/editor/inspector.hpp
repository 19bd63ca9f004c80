// The selected emitter's fields, in groups that fold, or else the selected thing's.
#ifndef SIL_STUDIO_EDITOR_INSPECTOR_HPP
#define SIL_STUDIO_EDITOR_INSPECTOR_HPP

#include <memory>

#include "studio/editor/shape_image.hpp"
#include "studio/editor/thing_inspector.hpp"
#include "studio/widgets/galleries.h"

namespace studio {

// Such as "Start radius" for "orbit.start_radius".
std::string label_of(const sil_desc_field &field);

// A control for each field, made from its row of the descriptor's table.
class FieldEditor {
  public:
    explicit FieldEditor(EditorSession &session) : session_(session) {
    }

    // One of the selected emitter's, with its label, its tooltip and any message about it.
    void draw(const sil_desc_field &field);

    // Outside any window.
    void draw_dialogues();

  private:
    void edit(const sil_desc_field &field);
    void edit_whole(const char *id, int64_t *value, const sil_desc_field &field, NumberStyle style);
    void edit_range(sil_range &range, const sil_desc_field &field);
    void edit_emission(const sil_desc_field &field);
    void edit_name();
    void edit_parent(const sil_desc_field &field);
    void edit_any_name(const sil_desc_field &field);
    void edit_target(const sil_desc_field &field);
    void edit_sprite();
    void edit_frame();

    EditorSession &session_;
    ShapeImageEditor shape_image_{session_};
    sil_sprite_picker sprites_;
    sil_file_browser browser_;
    std::unique_ptr<sil_atlas, void (*)(sil_atlas *)> atlas_{nullptr, sil_destroy_atlas};
    char name_[SIL_EMITTER_NAME_CAPACITY] = "";
    int renamed_ = -1; // The emitter whose name is being typed.
    struct {
        const float *value;
        float other; // As it was before this end was touched.
        ImGuiID item;
    } held_end_ = {}; // Of the range that is being dragged or typed.
};

class Inspector {
  public:
    explicit Inspector(EditorSession &session) : session_(session), fields_(session) {
    }

    void draw(const ImRect &place);

    void focus_name() {
        wants_name_ = true;
    }
    void focus_search() {
        wants_search_ = true;
    }

    void clear_search() {
        search_[0] = '\0';
    }

    // Opens and scrolls to the field that makes the effect invalid.
    void show_fault();

  private:
    bool is_listed(const sil_desc_field &field) const;
    bool draw_group(const char *group, bool starts_open);
    void draw_groups();

    EditorSession &session_;
    FieldEditor fields_;
    ThingInspector things_{session_};
    char search_[64] = "";
    bool wants_name_ = false, wants_search_ = false, led_with_shape_ = false;
    const sil_desc_field *wanted_ = nullptr;
};

} // namespace studio

#endif
