// Dear ImGui, with all that differs between its versions 1.86 and 1.92. The panels include this and
// not ImGui's own headers. They use no backend and no obsolete function, since packages lack them.
#ifndef SIL_STUDIO_IMGUI_VERSIONS_HPP
#define SIL_STUDIO_IMGUI_VERSIONS_HPP

#include <cstdint>

#ifndef IMGUI_DEFINE_MATH_OPERATORS
#define IMGUI_DEFINE_MATH_OPERATORS
#endif
#include <imgui.h>
#include <imgui_internal.h>

#include "sillage/base.h"

namespace studio {

// ---- Input. Until 1.87 it is a state to set, and from then on a queue of events.

#if IMGUI_VERSION_NUM < 18700
// Each key is its own index, so that ImGui::IsKeyPressed takes an ImGuiKey in every version.
inline void prepare_input(ImGuiIO &io) {
    for (int key = 0; key < ImGuiKey_COUNT; key++) {
        io.KeyMap[key] = key;
    }
}
inline void send_key(ImGuiKey key, bool is_down) {
    ImGui::GetIO().KeysDown[key] = is_down;
}
inline void send_modifiers(bool ctrl, bool shift, bool alt) {
    ImGuiIO &io = ImGui::GetIO();
    io.KeyCtrl = ctrl;
    io.KeyShift = shift;
    io.KeyAlt = alt;
}
inline void send_pointer(ImVec2 place) {
    ImGui::GetIO().MousePos = place;
}
inline void send_button(ImGuiMouseButton button, bool is_down) {
    ImGui::GetIO().MouseDown[button] = is_down;
}
inline void send_wheel(float turns) {
    ImGui::GetIO().MouseWheel += turns;
}
#else
// A tool gives each press a frame of its own, and its shortcuts must not overtake ImGui's keys.
inline void prepare_input(ImGuiIO &io) {
    io.ConfigInputTrickleEventQueue = false;
}
inline void send_key(ImGuiKey key, bool is_down) {
    ImGui::GetIO().AddKeyEvent(key, is_down);
}
inline void send_modifiers(bool ctrl, bool shift, bool alt) {
#if IMGUI_VERSION_NUM < 18900
    const ImGuiKey keys[] = {ImGuiKey_ModCtrl, ImGuiKey_ModShift, ImGuiKey_ModAlt};
#else
    const ImGuiKey keys[] = {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt};
#endif
    send_key(keys[0], ctrl);
    send_key(keys[1], shift);
    send_key(keys[2], alt);
}
inline void send_pointer(ImVec2 place) {
    ImGui::GetIO().AddMousePosEvent(place.x, place.y);
}
inline void send_button(ImGuiMouseButton button, bool is_down) {
    ImGui::GetIO().AddMouseButtonEvent(button, is_down);
}
inline void send_wheel(float turns) {
    ImGui::GetIO().AddMouseWheelEvent(0, turns);
}
#endif

// From 1.89.5, a box that is left by a click elsewhere writes its text once more. Call this before
// a box whose subject that click may have changed.
inline void forget_last_typed_text() {
#if IMGUI_VERSION_NUM >= 18950
    GImGui->InputTextDeactivatedState.ID = 0;
#endif
}

template <const char *(*get)(), void (*set)(const char *)> void use_clipboard() {
#if IMGUI_VERSION_NUM < 19110
    ImGui::GetIO().GetClipboardTextFn = [](void *) { return get(); };
    ImGui::GetIO().SetClipboardTextFn = [](void *, const char *text) { set(text); };
#else
    ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
    platform.Platform_GetClipboardTextFn = [](ImGuiContext *) { return get(); };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext *, const char *text) { set(text); };
#endif
}

// ---- Fonts and textures. From 1.92 ImGui draws each glyph when it is first needed.

// The image must last until the frame has been drawn.
inline ImTextureID texture_of(const sil_image *image) {
    // A pointer until 1.91.4, and an integer from then on.
    return (ImTextureID) reinterpret_cast<uintptr_t>(image); // NOLINT
}

#if IMGUI_VERSION_NUM < 19200
// The fonts are made at the size of the pixels, and scaled back to units.
inline void clear_fonts(float scale) {
    ImGui::GetIO().Fonts->Clear();
    ImGui::GetIO().FontGlobalScale = 1 / scale;
}
inline void size_font(ImFontConfig &config, float height, float scale) {
    config.SizePixels = height * scale;
    config.PixelSnapH = true;
}
inline void push_font(ImFont *font) {
    ImGui::PushFont(font);
}
// Before each frame.
inline void update_font_textures() {
    unsigned char *pixels = nullptr;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, nullptr, nullptr);
}
inline sil_image image_of(const ImDrawCmd &command) {
    const ImFontAtlas *const atlas = ImGui::GetIO().Fonts;
    return command.TextureId != atlas->TexID
               ? *(const sil_image *)(uintptr_t)command.TextureId // NOLINT
               : sil_image{atlas->TexWidth, atlas->TexHeight,
                           reinterpret_cast<const sil_rgba8 *>(atlas->TexPixelsRGBA32)};
}
#else
inline void clear_fonts(float) {
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    ImGui::GetIO().Fonts->ClearFonts();
}
// It would snap to whole units, which is too coarse where a unit has several pixels.
inline void size_font(ImFontConfig &config, float height, float scale) {
    config.SizePixels = height;
    config.PixelSnapH = scale <= 1;
}
inline void push_font(ImFont *font) {
    ImGui::PushFont(font, font->LegacySize);
}
// The panels are painted straight from ImGui's pixels, so there is nothing to upload.
inline void update_font_textures() {
    for (ImTextureData *const texture : ImGui::GetIO().Fonts->TexList) {
        if (texture->Status == ImTextureStatus_WantCreate ||
            texture->Status == ImTextureStatus_WantUpdates) {
            texture->SetStatus(ImTextureStatus_OK);
        }
    }
}
inline sil_image image_of(const ImDrawCmd &command) {
    const ImTextureData *const atlas = command.TexRef._TexData;
    return atlas == nullptr ? *(const sil_image *)(uintptr_t)command.TexRef._TexID // NOLINT
                            : sil_image{atlas->Width, atlas->Height,
                                        reinterpret_cast<const sil_rgba8 *>(atlas->Pixels)};
}
#endif

// ---- Drawing and style.

// 1.92.8 swapped the flags and the thickness.
#if IMGUI_VERSION_NUM < 19276
inline void stroke_path(ImU32 color, float thickness, ImDrawFlags flags = 0) {
    ImGui::GetWindowDrawList()->PathStroke(color, flags, thickness);
}
inline void stroke_rect(ImVec2 min, ImVec2 max, ImU32 color, float rounding, float thickness) {
    ImGui::GetWindowDrawList()->AddRect(min, max, color, rounding, 0, thickness);
}
#else
inline void stroke_path(ImU32 color, float thickness, ImDrawFlags flags = 0) {
    ImGui::GetWindowDrawList()->PathStroke(color, thickness, flags);
}
inline void stroke_rect(ImVec2 min, ImVec2 max, ImU32 color, float rounding, float thickness) {
    ImGui::GetWindowDrawList()->AddRect(min, max, color, rounding, thickness);
}
#endif

// A child window that has the style's padding but no border.
inline void begin_padded_child(const char *id, ImVec2 size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM < 19000
    ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
    ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#endif
}

// Gives the keyboard to the next item.
inline void focus_next_item() {
    ImGui::SetKeyboardFocusHere();
#if IMGUI_VERSION_NUM >= 19000 && IMGUI_VERSION_NUM < 19020
    // 1.90.1 drops the request if another window, even a child, had the keyboard last.
    GImGui->NavFocusScopeId = GImGui->CurrentFocusScopeId;
#endif
}

// Sets the colours that only some versions have from those that all have.
inline void derive_colors(ImVec4 *colors) {
#if IMGUI_VERSION_NUM < 19140
    colors[ImGuiCol_NavHighlight] = colors[ImGuiCol_CheckMark];
#else
    colors[ImGuiCol_NavCursor] = colors[ImGuiCol_CheckMark];
#endif
#if IMGUI_VERSION_NUM >= 19200
    colors[ImGuiCol_InputTextCursor] = colors[ImGuiCol_Text];
#endif
#if IMGUI_VERSION_NUM >= 19280
    colors[ImGuiCol_CheckboxSelectedBg] = colors[ImGuiCol_FrameBg];
#endif
}

} // namespace studio

#endif
