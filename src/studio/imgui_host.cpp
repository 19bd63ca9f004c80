#include "studio/imgui_host.hpp"

#include <utility>

#include "platform/interrupts.h"
#include "studio/controls.hpp"
#include "studio/theme.hpp"

extern "C" {
#include "core/error.h"
#include "studio/mesh.h"
#include "window/loop.h"
}

namespace studio {
namespace {

constexpr int idle_wait_ms = 200;
constexpr int settling_frames = 4;

static_assert(sizeof(ImDrawVert) == sizeof(sil_mesh_vertex) && sizeof(ImDrawIdx) == 2);

// SDL would report an interrupt as a click on the window's close button, which waits for an answer.
struct NotedInterrupts {
    NotedInterrupts() {
        sil_start_noting_interrupts();
    }
    ~NotedInterrupts() {
        sil_stop_noting_interrupts();
    }
    NotedInterrupts(const NotedInterrupts &) = delete;
    NotedInterrupts &operator=(const NotedInterrupts &) = delete;
};

// The keys that ImGui acts on, mostly in text boxes.
constexpr std::pair<SDL_Keycode, ImGuiKey> imgui_keys[] = {{SDLK_TAB, ImGuiKey_Tab},
                                                           {SDLK_LEFT, ImGuiKey_LeftArrow},
                                                           {SDLK_RIGHT, ImGuiKey_RightArrow},
                                                           {SDLK_UP, ImGuiKey_UpArrow},
                                                           {SDLK_DOWN, ImGuiKey_DownArrow},
                                                           {SDLK_PAGEUP, ImGuiKey_PageUp},
                                                           {SDLK_PAGEDOWN, ImGuiKey_PageDown},
                                                           {SDLK_HOME, ImGuiKey_Home},
                                                           {SDLK_END, ImGuiKey_End},
                                                           {SDLK_INSERT, ImGuiKey_Insert},
                                                           {SDLK_DELETE, ImGuiKey_Delete},
                                                           {SDLK_BACKSPACE, ImGuiKey_Backspace},
                                                           {SDLK_SPACE, ImGuiKey_Space},
                                                           {SDLK_RETURN, ImGuiKey_Enter},
                                                           {SDLK_KP_ENTER, ImGuiKey_Enter},
                                                           {SDLK_ESCAPE, ImGuiKey_Escape},
                                                           {SDLK_a, ImGuiKey_A},
                                                           {SDLK_c, ImGuiKey_C},
                                                           {SDLK_v, ImGuiKey_V},
                                                           {SDLK_x, ImGuiKey_X},
                                                           {SDLK_y, ImGuiKey_Y},
                                                           {SDLK_z, ImGuiKey_Z}};

const char *get_clipboard() {
    void *&text = ImGui::GetIO().UserData;
    SDL_free(text);
    text = SDL_GetClipboardText();
    return static_cast<const char *>(text);
}

void set_clipboard(const char *text) {
    SDL_SetClipboardText(text);
}

// `WantTextInput` lags by two frames, and would swallow the keys that follow Return.
bool is_in_text_field() {
    return GImGui->ActiveId != 0 && GImGui->ActiveId == GImGui->InputTextState.ID;
}

void take_key(const SDL_KeyboardEvent &event, Input &input) {
    const SDL_Keycode key = sil_key_of(event.keysym);
    const bool is_down = event.type == SDL_KEYDOWN;
    const bool alt = (event.keysym.mod & KMOD_LALT) != 0;
    input.ctrl = sil_is_ctrl_held(event.keysym);
    input.shift = (event.keysym.mod & KMOD_SHIFT) != 0;
    send_modifiers(input.ctrl, input.shift, alt);
    // On Ctrl+Tab, ImGui would offer to switch between the panels as if they were windows.
    const bool is_withheld = key == SDLK_TAB && input.ctrl;
    for (const auto &[ours, theirs] : imgui_keys) {
        if (key == ours) {
            send_key(theirs, is_down && !is_withheld);
        }
    }
    if (is_down && !alt && (input.ctrl || !is_in_text_field())) {
        input.key = key;
        input.is_repeat = event.repeat != 0;
    }
}

bool is_typing(const SDL_Event &event) {
    if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) {
        return event.type == SDL_TEXTINPUT;
    }
    const SDL_Keycode key = event.key.keysym.sym;
    const bool is_character = key >= SDLK_SPACE && key != SDLK_DELETE && key < SDLK_SCANCODE_MASK;
    return (is_character || key == SDLK_LSHIFT || key == SDLK_RSHIFT) &&
           !sil_is_ctrl_held(event.key.keysym) && (event.key.keysym.mod & KMOD_LALT) == 0;
}

// Characters queue up in ImGui, so a run of them can share a frame.
bool is_typing_on(const SDL_Event &event) {
    SDL_Event next;
    return is_in_text_field() && is_typing(event) &&
           SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_MOUSEWHEEL) == 1 &&
           is_typing(next);
}

void take_button(const SDL_MouseButtonEvent &event) {
    send_pointer({static_cast<float>(event.x), static_cast<float>(event.y)});
    if (event.button <= SDL_BUTTON_RIGHT) {
        send_button(event.button == SDL_BUTTON_LEFT    ? ImGuiMouseButton_Left
                    : event.button == SDL_BUTTON_RIGHT ? ImGuiMouseButton_Right
                                                       : ImGuiMouseButton_Middle,
                    event.type == SDL_MOUSEBUTTONDOWN);
    }
}

void take_window_event(const SDL_WindowEvent &event) {
    // Without the focus, the release of a button outside the window never arrives.
    if (event.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        for (int button = 0; button < ImGuiMouseButton_COUNT; button++) {
            send_button(button, false);
        }
    } else if (event.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown()) {
        send_pointer({-FLT_MAX, -FLT_MAX});
    }
}

// Those that the panels ask for.
SDL_SystemCursor shape_of(ImGuiMouseCursor cursor) {
    switch (cursor) {
    case ImGuiMouseCursor_TextInput:
        return SDL_SYSTEM_CURSOR_IBEAM;
    case ImGuiMouseCursor_ResizeEW:
        return SDL_SYSTEM_CURSOR_SIZEWE;
    case ImGuiMouseCursor_Hand:
        return SDL_SYSTEM_CURSOR_HAND;
    default:
        return SDL_SYSTEM_CURSOR_ARROW;
    }
}

void paint_panels(const sil_ink &ink, float scale) {
    const ImDrawData *data = ImGui::GetDrawData();
    for (int index = 0; index < data->CmdListsCount; index++) {
        const ImDrawList *list = data->CmdLists[index];
        for (const ImDrawCmd &command : list->CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            const sil_image texture = image_of(command);
            const sil_mesh mesh = {
                reinterpret_cast<const sil_mesh_vertex *>(list->VtxBuffer.Data + command.VtxOffset),
                list->IdxBuffer.Data + command.IdxOffset,
                command.ElemCount,
                &texture,
                scale,
                {{clip.x, clip.y}, {clip.z, clip.w}}};
            sil_ink_mesh(&ink, &mesh);
        }
    }
}

} // namespace

ImGuiHost::ImGuiHost(sil_screen *screen) : screen_(screen) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    // Cmd arrives as Ctrl, which ImGui's own way for macOS would undo.
    io.ConfigMacOSXBehaviors = false;
    use_clipboard<get_clipboard, set_clipboard>();
    prepare_input(io);
    screen_->calls->forget(screen_);
}

ImGuiHost::~ImGuiHost() {
    SDL_StopTextInput();
    SDL_SetWindowMinimumSize(screen_->window, 1, 1);
    screen_->calls->forget(screen_);
    for (SDL_Cursor *cursor : cursors_) {
        SDL_FreeCursor(cursor);
    }
    SDL_free(dropped_);
    SDL_free(ImGui::GetIO().UserData);
    ImGui::DestroyContext();
}

// False if the event needs a frame to itself: ImGui sees states, and would miss a quick tap.
bool ImGuiHost::take_event(const SDL_Event &event, Input &input) {
    switch (event.type) {
    case SDL_QUIT:
        input.asks_to_close = true;
        return false;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(event.key, input);
        return is_typing_on(event);
    case SDL_TEXTINPUT:
        ImGui::GetIO().AddInputCharactersUTF8(event.text.text);
        return is_typing_on(event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_button(event.button);
        return false;
    case SDL_MOUSEMOTION: {
        send_pointer({static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)});
        SDL_Event next;
        return SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_MOUSEWHEEL) == 1 &&
               next.type == SDL_MOUSEMOTION;
    }
    case SDL_MOUSEWHEEL:
        send_wheel(event.wheel.preciseY);
        return true;
    case SDL_WINDOWEVENT:
        take_window_event(event.window);
        return true;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        SDL_free(dropped_);
        dropped_ = event.drop.file;
        input.dropped_file = event.type == SDL_DROPFILE ? dropped_ : nullptr;
        return false;
    case SDL_RENDER_DEVICE_RESET:
    case SDL_RENDER_TARGETS_RESET:
        screen_->calls->forget(screen_);
        return true;
    default:
        return true;
    }
}

void ImGuiHost::take_events(Input &input, bool may_sleep) {
    SDL_Event event;
    bool has_event = SDL_WaitEventTimeout(&event, may_sleep ? idle_wait_ms : 0) != 0;
    frames_owed_ = has_event ? settling_frames : SDL_max(frames_owed_ - 1, 0);
    while (has_event) {
        has_event = take_event(event, input) && SDL_PollEvent(&event) != 0;
    }
}

void ImGuiHost::show_cursor() {
    const SDL_SystemCursor wanted = shape_of(ImGui::GetMouseCursor());
    if (cursors_[wanted] == nullptr) {
        cursors_[wanted] = SDL_CreateSystemCursor(wanted);
    }
    if (cursors_[wanted] != nullptr && cursors_[wanted] != SDL_GetCursor()) {
        SDL_SetCursor(cursors_[wanted]);
    }
}

bool ImGuiHost::draw(Tool &tool, const Input &input, sil_error *error) {
    ImGuiIO &io = ImGui::GetIO();
    sil_window_size size{};
    SDL_GetWindowSize(screen_->window, &size.units_wide, &size.units_high);
    if (!screen_->calls->measure(screen_, &size.pixels_wide, &size.pixels_high, error)) {
        return false;
    }
    const float scale = static_cast<float>(size.pixels_wide) / static_cast<float>(size.units_wide);
    if (SDL_fabsf(scale - frame_.scale) > 0.01F) {
        theme::apply(scale);
    }
    update_font_textures();
    io.DisplaySize = {static_cast<float>(size.units_wide), static_cast<float>(size.units_high)};
    io.DeltaTime = SDL_max(static_cast<float>(input.seconds), 1e-4F);
    frame_ = {.picture = {.width = size.pixels_wide, .height = size.pixels_high}, .scale = scale};
    ImGui::NewFrame();
    tool.build(input, frame_);
    ImGui::Render();
    if (frame_.has_new_sprites) {
        screen_->calls->forget(screen_);
    }
    sil_ink ink;
    if (!screen_->calls->draw(screen_, frame_.sprites, &frame_.picture, &ink, error)) {
        return false;
    }
    paint_panels(ink, scale);
    return screen_->calls->finish(screen_, error);
}

bool ImGuiHost::run(Tool &tool, const sil_window_options &options, sil_error *error) {
    SDL_SetWindowMinimumSize(screen_->window, 900, 560);
    SDL_StartTextInput();
    sil_frame_stats stats = {.opened = sil_now()};
    int64_t last = stats.opened;
    int64_t due = last;
    const NotedInterrupts interrupts;
    while (!frame_.is_finished && !sil_was_interrupted() &&
           (options.frames == 0 || stats.frames < options.frames)) {
        const bool is_hidden = (SDL_GetWindowFlags(screen_->window) & SDL_WINDOW_MINIMIZED) != 0;
        Input input{};
        take_events(input, is_hidden || (!frame_.is_moving && frames_owed_ == 0));
        const int64_t now = sil_now();
        input.seconds = static_cast<double>(now - last) / SIL_SECOND;
        last = now;
        if (!draw(tool, input, error)) {
            return false;
        }
        if (MemoryReserve::is_spent()) {
            return SIL_FAIL_MEMORY(error, "out of memory");
        }
        const int64_t drawn = sil_now();
        screen_->calls->present(screen_);
        const int64_t shown = sil_now();
        sil_count_frame(&stats, (screen_->is_gpu ? drawn : shown) - now, shown);
        show_cursor();
        // Keys and clicks take a frame each, so those that wait do not wait for the display too.
        if (SDL_HasEvents(SDL_KEYDOWN, SDL_TEXTINPUT) == SDL_FALSE) {
            sil_wait_for_frame(screen_, &due);
        }
    }
    if (options.stats) {
        sil_print_frame_stats(&stats, screen_->is_gpu ? "gpu" : "cpu", stdout);
    }
    return true;
}

} // namespace studio
