// All that an export or its preview is made from, copied so that the editor can go on meanwhile.
#ifndef SIL_STUDIO_EDITOR_EXPORT_REQUEST_HPP
#define SIL_STUDIO_EDITOR_EXPORT_REQUEST_HPP

#include <vector>

#include "studio/editor/session.hpp"

namespace studio {

class ExportRequest {
  public:
    // Null if the draft or its settings cannot be exported. For a preview, `output` is null.
    static std::unique_ptr<ExportRequest> make(const EditorSession &session, const char *output,
                                               sil_error *error);

    ExportRequest() = default;
    ~ExportRequest();
    ExportRequest(const ExportRequest &) = delete;
    ExportRequest &operator=(const ExportRequest &) = delete;

    // Starts `job`. It no longer needs the session, so a preview may run on another thread.
    bool start(sil_error *error);

    sil_export *job = nullptr; // Cancelled with the request, unless it is taken.

  private:
    bool fit_length(const sil_draft &draft, sil_error *error);
    bool make_world(const EditorSession &session, sil_error *error);

    sil_host host_{};
    sil_effect_file effect_{};
    std::vector<sil_path_point> points_;
    sil_path path_{};
    std::string output_, document_, palette_;
    sil_scene *scene_ = nullptr; // Holds the world.
    sil_inputs references_{};
    sil_export_source source_{};
    sil_export_options options_{};
};

// Whether an export could use the palette in that file.
bool check_palette(const char *path, sil_error *error);

} // namespace studio

#endif
