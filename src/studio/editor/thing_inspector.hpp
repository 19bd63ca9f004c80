// The selected thing's settings, and the controls for an emitter's keys that refer to the world.
#ifndef SIL_STUDIO_EDITOR_THING_INSPECTOR_HPP
#define SIL_STUDIO_EDITOR_THING_INSPECTOR_HPP

#include "studio/editor/session.hpp"

namespace studio {

// A switch for each of the first bits, and the rest in a menu.
void edit_layers(uint32_t *layers);

// One of the world's targets, a new one, or none. True if `name` has been written.
bool choose_target(EditorSession &session, char name[SIL_THING_NAME_CAPACITY]);

// Where the emitter stands in its scene.
void edit_placement(EditorSession &session);

class ThingInspector {
  public:
    explicit ThingInspector(EditorSession &session) : session_(session) {
    }

    // Into the current window, which covers `place`. A thing is selected.
    void draw(const ImRect &place, bool focuses_name);

    // Gives the thing the name that has been typed, if any.
    void finish_name();

  private:
    void edit_name();
    void draw_emitters();
    void draw_time(const sil_setting &row);
    void draw_settings();
    bool draw_key(size_t key);
    void draw_path();

    EditorSession &session_;
    char name_[SIL_THING_NAME_CAPACITY] = "";
    int renamed_ = -1; // The thing whose name is being typed.
};

} // namespace studio

#endif
