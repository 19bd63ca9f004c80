#include "studio/widgets/curve_editor.h"

#include "studio/widgets/curve_plot.h"

#include <algorithm>
#include <cmath>

namespace {

// ImGui has one active item at a time, so one record serves every editor.
struct key_drag {
    ImGuiID owner = 0;
    int channel = 0;
    sil_key from = {};
    sil_key_axis axis = {}; // As it was at the start, so that the value does not run away.
    bool linked = false;
    float aspect = 1;
} drag;

class curve_editor {
  public:
    curve_editor(sil_keys *edited, const sil_desc_field *limits)
        : keys(*edited), field(*limits), selected(sil_get_selection(edited->count)) {
        // Until the user chooses, width and height are linked if they are in proportion.
        const int choice = ImGui::GetStateStorage()->GetInt(ImGui::GetID("linked"), -1);
        linked = keys.channels == 2 && (choice < 0 ? sil_keys_keep_aspect(&keys) : choice == 1);
    }

    sil_widget_edit run() {
        ImGui::BeginGroup();
        edit_plot();
        edit_numbers();
        edit |= sil_edit_ease(&keys, selected);
        if (keys.channels == 2) {
            edit_link();
        }
        if (sil_remove_button("Remove the key (or right-click it)", keys.count > 1)) {
            remove(selected);
        }
        ImGui::EndGroup();
        sil_set_selection(selected);
        return edit;
    }

  private:
    sil_keys &keys;
    const sil_desc_field &field;
    int selected;
    bool linked;
    sil_widget_edit edit;

    // One line stands for both while they are linked and equal.
    int shown_channels() const {
        const auto square = [](const sil_key &key) { return key.value[0] == key.value[1]; };
        return linked && std::all_of(keys.keys, keys.keys + keys.count, square) ? 1 : keys.channels;
    }

    void remove(int index) {
        if (sil_remove_key(&keys, index)) {
            selected = std::max(0, selected >= index ? selected - 1 : selected);
            edit = SIL_WHOLE_EDIT;
        }
    }

    void set_value(int channel, float value, bool both, float aspect) {
        float *values = keys.keys[selected].value;
        values[channel] = value;
        if (both) {
            const float other = value * aspect;
            values[1 - channel] = aspect == 1 ? value : sil_round_short(other, other / 1000);
        }
    }

    float dragged_value(float value, sil_key_axis axis) const {
        return std::clamp(sil_round_short(value, (axis.high - axis.low) / 100),
                          static_cast<float>(field.min), static_cast<float>(field.max));
    }

    sil_curve_handle handle_under_mouse(const sil_curve_plot &plot) const {
        const ImVec2 mouse = ImGui::GetMousePos();
        sil_curve_handle nearest;
        float least = 0.7F * ImGui::GetFontSize();
        for (int channel = 0; channel < shown_channels(); channel++) {
            for (int i = 0; i < keys.count; i++) {
                const ImVec2 point = plot.point(keys.keys[i].u, keys.keys[i].value[channel]);
                const float distance = std::hypot(point.x - mouse.x, point.y - mouse.y);
                if (distance < least) {
                    least = distance;
                    nearest = {i, channel};
                }
            }
        }
        return nearest;
    }

    void grab(sil_curve_handle handle, sil_key_axis axis) {
        selected = handle.key;
        const float aspect = linked ? sil_key_aspect(&keys, selected, handle.channel) : 1;
        drag = {ImGui::GetID("plot"), handle.channel, keys.keys[selected], axis, linked, aspect};
    }

    void follow_mouse(sil_box frame) {
        ImVec2 way = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 3);
        if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3)) {
            return;
        }
        if (ImGui::GetIO().KeyShift) {
            (std::fabs(way.x) < std::fabs(way.y) ? way.x : way.y) = 0;
        }
        const sil_curve_plot plot(frame, drag.axis);
        const sil_key before = keys.keys[selected];
        const ImVec2 from = plot.point(drag.from.u, drag.from.value[drag.channel]);
        keys.keys[selected] = drag.from;
        selected = sil_move_key(&keys, selected,
                                way.x == 0 ? drag.from.u
                                           : sil_round_short(plot.u_at(from.x + way.x), 0.01F));
        if (way.y != 0) {
            set_value(drag.channel, dragged_value(plot.value_at(from.y + way.y), drag.axis),
                      drag.linked, drag.aspect);
        }
        const sil_key &after = keys.keys[selected];
        edit.changed = edit.changed || after.u != before.u ||
                       !std::equal(after.value, after.value + keys.channels, before.value);
    }

    // A click on the line, or a double click anywhere, adds a key and holds it.
    void offer_key(const sil_curve_plot &plot) {
        const ImVec2 mouse = ImGui::GetMousePos();
        const float u = std::clamp(sil_round_short(plot.u_at(mouse.x), 0.01F), 0.0F, 1.0F);
        const sil_key there = sil_keys_at(&keys, u);
        const auto gap = [&](int channel) {
            return std::fabs(plot.point(u, there.value[channel]).y - mouse.y);
        };
        const int channel = shown_channels() == 2 && gap(1) < gap(0) ? 1 : 0;
        const bool on_line = gap(channel) < 0.6F * ImGui::GetFontSize();
        if (keys.count == SIL_MAX_KEYS) {
            if (on_line) {
                ImGui::SetTooltip("A curve has at most %d keys", SIL_MAX_KEYS);
            }
            return;
        }
        if (on_line) {
            const ImVec2 centre = plot.point(u, there.value[channel]);
            const float radius = 0.48F * ImGui::GetFontSize();
            ImGui::GetWindowDrawList()->AddCircleFilled(centre, radius, sil_channel_color(channel));
            sil_draw_plus(centre, 0.55F * radius, ImGui::GetColorU32(ImGuiCol_WindowBg));
        }
        if (on_line ? ImGui::IsMouseClicked(ImGuiMouseButton_Left)
                    : ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            selected = sil_add_key(&keys, u);
            for (float &value : keys.keys[selected].value) {
                value = sil_round_short(value, std::fabs(value) / 1000);
            }
            if (!on_line) {
                set_value(channel, dragged_value(plot.value_at(mouse.y), plot.axis), linked,
                          linked ? sil_key_aspect(&keys, selected, channel) : 1);
            }
            grab({selected, channel}, plot.axis);
            edit.changed = true;
        }
    }

    void edit_plot() {
        const float em = ImGui::GetFontSize();
        ImGui::InvisibleButton("plot", {std::max(sil_column_width(1), 6 * em), std::round(9 * em)});
        const bool dragging = drag.owner == ImGui::GetID("plot") && ImGui::IsItemActive();
        if (ImGui::IsItemDeactivated()) {
            drag = {};
            edit.finished = true;
        }
        sil_key_axis axis = sil_fit_axis(&keys);
        if (dragging) {
            follow_mouse(sil_last_item_box());
            const float value = keys.keys[selected].value[drag.channel];
            const bool outgrown = value < drag.axis.low || value > drag.axis.high;
            axis = outgrown ? sil_fit_axis(&keys) : drag.axis;
        }
        const sil_curve_plot plot(sil_last_item_box(), axis);
        const bool hovered = ImGui::IsItemHovered() && !dragging;
        sil_curve_handle hot = hovered ? handle_under_mouse(plot) : sil_curve_handle{};
        if (dragging) {
            hot = {selected, drag.channel};
        }

        plot.draw_grid();
        for (int channel = shown_channels() - 1; channel >= 0; channel--) {
            plot.draw_line(keys, channel);
        }
        for (int channel = shown_channels() - 1; channel >= 0; channel--) {
            plot.draw_keys(keys, channel, selected, hot);
        }

        if (sil_delete_pressed()) {
            remove(selected);
        } else if (hovered && hot.key < 0) {
            offer_key(plot);
        } else if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            grab(hot, axis);
        } else if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            remove(hot.key);
        }
    }

    void edit_number(int channel, float width) {
        static const char *const formats[] = {"W  %.4g", "H  %.4g"};
        const bool is_pair = keys.channels == 2;
        const sil_key_axis axis = sil_fit_axis(&keys);
        float value = keys.keys[selected].value[channel];
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        ImGui::SetNextItemWidth(width);
        const bool changed = ImGui::DragFloat(
            channel == 0 ? "##first" : "##second", &value, (axis.high - axis.low) / 300,
            static_cast<float>(field.min), static_cast<float>(field.max),
            is_pair ? formats[channel] : "Value  %.4g", ImGuiSliderFlags_NoRoundToFormat);
        if (ImGui::IsItemActivated()) {
            // Typing passes through 0, where the key would forget its shape.
            grab({selected, channel}, axis);
            drag.owner = 0;
        }
        if (changed && std::isfinite(value)) {
            const bool typed = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
            set_value(channel, typed ? value : sil_round_short(value, axis.step / 100), drag.linked,
                      drag.aspect);
            edit.changed = true;
        }
        edit.finished = edit.finished || ImGui::IsItemDeactivated();
        if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
            const char *name = channel == 0 ? "width" : "height";
            ImGui::SetTooltip("The key's %s (%s). Double-click to type", is_pair ? name : "value",
                              field.unit[0] != '\0' ? field.unit : "a factor");
        }
        if (shown_channels() == 2) {
            const sil_box box = sil_last_item_box();
            ImGui::GetWindowDrawList()->AddCircleFilled(
                {box.min.x + 0.4F * box.height(), box.at(0, 0.5F).y}, box.height() / 8,
                sil_channel_color(channel));
        }
    }

    void edit_numbers() {
        const float width = sil_column_width(1 + keys.channels);
        edit |= sil_edit_key_age(&keys, &selected, width);
        for (int channel = 0; channel < keys.channels; channel++) {
            edit_number(channel, width);
        }
    }

    void edit_link() {
        ImGui::SameLine(0, 2 * ImGui::GetStyle().ItemSpacing.x);
        if (ImGui::Checkbox("Keep shape", &linked)) {
            ImGui::GetStateStorage()->SetInt(ImGui::GetID("linked"), linked ? 1 : 0);
        }
        if (ImGui::IsItemHovered()) {
            ImGui::SetTooltip("Width and height change together");
        }
    }
};

sil_widget_edit edit_keys(const char *id, sil_keys *keys, const sil_desc_field *field) {
    ImGui::PushID(id);
    const sil_widget_edit edit = curve_editor(keys, field).run();
    ImGui::PopID();
    return edit;
}

} // namespace

sil_widget_edit sil_edit_float_curve(const char *id, sil_float_curve *curve,
                                     const sil_desc_field *field) {
    sil_keys keys = sil_keys_of_float_curve(curve);
    const sil_widget_edit edit = edit_keys(id, &keys, field);
    if (edit.changed) {
        *curve = sil_float_curve_of_keys(&keys);
    }
    return edit;
}

sil_widget_edit sil_edit_vec2_curve(const char *id, sil_vec2_curve *curve,
                                    const sil_desc_field *field) {
    sil_keys keys = sil_keys_of_vec2_curve(curve);
    const sil_widget_edit edit = edit_keys(id, &keys, field);
    if (edit.changed) {
        *curve = sil_vec2_curve_of_keys(&keys);
    }
    return edit;
}
