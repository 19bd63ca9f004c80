// What the effect editor's panels work on.
#ifndef SIL_STUDIO_EDITOR_SESSION_HPP
#define SIL_STUDIO_EDITOR_SESSION_HPP

#include "studio/document_session.hpp"

extern "C" {
#include "studio/editor/draft.h"
#include "studio/editor/preview.h"
}

namespace studio {

struct EditorSession {
    DocumentSession documents{&sil_draft_kind};
    sil_draft draft{}; // The document's content, which the panels change during a frame.
    int selected = 0;
    sil_preview *preview = nullptr;
    sil_error problem{}; // Why the draft is not what plays; without a code if it is.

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
