#include "studio/lab/parts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdio>

extern "C" {
#include "studio/lab/scale.h"
}

namespace studio::lab {
namespace {

constexpr float box_width = 64;

double raised(double value, double power) {
    return std::copysign(std::pow(std::fabs(value), power), value);
}

ImVec2 size_of(const std::string &text) {
    push_font(theme::small());
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    ImGui::PopFont();
    return size;
}

bool drag_track(double *value, const Range &range, float width) {
    const double low = raised(range.least, 1 / range.power);
    const double high = raised(range.most, 1 / range.power);
    ImGui::InvisibleButton("track", {ImMax(width, 20.0F), ImGui::GetFrameHeight()});
    const float left = ImGui::GetItemRectMin().x + 6;
    const float length = ImGui::GetItemRectMax().x - 6 - left;
    const float y = ImFloor(ImGui::GetItemRectMin().y + ImGui::GetFrameHeight() / 2);
    const auto x_of = [&](double at) {
        const double share = (raised(at, 1 / range.power) - low) / (high - low);
        return left + length * static_cast<float>(ImClamp(share, 0.0, 1.0));
    };
    const double before = *value;
    if (ImGui::IsItemActive()) {
        const float x = ImGui::GetMousePos().x;
        const auto share = static_cast<double>(ImSaturate((x - left) / length));
        const bool is_at_zero = range.least < 0 && std::fabs(x - x_of(0)) < 3;
        const double exact = is_at_zero ? 0 : raised(low + (high - low) * share, range.power);
        *value = sil_round_to_digits(exact, range.digits);
    }
    ImDrawList *const list = ImGui::GetWindowDrawList();
    const float knob = x_of(*value);
    const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    list->AddRectFilled({left, y - 2}, {left + length, y + 2}, theme::hovered, 2);
    list->AddRectFilled({ImMin(x_of(0), knob), y - 2}, {ImMax(x_of(0), knob), y + 2},
                        ImGui::GetColorU32(theme::accent));
    list->AddCircleFilled({knob, y}, 6, ImGui::GetColorU32(is_lit ? theme::bright : theme::plain));
    return *value != before;
}

// A typed number is taken only once it is complete, or typing 0.5 would first set 0.
bool type_number(double *value) {
    ImGuiStorage *const storage = ImGui::GetStateStorage();
    const ImGuiID halves[2] = {ImGui::GetID("low"), ImGui::GetID("high")};
    double shown = *value;
    if (ImGui::InputDouble("##number", &shown, 0, 0, "%.4g")) {
        const auto words = std::bit_cast<std::array<int, 2>>(shown);
        storage->SetInt(halves[0], words[0]);
        storage->SetInt(halves[1], words[1]);
    }
    if (!ImGui::IsItemDeactivatedAfterEdit()) {
        return false;
    }
    *value =
        std::bit_cast<double>(std::array{storage->GetInt(halves[0]), storage->GetInt(halves[1])});
    return true;
}

} // namespace

std::string number(double value, int digits) {
    char text[40];
    std::snprintf(text, sizeof text, "%.*g", ImMax(digits, 6), sil_round_to_digits(value, digits));
    return text;
}

ImU32 probe_color(size_t index) {
    static const ImU32 colors[] = {theme::accent,
                                   theme::warm,
                                   IM_COL32(255, 138, 196, 255),
                                   IM_COL32(176, 226, 104, 255),
                                   IM_COL32(186, 160, 255, 255),
                                   theme::bright};
    return colors[index % std::size(colors)];
}

ImU32 species_color(const sil_species &species) {
    const sil_color color = species.color;
    const float lift = ImMax(0.45F - (0.3F * color.r + 0.6F * color.g + 0.1F * color.b), 0.0F);
    return ImGui::ColorConvertFloat4ToU32({color.r + lift, color.g + lift, color.b + lift, 1});
}

float put_text(ImVec2 at, ImVec2 anchor, ImU32 color, const std::string &text) {
    const ImVec2 size = size_of(text);
    ImGui::GetWindowDrawList()->AddText(theme::small(), size.y, ImFloor(at - size * anchor), color,
                                        text.c_str());
    return size.x;
}

void put_tag(ImVec2 at, ImVec2 anchor, ImU32 color, const std::string &text) {
    const ImVec2 margin = {5, 2};
    const ImVec2 size = size_of(text) + margin * 2;
    const ImVec2 corner = ImFloor(at - size * anchor);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, theme::faded(theme::well, 215),
                                              4);
    put_text(corner + margin, {}, color, text);
}

void draw_source_mark(ImVec2 at, sil_paint paint, ImU32 color) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddCircleFilled(at, 7.5F, theme::faded(theme::well, 200));
    list->AddCircle(at, 7.5F, color, 0, 1.5F);
    const auto bar = [&](ImVec2 centre, ImVec2 half) {
        list->AddRectFilled(ImFloor(at) + centre - half, ImFloor(at) + centre + half, color);
    };
    if (paint == SIL_PAINT_HOLD) {
        bar({0, -2}, {4, 1});
        bar({0, 2}, {4, 1});
    } else {
        bar({}, {4, 1});
    }
    if (paint == SIL_PAINT_ADD) {
        bar({}, {1, 4});
    }
}

void draw_emitter_mark(ImVec2 at) {
    constexpr ImU32 color = IM_COL32(255, 222, 190, 255);
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddNgonFilled(at, 10, theme::faded(theme::well, 200), 4);
    list->AddNgon(at, 10, color, 4, 1.5F);
    list->AddCircleFilled(at, 2.5F, color);
}

void draw_probe_mark(ImVec2 at, ImU32 color) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddCircle(at, 6, theme::well, 0, 4);
    list->AddCircle(at, 6, color, 0, 2);
    list->AddCircleFilled(at, 1.5F, color);
}

void section(const char *title) {
    if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y) {
        ImGui::Dummy({0, 3});
    }
    heading(title);
}

bool type_text(const char *id, const char *hint, char *text, size_t capacity) {
    static std::string typed; // Only one box is typed in at a time.
    if (ImGui::InputTextWithHint(id, hint, text, capacity, ImGuiInputTextFlags_AutoSelectAll) ||
        ImGui::IsItemActive()) {
        typed = text;
    }
    if (!ImGui::IsItemDeactivatedAfterEdit() || ImGui::IsKeyDown(ImGuiKey_Escape)) {
        return false;
    }
    // With zeros to the end, since setups are compared byte by byte.
    std::fill_n(text, capacity, '\0');
    typed.copy(text, capacity - 1);
    return true;
}

bool number_box(double *value) {
    ImGui::SetNextItemWidth(box_width);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {5, ImGui::GetStyle().FramePadding.y});
    const bool has_changed = type_number(value);
    ImGui::PopStyleVar();
    return has_changed;
}

bool show_uneven_diffusion() {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor(theme::plain), "Diffusion");
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + 92);
    const bool is_pressed = ImGui::Button("Uneven: make it even", {-FLT_MIN, 0});
    explain("It differs from cell to cell, and is slower where the picture is hatched. This gives "
            "every cell its highest value");
    return is_pressed;
}

bool slider(const char *label, double *value, const Range &range, const char *help) {
    const float left = ImGui::GetCursorPosX();
    const float width = ImGui::GetContentRegionAvail().x;
    const float label_width = width > 240 ? 88 : 44;
    ImGui::PushID(label);
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor(theme::plain), "%s", label);
    explain(help);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + label_width);
    bool has_changed = drag_track(value, range, width - label_width - box_width - 4);
    explain(help);
    ImGui::SameLine(0, 4);
    has_changed |= number_box(value);
    ImGui::EndGroup();
    ImGui::PopID();
    return has_changed;
}

} // namespace studio::lab
