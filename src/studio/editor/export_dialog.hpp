// The export dialogue. It runs its job for a few milliseconds of each frame, so the window stays
// live.
#ifndef SIL_STUDIO_EDITOR_EXPORT_DIALOG_HPP
#define SIL_STUDIO_EDITOR_EXPORT_DIALOG_HPP

#include <vector>

#include "export/export.h"
#include "studio/editor/session.hpp"

extern "C" {
#include "export/plan.h"
}

namespace studio {

class ExportDialog {
  public:
    explicit ExportDialog(EditorSession &session) : session_(session) {
    }
    ~ExportDialog();
    ExportDialog(const ExportDialog &) = delete;
    ExportDialog &operator=(const ExportDialog &) = delete;

    void open() {
        is_open_ = true;
    }
    bool is_working() const {
        return job_ != nullptr;
    }

    // Outside any window. `view` and `background` are the viewport's.
    void draw(sil_bounds view, sil_color background);

  private:
    enum Backdrop { transparent, dark, as_in_view };

    // The settings that are kept for each format. Their defaults are those of `sillage render`.
    struct Look {
        int size[2];
        int backdrop;
        double fps;
    };

    sil_path emitter_path() const;
    bool make_world(sil_export_source *source, sil_error *error);
    sil_export_options chosen_options(const char *output) const;
    bool plan(const sil_export_options &options, sil_export_plan *plan, sil_error *error) const;
    void draw_choices();
    void draw_length() const;
    void draw_outcome() const;
    void draw_buttons();
    void ask_for_file();
    void start(std::string path, sil_bounds view, sil_color background);
    void work();
    void cancel();

    EditorSession &session_;
    sil_file_browser browser_;
    sil_export_options options_ = sil_default_export_options();
    int format_ = SIL_EXPORT_SHEET;
    Look looks_[4] = {{{256, 256}, transparent, 0},
                      {{256, 256}, transparent, 30},
                      {{512, 512}, dark, 25},
                      {{512, 512}, dark, 30}};
    int grid_[2] = {8, 8};
    int framing_ = 0, span_ = 0;
    bool is_open_ = false;
    sil_export *job_ = nullptr;
    sil_scene *scene_ = nullptr; // Holds the world of the last job.
    std::string output_, outcome_;
    bool has_failed_ = false;
    std::vector<std::string> notes_;
};

} // namespace studio

#endif
