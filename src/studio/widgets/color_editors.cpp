// A gradient, which is a curve of colours, and a palette.
#include "studio/widgets/editors.h"

#include "studio/widgets/parts.h"

#include <algorithm>
#include <cmath>

namespace {

// The bar, with a strip for the keys' markers under it.
struct gradient_bar {
    sil_item_box bar;
    float marker; // Half a marker's width.

    float u_at(float x) const {
        return std::clamp(sil_round_short((x - bar.min.x) / bar.width(), 0.01F), 0.0F, 1.0F);
    }

    sil_item_box marker_box(float u) const {
        const float x = std::round(bar.at(u, 0).x);
        const float top = bar.max.y + std::round(0.7F * marker);
        return {{x - marker, top}, {x + marker, top + 2 * marker}};
    }
};

void draw_stretch(sil_item_box bar, const sil_key &from, const sil_key &to) {
    const int pieces = from.ease == SIL_EASE_STEP ? 1 : 12;
    // Colour alone along the top, where a faint key would otherwise hide its own.
    const float split = std::round(0.3F * bar.height()) / bar.height();
    const auto color_at = [&](float t) {
        const float share = from.ease == SIL_EASE_STEP ? 0 : sil_eased(from.ease, t);
        float rgba[4];
        for (int channel = 0; channel < 4; channel++) {
            rgba[channel] = from.value[channel] + share * (to.value[channel] - from.value[channel]);
        }
        return sil_packed_color(rgba);
    };
    const auto place = [&](float t, float down) {
        const ImVec2 point = bar.at(from.u + t * (to.u - from.u), down);
        return ImVec2(std::round(point.x), std::round(point.y));
    };
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int piece = 0; piece < pieces; piece++) {
        const float start = static_cast<float>(piece) / static_cast<float>(pieces);
        const float end = static_cast<float>(piece + 1) / static_cast<float>(pieces);
        ImU32 left = color_at(start);
        ImU32 right = color_at(end);
        list->AddRectFilledMultiColor(place(start, split), place(end, 1), left, right, right, left);
        left |= IM_COL32_A_MASK;
        right |= IM_COL32_A_MASK;
        list->AddRectFilledMultiColor(place(start, 0), place(end, split), left, right, right, left);
    }
}

void draw_bar(sil_item_box bar, const sil_keys &keys) {
    sil_draw_chequers(bar);
    sil_key from = keys.keys[0];
    from.u = 0;
    for (int i = 0; i < keys.count; i++) {
        draw_stretch(bar, from, keys.keys[i]);
        from = keys.keys[i];
    }
    sil_key end = from;
    end.u = 1;
    draw_stretch(bar, from, end);
    sil_round_corners(bar);
}

void draw_marker(const gradient_bar &layout, const sil_key &key, ImU32 outline) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const sil_item_box box = layout.marker_box(key.u);
    list->AddTriangleFilled({box.at(0.5F, 0).x, layout.bar.max.y - 1}, box.at(0.88F, 0.08F),
                            box.at(0.12F, 0.08F), outline);
    list->AddRectFilled(box.min, box.max, outline, 3);
    const sil_item_box well = {{box.min.x + 2, box.min.y + 2}, {box.max.x - 2, box.max.y - 2}};
    list->AddRectFilled(well.min, well.max, sil_packed_color(key.value) | IM_COL32_A_MASK, 2);
}

// The selected key wins a tie, since it is drawn on top.
int key_near(const gradient_bar &layout, const sil_keys &keys, int selected, float x) {
    int nearest = -1;
    float least = layout.marker + 2;
    for (int i = 0; i < keys.count; i++) {
        const float distance =
            std::fabs(layout.bar.at(keys.keys[i].u, 0).x - x) - (i == selected ? 0.5F : 0);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

bool remove_key(sil_keys *keys, int index, int *selected) {
    if (!sil_remove_key(keys, index)) {
        return false;
    }
    *selected = std::max(0, *selected >= index ? *selected - 1 : *selected);
    return true;
}

bool offer_key(const gradient_bar &layout, sil_keys *keys, int *selected) {
    if (keys->count == SIL_MAX_KEYS) {
        ImGui::SetTooltip("A gradient has at most %d keys", SIL_MAX_KEYS);
        return false;
    }
    const float u = layout.u_at(ImGui::GetMousePos().x);
    sil_draw_plus(layout.marker_box(u).at(0.5F, 0.4F), 0.6F * layout.marker,
                  ImGui::GetColorU32(ImGuiCol_Text));
    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        return false;
    }
    *selected = sil_add_key(keys, u);
    for (float &value : keys->keys[*selected].value) {
        value = sil_round_short(value, 0.001F);
    }
    return true;
}

bool edit_bar(sil_keys *keys, int *selected) {
    const float em = ImGui::GetFontSize();
    const float marker = std::round(0.5F * em);
    const float height = std::round(2 * em);
    ImGui::InvisibleButton("bar", {std::max(sil_column_width(1), 6 * em), height + 3 * marker});
    const sil_item_box box = sil_last_item_box();
    const gradient_bar layout = {
        {{box.min.x + marker, box.min.y}, {box.max.x - marker, box.min.y + height}}, marker};
    const float x = ImGui::GetMousePos().x;
    const int hot = ImGui::IsItemHovered() ? key_near(layout, *keys, *selected, x) : -1;

    bool has_changed = false;
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3) &&
            keys->keys[*selected].u != layout.u_at(x)) {
            *selected = sil_move_key(keys, *selected, layout.u_at(x));
            has_changed = true;
        }
    } else if (sil_delete_pressed()) {
        has_changed |= remove_key(keys, *selected, selected);
    } else if (hot >= 0 && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        *selected = hot;
    } else if (hot >= 0 && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        has_changed |= remove_key(keys, hot, selected);
    } else if (hot < 0 && ImGui::IsItemHovered()) {
        has_changed |= offer_key(layout, keys, selected);
    }

    draw_bar(layout.bar, *keys);
    for (int i = 0; i < keys->count; i++) {
        draw_marker(layout, keys->keys[i],
                    ImGui::GetColorU32(i == hot ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    }
    draw_marker(layout, keys->keys[*selected], ImGui::GetColorU32(ImGuiCol_CheckMark));
    return has_changed;
}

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
        const sil_item_box box = sil_last_item_box();
        const sil_item_box well = {{box.min.x + 3, box.min.y + 3}, {box.max.x - 3, box.max.y - 3}};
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

void edit_color(sil_color *color) {
    float rgba[] = {color->r, color->g, color->b, color->a};
    sil_pick_color(rgba);
    sil_edit_color_numbers(rgba, sil_column_width(3));
    *color = {rgba[0], rgba[1], rgba[2], rgba[3]};
}

} // namespace

void sil_edit_gradient(const char *id, const sil_desc_field *field, sil_desc *desc) {
    ImGui::PushID(id);
    ImGui::BeginGroup();
    sil_keys keys = sil_get_keys(field, desc);
    int selected = sil_get_selection(keys.count);
    const float width = sil_column_width(3);

    bool has_changed = edit_bar(&keys, &selected);
    has_changed |= sil_pick_color(keys.keys[selected].value);
    has_changed |= sil_edit_key_age(&keys, &selected, width);
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    has_changed |= sil_edit_color_numbers(keys.keys[selected].value, width);
    has_changed |= sil_edit_ease(&keys, selected);
    if (sil_remove_button("Remove the key (or right-click it)", keys.count > 1)) {
        has_changed |= remove_key(&keys, selected, &selected);
    }

    if (has_changed) {
        sil_set_keys(field, desc, &keys);
    }
    sil_set_selection(selected);
    ImGui::EndGroup();
    ImGui::PopID();
}

void sil_edit_palette(const char *id, sil_palette *palette) {
    ImGui::PushID(id);
    ImGui::BeginGroup();
    sil_color *const colors = palette->colors;
    int selected = sil_get_selection(palette->count);

    int removed = choose_swatch(*palette, &selected);
    if (add_button(*palette)) {
        colors[palette->count] = palette->count > 0 ? colors[selected] : sil_color{1, 1, 1, 1};
        selected = palette->count++;
    }
    if (palette->count > 0) {
        edit_color(&colors[selected]);
        if (sil_remove_button("Remove the colour (or right-click it)", true)) {
            removed = selected;
        }
    }
    if (removed >= 0) {
        std::copy(colors + removed + 1, colors + palette->count, colors + removed);
        colors[--palette->count] = {};
        selected -= selected > removed ? 1 : 0;
    }

    sil_set_selection(selected);
    ImGui::EndGroup();
    ImGui::PopID();
}
