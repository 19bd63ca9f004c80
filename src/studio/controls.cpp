#include "studio/controls.hpp"

#include <cmath>
#include <cstdio>
#include <initializer_list>

namespace studio {
namespace {

// Draws about a centre, mirrored by `flip`.
struct Pen {
    ImVec2 centre, flip;
    ImU32 color;

    void trace(std::initializer_list<ImVec2> points) const {
        for (const ImVec2 &point : points) {
            ImGui::GetWindowDrawList()->PathLineTo(centre + point * flip);
        }
    }
    void stroke(std::initializer_list<ImVec2> points, ImDrawFlags flags = 0) const {
        trace(points);
        stroke_path(color, 1.5F, flags);
    }
    void fill(std::initializer_list<ImVec2> points) const {
        trace(points);
        ImGui::GetWindowDrawList()->PathFillConvex(color);
    }
};

void draw_icon(Icon icon, ImVec2 centre, ImU32 color) {
    const bool is_mirrored = icon == Icon::back || icon == Icon::redo;
    const Pen pen = {
        centre, {is_mirrored ? -1.0F : 1.0F, icon == Icon::down ? -1.0F : 1.0F}, color};
    switch (icon) {
    case Icon::play:
        return pen.fill({{-4, -6}, {6, 0}, {-4, 6}});
    case Icon::pause:
        pen.fill({{-5, -6}, {-1, -6}, {-1, 6}, {-5, 6}});
        return pen.fill({{1, -6}, {5, -6}, {5, 6}, {1, 6}});
    case Icon::start:
        pen.fill({{-5, -5}, {-3, -5}, {-3, 5}, {-5, 5}});
        return pen.fill({{5, -5}, {5, 5}, {-3, 0}});
    case Icon::back:
    case Icon::forward:
        return pen.stroke({{-2, -5}, {3, 0}, {-2, 5}});
    case Icon::up:
    case Icon::down:
        pen.stroke({{0, 6}, {0, -5}});
        return pen.stroke({{-4, -1}, {0, -5}, {4, -1}});
    case Icon::loop:
        pen.stroke({{-6, 1}, {-6, -2}, {-4, -4}, {3, -4}});
        pen.fill({{2, -7}, {7, -4}, {2, -1}});
        pen.stroke({{6, -1}, {6, 2}, {4, 4}, {-3, 4}});
        return pen.fill({{-2, 7}, {-7, 4}, {-2, 1}});
    case Icon::add:
        pen.stroke({{-6, 0}, {6, 0}});
        return pen.stroke({{0, -6}, {0, 6}});
    case Icon::copy:
        pen.stroke({{-6, 3}, {-6, -6}, {3, -6}});
        return pen.stroke({{-2, -2}, {6, -2}, {6, 6}, {-2, 6}}, ImDrawFlags_Closed);
    case Icon::remove:
        pen.stroke({{-6, -4}, {6, -4}});
        pen.stroke({{-2, -6}, {2, -6}});
        return pen.stroke({{-4, -4}, {-3.5F, 6}, {3.5F, 6}, {4, -4}});
    case Icon::undo:
    case Icon::redo:
        pen.stroke({{-2, -6}, {-6, -2}, {-2, 2}});
        return pen.stroke({{-6, -2}, {2, -2}, {5, -1}, {6, 2}, {5, 5}, {2, 6}, {0, 6}});
    }
}

} // namespace

bool wants_explanation() {
    return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive() &&
           (ImGui::GetHoveredID() == 0 || GImGui->HoveredIdNotActiveTimer > 0.4F);
}

void explain(const char *text) {
    if (wants_explanation()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(320);
        ImGui::TextUnformatted(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool icon_button(const char *id, Icon icon, const char *help, bool is_enabled, bool is_lit) {
    ImGui::BeginDisabled(!is_enabled);
    ImGui::PushID(id);
    ImGui::PushStyleColor(ImGuiCol_Button, is_lit ? theme::faded(theme::accent, 45) : 0);
    const bool is_pressed = ImGui::Button("", {26, ImGui::GetFrameHeight()});
    ImGui::PopStyleColor();
    ImGui::PopID();
    draw_icon(icon, ImFloor((ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) / 2),
              ImGui::GetColorU32(is_lit ? theme::accent : theme::plain));
    ImGui::EndDisabled();
    explain(help);
    return is_pressed;
}

bool main_button(const char *label, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Button, theme::accent);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, IM_COL32(146, 211, 255, 255));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, theme::bright);
    ImGui::PushStyleColor(ImGuiCol_Text, theme::well);
    push_font(theme::bold());
    const bool is_pressed = ImGui::Button(label, size);
    ImGui::PopFont();
    ImGui::PopStyleColor(4);
    return is_pressed;
}

bool toggle_button(const char *label, bool is_on, ImU32 color, ImVec2 size) {
    // Opaque, since some lie over the picture, which may be white.
    const auto tint = [color](ImU32 base) {
        return ImAlphaBlendColors(base, theme::faded(color, 40));
    };
    ImGui::PushStyleColor(ImGuiCol_Button, is_on ? tint(theme::control) : theme::control);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_on ? tint(theme::hovered) : theme::hovered);
    ImGui::PushStyleColor(ImGuiCol_Text, is_on ? color : theme::quiet);
    const bool is_pressed = ImGui::Button(label, size);
    ImGui::PopStyleColor(3);
    return is_pressed;
}

bool choose(const char *id, int *choice, const char *const *labels, int count) {
    const int before = *choice;
    const float gap = 2;
    const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap;
    ImGui::PushID(id);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            ImGui::SameLine(0, gap);
        }
        if (toggle_button(labels[i], i == before, theme::accent, {width, 0})) {
            *choice = i;
        }
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
    return *choice != before;
}

Change edit_number(const char *id, double *value, const NumberStyle &style) {
    const ImGuiID item = ImGui::GetID(id);
    const bool is_dragged = ImGui::GetActiveID() == item && !ImGui::TempInputIsActive(item);
    const double speed = std::isfinite(*value) ? ImMax(style.step, std::fabs(*value) / 200) : 0;
    const char *const digits = style.is_whole   ? "%.0f"
                               : !is_dragged    ? "%g"
                               : speed >= 0.5   ? "%.0f"
                               : speed >= 0.05  ? "%.1f"
                               : speed >= 0.005 ? "%.2f"
                                                : "%.3f";
    char format[64];
    std::snprintf(format, sizeof format, "%s%s%s%s", style.prefix, digits,
                  style.unit[0] != '\0' ? " " : "", style.unit);
    const bool has_changed = ImGui::DragScalar(
        id, ImGuiDataType_Double, value, static_cast<float>(speed), &style.min, &style.max, format);
    if (ImGui::IsItemHovered() && !ImGui::TempInputIsActive(item)) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    return !has_changed ? Change::none : is_dragged ? Change::dragged : Change::typed;
}

Change edit_float(const char *id, float *value, const NumberStyle &style) {
    double wide = static_cast<double>(*value);
    const Change change = edit_number(id, &wide, style);
    if (change != Change::none) {
        *value = static_cast<float>(wide);
    }
    return change;
}

int edit_floats(float *const *values, const char *const *prefixes, int count, NumberStyle style,
                float width) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    int changed = -1;
    style.unit = "";
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::PushID(i);
        ImGui::SetNextItemWidth((width + gap) / static_cast<float>(count) - gap);
        style.prefix = prefixes[i];
        changed = edit_float("##number", values[i], style) != Change::none ? i : changed;
        ImGui::PopID();
    }
    return changed;
}

void start_row(const char *label, ImU32 color) {
    const float label_width = 124;
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor(color), "%s", label);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + label_width);
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void wrapped_text(ImU32 color, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void heading(const char *text) {
    push_font(theme::bold());
    ImGui::TextWrapped("%s", text);
    ImGui::PopFont();
}

void begin_panel(const char *id, const ImRect &place, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(place.Min);
    ImGui::SetNextWindowSize(place.GetSize());
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(2);
}

bool begin_text_combo(const char *id, const char *text) {
    ImDrawList *const list = ImGui::GetWindowDrawList();
    const ImVec2 start = ImGui::GetCursorScreenPos() + ImGui::GetStyle().FramePadding;
    const float height = ImGui::GetFrameHeight();
    const ImVec4 clip(start.x, start.y,
                      ImGui::GetCursorScreenPos().x + ImGui::CalcItemWidth() - height,
                      start.y + height);
    const bool is_open = ImGui::BeginCombo(id, nullptr);
    list->AddText(nullptr, 0, start, ImGui::GetColorU32(ImGuiCol_Text), text, nullptr, 0, &clip);
    return is_open;
}

bool select_text(const char *text, bool is_selected) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const bool is_chosen = ImGui::Selectable("##text", is_selected);
    ImGui::GetWindowDrawList()->AddText(start, ImGui::GetColorU32(ImGuiCol_Text), text);
    return is_chosen;
}

bool begin_menu(const char *label) {
    ImGui::PushStyleColor(ImGuiCol_Button, 0);
    if (ImGui::Button(label)) {
        ImGui::OpenPopup(label);
    }
    ImGui::PopStyleColor();
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + 4});
    ImGui::SameLine(0, 2);
    return ImGui::BeginPopup(label);
}

void place_dialogue(float width) {
    ImGui::SetNextWindowPos(ImFloor(ImGui::GetIO().DisplaySize / 2), ImGuiCond_Always,
                            {0.5F, 0.5F});
    ImGui::SetNextWindowSize({width, 0});
}

} // namespace studio
