// Grids of what is built in, with pictures. They give ImGui a `const sil_image *` as its texture,
// so each must outlive the drawing of the frame.
#ifndef SIL_STUDIO_WIDGETS_GALLERIES_H
#define SIL_STUDIO_WIDGETS_GALLERIES_H

#include <memory>

// The gallery and the presets, playing: keep the frames coming while it is shown.
class sil_effect_browser {
  public:
    sil_effect_browser();
    ~sil_effect_browser();

    // Fills the width of the current window, which scrolls. `current` is marked, and may be null.
    // Returns the name that was clicked, for `sil_find_effect`, or null.
    const char *draw(const char *current);

    // The starters instead, larger. The name is for `sil_load_starter`.
    const char *draw_starters();

  private:
    struct grid;
    std::unique_ptr<grid> self;
};

class sil_sprite_picker {
  public:
    sil_sprite_picker();
    ~sil_sprite_picker();

    // Likewise, for `sil_find_sprite`. In a popup, give the window a width first.
    const char *draw(const char *current);

  private:
    struct grid;
    std::unique_ptr<grid> self;
};

#endif
