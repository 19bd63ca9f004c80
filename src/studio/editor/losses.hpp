// The list of what an imported effect could not keep.
#ifndef SIL_STUDIO_EDITOR_LOSSES_HPP
#define SIL_STUDIO_EDITOR_LOSSES_HPP

#include <string>
#include <vector>

#include "studio/imgui_versions.hpp"

namespace studio {

class Losses {
  public:
    // Empties the list, unless `path` is in another program's format.
    void read(const char *path);

    // At the top of `view_area`, until it is closed.
    void draw(const ImRect &view_area);

  private:
    std::vector<std::string> lines_;
};

} // namespace studio

#endif
