// Grids of what is built in, with pictures. Their ImTextureID is an SDL_Texture of `renderer`,
// which must outlive them.
#ifndef SIL_STUDIO_WIDGETS_GALLERIES_H
#define SIL_STUDIO_WIDGETS_GALLERIES_H

#include <memory>

struct SDL_Renderer;

// The gallery and the presets, playing.
class sil_effect_browser {
  public:
    explicit sil_effect_browser(SDL_Renderer *renderer);
    ~sil_effect_browser();

    // Fills the width of the current window, which scrolls. `current` is marked, and may be null.
    // Returns the name that was clicked, for `sil_find_effect`, or null.
    const char *draw(const char *current);

    // For when the renderer has lost its textures.
    void forget_textures();

  private:
    struct grid;
    std::unique_ptr<grid> self;
};

class sil_sprite_picker {
  public:
    explicit sil_sprite_picker(SDL_Renderer *renderer);
    ~sil_sprite_picker();

    // Likewise, for `sil_find_sprite`. In a popup, give the window a width first.
    const char *draw(const char *current);

    void forget_textures();

  private:
    struct grid;
    std::unique_ptr<grid> self;
};

#endif
