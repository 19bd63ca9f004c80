#include "studio/tool.hpp"

#include <cstdio>
#include <cstdlib>
#include <new>
#include <utility>

#include "platform/interrupts.h"
#include "studio/controls.hpp"
#include "studio/theme.hpp"

extern "C" {
#include "core/error.h"
#include "studio/mesh.h"
#include "window/input.h"
}

namespace studio {
namespace {

constexpr int settling_frames = 4;

static_assert(sizeof(ImDrawVert) == sizeof(sil_mesh_vertex) && sizeof(ImDrawIdx) == 2);

constexpr size_t reserve_size = 8 << 20;

// Neither C++'s handler for a failed allocation nor its caller can be given a context.
void *reserve;

void spend_reserve() {
    if (reserve == nullptr) {
        std::fputs("sillage: out of memory\n", stderr);
        std::_Exit(EXIT_FAILURE);
    }
    std::free(std::exchange(reserve, nullptr));
}

void *allocate(size_t size, void *) {
    void *block = std::malloc(size + 1);
    for (; block == nullptr; block = std::malloc(size + 1)) {
        spend_reserve();
    }
    return block;
}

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

void set_memory_aside() {
    reserve = std::malloc(reserve_size);
    std::set_new_handler(spend_reserve);
    ImGui::SetAllocatorFunctions(allocate, [](void *block, void *) { std::free(block); });
}

Tool::Tool(sil_renderer *window_renderer) : sil_screen{&screen_calls, window_renderer} {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    // Cmd arrives as Ctrl, which ImGui's own way for macOS would undo.
    io.ConfigMacOSXBehaviors = false;
    use_clipboard<get_clipboard, set_clipboard>();
    prepare_input(io);
    renderer->calls->drop_textures(renderer);
    SDL_SetWindowMinimumSize(renderer->window, 900, 560);
    SDL_StartTextInput();
    // SDL would report an interrupt as a click on the close button, which waits for an answer.
    sil_start_noting_interrupts();
}

Tool::~Tool() {
    sil_stop_noting_interrupts();
    SDL_StopTextInput();
    SDL_SetWindowMinimumSize(renderer->window, 1, 1);
    renderer->calls->drop_textures(renderer);
    for (SDL_Cursor *cursor : cursors_) {
        SDL_FreeCursor(cursor);
    }
    SDL_free(dropped_);
    SDL_free(ImGui::GetIO().UserData);
    ImGui::DestroyContext();
    std::set_new_handler(nullptr);
    std::free(std::exchange(reserve, nullptr));
}

// False if the event needs a frame to itself: ImGui sees states, and would miss a quick tap.
bool Tool::take_event(const SDL_Event &event) {
    frames_owed_ = settling_frames + 1;
    switch (event.type) {
    case SDL_QUIT:
        input_.asks_to_close = true;
        return false;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(event.key, input_);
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
        input_.dropped_file = event.type == SDL_DROPFILE ? dropped_ : nullptr;
        return false;
    default:
        return true;
    }
}

void Tool::show_cursor() {
    const SDL_SystemCursor wanted = shape_of(ImGui::GetMouseCursor());
    if (cursors_[wanted] == nullptr) {
        cursors_[wanted] = SDL_CreateSystemCursor(wanted);
    }
    if (cursors_[wanted] != nullptr && cursors_[wanted] != SDL_GetCursor()) {
        SDL_SetCursor(cursors_[wanted]);
    }
}

bool Tool::draw(sil_window_size size, sil_error *error) {
    const float scale = static_cast<float>(size.pixels_wide) / static_cast<float>(size.units_wide);
    if (SDL_fabsf(scale - std::exchange(scale_, scale)) > 0.01F) {
        theme::apply(scale);
    }
    update_font_textures();
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.units_wide), static_cast<float>(size.units_high)};
    io.DeltaTime = SDL_max(static_cast<float>(input_.seconds), 1e-4F);
    Frame frame = {.picture = {.width = size.pixels_wide, .height = size.pixels_high},
                   .scale = scale};
    ImGui::NewFrame();
    build(std::exchange(input_, {}), frame);
    ImGui::Render();
    frames_owed_ = SDL_max(frames_owed_ - 1, 0);
    is_idle = !frame.is_moving && frames_owed_ == 0;
    is_finished = frame.is_finished || sil_was_interrupted();
    if (frame.has_new_sprites) {
        renderer->calls->drop_textures(renderer);
    }
    sil_ink ink;
    if (!renderer->calls->draw(renderer, frame.sprites, &frame.picture, &ink, error)) {
        return false;
    }
    paint_panels(ink, scale);
    return renderer->calls->finish(renderer, error) &&
           (reserve != nullptr || SIL_FAIL_MEMORY(error, "out of memory"));
}

const sil_screen_calls Tool::screen_calls = {
    .take_event =
        [](sil_screen *screen, const SDL_Event *event) {
            return static_cast<Tool *>(screen)->take_event(*event);
        },
    // A minimised tool still has frames, in which it watches its file and copies unsaved work.
    .update =
        [](sil_screen *screen, int64_t elapsed, bool) {
            static_cast<Tool *>(screen)->input_.seconds = static_cast<double>(elapsed) / SIL_SECOND;
            return true;
        },
    .draw = [](sil_screen *screen, sil_window_size size, const sil_frame_stats *,
               sil_error *error) { return static_cast<Tool *>(screen)->draw(size, error); },
    .after_drawing = [](sil_screen *screen) { static_cast<Tool *>(screen)->show_cursor(); },
    .close =
        [](sil_screen *screen, bool, sil_error *) {
            delete static_cast<Tool *>(screen);
            return true;
        }};

} // namespace studio
