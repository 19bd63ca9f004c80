#include "studio/editor/thing_inspector.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstring>

#include "studio/editor/world_commands.hpp"

namespace studio {
namespace {

constexpr NumberStyle coordinate = {0.02, -SIL_MAX_WORLD_NUMBER, SIL_MAX_WORLD_NUMBER};

void section(const char *title) {
    ImGui::Dummy({0, 4});
    heading(title);
}

void note(const char *text, ImU32 color = theme::quiet) {
    push_font(theme::small());
    wrapped_text(color, text);
    ImGui::PopFont();
}

// The caller pops the ID.
void start_setting(const char *label, const char *help) {
    ImGui::PushID(label);
    start_row(label);
    explain(help);
}

void edit_pair(sil_vec2 &point, const NumberStyle &style, float width) {
    float *const values[] = {&point.x, &point.y};
    const char *const prefixes[] = {"x  ", "y  "};
    edit_floats(values, prefixes, 2, style, width);
}

void point_row(const char *label, const char *help, sil_vec2 &point) {
    start_setting(label, help);
    edit_pair(point, coordinate, ImGui::GetContentRegionAvail().x);
    ImGui::PopID();
}

void length_row(const char *label, const char *help, float &length) {
    start_setting(label, help);
    edit_float("##length", &length, {0.02, 0, SIL_MAX_WORLD_NUMBER, "", "units"});
    ImGui::PopID();
}

void draw_area_switch(sil_thing &force) {
    bool is_everywhere = !sil_has_place(&force);
    start_setting("Everywhere", "Otherwise it acts within a rectangle");
    if (ImGui::Checkbox("##switch", &is_everywhere)) {
        force.from = is_everywhere ? sil_vec2{0, 0} : sil_vec2{-2, -2};
        force.to = is_everywhere ? sil_vec2{0, 0} : sil_vec2{2, 2};
    }
    ImGui::PopID();
}

// The numbers of a file's "rect", "disc" and "line", which have no labels in the table.
void draw_shape(sil_thing &thing) {
    if (thing.type == SIL_THING_UNIFORM) {
        draw_area_switch(thing);
    }
    if (thing.type == SIL_THING_RECT || thing.type == SIL_THING_LINE ||
        (thing.type == SIL_THING_UNIFORM && sil_has_place(&thing))) {
        const bool is_line = thing.type == SIL_THING_LINE;
        point_row("From", is_line ? "One end" : "One corner", thing.from);
        point_row("To", is_line ? "The other end" : "The opposite corner", thing.to);
    }
    if (thing.type == SIL_THING_DISC) {
        point_row("Position", "Of its centre", thing.position);
    }
    if (thing.type == SIL_THING_DISC || thing.type == SIL_THING_LINE) {
        length_row("Radius", "How far it reaches from its middle", thing.radius);
    }
}

void draw_color(sil_color &color) {
    float channels[] = {color.r, color.g, color.b, color.a};
    start_setting("Colour", "It is drawn in this. Without any alpha it cannot be seen.");
    if (ImGui::ColorEdit4("##colour", channels,
                          ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar |
                              ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoDragDrop)) {
        const auto rounded = [](float value) {
            return std::round(ImSaturate(value) * 1000) / 1000;
        };
        color = {rounded(channels[0]), rounded(channels[1]), rounded(channels[2]),
                 rounded(channels[3])};
    }
    ImGui::PopID();
}

void draw_setting(const sil_setting &row, sil_thing &thing) {
    void *const member = reinterpret_cast<char *>(&thing) + row.offset;
    const NumberStyle style = {0.02, row.min, row.max, "", row.unit != nullptr ? row.unit : ""};
    start_setting(row.label, row.help);
    if (row.offset == offsetof(sil_thing, layers)) {
        edit_layers(&thing.layers);
    } else if (row.type == SIL_SETTING_BOOL) {
        ImGui::Checkbox("##switch", static_cast<bool *>(member));
    } else if (row.type == SIL_SETTING_FLOAT_PAIR) {
        edit_pair(*static_cast<sil_vec2 *>(member), style, ImGui::GetContentRegionAvail().x);
    } else if (double value = sil_get_number(&row, &thing, 0);
               edit_number("##number", &value, style) != Change::none) {
        sil_set_number(&row, &thing, 0, value);
    }
    ImGui::PopID();
}

bool is_shown(const sil_setting &row, const sil_thing &thing) {
    return row.label != nullptr && sil_setting_applies(&row, &thing);
}

bool is_time(const sil_setting &row) {
    return row.unit != nullptr && std::strcmp(row.unit, "s") == 0;
}

bool flies(const sil_desc &desc) {
    return desc.speed.min != 0 || desc.speed.max != 0 || desc.gravity.x != 0 || desc.gravity.y != 0;
}

// An effect opens on its first emitter, which is often a glow that stands still and meets nothing.
int emitter_to_offer(const EditorSession &session) {
    const sil_desc *const first = session.draft.file.effect.emitters;
    const sil_desc *const end = first + session.emitter_count();
    const sil_desc *const flying = std::find_if(first, end, flies);
    return flies(first[session.selected]) || flying == end ? session.selected
                                                           : static_cast<int>(flying - first);
}

void layer_switch(uint32_t *layers, int bit, float width) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    if (toggle_button(std::to_string(bit + 1).c_str(), (*layers >> bit & 1U) != 0, theme::accent,
                      {width, 0})) {
        *layers ^= 1U << bit;
    }
    ImGui::PopStyleVar();
}

} // namespace

void edit_layers(uint32_t *layers) {
    constexpr int shown = 7;
    const float width = (ImGui::GetContentRegionAvail().x + 2) / (shown + 1) - 2;
    for (int bit = 0; bit < shown; bit++) {
        layer_switch(layers, bit, width);
        ImGui::SameLine(0, 2);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool opens = toggle_button("…", *layers >> shown != 0, theme::accent, {width, 0});
    ImGui::PopStyleVar();
    if (opens) {
        ImGui::OpenPopup("layers");
    }
    if (ImGui::BeginPopup("layers")) {
        for (int bit = 0; bit < 32; bit++) {
            if (bit % 8 != 0) {
                ImGui::SameLine(0, 2);
            }
            layer_switch(layers, bit, 28);
        }
        *layers = ImGui::Button("All", {118, 0}) ? UINT32_MAX : *layers;
        ImGui::SameLine(0, 2);
        *layers = ImGui::Button("None", {118, 0}) ? 0 : *layers;
        ImGui::EndPopup();
    }
}

bool choose_target(EditorSession &session, char name[SIL_THING_NAME_CAPACITY]) {
    if (!begin_text_combo("##target", name[0] != '\0' ? name : "None")) {
        return false;
    }
    const char *chosen = ImGui::Selectable("None", name[0] == '\0') ? "" : nullptr;
    for (const sil_thing &thing : session.things()) {
        if (thing.type == SIL_THING_TARGET) {
            ImGui::PushID(static_cast<int>(&thing - session.world.things));
            chosen =
                select_text(thing.name, std::strcmp(thing.name, name) == 0) ? thing.name : chosen;
            ImGui::PopID();
        }
    }
    ImGui::Separator();
    if (ImGui::Selectable("A new target")) {
        const int added = add_target(session);
        chosen = added >= 0 ? session.world.things[added].name : nullptr;
    }
    ImGui::EndCombo();
    if (chosen != nullptr) {
        sil_write_name(name, chosen);
    }
    return chosen != nullptr;
}

void edit_placement(EditorSession &session) {
    point_row("Position", "Where the effect stands in its scene", session.world.system.position);
    start_setting("Goes with", "The effect moves with this target, at its position from it");
    choose_target(session, session.world.system.anchor);
    ImGui::PopID();
    ImGui::Dummy({0, 2});
}

// The name changes once it is typed, since on the way it may be another target's.
void ThingInspector::edit_name() {
    EditorSession &s = session_;
    if (renamed_ < 0) {
        std::memcpy(name_, s.thing()->name, sizeof name_);
    }
    ImGui::InputTextWithHint("##thing name", "(unnamed)", name_, sizeof name_,
                             ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActive()) {
        renamed_ = renamed_ < 0 ? s.selected_thing : renamed_;
    } else {
        finish_name();
    }
}

void ThingInspector::finish_name() {
    EditorSession &s = session_;
    const size_t index = static_cast<size_t>(renamed_);
    sil_error error;
    if (renamed_ >= 0 && index < s.world.count) {
        s.documents.check(sil_draft_rename_thing(&s.draft, &s.world, index, name_, &error), error);
    }
    renamed_ = -1;
}

// A thing does nothing until an emitter meets it, so until then one button offers that.
void ThingInspector::draw_emitters() {
    struct Words {
        const char *offer, *title;
    };
    constexpr Words all_words[SIL_KIND_COUNT] = {{"bounce", "Emitters that collide"},
                                                 {"feel forces", "Emitters that feel forces"},
                                                 {"ride the wind", "Emitters that ride the wind"},
                                                 {"fly here", "Emitters that fly here"}};
    EditorSession &s = session_;
    const sil_thing &thing = *s.thing();
    const Words &words = all_words[sil_kind_of(thing.type)];
    const sil_desc *const emitters = s.draft.file.effect.emitters;
    bool is_used = thing.name[0] != '\0' && std::strcmp(s.world.system.anchor, thing.name) == 0;
    for (int i = 0; i < s.emitter_count(); i++) {
        is_used |=
            meets(emitters[i], thing) || (emitters[i].shape.type == SIL_SHAPE_BEAM &&
                                          std::strcmp(emitters[i].shape.target, thing.name) == 0);
    }
    if (sil_is_collider(thing.type) && thing.layers == 0) {
        return note("On no layer it is only scenery, and stops nothing.");
    }
    if (!is_used) {
        const int offered = emitter_to_offer(s);
        const std::string whom = s.emitter_count() > 1 ? s.emitter_name(offered) : "the particles";
        ImGui::Dummy({0, 2});
        if (main_button(("Make " + whom + " " + words.offer).c_str(), {-FLT_MIN, 30})) {
            set_meets(s, offered, thing, true);
        }
        if (s.emitter_count() == 1) {
            return;
        }
    }
    section(words.title);
    const float left = ImGui::GetCursorPosX();
    const float half = ImGui::GetContentRegionAvail().x / 2;
    for (int i = 0; i < s.emitter_count(); i++) {
        bool does = meets(emitters[i], thing);
        const bool is_alone = s.emitter_count() == 1 && emitters[i].name[0] == '\0';
        if (i % 2 == 1) {
            ImGui::SameLine(left + half);
        }
        ImGui::PushID(i);
        if (ImGui::Checkbox(is_alone ? s.documents.untitled.c_str() : s.emitter_name(i).c_str(),
                            &does)) {
            set_meets(s, i, thing, does);
        }
        ImGui::PopID();
    }
}

// The default of each time is "never", which a switch stands for.
void ThingInspector::draw_time(const sil_setting &row) {
    sil_thing &thing = *session_.thing();
    bool is_set = sil_is_changed(&row, &thing);
    start_setting(row.label, row.help);
    if (ImGui::Checkbox("##switch", &is_set)) {
        const double now = std::round(sil_own_seconds(&thing, session_.time) * 100) / 100;
        const double wanted =
            row.offset == offsetof(sil_thing, start_seconds)
                ? (now < thing.end_seconds ? now : thing.end_seconds - 0.5)
            : row.offset == offsetof(sil_thing, end_seconds)
                ? (now > thing.start_seconds ? now : thing.start_seconds + 0.5)
                : ImMax(sil_last_change(&thing, 1), ImMax(thing.start_seconds, 0.0) + 1);
        sil_set_number(&row, &thing, 0, is_set ? wanted : row.default_value);
    }
    // A drag of the period down to 0 keeps its number until the button is released.
    if (is_set || ImGui::GetActiveID() == ImGui::GetID("##seconds")) {
        double value = sil_get_number(&row, &thing, 0);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-FLT_MIN);
        edit_number("##seconds", &value, {0.01, row.min, row.max, "", row.unit});
        sil_set_number(&row, &thing, 0, value);
    }
    ImGui::PopID();
}

void ThingInspector::draw_settings() {
    sil_thing &thing = *session_.thing();
    const std::span rows(sil_thing_table.rows, sil_thing_table.count);
    section("Settings");
    draw_shape(thing);
    for (const sil_setting &row : rows) {
        if (is_shown(row, thing) && !is_time(row)) {
            draw_setting(row, thing);
        }
    }
    if (sil_is_collider(thing.type)) {
        draw_color(thing.color);
    }
    section("Time");
    for (const sil_setting &row : rows) {
        if (is_shown(row, thing) && is_time(row)) {
            draw_time(row);
        }
    }
}

// A drag of its time stops short of its neighbours. Returns whether it is to be removed.
bool ThingInspector::draw_key(size_t key) {
    sil_thing &thing = *session_.thing();
    sil_path_key *const path = sil_path_of(&thing);
    ImGui::PushID(static_cast<int>(key));
    ImGui::SetNextItemWidth(84);
    edit_number("##seconds", &path[key].seconds,
                {0.01, key > 0 ? path[key - 1].seconds + 0.01 : ImMin(path[key].seconds, 0.0),
                 key + 1 < thing.path_count ? path[key + 1].seconds - 0.01 : 1e10, "", "s"});
    ImGui::SameLine(0, 8);
    edit_pair(path[key].offset, coordinate, ImGui::GetContentRegionAvail().x - 30);
    ImGui::SameLine(0, 4);
    const bool is_removed = icon_button("remove", Icon::remove, "Remove this key");
    ImGui::PopID();
    return is_removed;
}

void ThingInspector::draw_path() {
    EditorSession &s = session_;
    const sil_thing &thing = *s.thing();
    const bool is_wind = thing.type == SIL_THING_WIND;
    if (!is_wind && !sil_has_place(&thing) && thing.path_count == 0) {
        return;
    }
    section(is_wind ? "Keys" : "Path");
    int removed = -1;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(thing.path_count), ImGui::GetFrameHeightWithSpacing());
    while (clipper.Step()) {
        for (int key = clipper.DisplayStart; key < clipper.DisplayEnd; key++) {
            removed = draw_key(static_cast<size_t>(key)) ? key : removed;
        }
    }
    sil_error error;
    s.documents.check(removed < 0 || sil_remove_path_key(&s.world, s.thing_index(),
                                                         static_cast<size_t>(removed), &error),
                      error);
    ImGui::BeginDisabled(sil_find_path_key(&thing, s.time) >= 0);
    if (ImGui::Button("Add a key at the playhead (K)", {-FLT_MIN, 0})) {
        add_path_key(s);
    }
    ImGui::EndDisabled();
    note(is_wind ? "Once it has a key, the dial sets one at the playhead."
                 : "Once it has a key, dragging it sets one at the playhead.");
}

void ThingInspector::draw(const ImRect &place, bool focuses_name) {
    EditorSession &s = session_;
    std::string title = noun_of(*s.thing());
    title[0] = static_cast<char>(std::toupper(title[0]));
    push_font(theme::bold());
    start_row(title.c_str(), color_of(s.thing()->type));
    ImGui::PopFont();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - 56);
    if (focuses_name) {
        focus_next_item();
    }
    edit_name();
    ImGui::SameLine(0, 4);
    const bool duplicates = icon_button("duplicate", Icon::copy, "Duplicate it (Ctrl+D)");
    ImGui::SameLine(0, 0);
    const bool deletes = icon_button("delete", Icon::remove, "Delete it (Del)");
    ImGui::SetCursorPosX(0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 4});
    begin_padded_child("thing", {place.GetWidth(), place.GetHeight() - ImGui::GetCursorPosY()}, 0);
    ImGui::PopStyleVar();
    // What is being typed for one thing must not land in another.
    ImGui::PushID(s.selected_thing);
    if (s.thing_at_fault == s.selected_thing) {
        note(s.problem.message, theme::danger);
    }
    draw_emitters();
    draw_settings();
    draw_path();
    ImGui::PopID();
    ImGui::EndChild();
    if (duplicates) {
        duplicate_thing(s);
    } else if (deletes) {
        delete_thing(s);
    }
}

} // namespace studio
