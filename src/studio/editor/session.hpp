// What the effect editor's panels work on.
#ifndef SIL_STUDIO_EDITOR_SESSION_HPP
#define SIL_STUDIO_EDITOR_SESSION_HPP

#include <span>

#include "studio/document_session.hpp"

extern "C" {
#include "studio/editor/preview.h"
#include "studio/editor/thing_shape.h"
#include "studio/editor/things.h"
}

namespace studio {

struct EditorSession {
    ~EditorSession() {
        sil_free_draft_world(&world);
    }

    DocumentSession documents{&sil_draft_kind};
    // The document's content, which the panels change during a frame.
    sil_draft draft{};
    sil_draft_world world = sil_empty_draft_world();
    int selected = 0;
    int selected_thing = -1;  // Unless it is -1, the inspector and the handles are this thing's.
    bool shows_world = false; // Its tools, its outlines and the emitters' keys for it.
    sil_preview *preview = nullptr;
    sil_error problem{}; // Why the draft is not what plays; without a code if it is.

    int thing_at_fault = -1;

    double time = 0, length = 1;
    bool is_playing = true;
    bool is_held = false;      // The timeline is being dragged.
    bool is_recording = false; // The emitter is being dragged, and time runs past the end.
    bool loops = true;
    bool has_region = false; // Otherwise the loop is the whole timeline.
    double region_start = 0, region_end = 0;

    sil_desc &desc() {
        return draft.file.effect.emitters[selected];
    }
    sil_export_settings &export_settings() {
        return draft.workspace.export_settings;
    }
    // After the user has changed the preview's route.
    void keep_route() {
        sil_save_drag(&preview->route, &draft.workspace.path);
    }
    void select_emitter(int emitter) {
        selected = emitter;
        selected_thing = -1;
    }
    void select_thing(int index) {
        selected_thing = static_cast<size_t>(index) < world.count ? index : -1;
        shows_world = true;
    }
    // Null unless one is selected. It moves when a thing is added.
    sil_thing *thing() const {
        return selected_thing >= 0 ? &world.things[selected_thing] : nullptr;
    }
    size_t thing_index() const {
        return static_cast<size_t>(selected_thing);
    }
    std::span<sil_thing> things() const {
        return {world.things, world.count};
    }
    int emitter_count() const {
        return draft.file.effect.count;
    }
    bool has_problem() const {
        return problem.code != SIL_ERROR_NONE;
    }
    bool is_at_fault(int emitter) const {
        return has_problem() && problem.emitter == emitter;
    }
    // Null if the problem is not that of one field.
    const sil_desc_field *field_at_fault() const {
        return sil_find_desc_field(problem.field);
    }
    std::string emitter_name(int emitter) const {
        const char *name = draft.file.effect.emitters[emitter].name;
        return name[0] != '\0' ? name : "(unnamed " + std::to_string(emitter + 1) + ")";
    }
};

} // namespace studio

#endif
