#include "studio/widgets/color_editors.h"

#include "studio/widgets/color_picker.h"

#include <algorithm>

namespace {

// Stays on the line if another swatch fits before `right`.
void flow(float right) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    if (ImGui::GetItemRectMax().x + gap + ImGui::GetFrameHeight() <= right) {
        ImGui::SameLine(0, gap);
    }
}

// Returns the colour to remove, or -1.
int choose_swatch(const sil_palette &palette, int *selected) {
    const float side = ImGui::GetFrameHeight();
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    int removed = -1;
    for (int i = 0; i < palette.count; i++) {
        ImGui::PushID(i);
        if (ImGui::InvisibleButton("swatch", {side, side})) {
            *selected = i;
        }
        if (ImGui::IsItemClicked(ImGuiMouseButton_Right) || sil_delete_pressed()) {
            removed = i;
        }
        ImGui::PopID();
        const sil_color color = palette.colors[i];
        const float rgba[] = {color.r, color.g, color.b, color.a};
        const sil_box box = sil_last_item_box();
        const sil_box well = {{box.min.x + 3, box.min.y + 3}, {box.max.x - 3, box.max.y - 3}};
        sil_draw_swatch(well, rgba);
        sil_round_corners(well);
        if (i == *selected || ImGui::IsItemHovered()) {
            studio::stroke_rect(
                box.min, box.max,
                ImGui::GetColorU32(i == *selected ? ImGuiCol_CheckMark : ImGuiCol_TextDisabled),
                ImGui::GetStyle().FrameRounding + 2, 1.5F);
        }
        flow(right);
    }
    return removed;
}

bool add_button(const sil_palette &palette) {
    const bool has_room = palette.count < SIL_MAX_PALETTE;
    ImU32 ink = 0;
    const bool clicked = sil_icon_button("add", has_room ? "Add a colour" : "The palette is full",
                                         false, has_room, &ink);
    sil_draw_plus(sil_last_item_box().at(0.5F, 0.5F), 0.33F * ImGui::GetFontSize(), ink);
    if (palette.count == 0) {
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("No colours");
    }
    return clicked;
}

sil_widget_edit edit_color(sil_color *color) {
    float rgba[] = {color->r, color->g, color->b, color->a};
    sil_widget_edit edit = sil_pick_color(rgba);
    edit |= sil_edit_color_numbers(rgba, sil_column_width(3));
    *color = {rgba[0], rgba[1], rgba[2], rgba[3]};
    return edit;
}

} // namespace

sil_widget_edit sil_edit_palette(const char *id, sil_palette *palette) {
    ImGui::PushID(id);
    ImGui::BeginGroup();
    sil_color *const colors = palette->colors;
    int selected = sil_get_selection(palette->count);
    sil_widget_edit edit;

    int removed = choose_swatch(*palette, &selected);
    if (add_button(*palette)) {
        colors[palette->count] = palette->count > 0 ? colors[selected] : sil_color{1, 1, 1, 1};
        selected = palette->count++;
        edit = SIL_WHOLE_EDIT;
    }
    if (palette->count > 0) {
        edit |= edit_color(&colors[selected]);
        if (sil_remove_button("Remove the colour (or right-click it)", true)) {
            removed = selected;
        }
    }
    if (removed >= 0) {
        std::copy(colors + removed + 1, colors + palette->count, colors + removed);
        colors[--palette->count] = {};
        selected -= selected > removed ? 1 : 0;
        edit = SIL_WHOLE_EDIT;
    }

    sil_set_selection(selected);
    ImGui::EndGroup();
    ImGui::PopID();
    return edit;
}
