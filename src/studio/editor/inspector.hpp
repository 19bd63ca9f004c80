// The selected emitter's fields, in groups that fold.
#ifndef SIL_STUDIO_EDITOR_INSPECTOR_HPP
#define SIL_STUDIO_EDITOR_INSPECTOR_HPP

#include "studio/fields.hpp"

namespace studio {

class Inspector {
  public:
    explicit Inspector(Session &session) : session_(session), fields_(session) {
    }

    void draw(const ImRect &place);

    void focus_name() {
        wants_name_ = true;
    }
    void focus_search() {
        wants_search_ = true;
    }

    // Opens and scrolls to the field that makes the effect invalid.
    void show_fault();

  private:
    bool is_listed(const sil_desc_field &field) const;
    bool draw_group(const char *group, bool starts_open);
    void draw_groups();

    Session &session_;
    FieldEditor fields_;
    char search_[64] = "";
    bool wants_name_ = false, wants_search_ = false;
    const sil_desc_field *wanted_ = nullptr;
};

} // namespace studio

#endif
