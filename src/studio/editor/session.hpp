// What the effect editor's panels work on.
#ifndef SIL_STUDIO_EDITOR_SESSION_HPP
#define SIL_STUDIO_EDITOR_SESSION_HPP

#include "studio/document_session.hpp"

extern "C" {
#include "studio/editor/draft.h"
#include "studio/editor/preview.h"
}

namespace studio {

struct Session {
    DocumentSession documents{&sil_draft_kind};
    sil_draft draft{}; // The document's content, which the panels change during a frame.
    int selected = 0;
    sil_preview *preview = nullptr;
    sil_error problem{}; // Why the draft is not what plays; empty if it is.
    sil_fault fault{};   // Where that points.

    double time = 0, length = 1;
    bool is_playing = true;
    bool is_held = false;      // The timeline is being dragged.
    bool is_recording = false; // The emitter is, and time runs past the end.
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
        return problem.message[0] != '\0';
    }
    std::string emitter_name(int emitter) const {
        const char *name = draft.file.effect.emitters[emitter].name;
        return name[0] != '\0' ? name : "(unnamed " + std::to_string(emitter + 1) + ")";
    }
};

} // namespace studio

#endif
