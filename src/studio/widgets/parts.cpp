#include "studio/widgets/parts.h"

#include <algorithm>
#include <cmath>

namespace {

float stroke() {
    return std::max(1.0F, ImGui::GetFontSize() / 11);
}

void draw_ease(sil_ease ease, ImU32 ink) {
    const sil_item_box button = sil_last_item_box();
    const sil_item_box icon = {button.at(0.26F, 0.28F), button.at(0.74F, 0.72F)};
    ImDrawList *list = ImGui::GetWindowDrawList();
    if (ease == SIL_EASE_STEP) {
        for (const ImVec2 corner : {icon.at(0, 1), icon.at(1, 1), icon.at(1, 0)}) {
            list->PathLineTo(corner);
        }
    } else {
        for (int i = 0; i <= 10; i++) {
            const float t = static_cast<float>(i) / 10;
            list->PathLineTo(icon.at(t, 1 - sil_eased(ease, t)));
        }
    }
    studio::stroke_path(ink, stroke());
}

} // namespace

sil_item_box sil_last_item_box() {
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

int sil_get_selection(int count) {
    return std::max(0, std::min(ImGui::GetStateStorage()->GetInt(ImGui::GetID("key")), count - 1));
}

void sil_set_selection(int index) {
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("key"), index);
}

bool sil_delete_pressed() {
    const bool is_meant =
        ImGui::IsItemHovered() || (ImGui::IsItemFocused() && !ImGui::IsAnyItemHovered());
    if (is_meant) {
        GImGui->WantCaptureKeyboardNextFrame = 1;
    }
    return is_meant && !ImGui::IsAnyItemActive() && ImGui::IsKeyPressed(ImGuiKey_Delete, false);
}

bool sil_icon_button(const char *id, const char *tip, bool on, bool enabled, ImU32 *ink) {
    const float side = ImGui::GetFrameHeight();
    const bool clicked = ImGui::InvisibleButton(id, {side, side});
    const bool hovered = ImGui::IsItemHovered();
    const sil_item_box box = sil_last_item_box();
    const bool lit = on && enabled;
    ImGui::GetWindowDrawList()->AddRectFilled(
        box.min, box.max,
        lit ? ImGui::GetColorU32(ImGuiCol_CheckMark, 0.22F)
            : ImGui::GetColorU32(hovered && enabled ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg),
        ImGui::GetStyle().FrameRounding);
    *ink = enabled ? ImGui::GetColorU32(lit ? ImGuiCol_CheckMark : ImGuiCol_Text, lit ? 1 : 0.8F)
                   : ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.5F);
    if (hovered) {
        ImGui::SetTooltip("%s", tip);
    }
    return clicked && enabled;
}

bool sil_remove_button(const char *tip, bool enabled) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                         ImGui::GetFrameHeight());
    ImU32 ink = 0;
    const bool clicked = sil_icon_button("remove", tip, false, enabled, &ink);
    const sil_item_box box = sil_last_item_box();
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(box.at(0.28F, 0.31F), box.at(0.72F, 0.37F), ink);
    list->AddRectFilled(box.at(0.42F, 0.25F), box.at(0.58F, 0.32F), ink);
    list->AddQuadFilled(box.at(0.33F, 0.42F), box.at(0.67F, 0.42F), box.at(0.63F, 0.75F),
                        box.at(0.37F, 0.75F), ink);
    return clicked;
}

bool sil_edit_ease(sil_keys *keys, int selected) {
    static const char *const tips[] = {
        "Linear: at an even pace to the next key", "Step: hold until the next key",
        "Ease in: slowly at first", "Ease out: slowly at the end", "Smooth: slowly at both ends"};
    const bool has_next = selected + 1 < keys->count;
    sil_ease &chosen = keys->keys[selected].ease;
    bool has_changed = false;
    for (int index = 0; index < IM_ARRAYSIZE(tips); index++) {
        const auto ease = static_cast<sil_ease>(index);
        if (index > 0) {
            ImGui::SameLine(0, 2);
        }
        ImU32 ink = 0;
        if (sil_icon_button(sil_ease_names()[index],
                            has_next ? tips[index] : "The last key has no next one to ease to",
                            ease == chosen, has_next, &ink) &&
            ease != chosen) {
            chosen = ease;
            has_changed = true;
        }
        draw_ease(ease, ink);
    }
    return has_changed;
}

bool sil_edit_key_age(sil_keys *keys, int *selected, float width) {
    // A click may just have selected another key, for this box and for those that follow it.
    studio::forget_last_typed_text();
    float percent = 100 * keys->keys[*selected].u;
    ImGui::SetNextItemWidth(width);
    const bool has_changed =
        ImGui::DragFloat("##age", &percent, 0.4F, 0, 100, "Age  %.4g%%",
                         ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
    if (has_changed) {
        const float precision = ImGui::IsMouseDown(ImGuiMouseButton_Left) ? 0.01F : 1e-6F;
        *selected = sil_move_key(keys, *selected, sil_round_short(percent / 100, precision));
    } else if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        ImGui::SetTooltip("The key's place in the life (%%). Double-click to type");
    }
    return has_changed;
}

float sil_column_width(int count) {
    const auto columns = static_cast<float>(count);
    const float gaps = (columns - 1) * ImGui::GetStyle().ItemInnerSpacing.x;
    return std::max(1.0F, std::floor((ImGui::GetContentRegionAvail().x - gaps) / columns));
}

void sil_draw_plus(ImVec2 centre, float radius, ImU32 color) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const float x = std::round(centre.x);
    const float y = std::round(centre.y);
    const float arm = std::round(radius);
    list->AddRectFilled({x - arm, y - 1}, {x + arm, y + 1}, color);
    list->AddRectFilled({x - 1, y - arm}, {x + 1, y + arm}, color);
}
