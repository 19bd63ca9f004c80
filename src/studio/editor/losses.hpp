// The list of what an imported effect could not keep, or of what a scene has beyond the editor.
#ifndef SIL_STUDIO_EDITOR_LOSSES_HPP
#define SIL_STUDIO_EDITOR_LOSSES_HPP

#include <string>
#include <vector>

#include "studio/imgui_versions.hpp"

extern "C" {
#include "studio/editor/draft_world.h"
}

namespace studio {

class Losses {
  public:
    // Empties the list, unless `path` is in another program's format.
    void read(const char *path);

    // Adds what the scene holds that the editor only keeps.
    void read_scene(const sil_draft_world &world);

    // At the top of `view_area`, until it is closed.
    void draw(const ImRect &view_area);

  private:
    const char *title_ = "";
    std::vector<std::string> lines_;
};

} // namespace studio

#endif
