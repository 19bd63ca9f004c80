// What the editor and the lab share: a screen of the frame loop that is made of ImGui panels.
#ifndef SIL_STUDIO_TOOL_HPP
#define SIL_STUDIO_TOOL_HPP

#include <SDL.h>
#include <memory>

#include "studio/imgui_versions.hpp"

extern "C" {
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

// ImGui and the C++ library cannot go on from a failed allocation, so they get a reserve to live on
// until the tool has put its work away. If that runs out too, the program ends with a message.
// A tool frees the reserve when it is destroyed.
void set_memory_aside();

// There is one at a time. An interrupt finishes it without a question, and its document session
// keeps unsaved work for the next start.
class Tool : public sil_screen {
  public:
    explicit Tool(sil_renderer *window_renderer);
    virtual ~Tool();
    Tool(const Tool &) = delete;
    Tool &operator=(const Tool &) = delete;

    // A `sil_open_tool_fn` for a class that derives from this one.
    template <typename Kind>
    static sil_screen *open(sil_renderer *window_renderer, const sil_host *host,
                            const sil_tool_start *start, sil_error *error) {
        set_memory_aside();
        std::unique_ptr<Tool> tool = std::make_unique<Kind>(window_renderer);
        return tool->start(*host, *start, error) ? tool.release() : nullptr;
    }

  private:
    virtual bool start(const sil_host &host, const sil_tool_start &start, sil_error *error) = 0;

    // Lays out the panels, inside an ImGui frame.
    virtual void build(const Input &input, Frame &frame) = 0;

    bool take_event(const SDL_Event &event);
    bool draw(sil_window_size size, sil_error *error);
    void show_cursor();

    static const sil_screen_calls screen_calls;
    Input input_{};
    float scale_ = 0;
    char *dropped_ = nullptr;
    SDL_Cursor *cursors_[SDL_NUM_SYSTEM_CURSORS]{};
    int frames_owed_ = 2; // ImGui settles a few frames after an event.
};

} // namespace studio

#endif
