// ImGui in a window of the program: input, the frame and its pace. It knows nothing of effects.
#ifndef SIL_STUDIO_IMGUI_HOST_HPP
#define SIL_STUDIO_IMGUI_HOST_HPP

#include <SDL.h>

#include "studio/imgui_versions.hpp"
#include "studio/memory_reserve.hpp"

extern "C" {
#include "window/frame_stats.h"
#include "window/screen.h"
#include "window/window.h"
}

namespace studio {

// What happened since the last frame, beyond what ImGui is told.
struct Input {
    double seconds;
    SDL_Keycode key; // Pressed or repeated, and not as typing; else 0. See `sil_key_of`.
    bool ctrl, shift, is_repeat;
    bool asks_to_close;
    const char *dropped_file; // May be NULL.
};

// What lies under the panels, and how to go on.
struct Frame {
    sil_picture picture; // It comes with its size set.
    float scale;         // Pixels a window unit.
    sil_sprites *sprites;
    bool has_new_sprites; // Those of earlier frames are gone.
    bool is_moving;       // The next frame should not wait for input.
    bool is_finished;
};

class Tool {
  public:
    // Lays out the panels, inside an ImGui frame.
    virtual void build(const Input &input, Frame &frame) = 0;

  protected:
    ~Tool() = default;
};

// There is one at a time.
class ImGuiHost {
  public:
    explicit ImGuiHost(sil_screen *screen);
    ~ImGuiHost();
    ImGuiHost(const ImGuiHost &) = delete;
    ImGuiHost &operator=(const ImGuiHost &) = delete;

    // Until the tool has finished, the options' frames have been shown, or a signal ends the
    // program. A signal asks nothing: the desk keeps unsaved work for the next start.
    bool run(Tool &tool, const sil_window_options &options, sil_error *error);

    // Builds and draws one frame, without showing it.
    bool draw(Tool &tool, const Input &input, sil_error *error);

  private:
    void take_events(Input &input, bool may_sleep);
    bool take_event(const SDL_Event &event, Input &input);
    void show_cursor();

    MemoryReserve reserve_;
    sil_screen *screen_;
    Frame frame_{};
    char *dropped_ = nullptr;
    SDL_Cursor *cursors_[SDL_NUM_SYSTEM_CURSORS]{};
    int frames_owed_ = 1; // ImGui settles a few frames after an event.
};

} // namespace studio

#endif
