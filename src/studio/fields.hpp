// A control for each field of the descriptor, made from the field table.
#ifndef SIL_STUDIO_FIELDS_HPP
#define SIL_STUDIO_FIELDS_HPP

#include "studio/editor/session.hpp"
#include "studio/widgets/galleries.h"

namespace studio {

// Such as "Start radius" for "orbit.start_radius".
std::string label_of(const sil_desc_field &field);

class FieldEditor {
  public:
    explicit FieldEditor(Session &session) : session_(session) {
    }

    // One of the selected emitter's, with its label, its tooltip and any message about it.
    void draw(const sil_desc_field &field);

    // Outside any window.
    void draw_dialogues();

  private:
    void edit(const sil_desc_field &field);
    void edit_whole(const char *id, int64_t *value, const sil_desc_field &field, NumberStyle style);
    void edit_emission(const sil_desc_field &field);
    void edit_name();
    void edit_parent(const sil_desc_field &field);
    void edit_sprite();

    Session &session_;
    sil_sprite_picker sprites_;
    sil_file_browser browser_;
    char name_[SIL_EMITTER_NAME_CAPACITY] = "";
    int renamed_ = -1; // The emitter whose name is being typed.
};

} // namespace studio

#endif
