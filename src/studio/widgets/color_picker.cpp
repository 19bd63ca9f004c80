// A low, wide colour picker, and the drawing of colours that may be transparent.
#include "studio/widgets/parts.h"

#include <algorithm>
#include <cmath>

namespace {

struct hsv {
    float hue, saturation, value;
};

ImU32 packed(hsv color) {
    return ImColor::HSV(color.hue, color.saturation, color.value);
}

void set_rgb(hsv color, float rgb[3]) {
    ImGui::ColorConvertHSVtoRGB(color.hue, color.saturation, color.value, rgb[0], rgb[1], rgb[2]);
    for (int channel = 0; channel < 3; channel++) {
        rgb[channel] = sil_round_short(rgb[channel], 0.001F);
    }
}

// Grey has no hue and black no saturation, so the last pick holds while it gives this colour.
hsv recall_hsv(const float rgb[3]) {
    const ImGuiStorage *storage = ImGui::GetStateStorage();
    hsv color = {storage->GetFloat(ImGui::GetID("h")), storage->GetFloat(ImGui::GetID("s")),
                 storage->GetFloat(ImGui::GetID("v"))};
    float recalled[3];
    set_rgb(color, recalled);
    if (!std::equal(recalled, recalled + 3, rgb)) {
        ImGui::ColorConvertRGBtoHSV(rgb[0], rgb[1], rgb[2], color.hue, color.saturation,
                                    color.value);
    }
    return color;
}

void remember_hsv(hsv color) {
    ImGuiStorage *storage = ImGui::GetStateStorage();
    storage->SetFloat(ImGui::GetID("h"), color.hue);
    storage->SetFloat(ImGui::GetID("s"), color.saturation);
    storage->SetFloat(ImGui::GetID("v"), color.value);
}

// While it is held, sets `across` and `up`, each from 0 to 1 or null, to where the mouse is.
bool pad(const char *id, ImVec2 size, float *across, float *up) {
    ImGui::InvisibleButton(id, size);
    const sil_item_box box = sil_last_item_box();
    const ImVec2 mouse = ImGui::GetMousePos();
    bool changed = false;
    const auto set = [&](float *value, float share) {
        const float next = std::clamp(sil_round_short(share, 0.01F), 0.0F, 1.0F);
        if (value != nullptr && *value != next) {
            *value = next;
            changed = true;
        }
    };
    if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        set(across, (mouse.x - box.min.x) / box.width());
        set(up, (box.max.y - mouse.y) / box.height());
    }
    return changed;
}

void draw_knob(sil_item_box box, float across, float up, ImU32 color) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const float radius = 0.4F * ImGui::GetFontSize();
    const sil_item_box inner = {{box.min.x + radius, box.min.y + radius},
                                {box.max.x - radius, box.max.y - radius}};
    const ImVec2 place = box.at(across, 1 - up);
    const ImVec2 centre = {std::max(inner.min.x, std::min(place.x, inner.max.x)),
                           std::max(inner.min.y, std::min(place.y, inner.max.y))};
    list->AddCircleFilled(centre, radius + 1.2F, IM_COL32(0, 0, 0, 140), 20);
    list->AddCircleFilled(centre, radius, IM_COL32_WHITE, 20);
    list->AddCircleFilled(centre, radius - 2, color, 20);
}

void draw_shades(sil_item_box box, hsv color) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const ImU32 pure = packed({color.hue, 1, 1});
    list->AddRectFilledMultiColor(box.min, box.max, IM_COL32_WHITE, pure, pure, IM_COL32_WHITE);
    list->AddRectFilledMultiColor(box.min, box.max, 0, 0, IM_COL32_BLACK, IM_COL32_BLACK);
    sil_round_corners(box);
    draw_knob(box, color.saturation, color.value, packed(color));
}

void draw_hues(sil_item_box box, float hue) {
    for (int sixth = 0; sixth < 6; sixth++) {
        const float from = static_cast<float>(sixth) / 6;
        const float to = static_cast<float>(sixth + 1) / 6;
        const ImU32 left = packed({from, 1, 1});
        const ImU32 right = packed({to, 1, 1});
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(box.at(from, 0), box.at(to, 1), left,
                                                            right, right, left);
    }
    sil_round_corners(box);
    draw_knob(box, hue, 0.5F, packed({hue, 1, 1}));
}

void draw_alphas(sil_item_box box, ImU32 opaque, float alpha) {
    const ImU32 clear = opaque & ~IM_COL32_A_MASK;
    sil_draw_chequers(box);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(box.min, box.max, clear, opaque, opaque,
                                                        clear);
    sil_round_corners(box);
    draw_knob(box, alpha, 0.5F, opaque);
}

} // namespace

bool sil_pick_color(float rgba[4]) {
    const float em = ImGui::GetFontSize();
    const ImVec2 bar = {sil_column_width(1), std::round(0.9F * em)};
    hsv color = recall_hsv(rgba);
    bool has_changed =
        pad("shade", {bar.x, std::round(4.5F * em)}, &color.saturation, &color.value);
    draw_shades(sil_last_item_box(), color);
    has_changed |= pad("hue", bar, &color.hue, nullptr);
    draw_hues(sil_last_item_box(), color.hue);
    if (has_changed) {
        set_rgb(color, rgba);
        remember_hsv(color);
    }
    has_changed |= pad("alpha", bar, &rgba[3], nullptr);
    draw_alphas(sil_last_item_box(), packed(color), rgba[3]);
    return has_changed;
}

bool sil_edit_color_numbers(float rgba[4], float width) {
    char text[16];
    sil_write_hex_color(rgba, text);
    ImGui::SetNextItemWidth(width);
    const bool typed =
        ImGui::InputText("##hex", text, sizeof text,
                         ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CharsUppercase);
    float parsed[4] = {rgba[0], rgba[1], rgba[2], rgba[3]};
    const bool is_color = sil_read_hex_color(text, parsed);
    const bool has_changed = typed && !std::equal(parsed, parsed + 4, rgba);
    if (has_changed) {
        std::copy(parsed, parsed + 4, rgba);
    }
    if (ImGui::IsItemHovered() && (!ImGui::IsItemActive() || !is_color)) {
        ImGui::SetTooltip("The colour as #RRGGBB or #RRGGBBAA");
    }

    float percent = 100 * rgba[3];
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::SetNextItemWidth(width);
    const bool faded = ImGui::DragFloat("##opacity", &percent, 0.4F, 0, 100, "Alpha  %.0f%%",
                                        ImGuiSliderFlags_AlwaysClamp);
    if (faded) {
        rgba[3] = sil_round_short(percent / 100, 0.001F);
    }
    return has_changed || faded;
}

void sil_draw_chequers(sil_item_box box) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const float side = std::round(0.45F * ImGui::GetFontSize());
    list->AddRectFilled(box.min, box.max, IM_COL32(58, 58, 62, 255));
    for (int row = 0; static_cast<float>(row) * side < box.height(); row++) {
        for (int column = row % 2; static_cast<float>(column) * side < box.width(); column += 2) {
            const ImVec2 corner = {box.min.x + static_cast<float>(column) * side,
                                   box.min.y + static_cast<float>(row) * side};
            list->AddRectFilled(
                corner,
                {std::min(corner.x + side, box.max.x), std::min(corner.y + side, box.max.y)},
                IM_COL32(104, 104, 110, 255));
        }
    }
}

void sil_round_corners(sil_item_box box) {
    constexpr float width = 3;
    constexpr float out = width / 2 + 0.5F; // AddRect strokes half a pixel inside its corners.
    const bool in_popup =
        (ImGui::GetCurrentWindow()->RootWindow->Flags & ImGuiWindowFlags_Popup) != 0;
    ImVec4 paper = ImGui::GetStyleColorVec4(in_popup ? ImGuiCol_PopupBg : ImGuiCol_WindowBg);
    paper.w = 1;
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->PushClipRect(box.min, box.max, true);
    studio::stroke_rect({box.min.x - out, box.min.y - out}, {box.max.x + out, box.max.y + out},
                        ImGui::GetColorU32(paper), ImGui::GetStyle().FrameRounding + width / 2,
                        width);
    list->PopClipRect();
}

void sil_draw_swatch(sil_item_box box, const float rgba[4]) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const ImU32 color = sil_packed_color(rgba);
    sil_draw_chequers(box);
    list->AddRectFilled(box.min, box.max, color);
    list->AddRectFilled(box.min, box.at(0.5F, 1), color | IM_COL32_A_MASK);
}

ImU32 sil_packed_color(const float rgba[4]) {
    return ImGui::ColorConvertFloat4ToU32({rgba[0], rgba[1], rgba[2], rgba[3]});
}
