// A curve over the life: its plot, and the editing of its keys.
#include "studio/widgets/editors.h"

#include "studio/widgets/parts.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

// One channel of one key.
struct curve_handle {
    int key = -1; // -1 is none.
    int channel = 0;
};

struct curve_plot {
    sil_item_box frame, area;
    sil_key_axis axis;

    curve_plot(sil_item_box whole, sil_key_axis values);

    ImVec2 point(float u, float value) const;
    float u_at(float x) const;
    float value_at(float y) const;

    void draw_grid() const;
    void draw_line(const sil_keys &keys, int channel) const;
    void draw_keys(const sil_keys &keys, int channel, int selected, curve_handle hot) const;
};

// Text of the axes, with `anchor` of its size at `place`.
void draw_label(const char *text, ImVec2 place, ImVec2 anchor) {
    const ImVec2 size = ImGui::CalcTextSize(text);
    ImGui::GetWindowDrawList()->AddText(
        {std::round(place.x - anchor.x * size.x), std::round(place.y - anchor.y * size.y)},
        ImGui::GetColorU32(ImGuiCol_TextDisabled), text);
}

std::vector<ImVec2> trace(const curve_plot &plot, const sil_keys &keys, int channel) {
    std::vector<ImVec2> points = {plot.point(0, keys.keys[0].value[channel])};
    const auto add = [&](float u, float value) {
        const ImVec2 point = plot.point(u, value);
        if (std::hypot(point.x - points.back().x, point.y - points.back().y) > 0.1F) {
            points.push_back(point);
        }
    };
    for (int i = 0; i < keys.count; i++) {
        const sil_key &from = keys.keys[i];
        const sil_key &to = keys.keys[std::min(i + 1, keys.count - 1)];
        add(from.u, from.value[channel]);
        if (i + 1 == keys.count || from.ease == SIL_EASE_STEP) {
            add(i + 1 == keys.count ? 1 : to.u, from.value[channel]);
            continue;
        }
        constexpr int pieces = 24;
        for (int piece = 1; from.ease != SIL_EASE_LINEAR && piece < pieces; piece++) {
            const float t = static_cast<float>(piece) / pieces;
            const float rise = to.value[channel] - from.value[channel];
            add(from.u + t * (to.u - from.u), from.value[channel] + sil_eased(from.ease, t) * rise);
        }
    }
    return points;
}

ImU32 channel_color(int channel, float alpha = 1) {
    ImVec4 color = ImGui::GetStyleColorVec4(ImGuiCol_CheckMark);
    if (channel == 1) {
        // Across the colour wheel from the accent, so that the two differ in any theme.
        float hue = 0;
        float saturation = 0;
        float value = 0;
        ImGui::ColorConvertRGBtoHSV(color.x, color.y, color.z, hue, saturation, value);
        ImGui::ColorConvertHSVtoRGB(hue + 0.5F, 0.8F * saturation, value, color.x, color.y,
                                    color.z);
    }
    color.w = alpha;
    return ImGui::GetColorU32(color);
}

curve_plot::curve_plot(sil_item_box whole, sil_key_axis values) : frame(whole), axis(values) {
    const float em = ImGui::GetFontSize();
    area = {{whole.min.x + std::round(2.7F * em), whole.min.y + std::round(0.9F * em)},
            {whole.max.x - std::round(0.9F * em), whole.max.y - std::round(1.7F * em)}};
}

ImVec2 curve_plot::point(float u, float value) const {
    const float down = (axis.high - value) / (axis.high - axis.low);
    return area.at(u, std::fmin(std::fmax(down, 0.0F), 1.0F));
}

float curve_plot::u_at(float x) const {
    return (x - area.min.x) / area.width();
}

float curve_plot::value_at(float y) const {
    return axis.high - (y - area.min.y) / area.height() * (axis.high - axis.low);
}

void curve_plot::draw_grid() const {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const float em = ImGui::GetFontSize();
    const ImU32 faint = ImGui::GetColorU32(ImGuiCol_Text, 0.07F);
    list->AddRectFilled(frame.min, frame.max, ImGui::GetColorU32(ImGuiCol_FrameBg, 0.6F),
                        ImGui::GetStyle().FrameRounding);
    const long last = std::lround(axis.high / axis.step);
    for (long mark = std::lround(axis.low / axis.step); mark <= last; mark++) {
        const float value = static_cast<float>(mark) * axis.step;
        const float y = std::floor(point(0, value).y);
        list->AddLine({area.min.x, y}, {area.max.x, y},
                      mark == 0 ? ImGui::GetColorU32(ImGuiCol_Text, 0.22F) : faint);
        char text[32];
        std::snprintf(text, sizeof text, "%.4g", static_cast<double>(value));
        draw_label(text, {area.min.x - 0.55F * em, y}, {1, 0.5F});
    }
    for (const float u : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        const float x = std::floor(area.at(u, 0).x);
        list->AddLine({x, area.min.y}, {x, area.max.y}, faint);
    }
    const float y = area.max.y + 0.4F * em;
    draw_label("birth", {area.min.x, y}, {0, 0});
    draw_label("50%", {area.at(0.5F, 0).x, y}, {0.5F, 0});
    draw_label("death", {area.max.x, y}, {1, 0});
}

void curve_plot::draw_line(const sil_keys &keys, int channel) const {
    ImDrawList *list = ImGui::GetWindowDrawList();
    const std::vector<ImVec2> points = trace(*this, keys, channel);
    const float zero = point(0, 0).y;
    // The two colours would add up to grey.
    const ImU32 wash = channel_color(channel, channel == 0 ? 0.1F : 0);
    // Smoothed edges would show as seams between the strips.
    const ImDrawListFlags flags = list->Flags;
    list->Flags &= ~ImDrawListFlags_AntiAliasedFill;
    for (size_t i = 1; i < points.size(); i++) {
        const ImVec2 a = points[i - 1];
        const ImVec2 b = points[i];
        if ((a.y - zero) * (b.y - zero) < 0) {
            const ImVec2 crossing = {a.x + (b.x - a.x) * (zero - a.y) / (b.y - a.y), zero};
            list->AddTriangleFilled(a, crossing, {a.x, zero}, wash);
            list->AddTriangleFilled(crossing, b, {b.x, zero}, wash);
        } else {
            list->AddQuadFilled(a, b, {b.x, zero}, {a.x, zero}, wash);
        }
    }
    list->Flags = flags;
    for (const ImVec2 &each : points) {
        list->PathLineTo(each);
    }
    studio::stroke_path(channel_color(channel), ImGui::GetFontSize() / 8);
}

void curve_plot::draw_keys(const sil_keys &keys, int channel, int selected,
                           curve_handle hot) const {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < keys.count; i++) {
        const ImVec2 centre = point(keys.keys[i].u, keys.keys[i].value[channel]);
        const float radius = ImGui::GetFontSize() * (i == selected ? 0.38F : 0.3F);
        if (i == hot.key && channel == hot.channel) {
            list->AddCircleFilled(centre, radius + 4, channel_color(channel, 0.3F), 20);
        }
        list->AddCircleFilled(centre, radius, channel_color(channel), 20);
        list->AddCircleFilled(centre, radius - 1.7F,
                              ImGui::GetColorU32(i == selected ? ImGuiCol_Text : ImGuiCol_WindowBg),
                              20);
    }
}

// ImGui has one active item at a time, so one record serves every editor.
struct key_drag {
    ImGuiID owner = 0;
    int channel = 0;
    sil_key from = {};
    sil_key_axis axis = {}; // As it was at the start, so that the value does not run away.
    bool linked = false;
    float aspect = 1;
} held;

class curve_editor {
  public:
    curve_editor(sil_keys *edited, const sil_desc_field *limits)
        : keys(*edited), field(*limits), selected(sil_get_selection(edited->count)) {
        // Until the user chooses, width and height are linked if they are in proportion.
        const int choice = ImGui::GetStateStorage()->GetInt(ImGui::GetID("linked"), -1);
        linked = keys.channels == 2 && (choice < 0 ? sil_keys_keep_aspect(&keys) : choice == 1);
    }

    bool run() {
        ImGui::BeginGroup();
        edit_plot();
        edit_numbers();
        has_changed |= sil_edit_ease(&keys, selected);
        if (keys.channels == 2) {
            edit_link();
        }
        if (sil_remove_button("Remove the key (or right-click it)", keys.count > 1)) {
            remove(selected);
        }
        ImGui::EndGroup();
        sil_set_selection(selected);
        return has_changed;
    }

  private:
    sil_keys &keys;
    const sil_desc_field &field;
    int selected;
    bool linked;
    bool has_changed = false;

    // One line stands for both while they are linked and equal.
    int shown_channels() const {
        const auto square = [](const sil_key &key) { return key.value[0] == key.value[1]; };
        return linked && std::all_of(keys.keys, keys.keys + keys.count, square) ? 1 : keys.channels;
    }

    void remove(int index) {
        if (sil_remove_key(&keys, index)) {
            selected = std::max(0, selected >= index ? selected - 1 : selected);
            has_changed = true;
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

    curve_handle handle_under_mouse(const curve_plot &plot) const {
        const ImVec2 mouse = ImGui::GetMousePos();
        curve_handle nearest;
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

    void grab(curve_handle handle, sil_key_axis axis) {
        selected = handle.key;
        const float aspect = linked ? sil_key_aspect(&keys, selected, handle.channel) : 1;
        held = {ImGui::GetID("plot"), handle.channel, keys.keys[selected], axis, linked, aspect};
    }

    void follow_mouse(sil_item_box frame) {
        ImVec2 way = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 3);
        if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3)) {
            return;
        }
        if (ImGui::GetIO().KeyShift) {
            (std::fabs(way.x) < std::fabs(way.y) ? way.x : way.y) = 0;
        }
        const curve_plot plot(frame, held.axis);
        const sil_key before = keys.keys[selected];
        const ImVec2 from = plot.point(held.from.u, held.from.value[held.channel]);
        keys.keys[selected] = held.from;
        selected = sil_move_key(&keys, selected,
                                way.x == 0 ? held.from.u
                                           : sil_round_short(plot.u_at(from.x + way.x), 0.01F));
        if (way.y != 0) {
            set_value(held.channel, dragged_value(plot.value_at(from.y + way.y), held.axis),
                      held.linked, held.aspect);
        }
        const sil_key &after = keys.keys[selected];
        has_changed = has_changed || after.u != before.u ||
                      !std::equal(after.value, after.value + keys.channels, before.value);
    }

    // A click on the line, or a double click anywhere, adds a key and holds it.
    void offer_key(const curve_plot &plot) {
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
            ImGui::GetWindowDrawList()->AddCircleFilled(centre, radius, channel_color(channel));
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
            has_changed = true;
        }
    }

    void edit_plot() {
        const float em = ImGui::GetFontSize();
        ImGui::InvisibleButton("plot", {std::max(sil_column_width(1), 6 * em), std::round(9 * em)});
        const bool dragging = held.owner == ImGui::GetID("plot") && ImGui::IsItemActive();
        if (ImGui::IsItemDeactivated()) {
            held = {};
        }
        sil_key_axis axis = sil_fit_axis(&keys);
        if (dragging) {
            follow_mouse(sil_last_item_box());
            const float value = keys.keys[selected].value[held.channel];
            const bool outgrown = value < held.axis.low || value > held.axis.high;
            axis = outgrown ? sil_fit_axis(&keys) : held.axis;
        }
        const curve_plot plot(sil_last_item_box(), axis);
        const bool hovered = ImGui::IsItemHovered() && !dragging;
        curve_handle hot = hovered ? handle_under_mouse(plot) : curve_handle{};
        if (dragging) {
            hot = {selected, held.channel};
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
            held.owner = 0;
        }
        if (changed && std::isfinite(value)) {
            const bool typed = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
            set_value(channel, typed ? value : sil_round_short(value, axis.step / 100), held.linked,
                      held.aspect);
            has_changed = true;
        }
        if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
            const char *name = channel == 0 ? "width" : "height";
            ImGui::SetTooltip("The key's %s (%s). Double-click to type", is_pair ? name : "value",
                              field.unit[0] != '\0' ? field.unit : "a factor");
        }
        if (shown_channels() == 2) {
            const sil_item_box box = sil_last_item_box();
            ImGui::GetWindowDrawList()->AddCircleFilled(
                {box.min.x + 0.4F * box.height(), box.at(0, 0.5F).y}, box.height() / 8,
                channel_color(channel));
        }
    }

    void edit_numbers() {
        const float width = sil_column_width(1 + keys.channels);
        has_changed |= sil_edit_key_age(&keys, &selected, width);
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

} // namespace

void sil_edit_curve(const char *id, const sil_desc_field *field, sil_desc *desc) {
    sil_keys keys = sil_get_keys(field, desc);
    ImGui::PushID(id);
    if (curve_editor(&keys, field).run()) {
        sil_set_keys(field, desc, &keys);
    }
    ImGui::PopID();
}
