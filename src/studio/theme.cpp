#include "studio/theme.hpp"

#include <initializer_list>

extern "C" {
#include "window/hud/font_data.h"
}

namespace studio::theme {
namespace {

enum Font { REGULAR, BOLD, SMALL };

void add_font(const unsigned char *bytes, int size, float height, float scale) {
    // Latin, Greek and Cyrillic for names; then dashes, quotes, dots and arrows.
    static const ImWchar ranges[] = {0x20,   0x17F,  0x391,  0x3C9,  0x400, 0x45F,
                                     0x2013, 0x2026, 0x2190, 0x2193, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 1;
    size_font(config, height, scale);
    config.RasterizerMultiply = 1.15F;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char *>(bytes), size,
                                               config.SizePixels, &config, ranges);
}

void paint(ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) {
        ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    }
}

void set_colors() {
    paint(bright, {ImGuiCol_Text});
    paint(quiet, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    paint(raised,
          {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
    paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_ResizeGrip});
    paint(line, {ImGuiCol_Border, ImGuiCol_Separator});
    paint(control, {ImGuiCol_FrameBg, ImGuiCol_Button});
    paint(hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                    ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
    paint(IM_COL32(43, 72, 102, 255),
          {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive});
    paint(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                   ImGuiCol_PlotHistogram, ImGuiCol_PlotLines});
    paint(faded(accent, 90), {ImGuiCol_TextSelectedBg});
    paint(faded(well, 150), {ImGuiCol_ModalWindowDimBg});
    derive_colors(ImGui::GetStyle().Colors);
}

} // namespace

void apply(float scale) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplayFramebufferScale = {scale, scale};
    clear_fonts(scale);
    io.Fonts->Flags |= ImFontAtlasFlags_NoBakedLines | ImFontAtlasFlags_NoMouseCursors;
    add_font(sil_font_regular, sil_font_regular_size, 16, scale);
    add_font(sil_font_bold, sil_font_bold_size, 16, scale);
    add_font(sil_font_regular, sil_font_regular_size, 14, scale);

    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {4, 4};
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
    style.WindowBorderSize = style.PopupBorderSize = 1;
    style.ScrollbarSize = 10;
    style.WindowTitleAlign = {0.5F, 0.5F};
    style.DisabledAlpha = 0.4F;
    style.AntiAliasedLinesUseTex = false;
    set_colors();
}

ImFont *bold() {
    return ImGui::GetIO().Fonts->Fonts[BOLD];
}

ImFont *small() {
    return ImGui::GetIO().Fonts->Fonts[SMALL];
}

} // namespace studio::theme
